# yaml-language-server: $schema=../../../schemas/coloma.variant.schema.json
variant: Outlaw Country
game: coloma
about: >-
  Our own invention, not a published variant. More Outlaws ride in each round, so one player can
  seldom hold the town alone, and a victory pays better. It changes only numbers.

setup:
  outlaws: [4, 6, 8]

shootout_charts:
  won:
    vp_by_rank: [10, 7, 5, 3, 2]

examples:
  outlaw_country_three_are_too_few:
    name: In Outlaw Country, three Gunmen cannot hold the town even in round 1
    players: 3
    position: {row_4.holder: Red, Red.gunmen: 3}
    does:
      - begin_round: 1
      - shoot_out
    expect: {outlaws: 4, Red.vp: 4, Red.gunmen: 2}

  outlaw_country_pays_better:
    name: In Outlaw Country, beating the 8 Outlaws of round 3 pays 10, 7 and 5 VP
    players: 3
    position:
      row_6.holder: Red
      Red.gunmen: 4
      row_4.holder: Blue
      Blue.gunmen: 3
      row_2.holder: Green
      Green.gunmen: 2
    does:
      - begin_round: 3
      - shoot_out
    expect: {outlaws: 8, Red.vp: 10, Blue.vp: 7, Green.vp: 5}
