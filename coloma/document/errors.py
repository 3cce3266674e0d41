"""Where a rule was written, and what is wrong with it."""

from __future__ import annotations

import bisect
import difflib
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from coloma.document import limits


class SheetColumn(int):
    """The column of a location in a sheet, whose line is then a row."""

    heading: str
    part: int
    """Tells apart the values inside one cell, as coverage must."""

    def __new__(cls, number: int, heading: str = "", part: int = 0) -> Self:
        column = super().__new__(cls, number)
        column.heading, column.part = heading, part
        return column

    def inside(self, part: int) -> SheetColumn:
        return SheetColumn(self, self.heading, part)

    @property
    def letters(self) -> str:
        rest, last = divmod(self - 1, 26)
        return (SheetColumn(rest).letters if rest else "") + chr(ord("A") + last)

    def __eq__(self, other: object) -> bool:
        return int.__eq__(self, other) is True and self.part == getattr(other, "part", 0)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return int(self) + 100_003 * self.part


class Location(NamedTuple):
    file: str
    line: int = 1
    column: int = 1
    via: Location | None = None
    """The step that used the verb or definition this location lies in."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


Kind = Literal["rule", "unknown name", "out of fuel", "endless", "dead end"]


class _Pair(NamedTuple):
    at: Location
    cause: str


class Fault(_Pair):
    """Unpacks and compares as `(at, cause)`. The rest is for tools, which never parse a cause."""

    kind: Kind = "rule"
    name: str | None = None
    """The name that is not known."""
    hint: str = ""
    """The suggestion with which the cause ends."""

    def __new__(
        cls, at: Location, cause: str, kind: Kind = "rule", name: str | None = None, hint: str = ""
    ) -> Self:
        fault = super().__new__(cls, at, cause)
        fault.kind, fault.name, fault.hint = kind, name, hint
        return fault

    @property
    def problem(self) -> str:
        """The cause without its hint."""
        return self.cause.removesuffix(self.hint)

    def moved(self, at: Location, preface: str = "") -> Fault:
        return Fault(at, preface + self.cause, self.kind, self.name, self.hint)

    def __str__(self) -> str:
        used = f" (used at {self.at.via})" if self.at.via else ""
        cell, column = "", self.at.column
        if isinstance(column, SheetColumn):
            heading = f" ({column.heading})" if column.heading else ""
            cell = f"Row {self.at.line}, column {column.letters}{heading}: "
        return f"{self.at}: {cell}{self.cause}{used}"


class RulesError(Exception):
    """Bad rules, a bad variant or a bad save. Each line starts `file:line:column`."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def error(at: Location, cause: str, kind: Kind = "rule") -> RulesError:
    return RulesError(Fault(at, cause, kind))


def unknown(
    at: Location, problem: str, name: str, known: Iterable[str] = (), hint: str = ""
) -> Fault:
    """The `problem` with a name that is not `known`, then the hint or else the nearest name."""
    hint = hint or suggest(name, known)
    return Fault(at, problem + hint, "unknown name", name, hint)


class VariantWarning(UserWarning):
    """Two variants set the same value, one is given twice, or some typing is in doubt."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        in_sheet = isinstance(self.fault.at.column, SheetColumn)
        return str(self.fault) if in_sheet else self.fault.cause


def warn(fault: Fault) -> None:
    warnings.warn_explicit(VariantWarning(fault), None, fault.at.file, fault.at.line, "coloma")


class Faults:
    """Gathers faults, so that one run reports all it can."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], Fault] = {}
        self._explained: set[str] = set()
        self._reports = 0
        self._columns: dict[tuple[str, int], dict[int, Fault]] = {}

    def __bool__(self) -> bool:
        return bool(self._found or self._columns)

    def add(self, at: Location, cause: str) -> None:
        self.report(Fault(at, cause))

    def report(self, fault: Fault) -> None:
        self._reports += 1
        if (
            len(self._found) + len(self._columns) >= limits.FAULTS
            or self._reports > 100 * limits.FAULTS
        ):
            found = self._sorted()
            raise RulesError(*found, Fault(found[-1].at, "Too many faults: checking stops here."))
        # A faulty verb is reported once, however often it is used.
        if self.lie_at(fault.at):
            return
        if isinstance(column := fault.at.column, SheetColumn):
            cells = self._columns.setdefault((fault.at.file, int(column)), {})
            cells.setdefault(fault.at.line, fault)
        else:
            self._found.setdefault((str(fault.at), fault.cause), fault)

    def lie_at(self, at: Location) -> bool:
        """Whether an earlier stage found a fault here."""
        return str(at) in self._explained

    def absorb(self, problem: RulesError) -> None:
        for fault in problem.faults:
            self.report(fault)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except RulesError as problem:
            self.absorb(problem)

    def carry_on(self) -> None:
        """Begin another stage of checking, which says no more of what is known to be faulty."""
        self._explained = {place for place, _ in self._found}
        self._explained |= {str(f.at) for cells in self._columns.values() for f in cells.values()}

    def check(self) -> None:
        found = self._sorted()
        self._found, self._columns, self._explained, self._reports = {}, {}, set(), 0
        if found:
            raise RulesError(*found)

    def _sorted(self) -> list[Fault]:
        found = [*self._found.values(), *map(_as_one, self._columns.values())]
        return sorted(found, key=lambda fault: fault.at[:3])


def _as_one(by_row: dict[int, Fault]) -> Fault:
    """The faults in one column of a sheet mostly have one cause."""
    first, *others = sorted(by_row)
    fault, also = by_row[first], ""
    if others:
        more = f" and {len(others) - 10:,} more" if others[10:] else ""
        rows = f"row{'s' * (len(others) > 1)} {', '.join(map(str, others[:10]))}{more}"
        also = f" This column is also faulty in {rows}."
    return Fault(fault.at, fault.cause + also, fault.kind, fault.name, fault.hint + also)


def near_miss(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return _closest(word[:60].lower(), frozenset(known), cutoff)


@lru_cache(maxsize=128)
def _closest(word: str, known: frozenset[str], cutoff: float) -> str | None:
    # Comparing is slow, so among very many names only the alphabetical neighbours are tried.
    names = _alphabetical(known)
    place = bisect.bisect(names, word, key=str.lower)
    near = {name[:60].lower(): name for name in names[max(place - 150, 0) : place + 150]}
    close = difflib.get_close_matches(word, near, n=1, cutoff=cutoff)
    return near[close[0]] if close else None


@lru_cache(maxsize=8)
def _alphabetical(names: frozenset[str]) -> list[str]:
    return sorted(sorted(names), key=str.lower)


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a fault: the near miss, or the choices when they are few."""
    names = frozenset(known)
    if close := near_miss(word, names):
        return f" Did you mean '{close}'?"
    return f" Choose from: {', '.join(sorted(names))}." if 0 < len(names) <= 10 else ""
