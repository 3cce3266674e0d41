# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# The end of a round.

examples:
  cowboys_after_round_1:
    name: Players gain 4 cowboys after round 1
    position: {Red.personality: banker, Blue.personality: sheriff}
    does: &end [end_round]
    moves: &both_keep [Keep all $15, Keep all $15]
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
    moves: *both_keep
    expect: {Red.cowboys: 8, Blue.cowboys: 10, Blue.spare_cowboys: 0}

  cowboys_after_round_3:
    name: Players gain 5 cowboys after round 3, and the market is filled for the last time
    position: {round: 3, Red.personality: banker, Blue.personality: sheriff, square_3.building: none}
    does: *end
    moves: *both_keep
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
    moves: [Hand in $20, Keep all $15]
    expect: {Red.cowboys: 3, Red.money: 20, Red.vp: 2, square_3.building: none}

  cash_above_the_limit:
    name: Money that the personality does not let you keep scores 1 VP for every whole $10
    about: The Sheriff's limit is $20, so Red hands in $19 of $39, which is one full $10.
    position: {Red.personality: sheriff, Red.money: 39, Blue.personality: banker}
    does: *end
    moves:
      - offered: [Hand in $19 for 1 VP, Round up to $20 for 2 VP, Hand in $30 for 3 VP]
      - Hand in $19
    expect: {Red.money: 20, Red.vp: 1}

  rounding_up:
    name: A player may round the sum up to the next $10, and score for it
    about: Red is $1 over the Sheriff's limit, and hands in $10.
    position: {Red.personality: sheriff, Red.money: 21, Blue.personality: banker}
    does: *end
    moves: [Round up to $10 for 1 VP]
    expect: {Red.money: 11, Red.vp: 1}

  handing_in_more:
    name: A player may hand in more than the limit demands, still at 1 VP for $10
    about: Red is $25 over the Sheriff's limit, and hands in $40.
    position: {Red.personality: sheriff, Red.money: 45, Blue.personality: banker}
    does: *end
    moves: [Hand in $40 for 4 VP]
    expect: {Red.money: 5, Red.vp: 4}

  handing_in_within_the_limit:
    name: A player within their limit may hand in cash too, and one with less than $10 is not asked
    position: {Red.personality: sheriff, Red.money: 9, Blue.personality: banker, Blue.money: 20}
    does: *end
    moves:
      - offered: [Keep all $20, Hand in $10 for 1 VP, Hand in $20 for 2 VP]
      - Blue: Hand in $20
    expect: {Red.money: 9, Red.vp: 0, Blue.money: 0, Blue.vp: 2}

  handing_in_the_last_ten:
    name: A player with just $10 may hand it in
    position: {Red.personality: sheriff, Red.money: 10, Blue.personality: banker}
    does: *end
    moves:
      - Red: Hand in $10 for 1 VP
    expect: {Red.money: 0, Red.vp: 1}

  handing_in_a_fortune:
    name: A sum that would score more than 100 VP is handed in only if the limit demands it
    position: {Red.personality: banker, Red.money: 1100, Blue.personality: sheriff}
    does: *end
    moves:
      - offered: [Hand in $980 for 98 VP, Hand in $990 for 99 VP, Hand in $1000 for 100 VP]

  exactly_at_the_limit:
    name: A player at their limit need hand in nothing, and a round sum cannot be rounded further
    position: {Red.personality: sheriff, Red.money: 20, Blue.personality: grocer, Blue.money: 70}
    does: *end
    moves:
      - Red: Keep all $20
      - refused: Round up to $10
        because: already a round one
      - Blue: Hand in $10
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
    moves: [exactly, exactly, exactly, exactly]
    expect:
      "[player.money for player in players]": [20, 120, 60, 30]
      "[player.vp for player in players]": [13, 3, 9, 12]

  the_stand_in_limits:  # These are printed, but variants may name the example by this id.
    name: The Settler lets a player keep $30, the Captain $25 and the Mercenary $20
    players: 3
    position:
      Red.personality: settler
      Red.money: 40
      Blue.personality: captain
      Blue.money: 35
      Green.personality: mercenary
      Green.money: 30
    does: *end
    moves: [exactly, exactly, exactly]
    expect: {Red.money: 30, Blue.money: 25, Green.money: 20}

  help_lasts_one_round:
    name: Extra firepower, half prices, doubled income and the white cowboy all end with the round
    about: Red ends with 3 + 4 cowboys, for 7 firepower.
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
    moves: [Keep all $15, Keep all $15, Keep all $15]
    expect: {Red.firepower: 7, Blue.half_price: false, Green.doubled: none, robbed: []}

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
      - Red: Keep all $15
      - Blue: Keep all $15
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
    moves: *both_keep
    expect: {square_10.building: hotel, square_12.building: none, bag: []}
