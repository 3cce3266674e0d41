"""What a row looks like as a card: as the rulebook draws it, or else from its columns."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.english.expressions import spaced
from coloma.language import terms
from coloma.language.tables import Column, Table
from coloma.language.types import EFFECTS, FLAG, LIST, row_of
from coloma.language.vocabulary import capitalised
from coloma.pictures.canvas import COLOURS, Item
from coloma.pictures.figures import Figures, thing_of
from coloma.pictures.scenes import NobodyLooksError, Scene, Stage

_BY_KIND = ("blue", "red", "green", "orange", "purple", "teal", "brown", "yellow")


class Faces:
    def __init__(self, stage: Stage, figures: Figures, pictures: dict[str, Node]) -> None:
        self.stage, self.figures, self.words = stage, figures, stage.rules.words
        self.pictures: dict[tuple[str, str], Node] = {}
        """What stands under the first picture of each kind and table."""
        for picture in pictures.values():
            for kind in {"cards", "grid", "graph", "wheel"} & picture.entries.keys():
                with suppress(RulesError):
                    listed = stage.question(picture[kind]["in"], LIST, {})[0].type.item
                    if listed and (kind == "cards" or "where" not in picture[kind]):
                        self.pictures.setdefault((kind, listed.table), picture[kind])
        self._fixed: dict[tuple[str, int], Item] = {}

    def of(self, table: str, row: int, scene: Scene) -> Item:
        if (table, row) in self._fixed:
            return self._fixed[table, row]
        outer, self.stage.reads = self.stage.reads, set()
        item = self._derived(self.words.tables[table], row)
        if written := self.pictures.get(("cards", table)):
            with suppress(RulesError, NobodyLooksError):
                inner = scene.naming(written["for_each"].text, terms.const(row, row_of(table)))
                drawn = self.figures.item(written, inner)
                item = replace(drawn, title=drawn.title or item.title)
        if not self.stage.reads:
            self._fixed[table, row] = item
        self.stage.reads = outer
        return item

    def _derived(self, table: Table, row: int) -> Item:
        name, about = (table.columns[key].values[row] for key in ("name", "about"))
        own = {key: column for key, column in table.columns.items() if not column.generated}
        item = Item(table.ids[row], name, thing=thing_of(self.words, table.name, row))
        facts, texts = [], []
        for key, column in own.items():
            text = self._cell(column, row)
            if text.lower() in COLOURS:
                item.colour = item.colour or text
            elif column.type == FLAG:
                texts += [f"{capitalised(spaced(key))}."] * bool(text)
            elif column.type == EFFECTS:
                texts += [f"{capitalised(text)}."] * bool(text)
            elif text and text.lower() not in name.lower().split():
                facts.append((capitalised(spaced(key)), text))
        item.facts, item.text = facts, " ".join([*texts, about]).strip()
        item.colour, item.icon = item.colour or _colour(own, row), self.figures.icon(name)
        return item

    def _cell(self, column: Column, row: int) -> str:
        """Empty if the cardboard would not bother to say it."""
        cell, wording = column.cells[row], self.stage.rules.wording
        if column.type == EFFECTS:
            return wording.effects(cell) if cell.value else ""
        if column.default and not cell.value:
            return ""
        if column.formula:
            return (
                "" if "takes" in column.declared or cell is column.default else wording.value(cell)
            )
        return self.words.show(column.values[row], column.type) if cell.value is not False else ""


def _colour(columns: dict[str, Column], row: int) -> str:
    """By the kind of card, if a column sorts the rows into a few; or by which columns it fills."""
    kinds = [c.values for c in columns.values() if c.type.kind == "row" and not c.formula]
    if few := min(kinds, key=lambda values: len(set(values)), default=None):
        return "sand" if few[row] is None else _BY_KIND[few[row] % len(_BY_KIND)]
    optional = [c for c in columns.values() if c.default and not c.default.value]
    optional.sort(key=lambda column: column.type != EFFECTS)
    filled = (place for place, column in enumerate(optional) if column.filled[row])
    return ("teal", "yellow", "green", "purple")[next(filled, 0) % 4]
