from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from coloma.cli.options import find
from coloma.cli.terminal import say, wrong_call
from coloma.document import files
from coloma.document.errors import suggest
from coloma.system.text import shell_words
from coloma.system.writing import cannot_write


def command(
    path: Annotated[
        Path | None,
        typer.Argument(metavar="PATH", help="The file to write; for a game, a file or a folder."),
    ] = None,
    game: Annotated[bool, typer.Option("--game", help="Start a game, not a variant.")] = False,
    copy: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="Start a game as a copy of a shipped one."),
    ] = None,
    of: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="The game that the variant changes, if not coloma."),
    ] = None,
    from_box: Annotated[
        bool, typer.Option("--from-box", help="List every stand-in value, to correct from a box.")
    ] = False,
) -> None:
    """Start a variant or a game. Nothing is overwritten."""
    from coloma.authoring.starters import copy_of_game, new_game, new_variant

    game = game or copy is not None
    if game and (of or from_box):
        hint = f" To start from a copy of that game, write --from {of}." if of and not copy else ""
        flag = "--game" if copy is None else "--from"
        wrong_call(f"--of and --from-box are for a variant, so they do not go with {flag}.{hint}")
    if path is None and not from_box:
        wrong_call("Name the file to write, as in: coloma new house-rules.yaml")
    path = path or Path("my-box.yaml")
    try:
        if copy is not None:
            written, words = copy_of_game(path, _shipped(copy, path)), [_as_typed(path)]
        elif game:
            written, words = new_game(path), [_as_typed(path)]
        else:
            new_variant(path, origin := find(of or "coloma", []), from_box)
            written, words = path, [of or "coloma", "--variant", str(path)]
    except FileExistsError as problem:
        wrong_call(f"{problem.filename or path} already exists. Choose another name.")
    except OSError as problem:
        wrong_call(cannot_write(problem, path))
    say(f"Wrote {written}. Edit it, then try:")
    for name in ("check", "test", "play") if game else ("check", "diff", "test", "play"):
        say(f"  coloma {name} {shell_words(*words)}")
    if not game:
        say(f"The rules that it changes are in {origin.game}")


def _shipped(name: str, path: Path) -> Path:
    games = files.shipped_games()
    if name not in games:
        hint = suggest(name, games) or f" They are {', '.join(games)}."
        wrong_call(f"--from takes a shipped game, and '{name}' is none.{hint}")
    if games[name].is_dir() and files.is_yaml(path):
        wrong_call(f"{name} is several files. Name a folder for them, such as {path.stem}.")
    return games[name]


def _as_typed(path: Path) -> str:
    """A shipped name wins over a folder of that name."""
    return f"./{path}" if str(path) in files.shipped_games() else str(path)
