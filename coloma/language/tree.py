"""Effects as they are written, parsed into one tree. No verb is written out here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.language.types import Type

STEP_NOTES = ("source", "reason")
"""The keys that any step may have."""
SAYS = "says"
"""So may this, unless the step's verb has the name for something of its own."""


class Key(NamedTuple):
    """One key of a step. The parser, the schema and the editors' help all follow from it."""

    holds: Literal["value", "text", "name", "flag", "entries", "steps", "options", "nothing"]
    about: str
    required: bool = False
    needs: str = ""
    """A key without which this one would do nothing."""
    type: Type | None = None
    """For what a verb takes."""


class Form(NamedTuple):
    """How an effect is written. Its own `word` is the first of its keys."""

    word: str
    keys: dict[str, Key]

    @property
    def stands_alone(self) -> bool:
        """Whether it may be written as its bare word."""
        return not any(key.required for key in self.keys.values())


class Sequence(NamedTuple):
    """A list of effects."""

    node: Node
    effects: list[Effect]

    def walk(self) -> Iterator[Effect]:
        """Every effect in it at any depth, with the options of its menus, in written order."""
        for effect in self.effects:
            yield from effect.walk()


@dataclass(eq=False)
class Effect:
    """One step, which fits its form. Each kind is a subclass in `coloma.language.effects`."""

    node: Node
    form: Form
    keys: dict[str, Node]
    blocks: dict[str, Sequence] = field(default_factory=dict)
    """The keys that hold steps, parsed."""
    options: dict[str, Effect] = field(default_factory=dict)

    @property
    def head(self) -> Node:
        """What follows its word."""
        return self.keys[self.form.word]

    @property
    def says(self) -> Node | None:
        """The author's own words for it, which play ignores."""
        return None if SAYS in self.form.keys else self.node.get(SAYS)

    def flag(self, key: str) -> bool:
        return key in self.keys and bool(self.keys[key].value)

    def walk(self) -> Iterator[Effect]:
        yield self
        for option in self.options.values():
            yield from option.walk()
        for block in self.blocks.values():
            yield from block.walk()


@dataclass(eq=False)
class Faulty(Effect):
    """A step that fits no form. It stays in the tree, so that checking can go on past it."""

    problem: RulesError = field(default_factory=RulesError)
