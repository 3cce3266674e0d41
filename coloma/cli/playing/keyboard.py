"""Read what is typed, wipe it away again, and notice when the player or the terminal has gone."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator

from coloma.cli.terminal import out, say, text

_LONGEST_ANSWER = 4096
_STOP_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]
_HOME_CLEAR_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_BLANK_SCREENS = 4


class Stop(BaseException):
    """Play ends early. Like `KeyboardInterrupt`, it passes through a bot's `except Exception`."""

    def __init__(self, status: int = 0) -> None:
        self.status = status


@contextlib.contextmanager
def stopping_on_signals() -> Iterator[None]:
    """The first signal raises `Stop`. Later ones are ignored, so that the game gets saved."""

    def stop(number: int, _: object) -> None:
        ignore_signals()
        raise Stop(128 + number)

    before = {number: signal.getsignal(number) for number in _catchable()}
    try:
        for number, handler in before.items():
            if handler != signal.SIG_IGN:  # As under nohup.
                signal.signal(number, stop)
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def ignore_signals() -> None:
    for number in _catchable():
        signal.signal(number, signal.SIG_IGN)


def _catchable() -> list[signal.Signals]:
    return _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else []


def someone_is_typing() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read(prompt: str, style: str = "") -> str:
    """One line. There is no line history, which would show one person's answers to the next."""
    out.print(text(prompt, f"bold {style}"), end="", soft_wrap=True)
    try:
        line = rest = sys.stdin.buffer.readline(_LONGEST_ANSWER) if sys.stdin else b""
        while len(rest) == _LONGEST_ANSWER and not rest.endswith(b"\n"):
            line, rest = b"...", sys.stdin.buffer.readline(_LONGEST_ANSWER)
    except OSError:
        line = b""
    if not line:
        raise Stop
    answer = line.decode(sys.stdin.encoding, "replace").lstrip("\ufeff").strip()
    if not (someone_is_typing() and out.is_terminal):
        say(answer)
    return answer


def can_wipe() -> bool:
    return not (out.is_dumb_terminal or out.legacy_windows)


def wipe() -> None:
    """Clear the screen and its scrollback, as `clear` does. A transcript is left whole."""
    if someone_is_typing() or out.is_terminal:
        blank = "\n" * out.height * _BLANK_SCREENS
        out.file.write(_HOME_CLEAR_AND_SCROLLBACK if can_wipe() else blank)
        out.file.flush()
