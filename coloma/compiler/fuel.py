"""How much fuel a rule burns, so that endless or enormous work is stopped soon.

A unit is about a microsecond, at worst. Most of the count is made here, before play: a short loop
is charged to the code around it, and only loops and blocks that could do much work keep count.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import get_args

from coloma.compiler import form
from coloma.compiler.analysis import Analysis
from coloma.compiler.bounds import Bounds
from coloma.document import limits
from coloma.document.errors import Location
from coloma.language import steps
from coloma.language.operations import OPERATIONS, Pure, Search
from coloma.language.steps import Block, Step
from coloma.language.terms import LOOPS, PAID_FOR, Local, Term
from coloma.language.types import NUMBER
from coloma.language.variables import Variable

DEEPEST_LOOP = 10
UNCOUNTED = 400
"""The most that a loop of known length may do without keeping count."""
ALLOWANCE = 200
"""The same for a loop of unknown length, a block of effects, or a formula."""

_PART, _ROLL, _FEW = 1 / 20, 20, 200
_CALL = ALLOWANCE / 8
"""What is charged for something that counts for itself only when it does much."""
_PER_ITEM: dict[str, float] = {"text": 1 / 10}
_PER_ITEM.update((op, one.per_item) for op, one in OPERATIONS.items() if one.per_item)
_PER_ROW_OF_A_MAP = 1 / 10
_SEARCHES, _SEARCH = get_args(Search), 2


def burn(at: Location, fuel: int | form.Expression, depth: int = DEEPEST_LOOP) -> form.Burn:
    """Inner loops may overdraw a little, so that the endless outer one gets the blame."""
    floor = -min(depth, DEEPEST_LOOP) * (limits.STEPS_PER_MOVE // 20)
    return form.Burn(at, form.Const(at, NUMBER, fuel) if isinstance(fuel, int) else fuel, floor)


class Prices:
    def __init__(self, bounds: Bounds, analysis: Analysis) -> None:
        self.bounds, self.analysis = bounds, analysis
        self._known: dict[Term | Step, float] = {}

    def terms(self, terms: Iterable[Term]) -> float:
        return sum(self._of(term) for term in terms if term.args)

    def block(self, block: Block) -> float:
        """What a block costs the code around it: nothing, if it pays for itself."""
        price = sum(map(self._of, self.analysis.kept(block)))
        return price if price <= ALLOWANCE else 0

    def toll(self, block: Block) -> int:
        """What a block pays on entry."""
        price = sum(map(self._of, self.analysis.kept(block)))
        return int(price) if price > ALLOWANCE else 0

    def formula(self, at: Location, term: Term) -> form.Block:
        """What a formula burns on entry. It must burn if it can lead to another."""
        price = self.terms([term])
        return [burn(at, int(price))] if price > ALLOWANCE or _asks_rows(term) else []

    def each_call(self, at: Location, parameters: Iterable[Local], term: Term) -> form.Burn:
        """What a definition that uses itself burns: more, the longer the lists that it is given."""

        def apply(op: Pure, *args: form.Expression) -> form.Expression:
            return form.Apply(at, NUMBER, op, args, checked=False)

        usual = _FEW + 1  # So that a loop over such a list keeps its own count.
        unit: form.Expression = form.Const(at, NUMBER, usual)
        items = unit
        for local in parameters:
            if local.type.item:
                self.bounds.take_length(local, usual)
                items = apply("+", items, apply("len", form.Read(at, local.type, local)))
        price = form.Const(at, NUMBER, int(self.terms([term])) + 1)
        return burn(at, price if items is unit else apply("*", price, apply("//", items, unit)))

    def is_short(self, items: Term, each_pass: float) -> bool:
        passes = self.bounds.longest(items)
        return passes <= _FEW and passes * (each_pass + _PART) <= UNCOUNTED

    def overcharge(self, terms: Iterable[Term], stored: set[Variable]) -> float:
        """How much of their price is for taking lists in the state to be as long as any may be.

        Those lists are added to `stored`.
        """
        total = 0.0
        for term in terms:
            if term.op in LOOPS:
                items, *each_pass = term.args
                total += self.overcharge([items], stored)
                if term.op not in _SEARCHES and self.is_short(items, self.terms(each_pass)):
                    total += self.bounds.longest(items) * self.overcharge(each_pass, stored)
            elif term.reads and term.op != "before" and term.data is not PAID_FOR:
                if term.op in _PER_ITEM:
                    lists = _lists(term)
                    stored.update(part.data for part in lists if part.op == "state")
                    others = [part for part in lists if part.op != "state"]
                    total += self._on_lists(term.op, lists) - self._on_lists(term.op, others)
                total += self.overcharge(term.args, stored)
        return total

    def _on_lists(self, op: str, lists: list[Term]) -> float:
        return _PER_ITEM[op] * max(map(self.bounds.longest, lists), default=0)

    def _of(self, part: Term | Step) -> float:
        if part not in self._known:
            self._known[part] = self._term(part) if isinstance(part, Term) else self._step(part)
        return self._known[part]

    def _loop(self, items: Term, each_pass: float) -> float:
        if self.is_short(items, each_pass):
            return self.bounds.longest(items) * (each_pass + _PART)
        return _CALL

    def _term(self, term: Term) -> float:
        if term.data is PAID_FOR:
            return 0
        if term.op in _SEARCHES:  # It pays as it goes.
            return self.terms(term.args[:1]) + _SEARCH
        if term.op in LOOPS:
            self.bounds.pick(term.data, term.args[0])
            return self.terms(term.args[:1]) + self._loop(term.args[0], self.terms(term.args[1:]))
        own = _CALL if term.op in ("formula", "can") else _PART * len(term.args)
        if term.op == "formula" and term.data.recursive:  # It always pays for itself.
            own = 1
        if term.op in _PER_ITEM:
            own += self._on_lists(term.op, _lists(term))
        if term.op in ("reach", "distance"):
            own += _PER_ROW_OF_A_MAP * self.bounds.longest(term.args[2])
        return own + self.terms(term.args)

    def _step(self, step: Step) -> float:
        own = _PART + self.terms([] if isinstance(step, steps.Require) else step.terms())
        match step:
            case steps.Let() if step.renews:
                self.bounds.take_length(step.local, limits.PRICED_ITEMS)
            case steps.Let():
                self.bounds.let(step.local, step.value)
            case steps.Require():
                return self.terms([step.test])
            case steps.ForEach():
                self.bounds.pick(step.local, step.items)
                return own + self._loop(step.items, self.block(step.body))
            case steps.Repeat():
                self.block(step.body)
                return own
            case steps.Chance():
                return own + _ROLL
            case steps.Run():
                return own + _CALL
            case steps.Decision():
                for local, items in (pick for option in step.options for pick in option.picks):
                    self.bounds.pick(local, items)
        return own + max(map(self.block, step.blocks()), default=0)


def has_loop(term: Term) -> bool:
    return term.op in (*LOOPS, "formula", "can") or any(map(has_loop, term.args))


def _asks_rows(term: Term) -> bool:
    return term.op in ("formula", "can") or any(map(_asks_rows, term.args))


def _lists(term: Term) -> list[Term]:
    """The lists that an operation goes through. What it gives counts only if it may be longer."""
    parts = (term, *term.args) if term.op in ("join", "copies", "range") else term.args
    return [part for part in parts if part.type.item]
