"""The files that a study writes. Each appears whole, or not at all."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from pathlib import Path

from coloma.engine import History, write_save
from coloma.lab.figures import DECISIONS
from coloma.lab.job import Finished, Job, Played
from coloma.lab.match import Failed
from coloma.lab.recorder import recorder_of
from coloma.lab.tally import Failure
from coloma.lab.trials import UNITS
from coloma.system.text import printable
from coloma.system.writing import Draft

_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


class GameRows:
    """Writes one CSV row for each game, under each set of rules."""

    def __init__(self, file: Draft, job: Job, names: Sequence[str]) -> None:
        self.job, self.names, self.writer = job, names, csv.writer(file)
        file.write("\ufeff")  # With a byte order mark, a spreadsheet reads the file as UTF-8.
        measured = () if job.appraising else job.rule_sets
        titles = [key for game in measured for key in recorder_of(game).titles]
        self.measures = list(dict.fromkeys(key[1] for key in titles if key[0] == "measure"))
        seats = range(len(job.bots))
        self.columns = ["game", "seed", "rules", "failure", "decisions"]
        self.columns += [f"{what}_{seat}" for what in ("bot", "score", "win") for seat in seats]
        self.columns += [f"measure_{key}" for key in self.measures]
        rows = job.rows if job.appraising else ()
        self.values = {f"{u}_{row.id}": row.figure("value", u) for u in UNITS for row in rows}
        self.columns += self.values
        self.begun = False

    def write(self, played: Played) -> None:
        if not self.begun:
            self.begun = True
            self._row(self.columns)
        number, bots = played.number, self.job.bots_in(played.number)
        for name, outcome in zip(self.names, played.outcomes, strict=True):
            start = [number + 1, self.job.seed_of(number), name]
            if not isinstance(outcome, Finished):
                why = (
                    (outcome.cause, "")
                    if isinstance(outcome, Failed)
                    else ("Stalled", outcome.decisions)
                )
                self._row([*start, *why, *bots])
                continue
            means = {
                figure.group: round(amount / count, 6)
                for figure, (amount, count) in outcome.figures.items()
                if figure.topic == "measure" and not figure.item
            }
            wins = [round(win, 6) if win % 1 else int(win) for win in outcome.wins]
            by_seat = [*bots, *outcome.scores, *wins]
            taken = [means.get(key, "") for key in self.measures]
            values = [outcome.figures.get(figure) for figure in self.values.values()]
            taken += [round(value[0], 6) if value else "" for value in values]
            self._row([*start, "", outcome.figures[DECISIONS][0], *by_seat, *taken])

    def _row(self, cells: Sequence[object]) -> None:
        padding = [""] * (len(self.columns) - len(cells))
        self.writer.writerow([_as_text(c) if isinstance(c, str) else c for c in cells] + padding)


def _as_text(cell: str) -> str:
    cell = printable(" ".join(cell.split()))
    return f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell


def save_failure(job: Job, failure: Failure, folder: Path, kind: str = "failed") -> Path:
    """Write a game that replays the failure, under a name that is not yet taken."""
    folder.mkdir(parents=True, exist_ok=True)
    seed = job.seed_of(failure.number)
    game, seats = job.rule_sets[failure.rule_set], job.bots_in(failure.number)
    path = folder / f"{kind}-{seed}.json"
    return write_save(game, History(len(seats), seed, failure.log), path, seats, "number")
