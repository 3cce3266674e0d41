"""Play one test game, asking the invariants wherever a player is asked and at the end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from coloma.compiler import runtime
from coloma.compiler.layout import FUEL, NOTES, Slots
from coloma.document import limits
from coloma.document.errors import Fault, RulesError
from coloma.engine.actions import Action
from coloma.engine.machine import NOBODY, Machine
from coloma.engine.stepper import Stepper
from coloma.proof.claims import Claim, Goal, Moment
from coloma.proof.nearness import FAR
from coloma.proof.watching import Watch

Chooser = Callable[[Stepper], int]
"""Gives the place, among those on offer, of a move or of an outcome of chance."""

STEERED_STEPS = 3_000
"""Later choices are uniformly random, so a game is not called endless because we stalled it."""
_UNTRIED = 0.5
"""Of two states equally near to breaking a claim, one where its case arises counts as nearer."""


class Move(NamedTuple):
    seat: int
    """`NOBODY` for chance."""
    point: int
    pick: Any
    """The action's index, or the outcome."""
    kind: int = 0


class Failure(NamedTuple):
    claim: int | None
    """The invariant that broke or could not be worked out; None if play itself failed."""
    fault: Fault | None = None
    moment: Moment | None = None
    watch: str = ""
    """The `ending` of the watch that failed."""

    @property
    def identity(self) -> object:
        """What must stay the same while its game is shrunk."""
        return self.claim, self.fault and self.fault.at[:3]


class Approach(NamedTuple):
    """The nearest that a game came to a goal."""

    distance: float
    moves: int
    moment: Moment


@dataclass(eq=False)
class Played:
    players: int
    moves: list[Move] = field(default_factory=list)
    """Only those that had an alternative."""
    log: str = ""
    """As the engine keeps it. If play failed, it ends with the step that failed."""
    failure: Failure | None = None
    nearest: dict[int, Approach] = field(default_factory=dict)
    farthest: dict[int, float] = field(default_factory=dict)
    tried: set[int] = field(default_factory=set)

    @property
    def endless(self) -> bool:
        return len(self.log) >= limits.MOVES

    @property
    def decisions(self) -> int:
        return sum(move.seat != NOBODY for move in self.moves)


def kind_of(action: Action) -> int:
    """Shared by the actions of one option. It is negative, so it is no action's index."""
    return ~action._offer.option.kind.first_index


def play(
    machine: Machine,
    players: int,
    choose: Chooser,
    claims: Sequence[Claim],
    watches: Sequence[Watch],
    goals: Sequence[Goal] = (),
    most_moves: int = limits.MOVES,
) -> Played:
    """Play until the end or the first failure. `goals` must belong to `claims`."""
    played = Played(players)
    referee = _Referee(played, claims, goals)
    moves, fair = played.moves, None
    try:
        stepper = Stepper.new(machine, players, 0)
        while True:
            offered, seat = stepper.offered, stepper.player
            if not offered or (seat != NOBODY and not stepper.forced):
                played.failure = referee.look(stepper) or _watch(watches, stepper)
                if played.failure or not offered or len(moves) > most_moves:
                    return played
            place = 0
            if len(offered) > 1:
                if len(played.log) < STEERED_STEPS:
                    place = choose(stepper)
                else:
                    fair = fair or Random(played.log)
                    place = fair.randrange(len(offered))
                pick, point = offered[place], stepper.at[0]
                made = (pick,) if seat == NOBODY else (int(pick), kind_of(pick))
                moves.append(Move(seat, point, *made))
            played.log += chr(place)
            stepper.take(place)
    except RulesError as problem:
        played.failure = Failure(None, problem.faults[0])
    return played


def _watch(watches: Sequence[Watch], stepper: Stepper) -> Failure | None:
    for run, ending in watches:
        try:
            run(stepper)
        except RulesError as problem:
            return Failure(None, problem.faults[0], watch=ending)
    return None


class _Referee:
    def __init__(self, played: Played, claims: Sequence[Claim], goals: Sequence[Goal]) -> None:
        self.played = played
        self.asked = [
            (claim, claim.invariant.compares, [goal for goal in goals if goal in claim.goals])
            for claim in claims
        ]
        self.last_inputs: dict[Claim | Goal, object] = {}
        self.before: Slots | None = None
        self.mover: int | None = None

    def look(self, stepper: Stepper) -> Failure | None:
        slots, before, mover = stepper.slots[:], self.before, self.mover
        choices, last_inputs = len(stepper.offered), self.last_inputs
        over = not choices
        me = mover if over else stepper.player
        self.before, self.mover = slots, me
        now = [Moment(slots, me, over, choices, before)]
        step = [Moment(slots, mover, over, choices, before)] if before else []
        watched, stepper.watched, stepper.lines = stepper.watched, [], []
        for _, began, after in watched:
            began[NOTES] = after[NOTES] = None
        for claim, compares, goals in self.asked:
            invariant = claim.invariant
            if invariant.across:
                moments = [
                    Moment(after, None, False, 0, began)
                    for verb, began, after in watched
                    if verb == invariant.across
                ]
            elif invariant.at_end and not over:
                continue
            else:
                moments = step if compares else now
            for moment in moments:
                if (inputs := claim.inputs(moment)) != last_inputs.get(claim):
                    last_inputs[claim] = inputs
                    if failure := self._ask(claim, goals, moment):
                        return failure
        return None

    def _ask(self, claim: Claim, goals: list[Goal], moment: Moment) -> Failure | None:
        played = self.played
        moment.slots[FUEL] = limits.STEPS_PER_MOVE
        if moment.before:
            moment.before[FUEL] = limits.STEPS_PER_MOVE
        try:
            if not claim.holds(*moment):
                return Failure(claim.number, None, moment)
        except runtime.FAILURES as problem:
            return Failure(claim.number, runtime.rules_error(problem).faults[0], moment)
        for goal in goals:
            if (inputs := goal.inputs(moment)) == self.last_inputs.get(goal):
                continue
            self.last_inputs[goal], number = inputs, goal.number
            nearest = played.nearest.get(number)
            try:
                distance = min(goal.distance(*moment), FAR)
                if not nearest or distance < nearest.distance or number not in played.tried:
                    if goal.tried(*moment):
                        played.tried.add(number)
                    else:
                        distance += _UNTRIED
            except runtime.FAILURES:
                continue
            if not nearest or distance < nearest.distance:
                played.nearest[number] = Approach(distance, len(played.moves), moment)
            if distance > played.farthest.get(number, 0):
                played.farthest[number] = distance
        return None
