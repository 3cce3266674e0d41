"""Walk through a game one decision or chance at a time, with the dice in the caller's hands."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from coloma.compiler.layout import DICE, NOTES, SEATED
from coloma.compiler.program import CHANCE, THE_END, Point, Position
from coloma.document.errors import RulesError
from coloma.engine import dice
from coloma.engine.actions import Action, IllegalAction
from coloma.engine.core import Engine, Values
from coloma.engine.events import Event, Moved, Rolled, taken_from
from coloma.engine.machine import NOBODY, START, Pause
from coloma.engine.refusals import Refusal
from coloma.language import steps
from coloma.language.terms import Term

_ACTIONS_SHOWN = 8


class History(NamedTuple):
    """All that it takes to play a game again. Each character of the log is a place to `take`."""

    players: int
    seed: int
    log: str


class Stepper:
    """It stands at a decision, a chance or the end.

    What happens is added to `events`, a list that the caller may give and may empty. When a rule
    fails, the events run up to a `Failed`, the `RulesError` is raised, and the stepper stays put.
    """

    __slots__ = (
        *("at", "by_chance", "engine", "events", "forced", "log"),
        *("offered", "over", "player", "point", "values"),
    )
    values: Values
    at: Position
    offered: list[Any]
    """The legal actions, or the outcomes of chance. Empty at the end."""
    player: int
    """`NOBODY` at a chance and at the end."""
    log: str
    point: Point
    over: bool
    by_chance: bool
    forced: bool
    """Whether ordinary play would make this move without asking."""

    def __init__(self, engine: Engine, pause: Pause, events: list[Event] | None = None) -> None:
        self.engine, self.events = engine, [] if events is None else events
        self._arrive(pause)

    @classmethod
    def new(
        cls, engine: Engine, players: int, seed: int, events: list[Event] | None = None
    ) -> Stepper:
        """At the start of a game."""
        return cls._begun(engine, engine.start(players, seed), START, events)

    @classmethod
    def running(
        cls, engine: Engine, entry: int, values: Values, me: int, events: list[Event] | None = None
    ) -> Stepper:
        """At the start of the effects that `engine.entry` has compiled, with these values."""
        return cls._begun(engine, values[:], (entry, THE_END, me), events)

    @classmethod
    def restored(cls, engine: Engine, values: Values, at: Position, log: str = "") -> Stepper:
        """At a decision or an end where another stood."""
        point = engine.points[at[0]]
        if not isinstance(point.step, steps.Decision):
            return cls(engine, (values, at, [], NOBODY, log))
        actions = engine.machine.legal_actions(values, at)
        return cls(engine, (values, at, actions, at[point.player], log))

    @classmethod
    def _begun(cls, engine: Engine, s: Values, at: Position, events: list[Event] | None) -> Stepper:
        events = [] if events is None else events
        return cls(engine, _run(engine, events, s, at, "", None, True), events)

    def _arrive(self, pause: Pause) -> None:
        self.values, self.at, self.offered, self.player, self.log = pause
        self.point = point = self.engine.points[self.at[0]]
        self.over, self.by_chance = not self.offered, point.kind == CHANCE
        self.forced = point.automatic and len(self.offered) == 1

    @property
    def pause(self) -> Pause:
        return self.values, self.at, self.offered, self.player, self.log

    def copy(self) -> Stepper:
        """It stands at the same place, and has no events yet."""
        return Stepper(self.engine, self.pause)

    @property
    def players(self) -> int:
        return len(self.values[SEATED])

    @property
    def asking(self) -> bool:
        """Whether ordinary play would ask a player here."""
        return self.player != NOBODY and not self.forced

    def ids(self) -> list[Any]:
        """What is on offer, as a save names it."""
        if isinstance(step := self.point.step, steps.Chance):
            return [self.engine.words.plain(outcome, step.local.type) for outcome in self.offered]
        return [action.id for action in self.offered]

    def place_of(self, name: Any) -> int | None:
        """Where that id is in `offered`. A shuffle asks for each piece, so rows are looked up."""
        step = self.point.step
        if isinstance(step, steps.Chance) and step.local.type.table and isinstance(name, str):
            among, name = (
                self.offered,
                self.engine.words.tables[step.local.type.table].positions.get(name, -1),
            )
        else:
            among = self.ids()
        return among.index(name) if name in among else None

    def situation(self) -> str:
        """The same whenever a game comes back to the same position, whatever its dice."""
        return repr((self.at, self.values[SEATED:]))

    def ask(self, term: Term) -> Any:
        """The term's true value here. `me` is the acting player."""
        me = None if self.player == NOBODY else self.player
        return self.engine.ask(term, self.values, me, self.over, len(self.offered))

    def question(self) -> str:
        return self.engine.question(self.values, self.at)

    def refusals(self) -> list[Refusal]:
        return self.engine.refusals(self.values, self.at, self.offered)

    def illegal(
        self, action: object, refusals: Callable[[], list[Refusal]] = list
    ) -> IllegalAction:
        """The error for a move that is not on offer, with a reason if `refusals` gives one."""
        if self.over:
            return IllegalAction("The game is over.")
        for refusal in refusals() if isinstance(action, int) else ():
            if refusal.action == action:
                return IllegalAction(str(refusal))
        shown = ", ".join(f"'{legal}' ({legal.index})" for legal in self.offered[:_ACTIONS_SHOWN])
        if (more := len(self.offered) - _ACTIONS_SHOWN) > 0:
            shown += f" and {more} more"
        given = f"'{action}'" if isinstance(action, Action) else f"{action!r:.80}"
        return IllegalAction(
            f"{given} is not a legal action now. Seat {self.player} may choose one of"
            f" legal_actions(), or give its index: {shown}."
        )

    def event(self, place: int) -> Moved | Rolled:
        """The event with which taking this place would begin."""
        if isinstance(step := self.point.step, steps.Chance):
            return Rolled(self.offered[place], step.local.type)
        return Moved(self.player, self.offered[place], self.forced)

    def take(self, place: int, stepwise: bool = True) -> None:
        """Go on with what is at this place in `offered`.

        If not `stepwise`, the game's own dice and forced moves follow as in ordinary play, which
        is quicker, and only what the rules note becomes an event.
        """
        self._arrive(self._next(place, self.events, stepwise))

    def after(self, place: int) -> Stepper:
        """Another stepper, one step on, with only the events of that step."""
        events: list[Event] = []
        return Stepper(self.engine, self._next(place, events, True), events)

    def _next(self, place: int, events: list[Event], stepwise: bool) -> Pause:
        s, picked = self.values[:], self.offered[place]
        if stepwise:
            events.append(self.event(place))
        if self.by_chance:
            s[DICE], picked = dice.roll(s[DICE], 1)[0], (picked,)
        return _run(self.engine, events, s, self.at, self.log + chr(place), picked, stepwise)

    def usual(self) -> int:
        """The outcome that the game's own dice give, or the first action."""
        return dice.roll(self.values[DICE], len(self.offered))[1] if self.by_chance else 0

    def settle(self) -> None:
        """Go on to where ordinary play would next ask a player."""
        while self.by_chance or self.forced:
            self.take(self.usual())

    def finish(self, first_outcomes: bool = False) -> None:
        """Go on to the end by first actions, with the game's own dice or else first outcomes."""
        while not self.over:
            self.take(0 if first_outcomes else self.usual())

    def replay(self, log: str, stepwise: bool = True) -> Iterator[Stepper]:
        """Go along a log that begins as its own does, stopping first here and then at each pause.

        Only a log that came from ordinary play, with the game's own dice, may be not `stepwise`.
        """
        yield self
        while len(self.log) < len(log):
            self.take(ord(log[len(self.log)]), stepwise)
            yield self

    def follow(self, log: str, stepwise: bool = True) -> None:
        """Replay without stopping."""
        for _ in self.replay(log, stepwise):
            pass


def _run(
    engine: Engine,
    events: list[Event],
    s: Values,
    at: Position,
    log: str,
    picked: Any,
    stepwise: bool,
) -> Pause:
    try:
        return engine.machine.run(s, at, log, picked, stepwise)
    finally:
        if s[NOTES]:
            events += taken_from(s)


def events_of(engine: Engine, history: History) -> list[Event]:
    """All that happened in a game. If a rule failed, the last event says so."""
    events: list[Event] = []
    with contextlib.suppress(RulesError):
        Stepper.new(engine, history.players, history.seed, events).follow(history.log)
    return events
