"""Try a move out on a copy, where its guards alone cannot tell whether it can be finished."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from coloma.compiler import failures
from coloma.compiler.layout import DICE, FUEL, ROLLED, SEATED, SPREAD, TRIAL, Slots
from coloma.compiler.program import CHANCE, JUMP, THE_END, Point, Position
from coloma.document import limits
from coloma.document.errors import error
from coloma.engine.actions import Action
from coloma.engine.dice import roll

_TRIAL_COST = 20


def for_trial(slots: Slots) -> Slots:
    """A copy to try moves on. It has dice of its own, so what is legal gives no future away."""
    s = slots[:]
    s[TRIAL], s[DICE], s[ROLLED] = 1, 0, None
    return s


class LookAhead:
    """A move can be finished if some choices reach the end of its turn, whatever chance gives."""

    def __init__(self, points: list[Point]) -> None:
        self.points = points

    def callers_safe(self, at: Position) -> bool:
        """Whether nothing can fail between the end of a row's effects and of the turn."""
        point = self.points[at[0]]
        while not point.enclosed and (at := at[1]):
            point = self.points[at[0]]
            if not point.safe:
                return False
        return True

    def sifted(self, s: Slots, at: Position, actions: list[Action]) -> list[Action]:
        """Drop the actions that passed their guards but turn out to lead nowhere."""
        sure = self.callers_safe(at)
        if sure and not self.points[at[0]].doubtful:
            return actions
        hopeless: set[Any] = set()
        copy = for_trial(s)
        actions = [
            action
            for action in actions
            if (sure and not action.offer.doubtful) or self._search(copy, at, action, hopeless)
        ]
        s[FUEL] = copy[FUEL]
        return actions

    def can_finish(self, s: Slots, at: Position) -> bool:
        copy = for_trial(s)
        found = self._search(copy, at, None, set())
        s[FUEL] = copy[FUEL]
        return found

    def _search(self, start: Slots, at: Position, picked: Any, hopeless: set[Any]) -> bool:
        """Play on copies, depth first, until some line of play reaches the end of the turn.

        `picked` is an action, an outcome of chance in a tuple, or None. `start` pays the fuel.
        """
        first = self.points[at[0]]
        visited = set()
        pending = [(start, at, picked)]
        while pending:
            s, at, picked = pending.pop()
            s = s[:]
            s[FUEL] = start[FUEL] - _TRIAL_COST
            if start[FUEL] < -limits.STEPS_PER_MOVE:
                cause = f"Looking ahead from here takes more than {limits.STEPS_PER_MOVE:,} steps."
                cause += " Rule out hopeless choices early, with 'require'."
                raise error(first.at, cause, "out of fuel")
            try:
                if type(picked) is Action:
                    at = picked.offer.take(s, at, picked.picks)
                elif picked:
                    at = self.points[at[0]].take(s, at, picked[0])
                at, options = self.try_on(s, at)
            except failures.UnmetError:
                options = ()
            start[FUEL] = s[FUEL]
            if options is None:
                return True
            if (
                options
                and (key := (at, s[TRIAL], *s[SEATED:])) not in visited
                and key not in hopeless
            ):
                visited.add(key)
                pending += [(s, at, option) for option in reversed(options)]
        hopeless |= visited
        return False

    def try_on(self, s: Slots, at: Position) -> tuple[Position, Sequence[Action] | None]:
        """Run to a decision that is still open, giving its actions; or to success, giving None."""
        while True:
            point = self.points[at[0]]
            sure = s[TRIAL] <= 1 and self.callers_safe(at)
            if at == THE_END or (sure and point.safe):
                return at, None
            if point.kind == JUMP:
                at = point.run(s, at, 0)
            elif point.kind == CHANCE:
                if not (outcomes := point.run(s, at)):
                    return at, ()
                at = point.take(s, at, self._worst(s, at, outcomes))
            else:
                actions = point.run(s, at)
                if sure and not all(action.offer.doubtful for action in actions):
                    return at, None
                return at, actions

    def _worst(self, s: Slots, at: Position, outcomes: Sequence[Any]) -> Any:
        """An outcome that spoils the move, if any does. Past the limit, one stands for all.

        Each line through a shuffle is long, so guesses are limited too. They are counted apart
        from fuel, since what is legal must be the same with narration and without.
        """
        *others, last = distinct = dict.fromkeys(outcomes)
        lines, guesses = s[SPREAD] = s[SPREAD] or (1, [0])
        if lines * len(distinct) > limits.OUTCOMES_TRIED:
            guesses[0] += 1
            s[DICE], place = roll(s[DICE], len(outcomes))
            return outcomes[place]
        s[SPREAD] = lines * len(distinct), guesses
        for one in others:
            if guesses[0] < limits.OUTCOMES_GUESSED and not self._search(s, at, (one,), set()):
                return one
        return last
