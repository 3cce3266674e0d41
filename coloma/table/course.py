"""A game at each of its decisions, with what was said on the way. Nothing here is ever changed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import (
    Action,
    Game,
    Moved,
    Rolled,
    Said,
    State,
    Stepper,
    engine_of,
    heard,
    history_of,
    narration,
    state_at,
)
from coloma.language.steps import Decision

Viewer = int | None
"""A seat, or None for an onlooker."""


class Moment(NamedTuple):
    """A decision or the end, and how the game got there from the moment before."""

    state: State
    told: Stepper
    """The same place in the narrated rules. Its events are those since the moment before."""
    lines: tuple[Said, ...]
    heard: dict[Viewer, int]
    """How many lines each viewer has heard since the start."""
    decided: tuple[int, ...]
    """How many decisions each seat has made since the start."""
    whispered: bool
    """Whether any line so far has been for one seat alone."""

    @property
    def move(self) -> Moved | None:
        """The decision that led here."""
        return next((e for e in self.told.events if isinstance(e, Moved) and not e.forced), None)


Course = tuple[Moment, ...]


def course_of(game: Game, players: int, seed: int, log: str = "") -> Course:
    """As far as the log goes without a rule failing."""
    stepper, moments = Stepper.new(engine_of(game), players, seed), list[Moment]()
    try:
        for _ in stepper.replay(log):
            if stepper.asking and len(stepper.log) < len(log):
                moments.append(_moment(state_at(game, stepper, seed), moments[-1:]))
        stepper.settle()
        moments.append(_moment(state_at(game, stepper, seed), moments[-1:]))
    except RulesError:
        if not moments:
            raise
    return tuple(moments)


def after(course: Course, action: Action) -> Course:
    state = course[-1].state.copy()
    state.apply(action)
    return (*course, _moment(state, [course[-1]]))


def _moment(state: State, before: list[Moment]) -> Moment:
    players, seed, log = history_of(state)
    engine = engine_of(state.game).narrated
    told = before[0].told.copy() if before else Stepper.new(engine, players, seed)
    told.follow(log)
    lines = tuple(narration(told.events, engine.words.player_names))
    counts = {viewer: len(heard(lines, viewer)) for viewer in (None, *range(players))}
    decided, whispered = (0,) * players, any(line.to is not None for line in lines)
    for last in before:
        counts = {viewer: count + last.heard[viewer] for viewer, count in counts.items()}
        decided = tuple(n + (seat == last.state.player) for seat, n in enumerate(last.decided))
        whispered |= last.whispered
    return Moment(state, told, lines, counts, decided, whispered)


def lines_from(course: Course, viewer: Viewer, first: int) -> list[str]:
    start = len(course)
    while start and course[start - 1].heard[viewer] > first:
        start -= 1
    lines = [line for moment in course[start:] for line in heard(moment.lines, viewer)]
    return lines[first - (course[start - 1].heard[viewer] if start else 0) :]


def stops(course: Course, viewer: Viewer) -> list[Moment]:
    """The moments that a viewer can tell apart, so that nobody can count another's secret moves."""
    found = [course[0]]
    for moment in course[1:]:
        last = found[-1]
        same = last.heard[viewer] == moment.heard[viewer]
        if same and last.state.player == moment.state.player != viewer:
            found.pop()
        found.append(moment)
    return found


def is_secret(stepper: Stepper) -> bool:
    """Whether this is a decision all of whose moves are made in secret."""
    step = stepper.point.step
    return isinstance(step, Decision) and all(option.secret for option in step.options)


class Replayed(NamedTuple):
    course: Course
    parted: Moment | None
    """The first of the old moments that the new rules do not reach."""


def replayed(course: Course, game: Game) -> Replayed:
    """The same moves under other rules, for as long as they are allowed and chance agrees."""
    players, seed, _ = history_of(course[0].state)
    new = course_of(game, players, seed)
    for before, moment in pairwise(course):
        assert moment.move
        try:
            further = _with_move(new, moment.move, len(before.state.legal_actions()) == 1)
        except RulesError:
            further = None
        if further is None:
            return Replayed(new, moment)
        old_dice = list(_dice((course[0], moment) if before is course[0] else (moment,)))
        new_dice = list(_dice(further[len(new) * (before is not course[0]) :]))
        if any(old != now for old, now in zip(old_dice, new_dice, strict=False)):
            return Replayed(new, moment)
        new = further
    return Replayed(new, None)


def _with_move(course: Course, move: Moved, was_lone: bool) -> Course | None:
    """A question with one answer may be asked by either set of rules alone."""
    while True:
        state = course[-1].state
        actions = state.legal_actions()
        for action in actions if state.player == move.seat else ():
            if action.id == move.action.id:
                return after(course, action)
        if was_lone or len(actions) != 1:
            return course if was_lone else None
        course = after(course, actions[0])


def _dice(moments: Course) -> Iterator[object]:
    for moment in moments:
        for event in moment.told.events:
            if isinstance(event, Rolled):
                yield moment.told.engine.words.plain(*event)
