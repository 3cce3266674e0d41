# yaml-language-server: $schema=../../../schemas/coloma.schema.json
rulebook:
  print:
    boards:
      wheel: {picture: wheel, width: 188}
      frontier: {picture: frontier, width: 315}
      pools: {picture: empty_pools, width: 188}
      shootout: {picture: empty_shootout, width: 140}
      graveyard: {picture: empty_graveyard, width: 94, copies: len(players)}

    tokens:
      events:
        for_each: site
        in: sites
        title: "{site.event}"
        text: "{'you may ' if site.event.optional else ''}{site.event.reward}. A Camp doubles it."
        colour: green
        shape: square
        size: 45
      rivers:
        for_each: column
        in: river_columns
        title: "{column}"
        text: "{column.vp} VP. {column.benefit}."
        colour: blue
        shape: square
        size: 45
      selectors:
        for_each: number
        in: range(len(players) * len(sites))
        title: "{sites[number % len(sites)]}"
        colour: "{players[number // len(sites)]}"
        shape: square
      buster_cards: {for_each: site, in: sites, title: "{site}", text: Buster, colour: grey, shape: square}
      tiles:
        for_each: name
        in: "['Barker', 'Signpost', 'Bust', 'Sheriff', 'Round', 'Buster']"
        title: "{name}"
        colour: white
        shape: square
      hotels: {title: Hotel, colour: brown, shape: square, copies: supplies.hotels}
      pioneers: {for_each: owner, in: players, title: Pioneer, colour: "{owner}"}
      wagons: {for_each: owner, in: players, icon: wagon, colour: "{owner}"}
      river_markers: {for_each: owner, in: players, title: River, colour: "{owner}", size: 14, copies: limits.rivers}
      dudes: {for_each: owner, in: players, icon: dude, colour: "{owner}", size: 14, copies: supplies.dudes_per_player}
      camps: {for_each: owner, in: players, icon: tent, colour: "{owner}", size: 14, copies: supplies.camps_per_player}
      outlaws: {icon: pistol, colour: grey, size: 14, copies: supplies.outlaws}
      horses: {icon: horseshoe, colour: brown, size: 14, copies: supplies.horses}
      gold: {icon: nugget, colour: yellow, size: 12, copies: all_gold}
      # The box has 40 coins, and the text does not give their values.
      bucks: {for_each: value, in: "[1, 5]", title: "{value}", text: Bucks, colour: sand, copies: 30 if value == 1 else 10}

    note: Keep the scores with pencil and paper. To pick a Site in secret, hide its selector in your hand.
