"""The public `Game` and `State`, and the ways from them to the engine and back."""

from __future__ import annotations

import pickle
import random
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from coloma.compiler import failures
from coloma.compiler.layout import FUEL, ROLLED, SEATED
from coloma.compiler.program import Position
from coloma.document.errors import Fault
from coloma.document.files import PathLike
from coloma.document.limits import MOVES, STEPS_PER_MOVE
from coloma.engine.actions import Action, IllegalAction
from coloma.engine.core import Engine, Values, whole_number
from coloma.engine.events import heard, narration
from coloma.engine.knowledge import Moment, Origin
from coloma.engine.machine import START, Pause
from coloma.engine.playouts import Playouts, new_game, playouts
from coloma.engine.refusals import Refusal
from coloma.engine.saves import SaveWriter
from coloma.engine.standings import Standings
from coloma.engine.stepper import History, Stepper
from coloma.loading.origin import GivenFiles, Rules, load_rules, text_origin
from coloma.system import collector
from coloma.system.writing import IfTaken

_LARGEST_SEED = 10**100


class Game:
    """Checked and compiled rules. Get one from `coloma.load`; it never changes."""

    def __init__(self, rules: Rules) -> None:
        self._engine = Engine(rules)
        self._saves = SaveWriter(self._engine)

    @property
    def name(self) -> str:
        """The game's title."""
        return self._engine.rules.name

    @property
    def player_counts(self) -> range:
        """The numbers of players that `new` accepts."""
        return self._engine.rules.player_counts

    @property
    def action_count(self) -> int:
        """Every `action.index` is below this."""
        return self._engine.rules.action_count

    def new(self, players: int | None = None, seed: int | None = None) -> State:
        """Set a game up and run it to its first decision.

        `players` defaults to the fewest allowed. Without a `seed`, one is drawn at random.
        """
        players = self._engine.player_count(players)
        seed = (
            random.SystemRandom().randrange(10**9) if seed is None else whole_number(seed, "seed")
        )
        if abs(seed) > _LARGEST_SEED:
            raise ValueError("A seed has at most 100 digits.")
        start = self._engine.start(players, seed)
        return State(self, seed, self._engine.machine.run(start, START, ""))

    def playouts(self, count: int, players: int | None = None, seed: int | None = None) -> Playouts:
        """Set up and play so many games by random moves, as native code where that pays.

        Raises `RulesError` if a rule fails in one of them.
        """
        start = new_game(self._engine, self._engine.player_count(players))
        return playouts(self._engine, start, count, seed)

    @cached_property
    def _packed(self) -> bytes:
        return zlib.compress(pickle.dumps(self._engine.rules.document))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self._packed,)

    def __deepcopy__(self, _: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self._engine.rules.title}>"


class State:
    """One game, standing at a decision or at its end. `Game.new` and `coloma.resume` give one."""

    # No field is ever changed in place, only replaced: copies share them all.
    __slots__ = ("_actions", "_at", "_game", "_log", "_player", "_seed", "_slots", "over")
    _actions: list[Action]
    over: bool
    """Whether the game has ended. Every loop reads it, so it is stored; do not set it."""

    def __init__(self, game: Game, seed: int | Origin | None, pause: Pause) -> None:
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
        return None if isinstance(self._seed, Origin) else self._seed

    @property
    def player(self) -> int:
        """The seat that must act, from 0; -1 once the game is over."""
        return self._player

    def legal_actions(self) -> list[Action]:
        """What `player` may do. It is empty only when the game is over."""
        return self._actions.copy()

    def refusals(self) -> list[Refusal]:
        """The moves that this decision has but `player` may not make, each with the reason."""
        return engine_of(self._game).explainer.refusals(_moment_of(self))

    def apply(self, action: Action | int) -> None:
        """Make a move, given as an action or its index, and run on to the next decision.

        Raises `IllegalAction`, or `RulesError` if a rule fails. Either way nothing has changed.
        """
        try:
            place = self._actions.index(action)  # type: ignore[arg-type]
        except ValueError:
            raise stepper_of(self).illegal(action, self.refusals) from None
        if (legal := self._actions[place]) is not action:
            self._check_that_it_means(action, legal)
        machine, log = self._game._engine.machine, self._log + chr(place)
        s = self._slots.copy()
        s[ROLLED], take = "", legal.offer.take
        try:
            at = take(s, self._at, legal.picks)
            # Most moves lead straight to a plain decision, and are spared the call to `run`.
            while (point := machine.points[at[0]]).plain and len(log) < MOVES and not s[ROLLED]:
                run, player = point.run, at[point.player]
                if player is None or not (actions := run(s, at)):
                    break
                if len(actions) > 1 or not point.automatic:
                    s[FUEL] = STEPS_PER_MOVE
                    self._slots, self._at, self._log = s, at, log
                    self._actions, self._player = actions, player
                    return
                log, take = log + "\0", actions[0].offer.take
                at = take(s, at, actions[0].picks)
        except failures.FAILURES as problem:
            raise failures.rules_error(problem) from None
        pause = machine.run(s, at, log + s[ROLLED])
        self._slots, self._at, self._actions, self._player, self._log = pause
        self.over = not self._actions

    def _check_that_it_means(self, given: object, legal: Action) -> None:
        """Being equal is not enough: so are `True`, `1.0` and some moves of other games."""
        if isinstance(given, Action) and given.id != legal.id:
            raise IllegalAction(f"'{given}' is an action of another game or variant.")
        try:
            whole_number(given, "action")
        except TypeError:
            raise stepper_of(self).illegal(given, self.refusals) from None

    @property
    def scores(self) -> list[int]:
        """By seat, each player's own: final once the game is over, and running until then."""
        return engine_of(self._game).scores(self._slots)

    @property
    def winners(self) -> list[int]:
        """The winning seats: none until the game is over, and none if everyone has lost."""
        return standings_of(self).winners if self.over else []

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
        return _restore, (self._game, self._seed, self._slots, self._at, self._log)

    def view(self, seat: int) -> dict[str, Any]:
        """What a seat knows, as JSON-ready data. Each piece or value that it does not is "?"."""
        seat, engine = self._seat(seat), engine_of(self._game)
        known, unplaced = engine.knowledge.known(_moment_of(self), seat)
        question = engine.question(self._slots, self._at, known) if seat == self._player else None
        heading = {"seat": seat, "player": self._player, "over": self.over, "question": question}
        somewhere = unplaced and engine.secrets.named(unplaced, self._slots)
        return (
            heading
            | engine.secrets.view(known)
            | ({"somewhere_in": somewhere} if somewhere else {})
        )

    def sample(self, seat: int, seed: int | None = None) -> State:
        """A state that some game could have reached while looking the same to `seat` throughout.

        Future chance is drawn anew too. It has no past, so it cannot be saved or narrated.
        """
        seed = random.getrandbits(64) if seed is None else whole_number(seed, "seed")
        seat, moment, game = self._seat(seat), _moment_of(self), self._game
        pause = game._engine.knowledge.sample(moment, seat, seed)
        return State(game, Origin(moment, seat, seed), pause)

    def playouts(self, count: int, seed: int | None = None) -> Playouts:
        """Finish so many copies of this game by random moves, each with chance of its own.

        What is hidden stays as it is, so a fair bot plays out a `sample`.
        """
        return playouts(self._game._engine, stepper_of(self).pause, count, seed)

    def evaluate(self, expression: str) -> Any:
        """The value of a rule expression, secrets included: rows by id, players by seat.

        Raises `RulesError` if the expression is faulty.
        """
        if not isinstance(expression, str):
            raise TypeError(f"An expression is a string, not {expression!r:.80}.")
        engine = engine_of(self._game)
        term = engine.expression(expression)
        return engine.words.plain(stepper_of(self).ask(term), term.type)

    def story(self, seat: int | None = None) -> list[str]:
        """What has happened so far, line by line, as a seat saw it or else as an onlooker did."""
        seat = None if seat is None else self._seat(seat)
        players, seed, log = history_of(self)
        stepper = Stepper.new(engine_of(self._game).narrated, players, seed)
        stepper.follow(log)
        return heard(narration(stepper.events, stepper.engine.words.player_names), seat)

    def save(self, path: PathLike) -> None:
        """Write the rules and every move to a file, atomically. `coloma.resume` opens it."""
        write_save(self._game, history_of(self), path)

    def _seat(self, seat: int) -> int:
        if not 0 <= (seat := whole_number(seat, "seat")) < self.players:
            raise ValueError(f"There is no seat {seat}: the seats are 0 to {self.players - 1}.")
        return seat

    def __repr__(self) -> str:
        now = f"over, scores {self.scores}" if self.over else f"seat {self._player} to act"
        return f"<State of {self._game.name}: {self.players} players, {now}>"


def _moment_of(state: State) -> Moment:
    pause = state._slots, state._at, state._actions, state._player, state._log
    return Moment(pause, state._seed if isinstance(state._seed, Origin) else None)


def _restore(
    game: Game, seed: int | Origin | None, values: Values, at: Position, log: str
) -> State:
    return state_at(game, Stepper.restored(game._engine, values, at, log), seed)


@lru_cache(maxsize=16)
@collector.resting()
def _unpack(packed: bytes) -> Game:
    """A process compiles a pickled game once, however many of its states arrive."""
    game = Game(Rules(pickle.loads(zlib.decompress(packed))))
    game._packed = packed
    return game


@collector.resting()
def load(game: PathLike = "coloma", variants: Iterable[PathLike] = ()) -> Game:
    """Load a shipped game by name, or a game's folder or file, with variants applied in order.

    Raises `RulesError` if the rules are faulty.
    """
    return Game(load_rules(game, variants))


@collector.resting()
def loads(game: str | GivenFiles, variants: Iterable[str] | GivenFiles = ()) -> Game:
    """Load a game from YAML text, or from file names with their text, with variants given alike.

    A sheet is one of those files, as text or bytes. No file is read but those that ship with
    coloma. Raises `RulesError` if the rules are faulty.
    """
    return Game(text_origin(game, variants).read())


def engine_of(game: Game) -> Engine:
    return game._engine


def rules_of(game: Game) -> Rules:
    return game._engine.rules


def values_of(state: State) -> Values:
    return state._slots


def standings_of(state: State) -> Standings:
    return state._game._engine.standings(state._slots)


def history_of(state: State) -> History:
    if not isinstance(state._seed, int):
        raise ValueError("A sample has no past to save or tell. Use the state it came from.")
    return History(state.players, state._seed, state._log)


def known_to(state: State, seat: int | None) -> Values:
    """The values, with `HIDDEN` for all that the seat, or else an onlooker, does not know."""
    return state._game._engine.knowledge.known(_moment_of(state), seat)[0]


def reveals(before: State, after: State, seat: int | None) -> bool:
    """Whether play from one state to a later one showed the seat what it could not foretell."""
    lessons = before._game._engine.knowledge.lessons
    return lessons(_moment_of(before), seat) != lessons(_moment_of(after), seat)


def hints_to(state: State, seat: int) -> list[Fault]:
    """Where the rules have so far let a secret slip to the seat."""
    return state._game._engine.knowledge.hints(_moment_of(state), seat)


def origin_of(state: State) -> int | Origin | None:
    """What `state_at` needs for a state that play has reached from this one."""
    return state._seed


def stepper_of(state: State) -> Stepper:
    """A stepper that stands where the state does, and goes its own way from there."""
    pause = state._slots, state._at, state._actions, state._player, state._log
    return Stepper(state._game._engine, pause)


def state_at(game: Game, stepper: Stepper, seed: int | Origin | None) -> State:
    """The stepper must run `engine_of(game)`, and not stand at a chance."""
    assert stepper.engine is game._engine
    return State(game, seed, stepper.pause)


def write_save(
    game: Game,
    history: History,
    path: PathLike,
    seats: Sequence[str] = (),
    if_taken: IfTaken = "replace",
) -> Path:
    """The log may end with a step that makes a rule fail. `seats` says who played."""
    return game._saves.write(history, path, seats, if_taken)


def save_text(game: Game, history: History, seats: Sequence[str], more: Mapping[str, Any]) -> str:
    """What `write_save` would write, with a tool's own entries added."""
    return game._saves.text(history, seats, more)
