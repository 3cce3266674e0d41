"""Estimates and tests from running sums, so that no game has to be kept.

The deal is the unit throughout: four players in one game are not four independent trials, and nor
are four seatings of one deal. Below, a game stands for all the games of its deal.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_ENOUGH_GAMES = 30
"""A figure that only some games bear on is not tested on fewer than this."""


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float] | None
    """None for a mean of one game."""


class Ratio:
    """The sums, over games, of an amount x and a count n, and of their products."""

    __slots__ = ("games", "n", "nn", "x", "xn", "xx")

    def __init__(self) -> None:
        self.games = self.n = self.nn = 0
        self.x: float = 0
        self.xx: float = 0
        self.xn: float = 0

    def add(self, x: float, n: int) -> None:
        self.games += n > 0
        self.x += x
        self.n += n
        self.xx += x * x
        self.xn += x * n
        self.nn += n * n

    @property
    def exact(self) -> Fraction:
        return Fraction(self.x) / self.n

    def scatter(self, centre: Fraction) -> Fraction:
        """The sum of ((x - centre * n) / all n) squared: the variance of the ratio."""
        squares = Fraction(self.xx) - 2 * centre * Fraction(self.xn) + centre**2 * self.nn
        return squares / self.n**2

    def estimate(self, is_rate: bool) -> Estimate:
        value, variance = float(self.exact), max(float(self.scatter(self.exact)), 0)
        if not is_rate:
            return Estimate(value, _student(value, variance, self.games))
        # Korn and Graubard: as many independent trials as would give this variance.
        trials = float(self.games)
        if variance > 1e-12 / self.games and self.games >= _ENOUGH_GAMES:
            trials = min(max(value * (1 - value) / variance, 1), self.n)
        return Estimate(value, wilson(value, trials))

    @property
    def deviation(self) -> float:
        """Of one game from the mean."""
        return math.sqrt(max(float(self.scatter(self.exact)), 0) * self.games)

    def p_value(self, null: float = 0) -> float:
        """Two-sided, with the variance that there would be if the mean were `null`."""
        change, variance = abs(float(self.exact) - null), float(self.scatter(Fraction(null)))
        return math.erfc(change / math.sqrt(2 * variance)) if min(change, variance) > 1e-12 else 1.0


class Paired:
    """The sums of products that link one figure under two sets of rules, game by game."""

    __slots__ = ("nn", "nx", "xn", "xx")

    def __init__(self) -> None:
        self.xx: float = 0
        self.xn: float = 0
        self.nx: float = 0
        self.nn = 0

    def add(self, first: tuple[float, int], second: tuple[float, int]) -> None:
        self.xx += first[0] * second[0]
        self.xn += first[0] * second[1]
        self.nx += first[1] * second[0]
        self.nn += first[1] * second[1]

    def _variance(self, a: Ratio, b: Ratio, of_a: Fraction, of_b: Fraction) -> float:
        xx, xn, nx, nn = map(Fraction, (self.xx, self.xn, self.nx, self.nn))
        shared = (xx - of_b * xn - of_a * nx + of_a * of_b * nn) / (a.n * b.n)
        return max(float(a.scatter(of_a) + b.scatter(of_b) - 2 * shared), 0)

    def difference(self, a: Ratio, b: Ratio) -> Estimate:
        change, variance = float(b.exact - a.exact), self._variance(a, b, a.exact, b.exact)
        return Estimate(change, _student(change, variance, min(a.games, b.games)))

    def p_value(self, a: Ratio, b: Ratio, is_rate: bool, games: int) -> float | None:
        """Two-sided, with the variance that there would be if the rules made no difference.

        For a win rate that is McNemar's test. None if too few of the `games` bear on the figure.
        """
        if min(a.games, b.games) < min(games, _ENOUGH_GAMES):
            return None
        pooled = (Fraction(a.x) + Fraction(b.x)) / (a.n + b.n)
        variance = self._variance(a, b, pooled, pooled)
        if is_rate and a.n != b.n:
            # A small group that happens to agree with itself would seem surer than it is.
            variance = max(variance, float(pooled * (1 - pooled)) * (1 / a.n + 1 / b.n))
        change = abs(float(b.exact - a.exact))
        return math.erfc(change / math.sqrt(2 * variance)) if variance and change > 1e-12 else 1.0


def can_detect(games: int, tests: int) -> bool:
    """Whether even a difference that is the same in every game would be called real."""
    return tests * math.erfc(math.sqrt(games / 2)) < 1 - CONFIDENCE


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of even one false alarm among them all is the level tested."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[place] = min(max(highest, (len(p_values) - rank) * p_values[place]), 1)
    return adjusted


def wilson(rate: float, trials: float) -> tuple[float, float]:
    pull = _Z**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(max(pull * rate * (1 - rate), 0) + pull**2 / 4) / (1 + pull)
    return max(min(centre - reach, rate), 0.0), min(max(centre + reach, rate), 1.0)


def _student(value: float, variance: float, games: int) -> tuple[float, float] | None:
    if games < 2:
        return None
    reach = t_quantile(games - 1) * math.sqrt(variance * games / (games - 1))
    return value - reach, value + reach


@lru_cache(maxsize=256)
def t_quantile(freedom: int) -> float:
    """Student's t for a 95% interval, to within 0.1%, without the weight of SciPy."""
    if freedom <= 3:
        return (12.7062, 4.3027, 3.1824)[freedom - 1]
    z = _Z  # The Cornish-Fisher expansion in 1 / freedom.
    corrections = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(corrections, 1))
