# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Red Grocer
game: carson-city
about: The Grocer's published red side. It goes with any of the others.
source: rulebook

personalities:
  grocer:
    card_colour: red
    ability:
      - take_now:
          - gain: {money: 8}
        or_wait_until: round_end
    later:
      - collect: {vp: 1}
        per: plain_house

tallies:
  plain_house:
    name: plain house you own
    count: len(own for own in me.parcels if own.landmark == house)

verbs:
  double_income_or: remove

rulebook:
  chapters:
    special_cases:
      sections:
        doubling: remove
        red_grocer:
          title: The red Grocer
          text: >-
            If you wait, the Grocer pays out at the end of the round. A plain house is a house piece
            on a parcel of yours, not a building that counts as one.
