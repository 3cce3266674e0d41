"""What each row of a table is worth, and which stand out. docs/lab.md gives the tests."""

from __future__ import annotations

import contextlib
import statistics
from collections.abc import Callable

from coloma.document.errors import RulesError, suggest
from coloma.engine import Game, rules_of
from coloma.lab.estimates import CONFIDENCE, Estimate, Ratio, holm
from coloma.lab.figures import means_something, play_together
from coloma.lab.job import Job
from coloma.lab.summary import Data, heading, stated
from coloma.lab.tally import Sums, Tally
from coloma.lab.trials import FEWEST_TRIALS, SELDOM, UNITS, Row, usual
from coloma.language.vocabulary import capitalised

TOO_STRONG, DEAD, TRAP, NOT_JUDGED = "too strong", "dead", "trap", "not judged"
_SLIGHT = 0.25
"""Of the spread between games. Between two equal players, it is about ten wins in a hundred."""
_FAR_OUT = 3
"""Median deviations from the median, which for a bell curve is two standard deviations."""
_SELDOM_IN_DOUBT = 0.05
_FEWEST_GAMES, _MOST_GAMES, _DECISIONS, _PROBES = 40, 200, 180_000, 4


def rows_of(game: Game, table: str, only: list[str]) -> tuple[Row, ...]:
    """Raises `ValueError` for a table or a row that is not there."""
    tables = {name: t for name, t in rules_of(game).words.tables.items() if not t.single}
    if table not in tables:
        there = f" The game has {', '.join(tables)}." if tables else " The game has none."
        raise ValueError(f"There is no table '{table}'.{suggest(table, tables) or there}")
    ids = tables[table].ids
    for row in only:
        if row not in ids:
            raise ValueError(f"There is no '{row}' in {table}.{suggest(row, ids)}")
    return tuple(Row(table, row) for row in ids if row in only or not only)


def affordable_games(job: Job) -> int:
    """More where games are short and rows are few. It goes by the rules, never by the clock."""
    decisions = 0.0
    with contextlib.suppress(RulesError):
        decisions = job.rule_sets[0].playouts(_PROBES, len(job.bots), 0).decisions / _PROBES
    fitting = round(_DECISIONS / max(decisions * len(job.rows), 1) / 20) * 20
    return min(max(fitting, _FEWEST_GAMES), _MOST_GAMES) if decisions else _FEWEST_GAMES


def appraisal(tally: Tally) -> Data:
    job, sums = tally.job, tally.sums[0]
    rules, players = rules_of(job.rule_sets[0]), len(job.bots)
    table = rules.words.tables[job.rows[0].table]
    units = [unit for unit in UNITS if means_something(usual(unit), rules.result, players)]
    unit = _unit(units, rules.result.can_be_lost, sums)
    verdicts = _verdicts(job.rows, sums, unit)
    rows: list[Data] = [
        {
            "id": row.id,
            "name": capitalised(table.columns["name"].values[table.positions[row.id]]),
            "verdict": verdicts[row][0],
            "underrated": verdicts[row][1],
            "deals": sums.ratios[row.figure("value", unit)].games,
            "deals_stalled": int(sums.ratios[row.figure("stalled")].x),
        }
        | stated("value", effect(sums, row, "value", unit))
        | stated("wins", effect(sums, row, "value", "wins") if "wins" in units else None)
        | stated("if_eager", effect(sums, row, "eager", unit))
        | stated("if_barred", effect(sums, row, "barred", unit))
        | stated("take_rate", sums.estimate(row.figure("taken")))
        | {"price": None}
        for row in job.rows
    ]
    rows.sort(key=lambda row: (row["verdict"] == NOT_JUDGED, -(row["value"] or 0)))
    return heading(tally) | {
        "seats": list(job.bots),
        "table": table.name,
        "moves": job.takings(job.rule_sets[0])[table.name].moves,
        "unit": unit,
        "has_rivals": players > 1 and not play_together(rules.result, players),
        "rows": rows,
    }


def effect(sums: Sums, row: Row, aspect: str, unit: str) -> Estimate | None:
    figure = row.figure(aspect, unit)
    found = sums.estimate(figure)
    if not (found and found.interval and unit == "wins"):
        return found
    # What never happened in n deals may still happen in 3 of n.
    least, (value, (low, high)) = 3 / sums.ratios[figure].games, (found.value, found.interval)
    return Estimate(value, (max(min(low, value - least), -1), min(max(high, value + least), 1)))


def _unit(units: list[str], can_be_lost: bool, sums: Sums) -> str:
    """Points tell more than wins, unless the game is about not losing and the bots sometimes do."""
    wins = sums.estimate(usual("wins"))
    is_in_doubt = wins and _SELDOM_IN_DOUBT <= wins.value <= 1 - _SELDOM_IN_DOUBT
    return "wins" if can_be_lost and is_in_doubt else next(iter(units), "points")


def _verdicts(rows: tuple[Row, ...], sums: Sums, unit: str) -> dict[Row, tuple[str | None, bool]]:
    """With each, whether simply taking the row beats the bots' own judgement."""

    def ratio(row: Row, aspect: str = "value") -> Ratio:
        return sums.ratios[row.figure(aspect, unit)]

    verdicts: dict[Row, tuple[str | None, bool]] = dict.fromkeys(rows, (NOT_JUDGED, False))
    values = {row: float(ratio(row).exact) for row in rows if ratio(row).games >= FEWEST_TRIALS}
    if not values:
        return verdicts
    peers = {row: [values[other] for other in values if other != row] or [0] for row in values}
    middle = {row: statistics.median(peers[row]) for row in values}
    slight = _SLIGHT * sums.ratios[usual(unit)].deviation

    def signs(aspect: str, null: Callable[[Row], float] = lambda _: 0) -> dict[Row, int]:
        """1 or -1 where a row is really above or below, allowing for all the rows."""
        adjusted = holm([ratio(row, aspect).p_value(null(row)) for row in values])
        return {
            row: (p < 1 - CONFIDENCE) * (1 if ratio(row, aspect).exact > null(row) else -1)
            for row, p in zip(values, adjusted, strict=True)
        }

    against_peers = signs("value", lambda row: max(middle[row], 0))
    against_nothing, if_barred, if_eager = signs("value"), signs("barred"), signs("eager")
    for row, value in values.items():
        spread = statistics.median(abs(peer - middle[row]) for peer in peers[row])
        stands_out = value > max(2 * middle[row], middle[row] + _FAR_OUT * spread, slight)
        taken = sums.ratios[row.figure("taken")].exact
        gain, loss = _ends(sums, row, "value", unit)[1], -_ends(sums, row, "barred", unit)[0]
        is_shunned = taken == 0 or (taken < SELDOM and value < 0)
        is_a_burden = against_nothing[row] < 0 and (loss <= slight or ratio(row, "barred").x >= 0)
        verdict = None
        if against_peers[row] > 0 and stands_out:
            verdict = TOO_STRONG
        elif if_barred[row] > 0 and taken >= SELDOM and value < 0:
            verdict = TRAP
        elif is_a_burden or (is_shunned and max(gain, loss) <= slight):
            verdict = DEAD
        verdicts[row] = verdict, if_eager[row] > 0 and ratio(row, "eager").exact > slight
    return verdicts


def _ends(sums: Sums, row: Row, aspect: str, unit: str) -> tuple[float, float]:
    found = effect(sums, row, aspect, unit)
    assert found and found.interval
    return found.interval
