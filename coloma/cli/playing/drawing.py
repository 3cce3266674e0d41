"""Draw filled-in panels: lines of text, tables, and grids with their edges."""

from __future__ import annotations

from collections.abc import Iterator

from rich.cells import cell_len
from rich.color import ANSI_COLOR_NAMES
from rich.table import Table
from rich.text import Text

from coloma.cli.playing.hexes import edge_key, hex_lines
from coloma.cli.terminal import out, text
from coloma.engine import Edge, Picture, Row, State, known_to, pictures, stepper_of
from coloma.language.grids import letters

# Black and white would vanish on some backgrounds, and the rest have no plain terminal name.
_COLOURS = {
    "black": "bright_black",
    "white": "default",
    "grey": "grey58",
    "gray": "grey58",
    "orange": "dark_orange",
    "brown": "orange4",
    "pink": "hot_pink",
    "purple": "magenta",
    "blue": "dodger_blue1",
}
# Indexed by the arms that meet at a corner: 1 up, 2 down, 4 left and 8 right.
_THIN = " │││─┘┐┤─└┌├─┴┬┼"
_BOLD = " ║║║═╝╗╣═╚╔╠═╩╦╬"
_ASCII = str.maketrans(
    dict.fromkeys(_THIN[1:], "+")
    | dict.fromkeys(_BOLD[1:], "#")
    | {"│": "|", "─": "-", "═": "=", "·": "."}
)


def style_of(colour: str) -> str:
    """A colour that terminals do not know, such as a player called X, gives no style."""
    name = colour.strip().lower()
    return _COLOURS.get(name, name if name in ANSI_COLOR_NAMES else "")


def paragraph(line: Text, indent: int = 0, hanging: int = 2) -> None:
    """Wrap between words on a terminal. In a pipe or a file, a line stays one line."""
    room = max(out.width - indent - hanging, 10)
    fits = not out.is_terminal or line.cell_len + indent <= out.width
    for number, part in enumerate([line] if fits else line.wrap(out, room)):
        part.rstrip()
        out.print(Text(" " * (indent + hanging * bool(number))) + part, soft_wrap=True)


def heading(title: str, style: str = "") -> None:
    dash = _drawable("─")
    line = Text.assemble((dash * 2, "dim"), text(f" {title} ", f"bold {style}"))
    line.append(dash * (min(out.width, 100) - line.cell_len), "dim")
    out.print(line)


def panels_for(state: State, seat: int | None) -> list[Picture]:
    return pictures(stepper_of(state), seat, forgiving=True, known=known_to(state, seat))


def draw(picture: Picture) -> None:
    heading(picture.title)
    if picture.grid_width:
        for line in _hexes(picture) if picture.plan and picture.plan.hexes else _grid(picture):
            line.rstrip()
            out.print(line, no_wrap=True, overflow="crop")
    elif picture.rows:
        for segments in out.render_lines(_table(picture.headings, picture.rows), pad=False):
            line = Text.assemble(*((part.text, part.style or "") for part in segments))
            line.rstrip()
            out.print(line, soft_wrap=True)
    for words in picture.lines:
        paragraph(text(words))


def _drawable(drawing: str) -> str:
    return drawing.translate(_ASCII) if out.options.ascii_only else drawing


def _table(headings: list[str], rows: list[Row]) -> Table:
    """A column with nothing in it is left out, and one of numbers is set to the right."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    used = [n for n in range(len(headings)) if any(row.texts[n] for row in rows)]
    for n in used:
        cells = [row.texts[n] for row in rows]
        numbers = all(cell.lstrip("+-").isdigit() for cell in cells if cell)
        table.add_column(text(headings[n]), justify="right" if numbers else "left", overflow="fold")
    for row in rows:
        table.add_row(*(text(row.texts[n]) for n in used), style=style_of(row.colour))
    return table


def _in_view(picture: Picture) -> dict[int, tuple[int, int]]:
    """The cells to draw, with their x and y. Of a board too wide to show, the part in use."""
    width, cells = picture.grid_width, range(len(picture.rows))
    plain = ((cell % width + 1, cell // width + 1) for cell in cells)
    places = dict(enumerate(picture.plan.coordinates if picture.plan else plain))
    used = [places[cell] for cell in cells if any(picture.rows[cell].texts)]
    if width * 4 < out.width or not used:
        return places
    xs, ys = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*used, strict=True))
    return {cell: (x, y) for cell, (x, y) in places.items() if x in xs and y in ys}


def _hexes(picture: Picture) -> Iterator[Text]:
    assert picture.plan
    rows = {cell: picture.rows[cell] for cell in _in_view(picture)}
    cells = {n: [_content(row, line) for line in row.texts] for n, row in rows.items()}
    edges = None if picture.edges is None else set(map(edge_key, picture.marked))
    return hex_lines(picture.plan, cells, edges, out.width)


def _grid(picture: Picture) -> Iterator[Text]:
    """Cells are parted by thin lines; or, if the panel draws edges, by dots and double lines."""
    # A board that is numbered from the bottom is drawn with its rows' numbers negated.
    down = -1 if picture.plan and picture.plan.from_bottom else 1
    cells = {(x, y * down): picture.rows[cell] for cell, (x, y) in _in_view(picture).items()}
    edges = picture.edges
    if edges and down < 0:
        edges = {Edge(x, (not upright) - y, upright) for x, y, upright in edges}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    margin = len(str(max(map(abs, rows)))) + 1
    room = max((out.width - margin - 1) // len(columns) - 1, 1)
    longest = max(cell_len(line) for cell in cells.values() for line in cell.texts)
    width = min(max(longest + 2, 3), room)

    def border(arms: dict[int, Edge], length: int = 1) -> Text:
        inside = {
            arm
            for arm, (x, y, upright) in arms.items()
            if (x, y) in cells or (x - upright, y - (not upright)) in cells
        }
        if drawn := sum(arm for arm in inside if arms[arm] in (edges or ())):
            return Text(_drawable(_BOLD[drawn]) * length, "bold")
        if edges is None:
            return Text(_drawable(_THIN[sum(inside)]) * length, "dim")
        return Text(_drawable("·") if len(arms) > 1 and inside else " " * length, "dim")

    def corner(x: int, y: int) -> Text:
        up, left = Edge(x, y - 1, True), Edge(x - 1, y, False)
        return border({1: up, 2: Edge(x, y, True), 4: left, 8: Edge(x, y, False)})

    heads = "".join(f" {letters(x).upper()[-width:]:^{width}}" for x in columns)
    yield Text(" " * margin + heads, "dim")
    blank = Row("", ("",) * len(picture.rows[0].texts))
    for y in (*rows, rows.stop):
        line = Text(" " * margin)
        for x in columns:
            line += corner(x, y) + border({4: Edge(x, y, False)}, width)
        yield line + corner(columns.stop, y)
        along = [cells.get((x, y), blank) for x in columns]
        depths = _lines_in_use(along) if y in rows else []
        for depth in depths:
            line = Text.assemble((f"{abs(y) if depth == depths[0] else '':<{margin}}", "dim"))
            for x, cell in zip(columns, along, strict=True):
                line += border({1: Edge(x, y, True)}) + _cell(cell, depth, width)
            yield line + border({1: Edge(columns.stop, y, True)})


def _lines_in_use(cells: list[Row]) -> list[int]:
    """A line that is blank all along a row is left out, to save height. One always stays."""
    return [n for n in range(len(cells[0].texts)) if any(cell.texts[n] for cell in cells)] or [0]


def _content(cell: Row, line: str) -> Text:
    return text(line.replace("\n", " "), style_of(cell.colour))


def _cell(cell: Row, depth: int, width: int) -> Text:
    content = _content(cell, cell.texts[depth])
    content.align("center", width)
    return content
