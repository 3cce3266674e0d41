"""How much fuel a rule burns, so that endless or enormous work is stopped soon.

A unit is about a microsecond, at worst. Most of the count is made here, before play: a short loop
is charged to the code around it, and only loops and blocks that could do much work keep count.
"""

from __future__ import annotations

from collections.abc import Iterable

from coloma.compiler.analysis import Analysis
from coloma.compiler.spans import Spans
from coloma.language import steps
from coloma.language.steps import Block, Step
from coloma.language.terms import LOOPS, Term
from coloma.language.variables import Variable

UNCOUNTED = 400
"""The most that a loop of known length may do without keeping count."""
ALLOWANCE = 200
"""The same for a loop of unknown length, a block of effects, or a formula."""

_PART, _ROLL, _FEW = 1 / 20, 20, 200
_CALL = ALLOWANCE / 8
"""What is charged for something that counts for itself only when it does much."""
_PER_ITEM = dict.fromkeys(["slice", "join", "reversed", "copies", "without"], 1 / 300)
_PER_ITEM |= dict.fromkeys(["in", "count", "position", "==", "!=", "<", "<=", ">", ">="], 1 / 150)
_PER_ITEM |= dict.fromkeys(["range", "min", "max", "unique", "reach", "distance"], 1 / 50)
_PER_ITEM |= dict.fromkeys(["sorted", "text"], 1 / 10)
_PER_ROW_OF_A_MAP = 1 / 10


class Effort:
    def __init__(self, spans: Spans, analysis: Analysis) -> None:
        self.spans, self.analysis = spans, analysis
        self._known: dict[Term | Step, float] = {}

    def terms(self, terms: Iterable[Term]) -> float:
        return sum(self._of(term) for term in terms if term.args)

    def block(self, block: Block) -> float:
        """What a block costs the code around it: nothing, if it pays for itself."""
        effort = sum(map(self._of, self.analysis.kept(block)))
        return effort if effort <= ALLOWANCE else 0

    def toll(self, block: Block) -> int:
        """What a block pays on entry."""
        effort = sum(map(self._of, self.analysis.kept(block)))
        return int(effort) if effort > ALLOWANCE else 0

    def is_short(self, items: Term, each_pass: float) -> bool:
        passes = self.spans.longest(items)
        return passes <= _FEW and passes * (each_pass + _PART) <= UNCOUNTED

    def overcharge(self, terms: Iterable[Term], stored: set[Variable]) -> float:
        """How much of their effort is for taking lists in the state to be as long as any may be.

        Those lists are added to `stored`.
        """
        total = 0.0
        for term in terms:
            if term.op in LOOPS:
                items, *each_pass = term.args
                total += self.overcharge([items], stored)
                if self.is_short(items, self.terms(each_pass)):
                    total += self.spans.longest(items) * self.overcharge(each_pass, stored)
            elif term.reads and term.op != "before":
                if term.op in _PER_ITEM:
                    lists = _lists(term)
                    stored.update(part.data for part in lists if part.op == "state")
                    others = [part for part in lists if part.op != "state"]
                    total += self._on_lists(term.op, lists) - self._on_lists(term.op, others)
                total += self.overcharge(term.args, stored)
        return total

    def _on_lists(self, op: str, lists: list[Term]) -> float:
        return _PER_ITEM[op] * max(map(self.spans.longest, lists), default=0)

    def _of(self, part: Term | Step) -> float:
        if part not in self._known:
            self._known[part] = self._term(part) if isinstance(part, Term) else self._step(part)
        return self._known[part]

    def _loop(self, items: Term, each_pass: float) -> float:
        if self.is_short(items, each_pass):
            return self.spans.longest(items) * (each_pass + _PART)
        return _CALL

    def _term(self, term: Term) -> float:
        if term.op in LOOPS:
            self.spans.pick(term.data, term.args[0])
            return self.terms(term.args[:1]) + self._loop(term.args[0], self.terms(term.args[1:]))
        own = _CALL if term.op in ("formula", "can") else _PART * len(term.args)
        if term.op in _PER_ITEM:
            own += self._on_lists(term.op, _lists(term))
        if term.op in ("reach", "distance"):
            own += _PER_ROW_OF_A_MAP * self.spans.longest(term.args[2])
        return own + self.terms(term.args)

    def _step(self, step: Step) -> float:
        own = _PART + self.terms([] if isinstance(step, steps.Require) else step.terms())
        match step:
            case steps.Let():
                self.spans.let(step.local, step.value)
            case steps.Require():
                return self.terms([step.test])
            case steps.ForEach():
                self.spans.pick(step.local, step.items)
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
                    self.spans.pick(local, items)
        return own + max(map(self.block, step.blocks()), default=0)


def _lists(term: Term) -> list[Term]:
    """The lists that an operation goes through. What it gives counts only if it may be longer."""
    parts = (term, *term.args) if term.op in ("join", "copies", "range") else term.args
    return [part for part in parts if part.type.item]
