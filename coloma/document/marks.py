"""Where each rule comes from: the rulebook, a ruling, a stand-in, or a variant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from coloma.document.errors import Faults, unknown
from coloma.document.nodes import Node

MARKS = ("rulebook", "ruling", "stand-in")
MARK_KEYS = ("source", "reason", "sources")
_RULE_SECTIONS = ("definitions", "modifiers", "verbs", "reactions", "invariants")


def marked_entries(document: Node) -> Iterator[tuple[tuple[str, ...], Node]]:
    """Every entry that carries a mark, with the keys that lead to it."""

    def section(name: str) -> dict[str, Node]:
        # A variant is credited before the schema has seen it, so anything may stand here.
        return document[name].children() if name in document else {}

    for name in ("players", "result", *section("settings")):
        if (node := document.get(name)) and isinstance(node.value, dict):
            yield (name,), node
    for name, table in section("tables").items():
        if "grid" in table:
            yield ("tables", name), table
    for name in (*_RULE_SECTIONS, *section("tables")):
        for key, node in section(name).items():
            if isinstance(node.value, dict):
                yield (name, key), node


def check_marks(document: Node, faults: Faults) -> None:
    check_reason(document, faults)
    entries = list(marked_entries(document))
    marks = ", ".join(MARKS)
    unmarked = "source" not in document
    if unmarked and all(entry.option("source", "library") == "library" for _, entry in entries):
        cause = f"Say where these rules come from: add 'source: rulebook'. The marks are {marks}."
        faults.add(document["game"].start, cause)
        unmarked = False
    for path, entry in entries:
        # An entry that is not 'key: value' entries has been blanked, and has its own fault.
        if unmarked and "source" not in entry and not faults.lie_at(entry.at):
            cause = f"'{path[-1]}' has no 'source'. Say where it comes from ({marks}),"
            faults.add(entry.start, f"{cause} or give one 'source' for the whole game.")
        check_reason(entry, faults)
        for key, mark in entry.section("sources").items():
            if entry.find(key.split(".")) is None and "variant" not in mark:
                cause = f"'{path[-1]}' has no value '{key}' to mark."
                faults.report(unknown(mark.start, cause, key, entry.entries))


def check_reason(entry: Node, faults: Faults) -> None:
    if entry.option("source") == "ruling" and "reason" not in entry:
        faults.add(entry["source"].at, "A ruling needs a 'reason'.")


def mark_of(document: Node, entry: Node, path: Sequence[str] = ()) -> Node | None:
    """The mark of a value in an entry: the nearest one on the way to it."""
    marks = {-1: document.get("source")}
    for depth in range(len(path) + 1):
        if node := entry.find(path[:depth]):
            named = node["sources"].children() if "sources" in node else {}
            for end in range(depth, len(path) + 1):
                mark = named.get(".".join(path[depth:end])) if end > depth else node.get("source")
                marks[end] = mark or marks.get(end)
    return next((marks[end] for end in sorted(marks, reverse=True) if marks[end]), None)


def kind_of_mark(mark: Node | None) -> str:
    """A mark with a reason is written `{ruling: reason}`."""
    return str(next(iter(mark.children()), mark.value)) if mark else "unmarked"
