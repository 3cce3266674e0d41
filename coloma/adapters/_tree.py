"""A game as a tree whose nodes are its decisions, its chances and its ends."""

from __future__ import annotations

import hashlib
import json
import re
from functools import cached_property
from typing import Any

from coloma.adapters._names import Names
from coloma.adapters._numbering import Outcomes
from coloma.adapters._text import Text
from coloma.compiler.program import CHANCE, END, Point
from coloma.engine.actions import IllegalAction
from coloma.engine.game import Game
from coloma.engine.machine import START, Pause
from coloma.engine.state import State
from coloma.language import steps


def unique_name(game: Game) -> str:
    """The same for the same rules in any process, and different for any other rules."""
    rules = game._rules.plain()
    digest = hashlib.sha256(json.dumps(rules).encode()).hexdigest()[:12]
    return f"coloma_{re.sub('[^a-z0-9]+', '_', rules['game'].lower())}_{digest}"


class Tree:
    def __init__(self, game: Game, players: int) -> None:
        self.game, self.players, self.machine = game, players, game._machine
        self.names, self.outcomes = Names(game), Outcomes(game, players)
        self.text = Text(game, players)

    @cached_property
    def root(self) -> Node:
        return Node(self, self.advance(self.game._layout.start(self.players, 0), START, "", None))

    def advance(self, slots: Any, at: Any, log: str, picked: Any) -> Pause:
        """Stop at chance, but pass the forced moves that ordinary play makes without asking."""
        machine = self.machine
        while True:
            pause = slots, at, offered, _, log = machine.advance(slots, at, log, picked, True)
            if len(offered) != 1 or not machine.points[at[0]].automatic:
                return pause
            log, picked = log + "\0", offered[0]


class Node:
    """One point in one line of play. It never changes, so clones share it."""

    __slots__ = (
        "by_chance",
        "move",
        "over",
        "parent",
        "pause",
        "point",
        "recalled",
        "told",
        "tree",
    )

    def __init__(
        self, tree: Tree, pause: Pause, parent: Node | None = None, move: int = -1
    ) -> None:
        self.tree, self.pause, self.parent, self.move = tree, pause, parent, move
        self.point: Point = tree.machine.points[pause[1][0]]
        self.by_chance, self.over = self.point.kind == CHANCE, self.point.kind == END
        # What `_recall` has worked out, kept because a search asks again and again.
        self.recalled: dict[int, Any] | None = None
        self.told: Any = None

    @property
    def player(self) -> int:
        return self.pause[3]

    @property
    def state(self) -> State:
        """Not for a chance node, where the engine's own states never stand."""
        return State(self.tree.game, None, self.pause)

    def moves(self) -> list[int]:
        """In the rules' order, and an outcome as often as its pile holds it."""
        if isinstance(step := self.point.step, steps.Chance):
            return self.tree.outcomes.ids(step, self.pause[2])
        actions: list[int] = self.pause[2]
        return actions

    def child(self, move: int) -> Node:
        slots, at, offered, _, log = self.pause
        try:
            place = self.moves().index(move)
        except ValueError:
            if self.by_chance:
                raise IllegalAction(f"Chance cannot give the outcome {move} now.") from None
            raise self.state._refusal(move) from None
        picked = (offered[place],) if self.by_chance else offered[place]
        return Node(self.tree, self.tree.advance(slots, at, log + chr(place), picked), self, move)
