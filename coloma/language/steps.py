"""Checked effects, with every verb expanded: what the engine compiles."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from coloma.document.errors import Location
from coloma.document.nodes import Node
from coloma.language.terms import Local, Term
from coloma.language.types import Type


@dataclass(eq=False)
class _Step:
    at: Location

    def terms(self) -> list[Term]:
        return []

    def blocks(self) -> list[Block]:
        return []


@dataclass(eq=False)
class Set(_Step):
    place: Term
    value: Term

    def terms(self) -> list[Term]:
        return [*self.place.args, self.value]


@dataclass(eq=False)
class Let(_Step):
    """Binds a name for the rest of its block."""

    local: Local
    value: Term

    @property
    def renews(self) -> bool:
        """Whether it gives a new value to a name that is already bound: a chain's queue."""
        return self.local in self.value.names

    def terms(self) -> list[Term]:
        return [self.value]


@dataclass(eq=False)
class Chance(_Step):
    """Binds a name, for the rest of its block, to a random item."""

    local: Local
    items: Term

    def terms(self) -> list[Term]:
        return [self.items]


@dataclass(eq=False)
class Require(_Step):
    test: Term
    because: Term

    def terms(self) -> list[Term]:
        return [self.test, self.because]


@dataclass(eq=False)
class If(_Step):
    test: Term
    then: Block
    otherwise: Block

    def terms(self) -> list[Term]:
        return [self.test]

    def blocks(self) -> list[Block]:
        return [self.then, self.otherwise]


@dataclass(eq=False)
class ForEach(_Step):
    local: Local
    items: Term
    body: Block

    def terms(self) -> list[Term]:
        return [self.items]

    def blocks(self) -> list[Block]:
        return [self.body]


@dataclass(eq=False)
class Repeat(_Step):
    loop: object
    """What a `Stop` names to leave this loop."""
    test: Term
    body: Block

    def terms(self) -> list[Term]:
        return [self.test]

    def blocks(self) -> list[Block]:
        return [self.body]


THE_GAME = object()
"""What a `Stop` names to leave everything, from wherever it is."""


@dataclass(eq=False)
class Stop(_Step):
    loop: object
    turns_left: int
    """How many `Turn` blocks lie between this step and its loop."""


@dataclass(eq=False)
class Turn(_Step):
    """One player acts. Looking ahead from a choice inside it goes as far as its end."""

    body: Block

    def blocks(self) -> list[Block]:
        return [self.body]


@dataclass(eq=False)
class ActionKind:
    """A run of action indexes: one for each combination of the values that an option picks."""

    name: str
    types: tuple[Type, ...]
    sizes: tuple[int, ...]
    first_index: int


@dataclass(eq=False)
class Option:
    at: Location
    kind: ActionKind
    picks: list[tuple[Local, Term]]
    where: Term
    label: Term
    body: Block
    secret: bool
    quiet: bool
    condition: Node | None
    """`where`, as written."""
    because: Term
    one_of_several: bool = False
    """It is narrated even when there is no other, so that the whole set is told."""


class Picking(NamedTuple):
    """What a `pick` is about, for those who follow a game without seeing its picks."""

    items: Term
    where: Term
    """About the first option's pick."""
    fewest: Term
    marks: Term
    picked: Local


@dataclass(eq=False)
class Decision(_Step):
    player: Term
    question: Term
    options: list[Option]
    automatic: bool
    """Nobody is asked: the first option that can be carried out is."""
    sure: bool = False
    """The steps before it see to it that some option can always be carried out."""
    picking: Picking | None = None

    def terms(self) -> list[Term]:
        terms = [self.player, self.question]
        for option in self.options:
            terms += [
                option.where,
                option.label,
                option.because,
                *(items for _, items in option.picks),
            ]
        return terms

    def blocks(self) -> list[Block]:
        return [option.body for option in self.options]


@dataclass(eq=False)
class Procedures:
    """A table column of effects or formulas. Rows that share a default share one body."""

    name: str
    parameters: list[Local]
    """`this`, `me`, and whatever the column takes."""
    body_of_row: list[int] = field(default_factory=list)
    locations: list[Location] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    formulas: list[Term] = field(default_factory=list)
    reads: frozenset[str] = frozenset()
    """The state that the formulas read."""
    fixed_values: tuple[object, ...] | None = None
    """By row, if no formula depends on anything but its row."""
    recursive: bool = False
    """It is a definition that uses itself: one formula, given its depth in place of a row."""


class Can(NamedTuple):
    """The question whether a row's effects can be run, and the state that the answer needs."""

    procedures: Procedures
    reads: frozenset[str]


@dataclass(eq=False)
class Run(_Step):
    procedures: Procedures
    arguments: tuple[Term, ...]

    def terms(self) -> list[Term]:
        return list(self.arguments)


@dataclass(eq=False)
class Note(_Step):
    """Changes nothing. In an observed game, real play records it with the values of its terms."""

    @property
    def with_state(self) -> bool:
        """Whether a copy of the state is recorded too, after those values."""
        return False


@dataclass(eq=False)
class Say(Note):
    text: Term
    to: Term
    """The one player who hears it, or none for everyone."""
    others_hear: Term

    def terms(self) -> list[Term]:
        return [self.text, self.to, self.others_hear]


@dataclass(eq=False)
class Watch(Note):
    """Marks the start or the end of a verb that an invariant is about."""

    verb: str
    before: Term

    def terms(self) -> list[Term]:
        return [self.before]

    @property
    def with_state(self) -> bool:
        return True


@dataclass(eq=False)
class Trace(Note):
    """Notes, in traced rules only, that real play came by.

    A `branch` is entered at `at`. A `row` is chosen, named, stored or run. A `change` has just
    been made to `variable`, by the effects of `row` if a row's effects are running.
    """

    kind: Literal["branch", "row", "change"]
    row: Term | None = None
    variable: str = ""
    within: tuple[str, ...] = ()
    """The verbs round it, outermost first."""

    def terms(self) -> list[Term]:
        return [self.row] if self.row else []

    @property
    def with_state(self) -> bool:
        return bool(self.variable)


Step = Set | Let | Chance | Require | If | ForEach | Repeat | Stop | Turn | Decision | Run | Note
Block = list[Step]
