# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# Rivers and Bridges.

examples:
  the_four_columns:
    name: A River goes in any empty column, and gives that column's VP and benefit at once
    about: The columns score 3 + 1 + 2 + 2, and give a Dude, 2 Gold, a Camp and a card, and a Horse.
    does:
      - times: 4
        do:
          - survey_river: {dudes: 1}
    moves:
      - Weber Creek
      - expect: {me.rivers: 1, me.vp: 3}
      - {refused: Weber Creek, because: You have already surveyed Weber Creek}
      - South Fork
      - North Fork
      - Middle Fork
    expect:
      me.rivers: 4
      me.vp: 8
      me.dudes: 1
      me.gold: 3
      me.camps: 2
      len(me.hand): 5
      me.horses: 2

  no_fifth_river:
    name: Nobody surveys a fifth River
    position: {me.surveyed: &four_rivers [south_fork, middle_fork, north_fork, weber_creek]}
    does:
      - survey_river: {dudes: 1}
    refused: You have surveyed all the Rivers you may.

  a_bridge_needs_a_river:
    name: A Bridge needs a River, which may be surveyed in the same turn
    as: Blue
    position: {me.site: river, me.bucks: 9}
    does: [take_turn]
    moves:
      - {refused: act hammer_bridge, because: A Bridge needs a River}
      - act hammer_river
      - Middle Fork
      - act saw_bridge
      - Miners
    expect: {me.bridges: [miners]}

  one_bridge_to_a_river:
    name: A River carries only one Bridge
    position: {me.surveyed: [south_fork], me.bridges: [miners]}
    does: &build
      - build_bridge: {bucks: 2}
    refused: A Bridge needs a River of yours that has none.

  a_fourth_bridge:
    name: A fourth Bridge must differ from the other three, and scores nothing yet
    position:
      me.gold: 0
      me.surveyed: *four_rivers
      me.bridges: [miners, settlers, coopers]
      bridge_supply: [drovers, miners, surveyors]
    does: *build
    moves:
      - {refused: Miners, because: You already have a Miners' Bridge}
      - offered: [Drovers, Surveyors]
      - Surveyors
    expect: {len(me.bridges): 4, bridge_supply: [drovers, miners], me.bucks: 0, me.vp: 0}

  no_fifth_bridge:
    name: Nobody builds a fifth Bridge
    position: {me.surveyed: *four_rivers, me.bridges: [miners, settlers, coopers, drovers]}
    does: *build
    refused: You have built all the Bridges you may.

  the_only_copy:
    name: With two players, a Bridge that one player builds is gone for the other
    position: {Red.surveyed: [south_fork], Blue.surveyed: [south_fork]}
    does:
      - in_turn: player_order
        do:
          - build_bridge: {dudes: 1}
    moves:
      - Red: Merchants
      - offered: [Drovers, Miners, Surveyors, Settlers, Coopers]

  the_bridges_run_out:
    name: The supply of Bridges can run out
    position: {me.surveyed: [south_fork], bridge_supply: []}
    does: *build
    refused: There are no Bridges left.
