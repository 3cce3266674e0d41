"""Jumps between compiled functions.

Any function may return the next position, for the machine to go on from. Calling the next
function is quicker, so a jump does that for as long as it has `room` left on the stack. Quicker
still is to paste the target's code in, which is done where it is short or used only once.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from coloma.compiler.program import ROOM as ROOM
from coloma.compiler.program import Point
from coloma.compiler.source import Code, Source, identifier
from coloma.language.terms import Local

_SHORT_CODE = 12
_DEEPEST_PASTE = 4


class _Function(NamedTuple):
    name: str
    point: int
    code: Code
    parameter: str
    """Its third. A jump's target takes `room`; any other function starts with all of it."""
    uses: Set[Local] | None = None
    """The names that it needs, if not its whole position."""


class Jumps:
    def __init__(self, py: Source, points: list[Point]) -> None:
        self.py, self.points = py, points
        self._jumps: dict[ast.stmt, tuple[ast.expr, int | None]] = {}
        self._targets: dict[int, _Function] = {}
        self._sizes: dict[int, int] = {}
        self._uses: Counter[int | None] = Counter()
        self._wanted: list[_Function] = []
        self._links: list[tuple[object, str, str]] = []
        self._called: set[int] = set()
        self._looping: set[int] = set()
        self.back = self.to(py.name("caller"))
        """The jump at the end of a row's effects, or of the game."""

    def to(self, position: ast.expr, point: int | None = None) -> ast.stmt:
        """A placeholder that `finish` fills in. Without `point`, only the position knows it."""
        jump = ast.Pass()
        self._jumps[jump] = position, point
        return jump

    def target(self, point: int, code: Code) -> None:
        """What a jump to the point does. It becomes a function only if something calls it."""
        self.py.move_to(self.points[point].at)
        self._targets[point] = _Function(self.py.fresh(), point, code, "room")
        self._sizes[point] = self._count(code)

    def call(self, point: int) -> None:
        """Have a target become a function, as the point's `run`."""
        if point not in self._called:
            self._called.add(point)
            self._wanted.append(self._targets[point])
            self._links.append((self.points[point], "run", self._targets[point].name))

    def give(
        self,
        owner: object,
        attribute: str,
        point: int,
        code: Code,
        extra: str = "",
        uses: Set[Local] | None = None,
    ) -> None:
        """Have a function of a pause become an attribute."""
        self.py.move_to(self.points[point].at)
        self._count(code)
        self._wanted.append(_Function(name := self.py.fresh(), point, code, extra, uses))
        self._links.append((owner, attribute, name))

    def finish(self) -> None:
        while self._wanted:
            self._define(self._wanted.pop())
        namespace = self.py.run()
        while self._links:
            owner, attribute, name = self._links.pop()
            setattr(owner, attribute, namespace[name])
        # The syntax trees are done with, and would only slow the garbage collector.
        self._targets, self._jumps = {}, {self.back: self._jumps[self.back]}

    def _count(self, code: Code) -> int:
        every = list(_statements(code))
        self._uses.update(self._jumps[one][1] for one in every if one in self._jumps)
        return len(every)

    def _filled(self, origin: _Function, code: Code, pasted: Sequence[int], is_copy: bool) -> Code:
        """The code with each placeholder replaced. `pasted` is the targets that it lies within."""
        py = self.py
        out: Code = []
        for statement in code:
            if isinstance(statement, ast.If):
                ways = [self._filled(origin, way, pasted, is_copy) for way in _ways(statement)]
                out.append(py.when(statement.test, *ways))
                out[-1].lineno = statement.lineno
                continue
            if statement not in self._jumps:
                out.append(statement)
                continue
            position, target = self._jumps[statement]
            if target == origin.point:
                self._looping.add(target)
                out.append(ast.Continue(**py.here))
            elif target is None or target in pasted or len(pasted) >= _DEEPEST_PASTE:
                out += self._jump(origin, position, target)
            elif (only := self._uses[target] == 1 and not is_copy) or (
                self._sizes[target] <= _SHORT_CODE
            ):
                out += self._filled(origin, self._targets[target].code, [*pasted, target], not only)
            else:
                out += self._jump(origin, position, target)
        return out

    def _define(self, function: _Function) -> None:
        py, point = self.py, self.points[function.point]
        py.move_to(point.at)
        code = self._filled(function, function.code, [], is_copy=False)
        loops = function.point in self._looping
        if function.uses is None:
            body = [py.unpack(["_", "caller", *map(identifier, point.names)], py.name("at"))]
        else:
            body = [
                py.assign(identifier(local), py.item(py.name("at"), py.const(place)))
                for place, local in enumerate(point.names, 2)
                if local in function.uses
            ]
        body += [ast.While(py.const(True), code, [], **py.here)] if loops else code
        py.define(filter(None, ["s", "at", function.parameter]), body, function.name)

    def _jump(self, origin: _Function, position: ast.expr, target: int | None) -> Code:
        py = self.py
        s, at, room = py.name("s"), py.name("at"), py.name("room")
        if target is None:
            found = py.item(py.shared(self.points), py.item(at, py.const(0)))
            callee: ast.expr = ast.Attribute(found, "run", ast.Load(), **py.here)
        else:
            self.call(target)
            callee = py.name(self._targets[target].name)
        if origin.parameter == "room":
            onward = py.call(callee, s, at, py.binary(room, "-", py.const(1)))
            return [py.assign("at", position), py.returns(py.either(room, onward, at))]
        return [py.assign("at", position), py.returns(py.call(callee, s, at, py.const(ROOM)))]


def _ways(statement: ast.If) -> tuple[Code, Code]:
    return statement.body, statement.orelse


def _statements(code: Code) -> Iterator[ast.stmt]:
    for statement in code:
        yield statement
        if isinstance(statement, ast.If | ast.For):
            yield from _statements(statement.body + statement.orelse)
