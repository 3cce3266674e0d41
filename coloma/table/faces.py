"""What a row looks like as a card: as the rulebook draws it, or else from its columns."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.english.lexicon import called
from coloma.english.outline import Outliner
from coloma.language import terms
from coloma.language.tables import Table
from coloma.language.types import EFFECTS, FLAG, LIST, row_of
from coloma.language.vocabulary import capitalised
from coloma.pictures.canvas import COLOURS, Item
from coloma.pictures.figures import Figures, thing_of
from coloma.pictures.scenes import NobodyLooksError, Scene, Stage
from coloma.rulebook.faces import colour_of, fact, written_columns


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
                continue
            if column.type == FLAG:
                texts += [f"{capitalised(called(key))}."] * bool(text)
            elif column.type == EFFECTS:
                texts += [f"{capitalised(text)}."] * bool(text)
            elif text and text.lower() not in name.lower().split():
                facts.append((capitalised(called(key)), text))
        item.facts, item.text = facts, " ".join([*texts, about]).strip()
        item.colour, item.icon = colour_of(self.stage.rules, own, row), self.figures.icon(name)
        return self.figures.with_inline_icons(item)
