"""Share tasks among processes. Results come in order, so the number of processes changes none."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar

Result = TypeVar("Result")
Progress = Callable[[str, int, int], None]
"""Is told the stage of a run, how much of it is done, and how much there is."""

_shared: Any = None


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, jobs: int = 1, progress: Progress = lambda *_: None) -> None:
        self.jobs, self.progress = jobs, progress

    def each(
        self,
        stage: str,
        function: Callable[..., Result],
        shared: object,
        tasks: Sequence[tuple[Any, ...]],
        together: int = 1,
    ) -> Generator[Result, None, None]:
        """`function(shared, *task)` for each task. Closing the iterator ends the processes."""
        self.progress(stage, 0, len(tasks))
        jobs = min(self.jobs, len(tasks) // together)
        if jobs <= 1:
            for done, task in enumerate(tasks, 1):
                yield function(shared, *task)
                self.progress(stage, done, len(tasks))
            return
        with multiprocessing.Pool(jobs, _start, (shared,)) as pool:
            results = pool.imap(_run, [(function, task) for task in tasks], together)
            for done, result in enumerate(results, 1):
                yield result
                self.progress(stage, done, len(tasks))


def _start(shared: object) -> None:
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and ends us.


def _run(call: tuple[Callable[..., Any], tuple[Any, ...]]) -> Any:
    function, task = call
    return function(_shared, *task)
