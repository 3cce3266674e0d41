"""A picture of `cards` as a deck: each face drawn, with its art and its number of copies."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.pictures.canvas import Canvas, Item
from coloma.pictures.cards import (
    USUAL_SIZE,
    Design,
    Size,
    card_size,
    draw_card,
    size_advice,
    wordy_labels,
)
from coloma.pictures.scenes import Scene
from coloma.rulebook.edition import Edition
from coloma.rulebook.faces import names_images


class Face(NamedTuple):
    item: Item
    scene: Scene
    canvas: Canvas
    written: Node


def size_of(picture: Node) -> Size:
    if (written := picture["cards"].get("size")) is None:
        return USUAL_SIZE
    if size := card_size(written.text):
        return size
    raise error(written.at, size_advice())


def faces(edition: Edition, picture: Node, scene: Scene, size: Size) -> Iterator[Face]:
    written, figures = picture["cards"], edition.figures
    found = list(figures.items(written, scene))
    design = Design(size, wordy_labels([item for item, _ in found]))
    for item, inner in found:
        art = _art(edition, written, item, inner)
        yield Face(item, inner, draw_card(item, design, art), written)


def copies_of(edition: Edition, face: Face) -> int:
    row = face.scene.item
    if "copies" in face.written or row.type.kind != "row" or row.data is None:
        return max(0, face.scene.number(face.written.get("copies"), 1))
    return edition.quantities.of(row.type.table)[int(row.data)]


def _art(edition: Edition, written: Node, item: Item, scene: Scene) -> str:
    """What `art` names, or a column of its row does, or else an image that is named after it."""
    if named := written.get("art"):
        return edition.art.named(scene.text(named), named.at)
    row = scene.item
    if row.type.kind == "row" and row.data is not None:
        for column in scene.stage.rules.words.tables[row.type.table].columns.values():
            if names_images(column) and (name := column.values[row.data]):
                return edition.art.named(name, column.cells[row.data].at)
    return edition.art.called([item.id, item.title], written.at)
