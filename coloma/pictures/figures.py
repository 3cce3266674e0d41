"""Fill in a picture's description from a scene, and have it drawn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language.grids import Plan
from coloma.language.terms import Term
from coloma.language.types import LIST, PLAYER, TEXT
from coloma.language.vocabulary import HIDDEN, Vocabulary
from coloma.pictures.art import ICON_SIDE, Art, is_image
from coloma.pictures.canvas import Canvas, Item, Token
from coloma.pictures.graph import draw_graph
from coloma.pictures.grid import Layer, draw_grid
from coloma.pictures.scenes import Scene
from coloma.pictures.tokens import PAINTS, seat_colours
from coloma.pictures.tracks import draw_tracks
from coloma.pictures.wheel import draw_wheel
from coloma.pictures.wrapping import NAMED_ICON

KINDS = ("wheel", "graph", "grid", "tracks", "cards")
MOST_ITEMS = 1_000
UNOWNED = Token("", "grey")


@dataclass
class Figure:
    """A picture that is filled in, but not yet drawn."""

    kind: str
    items: list[Item]
    centre: str = ""
    """The words on a wheel's hub, or those that go with a grid."""
    areas: list[Item] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    """A grid's cells, and then its edges and corners."""

    def draw(self) -> Canvas:
        """Any kind but `cards`, which are drawn one by one."""
        if self.kind == "wheel":
            return draw_wheel(self.items, self.centre)
        if self.kind == "tracks":
            return draw_tracks(self.items)
        if self.kind == "graph":
            return draw_graph(self.items, self.areas)
        return draw_grid(self.layers[0], self.layers[1:])


def kind_of(picture: Node) -> str:
    kinds = [kind for kind in KINDS if kind in picture]
    if len(kinds) != 1:
        raise error(picture.start, f"A picture is exactly one of: {', '.join(KINDS)}.")
    return kinds[0]


def thing_of(words: Vocabulary, table: str, row: int) -> str:
    """The name by which a page knows a row, wherever it is drawn."""
    return f"{table}:{words.tables[table].ids[row]}"


def tokens_of(words: Vocabulary, value: Term) -> list[Token]:
    """Players are pieces of their own colour. So is anything that is named after a colour."""
    type_, colours = value.type.item or value.type, seat_colours(words.player_names)
    tokens = []
    for piece in value.data if value.type.kind == "list" else [value.data]:
        if piece not in (None, HIDDEN, ""):
            name = words.show(piece, type_)
            own = name.lower() if name.lower() in PAINTS else UNOWNED.colour
            tokens.append(Token(name, colours[piece] if type_ == PLAYER else own))
    return tokens


class Figures:
    """`written` is always what stands under a picture's kind, such as `grid`.

    If `live`, each row's drawing is marked with its `thing_of`, so that it can be clicked.
    """

    def __init__(
        self, icons: Mapping[str, Node], live: bool = False, art: Art | None = None
    ) -> None:
        self.icons, self.live, self.art = icons, live, art or Art(None)

    def icon(self, name: str) -> str:
        if (icon := self.icons.get(name.lower().replace(" ", "_"))) is None:
            return ""
        return self.art.named(icon.text, icon.at, ICON_SIDE) if is_image(icon.text) else icon.text

    def items(self, written: Node, outer: Scene) -> Iterator[tuple[Item, Scene]]:
        for count, scene in enumerate(outer.each(written)):
            if count == MOST_ITEMS:
                raise error(written["in"].at, f"A picture holds at most {MOST_ITEMS:,} items.")
            yield self.item(written, scene), scene

    def drawn(self, kind: str, written: Node, scene: Scene) -> Canvas | None:
        """None if it has no items."""
        figure = self.figure(kind, written, scene)
        return figure.draw() if figure.items else None

    def figure(self, kind: str, written: Node, scene: Scene) -> Figure:
        found = list(self.items(written, scene))
        figure = Figure(kind, [item for item, _ in found], scene.text(written.get("centre")))
        if "areas" in written:
            figure.areas = [area for area, _ in self.items(written["areas"], scene)]
        if kind == "grid" and found:
            plan = _plan(scene, found[0][1].item.type.table, "cells", written["in"])
            figure.layers.append((plan, {inner.item.data: item for item, inner in found}))
            if "edges" in written and (drawn := scene.term(written["edges"], LIST)).data:
                table = drawn.type.item.table if drawn.type.item else ""
                seen = {row: Item("", tokens=[UNOWNED]) for row in drawn.data if row != HIDDEN}
                figure.layers.append((_plan(scene, table, "edges", written["edges"]), seen))
        return figure

    def item(self, written: Node, scene: Scene) -> Item:
        def text(key: str) -> str:
            return " ".join(scene.text(written[key]).split()) if key in written else ""

        words, row = scene.stage.rules.words, scene.item
        facts = [(label, scene.text(node)) for label, node in written.section("facts").items()]
        links = scene.term(written["links"], LIST) if "links" in written else None
        markers = written["markers"].items if "markers" in written else []
        pieces = written["pieces"].items if "pieces" in written else []
        at, colour = written.section("at").get(scene.trail[-1]), text("colour")
        if colour in words.player_names:
            colour = seat_colours(words.player_names)[words.player_names.index(colour)]
        is_row = row.type.kind == "row" and row.data not in (None, HIDDEN)
        item = Item(
            id=scene.trail[-1],
            title=text("title"),
            text=scene.text(written.get("text")),
            facts=[fact for fact in facts if fact[1]],
            badge=text("badge"),
            colour=colour,
            icon=self.icon(scene.term(written["icon"], TEXT).data) if "icon" in written else "",
            markers=list(filter(None, map(scene.text, markers))),
            shape=text("shape").lower(),
            links=[str(to) for to in words.plain(links.data, links.type)] if links else [],
            at=(at.items[0].value / 100, at.items[1].value / 100) if at else None,
            spaces=scene.number(written.get("spaces")),
            filled=scene.number(written.get("filled")),
            tokens=[token for node in pieces for token in tokens_of(words, scene.term(node))],
            thing=thing_of(words, row.type.table, row.data) if self.live and is_row else "",
        )
        return self.with_inline_icons(item)

    def with_inline_icons(self, item: Item) -> Item:
        texts = "\n".join([item.title, item.badge, item.text, *(text for _, text in item.facts)])
        item.inline = {
            name: icon for name in NAMED_ICON.findall(texts) if (icon := self.icon(name))
        }
        return item


def _plan(scene: Scene, table: str, part: str, node: Node) -> Plan:
    plan = scene.stage.rules.words.tables[table].plan if table else None
    if plan is None or plan.part != part:
        raise error(node.at, f"Give a list of a grid's {part}.")
    return plan
