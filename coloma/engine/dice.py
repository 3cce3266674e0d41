"""The generator behind all chance: 64 bits of state, the same in every process and release."""

from __future__ import annotations

import hashlib


def seeded(seed: int, purpose: str = "game") -> int:
    digest = hashlib.blake2b(f"{purpose} {seed}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big")


def roll(dice: int, outcomes: int) -> tuple[int, int]:
    """The next state, and a position below `outcomes`: Knuth's MMIX generator, top bits first."""
    dice = (dice * 6364136223846793005 + 1442695040888963407) & 0xFFFF_FFFF_FFFF_FFFF
    return dice, (dice * outcomes) >> 64
