"""Read one cell as the type of its column."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from coloma.document import doubts, limits
from coloma.document.errors import Location, RulesError, error, unknown
from coloma.document.nodes import Node, located
from coloma.document.sheets.grid import Cell
from coloma.document.sheets.shapes import Names, Shape, id_from, key
from coloma.document.sheets.steps import Steps

_YES = ("true", "yes", "y", "x", "1", "✓", "✔", "☑", "wahr", "ja", "vrai", "oui", "verdadero", "sí")
_NO = ("false", "no", "n", "0", "☐", "falsch", "nein", "faux", "non", "falso")
FLAGS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
DASHES = ("-", "\u2013", "\u2014")
"""What people put in a cell to show that it is empty on purpose."""
NUMERAL = re.compile(r"([-+]?) ?[$€£¥]? ?([0-9][0-9.,' ]{0,30}?(?:[Ee][-+]?[0-9]{1,2})?) ?[$€£¥]?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*(?P<decimals>(?!\1)[.,]0+)?")
_AMOUNT = re.compile(r"([0-9]+) ?(?:[x\u00d7*] )?(.*)|(.*?)(?: ?[:=\u00d7*] ?| x ?| |\b)([0-9]+)")
_PLAIN_SIGNS = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2019": "'"})


class Cells:
    def __init__(self, names: Callable[[str], Names], steps: Steps, separator: str) -> None:
        self.names, self._steps, self._separator = names, steps, separator

    def read(self, cell: Cell, shape: Shape, at: Location) -> Node:
        if cell.problem:
            raise error(at, cell.problem)
        if shape.kind == "effects":
            return self._steps.read(cell.text, at)
        try:
            return located(self._value(cell, shape, at), at)
        except RulesError:
            if not shape.formula or NUMERAL.fullmatch(plain(cell.text)):
                raise
        if shape.kind == "amounts" and cell.text.startswith("{"):
            return self._steps.yaml(cell.text, at)
        return Node(cell.text, at, doubt=doubts.of_scalar(cell.text, "", at))

    def _value(self, cell: Cell, shape: Shape, at: Location) -> Any:
        text = cell.text
        if shape.kind == "number":
            return self.number(cell, at)
        if shape.kind == "flag":
            if text.lower() not in FLAGS:
                raise error(at, f"Expected yes or no, but found {text[:40]!r}.")
            return FLAGS[text.lower()]
        if shape.kind == "one":
            return self._row(text, shape, at)
        if shape.kind == "amounts":
            return self._amounts(plain(text), shape.of, at)
        if shape.kind == "list":
            return self._list(text, shape, at)
        return text

    def number(self, cell: Cell, at: Location) -> int:
        if cell.problem:
            raise error(at, cell.problem)
        number = self._typed_number(cell.text, at) if cell.number is None else cell.number
        if not abs(number) <= limits.NUMBER:
            raise error(at, f"This number is beyond the limit of {limits.NUMBER:,}.")
        if number != int(number):
            raise error(at, f"Expected a whole number, but found {number:g}.")
        return int(number)

    def _typed_number(self, text: str, at: Location) -> float:
        found = NUMERAL.fullmatch(plain(text))
        sign, digits = found.groups() if found else ("", "")
        if grouped := _GROUPED.fullmatch(digits):
            whole = re.sub(r"\D", "", digits.removesuffix(grouped["decimals"] or ""))
            # A program that separates cells with commas does not write a decimal comma.
            sure = grouped[1] in "' " or grouped[1] == self._separator
            if not (sure or grouped[2] or grouped["decimals"]):
                small = float(digits.replace(",", "."))
                cause = f"{digits} could be {whole} or {small:g}."
                raise error(at, f"{cause} Write it with no separator and no decimals.")
            return float(sign + whole)
        with suppress(ValueError):
            return float(sign + digits.replace(",", "."))
        raise error(at, f"Expected a whole number, but found {text[:40]!r}.")

    def _row(self, text: str, shape: Shape, at: Location) -> str:
        names = self.names(shape.of)
        if found := names.find(text):
            return found
        if key(text) == "none":
            return "none"
        if shape.formula:
            raise error(at, "This is an expression.")
        # The checker knows a grid's rows too, and names any that there is not.
        return id_from(text, shape.of) or text

    def _list(self, text: str, shape: Shape, at: Location) -> list[Any]:
        if shape.of == "numbers":
            if re.search(r"[0-9],0[0-9]{2}", text):
                raise error(at, "Write each number with no separator, as 1000.")
            items = re.split(r"[,;/|\s]+", text.strip("[]"))
            return [self.number(Cell(item), at) for item in items if item]
        if shape.formula and not self.names(shape.of).find(text):
            raise error(at, "This is an expression.")
        items = _items(text[1:-1] if text[0] + text[-1] == "[]" else text, r"[,;|\n]")
        if shape.of in ("texts", "players"):
            return items
        if whole := self.names(shape.of).find(text):  # A name may have a comma in it.
            return [whole]
        return [] if key(text) == "none" else [self._row(item, shape, at) for item in items]

    def _amounts(self, text: str, table: str, at: Location) -> dict[str, int]:
        """`2 wood, 1 stone`, `wood: 2`, `Wood x2`, `wood + wood` or `$4`."""
        names, counts = self.names(table), dict[str, int]()
        if NUMERAL.fullmatch(text) and text[0].isdigit() and text[-1].isdigit():
            if (count := self.number(Cell(text), at)) and len(names.ids) != 1:
                example = f"{count} {next(iter(names.ids), table)}"
                raise error(at, f"Say what there is {count} of, as in '{example}'.")
            return {names.ids[0]: count} if count else {}
        if re.search(r"[0-9],[0-9]{3}|\.[0-9]|- ?[0-9]", text):
            raise error(at, "An amount is a whole number, 0 or more, with no separator.")
        for item in _items(text.strip("{}"), r"[,;+&\n]| and "):
            parts = None if names.find(item) else _AMOUNT.fullmatch(item[:200])
            digits, name = (parts[1] or parts[4], parts[2] or parts[3]) if parts else ("1", item)
            if not (row := names.find(name := (name or "").strip())):
                if key(text) in ("none", "free"):
                    return {}
                cause = f"There is no '{name[:40]}' in {table}."
                raise RulesError(unknown(at, cause, name, names.ids))
            counts[row] = counts.get(row, 0) + self.number(Cell(digits), at)
        return counts


def plain(text: str) -> str:
    """With ordinary digits, spaces and signs."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS)


def _items(text: str, separators: str) -> list[str]:
    return [item.strip() for item in re.split(separators, text) if item.strip()]
