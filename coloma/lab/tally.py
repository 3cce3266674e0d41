"""Add games up as they finish. A tally's size does not depend on how many there have been."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from coloma.lab.estimates import Estimate, Paired, Ratio
from coloma.lab.figures import DECISIONS, STALLED, Figure, Figures, Titles
from coloma.lab.job import Finished, Job, Played
from coloma.lab.match import Failed, Stalled
from coloma.lab.recorder import recorder_of
from coloma.language.vocabulary import counted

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
        self.deal: Figures = {}
        """The games so far of the deal in hand. They share their luck, so they count as one."""

    def add(self, figures: Figures) -> None:
        for figure, (amount, count) in figures.items():
            so_far = self.deal.get(figure, (0, 0))
            self.deal[figure] = so_far[0] + amount, so_far[1] + count

    def count_deal(self, base: Sums) -> None:
        for figure, amounts in self.deal.items():
            self.ratios[figure].add(*amounts)
            if self is not base and figure in base.deal:
                self.with_base[figure].add(base.deal[figure], amounts)

    def estimate(self, figure: Figure) -> Estimate | None:
        ratio = self.ratios.get(figure)
        return ratio.estimate(figure.is_rate) if ratio and ratio.n else None


class Tally:
    def __init__(self, job: Job, asked: int) -> None:
        self.job, self.asked = job, asked
        self.games = self.deals = self.failed = self.stalled = 0
        self.sums = [Sums(recorder_of(game).titles) for game in job.rule_sets]
        self.failures: list[Failure] = []
        self.stalls: dict[int, Failure] = {}
        """The first under each set of rules."""
        self.stopped = ""
        """Why the run ended early, if it did."""
        self._deal = 0

    def add(self, played: Played) -> None:
        """A game counts only if it finishes under every set of rules, so that pairs stay pairs."""
        number, outcomes = played
        if number // self.job.seatings != self._deal:
            self.end_deal()
            self._deal = number // self.job.seatings
        if failures := [(n, o) for n, o in enumerate(outcomes) if isinstance(o, Failed)]:
            self._fail(number, *failures[0])
            return
        for rule_set, outcome in enumerate(outcomes):
            self.sums[rule_set].add({STALLED: (isinstance(outcome, Stalled), 1)})
            if isinstance(outcome, Stalled):
                cause = f"It was still going after {counted(outcome.decisions, 'decision')}."
                self.stalls.setdefault(rule_set, Failure(number, rule_set, cause, outcome.log))
        finished = [outcome for outcome in outcomes if isinstance(outcome, Finished)]
        if len(finished) < len(outcomes):
            self.stalled += 1
            return
        self.games += 1
        for rule_set, (sums, game) in enumerate(zip(self.sums, finished, strict=True)):
            sums.scores.update(game.scores)
            sums.lengths[int(game.figures[DECISIONS][0])] += 1
            sums.add(game.figures)
            for failed in game.failed_trials:
                self._fail(number, rule_set, failed)

    def end_deal(self) -> None:
        """Until then, its games are in no estimate."""
        self.deals += DECISIONS in self.sums[0].deal
        for sums in self.sums:
            sums.count_deal(self.sums[0])
        for sums in self.sums:
            sums.deal = {}

    def _fail(self, number: int, rule_set: int, failed: Failed) -> None:
        self.failed += 1
        is_new = all(failed.cause != kept.cause for kept in self.failures)
        if is_new and len(self.failures) < FAILURES_KEPT:
            self.failures.append(Failure(number, rule_set, *failed))
