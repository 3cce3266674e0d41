"""Mark what a variant changed as its own, so that no changed value passes for a printed one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from coloma.document.marks import MARK_KEYS, marked_entries
from coloma.document.nodes import Node, located
from coloma.document.overlay import Overlay, Path


def credit(before: Node, merged: Node, variant: Node, overlay: Overlay) -> None:
    name = variant["variant"].text
    own: Any = variant.option("source", {"variant": name})
    if own == "ruling":
        own = {"ruling": variant.option("reason", name)}
    for path, entry in marked_entries(merged):
        change, old = variant.find(path), before.find(path)
        if change is None or entry not in overlay.originals:
            continue
        if old is not overlay.originals[entry]:
            entry.value.setdefault("source", located(own, change.at))
        elif isinstance(entry.option("sources", {}), dict):
            marks = _marks(old, entry, change, located(own, change.at), overlay)
            if marks or "sources" in entry:
                entry.value["sources"] = Node(marks, change.at)


def _marks(old: Node, entry: Node, change: Node, own: Node, overlay: Overlay) -> dict[str, Node]:
    written = change["sources"].children() if "sources" in change else {}
    marks = {}
    for key, mark in entry.section("sources").items():
        if key not in written and (now := _followed(key.split("."), old, entry, overlay)):
            writer = overlay.writers.get(entry.find(now) or entry)
            # An entry's new 'source' speaks for each value that is written with it.
            if not ("source" in change and writer and writer.at.file == change.at.file):
                marks[".".join(now)] = mark
    if "source" not in change:
        for path, whole in _changed(old, entry, (), overlay):
            stated = any(".".join(path[: n + 1]) in written for n in range(len(path)))
            # That a value is gone is only worth a mark that names the variant.
            if not stated and (whole or "variant" in own):
                marks[".".join(path)] = own
    return marks | {key: mark for key, mark in entry.section("sources").items() if key in written}


def _followed(keys: list[str], old: Node, new: Node, overlay: Overlay) -> list[str] | None:
    """Where a marked value is now, unless it was replaced or removed."""
    if old is new or not keys:
        return keys
    child = old.find(keys[:1])
    if child is None:
        return None if new.find(keys[:1]) else keys
    candidates = {keys[0]: new[keys[0]]} if keys[0] in new else new.children()
    for key, node in candidates.items():
        if child in (node, overlay.originals.get(node)):
            rest = _followed(keys[1:], child, node, overlay)
            return None if rest is None else [key, *rest]
    return None


def _changed(old: Node, new: Node, path: Path, overlay: Overlay) -> Iterator[tuple[Path, bool]]:
    """Each changed value, and whether it is wholly new or only lost something."""
    kept = set(old.children().values())
    if new in overlay.shortened:
        yield path, False
    if isinstance(old.value, dict):
        yield from (((*path, key), False) for key in old.value if key not in new and _is_value(key))
    for key, node in new.children().items():
        if node in kept or key in MARK_KEYS:
            continue
        if "." in key:  # A mark's path cannot spell this key.
            yield path, False
        elif (original := overlay.originals.get(node)) in kept:
            yield from _changed(original, node, (*path, key), overlay)
        else:
            yield (*path, key), True


def _is_value(key: str) -> bool:
    return key not in MARK_KEYS and "." not in key
