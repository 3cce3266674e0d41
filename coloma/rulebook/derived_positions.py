"""Real positions for a derived book, from one seeded game that the engine plays."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from coloma.document.errors import RulesError
from coloma.engine import Stepper, Values, heard, narration
from coloma.english.lexicon import Lexicon
from coloma.english.words import a_or_an
from coloma.language.types import NUMBER
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import HIDDEN, capitalised, counted
from coloma.pictures.boards import position_of
from coloma.pictures.canvas import Canvas, Item
from coloma.pictures.figures import MOST_ITEMS
from coloma.pictures.tracks import draw_tracks
from coloma.rulebook.derived_text import Text
from coloma.rulebook.markup import box, bullets, escape, heading, paragraph, sentence, slug, table
from coloma.rulebook.pictures import Pictures

_SEED, _MOVES, _MOST_LINES, _MOST_LISTED, _MOST_OFFERED, _LONGEST_TRACK = 1, 20, 30, 14, 6, 24
_AT_RANDOM = "These moves were picked at random, so they show what is allowed and not what is wise."
_ARTICLE = re.compile(r"\ba ([A-Z]\w+)")


class Positions:
    """Each is shown as the first player sees it."""

    def __init__(self, text: Text) -> None:
        self.text, self.edition, self.words = text, text.edition, text.edition.rules.words
        self.lexicon, counts = Lexicon(self.words), text.edition.rules.player_counts
        self.names = self.words.player_names[: min(max(counts[0], 2), counts[-1])]

    @cached_property
    def _pauses(self) -> list[Stepper]:
        """The first decisions of a game of random moves. Rules that fail give fewer."""
        pauses: list[Stepper] = []
        picker = random.Random(_SEED)
        with suppress(RulesError):
            stepper = Stepper.new(self.edition.stage.engine.narrated, len(self.names), _SEED)
            stepper.settle()
            while not stepper.over and len(pauses) <= _MOVES:
                pauses.append(Stepper(stepper.engine, stepper.pause, list(stepper.events)))
                stepper.take(int(picker.random() * len(stepper.offered)))
                stepper.settle()
        return pauses

    @cached_property
    def _later(self) -> Stepper | None:
        """The latest that is told in a few lines, and if possible one where there is a choice."""
        short = [pause for pause in self._pauses[1:] if len(self._story(pause)) <= _MOST_LINES]
        own = [
            pause for pause in short[len(short) // 2 :] if pause.player == 0 and pause.offered[1:]
        ]
        return next(reversed(own or short or self._pauses[1:2]), None)

    def _story(self, pause: Stepper) -> list[str]:
        return heard(narration(pause.events, self.words.player_names), 0)

    def cover(self) -> str:
        pause = self._later or next(iter(self._pauses), None)
        return next(self._pictures(pause, "later", "A game in progress"), "") if pause else ""

    def opening(self) -> Iterator[str]:
        title = "At the first decision"
        if self._pauses and (shown := list(self._position(self._pauses[0], "opening", title))):
            yield from [heading(2, title, "ready"), *shown]

    def example(self) -> Iterator[str]:
        if not (pause := self._later):
            return
        yield paragraph(escape(f"{_AT_RANDOM} They are told as {self.names[0]} sees them."))
        yield bullets(map(_as_printed, self._story(pause)), "1.")
        if shown := list(self._position(pause, "later", "A game in progress")):
            yield from [heading(2, "The position now", "position"), *shown]
        if pause.player == 0:
            count = len(pause.offered)
            some = ", such as these" * (count > _MOST_OFFERED)
            yield paragraph(escape(f"{self.names[0]} now has {counted(count, 'move')}{some}:"))
            yield bullets(_as_printed(str(action)) for action in pause.offered[:_MOST_OFFERED])

    def _declared(self, owner: str) -> list[Variable]:
        written = self.words.document.find(["state", owner])
        return [self.words.variables[owner][key] for key in (written.entries if written else ())]

    def _held(self, pause: Stepper, variable: Variable) -> list[Any]:
        values: Values = pause.engine.seen_by(pause.values, 0)
        return [values[place] for place in pause.engine.places(variable, len(self.names))]

    def _position(self, pause: Stepper, name: str, caption: str) -> Iterator[str]:
        def row(variable: Variable) -> list[str]:
            shown = (self._shown(value, variable) for value in self._held(pause, variable))
            return [escape(capitalised(text)) for text in (self.lexicon.label(variable), *shown)]

        yield from self._pictures(pause, name, caption)
        game, players = (list(map(row, self._declared(owner))) for owner in (GAME, PLAYERS))
        if players or game[1:]:
            seats = counted(len(self.names), "player")
            yield paragraph(escape(f"This game has {seats}, and {self.names[0]} can see this:"))
            yield table(["Player", *map(escape, self.names)], players)
            yield table(["On the table", "Now"], game)

    def _pictures(self, pause: Stepper, name: str, caption: str) -> Iterator[str]:
        """The boards, and the cards that lie face up. With neither, the players' counts."""
        scene, drawn = self.edition.stage.seen(pause.values, 0), False
        for key, rows in self.words.tables.items():
            is_board = rows.plan.part == "cells" if rows.plan else self.lexicon.is_a_place(key)
            if is_board and 0 < len(rows.ids) <= MOST_ITEMS:
                drawn = True
                yield self._figure(f"position-{name}-{key}", position_of(scene, rows), caption)
        for variable in (*self._declared(PLAYERS), *self._declared(GAME)):
            if cards := self._cards(pause, variable):
                drawn = True
                yield cards
        if not drawn and (tracks := list(self._tracks(pause))):
            yield self._figure(f"position-{name}", draw_tracks(tracks), caption)

    def _figure(self, name: str, canvas: Canvas, caption: str) -> str:
        path, _ = Pictures(self.edition).save(name, canvas.svg(caption))
        return box("figures", box("figure", f"[![{caption}]({path})]({path})", f"{caption}."))

    def _cards(self, pause: Stepper, variable: Variable) -> str:
        rows = self.words.tables.get((variable.type.item or variable.type).table)
        held = self._held(pause, variable)[0]
        held = held if isinstance(held, tuple) else () if held is None else (held,)
        if not rows or variable.type.kind == "amounts" or HIDDEN in held or None in held:
            return ""
        paths = [f"pictures/{slug(f'{rows.name}-{rows.ids[row]}')}.svg" for row in held]
        picture = self.edition.annex.section("pictures").get(rows.name)
        if not (picture and "cards" in picture and 0 < len(held) <= _MOST_LISTED):
            return ""
        if picture.at != self.words.document.at:
            return ""  # An author's picture may leave rows out.
        whose = f"{self.names[0]}'s" if variable.owner == PLAYERS else "The"
        titles = (escape(rows.columns["name"].values[row]) for row in held)
        images = [box("card", f"![{t}]({path})") for t, path in zip(titles, paths, strict=True)]
        caption = paragraph(escape(f"{whose} {self.lexicon.label(variable)}:"))
        return "\n\n".join([caption, box("cards spread", *images)])

    def _tracks(self, pause: Stepper) -> Iterator[Item]:
        for variable in (*self._declared(GAME), *self._declared(PLAYERS)):
            label = self.lexicon.label(variable)
            owners = [f"{name}'s " for name in self.names] if variable.owner == PLAYERS else [""]
            for owner, value in zip(owners, self._held(pause, variable), strict=True):
                if variable.type == NUMBER and value != HIDDEN:
                    item = Item(variable.key, capitalised(owner + label), str(value))
                    item.filled = max(0, min(value, _LONGEST_TRACK))
                    item.spaces = max(item.filled, min(variable.high, _LONGEST_TRACK // 2))
                    yield item

    def _shown(self, value: Any, variable: Variable) -> str:
        item, several = variable.type.item, isinstance(value, tuple)
        if value == HIDDEN or (several and HIDDEN in value):
            return f"{len(value)}, face down" if item and several else "hidden"
        if not item:
            return self.words.show(value, variable.type)
        if len(set(value)) > _MOST_LISTED:
            return f"{len(value)} in all"
        return self.lexicon.several(value, item) if value else "empty"


def _as_printed(line: str) -> str:
    """A move's label never changes, since programs find moves by it, so "a Orchard" ends here."""
    return escape(sentence(_ARTICLE.sub(lambda found: a_or_an(found[1]), line)))
