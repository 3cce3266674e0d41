# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# The box, and setting up.

examples:
  the_box:
    name: The game has 64 parcels and 30 buildings, and each player 10 cowboys and 12 property tiles
    players: 5
    expect:
      len(parcels): 64
      len(all_buildings): 30
      count(all_buildings, ranch): 6
      count(all_buildings, mine): 6
      count(all_buildings, drugstore): 4
      count(all_buildings, bank): 4
      count(all_buildings, saloon): 3
      count(all_buildings, hotel): 3
      count(all_buildings, church): 2
      count(all_buildings, prison): 2
      Purple.cowboys + Purple.spare_cowboys: 10
      Purple.property_tiles: 12

  starting_supplies:
    name: The turn order is random, and everyone starts with $15, a road, 3 cowboys and no revolver
    players: 3
    moves:
      - dice: [Green, Red, Blue]
    expect:
      turn_order: [Green, Red, Blue]
      Red.money: 15
      Red.roads: 1
      Red.cowboys: 3
      Red.revolvers: 0
      Red.vp: 0
      Green.money: 15

  the_town_centre:
    name: The town starts as one house ringed by four roads, somewhere in the inner 6 × 6
    moves:
      - dice: [Red, Blue]
      - dice: g7
    expect:
      g7.landmark: house
      laid: [g7_north, g7_west, h7_west, g8_north]
      on_the_road: [f6, g6, f7, g7, h6, h7, f8, g8, h8]
      len(inner_parcels): 36
      inner_parcels[0]: b2
      inner_parcels[-1]: g7

  nine_mountains:
    name: Dice place nine mountains, and are rolled again for a parcel that is taken
    about: The centre and the mountains take 10 of the 36 inner parcels, which leaves 26.
    moves:
      - dice: [Red, Blue]
      - dice: d4
      - dice: [b2, c2, d2, b3, c3, b6, b7, c7, g7]
    expect:
      len(parcel for parcel in parcels if parcel.landmark == mountain): 9
      g7.landmark: mountain
      d4.landmark: house
      len(dice_parcels): 26

  the_first_market:
    name: The market opens with two Ranches, two Mines and three buildings from the bag
    moves:
      - dice: [Red, Blue]
      - dice: d4
      - dice: [b2, c2, d2, b3, c3, b6, b7, c7, g7]
      - dice: [saloon, church, bank]
    expect:
      "[square.price for square in market]": [3, 4, 5, 6, 8, 10, 12]
      for_sale: [ranch, mine, saloon, church, bank, ranch, mine]
      len(bag): 23

  the_parcel_draft:
    name: Each player gets two parcels for nothing, and the second picks go from last to first
    about: Any unowned parcel may be taken, even the one with the house or one with a mountain.
    players: 3
    moves:
      - dice: [Blue, Green, Red]
      - dice: [d4, b2]
      - Blue: Take D4
      - refused: Take D4
        because: not for sale
      - Green: Take B2
      - Red: Take A1
      - Red: Take H8
      - Green: Take C5
      - Blue: Take C4
    expect:
      Blue.parcels: [d4, c4]
      Green.parcels: [b2, c5]
      Red.parcels: [a1, h8]
      d4.owner: Blue
      Blue.money: 15
      Blue.property_tiles: 10
      round: 1
