"""What a position is worth by a lesson, and play that goes by it.

native/runtime/expert.c has the `Valuer` again, and must give the very same.
"""

from __future__ import annotations

import contextlib
import operator
from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import (
    Action,
    Batch,
    Dice,
    Game,
    State,
    derived,
    engine_of,
    standings_of,
    values_of,
    with_dice,
)
from coloma.lab.expert.features import Features
from coloma.lab.expert.passing import Passing, find_passing
from coloma.language.terms import Term

if TYPE_CHECKING:
    from coloma.native.library import Job

LEVELS = 48
"""A game's course is cut into so many parts, and each has its own weights."""
CLOCK_UNIT = 1 << 16
HEADER = 4
"""A row of practice starts with the seat, whether it moved at random, the level and the scale."""
_OPEN_BREADTH = 16
"""About how many actions are tried, of those that pick from a large table."""
_PATIENCE = 30
"""After so many moves in a row, a playout goes on at random: it may be going round in circles."""
_LARGEST = 1 << 40


class Lesson(NamedTuple):
    """All that was learnt, in whole numbers."""

    weights: Sequence[int]
    """By level, and then by column."""
    clock_weights: Sequence[int]
    """The last is added to the others' sum."""
    point: int
    prize: int
    """What a point and a win are worth."""
    toll: int
    """What a move costs, so that there is no gain in dithering."""


class Reach(NamedTuple):
    """How far a playout goes: until so many of the player's own turns end, or so many moves."""

    turns: int
    horizon: int
    passing: Passing = Passing()
    """If there is a way, everyone passes, and the playout lasts as long as the round."""


class Practice(NamedTuple):
    rows: memoryview
    """For each move, a header and the position that it led to, as its mover sees it."""
    actions_met: int
    values: Sequence[int]
    """By seat, unless the game was cut short."""


class Valuer:
    def __init__(self, game: Game, features: Features, lesson: Lesson) -> None:
        self.game, self.features, self.lesson = game, features, lesson
        self._engine = engine_of(game)
        self._weights = array("q", lesson.weights)

    @cached_property
    def passing(self) -> Passing:
        return find_passing(self.game, self.features.players, self.features.clock)

    def weigh(
        self,
        guesses: Sequence[State],
        actions: Sequence[int],
        reach: Reach,
        seed: int,
    ) -> list[float]:
        """The mean value of each action, over a playout in each guess. All share luck."""
        count = len(actions)
        totals = array("q", [0]) * (count * len(guesses))

        def in_python(place: int, state: State) -> None:
            with self._engine.backend.in_python():
                for n, action in enumerate(actions, place * count):
                    totals[n] = self._played_out(state, action, reach, derived(seed, place))

        self._each(
            Batch.of(guesses, ahead=0), "weigh", in_python, seed=seed,
            indexes=array("q", actions), count=count,
            turns=reach.turns, horizon=reach.horizon,
            passing=reach.passing.action, passing_clock=reach.passing.clock, totals=totals,
        )  # fmt: skip
        return [sum(totals[n::count]) / len(guesses) for n in range(count)]

    def practise(
        self, players: int, seed: int, whims: array[int], curiosity: int, room: array[int]
    ) -> Practice:
        """Play one game, in which `curiosity` moves of a thousand are random, while `room` lasts.

        `whims` are added to the weights, by seat and column.
        """
        width = self.features.width
        stride = HEADER + width + self.features.clock_count
        most_moves, ending = len(room) // stride, array("q", [0]) * (3 + players)

        def in_python(_: int, state: State) -> None:
            luck, rows, met = _Luck(seed), 0, 0
            while rows < most_moves and not state.over:
                seat, actions = state.player, state.legal_actions()
                curious, met = luck.below(1000) < curiosity, met + len(actions)
                whim = whims[seat * width : (seat + 1) * width]
                state.apply(luck.pick(actions) if curious else self._best(state, luck, whim))
                if not state.over:
                    row, level, scale = self._describe(state, seat)
                    row = [max(-_LARGEST, min(n, _LARGEST)) for n in row]
                    cells = array("q", [seat, curious, level, scale, *row])
                    room[rows * stride : (rows + 1) * stride], rows = cells, rows + 1
            values = [self._value(state, seat) if state.over else 0 for seat in range(players)]
            ending[:] = array("q", [rows, met, state.over, *values])

        # A rule that fails costs only this game. A study reports it, if play ever gets there.
        with contextlib.suppress(RulesError):
            self._each(
                Batch.new(self.game, players, [seed]), "practise", in_python, seed=seed,
                whims=whims, curiosity=curiosity, most_moves=most_moves, rows=room, ending=ending,
            )  # fmt: skip
        rows, met, over, *values = ending
        return Practice(memoryview(room)[: rows * stride], met, values if over else ())

    def _each(self, batch: Batch, job: str, in_python: Any, **fields: Any) -> None:
        native = batch.library and self._native
        batch.each(job if native else "", in_python, valuer=native, **fields)

    @cached_property
    def _native(self) -> Job | None:
        from coloma.native.library import Job

        found, lesson, result = self.features, self.lesson, self._engine.rules.result
        compiled = self._engine.backend.terms([found.own, found.turn, found.clock, result.team])
        if not compiled:
            return None
        own, turn, clock, team = compiled
        return Job(
            own=own, turn=turn, clock=clock, team=team,
            own_count=found.own_count, turn_count=found.turn_count, width=found.width,
            clock_count=found.clock_count, alone=not (result.has_teams or result.cooperative),
            offers=found.offers, clock_weights=array("q", lesson.clock_weights),
            weights=self._weights, clock_unit=CLOCK_UNIT, levels=LEVELS,
            point=lesson.point, prize=lesson.prize, toll=lesson.toll,
        )  # fmt: skip

    def _played_out(self, state: State, first: int, reach: Reach, luck: int) -> int:
        seat, turns, run, tolls = state.player, reach.turns, 1, 0
        state, (passing, place) = with_dice(state, derived(luck, 0)), reach.passing

        def round_now() -> int:
            return passing < 0 or self._engine.ask(self.features.clock, values_of(state), 0)[place]

        first_round = round_now()
        try:
            state.apply(first)
        except RulesError:
            # Avoiding the move would hide the fault. Making it gives a game that replays it.
            return _LARGEST
        with contextlib.suppress(RulesError):
            for moves in range(reach.horizon):
                mine = state.player == seat
                turns -= bool(run and not mine)
                if state.over or (not turns if passing < 0 else round_now() != first_round):
                    break
                run, tolls = run + 1 if mine else 0, tolls + mine
                wit = _Luck(derived(luck, moves + 1))
                if passing in state.legal_actions():
                    state.apply(passing)
                elif run > _PATIENCE:
                    state.apply(wit.pick(state.legal_actions()))
                else:
                    state.apply(self._best(state, wit))
        return self._value(state, seat) - tolls * self.lesson.toll

    def _best(self, state: State, luck: _Luck, whims: Sequence[int] = ()) -> Action:
        seat, actions = state.player, state.legal_actions()
        if len(actions) == 1:
            return actions[0]
        chosen, best = luck.pick(actions), None
        dice = luck.other()
        for action in actions:
            jitter = luck.below(self.lesson.toll)
            is_open = self.features.offers[2 * action + 1] < 0
            if is_open and luck.below(len(actions)) >= _OPEN_BREADTH:
                continue
            with contextlib.suppress(RulesError):
                (after := with_dice(state, dice)).apply(action)
                value = self._value(after, seat, whims) + jitter
                if best is None or value > best:
                    chosen, best = action, value
        return chosen

    def _value(self, state: State, seat: int, whims: Sequence[int] = ()) -> int:
        """The lead that the seat's side can expect on its rivals, or with none, its result."""
        lesson, width, total, scale = self.lesson, self.features.width, 0, 1
        if state.over:
            with contextlib.suppress(RulesError):
                (factors, scale), final = self._sides(state, seat), standings_of(state)
                for other, factor in enumerate(factors):
                    won = other in final.winners
                    total += factor * (lesson.point * final.scores[other] + lesson.prize * won)
        else:
            row, level, scale = self._describe(state, seat)
            weights = self._weights[level * width : (level + 1) * width]
            total = sum(map(operator.mul, row, weights)) + sum(map(operator.mul, row, whims))
        return max(-_LARGEST, min(total // scale, _LARGEST))

    def _sides(self, state: State, seat: int) -> tuple[list[int], int]:
        """What each seat counts for, and what to divide by: mates' mean, less rivals' mean."""
        teams = list(range(state.players))
        with contextlib.suppress(RulesError):
            teams = self._engine.teams(values_of(state))
        mates = teams.count(teams[seat])
        rivals = max(state.players - mates, 1)
        return [rivals if team == teams[seat] else -mates for team in teams], mates * rivals

    def _describe(self, state: State, seat: int) -> tuple[list[int], int, int]:
        """The columns and what the clock goes by; the level; and the columns' scale."""
        found, (factors, scale) = self.features, self._sides(state, seat)

        def asked(term: Term, me: int, count: int) -> Sequence[int]:
            # A definition may have no meaning in a position that the probe never met.
            with contextlib.suppress(RulesError):
                return self._engine.ask(term, values_of(state), me)  # type: ignore[no-any-return]
            return [0] * count

        own = [asked(found.own, other, found.own_count) for other in range(state.players)]
        row = [sum(map(operator.mul, column, factors)) for column in zip(*own, strict=True)]
        is_acting = state.player == seat
        row += [scale * n for n in asked(found.turn, seat, found.turn_count)] if is_acting else []
        row += [0] * (found.width - len(row))
        for action in state.legal_actions() if is_acting else ():
            kind, itself = found.offers[2 * action : 2 * action + 2]
            row[kind] = row[max(kind, itself)] = scale
        clock = asked(found.clock, seat, found.clock_count)
        time = sum(map(operator.mul, [*clock, 1], self.lesson.clock_weights))
        return [*row, *clock], min(max(time, 0) // CLOCK_UNIT, LEVELS - 1), scale


class _Luck(Dice):
    def below(self, count: int) -> int:
        return self.pick(range(count))

    def other(self) -> int:
        return derived(self._state, 0)
