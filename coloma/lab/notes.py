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
from coloma.language.effects import Effects, Keys
from coloma.language.scope import Scope
from coloma.language.steps import Block
from coloma.language.terms import Term
from coloma.language.vocabulary import capitalised
from coloma.system.collector import resting

_LEADING_TO_A_BLANK = re.compile(r"(\s+(a|an|at|by|for|from|in|its|of|on|the|to|with))*\W*$")


@dataclass(eq=False)
class Note(steps.Trace):
    """Notes its values whenever real play comes by; with a `variable`, the whole state as well."""

    values: tuple[Term, ...] = ()
    about: Any = None

    def terms(self) -> list[Term]:
        return list(self.values)


class Giver(NamedTuple):
    """The rule that changes a score: a verb, in words, or else a row of this table."""

    words: str
    table: str


class ScoreNoting(Effects):
    """Writes the rules out without narration, and with a note after each change to a score."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._scoring = game._rules.standing.args[0].reads
        self._calls: dict[tuple[str, ...], tuple[Keys, Location]] = {}
        self.givers: dict[Giver, None] = {}
        super().__init__(game._rules._values)
        self.watched = set()

    def written_out(self) -> Block:
        with self._game._rules._checking():
            play = self.whole_game(self.words.document["play"])
            self.fill_procedures()
        return play

    def machine(self) -> Machine:
        with resting():
            return Machine(self._game._rules, self._game._layout, self.written_out(), observed=True)

    def whole_game(self, play: Node) -> Block:
        return self.block(play, Scope())

    def _say(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        pass

    def _verb(self, name: str, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        first = next(iter(self.verbs[name].section("takes")), name)
        written = {first if key == name else key: node for key, node in keys.items()}
        within = (*scope.within, name)
        outer = self._calls.get(within)
        self._calls[within] = written, at
        super()._verb(name, keys, scope, at, into)
        if outer:
            self._calls[within] = outer

    def _set(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        for key, node in keys["set"].entries.items():
            stored: Block = []
            super()._set({"set": Node({key: node}, at)}, scope, at, stored)
            into += stored + self._score_note(stored, node, scope)

    def _change(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        for key, node in keys["change"].entries.items():
            stored: Block = []
            super()._change({"change": Node({key: node}, at)}, scope, at, stored)
            into += stored + self._score_note(stored, node, scope)

    def _score_note(self, stored: Block, amount: Node, scope: Scope) -> Block:
        changed = [step.place.data.key for step in stored if isinstance(step, steps.Set)]
        if not self._scoring.intersection(changed):
            return []
        within, at = scope.within, scope.locate(amount)
        while within and (given := self._handed_down(amount, within)):
            amount, at, within = given, self._calls[within][1], within[:-1]
        own = [verb for verb in within if self.verbs[verb].at.file != str(LIBRARY)]
        row = None if own else scope.row
        words = self._title(own[-1]) if own else "Play"
        giver = Giver("", row.type.table) if row else Giver(words, "")
        self.givers[giver] = None
        values = (row,) if row else ()
        return [Note(Location(*at[:3]), "change", None, changed[0], (), values, giver)]

    def _handed_down(self, amount: Node, within: tuple[str, ...]) -> Node | None:
        """A verb such as `gain` only passes on an amount. The rule is where that was written."""
        text, written = str(amount.plain()), self._calls[within][0]
        for name, type_ in self.values.parameters(self.verbs[within[-1]]).items():
            named = type_.kind == "amounts" and name in re.findall(r"(?<![\w.])\w+", text)
            if name in written and (named or text.lstrip("-") == name):
                return written[name]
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
