"""What is known before play: how large a number or a list can be, and which way a number moves."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from coloma.document import limits
from coloma.language.terms import Local, Term
from coloma.language.types import NUMBER


class Span(NamedTuple):
    low: float = -inf
    high: float = inf

    def within(self, low: float, high: float) -> bool:
        return low <= self.low and self.high <= high


_ANY = Span()
_SIGNS = {"+": (1, 1), "-": (1, -1), ">": (1, -1), ">=": (1, -1), "<": (-1, 1), "<=": (-1, 1)}


def _around(values: Iterable[float]) -> Span:
    values = list(values)
    return Span(min(values), max(values)) if values else _ANY


class Bounds(dict[Term, Span]):
    """A span rests on declared bounds and fixed values alone, so it holds in every state."""

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.names: dict[Local, Span] = {}
        self._lengths: dict[Local, float] = {}

    def let(self, local: Local, value: Term) -> None:
        if value.type.item:
            self._lengths[local] = self.longest(value)
        self.names[local] = self[value]

    def take_length(self, local: Local, length: int) -> None:
        """Price a list as this long."""
        self._lengths[local] = length

    def pick(self, local: Local, items: Term) -> None:
        """A loop may be met in several simplified forms, so a name's span only ever widens."""
        span = _ANY
        if items.op == "range":
            span = Span(self[items.args[0]].low, self[items.args[1]].high - 1)
        self.names[local] = _around([*span, *self.names.get(local, ())])

    def __missing__(self, term: Term) -> Span:
        if term.op == "local":
            return self.names.get(term.data, _ANY)
        span = self._work_out(term) if term.type == NUMBER else _ANY
        if not term.names:
            self[term] = span
        return span

    def _work_out(self, term: Term) -> Span:
        op, args = term.op, term.args
        match op:
            case "const":
                return Span(term.data, term.data)
            case "state":
                return Span(term.data.low, term.data.high)
            case "column":
                return _around(term.data)
            case "index" if args[0].constant:
                return _around(args[0].data)
            case "index" if args[0].op == "state" and (held := args[0].data).ranges:
                known = args[1].constant and args[1].data is not None
                return Span(*held.ranges[args[1].data][1:]) if known else Span(held.low, held.high)
            case "len" | "count":
                return Span(0, self.seats if args[0].op == "engine" else inf)
            case "if":
                return _around([*self[args[1]], *self[args[2]]])
            case "least" | "most":
                return Span(*map(min if op == "least" else max, self[args[0]], self[args[1]]))
            case "+" | "-" | "*" | "%":
                return _arithmetic(self[args[0]], op, self[args[1]])
        return _ANY

    def longest(self, items: Term) -> float:
        """The most items that a list is priced for. One of unknown length may have more."""
        args = items.args
        match items.op:
            case "const":
                return len(items.data)
            case "local":
                return self._lengths.get(items.data, limits.PRICED_ITEMS)
            case "engine":
                return self.seats
            case "column":
                return max(map(len, items.data), default=0)
            case "list":
                return len(args)
            case "range":
                return min(max(self[args[1]].high - self[args[0]].low, 0), limits.PRICED_ITEMS)
            case "join":
                return sum(map(self.longest, args))
            case "if":
                return max(map(self.longest, args[1:]))
            case "flatten":
                return min(self.longest(args[0]) * self.longest(args[2]), limits.PRICED_ITEMS)
            case "reach" if args[2].constant:
                return len(args[2].data)
            case "each" | "slice" | "sorted" | "reversed" | "unique" | "without":
                return self.longest(args[0])
        return limits.PRICED_ITEMS

    def trend(self, term: Term, local: Local) -> int | None:
        """As the name grows: 1 if the term never falls, -1 if it never rises, 0 if it stays.

        A flag rises when it turns true. None if it cannot be told.
        """
        op, args = term.op, term.args
        if local not in term.names:
            return 0
        if op == "local":
            return 1
        if op in _SIGNS and args[0].type == NUMBER:
            signs: Iterable[int] = _SIGNS[op]
        elif op == "not":
            signs = [-1]
        elif op in ("and", "or", "least", "most") or (
            op in ("*", "truth") and all(self[arg].low >= 0 for arg in args)
        ):
            signs = [1] * len(args)
        else:
            return None
        trends = [self.trend(arg, local) for arg in args]
        ways = {trend and trend * sign for trend, sign in zip(trends, signs, strict=True)} - {0}
        return ways.pop() if len(ways) == 1 else None


def _arithmetic(left: Span, op: str, right: Span) -> Span:
    if op == "+":
        return Span(left.low + right.low, left.high + right.high)
    if op == "-":
        return Span(left.low - right.high, left.high - right.low)
    if op == "%":
        return Span(0, right.high - 1) if right.low > 0 else _ANY
    product = _around(a * b if a and b else 0 for a in left for b in right)
    # Products of products would soon be too long to write down.
    low, high = min(product.low, limits.NUMBER), max(product.high, -limits.NUMBER)
    return Span(low if low >= -limits.NUMBER else -inf, high if high <= limits.NUMBER else inf)
