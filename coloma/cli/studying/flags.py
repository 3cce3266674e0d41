"""The flags of `simulate` and `compare`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

DEFAULT_GAMES = 200

_SEATS = "Bots, with commas: random, greedy, mcts, mcts:200 or module:object. Default: four greedy."
Seats = Annotated[str | None, typer.Option(metavar="BOTS", help=_SEATS)]
Games = Annotated[int, typer.Option(min=1, max=10**8, metavar="N", help="How many games to play.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object in place of tables.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write one row for each game.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report with charts.")]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Let --csv and --html replace existing files.")
]


class Asked(NamedTuple):
    seats: str | None
    games: int
    seed: int | None
    jobs: int | None
    scheduler: str | None
    json: bool
    csv: Path | None
    html: Path | None
    overwrite: bool
    save_in: Path
