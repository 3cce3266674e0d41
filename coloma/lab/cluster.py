"""Workers on a Dask cluster. They need coloma installed, and none of the user's files."""

from __future__ import annotations

import dataclasses
import pickle
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import cache, lru_cache
from hashlib import sha256
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

from coloma.lab.bots import find_chooser, is_built_in
from coloma.lab.job import Batch, Job
from coloma.system import extras
from coloma.system.processes import WorkersError

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_NEVER_SENT = ("coloma", "__main__", "__mp_main__")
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
        future: Future[Batch] = self._asking(
            self._executor.submit, _play, self._job, numbers, _build()
        )
        return future

    def result(self, future: Future[Batch]) -> Batch:
        batch: Batch = self._asking(future.result)
        return batch

    def _asking(self, call: Callable[..., Any], *arguments: object) -> Any:
        try:
            return call(*arguments)
        except WorkersError:
            raise
        except (Exception, CancelledError) as problem:
            cause = f"{type(problem).__name__}: {problem!s:.300}"
            advice = "The scheduler and its workers must be running, with this version of coloma."
            raise WorkersError(f"The cluster could not go on ({cause}). {advice}") from None

    def close(self) -> None:
        self._client.close()


def _with_bots(job: Job) -> bytes:
    """A bot's module travels with the job, and so do those beside it, unless it is installed."""
    cloudpickle = import_module("cloudpickle")
    names = [name for name in job.bots if not is_built_in(name)]
    choosers = {name: find_chooser(name) for name in names}
    modules = {sys.modules[name.partition(":")[0].partition(".")[0]] for name in names}
    folders = {_home(module) for module in modules} - {None}
    loaded = {name: m for name, m in sys.modules.copy().items() if name.isidentifier()}
    own = {m for m in loaded.values() if _home(m) in folders and m.__name__ not in _NEVER_SENT}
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


def _home(module: object) -> Path | None:
    """The folder that a module or a package was imported from, unless it is installed."""
    spec = getattr(module, "__spec__", None)
    places = spec and [*(spec.submodule_search_locations or ()), spec.has_location and spec.origin]
    folder = Path(places[0]).resolve().parent if places and places[0] else None
    return None if not folder or {"site-packages", "dist-packages"} & {*folder.parts} else folder


@cache
def _build() -> str:
    """The version, with a checksum of the code, since a checkout changes under one number."""
    sources = sorted(p.read_text("utf-8") for p in Path(__file__).parent.parent.rglob("*.py"))
    version = next((found.version for found in metadata.distributions(name="coloma")), "")
    return f"{version} ({sha256(''.join(sources).encode()).hexdigest()[:8]})".strip()


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Job:
    job: Job = pickle.loads(packed)
    return job


def _play(packed: bytes, numbers: range, build: str) -> Batch:
    if build != _build():
        found = f"A worker has coloma {_build()}, and this machine has {build}."
        raise WorkersError(f"{found} Install the same on every machine.")
    with _ONE_AT_A_TIME:
        return _unpacked(packed).play(numbers)
