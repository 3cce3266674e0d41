"""Give each slot of a pool a piece that it may hold."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import Any

_MOST_WORK = 30_000

Counts = tuple[int, ...]


class TooMuchCountingError(Exception):
    pass


class EvenDeal:
    """Deals so that every allowed way is as likely as any other, by counting them.

    Slots that allow the same pieces form a group, and pieces that the same groups allow form a
    kind. It draws how many of each kind go to each group, and then which.
    """

    def __init__(self, pieces: Sequence[Any], allowed: Sequence[frozenset[Any] | None]) -> None:
        groups: dict[frozenset[Any] | None, list[int]] = {}
        for slot in range(len(pieces)):
            groups.setdefault(allowed[slot] if slot < len(allowed) else None, []).append(slot)
        kinds: dict[tuple[bool, ...], list[int]] = {}
        for place, piece in enumerate(pieces):
            kinds.setdefault(tuple(d is None or piece in d for d in groups), []).append(place)
        # The last kind just fills what is left, so it should be the one with the most choice.
        self._kinds = sorted(kinds.items(), key=lambda kind: (sum(kind[0]), len(kind[1])))
        self._sizes = tuple(map(len, groups.values()))
        slots = [slot for group in groups.values() for slot in group]
        self._back = sorted(range(len(slots)), key=slots.__getitem__)
        self._ways: dict[tuple[int, Counts], tuple[list[int], list[tuple[Counts, Counts]]]] = {}
        self._work = 0
        if not self._count(0, self._sizes):
            raise TooMuchCountingError

    def _count(self, kind: int, room: Counts) -> int:
        if kind == len(self._kinds):
            return 1
        if (kind, room) not in self._ways:
            fits, pieces = self._kinds[kind]
            weights, splits = [0], []
            for split in _splits(len(pieces), [n * fit for n, fit in zip(room, fits, strict=True)]):
                self._work += 1
                if self._work > _MOST_WORK:
                    raise TooMuchCountingError
                left = tuple(n - taken for n, taken in zip(room, split, strict=True))
                weights.append(math.prod(map(math.comb, room, split)) * self._count(kind + 1, left))
                splits.append((split, left))
            self._ways[kind, room] = list(accumulate(weights)), splits
        return self._ways[kind, room][0][-1]

    def deal(self, random: Random, by_lot: Callable[[Any], float]) -> list[int]:
        """For each slot, the place of its piece."""
        room, hands = self._sizes, [list[int]() for _ in self._sizes]
        for kind, (_, pieces) in enumerate(self._kinds):
            totals, splits = self._ways[kind, room]
            split, room = splits[bisect_right(totals, random.randrange(totals[-1])) - 1]
            mixed, dealt = sorted(pieces, key=by_lot), 0
            for hand, count in zip(hands, split, strict=True):
                hand += mixed[dealt : (dealt := dealt + count)]
        dealt_out = [piece for hand in hands for piece in sorted(hand, key=by_lot)]
        return [dealt_out[place] for place in self._back]


def _splits(count: int, room: Sequence[int]) -> Iterator[Counts]:
    if len(room) == 1:
        if count <= room[0]:
            yield (count,)
        return
    for first in range(max(count - sum(room[1:]), 0), min(count, room[0]) + 1):
        for rest in _splits(count - first, room[1:]):
            yield first, *rest


def matched(
    wishes: dict[int, list[int]], size: int, by_lot: Callable[[Any], float]
) -> list[int] | None:
    """For each slot, a different piece. Some slots list those that they would take, best first."""
    holder: dict[int, int] = {}

    def seat(slot: int, tried: set[int]) -> bool:
        free = next((piece for piece in wishes[slot] if piece not in holder), None)
        for piece in wishes[slot] if free is None else [free]:
            if piece not in tried:
                tried.add(piece)
                if piece not in holder or seat(holder[piece], tried):
                    holder[piece] = slot
                    return True
        return False

    if not all(seat(slot, set()) for slot in sorted(wishes, key=by_lot)):
        return None
    held = {slot: piece for piece, slot in holder.items()}
    spare = sorted((piece for piece in range(size) if piece not in holder), key=by_lot)
    return [held[slot] if slot in held else spare.pop() for slot in range(size)]
