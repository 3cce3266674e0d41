"""A document in which every value remembers where it was written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from coloma.document.errors import Fault, Location, error


class Doubt(NamedTuple):
    """The warning that a value deserves, and the one that it would deserve as text."""

    fault: Fault | None
    if_text: Fault | None


@dataclass(slots=True, eq=False)
class Node:
    value: Any
    """A dict or list of nodes, or a scalar."""
    at: Location
    key_at: Location | None = None
    typed: str | None = None
    """The spelling of a value such as `007` or `true`, in case its place is one for text."""
    doubt: Doubt | None = None

    @property
    def start(self) -> Location:
        """Where the entry begins: at its key, if it has one."""
        return self.key_at or self.at

    @property
    def entries(self) -> dict[str, Node]:
        if not isinstance(self.value, dict):
            raise error(self.at, f"Expected 'key: value' entries, but found {kind_of(self.value)}.")
        return self.value

    @property
    def items(self) -> list[Node]:
        if not isinstance(self.value, list):
            raise error(self.at, f"Expected a list, but found {kind_of(self.value)}.")
        return self.value

    @property
    def text(self) -> str:
        if self.typed is not None:
            return self.typed
        if type(self.value) not in (str, int):
            raise error(self.at, f"Expected text, but found {kind_of(self.value)}.")
        return str(self.value)

    def as_text(self) -> str:
        """Settle that this is text. From now on it is what was typed, in a save too."""
        if self.typed is not None:
            self.value, self.typed = self.typed, None
        if self.doubt:
            self.doubt = self.doubt._replace(fault=self.doubt.if_text)
        return self.text

    def __getitem__(self, key: str) -> Node:
        return self.entries[key]

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def get(self, key: str) -> Node | None:
        return self.value[key] if key in self else None

    def section(self, key: str) -> dict[str, Node]:
        return self[key].entries if key in self else {}

    def option(self, key: str, default: Any = None) -> Any:
        return self[key].plain() if key in self else default

    def find(self, path: Iterable[str]) -> Node | None:
        """The value that these keys lead to. A list's items are counted from 1."""
        node = self
        for key in path:
            if key in node:
                node = node[key]
            elif isinstance(node.value, list) and 0 < position(key) <= len(node.value):
                node = node.value[position(key) - 1]
            else:
                return None
        return node

    def children(self) -> dict[str, Node]:
        """Entries by key, or items by position, as `find` names them."""
        if isinstance(self.value, list):
            return {str(number): item for number, item in enumerate(self.value, 1)}
        return self.value if isinstance(self.value, dict) else {}

    def walk(self) -> Iterator[Node]:
        """This value and everything inside it."""
        yield self
        for child in self.children().values():
            yield from child.walk()

    def same_as(self, other: Node) -> bool:
        """Unlike `==` on plain data, this minds the order of keys and tells true from 1."""
        return self is other or repr(self.plain()) == repr(other.plain())

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


def position(text: str) -> int:
    """The position that a key names, or 0."""
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def located(data: Any, at: Location) -> Node:
    """Plain data as a document, all of it at one location."""
    if isinstance(data, dict):
        return Node({key: located(value, at) for key, value in data.items()}, at)
    if isinstance(data, list):
        return Node([located(value, at) for value in data], at)
    return Node(data, at)


def kind_of(value: object) -> str:
    if isinstance(value, dict):
        return "'key: value' entries"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        return f"the text {value[:40]!r}"
    if isinstance(value, bool):
        return str(value).lower()
    return "nothing" if value is None else f"the number {value}"
