"""How a variant names one item of a list: by what it says, or by its position."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from coloma.document.errors import Location, RulesError, error, unknown
from coloma.document.marks import MARK_KEYS
from coloma.document.nodes import Node, position

_WORDS = ("at", "before", "after")
EDIT_FORMS = "'at ITEM', 'before ITEM', 'after ITEM' or 'append'"


def is_edit(key: str) -> bool:
    word, _, address = key.partition(" ")
    return key == "append" or (word in _WORDS and bool(address))


def split_edit(key: str, at: Location) -> tuple[str, str]:
    """What an edit does, and the address of the item it does it to."""
    if not is_edit(key):
        raise error(at, f"'{key}' is not an edit of a list. Write {EDIT_FORMS}.")
    word, *address = key.split()
    return word, " ".join(address)


def names_of(item: Node) -> Iterator[str]:
    """`shuffle: deck` answers to `shuffle` and `shuffle deck`; `set: {a: 1}` to `set a`."""
    if isinstance(item.value, str):
        yield " ".join(item.value.split())
    elif isinstance(item.value, dict):
        for key, node in item.value.items():
            if key in MARK_KEYS:
                continue
            yield key
            if isinstance(node.value, dict):
                yield from (f"{key} {inner}" for inner in node.value)
            elif not isinstance(node.value, list):
                yield " ".join([key, *str(node.value).split()])


class Addresses:
    def __init__(self, items: Node, path: tuple[str, ...]) -> None:
        self.items, self.path = items.items, path
        self._named: dict[str, list[int]] = defaultdict(list)
        for index, item in enumerate(self.items):
            for name in set(names_of(item)):
                self._named[name].append(index)

    def matches(self, address: str) -> list[int]:
        if 0 < position(address) <= len(self.items):
            return [position(address) - 1]
        return self._named.get(address, [])

    def index(self, address: str, at: Location) -> int:
        found, where = self.matches(address), ".".join(self.path)
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(f"'{self._unique_name(index)}'" for index in found[:10])
            raise error(at, f"'{address}' is in {where} {len(found)} times. Write {choices}.")
        if address.lstrip("-").isdecimal():
            cause = f"There is no item {address} in {where}: it has {len(self.items)}"
            raise error(at, f"{cause}, counted from 1.")
        raise RulesError(unknown(at, f"There is no '{address}' in {where}.", address, self._named))

    def _unique_name(self, index: int) -> str:
        names = names_of(self.items[index])
        fitting = (name for name in names if self._named[name] == [index] and " " in name)
        return next((name for name in fitting if len(name) < 50), str(index + 1))
