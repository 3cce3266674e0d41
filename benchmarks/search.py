"""Compare ways of looking for a game that refutes a false claim, given the same CPU time.

`coloma test` keeps a search of its own only while it refutes more than Hypothesis does alone, so
this exits with 1 if it does not. An argument sets the number of seeds.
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
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from coloma.engine import Game, Stepper
from coloma.loading.origin import load_rules
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.playing import play
from coloma.proof.search import explore, search
from coloma.proof.workers import Workers

SECONDS, SEEDS = 8, 4
FALSE_CLAIMS = ["all(len(p.bridges) <= 3 for p in players)", "all(p.hotels <= 3 for p in players)"]

Way = Callable[[GameUnderTest, int, Callable[[], None]], bool]


class OutOfTime(BaseException):
    pass


def targeted(tested: GameUnderTest, seed: int, tick: Callable[[], None]) -> bool:
    """Hypothesis draws each move. Only the false claim is asked, and nearing it is the target."""
    claim = tested.claims[len(tested.rules.invariants) - 1]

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

        played = play(tested.engine, players, choose, [claim], claim.goals)
        tick()
        assert not played.failure
        hypothesis.target(-min(approach.distance for approach in played.nearest.values()))

    try:
        holds()
    except AssertionError:
        return True
    return False


def weighted(tested: GameUnderTest, seed: int, tick: Callable[[], None]) -> bool:
    """The first stage of `coloma test`."""
    counts = tested.rules.player_counts
    tick()
    return bool(explore(tested, counts[seed % len(counts)], 20, seed).failed)


def whole(tested: GameUnderTest, seed: int, tick: Callable[[], None]) -> bool:
    return bool(search(tested, seed, 1, Workers(1, lambda *_: tick())).failed)


def seconds_to_refute(way: Way, tested: GameUnderTest, seed: int) -> float | None:
    """A way that ends early starts again, with another seed."""
    began = time.process_time()

    def tick() -> None:
        if time.process_time() - began > SECONDS:
            raise OutOfTime

    with contextlib.suppress(OutOfTime, hypothesis.errors.Flaky):
        next(attempt for attempt in count() if way(tested, 1000 * seed + attempt, tick))
        tick()
        return time.process_time() - began
    return None


def main() -> int:
    seeds, refuted = int(sys.argv[1]) if sys.argv[1:] else SEEDS, dict[Way, int]()
    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        for claim in FALSE_CLAIMS:
            variant = Path(folder, "false-claim.yaml")
            text = f"variant: A claim\ninvariants:\n  false_claim:\n    holds: {claim}\n"
            variant.write_text(text, encoding="utf-8")
            tested = GameUnderTest(Game(load_rules("coloma", [variant])))
            print(claim)
            for way in (targeted, weighted, whole):
                times = [t for seed in range(seeds) if (t := seconds_to_refute(way, tested, seed))]
                refuted[way] = refuted.get(way, 0) + len(times)
                median = f", median {statistics.median(times):.1f} s" if times else ""
                print(f"  {way.__name__}: {len(times)} of {seeds} seeds{median}", flush=True)
    return 0 if refuted[whole] >= refuted[weighted] > refuted[targeted] else 1


if __name__ == "__main__":
    sys.exit(main())
