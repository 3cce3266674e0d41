from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from coloma.cli.options import GameName, Variants, find
from coloma.cli.terminal import say, wrong_call
from coloma.system.writing import cannot_write


def command(
    game: GameName = "coloma",
    variant: Variants = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where, if not in the game's `schemas`.")
    ] = None,
) -> None:
    """Write the JSON Schemas that give an editor a game's words, and say how to use them."""
    from coloma.authoring import editor

    origin = find(game, variant)
    if variant and out is None:
        wrong_call("Schemas that know a variant's words need a folder of their own: give --out.")
    paths = editor.schema_paths(origin.game, out)
    try:
        editor.write_schemas(origin.read(), paths)
    except OSError as problem:
        wrong_call(cannot_write(problem))
    rule_file = origin.game / "game.yaml" if origin.game.is_dir() else origin.game
    say("The schemas are up to date. Start each of the game's files with:")
    say(editor.tie(rule_file, paths.game).rstrip())
    say("Start a variant in the current folder with:")
    say(editor.tie(Path("variant.yaml"), paths.variant).rstrip())
