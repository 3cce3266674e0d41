"""A game in progress."""

from __future__ import annotations

import operator
import random
from typing import TYPE_CHECKING, Any

from coloma.compiler import runtime
from coloma.compiler.layout import FUEL, ROLLED, SEATED, Slots
from coloma.compiler.program import Position
from coloma.document.errors import RulesError, error
from coloma.document.files import PathLike
from coloma.document.limits import MOVES, STEPS_PER_MOVE
from coloma.engine import saves
from coloma.engine.actions import Action, IllegalAction
from coloma.engine.machine import NOBODY, Pause
from coloma.engine.refusals import Refusal
from coloma.engine.stepper import Stepper
from coloma.language.steps import Decision
from coloma.language.terms import Term

if TYPE_CHECKING:
    from coloma.engine.game import Game


class State:
    """One game, standing at a decision or at its end. `Game.new` and `coloma.resume` give one."""

    # No field is ever changed in place, only replaced: copies share them all.
    __slots__ = ("_actions", "_at", "_game", "_log", "_player", "_seed", "_slots", "over")
    _actions: list[Action]
    over: bool
    """Whether the game has ended. Every loop reads it, so it is stored; do not set it."""

    def __init__(self, game: Game, seed: int | None, pause: Pause) -> None:
        self._game, self._seed = game, seed
        self._slots, self._at, self._actions, self._player, self._log = pause
        self.over = not self._actions

    @property
    def game(self) -> Game:
        return self._game

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self._slots[SEATED])

    @property
    def seed(self) -> int | None:
        """The seed that the game began with; None for a sample."""
        return self._seed

    @property
    def player(self) -> int:
        """The seat that must act, from 0; -1 once the game is over."""
        return self._player

    def legal_actions(self) -> list[Action]:
        """What `player` may do. It is empty only when the game is over."""
        return self._actions.copy()

    def refusals(self) -> list[Refusal]:
        """The moves that this decision has but `player` may not make, each with the reason."""
        return self._game._refusals.at(self._slots, self._at, self._actions)

    def apply(self, action: Action | int) -> None:
        """Make a move, given as an action or its index, and run on to the next decision.

        Raises `IllegalAction`, or `RulesError` if a rule fails. Either way nothing has changed.
        """
        try:
            place = self._actions.index(action)  # type: ignore[arg-type]
        except ValueError:
            raise self._refusal(action) from None
        if (legal := self._actions[place]) is not action:
            self._check_that_it_means(action, legal)
        machine, log = self._game._machine, self._log + chr(place)
        s = self._slots.copy()
        s[ROLLED], take = "", legal._offer.take
        try:
            at = take(s, self._at, legal._picks)
            # Most moves lead straight to a plain decision, and are spared the call to `advance`.
            while (point := machine.points[at[0]]).plain and len(log) < MOVES and not s[ROLLED]:
                run, player = point.run, at[point.player]
                if player is None or not (actions := run(s, at)):
                    break
                if len(actions) > 1 or not point.automatic:
                    s[FUEL] = STEPS_PER_MOVE
                    self._slots, self._at, self._log = s, at, log
                    self._actions, self._player = actions, player
                    return
                log, take = log + "\0", actions[0]._offer.take
                at = take(s, at, actions[0]._picks)
        except runtime.FAILURES as problem:
            raise runtime.rules_error(problem) from None
        pause = machine.advance(s, at, log + s[ROLLED])
        self._slots, self._at, self._actions, self._player, self._log = pause
        self.over = not self._actions

    def _check_that_it_means(self, given: object, legal: Action) -> None:
        """Being equal is not enough: so are `True`, `1.0` and some moves of other games."""
        if isinstance(given, Action) and given._name != legal._name:
            raise IllegalAction(f"'{given}' is an action of another game or variant.")
        try:
            _as_index(given)
        except TypeError:
            raise self._refusal(given) from None

    def _refusal(self, action: object) -> IllegalAction:
        if self.over:
            return IllegalAction("The game is over.")
        for refusal in self.refusals() if isinstance(action, int) else ():
            if refusal.action == action:
                return IllegalAction(str(refusal))
        shown = ", ".join(f"'{legal}' ({legal.index})" for legal in self._actions[:8])
        more = f" and {len(self._actions) - 8} more" if len(self._actions) > 8 else ""
        given = f"'{action}'" if isinstance(action, Action) else f"{action!r:.80}"
        return IllegalAction(
            f"{given} is not a legal action now. Seat {self._player} may choose one of"
            f" legal_actions(), or give its index: {shown}{more}."
        )

    @property
    def scores(self) -> list[int]:
        """By seat: final once the game is over, and running totals until then."""
        return [standing[0] for standing in self._standings()]

    @property
    def winners(self) -> list[int]:
        """The winning seats, several if they share the win; none until the game is over."""
        standings = self._standings() if self.over else []
        return [seat for seat, standing in enumerate(standings) if standing == max(standings)]

    def _standings(self) -> list[tuple[int, ...]]:
        standing = self._game._function(self._game._rules.standing)
        return [standing(self._slots, seat, self.over, 0, None) for seat in range(self.players)]

    def copy(self) -> State:
        """An independent state with the same future, chance included."""
        twin = State.__new__(State)
        twin._game, twin._seed, twin._slots = self._game, self._seed, self._slots
        twin._at, twin._actions, twin._player = self._at, self._actions, self._player
        twin._log, twin.over = self._log, self.over
        return twin

    __copy__ = copy

    def __deepcopy__(self, _: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._game, self._seed, self._slots, self._at, self._player, self._log)

    def view(self, seat: int) -> dict[str, Any]:
        """What a seat may know, as JSON-ready data. Each hidden piece or value is "?"."""
        seat = self._seat(seat)
        question = self._question() if seat == self._player else None
        heading = {"seat": seat, "player": self._player, "over": self.over, "question": question}
        return heading | self._game._secrets.view(self._slots, seat)

    def _question(self) -> str:
        point = self._game._machine.points[self._at[0]]
        assert isinstance(point.step, Decision)
        ask = self._game._function(point.step.question, tuple(point.names))
        try:
            return str(ask(self._game._secrets.masked(self._slots, self._player), *self._at[2:]))
        except RulesError as problem:
            ask(self._slots, *self._at[2:])  # If this fails too, the secrets are not to blame.
            cause = "This question works with a value that the player may not see."
            raise error(problem.faults[0].at, cause) from None

    def sample(self, seat: int, seed: int | None = None) -> State:
        """A full state that looks the same to `seat`, with all else, and future chance, drawn anew.

        It has no past, so it cannot be saved or narrated.
        """
        seed = random.getrandbits(64) if seed is None else whole_number(seed, "seed")
        slots, actions = self._game._sampler.sample(
            self._slots, self._at, self._actions, self._seat(seat), seed
        )
        return State(self._game, None, (slots, self._at, actions, self._player, ""))

    def evaluate(self, expression: str) -> Any:
        """The value of a rule expression, secrets included: rows by id, players by seat.

        Raises `RulesError` if the expression is faulty.
        """
        if not isinstance(expression, str):
            raise TypeError(f"An expression is a string, not {expression!r:.80}.")
        term = self._game._expression(expression)
        return self._game._rules.words.plain(self._ask(term), term.type)

    def _ask(self, term: Term, before: Slots | None = None) -> Any:
        me = None if self.over else self._player
        ask = self._game._function(term)
        return ask(self._slots, me, self.over, len(self._actions), before and before[:])

    def story(self, seat: int | None = None) -> list[str]:
        """What has happened so far, line by line, as a seat saw it or else as an onlooker did."""
        seat = None if seat is None else self._seat(seat)
        stepper = Stepper.new(self._game._observed_machine, self.players, self._true_seed())
        for place in self._log:
            stepper.take(ord(place))
        return [heard for line in stepper.lines if (heard := line.heard_by(seat))]

    def save(self, path: PathLike) -> None:
        """Write the rules and every move to a file, atomically. `coloma.resume` opens it."""
        saves.write(self, path)

    def _true_seed(self) -> int:
        if self._seed is None:
            raise ValueError("A sample has no past to save or tell. Use the state it came from.")
        return self._seed

    def _seat(self, seat: int) -> int:
        if not 0 <= (seat := whole_number(seat, "seat")) < self.players:
            raise ValueError(f"There is no seat {seat}: the seats are 0 to {self.players - 1}.")
        return seat

    def __repr__(self) -> str:
        now = f"over, scores {self.scores}" if self.over else f"seat {self._player} to act"
        return f"<State of {self._game.name}: {self.players} players, {now}>"


def _as_index(value: Any) -> int:
    if isinstance(value, bool):
        raise TypeError
    return operator.index(value)


def whole_number(value: Any, what: str) -> int:
    try:
        return int(_as_index(value))
    except TypeError:
        raise TypeError(f"The {what} must be a whole number, not {value!r:.80}.") from None


def _restore(
    game: Game, seed: int | None, slots: Slots, at: Position, player: int, log: str
) -> State:
    actions = [] if player == NOBODY else game._machine.legal_actions(slots, at)
    return State(game, seed, (slots, at, actions, player, log))
