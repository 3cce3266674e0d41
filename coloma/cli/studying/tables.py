"""Print a report in the terminal."""

from __future__ import annotations

import re

from rich import box
from rich.console import JustifyMethod
from rich.table import Table

from coloma.cli.terminal import out, say, text
from coloma.lab.charts import Scale
from coloma.lab.estimates import Estimate
from coloma.lab.report import Report, Section

_MOST_ROWS = 24
_PLOT_WIDTH = 24
_RANGE = re.compile(r"\(([0-9.,]+) to ")


def print_report(report: Report) -> None:
    say(report.title, "bold")
    for line in report.lines:
        say(line)
    for section in report.sections:
        say(f"\n{section.title}", "bold")
        if section.note:
            say(section.note, "dim")
        _print_table(section)
    for place, line in enumerate(report.verdict):
        say(f"  {line}" if place else f"\n{line}", "" if place else "bold")


def _print_table(section: Section) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim", padding=(0, 0, 0, 1))
    for place, heading in enumerate(section.headings):
        side: JustifyMethod = "right" if place else "left"
        table.add_column(text(heading), justify=side, overflow="fold", no_wrap=place > 0)
    rows = section.rows
    if max(len("  ".join(row)) for row in rows) >= out.width - 4:
        rows = [[name, *(_RANGE.sub(r"(\1-", cell) for cell in cells)] for name, *cells in rows]
    if section.chart in ("histogram", "line") or (section.chart and section.essential):
        table.add_column(no_wrap=True, overflow="crop")
        rows = [[*row, _plot(section, mark)] for row, mark in zip(rows, section.marks, strict=True)]
    if (hidden := len(rows) - _MOST_ROWS) > 1 and not section.essential:
        cut = _MOST_ROWS - 5 * section.ranked
        rows = [*rows[:cut], [f"({hidden} more in --html)"], *rows[cut + hidden :]]
    for row in rows:
        table.add_row(*map(text, row))
    out.print(table)


def _plot(section: Section, mark: Estimate | None) -> str:
    scale = Scale.of(section)
    block, dot, dash, rule = "#o-|" if out.options.ascii_only else "█●─┊"

    def column(value: float) -> int:
        return round(scale.share(value) * (_PLOT_WIDTH - 1))

    if mark is None:
        return ""
    if section.chart == "histogram":
        return block * column(mark.value)
    cells = [" "] * _PLOT_WIDTH
    low, high = map(column, mark.interval or (mark.value, mark.value))
    cells[low : high + 1] = dash * (high + 1 - low)
    if section.reference is not None:
        cells[column(section.reference)] = rule
    cells[column(mark.value)] = dot
    return "".join(cells)
