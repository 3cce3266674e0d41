"""The warnings that a game gives about its own tables, under `testing.warnings`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from coloma.document.errors import Fault, error
from coloma.document.overlay import Change
from coloma.engine import Game, engine_of, rules_of, values_of
from coloma.language import terms
from coloma.language.scope import Scope
from coloma.language.terms import Local
from coloma.language.types import LIST
from coloma.language.values import bindable


def own_warnings(game: Game, changes: Sequence[Change]) -> Iterator[Fault]:
    """One for each row that a warning picks out in a new game, where a variant changes it."""
    rules, engine = rules_of(game), engine_of(game)
    declared = rules.document.find(("testing", "warnings"))
    if declared is None:
        return
    start = values_of(game.new(game.player_counts[0], seed=0))
    written = {change.path[:2]: change for change in reversed(changes)}
    for node in declared.entries.values():
        with rules.checking():
            rows = rules.values.value(node["in"], Scope(), LIST)
            if rows.type.item is None or rows.type.item.kind != "row":
                raise error(node["in"].at, "A warning is about rows. Name a table, or list some.")
            row = Local(bindable(node["for_each"].text, node["for_each"].at), rows.type.item)
            scope = Scope({row.name: terms.name(row)})
            where = rules.values.test(node["where"], scope)
            picked = terms.each(row, rows, where, terms.name(row))
            texts = terms.each(row, rows, where, rules.values.text(node["says"], scope))
        table = rules.words.tables[row.type.table]
        for position, text in zip(engine.ask(picked, start), engine.ask(texts, start), strict=True):
            path = (table.name, table.ids[position])
            entry = rules.document.find(path) or node
            yield Fault(written[path].at if path in written else entry.start, text)
