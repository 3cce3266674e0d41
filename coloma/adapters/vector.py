"""Many games stepped at once, in NumPy arrays. See docs/adapters.md."""
# ruff: noqa: E402 (the extra is checked before its library is imported)

from __future__ import annotations

from coloma.system.extras import require

require("vector", "numpy")

import itertools
import random
from array import array
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coloma.adapters.features import features_of
from coloma.adapters.payoffs import Payoff, seats
from coloma.engine import (
    START,
    Batch,
    Game,
    IllegalAction,
    State,
    derived,
    engine_of,
    seeded,
    standings_of,
    stepper_of,
    whole_number,
)

__all__ = ["Step", "VectorEnv", "env"]

MOST_CELLS = 2**30
"""In the observations and masks of one step."""
_TRIES_FOR_A_DECISION = 1_000


class Step(NamedTuple):
    """Each array is new, and has a row for each game."""

    observations: NDArray[np.float32]
    """What the player who must act sees."""
    masks: NDArray[np.int8]
    """1 for each legal action."""
    players: NDArray[np.int64]
    """The seat that must act."""
    rewards: NDArray[np.float32]
    """By seat. They are 0 unless the move ended the game."""
    dones: NDArray[np.bool_]
    """Whether the move ended the game. The row's observation is then of the next one."""


def env(
    game: Game, players: int | None = None, count: int = 64, *, payoff: str = "auto"
) -> VectorEnv:
    """`count` games, each of which starts anew when it ends.

    `players` and `payoff` are as for `pettingzoo.env`.
    """
    return VectorEnv(game, seats(game, players), whole_number(count, "count"), payoff)


class VectorEnv:
    """`env` gives one."""

    def __init__(self, game: Game, players: int, count: int, payoff: str) -> None:
        self._features = features = features_of(game, players)
        self.game, self.players, self.count = game, players, count
        self.feature_names = features.names[: features.seen_count]
        self.action_count = max(game.action_count, 1)
        most = MOST_CELLS // (len(self.feature_names) + self.action_count)
        if not 1 <= count <= most:
            raise ValueError(f"The count is from 1 to {most:,} for this game, not {count:,}.")
        self._paid = lru_cache(maxsize=4_096)(Payoff(game, players, payoff).for_result)
        self._seed, self._rows = random.SystemRandom().getrandbits(64), np.arange(count)
        self._started = [0] * count
        self._batch: Batch | None = None

    def reset(self, seed: int | None = None) -> Step:
        """Start every game anew. A seed fixes these games and all the later ones."""
        if seed is not None:
            self._seed, self._started = (
                seeded(whole_number(seed, "seed"), "vector"),
                [0] * self.count,
            )
        self._coming = [self._draw(place) for place in range(self.count)]
        self.seeds = self._coming[:]
        """By row, the seed with which `game.new` gives the game in progress."""
        self._dice = array("Q", [0]) * self.count
        self._batch = batch = Batch.new(self.game, self.players, self.seeds)
        for place, choices in enumerate(batch.turns()[1]):
            self._begin(place) if choices else batch.put(place, self._next_game(place))
        self._tables = self._native_tables(batch)
        return self._advance(batch, np.full(self.count, -1))

    def step(self, actions: ArrayLike) -> Step:
        """Make one move in each game, given by its index.

        Raises `coloma.IllegalAction`, with nothing changed, for an action outside its mask.
        """
        if self._batch is None:
            raise RuntimeError("Call reset() before step().")
        indexes = np.asarray(actions)
        if indexes.shape != (self.count,) or indexes.dtype.kind not in "iu":
            raise ValueError(f"Give {self.count} whole numbers: an action for each game.")
        within = indexes.astype(np.uint64) < self.action_count
        if not (legal := within & (self._masks[self._rows, indexes * within] != 0)).all():
            place = int(legal.argmin())
            refusal = stepper_of(self.state(place)).illegal(int(indexes[place]))
            raise IllegalAction(f"In game {place}: {refusal}")
        return self._advance(self._batch, indexes.astype(np.int64))

    def state(self, place: int) -> State:
        """A copy of one of the games, secrets included. It has no past."""
        if self._batch is None:
            raise RuntimeError("Call reset() before state().")
        return self._batch.state(place)

    def _draw(self, place: int) -> int:
        self._started[place] += 1
        return derived(self._seed, self._started[place] * self.count + place) >> 1

    def _begin(self, place: int) -> None:
        """The coming game has begun."""
        self.seeds[place], self._coming[place] = self._coming[place], self._draw(place)
        self._dice[place] = seeded(self._coming[place])

    def _next_game(self, place: int) -> State:
        """A game that ends before anyone decides anything is passed over."""
        for _ in range(_TRIES_FOR_A_DECISION):
            state = self.game.new(self.players, self._coming[place])
            self._begin(place)
            if not state.over:
                return state
        raise ValueError(f"{self.game.name} ends before anyone has a decision to make.")

    def _native_tables(self, batch: Batch) -> dict[str, Any]:
        """Some fields of `Advance`, in native/runtime/vector.c."""
        engine, features = engine_of(self.game), self._features
        runs = [
            features.public_fields(),
            *map(features.fields_of_mover, range(self.players)),
            *map(features.fields_at, range(len(engine.points))),
        ]
        start = batch.library and batch.library.packed(engine.start(self.players, 0), START)
        return {
            "start": start,
            "dice": self._dice,
            "fields": array("q", (number for run in runs for field in run for number in field)),
            "runs": array("q", itertools.accumulate(map(len, runs), initial=0)),
            "features": len(self.feature_names),
            "actions": self.action_count,
        }

    def _advance(self, batch: Batch, indexes: NDArray[np.int64]) -> Step:
        count, width = self.count, len(self.feature_names)
        step = Step(
            np.empty((count, width), np.float32),
            np.empty((count, self.action_count), np.int8),
            np.empty(count, np.int64),
            np.zeros((count, self.players), np.float32),
            np.zeros(count, np.bool_),
        )
        ended, results = np.zeros(count, np.int64), np.empty((2, count, self.players), np.int64)

        def in_python(place: int, state: State) -> None:
            if indexes[place] != -1:
                state.apply(int(indexes[place]))
            if state.over:
                standings = standings_of(state)
                step.rewards[place] = self._paid((*standings.totals,), (*standings.winners,))
                step.dones[place], state = True, self._next_game(place)
            batch.put(place, state)
            step.observations[place] = self._features.seen(stepper_of(state), state.player)[:width]
            step.masks[place], step.players[place] = 0, state.player
            step.masks[place, state.legal_actions()] = 1

        outputs = {
            "observations": step.observations, "masks": step.masks, "players": step.players,
            "ended": ended, "totals": results[0], "wins": results[1],
        }  # fmt: skip
        addresses = {name: output.ctypes.data for name, output in outputs.items()}
        indexes = np.ascontiguousarray(indexes)
        job = "advance" if self._tables["start"] else ""
        self._batch = None  # If a rule fails, or on Ctrl-C, only some games have moved.
        batch.each(job, in_python, indexes=indexes.ctypes.data, **self._tables, **addresses)
        if (places := ended.nonzero()[0]).size:
            rewards = []
            for place, totals, wins in zip(
                places.tolist(), *results[:, places].tolist(), strict=True
            ):
                winners = itertools.compress(itertools.count(), wins)
                rewards.append(self._paid((*totals,), (*winners,)))
                self._begin(place)
            step.rewards[places], step.dones[places] = rewards, True
        self._batch, self._masks = batch, step.masks
        return step
