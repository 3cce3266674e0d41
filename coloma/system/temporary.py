"""Files and folders that outlast neither their use nor a process that is told to end."""

from __future__ import annotations

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_owners: dict[Path, int] = {}
"""Each with the id of its process, since a forked one inherits them."""


@contextmanager
def temporary_name(folder: Path) -> Iterator[Path]:
    """An unused path in the folder. Whatever is made there is removed at the end."""
    path = folder / f".coloma-{os.urandom(6).hex()}.tmp"
    on_main_thread = threading.current_thread() is threading.main_thread()
    # A program's own handler is left alone: it will raise, or let the work finish.
    fatal = [n for n in _ENDINGS if on_main_thread and signal.getsignal(n) == signal.SIG_DFL]
    _owners[path] = os.getpid()
    try:
        for number in fatal:
            signal.signal(number, _tidy_and_end)
        yield path
    finally:
        _remove(path)
        del _owners[path]
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with temporary_name(Path(tempfile.gettempdir())) as folder:
        folder.mkdir(0o700)
        yield folder


def _tidy_and_end(number: int, _: object) -> None:
    """This raises nothing, since a bot or a library might catch it and carry on."""
    for path, owner in list(_owners.items()):
        if owner == os.getpid():
            _remove(path)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # The first process of a container survives the signal.


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
