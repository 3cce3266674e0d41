"""Find what `expert` knows of a game: in memory, in the cache, or by learning it now."""

from __future__ import annotations

import contextlib
import hashlib
import json
import math
import sys
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from coloma.engine import Game, engine_of, rules_of
from coloma.lab.expert.features import Features
from coloma.lab.expert.valuer import Lesson, Valuer
from coloma.language.vocabulary import counted
from coloma.native.backend import forced
from coloma.system.cache import cache_folder, note_use, prune, turn_to_make
from coloma.system.text import printable
from coloma.system.writing import write_file

Progress = Callable[[str, int, int], None]
"""It is told what is being done, how many rounds are over, and how many there are."""

_MOST_BYTES = 50_000_000
_CANNOT_LEARN = "expert cannot learn here, so it plays as mcts, and expert:quick as greedy."
_learning = threading.RLock()


def why_it_cannot_learn(game: Game) -> str:
    """One sentence, or nothing if it can. This waits for the compiler."""
    if not find_spec("numpy"):
        return "NumPy is missing: it comes with the extra 'lab'."
    backend = engine_of(game).backend
    return "" if backend.library(math.inf) else backend.why_not or "COLOMA_BACKEND is 'python'."


def has_the_speed(game: Game) -> bool:
    """Whoever forces the Python back end wants the same results, however long they take."""
    return forced() == "python" or bool(engine_of(game).backend.library(math.inf))


def valuer_of(game: Game, players: int, progress: Progress | None = None) -> Valuer | None:
    """None if the game has not been learnt, and cannot be here."""
    with _learning:
        if players not in (known := _known(game)):
            known[players] = _found(game, players, progress or _in_lines)
        return known[players]


def lend(teacher: Game, pupil: Game, players: int) -> None:
    """In this process, play `pupil` by what was learnt of rules that differ only in numbers."""
    if (valuer := _known(teacher).get(players)) and players not in _known(pupil):
        with contextlib.suppress(LookupError):
            features = Features(pupil, players, like=valuer.features)
            _known(pupil)[players] = Valuer(pupil, features, valuer.lesson)


@lru_cache(maxsize=64)
def _known(game: Game) -> dict[int, Valuer | None]:
    """By the number of players."""
    return {}


def _found(game: Game, players: int, progress: Progress) -> Valuer | None:
    features, lesson = Features(game, players), None
    with contextlib.ExitStack() as stack:
        path = None
        with contextlib.suppress(OSError):  # Without a cache it learns every time.
            path = cache_folder("lessons") / f"{_key(game, players, features)}.json"
            stack.enter_context(turn_to_make(path))
            lesson = _read(path)
        if lesson:
            engine_of(game).backend.library(math.inf)
        elif not (find_spec("numpy") and has_the_speed(game)):
            _say(f"{_CANNOT_LEARN} {why_it_cannot_learn(game)}")
            return None
        else:
            from coloma.lab.expert.learning import learn

            doing = printable(f"Learning {rules_of(game).title} for {counted(players, 'player')}")
            lesson = learn(game, players, features, lambda *so_far: progress(doing, *so_far))
            if path:
                _write(path, lesson)
    return Valuer(game, features, lesson)


def _key(game: Game, players: int, features: Features) -> str:
    rules = {k: v for k, v in rules_of(game).plain().items() if k not in ("lab", "variants")}
    facts = [_method(), rules, players, features.shape]
    return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()[:40]


@cache
def _method() -> str:
    """Another way of learning makes the old lessons worthless."""
    files = (Path(__file__).with_name(f"{name}.py") for name in ("features", "learning", "valuer"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _read(path: Path) -> Lesson | None:
    """Its first line is a digest of the second, so that a damaged file is learnt again."""
    digest, _, text = path.read_bytes().partition(b"\n")
    if hashlib.sha256(text).hexdigest().encode() != digest:
        return None
    note_use(path)
    return Lesson(*json.loads(text))


def _write(path: Path, lesson: Lesson) -> None:
    text = json.dumps(lesson, default=list)
    with contextlib.suppress(OSError):
        write_file(path, f"{hashlib.sha256(text.encode()).hexdigest()}\n{text}".encode(), "replace")
        prune(path.parent, _MOST_BYTES)


def _in_lines(doing: str, done: int, rounds: int) -> None:
    if 4 * done % rounds == 0 and done < rounds:
        print(f"{doing}: {100 * done // rounds}%", file=sys.stderr, flush=True)


@cache
def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
