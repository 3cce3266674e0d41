"""What the rules say that a sheet may hold, and the names by which a cell may call things."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from coloma.document.nodes import Node

_NO_IDS = ("and", "or", "not", "in", "is", "if", "else", "for", "true", "false", "none", "me")


class Shape(NamedTuple):
    """A column's type as written. A faulty one is for the checker to report."""

    kind: str
    """number, flag, text, effects, player, one, list or amounts."""
    of: str = ""
    formula: bool = False
    default: Node | None = None

    @classmethod
    def declared(cls, column: Node) -> Shape:
        written = str((column.get("type") or column).value)
        kind, _, of = written.removesuffix(" formula").partition(" of ")
        return cls(kind, of, written.endswith(" formula"), column.get("default"))


def key(text: str) -> str:
    """The same for `Victory Points`, `victory_points` and `victoryPoints`."""
    letters = unicodedata.normalize("NFKC", text[:200]).casefold()
    return "".join(char for char in letters if char != "_" and f"a{char}".isidentifier())


def id_from(name: str, table: str) -> str:
    """`Miner's Pick` is `miners_pick`, and among cards `007` is `card_007`."""
    letters = re.sub("['\u2019]", "", name.lower())
    spaced = "".join(char if f"a{char}".isidentifier() else " " for char in letters)
    made = "_".join(spaced.split())
    return made if is_id(made) or not made else f"{table.removesuffix('s')}_{made}"


def is_id(text: str) -> bool:
    return text.isidentifier() and text not in _NO_IDS


def usual_name(row_id: str) -> str:
    return row_id.replace("_", " ").capitalize()


class Names:
    """The rows of one table, by id, name, plural or sign, in any case."""

    def __init__(self, rows: dict[str, Node]) -> None:
        self.ids = list(rows)
        self._exact = {str(row.option("prefix", "")): row_id for row_id, row in rows.items()}
        self._exact = self._exact | {row_id: row_id for row_id in rows}
        self._called: dict[str, list[str]] = {}
        for row_id, row in rows.items():
            name = next(_spellings(row_id, row))
            self._called.setdefault(name.casefold(), []).append(row_id)
        self._loose: dict[str, set[str]] = {}
        for rank in zip(*(_spellings(*row) for row in rows.items()), strict=True):
            found: dict[str, set[str]] = {}
            for row_id, spelling in zip(rows, rank, strict=True):
                found.setdefault(key(spelling), set()).add(row_id)
            self._loose = found | self._loose

    def called(self, text: str) -> str | None:
        """The one row that has this very id or name."""
        if self._exact.get(text) == text:
            return text
        found = self._called.get(text.casefold(), ())
        return found[0] if len(found) == 1 else None

    def find(self, text: str) -> str | None:
        if text and (row := self.called(text) or self._exact.get(text)):
            return row
        found = self._loose.get(key(text) or "?", ())
        return next(iter(found)) if len(found) == 1 else None


def _spellings(row_id: str, row: Node) -> Iterator[str]:
    """The surest first."""
    name = row["name"].typed or str(row["name"].value) if "name" in row else row_id
    yield from (name, row_id, str(row.option("plural", f"{name}s")), row_id.removesuffix("s"))
