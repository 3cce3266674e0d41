"""Play one test game, asking the invariants wherever a player is asked and at the end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple

from coloma.document import limits
from coloma.document.errors import Fault, RulesError
from coloma.engine import NOBODY, Engine, Stepper, Values, Watched, pictures, refuelled
from coloma.proof.claims import Claim, Goal, Moment
from coloma.proof.nearness import FAR

Chooser = Callable[[Stepper], int]
"""Gives the place, among those on offer, of a move or of an outcome of chance."""
Part = Literal["play", "invariant", "result", "display"]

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
    option: int = 0
    """The first index of the action's option."""


class Failure(NamedTuple):
    part: Part
    fault: Fault | None
    """None if an invariant is simply false."""
    claim: int | None = None
    moment: Moment | None = None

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


def play(
    engine: Engine,
    players: int,
    choose: Chooser,
    claims: Sequence[Claim],
    goals: Sequence[Goal] = (),
    displays: Callable[[], bool] = lambda: False,
    most_moves: int = limits.MOVES,
) -> Played:
    """Play until the end or the first failure, measuring how near the `goals` come.

    Trying all that a player is shown takes as long as dozens of moves, so `displays` says when.
    """
    played = Played(players)
    referee = _Referee(played, claims, goals)
    moves, fair = played.moves, None
    try:
        stepper = Stepper.new(engine, players, 0)
        while True:
            offered, seat = stepper.offered, stepper.player
            if stepper.asking or stepper.over:
                played.failure = referee.look(stepper) or _beside_play(stepper, displays())
                if played.failure or stepper.over or len(moves) > most_moves:
                    return played
            place = 0
            if len(offered) > 1:
                if len(played.log) < STEERED_STEPS:
                    place = choose(stepper)
                else:
                    fair = fair or Random(played.log)
                    place = fair.randrange(len(offered))
                pick = offered[place]
                made = (pick,) if seat == NOBODY else (int(pick), pick.option.kind.first_index)
                moves.append(Move(seat, stepper.at[0], *made))
            played.log += chr(place)
            stepper.take(place)
    except RulesError as problem:
        played.failure = Failure("play", problem.faults[0])
    return played


def _beside_play(stepper: Stepper, displays: bool) -> Failure | None:
    """Try the rules that making moves never runs. A score need have no meaning before the end."""
    part: Part = "result"
    try:
        if stepper.over:
            stepper.engine.standings(stepper.values)
        if displays:
            part = "display"
            pictures(stepper, max(stepper.player, 0))
            if not stepper.over:
                stepper.question()
                stepper.refusals()
    except RulesError as problem:
        return Failure(part, problem.faults[0])
    return None


class _Referee:
    def __init__(self, played: Played, claims: Sequence[Claim], goals: Sequence[Goal]) -> None:
        self.played = played
        self.asked = [
            (claim, claim.invariant.compares, [goal for goal in claim.goals if goal in goals])
            for claim in claims
        ]
        self.last_inputs: dict[Claim | Goal, object] = {}
        self.before: Values | None = None
        self.mover: int | None = None

    def look(self, stepper: Stepper) -> Failure | None:
        values, before, mover = stepper.values, self.before, self.mover
        over, choices, last_inputs = stepper.over, len(stepper.offered), self.last_inputs
        me = mover if over else stepper.player
        self.before, self.mover = values, me
        now = [Moment(values, me, over, choices, None)]
        step = [Moment(values, mover, over, choices, before)] if before else []
        watched = [event for event in stepper.events if type(event) is Watched]
        stepper.events.clear()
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
        if moment.before:
            moment = moment._replace(before=refuelled(moment.before))
        try:
            if not claim.holds(*moment):
                return Failure("invariant", None, claim.number, moment)
        except RulesError as problem:
            return Failure("invariant", problem.faults[0], claim.number, moment)
        for goal in goals:
            if (inputs := goal.inputs(moment)) == self.last_inputs.get(goal):
                continue
            self.last_inputs[goal], number = inputs, goal.number
            nearest = played.nearest.get(number)
            try:
                distance = min(goal.distance.measure(*moment), FAR)
                if not nearest or distance < nearest.distance or number not in played.tried:
                    if goal.tried(*moment):
                        played.tried.add(number)
                    else:
                        distance += _UNTRIED
            except RulesError:
                continue
            if not nearest or distance < nearest.distance:
                played.nearest[number] = Approach(distance, len(played.moves), moment)
            if distance > played.farthest.get(number, 0):
                played.farthest[number] = distance
        return None
