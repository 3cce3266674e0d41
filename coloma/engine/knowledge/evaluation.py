"""Work out a term as far as a seat could. With nothing unsure, that is its true value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from coloma.compiler.analysis import Analysis, in_order
from coloma.compiler.guards import Guards
from coloma.compiler.layout import SEATED, Layout, Slots
from coloma.compiler.program import compile_term
from coloma.engine.knowledge.algebra import FUNCTIONS
from coloma.engine.knowledge.belief import Belief
from coloma.engine.knowledge.symbols import (
    FAILED,
    FAILURES,
    Formula,
    Pile,
    Symbol,
    any_unsure,
    attempt,
    is_a,
    listed,
    pile,
)
from coloma.language import variables
from coloma.language.operations import OPERATIONS
from coloma.language.steps import Procedures
from coloma.language.terms import Local, Term, alike
from coloma.loading.origin import Rules

_DEEPEST_CAN = 3
_UNBOUND: Any = object()
_LOOPS = ("each", "flatten", "total", "some", "every", "first")


class Sight:
    """A state as a seat has it: the truth, covered wherever the seat has something else."""

    __slots__ = ("belief", "names", "rough", "slots", "true_names", "true_slots")

    def __init__(self, true_slots: Slots, true_names: dict[Any, Any], belief: Belief) -> None:
        self.true_slots, self.true_names, self.belief = true_slots, true_names, belief
        self.slots: dict[int, Any] = {}
        self.names: dict[Any, Any] = {}
        self.rough = False
        """Set when an answer is only that something might be possible."""

    def copy(self) -> Sight:
        twin = Sight(self.true_slots[:], dict(self.true_names), self.belief.copy())
        twin.slots, twin.names = dict(self.slots), dict(self.names)
        return twin

    def slot(self, slot: int) -> Any:
        return self.slots[slot] if slot in self.slots else self.true_slots[slot]

    def supposed(self, reader: Callable[[Sight], Any]) -> Any:
        """The value of something that the real game may never have worked out."""
        before, self.belief.supposing = self.belief.supposing, True
        try:
            return reader(self)
        except FAILURES:
            return FAILED
        finally:
            self.belief.supposing = before

    def given(self, names: Sequence[Any], values: Iterable[Any], reader: Reader) -> Any:
        before = [self.names.get(name, _UNBOUND) for name in names]
        self.names.update(zip(names, values, strict=True))
        try:
            return reader(self)
        finally:
            for name, value in zip(names, before, strict=True):
                self.restore(name, value)

    def restore(self, name: Any, value: Any) -> None:
        if value is _UNBOUND:
            self.names.pop(name, None)
        else:
            self.names[name] = value


Reader = Callable[[Sight], Any]


class Readers(dict[Term, Reader]):
    """For each term, a function of a `Sight`, made when first asked for."""

    def __init__(self, rules: Rules, layout: Layout) -> None:
        self.rules, self.layout = rules, layout
        self._guard_of = cache(partial(_guard_of, Guards(Analysis(observed=False))))

    def __missing__(self, term: Term) -> Reader:
        self[term] = reader = self._reader(term)
        return reader

    def _reader(self, term: Term) -> Reader:
        op, data = term.op, term.data
        args = [self[arg] for arg in term.args]
        match op:
            case "const":
                return lambda _: data
            case "local":
                return lambda s: s.names[data] if data in s.names else s.true_names[data]
            case "state":
                return self._state(data, *args)
            case "engine":
                return lambda s: s.true_slots[SEATED] if data is variables.SEATED else None
            case "traced":
                return args[0]
            case "column":
                return _applying("index", FUNCTIONS["index"], [lambda _: data, *args])
            case "text":
                fill = self.rules.words.fill
                return _applying(op, lambda *values: fill(data, values), args)
            case "and" | "or":
                return _junction(op, args)
            case "if":
                return _choice(*args)
            case "sorted" if _has_fixed_keys(term):
                return self._sorted_by_row(args[0], term.args[1])
            case "formula" if not data.recursive:
                return self._by_row(args, data, lambda body, s: self[data.formulas[body]](s))
            case "can":
                return self._by_row(args, data.procedures, partial(self._can, data.procedures))
        if op in _LOOPS:
            return _Loop(term, *args, whole=self._compiled(term))
        return _applying(op, FUNCTIONS[op], args) if op in OPERATIONS else self._compiled(term)

    def _state(self, variable: variables.Variable, owner: Reader | None = None) -> Reader:
        first = self.layout.first[variable]
        if owner is None:
            return lambda s: s.slots[first] if first in s.slots else s.true_slots[first]

        def read(s: Sight) -> Any:
            if isinstance(number := owner(s), Symbol):
                owners = self.owners(variable, s)
                return s.belief.by_cases(number, owners, lambda n: s.slot(first + n))
            slot = first + number
            return s.slots[slot] if slot in s.slots else s.true_slots[slot]

        return read

    def _sorted_by_row(self, items: Reader, keys: Term) -> Reader:
        blank, element = Sight([], {}, Belief()), self[keys.args[2]]
        key = cache(lambda piece: blank.copy().given([keys.data], [piece], element))

        def arrange(pieces: Sequence[Any]) -> tuple[Any, ...]:
            return tuple(sorted(pieces, key=key))

        def read(s: Sight) -> Any:
            if type(found := items(s)) is not Pile:
                return s.belief.apply("order", found, function=arrange)
            sets = [*map(s.belief.few_values, found.cells)]
            values = frozenset[Any]().union(*filter(None, sets))
            if all(sets) and len({attempt(key, value) for value in values}) == len(values):
                return s.belief.arranged(found.cells, arrange)
            return pile(found.cells, Formula("order", arrange, (listed(found),)))

        return read

    def owners(self, variable: variables.Variable, s: Sight) -> range:
        return range(len(self.layout.span(variable, len(s.true_slots[SEATED]))))

    def _by_row(
        self, args: list[Reader], column: Procedures, of_body: Callable[[int, Sight], Any]
    ) -> Reader:
        def for_row(s: Sight, others: list[Any], row: int) -> Any:
            reader = partial(of_body, column.body_of_row[row])
            return s.given(column.parameters, [row, *others], reader)

        def read(s: Sight) -> Any:
            row, *others = [arg(s) for arg in args]
            if not isinstance(row, Symbol):
                return for_row(s, others, row)
            rows = range(len(column.body_of_row))
            return s.supposed(lambda s: s.belief.by_cases(row, rows, partial(for_row, s, others)))

        return read

    def _can(self, column: Procedures, body: int, s: Sight) -> Any:
        test, exact = self._guard_of(column, body)
        depth = s.names.get(column, 0)
        s.rough |= not exact or depth == _DEEPEST_CAN
        return depth == _DEEPEST_CAN or s.given([column], [depth + 1], self[test])

    def _compiled(self, term: Term) -> Reader:
        """Any term at all, as a formula of everything that it reads."""
        rules, layout = self.rules, self.layout

        @cache
        def prepared() -> tuple[Callable[..., Any], list[Local], list[int]]:
            names, at = in_order(term.names), term.at or rules.document["play"].start
            read = [variable for variable in rules.variables if variable.key in term.reads]
            slots = [slot for v in read for slot in layout.span(v, v.count)]
            return compile_term(rules.words, layout, names, term, at), names, slots

        def read(s: Sight) -> Any:
            function, names, slots = prepared()
            blank = layout.start(len(s.true_slots[SEATED]), 0)

            def work_out(*values: Any) -> Any:
                state = blank[:]
                for slot, value in zip(slots, values, strict=False):
                    state[slot] = value
                return function(state, *values[len(slots) :])

            given = [s.names[name] if name in s.names else s.true_names[name] for name in names]
            return s.belief.apply("term", *map(s.slot, slots), *given, function=work_out)

        return read


def _has_fixed_keys(term: Term) -> bool:
    items, keys = term.args
    if keys.op != "each" or not alike(keys.args[0], items):
        return False
    _, where, key = keys.args
    return where.constant and where.data and not key.reads and key.names <= {keys.data}


def _guard_of(guards: Guards, column: Procedures, body: int) -> tuple[Term, bool]:
    guard = guards.block(column.blocks[body])
    return guard.test, guard.exact


def _applying(op: str, function: Callable[..., Any], args: list[Reader]) -> Reader:
    first, second = (args[0], args[-1]) if args else (function, function)

    def one(s: Sight) -> Any:
        if isinstance(a := first(s), Symbol):
            return s.belief.apply(op, a, function=function)
        return function(a)

    def two(s: Sight) -> Any:
        a, b = first(s), second(s)
        if isinstance(a, Symbol) or isinstance(b, Symbol):
            return s.belief.apply(op, a, b, function=function)
        return function(a, b)

    def several(s: Sight) -> Any:
        return s.belief.apply(op, *[arg(s) for arg in args], function=function)

    return one if len(args) == 1 else two if len(args) == 2 else several


def _junction(op: str, args: list[Reader]) -> Reader:
    decisive = op == "or"

    def read(s: Sight) -> Any:
        unsure: list[Any] = []
        for arg in args:
            if isinstance(value := s.supposed(arg) if unsure else arg(s), Symbol):
                unsure.append(value)
            elif (value is not FAILED and bool(value)) == decisive:
                return decisive
        return s.belief.apply(op, *unsure) if unsure else not decisive

    return read


def _choice(test: Reader, yes: Reader, no: Reader) -> Reader:
    def read(s: Sight) -> Any:
        if isinstance(holds := test(s), Symbol):
            return s.belief.either(holds, s.supposed(yes), s.supposed(no))
        return yes(s) if holds else no(s)

    return read


class _Loop:
    def __init__(self, term: Term, *readers: Reader, whole: Reader) -> None:
        self.op, self.local, self.whole = term.op, term.data, whole
        self.items, self.where, self.element = readers
        self.filters = term.op == "each" and term.args[2].data is term.data

    def __call__(self, s: Sight) -> Any:
        items, before = self.items(s), s.names.get(self.local, _UNBOUND)
        try:
            if type(items) is tuple:
                return self._item_by_item(s, items)
            found = self._over_unsure(s, items)
        finally:
            s.restore(self.local, before)
        return self.whole(s) if found is _UNBOUND else found

    def _over_unsure(self, s: Sight, items: Any) -> Any:
        if not isinstance(items := s.belief.now(items), Symbol):
            return self._item_by_item(s, items)
        if is_a(items, "if"):
            test, *ways = items.args  # type: ignore[attr-defined]
            found = [s.supposed(partial(self._over_unsure, items=way)) for way in ways]
            return _UNBOUND if _UNBOUND in found else s.belief.either(test, *found)
        if (found := self._value_by_value(s, items)) is not _UNBOUND:
            return found
        if type(items) is not Pile:
            return _UNBOUND
        if self.op in ("some", "every", "total"):
            return self._item_by_item(s, s.belief.bag(items.cells))
        return self._item_by_item(s, s.belief.in_order(items) or ())

    def _passes(self, s: Sight, cells: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
        sure, stops = True, self.op in ("some", "every", "first")
        for cell in cells:
            s.names[self.local] = cell
            test = self.where(s) if sure else s.supposed(self.where)
            if isinstance(test, Symbol):
                yield test, s.supposed(self.element)
                sure = sure and not stops
            elif test is not FAILED and test:
                yield True, (element := self.element(s) if sure else s.supposed(self.element))
                sure = sure and not (stops and isinstance(element, Symbol))

    def _item_by_item(self, s: Sight, cells: Iterable[Any]) -> Any:
        belief, op, passes = s.belief, self.op, self._passes(s, cells)
        if op == "some":
            return belief.any_of(e if t is True else belief.all_of([t, e]) for t, e in passes)
        if op == "every":
            return belief.all_of(e if t is True else belief.either(t, e, True) for t, e in passes)
        if op == "total":
            return belief.apply("sum", *(belief.either(t, e, 0) for t, e in passes))
        tests, elements = [], []
        for test, element in passes:
            tests.append(test)
            elements.append(element)
            if op == "first" and test is True:
                break
        if op == "first":
            kept = belief.apply("kept", pile([*elements, None]), pile([*tests, True]))
            return belief.apply("index", kept, 0)
        found = pile(elements)
        found = belief.apply("kept", found, pile(tests)) if any_unsure(tests) else found
        return belief.apply("concatenated", found) if op == "flatten" else found

    def _value_by_value(self, s: Sight, items: Any) -> Any:
        """Ask it of each value that a piece could have, which is one question for them all."""
        belief, op, earlier = s.belief, self.op, None
        if is_a(items, "sieve"):
            items, keys, passes = items.args
            earlier = dict(zip(keys, belief.in_order(passes) or (), strict=True))
        if type(items) is not Pile or op in ("flatten", "first"):
            return _UNBOUND
        if not all(sets := [*map(belief.few_values, items.cells)]):
            return _UNBOUND
        values = sorted(frozenset[Any]().union(*filter(None, sets)) - {FAILED}, key=repr)
        tests, elements = {}, {}
        for value in values:
            s.names[self.local] = value
            test = s.supposed(self.where)
            test = belief.all_of([test, earlier.get(value, False)]) if earlier else test
            tests[value] = test = test is not FAILED and test
            if test is not False:
                elements[value] = s.supposed(self.element)
            if not self.filters and any_unsure([test, elements.get(value)]):
                return _UNBOUND
        if op == "total":
            weights = {v: 0 if (n := elements.get(v, 0)) is FAILED else n for v in values}
            return belief.apply("weigh", items, weights)
        if op in ("some", "every"):
            telling = frozenset(v for v in elements if (elements[v] is True) == (op == "some"))
            found = belief.any_among(items.cells, telling)
            return found if op == "some" else belief.negated(found)
        if len(elements) < len(values) or any_unsure(tests.values()):
            items = belief.apply("sieve", items, tuple(values), pile(tests.values()))
        return items if self.filters else _mapped(belief, items, elements)


def _mapped(belief: Belief, items: Any, table: dict[Any, Any]) -> Any:
    def of_all(pieces: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(map(table.__getitem__, pieces))

    if type(items) is not Pile:
        return belief.apply("mapped", items, function=of_all)
    look_up = partial(belief.apply, "look up", function=table.__getitem__)
    cells = [attempt(look_up, cell) for cell in items.cells]
    return pile(cells, items.order and Formula("order", of_all, (listed(items),)))
