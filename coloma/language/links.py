"""A column of links that is declared `connected` must join all its table's rows."""

from __future__ import annotations

from coloma.document.errors import Faults
from coloma.document.nodes import Node
from coloma.language.tables import Table


def check_connected(document: Node, tables: dict[str, Table], faults: Faults) -> None:
    for name, table in tables.items():
        for key, column in table.columns.items():
            if not column.declared.option("connected"):
                continue
            if not column.declared.option("both_ways"):
                faults.add(column.declared.at, "'connected' needs 'both_ways: true' as well.")
                continue
            for island in sorted(_parts(column.values), key=len, reverse=True)[1:]:
                ids = [table.ids[row] for row in sorted(island)]
                row = document.find((name, ids[0])) or column.declared
                names = ", ".join(f"'{row_id}'" for row_id in ids[:10])
                cause = f"{names} cannot be reached from the other {name} by '{key}'."
                faults.add(row.start, cause)


def _parts(links: tuple[tuple[int, ...], ...]) -> list[set[int]]:
    parts, unseen = [], set(range(len(links)))
    for start in range(len(links)):
        part, edge = set[int](), {start} & unseen
        while edge:
            part |= edge
            unseen -= edge
            edge = {other for row in edge for other in links[row]} & unseen
        if part:
            parts.append(part)
    return parts
