"""Worker processes on this machine.

Each has a pipe of its own, which a thread waits on, so a death shows at once as the pipe's end.
The standard pools share one pipe: they hang if a worker dies while it answers, and on Windows
they cannot wait for more than 61.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")


class WorkersError(Exception):
    """The workers cannot be reached, or cannot go on."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """`shared` goes to each process once."""

    def __init__(self, count: int, shared: object) -> None:
        # A fork inherits compiled rules, but is safe only from a lone thread on Linux.
        forks = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        self._threads = ThreadPoolExecutor(count)
        self._idle: SimpleQueue[Any] = SimpleQueue()
        self._processes: list[Any] = []
        try:
            for _ in range(count):
                ours, theirs = context.Pipe()
                with theirs:
                    process = context.Process(target=_serve, args=(theirs, shared), daemon=True)
                    process.start()
                self._processes.append(process)
                self._idle.put(ours)
        except OSError as problem:
            self.close()
            cause = f"Cannot start {count} processes: {problem.strerror}. Try a lower --jobs."
            raise WorkersError(cause) from None

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """`function(shared, *arguments)`. If its process dies, the result is a `WorkersError`."""
        return self._threads.submit(self._ask, function, arguments)

    def close(self) -> None:
        """End the processes now, whatever they are doing."""
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()
        while not self._idle.empty():
            self._idle.get().close()

    def _ask(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send((function, arguments))
            result, problem = pipe.recv()
        except (EOFError, OSError):
            raise WorkersError("A worker process died: it was killed, or it crashed.") from None
        finally:
            self._idle.put(pipe)
        if problem:
            raise problem
        return result


def _serve(pipe: Any, shared: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and ends us.
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()
    # A user's bot may start processes too. They must not keep the pipe open after our death.
    multiprocessing.current_process().daemon = False
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=pipe.close)
    try:
        while True:
            function, arguments = pipe.recv()
            try:
                pipe.send((function(shared, *arguments), None))
            except BaseException as problem:
                problem.add_note(f"In a worker process:\n{traceback.format_exc()}")
                pipe.send((None, problem))
    except (EOFError, OSError):
        return  # The parent has gone.


def _end_with(parent: Any) -> None:
    parent.join()
    os._exit(1)
