"""The pieces that stand on a board, and which colour each player has."""

from __future__ import annotations

from collections.abc import Sequence

from coloma.pictures.canvas import INK, WHITE, Canvas, Style, Token, set_lines

PAINTS = {
    "red": "#c9362b",
    "blue": "#2b6cb8",
    "green": "#2f8441",
    "yellow": "#f0c020",
    "purple": "#8450b0",
    "orange": "#f08c2a",
    "teal": "#1b8078",
    "brown": "#86552d",
    "grey": "#6f6c66",
    "black": "#25211e",
    "white": "#fbfaf5",
    "sand": "#e5cf9a",
}
_PALE = ("yellow", "orange", "white", "sand")
_FIGURE = (
    "M12 1.5a4 4 0 0 1 3.2 6.5c3 .8 7.3 2.3 7.3 4.3 0 1.7-3 1.7-5 1.5"
    " 1 2.5 4 5.5 4 8.7h-6.5l-3-3.5-3 3.5h-6.5c0-3.2 3-6.2 4-8.7"
    "-2 .2-5 .2-5-1.5 0-2 4.3-3.5 7.3-4.3A4 4 0 0 1 12 1.5z"
)


def seat_colours(names: Sequence[str]) -> list[str]:
    """A player who is named after a colour has it. The others take those that are left."""
    own = [name.lower() for name in names]
    spare = [colour for colour in PAINTS if colour not in own] or list(PAINTS)
    left = iter(spare * len(names))
    return [name if name in PAINTS else next(left) for name in own]


def lettering(colour: str) -> str:
    """What can be read on this paint."""
    return INK if colour in _PALE else WHITE


def draw_disc(canvas: Canvas, token: Token, x: float, y: float, radius: float) -> None:
    ink = lettering(token.colour)
    canvas.circle(x, y + radius / 10, radius, INK, "none", opacity=0.3)
    canvas.circle(x, y, radius, PAINTS[token.colour], INK, stroke_width=1.5)
    token = token._replace(label=token.label or token.name * (len(token.name) == 1))
    if not token.label:
        canvas.circle(x, y, radius * 0.7, "none", ink, stroke_width=1.5, opacity=0.3)
    elif len(token.label) <= 2:
        canvas.text(token.label, x, y, Style(radius * (1.55 - 0.3 * len(token.label)), ink, True))
    else:
        runs = [(token.label, Style(radius * 0.6, ink, bold=True))]
        canvas.lines(set_lines(runs, radius * 1.8, radius * 1.4), x, y)


def draw_figures(
    canvas: Canvas, tokens: Sequence[Token], x: float, y: float, size: float, room: float
) -> None:
    """A row of little people round `x`. They overlap if there is too little room."""
    pitch = min(size * 0.92, (room - size) / max(1, len(tokens) - 1))
    for place, token in enumerate(tokens):
        middle = x + (place - (len(tokens) - 1) / 2) * pitch
        canvas.icon(_FIGURE, middle, y, size, INK, PAINTS[token.colour])
        initial = Style(size * 0.36, lettering(token.colour), bold=True)
        name = token.label or token.name
        canvas.text(
            name[-1:] if name[-1:].isdigit() else name[:1], middle, y + size * 0.07, initial
        )
