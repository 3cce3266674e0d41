"""Let a definition that uses itself go as deep as the rules allow, whatever Python allows."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from typing import Any

from coloma.compiler.layout import FUEL, NOTES, Slots
from coloma.document import limits

_FRAMES_PER_LEVEL = 50
_ONE_AT_A_TIME = threading.RLock()


def with_room(function: Callable[..., Any], s: Slots, *arguments: Any) -> Any:
    """The function only reads the state, so it can start again. Its frames lie on the heap."""
    before = s[FUEL], s[NOTES]
    try:
        return function(s, *arguments)
    except RecursionError:
        s[FUEL], s[NOTES] = before
    with _ONE_AT_A_TIME:
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(usual + limits.DEPTH * _FRAMES_PER_LEVEL)
        try:
            return function(s, *arguments)
        finally:
            sys.setrecursionlimit(usual)
