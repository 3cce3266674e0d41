"""Monte Carlo tree search over one seat's information sets.

Playouts run in guesses at the hidden state. A budget is small beside the number of moves, so the
root spends it by sequential halving: the moves still in the running are all tried in the same
guesses, and the worse half is dropped. Below the root is a `Tree`.
"""

from __future__ import annotations

import contextlib
import math
from functools import lru_cache

from coloma.engine import Action, Game, engine_of, rules_of
from coloma.lab.greedy import Guess, ranked
from coloma.lab.judgement import Judgement, judgement_of
from coloma.lab.tree import ROUNDS_NOTED, GaveUpError, Manner, NativeTree, Tree
from coloma.lab.turn import Turn
from coloma.language import steps

DEFAULT_BUDGET = 40
_PLAYOUTS_PER_CANDIDATE = 5
_INFORMED_VISITS = 30
"""Where playouts are steered, trying every move in a node pays only after this many visits."""
_FEWEST_GUESSES, _MOST_GUESSES = 8, 64
"""Guessing is done in Python, so further rounds use the same guesses again, with other luck."""


def mcts(
    turn: Turn,
    budget: int = DEFAULT_BUDGET,
    judgement: Judgement | None = None,
    manner: Manner | None = None,
) -> Action:
    judgement = judgement or judgement_of(turn.game)
    manner = manner or usual_manner(turn.game, judgement)
    first = Guess(turn.sample())
    plans = ranked(judgement, first, turn.random.getrandbits(64))
    plans = [plan for plan in plans if plan.actions[0] in turn.actions]
    if judgement.informed:
        del plans[max(2, budget // _PLAYOUTS_PER_CANDIDATE) :]
    del plans[1 if plans[0].worth == math.inf else budget :]
    chosen = plans[_best(turn, Tree(judgement, turn.seat, plans, manner), budget, first)].actions[0]
    return turn.actions[turn.actions.index(chosen)]  # type: ignore[arg-type]


def usual_manner(game: Game, judgement: Judgement) -> Manner:
    certain = not (_has_secrets(game) or _has_chance(game))
    return Manner(ripe=_INFORMED_VISITS if judgement.informed else 1, proves=certain)


@lru_cache(maxsize=32)
def _has_secrets(game: Game) -> bool:
    return any(variable.hidden for variable in rules_of(game).variables)


@lru_cache(maxsize=32)
def _has_chance(game: Game) -> bool:
    return any(isinstance(point.step, steps.Chance) for point in engine_of(game).points)


def _best(turn: Turn, tree: Tree, budget: int, first: Guess) -> int:
    if len(tree.plans) > 1 and (native := tree.judgement.natively()):
        before, seats = turn.random.getstate(), turn.game.player_counts[-1]
        with contextlib.suppress(GaveUpError):
            return _halving(turn, NativeTree(tree, native, budget, seats), budget, first)
        turn.random.setstate(before)
    with engine_of(turn.game).backend.in_python():
        return _halving(turn, tree, budget, first)


def _halving(turn: Turn, tree: Tree, budget: int, first: Guess) -> int:
    """The place of the best plan."""
    most = min(max(budget // 16, _FEWEST_GUESSES), _MOST_GUESSES) if _has_secrets(turn.game) else 1
    guesses, played = [first], 0

    def play(moves: list[int], rounds: int) -> list[list[int]]:
        nonlocal played
        places = [number % most for number in range(played, played + min(rounds, most))]
        guesses.extend(Guess(turn.sample()) for _ in range(len(guesses), max(places) + 1))
        played += rounds
        return tree.play(moves, [guesses[n] for n in places], rounds, turn.random.getrandbits(64))

    def merit(move: int) -> tuple[int, float]:
        total, visits, proof = tree.standing(move)
        if not proof:
            return 0, total / max(visits, 1)
        lost = -1 if proof.sole_winners else 0
        return 1 if proof.sole_winners >> turn.seat & 1 else lost, proof.leads[turn.seat]

    running = list(range(len(tree.plans)))
    while len(running) > 1 and budget >= len(running):
        halvings = math.ceil(math.log2(len(running)))
        rounds = max(1, budget // halvings // len(running))
        budget -= rounds * len(running)
        if tree.judgement.informed and rounds >= ROUNDS_NOTED:
            leads = play(running, ROUNDS_NOTED)
            rounds -= ROUNDS_NOTED
            if len({tuple(lead - row[0] for lead in row) for row in leads}) == 1:
                rounds = budget = 0  # Neither chance nor secrets bear on this decision.
        if rounds:
            play(running, rounds)
        running.sort(key=merit, reverse=True)
        del running[(len(running) + 1) // 2 :]
    return running[0]
