"""Put the rows of sheets into the game or the variant that names them, in place of the names."""

from __future__ import annotations

from dataclasses import replace

from coloma.document.errors import Faults, error
from coloma.document.nodes import Node
from coloma.document.overlay import Overlay
from coloma.document.reader import Size
from coloma.document.sheets import finding
from coloma.document.sheets.rows import Sheet
from coloma.document.sheets.shapes import Names, Shape
from coloma.document.sheets.steps import Steps
from coloma.document.texts import Texts

_KEYS = ("sheet", "tab", "encoding")


def with_sheets(part: Node, before: Node, library: Node, texts: Texts, size: Size) -> Node:
    """`part` is a game, with nothing `before` it, or a variant of the rules so far."""
    tables, faults = finding.declarations(part), Faults()
    if not tables:
        return part
    whole = Overlay(Faults()).apply(Node("", part.at), before, part) if before.value else part
    rows = {name: dict(section.children()) for name, section in whole.entries.items()}
    known: dict[str, Names] = {}

    def names(table: str) -> Names:
        if table not in known:
            known[table] = Names(rows.get(table, {}))
        return known[table]

    sheets = []
    # The headings of one sheet may name the rows of another, which must be read first.
    counted = set().union(*map(_amounts_in, rows.get("tables", {}).values()))
    for name in sorted(tables, key=lambda name: name not in counted):
        with faults.gathering():
            table, old = whole.find(["tables", name]) or tables[name], before.section(name)
            sheet = Sheet(name, table, old, part.section(name), faults)
            grids = finding.grids(tables[name], texts, size)
            sheet.lay_out(grids, tables[name].get("tab"), names, size)
            rows[name] = sheet.outline() | rows.get(name, {})
            known.pop(name, None)
            sheets.append(sheet)
        if size.exceeded:
            break
    if len(sheets) < len(tables):
        faults.check()
    steps = Steps(library.section("verbs") | rows.get("verbs", {}), size)
    entries, declared = dict(part.entries), dict(part["tables"].entries)
    for sheet in sheets:
        name, table = sheet.name, tables[sheet.name]
        with faults.gathering():
            read = _joined(sheet.rows(names, steps, size), part.section(name), faults)
            place = part.get(name) or table["sheet"]
            entries[name] = Node(_marked(read, table, before.section(name)), place.at, place.key_at)
        kept = {key: node for key, node in table.entries.items() if key not in _KEYS}
        kept |= {"columns": Node(sheet.inferred, table.at)} if sheet.inferred else {}
        declared[name] = replace(table, value=kept)
    faults.check()
    return replace(part, value=entries | {"tables": replace(part["tables"], value=declared)})


def refuse_sheets(document: Node) -> None:
    """For rules that have been joined, as those in a save: no file is read for them."""
    tables = document.get("tables")
    for table in tables.children().values() if tables else ():
        if "sheet" in table:
            raise error(table["sheet"].start, "A save holds its rows, and cannot name a sheet.")
        if key := next((key for key in _KEYS if key in table), None):
            raise error(table[key].start, f"'{key}' does nothing without a 'sheet' beside it.")


def _amounts_in(table: Node) -> set[str]:
    columns = table["columns"].children().values() if "columns" in table else ()
    return {shape.of for shape in map(Shape.declared, columns) if shape.kind == "amounts"}


def _marked(rows: dict[str, Node], table: Node, old: dict[str, Node]) -> dict[str, Node]:
    """The mark beside `sheet` is that of each new row."""
    for row_id, row in rows.items():
        is_new = row_id not in old and isinstance(row.value, dict)
        if is_new and "source" in table and "source" not in row:
            row.value |= {key: table[key] for key in ("source", "reason") if key in table}
    return rows


def _joined(read: dict[str, Node], written: dict[str, Node], faults: Faults) -> dict[str, Node]:
    """YAML may add rows, and columns to the sheet's rows."""
    for row_id, row in written.items():
        if row_id not in read or not isinstance(row.value, dict):
            read[row_id] = row
            continue
        for key, node in row.value.items():
            if cell := read[row_id].get(key):
                faults.add(node.start, f"'{key}' of '{row_id}' is already given at {cell.at}.")
            read[row_id].value[key] = node
    return read
