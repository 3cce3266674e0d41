"""The files that a study writes. Each appears whole, or not at all."""

from __future__ import annotations

import contextlib
import csv
import itertools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

from coloma.engine import saves
from coloma.lab.figures import DECISIONS
from coloma.lab.job import Failed, Job, Played
from coloma.lab.recorder import recorder_of
from coloma.lab.tally import Failure

_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


@contextlib.contextmanager
def drafted(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A file that takes the place of `path` at the end, unless nothing was written to it."""
    target = path.resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        try:
            file = draft.open("x", encoding=encoding, errors="backslashreplace", newline="")
        except OSError as problem:
            raise OSError(problem.errno, problem.strerror, str(path)) from None
        with file:
            yield file
        if draft.stat().st_size:
            draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


class GameRows:
    """Writes one CSV row for each game, under each set of rules."""

    def __init__(self, file: TextIO, job: Job, names: Sequence[str]) -> None:
        self.job, self.names, self.writer = job, names, csv.writer(file)
        titles = [key for game in job.rule_sets for key in recorder_of(game).titles]
        self.measures = list(dict.fromkeys(key[1] for key in titles if key[0] == "measure"))
        seats = range(len(job.bots))
        self.columns = ["game", "seed", "rules", "failure", "decisions"]
        self.columns += [f"{what}_{seat}" for what in ("bot", "score", "win") for seat in seats]
        self.columns += [f"measure_{key}" for key in self.measures]
        self.begun = False

    def write(self, played: Played) -> None:
        if not self.begun:
            self.begun = True
            self._row(self.columns)
        number, bots = played.number, self.job.bots_in(played.number)
        for name, outcome in zip(self.names, played.outcomes, strict=True):
            start = [number + 1, self.job.seed_of(number), name]
            if isinstance(outcome, Failed):
                self._row([*start, outcome.cause, "", *bots])
                continue
            means = {
                figure.group: round(amount / count, 6)
                for figure, (amount, count) in outcome.figures.items()
                if figure.topic == "measure" and not figure.item
            }
            wins = [round(win, 6) if win % 1 else int(win) for win in outcome.wins]
            by_seat = [*bots, *outcome.scores, *wins]
            taken = [means.get(key, "") for key in self.measures]
            self._row([*start, "", outcome.figures[DECISIONS][0], *by_seat, *taken])

    def _row(self, cells: Sequence[object]) -> None:
        padding = [""] * (len(self.columns) - len(cells))
        self.writer.writerow([_as_text(c) if isinstance(c, str) else c for c in cells] + padding)


def _as_text(cell: str) -> str:
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell


def save_failure(job: Job, failure: Failure, folder: Path) -> Path:
    """Write a game that replays the failure, under a name that is not yet taken."""
    folder.mkdir(parents=True, exist_ok=True)
    seed = job.seed_of(failure.number)
    names = (f"failed-{seed}{f'-{n}' if n > 1 else ''}.json" for n in itertools.count(1))
    path = next(folder / name for name in names if not os.path.lexists(folder / name))
    game, seats = job.rule_sets[failure.rule_set], job.bots_in(failure.number)
    saves.write_log(game, len(seats), seed, failure.log, path, seats)
    return path
