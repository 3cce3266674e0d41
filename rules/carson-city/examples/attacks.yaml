# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Attacking and defending buildings.

examples:
  attacking_and_defending:
    name: A cowboy may attack a rival's building or defend one of the player's own, once each
    position:
      Blue.parcels: [c4]
      c4.owner: Blue
      c4.building: hotel
      built: [c4]
    does: &place [place_cowboys]
    moves:
      - refused: Defend the Hotel on C4
        because: That building is not yours
      - Red: Attack Blue's Hotel on C4
      - refused: Attack Blue's Hotel on C4
        because: That building is your own
      - Blue: Defend the Hotel on C4
      - refused: Attack Blue's Hotel on C4
        because: You already have a cowboy there
      - Red: pass
      - refused: Defend the Hotel on C4
        because: You already have a cowboy there
    expect: {c4.cowboys: [Red, Blue], Red.cowboys: 2, Blue.cowboys: 2}

  a_lone_attacker:
    name: A lone attacker needs no duel, and takes half the income, rounded down
    about: The Saloon earns $5. Red takes $2, and Blue keeps $3.
    position:
      Red.money: 0
      Blue.money: 0
      Blue.parcels: [c4]
      c4.owner: Blue
      c4.building: saloon
      c4.cowboys: [Red]
      Red.cowboys: 2
    does: &earn [pay_estate_income]
    moves:
      - Red: Rob the Saloon of $2
    expect: {Red.money: 2, Blue.money: 3, Red.spare_cowboys: 8, c4.cowboys: []}

  an_attack_beaten_off:
    name: A defender who wins the duel keeps the whole income
    position: &hotel_under_attack
      Red.money: 0
      Red.cowboys: 2
      Blue.money: 0
      Blue.cowboys: 2
      Blue.parcels: [c4]
      c4.owner: Blue
      c4.building: hotel
      c4.cowboys: [Red, Blue]
    does: *earn
    moves:
      - dice: [3, 4]
    expect: {Red.money: 0, Blue.money: 6, Red.cowboys: 3, Blue.cowboys: 2}

  a_defender_beaten:
    name: An attacker who beats the defender takes half the income
    position: *hotel_under_attack
    does: *earn
    moves:
      - dice: [4, 3]
      - Red: Rob the Hotel of $3
    expect: {Red.money: 3, Blue.money: 3, Red.cowboys: 2, Blue.cowboys: 3}

  an_attacker_relents:
    name: An attacker who wins may still leave the building alone
    position: *hotel_under_attack
    does: *earn
    moves:
      - dice: [4, 3]
      - Red: Leave the Hotel alone
    expect: {Red.money: 0, Blue.money: 6}

  two_attackers:
    name: Two attackers duel each other, and only the winner robs the building
    players: 3
    position: {Blue.parcels: [c4], c4.owner: Blue, c4.building: hotel, c4.cowboys: [Red, Green]}
    does: *earn
    moves:
      - dice: [1, 2]
      - Green: Rob the Hotel of $3
    expect: {Red.money: 15, Blue.money: 18, Green.money: 18}

  a_doubled_building_robbed:
    name: When a building that the Grocer doubles is robbed, both players get its normal income
    position:
      Red.money: 0
      Blue.money: 0
      Blue.doubled: saloon
      Blue.parcels: [c4]
      c4.owner: Blue
      c4.building: saloon
      c4.cowboys: [Red]
    does: *earn
    moves:
      - Red: Rob the Saloon of $5
    expect: {Red.money: 5, Blue.money: 5}

  the_white_cowboy_stands_guard:
    name: A building that the white cowboy defends earns its whole income
    position: {Red.parcels: [c4], c4.owner: Red, c4.building: hotel, c4.white_cowboy: Red}
    does: *earn
    expect: {Red.money: 21, c4.white_cowboy: none}

  a_prison_is_safe:
    name: A Prison cannot be attacked, but does not protect its neighbours
    position:
      Blue.parcels: [c3, c4]
      c3.owner: Blue
      c3.building: prison
      c4.owner: Blue
      c4.building: bank
      built: [c3, c4]
    does: *place
    moves:
      - refused: Attack Blue's Prison on C3
        because: That building cannot be attacked
      - Attack Blue's Bank on C4
    expect: {c4.cowboys: [Red]}

  a_church_shelters_its_neighbours:
    name: A Church cannot be attacked, and nor can its owner's buildings at a side or corner of it
    about: Blue's Hotel is sheltered. Green's Bank is beside the Church too, but is not Blue's.
    players: 3
    position:
      Blue.parcels: [c4, e4, d5]
      c4.owner: Blue
      c4.building: church
      d5.owner: Blue
      d5.building: hotel
      e4.owner: Blue
      e4.building: saloon
      Green.parcels: [d3]
      d3.owner: Green
      d3.building: bank
      built: [c4, e4, d3, d5]
    does: *place
    moves:
      - refused: Attack Blue's Church on C4
        because: That building cannot be attacked
      - refused: Attack Blue's Hotel on D5
        because: That building cannot be attacked
      - Red: Attack Blue's Saloon on E4
      - Blue: Attack Green's Bank on D3
    expect: {e4.cowboys: [Red], d3.cowboys: [Blue]}

  other_buildings_are_open_to_attack:
    name: No other building is safe from attack, or protects its neighbours
    position:
      Blue.parcels: [a1, a2, a3, a4, a5, a6]
      a1.owner: Blue
      a1.building: ranch
      a2.owner: Blue
      a2.building: mine
      a3.owner: Blue
      a3.building: drugstore
      a4.owner: Blue
      a4.building: bank
      a5.owner: Blue
      a5.building: saloon
      a6.owner: Blue
      a6.building: hotel
      built: [a1, a2, a3, a4, a5, a6]
      Red.cowboys: 6
      Blue.cowboys: 0
    does: *place
    moves: [attack a1, attack a2, attack a3, attack a4, attack a5, attack a6]
    expect: {Red.cowboys: 0}

  a_new_church_sends_attackers_home:
    name: Building a Church sends the attackers of its owner's adjacent buildings back to their reserves
    about: Blue's cowboy leaves the Hotel beside the Church. The one at the Mine on A8 stays.
    position:
      Red.unbuilt: [church]
      Red.parcels: [c3, c4, a8]
      c3.owner: Red
      c4.owner: Red
      c4.building: hotel
      c4.cowboys: [Blue, Red]
      a8.owner: Red
      a8.building: mine
      a8.cowboys: [Blue]
      Red.cowboys: 2
      Blue.cowboys: 1
    does: &build [build_kept_buildings]
    moves: [Build the Church on C3, Put the house on E5]
    expect: {c4.cowboys: [Red], a8.cowboys: [Blue], Blue.cowboys: 2, Red.cowboys: 2}

  a_new_church_does_not_help_a_rival:
    name: Building a Church leaves the attackers of a rival's building where they are
    players: 3
    position:
      Red.unbuilt: [church]
      Red.parcels: [c3]
      c3.owner: Red
      Blue.parcels: [c4]
      c4.owner: Blue
      c4.building: hotel
      c4.cowboys: [Green]
    does: *build
    moves: [Build the Church on C3, Put the house on E5]
    expect: {c4.cowboys: [Green], Green.cowboys: 3}

  a_new_prison_sends_nobody_home:
    name: Building a Prison leaves the attackers of its neighbours where they are
    position:
      Red.unbuilt: [prison]
      Red.parcels: [c3, c4]
      c3.owner: Red
      c4.owner: Red
      c4.building: hotel
      c4.cowboys: [Blue]
    does: *build
    moves: [Build the Prison on C3, Put the house on E5]
    expect: {c4.cowboys: [Blue]}
