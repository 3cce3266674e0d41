"""How far a state is from breaking a condition, worked out from the condition itself.

`len(p.hand) <= 3` is 4 away with no card and 1 away with three. This only steers the search
and fills the report: whether an invariant holds is decided by its own expression.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from coloma.document.errors import RulesError
from coloma.engine import Engine
from coloma.language import terms
from coloma.language.rules import ONLOOKER
from coloma.language.terms import Local, Term, make
from coloma.language.types import FLAG, NUMBER

Measure = Callable[..., float]
Names = tuple[Local, ...]

FAR = 1e12
"""The distance when there is nothing to measure, as in `all(...)` of an empty list."""

_STAKE = 0.001
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_STEPS_UNTIL: dict[str, Callable[[int], int]] = {
    "<": lambda lead: lead + 1,
    "<=": lambda lead: lead,
    ">": lambda lead: 1 - lead,
    ">=": lambda lead: -lead,
    "==": abs,
    "!=": lambda lead: lead == 0,
}


def clauses(term: Term) -> Iterator[Term]:
    """The parts that must each hold, so that one at its edge cannot hide another."""
    if term.op == "and":
        for part in term.args:
            yield from clauses(part)
    elif term.op == "every":
        for part in clauses(term.args[2]):
            yield make("every", FLAG, *term.args[:2], part, data=term.data)
    elif not (term.constant and term.data):
        yield term


def put_to_the_test(term: Term, holds: bool = True) -> Term:
    """Whether the claim itself is looked at: its list has an item, and no `or` excuses it."""
    op, args = term.op, term.args
    if op == "not":
        return put_to_the_test(args[0], not holds)
    if op == ("or" if holds else "and"):
        premises = [make("not", FLAG, part) if holds else part for part in args[:-1]]
        return terms.all_of([*premises, put_to_the_test(args[-1], holds)])
    if op in ("and", "or"):
        return put_to_the_test(args[0], holds)
    if op == "every" and holds:
        return make("some", FLAG, *args[:2], put_to_the_test(args[2]), data=term.data)
    if op == "if":
        return make("if", FLAG, args[0], *(put_to_the_test(arg, holds) for arg in args[1:]))
    if op == "before":
        return Term(op, FLAG, (args[0], put_to_the_test(args[1], holds)))
    return terms.const(not (term.constant and term.data == holds), FLAG)


class Distance:
    """`measure` takes a state and the values of `ONLOOKER`, and gives 0 if the clause is false."""

    def __init__(self, engine: Engine, clause: Term) -> None:
        self._value = engine.function
        self._compared: list[tuple[float, str]] | None = None
        self.measure = self._until(clause, False, ONLOOKER)

    def closest(self, *given: Any) -> str:
        """The comparison that is nearest to turning, with its values: `4 <= 4`."""
        compared = self._compared = []
        self.measure(*given)
        self._compared = None
        return min(compared, default=(0, ""))[1]

    def _until(self, term: Term, wanted: bool, names: Names) -> Measure:
        """0 if the condition is as `wanted`; otherwise about how many units must change."""
        op, args = term.op, term.args
        if term.constant:
            return lambda *_: 0 if term.data == wanted else FAR
        if op == "not":
            return self._until(args[0], not wanted, names)
        if op in ("and", "or"):
            parts = [self._until(arg, wanted, names) for arg in args]
            return _combined(sum if wanted == (op == "and") else min, parts)
        if op == "if":
            ways = [
                _combined(sum, [self._until(args[0], case, names), self._until(arg, wanted, names)])
                for case, arg in ((True, args[1]), (False, args[2]))
            ]
            return _combined(min, ways)
        if op in ("some", "every") and (_graded(term) or not _many(args[0])):
            return self._over_items(term, wanted, names)
        if op == "before":
            earlier, inner = self._value(args[0], names), self._until(args[1], wanted, names)
            return lambda s, *given: inner(earlier(s, *given), *given)
        if op == "truth":
            amount = args[0] if args[0].type == NUMBER else make("len", NUMBER, args[0])
            if args[0].type.kind in ("number", "list"):
                return self._comparison(Term("!=", FLAG, (amount, terms.ZERO)), wanted, names)
        if op in _OPPOSITE and args[0].type.kind in ("number", "list"):
            return self._comparison(term, wanted, names)
        value = self._value(term, names)
        return lambda *given: 0 if value(*given) == wanted else 1

    def _over_items(self, term: Term, wanted: bool, names: Names) -> Measure:
        items, where, element = term.args
        if term.op == "every":
            counts = terms.any_of([make("not", FLAG, where), element])
        else:
            counts = terms.all_of([where, element])
        listed, each = self._value(items, names), self._until(counts, wanted, (*names, term.data))
        if wanted == (term.op == "every"):
            return lambda *given: sum([each(*given, item) for item in listed(*given)])
        if _many(items) and not (where.constant or _graded(where)):
            # Those that the `if` leaves out are all alike, and no nearer than the rest.
            chosen = self._value(where, (*names, term.data))

            def listed(*given: Any) -> Sequence[Any]:
                return [item for item in items.data if chosen(*given, item)] or items.data[:1]

        return lambda *given: min([each(*given, item) for item in listed(*given)], default=FAR)

    def _comparison(self, term: Term, wanted: bool, names: Names) -> Measure:
        op = term.op if wanted else _OPPOSITE[term.op]
        sides = self._value(Term("list", term.type, term.args), names)
        steps, test = _STEPS_UNTIL[op], terms.OPERATORS[op]

        # Of two states equally near, the one with more at stake counts as a little nearer:
        # `4 <= 4` tests more than `0 <= 0`.
        def between_numbers(*given: Any) -> float:
            left, right = sides(*given)
            if (away := steps(left - right)) <= 0:
                return 0
            distance: float = away + _STAKE / (1 + min(abs(left), abs(right)))
            if self._compared is not None:
                self._compared.append((distance, f"{left} {_OPPOSITE[op]} {right}"))
            return distance

        def between_lists(*given: Any) -> float:
            left, right = sides(*given)
            if test(left, right):
                return 0
            distance = max(abs(len(left) - len(right)), 1) + _STAKE / (
                1 + min(len(left), len(right))
            )
            if self._compared is not None:
                self._compared.append((distance, f"lists of {len(left)}"))
            return distance

        return between_numbers if term.args[0].type == NUMBER else between_lists


def _graded(term: Term) -> bool:
    """Whether it compares numbers anywhere."""
    compares = term.op in _OPPOSITE and term.args[0].type.kind in ("number", "list")
    return compares or any(_graded(arg) for arg in term.args if arg.type == FLAG)


def _many(items: Term) -> bool:
    """Measuring a yes or no on every space of a map takes long, and says little."""
    return items.constant and len(items.data) > 24


def _combined(join: Callable[[list[float]], float], parts: list[Measure]) -> Measure:
    def measure(*given: Any) -> float:
        distances = []
        for part in parts:
            try:
                distances.append(part(*given))
            except RulesError:  # It relies on an earlier part, as in `x and x.cost > 2`.
                distances.append(1)
        return join(distances)

    return measure
