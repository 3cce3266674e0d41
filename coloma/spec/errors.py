"""Where a rule was written, and what is wrong with it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Location(NamedTuple):
    file: str
    line: int = 1
    column: int = 1
    via: Location | None = None
    """The step that used the verb or definition this location lies in."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Fault(NamedTuple):
    at: Location
    cause: str

    def __str__(self) -> str:
        used = f" (used at {self.at.via})" if self.at.via else ""
        return f"{self.at}: {self.cause}{used}"


class RulesError(Exception):
    """Bad rules, a bad variant or a bad save. Each line starts `file:line:column`."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def error(at: Location, cause: str) -> RulesError:
    return RulesError(Fault(at, cause))


class Faults:
    """Gathers faults, so that one run reports all it can."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], Fault] = {}

    def add(self, at: Location, cause: str) -> None:
        # A faulty verb is reported once, however often it is used.
        self._found.setdefault((str(at), cause), Fault(at, cause))

    def absorb(self, problem: RulesError) -> None:
        for fault in problem.faults:
            self.add(*fault)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except RulesError as problem:
            self.absorb(problem)

    def check(self) -> None:
        found, self._found = self._found, {}
        if found:
            raise RulesError(*sorted(found.values(), key=lambda fault: fault.at[:3]))


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a fault: the near miss, or the choices when they are few."""
    names = sorted(set(known))
    if close := difflib.get_close_matches(word[:100], names, n=1):
        return f" Did you mean '{close[0]}'?"
    return f" Choose from: {', '.join(names)}." if 0 < len(names) <= 10 else ""
