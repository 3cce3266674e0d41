"""What happens in a game, as data. `narration` turns it into words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from coloma.compiler.layout import NOTES, Slots, notes_in
from coloma.compiler.program import Position
from coloma.document.errors import Fault
from coloma.engine.actions import Action
from coloma.language import steps
from coloma.language.types import Type
from coloma.language.vocabulary import capitalised


class Moved(NamedTuple):
    seat: int
    action: Action
    forced: bool
    """Ordinary play makes it without asking."""

    @property
    def option(self) -> steps.Option:
        return self.action.option

    @property
    def picks(self) -> tuple[Any, ...]:
        return self.action.picks

    @property
    def is_told(self) -> bool:
        return not self.option.quiet and (self.option.one_of_several or not self.forced)


class Rolled(NamedTuple):
    """An outcome of chance."""

    outcome: Any
    type: Type


class Said(NamedTuple):
    """One line of narration, for the seat `to` or else for all."""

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


class Reached(NamedTuple):
    """In traced rules: play has entered a branch, or has handled a row."""

    step: steps.Trace
    row: int | None


class Changed(NamedTuple):
    """In traced rules: `step.variable` has just changed, by the effects of `row` if of any."""

    step: steps.Trace
    row: int | None
    after: Slots


class Noted(NamedTuple):
    """A tool's own kind of note, with the values of its terms, then the state if it asks for it."""

    step: steps.Note
    values: list[Any]


class Failed(NamedTuple):
    """A rule has failed. The events before this one tell how far play got."""

    fault: Fault
    values: Slots
    listing: Position | None
    """The decision whose moves were being worked out, if that is when it failed."""


Event = Moved | Rolled | Said | Watched | Reached | Changed | Noted | Failed


def taken_from(slots: Slots) -> Iterator[Event]:
    """What the rules have noted in these slots, oldest first. The slots are cleared of it."""
    notes, slots[NOTES] = notes_in(slots), None
    for step, *values in notes:
        if isinstance(step, steps.Say):
            yield Said(*values)
        elif isinstance(step, steps.Watch):
            values[0][NOTES] = values[1][NOTES] = None
            yield Watched(step.verb, *values)
        elif type(step) is steps.Trace:
            row = values[0] if step.row else None
            yield Changed(step, row, values[-1]) if step.variable else Reached(step, row)
        elif isinstance(step, Fault):
            yield Failed(step, slots, *values)
        else:
            yield Noted(step, values)


def narration(events: Iterable[Event], player_names: Sequence[str]) -> Iterator[Said]:
    """What the rules say, and each move that a player was asked for."""
    for event in events:
        if isinstance(event, Said):
            yield event
        elif isinstance(event, Moved) and event.is_told:
            name = player_names[event.seat]
            action, text = event.action, f"{name}: {event.action}"
            told = f"{name} chooses in secret."
            told = told if event.option.secret else f"{name}: {action.offer.told(action)}"
            yield Said(text) if told == text else Said(text, event.seat, told)


def heard(lines: Iterable[Said], seat: int | None) -> list[str]:
    """The words that reach a seat, or else an onlooker."""
    return [words for line in lines if (words := line.heard_by(seat))]
