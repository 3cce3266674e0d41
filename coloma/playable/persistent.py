"""Stands in for `rpds` in a browser: jsonschema needs that, and it is native code.

These are the few methods that jsonschema and referencing use. Their collections are tiny, so each
change can be a copy.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class HashTrieMap(Mapping[_Key, _Value]):
    def __init__(self, entries: Any = ()) -> None:
        self._entries: dict[_Key, _Value] = dict(entries)

    @classmethod
    def convert(cls, entries: Any) -> HashTrieMap[_Key, _Value]:
        return entries if isinstance(entries, cls) else cls(entries)

    def __getitem__(self, key: _Key) -> _Value:
        return self._entries[key]

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def insert(self, key: _Key, value: _Value) -> HashTrieMap[_Key, _Value]:
        return self.update({key: value})

    def update(self, entries: Any) -> HashTrieMap[_Key, _Value]:
        return HashTrieMap(self._entries | dict(entries))

    def remove(self, key: _Key) -> HashTrieMap[_Key, _Value]:
        del (rest := dict(self._entries))[key]
        return HashTrieMap(rest)


class HashTrieSet(frozenset[_Key]):
    def insert(self, item: _Key) -> HashTrieSet[_Key]:
        return self.update([item])

    def update(self, items: Iterable[_Key]) -> HashTrieSet[_Key]:
        return HashTrieSet([*self, *items])

    def discard(self, item: _Key) -> HashTrieSet[_Key]:
        return HashTrieSet(self - {item})


class List(tuple[_Value, ...]):
    def push_front(self, item: _Value) -> List[_Value]:
        return List((item, *self))
