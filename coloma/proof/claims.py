"""A game's invariants, compiled to be asked many thousands of times."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from coloma.engine.emitter import Emitter
from coloma.engine.game import Game
from coloma.engine.layout import SEATED, Slots
from coloma.proof.nearness import Measure, Measures, clauses, put_to_the_test
from coloma.spec import variables
from coloma.spec.rules import ONLOOKER, Invariant, Rules
from coloma.spec.terms import TRUE, Local, Term, const, make, name
from coloma.spec.types import FLAG, NUMBER, PLAYER, list_of


class Moment(NamedTuple):
    """What an invariant is asked about: a state, and the values of `ONLOOKER`."""

    slots: Slots
    me: int | None
    over: bool
    choices: int
    before: Slots | None


@dataclass(eq=False)
class Goal:
    """One clause of an invariant, as something for the search to break."""

    number: int
    claim: int
    distance: Measure
    tried: Callable[..., bool]
    closest: Callable[..., str]


@dataclass(eq=False)
class Claim:
    number: int
    invariant: Invariant
    holds: Callable[..., bool]
    goals: list[Goal]
    reading: Callable[[Slots], Any]
    """The part of a state that it reads."""
    steady: bool
    """It depends on nothing else, so it need not be asked again until that part changes."""


def compile_claims(game: Game) -> list[Claim]:
    """The invariants, followed by the declared bounds."""
    rules = game._rules
    emitter = Emitter(rules.words, game._layout, rules.document["play"].start)
    measures = Measures(emitter)

    def compiled(term: Term) -> Callable[..., Any]:
        defined = emitter.function(ONLOOKER, term)
        function: Callable[..., Any] = emitter.py.run()[defined]
        return function

    claims: list[Claim] = []
    count = 0
    for number, invariant in enumerate([*rules.invariants, *_bounds(rules)]):
        emitter.py.move_to(invariant.at)
        holds, goals = invariant.holds, []
        for clause in clauses(holds):
            distance = measures.until(clause, False, ONLOOKER)
            tried, closest = compiled(put_to_the_test(clause)), partial(measures.closest, distance)
            goals.append(Goal(count, number, distance, tried, closest))
            count += 1
        read = [
            slot
            for variable in rules.variables
            if variable.key in holds.reads
            for slot in game._layout.span(variable, rules.player_counts[-1])
        ]
        reading = itemgetter(SEATED, *read)
        steady = all(local.name == "before" for local in holds.names)
        claims.append(Claim(number, invariant, compiled(holds), goals, reading, steady))
    return claims


def _bounds(rules: Rules) -> Iterator[Invariant]:
    """The engine itself keeps each `max`. As a claim, it only draws the search toward it."""
    seated, player = Term("engine", list_of(PLAYER), data=variables.SEATED), Local("p", PLAYER)
    for variable in rules.variables:
        if "max" in variable.declared and variable.owner in (variables.GAME, variables.PLAYERS):
            owner = (name(player),) if variable.owner == variables.PLAYERS else ()
            value = Term("state", NUMBER, owner, variable)
            holds = Term("<=", FLAG, (value, const(variable.high, NUMBER)))
            if owner:
                holds = make("every", FLAG, seated, TRUE, holds, data=player)
            yield Invariant(variable.name, "", holds, variable.declared.at, False, None)
