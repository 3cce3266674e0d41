"""A game at the table: who sits where, and each decision so far, so that it can be taken back."""

from __future__ import annotations

from collections.abc import Sequence

from coloma.cli.playing.seats import HUMAN
from coloma.engine import Action, History, State, history_of, reveals, rules_of


class NoUndoError(Exception):
    """Its message tells the players why."""


class Match:
    free_undo = False
    """Whether a move may be taken back though it has shown something."""

    def __init__(self, states: list[State], seats: Sequence[str]) -> None:
        self._states, self.seats = states, list(seats)
        self.game, self.seed = states[0].game, history_of(states[0]).seed
        self.names = rules_of(self.game).words.player_names[: len(seats)]
        self.people = [seat for seat, name in enumerate(seats) if name == HUMAN]

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def history(self) -> History:
        return history_of(self.state)

    def play(self, action: Action) -> None:
        """One append changes the match, so an interruption never finds half a move."""
        state = self.state.copy()
        state.apply(action)
        self._states.append(state)

    def undo(self) -> int:
        """Go back to the last decision that a person made, and say whose it was."""
        earlier = [n for n, state in enumerate(self._states[:-1]) if state.player in self.people]
        if not earlier:
            raise NoUndoError("There is no move to take back.")
        if not self.free_undo and self._has_revealed_since(self._states[earlier[-1]]):
            raise NoUndoError(
                "That move cannot be taken back, since something new has been seen."
                " To allow it, play with --free-undo."
            )
        del self._states[earlier[-1] + 1 :]
        return self.state.player

    def _has_revealed_since(self, before: State) -> bool:
        return any(reveals(before, self.state, seat) for seat in self.people)

    def last_decision(self, seat: int) -> State | None:
        return next((s for s in reversed(self._states[:-1]) if s.player == seat), None)
