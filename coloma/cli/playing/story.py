"""Narration that keeps up with a game, and how it is printed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from coloma.cli.playing.drawing import paragraph, style_of
from coloma.cli.terminal import text
from coloma.engine.game import Game
from coloma.engine.stepper import Line, Stepper


class Story:
    """Unlike `state.story`, it does not start from the beginning after every move."""

    def __init__(self, game: Game, players: int, seed: int) -> None:
        self._start = game._observed_machine, players, seed
        self._stepper = Stepper.new(*self._start)

    @property
    def lines(self) -> list[Line]:
        return self._stepper.lines

    @property
    def log(self) -> str:
        return self._stepper.log

    def follow(self, log: str) -> None:
        """If a rule fails on the way, `lines` reaches as far as play did."""
        if not log.startswith(self.log):
            self._stepper = Stepper.new(*self._start)
        for place in log[len(self.log) :]:
            self._stepper.take(ord(place))
        self._stepper.settle()


def heard(lines: Iterable[Line], seat: int | None) -> list[str]:
    return [words for line in lines if (words := line.heard_by(seat))]


def tell(lines: Iterable[str], names: Sequence[str]) -> None:
    """What players do is indented under what the game announces, with their names in colour."""
    for words in lines:
        line = text(words)
        actor = next((name for name in names if _begins_with(words, name)), None)
        line.stylize(style_of(actor) if actor else "bold", 0, len(actor or line))
        paragraph(line, indent=2 if actor else 0)


def _begins_with(words: str, name: str) -> bool:
    return words.startswith(name) and not words[len(name) : len(name) + 1].isalnum()
