"""A section's marks as SVG. Only numbers go in, so there is nothing to escape."""

from __future__ import annotations

import math
from typing import NamedTuple

from coloma.lab.estimates import Estimate
from coloma.lab.report import Section

_MOST_LABELS = 10


class Scale(NamedTuple):
    low: float
    high: float

    @classmethod
    def of(cls, section: Section) -> Scale:
        values = [v for mark in section.marks if mark for v in (mark.value, *(mark.interval or ()))]
        values += [] if section.reference is None else [section.reference]
        low, high = min(values, default=0), max(values, default=0)
        return cls(low, high if high > low else low + 1)

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def ticks(self) -> list[float]:
        span = self.high - self.low
        unit = 10.0 ** math.floor(math.log10(span / 5))
        step = next(unit * m for m in (1, 2, 5, 10) if span / (unit * m) <= 5)
        return [n * step for n in range(math.ceil(self.low / step), int(self.high // step) + 1)]


def _line(kind: str, x1: str | float, y1: float, x2: str | float, y2: float) -> str:
    return f'<line class="{kind}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>'


def _tick_text(value: float, is_rate: bool) -> str:
    return f"{100 * value:g}%" if is_rate else f"{value:g}"


def _across(scale: Scale, value: float) -> str:
    return f"{6 + 88 * scale.share(value):.2f}%"


def row_chart(section: Section, scale: Scale, mark: Estimate | None) -> str:
    """One row's bar or dot, with its interval. The rows of a table share a scale."""
    parts = []
    if mark and section.chart != "dots":
        left, right = sorted((0, mark.value))
        width = 88 * (scale.share(right) - scale.share(left))
        kind = "bar loss" if mark.value < 0 else "bar"
        where = f'x="{_across(scale, left)}" y="6" width="{width:.2f}%" height="14"'
        parts.append(f'<rect class="{kind}" {where}/>')
    if section.reference is not None:
        x = _across(scale, section.reference)
        parts.append(_line("reference", x, 0, x, 26))
    if mark and mark.interval:
        low, high = (_across(scale, end) for end in mark.interval)
        parts.append(_line("interval", low, 13, high, 13))
    if mark and section.chart == "dots":
        parts.append(f'<circle cx="{_across(scale, mark.value)}" cy="13" r="4"/>')
    return f'<svg width="100%" height="26" aria-hidden="true">{"".join(parts)}</svg>'


def axis(section: Section, scale: Scale) -> str:
    ticks, labels = scale.ticks(), ""
    for place, tick in enumerate(ticks):
        kind = "minor" if place % 2 and len(ticks) > 2 else "major"
        where = f'x="{_across(scale, tick)}" y="14"'
        labels += f'<text class="{kind}" {where}>{_tick_text(tick, section.is_rate)}</text>'
    return f'<svg width="100%" height="18" aria-hidden="true">{labels}</svg>'


def line_chart(section: Section) -> str:
    """A figure against the swept value, in a band that is its interval."""
    values = [int(row[0]) for row in section.rows]
    across, up = Scale(values[0], max(values[-1], values[0] + 1)), Scale.of(section)

    def x(value: float) -> float:
        return round(70 + 550 * across.share(value), 1)

    def y(value: float) -> float:
        return round(200 - 185 * up.share(value), 1)

    parts = []
    for tick in up.ticks():
        parts.append(_line("grid", 60, y(tick), 630, y(tick)))
        parts.append(f'<text x="30" y="{y(tick) + 4}">{_tick_text(tick, section.is_rate)}</text>')
    labelled = values if len(values) <= _MOST_LABELS else across.ticks()
    parts += [f'<text x="{x(value)}" y="228">{value:g}</text>' for value in labelled]
    points = [(x(value), mark) for value, mark in zip(values, section.marks, strict=True) if mark]
    lower = [f"{at},{y(mark.interval[0])}" for at, mark in points if mark.interval]
    upper = [f"{at},{y(mark.interval[1])}" for at, mark in points if mark.interval]
    parts.append(f'<polygon class="band" points="{" ".join(lower + upper[::-1])}"/>')
    if section.reference is not None:
        parts.append(_line("reference", 60, y(section.reference), 630, y(section.reference)))
    middle = " ".join(f"{at},{y(mark.value)}" for at, mark in points)
    parts.append(f'<polyline points="{middle}"/>')
    parts += [f'<circle cx="{at}" cy="{y(mark.value)}" r="4"/>' for at, mark in points]
    return f'<svg class="plot" viewBox="0 0 640 236" aria-hidden="true">{"".join(parts)}</svg>'
