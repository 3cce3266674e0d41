# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Red Banker
game: carson-city
about: The Banker's published red side. It goes with any of the others.
source: rulebook

personalities:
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

verbs:
  wait_until:
    says: wait for a reward {moment}
    takes: {moment: one of moments}
    does:
      - set: {me.promised: moment}

rulebook:
  chapters:
    special_cases:
      sections:
        red_banker:
          title: The red Banker
          text: >-
            The Banker sells VP at the end of the round, before you hand in cash.
