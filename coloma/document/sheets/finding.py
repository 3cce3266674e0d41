"""Find the sheet that a rule file names. It is never outside that file's folder."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from coloma.document import files, limits
from coloma.document.errors import Location, RulesError, error, suggest
from coloma.document.nodes import Node
from coloma.document.reader import Size, parse_yaml, read_bytes
from coloma.document.sheets import delimited, workbook
from coloma.document.sheets.grid import Grid, spend
from coloma.document.texts import Texts, as_bytes

_OUTSIDE = "A sheet must lie in the folder of the file that names it, or in a folder inside that."


def declarations(document: Node) -> dict[str, Node]:
    """The tables that name a sheet. The schema has not seen the document yet."""
    tables = document.get("tables")
    entries = tables.value if tables and isinstance(tables.value, dict) else {}
    return {name: table for name, table in entries.items() if "sheet" in table}


def named_by(rule_files: Iterable[Path], texts: Texts) -> Iterator[Path]:
    """The sheets that these files name, as far as the files can be read."""
    for path in rule_files:
        with suppress(RulesError):
            if "sheet" in (text := texts.read(path)):
                tables = declarations(parse_yaml(text, str(path))).values()
                yield from (_path(table["sheet"]) for table in tables)


def grids(table: Node, texts: Texts, size: Size) -> list[Grid]:
    """The ways to read the sheet of a table."""
    name = table["sheet"]
    path = _path(name)
    data, at = _content(name, path, texts), Location(str(path))
    if data.startswith(b"PK\x03\x04"):
        return workbook.grids(data, at.file, size)
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".xlsx":
        cause = "This is not a whole XLSX file: it is damaged, older, or locked with a password."
        raise error(at, f"{cause} Save it again, as XLSX or CSV.")
    if "tab" in table:
        raise error(table["tab"].start, "Only an XLSX file has tabs.")
    found = delimited.grids(data, at.file, table.get("encoding"))
    spend(size, at, characters=len(data))
    return found


def _path(name: Node) -> Path:
    if (written := files.downwards(name.text)) is None:
        raise error(name.at, f"{_OUTSIDE} Give its name there, as in cards.csv.")
    if not files.is_sheet(written):
        raise error(name.at, "A sheet is a .csv, .tsv, .txt or .xlsx file. Save it as one of them.")
    return Path(name.at.file).parent / written


def _content(name: Node, path: Path, texts: Texts) -> bytes:
    naming, missing = Path(name.at.file), f"There is no file '{name.text}' beside this one."
    if given := texts.given_with(naming):
        if (content := given.get(path)) is None:
            raise error(name.at, f"{missing} Give it with the others, under that name.")
        return as_bytes(content, limits.WORKBOOK_BYTES)
    if not files.lies_in(path, naming.parent):
        raise error(name.at, f"{_OUTSIDE} '{name.text}' is a link that leads out of it.")
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        others = [other.name for other in files.sheet_files(naming.parent)]
        raise error(name.at, missing + suggest(name.text, others))
    return read_bytes(path, limits.WORKBOOK_BYTES)
