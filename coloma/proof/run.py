"""One whole test run: the examples, the search for a failing game, and coverage."""

from __future__ import annotations

from contextlib import closing

from coloma.engine import History
from coloma.proof.coverage import Gap, Spot
from coloma.proof.failure_story import FailureStory
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.search import search
from coloma.proof.shrinking import shrink
from coloma.proof.verdicts import judge_examples
from coloma.proof.workers import Workers


class Run:
    """Making one runs the examples and the search. The rest is done only if it is asked for."""

    def __init__(self, tested: GameUnderTest, seed: int, effort: float, workers: Workers) -> None:
        self.tested, self.seed, self.workers = tested, seed, workers
        self.verdicts = judge_examples(tested, workers)
        self.findings = search(tested, seed, effort, workers)

    def story(self) -> FailureStory | None:
        if not (failed := self.findings.failed):
            return None
        shrunk = shrink(self.tested, failed, self.seed, self.workers.progress)
        return FailureStory(self.tested, shrunk)

    def gaps(self) -> list[Gap]:
        """Tracing is slow, so games are traced only for as long as the examples leave a gap."""
        coverage, logs = self.tested.coverage, [*reversed(self.findings.logs)]
        coverage.reached.update(*self.verdicts.reached.values())
        with closing(self.workers.each("Coverage", _trace, self.tested, logs, 8)) as traces:
            while (gaps := coverage.gaps()) and (reached := next(traces, None)) is not None:
                coverage.reached |= reached
        return gaps


def _trace(tested: GameUnderTest, players: int, log: str) -> set[Spot]:
    return tested.coverage.reached_by(History(players, 0, log))
