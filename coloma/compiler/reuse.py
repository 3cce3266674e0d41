"""Find what an expression would work out twice, now that its definitions are written out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, field
from typing import Any, TypeVar

from coloma.language.terms import LOOPS, Local, Term

_WORTH_KEEPING = 3
_WORTH_HOISTING = 6
Lowered = TypeVar("Lowered")


class Shapes(dict[Term, int]):
    """Numbers terms, so that two which are written alike have the same number."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}

    def __missing__(self, term: Term) -> int:
        key = term.op, term.type, term.data, *map(self.__getitem__, term.args)
        self[term] = number = self._numbers.setdefault(key, len(self._numbers))
        return number

    def repeated(self, terms: Iterable[Term]) -> set[int]:
        seen: set[int] = set()
        twice: set[int] = set()
        pending = list(terms)
        for term in pending:
            if term.size >= _WORTH_KEEPING or (term.op == "state" and term.args):
                if (shape := self[term]) in seen:
                    twice.add(shape)
                else:
                    seen.add(shape)
                    pending += _inline_parts(term)
        return twice


@dataclass
class Region:
    """A stretch of code in which the state does not change, so that values can be reused.

    Within it, terms must be lowered in the order in which they will be worked out.
    """

    shapes: Shapes
    repeated: set[int]
    known: dict[int, Local] = field(default_factory=dict)
    """Values that are sure to have been worked out by now, by shape."""
    on_demand: dict[int, Local] = field(default_factory=dict)
    """Values that are the same in each pass of a loop, worked out when a pass first needs them."""

    def maybe(self, lower: Callable[..., Lowered], *args: Any) -> Lowered:
        """Lower code that may be skipped, so that what it works out is not relied on later."""
        size, code = len(self.known), lower(*args)
        while len(self.known) > size:
            self.known.popitem()
        return code

    def hoist(self, inside: Iterable[Term], changing: Set[Local]) -> Iterator[Local]:
        """New names for what a loop does not change. They must be forgotten before it."""
        for term in _unchanging(inside, changing):
            if (shape := self.shapes[term]) not in self.on_demand and shape not in self.known:
                self.on_demand[shape] = Local("value", term.type)
                yield self.on_demand[shape]


def _unchanging(terms: Iterable[Term], changing: Set[Local]) -> Iterator[Term]:
    """The largest parts that are the same in every pass of a loop."""
    for term in terms:
        if term.size < _WORTH_HOISTING:
            continue
        if term.names & changing:
            yield from _unchanging(_inline_parts(term), changing)
        else:
            yield term


def _inline_parts(term: Term) -> tuple[Term, ...]:
    """A loop and a look at an earlier state are compiled as functions of their own."""
    return () if term.op in LOOPS or term.op == "before" else term.args
