# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Choosing personalities, and what each of them does.

examples:
  personalities_set_the_turn_order:
    name: Each player takes a different personality, and their numbers give the new turn order
    about: The Sheriff is number 1, the Banker 2 and the Mercenary 7.
    players: 3
    position: {Green.personality: mercenary}
    does: &choose [choose_personalities]
    moves:
      - Red: mercenary
      - refused: mercenary
        because: Someone else has taken the Mercenary
      - Blue: banker
      - Green: sheriff
    expect:
      turn_order: [Green, Blue, Red]
      "[p.number for p in [sheriff, banker, grocer, worker, settler, captain, mercenary]]":
        [1, 2, 3, 4, 5, 6, 7]

  the_sheriff_and_the_banker:
    name: The Sheriff brings the white cowboy, and the Banker $9
    about: Until he is placed, the white cowboy adds 1 to Red's three cowboys.
    does: *choose
    moves: [sheriff, banker]
    expect:
      Red.has_white_cowboy: true
      Red.cowboys: 3
      Red.firepower: 4
      Blue.money: 24
      Blue.firepower: 3

  the_worker_and_the_mercenary:
    name: The Worker brings 2 roads and half-price buildings, and the Mercenary 3 firepower
    does: *choose
    moves: [worker, mercenary]
    expect: {Red.roads: 3, Red.half_price: true, Blue.firepower: 6}

  the_grocer_pays_at_once:
    name: The Grocer can pay $8 at once, and then pays nothing later
    does: &choose_and_earn [choose_personalities, pay_estate_income]
    moves: [grocer, now, banker]
    expect: {Red.money: 23}

  the_grocer_pays_later:
    name: The Grocer's $8 can wait until estate income
    does: *choose_and_earn
    position: {c4.owner: Red, c4.building: hotel, Red.parcels: [c4]}
    about: Red has $15, and gains $8 from the Grocer and $6 from the Hotel.
    moves:
      - grocer
      - wait
      - expect: {Red.money: 15}
      - banker
      - Red: cash
    expect: {Red.money: 29, Red.promised: none}

  the_grocer_doubles_one_kind:
    name: The Grocer can double the income of every building of one kind instead
    about: Red's two Hotels earn $12 each, and the Saloon its usual $5, so $15 becomes $44.
    position:
      Red.parcels: [a1, a2, e4]
      a1.owner: Red
      a1.building: hotel
      a2.owner: Red
      a2.building: hotel
      e4.owner: Red
      e4.building: saloon
    does: *choose_and_earn
    moves:
      - grocer
      - wait
      - banker
      - offered: [double hotel, double saloon, cash]
      - Red: Double the income of your Hotels
    expect: {Red.money: 44}

  the_settler:
    name: The Settler takes an unowned parcel for free
    position: {c4.owner: Blue, Blue.parcels: [c4]}
    does: *choose
    moves:
      - settler
      - refused: Take C4
        because: not for sale
      - Red: Take D4
      - banker
    expect: {Red.parcels: [d4], Red.money: 15}

  the_settler_needs_a_tile:
    name: The Settler does nothing for a player who has no property tile left
    position: {Red.property_tiles: 0}
    does: *choose
    moves:
      - Red: settler
      - Blue: banker
    expect: {Red.parcels: []}

  the_captain_hires_one:
    name: The Captain hires one cowboy for $1
    does: *choose
    moves: [captain, Buy 1 cowboy for $1, banker]
    expect: {Red.cowboys: 4, Red.spare_cowboys: 6, Red.money: 14}

  the_captain_hires_two:
    name: The Captain hires two cowboys for $4, and no more than the supply holds
    position: {Red.cowboys: 8, Red.spare_cowboys: 2}
    does: *choose
    moves:
      - captain
      - refused: Buy 3 cowboys
        because: The supply does not hold that many
      - Buy 2 cowboys for $4
      - banker
    expect: {Red.cowboys: 10, Red.money: 11}

  the_captain_hires_three:
    name: The Captain hires three cowboys for $9
    position: {Red.money: 9}
    does: *choose
    moves: [captain, Buy 3 cowboys for $9, banker]
    expect: {Red.cowboys: 6, Red.money: 0}

  the_captain_hires_nobody:
    name: The Captain need not hire anyone, and gives no credit
    position: {Red.money: 8}
    does: *choose
    moves:
      - captain
      - refused: Buy 3 cowboys
        because: You cannot pay
      - Hire nobody
      - banker
    expect: {Red.cowboys: 3, Red.money: 8}
