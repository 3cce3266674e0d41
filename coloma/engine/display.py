"""Fill in a game's panels with what one seat may see. Drawing them is the caller's job."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from coloma.document.errors import RulesError
from coloma.engine.core import Values
from coloma.engine.stepper import Stepper
from coloma.language.grids import Plan, Spot
from coloma.language.panels import Panel
from coloma.language.rules import ONLOOKER
from coloma.language.tables import Table
from coloma.language.terms import Term
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import HIDDEN, capitalised

_MOST_COLUMNS = 5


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
    grid_width: int = 0
    """0 for a table. For a grid, `rows` are its cells, in the order of their table."""
    edges: set[Edge] | None = None
    """None if the panel does not draw edges."""
    name: str = ""
    folded: bool = False
    plan: Plan | None = None
    """Where a grid's cells lie."""
    marked: tuple[Spot, ...] = ()
    """The middles of the drawn edges, on that plan."""


def pictures(
    stepper: Stepper, seat: int | None, forgiving: bool = False, known: Values | None = None
) -> list[Picture]:
    """An onlooker, who has no seat, gets the panels that do not mention `me`.

    A panel that fails is a `RulesError`; if `forgiving`, it shows that fault instead. `known` is
    what `known_to` gives; without it, nothing in a hidden pile is shown.
    """
    rules = stepper.engine.rules
    masked = stepper.engine.seen_by(stepper.values, seat)
    shown = [] if rules.panels else list(_Undeclared(stepper, known or masked).pictures())
    for key, panel in zip(rules.document.section("display"), rules.panels, strict=True):
        if seat is None and any(ONLOOKER[0] in term.names for term in panel.terms()):
            continue
        name = key.replace("_", " ")
        try:
            if picture := _filled_with_any(panel, stepper, known or masked, masked, seat):
                shown.append(picture._replace(title=picture.title or capitalised(name), name=name))
        except RulesError as problem:
            if not forgiving:
                raise
            shown.append(Picture(f"The panel '{key}' is faulty", [str(problem)], [], [], name=name))
    return [picture for picture in shown if picture.lines or picture.rows]


def _filled_with_any(
    panel: Panel, stepper: Stepper, known: Values, masked: Values, seat: int | None
) -> Picture | None:
    try:
        return _filled(panel, stepper, known, seat)
    except RulesError:  # A list that is partly known cannot be sorted.
        return _filled(panel, stepper, masked, seat)


def _filled(panel: Panel, stepper: Stepper, masked: Values, seat: int | None) -> Picture | None:
    def value(term: Term) -> Any:
        return stepper.engine.ask(term, masked, seat, stepper.over)

    if not value(panel.when):
        return None
    lines = [text for line in panel.lines if (text := _tidied(value(line)))]
    rows = []
    if listing := panel.listing:
        row_of = stepper.engine.function(listing.row, (*ONLOOKER, listing.item))
        for item in value(listing.items):
            colour, *texts = row_of(masked, seat, stepper.over, 0, None, item)
            rows.append(Row(colour, tuple(map(_tidied, texts))))
    width = max(panel.grid.columns["x"].values) if panel.grid else 0
    edges, marked = None, list[Spot]()
    if panel.edges and panel.drawn_edges:
        columns = [panel.edges.columns[key].values for key in Edge._fields]
        seen = [edge for edge in value(panel.drawn_edges) if edge not in (HIDDEN, None)]
        edges = {Edge(*(column[edge] for column in columns)) for edge in seen}
        marked = [panel.edges.plan.centres[edge] for edge in seen if panel.edges.plan]
    title, folded = _tidied(value(panel.title)), bool(value(panel.folded))
    plan = panel.grid.plan if panel.grid else None
    return Picture(title, lines, panel.headings, rows, width, edges, "", folded, plan, (*marked,))


def _tidied(text: str) -> str:
    """A blank that comes out empty leaves no gap, and no empty line."""
    return "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


class _Undeclared:
    """For a game with no `display`: all of the state that the seat may see."""

    def __init__(self, stepper: Stepper, masked: Values) -> None:
        self.engine, self.masked = stepper.engine, masked
        self.words = stepper.engine.words
        self.names = self.words.player_names[: stepper.players]

    def pictures(self) -> Iterator[Picture]:
        for owner, group in self.words.variables.items():
            if owner not in (GAME, PLAYERS) and group:
                yield self._table(self.words.tables[owner], list(group.values()))
        common = self.words.variables[GAME].values()
        lines = [f"{_label(variable)}: {self._shown(variable, 0)}" for variable in common]
        yield Picture("Game", lines, [], [], name=GAME)
        if personal := list(self.words.variables[PLAYERS].values()):
            yield self._players(personal)

    def _shown(self, variable: Variable, owner: int, blank: bool = False) -> str:
        value = self.masked[self.engine.places(variable, len(self.names))[owner]]
        if blank and variable.ranges and not any(value):
            return ""
        if blank and (value is None if variable.type.optional else not value):
            return ""
        if variable.type.item and value and set(value) == {HIDDEN}:
            return f"{len(value)} hidden"
        return self.words.show(value, variable.type)

    def _players(self, variables: list[Variable]) -> Picture:
        seats = range(len(self.names))
        if len(variables) <= _MOST_COLUMNS:
            headings = ["", *map(_label, variables)]
            rows = [
                Row(name, (name, *(self._shown(variable, seat) for variable in variables)))
                for seat, name in enumerate(self.names)
            ]
        else:
            headings = ["", *self.names]
            rows = [Row("", (_label(v), *(self._shown(v, s) for s in seats))) for v in variables]
        return Picture("Players", [], headings, rows, name=PLAYERS)

    def _table(self, table: Table, variables: list[Variable]) -> Picture:
        name = table.name.replace("_", " ")
        cells = [
            tuple(self._shown(variable, row, blank=True) for variable in variables)
            for row in range(len(table.ids))
        ]
        declared = self.words.document.section("tables").get(table.name)
        if declared and "grid" in declared:
            legend = [f"In each cell: {', '.join(map(_label, variables))}"] * (len(variables) > 1)
            rows, width = [Row("", cell) for cell in cells], max(table.columns["x"].values)
            return Picture(capitalised(name), legend, [], rows, width, name=name, plan=table.plan)
        named = zip(table.columns["name"].values, cells, strict=True)
        rows = [Row("", (row, *cell)) for row, cell in named if any(cell)]
        return Picture(capitalised(name), [], ["", *map(_label, variables)], rows, name=name)


def _label(variable: Variable) -> str:
    return capitalised(str(variable.declared.option("name", variable.name.replace("_", " "))))
