"""Card sheets for virtual tabletops: faces edge to edge in a grid. Lengths are in pixels."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from coloma.pictures.cards import Size
from coloma.printing.parts import Box, Kit, Part
from coloma.printing.sheets import Area, Page, Placed

MOST_ACROSS, MOST_DOWN, MOST_PIXELS = 10, 7, 4096
_PIXELS_PER_MM = 300 / 25.4


def tabletop_sheets(box: Box) -> dict[str, Page]:
    """By file name, which says what to type on importing it."""
    pages: dict[str, Page] = {}
    for kit in box.kits:
        name = re.sub(r"\W+", "-", kit.name.lower())[:60]
        name += "-2" * any(taken.startswith(f"{name}-") for taken in pages)
        if kit.kind == "cards" and kit.back:
            pages |= {f"{name}-{end}.png": page for end, page in _faces(kit, kit.back)}
            pages[f"{name}-back.png"] = _grid([kit.back], 1, 1)
        elif kit.kind == "board":
            pages[f"{name}-board.png"] = _grid([kit.parts[0]], 1, 1)
    return pages


def _faces(kit: Kit, back: Part) -> Iterator[tuple[str, Page]]:
    """The last place of a grid is what other players see of a card in a hand."""
    cards, most = kit.every_copy(), MOST_ACROSS * MOST_DOWN - 1
    for number, first in enumerate(range(0, len(cards), most), 1):
        faces = cards[first : first + most]
        across = min(MOST_ACROSS, max(2, math.ceil(math.sqrt((len(faces) + 1) * 1.4))))
        down = max(2, math.ceil((len(faces) + 1) / across))
        places = [*faces, *[None] * (across * down - len(faces) - 1), back]
        yield f"{number}-{across}x{down}-{len(faces)}-cards", _grid(places, across, down)


def _grid(parts: list[Part | None], across: int, down: int) -> Page:
    size = next(part.size for part in parts if part)
    scale = min(_PIXELS_PER_MM, MOST_PIXELS / across / size.width, MOST_PIXELS / down / size.height)
    width, height = max(1, int(size.width * scale)), max(1, int(size.height * scale))
    page = Page(Size(width * across, height * down))
    for place, part in enumerate(parts):
        if part:
            area = Area(place % across * width, place // across * height, width, height)
            page.placed.append(Placed(part, area))
            page.grounds += [(area, part.edge)] * bool(part.edge)
    return page
