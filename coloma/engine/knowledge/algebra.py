"""Work with unsure values, keeping each result in the simplest form that is still exact.

A `Formula` can stand for anything, so none of the special cases here is needed to be right. They
are what lets a sample of a large deck be dealt at once, where trial and error would never end.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from coloma.engine.knowledge.pools import Pools, unknowns_in
from coloma.engine.knowledge.symbols import (
    FAILED,
    AnyOf,
    Formula,
    Lookup,
    Pile,
    Symbol,
    Unknown,
    any_unsure,
    attempt,
    cells_of,
    is_a,
    less,
    pile,
)
from coloma.language.operations import OPERATIONS

_MOST_TABULATED = 1_000
NO_RULE: Any = object()


def _sieve(items: Sequence[Any], values: Sequence[Any], passes: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(item for item in items if passes[values.index(item)])


def _marks(items: Sequence[Any], made: int, wanted: int) -> tuple[int, ...]:
    """The marks of a `pick` that is to take the first so many items, and has made some picks."""
    ordered, marks, place = sorted(items), [0] * len(items), -1
    for item in sorted(items[:wanted])[:made]:
        marks[place := ordered.index(item, place + 1)] = 1
    return tuple(marks)


def _kept(items: Sequence[Any], tests: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(item for item, test in zip(items, tests, strict=True) if test)


def _either(test: Any, yes: Any, no: Any) -> Any:
    return yes if test else no


def _weigh(items: Sequence[Any], weights: Mapping[Any, int]) -> int:
    return sum(map(weights.__getitem__, items))


def _concatenated(lists: Sequence[Sequence[Any]]) -> tuple[Any, ...]:
    return tuple(item for items in lists for item in items)


def _by_lot(items: Sequence[Any], lot: int) -> Any:
    return items[lot % len(items)]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{str(op): row.apply for op, row in OPERATIONS.items()},
    "and": lambda *tests: all(tests),
    "or": lambda *tests: any(tests),
    "sum": lambda *numbers: sum(numbers),
    "if": _either,
    "weigh": _weigh,
    "sieve": _sieve,
    "kept": _kept,
    "concatenated": _concatenated,
    "marks": _marks,
    "by lot": _by_lot,
}


class Algebra(Pools):
    def _by_rule(self, op: str, args: tuple[Any, ...]) -> Any:
        raise NotImplementedError

    def apply(self, op: str, *args: Any, function: Callable[..., Any] | None = None) -> Any:
        function = function or FUNCTIONS[op]
        if self.known:
            args = tuple(map(self.now, args))
        if not any_unsure(args):
            return function(*args)
        if (result := self._by_rule(op, args)) is not NO_RULE:
            return result
        if (result := self._tabulated(function, args)) is not NO_RULE:
            return result
        unsure = [place for place, arg in enumerate(args) if isinstance(arg, Symbol)]
        if is_a(args[place := unsure[-1]], "if") and len(unsure) == 1:
            test, *ways = args[place].args
            if op in ("len", "in", "truth") or not all(type(w) in (Formula, Lookup) for w in ways):
                apply = partial(self.apply, op, *args[:place], function=function)
                return self.either(test, *(attempt(apply, w, *args[place + 1 :]) for w in ways))
        return Formula(op, function, args)

    def now(self, value: Any) -> Any:
        """The value, with the latest finds filled in as far as that is cheap."""
        value = self.resolved(value)
        return value if type(value) is Formula else self.rebuilt(value, self.now)

    def rebuilt(self, value: Any, new: Callable[[Any], Any]) -> Any:
        """The same value made of new parts, or the value itself if that would change nothing."""
        if type(value) is Unknown or not isinstance(value, Symbol):
            return value
        if type(value) is Pile and value.is_simple and self.known.keys().isdisjoint(value.cells):
            return value
        parts = tuple(map(new, value.parts))
        same = all(map(operator.is_, parts, value.parts))
        if type(value) is Pile:
            if value.order:
                return value if same else pile(parts[:-1], parts[-1])
            return _taken_apart(parts) or (value if same else pile(parts))
        if type(value) is Lookup:
            if same and len(self.possible(value) or ()) > 1:
                return value
            return attempt(partial(self.apply, "look up", function=value.table.__getitem__), *parts)
        if type(value) is AnyOf:
            tests = [*map(self.among, parts, value.wanted.values())]
            return value if same and all(type(t) is AnyOf for t in tests) else self.any_of(tests)
        assert isinstance(value, Formula)
        if same and value.op != "sieve":
            return value
        found = attempt(partial(self.apply, value.op, function=value.function), *parts)
        return value if same and is_a(found, "sieve") else found

    def _tabulated(self, function: Callable[..., Any], args: Sequence[Any]) -> Any:
        """Where one unknown settles it all, the result for each value of that unknown."""
        unknowns: set[Any] = set()
        for arg in args:
            if isinstance(arg, Symbol):
                if type(arg) in (Formula, Pile):
                    return NO_RULE
                unknowns.update(arg.parts or [arg])
        if len(unknowns) > 1 or (values := self.few_values(unknown := unknowns.pop())) is None:
            return NO_RULE
        rows = zip(*(_column(arg, values) for arg in args), strict=True)
        table = {value: attempt(function, *row) for value, row in zip(values, rows, strict=True)}
        return self.looked_up(unknown, table)

    def few_values(self, value: Any) -> frozenset[Any] | None:
        values = self.possible(value)
        return values if values and len(values) <= _MOST_TABULATED else None

    def looked_up(self, unknown: Unknown, table: Mapping[Any, Any]) -> Any:
        results = set(table.values()) - {FAILED}
        if len(results) < 2:
            return next(iter(results), FAILED)
        if all(type(result) is bool for result in results):
            return AnyOf({unknown: frozenset(key for key in table if table[key] is True)})
        if all(type(result) is type(key) and result == key for key, result in table.items()):
            return unknown
        return Lookup(unknown, table)

    # Conditions.

    def among(self, cell: Any, wanted: frozenset[Any]) -> Any:
        if self.must_be(cell := self.resolved(cell), wanted):
            return True
        if not self.may_be(cell, wanted):
            return False
        if type(cell) is Unknown:
            return AnyOf({cell: wanted})
        return self.apply("among", cell, function=wanted.__contains__)

    def any_among(self, cells: Sequence[Any], wanted: frozenset[Any]) -> Any:
        return self.any_of(self.among(cell, wanted) for cell in self.bag(cells))

    def negated(self, test: Any) -> Any:
        return test.args[0] if is_a(test, "not") else self.apply("not", test)

    def any_of(self, tests: Iterable[Any]) -> Any:
        wanted: dict[Unknown, frozenset[Any]] = {}
        others: dict[Any, None] = {}
        for test in tests:
            for part in test.args if is_a(test, "or") else [self.now(test)]:
                if type(part) is AnyOf:
                    for unknown, values in part.wanted.items():
                        wanted[unknown] = values | wanted[unknown] if unknown in wanted else values
                elif isinstance(part, Symbol):
                    others[part] = None
                elif part is not FAILED and part:
                    return True
        if any(self.must_be(*pair) for pair in wanted.items() if pair[0] in self.home):
            return True
        return self._junction("or", [AnyOf(wanted)] * bool(wanted) + [*others])

    def all_of(self, tests: Iterable[Any]) -> Any:
        parts: dict[Any, None] = {}
        for test in map(self.now, tests):
            if isinstance(test, Symbol):
                parts.update(dict.fromkeys(test.args if is_a(test, "and") else [test]))  # type: ignore[attr-defined]
            elif test is FAILED or not test:
                return False
        return self._junction("and", [*parts])

    def _junction(self, op: str, parts: list[Any]) -> Any:
        if len(parts) < 2:
            return parts[0] if parts else op == "and"
        if any(is_a(part, "not") and part.args[0] in parts for part in parts):
            return op == "or"
        table = self._tabulated(FUNCTIONS[op], parts)
        return Formula(op, FUNCTIONS[op], tuple(parts)) if table is NO_RULE else table

    def either(self, test: Any, yes: Any, no: Any) -> Any:
        if not isinstance(test := self.now(test), Symbol):
            return FAILED if test is FAILED else yes if test else no
        if yes is FAILED or no is FAILED or _same(yes, no):
            return no if yes is FAILED else yes
        if type(yes) is bool:
            rest = self.any_of if yes else self.all_of
            return rest([test if yes else self.negated(test), no])
        if type(no) is bool:
            return self.either(self.negated(test), no, yes)
        yes, no = self.now(yes), self.now(no)
        first, second = cells_of(yes), cells_of(no)
        if first is not None and second is not None and len(first) == len(second):
            ordered = getattr(yes, "order", None) or getattr(no, "order", None)
            order = ordered and Formula("if", FUNCTIONS["if"], (test, yes, no))
            if not order and (swapped := self._in_either_order(test, first, second)):
                return swapped
            return pile(map(partial(self.either, test), first, second), order)
        table = self._tabulated(FUNCTIONS["if"], (test, yes, no))
        return Formula("if", FUNCTIONS["if"], (test, yes, no)) if table is NO_RULE else table

    def _in_either_order(self, test: Any, first: Sequence[Any], second: Sequence[Any]) -> Any:
        """Two orders of pieces that are alike are as good as one, under new names."""
        moved = [self.resolved(a) for a, b in zip(first, second, strict=True) if not _same(a, b)]
        if not self.alike(moved) or less(first, second) or {*moved} & {*unknowns_in([test])}:
            return None
        if any(first.count(cell) != 1 for cell in moved):
            return None
        names = dict(zip(moved, self.replaced(moved), strict=True))
        cells = [names.get(cell, cell) for cell in first]
        for cell, name in names.items():
            other = cells[second.index(cell)]
            self.known[cell] = Formula("if", FUNCTIONS["if"], (test, name, other))
        return pile(cells)

    def by_cases(self, value: Any, values: Sequence[Any], result: Callable[[Any], Any]) -> Any:
        """The result for whichever of the values it has."""
        found = FAILED
        for case in reversed(values):
            if (test := self.among(value, frozenset([case]))) is not False:
                found = self.either(test, attempt(result, case), found)
        return found

    def in_order(self, items: Any) -> tuple[Any, ...] | None:
        """A list's pieces, first to last, if its length is known."""
        if type(items) is not Pile or not items.order:
            return cells_of(items)
        places = range(len(items.cells))
        return tuple(Formula("index", operator.getitem, (items, n)) for n in places)


def _taken_apart(cells: Sequence[Any]) -> Pile | None:
    """The pile of which these are the first piece, the second and so on to the last."""
    if not (is_a(cells[0], "index") and type(whole := cells[0].args[0]) is Pile):
        return None
    found = [cell.args if is_a(cell, "index") else None for cell in cells]
    return whole if found == [(whole, place) for place in range(len(whole.cells))] else None


def _column(arg: Any, values: Iterable[Any]) -> Iterable[Any]:
    if type(arg) is Lookup:
        return [arg.table.get(value, FAILED) for value in values]
    if type(arg) is AnyOf:
        [wanted] = arg.wanted.values()
        return [value in wanted for value in values]
    return values if type(arg) is Unknown else [arg for _ in values]


def _same(left: Any, right: Any) -> bool:
    if type(left) is type(right) is AnyOf:
        return bool(left.wanted == right.wanted)
    return type(left) is type(right) and bool(left == right)
