"""Lower terms to expressions, and loops in which play cannot pause to statements."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from functools import partial
from typing import Any

from coloma.compiler import form
from coloma.compiler.analysis import Analysis, in_order
from coloma.compiler.bounds import Bounds
from coloma.compiler.form import Block, Expression
from coloma.compiler.fuel import ALLOWANCE, DEEPEST_LOOP, Prices, burn, has_loop
from coloma.compiler.layout import SEATED, Layout
from coloma.compiler.reuse import Lowered, Region, Shapes
from coloma.compiler.searches import search
from coloma.document.errors import Location
from coloma.language import terms, variables
from coloma.language.operations import Pure
from coloma.language.steps import Option, Procedures, Step
from coloma.language.terms import LOOPS, Local, Term
from coloma.language.types import FLAG, NUMBER, Type, list_of

_NESTING = ("list", "copies", "join", "each", "flatten")
_FIXED = (*LOOPS, "range", "join")
_SHORT_LIST = 16


class TermLowering:
    """Each node that it makes is placed `at` the rule being lowered."""

    def __init__(self, layout: Layout, seats: int, at: Location, observed: bool = False) -> None:
        self.layout, self.at = layout, at
        self.bounds, self.analysis = Bounds(seats), Analysis(observed)
        self.prices = Prices(self.bounds, self.analysis)
        self.definitions: list[form.Definition] = []
        self.sources: list[Step | Option] = []
        self.tests: dict[Procedures, form.Table] = {}
        """Whether each row's effects can be run. These are asked for here, and filled later."""
        self._formulas: dict[Procedures, form.Table] = {}
        self._calling_themselves: dict[Procedures, form.Function] = {}
        self._functions: dict[Term, form.Function] = {}
        self._fixed: dict[Term, form.Fixed] = {}
        self._shapes, self._nesting = Shapes(), 0
        self._region: Region | None = None

    def const(self, value: Any, type_: Type = NUMBER) -> Expression:
        return form.Const(self.at, type_, value)

    def read(self, local: Local) -> Expression:
        return form.Read(self.at, local.type, local)

    def apply(self, op: Pure, type_: Type, *args: Expression) -> Expression:
        return form.Apply(self.at, type_, op, args)

    def source(self, source: Step | Option) -> int:
        self.sources.append(source)
        return len(self.sources) - 1

    def define(self, type_: Type, parameters: Iterable[Local], body: Block) -> form.Function:
        self.definitions.append(function := form.Function(self.at, type_, (*parameters,), body))
        return function

    def function(self, parameters: Sequence[Local], term: Term) -> form.Function:
        with self.region([term]):
            body = [*self.prices.formula(self.at, term), form.Return(self.at, self.value(term))]
        return self.define(term.type, parameters, body)

    def fill(
        self, table: form.Table, column: Procedures, by_body: Sequence[form.Function | None]
    ) -> form.Table:
        table.functions = [by_body[body] for body in column.body_of_row]
        self.definitions.append(table)
        return table

    @contextmanager
    def region(self, inside: Iterable[Term]) -> Iterator[None]:
        outer, self._region = self._region, Region(self._shapes, self._shapes.repeated(inside))
        try:
            yield
        finally:
            self._region = outer

    def maybe(self, lower: Callable[..., Lowered], *args: Any) -> Lowered:
        assert self._region
        return self._region.maybe(lower, *args)

    def hoist(self, inside: Iterable[Term], changing: Set[Local]) -> Block:
        """What to put before a loop, so that what it does not change is worked out once."""
        assert self._region
        return [form.Assign(self.at, local, None) for local in self._region.hoist(inside, changing)]

    def value(self, term: Term) -> Expression:
        if term.op in ("const", "local"):
            return self._plain(term)
        if (region := self._region) is None:
            with self.region([term] if term.size > 8 else []):
                return self.value(term)
        if not (region.repeated or region.on_demand):
            return self._located(term)
        shape = self._shapes[term]
        if shape in region.known:
            return self.read(region.known[shape])
        code: Expression
        if local := region.on_demand.get(shape):
            code = form.Cached(self.at, term.type, local, region.maybe(self._located, term))
        elif shape in region.repeated:
            local = Local("value", term.type)
            code = form.Keep(self.at, term.type, local, self._located(term))
        else:
            return self._located(term)
        region.known[shape] = local
        return code

    def apart(self, term: Term) -> Expression:
        """A value that later code does not rely on having been worked out."""
        return self.maybe(self.value, term)

    def test(self, term: Term) -> Expression:
        """A flag that is not worth keeping if it only tells whether a value is empty."""
        hoisted = self._region and self._shapes[term] in self._region.on_demand
        return self._plain(term) if term.op == "truth" and not hoisted else self.value(term)

    def slot(self, place: Term) -> form.Slot:
        first, count = self.layout.first[place.data], place.data.count
        return form.Slot(self.at, place.type, first, count, *map(self.value, place.args))

    def _located(self, term: Term) -> Expression:
        outer, self.at = self.at, term.at or self.at
        code: Expression
        if term.op in _FIXED and not (term.reads or term.names):
            if term not in self._fixed:
                with self.region([]):
                    self._fixed[term] = form.Fixed(self.at, term.type, self._plain(term))
                self.definitions.append(self._fixed[term])
            code = self._fixed[term]
        else:
            code = self._plain(term)
        if term.op in _NESTING and term.type.item and term.type.item.item:
            code = form.Primitive(self.at, term.type, "not too bulky", (code,))
        self.at = outer
        return code

    def _plain(self, term: Term) -> Expression:
        at, type_, op, args = self.at, term.type, term.op, term.args
        match op:
            case "const":
                return form.Const(at, type_, term.data)
            case "local":
                return form.Read(at, type_, term.data)
            case "state":
                return self.slot(term)
            case "engine" if term.data is variables.SEATED:
                return form.Slot(at, type_, SEATED)
            case "engine":
                return form.Primitive(at, type_, "snapshot")
            case "column":
                column = self.const(term.data, list_of(type_))
                return self.apply("index", type_, column, self.value(args[0]))
            case "and" | "or":
                first = self.value(args[0])
                others = self.maybe(tuple, map(self.value, args[1:]))
                return form.Logic(at, type_, op, (first, *others))
            case "if":
                test = self.test(args[0])
                ways = [self.maybe(self.value, arg) for arg in args[1:]]
                return form.Logic(at, type_, op, (test, *ways))
            case "text":
                return form.Text(at, type_, term.data, tuple(map(self.value, args)))
            case "traced":
                return form.Traced(at, type_, self.source(term.data), self.value(args[0]))
            case "formula" if term.data.recursive:
                callee, values = self._recursive(term.data), tuple(map(self.value, args))
                return form.Call(at, type_, callee, values, deep=args[0].constant)
            case "formula":
                values = tuple(map(self.value, args))
                return form.Call(at, type_, self._table_of(term.data), values)
            case "can":
                table = self.tests.setdefault(term.data.procedures, form.Table(at, []))
                return form.Call(at, type_, table, tuple(map(self.value, args)))
            case "before":
                names = in_order(args[1].names)
                if term not in self._functions:
                    self._functions[term] = self.function(names, args[1])
                given = tuple(map(self.read, names))
                return form.Call(at, type_, self._functions[term], given, self.value(args[0]))
            case "each" | "flatten" | "total" | "some" | "every" | "first":
                return self._called(term, self._loop_body)
            case "region" | "regions" | "path":
                return self._called(term, partial(search, self))
            case "passed" | "column_effects" | "faulty":
                raise AssertionError(f"The checker never stores '{op}'.")
            case _:
                return self._pure(op, term)

    def _called(self, loop: Term, body: Callable[[Term], Block]) -> Expression:
        """A loop in an expression becomes a small function."""
        names = in_order(loop.names)
        if loop not in self._functions:
            with self.region(loop.args):
                self._functions[loop] = self.define(loop.type, names, body(loop))
        return form.Call(self.at, loop.type, self._functions[loop], tuple(map(self.read, names)))

    def _pure(self, op: Pure, term: Term) -> Expression:
        """Leave out a check, or a whole look-up, that the declared bounds make needless."""
        args, checked = term.args, True
        match op:
            case "index" if args[0].constant and args[0].type.item != FLAG:
                count = len(args[0].data)
                if self.bounds[args[1]].within(0, count - 1) and args[0].data == (*range(count),):
                    return self.value(args[1])
            case "+" if args[1].op == "-" and args[1].args[0] is terms.ZERO:
                op, args = "-", (args[0], args[1].args[1])
            case "not":
                return self.apply(op, FLAG, self.test(args[0]))
            case "sorted" if args[0] is args[1]:
                return form.Primitive(self.at, term.type, "in order", (self.value(args[0]),))
            case "range" if args[0].constant and args[0].data == 0:
                checked = not self.bounds[args[1]].within(0, form.SHORT_RANGE)
            case "*":
                checked = not any(map(_modest, args))
            case "join":
                checked = not joins_unchecked(term)
        return form.Apply(self.at, term.type, op, tuple(map(self.value, args)), checked)

    def _recursive(self, definition: Procedures) -> form.Function:
        if definition not in self._calling_themselves:
            [term], names = definition.formulas, tuple(definition.parameters)
            function = form.Function(self.at, term.type, names, [])
            self._calling_themselves[definition] = function
            with self.region([term]):
                toll = self.prices.each_call(self.at, names, term)
                function.body += [toll, form.Return(self.at, self.value(term))]
            self.definitions.append(function)
        return self._calling_themselves[definition]

    def _table_of(self, column: Procedures) -> form.Table:
        if column not in self._formulas:
            by_body = [self.function(column.parameters, formula) for formula in column.formulas]
            self._formulas[column] = self.fill(form.Table(self.at, []), column, by_body)
        return self._formulas[column]

    def _loop_body(self, term: Term) -> Block:
        at, out = self.at, Local("out", term.type)
        loop = self._passes(term, self.value(term.args[0]), out)
        if term.op in ("some", "every"):
            return [*loop, form.Return(at, self.const(term.op == "every", FLAG))]
        if term.op == "first":
            return [*loop, form.Return(at, self.const(None, term.type))]
        if term.op == "total":
            return [form.Assign(at, out, self.const(0)), *loop, form.Return(at, self.read(out))]
        start = form.Assign(at, out, form.Primitive(at, out.type, "growing"))
        grown = form.Primitive(at, out.type, "grown", (self.read(out),))
        return [start, *loop, form.Return(at, grown)]

    def _passes(self, term: Term, listed: Expression, out: Local) -> Block:
        at, (items, where, element) = self.at, term.args
        # A loop within a loop of the same kind can share its function and its result.
        inner = element.op in (("each", "flatten") if term.op == "flatten" else (term.op,))
        inner = inner and term.op not in ("each", "first") and self._nesting < DEEPEST_LOOP
        self.bounds.pick(term.data, items)
        if term.op == "some" and not inner:
            where, element = terms.all_of([where, element]), terms.TRUE

        def body() -> Block:
            full: Block = [form.CheckLength(at, out)] if term.op == "flatten" else []
            if inner:
                self._nesting += 1
                listed = self.value(element.args[0])
                with self.region(element.args[1:]):
                    code = self._passes(element, listed, out)
                self._nesting -= 1
                return code + full
            if term.op == "some":
                return [form.Return(at, self.const(True, FLAG))]
            if term.op == "every":
                fails = self.apply("not", FLAG, self.test(element))
                return [form.If(at, fails, [form.Return(at, self.const(False, FLAG))])]
            value = self.value(element)
            if term.op == "first":
                return [form.Return(at, value)]
            if term.op == "total":
                return [form.Assign(at, out, self.apply("+", NUMBER, self.read(out), value))]
            return [form.Add(at, out, value, "items" if full else "item"), *full]

        hoisted = self.hoist([where, element.args[0] if inner else element], {term.data})
        nested = has_loop(where) or has_loop(element)
        passes = self.only_if(where, body, term.data if items.op == "range" else None)
        each_pass = self.prices.terms(asked := [where, element])
        return hoisted + self.loop(term.data, items, listed, passes, each_pass, nested, asked)

    def only_if(self, test: Term, body: Callable[[], Block], rising: Local | None = None) -> Block:
        """In a loop that counts `rising` upward, a condition that stays false ends the loop."""
        if test.constant:
            return body() if test.data else []
        # The body may rely on every condition, since it runs only when all have held.
        parts = test.args if test.op == "and" else (test,)

        def when(tests: list[Expression], code: Block) -> Block:
            both = form.Logic(self.at, FLAG, "and", (*tests,))
            return [form.If(self.at, both if tests[1:] else tests[0], code)] if tests else code

        def guarded() -> Block:
            tests = list(map(self.test, parts))
            code = body()
            for place, part in enumerate(parts):
                if rising and self.bounds.trend(part, rising) == -1:
                    later, leave = when(tests[place + 1 :], code), form.Break(self.at)
                    return when(tests[:place], [form.If(self.at, tests[place], later, [leave])])
            return when(tests, code)

        return self.maybe(guarded)

    def loop(
        self,
        local: Local,
        items: Term,
        listed: Expression,
        body: Block,
        each_pass: float,
        nested: bool,
        asked: Sequence[Term] = (),
    ) -> Block:
        """A loop pays for its passes first, unless they are few and have no loop inside.

        `asked` is what each pass works out, in a loop that leaves the state as it is.
        """
        if not body:
            return []
        if self.prices.is_short(items, each_pass):
            return [form.For(self.at, local, listed, body)]
        at, held, price = self.at, Local("items", items.type), int(each_pass) + 1
        length = self.apply("len", NUMBER, self.read(held))

        def for_all(price: int) -> Expression:
            return form.Apply(at, NUMBER, "*", (length, self.const(price)), checked=False)

        toll = burn(at, for_all(price) if price > 1 else length)
        stored: set[variables.Variable] = set()
        if overcharge := int(self.prices.overcharge(asked, stored)):
            toll.overcharge = for_all(overcharge)
            slots = (self.layout.span(variable, variable.count) for variable in stored)
            toll.measured = tuple(sorted(slots, key=lambda span: span.start))
        long = self.apply(">", FLAG, length, self.const(ALLOWANCE // price))
        paying = toll if nested else form.If(at, long, [toll])
        some = self.apply("truth", FLAG, form.Keep(at, held.type, held, listed))
        return [form.If(at, some, [paying, form.For(at, local, self.read(held), body)])]


def _modest(term: Term) -> bool:
    """Whether a number is within the limit by its nature, so that a product cannot run away."""
    if term.op == "if":
        return all(map(_modest, term.args[1:]))
    return term.op in ("const", "state", "column", "len") or (
        term.op == "index" and term.args[0].constant
    )


def _short(items: Term) -> bool:
    if items.op == "column":
        return all(len(cell) <= _SHORT_LIST for cell in items.data)
    if items.op in ("if", "slice", "each"):
        return all(map(_short, items.args[1:] if items.op == "if" else items.args[:1]))
    return items.op == "engine" or (items.constant and len(items.data) <= _SHORT_LIST)


def joins_unchecked(term: Term) -> bool:
    """Adding a few items needs no check of the length until the list is stored."""
    return any(arg.op == "list" or _short(arg) for arg in term.args)
