# yaml-language-server: $schema=../../../schemas/carson-city.schema.json
# Duels.

examples:
  a_duel:
    name: The highest die plus firepower wins; the winner's cowboy is spent and the loser's returns
    about: >-
      Red has 1 revolver and 2 cowboys in reserve, and rolls a 4, for 7. Blue has 3 revolvers and
      2 cowboys, and rolls a 3, for 8.
    position:
      three_roads.cowboys: [Red, Blue]
      Red.cowboys: 2
      Red.revolvers: 1
      Blue.cowboys: 2
      Blue.revolvers: 3
    does: &resolve [resolve_actions]
    moves:
      - dice: [4, 3]
      - Blue: accept
    expect:
      Blue.roads: 4
      Blue.cowboys: 2
      Blue.spare_cowboys: 8
      Red.roads: 1
      Red.cowboys: 3
      Red.spare_cowboys: 7
      three_roads.cowboys: []
      Red.roll + Blue.roll: 0

  a_tied_duel:
    name: A tied duel goes to whoever passed first, not to whoever came first
    about: Blue passed first. Blue rolls a 6 with no firepower and Red a 4 with 2, so both make 6.
    position:
      three_roads.cowboys: [Red, Blue]
      Red.cowboys: 2
      Blue.cowboys: 0
      turn_order: [Blue, Red]
    does: *resolve
    moves:
      - dice: [6, 4]
      - Blue: accept
    expect: {Blue.roads: 4, Red.roads: 1}

  a_duel_of_three:
    name: Everyone on a space fights one duel, and all the losers' cowboys return
    about: Each has 2 firepower, so the dice decide.
    players: 4
    position:
      three_roads.cowboys: [Yellow, Red, Green]
      Red.cowboys: 2
      Green.cowboys: 2
      Yellow.cowboys: 2
    does: *resolve
    moves:
      - dice: [2, 5, 4]
      - Green: accept
    expect: {Green.roads: 4, Green.cowboys: 2, Red.cowboys: 3, Yellow.cowboys: 3, Blue.cowboys: 3}

  losers_count_in_later_duels:
    name: A cowboy who loses one duel adds to the firepower in the next
    about: >-
      Both start with 1 firepower. Blue loses the roads by 2 + 1 against 3 + 1. The same dice then
      tie at 4 for Parcel income, and Blue passed first.
    position:
      turn_order: [Blue, Red]
      three_roads.cowboys: [Red, Blue]
      parcel_income.cowboys: [Red, Blue]
      Red.cowboys: 1
      Blue.cowboys: 1
      Blue.parcels: [a1]
      a1.owner: Blue
    does: *resolve
    moves:
      - dice: [2, 3]
      - Red: accept
      - dice: [2, 3]
      - Blue: accept
    expect: {Red.roads: 4, Blue.money: 17, Red.cowboys: 2, Blue.cowboys: 2}

  a_winner_may_decline:
    name: A winner may decline the prize, and the cowboy is spent all the same
    position: {three_roads.cowboys: [Red], Red.cowboys: 2}
    does: *resolve
    moves: [Decline Three roads]
    expect: {Red.roads: 1, Red.cowboys: 2, Red.spare_cowboys: 8}

  the_white_cowboy_wins_alone:
    name: The white cowboy takes his space without a duel, and does not join the player's supply
    position: {three_roads.white_cowboy: Blue}
    does: *resolve
    moves:
      - Blue: accept
    expect: {Blue.roads: 4, Blue.cowboys: 3, Blue.spare_cowboys: 7, three_roads.white_cowboy: none}
