"""A game's invariants, compiled to be asked many thousands of times."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from coloma.engine import Engine, Values
from coloma.language import variables
from coloma.language.rules import ONLOOKER, Invariant
from coloma.language.terms import TRUE, Local, Term, all_of, amount, const, make, name
from coloma.language.types import FLAG, NUMBER, PLAYER, list_of
from coloma.loading.origin import Rules
from coloma.proof.nearness import Distance, clauses, put_to_the_test


class Moment(NamedTuple):
    """What an invariant is asked about: a state, and the values of `ONLOOKER`."""

    values: Values
    me: int | None
    over: bool
    choices: int
    before: Values | None


Inputs = Callable[[Moment], object]
"""Gives all that a condition depends on. Until that changes, it need not be asked again."""


@dataclass(eq=False)
class Goal:
    """One clause of an invariant, as something for the search to break."""

    number: int
    claim: int
    distance: Distance
    tried: Callable[..., bool]
    inputs: Inputs


@dataclass(eq=False)
class Claim:
    number: int
    invariant: Invariant
    holds: Callable[..., bool]
    goals: list[Goal]
    inputs: Inputs


def compile_claims(engine: Engine) -> list[Claim]:
    """The invariants, followed by the declared bounds."""
    claims, goal_numbers = [], count()
    for number, invariant in enumerate([*engine.rules.invariants, *_bounds(engine.rules)]):
        holds, goals = invariant.holds, []
        for clause in clauses(holds):
            distance, tried = Distance(engine, clause), engine.function(put_to_the_test(clause))
            goals.append(Goal(next(goal_numbers), number, distance, tried, _inputs(engine, clause)))
        claims.append(
            Claim(number, invariant, engine.function(holds), goals, _inputs(engine, holds))
        )
    return claims


def _inputs(engine: Engine, term: Term) -> Inputs:
    reading = engine.reading(term)
    me, over, choices, before = (local in term.names for local in ONLOOKER)
    return lambda moment: (
        reading(moment.values),
        me and moment.me,
        over and moment.over,
        choices and moment.choices,
        before and moment.before and reading(moment.before),
    )


def _bounds(rules: Rules) -> Iterator[Invariant]:
    """The engine itself keeps each `max`. As a claim, it only draws the search toward it."""
    seated, player = Term("engine", list_of(PLAYER), data=variables.SEATED), Local("p", PLAYER)
    for variable in rules.variables:
        if "max" in variable.declared and variable.owner in (variables.GAME, variables.PLAYERS):
            owner = (name(player),) if variable.owner == variables.PLAYERS else ()
            value = Term("state", variable.type, owner, variable)
            tops = [(amount(value, n), high) for n, (_, _, high) in enumerate(variable.ranges)]
            holds = all_of(
                Term("<=", FLAG, (count, const(high, NUMBER)))
                for count, high in tops or [(value, variable.high)]
            )
            if owner:
                holds = make("every", FLAG, seated, TRUE, holds, data=player)
            yield Invariant(variable.name, "", holds, variable.declared.at, False, None)
