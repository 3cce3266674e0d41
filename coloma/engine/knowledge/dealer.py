"""Draw one world from a belief: a value for each unknown, such that every fact holds."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import permutations
from operator import itemgetter
from random import Random
from typing import Any

from coloma.engine.knowledge.belief import Belief
from coloma.engine.knowledge.chain import Chain, Link
from coloma.engine.knowledge.seating import EvenDeal, TooMuchCountingError, matched
from coloma.engine.knowledge.symbols import (
    FAILED,
    FAILURES,
    AnyOf,
    Formula,
    Lookup,
    Pile,
    Symbol,
    Unknown,
    any_unsure,
    parts_first,
)

_TRYING = 4_000
"""How many values are worked out in plain trial and error, before searching."""
_SEARCHING, _STEPS_A_ROUND = 60_000, 1_500
_MOST_ORDERS = 720
"""A pool with more ways to be dealt is too large to be a link of a `Chain`."""
_BROKEN = 3
"""How far from true a fact counts as, if it is not about numbers."""

World = list[Any]
"""The value of each symbol and constant, by its number."""
Lot = Callable[[Any], float]
Job = tuple[int, Any, Any]
"""Where a value goes, a function, and what picks its arguments. Or 0, a `_Deck` and None."""


class _Deck:
    """A pool. An order of it gives, for each slot, the place of its piece among the contents."""

    def __init__(self, contents: list[int], slots: range, values: list[Any]) -> None:
        self.contents, self.slots, self.values = contents, slice(slots.start, slots.stop), values
        self.numbers, self.places = slots, range(len(contents))
        self.even: EvenDeal | None = None


class Dealer:
    """Made once for a belief, so that each further sample is cheap. It never changes."""

    def __init__(self, belief: Belief, wanted: Sequence[Any]) -> None:
        self._belief = belief
        self._blank: World = []
        self._numbers: dict[Symbol, int] = {}
        self.sources: dict[int, list[int]] = {}
        self.symbols: dict[int, Symbol] = {}
        self._decks: dict[int, _Deck] = {}
        self._jobs: list[Job] = []
        slots = [pool.slots[0] for pool in belief.pools.values()]
        self._prepare([*slots, *(fact for fact, _ in belief.facts)])
        deciding, self._jobs = self._jobs, []
        self._prepare(wanted)
        self._wanted = _picker([*map(self._number, wanted)])
        self._parts = self._split(deciding)
        self.is_sure = all(part.sure or part.chain for part in self._parts)
        """Whether every deal succeeds."""

    def deal(self, random: Random, patience: int) -> Sequence[Any] | None:
        """The wanted values in some world. None if a search that works out so many gave up."""
        world, by_lot = self._blank[:], partial(next, iter(random.random, None))
        for part in self._parts:
            if not part.deal(world, random, by_lot, patience):
                return None
        _work(self._jobs, world, {})
        return self._wanted(world)

    def _number(self, value: Any) -> int:
        if isinstance(value, Symbol):
            return self._numbers[value]
        self._blank.append(value)
        return len(self._blank) - 1

    def _parts_of(self, symbol: Any) -> Iterable[Any]:
        if type(symbol) is Unknown:
            pool = self._belief.home[symbol]
            return () if pool in self._decks else self._belief.pools[pool].contents
        return [symbol.order] if type(symbol) is Pile and symbol.order else symbol.parts

    def _new_parts(self, symbol: Any) -> Iterable[Any]:
        parts = self._parts_of(symbol)
        return [part for part in parts if isinstance(part, Symbol) and part not in self._numbers]

    def _prepare(self, roots: Iterable[Any]) -> None:
        for symbol in parts_first(roots, self._numbers, self._new_parts):
            sources = [*map(self._number, self._parts_of(symbol))]
            if type(symbol) is Unknown:
                self._add_deck(self._belief.home[symbol], sources)
                continue
            self._numbers[symbol] = number = self._number(None)
            self.sources[number], self.symbols[number] = sources, symbol
            self._jobs.append((number, _function(symbol), _picker(sources)))

    def _add_deck(self, pool: int, sources: list[int]) -> None:
        contents, slots = self._belief.pools[pool]
        numbers = range(len(self._blank), len(self._blank) + len(slots))
        self._blank += [None] * len(slots)
        self._numbers.update(zip(slots, numbers, strict=True))
        self.symbols.update(zip(numbers, slots, strict=True))
        self.sources.update({number: [numbers[0]] for number in numbers} | {numbers[0]: sources})
        self._decks[pool] = _Deck(sources, numbers, list(contents))
        self._jobs.append((0, self._decks[pool], None))

    def _split(self, jobs: list[Job]) -> list[_Part]:
        """What shares no unknown can be drawn apart."""
        if not (self._belief.facts or self._belief.domains):
            return [_Part(self, self._belief, jobs, [])]
        leader = {number: number for number in self.sources}

        def find(number: int) -> int:
            while leader[number] != number:
                leader[number] = number = leader[leader[number]]
            return number

        heads = [job[0] if job[2] else job[1].numbers[0] for job in jobs]
        for number in (*heads, *(n for deck in self._decks.values() for n in deck.numbers)):
            for source in self.sources[number]:
                if source in leader:
                    leader[find(source)] = find(number)
        groups: dict[int, list[Job]] = {}
        for head, job in zip(heads, jobs, strict=True):
            groups.setdefault(find(head), []).append(job)
        facts = [(self._numbers[fact], truth) for fact, truth in self._belief.facts]
        return [
            _Part(self, self._belief, group, [f for f in facts if find(f[0]) == head])
            for head, group in groups.items()
        ]

    def distance(self, number: int, truth: Any, world: World, depth: int = 0) -> int:
        """How far a value is from what it should be, so that a search can tell it is closer."""
        if (value := world[number]) == truth:
            return 0
        if type(value) is type(truth) is int:
            return int(abs(value - truth))
        symbol, sources = self.symbols.get(number), self.sources.get(number, [])
        if type(symbol) is Formula and type(truth) is bool and depth < _BROKEN:
            args = [world[source] for source in sources]
            if symbol.op in ("and", "or", "not"):
                aim = truth != (symbol.op == "not")
                parts = [self.distance(source, aim, world, depth + 1) for source in sources]
                return max((sum if (symbol.op == "and") == truth else min)(parts), 1)
            if len(args) == 2 and type(args[0]) is type(args[1]) is int:
                return abs(args[0] - args[1]) + 1
        if type(value) is type(truth) is tuple:
            return 1 + sum(a != b for a, b in zip(value, truth, strict=False))
        return _BROKEN

    def blank(self) -> World:
        return self._blank[:]


class _Part:
    """Pools and facts that bear on each other."""

    def __init__(
        self, dealer: Dealer, belief: Belief, jobs: list[Job], facts: list[tuple[int, Any]]
    ) -> None:
        self.dealer, self.jobs, self.facts = dealer, jobs, facts
        self.decks: list[_Deck] = [job[1] for job in jobs if not job[2]]
        slots = {n: dealer.symbols[n] for deck in self.decks for n in deck.numbers}
        self.domains = {n: belief.domains[u] for n, u in slots.items() if u in belief.domains}
        nested = [d for d in self.decks if any_unsure(d.values)]
        self.steered = any(n in self.domains for deck in nested for n in deck.numbers)
        self.possible: dict[int, frozenset[Any] | None] = {}
        for deck in self.decks:
            allowed = [self.domains.get(number) for number in deck.numbers]
            if any(allowed) and deck not in nested:
                with contextlib.suppress(TooMuchCountingError):
                    deck.even = EvenDeal(deck.values, allowed)
            if any(allowed) or self.steered:
                self.possible |= zip(deck.contents, map(belief.possible, deck.values), strict=True)
        self.steered |= any(n in self.domains for d in self.decks if not d.even for n in d.numbers)
        # A belief that took a short cut may allow no world, and a careful one is tried next.
        self.most_steps = 2 * _STEPS_A_ROUND if belief.order_is_loose else _SEARCHING
        self.sure = not (facts or self.steered)
        """Whether a blind deal always does."""
        self.chain: tuple[list[_Deck], Chain] | None = None
        self.plan = self._plan() if not self.sure else []

    def _plan(self) -> list[tuple[Callable[..., Any], int]]:
        """Blind tries are fairest, and steered ones next. Each is kept if it works often enough."""
        tries, world, random = max(_TRYING // len(self.jobs), 20), self.dealer.blank(), Random(0)
        by_lot = partial(next, iter(random.random, None))
        for way in (self._blind, self._steer)[: 1 + self.steered]:
            if any(self._holds(way(random, by_lot), world) for _ in range(tries // 8)):
                return [(way, tries), (self._steer, tries * self.steered)]
        with contextlib.suppress(TooMuchCountingError):
            self.chain = self._counted()
        return [(self._steer, tries * self.steered)]

    def _counted(self) -> tuple[list[_Deck], Chain] | None:
        """Each pool is dealt when a fact first needs it, and each fact is tested at once."""
        if any(math.perm(len(d.places), len(d.numbers)) > _MOST_ORDERS for d in self.decks):
            return None
        sources, truths = self.dealer.sources, dict(self.facts)
        jobs = {job[0] if job[2] else job[1].numbers[0]: job for job in self.jobs}
        order: dict[int, None] = {}
        for root in (*truths, *jobs):
            needed = [root]
            for number in needed:
                needed += {*sources[number]}.intersection(sources).difference(order, needed)
            order |= dict.fromkeys(sorted(needed))  # A value is numbered after its sources.
        runs: list[list[Job]] = []
        for job in (jobs[number] for number in order if number in jobs):
            if not (runs or job[2] is None):
                return None
            runs += [[]] * (job[2] is None)
            runs[-1].append(job)
        made = [[*run[0][1].numbers, *(job[0] for job in run[1:])] for run in runs]
        links, read = [], set[int]()
        for run, numbers in zip(runs[::-1], made[::-1], strict=True):
            deck = run[0][1]
            tests: list[tuple[int, Any]]
            tests = [(n, self.domains[n]) for n in numbers if n in self.domains]
            tests += [(n, (truth,)) for n, truth in self.facts if n in numbers]
            choices = [*permutations(deck.places, len(deck.numbers))]
            links.append(Link(choices, partial(_fits, run, tests), sorted(read)))
            read = read.union(*map(sources.__getitem__, numbers)) & sources.keys() - {*numbers}
        chain = Chain(links[::-1], self.dealer.blank())
        return ([run[0][1] for run in runs], chain) if chain.is_possible else None

    def deal(self, world: World, random: Random, by_lot: Lot, patience: int) -> bool:
        if self.chain:
            decks, chain = self.chain
            return self._holds(dict(zip(decks, chain.draw(random), strict=True)), world)
        if self.sure:
            _work(self.jobs, world, self._blind(random, by_lot))
            return True
        for way, tries in self.plan:
            if any(self._holds(way(random, by_lot), world) for _ in range(tries)):
                return True
        steps = min(patience // len(self.jobs), self.most_steps)
        rounds = (min(left, _STEPS_A_ROUND) for left in range(steps, 0, -_STEPS_A_ROUND))
        return any(self._search(world, random, by_lot, length) for length in rounds)

    def _blind(self, random: Random, by_lot: Lot) -> dict[_Deck, list[int]]:
        return {
            deck: deck.even.deal(random, by_lot) if deck.even else sorted(deck.places, key=by_lot)
            for deck in self.decks
        }

    def _steer(self, random: Random, by_lot: Lot) -> dict[_Deck, list[int]] | None:
        """Begin with the last pools, and hand what their slots need up to those that feed them."""
        needs, orders = dict(self.domains), {}
        for deck in reversed(self.decks):
            held = [_both(self.possible.get(n), needs.get(n)) for n in deck.contents]
            wishes = {}
            for slot, number in enumerate(deck.numbers):
                if (need := needs.get(number)) is not None:
                    odds = [len(need & values) / len(values) if values else 1 for values in held]
                    keys = {n: random.random() ** (1 / p) for n, p in enumerate(odds) if p}
                    wishes[slot] = sorted(keys, key=keys.__getitem__, reverse=True)
            if (order := matched(wishes, len(held), by_lot)) is None:
                return None
            orders[deck] = order
            for slot in wishes:
                if isinstance(deck.values[order[slot]], Symbol):
                    need = _both(held[order[slot]], needs[deck.numbers[slot]])
                    needs[deck.contents[order[slot]]] = need or frozenset()
        return orders

    def _holds(self, orders: dict[_Deck, list[int]] | None, world: World) -> bool:
        if orders is None:
            return False
        _work(self.jobs, world, orders)
        return all(world[number] == truth for number, truth in self.facts) and all(
            world[number] in domain for number, domain in self.domains.items()
        )

    def _wrongness(self, orders: dict[_Deck, list[int]], world: World) -> int:
        _work(self.jobs, world, orders)
        strays = sum(world[number] not in domain for number, domain in self.domains.items())
        return strays * _BROKEN + sum(self.dealer.distance(*fact, world) for fact in self.facts)

    def _search(self, world: World, random: Random, by_lot: Lot, steps: int) -> bool:
        """Swap pieces, mostly keeping the swaps that do no harm, until everything holds."""
        orders = (self.steered and self._steer(random, by_lot)) or self._blind(random, by_lot)
        slots = [(deck, slot) for deck in self.decks for slot in range(len(deck.numbers))]
        # Most rounds are cold, since many facts seldom all hold at once in the heat.
        wrong, heat = self._wrongness(orders, world), 0.1 / (1 - 0.9 * random.random())
        for _ in range(steps):
            if not wrong:
                return True
            deck, one = random.choice(slots)
            order, other = orders[deck], random.choice(deck.places)
            order[one], order[other] = order[other], order[one]
            now = self._wrongness(orders, world)
            if now <= wrong or random.random() < math.exp((wrong - now) / heat):
                wrong = now
            else:
                order[one], order[other] = order[other], order[one]
        return not wrong


def _both(one: frozenset[Any] | None, other: frozenset[Any] | None) -> frozenset[Any] | None:
    return other if one is None else one if other is None else one & other


def _fits(jobs: list[Job], tests: list[tuple[int, Any]], order: list[int], world: World) -> bool:
    _work(jobs, world, {jobs[0][1]: order})
    return all(world[number] in allowed for number, allowed in tests)


def _work(jobs: Sequence[Job], world: World, orders: dict[_Deck, list[int]]) -> None:
    for number, job, pick in jobs:
        if pick is None:
            contents = job.contents
            world[job.slots] = [world[contents[n]] for n in orders[job][: len(job.numbers)]]
        elif job is None:
            world[number] = pick(world)
        else:
            try:
                world[number] = job(*pick(world))
            except FAILURES:
                world[number] = FAILED


def _picker(numbers: Sequence[int]) -> Callable[[World], tuple[Any, ...]]:
    return itemgetter(*numbers) if numbers[1:] else lambda world: tuple(world[n] for n in numbers)


def _function(symbol: Any) -> Callable[..., Any] | None:
    """None for a list that is just its parts."""
    if type(symbol) is Pile:
        return (lambda order: order) if symbol.order else None
    if type(symbol) is Lookup:
        return symbol.table.__getitem__
    if type(symbol) is AnyOf:
        sets = list(symbol.wanted.values())
        return lambda *values: any(map(frozenset.__contains__, sets, values))
    function: Callable[..., Any] = symbol.function
    return function
