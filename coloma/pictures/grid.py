"""A grid of squares or hexes, with pieces on its cells, its edges and its corners."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence

from coloma.language.grids import Plan, letters
from coloma.pictures.canvas import (
    FAINT,
    INK,
    WHITE,
    Canvas,
    Item,
    Style,
    colour,
    outline_of,
    set_lines,
)
from coloma.pictures.placing import Point
from coloma.pictures.tokens import PAINTS, draw_disc, draw_figures

Layer = tuple[Plan, Mapping[int, Item]]
"""Some of a grid's cells, edges or corners, by row. An edge is drawn if it has tokens."""

CELL, _MARGIN, _SEAM = 86, 32, "#b9a67c"
_MOST_REMEMBERED = 20_000
_DRAWN: dict[Hashable, list[str]] = {}


def draw_grid(cells: Layer, borders: Sequence[Layer] = ()) -> Canvas:
    plan, items = cells
    xs, ys = zip(*(point for row in items for point in plan.outline(row)), strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    margin = 16 if plan.hexes else _MARGIN
    canvas = Canvas((right - left) * CELL + margin + 16, (bottom - top) * CELL + margin + 16)

    def placed(point: Point) -> Point:
        return margin + (point[0] - left) * CELL, margin + (point[1] - top) * CELL

    if not plan.hexes:
        _rulers(canvas, {plan.coordinates[row]: placed(plan.centres[row]) for row in items})
    for row, cell in items.items():
        _remembered(
            canvas, _whole_cell, cell, placed(plan.centres[row]), plan.rims[row], plan.hexes
        )
    for border, marked in borders:
        for row, item in marked.items():
            points = border.outline(row)
            if all(
                left - 0.01 < x < right + 0.01 and top - 0.01 < y < bottom + 0.01 for x, y in points
            ):
                _remembered(canvas, _border, item, tuple(map(placed, points)))
    return canvas


def _remembered(canvas: Canvas, draw: Callable[..., None], item: Item, *place: Hashable) -> None:
    """A table draws the board again after every move, and few of its parts have changed."""
    key = draw, repr(item), place
    if key not in _DRAWN:
        if len(_DRAWN) > _MOST_REMEMBERED:
            _DRAWN.clear()
        draw(part := Canvas(0, 0, backdrop=False), item, *place)
        _DRAWN[key] = part.parts
    canvas.parts += _DRAWN[key]


def _whole_cell(canvas: Canvas, cell: Item, at: Point, rim: Sequence[Point], hexes: bool) -> None:
    def outline(size: float) -> str:
        return outline_of([(at[0] + across * size, at[1] + down * size) for across, down in rim])

    with canvas.thing(cell, outline(CELL * 0.92)):
        canvas.path(outline(CELL), fill=cell.paint.light, stroke=_SEAM)
        _cell(canvas, cell, *at, hexes)


def _rulers(canvas: Canvas, centres: Mapping[tuple[int, int], Point]) -> None:
    label = Style(15, FAINT, bold=True)
    for column, x in {place[0]: at[0] for place, at in centres.items()}.items():
        canvas.text(letters(column).upper(), x, _MARGIN / 2, label)
    for row, y in {place[1]: at[1] for place, at in centres.items()}.items():
        canvas.text(str(row), _MARGIN / 2, y, label)


def _cell(canvas: Canvas, cell: Item, x: float, y: float, hexes: bool) -> None:
    texts = [(text, text is cell.title) for text in (cell.title, cell.text) if text]
    alone = len(cell.tokens) == 1 and not (texts or cell.icon or cell.badge or cell.markers)
    if alone and cell.shape == "disc":
        draw_disc(canvas, cell.tokens[0], x, y, CELL * 0.39)
        return
    if cell.icon:
        canvas.icon(cell.icon, x, y + (-4 if texts else 2), 42, INK, WHITE)
        runs = [(text, Style(14, bold=bold)) for text, bold in texts]
        canvas.lines(set_lines(runs, CELL - 8, 22), x, y + 28)
    elif texts:
        sign, raised = cell.title + cell.text, 22 * bool(cell.tokens)
        if len(sign) == 1 and not (sign.isascii() or raised):
            canvas.text(sign, x, y, Style(74))
        else:
            runs = [(text, Style(15 if sign[2:] else 36, bold=bold)) for text, bold in texts]
            canvas.lines(set_lines(runs, CELL - 10, CELL - 22 - raised), x, y - raised)
    elif hexes and not cell.tokens:
        canvas.text(cell.id.upper(), x, y, Style(17, _SEAM))
    inset = 22 if hexes else 27
    for number, marker in enumerate(cell.markers[:3]):
        canvas.badge(marker[0], x - inset - 1, y - inset + 19 * number, 9.5, colour(marker))
    canvas.text(cell.badge, x + inset + 9, y - inset, Style(16, FAINT, bold=True), "end")
    draw_figures(canvas, cell.tokens, x, y + (20 if texts or cell.icon else 4), 38, CELL - 4)


def _border(canvas: Canvas, item: Item, points: Sequence[Point]) -> None:
    (ax, ay), (bx, by) = points[0], points[-1]
    along, across = ((bx - ax) * 0.12, (by - ay) * 0.12), ((ay - by) * 0.14, (bx - ax) * 0.14)
    ends = (ax + along[0], ay + along[1]), (bx - along[0], by - along[1])
    corners = [
        (ends[end][0] + side * across[0], ends[end][1] + side * across[1])
        for end, side in ((0, 1), (1, 1), (1, -1), (0, -1))
    ]
    spot = f"M{ax - 14:.0f} {ay:.0f}a14 14 0 1 0 28 0a14 14 0 1 0-28 0"
    with canvas.thing(item, outline_of(corners) if points[1:] else spot, slim=True):
        for token in item.tokens[:1]:
            line = ("M", ax, ay, "L", bx, by)
            if not points[1:]:
                draw_disc(canvas, token, ax, ay, 15)
            elif token.name:
                canvas.path(*line, stroke=INK, stroke_width=11)
                canvas.path(*line, stroke=PAINTS[token.colour], stroke_width=8)
            else:
                canvas.path(*line, stroke=INK, stroke_width=8)
                canvas.path(*line, stroke=WHITE, stroke_width=1.5, stroke_dasharray="5 7")
