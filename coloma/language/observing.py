"""Objects that the checker is handed, to add notes to the steps that it writes out."""

from __future__ import annotations

from coloma.document.errors import Location
from coloma.document.nodes import Node
from coloma.language import steps
from coloma.language.scope import Scope
from coloma.language.steps import Block
from coloma.language.terms import Term


class Observer:
    """Adds nothing. Each method gives the steps to put at the place that it is told of."""

    narrates = True
    """Whether `say` and the verbs that invariants watch are noted too."""

    def entered(self, block: Node) -> Block:
        return []

    def handled(self, row: Term, at: Location) -> Block:
        """A row is chosen, named, stored or run."""
        return []

    def stored(self, step: steps.Set, written: Node, scope: Scope) -> Block:
        return []

    def verb_ended(self, verb: str, scope: Scope) -> Block:
        return []

    def taken(self, option: steps.Option, decision: steps.Decision, scope: Scope) -> Block:
        return []

    def case(self, term: Term, written: Node) -> Term:
        """What stands for a formula, or for one case of a definition."""
        return term


class Tracer(Observer):
    """Notes what play reaches and changes, for coverage."""

    def __init__(self) -> None:
        self.branches: set[Location] = set()
        """Every block, formula and case of a definition."""

    def entered(self, block: Node) -> Block:
        self.branches.add(block.start)
        return [steps.Trace(block.start, "branch")]

    def handled(self, row: Term, at: Location) -> Block:
        return [steps.Trace(at, "row", row)]

    def stored(self, step: steps.Set, written: Node, scope: Scope) -> Block:
        return [steps.Trace(step.at, "change", scope.row, step.place.data.key, scope.within)]

    def case(self, term: Term, written: Node) -> Term:
        return Term("traced", term.type, (term,), self.entered(written)[0])
