"""What a name means at one place in the rules."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from coloma.document import limits
from coloma.document.errors import Location, error
from coloma.document.files import LIBRARY
from coloma.document.nodes import Node
from coloma.language.terms import Local, Term
from coloma.language.types import ANY, PLAYER

_LIBRARY_FILE = str(LIBRARY)
WHO_ACTS = "Use 'as' or 'in_turn'."
FAULTY = Term("faulty", ANY)
"""What a name stands for when the step that makes it has a fault. Its uses are not reported."""
ACTING = Local("me", PLAYER)
"""Stands for `me` in a formula that is given to a verb, until the verb uses it."""
LEFT_OUT = Term("faulty", ANY)
"""What stands for a place that a verb was not given."""


class LeftOutError(Exception):
    """The step names a place that was left out, so it is skipped."""


class Passed(NamedTuple):
    """Effects given to a verb, with the scope they were written in."""

    effects: Node
    scope: Scope


class Use(NamedTuple):
    """A step that uses a verb, with what it gives, by the verb's own names."""

    arguments: dict[str, Node]
    at: Location


class Queue(NamedTuple):
    """The items of a `chain`."""

    waiting: Local
    reached: Local | None
    """None if it may come to an item again."""


class Scope(NamedTuple):
    names: Mapping[str, Term | Passed] = MappingProxyType({})
    me: Term | None = None
    observed: Mapping[str, Term] = MappingProxyType({})
    """What only an onlooker can ask: `over`, `choices`, `winners`, and the state `before`."""
    caller: Location | None = None
    via: Location | None = None
    within: tuple[str, ...] = ()
    """The verbs and definitions round this place, outermost first."""
    uses: tuple[Use, ...] = ()
    """One for each of those verbs."""
    loop: tuple[object, int] | None = None
    """The innermost `repeat`, and how many turns were open when it began."""
    chain: Queue | None = None
    turns: int = 0
    row: Term | None = None
    """The row whose effects these are."""
    formulas: frozenset[str] = frozenset()
    """The names that the verb was given as formulas, which can be asked of any player."""

    def binding(self, names: Mapping[str, Term | Passed]) -> Scope:
        return self._replace(names={**self.names, **names})

    def without_formulas(self) -> Scope:
        names = {name: term for name, term in self.names.items() if name not in self.formulas}
        return self._replace(names=names, formulas=frozenset())

    def locate(self, node: Node) -> Location:
        """A fault inside the standard library is reported where the game used it."""
        if self.caller and node.at.file == _LIBRARY_FILE:
            return self.caller
        return Location(*node.at[:3], self.via) if self.via else node.at

    def entering(self, name: str, body: Node, at: Location) -> Scope:
        """The scope inside a verb or a definition that is used at `at`."""
        if name in self.within:
            circle = " → ".join((*self.within[self.within.index(name) :], name))
            raise error(at, f"This goes round in a circle: {circle}.")
        if len(self.within) >= limits.NESTING:
            raise error(at, f"Verbs and definitions nest more than {limits.NESTING} deep here.")
        via = self.via if self.via and at.file == body.at.file else Location(*at[:3])
        within = (*self.within, name)
        bare = self._replace(names={}, formulas=frozenset(), loop=None, chain=None)
        return bare._replace(caller=at, via=via, within=within)
