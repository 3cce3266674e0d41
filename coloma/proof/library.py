"""What a library user's own tests call."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from coloma.document.files import PathLike
from coloma.engine import Game, State, Stepper, engine_of, state_at, whole_number
from coloma.loading.origin import load_rules
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.report import passes, report
from coloma.proof.run import Run
from coloma.proof.workers import Workers
from coloma.system import extras

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

_MOST_DRAWS = 2_000
"""Hypothesis has room for only so many in one example."""


def assert_rules_hold(
    game: PathLike = "coloma",
    variants: Iterable[PathLike] = (),
    *,
    seed: int = 0,
    effort: float = 1,
    strict: bool = False,
    save_in: PathLike | None = None,
) -> str:
    """Do what `coloma test` does, in this process, and return its report.

    Raises `AssertionError` with the report if the run fails, and `RulesError` for faulty rules.
    """
    __tracebackhide__ = True
    extras.require("test", "hypothesis")
    if not 0 < effort <= 10_000:
        raise ValueError(f"The effort must be above 0 and at most 10,000, not {effort!r}.")
    tested = GameUnderTest(Game(load_rules(game, variants, ["examples"])))
    run = Run(tested, whole_number(seed, "seed"), effort, Workers())
    lines = list(report(run, None if save_in is None else Path(save_in)))
    text = "\n".join([f"{tested.rules.title}, seed {seed}", *(line.text for line in lines)])
    if not passes(lines, strict):
        raise AssertionError(text)
    return text


def reachable_states(
    game: Game, players: int | None = None, *, over: bool | None = None
) -> SearchStrategy[State]:
    """A Hypothesis strategy for states that real play can reach, moves and chance both drawn.

    `players` defaults to every count. `over=True` gives only finished games, and `over=False`
    only running ones. States shrink toward fewer players, fewer moves and first options.
    """
    extras.require("test", "hypothesis")
    from hypothesis import strategies as st

    if not isinstance(game, Game):
        raise TypeError(f"Give a game from coloma.load, not {game!r:.80}.")
    engine = engine_of(game)
    counts = game.player_counts if players is None else [engine.player_count(players)]
    lengths = {count: _usual_length(game, count) for count in counts}

    @st.composite
    def states(draw: DrawFn) -> State:
        seats = draw(st.sampled_from(counts))
        stepper, latest = Stepper.new(engine, seats, 0), None
        moves = -1 if over else draw(st.sampled_from(range(lengths[seats] * 5 // 4 + 1)))
        while not stepper.over:
            if stepper.asking:
                latest, moves = state_at(game, stepper, 0), moves - 1
                if moves == -1:
                    return latest
            options = len(stepper.offered)
            if len(stepper.log) > _MOST_DRAWS:
                stepper.take(Random(len(stepper.log)).randrange(options))
            else:
                stepper.take(draw(st.integers(0, options - 1)) if options > 1 else 0)
        return latest if over is False and latest else state_at(game, stepper, 0)

    return states()


def _usual_length(game: Game, players: int) -> int:
    """The most moves in a few random games."""
    longest = 0
    for seed in range(3):
        state, random, moves = game.new(players, seed), Random(seed), 0
        while not state.over:
            state.apply(random.choice(state.legal_actions()))
            moves += 1
        longest = max(longest, moves)
    return longest
