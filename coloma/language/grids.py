"""A grid as ordinary tables: its cells and, if named, their edges, corners, lines and so on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coloma.document.errors import RulesError, error, unknown
from coloma.document.nodes import Node
from coloma.language.tilings import HEXES, SQUARES, Point, moved, reading_order
from coloma.language.types import FLAG, NUMBER, Type, list_of, row_of

Spot = tuple[float, float]
_TABLES = ("edges", "corners", "lines", "directions", "columns", "rows")
_FIRST_COLUMNS = ("x", "y", "beside", "around", "upright", "cells", "edges", "corners")


class Plan(NamedTuple):
    """Where a grid's cells, edges or corners lie, for drawing.

    Neighbouring cells are 1 apart, and the top left of the board is at 0, 0.
    """

    part: str
    hexes: bool
    size: Spot
    centres: tuple[Spot, ...]
    rims: tuple[tuple[Spot, ...], ...]
    """For each row, the offsets of its corners from its centre."""
    coordinates: tuple[Point, ...]
    """Each row's `x` and `y`."""
    from_bottom: bool

    def outline(self, row: int) -> list[Spot]:
        x, y = self.centres[row]
        return [(x + across, y + down) for across, down in self.rims[row]]


@dataclass
class Generated:
    names: dict[str, str]
    """Of the rows, by id."""
    columns: dict[str, tuple[Type, tuple[Any, ...]]] = field(default_factory=dict)
    plan: Plan | None = None

    def add(self, key: str, type_: Type, values: Iterable[Any]) -> None:
        self.columns[key] = type_, tuple(values)

    def give_way_to(self, own: Iterable[str]) -> None:
        """A column that the first release did not have never takes a name from a game."""
        for key in own:
            if key not in _FIRST_COLUMNS:
                self.columns.pop(key, None)


def letters(column: int) -> str:
    """1 is a, 26 is z and 27 is aa, as in a spreadsheet."""
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("a") + last)


def cell_places(grid: Node) -> dict[str, Point]:
    """Each cell's column and row, from 1."""
    outline, side = grid.option("hexes"), grid.option("side")
    given = grid.entries.keys() & {"width", "height", "side"}
    if outline in ("hexagon", "triangle") and given != {"side"}:
        raise error(grid.start, f"A {outline} has a 'side', and no 'width' or 'height'.")
    if given not in ({"side"}, {"width", "height"}):
        raise error(grid.start, "Give the grid a 'width' and a 'height', or else a 'side'.")
    across = 2 * side - 1 if outline == "hexagon" else side
    places = {
        f"{letters(x)}{y}": (x, y)
        for y in range(1, grid.option("height", across) + 1)
        for x in range(1, grid.option("width", across) + 1)
        if (outline != "hexagon" or side < x + y < 3 * side)
        and (outline != "triangle" or x + y <= side + 1)
    }
    holes = {hole.text: hole for hole in grid["without"].items} if "without" in grid else {}
    for cell, hole in holes.items():
        if cell not in places:
            raise RulesError(unknown(hole.at, f"The grid has no '{cell}'.", cell))
    if len(holes) == len(places):
        raise error(grid["without"].start, "This leaves the grid no cells.")
    return {cell: place for cell, place in places.items() if cell not in holes}


def grid_tables(name: str, grid: Node, places: dict[str, Point]) -> dict[str, Generated]:
    names = {"cells": name} | {part: grid[part].text for part in _TABLES if part in grid}
    if "diagonals" in grid and ("hexes" in grid or "directions" not in grid):
        raise error(grid["diagonals"].start, "'diagonals' needs square cells and 'directions'.")
    for part, table in names.items():
        if part in _TABLES[3:] and list(names.values()).count(table) > 1:
            raise error(grid[part].at, f"'{table}' is already the name of a table.")
    return {names[part]: table for part, table in _Grid(grid, names, places).tables().items()}


class _Grid:
    """Works in the points of its tiling, with row 1 at the top even if it is shown lowest."""

    def __init__(self, grid: Node, names: dict[str, str], places: dict[str, Point]) -> None:
        self.grid, self.names, self.places = grid, names, places
        self.tiling = HEXES if "hexes" in grid else SQUARES
        self.down = -1 if grid.option("from_bottom") else 1
        staggered = grid.option("hexes") == "rectangle"
        centres = (self.tiling.centre(x - (y - 1) // 2 * staggered, y) for x, y in places.values())
        self.cells = {centre: row for row, centre in enumerate(centres)}

    def tables(self) -> dict[str, Generated]:
        tables = self._parts()
        cells = tables["cells"]
        if "lines" in self.names:
            tables["lines"] = self._lines(cells)
        if "directions" in self.names:
            tables["directions"] = self._directions(cells)
        for axis, part in enumerate(("columns", "rows")):
            if part in self.names:
                tables[part] = self._strips(cells, part, axis)
        for key, leap in self.grid.section("leaps").items():
            if key in cells.columns:
                raise error(leap.start, f"Every row of {self.names['cells']} already has '{key}'.")
            cells.add(key, self._list("cells"), self._near(self.tiling.leaps(*leap.plain())))
        return tables

    def _list(self, part: str) -> Type:
        return list_of(row_of(self.names[part]))

    def _shown(self, offsets: dict[str, Point]) -> dict[str, Point]:
        """North is always up the page."""
        return {name: (x, y * self.down) for name, (x, y) in offsets.items()}

    def _near(self, offsets: Iterable[Point]) -> Iterable[tuple[int, ...]]:
        return _neighbours(self.cells, offsets, self.cells)

    def _parts(self) -> dict[str, Generated]:
        tiling, ids = self.tiling, list(self.places)
        cells = Generated({cell: cell.capitalize() for cell in ids})
        cells.plan = self._plan("cells", self.cells, list(self.places.values()))
        self._place(cells)
        cells.add("beside", self._list("cells"), self._near(tiling.steps(False).values()))
        tables, points = {"cells": cells}, {"cells": self.cells}
        if {"edges", "corners"} & self.names.keys():
            for part, offsets in (("edges", tiling.sides), ("corners", tiling.corners)):
                tables[part], points[part] = self._borders(part, self._shown(offsets))
            self._join(tables, points)
        if {"edges", "directions"} <= self.names.keys():
            sides, edges = self._shown(tiling.sides).values(), points["edges"]
            clockwise = (tuple(edges[moved(cell, side)] for side in sides) for cell in self.cells)
            cells.add("sides", self._list("edges"), clockwise)
        cells.add("around", self._list("cells"), self._near(tiling.steps(True).values()))
        return {part: table for part, table in tables.items() if part in self.names}

    def _borders(self, part: str, offsets: dict[str, Point]) -> tuple[Generated, dict[Point, int]]:
        """Each is named after the last cell that it touches: `c4_north`."""
        owners = {
            moved(centre, offset): (cell, side)
            for centre, cell in zip(self.cells, self.places, strict=True)
            for side, offset in offsets.items()
        }
        points = {point: row for row, point in enumerate(sorted(owners, key=reading_order))}
        named = [owners[point] for point in points]
        table = Generated({f"{cell}_{side}": f"{cell.capitalize()} {side}" for cell, side in named})
        if self.tiling is SQUARES:
            coordinates = [((x + 1) // 2, (y + 1) // 2) for x, y in points]
        else:
            coordinates = [self.places[cell] for cell, _ in named]
        table.plan = self._plan(part, points, coordinates)
        self._place(table)
        return table, points

    def _ends(self) -> dict[Point, Point]:
        """From the offset of each side to that of one of its ends, as seen from its middle."""
        pairs = zip(self.tiling.sides.values(), self.tiling.corners.values(), strict=True)
        return {side: moved(corner, side, -1) for side, corner in pairs}

    def _join(self, tables: dict[str, Generated], points: dict[str, dict[Point, int]]) -> None:
        sides, corners = self.tiling.sides.values(), self.tiling.corners.values()
        offsets = {"edges": sides, "corners": corners, "": self._ends().values()}
        touching = {
            (part, other): tuple(
                _neighbours(points[part], offsets[_outer(part, other)], points[other])
            )
            for part in points
            for other in points
            if part != other
        }
        ends, meeting = touching["edges", "corners"], touching["corners", "edges"]
        beside = {
            "edges": (_via(edge, ends, meeting) for edge in range(len(ends))),
            "corners": (_via(corner, meeting, ends) for corner in range(len(meeting))),
        }
        for part in beside.keys() & self.names.keys():
            tables[part].add("beside", self._list(part), beside[part])
        for (part, other), values in touching.items():
            if other in self.names:
                tables[part].add(other, self._list(other), values)
        across = [x for x, _ in points["corners"]]
        tables["edges"].add("upright", FLAG, (across[a] == across[b] for a, b in ends))

    @staticmethod
    def _place(table: Generated) -> None:
        assert table.plan
        for axis, key in enumerate("xy"):
            table.add(key, NUMBER, (place[axis] for place in table.plan.coordinates))

    def _plan(self, part: str, points: Iterable[Point], coordinates: list[Point]) -> Plan:
        (across, down), corners = self.tiling.unit, self.tiling.corners.values()

        def scaled(offsets: Iterable[Point]) -> tuple[Spot, ...]:
            return tuple((x * across, y * down * self.down) for x, y in offsets)

        xs, ys = zip(*scaled(self.cells), strict=True)
        half_width, half_height = map(max, zip(*scaled(corners), strict=True))
        left, top = min(xs) - half_width, min(ys) - half_height
        size = max(xs) + half_width - left, max(ys) + half_height - top
        centres = tuple((x - left, y - top) for x, y in scaled(points))
        rims = (scaled(corners if part == "cells" else [(0, 0)]),) * len(centres)
        if part == "edges":
            ends = {side: scaled([(x, y), (-x, -y)]) for side, (x, y) in self._ends().items()}
            rims = tuple(
                next(ends[side] for side in ends if moved(point, side, -1) in self.cells)
                for point in points
            )
        hexes = self.tiling is HEXES
        return Plan(part, hexes, size, centres, rims, tuple(coordinates), self.down < 0)

    def _rays(self, step: Point) -> list[tuple[int, ...]]:
        """By cell, the cells that lie straight on from it, as far as a hole or the rim."""
        rays: list[tuple[int, ...]] = [()] * len(self.cells)
        further_first = reading_order(step) > (0, 0)
        for centre in reversed(self.cells) if further_first else self.cells:
            if (onward := self.cells.get(moved(centre, step))) is not None:
                rays[self.cells[centre]] = (onward, *rays[onward])
        return rays

    def _lines(self, cells: Generated) -> Generated:
        grid, ids = self.grid, list(self.places)
        shorter = min(grid[key].value for key in ("width", "height", "side") if key in grid)
        length, steps = grid.option("line_length", shorter), self.tiling.steps(True)
        ways = [way for way in ("east", "south", "southeast", "southwest") if way in steps]
        rays = [self._rays(steps[way]) for way in ways]
        runs = ((cell, *ray[cell][: length - 1]) for cell in range(len(ids)) for ray in rays)
        lines = {f"{ids[run[0]]}_to_{ids[run[-1]]}": run for run in runs if len(run) == length}
        table = Generated({line: line.replace("_", " ").title() for line in lines})
        table.add("cells", self._list("cells"), lines.values())
        through: list[list[int]] = [[] for _ in ids]
        for line, run in enumerate(lines.values()):
            for cell in run:
                through[cell].append(line)
        cells.add("lines", self._list("lines"), map(tuple, through))
        return table

    def _directions(self, cells: Generated) -> Generated:
        steps = self._shown(self.tiling.steps(self.grid.option("diagonals", False)))
        table, count = Generated({name: name for name in steps}), len(steps)
        for key, turn in (("opposite", count // 2), ("left", -1), ("right", 1)):
            turned = ((way + turn) % count for way in range(count))
            table.add(key, row_of(self.names["directions"]), turned)
        table.add("diagonal", FLAG, (name not in self.tiling.sides for name in steps))
        rays = list(map(self._rays, steps.values()))
        for name, by_cell in zip(steps, rays, strict=True):
            cells.add(name, row_of(self.names["cells"]), (r[0] if r else None for r in by_cell))
        cells.add("rays", list_of(self._list("cells")), zip(*rays, strict=True))
        return table

    def _strips(self, cells: Generated, part: str, axis: int) -> Generated:
        """The grid's columns or its rows."""
        noun, numbers = part.removesuffix("s"), [place[axis] for place in self.places.values()]
        members: dict[int, list[int]] = {number: [] for number in sorted(numbers)}
        for cell, number in enumerate(numbers):
            members[number].append(cell)
        labels = [str(number) if axis else letters(number) for number in members]
        table = Generated({f"{noun}_{label}": label.capitalize() for label in labels})
        table.add("cells", self._list("cells"), map(tuple, members.values()))
        cells.add(noun, row_of(self.names[part]), map(list(members).index, numbers))
        return table


def _outer(part: str, other: str) -> str:
    """Of two parts, the one that lies round a cell, if the other is the cells."""
    return other if part == "cells" else part if other == "cells" else ""


def _neighbours(
    points: Iterable[Point], offsets: Iterable[Point], among: dict[Point, int]
) -> Iterable[tuple[int, ...]]:
    ordered = sorted(set(offsets), key=reading_order)
    for x, y in points:
        found = [among.get((x + across, y + down)) for across, down in ordered]
        yield tuple([row for row in found if row is not None])


def _via(
    row: int, out: tuple[tuple[int, ...], ...], back: tuple[tuple[int, ...], ...]
) -> tuple[int, ...]:
    return tuple([other for between in out[row] for other in back[between] if other != row])
