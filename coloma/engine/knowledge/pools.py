"""Where unknown pieces come from, and what each can still be.

A pool deals its `contents` to its `slots` in a random order. A shuffle makes one, and so does a
die. Contents may be unknown themselves, so pools nest. That is how "one of these three cards is
the ace" is held: as a pool of the ace and two other cards, with the three as its slots.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

from coloma.engine.knowledge.symbols import (
    AnyOf,
    Lookup,
    LostTrackError,
    Pile,
    Symbol,
    Unknown,
    any_unsure,
    is_a,
    less,
    parts_first,
)

Possible = frozenset[Any] | None
"""None if nothing is known."""
_FLAGS = frozenset([False, True])


class Pool(NamedTuple):
    contents: tuple[Any, ...]
    slots: tuple[Unknown, ...]
    """There may be fewer of these."""


class Pools:
    def __init__(self, careful: bool) -> None:
        self.careful = careful
        """Whether to do without the one short cut that can lose a possibility."""
        self.pools: dict[int, Pool] = {}
        self.home: dict[Unknown, int] = {}
        self.domains: dict[Unknown, frozenset[Any]] = {}
        """What is known of a slot beyond what its pool holds."""
        self.known: dict[Symbol, Any] = {}
        """What has been found out, until every value has been rewritten with it."""
        self.entangled: frozenset[Unknown] = frozenset()
        """Unknowns that are used in more than one place, so that their positions matter."""
        self.changed = False
        self.order_is_loose = False
        """Whether a hidden list may have lost some of its possible orders: see `_narrowest`."""
        self._made = 0
        self._stand_ins: frozenset[Unknown] = frozenset()
        """Slots whose value is known, kept since it is not known which of the contents that was."""
        self._values: dict[int, Possible] = {}
        """What each pool holds. A change replaces it, so copies can share it."""

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.pools, twin.home, twin.domains = dict(self.pools), dict(self.home), dict(self.domains)
        twin.known = dict(self.known)
        return twin

    def restrict(self, cell: Any, wanted: frozenset[Any]) -> None:
        """Learn that any value, and not just an unknown, is among these."""
        raise NotImplementedError

    def resolved(self, value: Any) -> Any:
        while isinstance(value, Symbol) and value in self.known:
            value = self.known[value]
        return value

    def possible(self, value: Any) -> Possible:
        """All that a value can be, and perhaps more."""
        value = self.resolved(value) if self.known else value
        if type(value) is Unknown:
            held, domain = self._held(self.home[value]), self.domains.get(value)
            return held if domain is None else domain if held is None else held & domain
        if type(value) is Lookup:
            keys = self.possible(value.unknown) or value.table
            return frozenset(value.table[key] for key in keys if key in value.table)
        if type(value) is AnyOf:
            return _FLAGS
        if is_a(value, "index") and type(value.args[0]) is Pile:
            sets = [*map(self.possible, value.args[0].cells)]
            return None if None in sets else frozenset[Any]().union(*filter(None, sets))
        return None if isinstance(value, Symbol) else frozenset([value])

    def _held(self, number: int) -> Possible:
        if number not in self._values:
            contents = self.pools[number].contents
            if not any_unsure(contents):
                self._values[number] = frozenset(contents)
                return self._values[number]
            sets = [self.possible(cell) for cell in contents if isinstance(cell, Symbol)]
            plain = frozenset(cell for cell in contents if not isinstance(cell, Symbol))
            self._values[number] = None if None in sets else plain.union(*filter(None, sets))
        return self._values[number]

    def may_be(self, cell: Any, wanted: frozenset[Any]) -> bool:
        return (values := self.possible(cell)) is None or not values.isdisjoint(wanted)

    def must_be(self, cell: Any, wanted: frozenset[Any]) -> bool:
        return (values := self.possible(cell)) is not None and values <= wanted

    def put(self, number: int, contents: Iterable[Any], slots: Iterable[Unknown]) -> None:
        self.pools[number] = pool = Pool(tuple(contents), tuple(slots))
        self.home.update(dict.fromkeys(pool.slots, number))
        if not pool.slots:
            del self.pools[number]
        self._values, self.changed = {}, True

    def _add(self, contents: Iterable[Any], slots: Iterable[Unknown]) -> None:
        self._made += 1
        self.put(self._made, contents, slots)

    def mix(self, cells: Sequence[Any], count: int | None = None) -> list[Any]:
        """The cells in a random order, or the first so many of them."""
        count = len(cells) if count is None else count
        if cells[1:] == cells[:-1]:
            return list(cells[:count])
        self._add(cells, slots := [Unknown() for _ in range(count)])
        return slots

    def draw(self, cells: Sequence[Any]) -> Any:
        return self._renamed(cells)[0] if self.alike(cells) else self.mix(cells, 1)[0]

    def alike(self, cells: Sequence[Any]) -> bool:
        """Whether they are different slots of one pool, and the same is known of each."""
        if len(cells) < 2 or any(type(cell) is not Unknown for cell in cells):
            return False
        kinds = {(self.home[cell], self.possible(cell)) for cell in cells}
        return len(kinds) == 1 and len(set(cells)) == len(cells)

    def _renamed(self, cells: Sequence[Unknown]) -> list[Unknown]:
        """New names for cells that are alike, which become a random order of those.

        Whatever is true of some one of the cells can then be said of the first name.
        """
        self._add(names := self.replaced(cells), cells)
        return names

    def replaced(self, cells: Sequence[Unknown]) -> list[Unknown]:
        """New slots in place of these, of which the caller must now say what they are."""
        number, names = self.home[cells[0]], {cell: Unknown() for cell in cells}
        contents, slots = self.pools[number]
        self.put(number, contents, [names.get(slot, slot) for slot in slots])
        for cell, name in names.items():
            if cell in self.domains:
                self.domains[name] = self.domains.pop(cell)
        if not self.entangled.isdisjoint(cells):
            self.entangled |= set(names.values())
        return list(names.values())

    def whole_pools(self, cells: Sequence[Any]) -> list[Pool]:
        """Those that are dealt out to these cells, with nothing left over."""
        unknowns = dict.fromkeys(cell for cell in cells if type(cell) is Unknown)
        pools = [
            self.pools[number] for number in dict.fromkeys(map(self.home.__getitem__, unknowns))
        ]
        return [
            pool
            for pool in pools
            if len(pool.slots) == len(pool.contents) and all(s in unknowns for s in pool.slots)
        ]

    def opened(self, cells: Sequence[Any], pool: Pool) -> list[Any]:
        return [*less(cells, pool.slots), *map(self.resolved, pool.contents)]

    def unordered(self, cells: Sequence[Any]) -> list[Any]:
        """Where they are the first, the second and so on to the last of a pile: its own cells."""
        found = [*map(self.resolved, cells)]
        places = {c.args: c for c in found if is_a(c, "index") and type(c.args[0]) is Pile}
        for whole, _ in places:
            parts = [places.get((whole, place)) for place in range(len(whole.cells))]
            if None not in parts:
                return self.unordered([*less(found, parts), *whole.cells])
        return found

    def bag(self, cells: Sequence[Any]) -> list[Any]:
        """The same pieces in some order, with as many of them known as can be."""
        found = self.unordered(cells)
        while pools := self.whole_pools(found):
            found = self.opened(found, pools[0])
        return found

    def filled(self, number: int) -> Pool:
        """The pool, with a slot for each piece."""
        contents, slots = self.pools[number]
        self.put(number, contents, [*slots, *(Unknown() for _ in contents[len(slots) :])])
        return self.pools[number]

    def narrow(self, unknown: Unknown, wanted: frozenset[Any]) -> None:
        before = self.possible(unknown)
        if not (values := wanted if before is None else before & wanted):
            raise LostTrackError
        if len(values) == 1:
            self._settle(unknown, values)
        elif values != before:
            self.domains[unknown], self._values, self.changed = values, {}, True

    def settle_the_obvious(self) -> None:
        """Each slot that has only one value left gets it, which may leave another with one."""
        while True:
            bare = (p.slots[0] for n, p in self.pools.items() if len(self._held(n) or ()) == 1)
            for slot in [*bare, *self.domains]:
                values = self.possible(slot) if slot in self.home else None
                if values and len(values) == 1 and slot not in self._stand_ins:
                    self._settle(slot, values)
                    break
            else:
                return

    def _settle(self, unknown: Unknown, only: frozenset[Any]) -> None:
        """The piece leaves its pool, unless it is not clear which of the contents it was."""
        number, [value] = self.home.pop(unknown), only
        self.known[unknown] = value
        self.domains.pop(unknown, None)
        contents, slots = self.pools[number]
        self.domains[stand_in := Unknown()] = only
        self._stand_ins |= {stand_in}
        self.put(number, contents, [stand_in if slot is unknown else slot for slot in slots])
        if (rest := self.others(contents, only, removing=True)) is not None:
            del self.domains[stand_in], self.home[stand_in]
            self._stand_ins -= {stand_in}
            self.put(number, rest, less(self.pools[number].slots, [stand_in]))
            if len(rest) == 1 and number in self.pools:
                [last] = self.pools.pop(number).slots
                self.known[last] = rest[0]
                del self.home[last]
                if domain := self.domains.pop(last, None):
                    self.restrict(rest[0], domain)

    def others(
        self, cells: Sequence[Any], wanted: frozenset[Any], removing: bool = False
    ) -> list[Any] | None:
        """Learn that one of the cells is among those wanted, and give the rest in some order.

        If the cells that it could be are not alike, it gives None and learns nothing.
        """
        left = self.unordered(cells)
        while True:
            fitting = [cell for cell in left if self.may_be(cell, wanted)]
            for cell in fitting:
                if self.must_be(cell, wanted):
                    return less(left, [cell])
            pools = self.whole_pools(left)
            sure = [p for p in pools if any(self.must_be(c, wanted) for c in p.contents)]
            nested = [p for p in pools if any_unsure(p.contents) and p.slots[0] in fitting]
            if not (sure or nested):
                break
            left = self.opened(left, (sure or nested)[0])
        if not fitting:
            raise LostTrackError
        if len(fitting) > 1 and not self.alike(fitting):
            fitting = self._narrowest(fitting) if removing else []
        if not fitting:
            return None
        names = self._renamed(fitting) if fitting[1:] else fitting
        self.restrict(names[0], wanted)
        return less(left, fitting) + names[1:]

    def _narrowest(self, cells: list[Any]) -> list[Any]:
        """Those of which most is known, if the piece that leaves may be taken to be one of them.

        Say a hand lacked hearts, drew a card and now plays a club. If the club is an old card, the
        hand that remains can be any that it could be otherwise.
        """
        if self.careful or any(type(c) is not Unknown or c in self.entangled for c in cells):
            return []
        sets = [self.possible(cell) or frozenset() for cell in cells]
        sizes = sorted(set(sets), key=len)
        if len({self.home[cell] for cell in cells}) > 1 or len(set(cells)) < len(cells):
            return []
        if not all(small < large for small, large in pairwise(sizes)):
            return []
        self.order_is_loose = True
        return [cell for cell, values in zip(cells, sets, strict=True) if values == sizes[0]]

    def forget_all_but(self, used: set[Unknown], facts: list[list[Unknown]]) -> list[bool]:
        """Drop what has no bearing on the unknowns in use. Gives which of the facts still do."""
        feeding = {n: unknowns_in(pool.contents) for n, pool in self.pools.items()}
        links = [{self.home[unknown] for unknown in fact} for fact in facts]
        links += [{n, *map(self.home.__getitem__, fed)} for n, fed in feeding.items() if fed]
        wanted, size = {self.home[unknown] for unknown in used}, -1
        while size < (size := len(wanted)):
            wanted = wanted.union(*(link for link in links if not wanted.isdisjoint(link)))
        kept = [not wanted.isdisjoint(link) for link in links[: len(facts)]]
        used = used.union(*(fact for fact, keep in zip(facts, kept, strict=True) if keep))
        self._prune(wanted, used, feeding)
        self._flatten(used)
        self.home = {slot: number for number, pool in self.pools.items() for slot in pool.slots}
        self.domains = {slot: values for slot, values in self.domains.items() if slot in self.home}
        self._values = {}
        return kept

    def _prune(self, wanted: set[int], used: set[Unknown], feeding: dict[int, Any]) -> None:
        pools, size = {n: pool for n, pool in self.pools.items() if n in wanted}, -1
        while size != (size := len(pools)):
            needed = used.union(self.domains, *map(feeding.__getitem__, pools))
            pools = {
                number: Pool(pool.contents, slots)
                for number, pool in pools.items()
                if (slots := tuple(slot for slot in pool.slots if slot in needed))
            }
        self.pools = pools

    def _flatten(self, used: set[Unknown]) -> None:
        """Mixing twice is the same as mixing once, if nothing looks at the pieces in between."""
        for number in list(self.pools):
            while number in self.pools and any_unsure((pool := self.pools[number]).contents):
                others = [c for n, p in self.pools.items() if n != number for c in p.contents]
                busy = used.union(unknowns_in(others))
                busy.update(unknowns_in(c for c in pool.contents if type(c) is not Unknown))
                if self.alike(pool.contents) and busy.isdisjoint(pool.contents):
                    self._merge_upward(number)
                    break
                for inner in self.whole_pools(pool.contents):
                    once = all(pool.contents.count(slot) == 1 for slot in inner.slots)
                    if once and busy.union(self.domains).isdisjoint(inner.slots):
                        del self.pools[self.home[inner.slots[0]]]
                        self.put(number, self.opened(pool.contents, inner), pool.slots)
                        break
                else:
                    break

    def _merge_upward(self, number: int) -> None:
        given, slots = self.filled(number)
        del self.pools[number]
        if domain := self.domains.get(given[0]):
            self.domains.update({slot: domain & self.domains.get(slot, domain) for slot in slots})
        contents, others = self.pools[outer := self.home[given[0]]]
        self.put(outer, contents, [*less(others, given), *slots])


def unknowns_in(values: Iterable[Any]) -> list[Unknown]:
    found: list[Unknown] = []
    others = []
    for value in values:
        if type(value) is Pile and value.is_simple:
            found += [cell for cell in value.cells if type(cell) is Unknown]
        elif isinstance(value, Symbol):
            others.append(value)
    return found + [symbol for symbol in parts_first(others) if type(symbol) is Unknown]
