"""Small games, each with something that an adapter could leak or get wrong."""

HEAD = """
game: small
source: rulebook
players: {min: 2, max: 2}
tables: {doors: {}}
doors: {left: {}, middle: {}, right: {}}
result: {score: me.points}
"""

NAMED_PRIZE = (
    HEAD
    + """
state: {players: {points: number}}
play:
  - chance: prize
    from: doors
  - let: {place: prize.number + len(players)}
  - as: players[0]
    do:
      - choose: door
        from: doors
      - if: door == prize
        then: [{set: {me.points: place}}]
"""
)
SHOWN_PRIZE = NAMED_PRIZE.replace("choose: door", "choose: door\n        ask: It is {prize}. Well?")
TOLD_PRIZE = NAMED_PRIZE.replace(
    "      - choose:", "      - {say: '{prize}', to: me}\n      - choose:"
)

# Chance is asked once, twice or three times, and seat 1 has one secret move or several.
UNEVEN_STEPS = (
    HEAD
    + """
state:
  game: {rolls: {type: number, max: 3, seen_by: nobody}}
  players:
    points: number
    pick: {type: one of doors, seen_by: owner}
    reach: {type: number, max: 3, seen_by: owner}
play:
  - chance: count
    from: [1, 2, 3]
  - set: {"players[1].reach": count}
  - times: count
    do:
      - chance: face
        from: [1, 2]
      - set: {rolls: face}
  - as: players[1]
    do:
      - choose: door
        from: doors
        where: door.number <= me.reach
        secretly: true
      - set: {me.pick: door}
  - as: players[0]
    do:
      - choose: door
        from: doors
      - set: {me.points: "1 if door == players[1].pick else 0"}
"""
)

# Every type that state can have, piles with duplicates, and two actions that read the same.
ODDMENTS = """
game: small
source: rulebook
players: {min: 1, max: 3}
tables: {doors: {}}
doors: {left: {}, middle: {}, right: {}}
result: {score: me.points}
state:
  game:
    pile: {type: list of doors, start: "[doors[2], doors[0], doors[2], doors[2]]"}
    rolls: list of numbers
    lit: flag
  players: {points: {type: number, min: -300, max: 500}}
play:
  - chance: door
    from: pile
  - drop: door
    from: pile
  - chance: again
    from: pile
  - chance: roll
    from: "[-len(pile), len(pile) * 100, len(pile) * 100]"
  - set: {rolls: "[roll, 7]", lit: true}
  - in_turn: players
    do:
      - choose: opened
        from: doors
        label: Open a door
      - set: {me.points: "rolls[0] + opened.number"}
"""

NO_DECISIONS = (
    HEAD
    + """
state: {players: {points: number}}
play: [{set: {"players[1].points": 1}}]
"""
)
