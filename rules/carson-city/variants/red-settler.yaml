# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Red Settler
game: carson-city
about: The Settler's published red side. It goes with any of the others.
source: rulebook

personalities:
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

tallies:
  own_mountain:
    name: mountain you own
    count: len(own for own in me.parcels if own.landmark == mountain)
