from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from coloma.cli.options import Seed, Variants, load
from coloma.cli.terminal import wrong_call

_GAME = "A shipped game's name, a game's folder or file, or a .json save. The default is coloma."
_SEATS = (
    "Who plays, in seat order: human, random, greedy, mcts, mcts:N, expert or module:object, with"
    " commas between. The default is you against bots."
)


def command(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=_GAME)] = None,
    variant: Variants = None,
    seats: Annotated[str | None, typer.Option(metavar="A,B,...", help=_SEATS)] = None,
    seed: Seed = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game in this file as it goes.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    free_undo: Annotated[
        bool, typer.Option("--free-undo", help="Let undo take back moves that showed something.")
    ] = False,
) -> None:
    """Play a game at the terminal, with any mix of people and bots."""
    from coloma.cli.playing import launching

    if game and game.lower().endswith(".json") and not resume:
        resume = Path(game)
        game = None
    if not resume:
        launching.begin(load(game or "coloma", variant), seats, seed, save, free_undo)
    elif variant or seed is not None:
        wrong_call("A save has its own rules and seed. Leave out --variant and --seed.")
    else:
        launching.resume(resume, game, seats, save, free_undo)
