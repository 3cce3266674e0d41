"""Find a sheet's row of headings, and what each of its columns holds."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from coloma.document.errors import Location, SheetColumn, error, suggest
from coloma.document.nodes import Node
from coloma.document.sheets.grid import Grid, Row
from coloma.document.sheets.shapes import Names, Shape, key

_NOTES = re.compile(r"[#_(]|(.*\W)?(notes?|comments?|remarks?|todo|status|art|image)\b", re.I)
_QUANTITY = ("copies", "quantity", "qty", "count")


class Target(NamedTuple):
    column: str
    part: str = ""
    """For amounts that are spread over several columns, the row that this one counts."""


@dataclass
class Layout:
    grid: Grid
    row: Row
    """The headings. Where they take two rows, the lower."""
    headings: dict[int, str]
    targets: dict[int, Target] = field(default_factory=dict)
    doubtful: dict[int, list[str]] = field(default_factory=dict)
    """Headings that could be part of several amounts."""

    def at(self, row: int, column: int) -> Location:
        return Location(self.grid.file, row, SheetColumn(column, self.headings.get(column, "")))

    def unread(self) -> dict[int, str]:
        """The headings that name no column of the table, and do not say that they are notes."""
        others = ((n, text) for n, text in self.headings.items() if n not in self.targets)
        return {column: text for column, text in others if not _NOTES.match(text)}


class Headings:
    """Every heading that a table's sheet may have."""

    def __init__(
        self, table: str, shapes: dict[str, Shape], copies: str, names: Callable[[str], Names]
    ) -> None:
        self._table, self._names = table, names
        self._amounts = {name: s.of for name, s in shapes.items() if s.kind == "amounts"}
        self._exact = {key(name): name for name in ("id", *shapes)}
        one = key(table).removesuffix("s")
        self._loose = {k.removesuffix("s"): name for k, name in self._exact.items()}
        self._loose |= {f"{one}id": "id"} | dict.fromkeys(_QUANTITY if copies else (), copies)
        self._loose = dict.fromkeys((f"{one}name", one, "title"), "name") | self._loose
        self._optional = {name for name, shape in shapes.items() if shape.default}

    def layout(self, grids: list[Grid], tab: Node | None) -> Layout:
        """The reading, and the row in it, with the most headings that the table knows."""
        named = [grid for grid in grids if grid.tab and key(grid.tab) == self._wanted(tab)]
        if tab and not named:
            hint = suggest(tab.text, [grid.tab for grid in grids])
            raise error(tab.at, f"The workbook has no tab '{tab.text}'.{hint}")
        grids = named or grids
        best = [max(self._layouts(grid), key=_merit) for grid in grids if grid.head]
        found = max(best, key=_merit, default=None)
        if not (found and found.targets):
            problem = next((grid.problem for grid in grids if grid.problem), None)
            at = Location(grids[0].file if grids else self._table)
            cause = f"No row near the top has the headings of {self._table}, such as 'Name'."
            raise problem or error(at, cause if best else "This sheet is empty.")
        rivals = [other.grid.tab for other in best if _merit(other)[0] == _merit(found)[0]]
        if found.grid.tab and len(rivals) > 1:
            cause = f"The tabs '{rivals[0]}' and '{rivals[1]}' could both hold {self._table}."
            at = Location(found.grid.file, found.row.number)
            raise error(at, f"{cause} Choose one beside 'sheet', as in 'tab: {rivals[0]}'.")
        return found

    def _wanted(self, tab: Node | None) -> str:
        return key(tab.text if tab else self._table)

    def _layouts(self, grid: Grid) -> Iterator[Layout]:
        for above, row in zip([None, *grid.head], grid.head, strict=False):
            texts = _texts(row)
            yield self._matched(Layout(grid, row, texts))
            if above and (joined := self._under_amounts(_texts(above), texts)):
                yield self._matched(Layout(grid, row, joined))

    def _under_amounts(self, above: dict[int, str], texts: dict[int, str]) -> dict[int, str] | None:
        """Headings in two rows: Cost, merged across, and under it Wood and Stone."""
        joined, group, found = above | texts, "", False
        for column in sorted(joined):
            group = self._exact.get(key(above[column]), "") if column in above else group
            if group in self._amounts and self._part(group, texts.get(column, "")):
                joined[column], found = f"{group} {texts[column]}", True
        return joined if found else None

    def _part(self, amounts: str, text: str) -> str | None:
        return self._names(self._amounts[amounts]).find(text)

    def _matched(self, layout: Layout) -> Layout:
        targets, headings = layout.targets, layout.headings
        for column, text in headings.items():
            if name := self._exact.get(key(text)):
                targets[column] = Target(name)
            elif target := next(self._parts(key(text)), None):
                targets[column] = target
        taken = {target.column for target in targets.values()}
        for column, text in headings.items():
            if column in targets or _NOTES.match(text):
                continue
            free = [name for name in self._amounts if name not in taken and self._part(name, text)]
            free = [name for name in free if name not in self._optional] or free
            bare = key(re.sub(r"\(.*", "", text, flags=re.S))
            name = self._loose.get(bare) or self._loose.get(bare.removesuffix("s"))
            if free:
                targets[column] = Target(free[0], self._part(free[0], text) or "")
                layout.doubtful |= {column: free} if free[1:] else {}
            elif name and name not in {target.column for target in targets.values()}:
                targets[column] = Target(name)
        layout.targets = dict(sorted(targets.items()))
        return layout

    def _parts(self, heading: str) -> Iterator[Target]:
        """`Cost: wood`, or `Wood cost`."""
        for name in self._amounts:
            for rest in (heading.removeprefix(key(name)), heading.removesuffix(key(name))):
                if rest != heading and (part := self._part(name, rest)):
                    yield Target(name, part)


def _texts(row: Row) -> dict[int, str]:
    first = list(row.cells.items())[:1000]
    return {column: " ".join(cell.text[:100].split()) for column, cell in first}


def _merit(layout: Layout) -> tuple[int, bool, bool]:
    """A title may be one word that is also a heading."""
    return len(set(layout.targets.values())), len(layout.headings) > 1, not layout.doubtful
