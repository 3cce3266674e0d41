"""Lower a table's column of effects to tables that are looked up by row."""

from __future__ import annotations

from collections.abc import Callable

from coloma.compiler import form
from coloma.compiler.expressions import TermLowering
from coloma.compiler.form import POSITION
from coloma.compiler.guards import Guards
from coloma.compiler.statements import lower_block
from coloma.language.steps import Block, Procedures
from coloma.language.types import FLAG, NUMBER, list_of


class Rows:
    def __init__(self, lower: TermLowering, guards: Guards, points: list[form.Point]) -> None:
        self.lower, self.guards, self.points = lower, guards, points
        self._entries: dict[Procedures, tuple[int, ...]] = {}
        self._plain: dict[Procedures, form.Table] = {}
        self._bodies: list[tuple[int, Block]] = []
        self._tested = 0

    def finish(self, lower_body: Callable[[int, Block], None]) -> None:
        """Lower what has been asked for. Rows may run rows, so this waits until last."""
        while self._bodies or self._tested < len(self.lower.tests):
            if self._bodies:
                lower_body(*self._bodies.pop(0))
            else:
                self._fill_tests(*list(self.lower.tests.items())[self._tested])
                self._tested += 1

    def entry(
        self, column: Procedures, caller: form.Expression, args: tuple[form.Expression, ...]
    ) -> form.Expression:
        """The position where a row's effects start. It has code for each that might need it."""
        lower = self.lower
        if column not in self._entries:
            first = len(self.points)
            for at, block in zip(column.locations, column.blocks, strict=True):
                guard = self.guards.block(block)
                if self._pauses(block) or not guard.exact:
                    self._bodies.append((len(self.points), block))
                self.points.append(form.Point(at, form.JUMP, column.parameters, guard.free))
            self._entries[column] = tuple(first + body for body in column.body_of_row)
        point = lower.apply(
            "index", NUMBER, lower.const(self._entries[column], list_of(NUMBER)), args[0]
        )
        return form.Primitive(lower.at, POSITION, "position", (point, caller, *args))

    def plain(self, column: Procedures) -> form.Table:
        """A function for each row whose effects cannot pause."""
        if column not in self._plain:
            lower, outer = self.lower, self.lower.at
            by_body: list[form.Function | None] = []
            for at, block in zip(column.locations, column.blocks, strict=True):
                lower.at = at
                if self._pauses(block):
                    by_body.append(None)
                else:
                    code = lower_block(lower, block)
                    by_body.append(lower.define(form.NOTHING, column.parameters, code))
            lower.at = outer
            self._plain[column] = lower.fill(form.Table(outer, []), column, by_body)
        return self._plain[column]

    def _fill_tests(self, column: Procedures, table: form.Table) -> None:
        """A row whose effects can always be run has no test."""
        lower = self.lower
        by_body: list[form.Function | None] = []
        for at, block in zip(column.locations, column.blocks, strict=True):
            lower.at, guard = at, self.guards.block(block)
            if guard.free:
                by_body.append(None)
                continue
            test = lower.value(guard.test)
            if not guard.exact:
                args = tuple(map(lower.read, column.parameters))
                position = self.entry(column, lower.const(form.THE_END, POSITION), args)
                tried = form.Primitive(at, FLAG, "can finish", (position,))
                test = form.Logic(at, FLAG, "and", (test, tried))
            code = [*lower.prices.formula(at, guard.test), form.Return(at, test)]
            by_body.append(lower.define(FLAG, column.parameters, code))
        lower.fill(table, column, by_body)

    def _pauses(self, block: Block) -> bool:
        analysis = self.lower.analysis
        return any(analysis.facts(step).pauses for step in analysis.kept(block))
