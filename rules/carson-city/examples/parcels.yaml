# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Buying parcels.

examples:
  the_six_dollar_parcel:
    name: A parcel among two houses, two Saloons and a mountain costs $6
    about: This is the rulebook's own case. The price is $1, and $1 for each of the five.
    position:
      c4.cowboys: [Red]
      claimed: [c4]
      c3.landmark: house
      b5.landmark: mountain
      Blue.parcels: [d3, d5]
      d3.owner: Blue
      d3.building: saloon
      d5.owner: Blue
      d5.building: saloon
    does: [sell_parcels]
    moves: [Buy C4 for $6]
    expect: {c4.owner: Red, Red.money: 9}

  the_price_of_a_parcel:
    name: A parcel costs $1, plus $1 for each building, house or mountain on it or at a side or corner
    about: >-
      C3 has a mountain of its own, and beside it the house on D4, the mountain on B3 and Blue's
      Hotel on C4, so it costs $5. The mountain on A3, two parcels away, adds nothing.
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
    moves: [Buy C3 for $5]
    expect:
      c3.owner: Red
      Red.parcels: [c3]
      Red.money: 10
      Red.property_tiles: 11
      c3.cowboys: []
      claimed: []

  the_price_of_the_town_centre:
    name: The town centre costs $2 while its house stands alone
    position: {claimed: [d4], d4.cowboys: [Red]}
    does: *sell
    moves: [Buy D4 for $2]
    expect: {Red.money: 13}

  the_order_of_claims:
    name: Claims are settled in turn order, and each player chooses which of theirs is next
    about: >-
      Blue is first, and starts with C4, which Red wins by 6 + 3 against 1 + 3. Blue's other claim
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

  the_order_of_duels_for_parcels:
    name: The earliest player who has a duel for a parcel decides the order of all such duels
    about: >-
      Red is first but has no duel, so only settles H8. Blue has one, and calls the duel between
      Green and Yellow before it. Green's claim on H1 is no duel, so Blue cannot call it.
    players: 4
    position:
      claimed: [h8, a1, a8, h1]
      h8.cowboys: [Red]
      a1.cowboys: [Blue, Green]
      a8.cowboys: [Green, Yellow]
      h1.cowboys: [Green]
    does: *sell
    moves:
      - Red: Buy H8
      - offered: [Settle A1, Settle A8]
      - Blue: Settle A8
      - dice: [1, 6]
      - Yellow: Buy A8
    expect: {a8.owner: Yellow}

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
