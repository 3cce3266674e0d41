"""Read CSV and TSV, with any usual separator and encoding."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from coloma.document import limits
from coloma.document.errors import Location, RulesError, error
from coloma.document.nodes import Node
from coloma.document.reader import Size, decoded
from coloma.document.sheets.grid import Grid, Row, need_room, text_cell

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.I)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_CODE_PAGES = re.compile(
    r"cp\d+|iso8859-\d+|mac-\w+|koi8-\w|shift_jis|euc_\w+|gb\w+|big5|tis-620|utf-(8|16|32)[-\w]*"
)
_WESTERN = ("cp1252", "mac-roman", "cp850")
"""What Excel's plain, Macintosh and MS-DOS CSV use in the Americas and western Europe."""
_SMALL, _CAPITAL = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ", "ÀÁÂÃÄÅÆÇÈÉÊÍÎÑÓÔÕÖØÚÜŒ"
_JOINING, _SIGNS = "’–—…×·\xa0", "€£¥©®™°±÷½²‘“”„•«»¡¿§"  # noqa: RUF001
_NOT_WESTERN = re.compile(
    rf"[^\0-\x7f{_SMALL}{_CAPITAL}{_JOINING}{_SIGNS}]|[a-z{_SMALL}][{_CAPITAL}]"
    rf"|[a-z][{_SIGNS}][a-z]|[{_SMALL}{_CAPITAL}]{{4}}|\b[{_SMALL}{_CAPITAL}]{{3}}\b"
)
_KANA = re.compile("[\u3041-\u30ff]{2}")


def grids(data: bytes, file: str, encoding: Node | None) -> list[Grid]:
    """One for each separator that the file might use."""
    text = _text(data, file, encoding).removesuffix("\x1a")
    if stated := _SEPARATOR_LINE.match(text):  # Excel shows this line as no row.
        return [Grid(file, _rows(text[stated.end() :], file, stated[1]), stated[1])]
    separators = [separator for separator in _SEPARATORS if separator in text] or [","]
    return [Grid(file, _rows(text, file, separator), separator) for separator in separators]


def _rows(text: str, file: str, separator: str) -> Iterator[Row]:
    lines, number = io.StringIO(text), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, texts in enumerate(reader, 1):
            if not any(texts):
                continue
            if len(texts) - texts.count("") > limits.VALUES:
                need_room(Size(), Location(file, number), len(texts))
            read = ((n, text_cell(_unwrapped(text))) for n, text in enumerate(texts, 1) if text)
            if cells := {column: cell for column, cell in read if cell}:
                yield Row(number, cells, len(texts))
    except csv.Error:
        cause = "A quote in this row is not closed, or does not end its cell, or a cell is longer"
        advice = 'Inside quotes, write " as "".'
        at = Location(file, number + 1)
        raise error(at, f"{cause} than {csv.field_size_limit():,} characters. {advice}") from None


def _unwrapped(text: str) -> str:
    """`="007"` is how exports keep Excel from making a number of some text."""
    return kept[1] if text[0] == "=" and (kept := _KEPT_AS_TEXT.fullmatch(text)) else text


def _text(data: bytes, file: str, encoding: Node | None) -> str:
    stated = _code_page(encoding) if encoding else None
    try:
        return decoded(data, file, limits.FILE_BYTES)
    except RulesError as problem:
        if len(data) > limits.FILE_BYTES or data.startswith(codecs.BOM_UTF8) or b"\0" in data:
            raise
        at = Location(file, problem.faults[0].at.line)
    for name in [stated] if stated else [*_WESTERN, "cp932"]:
        with suppress(UnicodeError):
            text = data.decode(name)
            if stated or (_KANA.search(text) if name == "cp932" else _is_western(text, data)):
                return decoded(text.encode(), file, 4 * limits.FILE_BYTES)
    cause = f"This is not valid {stated} text." if stated else "Cannot tell this file's encoding."
    advice = "Save it as CSV UTF-8, or name the encoding beside 'sheet', as in 'encoding: cp1251'."
    raise error(at, f"{cause} {advice}")


def _is_western(text: str, data: bytes) -> bool:
    partly_utf8 = re.search(rb"\xc3[\xa0-\xbc]|\xe2\x80[\x93-\xa6]", data)
    return not (partly_utf8 or _NOT_WESTERN.search(text))


def _code_page(encoding: Node) -> str:
    with suppress(LookupError, ValueError):
        if _CODE_PAGES.fullmatch(name := codecs.lookup(encoding.text).name):
            return name
    raise error(encoding.at, "This is not a known encoding. Give one such as cp1251 or shift_jis.")
