"""Fill in a picture's description from the rules, and have it drawn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language.types import LIST, TEXT
from coloma.rulebook.drawing.canvas import Canvas, Item
from coloma.rulebook.drawing.cards import REAL_SIZE, draw_card
from coloma.rulebook.drawing.graph import draw_graph
from coloma.rulebook.drawing.grid import Edge, draw_grid
from coloma.rulebook.drawing.tracks import draw_tracks
from coloma.rulebook.drawing.wheel import draw_wheel
from coloma.rulebook.markup import box, escape, heading, paragraph, slug
from coloma.rulebook.scenes import Scene

if TYPE_CHECKING:
    from coloma.rulebook.edition import Edition

KINDS = ("wheel", "graph", "grid", "tracks", "cards")
MOST_ITEMS = 1_000


class Card(NamedTuple):
    item: Item
    scene: Scene
    image: str
    changed: bool
    copies: int


class Pictures:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.words = edition, edition.rules.words
        self.icons = {name: node.text for name, node in edition.annex.section("icons").items()}

    def markdown(self, name: str, picture: Node, place: str) -> str:
        """`place` is the link target of the section that shows it."""
        kinds = [kind for kind in KINDS if kind in picture]
        if len(kinds) != 1:
            raise error(picture.start, f"A picture is exactly one of: {', '.join(KINDS)}.")
        if kinds == ["cards"]:
            return box("cards", *(self._card(name, c, place) for c in self.cards(name, picture)))
        scenes = list(self.edition.scene(picture).each(picture))
        figures = [self._figure(name, picture, kinds[0], scene) for scene in scenes]
        return box("figures series" if len(scenes) > 1 else "figures", *figures)

    def cards(self, name: str, picture: Node) -> Iterator[Card]:
        for item, scene in self._items(picture["cards"], self.edition.scene(picture)):
            svg = draw_card(item).svg(item.described(), REAL_SIZE)
            path, changed = self._save(f"{name}-{item.id}", svg)
            image = f"![{escape(item.title)}]({path})"
            yield Card(item, scene, image, changed, scene.number(picture["cards"].get("copies"), 1))

    def _card(self, name: str, card: Card, place: str) -> str:
        """Its text is repeated out of sight, for search and for screen readers."""
        anchor, trust = slug(f"{name}-{card.item.id}"), self.edition.trust
        title = heading(3, escape(card.item.title), anchor)
        rules = trust.of_rows(card.scene.item)
        trust.cite(rules, card.item.title, f"{place.partition('#')[0]}#{anchor}")
        return box(
            "card changed" if card.changed else "card",
            box("spoken", title, paragraph(escape(card.item.described()))),
            card.image,
            trust.folds(rules),
        )

    def _save(self, name: str, svg: str) -> tuple[str, bool]:
        path = f"pictures/{slug(name)}.svg"
        self.edition.files[path] = svg
        return path, self.edition.memory.differs(path, svg)

    def _figure(self, name: str, picture: Node, kind: str, scene: Scene) -> str:
        scene = scene.after(picture.get("does"))
        found = list(self._items(picture[kind], scene))
        if not found:
            return ""
        caption = scene.pieces(picture.get("caption"))
        title = "".join(piece.text for piece in caption).replace("*", "") or name
        canvas = self._drawn(kind, picture[kind], scene, found)
        path, changed = self._save("-".join([name, *scene.trail[1:]]), canvas.svg(title))
        return box(
            "figure changed" if changed else "figure",
            f"[![{escape(title)}]({path})]({path})",
            paragraph(self.edition.prose.inline(caption, picture.at, glossed=False)),
        )

    def _drawn(
        self, kind: str, written: Node, scene: Scene, found: list[tuple[Item, Scene]]
    ) -> Canvas:
        items = [item for item, _ in found]
        if kind == "wheel":
            return draw_wheel(items, scene.text(written.get("centre")))
        if kind == "tracks":
            return draw_tracks(items)
        if kind == "graph":
            areas = self._items(written["areas"], scene) if "areas" in written else ()
            return draw_graph(items, [area for area, _ in areas])
        for item, inner in found:
            x, y = self._cells(inner.item.type.table, inner.item.data, ("x", "y"), written["in"])
            item.at = x, y
        edges: list[Edge] = []
        if "edges" in written:
            drawn = scene.term(written["edges"], LIST)
            for row in drawn.data:
                table = drawn.type.item.table if drawn.type.item else ""
                x, y, upright = self._cells(table, row, ("x", "y", "upright"), written["edges"])
                edges.append((x, y, bool(upright)))
        return draw_grid(items, edges)

    def _cells(self, table: str, row: int, keys: tuple[str, ...], node: Node) -> list[int]:
        columns = self.words.tables[table].columns if table else {}
        if not all(key in columns and columns[key].generated for key in keys):
            raise error(node.at, f"Give a list of a grid's {'edges' if keys[2:] else 'cells'}.")
        return [columns[key].values[row] for key in keys]

    def _items(self, written: Node, outer: Scene) -> Iterator[tuple[Item, Scene]]:
        for count, scene in enumerate(outer.each(written)):
            if count == MOST_ITEMS:
                raise error(written["in"].at, f"A picture holds at most {MOST_ITEMS:,} items.")
            yield self._item(written, scene), scene

    def _item(self, written: Node, scene: Scene) -> Item:
        def text(key: str) -> str:
            return " ".join(scene.text(written.get(key)).split())

        facts = [(label, scene.text(node)) for label, node in written.section("facts").items()]
        links = scene.term(written["links"], LIST) if "links" in written else None
        markers = written["markers"].items if "markers" in written else []
        icon = scene.term(written["icon"], TEXT).data if "icon" in written else ""
        at = written.section("at").get(scene.trail[-1])
        return Item(
            id=scene.trail[-1],
            title=text("title"),
            text=text("text"),
            facts=[fact for fact in facts if fact[1]],
            badge=text("badge"),
            colour=text("colour"),
            icon=self.icons.get(icon.lower().replace(" ", "_"), ""),
            markers=list(filter(None, map(scene.text, markers))),
            shape=text("shape").lower(),
            links=[str(to) for to in self.words.plain(links.data, links.type)] if links else [],
            at=(at.items[0].value / 100, at.items[1].value / 100) if at else None,
            spaces=scene.number(written.get("spaces")),
            filled=scene.number(written.get("filled")),
        )
