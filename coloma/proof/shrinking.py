"""Have Hypothesis cut a failing game down, within a fixed amount of play.

Shrinking the numbers that a game was drawn from gets nowhere: without one early move, every later
number picks something else. So Hypothesis is given the game's own moves, and draws which stretches
of them to keep, for how many players and from which seat. It shrinks that toward keeping none.
The moves that fill the gaps may allow further cuts, so the smallest game is handed to it again.
"""

from __future__ import annotations

import contextlib
from functools import cache
from random import Random

from coloma.document import limits
from coloma.engine import NOBODY, Stepper
from coloma.proof.choosers import following
from coloma.proof.finding import find
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.playing import Played, play
from coloma.proof.workers import Progress

_BUDGET = 300_000
"""In steps of play."""
_COST_OF_DISPLAYS = 50
_COST_OF_A_LOOP = limits.STEPS_PER_MOVE // 25
_STRETCHES = (24, 48, 96)
_TRIES_TO_FAIL = 20
_IDLE_TRIES = 40
_IDLE_ROUNDS = 16


class _RoundOver(BaseException):
    """Hypothesis has no setting for how long it shrinks, and does not catch this."""


def shrink(tested: GameUnderTest, failed: Played, seed: int, progress: Progress) -> Played:
    best, random, spent, idle = failed, Random(seed), 0, 0
    while spent < _BUDGET and idle < _IDLE_ROUNDS and not failed.endless:
        progress("Shrinking the failing game", 100 * spent // _BUDGET, 100)
        smaller, cost = _round(tested, best, random, _BUDGET - spent)
        best, spent, idle = smaller, spent + cost, idle + 1 if _size(smaller) == _size(best) else 0
    return best


def _size(played: Played) -> tuple[int, int, int]:
    return played.players, played.decisions, len(played.log)


def _round(tested: GameUnderTest, start: Played, random: Random, budget: int) -> tuple[Played, int]:
    """The smallest game that fails as `start` does, and the steps of play that it cost."""
    from hypothesis import strategies as st

    failure, best, spent, idle = start.failure, start, 0, 0
    assert failure
    claims = [claim for claim in tested.claims if claim.number == failure.claim]
    displays = failure.part == "display"
    moves = sorted(start.moves, key=lambda move: move.seat)
    stretches, salt = min(random.choice(_STRETCHES), len(moves)), random.getrandbits(32)

    def fill(stepper: Stepper) -> int:
        """In some rounds the last option, which is often to pass. In the others, any."""
        drawn = -1 if salt % 2 else hash((salt, stepper.at[0], len(stepper.log)))
        return drawn % len(stepper.offered)

    @cache
    def fails(players: int, first: int, kept: tuple[bool, ...]) -> bool:
        nonlocal best, spent, idle
        script = [
            move if move.seat == NOBODY else move._replace(seat=(move.seat - first) % start.players)
            for place, move in enumerate(moves)
            if kept[place * stretches // len(moves)]
        ]
        choose, most = following(script, fill), len(best.moves) + 20
        played = play(tested.engine, players, choose, claims, (), lambda: displays, most)
        spent += len(played.log) * (_COST_OF_DISPLAYS if displays else 1) + 10
        if not played.failure:
            return False
        if played.failure.fault and played.failure.fault.kind == "out of fuel":
            spent += _COST_OF_A_LOOP
        if played.failure.identity != failure.identity or _size(played) > _size(best):
            return False
        best, idle = played, idle if _size(played) == _size(best) else 0
        return True

    @cache  # Hypothesis asks twice about a failure, and must hear the same.
    def wanted(drawn: tuple[int, int, bytes]) -> bool:
        nonlocal idle
        idle += 1
        if idle > _IDLE_TRIES or spent > budget:
            raise _RoundOver
        # A byte is seldom 0, so at first nearly every stretch is kept.
        return fails(*drawn[:2], tuple(map(bool, drawn[2])))

    fewer = range(tested.rules.player_counts[0], start.players)
    counts = st.sampled_from(fewer if fewer and random.random() < 0.5 else [start.players])
    seats, kept = (
        st.integers(0, start.players - 1),
        st.binary(min_size=stretches, max_size=stretches),
    )
    with contextlib.suppress(_RoundOver):
        find(st.tuples(counts, seats, kept), wanted, _TRIES_TO_FAIL, salt, shrink=True)
    return best, spent
