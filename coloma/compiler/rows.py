"""Compile a table's column of effects into tables that are looked up by row."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

from coloma.compiler.emitter import Emitter
from coloma.compiler.guards import Guards
from coloma.compiler.program import JUMP, THE_END, Point
from coloma.compiler.source import identifier
from coloma.compiler.straight import Straight
from coloma.engine.lookahead import LookAhead
from coloma.language.steps import Block, Procedures


class Rows:
    def __init__(self, emit: Emitter, guards: Guards, look: LookAhead) -> None:
        self.emit, self.py, self.guards, self.look = emit, emit.py, guards, look
        self._entries: dict[Procedures, tuple[int, ...]] = {}
        self._can: dict[Procedures, str] = {}
        self._plain: dict[Procedures, str] = {}
        self._bodies: list[tuple[int, Block]] = []
        self._tests: list[Procedures] = []

    def finish(self, compile_body: Callable[[int, Block], None]) -> None:
        """Compile what has been asked for. Rows may run rows, so this waits until last."""
        while self._bodies or self._tests:
            if self._bodies:
                compile_body(*self._bodies.pop(0))
            else:
                self._compile_tests(self._tests.pop(0))

    def entries(self, procedures: Procedures) -> tuple[int, ...]:
        """By row, the point where its effects start. It is there for each that might need it."""
        if procedures not in self._entries:
            points, first = self.look.points, len(self.look.points)
            for at, block in zip(procedures.locations, procedures.blocks, strict=True):
                guard = self.guards.block(block)
                if self._pauses(block) or not guard.exact:
                    self._bodies.append((len(points), block))
                points.append(Point(JUMP, at, procedures.parameters, guard.free))
            self._entries[procedures] = tuple(first + body for body in procedures.body_of_row)
        return self._entries[procedures]

    def plain(self, procedures: Procedures) -> str:
        """The name of a table of functions, with None where the effects may pause."""
        if procedures not in self._plain:
            py, outer, functions = self.py, self.py.at, []
            for at, block in zip(procedures.locations, procedures.blocks, strict=True):
                py.move_to(at)
                if self._pauses(block):
                    functions.append(py.const(None))
                else:
                    code = Straight(self.emit).block(block) or [py.returns(py.const(None))]
                    functions.append(self._function(procedures, code))
            self._plain[procedures] = py.once(self._by_row(procedures, functions))
            py.move_to(outer)
        return self._plain[procedures]

    def can(self, procedures: Procedures) -> str:
        """The name of a table of tests, with None where the effects can always be run."""
        if procedures not in self._can:
            self._can[procedures] = self.py.fresh()
            self._tests.append(procedures)
        return self._can[procedures]

    def _compile_tests(self, procedures: Procedures) -> None:
        py, functions = self.py, []
        for at, block in zip(procedures.locations, procedures.blocks, strict=True):
            py.move_to(at)
            guard = self.guards.block(block)
            if guard.free:
                functions.append(py.const(None))
                continue
            test = self.emit.value(guard.test)
            if not guard.exact:
                arguments = [py.name(identifier(local)) for local in procedures.parameters]
                entry = py.item(py.shared(self.entries(procedures)), arguments[0])
                position = py.tuple([entry, py.const(THE_END), *arguments])
                tried = py.call(self.look.can_finish, py.name("s"), position)
                test = py.junction("and", [test, tried])
            code = [*self.emit.loops.toll(guard.test), py.returns(test)]
            functions.append(self._function(procedures, code))
        py.body.append(py.assign(self._can[procedures], self._by_row(procedures, functions)))

    def _pauses(self, block: Block) -> bool:
        analysis = self.guards.analysis
        return any(analysis.facts(step).pauses for step in analysis.kept(block))

    def _function(self, procedures: Procedures, code: list[ast.stmt]) -> ast.expr:
        return self.py.name(self.py.define(["s", *map(identifier, procedures.parameters)], code))

    def _by_row(self, procedures: Procedures, by_body: Sequence[ast.expr]) -> ast.expr:
        return self.py.tuple(by_body[body] for body in procedures.body_of_row)
