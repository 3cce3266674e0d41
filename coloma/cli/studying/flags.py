"""The flags that every study takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from coloma.cli.options import Jobs, SaveIn, Seed

USUAL_GAMES = 200
_SEATS = (
    "Bots, with commas: random, greedy, mcts, mcts:200, expert, expert:quick or module:object."
    " Default: four expert:quick, or for under 100 games four greedy."
)
_GAMES = f"How many games to play. Default: {USUAL_GAMES}, or fewer to appraise a large game."
_STALL = "Cut a game short after this many decisions. Default: 2,000, or more in a long game."
_SCHEDULER = "Play on the Dask cluster at this address."
_JSON = "Print one JSON object in place of tables."
_OVERWRITE = "Let --csv and --html replace existing files."


@dataclass(frozen=True)
class Asked:
    seats: Annotated[str | None, Option(metavar="BOTS", help=_SEATS)] = None
    games: Annotated[int | None, Option(min=1, max=10**8, metavar="N", help=_GAMES)] = None
    seed: Seed = None
    jobs: Jobs = None
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help=_SCHEDULER)] = None
    json: Annotated[bool, Option("--json", help=_JSON)] = False
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write one row for each game.")] = None
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a report with charts.")] = None
    overwrite: Annotated[bool, Option("--overwrite", help=_OVERWRITE)] = False
    save_in: SaveIn = Path()
    stall_after: Annotated[int | None, Option(min=1, metavar="N", help=_STALL)] = None


def with_study_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so each field of a first parameter `Asked` becomes one."""

    def gathering(**given: Any) -> None:
        command(Asked(*(given.pop(flag.name) for flag in fields(Asked))), **given)

    _, *own = signature(command, eval_str=True).parameters.values()
    flags = [*own, *signature(Asked, eval_str=True).parameters.values()]
    gathering.__doc__ = command.__doc__
    gathering.__annotations__ = {flag.name: flag.annotation for flag in flags}
    gathering.__signature__ = Signature(flags)  # type: ignore[attr-defined]
    return gathering
