"""What a row looks like as a card: as the rulebook draws it, or else from its columns."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.english.lexicon import called
from coloma.english.outline import Outliner
from coloma.language import terms
from coloma.language.tables import Column, Table
from coloma.language.types import EFFECTS, FLAG, LIST, row_of
from coloma.language.vocabulary import capitalised
from coloma.pictures.canvas import COLOURS, Item
from coloma.pictures.figures import Figures, thing_of
from coloma.pictures.scenes import NobodyLooksError, Scene, Stage
from coloma.rulebook.faces import fact, written_columns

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
        self._outliner = Outliner(stage.rules.wording)
        self._fixed: dict[tuple[str, int], Item] = {}

    def of(self, table: str, row: int, scene: Scene) -> Item:
        if (table, row) in self._fixed:
            return self._fixed[table, row]
        outer, self.stage.reads = self.stage.reads, set()
        item, rows = None, self.words.tables[table]
        if written := self.pictures.get(("cards", table)):
            with suppress(RulesError, NobodyLooksError):
                inner = scene.naming(written["for_each"].text, terms.const(row, row_of(table)))
                drawn = self.figures.item(written, inner)
                item = replace(drawn, title=drawn.title or rows.columns["name"].values[row])
        item = item or self._derived(rows, row)
        if not self.stage.reads:
            self._fixed[table, row] = item
        self.stage.reads = outer
        return item

    def _derived(self, table: Table, row: int) -> Item:
        name, about = (table.columns[key].values[row] for key in ("name", "about"))
        own = written_columns(self.stage.rules, table)
        item = Item(table.ids[row], name, thing=thing_of(self.words, table.name, row))
        facts, texts = [], []
        for key, column in own.items():
            text = fact(self._outliner, table, key, row) if "takes" not in column.declared else ""
            if text.lower() in COLOURS:
                item.colour = item.colour or text
            elif column.type == FLAG:
                texts += [f"{capitalised(called(key))}."] * bool(text)
            elif column.type == EFFECTS:
                texts += [f"{capitalised(text)}."] * bool(text)
            elif text and text.lower() not in name.lower().split():
                facts.append((capitalised(called(key)), text))
        item.facts, item.text = facts, " ".join([*texts, about]).strip()
        item.colour, item.icon = item.colour or _colour(own, row), self.figures.icon(name)
        return item


def _colour(columns: dict[str, Column], row: int) -> str:
    """By the kind of card, if a column sorts the rows into a few; or by which columns it fills."""
    if not columns:
        return _BY_KIND[row % len(_BY_KIND)]
    kinds = [c.values for c in columns.values() if c.type.kind == "row" and not c.formula]
    if few := min(kinds, key=lambda values: len(set(values)), default=None):
        return "sand" if few[row] is None else _BY_KIND[few[row] % len(_BY_KIND)]
    optional = [c for c in columns.values() if c.default and not c.default.value]
    optional.sort(key=lambda column: column.type != EFFECTS)
    filled = (place for place, column in enumerate(optional) if column.filled[row])
    return ("teal", "yellow", "green", "purple")[next(filled, 0) % 4]
