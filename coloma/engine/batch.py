"""Many positions of one game, worked on at once: natively where that can be, and else in Python.

Both ways give the same. What goes in and comes out is flat arrays of 64-bit numbers, which
`numpy.asarray` takes without a copy. In them, -1 stands for no seat and no action.
"""

from __future__ import annotations

import itertools
import math
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from coloma.compiler.layout import DICE
from coloma.document import limits
from coloma.engine.dice import Dice, derived, seeded
from coloma.engine.game import Game, State, engine_of, standings_of, state_at, stepper_of, values_of
from coloma.engine.machine import START
from coloma.engine.stepper import Stepper
from coloma.language.terms import Term

if TYPE_CHECKING:
    from coloma.native.library import Library

    Numbers = array[int]


class Actions(NamedTuple):
    starts: Numbers
    """Where each position's actions begin among the indexes, and lastly where they all end."""
    indexes: Numbers


def numbers(given: Iterable[int]) -> Numbers:
    """A copy, which is quickly made of an array of 64-bit numbers."""
    try:
        view = memoryview(given)  # type: ignore[arg-type]
    except TypeError:
        return array("q", given)
    is_same = view.itemsize == 8 and view.format in "lq" and view.ndim == 1
    return array("q", view.tobytes() if is_same else given)


def zeros(count: int) -> Numbers:
    return array("q", [0]) * count


def with_dice(state: State, dice: int) -> State:
    """The same position with other chance to come."""
    values, *rest = stepper_of(state).pause
    values = values[:]
    values[DICE] = dice
    return State(state.game, None, (values, *rest))  # type: ignore[arg-type]


class Batch:
    """`new` and `of` give one. Its positions have no past. One thread may use it at a time.

    A rule that fails raises `RulesError`, and leaves the work done only on the positions before.
    """

    def __init__(self, game: Game, players: int, count: int, library: Library | None) -> None:
        self.game, self.players, self.library = game, players, library
        self._count = count
        self._packed = library.packed_states(count) if library else None
        self._apart: dict[int, State] = {}
        """The positions that native code does not hold."""

    @classmethod
    def new(cls, game: Game, players: int, seeds: Sequence[int], ahead: float = math.inf) -> Batch:
        """The games of `game.new`. `ahead` is how many seconds the work to come takes in Python."""
        engine = engine_of(game)
        batch = cls(game, engine.player_count(players), len(seeds), engine.backend.library(ahead))
        batch.restart(range(len(seeds)), seeds)
        return batch

    @classmethod
    def of(cls, states: Sequence[State], ahead: float = math.inf) -> Batch:
        """There must be some, all of one game and number of players."""
        game, players = states[0].game, states[0].players
        if any(state.game is not game or state.players != players for state in states):
            raise ValueError("A batch holds states of one game, with one number of players.")
        batch = cls(game, players, len(states), engine_of(game).backend.library(ahead))
        for place, state in enumerate(states):
            batch.put(place, state)
        return batch

    def __len__(self) -> int:
        return self._count

    def state(self, place: int) -> State:
        if (place := range(self._count)[place]) in self._apart:
            return State(self.game, None, stepper_of(self._apart[place]).pause)
        assert self._packed
        values, at, logged = self._packed.get(place)
        stepper = Stepper.restored(engine_of(self.game), values, at, "\0" * logged)
        return state_at(self.game, stepper, None)

    def put(self, place: int, state: State) -> None:
        values, at, _, _, log = stepper_of(state).pause
        if self._packed and self._packed.put([place], values, at, len(log)):
            self._apart.pop(place, None)
        else:
            self._apart[place] = state.copy()

    def restart(self, places: Sequence[int], seeds: Sequence[int]) -> None:
        """Put new games in these places."""
        start = engine_of(self.game).start(self.players, 0)
        if not (self._packed and self._packed.put(places, start, START, 0)):
            for place, seed in zip(places, seeds, strict=True):
                self._apart[place] = self.game.new(self.players, seed)
            return
        dice = array("Q", [0]) * self._count
        for place, seed in zip(places, seeds, strict=True):
            dice[place] = seeded(seed)
            self._apart.pop(place, None)

        def one(place: int) -> None:
            self.put(place, self.game.new(self.players, seeds[places.index(place)]))

        every = len(places) == self._count
        for run in [range(self._count)] if every else (range(n, n + 1) for n in places):
            self._each("reseed", run, one, {"dice": dice})

    def select(self, places: Iterable[int]) -> Batch:
        """Copies of these positions, which may be repeated."""
        places = numbers(places)
        if places and not 0 <= min(places) <= max(places) < self._count:
            raise IndexError("The batch has no such position.")
        batch = Batch(self.game, self.players, len(places), self.library)
        if batch._packed and self._packed:
            batch._packed.copy(self._packed, places)
        if apart := self._apart:
            batch._apart = {new: apart[old] for new, old in enumerate(places) if old in apart}
        return batch

    def turns(self) -> tuple[Numbers, Numbers]:
        """Who must act in each position, and among how many actions."""
        players, counts = zeros(self._count), zeros(self._count)

        def one(place: int, state: State) -> None:
            players[place], counts[place] = state.player, len(state.legal_actions())

        self.each("turns", one, players=players, counts=counts)
        return players, counts

    def actions(self) -> Actions:
        starts = array("q", itertools.accumulate(self.turns()[1], initial=0))
        indexes = zeros(starts[-1])

        def one(place: int, state: State) -> None:
            indexes[starts[place] : starts[place + 1]] = array("q", state.legal_actions())

        self.each("actions", one, starts=starts, indexes=indexes)
        return Actions(starts, indexes)

    def step(self, actions: Iterable[int]) -> None:
        """Make one move in each position, by its index, or none for -1."""
        indexes = self._one_each(actions)

        def one(place: int, state: State) -> None:
            if indexes[place] != -1:
                state.apply(indexes[place])
                self.put(place, state)

        self.each("step", one, indexes=indexes)

    def children(self) -> tuple[Batch, Actions]:
        """What each action of each position leads to. `reseed` first, or the dice are foreseen."""
        found = starts, indexes = self.actions()
        spans = enumerate(itertools.pairwise(starts))
        batch = self.select(itertools.chain(*[[n] * (end - start) for n, (start, end) in spans]))
        batch.step(indexes)
        return batch, found

    def reseed(self, seed: int) -> None:
        """Give each position other chance to come."""
        seed = seeded(seed, "batch dice")
        dice = array("Q", [derived(seed, place) for place in range(self._count)])
        self.each("reseed", lambda n, state: self.put(n, with_dice(state, dice[n])), dice=dice)

    def play(self, seed: int, moves: int = limits.MOVES) -> None:
        """Make so many random moves in each position, or by default play it to the end."""
        seed = seeded(seed, "batch moves")

        def one(place: int, state: State) -> None:
            luck = Dice(derived(seed, place))
            for _ in range(moves):
                if state.over:
                    break
                state.apply(luck.pick(state.legal_actions()))
            self.put(place, state)

        self.each("play", one, seed=seed, moves=moves)

    def judge(self, term: Term, seats: Iterable[int] | int | None = None) -> Numbers:
        """A term of `rules.expression`, with `me` as each seat given, or as the acting player.

        It gives a number, a flag, a row or a player, or else a list of them that is always as long.
        """
        if isinstance(seats, int):
            seats = array("q", [seats]) * self._count
        seats = self.turns()[0] if seats is None else self._one_each(seats)
        if not seats:
            return seats
        if not -1 <= min(seats) <= max(seats) < self.players:
            raise ValueError(f"The seats are 0 to {self.players - 1}.")
        engine = engine_of(self.game)

        def asked(place: int, state: State) -> list[int]:
            me, choices = seats[place], len(state.legal_actions())
            value = engine.ask(term, values_of(state), None if me < 0 else me, state.over, choices)
            return [-1 if one is None else one for one in (value if is_list else [value])]

        def one(place: int, state: State) -> None:
            if len(found := asked(place, state)) != width:
                raise ValueError("The term gives lists of different lengths.")
            values[place * width : (place + 1) * width] = array("q", found)

        is_list = term.type.kind in ("list", "amounts")
        if (term.type.item or term.type).kind == "text" or (term.type.item or term.type).item:
            raise TypeError(f"A batch cannot judge {term.type}.")
        width = (
            len(term.args) if term.op == "list" else len(asked(0, self.state(0))) if is_list else 1
        )
        values, compiled = zeros(width * self._count), self.library and engine.backend.terms([term])
        fields = {"seats": seats, "width": width if is_list else -1, "values": values}
        self.each("judge" if compiled else "", one, term=compiled[0] if compiled else 0, **fields)
        return values

    def results(self) -> tuple[Numbers, Numbers]:
        """By position and then seat: the scores, and 1 for those who win if the game ends there."""
        scores, wins = zeros(self._count * self.players), zeros(self._count * self.players)

        def one(place: int, state: State) -> None:
            standings, first = standings_of(state), place * self.players
            scores[first : first + self.players] = array("q", standings.scores)
            for seat in standings.winners:
                wins[first + seat] = 1

        self.each("results", one, scores=scores, wins=wins)
        return scores, wins

    def each(self, job: str, one: Callable[[int, State], None], **fields: Any) -> None:
        """Do a job of native/runtime, whose struct has these fields, or else `one` in its stead."""
        self._each(job, range(self._count), lambda place: one(place, self.state(place)), fields)

    def _each(self, job: str, places: range, one: Callable[[int], None], fields: Any) -> None:
        undone = self._packed.undone_by(job, places, fields) if self._packed and job else places
        for place in undone:
            one(place)

    def _one_each(self, given: Iterable[int]) -> Numbers:
        if len(found := numbers(given)) != self._count:
            raise ValueError(f"Give one for each of the {self._count} positions, not {len(found)}.")
        return found
