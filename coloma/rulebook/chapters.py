"""Write the pages that a game's author has laid out under `rulebook`."""

from __future__ import annotations

import re
from collections.abc import Callable

from coloma.document.errors import RulesError, unknown
from coloma.document.nodes import Node
from coloma.pictures.scenes import Scene
from coloma.rulebook import markup
from coloma.rulebook.edition import Edition, Page
from coloma.rulebook.markup import box, bullets, heading, slug
from coloma.rulebook.pictures import Pictures
from coloma.rulebook.provenance import Rule, chips

_CHANGED = re.compile('<mark>| changed"')


def in_order(entries: dict[str, Node]) -> list[tuple[str, Node]]:
    """As written, except that an entry with `after` follows the one it names."""
    keys = list(entries)
    for key, node in entries.items():
        if after := node.get("after"):
            keys.remove(key)
            if after.text not in keys:
                cause = f"There is no other '{after.text}' here."
                raise RulesError(unknown(after.at, cause, after.text, keys))
            keys.insert(keys.index(after.text) + 1, key)
    return [(key, entries[key]) for key in keys]


class Chapters:
    def __init__(self, edition: Edition, story: Callable[[Node], str]) -> None:
        self.edition, self.prose, self.trust = edition, edition.prose, edition.trust
        self.pictures, self.story = Pictures(edition), story
        self._brief = False
        self._place = "", ""
        """The title and link target of the section being written."""
        self._blocks: dict[str, Callable[[Node, Scene], list[str]]] = {
            "text": self._text,
            "note": lambda node, scene: [box("note", *b) for b in [self._text(node, scene)] if b],
            "steps": lambda node, scene: [bullets(self._items(node, scene), "1.")],
            "points": lambda node, scene: [bullets(self._items(node, scene))],
            "table": self._table,
            "by_players": self._by_players,
            "pictures": self._pictures,
            "examples": lambda node, _: [self.story(name) for name in node.items],
        }

    def page(self, name: str, written: Node, group: str, brief: bool = False) -> Page:
        """A `brief` page is a summary: each section is a panel, with no marks and no glossary."""
        self._brief = brief
        page = Page(name, self.edition.stage.opening().text(written["title"]), group)
        self._place = page.title, name
        self.prose.linked.clear()
        for key, section in in_order(written.section("sections")):
            with self.edition.passage(section):
                outer = self.edition.scene(section)
                for scene in outer.each(section) if outer.holds(section.get("when")) else ():
                    anchor = slug("-".join([key, *scene.trail[1:]]))
                    blocks = self._section(section, scene, page, anchor)
                    page.blocks += [box("panel", *blocks)] if brief else blocks
        return page

    def _section(self, section: Node, scene: Scene, page: Page, anchor: str) -> list[str]:
        blocks = []
        if "title" in section:
            self._place = scene.text(section["title"]), f"{page.name}#{anchor}"
            blocks.append(heading(2, self._inline(section["title"], scene, glossed=False), anchor))
        for key, node in self._in_reading_order(section):
            with self.edition.passage(node):
                blocks += self._blocks[key](node, scene)
        cited: list[Rule] = []
        for name in section["rules"].items if "rules" in section else ():
            cited += self._cited(name, scene)
        self.trust.cite(cited, *self._place)
        if not self._brief and any(map(_CHANGED.search, blocks)):
            prose = [block for block in blocks if not block.startswith(("<div", "|", "#"))]
            lines = [line for block in prose for line in block.split("\n") if "<mark>" in line]
            passages = self.edition.changed_sections.setdefault(self._place, [])
            passages += [re.sub(r"^(-|1\.) ", "", line) for line in lines]
        return [*blocks, self.trust.folds(cited)]

    def _in_reading_order(self, section: Node) -> list[tuple[str, Node]]:
        """As written, except that a `text` which a variant adds opens the section."""
        parts = [(key, node) for key, node in section.entries.items() if key in self._blocks]
        differs = self.edition.memory.differs((section.start[:3], "text"), "text" in section)
        added = differs and self.edition.inherited(section.start)
        return sorted(parts, key=lambda part: not (added and part[0] == "text"))

    def _cited(self, name: Node, scene: Scene) -> list[Rule]:
        """The name of a rule, or an expression that gives rows."""
        if name.text not in scene.names and (found := self.trust.named(name.text)):
            return found
        try:
            return self.trust.of_rows(scene.term(name))
        except RulesError:
            if self.edition.inherited(name.at):
                return []
            if not name.text.isidentifier():
                raise
            cause, known = f"There is no rule '{name.text}'.", [p[-1] for p in self.trust.rules]
            raise RulesError(unknown(name.at, cause, name.text, known)) from None

    def _inline(self, node: Node, scene: Scene, glossed: bool = True) -> str:
        return self.prose.inline(scene.pieces(node), node.at, glossed and not self._brief)

    def _text(self, node: Node, scene: Scene) -> list[str]:
        if self._brief:
            return [markup.paragraph(self._inline(node, scene))]
        return self.prose.paragraphs(scene.pieces(node), node.at)

    def _items(self, node: Node, scene: Scene) -> list[str]:
        items = []
        for _, item in in_order(node.entries):
            with self.edition.passage(item):
                items.append(self._inline(item, scene))
        return items

    def _table(self, node: Node, scene: Scene) -> list[str]:
        columns = node.section("columns")
        rows, sources = [], []
        for inner in scene.each(node):
            rows.append([self._inline(cell, inner, glossed=False) for cell in columns.values()])
            rules = [] if self._brief else self.trust.of_rows(inner.item)
            if rules and not inner.item.type.item:
                table, row = rules[0].path
                rows[-1][0] += self.trust.anchor(table, row, self._place[1].partition("#")[0])
            sources.append(chips(rules[0].kinds) if rules else "")
        headings = [markup.escape(label) for label in columns]
        # Where all rows have the same mark, the section's own folds say it once.
        if len(set(sources)) > 1:
            headings.append('<span class="source">Source</span>')
            rows = [[*row, source] for row, source in zip(rows, sources, strict=True)]
        return [markup.table(headings, rows)]

    def _by_players(self, node: Node, scene: Scene) -> list[str]:
        counts = self.edition.rules.player_counts
        rows = [
            [markup.escape(label), *(self._inline(cell, scene.seated(n), False) for n in counts)]
            for label, cell in node.entries.items()
        ]
        return [markup.table(["Players", *map(str, counts)], rows)]

    def _pictures(self, names: Node, _: Scene) -> list[str]:
        blocks = []
        for name in names.items:
            with self.edition.passage(name):
                blocks.append(
                    self.pictures.markdown(
                        name.text, self.edition.look_up("pictures", name), self._place[1]
                    )
                )
        return blocks
