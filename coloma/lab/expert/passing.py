"""Find out whether players take turns until all have passed, as when they place workers.

What such a move brings shows only at the end of the round. A playout gets there quickly by having
everyone pass.
"""

from __future__ import annotations

import contextlib
from collections import Counter
from typing import NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Dice, Game, State, engine_of, seeded, values_of
from coloma.language.terms import Term

_GAMES, _LONGEST = 3, 600
_FEWEST_OFFERS = 10
_MOSTLY = 0.6


class Passing(NamedTuple):
    action: int = -1
    clock: int = 0
    """The place of the clock's number that changes when the round ends."""


def find_passing(game: Game, players: int, clock: Term) -> Passing:
    engine = engine_of(game)
    plain = {kind.first_index for kind in engine.rules.action_kinds if kind.name and not kind.sizes}
    offers, handed_on, passes = Counter[int](), Counter[int](), Counter[int]()
    still, moved = Counter[tuple[int, int]](), Counter[tuple[int, int]]()

    def next_offer(state: State, first: int, passing: int, seat: int) -> list[bool] | None:
        """Which of the clock's numbers have changed by the time that the seat may pass again."""
        before = engine.ask(clock, values_of(state), seat)
        (state := state.copy()).apply(first)
        for _ in range(_LONGEST):
            if state.over:
                break
            if state.player == seat and passing in state.legal_actions():
                now = engine.ask(clock, values_of(state), seat)
                return [old != new for old, new in zip(before, now, strict=True)]
            state.apply(luck.pick(state.legal_actions()))
        return None

    for number in range(_GAMES if players > 1 else 0):
        luck = Dice(seeded(number, "passing"))
        with contextlib.suppress(RulesError):
            state = game.new(players, number)
            for _ in range(_LONGEST):
                if state.over:
                    break
                seat, actions = state.player, state.legal_actions()
                move = luck.pick(actions)
                candidates = sorted(plain.intersection(map(int, actions)) - {move})
                for passing in (one for one in candidates if passes[one] < _FEWEST_OFFERS):
                    after_passing = next_offer(state, passing, passing, seat)
                    after_moving = next_offer(state, move, passing, seat)
                    if after_passing is not None and after_moving is not None:
                        passes[passing] += 1
                        moved.update((passing, n) for n, new in enumerate(after_passing) if new)
                        still.update((passing, n) for n, new in enumerate(after_moving) if not new)
                state.apply(move)
                offers.update(candidates)
                handed_on.update(candidates if state.player != seat else ())
    found = [
        (-still[action, place], action, place)
        for (action, place), count in moved.items()
        if count == passes[action] >= _FEWEST_OFFERS
        and still[action, place] >= _MOSTLY * count
        and 2 * handed_on[action] >= offers[action]
    ]
    return Passing(*min(found)[1:]) if found else Passing()
