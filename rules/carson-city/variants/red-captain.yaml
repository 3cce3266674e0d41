# yaml-language-server: $schema=../../../schemas/carson-city.variant.schema.json
variant: Red Captain
game: carson-city
about: The Captain's published red side. It goes with any of the others.
source: rulebook

personalities:
  captain:
    card_colour: red
    cash_limit: 20
    ability:
      - menu:
          buy_one: {do: [{buy: {revolvers: 1}, for_dollars: 3}]}
          buy_two: {do: [{buy: {revolvers: 2}, for_dollars: 9}]}
          buy_nothing: {}
        ask: How many revolvers do you buy?
