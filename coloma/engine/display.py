"""Fill in a game's declared panels with what one seat may see. Drawing them is the caller's job."""

from __future__ import annotations

from typing import Any, NamedTuple

from coloma.engine.state import State
from coloma.spec.panels import Panel
from coloma.spec.rules import ONLOOKER
from coloma.spec.terms import Term


class Row(NamedTuple):
    colour: str
    texts: tuple[str, ...]


class Edge(NamedTuple):
    """The left side (if upright) or the top side of the cell at x, y, counted from 1."""

    x: int
    y: int
    upright: bool


class Picture(NamedTuple):
    title: str
    lines: list[str]
    headings: list[str]
    rows: list[Row]
    grid_width: int
    """0 for a table. For a grid, `rows` are its cells, row by row."""
    edges: set[Edge]


def pictures(state: State, seat: int | None) -> list[Picture]:
    """An onlooker, who has no seat, gets the panels that do not mention `me`."""
    game = state.game
    masked = game._secrets.masked(state._slots, seat)

    def value(term: Term) -> Any:
        return game._function(term)(masked, seat, state.over, 0, None)

    def filled(panel: Panel) -> Picture:
        lines = [text for line in panel.lines if (text := value(line))]
        rows = [Row(row[0], row[1:]) for row in value(panel.rows)] if panel.rows else []
        width = max(panel.grid.columns["x"].values) if panel.grid else 0
        edges = set()
        if panel.edges and panel.drawn_edges:
            columns = [panel.edges.columns[key].values for key in Edge._fields]
            edges = {Edge(*(column[e] for column in columns)) for e in value(panel.drawn_edges)}
        return Picture(value(panel.title), lines, panel.headings, rows, width, edges)

    shown = [
        filled(panel)
        for panel in game._rules.panels
        if seat is not None or not any(ONLOOKER[0] in term.names for term in panel.terms())
        if value(panel.when)
    ]
    return [picture for picture in shown if picture.lines or picture.rows]
