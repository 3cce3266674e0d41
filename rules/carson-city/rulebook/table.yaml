# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# What lies where at `coloma table`. The pictures are the rulebook's, with the pieces put on them.
rulebook:
  table:
    counters:
      Round: round
      Turn order: turn_order
      Passed: passed

    players:
      Money: me.money
      Cowboys: me.cowboys
      Roads: me.roads
      Firepower: me.firepower
      Personality: me.personality
      White cowboy: me.has_white_cowboy
      Unbuilt: me.unbuilt

    zones:
      town:
        place: board
        picture: town
        grid:
          colour: >-
            {parcel.owner.name if parcel.owner else
            'blue' if is_empty(parcel) and not has_room(parcel) else 'sand'}
          badge:
            - {when: is_for_sale(parcel), text: "${price_of(parcel)}"}
          title:
            when: parcel.building
            text: "{parcel.building} {'$' if parcel.owner else ''}{parcel.owner.income_of(parcel) if parcel.owner else ''}"
          pieces: [parcel.cowboys, "'White' if parcel.white_cowboy else ''"]

      market:
        title: For sale
        cards:
          for_each: square
          in: market
          where: square.building
          title: "{square.building}"
          icon: "{square.building}"
          badge: ${square.price}
          colour: "{'brown' if square.building.in_town else 'green'}"
          pieces: [square.cowboys, "'White' if square.white_cowboy else ''"]

      actions:
        title: Actions, in order. Red ones are duelled for.
        cards:
          for_each: action
          in: squares
          where: is_open(action)
          title: "{action}"
          text: "{action.does}"
          colour: "{'red' if action.kind == contested else 'teal'}"
          pieces: [action.cowboys, "'White' if action.white_cowboy else ''"]

      personalities:
        place: more
        picture: personality
        cards:
          pieces: ["[p for p in players if p.personality == who]"]

      buildings: {place: more, picture: building}
