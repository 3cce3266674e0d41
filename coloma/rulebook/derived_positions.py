"""Real positions for a derived book, from one seeded game that the engine plays."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from coloma.document.errors import RulesError
from coloma.engine import Stepper, Values, heard, narration
from coloma.english.lexicon import Lexicon, called
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import HIDDEN, capitalised, counted
from coloma.rulebook.derived_text import Text
from coloma.rulebook.markup import bullets, escape, heading, paragraph, sentence, table

_SEED, _MOVES, _MOST_LINES, _MOST_LISTED = 1, 12, 40, 14


class Positions:
    def __init__(self, text: Text) -> None:
        self.text, self.edition, self.words = text, text.edition, text.edition.rules.words
        self.lexicon, counts = Lexicon(self.words), text.edition.rules.player_counts
        self.players = min(max(counts[0], 2), counts[-1])

    @cached_property
    def _game(self) -> list[Stepper]:
        """The first decisions of a game of random moves. Rules that fail give fewer."""
        pauses: list[Stepper] = []
        picker = random.Random(_SEED)
        with suppress(RulesError):
            stepper = Stepper.new(self.edition.stage.engine.narrated, self.players, _SEED)
            stepper.settle()
            while not stepper.over and len(pauses) <= _MOVES:
                pauses.append(Stepper(stepper.engine, stepper.pause, list(stepper.events)))
                stepper.take(int(picker.random() * len(stepper.offered)))
                stepper.settle()
        return pauses

    def opening(self) -> Iterator[str]:
        if self._game and (shown := list(self._position(self._game[0], "opening"))):
            yield heading(2, "Ready to play", "ready")
            yield from shown

    def picture(self, name: str) -> str:
        return ""

    def example(self) -> Iterator[str]:
        if len(self._game) < 2:
            return
        last = self._game[-1]
        lines = heard(narration(last.events, self.words.player_names), 0)[:_MOST_LINES]
        first = self.words.player_names[0]
        yield paragraph(
            escape(
                f"These moves were picked at random, so they show what is allowed"
                f" and not what is wise. They are told as {first} sees them."
            )
        )
        yield bullets([escape(sentence(line)) for line in lines], "1.")
        yield heading(2, "The position", "position")
        yield from self._position(last, "example")
        who = self.words.player_names[last.player]
        if last.player == 0:
            yield paragraph(
                escape(
                    f"{who} now has {counted(len(last.offered), 'move')} to choose from, such as:"
                )
            )
            yield bullets(escape(str(action)) for action in last.offered[:6])

    def _position(self, stepper: Stepper, name: str) -> Iterator[str]:
        """All that the first player can see."""
        engine, names = stepper.engine, self.words.player_names[: self.players]
        values: Values = engine.seen_by(stepper.values, 0)

        def row(variable: Variable) -> list[str]:
            held = [values[place] for place in engine.places(variable, self.players)]
            label = capitalised(called(variable.name, variable.declared).removeprefix("the "))
            return [escape(text) for text in (label, *(self._shown(v, variable) for v in held))]

        declared = self.words.document.section("state")
        game, players = (
            [row(self.words.variables[owner][key]) for key in declared[owner].entries]
            if owner in declared
            else []
            for owner in (GAME, PLAYERS)
        )
        if players or game[1:]:
            yield paragraph(
                escape(f"A game of {counted(self.players, 'player')}, as {names[0]} sees it:")
            )
            yield table(["", *map(escape, names)], players)
            yield table(["On the table", ""], game)

    def _shown(self, value: Any, variable: Variable) -> str:
        item = variable.type.item
        if not item or value == HIDDEN:
            return (
                "hidden"
                if value == HIDDEN or (isinstance(value, tuple) and HIDDEN in value)
                else self.words.show(value, variable.type)
            )
        if HIDDEN in value or len(set(value)) > _MOST_LISTED:
            return f"{len(value)}, face down" if HIDDEN in value else f"{len(value)} in all"
        return self.lexicon.several(value, item) if value else "empty"
