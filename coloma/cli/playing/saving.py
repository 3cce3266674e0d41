"""Keep a match on disk, without ever replacing a file that holds something else."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from coloma.cli.playing.match import Match
from coloma.cli.terminal import wrong_call
from coloma.document.errors import RulesError
from coloma.engine import Game, Saved, State, read_save, rules_of, write_save
from coloma.system.writing import IfTaken

_Stamp = tuple[int, int, int]


class NotSavedError(Exception):
    """The message names the file and the cause."""


class Saver:
    """`home` is the file that follows the game. Any other that is written is a snapshot."""

    def __init__(self, match: Match, home: Path | None) -> None:
        self.match, self.home = match, home
        self._ours: dict[_Stamp, str] = {}
        """The files that we wrote or resumed, as they then were, each with its moves."""
        self._latest: Path | None = None

    def adopt(self, path: Path) -> None:
        """The file holds this match as it stands, and may be replaced."""
        if stamp := _stamp(path):
            self._ours[stamp], self._latest = self.match.history.log, path

    def holds_the_position(self, path: Path) -> bool:
        stamp = _stamp(path)
        return stamp is not None and self._ours.get(stamp) == self.match.history.log

    def write(self, path: Path, replacing: bool = False) -> None:
        there = os.path.lexists(path)
        if not (replacing or self._may_replace(path)):
            raise NotSavedError(f"{path} exists, and holds something else. It is unchanged.")
        if _stamp(path) and not os.access(path, os.W_OK):
            raise NotSavedError(f"Cannot write {path}: it is read-only.")
        self._save(path, "replace" if there else "refuse")

    def _save(self, path: Path, if_taken: IfTaken) -> Path:
        try:
            path = write_save(self.match.game, self.match.history, path, self.match.seats, if_taken)
        except (OSError, ValueError, RuntimeError) as problem:
            cause = getattr(problem, "strerror", None) or problem
            raise NotSavedError(f"Cannot write {path}: {cause}.") from None
        self.adopt(path)
        return path

    def _may_replace(self, path: Path) -> bool:
        if is_free(path) or _stamp(path) in self._ours:
            return True
        saved, (players, seed, log) = saved_in(path), self.match.history
        return (
            saved is not None
            and (saved.players, saved.seed) == (players, seed)
            and log.startswith(saved.log)
            and same_rules(saved.game, self.match.game)
        )

    def keep(self) -> list[str]:
        """Bring `home` up to date, or else find a new one. Gives what went wrong on the way."""
        troubles = []
        if self.home:
            try:
                if not self.holds_the_position(self.home):
                    self.write(self.home)
                return []
            except NotSavedError as problem:
                troubles.append(str(problem))
        self.home = None
        for folder in _folders():
            try:
                self.home = self._write_new(folder)
                break
            except NotSavedError as problem:
                troubles.append(str(problem))
        return troubles

    def snapshot(self) -> Path | None:
        """The file last written, if nothing has happened since."""
        return self._latest if self._latest and self.holds_the_position(self._latest) else None

    def _write_new(self, folder: Path) -> Path:
        name = re.sub(r"[^\w-]", "", rules_of(self.match.game).document["game"].text)[:40].strip(
            "-"
        )
        return self._save(folder / f"{name or 'game'}-1.json", "count on")


def _folders() -> Iterator[Path]:
    yield Path()
    for find in (Path.home, tempfile.gettempdir):
        try:
            yield Path(find())
        except (OSError, RuntimeError):
            continue


def _stamp(path: Path) -> _Stamp | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size


def is_free(path: Path) -> bool:
    """Whether writing here would lose nothing."""
    stamp = _stamp(path)
    return stamp is None or stamp[2] == 0


def open_named(path: Path) -> Saved:
    """Naming a file that does not exist is a wrong call, not a damaged save."""
    if _stamp(path) is None:
        wrong_call(f"{path}: There is no such file.")
    return read_save(path, every_decision=True)


def saved_in(path: Path) -> Saved | None:
    try:
        is_file = os.path.isfile(path)  # noqa: PTH113 (never raises)
        return read_save(path, every_decision=True) if is_file else None
    except RulesError:
        return None


def decisions_in(saved: Saved) -> list[State]:
    """A saved game at each of its decisions, as far as its rules get without failing."""
    if saved.failure and not saved.states:
        raise saved.failure
    return saved.states


def same_rules(first: Game, second: Game) -> bool:
    """As text, since the order of keys counts, and true is not 1."""
    return repr(rules_of(first).plain()) == repr(rules_of(second).plain())
