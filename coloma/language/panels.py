"""What a game asks to have drawn: lines of text, tables and grids."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language import terms
from coloma.language.scope import Scope
from coloma.language.tables import Table
from coloma.language.terms import Local, Term
from coloma.language.types import LIST, TEXT, list_of, row_of
from coloma.language.values import Values, bindable

_NEEDS = {"where": "for_each", "colour": "for_each", "edges": "cell"}


class Listing(NamedTuple):
    """Asked item by item, since a large board's texts would be too many for one list."""

    item: Local
    items: Term
    row: Term
    """Its colour, then its text for each heading or each line of a grid's cell."""


@dataclass(eq=False)
class Panel:
    title: Term
    when: Term
    folded: Term
    lines: list[Term]
    headings: list[str] = field(default_factory=list)
    listing: Listing | None = None
    grid: Table | None = None
    edges: Table | None = None
    drawn_edges: Term | None = None

    def terms(self) -> list[Term]:
        optional = filter(None, (*(self.listing or ())[1:], self.drawn_edges))
        return [self.title, self.when, self.folded, *self.lines, *optional]


def check_panel(node: Node, scope: Scope, values: Values) -> Panel:
    lines = [values.text(line, scope) for line in node["lines"].items] if "lines" in node else []
    title, when = values.text(node.get("title"), scope), values.test(node.get("when"), scope)
    folded = values.test(node["folded"], scope) if "folded" in node else terms.FALSE
    panel = Panel(title, when, folded, lines)
    listing = {"for_each", "in", "columns", "cell"} & node.entries.keys()
    for key, needed in _NEEDS.items():
        if key in node and needed not in node:
            raise error(node[key].start, f"'{key}' does nothing without '{needed}'.")
    if not listing:
        return panel
    if listing not in ({"for_each", "in", "columns"}, {"for_each", "in", "cell"}):
        raise error(node.start, "Give 'for_each' and 'in', with either 'columns' or 'cell'.")
    items = values.value(node["in"], scope, LIST)
    local = Local(bindable(node["for_each"].text, node["for_each"].at), items.type.item or TEXT)
    inner = scope.binding({local.name: terms.name(local)})
    panel.headings = list(node.section("columns"))
    cells = node["cell"].items if "cell" in node else node["columns"].entries.values()
    texts = [values.text(cell, inner) for cell in (node.get("colour"), *cells)]
    row = terms.make("list", list_of(TEXT), *texts)
    if "where" in node:
        items = terms.each(local, items, values.test(node["where"], inner), terms.name(local))
    panel.listing = Listing(local, items, row)
    if "cell" in node:
        _check_grid(panel, node, scope, values)
    return panel


def _check_grid(panel: Panel, node: Node, scope: Scope, values: Values) -> None:
    words, name = values.words, node["in"].value
    declared = words.document.section("tables").get(name) if isinstance(name, str) else None
    if declared is None or "grid" not in declared or "where" in node:
        raise error(node["in"].at, "A panel with 'cell' draws a whole grid: name its table.")
    panel.grid = words.tables[name]
    if "edges" in node:
        if "edges" not in declared["grid"]:
            raise error(node["edges"].start, f"The grid '{name}' declares no 'edges'.")
        panel.edges = words.tables[declared["grid"]["edges"].text]
        panel.drawn_edges = values.value(node["edges"], scope, list_of(row_of(panel.edges.name)))
