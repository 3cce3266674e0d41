# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Carson River
game: carson-city
about: The published variant in which a river splits the map, and bridges raise the worth of land.
source: rulebook

settings:
  river:
    course: list of parcels
    mine_bonus: number
    roads_per_bridge: number
    vp_beside_a_bridge: number

river:
  course: [f1, f2, f3, f4, f5, f6, e6, e7, e8]
  mine_bonus: 3
  roads_per_bridge: 2
  vp_beside_a_bridge: 3
  sources: {course: stand-in}

setup:
  mountains: 6

definitions:
  is_bridge:
    source: ruling
    reason: The river fills whole parcels, so a road crosses it where it runs between two of them.
    takes: {lane: one of lanes}
    is: all(parcel in river.course for parcel in lane.cells)

  touches_the_river:
    source: ruling
    reason: The text does not say what contact is. A corner is enough for a road, so it is here too.
    takes: {parcel: one of parcels}
    is: any(next in river.course for next in parcel.around)

  touches_a_bridge:
    source: ruling
    reason: A bridge is a road, so it is in contact with every parcel that a road there would reach.
    takes: {parcel: one of parcels}
    is: any(parcel in touched_by(lane) for lane in laid if is_bridge(lane))

# River parcels hold nothing, so they count as empty for a Ranch.
modifiers:
  nothing_stands_in_the_river:
    of: has_room
    is: value and parcel not in river.course

  the_river_is_not_for_sale:
    of: is_for_sale
    is: value and parcel not in river.course

  mines_pan_the_river:
    of: income_of
    is: value + river.mine_bonus if parcel.building == mine and touches_the_river(parcel) else value

  a_bridge_takes_more_roads:
    of: roads_needed
    is: river.roads_per_bridge if is_bridge(lane) else value

  bridges_raise_the_worth_of_land:
    of: worth_of
    is: river.vp_beside_a_bridge if touches_a_bridge(parcel) else value

invariants:
  the_river_stays_clear:
    says: No river parcel is owned, or holds anything.
    holds: all(is_empty(parcel) and not parcel.owner for parcel in river.course)

display:
  map:
    lines:
      - Double lines are roads, a name is the owner's, and * marks cowboys.
      - Waves are the river. Crossing it takes {river.roads_per_bridge|road}.

examples:
  six_mountains:
    name: With the river there are six mountains, and neither they nor the centre stand in it
    about: The river takes 7 of the 36 inner parcels, and the centre and the mountains 7 more.
    expect:
      len(parcel for parcel in parcels if parcel.landmark == mountain): 6
      len(dice_parcels): 22

  the_river_cannot_be_taken:
    name: A river parcel cannot be taken at set-up
    moves:
      - refused: Take F4
        because: not for sale

  the_river_cannot_be_claimed:
    name: A river parcel cannot be claimed
    does: [place_or_pass]
    moves:
      - Claim a parcel
      - refused: Claim F4
        because: not for sale
      - Claim G4 at $1
    expect: {claimed: [g4]}

  no_house_in_the_river:
    name: No house goes in the river, even beside a road
    position: {Red.unbuilt: [saloon], Red.parcels: [e4], e4.owner: Red}
    does: &build [build_kept_buildings]
    moves:
      - Lay a road first
      - Lay 1 road between E3 and E4
      - Build the Saloon on E4
      - refused: Put the house on F4
        because: The house needs another empty parcel

  a_ranch_by_the_river:
    name: River parcels count as empty for a Ranch, which earns no bonus
    about: Of the eight parcels round E4, three are river and only D4 is not empty.
    position: {Red.money: 0, Red.parcels: [e4], e4.owner: Red, e4.building: ranch}
    does: &earn [pay_estate_income]
    expect: {Red.money: 7}

  a_mine_by_the_river:
    name: A Mine that touches the river earns $3 more, once
    about: >-
      Red's Mine on E4 has one mountain and three river parcels beside it, for $3 + $3. Blue's Mine
      on D3 has the same mountain, and no river.
    position:
      e3.landmark: mountain
      Red.money: 0
      Red.parcels: [e4]
      e4.owner: Red
      e4.building: mine
      Blue.money: 0
      Blue.parcels: [d3]
      d3.owner: Blue
      d3.building: mine
    does: *earn
    expect: {Red.money: 6, Blue.money: 3}

  a_bridge:
    name: A bridge takes two roads, and a parcel that touches it scores 3 VP, not 2
    about: >-
      One road reaches the bank and two more cross to G4. The Bank there and the mountain on E3
      touch the bridge, for 3 VP each. The house on D4 does not, and scores 2. G3 is empty.
    position:
      Red.money: 0
      Red.roads: 3
      Red.unbuilt: [bank]
      Red.parcels: [d4, e3, g3, g4]
      d4.owner: Red
      e3.owner: Red
      e3.landmark: mountain
      g3.owner: Red
      g4.owner: Red
    does: [build_kept_buildings, score_the_game]
    moves:
      - Lay a road first
      - Lay 1 road between E3 and E4
      - Lay a road first
      - Lay 2 roads between F3 and F4
      - Build the Bank on G4
      - Put the house on C3
    expect: {Red.roads: 0, Red.vp: 8}

  half_a_bridge:
    name: A player with one road left cannot start a bridge, but can follow the bank
    position: {Red.roads: 2, Red.unbuilt: [bank], Red.parcels: [e4], e4.owner: Red}
    does: *build
    moves:
      - Lay a road first
      - Lay 1 road between E3 and E4
      - Lay a road first
      - refused: Lay 2 roads between F3 and F4
        because: You cannot pay 2 roads
      - Lay 1 road between E4 and F4
    expect: {Red.roads: 0}

rulebook:
  chapters:
    setup:
      sections:
        town:
          text: >-
            First lay the **river** over {river.course}. Whenever the dice pick a river parcel,
            roll again.
    town:
      sections:
        river:
          after: income
          title: The river
          points:
            land: Nobody may take or buy a river parcel, and no building or house goes on one. For a Ranch, it counts as empty.
            mines: A Mine that is adjacent to the river earns ${river.mine_bonus} more, however many river parcels it touches.
            bridges: >-
              A road on the line between river parcels is a **bridge**. It takes
              {river.roads_per_bridge|road}, all from one player. A road along the bank is an
              ordinary road.
          examples: [a_mine_by_the_river]
          rules: [river, is_bridge, mines_pan_the_river, a_bridge_takes_more_roads]
    scoring:
      sections:
        final:
          steps:
            bridges:
              after: parcels
              text: "**Bridges.** Such a parcel scores {river.vp_beside_a_bridge} VP instead if a bridge touches it, even at a corner."
  aid:
    sections:
      river:
        after: scoring
        title: The river
        text: >-
          Adjacent Mines earn ${river.mine_bonus} more. A bridge takes {river.roads_per_bridge|road}.
          A scoring parcel at a bridge gives {river.vp_beside_a_bridge} VP.
  pictures:
    town: &with_river
      grid:
        colour: "{'teal' if parcel in river.course else parcel.owner.name if parcel.owner else 'sand'}"
        icon: &river_icon "{'water' if parcel in river.course else parcel.building.name if parcel.building else parcel.landmark.name if parcel.landmark else ''}"
    prices: *with_river
    income: *with_river
    new_map:
      grid:
        colour: "{'teal' if parcel in river.course else 'sand' if parcel in inner_parcels else 'white'}"
        icon: *river_icon
    empty_map:
      grid:
        colour: "{'teal' if parcel in river.course else 'sand' if parcel in inner_parcels else 'white'}"
        icon: "{'water' if parcel in river.course else ''}"
  icons:
    water: M3 7q3-3 6 0t6 0 6 0M3 13q3-3 6 0t6 0 6 0M3 19q3-3 6 0t6 0 6 0
