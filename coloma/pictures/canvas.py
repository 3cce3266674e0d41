"""What every picture is made of: items, colours, shapes and wrapped text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from coloma.system.text import one_line

INK, PAPER, WHITE, FAINT = "#33261a", "#f7efdc", "#fffdf6", "#6b5a44"


class Colour(NamedTuple):
    light: str
    dark: str


COLOURS = {
    "sand": Colour("#efdfb8", "#80622c"),
    "white": Colour(WHITE, "#6b5a44"),
    "red": Colour("#f3c1b2", "#a8382a"),
    "orange": Colour("#f7d2a3", "#a85614"),
    "yellow": Colour("#f7e393", "#8a6a00"),
    "green": Colour("#cfe0b0", "#476e2e"),
    "teal": Colour("#bfe0d6", "#26695f"),
    "blue": Colour("#c0d9ea", "#2c6089"),
    "purple": Colour("#dbc9e6", "#69468a"),
    "brown": Colour("#dfc4a3", "#6e4526"),
    "grey": Colour("#d9d5cc", "#55524c"),
    "black": Colour("#aaa59d", "#25211e"),
}


class Token(NamedTuple):
    """A piece on a board."""

    name: str
    colour: str
    label: str = ""


@dataclass
class Item:
    """A sector, a node, a cell, a track or a card."""

    id: str
    title: str = ""
    text: str = ""
    facts: Sequence[tuple[str, str]] = ()
    badge: str = ""
    colour: str = ""
    icon: str = ""
    """Path data on a square of 24, to be stroked."""
    markers: Sequence[str] = ()
    shape: str = ""
    links: Sequence[str] = ()
    at: tuple[float, float] | None = None
    spaces: int = 0
    filled: int = 0
    tokens: Sequence[Token] = ()
    thing: str = ""
    """The name by which a page knows it, if it can be clicked."""

    @property
    def paint(self) -> Colour:
        return colour(self.colour)

    def described(self) -> str:
        facts = [f"{label}: {text}" for label, text in self.facts]
        parts = [self.title, self.badge, *self.markers, *facts, self.text]
        parts.append(", ".join(f"{token.name} {token.label}".strip() for token in self.tokens))
        return " ".join(f"{part.rstrip('.')}." for part in parts if part)


def colour(name: str) -> Colour:
    return COLOURS.get(name.lower(), COLOURS["sand"])


class Style(NamedTuple):
    size: float
    fill: str = INK
    bold: bool = False
    serif: bool = False

    def width(self, text: str) -> float:
        """A generous guess, since the reader's machine picks the font."""
        ems = sum(map(_advance, text))
        return ems * self.size * (1.14 if self.serif else 1.09 if self.bold else 1.02)

    def wrap(self, text: str, width: float) -> list[str]:
        lines: list[str] = []
        # A number stays with what it counts, if the two fit on a line.
        pairs = re.findall(r"\d+ \S+|\S+", text)
        for word in (
            w for pair in pairs for w in ([pair] if self.width(pair) <= width else pair.split())
        ):
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for letter in word:
                if lines[-1] and self.width(lines[-1] + letter) > width:
                    lines.append("")
                lines[-1] += letter
        return lines


def _advance(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "WM@%":
        return 1.0
    if letter in "iljft.,:;'!|()/I -r":
        return 0.31
    return 0.83 if letter in "mw" else 0.72 if letter.isupper() else 0.56


Run = tuple[str, Style]
TextLine = tuple[str, Style, float]
"""Its text and style, and the height that it takes."""


def set_lines(runs: Sequence[Run], width: float, height: float = 1e9) -> list[TextLine]:
    """Wrap paragraphs to a width. They shrink to fit the height, and at worst are cut short."""
    lines: list[TextLine] = []
    for percent in range(100, 49, -5):
        lines, whole_words = [], True
        for text, style in runs:
            style = style._replace(size=round(style.size * percent / 100, 1))
            wrapped = style.wrap(text, width)
            whole_words &= all(style.width(word) <= width for word in text.split())
            lines += [(line, style, style.size * 1.22) for line in wrapped]
            if not text:
                lines.append(("", style, style.size))
        if whole_words and height_of(lines) <= height:
            break
    while len(lines) > 1 and height_of(lines) > height:
        lines.pop()
        lines[-1] = (lines[-1][0][:-2] + "…", *lines[-1][1:])
    return lines


def height_of(lines: Sequence[TextLine]) -> float:
    return sum(height for _, _, height in lines)


def fact_runs(item: Item, size: float) -> list[Run]:
    """Each fact under its label, then the item's own text."""
    runs: list[Run] = []
    gap, label_style = ("", Style(size * 0.45)), Style(size * 0.74, item.paint.dark, bold=True)
    for label, text in item.facts:
        runs += [gap, (label.upper(), label_style), (text, Style(size))]
    return [*runs, gap, (item.text, Style(size))] if item.text else runs


class Canvas:
    def __init__(self, width: float, height: float, backdrop: bool = True) -> None:
        self.width, self.height = round(width), round(height)
        self.parts: list[str] = []
        if backdrop:
            self.rect(0, 0, self.width, self.height, PAPER, "none", radius=12)

    def add(self, tag: str, content: str = "", /, **attributes: object) -> None:
        written = "".join(
            f' {key.replace("_", "-")}="{escape(_plain(value))}"'
            for key, value in attributes.items()
        )
        self.parts.append(f"<{tag}{written}>{escape(one_line(content))}</{tag}>")

    @contextmanager
    def thing(self, item: Item, outline: str, slim: bool = False) -> Iterator[None]:
        """What is drawn meanwhile is this item. Its outline is unseen, until a page lights it."""
        if item.thing:
            kind = "slim" if slim else "whole"
            self.parts.append(f'<g data-thing="{escape(item.thing)}" class="{kind}">')
        yield
        if item.thing:
            self.add("title", item.described() or item.id.capitalize().replace("_", " "))
            self.path(outline, stroke="none", data_outline="")
            self.parts.append("</g>")

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        stroke: str = INK,
        radius: float = 6,
        **more: object,
    ) -> None:
        self.add(
            "rect",
            x=x,
            y=y,
            width=width,
            height=height,
            rx=radius,
            fill=fill,
            stroke=stroke,
            **more,
        )

    def circle(self, x: float, y: float, r: float, fill: str, stroke: str, **more: object) -> None:
        self.add("circle", cx=x, cy=y, r=r, fill=fill, stroke=stroke, **more)

    def path(self, *steps: str | float, fill: str = "none", stroke: str, **more: object) -> None:
        self.add("path", d=" ".join(map(_plain, steps)), fill=fill, stroke=stroke, **more)

    def icon(
        self, data: str, x: float, y: float, size: float, stroke: str, fill: str = "none"
    ) -> None:
        if data:
            place = f"translate({x - size / 2:.1f} {y - size / 2:.1f}) scale({size / 24:.3f})"
            self.path(data, fill=fill, stroke=stroke, stroke_width=1.5, transform=place)

    def text(self, text: str, x: float, y: float, style: Style, anchor: str = "middle") -> None:
        """One line, whose middle is at `y`."""
        font: dict[str, object] = {"font_weight": "bold"} if style.bold or style.serif else {}
        if style.serif:
            font["font_family"] = "Georgia, 'Liberation Serif', 'Times New Roman', serif"
        if text:
            place = {"x": x, "y": y + style.size * 0.35, "text_anchor": anchor}
            self.add("text", text, **place, font_size=style.size, fill=style.fill, **font)

    def lines(self, lines: Sequence[TextLine], x: float, y: float, anchor: str = "middle") -> None:
        """A block of lines, whose middle is at `y`."""
        top = y - height_of(lines) / 2
        for text, style, height in lines:
            self.text(text, x, top + height / 2, style, anchor)
            top += height

    def badge(self, text: str, x: float, y: float, radius: float, paint: Colour) -> None:
        if text:
            self.circle(x, y, radius, paint.dark, WHITE, stroke_width=2)
            first, _, unit = text.partition(" ")
            runs = [(first, Style(radius * (0.9 if unit else 1.05), WHITE, bold=True))]
            runs += [(unit, Style(radius * 0.42, WHITE, bold=True))] if unit else []
            self.lines(set_lines(runs, radius * 1.55, radius * 1.7), x, y)

    def svg(self, title: str, size: tuple[str, str] | None = None) -> str:
        width, height = size or (self.width, self.height)
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
                f' viewBox="0 0 {self.width} {self.height}" role="img"'
                " font-family=\"Arial, 'Liberation Sans', Helvetica, sans-serif\""
                ' stroke-linejoin="round" stroke-linecap="round">',
                f"<title>{escape(one_line(title))}</title>",
                *self.parts,
                "</svg>\n",
            ]
        )


def outline_of(corners: Sequence[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "Z"


def box_outline(x: float, y: float, width: float, height: float) -> str:
    """Round its middle."""
    signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return outline_of([(x + a * width / 2, y + b * height / 2) for a, b in signs])


def _plain(value: object) -> str:
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else str(value)
