"""A study in words and tables, for the terminal and the HTML page to draw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from coloma.lab.estimates import Estimate
from coloma.lab.runner import INTERRUPTED
from coloma.lab.summary import Data
from coloma.language.vocabulary import counted

_MOST_BINS = 14


class Section(NamedTuple):
    title: str
    note: str
    headings: list[str]
    rows: list[list[str]]
    chart: str = ""
    """What each row's mark is drawn as: `bars`, `histogram`, `dots`, or `line` for a sweep."""
    marks: Sequence[Estimate | None] = ()
    is_rate: bool = False
    reference: float | None = None
    ranked: bool = False
    """The rows run from most to least, so the middle ones matter least."""
    has_axis: bool = True
    legend: str = ""
    """How to read the chart, for where it is drawn."""
    essential: bool = False
    """The terminal shows every row, and the chart too."""


class Report(NamedTuple):
    title: str
    lines: list[str]
    sections: list[Section]
    verdict: list[str]


def number(value: float, is_rate: bool, sign: str = "", places: int = 1) -> str:
    shown = round(100 * value if is_rate else value, places) + 0.0
    return f"{shown:{sign},.{places}f}{'%' if is_rate and not sign else ''}"


def estimate_in(row: Data, key: str) -> Estimate | None:
    return None if row[key] is None else Estimate(row[key], row[f"{key}_ci"])


def cell(row: Data, key: str, is_rate: bool, sign: str = "") -> str:
    if row[key] is None:
        return "-"
    places = 1 if is_rate or abs(row[key]) >= 10 else 2
    ends = [number(end, is_rate, sign, places).rstrip("%") for end in row[f"{key}_ci"] or ()]
    unit = " pp" if is_rate and sign else ""
    return number(row[key], is_rate, sign, places) + unit + f" ({' to '.join(ends)})" * bool(ends)


def opening(data: Data, bots: Sequence[str], each: str = "") -> list[str]:
    games = data["games"]
    lines = [f"{counted(games, 'game')}{each}, --seats {','.join(bots)} --seed {data['seed']}."]
    if data["stopped"]:
        why = "Interrupted." if data["stopped"] == INTERRUPTED else data["stopped"]
        lines.append(f"{why} These are the {games:,} that finished, of {data['games_asked']:,}.")
    if data["games_failed"]:
        failed = counted(data["games_failed"], "game")
        lines.append(f"{failed} failed. Leaving them out may bias the figures.")
    if data["games_stalled"]:
        stalled = counted(data["games_stalled"], "game")
        lines.append(f"{stalled} stalled. A stall is cut short, and left out of the figures.")
    if data["deals"] < games:
        lines.append(f"They are {counted(data['deals'], 'deal')}, each played from every seat.")
    if games % len(bots) and len(set(bots)) > 1:
        lines.append(
            f"Each bot sits equally often in each seat only in a multiple of {len(bots)} games."
        )
    return lines + ["Brackets hold 95% intervals."] * bool(games)


def simulation_report(data: Data) -> Report:
    bots = [seat["bot"] for seat in data["seats"]]
    if not data["games"]:
        return Report(data["game"], opening(data, bots), [], [])
    result, (fair, share) = data["result"], _fair_share(data)
    shown_columns = 3 if result["has_score"] else 2

    def standings(title: str, note: str, names: list[str], rows: list[Data]) -> Section:
        cells = [
            [name, cell(row, "win_rate", True), cell(row, "mean_score", False)][:shown_columns]
            for name, row in zip(names, rows, strict=True)
        ]
        marks = [estimate_in(row, "win_rate") for row in rows]
        headings = ["", "Win rate", "Score"][:shown_columns]
        legend = "Dots are win rates, and the dashed line is a fair share."
        return Section(title, note, headings, cells, "dots", marks, True, fair, legend=legend)

    names = [
        f"{bot}, each of {count}" if count > 1 else bot for bot, count in Counter(bots).items()
    ]
    seats = [f"{row['seat']} {row['name']}" for row in data["positions"]]
    overall = [[row["name"], cell(row, "value", row["is_rate"])] for row in data["overall"]]
    sections = [
        standings("Bots", "Each plays every deal from every seat.", names, data["bots"]),
        standings("Seats", share, seats, data["positions"]),
        Section("The game", "", ["", "Mean"], overall),
        _histogram("Scores", "Players", data["score_counts"] if result["has_score"] else []),
        _histogram("Game length, in decisions", "Games", data["length_counts"]),
        Section(
            "Where the points come from",
            "",
            ["Rule", "Points per player"],
            [[row["rule"], cell(row, "mean", False)] for row in data["points"]],
            "bars",
            [estimate_in(row, "mean") for row in data["points"]],
            reference=0,
            ranked=True,
        ),
        *_measures(data["measures"]),
        *map(_uses, data["uses"]),
    ]
    lines = opening(data, bots)
    if result["cooperative"]:  # Every seat and bot has the same wins, so they are told once.
        lines.append(share)
        del sections[:2]
    elif len(names) == 1:
        del sections[0]
    return Report(data["game"], lines, [section for section in sections if section.rows], [])


def _fair_share(data: Data) -> tuple[float, str]:
    """The win rate of a seat that is no better than another, and a sentence that explains it."""
    result, seats = data["result"], data["positions"]
    if not (result["has_teams"] or result["can_be_lost"]):
        fair = 1 / len(seats)
        return fair, f"A fair share is {number(fair, True)}. Players who tie share one win."
    fair = sum(seat["win_rate"] for seat in seats) / len(seats)
    if result["cooperative"]:
        who = "The player wins" if len(seats) == 1 else "The players win or lose together. They win"
        return fair, f"{who} {cell(seats[0], 'win_rate', True)} of games."
    sharing = "Players who tie share one win."
    if result["has_teams"]:
        sharing = "Each player of a winning team has the whole win, and teams that tie share it."
    lost = " A game that everyone loses is a win for nobody." * result["can_be_lost"]
    return fair, f"The average seat wins {number(fair, True)}. {sharing}{lost}"


def _histogram(title: str, of: str, counts: list[list[int]]) -> Section:
    if not counts:
        return Section(title, "", [], [])
    low, high = counts[0][0], counts[-1][0]
    widths = (step * 10**power for power in range(30) for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MOST_BINS)
    bins = dict.fromkeys(range(low // width, high // width + 1), 0)
    for value, count in counts:
        bins[value // width] += count
    rows = [
        [f"{n * width}" + f" to {(n + 1) * width - 1}" * (width > 1), f"{count:,}"]
        for n, count in bins.items()
    ]
    marks = [Estimate(count, None) for count in bins.values()]
    return Section(title, "", ["", of], rows, "histogram", marks, reference=0)


def _measures(measures: list[Data]) -> list[Section]:
    plain = [[m["name"], cell(m, "value", m["is_rate"])] for m in measures if not m["by"]]
    sections = [Section("Measures", "", ["", "Mean"], plain)]
    for measure in (m for m in measures if m["by"]):
        is_rate, parts = measure["is_rate"], [*measure["by"], measure | {"name": "in all"}]
        rows = [[part["name"], cell(part, "value", is_rate)] for part in parts]
        marks = [estimate_in(part, "value") for part in parts]
        headings = ["", "Rate" if is_rate else "Mean"]
        sections.append(Section(measure["name"], "", headings, rows, "bars", marks, is_rate, 0))
    return sections


def _uses(group: Data) -> Section:
    ranked = sorted(group["rows"], key=lambda row: (-row["use_rate"], -row["mean_uses"]))
    columns = {
        "use_rate": "Used by",
        "mean_uses": "Uses each",
        "win_rate": "Users' win rate",
    }
    if all(row["use_rate"] == row["mean_uses"] for row in ranked):
        del columns["mean_uses"]
    rows = [[r["name"], *(cell(r, key, key != "mean_uses") for key in columns)] for r in ranked]
    marks = [estimate_in(row, "win_rate") for row in ranked]
    section = Section(group["name"], "", ["", *columns.values()], rows, ranked=True)
    if not (users := sum(row["use_rate"] for row in ranked)):
        return section
    # Whoever can afford to use things is ahead, so a fair share is the wrong yardstick.
    usual = sum(row["use_rate"] * (row["win_rate"] or 0) for row in ranked) / users
    return section._replace(
        note=f"Over the whole table, users win {number(usual, True)}.",
        legend="That is the dashed line, and dots are win rates.",
        chart="dots",
        marks=marks,
        is_rate=True,
        reference=usual,
    )
