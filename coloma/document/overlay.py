"""Lay variants over a document, one after another, and remember who wrote what."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from coloma.document.addresses import Addresses, is_edit, split_edit
from coloma.document.advice import misplaced
from coloma.document.errors import Fault, Faults, Location, RulesError, error, suggest, unknown
from coloma.document.marks import MARK_KEYS
from coloma.document.nodes import Node

Path = tuple[str, ...]
_FREE_FORM = ("display", "examples", "lab", "rulebook", "testing")
"""Sections whose keys may be prose, such as a heading 'at risk'."""


class Change(NamedTuple):
    variant: Node
    """Its name, where it was written."""
    path: Path
    at: Location
    old: Node | None
    removes: bool


class Overlay:
    """Maps merge key by key, `remove` deletes, edits change a list, and anything else replaces."""

    def __init__(self, faults: Faults) -> None:
        self.faults = faults
        self.changes: list[Change] = []
        self.clashes: list[Fault] = []
        self.writers: dict[Node, Change] = {}
        self.originals: dict[Node, Node] = {}
        """For a map or a list that was changed in part, what it was before."""
        self.shortened: set[Node] = set()
        """The lists that lost an item."""
        self._removed: dict[Path, Change] = {}

    def apply(self, variant: Node, document: Node, changes: Node) -> Node:
        self._variant, self._document = variant, document
        return self._merge_maps(document, changes, ())

    def _merge(self, base: Node | None, change: Node, path: Path) -> Node:
        if not isinstance(change.value, dict):
            return self._replace(base, change, path)
        if base and isinstance(base.value, dict):
            return self._merge_maps(base, change, path)
        if base and isinstance(base.value, list):
            if any(" " in key or key == "append" for key in change.value):
                return self._edit_list(base, change, path)
        elif path[0] not in _FREE_FORM and any(map(is_edit, change.value)):
            return self._edit_list(self._default_list(base, change, path), change, path)
        self._note(base, path, change.start)
        return self._merge_maps(Node({}, change.at, change.key_at), change, path)

    def _merge_maps(self, base: Node, change: Node, path: Path) -> Node:
        entries = dict(base.value)
        for key, node in change.entries.items():
            here = (*path, key)
            if key == "remove" and key not in entries and (meant := _named(node, entries)):
                self.faults.add(node.start, f"To remove an entry, write '{meant}: remove'.")
            elif node.value != "remove":
                try:
                    entries[key] = self._merge(entries.get(key), node, here)
                except RulesError as problem:
                    self.faults.absorb(problem)
            elif key in entries or here in self._removed:
                self._note(entries.pop(key, None), here, node.start, removes=True)
            else:
                hint = misplaced(key, Node(entries | {key: node}, base.at), base)
                cause = f"There is no '{key}' to remove."
                self.faults.report(unknown(node.start, cause, key, entries, hint))
        merged = Node(entries, base.at, base.key_at)
        self.originals[merged] = base
        return merged

    def _replace(self, base: Node | None, new: Node, path: Path) -> Node:
        """A value that is only written again stays the one it was, and so keeps its mark."""
        change = self._note(base, path, new.start)
        again = base and _spelt(base) == _spelt(new) and not any(n.doubt for n in new.walk())
        result = base if base and again else new
        self.writers |= dict.fromkeys(result.walk(), change)
        return result

    def _note(self, old: Node | None, path: Path, at: Location, removes: bool = False) -> Change:
        change = Change(self._variant, path, at, old, removes)
        writers = [self._removed.get(path), *map(self.writers.get, old.walk() if old else ())]
        rivals = [rival for rival in writers if rival and rival.variant is not self._variant]
        if rivals and not set(path) & set(MARK_KEYS):
            first, second = rivals[0].variant.value, self._variant.value
            both = f"The variants '{first}' ({rivals[0].at}) and '{second}' both set"
            cause = f"{both} {'.'.join(path)}. '{second}' comes later, so it wins."
            self.clashes.append(Fault(at, cause))
        self._removed.pop(path, None)
        if removes:
            self._removed[path] = change
        self.changes.append(change)
        return change

    def _default_list(self, base: Node | None, change: Node, path: Path) -> Node:
        """A row that leaves a list out has its column's default."""
        for declared in (("tables", path[0], "columns", *path[2:]), ("settings", *path)):
            default = self._document.find((*declared, "default"))
            if not base and default and isinstance(default.value, list):
                return Node(default.value, change.at, change.key_at)
        hint, node = "", self._document
        for key in path:
            if key not in node:
                hint = suggest(key, node.children())
                break
            node = node[key]
        raise error(change.start, f"There is no list {'.'.join(path)} to edit.{hint}")

    def _edit_list(self, base: Node, change: Node, path: Path) -> Node:
        """Every edit addresses the list as it was, so their order does not matter."""
        addresses, edited = Addresses(base, path), Node([], base.at, base.key_at)
        places: dict[tuple[int, str], list[Node]] = defaultdict(list)
        for key, node in change.entries.items():
            here, removes = (*path, key), node.value == "remove"
            with self.faults.gathering():
                word, address = split_edit(key, node.start)
                if removes and word != "at":
                    raise error(node.at, f"To remove an item, write 'at {address or 1}: remove'.")
                if removes and here in self._removed and not addresses.matches(address):
                    self._note(None, here, node.start, removes=True)
                    continue
                index = len(base.value) if word == "append" else self._index(addresses, key, node)
                if word != "at":
                    places[index, word] += _items(self._replace(None, node, here))
                elif (index, word) in places:
                    raise error(node.start, "Another edit already changes this item.")
                elif removes:
                    self._note(base.value[index], here, node.start, removes=True)
                    places[index, word] = []
                else:
                    places[index, word] = _items(self._merge(base.value[index], node, here))
        for index, item in enumerate(base.value):
            kept = places.get((index, "at"), [item])
            edited.value += [*places[index, "before"], *kept, *places[index, "after"]]
            if not kept:
                self.shortened.add(edited)
        edited.value += places[len(base.value), "append"]
        self.originals[edited] = base
        return edited

    def _index(self, addresses: Addresses, key: str, edit: Node) -> int:
        address, path = split_edit(key, edit.start)[1], addresses.path
        if len(path) == 3 and not addresses.matches(address):
            table, row, column = path
            other_end = self._document.find((table, address, column))
            if other_end and any(link.value == row for link in other_end.children().values()):
                cause = f"This link is written at its other end. Edit {table}.{address}.{column}."
                raise error(edit.start, cause)
        return addresses.index(address, edit.start)


def _spelt(node: Node) -> object:
    """1.10 is not 1.1, since either may turn out to be text."""
    if isinstance(node.value, dict):
        return [(key, _spelt(child)) for key, child in node.value.items()], "entries"
    if isinstance(node.value, list):
        return list(map(_spelt, node.value))
    usual = str(node.value).lower() if isinstance(node.value, bool) else node.value
    return usual if node.typed is None else node.typed


def _named(node: Node, entries: dict[str, Node]) -> str:
    """The first of these entries that a value names."""
    names = (item.value for item in _items(node))
    return next((name for name in names if isinstance(name, str) and name in entries), "")


def _items(node: Node) -> list[Node]:
    return node.value if isinstance(node.value, list) else [node]
