"""Workers on a Dask cluster. They need coloma installed, and none of the user's files."""

from __future__ import annotations

import dataclasses
import pickle
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from coloma.lab.bots import find_chooser, is_built_in
from coloma.lab.job import Batch, Job
from coloma.lab.runner import WorkersError
from coloma.system import extras

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_ONE_AT_A_TIME = threading.Lock()
"""A batch takes over `random` and `sys.stdout`, which a worker's threads share."""


class Cluster:
    def __init__(self, job: Job, address: str, tell: Callable[[str], None]) -> None:
        extras.require("cluster", "distributed")
        client = import_module("distributed").Client
        self._job, self._tell = _with_bots(job), tell
        self._threads, self._counted = 1, -float("inf")
        try:
            self._client = client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as problem:
            raise WorkersError(f"Cannot reach a Dask scheduler at {address}: {problem}") from None
        self._executor = self._client.get_executor(pure=False)

    def count(self) -> int:
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            threads = sum(self._asking(self._client.nthreads).values())
            if self._threads and not threads:
                self._tell("The cluster has no workers. Waiting for one; Ctrl-C stops.")
            self._threads, self._counted = threads, time.monotonic()
        return max(self._threads, 1)

    def submit(self, numbers: range) -> Future[Batch]:
        # Every batch carries the job, so a worker that dies takes nothing with it.
        future: Future[Batch] = self._asking(self._executor.submit, _play, self._job, numbers)
        return future

    def result(self, future: Future[Batch]) -> Batch:
        batch: Batch = self._asking(future.result)
        return batch

    def _asking(self, call: Callable[..., Any], *arguments: object) -> Any:
        try:
            return call(*arguments)
        except (Exception, CancelledError) as problem:
            cause = f"{type(problem).__name__}: {problem!s:.300}"
            advice = "The scheduler and its workers must be running, with this version of coloma."
            raise WorkersError(f"The cluster could not go on ({cause}). {advice}") from None

    def close(self) -> None:
        self._client.close()


def _with_bots(job: Job) -> bytes:
    """A bot's module travels with the job, unless it is an installed package."""
    cloudpickle = import_module("cloudpickle")
    names = [name for name in job.bots if not is_built_in(name)]
    choosers = {name: find_chooser(name) for name in names}
    modules = {sys.modules[name.partition(":")[0].partition(".")[0]] for name in names}
    own = [m for m in modules if "site-packages" not in Path(m.__file__ or "").parts]
    for module in own:
        cloudpickle.register_pickle_by_value(module)
    try:
        packed: bytes = cloudpickle.dumps(dataclasses.replace(job, choosers=choosers))
    except (pickle.PicklingError, TypeError) as problem:
        raise WorkersError(f"A bot cannot be sent to the cluster: {problem}") from None
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    return packed


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Job:
    job: Job = pickle.loads(packed)
    return job


def _play(packed: bytes, numbers: range) -> Batch:
    with _ONE_AT_A_TIME:
        return _unpacked(packed).play(numbers)
