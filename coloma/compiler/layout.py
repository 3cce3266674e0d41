"""Where each value lives in the one flat list that is a game's state.

Every value in it is immutable, so a shallow copy is an independent state.
"""

from __future__ import annotations

from typing import Any

from coloma.document import limits
from coloma.language.variables import PLAYERS, Variable

Slots = list[Any]

FUEL = 0
"""Steps left before the rules are taken to be looping for ever."""
TRIAL = 1
"""0 in real play; while a move is being tried out, how many turns are open."""
DICE = 2
NOTES = 3
"""Narration and watched verbs, newest first, as nested pairs."""
SPREAD = 4
"""While a move is being tried out: into how many lines chance has split it, and a tally, which
those lines share, of the outcomes that were guessed."""
ROLLED = 5
"""The log of chance since the last decision; None if play must pause for chance."""
SEATED = 6

REFUNDED_BELOW = limits.STEPS_PER_MOVE * 9 // 10


def notes_in(slots: Slots) -> list[tuple[Any, ...]]:
    """Each note with its values, oldest first."""
    notes, chain = [], slots[NOTES]
    while chain:
        note, chain = chain
        notes.append(note)
    return notes[::-1]


def refund(s: Slots, measured: tuple[range, ...], overcharge: int) -> int:
    """What was paid for items that the lists in these slots do not have, less this work.

    It is given only once less than `REFUNDED_BELOW` is left, so that other moves stay quick.
    """
    lengths = [len(items) for slots in measured for items in s[slots.start : slots.stop]]
    missing = max(limits.PRICED_ITEMS - max(lengths, default=0), 0)
    return overcharge * missing // limits.PRICED_ITEMS - len(lengths) // 20


class Snapshot(list[Any]):
    """An earlier state, held in a position. Positions are hashed, so it is hashed by identity."""

    __hash__ = object.__hash__  # type: ignore[assignment]


class Layout:
    def __init__(self, variables: list[Variable]) -> None:
        self.first: dict[Variable, int] = {}
        self._start: Slots = [limits.STEPS_PER_MOVE, 0, 0, None, None, None, ()]
        for variable in variables:
            self.first[variable] = len(self._start)
            self._start += variable.starts

    def start(self, players: int, dice: int) -> Slots:
        slots = self._start[:]
        slots[DICE], slots[SEATED] = dice, tuple(range(players))
        return slots

    def span(self, variable: Variable, players: int) -> range:
        """A variable's slots, by player or by row."""
        first = self.first[variable]
        return range(first, first + (players if variable.owner == PLAYERS else variable.count))
