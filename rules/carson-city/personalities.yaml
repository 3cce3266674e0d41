# yaml-language-server: $schema=../../schemas/carson-city.schema.json
# The personalities, yellow side up, in the order of their numbers.
#
#   ability     what happens when a player takes it
#   later       the reward of a player who waits
#   cash_limit  the most that its player may keep when the round ends

personalities:
  sheriff:
    name: Sheriff
    source: rulebook
    cash_limit: 20  # As in the rulebook's copy at ultraboardgames.com/carson-city/personalities.php.
    ability:
      - take_white_cowboy

  banker:
    name: Banker
    source: rulebook
    cash_limit: 120
    ability:
      - gain: {money: 9}

  grocer:
    name: Grocer
    source: rulebook
    cash_limit: 60
    ability:
      - take_now:
          - gain: {money: 8}
        or_wait_until: estate_income
    later:
      - double_income_or:
          - gain: {money: 8}

  worker:
    name: Worker
    source: rulebook
    cash_limit: 30
    ability:
      - gain: {roads: 2}
      - get_half_price
    sources: {name: stand-in}  # The printed name is a slur.

  settler:
    name: Settler
    source: rulebook
    cash_limit: 30
    ability:
      - if_able: [take_free_parcel]

  captain:
    name: Captain
    source: rulebook
    cash_limit: 25
    ability:
      - menu:
          hire_one: {do: [{buy: {cowboys: 1}, for_dollars: 1}]}
          hire_two: {do: [{buy: {cowboys: 2}, for_dollars: 4}]}
          hire_three: {do: [{buy: {cowboys: 3}, for_dollars: 9}]}
          hire_nobody: {}
        ask: How many cowboys do you hire?

  mercenary:
    name: Mercenary
    plural: Mercenaries
    source: rulebook
    cash_limit: 20
    ability:
      - gain: {firepower: 3}
