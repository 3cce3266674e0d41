"""How high does each way of searching drive a player's number, in the same CPU time?

A way refutes every limit below what it reaches. `coloma test` keeps its own search only while that
reaches more than Hypothesis does, so this exits with 1 if not. An argument sets the seeds.
"""

from __future__ import annotations

import contextlib
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

import hypothesis
import yaml
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from coloma.engine import Game, Stepper
from coloma.loading.origin import load_rules
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.playing import play
from coloma.proof.search import Findings, climb, explore

SECONDS, SEEDS, LIMIT = 5, 3, 10_000
NUMBERS = [
    ("coloma", "len(p.bridges)"),
    ("coloma", "p.vp"),
    ("carson-city", "p.money"),
    ("carson-city", "p.vp"),
]

Way = Callable[[GameUnderTest, Findings, int, float], None]
"""Adds to the findings, with a seed, for a moment or else until a time."""


class OutOfTime(BaseException):
    pass


def targeted(tested: GameUnderTest, found: Findings, seed: int, until: float) -> None:
    """Hypothesis draws each move, and nearing the limit is its target."""

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=100,  # It turns to its target halfway, so this must be within reach.
        phases=[hypothesis.Phase.generate, hypothesis.Phase.target],
        suppress_health_check=list(hypothesis.HealthCheck),
        deadline=None,
    )
    @hypothesis.given(st.sampled_from(tested.rules.player_counts), st.data())
    def holds(players: int, data: st.DataObject) -> None:
        def choose(stepper: Stepper) -> int:
            return data.draw(st.integers(0, len(stepper.offered) - 1))

        played = play(tested.engine, players, choose, tested.claims[:1], tested.goals[:1])
        found.note(played, {})
        hypothesis.target(-played.nearest[0].distance)
        if time.process_time() > until:
            raise OutOfTime

    with contextlib.suppress(OutOfTime, hypothesis.errors.Flaky):
        holds()


def liking(tested: GameUnderTest, found: Findings, seed: int, until: float) -> None:
    """The first stage of `coloma test`."""
    counts = tested.rules.player_counts
    found.absorb(explore(tested, counts[seed % len(counts)], 20, seed))


def climbing(tested: GameUnderTest, found: Findings, seed: int, until: float) -> None:
    """The first stage for a third of the time, and then the second."""
    if until - time.process_time() > SECONDS * 2 / 3:
        liking(tested, found, seed, until)
    else:
        found.absorb(climb(tested, 0, found.nearest[0], 5_000, seed))


def highest(way: Way, tested: GameUnderTest, seed: int) -> int:
    found, seeds, until = Findings(), count(1000 * seed), time.process_time() + SECONDS
    while time.process_time() < until:
        way(tested, found, next(seeds), until)
    best = found.best(tested.goals[0])
    assert best
    assert not found.failed
    return LIMIT + 1 - int(best.distance)


def with_one_claim(game: str, number: str, folder: str) -> GameUnderTest:
    invariants: dict[str, object] = {i.name: "remove" for i in load_rules(game).invariants}
    invariants["limit"] = {"holds": f"all({number} <= {LIMIT} for p in players)"}
    variant = Path(folder, "limit.yaml")
    variant.write_text(yaml.safe_dump({"variant": "Limit", "invariants": invariants}), "utf-8")
    return GameUnderTest(Game(load_rules(game, [variant])))


def main() -> int:
    seeds, furthest = range(int(sys.argv[1]) if sys.argv[1:] else SEEDS), True
    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        for game, number in NUMBERS:
            tested, medians = with_one_claim(game, number, folder), []
            print(f"{game}: {number}")
            for way in (targeted, liking, climbing):
                reached = [highest(way, tested, seed) for seed in seeds]
                medians.append(statistics.median(reached))
                print(f"  {way.__name__}: median {medians[-1]} of {reached}", flush=True)
            furthest &= medians[-1] == max(medians)
    return 0 if furthest else 1


if __name__ == "__main__":
    sys.exit(main())
