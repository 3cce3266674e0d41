"""Play one game of a study. Its number and the study's seed decide everything about it."""

from __future__ import annotations

import contextlib
import sys
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Game, engine_of, history_of, rules_of, seeded, standings_of
from coloma.lab import figures
from coloma.lab.bots import Bot, find_chooser, prepare_bots
from coloma.lab.expert import Progress, lend
from coloma.lab.figures import Figure, Figures
from coloma.lab.judgement import judgement_of
from coloma.lab.luck import Luck
from coloma.lab.match import Failed, Match, Stalled, Watch
from coloma.lab.recorder import check_lab, recorder_of
from coloma.lab.taking import Taking, taking_of
from coloma.lab.trials import UNITS, Row, absent, fortune, trial, usual

_SEEDS = 10**11
"""A spreadsheet shows a number below this in full."""
_EFFORT = {"greedy": 20, "mcts": 300}
"""Roughly how many random games cost as much as one game of these bots."""


class Finished(NamedTuple):
    scores: list[int]
    wins: list[float]
    """By seat. Each player of a winning team has the whole win, and teams that tie share it."""
    figures: Figures
    failed_trials: list[Failed]


class Played(NamedTuple):
    number: int
    outcomes: list[Finished | Failed | Stalled]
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
    stall_after: int | None = None
    rows: tuple[Row, ...] = ()
    """They take turns, game by game, at being tried by restricted play."""
    appraising: bool = False
    """Every one of the rows is tried in every game, and nothing else is measured."""
    moves: tuple[str, ...] = ()
    """Those that take a row, if the user has named them."""
    teacher: Game | None = None
    pupils: tuple[Game, ...] = ()
    """Under these rules, bots that learn go by what they learnt of the teacher."""

    def prepare(self) -> None:
        """Find the faults that would spoil every game, and compile what every game needs."""
        for game in self.rule_sets:
            try:
                judgement_of(game), self.appraising or recorder_of(game).compiled
            except RulesError:
                recorder_of.cache_clear()
                check_lab(game)
                raise
            self.takings(game)

    @property
    def seatings(self) -> int:
        """How many games in a row have the same deal."""
        return 1 if self.appraising or len(set(self.bots)) == 1 else len(self.bots)

    def teach(self, progress: Progress | None = None) -> None:
        """Have the bots learn, or in a worker recall what they have learnt."""
        for game in self.rule_sets:
            if self.teacher and game in self.pupils:
                prepare_bots(self.teacher, self.bots, progress)
                lend(self.teacher, game, len(self.bots))
            prepare_bots(game, self.bots, progress)

    def hasten(self, games: int) -> None:
        """Compile natively before the work is shared out, if there is enough to repay that."""
        effort = sum(_EFFORT.get(bot.partition(":")[0], 0) for bot in self.bots) / len(self.bots)
        games *= 1 + (len(self.rows) if self.appraising else bool(self.rows))
        for game in self.rule_sets if effort else ():
            with contextlib.suppress(RulesError):  # The study will meet it, and report it.
                began = time.process_time()
                game.playouts(1, len(self.bots), self.seed)
                if engine_of(game).backend.library((time.process_time() - began) * effort * games):
                    judgement_of(game).natively()

    def seed_of(self, number: int) -> int:
        return seeded(number // self.seatings, f"study {self.seed}") % _SEEDS

    def entries_in(self, number: int) -> list[int]:
        """By seat, a position in `bots`. All move one seat on, and each lap has another order."""
        count = len(self.bots)
        lap, order = number // count, list(range(count))
        if any(rules_of(game).result.has_teams for game in self.rule_sets):
            order[1:] = order[:0:-1] if lap % 2 else order[1:]  # Partners stay partners.
        elif len(set(self.bots)) > 1:
            for place in range(1, count):
                lap, skipped = divmod(lap, count - place)
                order.insert(place, order.pop(place + skipped))
        return [order[(seat - number) % count] for seat in range(count)]

    def bots_in(self, number: int) -> list[str]:
        return [self.bots[entry] for entry in self.entries_in(number)]

    def takings(self, game: Game) -> dict[str, Taking]:
        """For each table of the `rows` that these rules have, and that some move takes from."""
        tables = {row.table: None for row in self.rows if row.table in rules_of(game).words.tables}
        found = {table: taking_of(game, table, len(self.bots), self.moves) for table in tables}
        return {table: taking for table, taking in found.items() if taking.moves}

    def play(self, numbers: range) -> Batch:
        self.teach()
        began = time.monotonic()
        # What a user's bot prints must not get into the report.
        with contextlib.redirect_stdout(sys.stderr):
            games = [Played(number, self._outcomes(number)) for number in numbers]
        return Batch(games, time.monotonic() - began)

    def _outcomes(self, number: int) -> list[Finished | Failed | Stalled]:
        base, *others = self.rule_sets
        luck = Luck(base, self.seed_of(number)) if others or self.rows else None
        outcomes = [self._outcome(base, number, luck, luck)]
        return outcomes + [self._outcome(game, number, None, luck) for game in others]

    def _outcome(
        self, game: Game, number: int, own: Luck | None, lender: Luck | None
    ) -> Finished | Failed | Stalled:
        seed, seat, takings = (
            self.seed_of(number),
            self.entries_in(number).index(0),
            self.takings(game),
        )
        tables = rules_of(game).words.tables
        places = {r: tables[r.table].positions.get(r.id) for r in self.rows if r.table in takings}
        turn = number // len(self.bots) % max(len(self.rows), 1)
        due = self.rows if self.appraising else self.rows[turn : turn + 1]
        tried = {row: place for row in due if (place := places.get(row)) is not None}
        watch = Watch(seat, takings[due[0].table], list(tried.values())) if tried else None

        def match(luck: Luck | None = None, counting: dict[str, Taking] | None = None) -> Match:
            bots = [Bot(n, self.choosers.get(n) or find_chooser(n)) for n in self.bots_in(number)]
            luck = luck or (lender and Luck(game, seed, lender))
            return Match(game, seed, bots, self.stall_after, luck, watch, counting)

        if ending := (free := match(own, takings)).play():
            return ending
        try:
            finished = self._finished(free, number, own_dice=own is lender)
        except RulesError as problem:
            return Failed(str(problem), history_of(free.state).log)
        found = finished.figures
        for row, place in places.items():
            found[row.figure("used")] = (
                len({*free.takers.get((row.table, place), ())}),
                len(self.bots),
            )
        if self.appraising:
            found |= {usual(u): (x, 1) for u, x in zip(UNITS, fortune(free, seat), strict=True)}
        for row in (row for row in due if row in places):
            result = trial(row, tried[row], free, seat, match) if row in tried else absent(row)
            if not isinstance(result, Failed):
                found |= result
            elif self.appraising:  # One broken row must not cost the others their games.
                finished.failed_trials.append(result)
            else:
                return result
        return finished

    def _finished(self, match: Match, number: int, own_dice: bool) -> Finished:
        state, decisions = match.state, len(match.places)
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
        if not self.appraising:
            found |= recorder_of(state.game).figures(state, wins, own_dice)
        return Finished(scores, wins, found, [])
