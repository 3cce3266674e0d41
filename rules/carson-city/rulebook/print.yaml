# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
rulebook:
  print:
    boards:
      map: {picture: empty_map, cell: 30}

    # A number here is the count in the published box, of something that never runs out in play.
    tokens:
      action_squares:
        for_each: action
        in: squares
        title: "{action.number}. {action}"
        text:
          - "{action.does}."
          - {when: action.closes_after_round, text: "Closes after round {action.closes_after_round}."}
        colour: "{'red' if action.kind == contested else 'teal'}"
        shape: square
        size: 45
      building_squares: {for_each: square, in: market, title: "${square.price}", colour: white, shape: square, size: 36}
      building_tiles:
        for_each: kind
        in: buildings
        title: "{kind}"
        icon: "{kind}"
        colour: "{'brown' if kind.in_town else 'green'}"
        shape: square
        size: 24
        copies: kind.copies
      houses: {title: House, icon: house, colour: orange, shape: square, size: 24, copies: 20}
      mountains: {title: Mountain, icon: mountain, colour: grey, shape: square, size: 24, copies: setup.mountains}
      property_tiles: {for_each: owner, in: players, colour: "{owner}", shape: square, size: 28, copies: supplies.property_tiles_per_player}
      cowboys: {for_each: owner, in: players, title: Cowboy, colour: "{owner}", size: 14, copies: supplies.cowboys_per_player}
      white_cowboy: {icon: sheriff, colour: white, size: 14}
      turn_order_markers: {for_each: owner, in: players, title: Turn, colour: "{owner}", size: 14}
      round_token: {title: Round, colour: white}
      roads: {title: Road, colour: black, shape: square, size: 10, copies: 25}
      revolvers: {icon: mercenary, colour: grey, size: 14, copies: 25}
      # The text gives the values, but not how many there are of each.
      money: {for_each: value, in: "[1, 5, 10, 20]", title: "${value}", colour: yellow, copies: 4 * len(players)}

    note: You also need a pair of dice, and pencil and paper for the scores.
