"""A map of linked nodes, and of areas that lie beside some of them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

from coloma.pictures.canvas import (
    FAINT,
    INK,
    WHITE,
    Canvas,
    Item,
    Style,
    box_outline,
    colour,
    height_of,
    set_lines,
)
from coloma.pictures.placing import Point, place_nodes
from coloma.pictures.tokens import draw_figures

_UNIT, _MARGIN = 100, (84, 56)
_OUTLINES = (134, 72), (150, 94)
_TRAIL = colour("brown")


def draw_graph(nodes: Sequence[Item], areas: Sequence[Item] = ()) -> Canvas:
    named = {node.id: node for node in nodes} | {f"area {area.id}": area for area in areas}
    pairs = {
        (min(a, b), max(a, b)) for a, n in named.items() for b in n.links if b in named and a != b
    }
    links: dict[str, list[str]] = {key: [] for key in named}
    for a, b in sorted(pairs):
        links[a].append(b)
        links[b].append(a)
    fixed = tuple((key, item.at) for key, item in named.items() if item.at)
    places = _placed(tuple((key, tuple(linked)) for key, linked in links.items()), fixed)
    left, top = (min(point[axis] for point in places.values()) for axis in (0, 1))
    at = {
        key: ((x - left) * _UNIT + _MARGIN[0], (y - top) * _UNIT + _MARGIN[1])
        for key, (x, y) in places.items()
    }
    width, height = (max(p[axis] for p in at.values()) + _MARGIN[axis] for axis in (0, 1))
    canvas = Canvas(width, height)
    for a, b in sorted(pairs):
        others = tuple(point for key, point in at.items() if key not in (a, b))
        curve = ("M", *at[a], "Q", *_bend(at[a], at[b], others, (width, height)), *at[b])
        if area := next((named[key] for key in (a, b) if key.startswith("area ")), None):
            canvas.path(*curve, stroke=area.paint.dark, stroke_width=3, stroke_dasharray="1 7")
        else:
            canvas.path(*curve, stroke=_TRAIL.dark, stroke_width=9)
            canvas.path(*curve, stroke=_TRAIL.light, stroke_width=5.5)
    for key, item in named.items():
        x, y = at[key]
        across, down = (46, 46) if item.shape == "dot" else _OUTLINES[item.shape == "large"]
        with canvas.thing(item, box_outline(x, y, across, down)):
            if key.startswith("area "):
                _area(canvas, item, x, y)
            elif item.shape == "dot":
                close = [k for k in at if k != key and math.dist(at[k], at[key]) < 125]
                _dot(canvas, item, at[key], [at[other] for other in (*links[key], *close)])
            else:
                _box(canvas, item, x, y)
            draw_figures(canvas, item.tokens, x, y - down / 2 - 4, 36, 140)
    return canvas


# A table draws the same map after every move, and laying it out is most of the work.
@lru_cache(maxsize=32)
def _placed(
    links: tuple[tuple[str, tuple[str, ...]], ...], fixed: tuple[tuple[str, Point], ...]
) -> dict[str, Point]:
    return place_nodes({key: list(linked) for key, linked in links}, dict(fixed))


@lru_cache(maxsize=2048)
def _bend(start: Point, end: Point, others: Sequence[Point], size: Point) -> Point:
    """The control point of the flattest curve that passes under the fewest other nodes."""
    (ax, ay), (bx, by) = start, end
    length = math.dist(start, end) or 1
    steps = [step / 24 for step in range(25)]
    near = [other for other in others if math.dist(other, start) < length + 250]

    def control(bend: int) -> Point:
        return (ax + bx) / 2 + bend * (ay - by) / length, (ay + by) / 2 + bend * (bx - ax) / length

    def collisions(bend: int) -> int:
        cx, cy = control(bend)
        count = 0
        for t in steps:
            x = (1 - t) ** 2 * ax + 2 * t * (1 - t) * cx + t**2 * bx
            y = (1 - t) ** 2 * ay + 2 * t * (1 - t) * cy + t**2 * by
            count += any(abs(x - ox) < 62 and abs(y - oy) < 32 for ox, oy in near)
            count += not (0 < x < size[0] and 0 < y < size[1])
        return count

    bends = (0, 50, -50, 100, -100, 150, -150, 220, -220, 300, -300)
    return control(min(bends, key=collisions) if collisions(0) else 0)


def _box(canvas: Canvas, item: Item, x: float, y: float) -> None:
    large = item.shape == "large"
    width = 138 if large else 122
    title = Style(19 if large else 14.5, WHITE if large else INK, serif=True)
    head = set_lines([(item.title, title)], width - 14, 24 if large else 36)
    texts = [*(f"{label}: {text}" for label, text in item.facts), *filter(None, [item.text])]
    body = set_lines([(text, Style(13.5)) for text in texts], width - 20, 52 if large else 34)
    upper, lower = height_of(head) + 7, height_of(body) + 7 * bool(body)
    left, top = x - width / 2, y - (upper + lower) / 2
    canvas.rect(left, top, width, upper + lower, WHITE, "none")
    canvas.rect(left, top, width, upper, item.paint.dark if large else item.paint.light, "none")
    canvas.rect(left, top, width, upper + lower, "none", item.paint.dark, stroke_width=1.5 + large)
    canvas.lines(head, x, top + upper / 2)
    canvas.lines(body, x, top + upper + lower / 2)


def _dot(canvas: Canvas, item: Item, at: Point, neighbours: Sequence[Point]) -> None:
    """Its name goes on the side that is furthest from every link and close node."""
    x, y = at
    canvas.circle(x, y, 17, item.paint.light, item.paint.dark, stroke_width=1.5)
    canvas.icon(item.icon, x, y, 22, item.paint.dark)
    bearings = [math.atan2(oy - y, ox - x) for ox, oy in neighbours]
    sides = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]

    def crowding(side: tuple[int, int]) -> float:
        nearest = max((math.cos(b - math.atan2(side[1], side[0])) for b in bearings), default=0)
        return round(max(nearest, 0.3), 1)

    dx, dy = min(sides, key=crowding)
    room = min(76, (x if dx < 0 else canvas.width - x) - 24) if dx else 130
    lines = set_lines([(item.title, Style(12.5, FAINT))], room, 32)
    across, down = dx * (14 if dy else 22), dy * ((14 if dx else 20) + height_of(lines) / 2)
    canvas.lines(lines, x + across, y + down, ("end", "middle", "start")[dx + 1])


def _area(canvas: Canvas, item: Item, x: float, y: float) -> None:
    outline = {"stroke_width": 1.5, "stroke_dasharray": "5 4"}
    canvas.rect(x - 62, y - 31, 124, 62, item.paint.light, item.paint.dark, 28, **outline)
    canvas.icon(item.icon, x - 41, y, 24, item.paint.dark)
    title = Style(14.5, item.paint.dark, serif=True)
    lines = set_lines([(item.title, title)], 76 if item.icon else 104, 50)
    canvas.lines(lines, x + 13 * bool(item.icon), y)
