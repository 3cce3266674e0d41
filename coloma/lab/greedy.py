"""The bot that takes whichever whole move leaves it best off.

native/runtime/planning.c has the `Planner` again, and must choose the same.
"""

from __future__ import annotations

import math
from array import array
from typing import TYPE_CHECKING, NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import (
    Action,
    Batch,
    Dice,
    State,
    derived,
    engine_of,
    seeded,
    stepper_of,
    with_dice,
)
from coloma.lab.judgement import Judgement, judgement_of
from coloma.lab.turn import Turn

if TYPE_CHECKING:
    from coloma.native.library import Library

_BREADTH = 24
"""About how many ways of finishing each action are tried."""
_DEEPEST = 12
PLAN_CELLS = 2 + _DEEPEST
"""A plan in native code: its worth, its length and its indexes."""


class Plan(NamedTuple):
    """One player's decisions that make up a whole move, by index, and what they lead to."""

    worth: float
    actions: tuple[int, ...]


def greedy(turn: Turn, judgement: Judgement | None = None) -> Action:
    plans = ranked(judgement or judgement_of(turn.game), turn.guess(), turn.random.getrandbits(64))
    plans = [plan for plan in plans if plan.actions[0] in turn.actions]
    return turn.actions[turn.actions.index(plans[0].actions[0])]  # type: ignore[arg-type]


class Guess:
    """At the hidden state. It is packed for native code at most once."""

    def __init__(self, state: State) -> None:
        self.state, self._packed = state, b""

    def packed(self, library: Library) -> bytes:
        """Empty if native code cannot hold it."""
        if not self._packed:
            values, at, _, _, log = stepper_of(self.state).pause
            self._packed = library.packed(values, at, len(log)) or b""
        return self._packed


def ranked(judgement: Judgement, state: State | Guess, seed: int) -> list[Plan]:
    """The best plan for each action, best first. Of equals, passing comes first."""
    guess = state if isinstance(state, Guess) else Guess(state)
    if not (plans := _planned_natively(judgement, guess, seed)):
        with engine_of(guess.state.game).backend.in_python():
            plans = Planner(judgement, guess.state.player, Dice(seed)).plans(guess.state)
    return sorted(plans, key=lambda plan: -plan.worth)


def _planned_natively(judgement: Judgement, guess: Guess, seed: int) -> list[Plan]:
    library, count = engine_of(guess.state.game).backend.library(), len(guess.state.legal_actions())
    if not (library and (native := judgement.natively()) and (packed := guess.packed(library))):
        return []
    cells = array("q", [0]) * (PLAN_CELLS * count)
    if not library.call_on("rank", packed, judgement=native, seed=seed, plans=cells, room=count):
        return []
    firsts = range(0, len(cells), PLAN_CELLS)
    return [Plan(cells[n], (*cells[n + 2 : n + 2 + cells[n + 1]],)) for n in firsts]


def greedy_moves(batch: Batch, judgement: Judgement, seed: int) -> array[int]:
    """The index of the best move in each position, or -1. It sees secrets, but not the dice."""
    seed, indexes = seeded(seed, "greedy moves"), array("q", [-1]) * len(batch)

    def in_python(place: int, state: State) -> None:
        if not state.over:
            planner = Planner(judgement, state.player, Dice(derived(seed, 2 * place)))
            indexes[place] = planner.best(with_dice(state, derived(seed, 2 * place + 1))).actions[0]

    native = batch.library and judgement.natively()
    batch.each("choose" if native else "", in_python, judgement=native, seed=seed, indexes=indexes)
    return indexes


class Planner:
    """A move may be several decisions (pick a card, pay, place it), and is judged only whole."""

    def __init__(self, judgement: Judgement, seat: int, luck: Dice) -> None:
        self.judgement, self.seat, self.luck = judgement, seat, luck

    def best(self, state: State) -> Plan:
        return max(self.plans(state), key=lambda plan: plan.worth)

    def plans(self, state: State) -> list[Plan]:
        """One for each action: passing, and then the others in a random order."""
        judgement = self.judgement
        passing, stage = judgement.way_to_pass(state), judgement.stage(state, self.seat)
        actions = [action for action in state.legal_actions() if action is not passing]
        actions = self.luck.drawn(actions, len(actions))
        plans = [self._plan(state, action, stage, _BREADTH, 1) for action in actions]
        if passing is not None:
            plans.insert(0, Plan(judgement.worth(state, self.seat), (passing,)))
        return plans

    def _plan(self, state: State, action: Action, stage: object, breadth: int, depth: int) -> Plan:
        judgement, state = self.judgement, state.copy()
        try:
            state.apply(action)
        except RulesError:
            # Avoiding the move would hide the fault. Making it gives a game that replays it.
            return Plan(math.inf, (action,))
        if (
            state.player != self.seat
            or depth == _DEEPEST
            or judgement.way_to_pass(state) is not None
            or judgement.stage(state, self.seat) != stage
        ):
            return Plan(judgement.worth(state, self.seat), (action,))
        actions = state.legal_actions()
        if len(actions) > breadth:
            actions = self.luck.drawn(actions, breadth)
        share = math.ceil(breadth / len(actions))
        plans = [self._plan(state, further, stage, share, depth + 1) for further in actions]
        best = max(plans, key=lambda plan: plan.worth)
        return Plan(best.worth, (action, *best.actions))
