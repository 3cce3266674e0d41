"""What every kind of spreadsheet is read into: numbered rows of the cells that are filled."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from coloma.document import limits
from coloma.document.errors import Location, RulesError, error
from coloma.document.reader import CONTROL, Size

_ERROR_VALUE = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)|#{3,}|Err:5\d\d")


class Cell(NamedTuple):
    text: str
    number: float | None = None
    """What a workbook holds behind the text that it shows."""
    problem: str = ""
    """Why it cannot be read. That matters only in a column that the table has."""


class Row(NamedTuple):
    number: int
    cells: dict[int, Cell]
    """By column, from 1."""
    width: int
    """With the empty cells at its end."""


def text_cell(text: str) -> Cell | None:
    if text.isascii() and text.isalnum():
        return Cell(text)
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?|[\v\u2028]", "\n", text))
    if not (text := text.strip().strip("\u200b\ufeff")):
        return None
    if _ERROR_VALUE.fullmatch(text):
        return Cell(text, problem=f"This cell shows the error {text}. Mend it in the sheet.")
    if control := CONTROL.search(text):
        return Cell(text, problem=f"This has a control character (U+{ord(control[0]):04X}).")
    return Cell(text)


def spend(size: Size, at: Location, values: int = 0, characters: int = 0) -> None:
    size.values += values
    size.characters += characters
    if size.exceeded:
        most = f"{limits.VALUES:,} values or {limits.CHARACTERS:,} characters"
        raise error(at, f"With their sheets, the rules have more than {most}.")


def need_room(size: Size, at: Location, values: int) -> None:
    """Refuse before the work of reading what cannot fit."""
    spend(replace(size), at, values)


class Grid:
    """One way to read a file: a tab, or a separator. Only its head is read until it is chosen."""

    def __init__(self, file: str, rows: Iterator[Row], separator: str = "", tab: str = "") -> None:
        self.file, self.separator, self.tab, self._rest = file, separator, tab, rows
        self.least_cells = 0
        self.head: list[Row] = []
        self.problem: RulesError | None = None
        try:
            for row in islice(rows, limits.SHEET_HEAD_ROWS):
                self.head.append(row)
        except RulesError as problem:
            self.problem = problem

    def rows(self, size: Size) -> list[Row]:
        if self.problem:
            raise self.problem
        need_room(size, Location(self.file), self.least_cells)
        rows = []
        for part in (self.head, self._rest):
            for row in part:
                spend(size, Location(self.file, row.number), values=len(row.cells) + 1)
                rows.append(row)
        return rows
