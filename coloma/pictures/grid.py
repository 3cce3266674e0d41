"""A grid of square cells, with pieces on cells and on the edges between them."""

from __future__ import annotations

from collections.abc import Sequence

from coloma.pictures.canvas import (
    FAINT,
    INK,
    WHITE,
    Canvas,
    Item,
    Style,
    colour,
    set_lines,
)

Edge = tuple[int, int, bool]
"""The left side, if upright, or else the top side, of the cell at x, y."""

_CELL, _MARGIN = 86, 32


def draw_grid(cells: Sequence[Item], edges: Sequence[Edge] = ()) -> Canvas:
    """Each cell is `at` its column and row, from 1. They may be a part of the whole grid."""
    placed = [(cell, int(cell.at[0]), int(cell.at[1])) for cell in cells if cell.at]
    columns = range(min(x for _, x, _ in placed), max(x for _, x, _ in placed) + 1)
    rows = range(min(y for _, _, y in placed), max(y for _, _, y in placed) + 1)
    canvas = Canvas(len(columns) * _CELL + _MARGIN + 16, len(rows) * _CELL + _MARGIN + 16)

    def corner(x: int, y: int) -> tuple[int, int]:
        return _MARGIN + (x - columns[0]) * _CELL, _MARGIN + (y - rows[0]) * _CELL

    label = Style(15, FAINT, bold=True)
    for x in columns:
        canvas.text(chr(ord("A") + x - 1), corner(x, 0)[0] + _CELL / 2, _MARGIN / 2, label)
    for y in rows:
        canvas.text(str(y), _MARGIN / 2, corner(0, y)[1] + _CELL / 2, label)
    for cell, x, y in placed:
        _cell(canvas, cell, *corner(x, y))
    ends = [((x, y), (x + (not upright), y + upright)) for x, y, upright in edges]
    strokes: list[str | float] = []
    for start, end in ends:
        if all(
            columns[0] <= x <= columns.stop and rows[0] <= y <= rows.stop for x, y in (start, end)
        ):
            strokes += ["M", *corner(*start), "L", *corner(*end)]
    if strokes:
        canvas.path(*strokes, stroke=INK, stroke_width=8)
        canvas.path(*strokes, stroke=WHITE, stroke_width=1.5, stroke_dasharray="5 7")
    return canvas


def _cell(canvas: Canvas, cell: Item, left: int, top: int) -> None:
    canvas.rect(left, top, _CELL, _CELL, cell.paint.light, "#b9a67c", radius=0)
    x = left + _CELL / 2
    runs = [(text, Style(12, bold=text is cell.title)) for text in (cell.title, cell.text) if text]
    if cell.icon:
        canvas.icon(cell.icon, x, top + (41 if runs else 45), 36, INK, WHITE)
        canvas.lines(set_lines(runs, _CELL - 10, 22), x, top + 70)
    else:
        canvas.lines(set_lines(runs, _CELL - 10, _CELL - 10), x, top + _CELL / 2)
    for number, marker in enumerate(cell.markers[:3]):
        canvas.badge(marker[0], left + 15, top + 16 + 18 * number, 8.5, colour(marker))
    canvas.badge(cell.badge, left + _CELL - 17, top + 17, 12.5, colour("grey"))
