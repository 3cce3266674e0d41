"""Break a score down to the rules that gave each point."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from coloma.document.errors import Location, RulesError
from coloma.engine import Engine, Game, Noted, State, Values, engine_of
from coloma.lab.notes import Giver, Note, ScoreNoting, notes_on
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
    for seat, award in awards(state, notes_on(_noting(state.game), state)):
        explained[seat].append(award)
    return explained


@lru_cache(maxsize=8)
def _noting(game: Game) -> Engine:
    return ScoreNoting(game).engine()


def awards(state: State, notes: Iterable[Noted]) -> Iterator[tuple[int, Award]]:
    engine = engine_of(state.game)
    rules, start = engine.rules, engine.start(state.players, 0)
    standing = engine.function(rules.result.score)
    scores = [0] * state.players

    def changes(values: Values, rule: str, at: Location) -> Iterator[tuple[int, Award]]:
        for seat, before in enumerate(scores):
            try:
                scores[seat] = standing(values, seat, False, 0, None)
            except RulesError:
                continue  # A score may have no meaning yet, as before the cards are dealt.
            if scores[seat] != before:
                yield seat, Award(scores[seat] - before, rule, at)

    written = rules.document["result"]
    yield from changes(start, AT_THE_START, (written.get("score") or written).at)
    for note, values in notes:
        if isinstance(note, Note) and isinstance(giver := note.about, Giver):
            rule = giver.words or rules.words.show(values[0], row_of(giver.table))
            yield from changes(values[-1], rule, note.at)
