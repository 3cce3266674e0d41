"""Begin or resume a game, run its session, and leave it safe however that ends."""

from __future__ import annotations

import contextlib
import os
import sys
from contextlib import closing
from pathlib import Path

import typer

from coloma.cli.playing import keyboard, seats
from coloma.cli.playing.match import Match
from coloma.cli.playing.saving import (
    NotSavedError,
    Saver,
    decisions_in,
    is_free,
    open_named,
    same_rules,
    saved_in,
)
from coloma.cli.playing.session import Session
from coloma.cli.progress import ProgressBar
from coloma.cli.terminal import complain, say, wrong_call
from coloma.engine import Game, rules_of
from coloma.lab.bots import BotError, prepare_bots
from coloma.system.text import shell_words

_NO_OUTPUT = 141  # As the shell reports a closed pipe.


def begin(
    game: Game, seating: str | None, seed: int | None, save: Path | None, free_undo: bool
) -> None:
    names = seats.for_new_game(seating, game)
    bots = seats.bots_for(names)
    repeating = False
    if save and not is_free(save):
        saved = saved_in(save)
        if not saved:
            wrong_call(f"{save} exists, and is not a saved game. Give --save another name.")
        if saved.seats == names and seed in (None, saved.seed) and same_rules(saved.game, game):
            match = Match(decisions_in(saved), names)
            repeating = seed is not None and not match.people
            if not (repeating or match.state.over):
                complain(f"{save} holds this game already, so it goes on from there.")
                _run(match, bots, save, free_undo, resumed=save)
                return
        if not repeating:
            wrong_call(
                f"{save} holds another game, or a finished one. Give --save another name,"
                f" or open that game with: coloma play --resume {shell_words(save)}"
            )
    _run(Match([game.new(len(names), seed)], names), bots, save, free_undo, repeating=repeating)


def resume(
    path: Path, game: str | None, seating: str | None, save: Path | None, free_undo: bool
) -> None:
    saved = open_named(path)
    if game not in (None, name := rules_of(saved.game).document["game"].text):
        wrong_call(f"{path} is a game of {name}, and has its own rules. Leave out '{game}'.")
    names = seats.for_saved_game(seating, saved.seats, saved.players)
    _run(
        Match(decisions_in(saved), names),
        seats.bots_for(names),
        save or path,
        free_undo,
        resumed=path,
    )


def _run(
    match: Match,
    bots: seats.Bots,
    home: Path | None,
    free_undo: bool,
    resumed: Path | None = None,
    repeating: bool = False,
) -> None:
    match.free_undo, saver = free_undo, Saver(match, home)
    if resumed:
        saver.adopt(resumed)
    if home and home != resumed:
        try:
            saver.write(home, replacing=repeating)
        except NotSavedError as problem:
            wrong_call(f"--save: {problem}")
    with closing(ProgressBar()) as bar:
        prepare_bots(match.state.game, match.seats, bar.show)
    session, status, failure = Session(match, bots, saver), 0, ""
    with keyboard.stopping_on_signals():
        try:
            try:
                session.run()
            finally:
                keyboard.ignore_signals()
        except keyboard.Stop as stop:
            status = stop.status
        except BotError as problem:
            status, failure = 1, str(problem)
        except (OSError, SystemExit) as problem:  # Rich turns a closed pipe into an exit.
            status = _NO_OUTPUT
            _discard_output()
            if isinstance(problem, OSError):
                with contextlib.suppress(OSError):
                    complain(f"Cannot print: {problem.strerror}.")
        finally:
            kept = _leave(session, heard=status != _NO_OUTPUT)
    if failure:
        complain(failure)
    raise typer.Exit(status or int(not kept))


def _leave(session: Session, heard: bool) -> bool:
    """Save first and talk afterwards, since there may be nobody left to talk to."""
    match, saver = session.match, session.saver
    over = match.state.over
    # The seed repeats a game among bots, so `coloma play | head` need leave no file behind.
    worth_keeping = not over and (heard or bool(match.people))
    path = None if saver.home else saver.snapshot()
    wanted = bool(saver.home) or (worth_keeping and not path)
    troubles = saver.keep() if wanted else []
    path = saver.home or path
    lines = [f"The seed was {match.seed}."] if over and match.people else []
    if path:
        command = "To tell it again: coloma replay" if over else "To go on: coloma play --resume"
        lines += [f"Saved in {path}.", f"{command} {shell_words(path)}"]
    elif wanted:
        troubles.append("The game could not be saved.")
    try:
        if heard and not over:
            session.screen.hide()
            say()
        for line in lines if heard else ():
            say(line)
    except (OSError, SystemExit):
        heard = False
        _discard_output()
    with contextlib.suppress(OSError, SystemExit):
        for line in troubles + ([] if heard else lines):
            complain(line)
    return bool(path) or not wanted


def _discard_output() -> None:
    """What is still buffered would fail again, noisily, as Python exits."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
