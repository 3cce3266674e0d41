"""The face of one card."""

from __future__ import annotations

from coloma.pictures.canvas import (
    INK,
    WHITE,
    Canvas,
    Item,
    Style,
    fact_runs,
    height_of,
    set_lines,
)

REAL_SIZE = ("63mm", "88mm")
_WIDTH, _HEIGHT = 252, 352


def draw_card(card: Item) -> Canvas:
    canvas, paint, middle = Canvas(_WIDTH, _HEIGHT, backdrop=False), card.paint, _WIDTH / 2
    canvas.rect(0.5, 0.5, _WIDTH - 1, _HEIGHT - 1, paint.dark, INK, radius=12)
    canvas.rect(10, 56, _WIDTH - 20, _HEIGHT - 66, WHITE, "none")
    room = _WIDTH - (84 if card.badge else 32)
    title = set_lines([(card.title, Style(22, WHITE, serif=True))], room, 46)
    canvas.lines(title, 16 + room / 2, 29)
    canvas.badge(card.badge, _WIDTH - 34, 29, 22, paint._replace(dark=INK))
    body = set_lines(
        fact_runs(card, 16 if card.icon else 22), _WIDTH - 48, 212 if card.icon else 270
    )
    picture = min(130, 272 - height_of(body)) if card.icon else 0
    if picture:
        _landscape(canvas, card, picture)
    canvas.lines(body, middle, (56 + picture + _HEIGHT - 14) / 2)
    return canvas


def _landscape(canvas: Canvas, card: Item, height: float) -> None:
    """Hills behind the icon. Each card's title gives it its own skyline."""
    paint, ground = card.paint, 56 + height
    canvas.rect(10, 56, _WIDTH - 20, height, paint.light, "none")
    for ridge, tallest in enumerate((0.62, 0.32)):
        steps: list[str | float] = ["M", 10, ground]
        for peak in range(9):
            letter = ord((card.title or "?")[(peak + ridge * 3) % len(card.title or "?")])
            rise = tallest * (0.35 + 0.25 * (peak % 2) + 0.4 * (letter % 7) / 6)
            steps += ["L", 10 + peak * 29, ground - height * rise]
        canvas.path(*steps, "V", ground, "Z", fill=paint.dark, stroke="none", opacity=0.2)
    radius, y = min(42, height / 2 - 4), 56 + height / 2
    canvas.circle(_WIDTH / 2, y, radius, WHITE, paint.dark, stroke_width=2)
    canvas.icon(card.icon, _WIDTH / 2, y, radius * 1.35, paint.dark)
