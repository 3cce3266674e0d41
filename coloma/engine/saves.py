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
from typing import TYPE_CHECKING, Any

from coloma.document.files import PathLike
from coloma.engine.stepper import Stepper

if TYPE_CHECKING:
    from coloma.engine.game import Game
    from coloma.engine.state import State

FORMAT = 1
CHECKED_KEYS = ("players", "seed", "moves", "rules")


def checksum(saved: dict[str, Any]) -> str:
    """Key order counts in the rules, where it is the order of rows and options, and only there."""
    moves = json.dumps([saved[key] for key in CHECKED_KEYS[:-1]], sort_keys=True)
    return hashlib.sha256((moves + json.dumps(saved["rules"])).encode()).hexdigest()[:16]


def write(state: State, path: PathLike, seats: Sequence[str] = ()) -> None:
    write_log(state.game, state.players, state._true_seed(), state._log, path, seats)


def write_log(
    game: Game, players: int, seed: int, log: str, path: PathLike, seats: Sequence[str] = ()
) -> None:
    """The last move is named but not made, so it may be one that makes a rule fail."""
    moves: list[dict[str, Any]] = []
    if log:
        stepper = Stepper.new(game._machine, players, seed)
        for number, place in enumerate(map(ord, log), 1):
            name, seat = stepper.names()[place], stepper.player
            moves.append({"chance": name} if stepper.by_chance else {"seat": seat, "move": name})
            if number < len(log):
                stepper.take(place)
    rules = game._rules.plain()
    saved = {"players": players, "seed": seed, "moves": moves, "rules": rules}
    heading = {"format": FORMAT, "game": rules["game"], "checksum": checksum(saved)}
    if seats:
        heading["seats"] = list(seats)
    _replace(Path(path), _laid_out(heading | saved, depth=3) + "\n")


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
