"""All that one seat knows of what is hidden, and how it learns more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from coloma.engine.knowledge.algebra import FUNCTIONS
from coloma.engine.knowledge.lists import Lists
from coloma.engine.knowledge.pools import Pool, unknowns_in
from coloma.engine.knowledge.symbols import (
    FAILED,
    AnyOf,
    Formula,
    Lookup,
    LostTrackError,
    Pile,
    Symbol,
    Unknown,
    any_unsure,
    cells_of,
    is_a,
    less,
    listed,
    parts_first,
    pile,
)

_SHORT_RUN = 6
"""A doubt about the order of so few pieces is kept from spreading to the rest of their pile."""
_LONGEST_ORDER = 4
_LOTS = tuple(range(2520))
"""Their number divides by each length up to 10, and favours no item of a longer list by much."""


class Belief(Lists):
    def __init__(self, careful: bool = False) -> None:
        super().__init__(careful)
        self.facts: tuple[tuple[Symbol, Any], ...] = ()
        """What has been seen and fits no pool: each is a symbol and its value."""
        self.lessons = 0
        """How often something was seen that could not have been foretold."""
        self.edition = object()
        """It is another whenever `tidy` has found something changed."""
        self.supposing = False
        """Whether the rule at hand may not really be running, so that it proves nothing."""
        self._held_back: tuple[tuple[list[Any], Any], ...] = ()
        """Cells, and a piece that is among them. Most such pieces are about to be taken out."""

    def restrict(self, cell: Any, wanted: frozenset[Any]) -> None:
        if type(cell := self.resolved(cell)) is Unknown:
            self.narrow(cell, wanted)
        else:
            self.learn(self.among(cell, wanted))

    def learn(self, value: Any, truth: Any = True) -> None:
        """The value has turned out to be this."""
        if not isinstance(value := self.now(value), Symbol):
            if value != truth:
                raise LostTrackError
            return
        self.lessons += 1
        self.changed = True
        if not self._take_apart(value, truth):
            self.facts += ((value, truth),)
            self.entangled |= set(unknowns_in([value]))
        if type(value) is not Unknown:
            self.known[value] = truth

    def _take_apart(self, value: Any, truth: Any) -> bool:
        """Learn it as simpler things, if it is no more than those."""
        if type(value) is Unknown:
            self.narrow(value, frozenset([truth]))
        elif type(value) is Lookup:
            self.narrow(value.unknown, frozenset(k for k, v in value.table.items() if v == truth))
        elif type(value) is AnyOf:
            return self._learn_any(value, truth)
        elif type(value) is Pile:
            self._learn_list(value, truth)
        elif value.op == "not":
            self.learn(value.args[0], not truth)
        elif value.op == ("and" if truth else "or"):
            for part in value.args:
                self.learn(part, truth)
        elif value.op in ("==", "+") and not isinstance(value.args[1], Symbol):
            if value.op == "==" and not truth:
                return False
            self.learn(value.args[0], value.args[1] if value.op == "==" else truth - value.args[1])
        elif value.op == "==" and truth and not isinstance(value.args[0], Symbol):
            self.learn(value.args[1], value.args[0])
        elif value.op == "if":
            return self._learn_either(truth, *value.args)
        elif value.op == "weigh":
            return self._learn_count(truth, *value.args)
        elif value.op == "sieve" and type(value.args[0]) is Pile:
            self._learn_sifted(value, truth)
            return not (self.can_deal_in_order(truth) or any_unsure(value.args[1:]))
        elif value.op == "join" and (first := cells_of(value.args[0])) is not None:
            self.learn(value.args[0], truth[: len(first)])
            self.learn(value.args[1], truth[len(first) :])
        else:
            if value.op == "index" and type(items := value.args[0]) is Pile:
                self._single_out(items.cells, frozenset([truth]))
            return False
        return True

    def _learn_any(self, test: AnyOf, truth: bool) -> bool:
        if not truth:
            if not all(map(self.possible, test.wanted)):
                return False
            for unknown, wanted in test.wanted.items():
                self.restrict(unknown, (self.possible(unknown) or frozenset()) - wanted)
            return True
        cells, [wanted, *others] = list(test.wanted), dict.fromkeys(test.wanted.values())
        if others:
            return False
        if len(wanted) == 1 and cells[1:]:
            self._held_back += ((cells, next(iter(wanted))),)
        else:
            self._single_out(cells, wanted)
        return True

    def _single_out(
        self, cells: Sequence[Any], wanted: frozenset[Any], removing: bool = False
    ) -> list[Any]:
        """Learn that one of the cells is among those wanted, and give the rest in some order."""
        if (rest := self.others(cells, wanted, removing)) is not None:
            return rest
        cells = self.unordered(cells)
        fitting = [cell for cell in cells if self.may_be(cell, wanted)]
        first, *names = self.mix(fitting)
        self.restrict(first, wanted)
        return less(cells, fitting) + names

    def _learn_list(self, items: Pile, truth: tuple[Any, ...]) -> None:
        if not items.order:
            for cell, piece in zip(items.cells, truth, strict=True):
                self.learn(cell, piece)
            return
        self._learn_pieces(items.cells, truth)
        if self.can_deal_in_order(truth):
            self.learn(items.order, truth)
        self.known[items.order] = truth

    def can_deal_in_order(self, pieces: Sequence[Any]) -> bool:
        """Whether trial and error would find this order. If not, what it tells is let go."""
        return len(pieces) <= _LONGEST_ORDER and not self.order_is_loose

    def _learn_pieces(self, cells: Sequence[Any], pieces: Sequence[Any]) -> list[Any]:
        rest = list(cells)
        for piece in pieces:
            rest = self._single_out(rest, frozenset([piece]), removing=True)
        return rest

    def _learn_sifted(self, sifted: Formula, truth: tuple[Any, ...]) -> None:
        items, values, passes = sifted.args
        if not isinstance(passes, Symbol):
            self.entangled |= set(unknowns_in([items]))
            failing = frozenset(v for v, passed in zip(values, passes, strict=True) if not passed)
            for cell in self._learn_pieces(items.cells, truth):
                self.restrict(cell, failing)

    def _learn_either(self, truth: Any, test: Any, yes: Any, no: Any) -> bool:
        tests = [self.apply("==", way, truth) for way in (yes, no)]
        if False not in tests:
            return False
        self.learn(test, tests[1] is False)
        self.learn(yes if tests[1] is False else no, truth)
        return True

    def _learn_count(self, count: int, items: Any, weights: dict[Any, int]) -> bool:
        if type(items) is not Pile or set(weights.values()) != {0, 1}:
            return False
        cells = self.bag(items.cells)
        if count and not self.alike(cells):
            return False
        for place, name in enumerate(self._renamed(cells) if count else cells):
            self.restrict(name, frozenset(k for k in weights if weights[k] == (place < count)))
        return True

    def pick(self, items: Any) -> tuple[Any, Any]:
        """An item that is picked unseen, and what must hold for it to be one."""
        if is_a(items := self.now(items), "sieve"):
            item, test = self.pick(items.args[0])
            place = self.apply("position", items.args[1], item)
            return item, self.all_of([test, self.apply("index", items.args[2], place)])
        if (cells := cells_of(items)) is None:
            return self.apply("by lot", items, self.draw(_LOTS)), self.apply("truth", items)
        return (self.draw(self.unordered(cells)), True) if cells else (FAILED, False)

    def with_length(self, items: Any, length: int) -> Any:
        """A list whose length has been learnt, as a pile if its pieces can be told."""
        items = self.rebuilt(items, self.now)
        if is_a(items, "join") and (first := cells_of(items.args[0])) is not None:
            return self.apply(
                "join", items.args[0], self.with_length(items.args[1], length - len(first))
            )
        if (
            not is_a(items, "sieve")
            or type(items.args[0]) is not Pile
            or any_unsure(items.args[1:])
        ):
            return items
        source, values, passes = items.args
        passing = frozenset(FUNCTIONS["kept"](values, passes))
        cells = self.bag(source.cells)
        kept = [cell for cell in cells if self.must_be(cell, passing)]
        unsure = self.mix([c for c in less(cells, kept) if self.may_be(c, passing)])
        for place, cell in enumerate(unsure, len(kept)):
            self.restrict(cell, passing if place < length else frozenset(values) - passing)
        return pile((kept + unsure)[:length], Formula("order", items.function, items.args))

    def in_a_random_order(self, cells: Sequence[Any]) -> list[Any]:
        return self._renamed(cells) if self.alike(cells) else self.mix(cells)

    def without_known(self, cells: Sequence[Any], piece: Any) -> list[Any]:
        return self._single_out(cells, frozenset([piece]))

    def learn_order(self, items: Pile, shown: tuple[Any, ...]) -> bool:
        """These pieces first come up in this order. False if that cannot be built into the list."""

        def arrange(pieces: Sequence[Any]) -> tuple[Any, ...]:
            waiting, found, next_new = [piece for piece in pieces if piece in shown], [], 1
            for piece in pieces:
                if piece in shown:
                    waiting.remove(piece := next(p for p in waiting if p in shown[:next_new]))
                    next_new += piece not in found
                found.append(piece)
            return tuple(found)

        self._catch_up()
        if items.order or not self._in_any_order(cells := [*map(self.resolved, items.cells)]):
            return False
        names = tuple(self.replaced(cells))
        ordered = Pile(names, Formula("order", arrange, (Pile(names),)))
        self.known.update(zip(cells, self.in_order(ordered) or (), strict=True))
        return True

    def shuffled(self, items: Any) -> Any:
        """None if the list's length is not known."""
        cells = cells_of(self.now(items))
        return None if cells is None else pile(self.mix(self.bag(cells)))

    def without(self, items: Any, item: Any) -> Any:
        whole = Formula("without", FUNCTIONS["without"], (items, item))
        if cells_of(items) is None:
            return whole
        if not self.supposing:
            self._catch_up(items, item)
        cells, item = cells_of(items := self.now(items)) or (), self.now(item)
        if not any_unsure([items, item]):
            return whole.function(items, item)
        twins = [place for place, cell in enumerate(cells) if self._may_match(cell, item)]
        if not twins:
            raise ValueError
        if (rest := self._remainder(cells, item)) is None:
            places = range(len(cells) - 1)
            return pile(Formula("index", FUNCTIONS["index"], (whole, n)) for n in places)
        placed = None if getattr(items, "order", None) else self._placed(cells, twins, item, rest)
        if placed is not None:
            return pile(map(self.now, placed))
        if is_a(order := listed(items), "arranged"):
            return self.arranged([*map(self.now, rest)], order.function)
        return pile(map(self.now, rest), Formula("order", whole.function, (order, item)))

    def _catch_up(self, items: Any = (), item: Any = None) -> None:
        """Learn what was held back, but for what taking this item out of this list will show."""
        held_back, self._held_back = self._held_back, ()
        for cells, piece in held_back:
            wanted = frozenset([piece])
            fitting = [c for c in self.bag(cells_of(items) or ()) if self.may_be(c, wanted)]
            if not (fitting and piece == item and all(cell in cells for cell in fitting)):
                self._single_out(cells, wanted)

    def _may_match(self, cell: Any, item: Any) -> bool:
        if type(cell) is type(item) is Unknown and self.home[cell] == self.home[item]:
            contents = self.pools[self.home[cell]].contents
            return cell is item or any_unsure(contents) or len(set(contents)) < len(contents)
        return (values := self.possible(item)) is None or self.may_be(cell, values)

    def _remainder(self, cells: Sequence[Any], item: Any) -> list[Any] | None:
        """The cells less the item, in some order. None if they cannot be told apart from it."""
        left = list(cells) if item in cells else self.unordered(cells)
        while item not in left:
            pools = [p for p in self.whole_pools(left) if item in map(self.resolved, p.contents)]
            if not pools:
                break
            left = self.opened(left, pools[0])
        if item in left:
            return less(left, [item])
        if type(item) is Unknown:
            contents = [*map(self.resolved, self.pools[self.home[item]].contents)]
            for found in (left, self.bag(left)):
                if not less(contents, found):
                    return less(found, contents) + less(self.filled(self.home[item]).slots, [item])
        if isinstance(item, Symbol) or self.supposing:
            return None
        return self._single_out(left, frozenset([item]), removing=True)

    def _placed(
        self, cells: Sequence[Any], twins: list[int], item: Any, rest: list[Any]
    ) -> list[Any] | None:
        """The rest in its true order, where that is plain. `twins` are where the item may be."""
        gone, come, first = less(cells, rest), less(rest, cells), twins[0]
        run = cells[first : first + len(gone)]
        if less(gone, run):
            return None
        if gone != [item] and self.order_is_loose and twins[-1] >= first + len(gone):
            sizes = [len(self.possible(cell) or ()) for cell in cells[first + len(gone) :]]
            sizes = sizes[: twins[-1] + 1 - first - len(gone)]
            if twins[-1] - first >= len(twins) or sizes != sorted(sizes):
                return None
        come = [*map(self.resolved, come)]
        if not come or self._in_any_order(run):
            middle = come if self.alike(come) else self.mix(come)
        elif isinstance(item, Symbol) and len(run) <= min(_SHORT_RUN, len(cells) - 1):
            order = Formula("order", FUNCTIONS["without"], (pile(run), item))
            middle = [*(self.in_order(pile(come, order)) or ())]
        else:
            return None
        return [*cells[:first], *middle, *cells[first + len(gone) :]]

    def _in_any_order(self, cells: Sequence[Any]) -> bool:
        """Whether they are all of one pool, and nothing else depends on which is where."""
        if not all(type(cell) is Unknown and cell in self.home for cell in cells):
            return False
        pools: list[Pool] = self.whole_pools(cells)
        free = self.entangled.isdisjoint(cells) and self.domains.keys().isdisjoint(cells)
        return free and len(pools) == 1 and len(pools[0].slots) == len(cells)

    def tidy(self, slots: dict[Any, Any], names: dict[Any, Any]) -> None:
        """Rewrite these values with all that is known, drop those now sure, and forget the rest."""
        if not self.changed:
            return
        lessons = self.lessons
        while self.changed:
            self._catch_up()
            self.settle_the_obvious()
            self.changed, self.supposing = False, True
            self._rewrite(slots, names)
        self.known, self.supposing, self.lessons = {}, False, lessons
        self.facts = tuple({_shape(fact): (fact, truth) for fact, truth in self.facts}.values())
        used = set(unknowns_in([*slots.values(), *names.values()]))
        facts = [unknowns_in([fact]) for fact, _ in self.facts]
        kept = self.forget_all_but(used, facts)
        self.facts = tuple(fact for fact, keep in zip(self.facts, kept, strict=True) if keep)
        uses = Counter[Any]()
        for value in slots.values():
            uses.update(value.cells if type(value) is Pile else [value])
        worked_out = [cell for cell, n in uses.items() if n > 1 or type(cell) is not Unknown]
        self.entangled = frozenset(unknowns_in([*worked_out, *(fact for fact, _ in self.facts)]))
        self.changed, self.edition = False, object()

    def _rewrite(self, *groups: dict[Any, Any]) -> None:
        new: dict[Any, Any] = {}

        def latest(value: Any) -> Any:
            if type(value := self.resolved(value)) is Unknown or not isinstance(value, Symbol):
                return value
            if (
                type(value) is Pile
                and value.is_simple
                and self.known.keys().isdisjoint(value.cells)
            ):
                return value
            if value not in new:
                for symbol in parts_first([value], new):
                    found = symbol in self.known
                    new[symbol] = latest(symbol) if found else self.rebuilt(symbol, latest)
            return new[value]

        for group in groups:
            for key, value in list(group.items()):
                group[key] = latest(value)
                if not isinstance(group[key], Symbol):
                    del group[key]
        for number in list(self.pools):
            if number in self.pools and any_unsure(contents := self.pools[number].contents):
                latest_contents = tuple(map(latest, contents))
                if (
                    number in self.pools
                    and self.pools[number].contents is contents != latest_contents
                ):
                    self.put(number, latest_contents, self.pools[number].slots)
        facts, self.facts = self.facts, ()
        for fact, truth in facts:
            simpler = self.rebuilt(fact, latest)
            if simpler is fact:
                self.facts += ((fact, truth),)
            else:
                self.learn(simpler, truth)


def _shape(value: Any, depth: int = 3) -> object:
    """The same for a fact that is told again. Its copies would outweigh the others in a search."""
    if type(value) is Formula and depth:
        return value.function, *(_shape(arg, depth - 1) for arg in value.args)
    if type(value) is Pile and not value.order:
        return Pile, value.cells
    return frozenset(value.items()) if isinstance(value, dict) else value
