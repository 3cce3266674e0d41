import math
from random import Random

import pytest

from coloma.lab.estimates import Paired, Ratio, holm, t_quantile, wilson


def ratio_of(games):
    ratio = Ratio()
    for game in games:
        ratio.add(*game)
    return ratio


def compared(first, second):
    paired = Paired()
    for pair in zip(first, second, strict=True):
        paired.add(*pair)
    return paired, ratio_of(first), ratio_of(second)


@pytest.mark.slow
def test_intervals_agree_with_scipy():
    stats = pytest.importorskip("scipy.stats")
    for freedom in (*range(1, 40), 999, 10**6):
        assert t_quantile(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-3)
    for wins, games in (0, 10), (10, 10), (3, 7), (81, 263):
        expected = tuple(stats.binomtest(wins, games).proportion_ci(method="wilson"))
        trials = [(game < wins, 1) for game in range(games)]
        assert wilson(wins / games, games) == pytest.approx(expected)
        assert ratio_of(trials).estimate(True).interval == pytest.approx(expected)
    before, after = [3, 9, 4, 7, 7, 1, 12], [5, 9, 8, 6, 11, 2, 15]
    paired, a, b = compared([(x, 1) for x in before], [(x, 1) for x in after])
    expected = tuple(stats.ttest_1samp(before, 0).confidence_interval())
    assert a.estimate(False).interval == pytest.approx(expected, rel=1e-3)
    expected = tuple(stats.ttest_rel(after, before).confidence_interval())
    assert paired.difference(a, b).interval == pytest.approx(expected, abs=1e-3)


def test_players_who_always_agree_count_as_one():
    alone = ratio_of([(game % 4 == 0, 1) for game in range(100)])
    together = ratio_of([(4 * (game % 4 == 0), 4) for game in range(100)])
    assert together.estimate(True).interval == pytest.approx(alone.estimate(True).interval)


def test_the_paired_test_of_a_win_rate_is_mcnemars():
    pairs = [(1, 0)] * 5 + [(0, 1)] * 20 + [(1, 1)] * 30 + [(0, 0)] * 45
    paired, a, b = compared([(x, 1) for x, _ in pairs], [(y, 1) for _, y in pairs])
    z = (20 - 5) / math.sqrt(20 + 5)
    assert paired.p_value(a, b, True, 100) == pytest.approx(math.erfc(z / math.sqrt(2)))


def test_holm_steps_down():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def correlated_game(random):
    """Up to four users, whose chances rise and fall together round a mean of a quarter."""
    users, luck = random.randrange(5), random.choice((0.05, 0.45))
    return sum(random.random() < luck for _ in range(users)), users


def test_an_interval_covers_the_truth_95_times_in_100():
    random = Random(1)
    studies = [ratio_of(correlated_game(random) for _ in range(100)) for _ in range(1000)]
    covered = sum(low <= 0.25 <= high for low, high in (s.estimate(True).interval for s in studies))
    assert 930 <= covered <= 975


@pytest.mark.slow
def test_many_comparisons_of_equal_rules_seldom_raise_an_alarm():
    random, alarms, raw_alarms = Random(2), 0, 0
    for _ in range(100):
        p_values = []
        for _ in range(25):
            paired, a, b = compared(*([correlated_game(random) for _ in range(60)] for _ in "ab"))
            p_values.append(paired.p_value(a, b, True, 60))
        alarms += min(holm(p_values)) < 0.05
        raw_alarms += min(p_values) < 0.05
    assert alarms <= 8 < 40 <= raw_alarms


def test_a_figure_that_few_games_bear_on_is_not_tested():
    paired, a, b = compared([(1, 1)] * 3 + [(0, 0)] * 97, [(0, 1)] * 3 + [(0, 0)] * 97)
    assert paired.p_value(a, b, True, 100) is None
