"""Work out, on loading, a term that reads no state."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, cast

from coloma.document import limits
from coloma.language.builtins import PlayError, too_long
from coloma.language.operations import OPERATIONS, Pure
from coloma.language.terms import LOOPS, Local, Term, bulk
from coloma.language.vocabulary import Vocabulary

Names = Mapping[Local, Any]
_PARTS_A_STEP = 4


class Folder:
    """`spend` is told of the work as it is done, so that it can refuse too much.

    A term that cannot be worked out fails as it would in play. `players` is the most there can be.
    """

    def __init__(self, words: Vocabulary, spend: Callable[[int], None]) -> None:
        self._words, self._spend = words, spend

    def value(self, term: Term, names: Names) -> Any:
        args = (self.value(arg, names) for arg in term.args)
        match term.op:
            case "const":
                return term.data
            case "local":
                return names[term.data]
            case "engine":
                return tuple(range(len(self._words.player_names)))
            case "column":
                return term.data[next(args)]
            case "and" | "or":
                return all(args) if term.op == "and" else any(args)
            case "if":
                return self.value(term.args[1 if next(args) else 2], names)
            case "text":
                return self._words.fill(term.data, list(args))
            case "traced":
                return next(args)
            case "formula":
                given, column = list(args), term.data
                body = column.formulas[column.body_of_row[given[0]]]
                self._spend(1 + body.size // _PARTS_A_STEP)
                return self.value(body, dict(zip(column.parameters, given, strict=True)))
            case "region" | "regions" | "path":
                return self._search(term, names)
            case op if op in LOOPS:
                return self._loop(term, names)
        operation, given = OPERATIONS[cast("Pure", term.op)], list(args)
        if term.op in ("min", "max") and not given[0]:
            raise PlayError("This asks for the least or the most of an empty list.")
        result = operation.apply(*given)
        longest = max((len(v) for v in (result, *given) if isinstance(v, tuple)), default=0)
        self._spend(int(longest * operation.per_item))
        return _listed(iter(result)) if term.type.item and term.type.item.item else result

    def _loop(self, term: Term, names: Names) -> Any:
        elements = self._elements(term, names)
        if term.op == "flatten":
            return _listed(item for items in elements for item in items)
        finishes: dict[str, Callable[[Iterator[Any]], Any]]
        finishes = {"each": _listed, "total": sum, "some": any, "every": all}
        return next(elements, None) if term.op == "first" else finishes[term.op](elements)

    def _search(self, term: Term, names: Names) -> Any:
        starts = self.value(term.args[0], names)
        if term.op == "region":
            return tuple(self._ways(term, starts, names))
        if term.op == "regions":
            regions: list[tuple[int, ...]] = []
            seen: set[int] = set()
            for start in (row for row in starts if row not in seen):
                regions.append(tuple(self._ways(term, (start,), names)))
                seen.update(regions[-1])
            return _listed(iter(regions))
        came_from = self._ways(term, starts, names)
        goals = (row for row in came_from if self.value(term.args[1], {**names, term.data: row}))
        way = [next(goals, None)]
        while way[-1] is not None:
            way.append(came_from[way[-1]])
        return tuple(way[-2::-1])

    def _ways(self, term: Term, starts: tuple[int, ...], names: Names) -> dict[int, int | None]:
        """Each row that is reached, nearest first, with the row that it is reached from."""
        came_from: dict[int, int | None] = dict.fromkeys(starts)
        for row in (queue := list(came_from)):
            linked = self.value(term.args[2], {**names, term.data: row})
            self._spend(1 + (term.size + len(linked)) // _PARTS_A_STEP)
            for other in linked:
                if other not in came_from:
                    came_from[other] = row
                    queue.append(other)
        return came_from

    def _elements(self, loop: Term, names: Names) -> Iterator[Any]:
        items, where, element = loop.args
        for item in self.value(items, names):
            self._spend(1 + (where.size + element.size) // _PARTS_A_STEP)
            if self.value(where, inner := {**names, loop.data: item}):
                yield self.value(element, inner)


def _listed(items: Iterator[Any]) -> tuple[Any, ...]:
    kept, size = [], 0
    for item in items:
        if (size := size + 1 + bulk(item)) > limits.LIST_ITEMS:
            too_long()
        kept.append(item)
    return tuple(kept)
