# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# The actions, in the order in which they are carried out.
#
#   shared     every cowboy on the square gets the reward
#   contested  the cowboys on the square duel, and the winner may take it
#   elsewhere  the cowboys stand on parcels, buildings or building squares

actions:
  wages:
    name: Wages
    source: rulebook
    kind: shared
    does:
      - gain: {money: 4}

  ammunition:
    name: Ammunition
    source: rulebook
    kind: contested
    does:
      - gain: {firepower: 3}

  three_roads:
    name: Three roads
    source: rulebook
    kind: contested
    does:
      - gain: {roads: 3}

  one_road:
    name: One road
    source: rulebook
    kind: shared
    does:
      - gain: {roads: 1}

  buy_parcels:
    name: Parcels
    source: rulebook
    kind: elsewhere
    does:
      - sell_parcels

  buy_buildings:
    name: Buildings
    source: rulebook
    kind: elsewhere
    does:
      - sell_buildings
      - build_kept_buildings

  parcel_income:
    name: Parcel income
    source: rulebook
    kind: contested
    does:
      - collect: {money: 2}
        per: parcel

  cowboy_income:
    name: Cowboy income
    source: rulebook
    kind: contested
    does:
      - collect: {money: 2}
        per: point_of_firepower

  gambling:
    name: Gambling
    source: rulebook
    kind: contested
    does:
      - gamble: 2

  estate_income:
    name: Estate income
    source: rulebook
    kind: elsewhere
    does:
      - pay_estate_income

  parcel_vp:
    name: Parcel VP
    source: rulebook
    kind: contested
    does:
      - collect: {vp: 1}
        per: two_parcels

  cowboy_vp:
    name: Cowboy VP
    source: rulebook
    kind: contested
    does:
      - collect: {vp: 1}
        per: two_points_of_firepower

  estate_vp:
    name: Estate VP
    source: rulebook
    kind: contested
    does:
      - collect: {vp: 1}
        per: building

  # The cheapest of these squares that is still open closes at the end of each round.
  vp_for_5:
    name: VP at $5
    source: rulebook
    kind: contested
    does:
      - buy_vp_at: 5

  vp_for_4:
    name: VP at $4
    source: rulebook
    kind: contested
    closes_after_round: 3
    sources: &cheapest_closes_first
      closes_after_round:
        ruling: >-
          One of these squares closes each round, and only the board shows which. We close the
          cheapest, so that VP grow dearer as the players grow richer.
    does:
      - buy_vp_at: 4

  vp_for_3:
    name: VP at $3
    source: rulebook
    kind: contested
    closes_after_round: 2
    sources: *cheapest_closes_first
    does:
      - buy_vp_at: 3

  vp_for_2:
    name: VP at $2
    source: rulebook
    kind: contested
    closes_after_round: 1
    sources: *cheapest_closes_first
    does:
      - buy_vp_at: 2
