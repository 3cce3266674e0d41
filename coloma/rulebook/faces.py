"""What the components say, and which of them are drawn, for a game that describes no pictures."""

from __future__ import annotations

from typing import Any

from coloma.document.nodes import Node, located
from coloma.english.grammar import Names, Noun
from coloma.english.lexicon import called
from coloma.english.outline import UNWORDED, Outliner
from coloma.language.tables import Column, Table, type_node
from coloma.language.terms import const
from coloma.language.types import EFFECTS, NUMBER, list_of, row_of
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Rules
from coloma.pictures.art import is_image
from coloma.pictures.canvas import COLOURS
from coloma.pictures.figures import MOST_ITEMS

_BY_KIND = ("blue", "red", "green", "orange", "purple", "teal", "brown", "yellow")
_ON_CARDBOARD = ("card", "cards", "tile", "tiles")


def written_columns(rules: Rules, rows: Table) -> dict[str, Column]:
    """Those that the author gave, less those that only count copies or name images."""
    copies = rules.document.find(["tables", rows.name, "copies"])
    counting = copies.value if copies else None
    own = {key: c for key, c in rows.columns.items() if not c.generated and key != counting}
    return {key: column for key, column in own.items() if not names_images(column)}


def names_images(column: Column) -> bool:
    """Its first cell that is filled in decides."""
    first = next(filter(None, column.values), None)
    return isinstance(first, str) and not column.generated and is_image(first)


def links_of(rows: Table) -> str:
    return next((key for key, c in rows.columns.items() if c.declared.option("both_ways")), "")


def are_cards(rules: Rules, rows: Table) -> bool:
    """Rows with effects are, and so are those that lie in piles or in a hand."""
    if rows.single or rows.generated or rows.copy_of or links_of(rows):
        return False
    types = {variable.type for variable in rules.variables}
    return (
        any(column.type == EFFECTS for column in rows.columns.values())
        or rows.name.rpartition("_")[2] in _ON_CARDBOARD
        or (
            list_of(row_of(rows.name)) in types
            and not any(t.kind == "amounts" and t.table == rows.name for t in types)
        )
    )


def cell_words(outliner: Outliner, rows: Table, key: str, row: int) -> str:
    """Nothing for effects that do nothing, or that only the row's `about` can put plainly."""
    column, wording = rows.columns[key], outliner.wording
    lexicon = wording.phrasing.lexicon
    if not column.runs:
        value, item = column.values[row], column.type.item
        if item and item.kind == "row" and len(value) > 6:
            return lexicon.several(value, item)
        return wording.words.show(value, column.type)
    cell, this = column.cells[row], const(row, row_of(rows.name))
    bound = {"this": Noun(f"this {lexicon.kind(this.type)}", this.type, fixed=this)}
    for name, noun in wording.phrasing.parameters(column.declared).items():
        bound[name] = Noun(f"the {called(name)}", NUMBER) if noun.type == NUMBER else noun
    names = Names(bound, teaching=True)
    if column.type == EFFECTS:
        text = wording.block(cell, names) if cell.value else ""
        advice = "Give its steps a 'says', or the row an 'about'."
        names.reading.strain = min(
            names.reading.strain, names.reading.strain // max(1, len(cell.value))
        )
    else:
        text = wording.argument(cell, type_node(column.declared).text, names).text or "no"
        advice = "Give the row an 'about', or make this a definition with a 'says'."
    if names.reading.doubt and not rows.single and rows.columns["about"].values[row]:
        return ""
    if rows.single:
        if names.reading.doubt and "about" in column.declared:
            return ""
        advice = "Give the setting an 'about'."
    return text and (outliner.plainly(text, names, cell.start, advice) or UNWORDED)


def derived_pictures(rules: Rules) -> dict[str, Node]:
    """A grid is drawn as one, rows that link both ways as a map, and cards as cards."""
    pictures: dict[str, Any] = {}
    outliner = Outliner(rules.wording)
    for name, declared in rules.document.section("tables").items():
        rows = rules.words.tables[name]
        loop = {"for_each": "row", "in": name, "title": "{row}"}
        if not 0 < len(rows.ids) <= MOST_ITEMS:
            continue
        if "grid" in declared:
            pictures[name] = {"grid": loop}
        elif link := links_of(rows):
            pictures[name] = {"graph": loop | {"links": f"row.{link}"}}
        elif are_cards(rules, rows):
            facts = {
                capitalised(called(key)): _by_row(
                    [_as_text(fact(outliner, rows, key, row)) for row in rows.rows]
                )
                for key in written_columns(rules, rows)
            }
            colours = [colour_of(rules, written_columns(rules, rows), row) for row in rows.rows]
            card = {"facts": facts, "text": "{row.about}", "colour": _by_row(colours)}
            pictures[name] = {"cards": loop | card}
    return located(pictures, rules.document.at).entries


def fact(outliner: Outliner, rows: Table, key: str, row: int) -> str:
    """A card leaves out what it has none of, unless every card must say how much it has."""
    column = rows.columns[key]
    nothing = not (column.cells[row].value if column.runs else column.values[row])
    if column.type.optional and not column.runs:
        nothing = column.values[row] is None
    elif column.type.kind == "amounts" and not column.runs:
        nothing = not any(column.values[row])
    if nothing and (column.default is not None or column.type != NUMBER):
        return ""
    return cell_words(outliner, rows, key, row)


def colour_of(rules: Rules, columns: dict[str, Column], row: int) -> str:
    """One that a column names; or by the kind of card; or by which columns it fills."""
    for column in (column for column in columns.values() if not column.runs):
        if (named := rules.words.show(column.values[row], column.type).lower()) in COLOURS:
            return named
    if not columns:
        return _BY_KIND[row % len(_BY_KIND)]
    kinds = [c.values for c in columns.values() if c.type.kind == "row" and not c.formula]
    if few := min(kinds, key=lambda values: len(set(values)), default=None):
        return "sand" if few[row] is None else _BY_KIND[few[row] % len(_BY_KIND)]
    optional = [c for c in columns.values() if c.default and not c.default.value]
    optional.sort(key=lambda column: column.type != EFFECTS)
    filled = (place for place, column in enumerate(optional) if column.filled[row])
    return ("teal", "yellow", "green", "purple")[next(filled, 0) % 4]


def _as_text(words: str) -> str:
    return capitalised(words).replace("{", "{{").replace("}", "}}")


def _by_row(texts: list[str], first: int = 1) -> Any:
    """A picture's text that differs by row. Halving finds each row's in a few questions."""
    if len(set(texts)) == 1:
        return texts[0]
    half = len(texts) // 2
    return [
        {"when": f"row.number < {first + half}", "text": _by_row(texts[:half], first)},
        {"when": f"row.number >= {first + half}", "text": _by_row(texts[half:], first + half)},
    ]
