"""A wheel of sectors, clockwise from the top, with tiles on some of them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from coloma.pictures.canvas import (
    INK,
    WHITE,
    Canvas,
    Item,
    Style,
    colour,
    fact_runs,
    height_of,
    set_lines,
)
from coloma.pictures.tokens import draw_figures

_RIM, _TILE = 22, 30
_ROOMY = 7
"""With more sectors than this, the wheel grows so that each keeps its width."""


def draw_wheel(items: Sequence[Item], centre: str) -> Canvas:
    detailed = any(item.facts or item.text for item in items)
    radius, hub = (350.0, 58) if detailed else (166.0, 30)
    radius *= max(1, len(items) / _ROOMY)
    middle = radius + _RIM + 14
    canvas = Canvas(2 * middle, 2 * middle)
    sweep = math.tau / len(items)

    def point(angle: float, distance: float) -> tuple[float, float]:
        return middle + distance * math.sin(angle), middle - distance * math.cos(angle)

    canvas.circle(middle, middle, radius + _RIM, colour("brown").light, INK, stroke_width=2)
    for place, item in enumerate(items):
        angle = place * sweep
        first, last = angle - sweep / 2, angle + sweep / 2
        arc = f"A{radius:.1f} {radius:.1f} 0 0 1 "
        rim = ["{:.1f} {:.1f}".format(*point(end, radius)) for end in (first, angle, last)]
        outline = f"M{middle:.1f} {middle:.1f}L{arc.join(rim)}Z"
        with canvas.thing(item, outline):
            canvas.path(outline, fill=item.paint.light, stroke=INK, stroke_width=2)
            side = radius * min(0.56, 0.96 * math.sin(min(sweep, math.pi) / 2))
            _sector(canvas, item, point(angle, radius * 0.64), side, detailed)
            size = radius * 0.13
            draw_figures(canvas, item.tokens, *point(angle, radius * 0.29), size, size * 2.6)
    for place, item in enumerate(items):
        canvas.badge(item.badge, *point(place * sweep, radius + _RIM / 2), 19, item.paint)
    canvas.circle(middle, middle, hub if centre else hub / 3, INK, WHITE, stroke_width=3)
    style = Style(22 if detailed else 30, WHITE, serif=True)
    canvas.lines(set_lines([(centre, style)], hub * 1.7, hub * 1.3), middle, middle)
    return canvas


def _sector(canvas: Canvas, item: Item, at: tuple[float, float], side: float, full: bool) -> None:
    title = item.title, Style(27 if full else 21, item.paint.dark, serif=True)
    (x, y), tiles, width = at, _TILE * len(item.markers), side * (0.98 if full else 1.2)
    lines = set_lines([title, *fact_runs(item, 18)], width, max(20, side * 1.05 - tiles))
    canvas.lines(lines, x, y - tiles / 2)
    for number, marker in enumerate(item.markers):
        below = (height_of(lines) - tiles) / 2 + (number + 0.5) * _TILE
        _tile(canvas, marker, (x, y + below), width, item.paint.dark)


def _tile(canvas: Canvas, text: str, at: tuple[float, float], room: float, fill: str) -> None:
    lines = set_lines([(text, Style(19, WHITE, bold=True))], room - 14, _TILE - 6)
    width = max(style.width(line) for line, style, _ in lines) + 16
    canvas.rect(at[0] - width / 2, at[1] - _TILE / 2 + 1, width, _TILE - 2, fill, WHITE)
    canvas.lines(lines, *at)
