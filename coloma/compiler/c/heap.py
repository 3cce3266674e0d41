"""Python's values as cells of the run time's heap, and back.

A *record* is a list whose first cell numbers its shape, which gives the types of the others. The
first shapes are those of the points, so a position is a record as it stands.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from coloma.compiler import form
from coloma.compiler.c.values import CELL, LENGTH_BITS, LONGEST, UnsupportedError
from coloma.compiler.layout import SEATED, Layout
from coloma.language.types import FLAG, NUMBER, PLAYER, TEXT, Type, list_of
from coloma.language.vocabulary import Parts, Vocabulary

HEAP = (1 << 32 - LENGTH_BITS) - 1
POOL = 3 << 18
"""Play allocates below this. Fixed values lie from here on."""
_MOST_WRITTEN = CELL >> LENGTH_BITS


class Shape(NamedTuple):
    fields: tuple[Type, ...]
    parts: Parts | None = None
    """For a text with blanks."""


def handle(place: int, length: int) -> int:
    """It is stored as a signed cell."""
    return ((place << LENGTH_BITS | length) ^ CELL) - CELL


class Heap:
    """The shapes of one game's records, and the pool of its fixed values, which only grows."""

    def __init__(self, points: Sequence[form.Point], layout: Layout, words: Vocabulary) -> None:
        self.slots = [NUMBER] * SEATED + [list_of(PLAYER)]
        for variable in layout.first:
            self.slots += [variable.type] * variable.count
        self.shapes = [Shape((form.POSITION, *(n.type for n in point.names))) for point in points]
        self.earlier_state = self.shape(Shape(tuple(self.slots)))
        self._spelt_text = self.shape(Shape((list_of(NUMBER),)))
        self._fixed_text = self.shape(Shape(()))
        self.pool: list[int] = []
        self._handles: dict[str | tuple[int, ...], int] = {}
        self._texts: dict[int, str] = {}
        self._fill = words.fill

    def shape(self, shape: Shape) -> int:
        self.shapes.append(shape)
        return len(self.shapes) - 1

    def fixed(self, value: Any) -> int:
        """A value's cell. Equal texts have the same one."""
        if not isinstance(value, tuple | str):
            if not -CELL <= (cell := -1 if value is None else int(value)) < CELL:
                raise UnsupportedError("a list with a number of more than 32 bits")
            return cell
        cells = (self._fixed_text,) if isinstance(value, str) else tuple(map(self.fixed, value))
        key = value if isinstance(value, str) else cells
        if key not in self._handles:
            if len(cells) > LONGEST or POOL + len(self.pool) + len(cells) >= HEAP:
                raise UnsupportedError("fixed lists of this size")
            self._handles[key] = handle(POOL + len(self.pool), len(cells))
            self.pool += cells
            if isinstance(value, str):
                self._texts[self._handles[key]] = value
        return self._handles[key]

    def written(self, value: Any, cells: array[int]) -> int:
        """A value's cell, with all that it holds added to `cells`. It raises `OverflowError`."""
        if type(value) is not tuple:
            if type(value) is not str:
                return -1 if value is None else int(value)
            if value in self._handles:
                return self._handles[value]
            value = self._spelt_text, tuple(map(ord, value))
        try:
            cells.fromlist([*value])  # It adds all or nothing.
        except TypeError:
            cells.fromlist([self.written(item, cells) for item in value])
        if (length := len(value)) > LONGEST or (end := len(cells)) >= _MOST_WRITTEN:
            raise OverflowError
        return end - length << LENGTH_BITS | length

    def read(self, cell: int, type_: Type, cells: Sequence[int]) -> Any:
        if type_ == NUMBER:
            return cell
        if type_ == FLAG:
            return bool(cell)
        if cell == -1 or type_.optional:
            return None if cell == -1 else cell
        if type_ == TEXT and cell in self._texts:
            return self._texts[cell]
        place = (cell & 2 * CELL - 1) >> LENGTH_BITS
        source, place = (cells, place) if place < POOL else (self.pool, place - POOL)
        items = source[place : place + (cell & LONGEST)]
        if type_.kind in ("list", "amounts"):
            return tuple([self.read(item, type_.item or NUMBER, cells) for item in items])
        shape = self.shapes[items[0]]
        fields = [self.read(*field, cells) for field in zip(items[1:], shape.fields, strict=True)]
        if type_ != TEXT:
            return items[0], *fields
        return self._fill(shape.parts, fields) if shape.parts else "".join(map(chr, fields[0]))
