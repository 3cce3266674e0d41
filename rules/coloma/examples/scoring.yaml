# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# Final scoring.

examples:
  everything_counts:
    name: Final scoring adds Lands, Bridges and Hotels to the VP so far, and subtracts Tombstones
    about: >-
      Red has 10, and gains 11 for two Lands, 2 for the Surveyors' Bridge and 4 for a Hotel, less
      1.
    position:
      Red.vp: 10
      Red.land_camps: [high_sierra, bear_river]
      Red.surveyed: [south_fork]
      Red.bridges: [surveyors]
      Red.covered: [gunsmith]
      graveyard: [Red]
      Blue.vp: 25
    does: &score [score_the_game]
    expect: {Red.vp: 26, Blue.vp: 25, winners: [Red]}

  a_tie_is_shared:
    name: Players who tie for the most VP share the win
    players: 3
    position: {Red.vp: 30, Blue.vp: 29, Green.vp: 30, Green.bucks: 20}
    does: *score
    expect: {winners: [Red, Green]}

  two_hotels_and_four_dudes:
    name: Two Hotels and four Dudes score 8
    about: Each Hotel counts every Dude in the Lodge, and none in the reserve.
    position: {me.covered: [gunsmith, saloon], me.dudes: 4}
    does: *score
    expect: {me.vp: 8}

  a_hotel_holds_six:
    name: A Hotel scores at most 6
    position: {Red.covered: [gunsmith], Red.dudes: 7, Blue.covered: [gunsmith], Blue.dudes: 6}
    does: *score
    expect: {Red.vp: 6, Blue.vp: 6}

  a_few_lands:
    name: Camps on one to four Lands score 5, 11, 18 and 26, and Camps on Events score nothing
    players: 5
    position:
      Red.event_camps: [site_1]
      Blue.land_camps: lands[:1]
      Green.land_camps: lands[:2]
      Yellow.land_camps: lands[:3]
      Purple.land_camps: lands[:4]
    does: *score
    expect: {Red.vp: 0, Blue.vp: 5, Green.vp: 11, Yellow.vp: 18, Purple.vp: 26}

  many_lands:
    name: Camps on five, six and seven Lands score 35, 45 and 56
    players: 3
    position:
      Red.land_camps: lands[:5]
      Blue.land_camps: lands[:6]
      Green.land_camps: lands
    does: *score
    expect: {Red.vp: 35, Blue.vp: 45, Green.vp: 56}

  tombstones:
    name: Tombstones cost 1, 2 and 3 VP by the row, and 3 beyond the last row
    about: >-
      Red fills the bottom row, and Blue begins the second. Green fills all three rows, for
      3 + 6 + 9, and has a tenth Dude.
    players: 3
    position: {graveyard: "[Red] * 3 + [Blue] * 4 + [Green] * 10"}
    does: *score
    expect: {Red.vp: -3, Blue.vp: -5, Green.vp: -21}

  a_graveyard_each:
    name: Each player has their own Graveyard, so a first burial costs the same whoever went before
    about: Red has filled a bottom row, and Blue's Dude still lies in the bottom row of Blue's.
    position: {graveyard: [Red, Red, Red, Blue]}
    does: *score
    expect: {Red.vp: -3, Blue.vp: -1}

  drovers_bridge:
    name: The Drovers' Bridge scores 3 VP for each Horse, up to 12
    players: 3
    position: {Red.bridges: [drovers], Red.horses: 3, Blue.bridges: [drovers], Blue.horses: 6}
    does: *score
    expect: {Red.vp: 9, Blue.vp: 12}

  miners_bridge:
    name: The Miners' Bridge scores 2 VP for each Dude in your own Graveyard, up to 10
    about: Red scores 4 and pays 2 for the Tombstones. Blue scores 10 and pays 9.
    players: 3
    position: {Red.bridges: [miners], Blue.bridges: [miners], graveyard: "[Red] * 2 + [Blue] * 6"}
    does: *score
    expect: {Red.vp: 2, Blue.vp: 1}

  surveyors_bridge:
    name: The Surveyors' Bridge scores 2 VP for each River
    position:
      me.bridges: [surveyors]
      me.surveyed: [south_fork, middle_fork, north_fork, weber_creek]
    does: *score
    expect: {me.vp: 8}

  merchants_bridge:
    name: The Merchants' Bridge scores 1 VP for each card in your hand
    position: {me.bridges: [merchants], me.hand: [saloon, foundry, church], me.town: [gunsmith]}
    does: *score
    expect: {me.vp: 3}

  settlers_bridge:
    name: The Settlers' Bridge scores 3 VP for each Camp that you have placed
    about: Three Camps make 9, and the one on a Land also scores 5 by the chart.
    position:
      me.bridges: [settlers]
      me.event_camps: [site_1, site_4]
      me.land_camps: [bear_river]
    does: *score
    expect: {me.vp: 14}

  coopers_bridge:
    name: The Coopers' Bridge scores 4 VP for each face-down Barrel
    position: {me.bridges: [coopers], me.used_barrels: [coin, oats], me.barrels: [nails]}
    does: *score
    expect: {me.vp: 8}
