"""The former interface of `program.TermCompiler`."""

from __future__ import annotations

from typing import Any

from coloma.compiler.program import TermCompiler
from coloma.compiler.program import compile_terms as compile_terms


class Emitter:
    def __init__(self, words: Any, layout: Any, at: Any) -> None:
        self.compiler, self.at, self.py = TermCompiler(words, layout), at, self
        self.namespace: dict[int, Any] = {}

    def move_to(self, at: Any) -> None:
        self.at = at

    def function(self, parameters: Any, term: Any) -> int:
        self.namespace[len(self.namespace)] = self.compiler.function(parameters, term, self.at)
        return len(self.namespace) - 1

    def run(self) -> dict[int, Any]:
        return self.namespace
