# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# What buildings earn, and how they are robbed.

definitions:
  serves_me:
    source: rulebook
    about: What is on an unowned parcel counts for everyone, and on an owned one for its owner.
    takes: {parcel: one of parcels}
    is: not parcel.owner or parcel.owner == me

  houses_on:
    source: rulebook
    takes: {parcel: one of parcels}
    unless:
      - {if: parcel.building, then: parcel.building.houses}
      - {if: parcel.landmark == house, then: 1}
    is: 0

  times_earned:
    source: rulebook
    about: How many times the building on a parcel earns its sum.
    takes: {parcel: one of parcels}
    unless:
      - {if: not parcel.building.per, then: 1}
    is: sum(earner.count(parcel) for earner in parcel.building.per)

  income_of:
    source: rulebook
    about: What the building on a parcel earns for its owner.
    takes: {parcel: one of parcels}
    is: max(parcel.building.earns * times_earned(parcel), parcel.building.at_least)

  is_sheltered:
    source: rulebook
    about: Whether the parcel's owner has a Church beside it.
    takes: {parcel: one of parcels}
    is: >-
      any(next.owner == parcel.owner for next in parcel.around
      if next.building and next.building.shelters_neighbours)

  is_protected:
    source: rulebook
    about: Whether the building on a parcel cannot be attacked.
    takes: {parcel: one of parcels}
    is: parcel.building.safe or is_sheltered(parcel)

  loot_of:
    source: rulebook
    about: The attacker's half of an income is rounded down, and the owner keeps the rest.
    takes: {income: number}
    is: income // 2

verbs:
  pay_estate_income:
    source: rulebook
    says: pay every building's income, of which a successful attacker takes half
    does:
      - in_turn: turn_order
        skip_if: not me.promised
        do:
          - keep_promise: estate_income
      - for_each: parcel
        in: "[parcel for player in turn_order for parcel in player.estate]"
        source: ruling
        reason: >-
          The text gives attacks no order, and it matters to firepower. We go by the owners' turn
          order, and through each one's parcels in the order they were acquired.
        do:
          - as: parcel.owner
            do:
              - pay_income_of: parcel

  pay_income_of:
    source: rulebook
    about: A doubled building that is robbed gives both players its normal income.
    takes: {parcel: one of parcels}
    does:
      - let:
          income: income_of(parcel) * (2 if parcel.building == me.doubled else 1)
        source: ruling
        reason: >-
          A building's tile has eight positions to show its income, and the text does not make the
          last of them a limit. So income has none.
      - say: "{me}'s {parcel.building} on {parcel} earns ${income}."
      - if: parcel.cowboys or parcel.white_cowboy
        source: ruling
        reason: >-
          The text does not say whether an owner with no cowboy there fights. Duels are between
          those who placed one, so a lone attacker simply succeeds.
        then:
          - fight_over: parcel.cowboys
            white: parcel.white_cowboy
            prize: "{me}'s {parcel.building} on {parcel}"
          - if: winner != me
            then:
              - as: winner
                do:
                  - may:
                      - add: parcel
                        to: robbed
                      - gain:
                          money: loot_of(income)
                    label: Rob the {parcel.building} of ${loot_of(income)}
                    decline: Leave the {parcel.building} alone
                    ask: Do you rob the {parcel.building} on {parcel}?
      - gain:
          money: income - loot_of(income) if parcel in robbed else income

  send_attackers_home:
    source: rulebook
    about: A new Church ends the attacks on its owner's adjacent buildings.
    takes: {church: one of parcels}
    does:
      - for_each: parcel
        in: church.around
        where: parcel.owner == church.owner
        do:
          - for_each: attacker
            in: parcel.cowboys
            where: attacker != parcel.owner
            do:
              - drop: attacker
                from: parcel.cowboys
              - change: {attacker.cowboys: 1}
              - say: "{attacker}'s cowboy leaves {parcel} and goes home."
