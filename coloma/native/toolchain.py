"""Find a C compiler, and have it turn printed source into a library in the cache."""

from __future__ import annotations

import atexit
import hashlib
import os
import platform
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from coloma.system.cache import cache_folder, note_use, prune, turn_to_make

RUN_TIME = Path(__file__).with_name("runtime")
_FLAGS = "-shared -fPIC -std=gnu11 -g0 -fvisibility=hidden -fno-math-errno -ffp-contract=off"
_TUNING = "-O1 -fstrict-aliasing -foptimize-sibling-calls -fno-stack-protector"
"""Higher levels take much longer to compile, and gain little."""
_LONGEST_SECONDS = 600
_DIGEST_BYTES = 32


class CannotCompileError(Exception):
    """Its text says why, in one sentence."""


def _words_of(setting: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(setting, ""), posix=os.name == "posix")
    except ValueError as problem:
        raise CannotCompileError(f"{setting} cannot be read ({problem}).") from None


def compilers() -> list[list[str]]:
    """The commands to try, in order. `CC` names the only one."""
    if chosen := _words_of("CC"):
        return [chosen]
    found = [[path] for name in ("cc", "gcc", "clang") if (path := shutil.which(name))]
    return found[:1] + [[sys.executable, "-m", "ziglang", "cc"]] * bool(find_spec("ziglang"))


@cache
def _run_time_digest() -> bytes:
    files = sorted(RUN_TIME.glob("*.[ch]"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


class Build:
    """One library. Its file ends with its own digest, so that a damaged one is never loaded."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._flags = [*_FLAGS.split(), *_TUNING.split(), *_words_of("COLOMA_CFLAGS")]
        made_for = [sys.platform, platform.machine(), os.environ.get("CC", ""), *self._flags]
        digest = hashlib.sha256(_run_time_digest() + repr(made_for).encode() + source.encode())
        try:
            self.path = cache_folder("native") / f"{digest.hexdigest()[:40]}.lib"
        except OSError as problem:
            cause = f"The cache {problem.filename} cannot be used ({problem.strerror})."
            raise CannotCompileError(f"{cause} Name another folder in COLOMA_CACHE.") from None
        self._thread: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._owner, self._stopped, self._failure = 0, False, ""

    def is_cached(self) -> bool:
        with suppress(OSError):
            content = self.path.read_bytes()
            if hashlib.sha256(content[:-_DIGEST_BYTES]).digest() == content[-_DIGEST_BYTES:]:
                note_use(self.path)
                return True
        return False

    def start(self) -> None:
        """Compiles in the background, unless this process has already begun to."""
        if self._owner != os.getpid():
            if not compilers():
                raise CannotCompileError(
                    "No C compiler was found. For speed, install one, or the extra 'fast'."
                )
            self._owner, self._process, self._stopped = os.getpid(), None, False
            self._thread = threading.Thread(target=self._make, daemon=True)
            self._thread.start()
            atexit.register(self.stop)

    def finishes(self, seconds: float) -> bool:
        """Whether the library is there, after waiting at most so long."""
        assert self._thread
        self._thread.join(seconds)
        if self._thread.is_alive():
            return False
        atexit.unregister(self.stop)
        if self._failure:
            raise CannotCompileError(self._failure)
        return True

    def stop(self) -> None:
        if self._owner == os.getpid() and self._thread:
            self._stopped, self._owner = True, 0
            self._end_process()
            self._thread.join(0.2)

    def _end_process(self) -> None:
        if (process := self._process) and process.poll() is None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGTERM) if os.name == "posix" else process.kill()

    def _make(self) -> None:
        try:
            with turn_to_make(self.path):
                for compiler in [] if self.is_cached() else compilers():
                    self._failure = self._compile(compiler)
                    if self._stopped or not self._failure:
                        break
            prune(self.path.parent)
        except OSError as problem:
            self._failure = (
                f"Compiling failed: {problem.filename or 'the cache'}: {problem.strerror}."
            )

    def _compile(self, compiler: list[str]) -> str:
        """Gives what went wrong, if anything did."""
        with tempfile.TemporaryDirectory(prefix=".", dir=self.path.parent) as name:
            source, made = Path(name, "rules.c"), Path(name, "rules.so")
            source.write_text(self._source, encoding="ascii")
            process = self._process = subprocess.Popen(
                [*compiler, *self._flags, "-I", str(RUN_TIME), str(source), "-o", str(made)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=name,
                start_new_session=True,
            )
            try:
                said = process.communicate(timeout=0 if self._stopped else _LONGEST_SECONDS)[0]
            except subprocess.TimeoutExpired:
                self._end_process()
                process.communicate()
                return "The C compiler took too long."
            if process.returncode:
                lines = said.decode(errors="replace").replace(name, "").splitlines() or [
                    "no reason"
                ]
                cause = next((line for line in lines if "error" in line), lines[0])
                return f"The C compiler failed ({cause:.200})."
            if not made.exists():
                return "The C compiler made no library."
            content = made.read_bytes()
            made.write_bytes(content + hashlib.sha256(content).digest())
            made.replace(self.path)
        return ""
