"""The arguments that several commands share."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from coloma.cli.terminal import wrong_call
from coloma.document.errors import RulesError
from coloma.engine import Game
from coloma.loading.origin import Origin, find_origin
from coloma.system import collector

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A shipped game's name, or a game's folder or file.")
]
Variants = Annotated[
    list[str] | None,
    typer.Option("--variant", metavar="V", help="A variant's name or file. May be repeated."),
]


def _short(seed: int | None) -> int | None:
    if seed and abs(seed) >= 10**19:
        raise typer.BadParameter("A seed has at most 19 digits.")
    return seed


Seed = Annotated[
    int | None, typer.Option(callback=_short, metavar="N", help="Makes a run repeatable.")
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="N", help="Processes to use; one per core if left out."),
]
SaveIn = Annotated[
    Path, typer.Option(metavar="DIR", file_okay=False, help="Where a failing game is saved.")
]


def find(game: str, variants: list[str] | None) -> Origin:
    """Naming a game or a variant that does not exist is a wrong call, not a fault in rules."""
    try:
        return find_origin(game, variants or ())
    except RulesError as problem:
        wrong_call(f"{problem.faults[0].at.file}: {problem.faults[0].cause}")


@collector.resting()
def load(game: str, variants: list[str] | None, annexes: Collection[str] = ()) -> Game:
    return Game(find(game, variants).read(annexes))
