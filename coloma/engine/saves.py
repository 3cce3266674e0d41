"""Write a saved game. docs/saves.md describes the format."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from coloma.document.files import PathLike
from coloma.engine.core import Engine
from coloma.engine.events import Event, Moved, Rolled
from coloma.engine.stepper import History, Stepper
from coloma.system.writing import IfTaken, write_file

FORMAT = 1
CHECKED_KEYS = ("players", "seed", "moves", "rules")
_MOST_FOLLOWED = 100
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def checksum(saved: dict[str, Any]) -> str:
    """Key order counts in the rules, where it is the order of rows and options, and only there."""
    return _checksum(saved, json.dumps(saved["rules"]))


def _checksum(saved: dict[str, Any], rules: str) -> str:
    moves = json.dumps([saved[key] for key in CHECKED_KEYS[:-1]], sort_keys=True)
    return hashlib.sha256((moves + rules).encode()).hexdigest()[:16]


class SaveWriter:
    """It remembers how far it has followed recent games, so that a save replays only new moves."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._followed: dict[tuple[int, int], Stepper] = {}

    def write(
        self, history: History, path: PathLike, seats: Sequence[str], if_taken: IfTaken = "replace"
    ) -> Path:
        return write_file(Path(path), self.text(history, seats, {}), if_taken)

    def text(self, history: History, seats: Sequence[str], more: Mapping[str, Any]) -> str:
        """`more` is a tool's own entries, which reading a save passes over."""
        players, seed, _ = history
        moves = list(map(self._entry, self._events(history)))
        name, compact, laid_out = self._rules
        saved = {"players": players, "seed": seed, "moves": moves}
        heading = {"format": FORMAT, "game": name, "checksum": _checksum(saved, compact)}
        if seats:
            heading["seats"] = list(seats)
        start = _laid_out({**heading, **more, **saved}, depth=3).removesuffix("\n}")
        return f'{start},\n "rules": {laid_out}\n}}\n'

    @cached_property
    def _rules(self) -> tuple[str, str, str]:
        """The game's name, and its rules as the checksum and as the file have them."""
        rules = self._engine.rules.plain()
        return rules["game"], json.dumps(rules), _laid_out(rules, 2, " ")

    def _events(self, history: History) -> list[Event]:
        """The last move is named but not made, so it may be one that makes a rule fail."""
        players, seed, log = history
        if not log:
            return []
        stepper = self._followed.pop((players, seed), None)  # No other thread can have it now.
        if not stepper or not log[:-1].startswith(stepper.log):
            stepper = Stepper.new(self._engine, players, seed)
        stepper.follow(log[:-1])
        events = [*stepper.events, stepper.event(ord(log[-1]))]
        if len(self._followed) >= _MOST_FOLLOWED:
            self._followed.clear()
        self._followed[players, seed] = stepper
        return events

    def _entry(self, event: Event) -> dict[str, Any]:
        if isinstance(event, Moved):
            return {"seat": event.seat, "move": event.action.id}
        assert isinstance(event, Rolled)
        return {"chance": self._engine.words.plain(*event)}


def _laid_out(value: Any, depth: int, indent: str = "") -> str:
    """JSON with one move, or one rule, to a line."""
    if not (depth and value and isinstance(value, dict | list)):
        return _as_json(value)
    inner = indent + " "
    if isinstance(value, list):
        lines, brackets = [_laid_out(item, 0) for item in value], "[]"
    else:
        lines = [f"{_laid_out(k, 0)}: {_laid_out(v, depth - 1, inner)}" for k, v in value.items()]
        brackets = "{}"
    body = ",\n".join(inner + line for line in lines)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"
