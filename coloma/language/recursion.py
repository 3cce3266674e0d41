"""A definition that uses itself cannot be written out in place, so it becomes a function."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from coloma.document.errors import Location, RulesError, error
from coloma.language import terms
from coloma.language.functions import need
from coloma.language.scope import Scope
from coloma.language.steps import Procedures
from coloma.language.terms import Local, Term, const
from coloma.language.types import FLAG, LIST, NONE, NUMBER, PLAYER, TEXT, Type, list_of, row_of
from coloma.language.vocabulary import Vocabulary

WriteOut = Callable[[str, dict[str, Term], Scope, Location], Term]
_DEPTH = "how deep"
"""Kept among a scope's observed names, where no rule can name it."""


class _Function(NamedTuple):
    procedures: Procedures
    gives: Type


class Recursion:
    def __init__(self, words: Vocabulary, write_out: WriteOut) -> None:
        self._words, self._write_out = words, write_out
        self._open: dict[tuple[str, bool], _Function] = {}
        self._done: dict[tuple[object, ...], _Function] = {}

    def call(
        self, name: str, given: dict[str, Term], types: dict[str, Type], scope: Scope, at: Location
    ) -> Term:
        acting = scope.me is not None
        key = name, acting, *types.values()
        function = self._open.get((name, acting)) or self._done.get(key)
        if function is None:
            function = self._done[key] = self._function(name, types, acting, at)
        for local, term in zip(function.procedures.parameters[2:], given.values(), strict=True):
            need(term, local.type, f"'{local.name}' of '{name}'")
        outer = scope.observed.get(_DEPTH)
        depth = Term("deeper", NUMBER, (outer,)) if outer else terms.ZERO
        arguments = depth, scope.me or const(None, PLAYER), *given.values()
        return Term("formula", function.gives, arguments, function.procedures)

    def _function(self, name: str, types: dict[str, Type], acting: bool, at: Location) -> _Function:
        """What it gives is not declared, so each type is tried until one agrees with itself."""
        problems: list[RulesError] = []
        for guess in self._guesses():
            done = dict(self._done)
            try:
                _, draft = self._checked(name, types, acting, guess, frozenset(), at)
                self._done = dict(done)  # What was made on the way rests on the guess.
                function, body = self._checked(name, types, acting, draft.type, draft.reads, at)
                if body.type == draft.type:
                    return function
            except RulesError as problem:
                problems.append(problem)
            self._done = done
        # A wrong guess makes faults of its own, but never an unknown name.
        misspelt = [p for p in problems if any(fault.kind == "unknown name" for fault in p.faults)]
        raise [*misspelt, *problems, error(at, f"Cannot tell what type '{name}' gives.")][0]

    def _guesses(self) -> Iterator[Type]:
        yield from (NUMBER, FLAG, LIST, NONE, TEXT)
        tables = [row_of(name) for name, table in self._words.tables.items() if not table.single]
        for item in (*tables, PLAYER):
            yield from (list_of(item), item)
        yield from (Type("amounts", row.table) for row in tables)

    def _checked(
        self,
        name: str,
        types: dict[str, Type],
        acting: bool,
        gives: Type,
        reads: frozenset[str],
        at: Location,
    ) -> tuple[_Function, Term]:
        taken = [Local(key, type_) for key, type_ in types.items()]
        depth, me = Local("depth", NUMBER), Local("me", PLAYER)
        procedures = Procedures(name, [depth, me, *taken], [0], [at], reads=reads, recursive=True)
        function = self._open[name, acting] = _Function(procedures, gives)
        scope = Scope(me=terms.name(me) if acting else None, observed={_DEPTH: terms.name(depth)})
        try:
            body = self._write_out(name, {one.name: terms.name(one) for one in taken}, scope, at)
        finally:
            del self._open[name, acting]
        procedures.formulas.append(body)
        return function, body
