from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

_SEAT = "Show the secrets of one seat: its name, or its number from 0."


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    seat: Annotated[str | None, typer.Option("--seat", metavar="SEAT", help=_SEAT)] = None,
) -> None:
    """Narrate a saved game, and show where it stands or how it ended."""
    from coloma.cli.playing.replaying import replay

    replay(file, seat)
