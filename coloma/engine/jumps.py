"""Take the machine out of jumps between compiled functions, where the stack cannot overflow."""

from __future__ import annotations

import ast

from coloma.engine.source import Code, Source

_LONGEST_CHAIN = 20


class Jumps:
    """A jump is written as returning a position. Most can be a call, or a `continue`, instead."""

    def __init__(self, py: Source) -> None:
        self.py = py
        self._targets: dict[ast.stmt, int] = {}
        self._names: dict[int, str] = {}
        self._chains: dict[int, int] = {}
        """For each finished function, the most calls that can follow from it."""

    def note(self, jump: ast.stmt, point: int) -> None:
        self._targets[jump] = point

    def _name(self, point: int) -> str:
        if point not in self._names:
            self._names[point] = self.py.fresh()
        return self._names[point]

    def shortened(self, own: int | None, code: Code) -> tuple[str, Code]:
        """The name and code of a point's function, or of one that only the machine calls."""
        py, chain, loops = self.py, 0, False

        def rewritten(statement: ast.stmt) -> ast.stmt:
            nonlocal chain, loops
            if isinstance(statement, ast.If):
                then, otherwise = ([*map(rewritten, c)] for c in (statement.body, statement.orelse))
                return ast.If(
                    statement.test, then, otherwise, lineno=statement.lineno, col_offset=0
                )
            if (target := self._targets.get(statement)) is None:
                return statement
            if target == own:
                loops = True
                return ast.Continue(**py.here)
            # An unfinished function is a loop round this one: calling it could recurse for ever.
            following = self._chains.get(target, _LONGEST_CHAIN)
            if own is not None and following >= _LONGEST_CHAIN:
                return statement
            chain = max(chain, following + 1)
            assert isinstance(statement, ast.Return) and statement.value
            return py.returns(py.call(py.name(self._name(target)), py.name("s"), statement.value))

        code = [*map(rewritten, code)]
        if own is None:
            return "", code
        self._chains[own] = chain
        return self._name(own), [ast.While(py.const(True), code, [], **py.here)] if loops else code
