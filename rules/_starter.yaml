about: Roll a die as often as you dare, and bank the total. A 1 loses the lot.
source: rulebook  # Where the rules come from, unless an entry says otherwise.
players: {min: 2, max: 4}

# The shape of the game's fixed numbers, then the numbers. Variants can change them.
settings:
  length: {rounds: number}
length: {rounds: 3}

# Everything that changes in play.
state:
  game:
    pot: number
  players:
    points: number

# The game's own words. `me` is the player who is acting.
verbs:
  roll:
    says: roll the die
    does:
      - chance: face
        from: d6
      - say: "{me} rolls a {face}."
      - set:
          pot: 0 if face == 1 else pot + face

  take_turn:
    says: take a turn
    does:
      - roll
      - repeat:
          - menu:
              roll_again:
                label: Roll again
                do: [roll]
              bank:
                label: Bank {pot|point}
                do:
                  - change: {me.points: pot}
                  - set: {pot: 0}
        while: pot > 0

# The whole game, from start to finish.
play:
  - times: length.rounds
    do:
      - in_turn: players
        do: [take_turn]

result: {score: me.points}

# What `coloma play` shows.
display:
  points:
    for_each: player
    in: players
    columns: {Player: "{player}", Points: "{player.points}"}

# `coloma test` tries to break these claims, and runs the examples.
invariants:
  points_are_safe:
    says: Banked points are never lost.
    holds: all(p.points >= before(p.points) for p in players)

examples:
  banking:
    name: A 4 and a 5 bank 9 points
    does: [take_turn]
    moves:
      - dice: [4]
      - Roll again
      - dice: [5]
      - Bank 9 points
    expect: {me.points: 9}
