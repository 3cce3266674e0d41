# yaml-language-server: $schema=../../../schemas/coloma.schema.json
# Gold and payment. With three players each pool has 6 spaces, and 15 nuggets are left after set-up.

examples:
  full_pools:
    name: With every pool full, a nugget is worth 3
    about: All 18 nuggets are back in the pools, so no pool has an empty space to set the value.
    players: 3
    position: {Red.gold: 0, Blue.gold: 0, Green.gold: 0, cart: 3}
    does: &refill [refill_pools]
    expect: {pooled_gold: 18, gold_value: 3}

  the_dearest_pool_empties_first:
    name: A nugget is still worth 3 when the last one leaves the 3 pool
    about: The 2 pool and the 1 pool are full, so the cheapest empty space is in the 3 pool.
    players: 3
    position: {pooled_gold: 13}
    does: &dig
      - gain: {gold: 1}
    expect: {pooled_gold: 12, gold_value: 3}

  gold_falls_to_two:
    name: The first nugget out of the 2 pool makes every nugget worth 2
    players: 3
    position: {pooled_gold: 12}
    does: *dig
    expect: {pooled_gold: 11, gold_value: 2}

  gold_stays_at_two:
    name: A nugget is still worth 2 when the last one leaves the 2 pool
    players: 3
    position: {pooled_gold: 7}
    does: *dig
    expect: {pooled_gold: 6, gold_value: 2}

  gold_falls_to_one:
    name: The first nugget out of the 1 pool makes every nugget worth 1
    players: 3
    position: {pooled_gold: 6}
    does: *dig
    expect: {pooled_gold: 5, gold_value: 1}

  empty_pools:
    name: With the pools empty, a nugget is worth 1 and each one you would gain is a Buck
    about: Red should gain 3 Gold. The pools give their last nugget, and the other two are 2 Bucks.
    players: 3
    position: {pooled_gold: 1}
    does:
      - gain: {gold: 3}
    expect: {me.gold: 2, me.bucks: 4, pooled_gold: 0, gold_value: 1}

  two_nuggets_pay_four:
    name: Two nuggets worth 3 each pay a price of 4, with no change
    about: >-
      The dearest pool still has Gold, so a nugget is worth 3. Two make 6, and there is no change.
    players: 3
    position: {me.bucks: 0, me.gold: 2}
    does: &pay_four
      - pay: {bucks: 4}
    moves:
      - offered: [Pay 2 Gold]
    expect: {gold_value: 3, me.gold: 0, me.bucks: 0, cart: 2}

  the_payer_chooses_the_mix:
    name: The payer picks the mix of Bucks and Gold, but may not add a piece that is not needed
    about: >-
      With a nugget at 3, a price of 4 is 4 Bucks, or 1 + 3, or 3 + 3. A third nugget would be
      spare.
    players: 3
    position: {me.bucks: 6, me.gold: 3}
    does: *pay_four
    moves:
      - offered: [Pay 4 Bucks, Pay 1 Buck and 1 Gold, Pay 2 Gold]
      - Pay 1 Buck and 1 Gold
    expect: {me.bucks: 5, me.gold: 2, cart: 1}

  cheap_gold_buys_less:
    name: When a nugget is worth 2, it takes the place of only 2 Bucks
    about: Red has 3 Bucks, so a price of 4 is 2 + 2 with one nugget, or two nuggets.
    players: 3
    position: {pooled_gold: 8, me.bucks: 3, me.gold: 3}
    does: *pay_four
    moves:
      - offered: [Pay 2 Bucks and 1 Gold, Pay 2 Gold]
      - Pay 2 Gold
    expect: {me.bucks: 3, me.gold: 1}

  spent_gold_goes_to_the_cart:
    name: Spent Gold goes to the cart, so spending it does not raise its value
    about: Four nuggets at 1 each are just enough. The pools stay as they were.
    players: 3
    position: {pooled_gold: 5, me.bucks: 0, me.gold: 4}
    does: *pay_four
    expect: {me.gold: 0, cart: 4, pooled_gold: 5, gold_value: 1}

  bucks_never_pay_for_gold:
    name: Bucks never pay for Gold
    position: {me.bucks: 20, me.gold: 0}
    does:
      - pay: {gold: 1}
    refused: You cannot pay 1 Gold.

  a_nugget_pays_once:
    name: A nugget that pays the Gold in a price cannot also stand in for its Bucks
    about: One of Red's two nuggets is owed as Gold, which leaves one for the 4 Bucks.
    position: {me.bucks: 4, me.gold: 2}
    does:
      - pay: {bucks: 4, gold: 1}
    moves:
      - offered: [Pay 4 Bucks, Pay 1 Buck and 1 Gold]
      - Pay 1 Buck and 1 Gold
    expect: {me.bucks: 3, me.gold: 0, cart: 2}

  a_price_is_paid_in_full:
    name: A price that you cannot pay in full is not open to you
    about: Red has a starting Lodge and 4 cards. With the nugget at 3, that is 5 Bucks at the most.
    does:
      - menu:
          bucks: {label: Pay 6 Bucks, do: [pay: {bucks: 6}]}
          both: {label: Pay 3 Bucks and 1 Gold, do: [pay: {bucks: 3, gold: 1}]}
          dudes: {label: Pay 5 Dudes, do: [pay: {dudes: 5}]}
          horses: {label: Pay 2 Horses, do: [pay: {horses: 2}]}
          camps: {label: Pay 2 Camps, do: [pay: {camps: 2}]}
          cards: {label: Pay 5 cards, do: [pay: {cards: 5}]}
          vp: {label: Pay 1 VP, do: [pay: {vp: 1}]}
          all: {label: Pay 5 Bucks, do: [pay: {bucks: 5}]}
    moves:
      - {refused: bucks, because: You cannot pay 6 Bucks}
      - {refused: both, because: You cannot pay 3 Bucks and 1 Gold}
      - {refused: dudes, because: You cannot pay 5 Dudes}
      - {refused: horses, because: You cannot pay 2 Horses}
      - {refused: camps, because: You cannot pay 2 Camps}
      - {refused: cards, because: You cannot pay 5 cards}
      - {refused: vp, because: You cannot pay 1 VP}
      - all
    expect: {me.bucks: 0, me.gold: 0}

  where_payments_go:
    name: Spent Dudes and Camps go back to your reserve, and spent Horses to the supply
    position: {me.vp: 1, me.hand: [church]}
    does:
      - pay: {bucks: 2, gold: 1, dudes: 4, horses: 1, camps: 1, cards: 1, vp: 1}
    moves: [Church to the bottom]
    expect:
      me.bucks: 0
      me.gold: 0
      cart: 1
      me.dudes: 0
      me.spare_dudes: 12
      me.horses: 0
      horse_supply: 19
      me.camps: 0
      me.spare_camps: 8
      me.hand: []
      me.vp: 0

  the_refill:
    name: The cart refills the cheapest pool first
    about: Nine nuggets join the two that are left. Six fill the 1 pool, and five lie in the 2 pool.
    players: 3
    position: {pooled_gold: 2, cart: 9}
    does: *refill
    expect: {pooled_gold: 11, cart: 0, gold_value: 2}
