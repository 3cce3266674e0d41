"""A folder, private to the user and bounded in size, for files that can be made again."""

from __future__ import annotations

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MOST_BYTES = 200_000_000
_ABANDONED_SECONDS = 3_600


def cache_folder(name: str) -> Path:
    """Raises `OSError` if it cannot be made, or if another user could change what is in it."""
    root = Path(os.environ.get("COLOMA_CACHE") or _usual_place() / "coloma").absolute()
    for folder in (root, root / name):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        found = folder.stat()
        if hasattr(os, "getuid") and (found.st_uid != os.getuid() or found.st_mode & 0o022):
            raise OSError(errno.EACCES, "Other users can write to this folder", str(folder))
    return root / name


def _usual_place() -> Path:
    if given := os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME"):
        return Path(given)
    try:
        return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    except RuntimeError:
        raise OSError(errno.ENOENT, "There is no home folder", "~") from None


def note_use(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def prune(folder: Path, most_bytes: int = MOST_BYTES) -> None:
    """Removes the files used longest ago, and the hidden ones of work that was cut off."""
    kept = []
    for path in folder.iterdir():
        with suppress(OSError):
            found = path.stat()
            if not path.name.startswith("."):
                kept.append((found.st_mtime, found.st_size, path))
            elif time.time() - found.st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
    kept.sort(reverse=True)
    for place, (_, size, path) in enumerate(kept):
        if (most_bytes := most_bytes - size) < 0 and place:
            with suppress(OSError):
                path.unlink()


@contextmanager
def turn_to_make(path: Path) -> Iterator[None]:
    """Waits while another process makes the file. It only saves work: write the file atomically."""
    with path.with_name(f".{path.name}.lock").open("w") as lock:
        if sys.platform == "win32":
            yield
            return
        import fcntl

        with suppress(OSError):  # Some network drives have no locks.
            fcntl.lockf(lock, fcntl.LOCK_EX)
        yield
