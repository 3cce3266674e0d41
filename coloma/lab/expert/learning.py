"""Learn a lesson from self-play, by least-squares temporal differences (LSTD(λ); Boyan, 2002).

Each seat's chain of the positions that its own moves led to gives equations, and their solution is
played in the next round. All effort is counted, never timed, so the same rules teach the same.
"""

from __future__ import annotations

import statistics
from array import array
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from coloma.document.errors import RulesError
from coloma.engine import Batch, Game, derived, rules_of, seeded
from coloma.lab.expert.features import Features
from coloma.lab.expert.valuer import CLOCK_UNIT, HEADER, LEVELS, Lesson, Practice, Valuer

Floats: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"

ROUNDS = 20
_WORK = 4e9
"""For all the rounds. A unit is one feature, worked out once."""
_FEWEST_GAMES, _MOST_GAMES = 6, 200
"""In an average round."""
_TRACE = 0.8
_MEMORY = 0.87
"""How much of a round's evidence is kept in the next."""
_RIDGE = 60.0, 6.0
"""How much evidence it takes to move a weight from 0: of what lasts, and of one turn."""
_CURIOSITY = 250, 40
"""Random moves in a thousand, in the first round and the last."""
_WHIM, _WHIMSICAL = 0.15, 0.1
"""How far a seat's tastes stray, in spreads of the result, and for what share of the features."""
_SPREAD = 1 << 18
"""In whole numbers, the usual gap between two players' results."""
_TOLL = 1 / 500
_LONGEST_GAME = 4_000
_BLOCK = 3_000

_LEFT = 1 - (np.arange(LEVELS) + 0.5) / LEVELS
_SHAPES = np.stack([np.ones(LEVELS), _LEFT, np.minimum(1, 5 * _LEFT)], axis=1).astype(np.float32)
"""A weight is a sum of three: what lasts, what pays all along, and what there is time to spend."""


def learn(
    game: Game, players: int, features: Features, progress: Callable[[int, int], None]
) -> Lesson:
    learner = _Learner(game, players, features)
    for number in range(ROUNDS):
        progress(number, ROUNDS)
        learner.practise(number)
    progress(ROUNDS, ROUNDS)
    return learner.lesson


class _Learner:
    def __init__(self, game: Game, players: int, features: Features) -> None:
        self._game, self._players, self._features = game, players, features
        self._own, self._turn = features.own_count, features.turn_count
        size = features.width + 2 * self._own + self._turn
        self._left, self._right = np.zeros((size, size)), np.zeros(size)
        self._squares, self._rows = np.zeros(features.width), 0.0
        self._clock = np.zeros((features.clock_count + 1, features.clock_count + 2))
        self._waiting: list[tuple[Floats, Floats, Floats]] = []
        self._stride = HEADER + features.width + features.clock_count
        self._longest = min(_LONGEST_GAME, 3 * features.probe.moves + 50)
        self._played, spread = 0, _spread(game, players, self._longest)
        point = max(1, round(_SPREAD / spread)) if spread else _SPREAD
        self._unit = point * (spread or 1)
        stake = 4 if not spread or rules_of(game).result.can_be_lost else 0.5
        self.lesson = Lesson(
            (), [0] * (features.clock_count + 1), point, round(self._unit * stake),
            round(self._unit * _TOLL),
        )  # fmt: skip
        self.lesson = self.lesson._replace(weights=self._table(np.zeros(size)))

    def practise(self, number: int) -> None:
        found, through = self._features, number / (ROUNDS - 1)
        valuer = Valuer(self._game, found, self.lesson)
        curiosity = round(_CURIOSITY[0] * (_CURIOSITY[1] / _CURIOSITY[0]) ** min(1, 2 * through))
        room = array("q", [0]) * (self._longest * self._stride)
        share, work, lengths = 0.4 + 1.2 * through, 0.0, list[int]()
        for evidence in (self._left, self._right, self._clock):
            evidence *= _MEMORY
        for games in range(round(share * _MOST_GAMES)):
            if games >= share * _FEWEST_GAMES and work > share * _WORK / ROUNDS:
                break
            seed, self._played = derived(seeded(0, "practice"), self._played), self._played + 1
            practice = valuer.practise(self._players, seed, self._whims(seed), curiosity, room)
            rows = np.asarray(practice.rows).reshape(-1, self._stride)
            work += practice.actions_met * (self._players * self._own + 300)
            work += len(rows) * len(self._right) ** 2 / 200
            lengths += [len(rows) + 1] * bool(practice.values)
            self._take(rows, practice)
        self._add_up()
        if 2 * len(lengths) > games:
            self._longest = min(self._longest, 3 * max(lengths) // 2 + 50)
        self.lesson = self.lesson._replace(
            weights=self._solved(),
            clock_weights=self._clock_weights(),
        )

    def _solved(self) -> array[int]:
        own, turn, width = self._own, self._turn, self._features.width
        lasting, passing = _RIDGE
        ridge = np.repeat([lasting, passing] * 2 + [lasting], [own, width - own, own, turn, own])
        return self._table(np.linalg.solve(self._left + np.diag(ridge), self._right))

    def _whims(self, seed: int) -> array[int]:
        """A seat that fancies a card buys it all game long, which single random moves never do."""
        luck, width = np.random.RandomState(seed >> 32), self._features.width
        sizes = np.sqrt(1 + self._squares / max(self._rows, 1))
        whims = luck.standard_normal((self._players, width)) * (_WHIM * self._unit / sizes)
        whims *= luck.random_sample(whims.shape) < _WHIMSICAL
        whims[:, self._own :] = 0
        return array("q", whims.astype(np.int64).tobytes())

    def _take(self, rows: Floats, practice: Practice) -> None:
        width, own, turn = self._features.width, self._own, self._turn
        if practice.values:
            clock = np.ones((len(rows), self._clock.shape[1]))
            clock[:, :-2] = rows[:, HEADER + width :]
            clock[:, -1] = (np.arange(len(rows)) + 0.5) / max(len(rows), 1)
            self._clock += clock[:, :-1].T @ clock / max(len(rows), 1)
        for seat in range(self._players):
            if not len(chain := rows[rows[:, 0] == seat]):
                continue
            plain = chain[:, HEADER : HEADER + width].astype(np.float32)
            plain /= chain[:, 3:4].astype(np.float32)
            self._squares += np.square(plain[-1]) + np.square(plain[len(plain) // 2])
            self._rows += 2
            shapes = _SHAPES[chain[:, 2]]
            now = np.hstack(
                [plain, plain[:, : own + turn] * shapes[:, 1:2], plain[:, :own] * shapes[:, 2:]]
            )
            # The score counts in full from the start, so that only the rest is learnt.
            known = plain[:, 0] * (self.lesson.point / self._unit)
            last = practice.values[seat] / self._unit if practice.values else known[-1]
            gains = np.diff(known, append=last) - _TOLL
            falls = now.copy()
            falls[:-1] -= now[1:]
            # What follows a random move says nothing of the position before it.
            unknown = np.append(chain[1:, 1] != 0, not practice.values)
            falls[unknown], gains[unknown] = 0, 0
            for reach in (1, 2, 4, 8):
                falls[:-reach] += np.float32(_TRACE**reach) * falls[reach:]
                gains[:-reach] += _TRACE**reach * gains[reach:]
            self._waiting.append((now, falls, gains.astype(np.float32)))
        if sum(len(now) for now, _, _ in self._waiting) > _BLOCK:
            self._add_up()

    def _add_up(self) -> None:
        if self._waiting:
            now, falls, gains = map(np.concatenate, zip(*self._waiting, strict=True))
            self._left += now.T @ falls
            self._right += now.T @ gains
            self._waiting.clear()

    def _table(self, solution: Floats) -> array[int]:
        width, own, turn = self._features.width, self._own, self._turn
        parts = np.zeros((3, width))
        parts[0], parts[1, : own + turn], parts[2, :own] = np.split(
            solution, [width, width + own + turn]
        )
        table = np.clip(np.nan_to_num(_SHAPES @ parts), -64, 64) * self._unit
        table[:, 0] += self.lesson.point
        return array("q", np.rint(table).astype(np.int64).tobytes())

    def _clock_weights(self) -> list[int]:
        left, right = self._clock[:, :-1], self._clock[:, -1]
        ridge = np.diag(1e-3 + 1e-6 * np.diag(left) + 0.05 * (np.arange(len(left)) < len(left) - 1))
        return [round(w * LEVELS * CLOCK_UNIT) for w in np.linalg.solve(left + ridge, right)]


def _spread(game: Game, players: int, moves: int) -> float:
    """How much scores differ in random games. It gives every game the same scale."""
    try:
        batch = Batch.new(game, players, range(24))
        batch.play(0, moves)
        return statistics.pstdev(batch.results()[0])
    except RulesError:
        return 1
