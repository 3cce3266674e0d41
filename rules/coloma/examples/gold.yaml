examples:
  two_nuggets_pay_four:
    name: Two nuggets pay a price of 4, and nothing comes back
    about: The dearest pool still has Gold, so a nugget is worth 3. Two make 6, and there is no change.
    players: 3
    position:
      me.bucks: 0
      me.gold: 2
    does:
      - pay: {bucks: 4}
    moves:
      - offered: [Pay 2 Gold]
    expect:
      gold_value: 3
      me.gold: 0
      me.bucks: 0
      cart: 2

  bucks_never_pay_for_gold:
    name: Bucks never pay for Gold
    position:
      me.bucks: 20
      me.gold: 0
    does:
      - pay: {gold: 1}
    refused: You cannot pay 1 Gold.

  a_bridge_needs_a_river:
    name: A Bridge needs a River
    as: Blue
    position:
      chapter: 1
      me.site: river
      me.bucks: 9
    does: [take_turn]
    moves:
      - refused: act hammer_bridge
        because: A Bridge needs a River
      - Blue: act hammer_river
      - South Fork
      - act saw_bridge
      - Miners
      - Pay 3 Bucks
    expect:
      me.bridges: [miners]
      Blue.bucks: 6
      Red.bucks: 2
      winners: [Blue]
