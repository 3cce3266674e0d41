"""Replay a game under rules that note what the lab asks about, and nothing else.

Games are played on the ordinary machine, so a bot's look-ahead pays nothing for the notes.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from coloma.compiler.layout import Slots, notes_in
from coloma.document.errors import Location
from coloma.document.files import LIBRARY
from coloma.document.nodes import Node
from coloma.engine import dice
from coloma.engine.game import Game
from coloma.engine.machine import START, Machine
from coloma.engine.state import State
from coloma.language import steps
from coloma.language.observing import Observer
from coloma.language.scope import Scope, Use
from coloma.language.steps import Block
from coloma.language.terms import Term
from coloma.language.vocabulary import capitalised
from coloma.system.collector import resting

_LEADING_TO_A_BLANK = re.compile(r"(\s+(a|an|at|by|for|from|in|its|of|on|the|to|with))*\W*$")


@dataclass(eq=False)
class Note(steps.Note):
    values: tuple[Term, ...]
    about: Any

    def terms(self) -> list[Term]:
        return list(self.values)

    @property
    def with_state(self) -> bool:
        return isinstance(self.about, Giver)


class Giver(NamedTuple):
    """The rule that changes a score: a verb, in words, or else a row of this table."""

    words: str
    table: str


class ScoreNoting(Observer):
    """Leaves the narration out, and puts a note after each change to a score."""

    narrates = False

    def __init__(self, game: Game) -> None:
        self._game, self._rules = game, game._rules
        self.words, self.verbs = self._rules.words, self._rules.document.section("verbs")
        self.givers: dict[Giver, None] = {}

    def written_out(self) -> Block:
        return self._rules.observed_by(self)

    def machine(self) -> Machine:
        with resting():
            return Machine(self._game._rules, self._game._layout, self.written_out(), observed=True)

    def stored(self, step: steps.Set, written: Node, scope: Scope) -> Block:
        score = self._rules.standing
        if step.place.data.key not in (score.args[0] if score.args else score).reads:
            return []
        uses, at = list(zip(scope.within, scope.uses, strict=True)), step.at
        while uses and (given := self._handed_down(written, *uses[-1])):
            written, at = given, uses.pop()[1].at
        own = [verb for verb, _ in uses if self.verbs[verb].at.file != str(LIBRARY)]
        row = None if own else scope.row
        words = self._title(own[-1]) if own else "Play"
        giver = Giver("", row.type.table) if row else Giver(words, "")
        self.givers[giver] = None
        return [Note(Location(*at[:3]), (row,) if row else (), giver)]

    def _handed_down(self, amount: Node, verb: str, use: Use) -> Node | None:
        """A verb such as `gain` only passes on an amount. The rule is where that was written."""
        text = str(amount.plain())
        for name, type_ in self._rules.values.parameters(self.verbs[verb]).items():
            named = type_.kind == "amounts" and name in re.findall(r"(?<![\w.])\w+", text)
            if name in use.arguments and (named or text.lstrip("-") == name):
                return use.arguments[name]
        return None

    def _title(self, verb: str) -> str:
        """Its sentence up to the first blank: "buy a card for {price}" is "Buy a card"."""
        says, blank, _ = str(self.verbs[verb].option("says", "")).partition("{")
        says = _LEADING_TO_A_BLANK.sub("", says) if blank else says
        return capitalised(says if " " in says else verb.replace("_", " "))


def replayed(machine: Machine, state: State) -> tuple[Slots, list[tuple[Any, ...]]]:
    """The state before set-up, and each note with its values, oldest first."""
    start = machine.layout.start(state.players, dice.seeded(state._true_seed()))
    slots, at, actions, _, log = machine.advance(start, START, "")
    while len(log) < len(state._log):
        place = state._log[len(log)]
        slots, at, actions, _, log = machine.advance(slots, at, log + place, actions[ord(place)])
    return start, notes_in(slots)
