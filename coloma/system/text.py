"""Keep a user's text from taking effect in a terminal, a file or a shell."""

from __future__ import annotations

import re
import shlex
import sys

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+"
)
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:-]+")


def printable(text: str) -> str:
    """Every control character but the newline is written out, as in `\\x1b`."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """One line, without the characters that XML forbids or that reorder what follows."""
    return _UNPRINTABLE.sub(" ", text)


def shell_words(*words: object) -> str:
    """Names and paths as they must be typed. cmd.exe knows only double quotes."""
    if sys.platform == "win32":
        return " ".join(w if _PLAIN_ON_WINDOWS.fullmatch(w) else f'"{w}"' for w in map(str, words))
    return shlex.join(map(str, words))
