"""The face and the back of one card, for the rulebook, the table and print."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from coloma.pictures.canvas import (
    INK,
    WHITE,
    Canvas,
    Colour,
    Item,
    Style,
    fact_runs,
    height_of,
    set_lines,
)
from coloma.pictures.wrapping import FIRST_ICON, NAMED_ICON


class Size(NamedTuple):
    """In millimetres."""

    width: float
    height: float

    def __str__(self) -> str:
        return f"{round(self.width, 1):g} × {round(self.height, 1):g} mm"  # noqa: RUF001

    @property
    def in_svg(self) -> tuple[str, str]:
        return f"{self.width:g}mm", f"{self.height:g}mm"


USUAL_SIZE = Size(63, 88)
_SHORT_SIDE, _FRAME, _HEAD, _STRIP = 252, 12, 58, 48
_MOST_IN_STRIP, _WIDEST_IN_STRIP = 4, 110


def named_sizes() -> dict[str, Size]:
    by_name = json.loads(Path(__file__).with_name("card_sizes.json").read_bytes())
    return {name: Size(*sides) for name, sides in by_name.items()}


def size_advice() -> str:
    names = ", ".join(named_sizes())
    return f"A card's size is {names}, or millimetres from 25 to 180, as in 63x88."


def card_size(name: str) -> Size | None:
    name = name.strip().lower()
    if found := re.fullmatch(r"(\d+(?:\.\d+)?) ?[x\xd7] ?(\d+(?:\.\d+)?) ?(mm)?", name):
        size = Size(float(found[1]), float(found[2]))
        return size if min(size) >= 25 and max(size) <= 180 else None
    return named_sizes().get(re.sub("[ _]", "-", name))


class Design(NamedTuple):
    """What the cards of a deck share."""

    size: Size = USUAL_SIZE
    wordy: Collection[str] = ()
    """The labels of facts that never go in the strip at the foot."""


def wordy_labels(cards: Sequence[Item]) -> set[str]:
    """A fact keeps its place through a deck, unless nearly all of its values are brief."""
    facts = [fact for card in cards for fact in card.facts]
    long = Counter(label for label, text in facts if not _is_brief(label, text, _WIDEST_IN_STRIP))
    every = Counter(label for label, _ in facts)
    return {label for label, count in long.items() if count * 4 > every[label]}


def draw_card(card: Item, design: Design, art: str = "") -> Canvas:
    canvas = _blank(design.size, card.paint)
    card, paint, width = _with_icons(canvas, card), card.paint, canvas.width
    inner, top, bottom = width - 2 * _FRAME, float(_HEAD), float(canvas.height - _FRAME)
    canvas.rect(_FRAME, top, inner, bottom - top, WHITE, "none")
    room = width - (90 if card.badge else 32)
    canvas.lines(
        set_lines([(card.title, Style(22, WHITE, serif=True))], room, 44), 16 + room / 2, 32
    )
    canvas.badge(card.badge, width - 36, 32, 21, paint._replace(dark=INK))
    if brief := _brief_facts([f for f in card.facts if f[0] not in design.wordy], inner):
        bottom -= _STRIP
        _strip(canvas, brief, bottom, paint)
    runs = fact_runs(replace(card, facts=[f for f in card.facts if f not in brief]), 17)[1:]
    least = (bottom - top) * (0.4 if art else 0.2 if card.icon else 0)
    body = set_lines(runs, inner - 20, bottom - top - least - 16)
    spare = bottom - top - (height_of(body) + 24 if body else 0)
    picture = max(least, min(spare, (bottom - top) * (0.68 if art else 0.55) if body else spare))
    if art:
        canvas.image(art, _FRAME, top, inner, picture)
    elif card.icon or picture >= 64:
        _landscape(canvas, card, picture)
    else:
        picture = 0
    canvas.lines(body, width / 2, (top + picture + bottom) / 2)
    return canvas


def draw_back(
    game: str, deck: str, paint: Colour, size: Size = USUAL_SIZE, art: str = ""
) -> Canvas:
    canvas = _blank(size, paint)
    width, height = canvas.width, canvas.height
    if art:
        canvas.image(art, 0, 0, width, height)
        return canvas
    canvas.rect(18, 18, width - 36, height - 36, paint.light, WHITE, radius=8, stroke_width=3)
    across, down = (width - 52) // 25, (height - 52) // 25
    left, top = (width - across * 25) / 2, (height - down * 25) / 2
    places = ((left + x * 25, top + y * 25) for x in range(across) for y in range(down))
    diamonds = "".join(f"M{x + 12.5} {y + 3}l9.5 9.5-9.5 9.5-9.5-9.5z" for x, y in places)
    canvas.path(diamonds, fill=paint.dark, stroke="none", opacity=0.25)
    canvas.circle(width / 2, height / 2, 84, paint.dark, WHITE, stroke_width=3)
    runs = [(game, Style(26, WHITE, serif=True)), (deck.upper(), Style(13, WHITE, bold=True))]
    canvas.lines(set_lines(runs, 132, 100), width / 2, height / 2)
    return canvas


def _blank(size: Size, paint: Colour) -> Canvas:
    """Its edge is one colour all round, so that bleed is only more of that colour."""
    scale = _SHORT_SIDE / min(size)
    canvas = Canvas(size.width * scale, size.height * scale, backdrop=False)
    canvas.rect(0, 0, canvas.width, canvas.height, paint.dark, "none", radius=12)
    return canvas


def _with_icons(canvas: Canvas, card: Item) -> Item:
    def place_holder(found: re.Match[str]) -> str:
        if not (icon := card.inline.get(found[1])):
            return found[0]
        canvas.inline[holder := chr(FIRST_ICON + len(canvas.inline))] = icon
        return holder

    def held(text: str) -> str:
        return NAMED_ICON.sub(place_holder, text)

    facts = [(label, held(text)) for label, text in card.facts]
    texts = {key: held(getattr(card, key)) for key in ("title", "text", "badge")}
    return replace(
        card, facts=facts, title=texts["title"], text=texts["text"], badge=texts["badge"]
    )


def _is_brief(label: str, text: str, room: float) -> bool:
    """Numbers and single words stand side by side at the foot. Sentences do not."""
    shown = NAMED_ICON.sub("W", text)
    width = max(Style(8, bold=True).width(label.upper()), Style(13, bold=True).width(shown))
    return width <= room and "\n" not in text and not text.endswith((".", "。"))


def _brief_facts(facts: Sequence[tuple[str, str]], width: float) -> list[tuple[str, str]]:
    for count in range(_MOST_IN_STRIP, 0, -1):
        fit = [f for f in facts if _is_brief(*f, min(width / count - 10, _WIDEST_IN_STRIP))]
        if len(fit) >= count:
            return fit[:count]
    return []


def _strip(canvas: Canvas, facts: Sequence[tuple[str, str]], top: float, paint: Colour) -> None:
    width = (canvas.width - 2 * _FRAME) / len(facts)
    canvas.rect(_FRAME, top, canvas.width - 2 * _FRAME, _STRIP, paint.light, "none")
    canvas.path("M", _FRAME, top, "H", canvas.width - _FRAME, stroke=paint.dark, stroke_width=2)
    for place, (label, text) in enumerate(facts):
        left = _FRAME + place * width
        if place:
            canvas.path("M", left, top, "v", _STRIP, stroke=paint.dark, stroke_width=2)
        heading = [(label.upper(), Style(10.5, paint.dark, bold=True))]
        canvas.lines(set_lines(heading, width - 8, 14), left + width / 2, top + 12)
        value = [(text, Style(22 if len(text) < 6 else 18, bold=True))]
        canvas.lines(set_lines(value, width - 8, 27), left + width / 2, top + 32)


def _landscape(canvas: Canvas, card: Item, height: float) -> None:
    """Hills, where there is no art. Each card's title gives it its own skyline."""
    paint, ground, width = card.paint, _HEAD + height, canvas.width - 2 * _FRAME
    canvas.rect(_FRAME, _HEAD, width, height, paint.light, "none", radius=0)
    for ridge, tallest in enumerate((0.62, 0.32)):
        steps: list[str | float] = ["M", _FRAME, ground]
        for peak in range(9):
            letter = ord((card.title or "?")[(peak + ridge * 3) % len(card.title or "?")])
            rise = tallest * (0.35 + 0.25 * (peak % 2) + 0.4 * (letter % 7) / 6)
            steps += ["L", _FRAME + peak * width / 8, ground - height * rise]
        canvas.path(*steps, "V", ground, "Z", fill=paint.dark, stroke="none", opacity=0.2)
    radius, x, y = min(46, height / 2 - 4), canvas.width / 2, _HEAD + height / 2
    if card.icon:
        canvas.circle(x, y, radius, WHITE, paint.dark, stroke_width=2)
        canvas.icon(card.icon, x, y, radius * 1.35, paint.dark)
