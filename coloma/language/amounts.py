"""Terms about amounts. All are written out row by row, so play needs no operation for them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce

from coloma.language import terms
from coloma.language.operations import Arithmetic, Pure
from coloma.language.terms import TRUE, ZERO, Local, Term, const, make
from coloma.language.types import FLAG, NONE, NUMBER, Type, list_of, row_of
from coloma.language.vocabulary import Vocabulary

_FEW_ROWS = 12


def counts(amounts: Term, words: Vocabulary) -> list[Term]:
    return [terms.amount(amounts, row) for row in words.tables[amounts.type.table].rows]


def by_row(join: Callable[[Term, Term], Term], left: Term, right: Term, words: Vocabulary) -> Term:
    return make("amounts", left.type, *map(join, counts(left, words), counts(right, words)))


def counted_as(type_: Type, term: Term, words: Vocabulary) -> Term:
    """Where amounts are wanted, a row is one of it, and a list is as many as it holds of each."""
    if type_.kind != "amounts":
        return term
    row, rows = row_of(type_.table), words.tables[type_.table].rows
    if term.type == row:
        term = make("list", list_of(row), term)
    if term.type not in (list_of(row), list_of(None)):
        return term
    if term.constant:
        return const(tuple(map(term.data.count, rows)), type_)
    return make("amounts", type_, *(make("count", NUMBER, term, const(n, row)) for n in rows))


def one_by_one(amounts: Term, words: Vocabulary) -> Term:
    """The list that holds each row as often as the amounts do."""
    row = row_of(amounts.type.table)
    every_row = const(words.tables[row.table].rows, list_of(row))
    return repeated(every_row, lambda each: make("index", NUMBER, amounts, each))


def repeated(rows: Term, times: Callable[[Term], Term]) -> Term:
    """A list with each item of `rows` in it so many times."""
    assert rows.type.item
    row = terms.name(Local("row", rows.type.item))
    several = make("copies", rows.type, make("list", rows.type, row), times(row))
    return Term("flatten", rows.type, (rows, TRUE, several), row.data)


def arithmetic(op: Arithmetic, left: Term, right: Term, words: Vocabulary) -> Term:
    if op == "*":
        return make(
            "amounts", left.type, *(make(op, NUMBER, n, right) for n in counts(left, words))
        )
    join = _down_to_zero if op == "-" else partial(make, op, NUMBER)
    return by_row(join, left, right, words)


def _plus(a: Term, b: Term) -> Term:
    return make("+", NUMBER, a, b)


def _down_to_zero(a: Term, b: Term) -> Term:
    if any(side.constant and side.data == 0 for side in (a, b)):
        return a
    return make("most", NUMBER, make("-", NUMBER, a, b), ZERO)


def at_least(left: Term, right: Term, words: Vocabulary) -> Term:
    pairs = zip(counts(left, words), counts(right, words), strict=True)
    return terms.all_of(make(">=", FLAG, *pair) for pair in pairs)


def called(name: str, given: list[Term], words: Vocabulary) -> Term | None:
    """What a function means for amounts, if it is given any and has a meaning for them."""
    first, type_ = given[0], given[0].type
    if name == "sum" and type_.kind == "amounts":
        parts = counts(first, words)
        if len(parts) <= _FEW_ROWS:
            return reduce(_plus, parts, ZERO)
        return _total(make("list", list_of(NUMBER), *parts), lambda count: count)
    if name == "sum" and type_.item and type_.item.kind == "amounts":
        rows = words.tables[type_.item.table].rows
        totals = (_total(first, lambda one, n=row: terms.amount(one, n)) for row in rows)
        return make("amounts", type_.item, *totals)
    if (
        name in ("min", "max")
        and type_.kind == "amounts"
        and [t.type for t in given] == [type_] * 2
    ):
        op: Pure = "least" if name == "min" else "most"
        return by_row(lambda a, b: make(op, NUMBER, a, b), first, given[1], words)
    return None


def _total(items: Term, element: Callable[..., Term]) -> Term:
    return terms.reduced("total", items, element, NUMBER)


def is_one_count(place: Term) -> bool:
    """Whether it is one row's count among amounts in the state."""
    return place.op == "index" and (whole := place.args[0]).op == "state" and not whole.type.item


def with_count(amounts: Term, row: Term, count: Term, words: Vocabulary) -> Term:
    """The same amounts, but for one row's count."""
    type_, rows = amounts.type, words.tables[amounts.type.table].rows
    if row.constant and row.data is not None and len(rows) <= _FEW_ROWS:
        parts = counts(amounts, words)
        parts[row.data] = count
        return make("amounts", type_, *parts)
    open_end = const(None, NONE)
    before = Term("slice", type_, (amounts, open_end, row))
    after = Term("slice", type_, (amounts, _plus(row, const(1, NUMBER)), open_end))
    changed = make("list", list_of(NUMBER), count)
    return make("join", type_, make("join", type_, before, changed), after)
