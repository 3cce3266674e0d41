"""Break a score down to the rules that gave each point."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from coloma.compiler.layout import Slots
from coloma.document.errors import Location, RulesError
from coloma.engine.game import Game
from coloma.engine.machine import Machine
from coloma.engine.state import State
from coloma.lab.notes import Giver, ScoreNoting, replayed
from coloma.language.types import row_of

AT_THE_START = "At the start"


class Award(NamedTuple):
    """Points that one rule gave, or took away."""

    points: int
    rule: str
    at: Location

    def __str__(self) -> str:
        return f"{self.points:+} {self.rule} ({self.at.file}:{self.at.line})"


def explain_score(state: State) -> list[list[Award]]:
    """By seat, every change to the score so far, in order. They add up to `state.scores`."""
    explained: list[list[Award]] = [[] for _ in range(state.players)]
    for seat, award in awards(state, *replayed(_machine(state.game), state)):
        explained[seat].append(award)
    return explained


@lru_cache(maxsize=8)
def _machine(game: Game) -> Machine:
    return ScoreNoting(game).machine()


def awards(
    state: State, start: Slots, notes: Iterable[tuple[Any, ...]]
) -> Iterator[tuple[int, Award]]:
    rules = state.game._rules
    standing = state.game._function(rules.standing.args[0])
    scores = [0] * state.players

    def changes(slots: Slots, rule: str, at: Location) -> Iterator[tuple[int, Award]]:
        for seat, before in enumerate(scores):
            try:
                scores[seat] = standing(slots, seat, False, 0, None)
            except RulesError:
                continue  # A score may have no meaning yet, as before the cards are dealt.
            if scores[seat] != before:
                yield seat, Award(scores[seat] - before, rule, at)

    yield from changes(start, AT_THE_START, rules.document["result"]["score"].at)
    for note, *values in notes:
        if isinstance(giver := note.about, Giver):
            rule = giver.words or rules.words.show(values[0], row_of(giver.table))
            yield from changes(values[-1], rule, note.at)
