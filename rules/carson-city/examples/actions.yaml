# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# The action squares.

examples:
  wages:
    name: Wages pay $4 for every cowboy there, with no duel
    position: {wages.cowboys: [Red, Blue, Red], Red.cowboys: 1, Blue.cowboys: 2}
    does: &resolve [resolve_actions]
    expect:
      Red.money: 23
      Blue.money: 19
      Red.cowboys: 1
      Red.spare_cowboys: 9
      wages.cowboys: []

  one_road:
    name: One road gives a road for every cowboy there, the white one too
    position: {one_road.white_cowboy: Blue, one_road.cowboys: [Red, Red], Red.cowboys: 1}
    does: *resolve
    expect: {Red.roads: 3, Blue.roads: 2, Blue.spare_cowboys: 7, one_road.white_cowboy: none}

  roads_never_run_out:
    name: Three roads gives 3 roads, even when all 25 in the box are taken
    position: {three_roads.cowboys: [Red], Blue.roads: 20}
    about: Four roads lie round the centre, Blue has 20 and Red has 1.
    does: *resolve
    moves: [accept]
    expect: {Red.roads: 4}

  ammunition_and_cowboy_income:
    name: Ammunition adds 3 firepower, and Cowboy income pays $2 for each point
    about: A cowboy in reserve and the Ammunition make 4 firepower, which earns $8.
    position: {ammunition.cowboys: [Red], cowboy_income.cowboys: [Red], Red.cowboys: 1}
    does: *resolve
    moves: [accept, accept]
    expect: {Red.firepower: 4, Red.money: 23}

  parcel_income:
    name: Parcel income pays $2 for each parcel owned
    position:
      parcel_income.cowboys: [Red]
      Red.parcels: [a1, a2, d4]
      a1.owner: Red
      a2.owner: Red
      d4.owner: Red
    does: *resolve
    moves: [accept]
    expect: {Red.money: 21}

  gambling:
    name: Gambling pays two dice in dollars
    position: {gambling.cowboys: [Red]}
    does: *resolve
    moves:
      - accept
      - dice: [6, 3]
    expect: {Red.money: 24}

  parcel_vp:
    name: Parcel VP scores half the parcels owned, rounded down
    about: Five parcels score 2 VP.
    position:
      parcel_vp.cowboys: [Red]
      Red.parcels: [a1, a2, a3, a4, a5]
      a1.owner: Red
      a2.owner: Red
      a3.owner: Red
      a4.owner: Red
      a5.owner: Red
    does: *resolve
    moves: [accept]
    expect: {Red.vp: 2}

  cowboy_vp:
    name: Cowboy VP scores half the firepower, rounded down
    about: Five revolvers and two cowboys make 7 firepower, which scores 3 VP.
    position: {cowboy_vp.cowboys: [Red], Red.cowboys: 2, Red.revolvers: 5}
    does: *resolve
    moves: [accept]
    expect: {Red.vp: 3}

  estate_vp:
    name: Estate VP scores 1 for each building built, and nothing for a house or a kept building
    position:
      estate_vp.cowboys: [Red]
      Red.parcels: [c3, c4, d4]
      Red.unbuilt: [saloon]
      c3.owner: Red
      c3.building: church
      c4.owner: Red
      c4.building: prison
      d4.owner: Red
    does: *resolve
    moves: [accept]
    expect: {Red.vp: 2}

  buying_vp:
    name: The four VP squares sell any number of VP, at $5, $4, $3 and $2 in that order
    about: Red has $30, and pays $10 for 2, $4 for 1, $9 for 3 and $6 for 3 more.
    position:
      Red.money: 30
      Red.cowboys: 0
      Red.spare_cowboys: 6
      vp_for_5.cowboys: [Red]
      vp_for_4.cowboys: [Red]
      vp_for_3.cowboys: [Red]
      vp_for_2.cowboys: [Red]
    does: *resolve
    moves:
      - accept
      - Buy 2 VP for $10
      - accept
      - Buy 1 VP for $4
      - accept
      - Buy 3 VP for $9
      - accept
      - offered: [Buy 1 VP for $2, Buy 2 VP for $4, Buy 3 VP for $6]
      - Buy 3 VP for $6
    expect: {Red.vp: 9, Red.money: 1}

  vp_need_money:
    name: A player with $4 cannot buy a VP at $5, but can at $4
    position: {Red.money: 4, vp_for_5.cowboys: [Red], vp_for_4.cowboys: [Red]}
    does: *resolve
    moves:
      - refused: accept
        because: You cannot pay for even 1 VP
      - Decline VP at $5
      - accept
    expect: {Red.vp: 1, Red.money: 0}

  the_order_of_actions:
    name: The actions are carried out in order, so each can use what the earlier ones gave
    about: >-
      Red starts with no money. Wages pay $8, which buys A1 for $1 and the Ranch for $3. Parcel
      income adds $2, Gambling $2 and the new Ranch $3. The Ranch scores 1 VP at Estate VP, and
      $10 of the $11 buy 2 more.
    position:
      Red.money: 0
      wages.cowboys: [Red, Red]
      a1.cowboys: [Red]
      claimed: [a1]
      square_3.cowboys: [Red]
      parcel_income.cowboys: [Red]
      gambling.cowboys: [Red]
      estate_vp.cowboys: [Red]
      vp_for_5.cowboys: [Red]
      Red.cowboys: 0
      Red.spare_cowboys: 2
    does: *resolve
    moves:
      - Buy A1 for $1
      - Buy the Ranch for $3
      - Build the Ranch on A1
      - for every parcel you own
      - Roll 2 dice
      - dice: [1, 1]
      - for every building you have built
      - Buy any number of VP
      - Buy 2 VP for $10
    expect:
      Red.money: 1
      Red.vp: 3
      Red.spare_cowboys: 10
      actions: [
        wages, ammunition, three_roads, one_road, buy_parcels, buy_buildings, parcel_income,
        cowboy_income, gambling, estate_income, parcel_vp, cowboy_vp, estate_vp,
        vp_for_5, vp_for_4, vp_for_3, vp_for_2,
      ]

  a_price_in_kind:
    name: A price can take everything that a player has, and its cowboys return to the supply
    position: {Red.revolvers: 1, Red.extra_firepower: 2, Red.vp: 4}
    does:
      - pay: {money: 15, cowboys: 3, roads: 1, revolvers: 1, firepower: 2, vp: 4}
    expect: {Red.money: 0, Red.firepower: 0, Red.spare_cowboys: 10, Red.roads: 0, Red.vp: 0}

  no_credit:
    name: Nobody can pay more of anything than they have
    does:
      - menu:
          money: {do: [pay: {money: 16}]}
          cowboys: {do: [pay: {cowboys: 4}]}
          roads: {do: [pay: {roads: 2}]}
          revolvers: {do: [pay: {revolvers: 1}]}
          firepower: {do: [pay: {firepower: 1}]}
          vp: {do: [pay: {vp: 1}]}
          pay_nothing: {}
    moves:
      - offered: [Pay nothing]
