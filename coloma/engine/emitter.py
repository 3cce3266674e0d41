"""Compile terms to Python expressions over the state `s`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from coloma.engine import runtime
from coloma.engine.layout import FUEL, NOTES, SEATED, TRIAL, Layout, Slots, Snapshot
from coloma.engine.source import Code, Source
from coloma.spec import limits, variables
from coloma.spec.errors import Location
from coloma.spec.steps import Procedures, Trace
from coloma.spec.terms import LOOPS, OPERATORS, Local, Term
from coloma.spec.vocabulary import Vocabulary

_CALLS: dict[str, Callable[..., Any]] = {
    "len": len,
    "abs": abs,
    "any": any,
    "min": min,
    "max": max,
    "copies": runtime.copies,
    "range": runtime.numbers,
    "sorted": runtime.ordered,
    "position": runtime.position,
    "without": runtime.without,
    "reach": runtime.reach,
    "distance": runtime.distance,
}
DEEPEST_LOOP = 10


def identifier(local: Local) -> str:
    return f"{local.name}.{local.serial}"


def in_order(names: Iterable[Local]) -> list[Local]:
    return sorted(names, key=lambda local: local.serial)


class Emitter:
    def __init__(self, words: Vocabulary, layout: Layout, at: Location) -> None:
        self.words, self.layout = words, layout
        self.py = py = Source(at)
        # What is worked out once, at load, reads no state but still burns fuel.
        py.namespace["s"] = [limits.STEPS_PER_MOVE, 1]
        self._made: dict[object, str] = {}
        self.can: Callable[[Procedures], str] | None = None

    def function(self, parameters: Sequence[Local], term: Term) -> str:
        names = ["s", *map(identifier, parameters)]
        return self.py.define(names, [self.py.returns(self.value(term))])

    def value(self, term: Term) -> ast.expr:
        py = self.py
        if term.op == "const":
            return py.shared(term.data) if isinstance(term.data, tuple) else py.const(term.data)
        if term.op == "local":
            return py.name(identifier(term.data))
        outer = py.at
        if term.at:
            py.move_to(term.at)
        if term.op in (*LOOPS, "range", "join") and not (term.reads or term.names):
            if term not in self._made:
                self._made[term] = py.once(self._compound(term))
            code = py.name(self._made[term])
        else:
            code = self._compound(term)
        if term.at:
            py.move_to(outer)
        return code

    def test(self, term: Term) -> ast.expr:
        """A flag where only its truth matters, so that Python's own will do."""
        if term.op == "truth":
            return self.value(term.args[0])
        return self.value(term)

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
        if op == "if":
            return py.either(self.test(args[0]), self.value(args[1]), self.value(args[2]))
        if op in ("least", "most") and all(arg.size <= 4 for arg in args):
            first, second = map(self.value, args)
            return py.either(py.binary(first, "<" if op == "least" else ">", second), first, second)
        if op == "engine" and term.data is variables.SEATED:
            return py.slot(SEATED)
        if op == "engine":
            return py.either(py.slot(TRIAL), py.const(None), py.call(Snapshot, py.name("s")))
        return self._applied(term, [self.value(arg) for arg in args])

    def _applied(self, term: Term, args: list[ast.expr]) -> ast.expr:
        py, op = self.py, term.op
        if op in _CALLS:
            return py.call(_CALLS[op], *args)
        if op == "*" and not any(arg.constant for arg in term.args):
            return py.call(runtime.times, *args)
        if op in OPERATORS:
            return py.binary(args[0], op, args[1])
        match op:
            case "and" | "or":
                return py.junction(op, args)
            case "column":
                return py.item(py.shared(term.data), args[0])
            case "index":
                return py.item(*args)
            case "slice":
                return py.slice(*args)
            case "list" | "amounts":
                return py.tuple(args)
            case "least" | "most":
                return py.call(min if op == "least" else max, *args)
            case "join" if any(arg.op == "list" for arg in term.args):
                return py.binary(args[0], "+", args[1])
            case "join":
                return py.call(runtime.join, *args)
            case "seat":
                return py.binary(args[0], "+", py.const(0))  # Fails for none, as it should.
            case "count":
                return py.method(args[0], "count", args[1])
            case "reversed":
                return py.slice(args[0], None, None, py.const(-1))
            case "unique":
                return py.call(tuple, py.call(dict.fromkeys, args[0]))
            case "traced":
                return py.call(_noted, py.name("s"), py.shared(term.data), args[0])
            case "text":
                return py.call(self.words.fill, py.shared(term.data), py.tuple(args))
        assert op in ("formula", "can"), op
        asks_can = op == "can" and self.can
        table = asks_can(term.data.procedures) if asks_can else self._formulas(term.data)
        return py.call(py.item(py.name(table), args[0]), py.name("s"), *args)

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
                self._made[term] = py.define(["s", *map(identifier, names)], self._loop(term))
        state = self.value(term.args[0]) if term.op == "before" else py.name("s")
        return py.call(py.name(self._made[term]), state, *(py.name(identifier(n)) for n in names))

    def _loop(self, term: Term) -> Code:
        py, (items, where, element) = self.py, term.args
        out = py.name("out")
        start: Code = []
        if term.op in ("some", "every"):
            found = term.op == "some"
            test = self.test(element) if found else py.negation(self.test(element))
            body, result = [py.when(test, [py.returns(py.const(found))])], py.const(not found)
        elif term.op == "total":
            start, result = [py.assign("out", py.const(0))], out
            body = [py.update("out", "+", self.value(element))]
        else:
            start, result = [py.assign("out", py.empty_list())], py.call(tuple, out)
            add = "append" if term.op == "each" else "extend"
            body = [py.do(py.method(out, add, self.value(element)))]
            if term.op == "flatten":
                body.append(self.length_check(out))
        nested = loops(where) or loops(element)
        loop = self.loop(term.data, items, self.only_if(where, body), nested)
        return [*start, *loop, py.returns(result)]

    def only_if(self, test: Term, body: Code) -> Code:
        if test.constant and test.data:
            return body
        return [self.py.when(self.test(test), body)]

    def loop(self, local: Local, items: Term, body: Code, nested: bool) -> Code:
        """Every loop burns fuel. One with loops inside also looks at the gauge."""
        py = self.py
        held = f"items of {identifier(local)}"
        return [
            py.assign(held, self.value(items)),
            py.update(FUEL, "-", py.call(len, py.name(held))),
            py.loop(identifier(local), py.name(held), [self.gauge()] * nested + body),
        ]

    def gauge(self, depth: int = DEEPEST_LOOP) -> ast.stmt:
        """Inner loops may overdraw a little, so that the endless outer one gets the blame."""
        py = self.py
        floor = -min(depth, DEEPEST_LOOP) * (limits.STEPS_PER_MOVE // 20)
        empty = py.binary(py.slot(FUEL), "<", py.const(floor))
        return py.when(empty, [py.do(py.call(runtime.endless))])

    def length_check(self, items: ast.expr) -> ast.stmt:
        py = self.py
        long = py.binary(py.call(len, items), ">", py.const(limits.LIST_ITEMS))
        return py.when(long, [py.do(py.call(runtime.too_long))])


def _noted(s: Slots, trace: Trace, value: Any) -> Any:
    if not s[TRIAL]:
        s[NOTES] = (trace,), s[NOTES]
    return value


def loops(term: Term) -> bool:
    return term.op in (*LOOPS, "formula", "can") or any(map(loops, term.args))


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
