# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Red Mercenary
game: carson-city
about: The Mercenary's published red side. It goes with any of the others.
source: rulebook

personalities:
  mercenary:
    card_colour: red
    cash_limit: 30
    ability:
      - gain: {firepower: 2}
