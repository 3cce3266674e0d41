"""All that a bot is given."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from coloma.engine import Action, Game, State, seeded, stepper_of
from coloma.lab.guessing import quick_guess
from coloma.lab.judgement import POINT, judgement_of


class Turn:
    """One decision, as the seat that must make it sees it."""

    def __init__(
        self, state: State, among: Sequence[Action] = (), moment: int | None = None
    ) -> None:
        """A study may allow only some actions, and say which `moment` seeds `random`."""
        self.game: Game = state.game
        self.seat: int = state.player
        self.players: int = state.players
        self.actions: list[Action] = list(among) or state.legal_actions()
        self.__moment = len(stepper_of(state).log) if moment is None else moment
        self.__state = state.copy()

    @cached_property
    def view(self) -> dict[str, Any]:
        """What this seat may know, as `State.view` gives it."""
        return self.__state.view(self.seat)

    @cached_property
    def story(self) -> list[str]:
        """What this seat has heard so far, as `State.story` gives it. A sample has none."""
        return [] if self.__state.seed is None else self.__state.story(self.seat)

    @cached_property
    def random(self) -> Random:
        """A generator that is the same whenever this game reaches this decision."""
        return Random(seeded(self.__moment, f"bot in game {self.__state.seed}"))

    def sample(self) -> State:
        """A full state that looks the same to this seat. Each call guesses the rest anew."""
        return self.__state.sample(self.seat, self.random.getrandbits(64))

    def guess(self) -> State:
        """Like a sample, and far quicker, but it may forget what this seat saw earlier."""
        return quick_guess(self.__state, self.random) or self.sample()

    def worth(self, sample: State) -> float:
        """What a position is roughly worth to this seat's team, in points: see `lab.worth`."""
        return judgement_of(self.game).worth(sample, self.seat) / POINT
