"""Write a saved game. docs/saves.md describes the format."""

from __future__ import annotations

import contextlib
import errno
import hashlib
import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from coloma.document.files import PathLike
from coloma.engine.core import Engine
from coloma.engine.events import Event, Moved, Rolled
from coloma.engine.stepping import History, Stepper

FORMAT = 1
CHECKED_KEYS = ("players", "seed", "moves", "rules")
_MOST_FOLLOWED = 100


def checksum(saved: dict[str, Any]) -> str:
    """Key order counts in the rules, where it is the order of rows and options, and only there."""
    moves = json.dumps([saved[key] for key in CHECKED_KEYS[:-1]], sort_keys=True)
    return hashlib.sha256((moves + json.dumps(saved["rules"])).encode()).hexdigest()[:16]


class SaveWriter:
    """It remembers how far it has followed recent games, so that a save replays only new moves."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._followed: dict[tuple[int, int], Stepper] = {}

    def write(self, history: History, path: PathLike, seats: Sequence[str]) -> None:
        players, seed, _ = history
        moves, rules = list(map(self._entry, self._events(history))), self._engine.rules.plain()
        saved = {"players": players, "seed": seed, "moves": moves, "rules": rules}
        heading = {"format": FORMAT, "game": rules["game"], "checksum": checksum(saved)}
        if seats:
            heading["seats"] = list(seats)
        _replace(Path(path), _laid_out(heading | saved, depth=3) + "\n")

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
            return {"seat": event.seat, "move": event.action._name}
        assert isinstance(event, Rolled)
        return {"chance": self._engine.words.plain(*event)}


def write(state: Any, path: PathLike, seats: Sequence[str] = ()) -> None:
    write_log(state.game, state.players, state._true_seed(), state._log, path, seats)


def write_log(
    game: Any, players: int, seed: int, log: str, path: PathLike, seats: Sequence[str] = ()
) -> None:
    game._saves.write(History(players, seed, log), path, seats)


def _laid_out(value: Any, depth: int, indent: str = "") -> str:
    """JSON with one move, or one rule, to a line."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    if isinstance(value, list):
        lines, brackets = [_laid_out(item, 0) for item in value], "[]"
    else:
        lines = [f"{_laid_out(k, 0)}: {_laid_out(v, depth - 1, inner)}" for k, v in value.items()]
        brackets = "{}"
    body = ",\n".join(inner + line for line in lines)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"


def _replace(path: Path, text: str) -> None:
    """The file is either what it was or wholly new, whatever happens meanwhile."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "This is not a regular file", str(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as problem:
        raise type(problem)(problem.errno, problem.strerror, str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
