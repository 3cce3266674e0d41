"""Which rows and branches of the rules play has reached. docs/testing.md defines the word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from coloma.compiler.analysis import every_step
from coloma.document.errors import Location
from coloma.document.files import LIBRARY
from coloma.document.nodes import Node
from coloma.engine import Engine, History, Reached, events_of
from coloma.language import steps
from coloma.language.terms import Term
from coloma.language.types import TEXT, Type
from coloma.loading.origin import Rules

Row = tuple[str, int]
Spot = Location | Row


class Gap(NamedTuple):
    at: Location
    what: str


def spots(events: Iterable[object]) -> set[Spot]:
    found: set[Spot] = set()
    for step, row in (event for event in events if isinstance(event, Reached)):
        if step.kind == "branch":
            found.add(step.at)
        elif step.row and row is not None:
            found.add((step.row.type.table, row))
    return found


class Coverage:
    """`rules` are traced, and no example has been checked against them yet."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.reached = rules, set[Spot]()
        self.tables = {name: t for name, t in rules.words.tables.items() if not t.single}
        traces = list(_traces(rules.play))
        in_play = {trace.at for trace in traces if trace.kind == "branch"}
        self._names = dict(_named(rules.document, ()))
        columns = [column for t in rules.words.tables.values() for column in t.columns.values()]
        values = {cell.start for column in columns if column.formula for cell in column.cells}
        values |= {at for at, name in self._names.items() if name.startswith("definitions.")}
        # A formula or a definition that only a text, a panel or an invariant uses is not play.
        own = {at for at in rules.branches if at.file != str(LIBRARY)}
        self.branches = own - (values - in_play)
        handled = [trace.row for trace in traces if trace.kind == "row" and trace.row]
        self._handled = {row.type.table for row in handled if not row.constant}
        self.rows = {(row.type.table, row.data) for row in handled if row.constant}
        self.rows |= {(t, row) for t in self._handled for row in range(len(self.tables[t].ids))}
        self.rows = {
            (name, row)
            for name, row in self._with_those_named({r for r in self.rows if r[1] is not None})
            # A grid's rows are counted only if something is written about them.
            if self.tables[name].ids[row] in rules.document.section(name)
        }

    def _with_those_named(self, rows: set[Row]) -> set[Row]:
        """A row that is only ever read, like a kind of space, goes with the rows naming it."""
        tables, found = self.rules.words.tables, set(rows)
        pending = [*rows, *((name, 0) for name, table in tables.items() if table.single)]
        for table, row in pending:
            for column in tables[table].columns.values():
                for named in _rows_in(column.values[row], column.type) if column.values else ():
                    if named[0] not in (table, *self._handled) and named not in found:
                        found.add(named)
                        pending.append(named)
        return found

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.rules, observed=True)

    def reached_by(self, game: History) -> set[Spot]:
        return spots(events_of(self._engine, game))

    def last_loop(self, game: History) -> Location | None:
        """The outermost `repeat` that the second half of a game still goes round."""
        steps = [e.step for e in events_of(self._engine, game) if isinstance(e, Reached)]
        rounds = Counter(step.at for step in steps[len(steps) // 2 :] if step.kind == "branch")
        loops = [at for at in rounds if self._names.get(at, "").endswith(".repeat")]
        return min(loops, key=rounds.__getitem__, default=None)

    @property
    def unmeasured(self) -> list[str]:
        """The tables that the rules only ever read as a whole."""
        measured = {table for table, _ in self.rows}
        written = [name for name in self.tables if self.rules.document.section(name)]
        return [name for name in written if name not in measured]

    def gaps(self) -> list[Gap]:
        gaps = [
            Gap(at, f"the branch {self._names.get(at, 'here')}")
            for at in self.branches - self.reached
        ]
        rows_reached = {spot for spot in self.reached if not isinstance(spot, Location)}
        for name, row in self.rows - self._with_those_named(rows_reached):
            key = self.tables[name].ids[row]
            gaps.append(Gap(self.rules.document[name][key].start, f"{name}.{key}"))
        return sorted(gaps, key=lambda gap: (gap.at[:3], gap.what))


def _rows_in(value: Any, type_: Type) -> Iterator[Row]:
    if type_.kind == "row" and value is not None:
        yield type_.table, value
    elif type_.item:
        for item in value:
            yield from _rows_in(item, type_.item)


def _traces(play: steps.Block) -> Iterator[steps.Trace]:
    """Every trace that play could come by, in the effects and formulas of rows too."""
    terms: list[Term] = []
    seen: set[Term] = set()
    for step in every_step(play):
        terms += [term for term in step.terms() if term.type != TEXT]
        if isinstance(step, steps.Trace):
            yield step
    for term in terms:
        if term not in seen:
            seen.add(term)
            terms += term.args
            if term.op == "traced":
                yield term.data
            elif term.op == "formula":
                terms += term.data.formulas


def _named(node: Node, keys: tuple[str, ...]) -> Iterator[tuple[Location, str]]:
    """Each place in a document, named by its entry and its own key."""
    if isinstance(node.value, dict):
        for key, child in node.value.items():
            if keys or key != "examples":
                yield child.start, ".".join((*keys[:2], key))
                yield from _named(child, (*keys, key))
    elif isinstance(node.value, list):
        for item in node.value:
            yield from _named(item, (*keys, "…")[: max(len(keys), 2)])
