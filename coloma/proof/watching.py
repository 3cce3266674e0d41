"""The rules that making moves never runs: the final scoring, and all that a player is shown."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from coloma.engine.display import pictures
from coloma.engine.game import Game
from coloma.engine.refusals import Refusals
from coloma.engine.state import State
from coloma.engine.stepper import Stepper
from coloma.language.steps import Decision

SCORING = "The game is over, but its result cannot be worked out."
SHOWING = "The fault is in a text or a panel that a player can be shown at this point."


class Watch(NamedTuple):
    """Something to try wherever a player is asked, and at the end."""

    run: Callable[[Stepper], object]
    """Raises `RulesError`."""
    ending: str
    """The last sentence of the story, if it does."""


def state_of(game: Game, stepper: Stepper) -> State:
    return State(game, 0, stepper.pause)


def scoring(game: Game) -> Watch:
    """A score need not have a meaning before the end."""
    return Watch(lambda stepper: stepper.offered or state_of(game, stepper).winners, SCORING)


def showing(game: Game, refusals: Refusals, due: Callable[[], bool] = lambda: True) -> Watch:
    """This takes as long as dozens of moves, so `due` says when."""

    def run(stepper: Stepper) -> None:
        if not due():
            return
        state, seat, step = state_of(game, stepper), max(stepper.player, 0), stepper.point.step
        pictures(state, seat)
        if isinstance(step, Decision):
            # Not `state._question`: the narrated machine numbers its points differently.
            ask = game._function(step.question, tuple(stepper.point.names))
            ask(game._secrets.masked(stepper.slots, seat), *stepper.at[2:])
            refusals.at(stepper.slots, stepper.at, stepper.offered)

    return Watch(run, SHOWING)
