from __future__ import annotations

import os
import random
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from coloma.cli.options import GameName, Jobs, SaveIn, Seed, Variants, load
from coloma.cli.progress import ProgressBar
from coloma.cli.terminal import complain, say, wrong_call
from coloma.system import extras
from coloma.system.temporary import temporary_folder

_STYLES = {"": "", "heading": "bold", "doubt": "yellow", "bad": "bold red"}
_HYPOTHESIS_HOME = "HYPOTHESIS_STORAGE_DIRECTORY"


def command(
    game: GameName = "coloma",
    variant: Variants = None,
    seed: Seed = None,
    effort: Annotated[
        float, typer.Option(metavar="X", help="Play X times as many games as usual.")
    ] = 1,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail if anything was never tried or reached.")
    ] = False,
    save_in: SaveIn = Path(),
    jobs: Jobs = None,
    mutate: Annotated[
        bool,
        typer.Option("--mutate", help="Change one thing at a time, and list what no test notices."),
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help="Mutate only this file, rule or mark. May be repeated."),
    ] = None,
    sample: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Try only N changes, picked by the seed.")
    ] = None,
) -> None:
    """Test a game's rules: run its examples, try to break its invariants, and report coverage."""
    if not 0 < effort <= 10_000:
        wrong_call("--effort must be above 0 and at most 10000.")
    if (only or sample) and not mutate:
        wrong_call("--only and --sample go with --mutate.")
    extras.require("test", "hypothesis")
    from coloma.proof.game_under_test import GameUnderTest
    from coloma.proof.mutation_report import chosen, mutation_report
    from coloma.proof.report import passes, report
    from coloma.proof.run import Run
    from coloma.proof.workers import Workers
    from coloma.system.processes import WorkersError, all_cores

    seed = random.SystemRandom().randrange(10**6) if seed is None else seed
    said = []
    try:
        tested = GameUnderTest(load(game, variant, ["examples"]))
        for word in only or ():
            if not chosen(tested, [word], None, seed):
                wrong_call(f"--only {word}: no file, rule or mark of this name can be changed.")
        mutants = chosen(tested, only or (), sample, seed) if mutate else []
        if only and not mutants:
            wrong_call("--only: nothing with those marks can be changed in those places.")
        say(f"Testing {tested.rules.title} with --seed {seed}.\n")
        with closing(ProgressBar()) as progress, _no_litter():
            workers = Workers(jobs or all_cores(), progress.show)
            if mutate:
                lines = mutation_report(tested, mutants, seed, effort, workers, save_in)
            else:
                lines = report(Run(tested, seed, effort, workers), save_in)
            for line in lines:
                progress.close()
                say(line.text, _STYLES[line.tone])
                said.append(line)
    except KeyboardInterrupt:
        complain("Stopped before the end, so there is no verdict.")
        raise typer.Exit(130) from None
    except WorkersError as problem:
        complain(f"{problem} There is no verdict.")
        raise typer.Exit(1) from None
    if not passes(said, strict):
        say("\nFailed.", _STYLES["bad"])
        raise typer.Exit(1)
    doubts = "" if passes(said, strict=True) else ", but not everything was put to the test"
    say(f"\nPassed{doubts}.", "green")


@contextmanager
def _no_litter() -> Iterator[None]:
    """Hypothesis would leave a cache in the current folder. A spawned worker reads the variable."""
    from unittest.mock import patch

    from hypothesis.configuration import set_hypothesis_home_dir

    with temporary_folder() as folder, patch.dict(os.environ, {_HYPOTHESIS_HOME: str(folder)}):
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)
