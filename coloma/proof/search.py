"""Look for a game that breaks the rules: broadly with Hypothesis, then toward each edge."""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from math import ceil
from random import Random
from typing import Any, NamedTuple

from coloma.engine import seeded
from coloma.proof.choosers import Likes, WeightedPlayers, following
from coloma.proof.claims import Goal
from coloma.proof.finding import find
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.playing import Approach, Played, play
from coloma.proof.workers import Workers

_GAMES = 200
"""How many games Hypothesis plays, shared among the player counts, at an effort of 1."""
_GAMES_IN_A_TASK = 50
_CHOICES = struct.Struct(">512H")
"""One draw holds a game. Given several, Hypothesis varies one at a time and repeats games."""
_SPREADS = (0, 0.7, 1.4, 2)
_DISPLAYS_IN_A_GAME = 3
# How many steps of play a climb may go without getting nearer.
_PATIENCE_FOR_A_RARE_EDGE = 120_000
_PATIENCE_FOR_A_COMMON_EDGE = 15_000
_PATIENCE_FOR_A_BOUND = 6_000
_PATIENCE_SHARED_BY_NEW_CLAIMS = 240_000
_LEAST_COST = 30
"""What even the shortest game counts as, in steps."""


class NearestGame(NamedTuple):
    """The game that came nearest to a goal, and the likes of its players."""

    approach: Approach
    played: Played
    likes: Likes

    @property
    def rank(self) -> tuple[float, int]:
        """Of two that came equally near, the earlier has more time left to go further."""
        return self.approach[:2]


@dataclass
class Findings:
    games: set[tuple[int, int]] = field(default_factory=set)
    """The player count and a digest of each distinct game."""
    logs: dict[tuple[int, str], None] = field(default_factory=dict)
    """In order, the games in which every invariant was asked: the players and the log."""
    failed: Played | None = None
    nearest: dict[int, dict[int, NearestGame]] = field(default_factory=dict)
    """By goal, then by player count."""
    at_edge: Counter[int] = field(default_factory=Counter)
    """By goal, in how many games one more would have broken it."""
    farthest: dict[int, float] = field(default_factory=dict)
    tried: set[int] = field(default_factory=set)
    preferred: set[str] = field(default_factory=set)

    def count(self, played: Played) -> None:
        self.games.add((played.players, seeded(0, played.log)))

    def note(self, played: Played, likes: Likes) -> None:
        """A game in which every invariant was asked."""
        self.count(played)
        near = played.nearest.items()
        alone = Findings(
            logs={(played.players, played.log): None},
            failed=played if played.failure else None,
            nearest={goal: {played.players: NearestGame(a, played, likes)} for goal, a in near},
            at_edge=Counter(goal for goal, approach in near if approach.distance < 2),
            farthest=played.farthest,
            tried=played.tried,
        )
        if not self.logs.keys() >= alone.logs.keys() or alone.failed:
            self.absorb(alone)

    def absorb(self, other: Findings) -> None:
        self.games |= other.games
        self.logs |= other.logs
        self.failed = self.failed or other.failed
        self.at_edge += other.at_edge
        self.tried |= other.tried
        self.preferred |= other.preferred
        for goal, games in other.nearest.items():
            self.farthest[goal] = max(self.farthest.get(goal, 0), other.farthest.get(goal, 0))
            own = self.nearest.setdefault(goal, {})
            own |= {n: game for n, game in games.items() if n not in own or game.rank < own[n].rank}

    def best(self, goal: Goal) -> Approach | None:
        games = self.nearest.get(goal.number, {}).values()
        return min(games, key=lambda game: game.rank).approach if games else None


def search(tested: GameUnderTest, seed: int, effort: float, workers: Workers) -> Findings:
    """Every task has a seed and a budget of its own, so the clock and the cores change nothing."""
    found, counts = Findings(), tested.rules.player_counts

    def gather(stage: str, task: Callable[..., Findings], tasks: Sequence[tuple[Any, ...]]) -> None:
        tasks = [(*given, seeded(seed, f"{stage} {n}")) for n, given in enumerate(tasks)]
        with closing(workers.each(stage, task, tested, tasks)) as results:
            for result in results:
                found.absorb(result)
                if found.failed:
                    return

    games = max(ceil(_GAMES * effort / len(counts)), 5)
    batches = ceil(games / _GAMES_IN_A_TASK)
    gather("Whole games", explore, [(n, ceil(games / batches)) for n in counts] * batches)
    if not found.failed:
        patience = {goal: int(effort * _patience(tested, goal, found)) for goal in tested.goals}
        # A variant's own claims are the newest, and so the likeliest to be wrong.
        new = [g for g in tested.goals if patience[g] and _from_a_variant(tested, g)]
        for goal in new:
            patience[goal] += int(effort * _PATIENCE_SHARED_BY_NEW_CLAIMS / len(new))
        order = sorted(tested.goals, key=lambda goal: (-patience[goal], -goal.number))
        climbs = [(g.number, found.nearest.get(g.number, {}), patience[g]) for g in order]
        gather("Steering toward the edges", climb, [task for task in climbs if task[-1]])
    return found


def _from_a_variant(tested: GameUnderTest, goal: Goal) -> bool:
    origin, file = tested.rules.origin, tested.claims[goal.claim].invariant.at.file
    stated = goal.claim < len(tested.rules.invariants)
    return stated and origin is not None and file in map(str, origin.variants)


def _patience(tested: GameUnderTest, goal: Goal, found: Findings) -> int:
    best, at_edge = found.best(goal), found.at_edge[goal.number] / len(found.logs)
    if goal.claim >= len(tested.rules.invariants):  # A declared bound.
        return 0 if at_edge > 0.9 else _PATIENCE_FOR_A_BOUND
    if not best or goal.number not in found.tried:
        return _PATIENCE_FOR_A_RARE_EDGE
    if best.distance == found.farthest[goal.number] and best.distance < 2:
        return 0  # Nothing that players do makes any difference to it.
    return _PATIENCE_FOR_A_COMMON_EDGE if at_edge > 0.5 else _PATIENCE_FOR_A_RARE_EDGE


def explore(tested: GameUnderTest, players: int, games: int, seed: int) -> Findings:
    """Hypothesis draws the moves and the outcomes of chance. They seed all else, likes included."""
    from hypothesis import strategies as st

    found, length = Findings(), 100

    def fails(drawn: bytes) -> bool:
        nonlocal length
        if not found.failed:  # Hypothesis asks again about a game that failed.
            random = Random(drawn)
            fractions = chain((n / 65536 for n in _CHOICES.unpack(drawn)), iter(random.random, 1))
            seats = WeightedPlayers(tested.preferences, random, random.choice(_SPREADS))
            choose = seats.chooser(fractions.__next__)

            def displays() -> bool:
                return random.random() * length < _DISPLAYS_IN_A_GAME

            played = play(tested.engine, players, choose, tested.claims, tested.goals, displays)
            found.note(played, seats.likes)
            length = played.decisions
        return bool(found.failed)

    find(st.binary(min_size=_CHOICES.size, max_size=_CHOICES.size), fails, games, seed)
    found.preferred = tested.preferences.used()
    return found


def climb(
    tested: GameUnderTest, number: int, start: dict[int, NearestGame], patience: int, seed: int
) -> Findings:
    """Keep the games that came nearest to one goal, and play variations on them.

    It gives up after `patience` steps of play without getting nearer, or three times that in all.
    """
    random, found, goal, best = Random(seed), Findings(), tested.goals[number], dict(start)
    record = min((game.approach.distance for game in best.values()), default=float("inf"))
    spent, limit = 0, patience
    while spent < limit and not found.failed:
        players = _promising(best, tested.rules.player_counts, random)
        nearest, script = best.get(players), []
        seats = WeightedPlayers(tested.preferences, random, random.choice(_SPREADS[1:]))
        if nearest:
            forgotten = random.choice((0.05, 0.2, 0.5, 1))
            seats.likes = {k: v for k, v in nearest.likes.items() if random.random() > forgotten}
            script = nearest.played.moves[: nearest.approach.moves]
            if script and random.random() < 0.6:
                own = [move for move in script if move.seat == script[-1].seat]
                seats.favour(own[-random.choice((3, 6, 12, 24)) :])
            cut, way = random.randint(0, len(script)), random.random()
            if way < 0.3:
                script = script[:cut]
            elif way < 0.65:
                del script[cut : cut + random.randint(1, 12)]
        choose = following(script, seats.chooser(random.random))
        played = play(tested.engine, players, choose, [tested.claims[goal.claim]], [goal])
        found.count(played)
        spent += max(len(played.log), _LEAST_COST)
        approach = played.nearest.get(number)
        if played.failure or played.tried - found.tried or (approach and approach[0] < record):
            # Games at one edge are good tests of the other invariants too.
            again = following(played.moves, lambda _: 0)
            found.note(
                play(tested.engine, players, again, tested.claims, tested.goals), seats.likes
            )
        if approach and approach.distance < record:
            record, limit = approach.distance, min(spent + patience, 3 * patience)
        if approach and (not nearest or approach[:2] <= nearest.rank):
            best[players] = NearestGame(approach, played, seats.likes)
    return found


def _promising(best: dict[int, NearestGame], counts: range, random: Random) -> int:
    """Mostly the player count that has come nearest, and of those the quickest to play."""
    if not best or random.random() < 0.25:
        return random.choice(counts)
    return min(best, key=lambda players: (int(best[players].approach.distance), players))
