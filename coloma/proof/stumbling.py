"""Play a failing step as far as it goes, to tell what happened in it."""

from __future__ import annotations

import contextlib

from coloma.compiler import runtime
from coloma.compiler.jumps import ROOM
from coloma.compiler.layout import FUEL, Slots
from coloma.compiler.program import DECISION, JUMP, Position
from coloma.document import limits
from coloma.document.errors import RulesError
from coloma.engine.actions import Action
from coloma.engine.machine import NOBODY, START, Machine
from coloma.engine.refusals import Refusals
from coloma.engine.stepper import Line, Stepper

_MOST_REFUSALS = 8


class Stumbler(Stepper):
    """Where a `Stepper` raises, this sets `fell` and keeps the narration up to the fault."""

    fell = False
    asking = False
    """It fell while listing the next moves."""

    def __init__(self, machine: Machine, slots: Slots, start: Position = START) -> None:
        try:
            super().__init__(machine, slots, start)
        except RulesError:
            self.slots, self.at, self.log = slots, start, ""
            self._fall(None)

    def take(self, place: int) -> None:
        try:
            super().take(place)
        except RulesError:
            told, rolled = len(self.lines), self.by_chance and [self.names()[place]]
            self._fall(place)
            if rolled and len(self.lines) == told:
                self.lines.append(Line(f"Chance gives {rolled[0]}."))

    def _fall(self, place: int | None) -> None:
        slots, at, points = self.slots[:], self.at, self.machine.points
        slots[FUEL] = limits.STEPS_PER_MOVE
        with contextlib.suppress(*runtime.FAILURES):
            if place is not None and isinstance(picked := self.offered[place], Action):
                at = picked._offer.take(slots, at, picked._picks)
            elif place is not None:
                at = self.point.take(slots, at, picked)
            while points[at[0]].kind == JUMP:
                at = points[at[0]].run(slots, at, ROOM)
            self.asking = points[at[0]].kind == DECISION
        self.fell = True
        self._arrive((slots, at, [], NOBODY, self.log))

    def ways_out(self, refusals: Refusals) -> list[str]:
        """At a dead end, why each move is refused."""
        with contextlib.suppress(RulesError):  # Some other fault may be what stopped play.
            if self.asking and not self.machine.legal_actions(self.slots, self.at):
                refused = [str(refusal) for refusal in refusals.at(self.slots, self.at, [])]
                more = len(refused) - _MOST_REFUSALS
                return refused[:_MOST_REFUSALS] + [f"… and {more:,} more."] * (more > 0)
        return []
