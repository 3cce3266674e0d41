"""Add games up as they finish. A tally's size does not depend on how many there have been."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from coloma.lab.estimates import Estimate, Paired, Ratio
from coloma.lab.figures import DECISIONS, Figure, Titles
from coloma.lab.job import Failed, Finished, Job, Played
from coloma.lab.recorder import recorder_of

FAILURES_KEPT = 10


class Failure(NamedTuple):
    number: int
    rule_set: int
    cause: str
    log: str


class Sums:
    """The games under one set of rules."""

    def __init__(self, titles: Titles) -> None:
        self.titles = titles
        self.ratios: dict[Figure, Ratio] = defaultdict(Ratio)
        self.with_base: dict[Figure, Paired] = defaultdict(Paired)
        self.scores: Counter[int] = Counter()
        self.lengths: Counter[int] = Counter()

    def add(self, game: Finished, base: Finished) -> None:
        self.scores.update(game.scores)
        self.lengths[int(game.figures[DECISIONS][0])] += 1
        for figure, amounts in game.figures.items():
            self.ratios[figure].add(*amounts)
            if game is not base and figure in base.figures:
                self.with_base[figure].add(base.figures[figure], amounts)

    def estimate(self, figure: Figure) -> Estimate | None:
        ratio = self.ratios.get(figure)
        return ratio.estimate(figure.is_rate) if ratio and ratio.n else None


class Tally:
    def __init__(self, job: Job, asked: int) -> None:
        self.job, self.asked = job, asked
        self.games = self.failed = 0
        self.sums = [Sums(recorder_of(game).titles) for game in job.rule_sets]
        self.failures: list[Failure] = []
        self.stopped = ""
        """Why the run ended early, if it did."""

    def add(self, played: Played) -> None:
        """A game that fails under any set of rules counts under none, so that pairs stay pairs."""
        finished = [outcome for outcome in played.outcomes if isinstance(outcome, Finished)]
        if len(finished) == len(self.sums):
            self.games += 1
            for sums, outcome in zip(self.sums, finished, strict=True):
                sums.add(outcome, finished[0])
            return
        self.failed += 1
        rule_set, failed = next(f for f in enumerate(played.outcomes) if isinstance(f[1], Failed))
        assert isinstance(failed, Failed)
        is_new = all(failed.cause != kept.cause for kept in self.failures)
        if is_new and len(self.failures) < FAILURES_KEPT:
            self.failures.append(Failure(played.number, rule_set, *failed))
