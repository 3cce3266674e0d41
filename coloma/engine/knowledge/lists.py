"""What the operations make of unsure lists, where that is simpler than a formula."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from coloma.engine.knowledge.algebra import FUNCTIONS, NO_RULE, Algebra
from coloma.engine.knowledge.symbols import (
    FAILED,
    Formula,
    Pile,
    Symbol,
    Unknown,
    any_unsure,
    cells_of,
    is_a,
    listed,
    pile,
)

_MOST_CASES = 32
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Lists(Algebra):
    def without(self, items: Any, item: Any) -> Any:
        raise NotImplementedError

    def _equal(self, left: Any, right: Any) -> Any:
        if left is right:
            return True
        if not isinstance(left, Symbol):
            left, right = right, left
        if right is FAILED:
            return False
        first, second = cells_of(left), cells_of(right)
        if first is not None and second is not None:
            if len(first) != len(second):
                return False
            if not (left.order or getattr(right, "order", None)):
                return self.all_of(map(partial(self.apply, "=="), first, second))
        elif right == () and type(left) is Formula:
            return self.negated(self.apply("truth", left))
        elif type(left) is Unknown and not isinstance(right, Symbol):
            return self.among(left, frozenset([right]))
        return NO_RULE

    def _unequal(self, left: Any, right: Any) -> Any:
        return self.negated(self.apply("==", left, right))

    def _length(self, items: Any) -> Any:
        if type(items) is Pile:
            return len(items.cells)
        if is_a(items, "sieve") and not isinstance(passes := items.args[2], Symbol):
            return self.apply(
                "weigh", items.args[0], dict(zip(items.args[1], map(int, passes), strict=True))
            )
        if is_a(items, "marks"):
            return self.apply("len", items.args[0])
        if is_a(items, "join"):
            return self.apply("+", *(self.apply("len", part) for part in items.args))
        return NO_RULE

    def _truth(self, value: Any) -> Any:
        if type(value) is Pile or is_a(value, "sieve") or is_a(value, "weigh"):
            size = value if is_a(value, "weigh") else self._length(value)
            return NO_RULE if size is NO_RULE else self.apply("!=", size, 0)
        if is_a(value, "kept") and (tests := cells_of(value.args[1])) is not None:
            return self.any_of(tests)
        return NO_RULE

    def _contains(self, item: Any, items: Any) -> Any:
        if type(items) is Pile:
            if not isinstance(item, Symbol):
                return self.any_among(items.cells, frozenset([item]))
            return item in items.cells or item in self.bag(items.cells) or NO_RULE
        if is_a(items, "sieve") and not isinstance(item, Symbol):
            source, values, passes = items.args
            passed = item in values and self.apply("index", passes, values.index(item))
            return self.all_of([passed, self.apply("in", item, source)])
        return NO_RULE

    def _count(self, items: Any, item: Any) -> Any:
        if is_a(items, "marks") and item == 1:
            return items.args[1]
        if type(items) is Pile and not isinstance(item, Symbol):
            sets = [*map(self.few_values, items.cells)]
            if all(sets):
                values = frozenset[Any]().union(*filter(None, sets))
                return self.apply("weigh", items, {value: int(value == item) for value in values})
        return NO_RULE

    def _weigh(self, items: Any, weights: Mapping[Any, int]) -> Any:
        if type(items) is not Pile:
            return NO_RULE
        fixed, cells = 0, []
        for cell in self.bag(items.cells):
            values = self.possible(cell)
            if len(found := {weights[v] for v in values or weights if v in weights}) == 1:
                fixed += found.pop()
            else:
                cells.append(cell)
        if len(cells) < 2:
            unsure = cells and self.apply("look up", cells[0], function=weights.__getitem__)
            return self.apply("+", unsure, fixed) if cells else fixed
        total = Formula("weigh", FUNCTIONS["weigh"], (Pile(tuple(cells)), weights))
        return Formula("+", operator.add, (total, fixed)) if fixed else total

    def _sift(self, items: Any, values: tuple[Any, ...], passes: Any) -> Any:
        if type(items) is not Pile or isinstance(passes, Symbol):
            return NO_RULE
        wanted = frozenset(value for value, passed in zip(values, passes, strict=True) if passed)
        for cells in (items.cells, self.bag(items.cells)):
            tests = [self.among(cell, wanted) for cell in cells]
            if not any_unsure(tests):
                placed = cells is items.cells and not items.order
                order = Formula("order", FUNCTIONS["sieve"], (items, values, passes))
                return pile(FUNCTIONS["kept"](cells, tests), None if placed else order)
        return NO_RULE

    def _kept(self, items: Any, tests: Any) -> Any:
        if isinstance(tests, Symbol) or (cells := self.in_order(items)) is None:
            return NO_RULE
        return pile(FUNCTIONS["kept"](cells, tests))

    def _index(self, items: Any, place: Any) -> Any:
        if is_a(items, "kept") and place == 0 and type(items.args[1]) is Pile:
            found = FAILED
            for item, test in reversed([*zip(*map(cells_of, items.args), strict=True)]):
                found = self.either(test, item, found)
            return found
        if type(items) is not Pile:
            return NO_RULE
        if items.order:
            return Formula("index", operator.getitem, (items, place))
        if not isinstance(place, Symbol):
            return items.cells[place]
        return self._each_number(place, items.cells.__getitem__)

    def _each_number(self, number: Any, result: Callable[[Any], Any]) -> Any:
        values = self.possible(number)
        if values is None or len(values) > _MOST_CASES:
            return NO_RULE
        return self.by_cases(number, sorted(v for v in values if isinstance(v, int)), result)

    def _slice(self, items: Any, start: Any, end: Any) -> Any:
        if (cells := self.in_order(items)) is None:
            return NO_RULE
        if isinstance(start, Symbol):
            return self._each_number(start, lambda n: self.apply("slice", items, n, end))
        if isinstance(end, Symbol):
            return self._each_number(end, lambda n: self.apply("slice", items, start, n))
        return items if len(part := cells[start:end]) == len(cells) else pile(part)

    def _join(self, left: Any, right: Any) -> Any:
        first, second = cells_of(left), cells_of(right)
        if first == () or second == ():
            return right if first == () else left
        if first is None or second is None:
            return NO_RULE
        ordered = getattr(left, "order", None) or getattr(right, "order", None)
        return pile(
            first + second,
            ordered and Formula("order", operator.add, (listed(left), listed(right))),
        )

    def _concatenated(self, lists: Any) -> Any:
        if type(lists) is not Pile or lists.order:
            return NO_RULE
        found = ()
        for items in lists.cells:
            found = self.apply("join", found, items)
        return found

    def _sorted(self, items: Any, keys: Any) -> Any:
        if (cells := cells_of(items)) is None:
            return NO_RULE
        if keys is items:
            return self.arranged(cells, in_rising_order)
        return pile(cells, Formula("order", FUNCTIONS["sorted"], (listed(items), listed(keys))))

    def arranged(self, cells: Sequence[Any], arrange: Callable[..., Any]) -> Any:
        """A list whose order follows from its pieces alone."""
        return pile(cells, self.apply("arranged", pile(cells), function=arrange))

    def _reversed(self, items: Any) -> Any:
        if type(items) is not Pile:
            return NO_RULE
        order = items.order and Formula("order", FUNCTIONS["reversed"], (items,))
        return pile(items.cells[::-1], order)

    def _copies(self, items: Any, count: Any) -> Any:
        if isinstance(count, Symbol) or (cells := self.in_order(items)) is None:
            return NO_RULE
        return pile(FUNCTIONS["copies"](cells, count))

    def _compared(self, op: str, left: Any, right: Any) -> Any:
        """A count of pieces that is compared with 0 or 1 asks only whether there are any."""
        if is_a(left, "weigh") and type(right) is int and min(left.args[1].values()) == 0:
            items, weights = left.args
            results = {FUNCTIONS[op](n, right) for n in (1, 2, max(right, 1), max(right, 1) + 1)}
            if len(results) == 1 and type(items) is Pile:
                some = self.any_among(items.cells, frozenset(k for k in weights if weights[k]))
                return self.either(some, results.pop(), FUNCTIONS[op](0, right))
        if op in ("==", "!="):
            return (self._equal if op == "==" else self._unequal)(left, right)
        return NO_RULE

    def _by_rule(self, op: str, args: tuple[Any, ...]) -> Any:
        if op in _COMPARISONS:
            return self._compared(op, *args)
        if op in ("list", "amounts"):
            return pile(args)
        if op in ("and", "or"):
            return self.all_of(args) if op == "and" else self.any_of(args)
        if op == "without":
            return self.without(*args)
        return self._RULES[op](self, *args) if op in self._RULES else NO_RULE

    _RULES: ClassVar[dict[str, Callable[..., Any]]] = {
        "seat": lambda _, player: player,
        "if": Algebra.either,
        "len": _length,
        "truth": _truth,
        "in": _contains,
        "count": _count,
        "weigh": _weigh,
        "sieve": _sift,
        "kept": _kept,
        "index": _index,
        "slice": _slice,
        "join": _join,
        "concatenated": _concatenated,
        "sorted": _sorted,
        "reversed": _reversed,
        "copies": _copies,
    }


def in_rising_order(items: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(sorted(items))
