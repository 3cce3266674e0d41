"""Random games to the end, natively where that pays. native/runtime/playouts.c plays the same."""

from __future__ import annotations

import random
import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

from coloma.compiler.layout import DICE, SEATED
from coloma.engine.core import Engine, whole_number
from coloma.engine.dice import derived, roll, seeded
from coloma.engine.machine import START, Pause

if TYPE_CHECKING:
    from coloma.native.library import Library

MOST_PLAYOUTS = 100_000_000
_WIDTHS = "bhq"


class Scores(Sequence[list[int]]):
    """A row for each game, by seat. A score takes as little as one byte."""

    def __init__(self, games: int, players: int) -> None:
        self._players = players
        self.cells: array[int] | list[int] = array(_WIDTHS[0], [0]) * (games * players)
        """Row after row."""

    def __len__(self) -> int:
        return len(self.cells) // self._players

    @overload
    def __getitem__(self, game: int) -> list[int]: ...
    @overload
    def __getitem__(self, game: slice) -> list[list[int]]: ...
    def __getitem__(self, game: int | slice) -> Any:
        if isinstance(found := range(len(self))[game], range):
            return [self[one] for one in found]
        return list(self.cells[found * self._players : (found + 1) * self._players])

    def __iter__(self) -> Iterator[list[int]]:
        return map(list, zip(*[iter(self.cells)] * self._players, strict=True))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(map(list.__eq__, self, map(list, other)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        return np.array(self.cells, dtype or np.int64).reshape(-1, self._players)

    def tolist(self) -> list[list[int]]:
        return list(self)

    def __repr__(self) -> str:
        return (
            f"{self[:5]}" if len(self) <= 5 else f"{self[:5]}"[:-1] + f", ... {len(self):,} games]"
        )

    def put(self, game: int, scores: list[int]) -> None:
        while True:
            try:
                for cell, score in enumerate(scores, game * self._players):
                    self.cells[cell] = score
                return
            except OverflowError:
                assert isinstance(self.cells, array)
                wider = _WIDTHS.partition(self.cells.typecode)[2][:1]
                self.cells = array(wider, self.cells) if wider else list(self.cells)


@dataclass
class Playouts:
    """What `Game.playouts` and `State.playouts` give."""

    scores: Scores
    """One row a game, with each seat's final score."""
    decisions: int
    """How many steps, in all, had two or more actions."""
    wins: list[int]
    """By seat, how many games it won, alone or not."""


def new_game(engine: Engine, players: int) -> Pause:
    """Not yet run to its first decision, so that each playout is set up anew."""
    return engine.start(players, 0), START, None, 0, ""


def playouts(engine: Engine, start: Pause, count: int, seed: int | None) -> Playouts:
    if not 0 <= (count := whole_number(count, "number of playouts")) <= MOST_PLAYOUTS:
        raise ValueError(f"The number of playouts is from 0 to {MOST_PLAYOUTS:,}, not {count:,}.")
    seed = random.SystemRandom().getrandbits(64) if seed is None else whole_number(seed, "seed")
    seed, players = seeded(seed, "playouts"), len(start[0][SEATED])
    found, backend = Playouts(Scores(count, players), 0, [0] * players), engine.backend
    number, played, began = 0, 0, time.perf_counter()
    while number < count:
        ahead = (time.perf_counter() - began) / played * (count - number) if played > 1 else 0
        if library := backend.library(ahead):
            number = natively(library, start, seed, range(number, count), found)
        if number < count:
            with backend.in_python():
                _in_python(engine, start, seed, number, found)
            number, played = number + 1, played + 1
    return found


def natively(library: Library, start: Pause, seed: int, numbers: range, found: Playouts) -> int:
    """Gives the number of the first game that it did not play."""
    from coloma.native.library import Job

    packed, scores = library.packed(start[0], start[1], len(start[4])), found.scores.cells
    if not packed or isinstance(scores, list):
        return numbers.start
    wins = array("q", found.wins)
    job = Job(
        start=packed, seed=seed, next=numbers.start, end=numbers.stop,
        scores=scores, width=scores.itemsize, decisions=found.decisions, wins=wins,
    )  # fmt: skip
    library.call("playouts", job)
    found.decisions, found.wins = job["decisions"], wins.tolist()
    return job["next"]


def _in_python(engine: Engine, start: Pause, seed: int, number: int, found: Playouts) -> None:
    s, at, actions, _, log = start
    s, run, luck = s[:], engine.machine.run, derived(seed, 2 * number + 1)
    s[DICE] = derived(seed, 2 * number)
    if actions is None:
        s, at, actions, _, log = run(s, at, log)
    while actions:
        luck, place = roll(luck, len(actions))
        found.decisions += len(actions) > 1
        s, at, actions, _, log = run(s, at, log + chr(place), actions[place])
    standings = engine.standings(s)
    found.scores.put(number, standings.scores)
    for seat in standings.winners:
        found.wins[seat] += 1
