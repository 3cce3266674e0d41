"""Walk through a game one decision or chance at a time, with the dice in the caller's hands."""

from __future__ import annotations

from typing import Any, NamedTuple

from coloma.compiler.layout import DICE, NOTES, Slots, notes_in
from coloma.compiler.program import CHANCE, END, Point, Position
from coloma.engine import dice
from coloma.engine.actions import Action
from coloma.engine.machine import START, Machine, Pause
from coloma.language import steps
from coloma.language.vocabulary import capitalised


class Line(NamedTuple):
    """One line of narration."""

    text: str
    to: int | None = None
    others_hear: str = ""

    def heard_by(self, seat: int | None) -> str:
        return capitalised(self.text if self.to in (None, seat) else self.others_hear)


class Watched(NamedTuple):
    """The state when a verb that an invariant is about began, and when it ended."""

    verb: str
    before: Slots
    after: Slots


class Traced(NamedTuple):
    step: steps.Trace
    row: int | None
    after: Slots | None
    """For a change, the state just after it."""


class Stepper:
    """On an observed machine, it also collects `lines`, `watched` and `traced`."""

    def __init__(self, machine: Machine, slots: Slots, start: Position = START) -> None:
        self.machine, self.words = machine, machine.rules.words
        self.lines: list[Line] = []
        self.watched: list[Watched] = []
        self.traced: list[Traced] = []
        self._arrive(machine.advance(slots, start, "", stepwise=True))

    @classmethod
    def new(cls, machine: Machine, players: int, seed: int) -> Stepper:
        return cls(machine, machine.layout.start(players, dice.seeded(seed)))

    def _arrive(self, pause: Pause) -> None:
        self.slots, self.at, self.offered, self.player, self.log = pause
        notes, self.slots[NOTES] = notes_in(self.slots), None
        for step, *values in notes:
            if isinstance(step, steps.Watch):
                self.watched.append(Watched(step.verb, *values))
            elif isinstance(step, steps.Trace):
                row, after = values[0] if step.row else None, values[-1] if step.variable else None
                self.traced.append(Traced(step, row, after))
            else:
                self.lines.append(Line(*values))

    @property
    def pause(self) -> Pause:
        return self.slots, self.at, self.offered, self.player, self.log

    @property
    def point(self) -> Point:
        point: Point = self.machine.points[self.at[0]]
        return point

    @property
    def over(self) -> bool:
        return self.point.kind == END

    @property
    def by_chance(self) -> bool:
        return self.point.kind == CHANCE

    @property
    def forced(self) -> bool:
        """Whether ordinary play would make this move without asking."""
        return self.point.automatic and len(self.offered) == 1

    def names(self) -> list[Any]:
        """What is on offer, by the ids that a save holds."""
        if isinstance(step := self.point.step, steps.Chance):
            return [self.words.plain(outcome, step.local.type) for outcome in self.offered]
        return [action.id for action in self.offered]

    def rolled(self) -> int:
        """The outcome that the game's own dice give."""
        return dice.roll(self.slots[DICE], len(self.offered))[1]

    def take(self, place: int) -> None:
        slots, picked = self.slots, self.offered[place]
        if self.by_chance:
            slots = slots[:]
            slots[DICE] = dice.roll(slots[DICE], 1)[0]
            picked = (picked,)
        elif not self.forced:
            self._tell(picked)
        self._arrive(self.machine.advance(slots, self.at, self.log + chr(place), picked, True))

    def _tell(self, action: Action) -> None:
        option, name = action.option, self.words.player_names[self.player]
        if option.secret and not option.quiet:
            self.lines.append(Line(f"{name}: {action}", self.player, f"{name} chooses in secret."))
        elif not option.quiet:
            self.lines.append(Line(f"{name}: {action}"))

    def settle(self) -> None:
        """Go on to where ordinary play would next ask a player."""
        while self.by_chance or self.forced:
            self.take(self.rolled() if self.by_chance else 0)
