"""How many of each row a game has."""

from __future__ import annotations

from collections import Counter

from coloma.language.types import NUMBER
from coloma.language.vocabulary import Vocabulary

_USUAL_COLUMNS = ("copies", "quantity", "qty")


def how_many(words: Vocabulary, table: str) -> tuple[int, ...]:
    """By row: what must be in the box, for the most players.

    That is the table's `copies`. Without them, it is what the state starts with, and at least
    one; if the state starts with none at all, a column that is named as a quantity is believed.
    """
    rows = words.tables[table]
    if rows.copies:
        return rows.copies
    in_piles, in_amounts = Counter[int](), Counter[int]()
    for variable in (v for group in words.variables.values() for v in group.values()):
        if variable.type.item and variable.type.item.table == table:
            in_piles.update(row for start in variable.starts for row in start)
        elif variable.type.kind == "amounts" and variable.type.table == table:
            for start in variable.starts:
                in_amounts.update(dict(enumerate(start)))
    held = in_piles + in_amounts
    for key in () if held else _USUAL_COLUMNS:
        if (column := rows.columns.get(key)) and column.type == NUMBER and not column.formula:
            return tuple(max(count, 0) for count in column.values)
    return tuple(held[row] or 1 for row in rows.rows)
