# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# Gaining, paying and buying: the words that the actions and personalities are written in.

verbs:
  gain:
    source: rulebook
    says: gain {goods}
    takes: {goods: amounts of resources}
    does:
      - let:
          hired: min(goods.cowboys, me.spare_cowboys)
          missing: {cowboys: goods.cowboys - hired}
      - change:
          me.money: goods.money
          me.cowboys: hired
          me.spare_cowboys: -hired
          me.roads: goods.roads
          me.revolvers: goods.revolvers
          me.extra_firepower: goods.firepower
          me.vp: goods.vp
      - if: goods - missing
        then:
          - say: "{me} gains {goods - missing}."

  pay:
    source: rulebook
    says: pay {price}
    takes: {price: amounts of resources}
    does:
      - require:
          - me.money >= price.money
          - me.roads >= price.roads
          - me.cowboys >= price.cowboys
          - me.revolvers >= price.revolvers
          - me.extra_firepower >= price.firepower
          - me.vp >= price.vp
        because: You cannot pay {price}.
      - change:
          me.money: -price.money
          me.roads: -price.roads
          me.cowboys: -price.cowboys
          me.spare_cowboys: price.cowboys
          me.revolvers: -price.revolvers
          me.extra_firepower: -price.firepower
          me.vp: -price.vp
      - say: "{me} pays {price}."

  collect:
    source: rulebook
    says: gain {goods} for every {per}
    takes: {goods: amounts of resources, per: one of tallies}
    does:
      - gain: goods * per.count

  gamble:
    source: rulebook
    says: roll {dice|die|dice} and gain that many dollars
    takes: {dice: number}
    does:
      - times: dice
        do:
          - chance: die
            from: d6
          - say: "{me} rolls a {die}."
          - gain: {money: die}

  buy_vp_at:
    source: rulebook
    says: buy any number of VP at ${price} each
    takes: {price: number}
    does:
      - require: me.money >= price
        because: You cannot pay for even 1 VP.
      - choose: points
        from: range(1, me.money // price + 1)
        up_to: 250
        ask: How many VP do you buy?
        label: Buy {points} VP for ${points * price}
        quietly: true
      - pay: {money: points * price}
      - gain: {vp: points}

  buy:
    source: rulebook
    says: buy {goods} for ${for_dollars}
    takes: {goods: amounts of resources, for_dollars: number}
    does:
      - require: goods.cowboys <= me.spare_cowboys
        because: The supply does not hold that many of your cowboys.
      - pay: {money: for_dollars}
      - gain: goods

  take_white_cowboy:
    source: rulebook
    says: >-
      take the white cowboy, who goes only to an empty space, never attacks and cannot be challenged
    does:
      - set: {me.has_white_cowboy: true}

  get_half_price:
    source: rulebook
    says: pay half price for buildings this round, rounded up
    does:
      - set: {me.half_price: true}

  take_now:
    source: rulebook
    says: either {reward} now, or wait for a reward {or_wait_until}
    takes: {reward: effects, or_wait_until: one of moments}
    does:
      - menu:
          now:
            label: "{reward} now"
            quietly: true
            do:
              - run: reward
          wait:
            label: "Wait for a reward {or_wait_until}: {me.personality.later}"
            do:
              - set: {me.promised: or_wait_until}
        ask: What do you ask of the {me.personality}?

  keep_promise:
    source: rulebook
    about: A personality pays out to a player who waited for this moment.
    takes: {moment: one of moments}
    does:
      - if: me.promised == moment
        then:
          - set: {me.promised: none}
          - run: me.personality.later

  double_income_or:
    source: rulebook
    says: double the income of one kind of building, or {reward}
    takes: {reward: effects}
    does:
      - menu:
          double:
            source: ruling
            reason: >-
              The text does not say when the kind is named. The money can wait until estate income,
              so this choice does too.
            choose: kind
            from: "[parcel.building for parcel in me.estate]"
            label: Double the income of your {kind.plural}
            do:
              - set: {me.doubled: kind}
          cash:
            label: "{reward}"
            quietly: true
            do:
              - run: reward
        ask: What do you ask of the {me.personality}?
