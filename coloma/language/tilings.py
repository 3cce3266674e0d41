"""The geometry of square and hex cells, in whole numbers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

Point = tuple[int, int]
"""Across, then down."""


class Tiling(NamedTuple):
    """Offsets are from a cell's centre, and go clockwise."""

    sides: dict[str, Point]
    """To the middle of each edge. The next cell is twice as far."""
    corners: dict[str, Point]
    next_row: Point
    """To the cell of the same column in the next row."""
    unit: tuple[float, float]
    """The size of one step across and one down, if neighbouring cells are 1 apart."""

    def centre(self, column: int, row: int) -> Point:
        return 2 * self.sides["east"][0] * column + self.next_row[0] * row, self.next_row[1] * row

    def steps(self, diagonals: bool) -> dict[str, Point]:
        """To each next cell, clockwise. Hexes that share a corner share an edge too."""
        offsets = self.sides
        if diagonals and self is SQUARES:
            pairs = zip(self.sides.items(), self.corners.items(), strict=True)
            offsets = dict(one for pair in pairs for one in pair)
        return {name: (2 * x, 2 * y) for name, (x, y) in offsets.items()}

    def leaps(self, ahead: int, aside: int) -> Iterator[Point]:
        """So many cells in any direction, then so many in the next one, to the left or right."""
        steps = list(self.steps(diagonals=False).values())
        for place, (x, y) in enumerate(steps):
            for turn_x, turn_y in (steps[place - 1], steps[(place + 1) % len(steps)]):
                yield ahead * x + aside * turn_x, ahead * y + aside * turn_y


SQUARES = Tiling(
    {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)},
    {"northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1)},
    (0, 2),
    (1 / 2, 1 / 2),
)
HEXES = Tiling(
    {
        "northeast": (1, -3), "east": (2, 0), "southeast": (1, 3),
        "southwest": (-1, 3), "west": (-2, 0), "northwest": (-1, -3),
    },
    {
        "north": (0, -4), "northeast": (2, -2), "southeast": (2, 2),
        "south": (0, 4), "southwest": (-2, 2), "northwest": (-2, -2),
    },
    (2, 6),
    (1 / 4, 3**0.5 / 12),
)  # fmt: skip


def moved(point: Point, offset: Point, times: int = 1) -> Point:
    return point[0] + offset[0] * times, point[1] + offset[1] * times


def reading_order(point: Point) -> Point:
    return point[1], point[0]
