"""Rules as running Python: lowered, printed and linked. This is what the engine uses.

A position is plain data: `(point, caller, *names)`. The names are those still needed from there
on, and the caller is the position to return to when a row's effects end.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import field, fields
from typing import Any, cast

from coloma.compiler import failures, form
from coloma.compiler.expressions import TermLowering
from coloma.compiler.form import CHANCE, DECISION, END, JUMP, THE_END
from coloma.compiler.layout import FUEL, TRIAL, Layout, Slots
from coloma.compiler.lowering import Lowering
from coloma.compiler.python.expressions import CAN_FINISH, ExpressionPrinter
from coloma.compiler.python.points import POINTS, ROOM, PointPrinter
from coloma.compiler.python.statements import ROLL, StatementPrinter
from coloma.compiler.python.syntax import Module
from coloma.document import limits
from coloma.document.errors import Location, error
from coloma.language.rules import CheckedRules
from coloma.language.steps import Block, Option, Step
from coloma.language.terms import Local, Term
from coloma.language.vocabulary import Vocabulary

__all__ = ["CHANCE", "DECISION", "END", "JUMP", "ROOM", "THE_END"]

Position = tuple[Any, ...]
_FACTS = [fact.name for fact in fields(form.Point)]


def _unset(*_: Any) -> Any:
    raise AssertionError("This point has no such code.")


class Point(form.Point):
    step: Step | None = None
    run: Callable[..., Any] = _unset
    """Given the state and the position: the next position, the actions, or the outcomes."""
    take: Callable[..., Any] = _unset
    """At a chance point, goes on with one outcome."""
    offers: list[Any] = field(default_factory=list)
    """At a decision, what the engine made of each option."""


class Program:
    """Fills `points`. The engine hands in the three things of its own that compiled rules use.

    `offer` is given an option and whether it is doubtful. What it gives must map keys to actions,
    and has its `take` set here.
    """

    def __init__(
        self,
        rules: CheckedRules,
        layout: Layout,
        observed: bool,
        points: list[Point],
        offer: Callable[[Option, Vocabulary, bool], Any],
        roll: Callable[[int, int], tuple[int, int]],
        can_finish: Callable[[Slots, Position], bool],
        telling: bool = False,
    ) -> None:
        self._points, self._offer, self._words = points, offer, rules.words
        self._lowering = Lowering(rules, layout, observed, telling)
        self.needs, self.loops = self._lowering.needs, self._lowering.loops
        self._printer = _printer(self._lowering.lower, rules.words)
        self._printer.py.namespace |= {POINTS: points, ROLL: roll, CAN_FINISH: can_finish}

    def compile(self, block: Block, names: Iterable[Local]) -> int:
        """Add a block to the points, and give the point where it starts."""
        unit, points, lowered = (
            self._lowering.unit(block, names),
            self._points,
            self._lowering.points,
        )
        sources, offers = self._lowering.lower.sources, self._printer.offers
        for point, facts in zip(points, lowered, strict=False):
            point.plain = facts.plain
        for facts in lowered[len(points) :]:
            step = None if facts.source is None else cast("Step", sources[facts.source])
            points.append(Point(**{fact: getattr(facts, fact) for fact in _FACTS}, step=step))
        for number, code in unit.code.items():
            for one in code.offers:
                option = cast("Option", sources[one.source])
                offers[one] = self._offer(option, self._words, one.doubtful)
                points[number].offers.append(offers[one])
        printer = PointPrinter(self._printer, lowered, unit)
        printer.print()
        functions = self._printer.py.run()
        points[THE_END[0]].run = lambda s, at, room: at
        for number, name in printer.runs.items():
            points[number].run = functions[name]
        for owner, name in printer.takes.items():
            taker = points[owner] if isinstance(owner, int) else offers.pop(owner)
            taker.take = functions[name]
        return unit.start


def _printer(lower: TermLowering, words: Vocabulary) -> ExpressionPrinter:
    py = Module(lower.at)
    # What is worked out once, on loading, reads no state but still burns fuel.
    py.namespace["s"] = Layout([]).start(0, 0)
    py.namespace["s"][TRIAL] = 1
    return ExpressionPrinter(py, words, lower.sources)


def compile_term(
    words: Vocabulary, layout: Layout, parameters: Sequence[Local], term: Term, at: Location
) -> Callable[..., Any]:
    """The term as a function of a state, which it leaves as it is, and of `parameters`."""
    lower = TermLowering(layout, len(words.player_names), at)
    printer = _printer(lower, words)
    try:
        name = printer.name_of(lower.function(parameters, term))
        StatementPrinter(printer).define(lower.definitions)
        function = printer.py.run()[name]
    except RecursionError:
        raise error(at, "These rules are nested too deeply.") from None

    def ask(slots: Slots, *arguments: Any) -> Any:
        slots = slots[:]
        slots[FUEL] = limits.STEPS_PER_MOVE
        try:
            return function(slots, *arguments)
        except failures.FAILURES as problem:
            raise failures.rules_error(problem) from None

    return ask


def fixed(term: Term, words: Vocabulary, at: Location) -> Any:
    """The value of a term that reads no state and uses no name."""
    layout = Layout([])
    return compile_term(words, layout, [], term, at)(layout.start(0, 0))
