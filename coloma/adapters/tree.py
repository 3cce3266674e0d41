"""A game as a tree whose nodes are its decisions, its chances and its ends."""

from __future__ import annotations

import hashlib
import json
import re
from functools import cached_property
from typing import Any

from coloma.adapters.known_names import KnownNames
from coloma.adapters.numbering import Outcomes
from coloma.adapters.state_text import StateText
from coloma.engine import Game, IllegalAction, Origin, State, Stepper, engine_of, rules_of, state_at
from coloma.language import steps


def unique_name(game: Game) -> str:
    """The same for the same rules in any process, and different for any other rules."""
    rules = rules_of(game).plain()
    digest = hashlib.sha256(json.dumps(rules).encode()).hexdigest()[:12]
    return f"coloma_{re.sub('[^a-z0-9]+', '_', rules['game'].lower())}_{digest}"


class Tree:
    def __init__(self, game: Game, players: int) -> None:
        self.game, self.players, self.engine = game, players, engine_of(game)
        self.names, self.outcomes = KnownNames(self.engine), Outcomes(self.engine, players)
        self.text = StateText(self.engine, players)

    @cached_property
    def root(self) -> Node:
        return Node(self, Stepper.new(self.engine, self.players, 0))


class Node:
    """One point in one line of play. It never changes, so clones share it.

    It stands at a chance too, but not at a forced move, which ordinary play makes without asking.
    """

    __slots__ = ("move", "narrator", "origin", "parent", "recalled", "stepper", "tree")

    def __init__(
        self, tree: Tree, stepper: Stepper, parent: Node | None = None, move: int = -1
    ) -> None:
        while stepper.forced:
            stepper.take(0)
        self.tree, self.stepper, self.parent, self.move = tree, stepper, parent, move
        self.origin: int | Origin | None = parent.origin if parent else None
        """For a line of play that began at a sample, how that was made."""
        # What `recall` has worked out, kept because a search asks again and again.
        self.recalled: dict[int, Any] | None = None
        self.narrator: Stepper | None = None

    @property
    def state(self) -> State:
        """Not for a chance node, where the engine's own states never stand."""
        return state_at(self.tree.game, self.stepper, self.origin)

    def moves(self) -> list[int]:
        """In the rules' order, and an outcome as often as its pile holds it."""
        if isinstance(step := self.stepper.point.step, steps.Chance):
            return self.tree.outcomes.ids(step, self.stepper.offered)
        return self.stepper.offered

    def child(self, move: int) -> Node:
        try:
            place = self.moves().index(move)
        except ValueError:
            if self.stepper.by_chance:
                raise IllegalAction(f"Chance cannot give the outcome {move} now.") from None
            raise self.stepper.illegal(move, self.state.refusals) from None
        return Node(self.tree, self.stepper.after(place), self, move)
