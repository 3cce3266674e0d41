"""Narration that keeps up with a game, and how it is printed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from coloma.cli.playing.drawing import paragraph, style_of
from coloma.cli.terminal import text
from coloma.document.errors import RulesError
from coloma.engine import Game, Moved, Rolled, Said, Stepper, engine_of, narration


class Story:
    """Unlike `state.story`, it does not start from the beginning after every move."""

    def __init__(self, game: Game, players: int, seed: int) -> None:
        self._start = Stepper.new(engine_of(game).narrated, players, seed)
        self._names = self._start.engine.words.player_names
        self._rewind()

    def _rewind(self) -> None:
        self.lines: list[Said] = list(narration(self._start.events, self._names))
        self._stepper = self._start.copy()

    @property
    def log(self) -> str:
        return self._stepper.log

    def follow(self, log: str) -> None:
        """If a rule fails on the way, `lines` ends with the step that failed."""
        if not log.startswith(self.log):
            self._rewind()
        events = self._stepper.events
        try:
            self._stepper.follow(log)
            self._stepper.settle()
        except RulesError:
            while not isinstance(events[-1], Moved | Rolled):
                events.pop()
            raise
        finally:
            self.lines += narration(events, self._names)
            events.clear()


def tell(lines: Iterable[str], names: Sequence[str]) -> None:
    """What players do is indented under what the game announces, with their names in colour."""
    for words in lines:
        line = text(words)
        actor = next((name for name in names if _begins_with(words, name)), None)
        line.stylize(style_of(actor) if actor else "bold", 0, len(actor or line))
        paragraph(line, indent=2 if actor else 0)


def _begins_with(words: str, name: str) -> bool:
    return words.startswith(name) and not words[len(name) : len(name) + 1].isalnum()
