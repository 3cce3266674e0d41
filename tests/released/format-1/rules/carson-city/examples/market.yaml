# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Buying buildings, and keeping them.

examples:
  the_dearest_building_first:
    name: The building squares are settled from $12 down to $3
    about: After the $12 Mine, Red has $3, which buys the Ranch but not the $4 Mine.
    position: {square_3.cowboys: [Red], square_4.cowboys: [Red], square_12.cowboys: [Red]}
    does: &sell [sell_buildings]
    moves:
      - Buy the Mine for $12
      - refused: Buy the Mine for $4
        because: You cannot pay
      - Buy the Ranch for $3
    expect:
      Red.money: 0
      Red.unbuilt: [mine, ranch]
      square_12.building: none
      square_4.building: mine
      square_3.building: none

  half_price:
    name: The Worker's player pays half price, rounded up
    about: The $8 square costs $4, the $5 square $3 and the $3 square $2.
    position:
      Red.half_price: true
      square_8.building: bank
      square_8.cowboys: [Red]
      square_5.building: saloon
      square_5.white_cowboy: Red
      square_3.cowboys: [Red]
    does: *sell
    moves: [Buy the Bank for $4, Buy the Saloon for $3, Buy the Ranch for $2]
    expect: {Red.money: 6, Red.unbuilt: [bank, saloon, ranch]}

  a_building_declined:
    name: If the winner of a building declines it, the loser does not get it
    position: {square_4.cowboys: [Red, Blue]}
    does: *sell
    moves:
      - dice: [6, 1]
      - Red: Leave the Mine unsold
    expect: {square_4.building: mine, Red.unbuilt: [], Blue.unbuilt: [], Blue.money: 15}

  a_building_kept:
    name: A building that is kept can be built once all the building squares are settled
    position: {square_4.cowboys: [Red], square_3.cowboys: [Blue], a1.owner: Red, Red.parcels: [a1]}
    does: &resolve [resolve_actions]
    moves:
      - Red: Buy the Mine for $4
      - Red: Build nothing now
      - Blue: Buy the Ranch for $3
      - Red: Build the Mine on A1
    expect: {a1.building: mine, Red.unbuilt: [], Blue.unbuilt: [ranch]}

  kept_for_a_later_round:
    name: Kept buildings can be built in any later round, as many as the player likes
    position:
      round: 3
      Red.unbuilt: [mine, ranch, mine]
      Red.parcels: [a1, a2, a3]
      a1.owner: Red
      a2.owner: Red
      a3.owner: Red
    does: *resolve
    moves: [Build the Ranch on A1, Build the Mine on A3, Build nothing now]
    expect: {a1.building: ranch, a3.building: mine, a2.building: none, Red.unbuilt: [mine]}
