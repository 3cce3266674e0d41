"""Share a job's games among workers. They are added up in order, so the sharing changes nothing."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Protocol

from coloma.lab.job import Batch, Job, Played
from coloma.lab.tally import Tally
from coloma.system.processes import Pool, WorkersError

INTERRUPTED = "interrupted"
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 25
_BATCHES_PER_WORKER = 8
"""The most that are out or waiting for an earlier one. It is what keeps memory flat."""


class Workers(Protocol):
    def count(self) -> int: ...
    def submit(self, numbers: range) -> Future[Batch]: ...
    def result(self, future: Future[Batch]) -> Batch: ...
    def close(self) -> None: ...


def run(tally: Tally, workers: Workers | None, each: Callable[[Played], None]) -> None:
    """Fill the tally, in this process if there are no workers. Ctrl-C keeps what has finished."""

    def take(batch: Batch) -> None:
        for played in batch.games:
            tally.add(played)
            each(played)

    try:
        if workers:
            with _interrupt_deferred() as interrupted:
                _share(tally.asked, workers, take, interrupted)
            return
        for number in range(tally.asked):
            batch = tally.job.play(range(number, number + 1))
            with _interrupt_deferred():
                take(batch)
    except KeyboardInterrupt:
        tally.stopped = INTERRUPTED
    except WorkersError as problem:
        tally.stopped = str(problem)
    finally:
        tally.end_deal()


def _share(games: int, workers: Workers, take: Callable[[Batch], None], stop: list[int]) -> None:
    out: dict[Future[Batch], int] = {}
    early: dict[int, Batch] = {}
    sent = taken = 0
    size = 1
    try:
        while taken < games and not stop:
            count = workers.count()
            room = min(2 * count, _BATCHES_PER_WORKER * count - len(early)) - len(out)
            for _ in range(max(room, not out)):
                if sent < games:
                    # Batches shrink towards the end, so that the workers finish together.
                    numbers = range(sent, sent + max(1, min(size, (games - sent) // (2 * count))))
                    out[workers.submit(numbers)], sent = sent, numbers.stop
            for future in wait(out, timeout=0.2, return_when=FIRST_COMPLETED).done:
                batch = early[out.pop(future)] = workers.result(future)
                fitting = _BATCH_SECONDS * len(batch.games) / max(batch.seconds, 1e-6)
                size = min(int(fitting), _LARGEST_BATCH)
            while taken in early:
                take(batch := early.pop(taken))
                taken += len(batch.games)
    finally:
        for first in sorted(early):
            take(early[first])


@contextlib.contextmanager
def _interrupt_deferred() -> Iterator[list[int]]:
    """Ctrl-C is noted in the list, and raised only at the end: no game is half counted."""
    caught: list[int] = []
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield caught
        return
    signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield caught
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if caught:
        raise KeyboardInterrupt


class Processes:
    """Workers on this machine."""

    def __init__(self, job: Job, count: int) -> None:
        self._count, self._pool = count, Pool(count, job)

    def count(self) -> int:
        return self._count

    def submit(self, numbers: range) -> Future[Batch]:
        return self._pool.submit(Job.play, numbers)

    def result(self, future: Future[Batch]) -> Batch:
        return future.result()

    def close(self) -> None:
        self._pool.close()
