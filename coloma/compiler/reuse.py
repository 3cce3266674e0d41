"""Find what an expression would work out twice, now that its definitions are written out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set

from coloma.language.terms import LOOPS, Local, Term

_WORTH_KEEPING = 3
_WORTH_HOISTING = 6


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


def unchanging(terms: Iterable[Term], changing: Set[Local]) -> Iterator[Term]:
    """The largest parts that are the same in every pass of a loop."""
    for term in terms:
        if term.size < _WORTH_HOISTING:
            continue
        if term.names & changing:
            yield from unchanging(_inline_parts(term), changing)
        else:
            yield term


def _inline_parts(term: Term) -> tuple[Term, ...]:
    """A loop and a look at an earlier state are compiled as functions of their own."""
    return () if term.op in LOOPS or term.op == "before" else term.args
