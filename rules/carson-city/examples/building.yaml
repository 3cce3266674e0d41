# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Building, with its roads and houses.

examples:
  building_on_your_own_empty_parcel:
    name: You may build only on land that you own, and that has nothing on it
    position:
      Red.unbuilt: [mine]
      Red.roads: 0
      Red.parcels: [a1, b2, d4, a8]
      a1.owner: Red
      b2.owner: Red
      b2.landmark: mountain
      d4.owner: Red
      a8.owner: Red
      a8.building: ranch
      Blue.parcels: [c4]
      c4.owner: Blue
    does: &build [build_kept_buildings]
    moves:
      - refused: Build the Mine on B2
        because: That parcel is not empty
      - refused: Build the Mine on D4
        because: That parcel is not empty
      - refused: Build the Mine on A8
        because: That parcel is not empty
      - offered: [Build the Mine on A1, Build nothing now]

  ranches_and_mines:
    name: A Ranch or a Mine needs no road and brings no house, but each brings a revolver
    position: {Red.unbuilt: [ranch, mine], Red.parcels: [a1, a8], a1.owner: Red, a8.owner: Red}
    does: *build
    moves:
      - Build the Ranch on A1
      - expect: {Red.revolvers: 1}
      - Build the Mine on A8
    expect:
      Red.revolvers: 2
      Red.unbuilt: []
      built: [a1, a8]
      len(parcel for parcel in parcels if parcel.landmark == house): 1

  the_town_needs_roads:
    name: Every other building needs a road at a side or corner of its parcel
    about: The roads round D4 touch a corner of C3, and do not reach C2.
    position:
      Red.unbuilt: [drugstore, bank, saloon, hotel, church, prison]
      Red.roads: 0
      Red.parcels: [c2, c3]
      c2.owner: Red
      c3.owner: Red
    does: *build
    moves:
      - refused: Build the Saloon on C2
        because: needs a road
      - offered:
          - Build the Drugstore on C3
          - Build the Bank on C3
          - Build the Saloon on C3
          - Build the Hotel on C3
          - Build the Church on C3
          - Build the Prison on C3
          - Build nothing now

  the_free_house:
    name: With nobody's consent, the free house goes by a road on unowned land or the builder's
    about: Blue owns C5, there is a mountain on E3, and the Saloon itself takes C3.
    position:
      Red.unbuilt: [saloon]
      Red.parcels: [c3, c4]
      c3.owner: Red
      c4.owner: Red
      Blue.parcels: [c5]
      c5.owner: Blue
      e3.landmark: mountain
    does: *build
    moves:
      - Build the Saloon on C3
      - offered: [on D3, on C4, on E4, on D5, on E5]
      - Put the house on C4
    expect: {c3.building: saloon, c4.landmark: house, Red.money: 15, Red.revolvers: 0}

  a_rival_takes_the_house:
    name: The house may go on a rival's parcel, if the rival agrees
    about: Blue's C5 now holds a house, which serves only Blue's buildings and scores for Blue.
    position:
      Red.unbuilt: [saloon]
      Red.parcels: [c4]
      c4.owner: Red
      Blue.parcels: [c5]
      c5.owner: Blue
    does: *build
    moves:
      - Red: Ask Blue to take a house on C5
      - Blue: Agree to the house on C5
    expect: {c4.building: saloon, c5.landmark: house, c5.owner: Blue, Red.unbuilt: [], agreed_house_site: none}

  a_rival_refuses_the_house:
    name: A rival who refuses is not asked again about that parcel, and the builder chooses anew
    position:
      Red.unbuilt: [saloon]
      Red.roads: 0
      Red.parcels: [c4]
      c4.owner: Red
      Blue.parcels: [c5, d5]
      c5.owner: Blue
      d5.owner: Blue
    does: *build
    moves:
      - Red: Ask Blue to take a house on C5
      - Blue: Refuse the house on C5
      - expect: {c4.building: none, c5.landmark: none}
      - refused: Ask Blue to take a house on C5
        because: already been asked
      - offered: [Build the Saloon on C4, Ask Blue to take a house on D5, Build nothing now]
      - Red: Build the Saloon on C4
      - Red: Put the house on E4
    expect: {c4.building: saloon, e4.landmark: house, house_sites_asked: []}

  only_a_rival_has_room:
    name: If only a rival has room for the house, a refusal leaves the building unbuilt
    position:
      Red.unbuilt: [bank]
      Red.roads: 0
      Red.parcels: [c4]
      c4.owner: Red
      Blue.parcels: [c5]
      c5.owner: Blue
      on_the_road: [c4, d4, c5]
    does: *build
    moves:
      - offered: [Ask Blue to take a house on C5, Build nothing now]
      - Red: Ask Blue to take a house on C5
      - Blue: Refuse the house on C5
    expect: {Red.unbuilt: [bank], c4.building: none, c5.landmark: none}

  what_a_rival_can_be_asked:
    name: A rival is asked only about an empty parcel by a road, for a building that can be built
    about: Blue's D4 has a house and A8 no road. A Mine brings no house, and Red's A1 has no road.
    position:
      Red.unbuilt: [mine, bank, hotel]
      Red.roads: 0
      Red.parcels: [a1, c4, e3]
      a1.owner: Red
      c4.owner: Red
      e3.owner: Red
      e3.landmark: mountain
      Blue.parcels: [c5, d4, a8]
      c5.owner: Blue
      d4.owner: Blue
      a8.owner: Blue
    does:
      - build_from: me.unbuilt
    moves:
      - Red: Ask Blue
      - offered: [Build the Bank on C4, Build the Hotel on C4]
      - Red: Build the Hotel on C4
      - Blue: Agree to the house on C5
    expect: {over: true, c4.building: hotel, Red.unbuilt: [mine, bank]}

  nowhere_for_the_house:
    name: With nowhere for its house, a building cannot be built until a new road makes room
    position:
      Red.unbuilt: [hotel]
      Red.parcels: [c3]
      c3.owner: Red
      d3.landmark: mountain
      e3.landmark: mountain
      c4.landmark: mountain
      e4.landmark: mountain
      c5.landmark: mountain
      d5.landmark: mountain
      e5.landmark: mountain
    does: *build
    moves:
      - refused: Build the Hotel on C3
        because: The house needs another empty parcel
      - Lay a road first
      - between C3 and D3
      - Build the Hotel on C3
      - offered: [on C2, on D2]
      - Put the house on D2
    expect: {c3.building: hotel, d2.landmark: house}

  the_prison_brings_revolvers:
    name: A Prison brings 2 revolvers, and the other town buildings none
    position:
      Red.unbuilt: [prison, drugstore, bank, church]
      Red.parcels: [c3, c4, c5, d3]
      c3.owner: Red
      c4.owner: Red
      c5.owner: Red
      d3.owner: Red
    does: *build
    moves:
      - Build the Prison on C3
      - Put the house on E3
      - expect: {Red.revolvers: 2}
      - Build the Drugstore on C4
      - Put the house on E4
      - Build the Bank on C5
      - Put the house on E5
      - Build the Church on D3
    expect: {Red.revolvers: 2, d5.landmark: house}

  laying_roads:
    name: A builder lays roads from their reserve, each touching the network, until one reaches
    about: Eight lanes meet the four roads round D4. Two roads going north reach a corner of C1.
    position: {Red.unbuilt: [bank], Red.roads: 2, Red.parcels: [c1], c1.owner: Red}
    does: *build
    moves:
      - Lay a road first
      - offered:
          - between C3 and D3
          - between D3 and E3
          - between C3 and C4
          - between E3 and E4
          - between C4 and C5
          - between E4 and E5
          - between C5 and D5
          - between D5 and E5
      - Lay 1 road between C3 and D3
      - refused: Build the Bank on C1
        because: needs a road
      - Lay a road first
      - Lay 1 road between C2 and D2
      - refused: Lay a road first
        because: You have no road in your reserve
      - Build the Bank on C1
      - Put the house on D1
    expect: {c1.building: bank, Red.roads: 0, len(laid): 6}

  no_roads_round_the_rim:
    name: Roads lie between two parcels, never round the rim of the map
    position: {Red.unbuilt: [bank], Red.roads: 4, Red.parcels: [a1], a1.owner: Red}
    does: *build
    moves:
      - Lay a road first
      - between C3 and D3
      - Lay a road first
      - between C2 and D2
      - Lay a road first
      - between C1 and D1
      - Lay a road first
      - offered:
          - between C1 and C2
          - between D1 and D2
          - between C2 and C3
          - between D2 and D3
          - between D3 and E3
          - between C3 and C4
          - between E3 and E4
          - between C4 and C5
          - between E4 and E5
          - between C5 and D5
          - between D5 and E5

  roads_only_while_building:
    name: A player with no empty parcel is not building, and so lays no road
    position: {Red.unbuilt: [bank], Red.parcels: [d4], d4.owner: Red}
    does: *build
    moves:
      - refused: Lay a road first
        because: you have no empty parcel to build on
    expect: {Red.unbuilt: [bank], Red.roads: 1}

  roads_go_back_with_no_building:
    name: A player who lays roads and then builds nothing takes them back
    about: The road would have reached C2 and D2.
    position: {Red.unbuilt: [bank], Red.roads: 3, Red.parcels: [c2], c2.owner: Red}
    does: *build
    moves:
      - Lay a road first
      - Lay 1 road between C3 and D3
      - expect: {Red.roads: 2, len(laid): 5}
      - Build nothing now, and take back what you laid
    expect: {Red.roads: 3, len(laid): 4, on_the_road: [c3, d3, c4, d4, e3, e4, c5, d5, e5], Red.unbuilt: [bank]}
