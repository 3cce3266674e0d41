"""A Python module under construction, made of `ast` nodes. No rule's text is ever pasted in."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

from coloma.compiler import failures
from coloma.document.errors import Location
from coloma.language.terms import Local

Code = list[ast.stmt]

_LOAD, _STORE = ast.Load(), ast.Store()
_ARITHMETIC = {
    "+": ast.Add(),
    "-": ast.Sub(),
    "*": ast.Mult(),
    "//": ast.FloorDiv(),
    "%": ast.Mod(),
}
_COMPARISONS = {
    "==": ast.Eq(),
    "!=": ast.NotEq(),
    "<": ast.Lt(),
    "<=": ast.LtE(),
    ">": ast.Gt(),
    ">=": ast.GtE(),
    "in": ast.In(),
    "is": ast.Is(),
    "is not": ast.IsNot(),
}
OPERATORS = frozenset([*_ARITHMETIC, *_COMPARISONS])


def identifier(local: Local) -> str:
    return f"{local.name}.{local.serial}"


class Module:
    """Each node is stamped with the rule being printed, so that a failure can name it."""

    def __init__(self, at: Location) -> None:
        self.body: Code = []
        self.namespace: dict[str, Any] = {"__builtins__": {}}
        self._lines: dict[Location, int] = {}
        self._globals: dict[int, str] = {}
        self.move_to(at)

    def move_to(self, at: Location) -> None:
        self.at = at
        line = self._lines.setdefault(at, len(self._lines) + 1)
        self.here: dict[str, Any] = {"lineno": line, "col_offset": 0}

    def run(self) -> dict[str, Any]:
        """Run what has been added since the last run."""
        self.namespace[failures.LOCATIONS] = [self.at, *self._lines]
        body, self.body = self.body, []
        code = compile(ast.Module(body, []), "<rules>", "exec")
        try:
            exec(code, self.namespace)
        except failures.FAILURES as problem:
            raise failures.rules_error(problem) from None
        return self.namespace

    def fresh(self, at: Location) -> str:
        """A global name. Profiles show it, so it says which rule it is."""
        name = f"{PurePath(at.file).name}:{at.line} #{len(self.namespace)}"
        self.namespace[name] = None
        return name

    def shared(self, value: object) -> ast.expr:
        """Any Python object, by way of a global."""
        if id(value) not in self._globals:
            self._globals[id(value)] = name = f"shared {len(self._globals)}"
            self.namespace[name] = value
        return self.name(self._globals[id(value)])

    def function(self, name: str, parameters: Iterable[str], body: Code) -> ast.stmt:
        given = [ast.arg(parameter, **self.here) for parameter in parameters]
        arguments = ast.arguments([], given, None, [], [], None, [])
        return ast.FunctionDef(name, arguments, body or [ast.Pass(**self.here)], [], **self.here)

    def name(self, name: str) -> ast.expr:
        return ast.Name(name, _LOAD, **self.here)

    def const(self, value: Any) -> ast.expr:
        return ast.Constant(value, **self.here)

    def tuple(self, items: Iterable[ast.expr]) -> ast.expr:
        return ast.Tuple(list(items), _LOAD, **self.here)

    def item(self, owner: ast.expr, index: ast.expr) -> ast.expr:
        return ast.Subscript(owner, index, _LOAD, **self.here)

    def slice(self, owner: ast.expr, *bounds: ast.expr | None) -> ast.expr:
        fixed = [getattr(bound, "value", None) for bound in bounds]
        if bounds and all(bound is None or type(bound) is ast.Constant for bound in bounds):
            # Python would build the slice anew each time.
            return self.item(owner, self.shared(slice(*fixed, *[None] * (3 - len(fixed)))))
        return self.item(owner, ast.Slice(*bounds, **self.here))

    def slot(self, index: int) -> ast.expr:
        return self.item(self.name("s"), self.const(index))

    def call(self, function: object, *args: ast.expr) -> ast.expr:
        callee = function if isinstance(function, ast.expr) else self.shared(function)
        return ast.Call(callee, list(args), [], **self.here)

    def method(self, owner: ast.expr, name: str, *args: ast.expr) -> ast.expr:
        return self.call(ast.Attribute(owner, name, _LOAD, **self.here), *args)

    def binary(self, left: ast.expr, op: str, right: ast.expr) -> ast.expr:
        if op in _ARITHMETIC:
            return ast.BinOp(left, _ARITHMETIC[op], right, **self.here)
        return ast.Compare(left, [_COMPARISONS[op]], [right], **self.here)

    def negation(self, test: ast.expr) -> ast.expr:
        return ast.UnaryOp(ast.Not(), test, **self.here)

    def junction(self, op: str, parts: list[ast.expr]) -> ast.expr:
        if len(parts) == 1:
            return parts[0]
        return ast.BoolOp(ast.And() if op == "and" else ast.Or(), parts, **self.here)

    def either(self, test: ast.expr, yes: ast.expr, no: ast.expr) -> ast.expr:
        return ast.IfExp(test, yes, no, **self.here)

    def listed(self, *lists: ast.expr) -> ast.expr:
        starred: list[ast.expr] = [ast.Starred(items, _LOAD, **self.here) for items in lists]
        return ast.List(starred, _LOAD, **self.here)

    def _target(self, target: str | int | ast.expr) -> Any:
        """A local by name, or a slot of the state by index."""
        if isinstance(target, str):
            return ast.Name(target, _STORE, **self.here)
        index = self.const(target) if isinstance(target, int) else target
        return ast.Subscript(self.name("s"), index, _STORE, **self.here)

    def assign(self, target: str | int | ast.expr, value: ast.expr) -> ast.stmt:
        return ast.Assign([self._target(target)], value, **self.here)

    def keep(self, name: str, value: ast.expr) -> ast.expr:
        return ast.NamedExpr(self._target(name), value, **self.here)

    def update(self, target: str | int, op: str, value: ast.expr) -> ast.stmt:
        return ast.AugAssign(self._target(target), _ARITHMETIC[op], value, **self.here)

    def unpack(self, names: Sequence[str | int], value: ast.expr) -> ast.stmt:
        target = ast.Tuple([self._target(name) for name in names], _STORE, **self.here)
        return ast.Assign([target], value, **self.here)

    def do(self, call: ast.expr) -> ast.stmt:
        return ast.Expr(call, **self.here)

    def returns(self, value: ast.expr) -> ast.stmt:
        return ast.Return(value, **self.here)

    def when(self, test: ast.expr, then: Code, otherwise: Code | None = None) -> ast.stmt:
        return ast.If(test, then or [ast.Pass(**self.here)], otherwise or [], **self.here)

    def loop(self, name: str, items: ast.expr, body: Code) -> ast.stmt:
        return ast.For(self._target(name), items, body, [], **self.here)
