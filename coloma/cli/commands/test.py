from __future__ import annotations

import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coloma import extras
from coloma.cli.options import GameName, Seed, Variants, load
from coloma.cli.terminal import complain, err, say, wrong_call

if TYPE_CHECKING:
    from coloma.proof.workers import Progress

_STYLES = {"": "", "heading": "bold", "good": "green", "doubt": "yellow", "bad": "bold red"}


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
    save_in: Annotated[
        Path, typer.Option(metavar="DIR", file_okay=False, help="Where a failing game is saved.")
    ] = Path(),
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, metavar="N", help="Processes to use; one per core if left out."
        ),
    ] = None,
) -> None:
    """Test a game's rules: run its examples, try to break its invariants, and report coverage."""
    if not 0 < effort <= 10_000:
        wrong_call("--effort must be above 0 and at most 10000.")
    extras.require("test", "hypothesis")
    from coloma.proof.bench import Bench
    from coloma.proof.report import passes, report
    from coloma.proof.trial import run_trial
    from coloma.proof.workers import Workers, all_cores

    seed = random.SystemRandom().randrange(10**6) if seed is None else seed
    try:
        bench = Bench(load(game, variant, ["examples"]))
        say(f"Testing {bench.title} with --seed {seed}.\n")
        with _progress() as progress, _no_litter():
            trial = run_trial(bench, seed, effort, Workers(jobs or all_cores(), progress))
        lines = list(report(trial, save_in))
    except KeyboardInterrupt:
        complain("Stopped before the end, so there is no verdict.")
        raise typer.Exit(130) from None
    for line in lines:
        say(line.text, _STYLES[line.tone])
    if not passes(lines, strict):
        say("\nFailed.", _STYLES["bad"])
        raise typer.Exit(1)
    doubts = "" if passes(lines, strict=True) else ", but not everything was put to the test"
    say(f"\nPassed{doubts}.", _STYLES["good"])


@contextmanager
def _no_litter() -> Iterator[None]:
    """Hypothesis would leave a cache in the current folder."""
    from hypothesis.configuration import set_hypothesis_home_dir

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


@contextmanager
def _progress() -> Iterator[Progress]:
    """A bar in a terminal; in a log, a line every few seconds."""
    from rich import progress

    if not err.is_terminal:
        due = time.monotonic() + 5

        def log(stage: str, done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                complain(f"{stage}: {done} of {total}")
                due = time.monotonic() + 5

        yield log
        return
    columns = "{task.description}", progress.BarColumn(), progress.MofNCompleteColumn()
    # No refreshing thread: processes are forked while the bar is up.
    with progress.Progress(*columns, console=err, transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Starting")
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total, refresh=True
        )
