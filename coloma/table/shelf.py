"""The games that a hall offers. A page picks among them by name, and never names a file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.engine import Game, rules_of
from coloma.loading.origin import Origin
from coloma.system import collector
from coloma.table.looks import Looks
from coloma.table.messages import RefusedError

Choice = tuple[str, tuple[str, ...]]
"""A game on the shelf, and some of its variants in order."""
_MOST_KEPT = 8


class Box(NamedTuple):
    """A game that is ready to play."""

    game: Game
    looks: Looks

    @classmethod
    def of(cls, game: Game, rulebook: Node | None = None) -> Box:
        return cls(game, Looks(game, rulebook or rules_of(game).document.get("rulebook")))

    @property
    def rulebook(self) -> Node | None:
        return rules_of(self.game).document.get("rulebook")


class Shelf:
    """An origin's own variants are those that are chosen at first."""

    def __init__(self, games: Mapping[str, Origin]) -> None:
        self.games = dict(games)
        self._boxes: dict[Choice, Box] = {}
        self._opened: dict[str, None] = {}

    def usual(self, game: str) -> Choice:
        return game, tuple(path.stem for path in self.games[game].variants)

    def variants(self, game: str) -> dict[str, Path]:
        origin = self.games[game]
        paths = [*origin.texts.inside(origin.game, "variants"), *origin.variants]
        return {path.stem: path for path in paths}

    def choice(self, game: str, variants: Sequence[str]) -> Choice:
        if game not in self.games or not set(variants) <= self.variants(game).keys():
            raise RefusedError("That game or variant is not on offer.")
        return game, tuple(dict.fromkeys(variants))

    def origin(self, choice: Choice) -> Origin:
        game, variants = self.choice(*choice)
        return self.games[game]._replace(variants=tuple(self.variants(game)[v] for v in variants))

    def open(self, choice: Choice) -> Box:
        """Raises `RulesError` if the rules are faulty."""
        if choice not in self._boxes:
            if len(self._boxes) >= _MOST_KEPT:
                del self._boxes[next(iter(self._boxes))]
            origin, self._opened[choice[0]] = self.origin(choice), None
            self._boxes[choice] = _box(origin)
        return self._boxes[choice]

    def opened(self) -> list[str]:
        """The games whose files are worth watching."""
        return list(self._opened)

    def forget(self, game: str) -> None:
        """Its files have changed."""
        self._boxes = {choice: box for choice, box in self._boxes.items() if choice[0] != game}


@collector.resting()
def _box(origin: Origin) -> Box:
    try:
        return Box.of(Game(origin.read(["rulebook"])))
    except RulesError as problem:
        box = Box.of(Game(origin.read()))  # If this reads, only the rulebook is faulty.
        box.looks.fault = str(problem)
        return box
