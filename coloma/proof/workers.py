"""Share tasks among processes. Results come in order, so the number of processes changes none."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from typing import Any

from coloma.system.processes import Pool, Result

Progress = Callable[[str, int, int], None]
"""Is told the stage of a run, how much of it is done, and how much there is."""
Tasks = Sequence[tuple[Any, ...]]


class Workers:
    def __init__(self, jobs: int = 1, progress: Progress = lambda *_: None) -> None:
        self.jobs, self.progress = jobs, progress

    def each(
        self,
        stage: str,
        function: Callable[..., Result],
        shared: object,
        tasks: Tasks,
        together: int = 1,
    ) -> Generator[Result, None, None]:
        """`function(shared, *task)` for each task. Closing the iterator ends the processes."""
        self.progress(stage, 0, len(tasks))
        results = (function(shared, *task) for task in tasks)
        with ExitStack() as stack:
            if (jobs := min(self.jobs, len(tasks) // together)) > 1:
                pool = stack.enter_context(closing(Pool(jobs, shared)))
                starts = range(0, len(tasks), together)
                out = deque(pool.submit(_run, function, tasks[n : n + together]) for n in starts)
                results = (result for _ in starts for result in out.popleft().result())
            for done, result in enumerate(results, 1):
                yield result
                self.progress(stage, done, len(tasks))


def _run(shared: object, function: Callable[..., Any], tasks: Tasks) -> list[Any]:
    return [function(shared, *task) for task in tasks]
