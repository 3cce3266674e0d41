"""Decide when a game is worth compiling. The back ends agree, so work may switch at any time."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from coloma.language.rules import CheckedRules
from coloma.language.terms import Term
from coloma.system.text import printable

if TYPE_CHECKING:
    from coloma.compiler.c.source import Sources
    from coloma.native.library import Library, Terms
    from coloma.native.toolchain import Build

_WORTH_A_LOOK = 0.25
"""Seconds of work in Python that justify printing the C, to look for it in the cache."""
_SECONDS_TO_COMPILE, _SECONDS_PER_BYTE = 1.0, 1e-5
_QUIET_SECONDS = 1.5
_CAN_LOAD = (
    sys.implementation.name == "cpython"
    and sys.maxsize > 2**32
    and sys.platform not in ("emscripten", "wasi")
)
_said: set[str] = set()


def forced() -> str:
    """`python`, `native`, or nothing."""
    if (name := os.environ.get("COLOMA_BACKEND", "").strip().lower()) in ("", "python", "native"):
        return name
    raise ValueError(f"COLOMA_BACKEND is 'python' or 'native', not {name!r:.80}.")


class Backend:
    """One game's way to native code. With `checking`, its playouts ask the invariants too."""

    def __init__(self, rules: CheckedRules, checking: bool = False) -> None:
        self._rules, self._checking = rules, checking
        self.why_not = "" if _CAN_LOAD else "This Python cannot load native code."
        """Why the game stays in Python, once that is known."""
        self._spent, self._patient = 0.0, False
        self._term_builds: dict[tuple[Term, ...], Build] = {}
        self._lock = threading.RLock()
        self._printed: tuple[Sources, Build] | None = None
        self._library: Library | None = None
        self._terms: dict[tuple[Term, ...], Terms | None] = {}

    @contextmanager
    def in_python(self) -> Iterator[None]:
        """Round work that native code could have done. Enough of it starts the compiler."""
        began = time.perf_counter()
        yield
        self._spent += time.perf_counter() - began

    def library(self, ahead: float = 0) -> Library | None:
        """It waits for a compiler only if that is quicker than `ahead` seconds of Python."""
        if (choice := forced()) == "python" or self.why_not:
            return None
        ahead = float("inf") if choice else ahead
        self._patient |= ahead >= _SECONDS_TO_COMPILE
        if not self._library and self._spent + ahead >= _WORTH_A_LOOK:
            with self._lock, self._or_python():
                self._library = self._library or self._loaded(ahead)
        return self._library

    def terms(self, terms: Sequence[Term]) -> Terms | None:
        """Terms of `ONLOOKER`, for a library that is there. Only a long job waits for them."""
        key = tuple(terms)
        if key not in self._terms:
            with self._lock:
                self._compile_terms(key)
        return self._terms.get(key)

    def _compile_terms(self, terms: tuple[Term, ...]) -> None:
        from coloma.compiler.c.values import UnsupportedError
        from coloma.native.toolchain import Build, CannotCompileError

        assert self._library
        try:
            if not (build := self._term_builds.get(terms)):
                build = self._term_builds[terms] = Build(self._library.sources.of_terms(terms))
            if not build.is_cached():
                self._wait_for(build) if self._patient else build.start()
                if not build.finishes(0):
                    return
            self._terms[terms] = self._library.terms(build.path, len(terms))
        except (UnsupportedError, RecursionError, CannotCompileError, OSError):
            self._terms[terms] = None
        self._term_builds.pop(terms, None)

    def _loaded(self, ahead: float) -> Library | None:
        from coloma.compiler.c.source import Sources
        from coloma.native.library import Library
        from coloma.native.toolchain import Build

        if not self._printed:
            sources = Sources(self._rules, self._checking)
            self._printed = sources, Build(sources.game)
            if self._printed[1].is_cached():
                return Library(self._printed[1].path, sources)
        sources, build = self._printed
        cost = _SECONDS_TO_COMPILE + _SECONDS_PER_BYTE * len(sources.game)
        if ahead >= cost:
            self._wait_for(build)
        elif self._spent >= cost / 2:
            build.start()
        else:
            return None
        return Library(build.path, sources) if build.finishes(0) else None

    def _wait_for(self, build: Build) -> None:
        build.start()
        try:
            if not build.finishes(_QUIET_SECONDS):
                with _progress(f"Compiling {printable(self._rules.name)} for speed, once") as tick:
                    while not build.finishes(0.5):
                        tick()
        except KeyboardInterrupt:
            build.stop()
            raise

    @contextmanager
    def _or_python(self) -> Iterator[None]:
        from coloma.compiler.c.values import UnsupportedError
        from coloma.native.toolchain import CannotCompileError

        try:
            yield
        except (UnsupportedError, RecursionError) as problem:
            what = "rules nested so deeply" if isinstance(problem, RecursionError) else problem
            self.why_not = f"Native code cannot hold {what}."
        except CannotCompileError as problem:
            self.why_not = str(problem)
        except OSError as problem:
            self.why_not = f"The compiled rules cannot be loaded ({problem})."
        if self.why_not and self.why_not not in _said:
            _said.add(self.why_not)
            print(
                printable(f"Going on in Python, which is slower. {self.why_not}"), file=sys.stderr
            )


@contextmanager
def _progress(doing: str) -> Iterator[Callable[[], None]]:
    """One line, which in a terminal gains a dot for each tick."""
    live = sys.stderr.isatty()
    print(f"{doing}...", end="" if live else "\n", file=sys.stderr, flush=True)
    try:
        yield lambda: print("." * live, end="", file=sys.stderr, flush=True)
    finally:
        print("\n" * live, end="", file=sys.stderr, flush=True)
