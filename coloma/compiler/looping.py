"""Compile loops in which play cannot pause, and the checks that keep them finite."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from coloma.compiler import runtime
from coloma.compiler.effort import ALLOWANCE
from coloma.compiler.layout import FUEL
from coloma.compiler.source import Code, identifier
from coloma.document import limits
from coloma.language import builtins, terms
from coloma.language.terms import LOOPS, Local, Term
from coloma.language.variables import Variable

if TYPE_CHECKING:
    from coloma.compiler.emitter import Emitter

DEEPEST_LOOP = 10


class Loops:
    def __init__(self, emit: Emitter) -> None:
        self.emit, self.py = emit, emit.py
        self._nesting = 0

    def function_body(self, term: Term) -> Code:
        py, out = self.py, self.py.name("out")
        loop = self._passes(term, self.emit.value(term.args[0]))
        if term.op in ("some", "every"):
            return [*loop, py.returns(py.const(term.op == "every"))]
        if term.op == "total":
            return [py.assign("out", py.const(0)), *loop, py.returns(out)]
        return [py.assign("out", py.empty_list()), *loop, py.returns(py.call(tuple, out))]

    def _passes(self, term: Term, listed: ast.expr) -> Code:
        py, (items, where, element) = self.py, term.args
        out, found = py.name("out"), term.op == "some"
        # A loop within a loop of the same kind can share its function and its result.
        inner = element.op in (("each", "flatten") if term.op == "flatten" else (term.op,))
        inner = inner and term.op != "each" and self._nesting < DEEPEST_LOOP
        self.emit.spans.pick(term.data, items)
        if found and not inner:
            where, element = terms.all_of([where, element]), terms.TRUE

        def body() -> Code:
            full = [self.length_check(out)] if term.op == "flatten" else []
            if inner:
                self._nesting += 1
                listed = self.emit.value(element.args[0])
                with self.emit.region(element.args[1:]):
                    code = self._passes(element, listed)
                self._nesting -= 1
                return code + full
            if found:
                return [py.returns(py.const(True))]
            if term.op == "every":
                return [
                    py.when(py.negation(self.emit.test(element)), [py.returns(py.const(False))])
                ]
            if term.op == "total":
                return [py.update("out", "+", self.emit.value(element))]
            return [
                py.do(py.method(out, "extend" if full else "append", self.emit.value(element))),
                *full,
            ]

        inside = [where, element.args[0] if inner else element]
        hoisted = self.emit.hoist(inside, {term.data})
        nested = has_loop(where) or has_loop(element)
        passes = self.only_if(where, body, term.data if items.op == "range" else None)
        each_pass = self.emit.effort.terms(asked := [where, element])
        return hoisted + self.loop(term.data, items, listed, passes, each_pass, nested, asked)

    def only_if(self, test: Term, body: Callable[[], Code], rising: Local | None = None) -> Code:
        """In a loop that counts `rising` upward, a condition that stays false ends the loop."""
        py = self.py
        if test.constant:
            return body() if test.data else []
        # The body may rely on every condition, since it runs only when all have held.
        parts = test.args if test.op == "and" else (test,)

        def guarded() -> Code:
            tests = list(map(self.emit.test, parts))
            code = body()
            for place, part in enumerate(parts) if rising else ():
                if rising and self.emit.spans.trend(part, rising) == -1:
                    later = tests[place + 1 :]
                    code = [py.when(py.junction("and", later), code)] if later else code
                    code, tests = [py.when(tests[place], code, [py.leave_loop()])], tests[:place]
                    break
            return [py.when(py.junction("and", tests), code)] if tests else code

        return self.emit.maybe(guarded)

    def loop(
        self,
        local: Local,
        items: Term,
        listed: ast.expr,
        body: Code,
        each_pass: float,
        nested: bool,
        asked: Sequence[Term] = (),
    ) -> Code:
        """A loop pays for its passes first, unless they are few and have no loop inside.

        `asked` is what each pass works out, in a loop that leaves the state as it is.
        """
        py = self.py
        if not body:
            return []
        if self.emit.effort.is_short(items, each_pass):
            return [py.loop(identifier(local), listed, body)]
        held = f"items of {identifier(local)}"
        length, price = py.call(len, py.name(held)), int(each_pass) + 1
        burn = self.burn(py.binary(length, "*", py.const(price)) if price > 1 else length)
        stored: set[Variable] = set()
        if overcharge := int(self.emit.effort.overcharge(asked, stored)):
            burn.insert(1, self._refund(py.binary(length, "*", py.const(overcharge)), stored))
        if not nested:
            burn = [py.when(py.binary(length, ">", py.const(ALLOWANCE // price)), burn)]
        loop = [*burn, py.loop(identifier(local), py.name(held), body)]
        return [py.when(py.keep(held, listed), loop)]

    def _refund(self, overcharge: ast.expr, stored: set[Variable]) -> ast.stmt:
        """Lists are measured only in a move that has burnt much, so that others stay quick."""
        py, first = self.py, self.emit.layout.first
        places = tuple(slice(first[one], first[one] + one.count) for one in stored)
        refund = py.call(runtime.refund, py.name("s"), py.shared(places), overcharge)
        left = py.keep("fuel", py.binary(py.name("fuel"), "+", refund))
        low = py.binary(py.name("fuel"), "<", py.const(limits.STEPS_PER_MOVE * 9 // 10))
        return py.when(low, [py.assign(FUEL, left)])

    def toll(self, term: Term) -> Code:
        """What a formula burns on entry. It must burn if it can lead to another."""
        effort = self.emit.effort.terms([term])
        return (
            self.burn(self.py.const(int(effort))) if effort > ALLOWANCE or _asks_rows(term) else []
        )

    def burn(self, fuel: ast.expr, depth: int = DEEPEST_LOOP) -> Code:
        """Inner loops may overdraw a little, so that the endless outer one gets the blame."""
        py = self.py
        floor = -min(depth, DEEPEST_LOOP) * (limits.STEPS_PER_MOVE // 20)
        left = py.assign(FUEL, py.keep("fuel", py.binary(py.slot(FUEL), "-", fuel)))
        empty = py.binary(py.name("fuel"), "<", py.const(floor))
        return [left, py.when(empty, [py.do(py.call(runtime.endless))])]

    def length_check(self, items: ast.expr) -> ast.stmt:
        py = self.py
        long = py.binary(py.call(len, items), ">", py.const(limits.LIST_ITEMS))
        return py.when(long, [py.do(py.call(builtins.too_long))])


def _asks_rows(term: Term) -> bool:
    return term.op in ("formula", "can") or any(map(_asks_rows, term.args))


def has_loop(term: Term) -> bool:
    return term.op in (*LOOPS, "formula", "can") or any(map(has_loop, term.args))
