"""C expressions, with what is known of their values, so that needless checks can be left out.

Every value is an integer. A row or a player is its position and none is -1. A list, amounts, a
text, a position and an earlier state are each a *handle*: a length, and a place in the heap.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from coloma.language.types import FLAG, Type

LENGTH_BITS = 12
LONGEST = (1 << LENGTH_BITS) - 1
SET_SIZE = 512
CELL, WORD = 1 << 31, 1 << 63
"""What is stored lies within a cell either side of zero, and what is worked out within a word."""
SCALAR, RECORD, LIST_OF = 0, 1, 2
"""Kinds of value. A list's kind is that of its items plus `LIST_OF`."""

_RECORDS = ("text", "position", "any")


class UnsupportedError(Exception):
    """These rules have no form in C, and stay in Python."""


class Facts(NamedTuple):
    """Bounds on a number, or on the length of a list."""

    low: int
    high: int
    item: Facts | None = None

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high


STORED, WIDE = Facts(-CELL, CELL - 1), Facts(-WORD, WORD - 1)
TRUTH, ANY_LIST = Facts(0, 1), Facts(0, LONGEST)


class Value(NamedTuple):
    """Its text changes nothing and cannot fail, so it may be repeated, or worked out in vain."""

    text: str
    facts: Facts
    items: tuple[Any, ...] | None = None
    """A list's items, if they are fixed."""
    cell: tuple[tuple[Any, ...], str] | None = None
    """If it is a list out of a fixed column: the column, and the text of the row."""

    @property
    def is_simple(self) -> bool:
        return self.text.isidentifier() or self.text.strip("(-)").isdigit()


def number(value: int) -> Value:
    if not -WORD < value < WORD:
        raise UnsupportedError("a number of more than 64 bits")
    return Value(f"({value})" if value < 0 else f"{value:d}", Facts(value, value))


def flag(text: str) -> Value:
    return Value(text, TRUTH)


def kind_of(type_: Type) -> int:
    if type_.kind in ("list", "amounts"):
        return LIST_OF + (kind_of(type_.item) if type_.item else SCALAR)
    return RECORD if type_.kind in _RECORDS else SCALAR


def any_of_type(type_: Type) -> Facts:
    """All that is known of a value that was stored."""
    return ANY_LIST if kind_of(type_) >= LIST_OF else TRUTH if type_ == FLAG else STORED


def either(ways: Iterable[Facts]) -> Facts:
    """What holds for each of several values of one type."""
    ways = list(ways)
    if not ways:
        return Facts(0, 0)
    items = [way.item for way in ways if way.item or way.high]
    item = either(filter(None, items)) if items and all(items) else None
    return Facts(min(way.low for way in ways), max(way.high for way in ways), item)


def facts_of(value: Any) -> Facts:
    if isinstance(value, tuple):
        return Facts(len(value), len(value), either(map(facts_of, value)) if value else None)
    if isinstance(value, str):
        return STORED
    return number(-1 if value is None else int(value)).facts
