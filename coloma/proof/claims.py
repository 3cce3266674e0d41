"""A game's invariants, compiled to be asked many thousands of times."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from coloma.engine.emitter import Emitter
from coloma.engine.game import Game
from coloma.engine.layout import SEATED, Slots
from coloma.proof.nearness import Measure, Measures, clauses, put_to_the_test
from coloma.spec.rules import ONLOOKER, Invariant
from coloma.spec.terms import Term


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
    rules = game._rules
    emitter = Emitter(rules.words, game._layout, rules.document["play"].start)
    measures = Measures(emitter)

    def compiled(term: Term) -> Callable[..., Any]:
        name = emitter.function(ONLOOKER, term)
        function: Callable[..., Any] = emitter.py.run()[name]
        return function

    claims: list[Claim] = []
    count = 0
    for number, invariant in enumerate(rules.invariants):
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
        steady = all(name.name == "before" for name in holds.names)
        claims.append(Claim(number, invariant, compiled(holds), goals, reading, steady))
    return claims
