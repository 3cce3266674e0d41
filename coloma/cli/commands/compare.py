from __future__ import annotations

from typing import Annotated

import typer

from coloma.cli.options import GameName, Variants, load
from coloma.cli.studying.flags import Asked, with_study_flags
from coloma.cli.terminal import wrong_call

_BASE = "A variant to compare with, in place of the plain game. May be repeated."
_SWEEP = "Try one number at several values, as in setup.rounds=2..6, =0..20:5 or =1,2,4."


@with_study_flags
def command(
    asked: Asked,
    game: GameName = "coloma",
    variant: Variants = None,
    base: Annotated[list[str] | None, typer.Option(metavar="V", help=_BASE)] = None,
    sweep: Annotated[str | None, typer.Option(metavar="PATH=VALUES", help=_SWEEP)] = None,
) -> None:
    """Play a game and a variant of it on the same seeds, and say which differences are real."""
    if not variant and not base and sweep is None:
        wrong_call("Give something to compare the game with: --variant V, or --sweep PATH=VALUES.")
    from coloma.cli.studying.study import job_for, study
    from coloma.lab.comparison import comparing, comparison
    from coloma.lab.sweep import Sweep
    from coloma.lab.verdict import comparison_report

    first = load(game, base)
    is_only_swept = sweep is not None and not variant
    others, swept = [first if is_only_swept else load(game, variant)], None
    if sweep is not None:
        try:
            swept = Sweep.parse(sweep)
            others = swept.games(others[0])
        except ValueError as problem:
            wrong_call(f"--sweep: {problem}")
    job = comparing(job_for([first, *others], asked))
    study(job, asked, lambda tally: comparison(tally, swept), comparison_report)
