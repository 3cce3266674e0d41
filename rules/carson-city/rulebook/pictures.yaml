# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
rulebook:
  scenes:
    new_game: {players: 3, seed: 4}
    small_town:
      players: 3
      does:
        - for_each: parcel
          in: parcels
          do:
            - set: {parcel.landmark: none}
        - set: {laid: [], on_the_road: []}
        - for_each: lane
          in: d4.edges + [c4_north, c5_north]
          do:
            - pave: lane
        - for_each: parcel
          in: "[d4, d3, c5, b3]"
          do:
            - set: {parcel.landmark: house}
        - for_each: parcel
          in: "[b6, b7, c7, g2, g3, g6]"
          do:
            - set: {parcel.landmark: mountain}
        - set:
            c4.building: saloon
            c4.owner: players[0]
            d3.owner: players[0]
            e3.building: bank
            e3.owner: players[1]
            c6.building: mine
            c6.owner: players[1]
            c5.owner: players[2]
            e5.building: hotel
            e5.owner: players[2]
            g7.building: ranch
            g7.owner: players[0]
            players[0].parcels: [c4, d3, g7]
            players[1].parcels: [e3, c6]
            players[2].parcels: [c5, e5]

  pictures:
    town:
      scene: small_town
      caption: A young town. A lettered disc shows who owns a parcel, and the dark lines are roads.
      grid:
        for_each: parcel
        in: parcels
        edges: laid
        title: &title "{parcel.building.name if parcel.building else ''}"
        icon: &icon "{parcel.building.name if parcel.building else parcel.landmark.name if parcel.landmark else ''}"
        colour: &colour "{parcel.owner.name if parcel.owner else 'sand'}"
        markers: &markers ["{parcel.owner.name if parcel.owner else ''}"]

    new_map:
      scene: new_game
      caption: One possible start, with the town centre on {[p for p in parcels if p.landmark == house]}.
      grid:
        for_each: parcel
        in: parcels
        edges: laid
        icon: *icon
        colour: "{'sand' if parcel in inner_parcels else 'white'}"

    empty_map:
      grid:
        for_each: parcel
        in: parcels
        colour: "{'sand' if parcel in inner_parcels else 'white'}"

    prices:
      scene: small_town
      caption: >-
        What each unowned parcel costs. {d5} has {neighbours_of(d5)} buildings, houses and mountains
        round it, so it costs ${price_of(d5)}. {d4} costs ${price_of(d4)}, with its own house counted.
      grid:
        for_each: parcel
        in: parcels
        where: 2 <= parcel.x <= 5 and 3 <= parcel.y <= 6
        edges: laid
        title: *title
        icon: *icon
        colour: *colour
        markers: *markers
        badge: {when: is_for_sale(parcel), text: "${price_of(parcel)}"}

    income:
      scene: small_town
      caption: >-
        What each building earns. {c4.owner}'s {c4.building} counts the houses on {b3}, {d3} and
        {d4}, but not {c5.owner}'s on {c5}. {e3.owner}'s {e3.building} counts the house on {d4},
        and the {c6.building} on {c6}.
      grid:
        for_each: parcel
        in: parcels
        where: 2 <= parcel.x <= 5 and 3 <= parcel.y <= 7
        edges: laid
        title: *title
        icon: *icon
        colour: *colour
        markers: *markers
        badge: {when: parcel.building, text: "${parcel.owner.income_of(parcel)}"}

    personality:
      caption: Personalities.
      cards:
        for_each: who
        in: personalities
        title: "{who}"
        badge: "{who.number}"
        icon: "{who}"
        colour: "{who.card_colour}"
        facts:
          Ability: "{who.ability}."
          The reward: {when: who.later, text: "{who.later}."}
          Cash limit: ${who.cash_limit}

    building:
      caption: Buildings, one of each, for reference at the table.
      cards:
        for_each: kind
        in: buildings
        title: "{kind}"
        badge: ×{kind.copies}
        copies: 1
        icon: "{kind}"
        colour: "{'brown' if kind.in_town else 'green'}"
        facts:
          Income:
            - {when: not kind.earns and not kind.at_least, text: Nothing}
            - {when: kind.earns, text: "${kind.earns}"}
            - {for_each: earner, in: kind.per, text: "for each {earner}", joined_by: ", and "}
            - {when: kind.at_least, text: "(at least ${kind.at_least})"}
        text:
          - "{'Needs a road, and brings a house.' if kind.in_town else 'Needs no road.'}"
          - {when: kind.revolvers, text: "Gain {kind.revolvers|revolver}."}
          - {when: kind.houses, text: "Counts as {kind.houses|house}."}
          - {when: kind.safe, text: Cannot be attacked.}
          - {when: kind.shelters_neighbours, text: Protects your adjacent buildings.}

  icons:
    house: M3 12l9-8 9 8h-2v8H5v-8zM10 20v-5h4v5
    mountain: M1 20L9 5l5 9 3-4 6 10zM6 11l3 2 2-3
    ranch: M3 20V10l3-5 6-2 6 2 3 5v10zM8 20v-8h8v8M8 12l8 8M16 12l-8 8
    mine: M2 9h20l-3 8H5zM5 9l3-4 3 2 3-3 5 5M9 19a2 2 0 1 1-4 0 2 2 0 1 1 4 0M19 19a2 2 0 1 1-4 0 2 2 0 1 1 4 0
    drugstore: M9 2h6v5l3 3v11H6V10l3-3zM12 12v6M9 15h6
    bank: M2 9l10-6 10 6zM3 21v-3h18v3zM6 9v9M10 9v9M14 9v9M18 9v9
    saloon: M5 7h11v14H5zM16 10h4v7h-4M5 7q-1-4 3-3 3-3 5 0 4-1 3 3M9 11v6M12 11v6
    hotel: M4 21V6h4V3h8v3h4v15zM10 21v-5h4v5M7 9v3M12 9v3M17 9v3
    church: M5 21v-8l7-6 7 6v8zM12 7V1M10 3h4M10 21v-4a2 2 0 0 1 4 0v4
    prison: M3 4h18v16H3zM8 4v16M12 4v16M16 4v16M3 12h18
    sheriff: M12 2l3 5h6l-3 5 3 5h-6l-3 5-3-5H3l3-5-3-5h6zM14 12a2 2 0 1 1-4 0 2 2 0 1 1 4 0
    banker: M9 6L7 2h10l-2 4q7 7 5 13-1 3-8 3t-8-3Q2 13 9 6h6M12 10v9M14 12q-4-2-4 1l4 3q0 3-4 1
    grocer: M2 11h20l-3 10H5zM6 11a6 8 0 0 1 12 0M9 14v4M15 14v4M12 14v4
    worker: M3 9q9-9 18 0-9-4-18 0zM11 7h2v15h-2z
    settler: M3 14V8q0-4 4-4h10q4 0 4 4v6zM9 4v10M15 4v10M10 18a3 3 0 1 1-6 0 3 3 0 1 1 6 0M20 18a3 3 0 1 1-6 0 3 3 0 1 1 6 0
    captain: M5 22V2M5 4h16l-5 5 5 5H5
    mercenary: M22 7H8L6 5v3q-3 3-3 11h5q0-4 2-6h5v-3h7zM10 14q2 4 4-1
