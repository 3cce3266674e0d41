"""Draw a board of hexes with slashes and bars."""

from __future__ import annotations

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from coloma.language.grids import Plan, letters

Marks = dict[int, dict[int, Text]]
"""By line, then by the column where each starts."""

_ROW_HEIGHT = 3**0.5 / 2
_NARROWEST = 4


def hex_lines(
    plan: Plan, cells: dict[int, list[Text]], edges: set[tuple[int, int]] | None, room: int
) -> Iterator[Text]:
    """`cells` has the lines of each cell that is to be shown.

    If there are `edges`, as `edge_key`s, they are bold and the others are dots.
    """
    xs = [plan.centres[row][0] for row in cells]
    margin = len(str(max(plan.coordinates[row][1] for row in cells))) + 1
    left, span = min(xs) - 1, max(xs) - min(xs) + 1.5
    depths = range(len(next(iter(cells.values()))))
    used = [n for n in depths if any(lines[n] for lines in cells.values())] or [0]
    longest = max(line.cell_len for lines in cells.values() for line in lines)
    most = int((room - margin - 1) / span) // 4 * 4
    pitch = max(min((longest + 4) // 4 * 4, most), _NARROWEST)
    marks: Marks = {}

    def put(line: int, centre: float, mark: Text) -> None:
        column = margin + round((centre - left) * pitch) - mark.cell_len // 2
        marks.setdefault(line, {})[column] = mark

    def top_of(row: int) -> int:
        return round((plan.centres[row][1] - 3**-0.5) / _ROW_HEIGHT) * (len(used) + 1)

    for row, lines in cells.items():
        (x, y), top = plan.centres[row], top_of(row)
        inside = range(top + 1, top + len(used) + 1)
        for line, depth in zip(inside, used, strict=True):
            lines[depth].align("center", pitch - 1)
            put(line, x, lines[depth])
        marks[top + 1][0] = Text(str(plan.coordinates[row][1]), "dim")
        sides = [
            (-0.25, -0.5, "/", [top]), (0.25, -0.5, "\\", [top]),
            (-0.5, 0, "|", inside), (0.5, 0, "|", inside),
            (-0.25, 0.5, "\\", [inside.stop]), (0.25, 0.5, "/", [inside.stop]),
        ]  # fmt: skip
        for across, down, sign, where in sides:
            is_drawn = edge_key((x + across, y + down * _ROW_HEIGHT)) in (edges or ())
            mark = Text(sign if is_drawn or edges is None else ".", "bold" if is_drawn else "dim")
            for line in where:
                put(line, x + across, mark)
    for column, row, lean in _heads(plan, cells):
        line = top_of(row) + (len(used) + 2 if plan.from_bottom else -1)
        put(line, plan.centres[row][0] - lean, Text(letters(column).upper(), "dim"))
    for line in sorted(marks):
        drawn = Text()
        for start, mark in sorted(marks[line].items()):
            drawn += Text(" " * (start - cell_len(drawn.plain))) + mark
        yield drawn


def edge_key(centre: tuple[float, float]) -> tuple[int, int]:
    return round(centre[0] * 4), round((centre[1] - 3**-0.5) / _ROW_HEIGHT * 2)


def _heads(plan: Plan, cells: dict[int, list[Text]]) -> Iterator[tuple[int, int, float]]:
    """Each column's first cell, and how far to its left the column's letter belongs."""
    columns: dict[int, list[int]] = {}
    for row in cells:
        columns.setdefault(plan.coordinates[row][0], []).append(row)
    across = [[plan.centres[row][0] for row in rows] for rows in columns.values()]
    zigzags = any(len(set(xs)) < len(xs) for xs in across)
    for column, rows in columns.items():
        yield column, rows[0], 0 if zigzags else 0.5
