"""Monte Carlo tree search over one seat's information sets.

Each playout runs in a fresh guess at the hidden state. A budget is small beside the number of
moves, so the root spends it by sequential halving: the moves still in the running are all tried in
the same guesses, and the worse half is dropped. Below the root, the tree grows by UCB.
"""

from __future__ import annotations

import contextlib
import math
from random import Random

from coloma.document.errors import RulesError
from coloma.engine import Action, State
from coloma.lab.greedy import Plan, Planner
from coloma.lab.judgement import judgement_of
from coloma.lab.turn import Turn

DEFAULT_BUDGET = 40
_PLAYOUTS_PER_CANDIDATE = 5
_EXPLORATION = 0.7
_LONGEST_PLAYOUT = 2_000
_INFORMED_VISITS = 30
"""Where playouts are steered, trying every move in a node pays only after this many visits."""


class _Node:
    """A sequence of moves from the root. `total` is for the seat that made the last of them."""

    __slots__ = ("children", "offered", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, int], _Node] = {}
        self.offered = self.visits = 0
        self.total = 0.0


def mcts(turn: Turn, budget: int = DEFAULT_BUDGET) -> Action:
    return _Search(turn).best(budget)


class _Search:
    def __init__(self, turn: Turn) -> None:
        self.turn, self.seat = turn, turn.seat
        self.judgement = judgement_of(turn.game)
        self.lowest, self.highest = math.inf, -math.inf

    def best(self, budget: int) -> Action:
        plans = Planner(self.judgement, self.seat, self.turn.random).ranked(self.turn.sample())
        if self.judgement.informed:
            del plans[max(2, budget // _PLAYOUTS_PER_CANDIDATE) :]
        running = [(plan, _Node()) for plan in plans[:budget]]
        while len(running) > 1 and plans[0].worth < math.inf:
            halvings = math.ceil(math.log2(len(running)))
            leads = []
            for _ in range(min(max(1, budget // halvings // len(running)), budget // len(running))):
                budget -= len(running)
                leads.append(self._try_each(running))
                if self.judgement.informed and len(leads) == 3 and len(set(leads)) == 1:
                    budget = 0  # Neither chance nor secrets bear on this decision.
                    break
            running.sort(key=lambda entry: -entry[1].total)
            del running[(len(running) + 1) // 2 :]
        return running[0][0].actions[0]

    def _try_each(self, running: list[tuple[Plan, _Node]]) -> tuple[int, ...]:
        """One playout of each move, all with the same luck. Gives each one's lead on the first."""
        guess, luck = self.turn.sample(), self.turn.random.getrandbits(64)
        values = [self._playout(guess.copy(), *entry, Random(luck)) for entry in running]
        return tuple(value - values[0] for value in values)

    def _playout(self, state: State, whole: Plan, node: _Node, random: Random) -> int:
        judgement = self.judgement
        stage, path = judgement.stage(state, self.seat), [(self.seat, node)]
        ripe = _INFORMED_VISITS if judgement.informed else 1
        planner, plan = Planner(judgement, self.seat, Random(random.random())), whole.actions[1:]
        # A rule that fails in a guess ends the playout. It is reported if the real game meets it.
        with contextlib.suppress(RulesError):
            state.apply(whole.actions[0])
            for _ in range(_LONGEST_PLAYOUT):
                if state.over or judgement.stage(state, self.seat) != stage:
                    break
                if node.visits >= ripe:
                    action, node = self._descend(state, node, random)
                    path.append((state.player, node))
                    plan = ()
                else:
                    action, *rest = self._default_moves(state, plan, planner, random)
                    plan = tuple(rest)
                state.apply(action)
        values = judgement.leads(state)
        self.lowest, self.highest = min(self.lowest, *values), max(self.highest, *values)
        for seat, visited in path:
            visited.visits += 1
            visited.total += values[seat]
        return values[self.seat]

    def _descend(self, state: State, node: _Node, random: Random) -> tuple[Action, _Node]:
        """A move is explored by how often it was on offer, which differs from guess to guess."""
        spread = _EXPLORATION * (self.highest - self.lowest)
        choices = []
        for action in state.legal_actions():
            child = node.children.setdefault((state.player, action.index), _Node())
            child.offered += 1
            promise = math.inf
            if child.visits:
                doubt = math.sqrt(math.log(child.offered) / child.visits)
                promise = child.total / child.visits + spread * doubt
            choices.append((promise, random.random(), action, child))
        return max(choices, key=lambda choice: choice[:2])[2:]

    def _default_moves(
        self, state: State, plan: tuple[Action, ...], planner: Planner, random: Random
    ) -> tuple[Action, ...]:
        """Beyond the tree the searcher is greedy, and rivals pass or else move at random."""
        judgement, mine = self.judgement, state.player == self.seat
        if mine and plan and plan[0] in state.legal_actions():
            return plan
        passing = judgement.way_to_pass(state)
        if passing is not None and not (mine and judgement.plays_own_turn):
            return (passing,)
        if mine and judgement.informed:
            return planner.ranked(state)[0].actions
        return (random.choice(state.legal_actions()),)
