"""Run a game in both back ends, and compare."""

import os
import random
from contextlib import contextmanager
from functools import cache
from unittest import mock

import pytest

import coloma
from coloma.compiler.layout import DICE, SEATED
from coloma.engine import Batch, engine_of, stepper_of
from coloma.native.toolchain import compilers
from tests.engine.support import ROOT

SHIPPED = sorted(path.stem for path in (ROOT / "rules").iterdir() if not path.stem.startswith("_"))
WARNINGS = (
    "-Wall -Wextra -Werror"
    # Rules may bind what they never use, and compare a thing with itself.
    " -Wno-unused -Wno-unused-parameter -Wno-tautological-compare -Wno-type-limits"
    " -Wno-bool-compare -Wno-int-in-bool-context -Wno-unknown-warning-option"
)
QUICK = f"{WARNINGS} -O0"

needs_compiler = pytest.mark.skipif(
    not compilers() and not os.environ.get("CI_REQUIRE_ALL"), reason="There is no C compiler."
)
shipped = cache(coloma.load)


@contextmanager
def backend(name, flags=WARNINGS):
    with mock.patch.dict(os.environ, COLOMA_BACKEND=name, COLOMA_CFLAGS=flags):
        yield


def both(work, flags=WARNINGS):
    """What the work gives in Python, and natively."""
    found = []
    for name in ("python", "native"):
        with backend(name, flags):
            found.append(work())
    return found


@contextmanager
def only_native(game, flags=WARNINGS):
    """Fails if Python has to run the rules, since agreeing with itself would prove nothing."""
    engine = engine_of(game)
    with backend("native", flags):
        assert engine.backend.library(), engine.backend.why_not
        with (
            mock.patch.object(engine.machine, "run", side_effect=AssertionError("in Python")),
            mock.patch.object(coloma.State, "apply", side_effect=AssertionError("in Python")),
        ):
            yield


def everything(state):
    """As written out, since 1 equals True."""
    values, at, actions, player, log = stepper_of(state).pause
    return repr((values[DICE], values[SEATED:], at, [a.index for a in actions], player, len(log)))


def agree_state_for_state(game, players, games, flags=WARNINGS):
    """Gives how many states were compared."""
    states, pick = [game.new(players, seed) for seed in range(games)], random.Random(0).choice
    with only_native(game, flags):
        batch = Batch.new(game, players, range(games))
    compared = 0
    while True:
        with only_native(game, flags):
            (starts, indexes), (seats, _) = batch.actions(), batch.turns()
        for place, state in enumerate(states):
            assert everything(batch.state(place)) == everything(state)
            assert list(indexes[starts[place] : starts[place + 1]]) == state.legal_actions()
            assert seats[place] == state.player
            compared += not state.over
        if all(state.over for state in states):
            break
        moves = [-1 if state.over else pick(state.legal_actions()) for state in states]
        for state, move in zip(states, moves, strict=True):
            state.over or state.apply(move)
        with only_native(game, flags):
            batch.step(moves)
    with only_native(game, flags):
        scores, wins = batch.results()
    assert list(scores) == [score for state in states for score in state.scores]
    assert list(wins) == [seat in state.winners for state in states for seat in range(players)]
    return compared


def agree_on_playouts(game, players, games, flags=WARNINGS):
    middle = game.new(players, 1)
    for _ in range(3):
        middle.over or middle.apply(middle.legal_actions()[-1])
    with backend("python"):
        expected = game.playouts(games, players, 5), middle.playouts(games, 6)
    with only_native(game, flags):
        assert (game.playouts(games, players, 5), middle.playouts(games, 6)) == expected
