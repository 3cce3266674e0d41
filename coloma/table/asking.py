"""What a seat is asked: now, ahead of its turn if the picks are secret, and one click further."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Action, Moved, Stepper
from coloma.language.steps import Decision, Set
from coloma.language.terms import Term
from coloma.language.vocabulary import HIDDEN
from coloma.pictures.boards import declared_state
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
    """Go past secret picks, provided that the seat would learn nothing from them."""
    stepper, waiting = now, list(picks)
    for _ in range(_FURTHEST):
        if not is_secret(stepper):
            return None
        if stepper.player != seat or stepper.forced:
            further = stepper.after(place % len(stepper.offered))
        elif not waiting:
            return stepper
        elif (pick := waiting.pop(0)).question == fingerprint(stepper):
            further = stepper.after(stepper.ids().index(pick.move))
        else:
            return None
        if not _learns_nothing(seat, stepper, further) or stepper.player == seat != further.player:
            return None
        stepper = further
    return None


def _learns_nothing(seat: int, before: Stepper, after: Stepper) -> bool:
    engine = before.engine
    old, new = (engine.seen_by(stepper.values, seat) for stepper in (before, after))
    declared = declared_state(engine.words)
    places = (n for variable in declared for n in engine.places(variable, before.players))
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


class Several(NamedTuple):
    """The rules take these one at a time and in order. A person may click them in any."""

    actions: list[Action]
    """In the order in which they must be taken, each as often as it can be."""
    fewest: int
    most: int
    done: str
    """The move that ends a pick of fewer than the most."""


def several_at(stepper: Stepper) -> Several | None:
    """What is left to pick, if this decision belongs to a `pick`."""
    step, point, at = stepper.point.step, stepper.point, stepper.at
    if not (isinstance(step, Decision) and step.sure):
        return None
    one_more = step.options[0]
    marks = next((inner.place for inner in one_more.body[::-1] if isinstance(inner, Set)), None)
    if marks is None:
        return None

    def value(term: Term, of: Stepper) -> Any:
        return stepper.engine.function(term, point.names)(of.values, *at[2:])

    offered: dict[Action, None] = {}
    walker, taken, fewest, done = stepper, 0, None, ""
    before = value(marks, stepper)
    while walker.at == at and sum(value(marks, walker)) == sum(before) + taken:
        picks = [action for action in walker.offered if action.option is one_more]
        offered |= dict.fromkeys(picks)
        if fewest is None and len(picks) < len(walker.offered):
            fewest, done = taken, walker.offered[-1].id
        if not picks:
            break
        if taken == _FURTHEST:
            return None
        try:
            walker, taken = walker.after(0), taken + 1
        except RulesError:
            return None
    passed = len(before) - [*before[::-1], 1].index(1)
    left = value(one_more.picks[0][1], stepper)[passed:]
    by_item = {action.picks[0]: action for action in offered}
    actions = [by_item[item] for item in left if item in by_item]
    return Several(actions, taken if fewest is None else fewest, taken, done) if taken > 1 else None


def allows(stepper: Stepper, path: list[str]) -> bool:
    """Whether these moves may be sent together, as one answer."""
    if len(path) < 2:
        return any(move in stepper.ids() for move in path)
    if several := several_at(stepper):
        picks = path[:-1] if path[-1] == several.done else path
        ids = iter([action.id for action in several.actions])
        in_range = several.fewest <= len(picks) <= several.most - (picks is not path)
        return in_range and all(pick in ids for pick in picks)
    return any(
        path == [action.id, second.id]
        for action, further in further_questions(stepper)
        for second in further.offered
    )
