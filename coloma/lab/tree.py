"""The playouts of a search, and the tree that grows by UCB below each of the root's moves.

`Tree` is the reference. `NativeTree` has native/runtime/search.c make the very same playouts.
"""

from __future__ import annotations

import contextlib
import math
import struct
from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Action, Dice, State, derived, engine_of, with_dice
from coloma.lab.greedy import PLAN_CELLS, Guess, Plan, Planner
from coloma.lab.judgement import Judgement

if TYPE_CHECKING:
    from coloma.native.library import Job

ROUNDS_NOTED = 3
_DEEPEST_NODE = 200
_MOST_SEATS_PROVED = 31
_NO_LEAD = 2**62


class Manner(NamedTuple):
    """How playouts are made."""

    horizon: int = 2_000
    """The most moves in one. It also ends where the judgement's stage changes."""
    rivals_plan: bool = False
    """Whether rivals are greedy too. Otherwise they pass, or else move at random."""
    ripe: int = 1
    """After how many visits a node has children."""
    proves: bool = False
    """Whether moves always lead to the same position, so that what they win can be proved."""
    exploration: float = 0.5


class Proof(NamedTuple):
    """What is sure to come of a node, with best play."""

    leads: Sequence[int]
    sole_winners: int
    """A bit for the seat that wins alone, if one does."""


class Standing(NamedTuple):
    """Of one of the root's moves, for the searcher."""

    total: int
    visits: int
    proof: Proof | None


class GaveUpError(Exception):
    """Native code cannot go on. Python must search from the start."""


class _Node:
    """A sequence of moves from the root. `total` is for the seat that made the last of them."""

    __slots__ = ("children", "offered", "proof", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, int], _Node] = {}
        self.offered, self.visits, self.total = 1, 0, 0
        self.proof: Proof | None = None


def _logarithm(count: int) -> float:
    """Near the natural logarithm, and the same to the last bit on every machine."""
    whole = count.bit_length() - 1
    return 0.6931 * (whole - 1 + count / (1 << whole))


class Tree:
    def __init__(self, judgement: Judgement, seat: int, plans: list[Plan], manner: Manner) -> None:
        self.judgement, self.seat, self.plans, self.manner = judgement, seat, plans, manner
        self._roots = [_Node() for _ in plans]
        self._lowest, self._highest = _NO_LEAD, -_NO_LEAD

    def standing(self, move: int) -> Standing:
        node = self._roots[move]
        return Standing(node.total, node.visits, node.proof)

    def play(
        self, running: list[int], guesses: list[Guess], rounds: int, seed: int
    ) -> list[list[int]]:
        """In each round, one playout of each of these plans, all in one guess with the same luck.

        Gives the searcher's leads in the first rounds.
        """
        leads = []
        for number in range(rounds):
            luck = derived(seed, number)
            guess = with_dice(guesses[number % len(guesses)].state, derived(luck, 0))
            leads.append([self._playout(guess.copy(), move, luck) for move in running])
            del leads[ROUNDS_NOTED:]
        return leads

    def _playout(self, state: State, move: int, seed: int) -> int:
        judgement, manner, node = self.judgement, self.manner, self._roots[move]
        luck, wit, (first, *plan) = (
            Dice(derived(seed, 1)),
            Dice(derived(seed, 2)),
            self.plans[move].actions,
        )
        stage, path, in_tree = judgement.stage(state, self.seat), [(self.seat, node)], True
        # A rule that fails in a guess ends the playout. It is reported if the real game meets it.
        with contextlib.suppress(RulesError):
            if not node.proof:
                state.apply(first)
            for _ in range(manner.horizon):
                if node.proof or state.over or judgement.stage(state, self.seat) != stage:
                    break
                action: int | None
                if in_tree := in_tree and node.visits >= manner.ripe and len(path) < _DEEPEST_NODE:
                    (action, node), plan = self._descend(state, node, luck), []
                    if node is not path[-1][1]:
                        path.append((state.player, node))
                    if action is None:
                        break
                else:
                    action, *plan = self._default_moves(state, plan, luck, wit)
                state.apply(action)
        found = node.proof or self._outcome(state)
        if manner.proves and in_tree and state.over:
            node.proof = found
        self._lowest = min(self._lowest, *found.leads)
        self._highest = max(self._highest, *found.leads)
        for seat, visited in path:
            visited.visits += 1
            visited.total += found.leads[seat]
        return found.leads[self.seat]

    def _outcome(self, state: State) -> Proof:
        winners = state.winners if 1 < state.players <= _MOST_SEATS_PROVED else []
        return Proof(self.judgement.leads(state), 1 << winners[0] if len(winners) == 1 else 0)

    def _descend(self, state: State, parent: _Node, luck: Dice) -> tuple[Action | None, _Node]:
        """The action to try and its node, or no action and a node that is proved.

        A move is explored by how often it was on offer, which differs from guess to guess.
        """
        seat, spread = state.player, self.manner.exploration * (self._highest - self._lowest)
        untried, sure, best = [], None, None
        for action in state.legal_actions():
            if not (child := parent.children.get((seat, action))):
                untried.append(action)
                continue
            child.offered += 1
            if not child.proof:
                doubt = math.sqrt(_logarithm(child.offered) / child.visits)
                promise = float(child.total) / child.visits + spread * doubt
                best = best if best and best[0] >= promise else (promise, action, child)
            elif child.proof.sole_winners >> seat & 1:
                parent.proof = child.proof
                return None, parent
            elif not sure or child.proof.leads[seat] > sure[0]:
                sure = child.proof.leads[seat], child
        if untried:
            child = parent.children[seat, (action := luck.pick(untried))] = _Node()
            return action, child
        if best:
            return (None, sure[1]) if sure and sure[0] > best[0] else best[1:]
        assert sure
        parent.proof = sure[1].proof
        return None, parent

    def _default_moves(self, state: State, plan: list[int], luck: Dice, wit: Dice) -> Sequence[int]:
        """Beyond the tree the searcher is greedy, if worth says enough."""
        judgement, mine = self.judgement, state.player == self.seat
        if mine and plan and plan[0] in state.legal_actions():
            return plan
        plans, passing = mine or self.manner.rivals_plan, judgement.way_to_pass(state)
        if passing is not None and not (plans and judgement.plays_own_turn):
            return (passing,)
        if plans and judgement.informed:
            return Planner(judgement, state.player, wit).best(state).actions[: None if mine else 1]
        return (luck.pick(state.legal_actions()),)


class NativeTree(Tree):
    """It has room for `budget` playouts."""

    _NODE = struct.Struct("=qqiiii")

    def __init__(self, tree: Tree, native: Job, budget: int, seats: int) -> None:
        from coloma.native.library import Job

        super().__init__(tree.judgement, tree.seat, tree.plans, manner := tree.manner)
        self._seats = seats
        places, roots = 4 << budget.bit_length(), len(tree.plans)
        self._nodes = array("q", [0]) * (self._NODE.size // 8 * (roots + places))
        self._proofs = array("q", [0]) * ((seats + 1) * (budget + 2) * manner.proves)
        plans = array("q")
        for _, indexes in tree.plans:
            plans.extend([0, len(indexes), *indexes, *[0] * PLAN_CELLS][:PLAN_CELLS])
        self._job = Job(
            judgement=native, seat=tree.seat, ripe=max(manner.ripe, 1), horizon=manner.horizon,
            proves=manner.proves, rivals_plan=manner.rivals_plan, exploration=manner.exploration,
            nodes=self._nodes, roots=roots, places=places,
            proofs=self._proofs, proof_count=0, most_proofs=budget + 2,
            lowest=_NO_LEAD, highest=-_NO_LEAD,
            guesses=0, guess_count=0, plans=plans, running=0, running_count=0,
            seed=0, rounds=0, leads=0, rounds_noted=ROUNDS_NOTED,
        )  # fmt: skip

    def standing(self, move: int) -> Standing:
        _, total, visits, _, proved, _ = self._NODE.unpack_from(self._nodes, move * self._NODE.size)
        if not proved:
            return Standing(total, visits, None)
        *leads, winners = self._proofs[
            proved * (self._seats + 1) : (proved + 1) * (self._seats + 1)
        ]
        return Standing(total, visits, Proof(leads, winners))

    def play(
        self, running: list[int], guesses: list[Guess], rounds: int, seed: int
    ) -> list[list[int]]:
        from coloma.native.library import address

        library, job, count = (
            engine_of(guesses[0].state.game).backend.library(),
            self._job,
            len(running),
        )
        if not (library and all(states := [guess.packed(library) for guess in guesses])):
            raise GaveUpError
        packed, leads = (
            array("Q", map(address, states)),
            array("q", [0]) * (count * min(rounds, ROUNDS_NOTED)),
        )
        job.update(
            guesses=packed, guess_count=len(guesses), running=array("q", running),
            running_count=count, seed=seed, rounds=rounds, leads=leads,
        )  # fmt: skip
        if not library.call("search", job):
            raise GaveUpError
        return [leads[first : first + count].tolist() for first in range(0, len(leads), count)]
