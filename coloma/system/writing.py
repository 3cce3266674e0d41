"""Write a file so that it appears whole or not at all, and replaces another only if it may.

Every failure is an `OSError` that names the file which was asked for.
"""

from __future__ import annotations

import errno
import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal, Self

from coloma.system.temporary import temporary_name

IfTaken = Literal["replace", "refuse", "number", "count on"]
"""What to do if the name is taken. `refuse` raises `FileExistsError`. `number` goes from `a.json`
to `a-2.json`, and `count on` goes there from `a-1.json`."""


def write_file(path: Path, content: str | bytes, if_taken: IfTaken) -> Path:
    """Gives the path that was written. Its folder must exist."""
    with Draft(path, if_taken) as draft:
        draft.write(content)
        return draft.keep()


def cannot_write(problem: OSError, otherwise: object = "the files") -> str:
    return f"Cannot write {problem.filename or otherwise}: {problem.strerror or problem}."


class Draft(ExitStack):
    """A hidden file beside `path`, which is thrown away unless it is kept."""

    def __init__(self, path: Path, if_taken: IfTaken) -> None:
        super().__init__()
        self.path, self._if_taken = path, if_taken
        # A link is replaced at its far end. For a new file, even a broken link takes the name.
        self._target = Path(os.path.realpath(path)) if if_taken == "replace" else path.absolute()

    def __enter__(self) -> Self:
        with self._named_in_errors(), ExitStack() as undo:
            taken = self._if_taken == "replace" and os.path.lexists(self._target)
            if taken and not self._target.is_file():
                raise OSError(errno.EINVAL, "This is not a regular file")
            self._hidden = undo.enter_context(temporary_name(self._target.parent))
            self._file = self._hidden.open("xb")
            undo.callback(self._abandon)
            self.push(undo.pop_all())
        return self

    def write(self, content: str | bytes) -> None:
        data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
        with self._named_in_errors():
            self._file.write(data)

    def keep(self) -> Path:
        with self._named_in_errors():
            self._file.flush()
            os.fsync(self._file.fileno())
            self._file.close()
            if self._if_taken == "replace":
                with suppress(FileNotFoundError):
                    shutil.copymode(self._target, self._hidden)
                self._hidden.replace(self._target)
                return self.path
            for name in self._names():
                with suppress(FileExistsError):
                    _claim(self._target.with_name(name), self._hidden)
                    return self.path.with_name(name)
            raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))

    def _names(self) -> Iterator[str]:
        stem, suffix = self.path.stem, self.path.suffix
        if self.path.name:
            yield self.path.name
        if self._if_taken != "refuse":
            stem = stem.removesuffix("-1") if self._if_taken == "count on" else stem
            yield from (f"{stem}-{number}{suffix}" for number in itertools.count(2))

    def _abandon(self) -> None:
        with suppress(OSError):  # On a full disk, closing fails as writing did.
            self._file.close()

    @contextmanager
    def _named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as problem:
            raise type(problem)(problem.errno, problem.strerror, str(self.path)) from None


def _claim(target: Path, finished: Path) -> None:
    """Take a name in one step, which fails if anyone else has it."""
    try:
        os.link(finished, target)
    except FileExistsError:
        raise
    except (OSError, AttributeError):  # FAT, some network drives and browsers have no hard links.
        target.touch(exist_ok=False)
        try:
            finished.replace(target)
        except OSError:
            target.unlink()
            raise
