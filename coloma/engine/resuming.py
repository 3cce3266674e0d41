"""Open a saved game: rebuild its own rules, then play its moves again."""

from __future__ import annotations

from collections import deque
from pathlib import Path
from typing import NamedTuple

from coloma.document.errors import Location, RulesError, error
from coloma.document.files import PathLike
from coloma.document.json_reader import read_json
from coloma.document.nodes import Node, kind_of
from coloma.document.texts import ON_DISK, Texts
from coloma.engine.game import Game, State, engine_of, state_at
from coloma.engine.saves import CHECKED_KEYS, FORMAT, checksum
from coloma.engine.stepper import Stepper
from coloma.loading.origin import Rules
from coloma.system import collector


class Saved(NamedTuple):
    """A save that is whole, though a rule may fail on its last move or after it."""

    game: Game
    players: int
    seed: int
    log: str
    seats: list[str]
    """Who sat where, if the command line wrote the save."""
    states: list[State]
    """The game at its last decision or its end; if asked for, at each decision before that too."""
    failure: RulesError | None


def resume(path: PathLike) -> State:
    """Open a saved game under the rules it was played with. A damaged one is a `RulesError`."""
    saved = read_save(path)
    if saved.failure:
        raise saved.failure
    return saved.states[-1]


@collector.resting()
def read_save(path: PathLike, every_decision: bool = False, texts: Texts = ON_DISK) -> Saved:
    saved = read_json(Path(path), texts)
    if "format" not in saved:
        raise error(saved.at, "This is not a saved game: it has no 'format'.")
    if (found := _whole(saved["format"], "format")) != FORMAT:
        advice = "Upgrade coloma to open it." if found > FORMAT else "The save is damaged."
        raise error(
            saved["format"].at, f"This release reads format {FORMAT}, not {found}. {advice}"
        )
    for key in (*CHECKED_KEYS, "checksum"):
        if key not in saved:
            raise error(saved.at, f"This save is damaged: it has no '{key}'.")
    players, seed = _whole(saved["players"], "players"), _whole(saved["seed"], "seed")
    game = Game(Rules(saved["rules"]))
    try:
        engine_of(game).player_count(players)
    except ValueError as problem:
        raise error(saved["players"].at, f"This save is damaged. {problem}") from None
    states: deque[State] = deque(maxlen=None if every_decision else 1)
    log, failure = _play(game, players, seed, saved["moves"].items, states)
    if saved["checksum"].value != checksum(saved.plain()):
        raise error(
            saved["checksum"].at,
            "This save is damaged: its seed, moves or rules have been changed since it was"
            " written, or a tool has sorted the keys of its rules.",
        )
    seats = [seat.text for seat in saved["seats"].items] if "seats" in saved else []
    return Saved(game, players, seed, log, seats, list(states), failure)


def _play(
    game: Game, players: int, seed: int, moves: list[Node], states: deque[State]
) -> tuple[str, RulesError | None]:
    """Gives the log, and any failure that comes once every move has been found."""
    log = ""
    try:
        stepper = Stepper.new(engine_of(game), players, seed)
        for number, move in enumerate(moves, 1):
            if stepper.asking:
                states.append(state_at(game, stepper, seed))
            log += chr(_place(stepper, move, number))
            stepper.take(ord(log[-1]))
        stepper.settle()
        states.append(state_at(game, stepper, seed))
    except RulesError as problem:
        if len(log) < len(moves):
            raise
        return log, problem
    return log, None


def _whole(node: Node, key: str) -> int:
    if type(node.value) is not int:
        cause = f"'{key}' must be a whole number, not {kind_of(node.value)}"
        raise error(node.at, f"This save is damaged: {cause}.")
    return node.value


def _place(stepper: Stepper, move: Node, number: int) -> int:
    def damaged(at: Location, cause: str) -> Exception:
        return error(at, f"This save is damaged: move {number} {cause}.")

    if stepper.over:
        raise damaged(move.at, "comes after the end of the game")
    key = "chance" if stepper.by_chance else "move"
    if key not in move or not (stepper.by_chance or move.option("seat") == stepper.player):
        due = "a chance outcome" if stepper.by_chance else f"a move by seat {stepper.player}"
        raise damaged(move.at, f"should be {due}")
    if (place := stepper.place_of(name := move.option(key))) is None:
        raise damaged(move[key].at, f"is {name!r:.60}, which is not possible at that point")
    return place
