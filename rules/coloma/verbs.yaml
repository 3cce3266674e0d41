# yaml-language-server: $schema=../../schemas/coloma.schema.json
# Gaining, paying and cards: the words that the other files are written in.

definitions:
  pool_size:
    source: rulebook
    about: The spaces in each pool, unless the pools list their own for this many players.
    is: pools.spaces_per_player * len(players)

  listed_spaces:
    source: stand-in
    about: The spaces that the pools list for this many players, if any.
    is: >-
      pools.spaces_for_2 if len(players) == 2 else pools.spaces_for_3 if len(players) == 3
      else pools.spaces_for_4 if len(players) == 4 else pools.spaces_for_5 if len(players) == 5
      else pools.spaces_for_6

  all_gold:
    name: all the Gold in the game
    source: rulebook
    is: sum(pools.spaces) if pools.are_listed else pool_size * len(pools.values)

  gold_value:
    name: the value of a nugget
    source: ruling
    reason: >-
      By the text, the lowest pool with a gap in it sets the value of a nugget. When every pool is
      full there is no such pool, so we keep the highest value.
    sources: {is: rulebook}
    unless:
      - if: pooled_gold >= all_gold
        then: pools.values[-1]
    is: pools.values[pools.full if pools.are_listed else pooled_gold // pool_size]

  nuggets_for:
    source: rulebook
    about: The fewest nuggets that settle a sum. There is no change.
    takes: {sum: number}
    is: divided_up(sum, gold_value)

  mix:
    source: rulebook
    about: What is paid for a sum in Bucks, when this many nuggets stand in for some or all of it.
    takes: {sum: number, nuggets: number}
    is:
      bucks: max(sum - nuggets * gold_value, 0)
      gold: nuggets

  shortfall:
    source: rulebook
    about: The pieces of a gain that the supplies could not give.
    takes: {goods: amounts of resources, got: amounts of resources}
    is:
      dudes: goods.dudes - got.dudes
      horses: goods.horses - got.horses
      camps: goods.camps - got.camps

  place_name:
    source: rulebook
    takes: {site: one of sites}
    is: "'the Barker' if site == barker_site else site.name"

verbs:
  gain:
    source: rulebook
    about: >-
      A short supply gives what is left. Each nugget that the pools cannot give is 1 Buck instead.
    says: gain {goods}
    takes: {goods: amounts of resources}
    does:
      - let:
          gold: min(goods.gold, pooled_gold)
          bucks: goods.bucks + goods.gold - gold
          dudes: min(goods.dudes, me.spare_dudes)
          horses: min(goods.horses, horse_supply)
          camps: min(goods.camps, me.spare_camps)
          got: {bucks: bucks, gold: gold, dudes: dudes, horses: horses, camps: camps, vp: goods.vp}
      - change:
          me.bucks: bucks
          me.gold: gold
          pooled_gold: -gold
          me.dudes: dudes
          me.spare_dudes: -dudes
          me.horses: horses
          horse_supply: -horses
          me.camps: camps
          me.spare_camps: -camps
          me.vp: goods.vp
      - if: gold < goods.gold
        then:
          - say: The pools are out of Gold, so each missing nugget is a Buck.
      - if: got
        then:
          - say: "{me} gains {got}."
      - if: shortfall(goods, got)
        then:
          - say: "{me} misses {shortfall(goods, got)}, as there are none left to take."
      - if: goods.cards
        then:
          - draw: goods.cards

  pay:
    source: rulebook
    about: Gold may stand in for Bucks, but Bucks never for Gold. Spent Gold goes to the cart.
    says: pay {price}
    takes: {price: amounts of resources}
    does:
      - require:
          - me.dudes >= price.dudes
          - me.gold >= price.gold
          - me.horses >= price.horses
          - me.camps >= price.camps
          - not price.vp or me.vp >= price.vp
          - not price.cards or len(me.hand) >= price.cards
          - not price.bucks or me.bucks + (me.gold - price.gold) * gold_value >= price.bucks
        because: You cannot pay {price}.
      - if: price.bucks
        then:
          - settle: price
        else:
          - hand_over: price

  settle:
    source: ruling
    reason: >-
      The text lets Gold replace Bucks and does not say who picks the mix. The payer does, but may
      not hand over a coin or a nugget that the price does not need.
    says: pay {price}, in a mix of Bucks and Gold that you choose
    takes: {price: amounts of resources}
    does:
      - let:
          fewest: nuggets_for(max(price.bucks - me.bucks, 0))
          most: min(nuggets_for(price.bucks), me.gold - price.gold)
      - choose: nuggets
        from: range(fewest, max(fewest, most) + 1)  # Never empty, so it needs no looking ahead.
        up_to: 100 if pools.are_listed else pools.spaces_per_player * len(pools.values) * 6
        ask: How do you pay {price.bucks|Buck}? A nugget is worth {gold_value|Buck}.
        label: Pay {mix(price.bucks, nuggets)}
        quietly: true
      - hand_over:
          bucks: mix(price.bucks, nuggets).bucks
          gold: price.gold + nuggets
          dudes: price.dudes
          horses: price.horses
          camps: price.camps
          cards: price.cards
          vp: price.vp

  hand_over:
    source: rulebook
    says: hand over {goods}
    takes: {goods: amounts of resources}
    does:
      - change:
          me.bucks: -goods.bucks
          me.gold: -goods.gold
          cart: goods.gold
          me.dudes: -goods.dudes
          me.spare_dudes: goods.dudes
          me.horses: -goods.horses
          horse_supply: goods.horses
          me.camps: -goods.camps
          me.spare_camps: goods.camps
          me.vp: -goods.vp
      - say: "{me} pays {goods}."
      - if: goods.cards
        then:
          - discard: goods.cards

  take_from_cart:
    source: ruling
    reason: A cart that is short gives what it has, as the other supplies do.
    says: take {count} Gold from the cart
    takes: {count: number}
    does:
      - require: cart
        because: The cart is empty.
      - let:
          taken: min(count, cart)
      - change: {cart: -taken, me.gold: taken}
      - say: "{me} takes {taken} Gold from the cart."

  collect:
    source: stand-in
    says: gain {goods} for each {per}, counting at most {at_most}
    takes: {goods: amounts of resources, per: one of tallies, at_most: number}
    does:
      - gain: goods * min(per.count, at_most)

  collect_all:
    source: stand-in
    says: gain {goods} for each {per}
    takes: {goods: amounts of resources, per: one of tallies}
    does:
      - gain: goods * per.count

  draw:
    source: rulebook
    about: Each card that an empty deck cannot give is 1 VP instead.
    says: draw {count|card}
    takes: {count: number}
    does:
      - let:
          drawn: min(count, len(me.deck))
      - if: drawn
        then:
          - say: "{me} draws the {me.deck[:drawn]}."
            to: me
            others_hear: "{me} draws {drawn|card}."
      - deal: drawn
        from: me.deck
        to: me.hand
      - if: drawn < count
        then:
          - score_empty_deck: count - drawn

  score_empty_deck:
    source: rulebook
    says: score 1 VP for each card that your deck cannot give
    takes: {missing: number}
    does:
      - change: {me.vp: missing}
      - say: "{me} has no more cards to draw, and scores {missing} VP."

  discard:
    source: rulebook
    says: discard {count|card}
    takes: {count: number}
    does:
      - require: len(me.hand) >= count
        because: You need {count|card} in your hand.
      - times: count
        do:
          # Always true after the requirement; saying so spares the engine a look-ahead.
          - if: me.hand
            then:
              - choose: {card: me.hand, end: deck_ends}
                ask: Which card do you discard, and to which end of your deck?
                label: Discard the {card} to the {end}
                secretly: true
                quietly: true
              - drop: card
                from: me.hand
              - set:
                  me.deck: "[card] + me.deck if end == top else me.deck + [card]"
              - say: "{me} discards the {card} to the {end} of the deck."
                to: me
                others_hear: "{me} discards a card."

  take_barrel:
    source: rulebook
    says: take a Barrel from the Hideout
    does:
      - require: hideout
        because: There are no Barrels left at the Hideout.
      - choose: barrel
        from: hideout
        ask: Which Barrel do you take?
        label: "Take the {barrel} ({barrel.benefit})"
        quietly: true
      - move: barrel
        from: hideout
        to: me.barrels
      - say: "{me} takes a {barrel}."

  give_up_barrel:
    source: rulebook
    about: The Barrel leaves the game.
    says: give up a Barrel
    does:
      - require: me.barrels or me.used_barrels
        because: You have no Barrel.
      - menu:
          face_down:
            choose: barrel
            from: me.used_barrels
            label: Give up the face-down {barrel}
            quietly: true
            do:
              - move: barrel
                from: me.used_barrels
                to: discarded_barrels
              - say: "{me} gives up a face-down {barrel}."
          unopened:
            choose: barrel
            from: me.barrels
            label: Give up the unopened {barrel}
            quietly: true
            do:
              - move: barrel
                from: me.barrels
                to: discarded_barrels
              - say: "{me} gives up an unopened {barrel}."
        ask: Which Barrel do you give up?
        source: ruling
        reason: The text takes any Barrel from your play area, so it may be opened or not.

  give_up_opened_barrel:
    source: rulebook
    says: give up a face-down Barrel
    does:
      - require: me.used_barrels
        because: You have no face-down Barrel.
      - choose: barrel
        from: me.used_barrels
        ask: Which Barrel do you give up?
        label: Give up the face-down {barrel}
        quietly: true
      - move: barrel
        from: me.used_barrels
        to: discarded_barrels
      - say: "{me} gives up a face-down {barrel}."

  buy_camps_at:
    source: rulebook
    says: buy Camps at {camp_price|Buck} each and Horses at {and_horses_at|Buck} each
    takes: {camp_price: number, and_horses_at: number}
    does:
      - choose: camps
        from: range(me.spare_camps + 1)
        up_to: supplies.camps_per_player
        ask: How many Camps do you buy, at {camp_price|Buck} each?
        label: Buy {camps|Camp}
        quietly: true
      - choose: horses
        from: range(horse_supply + 1)
        where: camps or horses
        because: A purchase is at least one Camp or one Horse.
        up_to: supplies.horses
        ask: How many Horses do you buy, at {and_horses_at|Buck} each?
        label: Buy {horses|Horse}
        quietly: true
      - pay: {bucks: camps * camp_price + horses * and_horses_at}
        source: ruling
        reason: >-
          Gold gives no change, so it matters whether pieces are paid for one by one. Buying is
          one action, so we take it to be one payment.
      - gain: {camps: camps, horses: horses}
