"""Samples are just the states that look the same, and a seat is given the same in them all."""

import os
import random

import pytest

import coloma
from coloma.engine import known_to, pictures, stepper_of, values_of
from tests.knowledge.brute_force import look_alikes, sampled
from tests.knowledge.secret_games import MOVES, generated, rules_for
from tests.knowledge.support import agrees

GAMES = int(os.environ.get("SECRET_GAMES", len(MOVES)))
GROUPS, TRIES_EACH = 10, 300
UNFINISHED_WAYS = ("act by role", "retry quietly")
"""While a rival is within one of these, samples keep the way really taken: see docs/secrets.md."""


def given(state, seat):
    panels = pictures(stepper_of(state), seat, known=known_to(state, seat))
    own = (state.legal_actions(), state.refusals()) if seat == state.player else ()
    return repr([state.view(seat), state.story(seat), panels, own])


def check(rules, players, seed=0):
    rng, groups = random.Random(seed), look_alikes(coloma.loads(rules), players)
    for seat, states in rng.sample(groups, min(GROUPS, len(groups))):
        one, *others = rng.sample(list(states.values()), min(3, len(states)))
        assert all(given(other, seat) == given(one, seat) for other in others)
        lines = {rules.splitlines()[stepper_of(s).point.at.line - 1] for s in states.values()}
        whole = seat == one.player or not any(MOVES[n] in "".join(lines) for n in UNFINISHED_WAYS)
        assert not whole or len({sampled(state, seat, 0) for state in (one, *others)}) == 1
        for state in states.values():
            assert all(map(agrees, known_to(one, seat)[6:], values_of(state)[6:]))
        missing = set(states) if whole else set()
        for number in range(TRIES_EACH * len(states)):
            found = sampled(one, seat, number)
            assert found in states, f"Seat {seat}: impossible"
            missing.discard(found)
            if not missing and number >= 20:
                break
        assert not missing, f"Seat {seat}: {len(missing)} of {len(states)} never occur"


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= 4)) for n in range(GAMES)]
)
def test_generated_games(seed):
    shape = generated(seed)
    print(shape)
    check(rules_for(**shape), shape["players"], seed)


def test_a_sampler_that_forgets_or_cheats_is_noticed(monkeypatch):
    rules = rules_for([(0, "peek")])
    monkeypatch.setattr("coloma.engine.knowledge.observer.Observer.read", lambda *_: None)
    with pytest.raises(AssertionError, match="impossible"):
        check(rules, 2)
    monkeypatch.setattr(coloma.State, "sample", lambda state, *_: state)
    with pytest.raises(AssertionError):
        check(rules, 2)
