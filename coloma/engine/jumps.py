"""Jumps between compiled functions.

Any function may return the next position, for the machine to go on from. Calling the next
function is quicker, so a jump does that for as long as it has `room` left on the stack.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from coloma.engine.program import Point
from coloma.engine.source import Code, Source

ROOM = 30


class Jumps:
    def __init__(self, py: Source, points: list[Point]) -> None:
        self.py, self.points = py, points
        self._targets: dict[ast.stmt, tuple[ast.expr, int | None]] = {}
        self._names: dict[int, str] = {}

    def to(self, position: ast.expr, point: int | None = None) -> ast.stmt:
        """A placeholder that `function` fills in. Without `point`, only the position knows it."""
        jump = ast.Pass()
        self._targets[jump] = position, point
        return jump

    def _name(self, point: int) -> str:
        if point not in self._names:
            self._names[point] = self.py.fresh()
        return self._names[point]

    def function(
        self, point: int, is_target: bool, names: list[str], code: Code, extra: Sequence[str]
    ) -> str:
        """Define a function of a point. One that is no jump's target starts with full room."""
        py, loops = self.py, False
        s, at, room = py.name("s"), py.name("at"), py.name("room")

        def filled(code: Code) -> Code:
            nonlocal loops
            out: Code = []
            for statement in code:
                if isinstance(statement, ast.If):
                    out.append(
                        py.when(statement.test, *map(filled, (statement.body, statement.orelse)))
                    )
                    out[-1].lineno = statement.lineno
                elif statement not in self._targets:
                    out.append(statement)
                elif self._targets[statement][1] == point:
                    loops = True
                    out.append(ast.Continue(**py.here))
                else:
                    out += jump(*self._targets[statement])
            return out

        def jump(position: ast.expr, target: int | None) -> Code:
            if target is None:
                found = py.item(py.shared(self.points), py.item(at, py.const(0)))
                callee: ast.expr = ast.Attribute(found, "run", ast.Load(), **py.here)
            else:
                callee = py.name(self._name(target))
            if not is_target:
                return [
                    py.assign("at", position),
                    py.returns(py.call(callee, s, at, py.const(ROOM))),
                ]
            onward = py.call(callee, s, at, py.binary(room, "-", py.const(1)))
            return [py.assign("at", position), py.returns(py.either(room, onward, at))]

        code = filled(code)
        body = [
            py.unpack(names, "at"),
            *([ast.While(py.const(True), code, [], **py.here)] if loops else code),
        ]
        if is_target:
            return py.define(["s", "at", "room"], body, self._name(point))
        return py.define(["s", "at", *extra], body)
