"""What every picture is made of: items, colours, shapes and wrapped text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from coloma.pictures.wrapping import ICON, ems, runs_right_to_left, wrap
from coloma.system.text import one_line

INK, PAPER, WHITE, FAINT = "#33261a", "#f7efdc", "#fffdf6", "#6b5a44"
_CUT = "\u200a…"  # The hair space tells it from an author's own dots.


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
    """Path data on a square of 24, to be stroked, or an image as a `data:` address."""
    inline: Mapping[str, str] = field(default_factory=dict)
    """The icon for each `[name]` in its texts, by that name."""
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
    right_to_left: bool = False

    def width(self, text: str) -> float:
        """A generous guess, since the reader's machine picks the font."""
        return ems(text, 1.14 if self.serif else 1.09 if self.bold else 1.02) * self.size


class Label(NamedTuple):
    """One line of text on a canvas. `y` is its baseline."""

    text: str
    x: float
    y: float
    style: Style
    anchor: str


class _Lettering(str):
    """A part of a canvas that is text."""

    label: Label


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
            for paragraph in text.split("\n"):
                own = style._replace(right_to_left=runs_right_to_left(paragraph))
                wrapped, whole = wrap(paragraph, width, own.width)
                whole_words &= whole
                lines += [(line, own, own.size * 1.22) for line in wrapped]
                if not wrapped:
                    lines.append(("", own, own.size * (0.6 if text else 1)))
        if whole_words and height_of(lines) <= height:
            break
    while len(lines) > 1 and height_of(lines) > height:
        lines.pop()
        lines[-1] = (lines[-1][0][:-2] + _CUT, *lines[-1][1:])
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
        self.cut_short = False
        """Whether some text did not fit."""
        self.inline: dict[str, str] = {}
        """The icons that stand in its texts, by the character that holds each one's place."""
        if backdrop:
            self.rect(0, 0, self.width, self.height, PAPER, "none", radius=12)

    @property
    def labels(self) -> list[Label]:
        return [part.label for part in self.parts if isinstance(part, _Lettering)]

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
        if data.startswith("data:"):
            self.image(data, x - size / 2, y - size / 2, size, size, fill=False)
        elif data:
            place = f"translate({x - size / 2:.1f} {y - size / 2:.1f}) scale({size / 24:.3f})"
            self.path(data, fill=fill, stroke=stroke, stroke_width=1.5, transform=place)

    def image(
        self, data: str, x: float, y: float, width: float, height: float, fill: bool = True
    ) -> None:
        """To `fill` the box, it is cropped round its middle."""
        fit = f"xMidYMid {'slice' if fill else 'meet'}"
        self.add("image", href=data, x=x, y=y, width=width, height=height, preserveAspectRatio=fit)

    def text(self, text: str, x: float, y: float, style: Style, anchor: str = "middle") -> None:
        """One line, whose middle is at `y`."""
        if runs_right_to_left(text) and not style.right_to_left:
            style = style._replace(right_to_left=True)
        if self.inline and ICON.search(text):
            self._text_with_icons(text, x, y, style, anchor)
        elif text:
            label = Label(one_line(text), x, y + style.size * 0.35, style, anchor)
            element = _Lettering(_text_element(label))
            element.label = label
            self.parts.append(element)

    def _text_with_icons(self, text: str, x: float, y: float, style: Style, anchor: str) -> None:
        """Widths are guesses, so the words at either end are set against their icon."""
        parts = ICON.split(text)[:: -1 if style.right_to_left else 1]
        left = x - style.width(text) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        for place, part in enumerate(parts):
            width, words = style.width(part), part.strip()
            if place % 2:
                icon = self.inline.get(part, "")
                self.icon(icon, left + width / 2, y, style.size * 1.15, style.fill)
            elif place == 0:
                self.text(words, left + style.width(words), y, style, "end")
            elif place == len(parts) - 1:
                self.text(words, left + width - style.width(words), y, style, "start")
            else:
                self.text(words, left + width / 2, y, style)
            left += width

    def lines(self, lines: Sequence[TextLine], x: float, y: float, anchor: str = "middle") -> None:
        """A block of lines, whose middle is at `y`."""
        top = y - height_of(lines) / 2
        self.cut_short |= bool(lines) and lines[-1][0].endswith(_CUT)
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

    def svg(self, title: str, size: tuple[str, str] | None = None, lettered: bool = True) -> str:
        """Unless it is `lettered`, the caller sets the `labels` itself."""
        width, height = size or (self.width, self.height)
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
                f' viewBox="0 0 {self.width} {self.height}" role="img"'
                " font-family=\"Arial, 'Liberation Sans', Helvetica, sans-serif\""
                ' stroke-linejoin="round" stroke-linecap="round">',
                f"<title>{escape(one_line(title))}</title>",
                *(part for part in self.parts if lettered or not isinstance(part, _Lettering)),
                "</svg>\n",
            ]
        )


def _text_element(label: Label) -> str:
    """Right-to-left text is embedded as such, since `direction` would also turn its anchor."""
    style, text = label.style, escape(label.text)
    font = ' font-weight="bold"' * (style.bold or style.serif)
    font += " font-family=\"Georgia, 'Liberation Serif', 'Times New Roman', serif\"" * style.serif
    return (
        f'<text x="{_plain(label.x)}" y="{_plain(label.y)}" text-anchor="{label.anchor}"'
        f' font-size="{_plain(style.size)}" fill="{style.fill}"{font}>'
        f"{f'&#x202b;{text}&#x202c;' if style.right_to_left else text}</text>"
    )


def outline_of(corners: Sequence[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "Z"


def box_outline(x: float, y: float, width: float, height: float) -> str:
    """Round its middle."""
    signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return outline_of([(x + a * width / 2, y + b * height / 2) for a, b in signs])


def _plain(value: object) -> str:
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else str(value)
