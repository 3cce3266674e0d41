# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# What a player is shown at the terminal, from top to bottom.
# A folded panel is only named, until the player asks for it with `show`.

display:
  map:
    title: "{'The town at the end' if over else 'Round'} {'' if over else round}"
    for_each: parcel
    in: parcels
    colour: "{parcel.owner if parcel.owner else 'blue' if is_empty(parcel) and not has_room(parcel) else ''}"
    edges: laid
    cell:
      # A parcel that is empty and yet has no room is water.
      - >-
        {parcel.building if parcel.building else parcel.landmark if parcel.landmark else
        '' if has_room(parcel) else '~~~~~~~~'}
      - >-
        {parcel.owner if parcel.owner else ''}{'*' if parcel.cowboys or parcel.white_cowboy else ''}
    lines:
      - Double lines are roads, a name is the owner's, and * marks cowboys.

  players:
    title: Players, in turn order
    for_each: player
    in: turn_order
    colour: "{player}"
    columns:
      Player: "{player} {'(passed)' if player in passed else ''}"
      VP: "{player.vp}"
      Money: "${player.money}"
      Cowboys: "{player.cowboys}{'+white' if player.has_white_cowboy else ''}"
      Roads: "{player.roads}"
      Firepower: "{player.firepower}"
      Personality: "{player.personality if player.personality else ''}"
      Limit: "{'$' if player.personality else ''}{player.personality.cash_limit if player.personality else ''}"
      Unbuilt: "{player.unbuilt if player.unbuilt else ''}"

  market:
    when: not over
    title: For sale
    for_each: square
    in: market
    where: square.cowboys or square.white_cowboy
    columns:
      Building: "{square.tag}"
      Cowboys: "{square.cowboys if square.cowboys else ''}"
      White cowboy: "{square.white_cowboy if square.white_cowboy else ''}"
    lines:
      - "{[square.tag for square in market if square.building]}."

  cowboys:
    when: not over
    title: Cowboys on the actions
    for_each: action
    in: squares
    where: action.cowboys or action.white_cowboy
    columns:
      Action: "{action}"
      Cowboys: "{action.cowboys if action.cowboys else ''}"
      White cowboy: "{action.white_cowboy if action.white_cowboy else ''}"
      Duel: "{'yes' if action.kind == contested and len(unique(action.cowboys)) > 1 else ''}"

  claims:
    when: not over
    title: Cowboys on the map
    for_each: parcel
    in: parcels
    where: parcel.cowboys or parcel.white_cowboy
    columns:
      Parcel: "{parcel}"
      Price: "{'' if parcel.owner else '$'}{'' if parcel.owner else price_of(parcel)}"
      Building: "{parcel.building if parcel.building else ''}"
      Cowboys: "{parcel.cowboys if parcel.cowboys else ''}"
      White cowboy: "{parcel.white_cowboy if parcel.white_cowboy else ''}"

  incomes:
    when: not over
    folded: true
    title: What each building would earn now
    for_each: parcel
    in: "[parcel for player in turn_order for parcel in player.estate]"
    colour: "{parcel.owner}"
    columns:
      Owner: "{parcel.owner}"
      Building: "{parcel.building} on {parcel}"
      Income: "${parcel.owner.income_of(parcel)}"
      Attack: "{'protected' if is_protected(parcel) else 'possible'}"

  buildings:
    when: not over
    folded: true
    for_each: building
    in: buildings
    columns:
      Building: "{building}"
      Income: >-
        {'$' if building.earns else ''}{building.earns if building.earns else ''}
        {'for each' if building.per else ''} {building.per if building.per else ''}

        {'at least $' if building.at_least else ''}{building.at_least if building.at_least else ''}
      Road: "{'needed' if building.in_town else ''}"
      Houses: "{building.houses if building.houses else ''}"
      Revolvers: "{building.revolvers if building.revolvers else ''}"
      Protects: "{'own neighbours' if building.shelters_neighbours else 'itself' if building.safe else ''}"

  actions:
    when: not over
    folded: true
    title: The actions, in the order in which they are carried out
    for_each: action
    in: actions
    where: is_open(action)
    columns:
      Action: "{action}"
      Does: "{action.does}"
      Duel: "{'yes' if action.kind == contested else ''}"

  prices:
    when: not over
    folded: true
    title: The price of each parcel
    for_each: parcel
    in: parcels
    cell:
      - "{'$' if is_for_sale(parcel) else ''}{price_of(parcel) if is_for_sale(parcel) else ''}"
