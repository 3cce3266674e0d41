"""The things that are printed, each at its real size."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from coloma.pictures.canvas import Canvas
from coloma.pictures.cards import Size


@dataclass(eq=False)
class Part:
    """A card, a token or a board."""

    name: str
    canvas: Canvas
    size: Size
    copies: int = 1
    edge: str = ""
    """The colour that runs on into its bleed, unless a picture fills it."""

    @cached_property
    def look(self) -> tuple[str, Size]:
        return self.canvas.svg(""), self.size


@dataclass(eq=False)
class Kit:
    """Parts that go together: a deck, some tokens, or one board."""

    kind: Literal["cards", "tokens", "board"]
    name: str
    parts: list[Part]
    back: Part | None = None

    @property
    def count(self) -> int:
        return sum(part.copies for part in self.parts)

    def every_copy(self) -> list[Part]:
        return [part for part in self.parts for _ in range(part.copies)]


@dataclass
class Box:
    title: str
    players: int
    kits: list[Kit]
    aid: list[Any]
    """Blocks of text, as `aid.blocks` gives them."""
    notes: list[str] = field(default_factory=list)
    """What the players must find, or take out, themselves."""
    warnings: list[str] = field(default_factory=list)
