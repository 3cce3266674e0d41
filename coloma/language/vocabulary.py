"""Everything a game declares by name, and how its values read in English and as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from coloma.document.nodes import Node
from coloma.language.tables import Table
from coloma.language.types import Type
from coloma.language.variables import Variables

HIDDEN = "?"
"""Stands for a value that the viewer may not see."""


class Blank(NamedTuple):
    """A place in a text where a value goes."""

    type: Type
    nouns: tuple[str, ...] = ()
    """For a number, what it counts: singular, then plural."""


Parts = tuple[str | Blank, ...]


@dataclass(eq=False)
class Vocabulary:
    document: Node
    tables: dict[str, Table]
    variables: Variables
    player_names: tuple[str, ...]

    @cached_property
    def tables_with(self) -> dict[str, list[Table]]:
        """For each id, the tables that have such a row."""
        found: dict[str, list[Table]] = {}
        for table in self.tables.values():
            for row_id in table.ids:
                found.setdefault(row_id, []).append(table)
        return found

    def show(self, value: Any, type_: Type, nouns: tuple[str, ...] = ()) -> str:
        if value is None or value == HIDDEN:
            return str(value or "none")
        if type_.kind == "row":
            table = self.tables[type_.table]
            return table.name if table.single else str(table.columns["name"].values[value])
        if type_.kind == "player":
            return str(self.player_names[value])
        if type_.kind == "flag":
            return "yes" if value else "no"
        if type_.kind == "list":
            items = [self.show(item, type_.item) for item in value] if type_.item else []
            return listed(items) or "none"
        if type_.kind == "amounts":
            if HIDDEN in value:
                return HIDDEN
            parts = [self.counted(n, type_.table, row) for row, n in enumerate(value) if n]
            return listed(parts) or "nothing"
        return f"{value} {nouns[0] if value == 1 else nouns[-1]}" if nouns else str(value)

    def counted(self, count: int, table: str, row: int) -> str:
        if prefix := self.tables[table].columns["prefix"].values[row]:
            return f"{prefix}{count}"
        column = self.tables[table].columns["name" if count == 1 else "plural"]
        return f"{count} {column.values[row]}"

    def fill(self, parts: Parts, values: Sequence[Any]) -> str:
        given = iter(values)
        return "".join(p if isinstance(p, str) else self.show(next(given), *p) for p in parts)

    def plain(self, value: Any, type_: Type) -> Any:
        """A value as JSON-ready data: rows by id, players by seat."""
        if value is None or value == HIDDEN:
            return value
        if type_.kind == "row":
            return self.tables[type_.table].ids[value]
        if type_.kind == "list":
            return [self.plain(item, type_.item) for item in value] if type_.item else []
        if type_.kind == "amounts":
            return dict(zip(self.tables[type_.table].ids, value, strict=True))
        return value


def listed(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
