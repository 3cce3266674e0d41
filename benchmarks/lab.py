"""Measure how `coloma simulate` scales, on a quiet Linux or macOS machine with two free cores.

Two processes are timed against one, start-up included, and the peak memory of 10,000 games is held
against that of 1,000. Exits with 1 if a target is missed.
"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROUNDS, TIMED_GAMES = 3, 300
LEAST_SPEED_UP, MOST_GROWTH = 1.7, 1.1
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process, be it the parent or a worker."""
    output: bytes


def simulate(bot: str, games: int, jobs: int) -> Run:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        command = [sys.executable, "-m", "coloma", "simulate", "--seats", ",".join([bot] * 4)]
        command += ["--games", str(games), "--jobs", str(jobs), "--seed", "1", "--json"]
        command += ["--csv", str(Path(folder, "games.csv"))]
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - began, os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Run(seconds, usage.ru_maxrss * _BYTES_PER_UNIT / 1e6, output.read())


def speeds_up() -> bool:
    pairs = [[simulate("greedy", TIMED_GAMES, jobs) for jobs in (1, 2)] for _ in range(ROUNDS)]
    one, two = (statistics.median(run.seconds for run in runs) for runs in zip(*pairs, strict=True))
    same = len({run.output for pair in pairs for run in pair}) == 1
    print(f"{TIMED_GAMES} greedy games: {one:.1f} s in one process, {two:.1f} s in two")
    print(f"  speed-up {one / two:.2f} (target {LEAST_SPEED_UP}); identical results: {same}")
    return same and one / two >= LEAST_SPEED_UP


def stays_flat() -> bool:
    few, many = (simulate("random", games, 2).megabytes for games in (1_000, 10_000))
    print(f"Peak memory: {few:.1f} MB for 1,000 random games, {many:.1f} MB for 10,000")
    print(f"  growth {many / few:.2f} (target {MOST_GROWTH})")
    return many / few <= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(0 if all([speeds_up(), stays_flat()]) else 1)
