"""Join a game's files, its variants and the standard library into one document."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from coloma.spec import files
from coloma.spec.errors import Faults, Location, error, suggest
from coloma.spec.marks import credit
from coloma.spec.nodes import Node
from coloma.spec.reader import read_yaml

_VARIANT_HEADER = ("variant", "game", "about", "source", "reason")
ANNEXES = ("examples", "rulebook")
"""Sections that play does not need. Each may fill a folder of its name, read only on request."""


def merged_document(game: Path, variants: Iterable[Path], annexes: Collection[str] = ()) -> Node:
    paths = files.yaml_files(game) if game.is_dir() else [game]
    if not paths:
        raise error(Location(str(game)), "This folder holds no .yaml file.")
    paths += [path for annex in annexes for path in files.yaml_files(game / annex)]
    unwanted = set(ANNEXES) - set(annexes)
    document = _without(joined(paths), unwanted)
    if "variant" in document:
        cause = "This is a variant, not a game. Name its game, and give this file as a variant."
        raise error(document["variant"].start, cause)
    document = _with_library(document)
    for path in variants:
        document = with_variant(document, _without(read_yaml(path), unwanted))
    return document


def _without(document: Node, keys: Collection[str]) -> Node:
    return Node({k: node for k, node in document.entries.items() if k not in keys}, document.at)


def joined(paths: list[Path]) -> Node:
    """Files share sections, but no entry may be written twice."""
    faults = Faults()
    document: dict[str, Node] = {}
    for path in paths:
        with faults.gathering():
            _join(document, read_yaml(path).entries, 1, faults)
    faults.check()
    first = document["game"].at.file if "game" in document else str(paths[0])
    return Node(document, Location(first))


def _join(into: dict[str, Node], entries: dict[str, Node], depth: int, faults: Faults) -> None:
    for key, node in entries.items():
        old = into.get(key)
        if old is None:
            into[key] = node
        elif depth and isinstance(old.value, dict) and isinstance(node.value, dict):
            into[key] = Node(dict(old.value), old.at, old.key_at)
            # State is grouped by owner, so its entries lie one level deeper.
            _join(into[key].value, node.value, depth - (key != "state"), faults)
        else:
            faults.add(node.start, f"'{key}' is already defined at {old.start}.")


@cache
def _library() -> Node:
    return read_yaml(files.LIBRARY)


def _with_library(document: Node) -> Node:
    """Add the library's entries, except where the game uses the name itself."""
    merged = dict(document.entries)
    for section, entries in _library().entries.items():
        own = document.section(section)
        taken = set(own)
        if section == "definitions":
            taken |= {*merged, *Node(document.section("state"), document.at).section("game")}
        offered = {name: node for name, node in entries.entries.items() if name not in taken}
        place = document.get(section) or entries
        merged[section] = Node(own | offered, place.at, place.key_at)
    return Node(merged, document.at)


def with_variant(document: Node, variant: Node) -> Node:
    if "variant" not in variant.entries:
        raise error(variant.at, "A variant starts with its name, as in 'variant: My house rules'.")
    name, game = variant["variant"].text, document.option("game")
    if "game" in variant and variant["game"].text != game:
        cause = f"This variant is for '{variant['game'].text}', not for '{game}'."
        raise error(variant["game"].at, cause)
    changes = {key: node for key, node in variant.entries.items() if key not in _VARIANT_HEADER}
    faults = Faults()
    merged = _overlay(document, Node(changes, variant.at), faults)
    faults.check()
    earlier = merged["variants"].items if "variants" in merged else []
    merged.value["variants"] = Node([*earlier, Node(name, variant["variant"].at)], variant.at)
    credit(document, merged, changes, variant)
    return merged


def _overlay(base: Node | None, change: Node, faults: Faults) -> Node:
    """Maps merge key by key, anything else replaces, and `remove` deletes."""
    if not isinstance(change.value, dict):
        return change
    kept = base if base and isinstance(base.value, dict) else Node({}, change.at, change.key_at)
    entries = dict(kept.value)
    for key, node in change.value.items():
        if node.value != "remove":
            entries[key] = _overlay(entries.get(key), node, faults)
        elif entries.pop(key, None) is None:
            faults.add(node.start, f"There is no '{key}' to remove.{suggest(key, entries)}")
    return Node(entries, kept.at, kept.key_at)
