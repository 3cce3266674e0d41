"""Fill in a picture's description from a scene, and have it drawn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language.types import LIST, TEXT
from coloma.pictures.canvas import Canvas, Item
from coloma.pictures.graph import draw_graph
from coloma.pictures.grid import Edge, draw_grid
from coloma.pictures.scenes import Scene
from coloma.pictures.tracks import draw_tracks
from coloma.pictures.wheel import draw_wheel

KINDS = ("wheel", "graph", "grid", "tracks", "cards")
MOST_ITEMS = 1_000


def kind_of(picture: Node) -> str:
    kinds = [kind for kind in KINDS if kind in picture]
    if len(kinds) != 1:
        raise error(picture.start, f"A picture is exactly one of: {', '.join(KINDS)}.")
    return kinds[0]


class Figures:
    """`written` is always what stands under a picture's kind, such as `grid`."""

    def __init__(self, icons: Mapping[str, Node]) -> None:
        self.icons = {name: node.text for name, node in icons.items()}

    def items(self, written: Node, outer: Scene) -> Iterator[tuple[Item, Scene]]:
        for count, scene in enumerate(outer.each(written)):
            if count == MOST_ITEMS:
                raise error(written["in"].at, f"A picture holds at most {MOST_ITEMS:,} items.")
            yield self.item(written, scene), scene

    def drawn(self, kind: str, written: Node, scene: Scene) -> Canvas | None:
        """Any kind but `cards`, which are drawn one by one. None if it has no items."""
        found = list(self.items(written, scene))
        items = [item for item, _ in found]
        if not items:
            return None
        if kind == "wheel":
            return draw_wheel(items, scene.text(written.get("centre")))
        if kind == "tracks":
            return draw_tracks(items)
        if kind == "graph":
            areas = self.items(written["areas"], scene) if "areas" in written else ()
            return draw_graph(items, [area for area, _ in areas])
        for item, inner in found:
            table, row = inner.item.type.table, inner.item.data
            x, y = _cells(scene, table, row, ("x", "y"), written["in"])
            item.at = x, y
        edges: list[Edge] = []
        if "edges" in written:
            drawn = scene.term(written["edges"], LIST)
            for row in drawn.data:
                table = drawn.type.item.table if drawn.type.item else ""
                x, y, upright = _cells(scene, table, row, ("x", "y", "upright"), written["edges"])
                edges.append((x, y, bool(upright)))
        return draw_grid(items, edges)

    def item(self, written: Node, scene: Scene) -> Item:
        def text(key: str) -> str:
            return " ".join(scene.text(written.get(key)).split())

        words = scene.stage.rules.words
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
            links=[str(to) for to in words.plain(links.data, links.type)] if links else [],
            at=(at.items[0].value / 100, at.items[1].value / 100) if at else None,
            spaces=scene.number(written.get("spaces")),
            filled=scene.number(written.get("filled")),
        )


def _cells(scene: Scene, table: str, row: int, keys: tuple[str, ...], node: Node) -> list[int]:
    columns = scene.stage.rules.words.tables[table].columns if table else {}
    if not all(key in columns and columns[key].generated for key in keys):
        raise error(node.at, f"Give a list of a grid's {'edges' if keys[2:] else 'cells'}.")
    return [columns[key].values[row] for key in keys]
