"""Print the code of points as Python functions of the state `s` and the position `at`.

Any function may return the next position, for the machine to go on from. Calling the next
function is quicker, so a jump does that for as long as it has `room` left on the stack. Quicker
still is to paste the target's code in, which is done where it is short or used only once.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Sequence
from functools import partial

from coloma.compiler import form
from coloma.compiler.python.expressions import ExpressionPrinter
from coloma.compiler.python.statements import StatementPrinter
from coloma.compiler.python.syntax import Code, identifier

ROOM = 30
POINTS = "points"
"""The global that the running points are put in."""
_SHORT_CODE = 12
_DEEPEST_PASTE = 4
_LINES = {form.Burn: 3, form.CheckLength: 2, form.RunRow: 2, form.Roll: 5, form.Turn: 3}


class PointPrinter:
    """Prints one unit. `runs` and `takes` then name the functions, by point or by offer."""

    def __init__(
        self, expressions: ExpressionPrinter, points: Sequence[form.Point], unit: form.Unit
    ) -> None:
        self.py, self.points, self.code = expressions.py, points, unit.code
        self.expressions, self.statements = expressions, StatementPrinter(expressions)
        self.runs: dict[int, str] = {}
        self.takes: dict[int | form.Offer, str] = {}
        self._uses: Counter[int | None] = Counter()
        self._sizes = {number: self._count(code.run) for number, code in self.code.items()}
        self._wanted: list[int] = []
        self._looping: set[int] = set()
        for code in self.code.values():
            for offer in code.offers:
                self._count(offer.take)
            self._count(code.outcome[1] if code.outcome else [])
        self.statements.define(unit.definitions)

    def print(self) -> None:
        py = self.py
        for number, code in self.code.items():
            if code.entered or self.points[number].kind != form.JUMP:
                self._run_of(number)
            for offer in code.offers:
                name = self.takes[offer] = py.fresh(offer.at)
                self._define(name, number, offer.take, "picks", list(map(identifier, offer.picks)))
            if code.outcome:
                name = self.takes[number] = py.fresh(self.points[number].at)
                self._define(name, number, code.outcome[1], identifier(code.outcome[0]))
        for number in self._wanted:
            room = "room" if self.points[number].kind == form.JUMP else ""
            self._define(self.runs[number], number, self.code[number].run, room)

    def _run_of(self, number: int) -> str:
        """A jump's target becomes a function only if something calls it."""
        if number not in self.runs:
            self.runs[number] = self.py.fresh(self.points[number].at)
            self._wanted.append(number)
        return self.runs[number]

    def _count(self, block: form.Block) -> int:
        """About how many lines of Python it is. Its jumps are counted too."""
        lines = 0
        for node in block:
            lines += _LINES.get(type(node), 1)
            if isinstance(node, form.Jump):
                self._uses[node.point] += 1
            elif isinstance(node, form.If):
                lines += self._count(node.then) + self._count(node.otherwise)
            elif isinstance(node, form.For | form.RunRow):
                lines += self._count(node.body if isinstance(node, form.For) else node.then)
            elif isinstance(node, form.Store) and (node.low, node.high) != (None, None):
                lines += 3
        return lines

    def _define(
        self, name: str, number: int, block: form.Block, third: str, picks: Sequence[str] = ()
    ) -> None:
        py, point = self.py, self.points[number]
        self.expressions.read.clear()
        code = self.statements.block(block, partial(self._jump, number, (), False))
        py.move_to(point.at)
        if point.kind == form.DECISION and not third:  # A listing needs few of the names.
            body = [
                py.assign(identifier(local), py.item(py.name("at"), py.const(place)))
                for place, local in enumerate(point.names, 2)
                if local in self.expressions.read
            ]
        else:
            body = [py.unpack(["_", *map(identifier, [form.CALLER, *point.names])], py.name("at"))]
        body += [py.unpack(picks, py.name("picks"))] if picks else []
        body += (
            [ast.While(py.const(True), code, [], **py.here)] if number in self._looping else code
        )
        py.body.append(py.function(name, filter(None, ["s", "at", third]), body))

    def _jump(self, origin: int, pasted: tuple[int, ...], is_copy: bool, jump: form.Jump) -> Code:
        """`pasted` is the targets that the jump lies within, in the function of `origin`."""
        py, target = self.py, jump.point
        if target == origin:
            self._looping.add(origin)
            return [ast.Continue(**py.here)]
        if target is not None and target not in pasted and len(pasted) < _DEEPEST_PASTE:
            only = self._uses[target] == 1 and not is_copy
            if only or self._sizes[target] <= _SHORT_CODE:
                within = partial(self._jump, origin, (*pasted, target), not only)
                return self.statements.block(self.code[target].run, within)
        s, at, room = py.name("s"), py.name("at"), py.name("room")
        if target is None:
            found = py.item(py.name(POINTS), py.item(at, py.const(0)))
            callee: ast.expr = ast.Attribute(found, "run", ast.Load(), **py.here)
        else:
            callee = py.name(self._run_of(target))
        if self.points[origin].kind == form.JUMP:
            onward = py.either(room, py.call(callee, s, at, py.binary(room, "-", py.const(1))), at)
        else:
            onward = py.call(callee, s, at, py.const(ROOM))
        return [py.assign("at", self.expressions.value(jump.position)), py.returns(onward)]
