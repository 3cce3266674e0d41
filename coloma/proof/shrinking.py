"""Make a failing game as short and plain as a fixed amount of play allows."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from coloma.document import limits
from coloma.engine.machine import NOBODY
from coloma.engine.stepper import Stepper
from coloma.proof.bench import Bench
from coloma.proof.choosers import following
from coloma.proof.playing import Chooser, Move, Played, play
from coloma.proof.watching import SCORING, SHOWING, showing
from coloma.proof.workers import Progress

_BUDGET = 400_000
"""In steps of play."""
_PATIENCE = 1_200
"""How many random variations in a row may bring nothing."""
_COST_OF_SHOWING = 50
_RAN_DRY = f"{limits.STEPS_PER_MOVE:,} steps"
"""In the fault of a rule that loops, which costs as much time as many games."""


def shrink(bench: Bench, failed: Played, seed: int, progress: Progress) -> Played:
    return _Shrinker(bench, failed, Random(seed), progress).run()


def _size(played: Played) -> tuple[int, int, int]:
    return played.players, played.decisions, len(played.log)


class _Shrinker:
    def __init__(self, bench: Bench, failed: Played, random: Random, progress: Progress) -> None:
        assert failed.failure
        self.progress, self.percent = progress, -1
        self.bench, self.best, self.random, self.spent = bench, failed, random, 0
        self.identity = failed.failure.identity
        self.claims = [claim for claim in bench.claims if claim.number == failed.failure.claim]
        watches = {SCORING: [bench.scoring], SHOWING: [showing(bench.game, bench.refusals)]}
        self.watches = watches.get(failed.failure.watch, [])
        self.cost = _COST_OF_SHOWING if failed.failure.watch == SHOWING else 1

    def run(self) -> Played:
        if self.best.endless:
            return self.best
        idle = 0
        self._fewer_players()
        self._cut_stretches()
        while self.spent < _BUDGET and idle < _PATIENCE and self.best.moves:
            idle = 0 if self._try(self._variation(), self._any) else idle + 1
            if idle == 0:
                self._fewer_players()
        self.spent = _BUDGET * 3 // 4
        self._cut_stretches()
        return self.best

    def _any(self, stepper: Stepper) -> int:
        return self.random.randrange(len(stepper.offered))

    def _try(self, script: list[Move], otherwise: Chooser, players: int | None = None) -> bool:
        """Keep the game if it fails alike and is no larger. Tell whether it is smaller."""
        best, choose = self.best, following(script, otherwise)
        players, longest = players or best.players, len(best.moves) + 20
        played = play(self.bench.machine, players, choose, self.claims, self.watches, (), longest)
        self.spent += len(played.log) * self.cost + 10
        if played.failure and _RAN_DRY in str(played.failure.fault):
            self.spent += limits.STEPS_PER_MOVE // 25
        if (percent := min(100 * self.spent // _BUDGET, 100)) > self.percent:
            self.percent = percent
            self.progress("Shrinking the failing game", percent, 100)
        if not played.failure or played.failure.identity != self.identity:
            return False
        if _size(played) <= _size(best):
            self.best = played
        return _size(played) < _size(best)

    def _fewer_players(self) -> None:
        """Try each run of neighbouring seats on its own."""
        for players in range(self.bench.rules.player_counts[0], self.best.players):
            seats = self.best.players
            for first in range(seats):
                script = [
                    move if move.seat == NOBODY else move._replace(seat=(move.seat - first) % seats)
                    for move in self.best.moves
                ]
                for _ in range(4 * (self.spent < _BUDGET)):
                    if self._try(script, self._any, players):
                        return

    def _cut_stretches(self) -> None:
        """Leave out one seat's moves, in long stretches and then in ever shorter ones."""
        for length in (64, 16, 6, 3, 2, 1):
            for seat in range(self.best.players):
                for script in self._without(seat, length):
                    if self.spent >= _BUDGET:
                        return
                    self._try(script, lambda stepper: len(stepper.offered) - 1)

    def _without(self, seat: int, length: int) -> Iterator[list[Move]]:
        start = len(self.best.moves)
        while True:
            own = [n for n, move in enumerate(self.best.moves[:start]) if move.seat == seat]
            if not own:
                return
            dropped = set(own[-length:])
            start = min(dropped)
            yield [move for n, move in enumerate(self.best.moves) if n not in dropped]

    def _variation(self) -> list[Move]:
        """Leave a stretch out, move it, or put a later move of the same decision in its place."""
        random, script = self.random, self.best.moves[:]
        start = random.randrange(len(script))
        if script[start].seat == NOBODY:
            start = random.randrange(len(script))
        seat, end = script[start].seat, start + random.choice((1, 2, 4, 8, 16, 32))
        way = random.random()
        if way < 0.3:
            del script[start:end]
        elif way < 0.6:
            script[start:end] = [move for move in script[start:end] if move.seat != seat]
        elif way < 0.8:
            script[start] = script[start]._replace(pick=None)
        else:
            stretch = [move for move in script[start:end] if move.seat == seat]
            script[start:end] = [move for move in script[start:end] if move.seat != seat]
            place = random.randint(0, start)
            script[place:place] = stretch
        return script
