"""Print statements and definitions as Python."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from typing import assert_never

from coloma.compiler import failures, form
from coloma.compiler.layout import DICE, FUEL, NOTES, REFUNDED_BELOW, ROLLED, TRIAL, refund
from coloma.compiler.python.expressions import ExpressionPrinter
from coloma.compiler.python.syntax import Code, identifier
from coloma.document import limits
from coloma.language import builtins

ROLL = "roll"
"""The global that the engine's dice are put in."""
_DEEPEST_LOOP = 16
"""Python refuses about 20 nested loops. A loop that holds a `Return` is never this deep."""

Jumper = Callable[[form.Jump], Code]


def _no_jumps(jump: form.Jump) -> Code:
    raise AssertionError("Only the code of a point jumps.")


class StatementPrinter:
    def __init__(self, expressions: ExpressionPrinter) -> None:
        self.expressions, self.py, self._value = expressions, expressions.py, expressions.value
        self._loops = 0
        # The same code may be printed in several places, which differ only in their jumps.
        self._printed: dict[form.Statement, Code] = {}
        self._tests: dict[form.If, ast.expr] = {}

    def define(self, definitions: Iterable[form.Definition]) -> None:
        py, name_of = self.py, self.expressions.name_of
        for one in definitions:
            body = self.block(one.body) if isinstance(one, form.Function) else []
            py.move_to(one.at)
            match one:
                case form.Function():
                    parameters = ["s", *map(identifier, one.parameters)]
                    py.body.append(py.function(name_of(one), parameters, body))
                case form.Table():
                    rows = (py.name(name_of(f)) if f else py.const(None) for f in one.functions)
                    py.body.append(py.assign(name_of(one), py.tuple(rows)))
                case form.Fixed():
                    py.body.append(py.assign(name_of(one), self._value(one.value)))
                case _:
                    assert_never(one)

    def block(self, block: form.Block, jump: Jumper = _no_jumps) -> Code:
        code: Code = []
        for statement in block:
            if (printed := self._printed.get(statement)) is None:
                printed = self._statement(statement, jump)
                if not isinstance(statement, form.If | form.Jump | form.RunRow):
                    self._printed[statement] = printed
            code += printed
        return code

    def _statement(self, node: form.Statement, jump: Jumper) -> Code:
        py, value = self.py, self._value
        if node.at is not py.at:
            py.move_to(node.at)
        match node:
            case form.If():
                here = py.at, py.here
                ways = self.block(node.then, jump), self.block(node.otherwise, jump)
                py.at, py.here = here
                if node not in self._tests:
                    self._tests[node] = value(node.test)
                return [py.when(self._tests[node], *ways)]
            case form.Jump():
                return jump(node)
            case form.Assign():
                given = value(node.value) if node.value else py.const(None)
                return [py.assign(identifier(node.local), given)]
            case form.Store():
                return self._store(node)
            case form.Return():
                return [py.returns(value(node.value))]
            case form.Add():
                out, added = py.name(identifier(node.local)), value(node.value)
                if node.what != "item if new":
                    method = "append" if node.what == "item" else "extend"
                    return [py.do(py.method(out, method, added))]
                new = py.negation(py.binary(py.keep("item", added), "in", out))
                return [py.when(new, [py.do(py.method(out, "append", py.name("item")))])]
            case form.For():
                return self._loop(node)
            case form.Break():
                return [ast.Break(**py.here)]
            case form.Burn():
                return self._burn(node)
            case form.CheckLength():
                length = py.call(len, py.name(identifier(node.local)))
                long = py.binary(length, ">", py.const(limits.LIST_ITEMS))
                return [py.when(long, [py.do(py.call(builtins.too_long))])]
            case form.Fail():
                return [py.do(py.call(failures.unmet, value(node.because)))]
            case form.Turn():
                counted = [py.update(TRIAL, "+" if node.opens else "-", py.const(1))]
                done = py.when(py.negation(py.slot(TRIAL)), [py.returns(py.const(form.THE_END))])
                return [py.when(py.slot(TRIAL), counted if node.opens else [*counted, done])]
            case form.RunRow():
                then = self.block(node.then, jump)
                py.move_to(node.at)
                args, table = list(map(value, node.args)), self.expressions.name_of(node.table)
                found = py.keep("effects", py.item(py.name(table), args[0]))
                call = py.do(py.call(py.name("effects"), py.name("s"), *args))
                return [py.when(py.binary(found, "is not", py.const(None)), [call, *then])]
            case form.Roll():
                return self._roll(node)
            case form.Note():
                note = [py.shared(self.expressions.sources[node.source]), *map(value, node.values)]
                note += [py.slice(py.name("s"))] * node.with_state
                noted = py.assign(NOTES, py.tuple([py.tuple(note), py.slot(NOTES)]))
                return [py.when(py.negation(py.slot(TRIAL)), [noted])]
            case _:
                assert_never(node)

    def _store(self, node: form.Store) -> Code:
        py, value, index = self.py, self._value(node.value), self.expressions.index(node.slot)
        if node.low is None and node.high is None:
            return [py.assign(index, value)]
        held, bounds = py.name("value"), {"<": node.low, ">": node.high}
        past = [py.binary(held, op, py.const(n)) for op, n in bounds.items() if n is not None]
        given = py.const(node.name), held, py.const(node.low), py.const(node.high)
        check = py.when(py.junction("or", past), [py.do(py.call(failures.out_of_bounds, *given))])
        return [py.assign("value", value), check, py.assign(index, held)]

    def _burn(self, node: form.Burn) -> Code:
        py, left = self.py, self.py.name("fuel")

        def change(fuel: ast.expr, op: str, by: ast.expr) -> ast.stmt:
            return py.assign(FUEL, py.keep("fuel", py.binary(fuel, op, by)))

        code = [change(py.slot(FUEL), "-", self._value(node.fuel))]
        if node.overcharge:
            given = py.name("s"), py.shared(node.measured), self._value(node.overcharge)
            low = py.binary(left, "<", py.const(REFUNDED_BELOW))
            code.append(py.when(low, [change(left, "+", py.call(refund, *given))]))
        empty = py.binary(left, "<", py.const(node.floor))
        return [*code, py.when(empty, [py.do(py.call(failures.endless))])]

    def _roll(self, node: form.Roll) -> Code:
        py, items, place = self.py, self.py.name("outcomes"), self.py.name("place")
        by_hand = py.binary(py.slot(ROLLED), "is", py.const(None))
        empty = py.negation(py.keep("outcomes", self._value(node.items)))
        return [
            py.when(py.junction("or", [by_hand, empty]), [py.returns(self._value(node.pause))]),
            py.unpack([DICE, "place"], py.call(py.name(ROLL), py.slot(DICE), py.call(len, items))),
            py.update(ROLLED, "+", py.call(chr, place)),
            py.assign(identifier(node.local), py.item(items, place)),
        ]

    def _loop(self, node: form.For) -> Code:
        py = self.py
        self._loops += 1
        body, depth = self.block(node.body), self._loops
        self._loops -= 1
        py.move_to(node.at)
        loop = py.loop(identifier(node.local), self._value(node.items), body)
        if depth % _DEEPEST_LOOP:
            return [loop]
        # It moves to an inner function. Code that never runs makes its names the outer one's.
        names = (one for one in ast.walk(loop) if isinstance(one, ast.Name))
        assigned = sorted({name.id for name in names if isinstance(name.ctx, ast.Store)})
        return [
            py.when(py.const(False), [py.unpack(assigned, py.const(None))]),
            py.function("deep loop", [], [ast.Nonlocal(assigned, **py.here), loop]),
            py.do(py.call(py.name("deep loop"))),
        ]
