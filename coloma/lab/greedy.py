"""The bot that takes whichever whole move leaves it best off."""

from __future__ import annotations

import math
from random import Random
from typing import NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Action, State
from coloma.lab.judgement import Judgement, judgement_of
from coloma.lab.turn import Turn

_BREADTH = 24
"""About how many ways of finishing each action are tried."""
_DEEPEST = 12


class Plan(NamedTuple):
    """One player's decisions that make up a whole move, and what they lead to."""

    worth: float
    actions: tuple[Action, ...]


def greedy(turn: Turn) -> Action:
    planner = Planner(judgement_of(turn.game), turn.seat, turn.random)
    return planner.ranked(turn.sample())[0].actions[0]


class Planner:
    """A move may be several decisions (pick a card, pay, place it), and is judged only whole."""

    def __init__(self, judgement: Judgement, seat: int, random: Random) -> None:
        self.judgement, self.seat, self.random = judgement, seat, random

    def ranked(self, state: State) -> list[Plan]:
        """The best plan for each action, best first. Of equals, passing comes first."""
        judgement = self.judgement
        passing, stage = judgement.way_to_pass(state), judgement.stage(state, self.seat)
        actions = [action for action in state.legal_actions() if action is not passing]
        self.random.shuffle(actions)
        plans = [self._plan(state, action, stage, _BREADTH, 1) for action in actions]
        if passing is not None:
            plans.insert(0, Plan(judgement.worth(state, self.seat), (passing,)))
        return sorted(plans, key=lambda plan: -plan.worth)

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
            actions = self.random.sample(actions, breadth)
        share = math.ceil(breadth / len(actions))
        plans = [self._plan(state, further, stage, share, depth + 1) for further in actions]
        best = max(plans, key=lambda plan: plan.worth)
        return Plan(best.worth, (action, *best.actions))
