"""Look for a game that breaks the rules: broadly with Hypothesis, then toward each edge."""

from __future__ import annotations

import contextlib
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from coloma.proof.bench import Bench
from coloma.proof.choosers import Taste, following
from coloma.proof.playing import Approach, Played, play
from coloma.proof.watching import showing

if TYPE_CHECKING:
    from hypothesis.strategies import DataObject

_STRENGTHS = (0, 0.7, 1.4, 2)
_BLOCK = struct.Struct(">24H")
_SPREAD = 40_503
_SHOWN_IN_A_GAME = 3
_LEAST_COST = 30
"""What even the shortest game counts as, in steps."""


class Lead(NamedTuple):
    """The game that came nearest to a goal, and the taste that played it."""

    approach: Approach
    played: Played
    likes: dict[tuple[int, int], float]

    @property
    def rank(self) -> tuple[float, int]:
        """Of two that came equally near, the earlier has more time left to go further."""
        return self.approach[:2]


@dataclass
class Findings:
    games: dict[int, int] = field(default_factory=dict)
    """How many were played, by player count."""
    failed: Played | None = None
    leads: dict[int, dict[int, Lead]] = field(default_factory=dict)
    """By goal, then by player count."""
    nearest: dict[int, list[float]] = field(default_factory=dict)
    """By goal, how near each game came."""
    farthest: dict[int, float] = field(default_factory=dict)
    tried: set[int] = field(default_factory=set)
    logs: list[tuple[int, str]] = field(default_factory=list)
    """The games in which every invariant was asked: the players and the log."""
    preferred: set[str] = field(default_factory=set)

    def note(self, played: Played, taste: Taste) -> None:
        self.games[played.players] = self.games.get(played.players, 0) + 1
        self.logs.append((played.players, played.log))
        self.tried |= played.tried
        if played.failure:
            self.failed = played
        for goal, approach in played.nearest.items():
            self.nearest.setdefault(goal, []).append(approach.distance)
            self.farthest[goal] = max(self.farthest.get(goal, 0), played.farthest.get(goal, 0))
            self._offer(goal, Lead(approach, played, taste.likes))

    def _offer(self, goal: int, lead: Lead) -> None:
        leads, players = self.leads.setdefault(goal, {}), lead.played.players
        if players not in leads or lead.rank < leads[players].rank:
            leads[players] = lead

    def absorb(self, other: Findings) -> None:
        for players, count in other.games.items():
            self.games[players] = self.games.get(players, 0) + count
        self.failed = self.failed or other.failed
        self.tried |= other.tried
        self.preferred |= other.preferred
        self.logs += other.logs
        for goal, leads in other.leads.items():
            self.nearest.setdefault(goal, []).extend(other.nearest[goal])
            self.farthest[goal] = max(self.farthest.get(goal, 0), other.farthest[goal])
            for lead in leads.values():
                self._offer(goal, lead)

    def best(self, goal: int) -> Lead | None:
        return min(self.leads.get(goal, {}).values(), key=lambda lead: lead.rank, default=None)


class _Stop(BaseException):
    """Stops Hypothesis at once. We shrink the game ourselves, move by move and within a budget."""


def explore(bench: Bench, players: int, games: int, seed: int) -> Findings:
    """Hypothesis draws the players' tastes, every move and every outcome of chance."""
    import hypothesis
    from hypothesis import strategies as st

    found, random, length = Findings(), Random(seed), 100
    shown = showing(bench.game, bench.refusals, lambda: random.random() * length < _SHOWN_IN_A_GAME)
    blocks = st.binary(min_size=_BLOCK.size, max_size=_BLOCK.size)

    def fractions(data: DataObject) -> Iterator[float]:
        while True:  # One draw for each choice would cost more than the game does.
            # `target` nudges a block's last number, so that is used first, and spread out.
            for number in reversed(_BLOCK.unpack(data.draw(blocks))):
                yield number * _SPREAD % 65536 / 65536

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=games,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.target],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        report_multiple_bugs=False,
        derandomize=False,
        database=None,
        deadline=None,
    )
    @hypothesis.given(st.data())
    def invariants_hold(data: DataObject) -> None:
        nonlocal length
        fraction = fractions(data).__next__
        strength = _STRENGTHS[int(fraction() * len(_STRENGTHS))]
        taste = Taste(bench.preferences, int(fraction() * 65536), strength)
        played = bench.play(players, taste.chooser(fraction), shown)
        length = played.decisions
        found.note(played, taste)
        if played.failure:
            raise _Stop
        hypothesis.target(sum(1 / max(a.distance, 1) for a in played.nearest.values()))

    with contextlib.suppress(_Stop):
        invariants_hold()
    found.preferred = {
        key for action in bench.preferences for key in bench.preferences.keys_for(action)
    }
    return found


def climb(bench: Bench, number: int, leads: list[Lead], patience: int, seed: int) -> Findings:
    """Keep the games that came nearest to one goal, and play variations on them.

    It gives up after `patience` steps of play without getting nearer, or three times that in all.
    """
    random, found, goal = Random(seed), Findings(), bench.goals[number]
    counts = bench.rules.player_counts
    best = {lead.played.players: lead for lead in leads}
    record = min((lead.approach.distance for lead in leads), default=float("inf"))
    spent, limit = 0, patience
    while spent < limit and not found.failed:
        players = _promising(best, counts, random)
        lead = best.get(players)
        taste = Taste(bench.preferences, random.getrandbits(32), random.choice(_STRENGTHS[1:]))
        script = []
        if lead:
            taste.likes = lead.likes
            taste = taste.varied(random, random.choice((0.05, 0.2, 0.5, 1)))
            script = lead.played.moves[: lead.approach.moves]
            if script and random.random() < 0.6:
                own = [move for move in script if move.seat == script[-1].seat]
                taste.learn(own[-random.choice((3, 6, 12, 24)) :])
            cut = random.randint(0, len(script))
            way = random.random()
            if way < 0.3:
                script = script[:cut]
            elif way < 0.65:
                del script[cut : cut + random.randint(1, 12)]
        choose = following(script, taste.chooser(random.random))
        played = play(
            bench.machine, players, choose, [bench.claims[goal.claim]], [bench.scoring], [goal]
        )
        spent += max(len(played.log), _LEAST_COST)
        approach = played.nearest.get(number)
        newly_tried = played.tried - found.tried
        if played.failure or newly_tried or (approach and approach.distance < record):
            # Games at one edge are good tests of the other invariants too.
            found.note(bench.play(players, following(played.moves, lambda _: 0)), taste)
        else:
            found.games[players] = found.games.get(players, 0) + 1
        if approach:
            if approach.distance < record:
                record, limit = approach.distance, min(spent + patience, 3 * patience)
            if not lead or approach[:2] <= lead.rank:
                best[players] = Lead(approach, played, taste.likes)
    return found


def _promising(best: dict[int, Lead], counts: range, random: Random) -> int:
    """Mostly the player count that has come nearest, and of those the quickest to play."""
    if not best or random.random() < 0.25:
        return random.choice(counts)
    return min(best, key=lambda players: (int(best[players].approach.distance), players))
