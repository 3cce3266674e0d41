# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# The end of a round.

examples:
  cowboys_after_round_1:
    name: Players gain 4 cowboys after round 1
    position: {Red.personality: banker, Blue.personality: sheriff}
    does: &end [end_round]
    expect: {Red.cowboys: 7, Blue.cowboys: 7, Red.spare_cowboys: 3, Red.money: 15, Red.vp: 0}

  cowboys_after_round_2:
    name: Players gain 5 cowboys after round 2, or as many as their supply still holds
    position:
      round: 2
      Red.personality: banker
      Blue.personality: sheriff
      Blue.cowboys: 7
      Blue.spare_cowboys: 3
    does: *end
    expect: {Red.cowboys: 8, Blue.cowboys: 10, Blue.spare_cowboys: 0}

  cowboys_after_round_3:
    name: Players gain 5 cowboys after round 3, and the market is filled for the last time
    position: {round: 3, Red.personality: banker, Blue.personality: sheriff, square_3.building: none}
    does: *end
    expect: {Red.cowboys: 8, len(for_sale): 7}

  the_last_round_ends:
    name: After round 4 there are no new cowboys or buildings, but the cash limit holds
    position:
      round: 4
      Red.personality: sheriff
      Red.money: 40
      Blue.personality: banker
      square_3.building: none
    does: *end
    expect: {Red.cowboys: 3, Red.money: 20, Red.vp: 2, square_3.building: none}

  cash_above_the_limit:
    name: Money that the personality does not let you keep scores 1 VP for every whole $10
    about: The Sheriff's limit is $20, so Red hands in $19 of $39, which is one full $10.
    position: {Red.personality: sheriff, Red.money: 39, Blue.personality: banker}
    does: *end
    moves:
      - offered: [Hand in $19 for 1 VP, Round up to $20 for 2 VP]
      - Hand in $19
    expect: {Red.money: 20, Red.vp: 1}

  rounding_up:
    name: A player may round the sum up to the next $10, and score for it
    about: Red is $1 over the Sheriff's limit, and hands in $10.
    position: {Red.personality: sheriff, Red.money: 21, Blue.personality: banker}
    does: *end
    moves: [Round up to $10 for 1 VP]
    expect: {Red.money: 11, Red.vp: 1}

  exactly_at_the_limit:
    name: A player at their limit hands in nothing, and a round sum cannot be rounded further
    position: {Red.personality: sheriff, Red.money: 20, Blue.personality: grocer, Blue.money: 70}
    does: *end
    moves:
      - refused: Round up to $10
        because: already a round one
    expect: {Red.money: 20, Red.vp: 0, Blue.money: 60, Blue.vp: 1}

  the_published_limits:
    name: The Sheriff lets a player keep $20, the Banker $120, the Grocer $60 and the Worker $30
    about: Each has $150, and scores 1 VP for each $10 handed in.
    players: 4
    position:
      Red.personality: sheriff
      Red.money: 150
      Blue.personality: banker
      Blue.money: 150
      Green.personality: grocer
      Green.money: 150
      Yellow.personality: worker
      Yellow.money: 150
    does: *end
    expect:
      "[player.money for player in players]": [20, 120, 60, 30]
      "[player.vp for player in players]": [13, 3, 9, 12]

  the_stand_in_limits:
    name: With our stand-in limits, the Settler keeps $30, the Captain $25 and the Mercenary $20
    players: 3
    position:
      Red.personality: settler
      Red.money: 40
      Blue.personality: captain
      Blue.money: 35
      Green.personality: mercenary
      Green.money: 30
    does: *end
    expect: {Red.money: 30, Blue.money: 25, Green.money: 20}

  help_lasts_one_round:
    name: Extra firepower, half prices, doubled income and the white cowboy all end with the round
    about: Red ends with a revolver and 3 + 4 cowboys, for 8 firepower.
    position:
      Red.personality: sheriff
      Red.has_white_cowboy: true
      Red.extra_firepower: 3
      Blue.personality: worker
      Blue.half_price: true
      Green.personality: grocer
      Green.doubled: hotel
      robbed: [c4]
    players: 3
    does: *end
    expect: {Red.firepower: 8, Blue.half_price: false, Green.doubled: none, robbed: []}

  the_market_slides:
    name: What nobody bought gets cheaper, and new buildings are drawn for the dear squares
    position:
      Red.personality: banker
      Blue.personality: sheriff
      square_3.building: none
      square_4.building: mine
      square_5.building: none
      square_6.building: saloon
      square_8.building: bank
      square_10.building: none
      square_12.building: prison
    does: *end
    moves:
      - dice: [hotel, church, drugstore]
    expect:
      for_sale: [mine, saloon, bank, prison, hotel, church, drugstore]
      len(bag): 20

  the_bag_runs_out:
    name: Buildings are limited, so an empty bag leaves the dearest squares empty
    position:
      Red.personality: banker
      Blue.personality: sheriff
      bag: [hotel]
      square_3.building: none
      square_4.building: none
    does: *end
    expect: {square_10.building: hotel, square_12.building: none, bag: []}
