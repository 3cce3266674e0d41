"""Checked expressions. They are pure, and fold to a constant where they can."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from coloma.document import limits
from coloma.document.errors import Location
from coloma.language.builtins import PlayError
from coloma.language.operations import OPERATIONS, Arithmetic, Comparison, Loop, Op
from coloma.language.types import FLAG, NUMBER, Type, list_of

_serials = itertools.count()
_NOTHING: frozenset[Any] = frozenset()


@dataclass(slots=True, eq=False)
class Local:
    """A name that is bound once: by `let`, a loop, a choice or a verb's argument."""

    name: str
    type: Type
    secret: bool = False
    taken_from: frozenset[str] = _NOTHING
    """The state that a chosen value was picked out of."""
    made_from: Term | None = None
    """Its value, or the list that it is an item of, unless a player picks it."""
    serial: int = field(default_factory=lambda: next(_serials))


class Term:
    __slots__ = ("args", "at", "constant", "data", "names", "op", "reads", "size", "type")
    op: Op
    reads: frozenset[str]
    names: frozenset[Local]
    size: int

    def __init__(self, op: Op, type: Type, args: tuple[Term, ...] = (), data: Any = None) -> None:
        self.op, self.type, self.args, self.data = op, type, args, data
        self.constant = op == "const"
        self.at: Location | None = None
        reads: frozenset[str] = _NOTHING
        names: frozenset[Local] = _NOTHING
        size = 1
        for arg in args:
            reads = reads | arg.reads if reads else arg.reads
            names = names | arg.names if names else arg.names
            size += arg.size
        if op == "local":
            names = frozenset([data])
        elif op in LOOPS:
            names -= {data}
        elif op in ("state", "formula", "can", "engine"):
            reads |= data.reads
        self.reads, self.names, self.size = reads, names, size


LOOPS: tuple[Loop, ...] = get_args(Loop)
_INFIX = (*get_args(Arithmetic), *get_args(Comparison), "in")
OPERATORS: dict[str, Callable[..., Any]] = {
    op: operation.apply for op, operation in OPERATIONS.items() if op in _INFIX
}
_FOLDED: dict[str, Callable[..., Any]] = {op: o.apply for op, o in OPERATIONS.items() if o.folds}
_OPPOSITES: dict[str, Op] = {"==": "!=", "!=": "=="}
MOST_FOLDED = 1_000
PAID_FOR = "paid for"
"""The data of an operation that burns no fuel, as its step pays for that list item by item."""


def const(value: Any, type_: Type) -> Term:
    return Term("const", type_, data=value)


def name(local: Local) -> Term:
    return Term("local", local.type, data=local)


TRUE, FALSE, ZERO = const(True, FLAG), const(False, FLAG), const(0, NUMBER)


def make(op: Op, type_: Type, *args: Term, data: Any = None) -> Term:
    """Build a term, simplified."""
    known = [arg.constant for arg in args]
    if op in _FOLDED and all(known):
        try:
            value = _FOLDED[op](*(arg.data for arg in args))
        except (ArithmeticError, IndexError, TypeError, PlayError):
            # An error only if play ever reaches it.
            return Term(op, type_, args, data)
        if type(value) is not int or abs(value) <= limits.NUMBER:
            return const(value, type_)
    elif op == "list" and all(known) and sum(1 + bulk(a.data) for a in args) <= limits.LIST_ITEMS:
        return const(tuple(arg.data for arg in args), type_)
    elif op == "join" and all(known) and sum(bulk(a.data) for a in args) <= limits.LIST_ITEMS:
        return const(args[0].data + args[1].data, type_)
    elif op == "copies" and all(known) and bulk(args[0].data) * args[1].data <= limits.LIST_ITEMS:
        return const(args[0].data * args[1].data, type_)
    elif op == "index" and args[0].op == "amounts" and known[1] and args[1].data is not None:
        return args[0].args[int(args[1].data)]
    elif op in ("and", "or"):
        return _junction(op, args)
    elif op == "not" and args[0].op in _OPPOSITES:
        return placed(Term(_OPPOSITES[args[0].op], FLAG, args[0].args), args[0].at)
    elif op == "each" and known[0]:
        return _each_of_fixed(type_, args, data)
    elif op == "if":
        if known[0]:
            return args[1] if args[0].data else args[2]
        if known[1] and known[2] and args[1].data == args[2].data:
            return const(args[1].data, type_)
    elif op == "column":
        if known[0] and args[0].data is not None:
            return const(data[args[0].data], type_)
        if type_ == NUMBER and data and not any(data):
            return ZERO
    elif op in ("+", "-", "*") and any(known):
        neutral = int(op == "*")
        if known[1] and args[1].data == neutral:
            return args[0]
        if known[0] and args[0].data == neutral and op != "-":
            return args[1]
        if op == "*" and any(arg.constant and arg.data == 0 for arg in args):
            return ZERO
    elif (sign := _by_sign(op, args)) is not None:
        return sign
    elif op in ("some", "every") and known[2]:
        if args[2].data == (op == "every"):
            return args[2]
        if op == "some" and known[1] and args[1].data:
            return truth(args[0])
    return Term(op, type_, args, data)


def bulk(value: object) -> int:
    """How many items a value holds, at every depth. Lists can share theirs, so it may be vast."""
    if not isinstance(value, tuple):
        return 0
    return len(value) + (sum(map(bulk, value)) if value and isinstance(value[0], tuple) else 0)


def _each_of_fixed(type_: Type, args: tuple[Term, ...], local: Local) -> Term:
    """Work out now what a loop over a fixed list asks only of the items themselves."""
    items, where, element = args

    def on_items(term: Term) -> list[Any] | None:
        if term.reads or not term.names <= {local} or term.size * len(items.data) > MOST_FOLDED:
            return None
        values = [substitute(term, local, const(item, local.type)) for item in items.data]
        return [value.data for value in values] if all(v.constant for v in values) else None

    conditions = list(where.args) if where.op == "and" else [where]
    while conditions and (kept := on_items(conditions[0])) is not None:
        items = const(tuple(itertools.compress(items.data, kept)), items.type)
        del conditions[0]
    values = None if conditions else on_items(element)
    if values is not None and bulk(tuple(values)) <= limits.LIST_ITEMS:
        return const(tuple(values), type_)
    return Term("each", type_, (items, all_of(conditions), element), local)


def _by_sign(op: Op, args: tuple[Term, ...]) -> Term | None:
    """Settle `x >= 0` and `min(x, 0)` for state that is declared never to be negative."""
    if op in (">=", "least") and len(args) == 2:
        for value, zero in (args,) if op == ">=" else (args, args[::-1]):
            whole = value.args[0] if value.op == "index" else value
            bounded = whole.op == "state" and whole.type.kind in ("number", "amounts")
            never_negative = bounded and value.type == NUMBER and whole.data.low >= 0
            if never_negative and zero.constant and zero.data == 0:
                return TRUE if op == ">=" else ZERO
    return None


def _junction(op: Op, args: Iterable[Term]) -> Term:
    decisive = op == "or"
    parts: list[Term] = []
    for arg in args:
        if not arg.constant:
            parts += arg.args if arg.op == op else [arg]
        elif arg.data == decisive:
            return arg
    if len(parts) > 1:
        return Term(op, FLAG, tuple(parts))
    return parts[0] if parts else const(not decisive, FLAG)


def all_of(terms: Iterable[Term]) -> Term:
    return _junction("and", terms)


def any_of(terms: Iterable[Term]) -> Term:
    return _junction("or", terms)


def truth(term: Term) -> Term:
    """Zero, `none`, an empty list and amounts of nothing are false."""
    if term.type == FLAG:
        return term
    if term.type.optional:
        return make("!=", FLAG, term, const(None, term.type))
    if term.op == "range":
        return TRUE if _counts_past(*term.args) else make("<", FLAG, *term.args)
    if term.op == "each":
        return make("some", FLAG, *term.args[:2], TRUE, data=term.data)
    if term.op == "amounts":
        return any_of(map(truth, term.args))
    if term.type.kind == "amounts":
        return const(any(term.data), FLAG) if term.constant else Term("any", FLAG, (term,))
    return make("truth", FLAG, term)


def _counts_past(start: Term, end: Term) -> bool:
    """Whether a range is `range(a, max(a, b) + 1)`, which is never empty."""
    if end.op != "+" or end.args[0].op != "most" or not end.args[1].constant:
        return False
    return end.args[1].data > 0 and any(alike(start, last) for last in end.args[0].args)


def amount(term: Term, position: int) -> Term:
    """One count out of some amounts."""
    if term.op == "amounts":
        return term.args[position]
    if term.op == "column":
        return make("column", NUMBER, *term.args, data=tuple(c[position] for c in term.data))
    if term.op == "if":
        test, yes, no = term.args
        return make("if", NUMBER, test, amount(yes, position), amount(no, position))
    return make("index", NUMBER, term, const(position, NUMBER))


def each(local: Local, items: Term, where: Term, element: Term) -> Term:
    return make("each", list_of(element.type), items, where, element, data=local)


def reduced(op: Loop, items: Term, element: Callable[[Term], Term], type_: Type) -> Term:
    """Run a sum or a test in the list's own loop, without making the list."""
    if items.op in ("each", "flatten"):
        source, where, inner = items.args
        one = element(inner) if items.op == "each" else reduced(op, inner, element, type_)
        return make(op, type_, source, where, one, data=items.data)
    local = Local("item", items.type.item or NUMBER)
    return make(op, type_, items, TRUE, element(name(local)), data=local)


def alike(a: Term, b: Term) -> bool:
    """Whether two terms are written the same."""
    if (a.op, a.size, a.type, len(a.args), a.data) != (b.op, b.size, b.type, len(b.args), b.data):
        return False
    return all(map(alike, a.args, b.args))


def substitute(term: Term, local: Local, value: Term) -> Term:
    if local not in term.names:
        return term
    if term.op == "local":
        return value
    args = (substitute(arg, local, value) for arg in term.args)
    return placed(make(term.op, term.type, *args, data=term.data), term.at)


def placed(term: Term, at: Location | None) -> Term:
    """Remember where a term that can fail was written. The innermost location wins."""
    if term.args and term.at is None:
        term.at = at
    return term
