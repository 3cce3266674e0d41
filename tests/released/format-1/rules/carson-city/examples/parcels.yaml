# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Buying parcels.

examples:
  the_price_of_a_parcel:
    name: A parcel costs $1, plus $1 for each building, house or mountain at a side or corner
    about: >-
      C3 has the house on D4, the mountain on B3 and Blue's Hotel on C4 beside it, so it costs $4.
      Its own mountain adds nothing, and nor does the one on A3, two parcels away.
    position:
      c3.cowboys: [Red]
      claimed: [c3]
      c3.landmark: mountain
      b3.landmark: mountain
      a3.landmark: mountain
      c4.building: hotel
      c4.owner: Blue
      Blue.parcels: [c4]
    does: &sell [sell_parcels]
    moves: [Buy C3 for $4]
    expect:
      c3.owner: Red
      Red.parcels: [c3]
      Red.money: 11
      Red.property_tiles: 11
      c3.cowboys: []
      claimed: []

  the_order_of_claims:
    name: Claims are settled in turn order, and each player chooses which of theirs is next
    about: >-
      Blue is first, and starts with C4, which Red wins by 6 + 4 against 1 + 4. Blue's other claim
      follows, and then Red's.
    position:
      turn_order: [Blue, Red]
      claimed: [a1, a8, c4]
      a1.cowboys: [Red]
      a8.cowboys: [Blue]
      c4.cowboys: [Red, Blue]
    does: *sell
    moves:
      - offered: [Settle A8, Settle C4]
      - Blue: Settle C4
      - dice: [1, 6]
      - Red: Buy C4 for $2
      - Blue: Buy A8 for $1
      - Red: Leave A1 unsold
    expect: {Red.parcels: [c4], Blue.parcels: [a8], a1.owner: none, Red.money: 13, claimed: []}

  the_white_cowboy_buys_a_parcel:
    name: The white cowboy's claim is settled with the player's others
    position: {claimed: [a1], a1.white_cowboy: Blue}
    does: *sell
    moves:
      - Blue: Buy A1 for $1
    expect: {a1.owner: Blue, a1.white_cowboy: none}

  a_parcel_must_be_paid_for:
    name: A winner who cannot pay gets nothing
    position: {claimed: [c4], c4.cowboys: [Red], Red.money: 1}
    does: *sell
    moves:
      - refused: Buy C4 for $2
        because: You cannot pay
    expect: {c4.owner: none, Red.money: 1}

  the_last_property_tile:
    name: A player who has placed all their property tiles can buy no more parcels
    position: {claimed: [a1, a2], a1.cowboys: [Red], a2.cowboys: [Red], Red.property_tiles: 1}
    does: *sell
    moves:
      - Settle A1
      - Buy A1
      - refused: Buy A2
        because: You have no property tile left
    expect: {Red.parcels: [a1], Red.property_tiles: 0}
