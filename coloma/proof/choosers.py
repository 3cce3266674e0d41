"""Ways to choose in a test game: by weights, or by following an earlier game."""

from __future__ import annotations

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from random import Random

from coloma.engine import NOBODY, Action, Stepper
from coloma.proof.playing import Chooser, Move

Likes = dict[tuple[int, int], float]
"""By seat, and then by an action's index or the complement of its option's first index."""

_LOOK_AHEAD = 8
_MOST_LIKED = 1_000


class Preferences(dict[Action, int]):
    """The weight that `testing.prefer` gives each action."""

    def __init__(self, written: Mapping[str, int]) -> None:
        self.written = written

    def _keys_for(self, action: Action) -> list[str]:
        """A key is the start of a move's id, or whole words of its text."""
        return [
            key
            for key in self.written
            if f"{action.id} ".startswith(f"{key} ")
            or re.search(rf"(?<!\w){re.escape(key)}(?!\w)", str(action))
        ]

    def used(self) -> set[str]:
        """The keys that have matched some move on offer."""
        return {key for action in self for key in self._keys_for(action)}

    def __missing__(self, action: Action) -> int:
        self[action] = max((self.written[key] for key in self._keys_for(action)), default=1)
        return self[action]


class WeightedPlayers:
    """Each seat's likes and dislikes, drawn at random and kept for a whole game.

    Uniform play does a little of everything. Reaching a limit takes a player who keeps doing
    the same thing.
    """

    def __init__(self, preferences: Preferences, random: Random, spread: float) -> None:
        self.preferences, self.random, self.spread = preferences, random, spread
        self.likes: Likes = {}

    def favour(self, moves: Sequence[Move]) -> None:
        """Grow fonder of these moves, and of the others of their options."""
        liked = {(m.seat, key) for m in moves if m.seat != NOBODY for key in (m.pick, ~m.option)}
        for seat, key in liked:
            self.likes[seat, key] = min(max(self._like(seat, key), 1) * 4, _MOST_LIKED)

    def _like(self, seat: int, key: int) -> float:
        if (seat, key) not in self.likes:
            self.likes[seat, key] = self.random.lognormvariate(0, self.spread)
        return self.likes[seat, key]

    def chooser(self, fraction: Callable[[], float]) -> Chooser:
        """`fraction` gives the numbers, from 0 up to 1, that settle each move and chance."""
        weights: dict[int, dict[int, float]] = defaultdict(dict)

        def weigh(seat: int, action: Action) -> float:
            like = self._like(seat, int(action)) * self._like(seat, ~action.option.kind.first_index)
            weights[seat][action] = like * self.preferences[action]
            return weights[seat][action]

        def choose(stepper: Stepper) -> int:
            seat, offered = stepper.player, stepper.offered
            if seat == NOBODY:
                return int(fraction() * len(offered))
            known = weights[seat].get
            totals = list(accumulate([known(action) or weigh(seat, action) for action in offered]))
            return bisect(totals, fraction() * totals[-1], hi=len(offered) - 1)

        return choose


def following(script: Sequence[Move], otherwise: Chooser) -> Chooser:
    """Each seat, and chance, makes its own moves from the script, skipping any that do not fit."""
    waiting: dict[int, list[Move]] = {}
    for move in reversed(script):
        waiting.setdefault(move.seat, []).append(move)

    def choose(stepper: Stepper) -> int:
        moves, point, offered = waiting.get(stepper.player, []), stepper.at[0], stepper.offered
        for depth in range(1, min(len(moves), _LOOK_AHEAD) + 1):
            move = moves[-depth]
            if move.point == point and move.pick in offered:
                del moves[-depth:]
                return int(offered.index(move.pick))
            if move.point == point and depth == 1 and move.seat == NOBODY:
                moves.pop()
                break
        return otherwise(stepper)

    return choose
