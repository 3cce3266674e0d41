"""Replay a game under rules that note what the lab asks about, and nothing else.

Games are played on the ordinary engine, so a bot's look-ahead pays nothing for the notes.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from coloma.document.errors import Location
from coloma.document.files import LIBRARY
from coloma.document.nodes import Node
from coloma.engine import Engine, Game, Noted, State, Stepper, history_of, rules_of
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
        self._game, self._rules = game, rules_of(game)
        self.words, self.verbs = self._rules.words, self._rules.document.section("verbs")
        self.givers: dict[Giver, None] = {}

    def written_out(self) -> Block:
        return self._rules.observed_by(self)

    def engine(self) -> Engine:
        with resting():
            return Engine(self._rules, self.written_out(), observed=True)

    def stored(self, step: steps.Set, written: Node, scope: Scope) -> Block:
        if step.place.data.key not in self._rules.result.score.reads:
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


def notes_on(engine: Engine, state: State, own_dice: bool = False) -> list[Noted]:
    """Oldest first. It is quicker if all chance is known to have come from the game's own dice."""
    players, seed, log = history_of(state)
    stepper = Stepper.new(engine, players, seed)
    stepper.follow(log, stepwise=not own_dice)
    return [event for event in stepper.events if isinstance(event, Noted)]
