"""Run a study from the command line, and hand over its results."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import random
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import typer

from coloma.cli.progress import ProgressBar
from coloma.cli.studying.flags import USUAL_GAMES, Asked
from coloma.cli.studying.seats import usual_bots
from coloma.cli.studying.tables import print_report
from coloma.cli.terminal import complain, wrong_call
from coloma.engine import Game, engine_of, rules_of
from coloma.lab import outputs, runner
from coloma.lab.bots import find_chooser
from coloma.lab.job import Job, Played
from coloma.lab.page import page
from coloma.lab.report import Report
from coloma.lab.summary import Data
from coloma.lab.tally import Failure, Tally
from coloma.language.vocabulary import counted
from coloma.system.processes import WorkersError, all_cores
from coloma.system.text import printable, shell_words
from coloma.system.writing import Draft, IfTaken, cannot_write


def job_for(rule_sets: Sequence[Game], asked: Asked, replays: int = 1) -> Job:
    """`replays` is about how often each game will be played."""
    if asked.scheduler is not None and asked.jobs:
        wrong_call("Give --jobs for this machine or --scheduler for a cluster, not both.")
    _check_outputs(asked)
    seed = random.SystemRandom().randrange(10**6) if asked.seed is None else asked.seed
    bots = _bots(rule_sets, asked.seats, (asked.games or USUAL_GAMES) * replays)
    return Job(tuple(rule_sets), bots, seed, stall_after=asked.stall_after)


def study(
    job: Job, asked: Asked, results: Callable[[Tally], Data], worded: Callable[[Data], Report]
) -> None:
    job.prepare()
    tally = Tally(job, asked.games or USUAL_GAMES)
    try:
        with contextlib.ExitStack() as files:
            if_taken: IfTaken = "replace" if asked.overwrite else "number"
            csv = asked.csv and files.enter_context(Draft(asked.csv, if_taken))
            html = asked.html and files.enter_context(Draft(asked.html, if_taken))
            names = [rules_of(game).title for game in job.rule_sets]
            rows = outputs.GameRows(csv, job, names) if csv else None
            _play(tally, asked, "Playing", rows)
            data = results(tally) | {
                "failures": _saved(job, tally.failures, asked.save_in, "failed"),
                "stalls": _saved(job, tally.stalls.values(), asked.save_in, "stalled"),
            }
            report = worded(data)
            if csv and rows and rows.begun:
                _keep(csv)
            if html and tally.games:
                html.write(printable(page(report)))
                _keep(html)
    except WorkersError as problem:
        wrong_call(str(problem))
    except OSError as problem:
        wrong_call(cannot_write(problem, "the results"))
    if asked.json:
        print(json.dumps(data, indent=1))
    else:
        print_report(report)
    _finish(tally, data["failures"], data["stalls"])


def play_further(first: Tally, job: Job, asked: Asked, stage: str) -> Tally | None:
    """A study that follows from the first, which it marks as stopped if it cannot finish."""
    tally = Tally(job, first.asked)
    try:
        job.prepare()
        _play(tally, asked, stage, None)
    except KeyboardInterrupt:
        tally.stopped = runner.INTERRUPTED
    except WorkersError as problem:
        tally.stopped = str(problem)
    first.stopped = tally.stopped
    if tally.failed:
        rules, cause = rules_of(job.rule_sets[0]).title, tally.failures[0].cause
        complain(f"{counted(tally.failed, 'game')} of {rules} failed: {cause}", "yellow")
    return None if tally.stopped else tally


def _play(tally: Tally, asked: Asked, stage: str, rows: outputs.GameRows | None) -> None:
    with contextlib.closing(ProgressBar()) as bar:
        tally.job.teach(bar.show)
    tally.job.hasten(tally.asked)
    with _workers(tally, asked) as workers, contextlib.closing(ProgressBar()) as bar:
        done = itertools.count(1)

        def each(played: Played) -> None:
            if rows:
                rows.write(played)
            bar.show(stage, next(done), tally.asked)

        runner.run(tally, workers, each)


def _check_outputs(asked: Asked) -> None:
    paths = [path for path in (asked.csv, asked.html) if path]
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        wrong_call("--csv and --html name the same file.")
    for path in filter(os.path.exists, paths):
        if not path.is_file():
            wrong_call(f"Cannot write {path}: it is not a regular file.")
        if not asked.overwrite:
            wrong_call(f"{path} already exists. Give another name, or add --overwrite.")


def _bots(rule_sets: Sequence[Game], seats: str | None, games: int) -> tuple[str, ...]:
    names = usual_bots(rule_sets, games) if seats is None else [*map(str.strip, seats.split(","))]
    try:
        if "human" in names:
            raise ValueError("A study is played by bots. To take a seat yourself, use coloma play.")
        with contextlib.redirect_stdout(sys.stderr):
            for name in names:
                find_chooser(name)
        for game in rule_sets:
            engine_of(game).player_count(len(names))
    except ValueError as problem:
        wrong_call(f"--seats: {problem}")
    return tuple(names)


def _workers(
    tally: Tally, asked: Asked
) -> contextlib.AbstractContextManager[runner.Workers | None]:
    job = tally.job
    if asked.scheduler is not None:
        from coloma.lab.cluster import Cluster

        return contextlib.closing(Cluster(job, asked.scheduler, complain))
    count = min(asked.jobs or all_cores(), tally.asked)
    return (
        contextlib.closing(runner.Processes(job, count)) if count > 1 else contextlib.nullcontext()
    )


def _keep(draft: Draft) -> None:
    if (path := draft.keep()) != draft.path:
        complain(f"{draft.path} appeared during the study and is unchanged. Wrote {path} instead.")


def _saved(job: Job, games: Iterable[Failure], folder: Path, kind: str) -> list[Data]:
    failures = []
    for failure in games:
        try:
            save = str(outputs.save_failure(job, failure, folder, kind))
        except OSError as problem:
            complain(f"Cannot save a {kind} game in {folder}: {problem.strerror}.")
            save = None
        rules = rules_of(job.rule_sets[failure.rule_set]).title
        failures.append(
            {"game": failure.number + 1, "rules": rules, "cause": failure.cause, "save": save}
        )
    return failures


def _tell_of(games: list[Data]) -> None:
    for game in games:
        complain(f"Game {game['game']} of {game['rules']}: {game['cause']}")
        if game["save"]:
            complain(f"  To see it: coloma replay {shell_words(game['save'])}")


def _finish(tally: Tally, failures: list[Data], stalls: list[Data]) -> None:
    if stalls:
        complain(
            f"\n{counted(tally.stalled, 'game')} stalled: no rule failed, but these bots did not"
            " bring the game to an end. If it is only long, raise --stall-after.",
            "yellow",
        )
        _tell_of(stalls)
    if failures:
        complain(
            f"\n{counted(tally.failed, 'game')} failed. The first to fail in each way:", "bold red"
        )
        _tell_of(failures)
    if tally.stopped:
        why = "Interrupted." if tally.stopped == runner.INTERRUPTED else tally.stopped
        complain(f"{why} {tally.games:,} of {counted(tally.asked, 'game')} finished.", "yellow")
    if tally.stopped or failures or not tally.games:
        raise typer.Exit(130 if tally.stopped == runner.INTERRUPTED else 1)
