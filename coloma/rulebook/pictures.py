"""Put the pictures on the rulebook's pages."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from coloma.document.nodes import Node
from coloma.pictures.canvas import Item
from coloma.pictures.figures import kind_of
from coloma.pictures.scenes import Scene
from coloma.rulebook.decks import Face, faces, size_of
from coloma.rulebook.markup import box, escape, heading, paragraph, slug

if TYPE_CHECKING:
    from coloma.rulebook.edition import Edition


class Card(NamedTuple):
    item: Item
    scene: Scene
    image: str
    changed: bool
    face: Face


class Pictures:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.figures = edition, edition.figures

    def markdown(self, name: str, picture: Node, place: str) -> str:
        """`place` is the link target of the section that shows it."""
        kind = kind_of(picture)
        if kind == "cards":
            return box("cards", *(self._card(name, c, place) for c in self.cards(name, picture)))
        scenes = list(self.edition.scene(picture).each(picture))
        figures = [self._figure(name, picture, kind, scene) for scene in scenes]
        return box("figures series" if len(scenes) > 1 else "figures", *figures)

    def cards(self, name: str, picture: Node) -> Iterator[Card]:
        size = size_of(picture)
        for face in faces(self.edition, picture, self.edition.scene(picture), size):
            item = face.item
            svg = face.canvas.svg(item.described(), size.in_svg)
            path, changed = self.save(f"{name}-{item.id}", svg)
            image = f"![{escape(item.title)}]({path})"
            yield Card(item, face.scene, image, changed, face)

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

    def save(self, name: str, svg: str) -> tuple[str, bool]:
        path = f"pictures/{slug(name)}.svg"
        self.edition.files[path] = svg
        return path, self.edition.memory.differs(path, svg)

    def _figure(self, name: str, picture: Node, kind: str, scene: Scene) -> str:
        scene = scene.after(picture.get("does"))
        canvas = self.figures.drawn(kind, picture[kind], scene)
        if canvas is None:
            return ""
        caption = scene.pieces(picture.get("caption"))
        title = "".join(piece.text for piece in caption).replace("*", "") or name
        path, changed = self.save("-".join([name, *scene.trail[1:]]), canvas.svg(title))
        return box(
            "figure changed" if changed else "figure",
            f"[![{escape(title)}]({path})]({path})",
            paragraph(self.edition.prose.inline(caption, picture.at, glossed=False)),
        )
