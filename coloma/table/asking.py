"""What a seat is asked: now, ahead of its turn if the picks are secret, and one click further."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Action, Moved, Stepper
from coloma.language.steps import Decision
from coloma.language.vocabulary import HIDDEN
from coloma.table.course import is_secret

_FURTHEST = 40


class EarlyPick(NamedTuple):
    """A secret move that waits for its turn. It is dropped if the question is then another."""

    move: str
    question: str
    text: str


Early = Mapping[int, Sequence[EarlyPick]]


def fingerprint(stepper: Stepper) -> str:
    shown = [stepper.question(), *((action.id, action.text) for action in stepper.offered)]
    return hashlib.sha256(repr(shown).encode(errors="replace")).hexdigest()[:16]


def question_for(now: Stepper, seat: int, early: Early) -> Stepper | None:
    """Where the seat's next decision stands, if it may be made already."""
    if now.player == seat:
        return now
    try:
        first, last = (_ahead(now, seat, early.get(seat, ()), place) for place in (0, -1))
        return first if first and last and fingerprint(first) == fingerprint(last) else None
    except RulesError:
        return None


def _ahead(now: Stepper, seat: int, picks: Sequence[EarlyPick], place: int) -> Stepper | None:
    """Go past others' secret picks, provided that the seat would learn nothing from them."""
    stepper, waiting = now, list(picks)
    for _ in range(_FURTHEST):
        if not is_secret(stepper):
            return None
        if stepper.player != seat:
            further = stepper.after(place % len(stepper.offered))
            if not _learns_nothing(seat, stepper, further):
                return None
        elif not waiting:
            return stepper
        elif (pick := waiting.pop(0)).question == fingerprint(stepper):
            further = stepper.after(stepper.ids().index(pick.move))
        else:
            return None
        stepper = further
    return None


def _learns_nothing(seat: int, before: Stepper, after: Stepper) -> bool:
    engine = before.engine
    old, new = (engine.seen_by(stepper.values, seat) for stepper in (before, after))
    places = (n for v in engine.rules.variables for n in engine.places(v, before.players))
    return all(isinstance(event, Moved) for event in after.events) and all(
        old[n] == new[n] or _unseen(old[n]) or _unseen(new[n]) for n in places
    )


def _unseen(value: object) -> bool:
    return value == HIDDEN or (isinstance(value, tuple) and HIDDEN in value)


def further_questions(stepper: Stepper) -> Iterator[tuple[Action, Stepper]]:
    """The moves that do nothing but ask where, so that a click on the place can answer both."""
    hidden = {variable.key for variable in stepper.engine.rules.variables if variable.hidden}
    for place, action in enumerate(stepper.offered):
        step = next(iter(action.option.body), None)
        if action.picks or not isinstance(step, Decision):
            continue
        if any(term.reads & hidden for term in step.terms()):
            continue
        try:
            further = stepper.after(place)
        except RulesError:
            continue
        if further.point.step is step and further.asking and further.player == stepper.player:
            yield action, further
