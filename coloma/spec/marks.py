"""Where each rule comes from: the rulebook, a ruling, a stand-in, or a variant."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from coloma.spec.errors import Faults, Location, suggest
from coloma.spec.nodes import Node, located

MARKS = ("rulebook", "ruling", "stand-in")
MARK_KEYS = ("source", "reason", "sources")
_RULE_SECTIONS = ("definitions", "modifiers", "verbs", "reactions", "invariants")


def marked_entries(document: Node) -> Iterator[tuple[tuple[str, ...], Node]]:
    """Every entry that carries a mark, with the keys that lead to it."""
    for name in ("players", "result", *document.section("settings")):
        if (node := document.get(name)) and isinstance(node.value, dict):
            yield (name,), node
    for name, table in document.section("tables").items():
        if "grid" in table:
            yield ("tables", name), table
    for name in (*_RULE_SECTIONS, *document.section("tables")):
        for key, node in document.section(name).items():
            if isinstance(node.value, dict):
                yield (name, key), node


def check_marks(document: Node, faults: Faults) -> None:
    check_reason(document, faults)
    for path, entry in marked_entries(document):
        if "source" not in entry and "source" not in document:
            faults.add(
                entry.start,
                f"'{path[-1]}' has no 'source'. Say where it comes from ({', '.join(MARKS)}),"
                " or give one 'source' for the whole game.",
            )
        check_reason(entry, faults)
        for key, mark in entry.section("sources").items():
            if _find(entry, key.split(".")) is None:
                cause = f"'{path[-1]}' has no value '{key}' to mark.{suggest(key, entry.entries)}"
                faults.add(mark.start, cause)


def check_reason(entry: Node, faults: Faults) -> None:
    if entry.option("source") == "ruling" and "reason" not in entry:
        faults.add(entry["source"].at, "A ruling needs a 'reason'.")


def credit(before: Node, merged: Node, changes: dict[str, Node], variant: Node) -> None:
    """Mark what a variant wrote as its own, so that no changed value passes for a printed one."""
    own: Any = variant.option("source", {"variant": variant["variant"].text})
    if own == "ruling":
        own = {"ruling": variant.option("reason", variant["variant"].text)}
    for path, entry in marked_entries(merged):
        change = _find(Node(changes, variant.at), path)
        if change is None:
            continue
        if _find(before, path) is None:
            entry.value.setdefault("source", located(own, change.at))
            continue
        stated = change.section("sources")
        marks = {
            key: mark
            for key, mark in entry.section("sources").items()
            if key in stated or _find(entry, key.split("."))
        }
        for key, at in _changed_values(change, entry):
            if key not in stated:
                marks = {old: m for old, m in marks.items() if not old.startswith(f"{key}.")}
                marks[key] = located(own, at)
                if "source" in change:
                    del marks[key]
        entry.value["sources"] = Node(marks, change.at)


def _changed_values(change: Node, entry: Node, prefix: str = "") -> Iterator[tuple[str, Location]]:
    for key, node in change.entries.items():
        if key in entry and (prefix or key not in MARK_KEYS) and "." not in key:
            if isinstance(node.value, dict):
                yield from _changed_values(node, entry[key], f"{prefix}{key}.")
            else:
                yield prefix + key, node.at


def _find(node: Node, path: tuple[str, ...] | list[str]) -> Node | None:
    """A list's items are counted from 1."""
    for key in path:
        if isinstance(node.value, list):
            node = Node({str(n): item for n, item in enumerate(node.value, 1)}, node.at)
        if key not in node:
            return None
        node = node[key]
    return node
