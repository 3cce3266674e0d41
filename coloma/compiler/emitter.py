"""Compile terms to Python expressions over the state `s`."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from coloma.compiler import runtime
from coloma.compiler.analysis import Analysis
from coloma.compiler.effort import Effort
from coloma.compiler.layout import FUEL, NOTES, SEATED, TRIAL, Layout, Slots, Snapshot
from coloma.compiler.looping import Loops
from coloma.compiler.reuse import Shapes, unchanging
from coloma.compiler.source import Code, Source, identifier
from coloma.compiler.spans import Spans
from coloma.document import limits
from coloma.document.errors import Location
from coloma.language import builtins, terms, variables
from coloma.language.steps import Procedures, Trace
from coloma.language.terms import LOOPS, OPERATORS, Local, Term
from coloma.language.types import FLAG
from coloma.language.vocabulary import Vocabulary

_CALLS: dict[str, Callable[..., Any]] = {
    "len": len,
    "abs": abs,
    "any": any,
    "min": min,
    "max": max,
    "copies": builtins.copies,
    "range": builtins.numbers,
    "sorted": builtins.ordered,
    "position": builtins.position,
    "reach": builtins.reach,
    "distance": builtins.distance,
}
_NESTING = ("list", "copies", "join", "each", "flatten")
_SHORT_LIST, _SMALL_MAP = 16, 100
_COUNTS = tuple(tuple(range(end)) for end in range(65))
Emitted = TypeVar("Emitted")


def in_order(names: Iterable[Local]) -> list[Local]:
    return sorted(names, key=lambda local: local.serial)


class _Region(NamedTuple):
    """A stretch of code in which the state does not change, so that values can be reused."""

    repeated: set[int]
    known: dict[int, str]
    """Values that are sure to have been worked out by now, by shape."""
    on_demand: dict[int, str]
    """Values that are the same in each pass of a loop: None until a pass first needs them."""


class Emitter:
    def __init__(
        self, words: Vocabulary, layout: Layout, at: Location, observed: bool = False
    ) -> None:
        self.words, self.layout = words, layout
        self.py = py = Source(at)
        # What is worked out once, at load, reads no state but still burns fuel.
        py.namespace["s"] = [limits.STEPS_PER_MOVE, 1]
        self._made: dict[object, str] = {}
        self._shapes, self._temporaries = Shapes(), itertools.count()
        self._region: _Region | None = None
        self.spans = Spans(len(words.player_names))
        self.effort = Effort(self.spans, Analysis(observed))
        self.loops = Loops(self)
        self.can: Callable[[Procedures], str] | None = None

    @contextmanager
    def region(self, terms: Iterable[Term]) -> Iterator[None]:
        """Within it, terms must be emitted in the order in which they will be evaluated."""
        outer, self._region = self._region, _Region(self._shapes.repeated(terms), {}, {})
        try:
            yield
        finally:
            self._region = outer

    def maybe(self, emit: Callable[..., Emitted], *args: Any) -> Emitted:
        """Emit code that may be skipped, so that what it works out is not relied on later."""
        assert self._region
        known = self._region.known
        size, code = len(known), emit(*args)
        while len(known) > size:
            known.popitem()
        return code

    def hoist(self, inside: Iterable[Term], changing: Set[Local]) -> Code:
        """Code to put before a loop, so that what it does not change is worked out once."""
        assert self._region
        code, (_, known, on_demand) = [], self._region
        for term in unchanging(inside, changing):
            if (shape := self._shapes[term]) not in on_demand and shape not in known:
                on_demand[shape] = self._temporary()
                code.append(self.py.assign(on_demand[shape], self.py.const(None)))
        return code

    def function(self, parameters: Sequence[Local], term: Term) -> str:
        with self.region([term]):
            body = [*self.loops.toll(term), self.py.returns(self.value(term))]
        return self.py.define(["s", *map(identifier, parameters)], body)

    def value(self, term: Term) -> ast.expr:
        py, region = self.py, self._region
        if term.op == "const":
            return py.shared(term.data) if isinstance(term.data, tuple) else py.const(term.data)
        if term.op == "local":
            return py.name(identifier(term.data))
        if region is None:
            with self.region([term] if term.size > 8 else []):
                return self.value(term)
        if not (region.repeated or region.on_demand):
            return self._located(term)
        shape = self._shapes[term]
        if shape in region.known:
            return py.name(region.known[shape])
        if name := region.on_demand.get(shape):
            ready = py.binary(py.name(name), "is not", py.const(None))
            code = py.either(ready, py.name(name), py.keep(name, self.maybe(self._located, term)))
        elif shape in region.repeated:
            code = py.keep(name := self._temporary(), self._located(term))
        else:
            return self._located(term)
        region.known[shape] = name
        return code

    def _located(self, term: Term) -> ast.expr:
        py, outer = self.py, self.py.at
        if term.at:
            py.move_to(term.at)
        if term.op in (*LOOPS, "range", "join") and not (term.reads or term.names):
            if term not in self._made:
                with self.region([]):
                    self._made[term] = py.once(self._compound(term))
            code = py.name(self._made[term])
        else:
            code = self._compound(term)
        if term.op in _NESTING and term.type.item and term.type.item.item:
            code = py.call(runtime.not_too_bulky, code)
        if term.at:
            py.move_to(outer)
        return code

    def test(self, term: Term) -> ast.expr:
        """A flag where only its truth matters, so that Python's own will do."""
        return self.value(term.args[0] if term.op == "truth" else term)

    def index(self, place: Term) -> ast.expr:
        first = self.layout.first[place.data]
        if not place.args:
            return self.py.const(first)
        return self.py.binary(self.py.const(first), "+", self.value(place.args[0]))

    def _compound(self, term: Term) -> ast.expr:
        py, op, args = self.py, term.op, term.args
        if op == "state":
            return py.item(py.name("s"), self.index(term))
        if op in LOOPS or op == "before":
            return self._through_helper(term)
        if op in ("==", "!=") and args[1].constant and args[1].data is None:
            return py.binary(self.value(args[0]), "is" if op == "==" else "is not", py.const(None))
        if op in ("not", "truth"):
            untrue = py.negation(self.test(args[0]))
            return untrue if op == "not" else py.negation(untrue)
        if op in ("and", "or"):
            first = self.value(args[0])
            return py.junction(op, [first, *self.maybe(list, map(self.value, args[1:]))])
        if op == "if":
            test = self.test(args[0])
            return py.either(test, *(self.maybe(self.value, arg) for arg in args[1:]))
        if op in ("least", "most"):
            (first, left), (second, right) = map(self._held, args)
            return py.either(py.binary(first, "<" if op == "least" else ">", second), left, right)
        if op == "engine" and term.data is variables.SEATED:
            return py.slot(SEATED)
        if op == "engine":
            return py.either(py.slot(TRIAL), py.const(None), py.call(Snapshot, py.name("s")))
        if quicker := self._by_span(term):
            return quicker
        return self._applied(term, [self.value(arg) for arg in args])

    def _by_span(self, term: Term) -> ast.expr | None:
        """Leave out a check, or a whole look-up, that the declared bounds make needless."""
        py, op, args, spans = self.py, term.op, term.args, self.spans
        if op == "range" and spans[args[0]] == (0, 0) and args[0].constant:
            if spans[args[1]].within(0, len(_COUNTS) - 1):
                return py.item(py.shared(_COUNTS), self.value(args[1]))
        elif op == "index" and args[0].constant and args[0].type.item != FLAG:
            count = len(args[0].data)
            if spans[args[1]].within(0, count - 1) and args[0].data == tuple(range(count)):
                return self.value(args[1])
        elif op == "+" and args[1].op == "-" and args[1].args[0] is terms.ZERO:
            return py.binary(self.value(args[0]), "-", self.value(args[1].args[1]))
        return None

    def _held(self, term: Term) -> tuple[ast.expr, ast.expr]:
        """A term's code, and code that gives its value again afterwards."""
        code = self.value(term)
        if isinstance(code, ast.Name | ast.Constant):
            return code, code
        return self.py.keep(name := self._temporary(), code), self.py.name(name)

    def _temporary(self) -> str:
        return f"value {next(self._temporaries)}"

    def _applied(self, term: Term, args: list[ast.expr]) -> ast.expr:
        py, op = self.py, term.op
        if op == "sorted" and term.args[0] is term.args[1]:
            return py.call(tuple, py.call(sorted, args[0]))
        if op == "reach" and self.spans.longest(term.args[2]) > _SMALL_MAP:
            args[1] = py.call(set, args[1])
        if op in _CALLS:
            return py.call(_CALLS[op], *args)
        if op == "*" and not any(map(_modest, term.args)):
            return py.call(builtins.times, *args)
        if op in OPERATORS:
            return py.binary(args[0], op, args[1])
        match op:
            case "column":
                return py.item(py.shared(term.data), args[0])
            case "index":
                return py.item(*args)
            case "slice":
                return py.slice(*args)
            case "list" | "amounts":
                return py.tuple(args)
            case "join" if joins_unchecked(term):
                return py.binary(args[0], "+", args[1])
            case "join":
                return py.call(builtins.join, *args)
            case "seat":
                return py.binary(args[0], "+", py.const(0))  # Fails for none, as it should.
            case "count":
                return py.method(args[0], "count", args[1])
            case "without":
                rest = py.keep(name := self._temporary(), py.listed(args[0]))
                kept = py.call(tuple, py.name(name))
                return py.junction("or", [py.method(rest, "remove", args[1]), kept])
            case "reversed":
                return py.slice(args[0], None, None, py.const(-1))
            case "unique":
                return py.call(tuple, py.call(dict.fromkeys, args[0]))
            case "traced":
                return py.call(_noted, py.name("s"), py.shared(term.data), args[0])
            case "text":
                return py.call(self.words.fill, py.shared(term.data), py.tuple(args))
        assert op in ("formula", "can"), op
        if op == "formula" or not self.can:
            table = self._formulas(term.data)
            return py.call(py.item(py.name(table), args[0]), py.name("s"), *args)
        test = py.item(py.name(self.can(term.data.procedures)), args[0])
        sure = py.binary(py.keep(name := self._temporary(), test), "is", py.const(None))
        return py.junction("or", [sure, py.call(py.name(name), py.name("s"), *args)])

    def _formulas(self, procedures: Procedures) -> str:
        if procedures not in self._made:
            names = [self.function(procedures.parameters, f) for f in procedures.formulas]
            by_row = self.py.tuple(self.py.name(names[body]) for body in procedures.body_of_row)
            self._made[procedures] = self.py.once(by_row)
        return self._made[procedures]

    def _through_helper(self, term: Term) -> ast.expr:
        """A loop becomes a small function: quicker than a generator, and a scope of its own."""
        py = self.py
        inner = term.args[1] if term.op == "before" else term
        names = in_order(inner.names)
        if term not in self._made:
            if term.op == "before":
                self._made[term] = self.function(names, inner)
            else:
                with self.region(term.args):
                    self._made[term] = py.define(
                        ["s", *map(identifier, names)], self.loops.function_body(term)
                    )
        state = self.value(term.args[0]) if term.op == "before" else py.name("s")
        return py.call(py.name(self._made[term]), state, *(py.name(identifier(n)) for n in names))


def _noted(s: Slots, trace: Trace, value: Any) -> Any:
    if not s[TRIAL]:
        s[NOTES] = (trace,), s[NOTES]
    return value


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


def compile_terms(
    words: Vocabulary,
    layout: Layout,
    parameters: Sequence[Local],
    terms: Sequence[Term],
    at: Location,
) -> list[Callable[..., Any]]:
    """Each term as a function of a copy of the state and of `parameters`."""
    emitter = Emitter(words, layout, at)
    names = [emitter.function(parameters, term) for term in terms]
    namespace = emitter.py.run()
    return [_reporting(namespace[name]) for name in names]


def _reporting(function: Callable[..., Any]) -> Callable[..., Any]:
    def ask(slots: list[Any], *arguments: Any) -> Any:
        slots = slots[:]
        slots[FUEL] = limits.STEPS_PER_MOVE
        try:
            return function(slots, *arguments)
        except runtime.FAILURES as problem:
            raise runtime.rules_error(problem) from None

    return ask


def fixed(term: Term, words: Vocabulary, at: Location) -> Any:
    """The value of a term that reads no state and uses no name."""
    layout = Layout([])
    return compile_terms(words, layout, [], [term], at)[0](layout.start(0, 0))
