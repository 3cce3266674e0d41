"""Fixed values in the source: handles into the pool, and tables that are worked out on loading."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from coloma.compiler.c.heap import Heap
from coloma.compiler.c.values import Value, facts_of, flag, number

_MOST_SET_WORDS = 1 << 14


class Tables:
    def __init__(self, heap: Heap) -> None:
        self.heap = heap
        self.lines: list[str] = []
        self._arrays: dict[tuple[int, ...], str] = {}

    def constant(self, value: Any) -> Value:
        if not isinstance(value, tuple | str):
            return number(-1 if value is None else int(value))
        items = value if isinstance(value, tuple) else None
        return Value(number(self.heap.fixed(value)).text, facts_of(value), items)

    def array(self, numbers: Sequence[int]) -> str:
        """The name of an array of the narrowest type that holds them."""
        if (key := tuple(numbers) or (0,)) not in self._arrays:
            size = max(max(key), -min(key) - 1)
            bits = next(bits for bits in (8, 16, 32, 64) if size < 1 << bits - 1)
            name = self._arrays[key] = f"k{len(self._arrays)}"
            listed = ",".join(map(str, key))
            self.lines.append(f"static const int{bits}_t {name}[] = {{{listed}}};")
        return self._arrays[key]

    def column(self, values: Sequence[Any]) -> str:
        return self.array(list(map(self.heap.fixed, values)))

    def is_member(self, item: Value, lists: Sequence[Sequence[Any]], row: str) -> Value | None:
        """Whether a held item is in one of some lists, by bit sets, if those are small enough."""
        sets = [{self.heap.fixed(one) for one in items} for items in lists]
        every = set().union(*sets)
        if not every:
            return number(0)
        low, words = min(every), (max(every) - min(every)) // 32 + 1
        if words * len(sets) > _MOST_SET_WORDS:
            return None
        bits = [sum(1 << one - low for one in items) for items in sets]
        table = self.array([(b >> 32 * word) % 2**32 for b in bits for word in range(words)])
        place, first = f"({item.text} - {number(low).text})", f"{row} * {words}"
        return flag(f"IN_SET({table}, {first}, {words * 32}, {place})")
