"""How `expert` chooses: short playouts, in which everyone goes by what it has learnt."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from coloma.engine import Action, Game, State, rules_of
from coloma.lab.expert.features import probe
from coloma.lab.expert.lessons import Progress, has_the_speed, valuer_of
from coloma.lab.expert.valuer import Reach, Valuer
from coloma.lab.greedy import greedy
from coloma.lab.judgement import judgement_of
from coloma.lab.mcts import mcts, usual_manner
from coloma.lab.turn import Turn
from coloma.language.variables import PLAYERS


class Heat(NamedTuple):
    """One stage of a search, which only the best actions of the stage before may enter."""

    actions: int
    guesses: int
    """Each action gets one playout in each guess."""
    reach: Reach


_GLANCE, _OWN_TURN, _NEXT_TURN = Reach(1, 0), Reach(1, 60), Reach(2, 80)
_SOLO_MOVES = 6
"""A lone player's turn never ends, so each one that a playout is to last is this many moves."""
_ROUND_MOVES = 150
_MIXING = 500
"""In tolls: about the usual gap between two players' results."""
_QUICK = (Heat(6, 1, _OWN_TURN),)
_FULL = (Heat(10, 2, _OWN_TURN), Heat(4, 3, _NEXT_TURN), Heat(2, 3, _NEXT_TURN))
_QUICK_PLAYOUTS, _FULL_PLAYOUTS = 100, 2_000
_LONGEST_TACTICS = 150


def expert(turn: Turn) -> Action:
    if _is_pure_tactics(turn.game):
        return mcts(turn, _FULL_PLAYOUTS) if has_the_speed(turn.game) else mcts(turn)
    valuer = valuer_of(turn.game, turn.players)
    return _searched(turn, valuer, _FULL) if valuer else mcts(turn)


def quick_expert(turn: Turn) -> Action:
    if _is_pure_tactics(turn.game):
        return mcts(turn, _QUICK_PLAYOUTS) if has_the_speed(turn.game) else greedy(turn)
    valuer = valuer_of(turn.game, turn.players)
    return _searched(turn, valuer, _QUICK) if valuer else greedy(turn)


def prepare(game: Game, players: int, progress: Progress | None = None) -> None:
    """Learn now, or read what was learnt, so that no move has to wait for it."""
    if _is_pure_tactics(game):
        has_the_speed(game)
    else:
        valuer_of(game, players, progress)


@lru_cache(maxsize=64)
def _is_pure_tactics(game: Game) -> bool:
    """With no chance, no secrets and nothing to save up, a deep search beats a sum of features."""
    rules = rules_of(game)
    is_certain = usual_manner(game, judgement_of(game)).proves
    if not is_certain or (rules.result.has_score and rules.words.variables[PLAYERS]):
        return False
    # Random playouts say little about a long game.
    return probe(game, game.player_counts[0]).moves <= _LONGEST_TACTICS


def _is_blind_pick(turn: Turn) -> bool:
    """Whether players pick in secret from a list that is the same for all."""
    option = turn.actions[0].option
    is_common = all(choices.constant for _, choices in option.picks)
    return turn.players > 1 and option.secret and is_common


def _searched(turn: Turn, valuer: Valuer, heats: Sequence[Heat]) -> Action:
    guesses: list[State] = [turn.guess() if heats is _QUICK else turn.sample()]
    running = turn.random.sample(turn.actions, len(turn.actions))
    totals = dict.fromkeys(running, 0.0)
    if heats is _QUICK and _is_blind_pick(turn):
        # It cannot see that bots which think alike would all pick alike, so it mixes.
        totals = {one: turn.random.random() * _MIXING * valuer.lesson.toll for one in running}
    passes = valuer.passing.action >= 0
    if passes or len(running) > heats[0].actions:
        glances = valuer.weigh(guesses, running, _GLANCE, turn.random.getrandbits(64))
        at_a_glance = dict(zip(running, glances, strict=True))
        running.sort(key=at_a_glance.__getitem__, reverse=True)
        # Rivals who only pass contest nothing, but the lesson knows that they will.
        totals = at_a_glance if passes else totals
    for actions, count, reach in heats:
        del running[actions:]
        guesses += [turn.sample() for _ in range(count - len(guesses))]
        if turn.players == 1:
            reach = Reach(1, _SOLO_MOVES * reach.turns)
        elif passes:
            reach = Reach(1, _ROUND_MOVES, valuer.passing)
        values = valuer.weigh(guesses, running, reach, turn.random.getrandbits(64))
        for action, value in zip(running, values, strict=True):
            totals[action] += value * count
        running.sort(key=totals.__getitem__, reverse=True)
    return running[0]
