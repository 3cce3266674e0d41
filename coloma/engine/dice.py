"""The generator behind all chance: 64 bits of state, the same in every process and release."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")
_BITS = 0xFFFF_FFFF_FFFF_FFFF


def seeded(seed: int, purpose: str = "game") -> int:
    digest = hashlib.blake2b(f"{purpose} {seed}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big")


def derived(seed: int, number: int) -> int:
    """One of many unrelated states that follow from a seed: SplitMix64, which C can afford."""
    x = (seed + (number + 1) * 0x9E37_79B9_7F4A_7C15) & _BITS
    x = (x ^ x >> 30) * 0xBF58_476D_1CE4_E5B9 & _BITS
    x = (x ^ x >> 27) * 0x94D0_49BB_1331_11EB & _BITS
    return x ^ x >> 31


def roll(dice: int, outcomes: int) -> tuple[int, int]:
    """The next state, and a position below `outcomes`: Knuth's MMIX generator, top bits first."""
    dice = (dice * 6364136223846793005 + 1442695040888963407) & 0xFFFF_FFFF_FFFF_FFFF
    return dice, (dice * outcomes) >> 64


class Dice:
    """The same generator, for choices that native code must make alike."""

    def __init__(self, state: int) -> None:
        self._state = state

    def pick(self, items: Sequence[Item]) -> Item:
        self._state, place = roll(self._state, len(items))
        return items[place]

    def drawn(self, items: Sequence[Item], count: int) -> list[Item]:
        """So many of the items, or all that there are, in a random order."""
        items = list(items)
        for place in range(min(count, len(items))):
            other = self.pick(range(place, len(items)))
            items[place], items[other] = items[other], items[place]
        return items[:count]
