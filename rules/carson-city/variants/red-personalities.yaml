# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Red personalities
game: carson-city
about: >-
  The published red sides of all the personalities. To turn over only some, give red-sheriff,
  red-banker, red-grocer, red-worker, red-settler, red-captain or red-mercenary instead.
source: rulebook

personalities:
  sheriff:
    card_colour: red
    ability:
      - keep_the_peace

  banker:
    card_colour: red
    cash_limit: 60
    ability:
      - wait_until: round_end
        source: ruling
        reason: >-
          The text lets the VP be bought before the round ends. We offer them once, at its end, when
          the player knows what they can spare.
    later:
      - menu:
          buy_three: {do: [{buy: {vp: 3}, for_dollars: 3}]}
          buy_five: {do: [{buy: {vp: 5}, for_dollars: 12}]}
          buy_seven: {do: [{buy: {vp: 7}, for_dollars: 25}]}
          buy_nothing: {}
        ask: You have ${me.money}. How many VP do you buy?

  grocer:
    card_colour: red
    ability:
      - take_now:
          - gain: {money: 8}
        or_wait_until: round_end
    later:
      - collect: {vp: 1}
        per: plain_house

  worker:
    card_colour: red
    ability:
      - may:
          - pay: {money: 5}
          - take_any_building
        decline: Take no building
        ask: Do you put the Worker to work?
        source: ruling
        reason: The text does not say that the Worker must buy, and a player may lack the $5.

  settler:
    card_colour: red
    ability:
      - take_now:
          - gain: {money: 8}
        or_wait_until: round_end
    later:
      - collect: {vp: 1}
        per: own_mountain
    sources:
      later:
        ruling: >-
          The text gives $1 a mountain, which would beat the $8 only for a player who owned all nine.
          We take it for a misprint of 1 VP, as the red Grocer scores for a house.
      cash_limit:
        ruling: The text gives the red side no limit of its own, so it keeps the yellow side's.

  captain:
    card_colour: red
    cash_limit: 20
    ability:
      - menu:
          buy_one: {do: [{buy: {revolvers: 1}, for_dollars: 3}]}
          buy_two: {do: [{buy: {revolvers: 2}, for_dollars: 9}]}
          buy_nothing: {}
        ask: How many revolvers do you buy?

  mercenary:
    card_colour: red
    cash_limit: 30
    ability:
      - gain: {firepower: 2}

tallies:
  plain_house:
    name: plain house you own
    count: len(own for own in me.parcels if own.landmark == house)
  own_mountain:
    name: mountain you own
    count: len(own for own in me.parcels if own.landmark == mountain)

settings:
  peacekeeping: {vp_per_duel_lost: number}
peacekeeping:
  vp_per_duel_lost: 3

state:
  players:
    keeps_the_peace: flag

modifiers:
  peacekeepers_pick_no_fights:
    about: Defending your own building is no challenge, even against a cowboy already there.
    of: may_pick_fights
    is: value and not me.keeps_the_peace

reactions:
  peacekeepers_score_for_losing:
    after: lose_duel
    does:
      - if: me.keeps_the_peace
        then:
          - gain: {vp: peacekeeping.vp_per_duel_lost}
  the_peace_lasts_a_round:
    after: end_round
    does:
      - for_each: player
        in: players
        do:
          - set: {player.keeps_the_peace: false}

verbs:
  place_or_pass:
    does:
      at menu: {menu: {white_cowboy: remove}}
  take_white_cowboy: remove
  place_white_cowboy: remove
  send_white_cowboy: remove
  get_half_price: remove
  double_income_or: remove

  keep_the_peace:
    says: >-
      do not attack or challenge this round, but gain {peacekeeping.vp_per_duel_lost} VP for each
      duel you lose
    does:
      - set: {me.keeps_the_peace: true}

  wait_until:
    says: wait for a reward {moment}
    takes: {moment: one of moments}
    does:
      - set: {me.promised: moment}

  take_any_building:
    about: The other buildings slide down, and the market is refilled.
    says: take any building on offer, to build at once or keep
    does:
      - choose: square
        from: market
        where: square.building
        because: Nothing is for sale there.
        ask: Which building do you take?
        label: Take the {offer_on(square)} from {square}
        quietly: true
      - let: {building: square.building}
      - take_building: square
      - build_from: "[building]"
      - slide_the_market
      - fill_the_market

invariants:
  the_white_cowboy_stands_alone: remove

# With these personalities, the examples below notice any change to these verbs.
testing:
  harmless: {verbs.end_round: remove, verbs.place_or_pass: remove, verbs.challenge: remove}

examples:
  the_red_sheriff_picks_no_fights:
    name: The red Sheriff has no white cowboy, and may not attack or challenge, but may defend
    position:
      gambling.cowboys: [Blue]
      Red.parcels: [c4]
      c4.owner: Red
      c4.building: hotel
      c4.cowboys: [Blue]
      Blue.parcels: [e4]
      e4.owner: Blue
      e4.building: saloon
      built: [c4, e4]
    does: [choose_personalities, place_cowboys]
    moves:
      - Red: sheriff
      - Blue: mercenary
      - refused: Attack Blue's Saloon on E4
        because: You may not attack this round
      - refused: act gambling
        because: You may not challenge anyone this round
      - Red: act ammunition
      - Blue: act ammunition
      - Red: Defend the Hotel on C4
    expect: {ammunition.cowboys: [Red, Blue], c4.cowboys: [Blue, Red], Red.has_white_cowboy: false}

  the_red_sheriff_scores_for_losing:
    name: The red Sheriff scores 3 VP for each duel lost, and other losers score nothing
    position: {Red.keeps_the_peace: true}
    does:
      - in_turn: [Red, Blue, Red]
        do: [lose_duel]
    expect: {Red.vp: 6, Blue.vp: 0}

  the_red_sheriff_lasts_a_round:
    name: The red Sheriff's limit is $20, and the peace ends with the round
    position: {Red.money: 30}
    does: &round [choose_personalities, end_round]
    moves: [sheriff, settler, now, Hand in $10, Keep all $23]
    expect: {Red.money: 20, Red.vp: 1, Red.may_pick_fights: true}

  the_red_banker_sells_three:
    name: The red Banker gives no money, but sells 3 VP for $3 at the end of the round
    does: *round
    moves:
      - Red: banker
      - expect: {Red.money: 15, Red.vp: 0}
      - Blue: sheriff
      - Blue: Keep all $15
      - Red: Buy 3 VP for $3
    expect: {Red.money: 12, Red.vp: 3}

  the_red_banker_sells_five:
    name: The red Banker sells 5 VP for $12, to a player who cannot afford 7
    does: *round
    moves:
      - banker
      - sheriff
      - Keep all $15
      - refused: Buy 7 VP
        because: You cannot pay
      - Buy 5 VP for $12
    expect: {Red.money: 3, Red.vp: 5}

  the_red_banker_sells_seven:
    name: The red Banker sells 7 VP for $25, before the limit of $60 is applied
    about: Red has $95 and pays $25. Of the $70 left, $10 are handed in for 1 VP more.
    position: {Red.money: 95}
    does: *round
    moves: [banker, sheriff, Keep all $15, Buy 7 VP for $25, Hand in $10]
    expect: {Red.money: 60, Red.vp: 8}

  the_red_banker_sells_nothing:
    name: The red Banker's VP need not be bought
    does: *round
    moves: [banker, sheriff, Keep all $15, Buy nothing]
    expect: {Red.money: 15, Red.vp: 0}

  eight_dollars_at_once:
    name: The red Grocer and the red Settler can each pay $8 at once, and then score nothing
    position:
      Red.parcels: [d4]
      d4.owner: Red
      Blue.parcels: [b2]
      b2.owner: Blue
      b2.landmark: mountain
    does: *round
    moves: [grocer, now, settler, now]
    expect: {Red.money: 23, Red.vp: 0, Blue.money: 23, Blue.vp: 0}

  the_red_grocer_counts_houses:
    name: The red Grocer can score 1 VP for each plain house owned, but not for a Hotel or a Ranch
    position:
      Red.parcels: [d4, c4, c3, a1, b2]
      d4.owner: Red
      c4.owner: Red
      c4.landmark: house
      c3.owner: Red
      c3.building: hotel
      a1.owner: Red
      a1.building: ranch
      b2.owner: Red
      b2.landmark: mountain
      e4.landmark: house
    does: *round
    moves: [grocer, wait, sheriff, Keep all $15]
    expect: {Red.vp: 2, Red.money: 15}

  the_red_settler_counts_mountains:
    name: The red Settler can score 1 VP for each mountain owned
    position:
      Red.parcels: [b2, b3, d4]
      b2.owner: Red
      b2.landmark: mountain
      b3.owner: Red
      b3.landmark: mountain
      d4.owner: Red
      b4.landmark: mountain
    does: *round
    moves: [settler, wait, sheriff, Keep all $15]
    expect: {Red.vp: 2, Red.money: 15}

  the_red_worker:
    name: The red Worker takes any building on offer for $5, and the market slides down and is refilled
    position:
      square_5.building: saloon
      square_6.building: bank
      square_8.building: hotel
      square_12.building: none
      bag: [church, prison, prison]
    does: &choose [choose_personalities]
    moves:
      - worker
      - accept
      - refused: square_12
        because: Nothing is for sale there
      - Take the Hotel from the $8 square
      - dice: [prison, church]
      - sheriff
    expect:
      Red.money: 10
      Red.unbuilt: [hotel]
      Red.roads: 1
      square_8.building: ranch
      square_10.building: prison
      square_12.building: church

  the_red_worker_builds:
    name: The red Worker's building may be built at once
    position: {Red.parcels: [a1], a1.owner: Red}
    does: *choose
    moves:
      - worker
      - accept
      - Take the Mine from the $12 square
      - Red: Build the Mine on A1
      - Blue: sheriff
    expect: {a1.building: mine, Red.unbuilt: [], Red.money: 10, len(for_sale): 7}

  the_red_worker_rests:
    name: The red Worker does nothing for a player with less than $5
    position: {Red.money: 4}
    does: *choose
    moves:
      - worker
      - refused: accept
        because: You cannot pay
      - sheriff
    expect: {Red.money: 4, Red.unbuilt: []}

  the_red_captain_sells_one:
    name: The red Captain sells a revolver for $3
    does: *choose
    moves: [captain, Buy 1 revolver for $3, sheriff]
    expect: {Red.revolvers: 1, Red.money: 12}

  the_red_captain_sells_two:
    name: The red Captain sells two revolvers for $9
    does: *choose
    moves: [captain, Buy 2 revolvers for $9, sheriff]
    expect: {Red.revolvers: 2, Red.money: 6}

  the_red_captains_limit:
    name: The red Captain's limit is $20, and the revolvers stay when the round ends
    position: {Red.money: 33}
    does: *round
    moves: [captain, Buy 1 revolver for $3, sheriff, Keep all $15, Hand in $10]
    expect: {Red.money: 20, Red.vp: 1, Red.revolvers: 1}

  the_red_mercenary:
    name: The red Mercenary adds 2 firepower and scores nothing, and the limit is $30
    about: Three cowboys and the Mercenary make 5. Red's only VP is for the $10 handed in.
    position: {Red.money: 40}
    does: *round
    moves:
      - mercenary
      - expect: {Red.firepower: 5}
      - sheriff
      - Keep all $15
      - Hand in $10
    expect: {Red.money: 30, Red.vp: 1}

rulebook:
  chapters:
    components:
      sections:
        shared:
          points:
            personalities: "{len(personalities)} **personalities**, red side up"
            white: remove
    round:
      sections:
        end:
          text: First, each personality that waits for the end of the round pays out, in turn order.
    special_cases:
      sections:
        white_cowboy: remove
        doubling: remove
        red_sides:
          title: The red personalities
          points:
            sheriff: >-
              The **Sheriff** may not attack, or go where a rival's cowboy would have to be duelled.
              Rivals may still come to the Sheriff, who may always defend their own buildings.
            worker: >-
              With the **Worker**, build the building at once or keep it. Then slide the other
              buildings down, and refill the market from the bag.
            grocer: For the **Grocer**, a plain house is a house piece on a parcel of yours, not a building that counts as one.
          rules: [peacekeepers_pick_no_fights, peacekeepers_score_for_losing, peacekeeping, take_any_building]
  phrases:
    keeps_the_peace: ["{owner} has the red Sheriff", ""]
    may_pick_fights: ["{owner} may attack and challenge", "{owner} may not attack or challenge"]
