"""Chain reactions, regions over a computed link, and definitions that use themselves."""

import sys

import pytest

import coloma

HEAD = "game: g\nsource: stand-in\nplayers: {min: 2, max: 2, names: [Ann, Bo]}\n"
GAME = HEAD + "result: {score: 0}\n"

ROADS = """
tables:
  fields: {grid: {width: 3, height: 3, edges: lanes, corners: posts}}
state:
  lanes: {owner: player}
  posts: {owner: player}
definitions:
  walk:
    takes: {at: one of posts, used: list of lanes}
    unless:
      - {if: used and at.owner and at.owner != me, then: 0}
    is: max([0] + [1 + walk(q, used + [l]) for l in at.edges if l.owner == me and l not in used for q in l.corners if q != at])
  longest: {is: "max(walk(p, []) for p in posts)"}
result: {score: me.longest}
"""  # noqa: E501


@pytest.mark.parametrize(
    ("lanes", "blocked", "longest"),
    [
        ("[a1_north, b1_north, c1_north, b1_west]", "[]", 3),
        ("[a1_north, b1_north, c1_north]", "[b1_northwest]", 2),
        ("a1.edges + [b1_north]", "[]", 5),
        # Of 15 roads one is left out: four posts have an odd number, and a walk has two ends.
        ("a1.edges + b1.edges + a2.edges + b2.edges + c1.edges", "[]", 14),
    ],
)
def test_the_longest_road(lanes, blocked, longest):
    play = f"""play:
  - {{for_each: lane, in: "{lanes}", do: [{{set: {{lane.owner: "players[0]"}}}}]}}
  - {{for_each: post, in: "{blocked} + posts[:0]", do: [{{set: {{post.owner: "players[1]"}}}}]}}
"""
    assert coloma.loads(HEAD + ROADS + play).new().scores == [longest, 0]


def test_a_search_that_does_too_much_meets_the_step_limit():
    play = "play: [{for_each: lane, in: lanes, do: [{set: {lane.owner: 'players[0]'}}]}]"
    with pytest.raises(coloma.RulesError, match="500,000 steps"):
        coloma.loads(HEAD + ROADS + play).new().scores  # noqa: B018


RECURSIVE = """
tables: {cells: {grid: {width: 4, height: 1, directions: ways}}}
state: {players: {boss: player}}
play: [{set: {"players[0].boss": "players[1]"}}]
definitions:
  total: {takes: {n: number}, is: n + total(n - 1) if n else 0}
  is_even: {takes: {n: number}, is: n == 0 or is_odd(n - 1)}
  is_odd: {takes: {n: number}, is: n != 0 and is_even(n - 1)}
  onward: {takes: {c: one of cells}, is: "[c] + onward(c.east) if c else []"}
  last: {takes: {c: one of cells}, is: last(c.east) if c.east else c}
  far: {takes: {c: one of cells}, is: "[n for n in far(c.east) if n.x > 2] + [c] if c else []"}
  rank: {is: me.boss.rank + 1 if me.boss else 0}
  endless: {takes: {n: number}, is: "sum(endless(k) for k in [n, n])"}
  doubling: {takes: {n: number}, is: doubling(n - 1) + doubling(n - 2) if n > 1 else 1}
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("total(0)", 0),
        ("total(2000)", 2000 * 2001 // 2),
        ("[is_even(7), is_odd(7)]", [False, True]),
        ("onward(b1)", ["b1", "c1", "d1"]),
        ("last(a1)", "d1"),
        ("far(a1)", ["d1", "c1", "a1"]),
        ("[p.rank for p in players]", [1, 0]),
    ],
)
def test_a_definition_may_use_itself(expression, value):
    limit = sys.getrecursionlimit()
    assert coloma.loads(GAME + RECURSIVE).new().evaluate(expression) == value
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("total(2002)", ":10:.*more than 2,000 deep"),
        ("endless(1)", "more than 2,000 deep"),
        ("doubling(60)", "500,000 steps"),
    ],
)
def test_a_definition_that_goes_on_and_on_is_a_fault(expression, cause):
    with pytest.raises(coloma.RulesError, match=cause):
        coloma.loads(GAME + RECURSIVE).new().evaluate(expression)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("definitions: {f: {is: f + 1}}", "goes round in a circle: f → f"),
        ("definitions: {f: {takes: {n: number}, is: 'f(n) + [nn]'}}", "Unknown name 'nn'"),
        ("definitions: {f: {takes: {n: number}, is: '[f(n)]'}}", "Cannot tell what type 'f' gives"),
        ("definitions: {f: {is: 'region(a1, g)'}, g: {is: 1}}", "must take just one of cells"),
        ("definitions: {f: {is: 'region(a1, x)'}}", "to 'region' must be a list of cells"),
        ("definitions: {f: {is: 'first([1])'}}", "needs rows or players"),
        ("verbs: {v: {does: [{spread_to: a1}]}}", "there is none round it"),
        ("verbs: {v: {does: [{chain: c, from: a1, do: [{spread_to: 1}]}]}}", "a list of cells"),
    ],
)  # fmt: skip
def test_faults(rules, cause):
    with pytest.raises(coloma.RulesError, match=rf":7:\d+: .*{cause}"):
        coloma.loads(f"{GAME}tables: {{cells: {{grid: {{side: 2}}}}}}\nplay: []\n{rules}")


OUTBREAKS = """
tables: {cities: {columns: {links: {type: list of cities, default: [], both_ways: true}}}}
cities: {rome: {links: [oslo, bern]}, oslo: {links: [bern, riga]}, bern: {}, riga: {}}
state:
  game: {outbreaks: number}
  cities: {cubes: {type: number, start: 2, max: 3}}
verbs:
  infect:
    takes: {city: one of cities}
    does:
      - if: city.cubes < 3
        then: [{change: {city.cubes: 1}}]
        else:
          - chain: burst
            from: city
            do:
              - change: {outbreaks: 1}
              - for_each: next
                in: burst.links
                do:
                  - if: next.cubes < 3
                    then: [{change: {next.cubes: 1}}]
                    else: [{spread_to: next}]
"""


@pytest.mark.parametrize(
    ("infected", "outbreaks", "cubes"),
    [
        ("[rome, rome]", 1, [3, 3, 3, 2]),
        # Rome fills Bern and bursts Oslo, which fills Riga and bursts Bern.
        ("[oslo, rome, rome]", 3, [3, 3, 3, 3]),
    ],
)
def test_an_outbreak_bursts_each_city_once(infected, outbreaks, cubes):
    play = f"play: [{{for_each: city, in: {infected}, do: [{{infect: city}}]}}]"
    state = coloma.loads(GAME + OUTBREAKS + play).new()
    assert state.evaluate("[outbreaks] + [c.cubes for c in cities]") == [outbreaks, *cubes]


SAND = """
tables: {cells: {grid: {side: %d}}}
state: {cells: {grains: number}, game: {toppled: number}}
play:
  - set: {b2.grains: 16}
  - chain: cell
    from: b2
    again: %s
    do:
      - if: cell.grains >= %d
        then:
          - change: {cell.grains: -%d, toppled: 1}
          - {for_each: next, in: cell.beside, do: [{change: {next.grains: 1}}]}
          - spread_to: cell.beside + [cell]
"""


def test_a_chain_may_come_to_an_item_again():
    state = coloma.loads(GAME + SAND % (3, "true", 4, 4)).new()
    assert state.evaluate("[cell.grains for cell in cells]") == [2, 1, 2, 1, 0, 1, 2, 1, 2]


def test_a_chain_may_cross_a_large_board():
    assert coloma.loads(GAME + SAND % (50, "false", 0, 0)).new().evaluate("toppled") == 2_500


def test_an_endless_chain_is_a_fault():
    with pytest.raises(coloma.RulesError, match=r"list of more than|500,000 steps"):
        coloma.loads(GAME + SAND % (3, "true", 0, 0)).new()


def test_a_player_may_choose_within_a_chain_and_a_copy_keeps_its_own_queue():
    play = """
tables: {cells: {grid: {width: 3, height: 1}}}
state: {game: {seen: list of cells}}
play:
  - as: players[0]
    do:
      - chain: cell
        from: a1
        do: [{add: cell, to: seen}, {may: [{spread_to: cell.beside}], label: Go on}]
"""
    state = coloma.loads(GAME + play).new()
    state.apply(state.legal_actions()[0])
    stopped = state.copy()
    stopped.apply(stopped.legal_actions()[1])
    state.apply(state.legal_actions()[0])
    assert (stopped.over, stopped.evaluate("seen")) == (True, ["a1", "b1"])
    assert (state.over, state.evaluate("seen")) == (False, ["a1", "b1", "c1"])


TILES = """
tables:
  terrain: {}
  tiles: {columns: {sides: list of terrain}}
  land: {grid: {side: 26, directions: compass}}
terrain: {field: {}, town: {}}
tiles:
  cap: {sides: [town, field, field, field]}
  corner: {sides: [town, town, field, field]}
state: {land: {tile: one of tiles, turn: number}}
definitions:
  town_sides:
    takes: {c: one of land}
    is: "[step(c, d) for d in compass if facing(c.tile.sides, c.turn, d) == town]"
  joined: {takes: {c: one of land}, is: "[n for n in town_sides(c) if n.tile]"}
  is_closed:
    takes: {c: one of land}
    is: all(n.tile for part in region(c, joined) for n in town_sides(part))
play:
  - set: {m13.tile: corner, m12.tile: cap, m12.turn: 2, a2.tile: cap}
  - in_turn: players[:1]
    do: [{may: [{set: {n13.tile: cap, n13.turn: 3}}]}]
"""


def test_a_town_of_turned_tiles_is_a_region():
    state = coloma.loads(GAME + TILES).new()
    assert state.evaluate("regions([c for c in land if c.tile], joined)") == [
        ["a2"],
        ["m12", "m13"],
    ]
    assert not state.evaluate("is_closed(m12)")
    state.apply(state.legal_actions()[0])
    assert state.evaluate("is_closed(m12)")
    assert state.evaluate("path(n13, m12, joined)") == ["n13", "m13", "m12"]
    assert state.evaluate("[distance(n13, c, joined) for c in [m12, a2]]") == [2, 1_000_000]


def test_three_hexes_need_no_corner_typed_by_hand():
    island = """
tables:
  hexes:
    grid: {hexes: triangle, side: 2, corners: spots}
    columns: {roll: number}
hexes: {a1: {roll: 6}, b1: {roll: 8}, a2: {roll: 5}}
state: {spots: {owner: player}}
play:
  - in_turn: players
    do:
      - choose: spot
        from: spots
        where: not spot.owner and not any(next.owner for next in spot.beside)
      - set: {spot.owner: me}
"""
    state = coloma.loads(GAME + island).new()
    [middle] = (action for action in state.legal_actions() if str(action) == "A2 north")
    state.apply(middle)
    assert state.evaluate("[hex.roll for hex in a2_north.cells]") == [6, 8, 5]
    assert len(state.legal_actions()) == 13 - 4
