"""Restricted play (Jaffe and others, AIIDE 2012): a deal played again, one row ruled in or out."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import standings_of
from coloma.lab.figures import Figure, Figures
from coloma.lab.match import Failed, Match, Restriction, Stalled

UNITS = ("points", "wins")
SELDOM = 0.1
"""A row that a smaller share of players take is hardly used."""
FEWEST_TRIALS = 10
"""A row that was on offer in fewer deals is not judged."""


class Row(NamedTuple):
    table: str
    id: str

    def figure(self, aspect: str, unit: str = "") -> Figure:
        """`value`, `eager` and `barred` have a unit. The other aspects are rates."""
        item = f"{aspect} {unit}".strip()
        return Figure("row", f"{self.table}.{self.id}", item, "mean" if unit else "rate")


def usual(unit: str) -> Figure:
    """How the watched seat fares with no restriction."""
    return Figure("row", "", unit, "mean")


def fortune(match: Match, seat: int, stalled: bool = False) -> tuple[float, float]:
    """In `UNITS`: the team's lead on the average rival, or with none its score; and its win."""
    standings = standings_of(match.state)
    totals, teams = standings.totals, standings.teams
    rivals = [totals[team] for team in set(teams) - {teams[seat]}]
    lead = totals[seat] - sum(rivals) / max(len(rivals), 1)
    return lead, 0 if stalled else standings.shares[seat]


def trial(
    row: Row, place: int, free: Match, seat: int, again: Callable[[], Match]
) -> Figures | Failed:
    """Only a deal in which the seat has the choice says anything about the row.

    All three games are the same until that choice, so to leave the others out biases nothing.
    """
    found: Figures = {row.figure("offered"): (place in free.offered, 1)}
    if place not in free.offered:
        return found
    usually, fortunes, stalled = fortune(free, seat), [], False
    for restriction in Restriction(place, eager=True), Restriction(place, eager=False):
        if restriction not in free.departures:
            fortunes.append(usually)
            continue
        ending = (match := again()).play(restriction, free)
        if isinstance(ending, Failed):
            return ending
        stalled |= isinstance(ending, Stalled)
        try:
            fortunes.append(fortune(match, seat, bool(ending)))
        except RulesError as problem:
            return Failed(str(problem), ending.log if ending else "")
    found[row.figure("taken")] = Restriction(place, eager=False) in free.departures, 1
    found[row.figure("stalled")] = stalled, 1
    for unit, as_usual, eager, barred in zip(UNITS, usually, *fortunes, strict=True):
        found[row.figure("value", unit)] = eager - barred, 1
        found[row.figure("eager", unit)] = eager - as_usual, 1
        found[row.figure("barred", unit)] = barred - as_usual, 1
    return found


def absent(row: Row) -> Figures:
    """Under rules that do not have a row, nobody uses it and it is worth nothing."""
    return {row.figure("value", unit): (0, 1) for unit in UNITS}
