"""A game's fixed data: tables of rows, and settings, each with a declared shape."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from coloma.document import limits
from coloma.document.errors import Faults, Location, RulesError, error, unknown
from coloma.document.marks import MARK_KEYS
from coloma.document.nodes import Node, kind_of, located
from coloma.language.grids import Generated, Plan, cell_places, grid_tables
from coloma.language.types import (
    ANY,
    EFFECTS,
    FLAG,
    LIST,
    NUMBER,
    PLACE,
    TEXT,
    Type,
    parse_type,
    row_of,
)

_NAME = re.compile(r"[^\W\d]\w*")
_RESERVED = ("and", "or", "not", "in", "is", "if", "else", "for", "true", "false", "none")
COMMON_COLUMNS = {"name": TEXT, "plural": TEXT, "prefix": TEXT, "about": TEXT}
COPY_OF = "copy_of"
"""The column of a table of pieces that names the row which each is a copy of."""


@dataclass(eq=False)
class Column:
    type: Type
    declared: Node
    formula: bool = False
    generated: bool = False
    cells: list[Node] = field(default_factory=list)
    values: tuple[Any, ...] = ()
    """By row; empty for effects and formulas, whose cells are checked where they are used."""

    @property
    def runs(self) -> bool:
        return self.formula or self.type == EFFECTS

    @cached_property
    def filled(self) -> tuple[bool, ...]:
        """By row, whether the cell is not empty."""
        return tuple(bool(cell.value) for cell in self.cells)

    @property
    def default(self) -> Node | None:
        return self.declared.get("default")


@dataclass(eq=False)
class Table:
    name: str
    at: Location
    columns: dict[str, Column]
    single: bool = False
    """A group of settings: one row, written directly under the table's name."""
    generated: dict[str, str] = field(default_factory=dict)
    """The names of a grid's rows, or of pieces, by id."""
    plan: Plan | None = None
    ids: tuple[str, ...] = ()
    positions: dict[str, int] = field(default_factory=dict)
    copies: tuple[int, ...] = ()
    """By row, if the table declares them. A formula's are known once the rules are checked."""
    copies_column: str = ""
    copy_of: str = ""
    """For a table of pieces, the table whose copies they are."""

    @cached_property
    def rows(self) -> tuple[int, ...]:
        """The table as a list."""
        return tuple(range(len(self.ids)))

    def written_ids(self, document: Node) -> Collection[str]:
        """Its rows' ids, before they have been validated."""
        rows = document.get(self.name)
        if rows and isinstance(rows.value, list):  # A fault, which should not lead to others.
            return self.generated or [str(row.value) for row in rows.value]
        return self.generated or (rows.children() if rows else {})

    def position(self, row_id: str, at: Location) -> int:
        if row_id not in self.positions:
            cause = f"There is no '{row_id}' in {self.name}."
            raise RulesError(unknown(at, cause, row_id, self.ids))
        return self.positions[row_id]


def check_name(name: str, at: Location) -> str:
    if name in _RESERVED:
        raise error(at, f"'{name}' is a word of the rule language. Choose another.")
    if not (_NAME.fullmatch(name) or name.isidentifier()):
        joined = "_".join(re.findall(r"\w+", name.lower()))
        hint = f" Write '{joined}'." if _NAME.fullmatch(joined) else ""
        rule = "use letters, digits and '_', and start with a letter"
        raise error(at, f"'{name}' cannot be a name: {rule}.{hint}")
    return name


def type_node(declared: Node) -> Node:
    """A declaration is a type, or entries of which `type` is one."""
    return declared.get("type") or declared


def is_formula(declared: Node) -> bool:
    return type_node(declared).text.endswith(" formula")


def value_type_node(declared: Node) -> Node:
    """The type of the value, whether or not a formula gives it."""
    written = type_node(declared)
    return Node(written.text.removesuffix(" formula"), written.at)


def declare_tables(document: Node, taken: Collection[str], faults: Faults) -> dict[str, Table]:
    """Every table with its columns, but not yet its rows."""
    shapes: dict[str, tuple[Node, dict[str, Node]]] = {}
    generated: dict[str, Generated] = {}
    squares = 0
    for name, node in document.section("tables").items():
        shapes[name] = node, node.section("columns")
        if "grid" in node:
            squares += len(places := cell_places(node["grid"]))
            if squares > limits.GRID_CELLS:
                raise error(node.start, f"The grids have more than {limits.GRID_CELLS:,} cells.")
            for key, leap in node["grid"].section("leaps").items():
                if check_name(key, leap.start) in (*COMMON_COLUMNS, "number", *MARK_KEYS):
                    raise error(leap.start, f"Every row of {name} already has '{key}'.")
            generated |= grid_tables(name, node["grid"], places)
            shapes = {table: (node["grid"], {}) for table in generated} | shapes
    originals: dict[str, str] = {}
    for name, node in document.section("tables").items():
        if isinstance(key := node.option("copies"), str) and key not in shapes[name][1]:
            one = located({"type": "number", "default": 1}, node["copies"].at)
            shapes[name] = node, {**shapes[name][1], check_name(key, one.at): one}
        if pieces := node.get("pieces"):
            other = check_name(pieces.text, pieces.at)
            if generated.keys() & {name, other} or "pieces" in shapes.get(other, (pieces,))[0]:
                raise error(pieces.at, "Pieces copy written rows, and need a table of their own.")
            generated[other] = _pieces(name, node, shapes[name][1], document.get(name))
            shapes.setdefault(other, (pieces, {}))
            originals[other] = name
    names = set(shapes)
    for name, node in document.section("settings").items():
        if name in shapes:
            faults.add(node.start, f"'{name}' is already the name of a table.")
        shapes[name] = node, node.entries

    tables = {}
    for name, (node, columns) in shapes.items():
        table = tables[name] = Table(name, node.start, {}, single=name not in names)
        made, state = generated.get(name, Generated({})), document.find(["state", name])
        if name not in originals:
            made.give_way_to([*columns, *(state.children() if state else ())])
        given, table.generated, table.plan = made.columns, made.names, made.plan
        table.copy_of = originals.get(name, "")
        if name in taken:
            faults.add(node.start, f"'{name}' is a word of the rule language. Choose another.")
        for key, (type_, values) in given.items():
            declared = Node(str(type_), node.at)
            table.columns[key] = Column(type_, declared, generated=True, values=values)
        for key, declared in columns.items():
            with faults.gathering():
                built_in = () if table.single else (*COMMON_COLUMNS, "number", *given)
                if key in (*built_in, *MARK_KEYS):
                    raise error(declared.start, f"Every row of {name} already has '{key}'.")
                table.columns[check_name(key, declared.start)] = _column(declared, names)
    _check_size(document, tables)
    return tables


def _pieces(name: str, table: Node, columns: dict[str, Node], rows: Node | None) -> Generated:
    """A row for each copy. Rows are not validated yet, so a faulty count is taken as 1."""
    pieces, originals, key = Generated({}), list[int](), table.option("copies", 1)
    written = rows.value if rows and isinstance(rows.value, dict) else {}
    for position, (row_id, row) in enumerate(written.items()):
        count = row.option(key, columns[key].option("default")) if isinstance(key, str) else key
        count = count if type(count) is int else 1
        if len(originals) + count > limits.LIST_ITEMS:
            raise error(row.start, f"This makes more than {limits.LIST_ITEMS:,} pieces.")
        called = str(row.option("name", _name_of(row_id)))
        for number in range(1, count + 1):
            pieces.names[f"{row_id}_{number}"] = f"{called} {number}" if count > 1 else called
            originals.append(position)
    pieces.add(COPY_OF, row_of(name), originals)
    return pieces


def _name_of(row_id: str) -> str:
    return row_id.replace("_", " ").capitalize()


def _column(declared: Node, tables: Collection[str]) -> Column:
    type_ = parse_type(value_type_node(declared), tables, refused=(ANY, PLACE, LIST))
    column = Column(type_, declared, formula=is_formula(declared))
    if "takes" in declared and not column.runs:
        raise error(declared["takes"].start, "Only effects and a formula can take arguments.")
    return column


def _check_size(document: Node, tables: dict[str, Table]) -> None:
    """Defaults and amounts fill cells that nobody wrote, so a small file can ask for many."""
    rows = {name: 1 if t.single else len(t.written_ids(document)) for name, t in tables.items()}
    cells = 0
    for name, table in tables.items():
        for column in table.columns.values():
            each = rows[column.type.table] if column.type.kind == "amounts" else 1
            each += len(column.default.children()) if column.default else 0
            cells += max(rows[name], 1) * each
        if cells > limits.TABLE_CELLS:
            raise error(table.at, f"The tables have more than {limits.TABLE_CELLS:,} cells.")


def fill_tables(document: Node, tables: dict[str, Table], faults: Faults) -> None:
    rows: dict[str, dict[str, Node]] = {}
    for name, table in tables.items():
        written = document.section(name)
        if table.single:
            rows[name] = {name: document.get(name) or Node({}, table.at)}
        elif table.generated:
            rows[name] = {
                row_id: Node({"name": Node(called, table.at)}, table.at)
                for row_id, called in table.generated.items()
            }
            for row_id, row in written.items():
                if row_id in rows[name]:
                    rows[name][row_id].value.update(row.entries)
                else:
                    maker = "There is" if table.copy_of else "The grid has"
                    cause = f"{maker} no '{row_id}' in {name}."
                    faults.report(unknown(row.start, cause, row_id))
        else:
            rows[name] = written
            for row_id, row in written.items():
                with faults.gathering():
                    check_name(row_id, row.start)
        table.ids = tuple(rows[name])
        table.positions = {row_id: position for position, row_id in enumerate(table.ids)}
    for name, table in tables.items():
        for key, column in table.columns.items():
            with faults.gathering():
                if not column.generated:
                    _fill_column(table, key, column, rows[name], tables, faults)
        if not table.single:
            _add_common_columns(table, rows[name])
        has_pieces = document.find(["tables", name, "pieces"]) is not None
        if copies := document.find(["tables", name, "copies"]):
            table.copies = _copies(table, copies, has_pieces)
        elif has_pieces:
            table.copies = (1,) * len(table.ids)


def _copies(table: Table, written: Node, has_pieces: bool) -> tuple[int, ...]:
    if isinstance(written.value, int):
        return (written.value,) * len(table.ids)
    table.copies_column, column = written.text, table.columns[written.text]
    if column.type != NUMBER or (column.formula and has_pieces):
        plain = "a plain number, for pieces" if column.type == NUMBER else "a number"
        raise error(written.at, f"To give the copies, '{written.text}' must be {plain}.")
    for cell in column.cells:
        if type(cell.value) is int and not 0 <= cell.value <= limits.LIST_ITEMS:
            raise error(cell.at, f"A row has from 0 to {limits.LIST_ITEMS:,} copies.")
    return column.values


def _fill_column(
    table: Table,
    key: str,
    column: Column,
    rows: dict[str, Node],
    tables: dict[str, Table],
    faults: Faults,
) -> None:
    values: list[Any] = []
    for row_id, row in rows.items():
        cell = row.get(key) or column.default
        if cell is None:
            raise error(row.start, f"'{row_id}' is missing '{key}'.")
        column.cells.append(cell)
        if not column.runs:
            with faults.gathering():
                values.append(literal(cell, column.type, tables))
    if column.declared.option("both_ways") and len(values) == len(rows):
        if column.type.item is None or column.type.item.table != table.name:
            raise error(column.declared.at, f"'both_ways' needs the type 'list of {table.name}'.")
        links = [dict.fromkeys(value) for value in values]
        for position, value in enumerate(values):
            for other in value:
                links[other][position] = None
        values = [tuple(linked) for linked in links]
    column.values = tuple(values)


def _add_common_columns(table: Table, rows: dict[str, Node]) -> None:
    names = [str(row.option("name", _name_of(row_id))) for row_id, row in rows.items()]
    plurals = [
        str(row.option("plural", f"{name}s"))
        for name, row in zip(names, rows.values(), strict=True)
    ]
    prefixes = [str(row.option("prefix", "")) for row in rows.values()]
    abouts = [str(row.option("about", "")) for row in rows.values()]
    declared = Node("text", table.at)
    for key, values in zip(COMMON_COLUMNS, (names, plurals, prefixes, abouts), strict=True):
        table.columns[key] = Column(TEXT, declared, generated=True, values=tuple(values))
    numbers = tuple(range(1, len(rows) + 1))
    table.columns["number"] = Column(NUMBER, declared, generated=True, values=numbers)


def literal(node: Node, type_: Type, tables: dict[str, Table]) -> Any:
    """A value as printed on a component: no expressions."""
    value = node.value
    if type_.optional and value in (None, "none"):
        return None
    if type_.kind == "row":
        return tables[type_.table].position(node.text, node.at)
    if type_.item:
        missing = [item for item in node.items if item.value in (None, "none")]
        if missing and type_.item != TEXT:
            raise error(missing[0].at, "A list cannot hold none.")
        return tuple(literal(item, type_.item, tables) for item in node.items)
    if type_.kind == "amounts":
        table = tables[type_.table]
        counts = [0] * len(table.ids)
        for key, count in node.entries.items():
            counts[table.position(key, count.start)] = check_amount(count, count.value)
        return tuple(counts)
    if type_ == TEXT:
        return node.as_text()
    if (type_, type(value)) in ((NUMBER, int), (FLAG, bool)):
        return value
    raise error(node.at, f"Expected {type_}, but found {kind_of(value)}.")


def check_amount(node: Node, count: object) -> int:
    if type(count) is not int or count < 0:
        raise error(node.at, f"An amount is a whole number, 0 or more, not {kind_of(count)}.")
    return count
