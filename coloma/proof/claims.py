"""A game's invariants, compiled to be asked many thousands of times."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from coloma.compiler.emitter import Emitter
from coloma.compiler.layout import SEATED, Slots
from coloma.engine.game import Game
from coloma.language import variables
from coloma.language.rules import ONLOOKER, Invariant
from coloma.language.terms import TRUE, Local, Term, const, make, name
from coloma.language.types import FLAG, NUMBER, PLAYER, list_of
from coloma.loading.origin import Rules
from coloma.proof.nearness import Measure, Measures, clauses, put_to_the_test


class Moment(NamedTuple):
    """What an invariant is asked about: a state, and the values of `ONLOOKER`."""

    slots: Slots
    me: int | None
    over: bool
    choices: int
    before: Slots | None


Inputs = Callable[[Moment], object]
"""Gives all that a condition depends on. Until that changes, it need not be asked again."""


@dataclass(eq=False)
class Goal:
    """One clause of an invariant, as something for the search to break."""

    number: int
    claim: int
    distance: Measure
    tried: Callable[..., bool]
    closest: Callable[..., str]
    inputs: Inputs


@dataclass(eq=False)
class Claim:
    number: int
    invariant: Invariant
    holds: Callable[..., bool]
    goals: list[Goal]
    reading: Callable[[Slots], Any]
    """The part of a state that it reads."""
    inputs: Inputs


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
            goals.append(Goal(count, number, distance, tried, closest, _inputs(game, clause)))
            count += 1
        reading, inputs = _reading(game, holds), _inputs(game, holds)
        claims.append(Claim(number, invariant, compiled(holds), goals, reading, inputs))
    return claims


def _reading(game: Game, term: Term) -> Callable[[Slots], Any]:
    read = [variable for variable in game._rules.variables if variable.key in term.reads]
    most = game.player_counts[-1]
    return itemgetter(SEATED, *(slot for v in read for slot in game._layout.span(v, most)))


def _inputs(game: Game, term: Term) -> Inputs:
    reading = _reading(game, term)
    me, over, choices, before = (local in term.names for local in ONLOOKER)
    return lambda moment: (
        reading(moment.slots),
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
            value = Term("state", NUMBER, owner, variable)
            holds = Term("<=", FLAG, (value, const(variable.high, NUMBER)))
            if owner:
                holds = make("every", FLAG, seated, TRUE, holds, data=player)
            yield Invariant(variable.name, "", holds, variable.declared.at, False, None)
