"""A stranger's rules stay safe to run natively, and whatever goes wrong gets Python's answer."""

import json
import math
import os
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import coloma
from coloma.compiler.c.source import Sources
from coloma.engine import Batch, Playouts, engine_of, rules_of
from coloma.engine.playouts import Scores, natively, new_game
from coloma.native.backend import Backend
from tests.native.support import (
    QUICK,
    agree_state_for_state,
    backend,
    both,
    everything,
    needs_compiler,
    only_native,
    shipped,
)

pytestmark = [needs_compiler, pytest.mark.slow]

STATE = {
    "game": {
        "n": {"type": "number", "min": -1_000_000_000},
        "small": {"type": "number", "max": 3},
        "xs": "list of numbers",
        "held": "one of cards",
        "who": "player",
    },
    "players": {"points": "number"},
}
CARDS = {"tables": {"cards": {"columns": {"cost": "number"}}}}
CARDS["cards"] = {"ace": {"cost": 1}, "two": {"cost": 2}}
ASK = {"in_turn": "players", "do": [{"choose": "k", "from": [0, 1], "up_to": 1}]}


def game_of(*play, score="n", **more):
    document = {"game": "trial", "source": "rulebook", "players": {"min": 1, "max": 1}}
    document |= CARDS | {"state": STATE, "play": play, "result": {"score": score}}
    return coloma.loads(json.dumps(document | more))


def cases(*ways):
    """One game, in which a first choice picks the case, since each game must be compiled."""
    menu = {f"case_{number}": {"do": way} for number, way in enumerate(ways)}
    return {"in_turn": "players", "do": [{"menu": menu}]}


def setting(**values):
    return [{"set": values}]


def outcome(work):
    try:
        return work()
    except coloma.RulesError as problem:
        return str(problem)


FAULTS = {
    "divides by zero": setting(n="5 // n"),
    "does not have": setting(n="[1, small][small - 3]"),
    "that is none": setting(n="held.cost"),
    "is none": setting(n="who.points"),
    "past its max": setting(small="small + 4"),
    "does not hold it": setting(xs="without(xs, 1)"),
    "not in the list": setting(n="position(xs, 1)"),
    "empty list": setting(n="max(xs)"),
    "a number beyond": setting(n="(n + 1000000000) * (n + 1000000000) * (n + 2) % 7"),
    "more than 10,000 items": setting(xs="range(n + 20000)"),
    "loop for ever": [{"repeat": setting(small="1 - small")}],
    "nothing to pick": [{"chance": "x", "from": "xs"}, *setting(n="x")],
    "outside 0 to 1": [{"choose": "x", "from": "[0, n + 2]", "up_to": 1}],
    "never to end": [{"repeat": [{"choose": "x", "from": [0, 1]}]}],
}
BEYOND_NATIVE = {
    "a long list": (setting(xs="range(n + 9000)", n="len(xs)"), 9000),
    "a wide number in a list": (setting(xs="[(n + 100000) * 100000]", n="xs[0] // 1000"), 10**7),
    "a sum past 64 bits": (
        setting(n="sum((n + 1000000000) * 1000000000 for i in range(20)) % 1000003"),
        20 * 10**18 % 1000003,
    ),
    "a full heap": (
        [{"for_each": "i", "in": "range(400)", "do": setting(xs="reversed(range(n, n + 3000))")}],
        0,
    ),
}


@pytest.fixture(scope="module")
def troubled():
    ways = [*FAULTS.values(), *(way for way, _ in BEYOND_NATIVE.values())]
    # Looking ahead stops at the end of a turn, so the trouble comes in the next.
    tail = [{"if": f"me.points == {n}", "then": way} for n, way in enumerate(ways)]
    first = cases(*(setting(**{"me.points": n}) for n in range(len(ways))))
    return game_of(first, ASK, {"in_turn": "players", "do": tail})


def at_case(game, number):
    state = game.new(seed=0)
    state.apply(state.legal_actions()[number])
    return state


@pytest.mark.parametrize(("number", "cause"), [*enumerate(FAULTS)])
def test_a_fault_gets_pythons_message(troubled, number, cause):
    state = at_case(troubled, number)
    in_python, native = both(lambda: outcome(lambda: state.playouts(2, 0)), QUICK)
    assert cause in native
    assert native == in_python
    assert engine_of(troubled).backend.why_not == ""


@pytest.mark.parametrize(("number", "case"), [*enumerate(BEYOND_NATIVE, len(FAULTS))])
def test_python_takes_over_what_native_code_cannot_hold(troubled, number, case):
    state, score = at_case(troubled, number), BEYOND_NATIVE[case][1]
    with backend("native", QUICK):
        assert state.playouts(2, 0).scores == [[score]] * 2
        batch = Batch.of([state, at_case(troubled, 0), state])
        batch.step([state.legal_actions()[0], -1, state.legal_actions()[1]])
        assert list(batch.select([2, 1, 0]).results()[0]) == [score, 0, score]
    state.apply(state.legal_actions()[0])
    assert everything(batch.state(0)) == everything(state)


def test_operations_agree_at_their_edges():
    numbers = ["a // b", "a % b", "a // 3", "a % 3", "abs(a)", "len(range(a, b))", "len(ys * a)"]
    numbers += ["count(ys, a)", "1 if a in ys else 0", "1 if a in [-2, 0, 40] else 0"]
    numbers += ["ys[b]", "1 if [a, b] < [b, a, a] else 0", "max([[a, b], [b], [b, a]])[0]"]
    lists = [
        "ys[a:b]",
        "ys[a:]",
        "ys[:b]",
        "range(a, b)",
        "sorted(ys)",
        "unique(ys + [5000, 5000])",
    ]
    lists += ["sorted(ys, [y % 3 for y in ys])", "sorted(ys, [[y % 2, -y] for y in ys])"]
    lists += ["without(ys, ys[b])", "reversed(ys)", "sorted(ys + ys + ys)"]
    lists += ["[i for i in range(30) if i in ys]", "[i for i in range(30) if i not in xs]"]
    turn = [
        {"chance": "a", "from": "range(-9, 10)"},
        {"chance": "b", "from": [-7, -2, -1, 1, 2, 7]},
        {"let": {"ys": "[(i * a + b) % 23 - 4 for i in range(18 + 4 * b + 18)]"}},
        *setting(xs=f"[{', '.join(numbers)}]"),
        *({"set": {"xs": f"xs + {one}"}} for one in lists),
        ASK,
    ]
    game = game_of({"for_each": "time", "in": "range(40)", "do": turn})
    assert agree_state_for_state(game, 1, 5, QUICK) == 200


def test_a_long_game_is_tidied_and_stays_native():
    grow = setting(xs="reversed(xs[:500]) + [n]", n="n + 1")
    game = game_of(
        {"repeat": [*grow, ASK, {"if": "n == 9000", "then": ["stop"]}]}, score="sum(xs) % 101"
    )
    expected = game.new(seed=0)
    while not expected.over:
        expected.apply(0)
    with only_native(game, QUICK):
        assert game.playouts(1, seed=0).scores == [expected.scores]


def test_no_text_of_the_rules_reaches_the_source():
    odd = 'zq"); system("zq */ \\ #include <zq>\u00e9'
    tables = {"cards": {"columns": {"zq_cost": "text"}}}
    cards = {"zq_ace": {"name": odd, "zq_cost": odd}}
    pick = {"choose": "zq_card", "from": "cards + cards", "label": "zq {zq_card.zq_cost}"}
    turn = [pick, {"require": "zq_card.zq_cost != zq_card.name or n == 0", "because": "zq {n}"}]
    game = game_of({"in_turn": "players", "do": turn}, tables=tables, cards=cards, name=odd)
    source = Sources(rules_of(game)).game
    assert "zq" not in source
    assert re.findall('".*"', source) == ['"rules.h"', '"library.c"']


@pytest.mark.parametrize(
    ("invariant", "holds"),
    [
        ({"holds": "n < 3"}, False),
        ({"holds": "n <= 3"}, True),
        ({"holds": "n == 3", "at_end": True}, True),
        ({"holds": "n == 2", "at_end": True}, False),
        ({"holds": "n <= before(n)"}, False),
        ({"holds": "n == before(sum(n + i for i in range(2))) // 2 + 1"}, True),
        ({"holds": "n == before(n) + 1", "across": "count_up"}, True),
        ({"holds": "n == before(n)", "across": "count_up"}, False),
    ],
)
def test_a_checking_build_stops_at_a_broken_invariant(invariant, holds):
    verbs = {"count_up": {"does": [{"change": {"n": 1}}]}}
    play = {"for_each": "time", "in": "range(3)", "do": [ASK, "count_up"]}
    game = game_of(play, verbs=verbs, invariants={"planted": invariant})
    with backend("native", QUICK):
        library = Backend(rules_of(game), checking=True).library(math.inf)
    found = Playouts(Scores(4, 1), 0, [0])
    assert natively(library, new_game(engine_of(game), 1), 0, range(4), found) == 4 * holds


@pytest.mark.skipif(os.name != "posix", reason="It sends itself a signal.")
def test_ctrl_c_stops_one_long_game():
    """Left alone, the one game would take minutes."""
    heavy = setting(n="sum(i * j % 7 + n % 2 for i in range(500) for j in range(500))")
    game = game_of({"for_each": "a", "in": "range(200)", "do": [
        {"for_each": "b", "in": "range(200)", "do": [*heavy, ASK]}
    ]})  # fmt: skip
    with only_native(game, QUICK):
        # The timer's thread runs only because native code has let go of Python's lock.
        threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
        began = time.process_time()
        with pytest.raises(KeyboardInterrupt):
            game.playouts(1, seed=0)
        assert time.process_time() - began < 1


def test_threads_share_a_game():
    game = shipped("connect-four")
    with only_native(game), ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda _: game.playouts(5_000, seed=3), range(8)))
    assert all(one == found[0] for one in found)
