"""Compiled rules: the points at which play can stand.

A position is plain data: `(point, caller, *names)`. The names are those still needed from there
on, and the caller is the position to return to when a row's effects end.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from coloma.compiler.emitter import compile_terms as compile_terms
from coloma.document.errors import Location
from coloma.engine.actions import Offer
from coloma.language.steps import Step
from coloma.language.terms import Local

Position = tuple[Any, ...]

JUMP, DECISION, CHANCE, END = range(4)
THE_END: Position = (0, None)
ROOM = 30


def _unset(*_: Any) -> Any:
    raise AssertionError


@dataclass(slots=True, eq=False)
class Point:
    kind: int
    at: Location
    names: list[Local]
    safe: bool
    """Nothing can fail from here to the end of the turn, or of the row's effects."""
    step: Step | None = None
    run: Callable[..., Any] = _unset
    """Given the state and the position: the next position, the actions, or the outcomes."""
    take: Callable[..., Any] = _unset
    """At a chance point, goes on with one outcome."""
    offers: list[Offer] = field(default_factory=list)
    enclosed: bool = False
    """Its turn ends before the row's effects do, so that the caller has no say in what is legal."""
    player: int = 0
    """Where in the position the deciding player is."""
    doubtful: bool = False
    """Some actions that pass their guards must still be tried out."""
    reads_hidden: bool = False
    """Which actions are offered, or how they read, may depend on hidden state."""
    first_only: bool = False
    """Nobody is asked: the first possible option is taken, and it is no move."""
    plain: bool = False
    """A decision at which the player is offered just what `run` lists."""
    automatic: bool = False
    """A lone action may be taken without asking, since that gives no secret away."""
