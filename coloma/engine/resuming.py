"""Open a saved game: rebuild its own rules, then play its moves again."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from coloma.document.errors import Location, error
from coloma.document.files import PathLike
from coloma.document.json_reader import read_json
from coloma.document.nodes import Node, kind_of
from coloma.engine.game import Game
from coloma.engine.saves import CHECKED_KEYS, FORMAT, checksum
from coloma.engine.state import State
from coloma.engine.stepper import Stepper
from coloma.loading.origin import Rules
from coloma.system import collector


class Opened(NamedTuple):
    state: State
    seats: list[str]
    """Who sat where, if the command line wrote the save."""


class Saved(NamedTuple):
    """A save that is whole, though a rule may fail on its last move or after it."""

    game: Game
    players: int
    seed: int
    seats: list[str]
    log: str


def resume(path: PathLike) -> State:
    """Open a saved game under the rules it was played with. A damaged one is a `RulesError`."""
    return open_save(path).state


def open_save(path: PathLike) -> Opened:
    game, players, seed, seats, log = read_save(path)
    stepper = Stepper.new(game._machine, players, seed)
    for place in log:
        stepper.take(ord(place))
    stepper.settle()
    return Opened(State(game, seed, stepper.pause), seats)


@collector.resting()
def read_save(path: PathLike) -> Saved:
    saved = read_json(Path(path))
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
        game._seats(players)
    except ValueError as problem:
        raise error(saved["players"].at, f"This save is damaged. {problem}") from None
    log = _log(game, players, seed, saved["moves"].items)
    if saved["checksum"].value != checksum(saved.plain()):
        raise error(
            saved["checksum"].at,
            "This save is damaged: its seed, moves or rules have been changed since it was"
            " written, or a tool has sorted the keys of its rules.",
        )
    seats = [seat.text for seat in saved["seats"].items] if "seats" in saved else []
    return Saved(game, players, seed, seats, log)


def _log(game: Game, players: int, seed: int, moves: list[Node]) -> str:
    """The last move is looked up but not made, since it may be one that makes a rule fail."""
    if not moves:
        return ""
    stepper = Stepper.new(game._machine, players, seed)
    for number, move in enumerate(moves[:-1], 1):
        stepper.take(_place(stepper, move, number))
    return stepper.log + chr(_place(stepper, moves[-1], len(moves)))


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
    names, name = stepper.names(), move.option(key)
    if name not in names:
        raise damaged(move[key].at, f"is {name!r:.60}, which is not possible at that point")
    return names.index(name)
