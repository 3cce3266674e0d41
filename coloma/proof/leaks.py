"""Look for secrets that get out, in games that the search has played."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from coloma.document.errors import Fault, RulesError
from coloma.engine import (
    Game,
    KnowledgeWarning,
    State,
    Stepper,
    engine_of,
    hints_to,
    known_to,
    leaks_in,
    pictures,
    rules_of,
    state_at,
    stepper_of,
)

_MOVES, _GAMES, _COMPARED = 500, 40, 4
"""Games are followed until there have been so many moves, and each is compared so many times."""


class Leaks(NamedTuple):
    compared: int
    """How many positions were held against a sample of theirs."""
    found: list[Fault]


def find_leaks(game: Game, logs: Sequence[tuple[int, str]]) -> Leaks | None:
    """None if the game has no hidden state."""
    if not any(variable.hidden for variable in rules_of(game).variables):
        return None
    found, compared, moves = leaks_in(rules_of(game)), 0, 0
    for players, log in logs[:: max(len(logs) // _GAMES, 1)]:
        if moves >= _MOVES:
            break
        with contextlib.suppress(RulesError):  # The search reports those.
            line = Stepper.new(engine_of(game), players, 0).replay(log)
            states = [state_at(game, at, 0) for at in line if at.asking or at.over]
            moves += len(states)
            for state in states[: -1 : max(len(states) // _COMPARED, 1)]:
                found += _differences(state, (state.player + compared % 2) % players, compared)
                compared += 1
            found += [hint for seat in range(players) for hint in hints_to(states[-1], seat)]
    return Leaks(compared, list({fault.at[:3]: fault for fault in reversed(found)}.values())[::-1])


def _differences(state: State, seat: int, seed: int) -> Iterator[Fault]:
    """A seat must be given the same in the real game as in any that it cannot tell from it."""
    at = stepper_of(state).point.at
    with warnings.catch_warnings(action="error", category=KnowledgeWarning):
        try:
            real, guessed = _given(state, seat), _given(state.sample(seat, seed), seat)
        except KnowledgeWarning:
            cause = "No other deal was found that fits all that a player has seen by here"
            yield Fault(at, f"{cause}, so bots would see the true secrets.")
            return
    for what in real:
        if real[what] != guessed[what]:
            yield Fault(
                at, f"Here a player's {what} can change with a secret that they do not know."
            )


def _given(state: State, seat: int) -> dict[str, Any]:
    panels = pictures(stepper_of(state), seat, forgiving=True, known=known_to(state, seat))
    given: dict[str, Any] = {"view": state.view(seat), "panels": panels}
    if seat == state.player:
        given["choices"] = sorted(map(repr, state.legal_actions()))
        given["reasons"] = [*map(str, state.refusals())]
    return given
