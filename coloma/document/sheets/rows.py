"""Turn the sheet of one table into its rows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

from coloma.document.errors import Fault, Faults, Location, SheetColumn, error, near_miss, warn
from coloma.document.marks import MARKS
from coloma.document.nodes import Node, located
from coloma.document.reader import Size
from coloma.document.sheets.cells import DASHES, FLAGS, NUMERAL, Cells, plain
from coloma.document.sheets.grid import Cell, Grid, Row, need_room, spend
from coloma.document.sheets.headings import Headings, Target
from coloma.document.sheets.shapes import Names, Shape, id_from, is_id, key, usual_name
from coloma.document.sheets.steps import Steps

_TEXT = Shape("text")
_BUILT_IN = dict.fromkeys(("name", "plural", "prefix", "about", "source", "reason"), _TEXT)
_MARKS = {key(mark): mark for mark in MARKS}
_NOTHING: dict[str, Any] = {
    "flag": False, "text": "", "one": "none", "player": "none",
    "list": [], "effects": [], "amounts": {},
}  # fmt: skip
"""What an empty cell is, in a column with no default."""
_COMMENT = re.compile(r"#(?![0-9])|//")
_TOTALS = ("total", "totals", "grandtotal", "subtotal", "sum")


class Sheet:
    """`old` holds the rows that a variant's sheet may change, and `written` those in YAML."""

    def __init__(
        self, name: str, table: Node, old: dict[str, Node], written: dict[str, Node], faults: Faults
    ) -> None:
        self.name, self._table, self._faults = name, table, faults
        self._old, self._written = old, written
        self._declared = {k: Shape.declared(node) for k, node in table.section("columns").items()}
        self._shapes = _BUILT_IN | self._declared
        self._copies = copies if isinstance(copies := table.option("copies"), str) else ""
        if self._copies:
            self._shapes.setdefault(self._copies, Shape("number", default=located(1, table.at)))
        self.inferred: dict[str, Node] = {}
        """The declarations of its columns, if the table has none."""
        self._kept: list[Location] = []

    def lay_out(
        self, grids: list[Grid], tab: Node | None, names: Callable[[str], Names], size: Size
    ) -> None:
        headings = Headings(self.name, self._shapes, self._copies, names)
        self._layout = layout = headings.layout(grids, tab)
        self._lines = [row for row in layout.grid.rows(size) if row.number > layout.row.number]
        self._check_headings()
        if not any(key(cell.text) in _MARKS for cell in self._column("source")):
            # A column of this name may well be about something else.
            marks = [n for n, t in layout.targets.items() if t.column in ("source", "reason")]
            for column in marks:
                del layout.targets[column], layout.headings[column]
        self._places: dict[str, dict[int, str]] = {}
        for column, target in layout.targets.items():
            self._places.setdefault(target.column, {})[column] = target.part
        self._records = dict(self._identified())
        if not (self._lines or self._faults):
            warn(
                Fault(Location(layout.grid.file, layout.row.number), "No row follows the headings.")
            )
        if not self._declared:
            self._infer_columns()

    def outline(self) -> dict[str, Node]:
        """Its rows with only their names, so that cells in any sheet can refer to them."""
        keys, at = ("name", "plural", "prefix"), self._table.at
        return {
            row_id: located({k: cell.text for k in keys if (cell := self._cell(row, k))}, at)
            for row_id, row in self._records.items()
        }

    def rows(self, names: Callable[[str], Names], steps: Steps, size: Size) -> dict[str, Node]:
        effects = [name for name, shape in self._shapes.items() if shape.kind == "effects"]
        separators = sum(cell.text.count(";") for name in effects for cell in self._column(name))
        need_room(size, Location(self._layout.grid.file), separators)
        self._cells, rows = Cells(names, steps, self._layout.grid.separator), {}
        for row_id, row in self._records.items():
            at = self._at(row, "id" if self._cell(row, "id") else "name")
            rows[row_id] = Node(dict(self._entries(row_id, row)), at)
            # Each cell has been counted once, and steps when they were read.
            inside = (cell.children() for cell in rows[row_id].value.values())
            spend(size, at, values=sum(map(len, inside)))
        self._check_absent_columns()
        if self._kept:
            cause = "An empty cell in a variant's sheet keeps the old value"
            count = f"here and in {len(self._kept) - 1} more" if self._kept[1:] else "here"
            warn(Fault(self._kept[0], f"{cause}, as {count}. To clear it, write 0 or a dash."))
        return rows

    def _at(self, row: Row, name: str) -> Location:
        return self._layout.at(row.number, next(iter(self._places.get(name, [1]))))

    def _cell(self, row: Row, name: str) -> Cell | None:
        return row.cells.get(next(iter(self._places.get(name, [0]))))

    def _column(self, name: str) -> list[Cell]:
        columns = [n for n, target in self._layout.targets.items() if target.column == name]
        return [row.cells[n] for row in self._lines for n in columns if n in row.cells]

    def _check_headings(self) -> None:
        layout, seen = self._layout, dict[Target, int]()
        for column, target in layout.targets.items():
            at = layout.at(layout.row.number, column)
            if choices := layout.doubtful.get(column):
                either = " or ".join(f"'{name} {target.part}'" for name in choices)
                raise error(at, f"This could be part of several amounts. Head it {either}.")
            whole = (n for other, n in seen.items() if other.column == target.column)
            first = next(whole, None) if not target.part else seen.get(Target(target.column))
            if first := first or seen.get(target):
                cause = f"Column {SheetColumn(first).letters} also gives '{target.column}'."
                raise error(at, f"{cause} Rename or delete one of them.")
            seen[target] = column
        if not {Target("id"), Target("name")} & seen.keys():
            at = Location(layout.grid.file, layout.row.number)
            raise error(at, "A sheet needs a column headed 'Name' or 'Id', to tell its rows apart.")

    def _identified(self) -> Iterator[tuple[str, Row]]:
        known, taken = Names(self._old | self._written), dict[str, int]()
        for row in filter(self._is_record, self._lines):
            cell = self._cell(row, "id") or self._cell(row, "name")
            at = self._at(row, "id" if self._cell(row, "id") else "name")
            text = cell.text if cell else ""
            row_id = text if self._cell(row, "id") and is_id(text) else id_from(text, self.name)
            row_id = known.called(text) or row_id
            if cell and cell.problem:
                self._faults.add(at, cell.problem)
            elif not row_id:
                self._faults.add(at, "This row needs a name or an id, with a letter or a digit.")
            elif row_id in taken:
                cause = f"Row {taken[row_id]} is also '{row_id}'."
                self._faults.add(at, f"{cause} Rename one, or give each its own id in a column Id.")
            else:
                taken[row_id] = row.number
                yield row_id, row

    def _is_record(self, row: Row) -> bool:
        layout, first = self._layout, next(iter(row.cells.values()))
        read = [row.cells[n].text for n in layout.targets if n in row.cells]
        headings = [layout.row.cells[n].text for n in layout.targets if n in layout.row.cells]
        called = [cell for cell in (self._cell(row, "id"), self._cell(row, "name")) if cell]
        # In any other column, a # may start a colour or a note.
        marked = _COMMENT.match(first.text) and not first.problem
        if not read or read == headings or (marked and (first in called or not called)):
            return False
        if not called and not any(FLAGS.get(text.lower(), True) for text in read):
            return False  # Tick boxes and sums, filled down past the last row.
        if key(first.text) in _TOTALS and row is self._lines[-1]:
            cause = "This looks like a row of totals, so it is left out."
            advice = "Start it with # to say so, or move it up to keep it."
            warn(Fault(layout.at(row.number, next(iter(row.cells))), f"{cause} {advice}"))
            return False
        if layout.grid.separator and (last := max(row.cells)) > layout.row.width:
            cause = "This row has more cells than there are headings."
            advice = f"Put quotes round a cell that has {layout.grid.separator!r} in it."
            self._faults.add(layout.at(row.number, last), f"{cause} {advice}")
            return False
        if row is self._lines[-1] and len(row.cells) == 1 < len(layout.headings):
            self._doubt_last_line(row)
        return True

    def _doubt_last_line(self, row: Row) -> None:
        if self._lines[1:] and self._lines[-2].number < row.number - 1:
            cause = f"This is read as one of the {self.name}. If it is a note, start it with #."
            warn(Fault(self._layout.at(row.number, next(iter(row.cells))), cause))

    def _infer_columns(self) -> None:
        layout = self._layout
        for column, heading in layout.unread().items():
            name, at = id_from(heading, self.name), layout.at(layout.row.number, column)
            cells = (row.cells.get(column) for row in self._records.values())
            texts = [plain(cell.text).lower() for cell in cells if cell and cell.text not in DASHES]
            if not (name and texts) or name in ("number", "sources", *self._shapes):
                continue
            kind = "flag" if all(text in FLAGS for text in texts) else "text"
            # One slip among numbers is a fault, not a reason to read them all as text.
            numbers = [text for text in texts if NUMERAL.fullmatch(text)]
            if 2 * len(numbers) >= len(texts) and not any(re.match(r"0\d", n) for n in numbers):
                kind = "number"
            self.inferred[name] = located({"type": kind, "default": _NOTHING.get(kind, 0)}, at)
            self._shapes[name] = Shape.declared(self.inferred[name])
            self._places[name], layout.targets[column] = {column: ""}, Target(name)

    def _entries(self, row_id: str, row: Row) -> Iterator[tuple[str, Node]]:
        for name in self._places:
            if name == "id" and name not in self._shapes:
                continue
            with self._faults.gathering():
                node = self._value(row_id, row, name)
                if node and row_id in self._old:
                    node = self._change(row_id, row, name, node)
                if node:
                    yield name, node

    def _value(self, row_id: str, row: Row, name: str) -> Node | None:
        shape, places, at = self._shapes[name], self._places[name], self._at(row, name)
        cells = {n: row.cells[n] for n in places if n in row.cells}
        if not cells:
            return self._left_empty(row_id, name, at)
        if shape.kind != "text" and all(cell.text in DASHES for cell in cells.values()):
            return located(_NOTHING.get(shape.kind, 0), at)
        if name == "source":
            text = next(iter(cells.values())).text
            return Node(_MARKS.get(key(text), text), at)
        if not any(places.values()):
            return self._cells.read(next(iter(cells.values())), shape, at)
        counts = {}
        for column, cell in cells.items():
            with self._faults.gathering():
                count = Shape("number", formula=shape.formula)
                here = self._layout.at(row.number, column)
                if cell.text not in DASHES and (node := self._cells.read(cell, count, here)).value:
                    counts[places[column]] = node
        return Node(counts, at)

    def _left_empty(self, row_id: str, name: str, at: Location) -> Node | None:
        shape, old = self._shapes[name], self._old.get(row_id)
        if name in self._written.get(row_id, ()):
            return None
        if old:
            usual = shape.default.plain() if shape.default else _NOTHING.get(shape.kind, 0)
            if name not in _BUILT_IN and old.option(name, usual) != usual:
                self._kept.append(at)
            return None
        if shape.default or name in _BUILT_IN:
            return None
        if shape.kind not in _NOTHING:
            raise error(at, f"This is empty. Fill it in, or give the column '{name}' a default.")
        return located(_NOTHING[shape.kind], at)

    def _change(self, row_id: str, row: Row, name: str, node: Node) -> Node | None:
        """What a variant would write, so that a copied sheet changes only what was edited."""
        shape, old = self._shapes[name], self._old[row_id]
        before = old.get(name) or shape.default
        if name == "name" and not before:
            return None if node.value == usual_name(row_id) else node
        if shape.kind == "amounts" and isinstance(node.value, dict) and before:
            columns = {part: column for column, part in self._places[name].items()}
            for part, count in before.children().items():
                column = columns.get("") or columns.get(part)
                if count.value and part not in node.value:
                    node.value[part] = Node(0 if column in row.cells else count.value, node.at)
                    if column and column not in row.cells:
                        self._kept.append(self._layout.at(row.number, column))
            same = all(before.option(part, 0) == n.value for part, n in node.value.items())
            return None if same else node
        return None if before and before.same_as(node) else node

    def _check_absent_columns(self) -> None:
        layout = self._layout
        unread = {key(heading): column for column, heading in layout.unread().items()}
        new = [row_id for row_id in self._records if row_id not in self._old]
        for name, shape in self._shapes.items():
            if name in _BUILT_IN:
                continue
            meant = unread.get(near_miss(key(name), unread, 0.7) or "?")
            at = layout.at(layout.row.number, meant) if meant else None
            if name in self._places:
                if shape.kind == "amounts":
                    self._doubt_parts(name, unread)
            elif not shape.default and any(name not in self._written.get(r, ()) for r in new):
                hint = "Is this it?" if at else "Add one, or give the column a default."
                at = at or Location(layout.grid.file, layout.row.number)
                self._faults.add(at, f"No column is headed '{name}'. {hint}")
            elif at:
                warn(Fault(at, f"This column is not read. Did you mean '{name}'?"))

    def _doubt_parts(self, name: str, unread: dict[str, int]) -> None:
        """`Cost: wod` among the columns of spread amounts, or `Wood` beside a whole `Cost`."""
        layout, shape = self._layout, self._shapes[name]
        ids, spread = self._cells.names(shape.of).ids, any(self._places[name].values())
        for heading in list(unread):
            meant = near_miss(heading.replace(key(name), ""), ids, 0.8)
            if meant or (spread and heading.startswith(key(name))):
                advice = f"To count it in '{name}', give each of the {shape.of} a column"
                cause = f"This column is not read. {advice}, such as '{name}: {meant or ids[0]}'."
                warn(Fault(layout.at(layout.row.number, unread.pop(heading)), cause))
