"""A square grid as ordinary tables: its cells and, if named, their edges, corners and lines."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

Point = tuple[int, int]
Rows = dict[str, dict[str, Any]]
Shape = dict[str, str]

_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_AROUND = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)


def grid_tables(name: str, grid: dict[str, Any]) -> dict[str, tuple[Shape, Rows]]:
    """Each generated table's column types and rows.

    Points are in half cells: a cell has two odd coordinates, a corner none, an edge one.
    """
    width, height = grid["width"], grid["height"]
    points = [(x, y) for y in range(2 * height + 1) for x in range(2 * width + 1)]
    cells = {p: _cell_id(p) for p in points if p[0] % 2 and p[1] % 2}
    edges = {p: _border_id(p, cells) for p in points if (p[0] + p[1]) % 2}
    corners = {p: _border_id(p, cells) for p in points if not (p[0] % 2 or p[1] % 2)}
    parts = {"cells": cells, "edges": edges, "corners": corners}
    names = {"cells": name} | {part: grid[part] for part in ("edges", "corners") if part in grid}
    double = [(2 * dx, 2 * dy) for dx, dy in _SIDES]

    tables: dict[str, tuple[Shape, Rows]] = {}
    for part, table in names.items():
        shape = {"x": "number", "y": "number", "beside": f"list of {table}"}
        shape |= {other: f"list of {names[other]}" for other in names if other != part}
        rows: Rows = {}
        for point, row_id in parts[part].items():
            x, y = point
            row: dict[str, Any] = {"name": _name(row_id), "x": x // 2 + 1, "y": y // 2 + 1}
            if part == "edges":
                ends = [end for end in _near(point, _SIDES) if end in corners]
                meeting = [p for end in ends for p in _near(end, _SIDES) if p != point]
                row |= {"beside": _ids(meeting, edges), "upright": x % 2 == 0}
                shape["upright"] = "flag"
            else:
                row["beside"] = _ids(_near(point, double), parts[part])
            if part == "cells":
                row["around"] = _ids(_near(point, [(2 * a, 2 * b) for a, b in _AROUND]), cells)
                shape["around"] = f"list of {table}"
            for other in names.keys() - {part}:
                row[other] = _ids(_near(point, _AROUND), parts[other])
            rows[row_id] = row
        tables[table] = shape, rows
    if "lines" in grid:
        length = grid.get("line_length", min(width, height))
        tables[grid["lines"]] = {"cells": f"list of {name}"}, _lines(cells, length)
    return tables


def _near(point: Point, offsets: Iterable[Point]) -> list[Point]:
    return [(point[0] + dx, point[1] + dy) for dx, dy in offsets]


def _ids(points: Iterable[Point], among: dict[Point, str]) -> list[str]:
    return [among[point] for point in points if point in among]


def _cell_id(point: Point) -> str:
    return f"{chr(ord('a') + point[0] // 2)}{point[1] // 2 + 1}"


def _border_id(point: Point, cells: dict[Point, str]) -> str:
    """Named after the cell below or to the right of it, where there is one: `c4_north`."""
    dx, dy = next(step for step in _AROUND[::-1] if _near(point, [step])[0] in cells)
    side = ("south", "", "north")[dy + 1] + ("east", "", "west")[dx + 1]
    return f"{cells[point[0] + dx, point[1] + dy]}_{side}"


def _name(row_id: str) -> str:
    return row_id.capitalize().replace("_", " ")


def _lines(cells: dict[Point, str], length: int) -> Rows:
    rows: Rows = {}
    for point in cells:
        for dx, dy in ((2, 0), (0, 2), (2, 2), (-2, 2)):
            line = _ids(_near(point, [(dx * i, dy * i) for i in range(length)]), cells)
            if len(line) == length:
                name = f"{line[0]} to {line[-1]}"
                rows[name.replace(" ", "_")] = {"name": name.title(), "cells": line}
    return rows
