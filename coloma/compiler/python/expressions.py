"""Print expressions as Python, over the state `s`."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, assert_never

from coloma.compiler import failures, form
from coloma.compiler.layout import NOTES, TRIAL, Slots, Snapshot
from coloma.compiler.python.stack import with_room
from coloma.compiler.python.syntax import OPERATORS, Module, identifier
from coloma.document.errors import RulesError
from coloma.language.builtins import PlayError
from coloma.language.operations import OPERATIONS
from coloma.language.terms import Local
from coloma.language.vocabulary import Vocabulary

CAN_FINISH = "can finish"
"""The global that the engine's look-ahead is put in."""
_SMALL_MAP = 100
_COUNTS = tuple(tuple(range(end)) for end in range(form.SHORT_RANGE + 1))


class _ByFirst(dict[Any, Any]):
    """An offer's actions whose keys differ only in the first value, which is quicker to look up."""

    def __init__(self, offer: Any, rest: tuple[Any, ...]) -> None:
        self.offer, self.rest = offer, rest

    def __missing__(self, first: Any) -> Any:
        self[first] = action = self.offer[first, *self.rest]
        return action


class ExpressionPrinter:
    def __init__(self, py: Module, words: Vocabulary, sources: Sequence[object]) -> None:
        self.py, self.sources, self._fill = py, sources, words.fill
        self.offers: dict[form.Offer, Any] = {}
        """The engine's mapping from keys to actions: the picks, then what is shown."""
        self.read: set[Local] = set()
        self._names: dict[form.Definition, str] = {}
        self._temporaries = itertools.count()

    def name_of(self, definition: form.Definition) -> str:
        if definition not in self._names:
            self._names[definition] = self.py.fresh(definition.at)
        return self._names[definition]

    def value(self, node: form.Expression) -> ast.expr:
        py = self.py
        if node.at is py.at:
            return self._print(node)
        outer = py.at, py.here
        py.move_to(node.at)
        code = self._print(node)
        py.at, py.here = outer
        return code

    def index(self, slot: form.Slot) -> ast.expr:
        first = self.py.const(slot.first)
        return self.py.binary(first, "+", self.value(slot.owner)) if slot.owner else first

    def _print(self, node: form.Expression) -> ast.expr:
        py = self.py
        match node:
            case form.Read():
                self.read.add(node.local)
                return py.name(identifier(node.local))
            case form.Const():
                return py.shared(node.value) if type(node.value) is tuple else py.const(node.value)
            case form.Apply():
                return self._applied(node, list(map(self.value, node.args)))
            case form.Slot():
                return py.item(py.name("s"), self.index(node))
            case form.Logic():
                args = list(map(self.value, node.args))
                return py.either(*args) if node.op == "if" else py.junction(node.op, args)
            case form.Primitive():
                return self._primitive(node, list(map(self.value, node.args)))
            case form.Keep():
                return py.keep(identifier(node.local), self.value(node.value))
            case form.Cached():
                name = identifier(node.local)
                ready = py.binary(py.name(name), "is not", py.const(None))
                return py.either(ready, py.name(name), py.keep(name, self.value(node.value)))
            case form.Call():
                return self._call(node, list(map(self.value, node.args)))
            case form.Action():
                return self._action(node)
            case form.Fixed():
                return py.name(self.name_of(node))
            case form.Text():
                blanks = py.tuple(map(self.value, node.args))
                return py.call(self._fill, py.shared(node.parts), blanks)
            case form.Traced():
                trace = py.shared(self.sources[node.source])
                return py.call(_noted, py.name("s"), trace, self.value(node.value))
            case _:
                assert_never(node)

    def _held(self, code: ast.expr) -> tuple[ast.expr, ast.expr]:
        """The code, and code that gives its value again afterwards."""
        if isinstance(code, ast.Name | ast.Constant):
            return code, code
        name = f"value {next(self._temporaries)}"
        return self.py.keep(name, code), self.py.name(name)

    def _applied(self, node: form.Apply, args: list[ast.expr]) -> ast.expr:
        """Each case means what the table of operations says, and is only quicker than a call."""
        py, op, last = self.py, node.op, node.args[-1] if node.args else None
        match op:
            case "index":
                return py.item(*args)
            case "==" | "!=" if isinstance(last, form.Const) and last.value is None:
                return py.binary(args[0], "is" if op == "==" else "is not", args[1])
            case _ if op in OPERATORS and not (op == "*" and node.checked):
                return py.binary(args[0], op, args[1])
            case "not":
                return py.negation(args[0])
            case "truth":
                return py.negation(py.negation(args[0]))
            case "list" | "amounts":
                return py.tuple(args)
            case "slice":
                return py.slice(*args)
            case "least" | "most":
                (first, left), (second, right) = map(self._held, args)
                beats = py.binary(first, "<" if op == "least" else ">", second)
                return py.either(beats, left, right)
            case "join" if not node.checked:
                return py.binary(args[0], "+", args[1])
            case "range" if not node.checked:
                return py.item(py.shared(_COUNTS), args[1])
            case "seat":
                return py.binary(args[0], "+", py.const(0))  # Fails for none, as it should.
            case "count":
                return py.method(args[0], "count", args[1])
            case "reversed":
                return py.slice(args[0], None, None, py.const(-1))
            case "unique":
                return py.call(tuple, py.call(dict.fromkeys, args[0]))
            case "without":
                rest, again = self._held(py.listed(args[0]))
                return py.junction(
                    "or", [py.method(rest, "remove", args[1]), py.call(tuple, again)]
                )
            case "min" | "max":  # A ValueError must only ever come from `without`.
                args = [py.junction("or", [args[0], py.call(failures.no_items)])]
            case "reach" if not isinstance(last, form.Const) or len(last.value) > _SMALL_MAP:
                args[1] = py.call(set, args[1])
        return py.call(OPERATIONS[op].apply, *args)

    def _primitive(self, node: form.Primitive, args: list[ast.expr]) -> ast.expr:
        py = self.py
        match node.name:
            case "position":
                return py.tuple(args)
            case "growing":
                return py.listed()
            case "grown":
                return py.call(tuple, *args)
            case "in order":
                return py.call(tuple, py.call(sorted, *args))
            case "not too bulky":
                return py.call(failures.not_too_bulky, *args)
            case "snapshot":
                return py.either(py.slot(TRIAL), py.const(None), py.call(Snapshot, py.name("s")))
            case "can finish":
                return py.call(py.name(CAN_FINISH), py.name("s"), *args)
            case _:
                assert_never(node.name)

    def _call(self, node: form.Call, args: list[ast.expr]) -> ast.expr:
        py, callee = self.py, self.py.name(self.name_of(node.callee))
        state = self.value(node.state) if node.state else py.name("s")
        if node.deep:
            return py.call(with_room, callee, state, *args)
        if isinstance(node.callee, form.Function):
            return py.call(callee, state, *args)
        row, args[0] = self._held(args[0])
        if None not in node.callee.functions:
            return py.call(py.item(callee, row), state, *args)
        found, function = self._held(py.item(callee, row))
        sure = py.binary(found, "is", py.const(None))
        return py.junction("or", [sure, py.call(function, state, *args)])

    def _action(self, node: form.Action) -> ast.expr:
        py, offer, key = self.py, self.offers[node.offer], node.picks + node.shown
        fixed = tuple(part.value for part in key if isinstance(part, form.Const))
        if len(fixed) == len(key):
            with suppress(PlayError, RulesError):  # It is a fault only if play gets there.
                return py.shared(offer[fixed[0] if len(key) == 1 else fixed])
        # On a subclass of dict, the bound method is quicker than a subscript.
        elif node.picks and 0 < len(fixed) == len(key) - 1 and not isinstance(key[0], form.Const):
            return py.call(_ByFirst(offer, fixed).__getitem__, self.value(key[0]))
        parts = list(map(self.value, key))
        return py.call(offer.__getitem__, parts[0] if len(key) == 1 else py.tuple(parts))


def _noted(s: Slots, trace: object, value: Any) -> Any:
    if not s[TRIAL]:
        s[NOTES] = (trace,), s[NOTES]
    return value
