"""Lay parts out on paper. Every length is in millimetres, from a page's top left corner."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from coloma.pictures.cards import Size
from coloma.printing.parts import Box, Kit, Part

PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
MARGIN = 7.0
"""Few printers reach nearer to the edge."""
_WIDE_MARGIN, _GAP, _MARK, _DRIFT = 10.0, 2.0, 4.0, 2.0


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> Area:
        return Area(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Placed(NamedTuple):
    part: Part
    area: Area
    """Where it is cut, once turned."""
    turn: int = 0
    """Degrees clockwise."""
    window: Area | None = None
    """All of it that is on this sheet."""


@dataclass
class Page:
    size: Size
    label: str = ""
    placed: list[Placed] = field(default_factory=list)
    grounds: list[tuple[Area, str]] = field(default_factory=list)
    """Colour that lies under the parts."""
    under: list[Placed] = field(default_factory=list)
    """Enlarged copies, which carry a picture on into the bleed."""
    marks: list[Area] = field(default_factory=list)
    """Lines to cut along, each with no width or no height."""
    seams: list[Area] = field(default_factory=list)
    """Pale lines between cards that touch."""
    kits: list[Kit] = field(default_factory=list)


class Layout(NamedTuple):
    paper: Size = PAPERS["a4"]
    bleed: float = 0
    duplex: bool = False
    """The sheets are turned over their long edge, so every second page is a back."""


def lay_out(box: Box, layout: Layout) -> list[Page]:
    pages: list[Page] = []
    for kit in (kit for kit in box.kits if kit.kind == "cards"):
        for front in _cards(kit, layout):
            pages += [front, _backs(front, kit, layout)] if layout.duplex else [front]
    boards = [kit for kit in box.kits if kit.kind == "board"]
    small = [kit for kit in boards if _fits(kit.parts[0].size, layout.paper)]
    tiled = [page for kit in boards if kit not in small for page in _tiled(kit, layout.paper)]
    tokens = [kit for kit in box.kits if kit.kind == "tokens"]
    for page in (*tiled, *_shelved(small, layout.paper), *_shelved(tokens, layout.paper)):
        pages += [page, Page(layout.paper)] if layout.duplex else [page]
    return pages


def card_places(size: Size, layout: Layout) -> tuple[list[Area], int]:
    """A block in the middle of the page, and whether its cards lie on their side to fit more."""
    paper, bleed = layout.paper, layout.bleed

    def block(width: float, height: float) -> list[Area]:
        across = int((paper.width - 2 * MARGIN) // (step := width + 2 * bleed))
        down = int((paper.height - 2 * MARGIN) // (drop := height + 2 * bleed))
        left, top = (paper.width - across * step) / 2, (paper.height - down * drop) / 2
        return [
            Area(left + column * step + bleed, top + row * drop + bleed, width, height)
            for row in range(down)
            for column in range(across)
        ]

    upright, turned = block(*size), block(size.height, size.width)
    return (turned, 90) if len(turned) > len(upright) else (upright, 0)


def _cards(kit: Kit, layout: Layout) -> Iterator[Page]:
    cards = kit.every_copy()
    places, turn = card_places(cards[0].size, layout)
    for first in range(0, len(cards), len(places)):
        page = Page(layout.paper, kit.name, kits=[kit])
        for card, area in zip(cards[first:], places, strict=False):
            page.placed.append(Placed(card, area, turn))
            page.grounds.append((area.grown(layout.bleed), card.edge))
            page.seams += [] if layout.bleed else [area]
        page.marks = _cut_marks([placed.area for placed in page.placed], layout.bleed)
        yield page


def _backs(front: Page, kit: Kit, layout: Layout) -> Page:
    """Mirrored, and with colour to spare, since no printer lines its two sides up exactly."""
    assert kit.back
    page = Page(layout.paper, kits=[kit])
    for _, area, turn, _ in front.placed:
        behind = area._replace(x=layout.paper.width - area.x - area.width)
        page.placed.append(Placed(kit.back, behind, -turn))
        spare = behind.grown(max(layout.bleed, _DRIFT))
        if kit.back.edge:
            page.grounds.append((spare, kit.back.edge))
        else:
            page.under.append(Placed(kit.back, spare, -turn))
    return page


def _cut_marks(areas: list[Area], bleed: float) -> list[Area]:
    """In line with every cut, outside the block."""
    xs = sorted({round(x, 3) for area in areas for x in (area.x, area.x + area.width)})
    ys = sorted({round(y, 3) for area in areas for y in (area.y, area.y + area.height)})
    off = bleed + 0.7
    marks = [Area(x, y, 0, _MARK) for x in xs for y in (ys[0] - off - _MARK, ys[-1] + off)]
    return marks + [Area(x, y, _MARK, 0) for y in ys for x in (xs[0] - off - _MARK, xs[-1] + off)]


def _room(paper: Size) -> Size:
    return Size(paper.width - 2 * _WIDE_MARGIN, paper.height - 2 * _WIDE_MARGIN)


def _fits(size: Size, paper: Size) -> bool:
    return size.width <= _room(paper).width and size.height <= _room(paper).height


def _tiled(kit: Kit, paper: Size) -> Iterator[Page]:
    """In equal parts, on its side if that takes fewer sheets."""
    board, room = kit.parts[0], _room(paper)

    def sheets(width: float, height: float) -> tuple[int, int]:
        return math.ceil(width / room.width), math.ceil(height / room.height)

    turn = 90 * (math.prod(sheets(*board.size[::-1])) < math.prod(sheets(*board.size)))
    width, height = board.size[::-1] if turn else board.size
    across, down = sheets(width, height)
    wide, high = width / across, height / down
    window = Area((paper.width - wide) / 2, (paper.height - high) / 2, wide, high)
    for row, column in [(r, c) for r in range(down) for c in range(across)] * board.copies:
        whole = Area(window.x - column * wide, window.y - row * high, width, height)
        where = f": row {row + 1} of {down}, column {column + 1} of {across}" * (across * down > 1)
        placed = [Placed(board, whole, turn, window)]
        yield Page(paper, kit.name + where, placed, marks=_cut_marks([window], 0), kits=[kit])


def _shelved(kits: list[Kit], paper: Size) -> list[Page]:
    """In rows, the tallest first. Each has its own outline to cut along."""
    pages: list[Page] = []
    right, bottom = paper.width - _WIDE_MARGIN + 1e-6, paper.height - _WIDE_MARGIN + 1e-6
    x, y, shelf = right, bottom, 0.0
    for kit in sorted(kits, key=lambda kit: -max(part.size.height for part in kit.parts)):
        for part in kit.every_copy():
            width, height = part.size
            if x + width > right:
                x, y, shelf = _WIDE_MARGIN, y + shelf + _GAP, 0
            if y + height > bottom:
                x, y, shelf = _WIDE_MARGIN, _WIDE_MARGIN, 0
                pages.append(Page(paper))
            page = pages[-1]
            page.placed.append(Placed(part, Area(x, y, width, height)))
            page.kits += [kit] * (kit not in page.kits)
            page.label = kit.name if len(page.kits) == 1 else f"{kit.kind.rstrip('s').title()}s"
            x, shelf = x + width + _GAP, max(shelf, height)
    return pages
