"""Play one game of a study. Its number and the study's seed decide everything about it."""

from __future__ import annotations

import contextlib
import random
import sys
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Game, State, engine_of, history_of, seeded, standings_of
from coloma.lab import figures
from coloma.lab.bots import Bot, BotError, find_chooser
from coloma.lab.figures import Figure, Figures
from coloma.lab.judgement import judgement_of
from coloma.lab.recorder import check_lab, recorder_of

_SEEDS = 10**11
"""A spreadsheet shows a number below this in full."""
_EFFORT = {"greedy": 20, "mcts": 300}
"""Roughly how many random games cost as much as one game of these bots."""


class Finished(NamedTuple):
    scores: list[int]
    wins: list[float]
    """By seat. Each player of a winning team has the whole win, and teams that tie share it."""
    figures: Figures


class Failed(NamedTuple):
    cause: str
    log: str
    """The game so far, with the move that made a rule fail, if one did."""


class Played(NamedTuple):
    number: int
    outcomes: list[Finished | Failed]
    """One for each set of rules."""


class Batch(NamedTuple):
    games: list[Played]
    seconds: float


@dataclass(frozen=True)
class Job:
    rule_sets: tuple[Game, ...]
    bots: tuple[str, ...]
    seed: int
    choosers: dict[str, Any] = field(default_factory=dict)
    """Users' bots by name, for workers that cannot import them."""

    def prepare(self) -> None:
        """Find the faults that would spoil every game, and compile what every game needs."""
        for game in self.rule_sets:
            try:
                judgement_of(game), recorder_of(game).compiled
            except RulesError:
                recorder_of.cache_clear()
                check_lab(game)
                raise

    def hasten(self, games: int) -> None:
        """Compile natively before the work is shared out, if there is enough to repay that."""
        effort = sum(_EFFORT.get(bot.partition(":")[0], 0) for bot in self.bots) / len(self.bots)
        for game in self.rule_sets if effort else ():
            with contextlib.suppress(RulesError):  # The study will meet it, and report it.
                began = time.process_time()
                game.playouts(1, len(self.bots), self.seed)
                if engine_of(game).backend.library((time.process_time() - began) * effort * games):
                    judgement_of(game).natively()

    def seed_of(self, number: int) -> int:
        return seeded(number, f"study {self.seed}") % _SEEDS

    def entries_in(self, number: int) -> list[int]:
        """By seat, a position in `bots`. Everyone moves one seat on from game to game."""
        return [(seat - number) % len(self.bots) for seat in range(len(self.bots))]

    def bots_in(self, number: int) -> list[str]:
        return [self.bots[entry] for entry in self.entries_in(number)]

    def play(self, numbers: range) -> Batch:
        began = time.monotonic()
        # What a user's bot prints must not get into the report.
        with contextlib.redirect_stdout(sys.stderr):
            games = [Played(n, [self._play(game, n) for game in self.rule_sets]) for n in numbers]
        return Batch(games, time.monotonic() - began)

    def _play(self, game: Game, number: int) -> Finished | Failed:
        seed, decisions = self.seed_of(number), 0
        bots = [Bot(n, self.choosers.get(n) or find_chooser(n)) for n in self.bots_in(number)]
        random.seed(seeded(seed, "bots"))  # For a user's bot that calls `random` directly.
        state = action = None
        try:
            state = game.new(len(bots), seed)
            while not state.over:
                state.apply(action := bots[state.player].choose(state))
                action, decisions = None, decisions + 1
            return self._finished(state, number, decisions)
        except (RulesError, BotError) as problem:
            log = history_of(state).log if state else ""
            if state and action:
                log += chr(state.legal_actions().index(action))
            return Failed(str(problem), log)

    def _finished(self, state: State, number: int, decisions: int) -> Finished:
        standings = standings_of(state)
        scores, wins, winners = standings.scores, standings.shares, standings.winners
        found: Figures = {figures.SCORE: (sum(scores), len(scores))}
        if winners:
            totals, first = standings.totals, standings.teams[winners[0]]
            rivals = [totals[team] for team in set(standings.teams) - {first}]
            found[figures.WINNING_SCORE] = totals[first], 1
            found[figures.MARGIN] = totals[first] - max(rivals, default=totals[first]), 1
        found[figures.DECISIONS] = decisions, 1
        found[figures.SHARED_WINS] = int(len(standings.winning_teams) > 1), 1
        found[figures.WON] = int(bool(winners)), 1
        for seat, entry in enumerate(self.entries_in(number)):
            for topic, who in ("entry", entry), ("bot", self.bots[entry]), ("seat", seat):
                for what, amount in ("win_rate", wins[seat]), ("mean", scores[seat]):
                    figure = Figure(topic, str(who), "", what)  # type: ignore[arg-type]
                    so_far, count = found.get(figure, (0, 0))
                    found[figure] = so_far + amount, count + 1
        return Finished(scores, wins, found | recorder_of(state.game).figures(state, wins))
