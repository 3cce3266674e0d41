"""Lower the code that lists a decision's actions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from coloma.compiler import form
from coloma.compiler.analysis import shown_by
from coloma.compiler.expressions import TermLowering
from coloma.compiler.guards import ask_first
from coloma.language import terms
from coloma.language.steps import Option
from coloma.language.terms import Local, Term
from coloma.language.types import list_of

_MOST_UNROLLED = 800
"""In parts of expressions. Each item of a short, fixed list gets its own simplified code."""
_FEW_ROWS = 20
_OFFERING = 1
"""The price of offering one action."""
_ACTIONS = Local("actions", list_of(form.ACTION))


class _Case(NamedTuple):
    """An action, or with `loops` a run of them, and when it is allowed."""

    offer: form.Offer
    loops: list[tuple[Local, Term]]
    key: list[Term]
    """The picks, then what the label shows."""
    test: Term


def listing(
    lower: TermLowering, player: Term, tests: list[tuple[Option, form.Offer, Term]]
) -> form.Block:
    options = []
    for option, offer, test in tests:
        first, later = map(terms.all_of, ask_first(test, option, player))
        options.append((option, first, list(_cases(option, offer, later))))
    parts = [first for _, first, _ in options]
    for case in (case for _, _, cases in options for case in cases):
        parts += [*(items for _, items in case.loops), case.test, *case.key]
    growing = form.Primitive(lower.at, _ACTIONS.type, "growing")
    code: form.Block = [form.Assign(lower.at, _ACTIONS, growing)]
    with lower.region(parts):
        for option, first, cases in options:
            lower.at = option.at
            for case in cases:
                if case.loops:
                    code += lower.hoist([case.test, *case.key], {local for local, _ in case.loops})
            code += lower.only_if(first, partial(_option, lower, cases))
    return [*code, form.Return(lower.at, lower.read(_ACTIONS))]


def _cases(option: Option, offer: form.Offer, test: Term) -> Iterator[_Case]:
    picks = option.picks
    key = [*map(terms.name, offer.picks), *shown_by(option)]
    if len(picks) == 1 and picks[0][1].constant:
        [(local, items)] = picks
        size = test.size + sum(part.size for part in key)
        if len(items.data) <= _FEW_ROWS and len(items.data) * size <= _MOST_UNROLLED:
            for item in dict.fromkeys(items.data):
                value = terms.const(item, local.type)
                folded, *parts = (terms.substitute(part, local, value) for part in (test, *key))
                yield _Case(offer, [], parts, folded)
            return
    yield _Case(offer, picks, key, test)


def _option(lower: TermLowering, cases: list[_Case]) -> form.Block:
    return [statement for case in cases for statement in _looped(lower, case, case.loops)]


def _looped(lower: TermLowering, case: _Case, loops: list[tuple[Local, Term]]) -> form.Block:
    if not loops:
        rising = next((local for local, items in case.loops[-1:] if items.op == "range"), None)
        return lower.only_if(case.test, partial(_add, lower, case), rising)
    (local, items), *inner = loops
    listed = lower.value(items)
    if not (_distinct(items) or _few(case.offer)):
        listed = lower.apply("unique", items.type, listed)
    body = lower.maybe(_looped, lower, case, inner)
    each_pass = _OFFERING + lower.prices.terms(asked := [case.test, *case.key])
    return lower.loop(local, items, listed, body, each_pass, bool(inner), asked)


def _add(lower: TermLowering, case: _Case) -> form.Block:
    # No later code relies on what a label works out, so that a back end may skip labels.
    action = lower.maybe(_action, lower, case.offer, case.key)
    new = not _few(case.offer) or all(_distinct(items) for _, items in case.loops)
    return [form.Add(lower.at, _ACTIONS, action, "item" if new else "item if new")]


def _action(lower: TermLowering, offer: form.Offer, key: list[Term]) -> form.Expression:
    others = [part for part in key if part.op not in ("const", "local")]
    if len(others) == 1 and others[0].op == "if" and all(w.constant for w in others[0].args[1:]):
        test, *ways = others[0].args
        keys = ([way if part is others[0] else part for part in key] for way in ways)
        either = lower.test(test), *(_action(lower, offer, each) for each in keys)
        return form.Logic(lower.at, form.ACTION, "if", either)
    values, picked = tuple(map(lower.value, key)), len(offer.picks)
    return form.Action(lower.at, form.ACTION, offer, values[:picked], values[picked:])


def _few(offer: form.Offer) -> bool:
    """Among few actions, looking for a repeat is quicker than making the items distinct first."""
    return all(size <= _FEW_ROWS for size in offer.sizes) and len(offer.picks) < 3


def _distinct(items: Term) -> bool:
    """Whether a list is known to hold no item twice."""
    data: Any = items.data
    if items.constant:
        return len(set(data)) == len(data)
    if items.op == "column":
        return all(len(set(cell)) == len(cell) for cell in data)
    if items.op == "each":
        return items.args[2].data is data and _distinct(items.args[0])
    if items.op == "if":
        return all(map(_distinct, items.args[1:]))
    return items.op in ("range", "unique", "reach", "engine")
