"""Read XLSX with openpyxl, which is given only what has been unpacked within the limits."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

from coloma.document import limits
from coloma.document.errors import Location, RulesError, error
from coloma.document.reader import Size
from coloma.document.sheets.grid import Cell, Grid, Row, spend, text_cell

_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_NOT_CALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_ESCAPED = re.compile("_x(00[01][0-9A-Fa-f])_")
_MARKUP_PER_CHARACTER = 5
_NO_VALUE = (
    "This formula has no saved value, and formulas are not worked out here."
    " Open the file in a spreadsheet program and save it."
)
_DATE = "The sheet has made a date or a time of this cell. Format it as text, and type it again."


def grids(data: bytes, file: str, size: Size) -> list[Grid]:
    """One for each tab."""
    at = Location(file)
    with _reading(at):
        parts = _unpacked(data, at)
        spend(size, at, characters=sum(map(len, parts.values())) // _MARKUP_PER_CHARACTER)
        return _Workbook(parts, at).grids()


@contextmanager
def _reading(at: Location) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and such, which are not used.
            yield
    except RulesError:
        raise
    except Exception:  # On a damaged file, openpyxl lets any kind through.
        raise error(at, "This is not a whole XLSX file. Save it again, as XLSX or CSV.") from None


def _unpacked(data: bytes, at: Location) -> dict[str, bytes]:
    """Its XML. Pictures and macros stay packed."""
    if len(data) > limits.WORKBOOK_BYTES:
        raise error(at, f"This file is larger than the limit of {limits.WORKBOOK_BYTES:,} bytes.")
    if data.count(b"PK\x01\x02") > limits.WORKBOOK_PARTS:
        raise error(at, f"This workbook has more than {limits.WORKBOOK_PARTS:,} parts.")
    parts, room, elements = {}, limits.WORKBOOK_XML_BYTES, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            if not entry.filename.endswith((".xml", ".rels")):
                continue
            # Only these two can be unpacked a little at a time, and XLSX uses no other.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(entry) as packed:
                part = parts[entry.filename] = packed.read(room + 1)
            room, elements = room - len(part), elements + part.count(b"<") - part.count(b"</")
            if room < 0 or elements > limits.WORKBOOK_ELEMENTS:
                most = f"{limits.WORKBOOK_XML_BYTES:,} bytes or {limits.WORKBOOK_ELEMENTS:,}"
                cause = f"Unpacked, this workbook has more than {most} elements."
                raise error(at, f"{cause} Save the one tab as CSV.")
            if b"<!DOCTYPE" in part.replace(b"\0", b""):  # It could declare entities.
                raise zipfile.BadZipFile
    return parts


class _Archive(io.BytesIO):
    """The parts, packed again. Tabs that share one part cannot have it read over and over."""

    def __init__(self, parts: dict[str, bytes]) -> None:
        super().__init__()
        with zipfile.ZipFile(self, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, part)
        self._allowance = 3 * self.tell() + 100_000

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._allowance -= len(data)
        if self._allowance < 0:
            raise zipfile.BadZipFile
        return data


class _Workbook:
    def __init__(self, parts: dict[str, bytes], at: Location) -> None:
        from openpyxl import load_workbook  # Slow to import, and most games have no workbook.

        def opened(data_only: bool) -> Any:
            return load_workbook(_Archive(parts), True, data_only=data_only, keep_links=False)

        self._at, self._parts, self._room = at, parts, limits.SHEET_PLACES
        self._values = opened(data_only=True)
        has_formulas = any(map(_FORMULA.search, parts.values()))
        self._formulas = opened(data_only=False) if has_formulas else None
        # Programs that write formulas but cannot work them out save 0, and set this.
        self._stale = bool(_NOT_CALCULATED.search(parts.get("xl/workbook.xml", b"")))

    def grids(self) -> list[Grid]:
        tabs, file = self._values.worksheets, self._at.file
        grids = []
        for tab in tabs:
            # In the mode that reads a row at a time, openpyxl tells nothing of merged cells.
            part = self._parts.get(getattr(tab, "_worksheet_path", ""), b"")
            name = f"{file}[{tab.title}]" if len(tabs) > 1 else file
            grids.append(Grid(name, self._guarded(self._rows(tab, part)), tab=tab.title))
            grids[-1].least_cells = part.count(b"</v>") - part.count(b"<v></v>")
        return grids

    def _guarded(self, rows: Iterator[Row]) -> Iterator[Row]:
        while True:
            with _reading(self._at):
                row = next(rows, None)
            if row is None:
                return
            yield row

    def _rows(self, tab: Any, part: bytes) -> Iterator[Row]:
        merged = _merged_down(part)
        below: dict[int, tuple[int, Cell]] = {}
        formulas = _every_row(self._formulas[tab.title]) if self._formulas else repeat(())
        for number, (values, written) in enumerate(zip(_every_row(tab), formulas, strict=False), 1):
            self._room -= len(values) + len(below) + 1
            if self._room < 0:
                most = f"{limits.SHEET_PLACES:,} cells, counting empty ones"
                raise error(self._at, f"This workbook has more than {most}.")
            if not values:
                continue
            formula = {n for n, cell in enumerate(written, 1) if cell.data_type == "f"}
            held = [n for n, cell in enumerate(values, 1) if cell.value is not None or n in formula]
            read = ((n, self._cell(values[n - 1], n in formula)) for n in held)
            if cells := {column: cell for column, cell in read if cell}:
                below = {column: span for column, span in below.items() if span[0] >= number}
                for column, cell in cells.items():
                    if last := merged.get((column, number)):
                        below[column] = last, cell
                cells = {column: cell for column, (_, cell) in below.items()} | cells
                yield Row(number, dict(sorted(cells.items())), len(values))

    def _cell(self, cell: Any, is_formula: bool) -> Cell | None:
        value = cell.value
        if is_formula and cell.data_type == "n" and (value is None or (self._stale and not value)):
            return Cell("=", problem=_NO_VALUE)
        if value is None:
            return None
        if isinstance(value, bool):
            return Cell(str(value).upper())
        if isinstance(value, int | float):
            number = float(f"{value:.15g}")  # As many digits as a spreadsheet shows.
            return Cell(_shown(number, cell.number_format or ""), number)
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            return Cell(str(value), problem=_DATE)
        return text_cell(_ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value)))


def _merged_down(part: bytes) -> dict[tuple[int, int], int]:
    """By the column and row of a merged cell, its last row. It counts in each."""
    from openpyxl.utils import column_index_from_string

    return {
        (column_index_from_string(column.decode()), int(first)): int(last)
        for column, first, last in _MERGED.findall(part)
    }


def _every_row(tab: Any) -> Iterator[Any]:
    tab.reset_dimensions()  # Some programs state them wrongly.
    yield from tab.iter_rows()


def _shown(number: float, form: str) -> str:
    """A column of text wants the 007 or the 1.10 that the cell shows."""
    if not (digits := re.fullmatch(r"(0{1,20})(?:\.(0{1,20}))?(%?)", form)):
        return f"{number:.15g}"
    whole, decimals = len(digits[1]), len(digits[2] or "")
    width = whole + decimals + bool(decimals)
    return f"{number * (100 if digits[3] else 1):0{width}.{decimals}f}{digits[3]}"
