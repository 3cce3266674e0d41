from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from coloma.cli.options import find
from coloma.cli.terminal import say, wrong_call
from coloma.system.text import shell_words
from coloma.system.writing import cannot_write


def command(
    path: Annotated[
        Path | None,
        typer.Argument(metavar="PATH", help="The file to write; for a game, a file or a folder."),
    ] = None,
    game: Annotated[bool, typer.Option("--game", help="Start a game, not a variant.")] = False,
    of: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="The game that the variant changes, if not coloma."),
    ] = None,
    from_box: Annotated[
        bool, typer.Option("--from-box", help="List every stand-in value, to correct from a box.")
    ] = False,
) -> None:
    """Start a variant or a game. Nothing is overwritten."""
    from coloma.authoring.starters import new_game, new_variant

    if game and (of or from_box):
        wrong_call("--of and --from-box are for a variant, so they do not go with --game.")
    if path is None and not from_box:
        wrong_call("Name the file to write, as in: coloma new house-rules.yaml")
    path = path or Path("my-box.yaml")
    try:
        if game:
            written, words = new_game(path), [str(path)]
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
