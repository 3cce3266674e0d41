"""Compile the function that lists a decision's actions."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from coloma.compiler.emitter import Emitter
from coloma.compiler.guards import ask_first
from coloma.compiler.source import Code
from coloma.document.errors import RulesError
from coloma.engine.actions import Action, Offer
from coloma.language import terms
from coloma.language.builtins import PlayError
from coloma.language.terms import Local, Term

_MOST_UNROLLED = 800
"""In parts of expressions. Each item of a short, fixed list gets its own simplified code."""
_FEW_ROWS = 20
_OFFERING = 1
"""The effort of offering one action."""


class _Case(NamedTuple):
    """An action, or with `loops` a run of them: its key in the offer, and when it is allowed."""

    loops: list[tuple[Local, Term]]
    key: list[Term]
    test: Term


class _ByFirst(dict[Any, Action]):
    """An offer's actions whose keys differ only in the first value, which is quicker to look up."""

    def __init__(self, offer: Offer, rest: tuple[Any, ...]) -> None:
        self.offer, self.rest = offer, rest

    def __missing__(self, first: Any) -> Action:
        self[first] = action = self.offer[first, *self.rest]
        return action


def listing(emit: Emitter, player: Term, tests: list[tuple[Offer, Term]]) -> Code:
    py, options = emit.py, []
    for offer, test in tests:
        first, later = map(terms.all_of, ask_first(test, offer.option, player))
        options.append((offer, first, list(_cases(offer, later))))
    parts = [first for _, first, _ in options]
    for case in (case for _, _, cases in options for case in cases):
        parts += [*(items for _, items in case.loops), case.test, *case.key]
    code = [py.assign("out", py.empty_list())]
    with emit.region(parts):
        for offer, first, cases in options:
            py.move_to(offer.option.at)
            for case in cases:
                if case.loops:
                    code += emit.hoist([case.test, *case.key], {local for local, _ in case.loops})
            code += emit.loops.only_if(first, partial(_option, emit, offer, cases))
    return [*code, py.returns(py.name("out"))]


def names_in(tests: list[tuple[Offer, Term]]) -> frozenset[Local]:
    """The names that a listing uses."""
    parts = [
        part
        for offer, test in tests
        for part in (test, *offer.extras, *(items for _, items in offer.option.picks))
    ]
    return frozenset[Local]().union(*(part.names for part in parts))


def _cases(offer: Offer, test: Term) -> Iterator[_Case]:
    picks = offer.option.picks
    key = [*(terms.name(local) for local, _ in picks), *offer.extras]
    if len(picks) == 1 and picks[0][1].constant:
        [(local, items)] = picks
        size = test.size + sum(part.size for part in key)
        if len(items.data) <= _FEW_ROWS and len(items.data) * size <= _MOST_UNROLLED:
            for item in dict.fromkeys(items.data):
                value = terms.const(item, local.type)
                folded, *parts = (terms.substitute(part, local, value) for part in (test, *key))
                yield _Case([], parts, folded)
            return
    yield _Case(picks, key, test)


def _option(emit: Emitter, offer: Offer, cases: list[_Case]) -> Code:
    return [statement for case in cases for statement in _looped(emit, offer, case, case.loops)]


def _looped(emit: Emitter, offer: Offer, case: _Case, loops: list[tuple[Local, Term]]) -> Code:
    if not loops:
        rising = next((local for local, items in case.loops[-1:] if items.op == "range"), None)
        return emit.loops.only_if(case.test, partial(_append, emit, offer, case), rising)
    (local, items), *inner = loops
    listed = emit.value(items)
    if not (_distinct(items) or _few(offer)):
        listed = emit.py.call(dict.fromkeys, listed)
    body = emit.maybe(_looped, emit, offer, case, inner)
    each_pass = _OFFERING + emit.effort.terms(asked := [case.test, *case.key])
    return emit.loops.loop(local, items, listed, body, each_pass, bool(inner), asked)


def _append(emit: Emitter, offer: Offer, case: _Case) -> Code:
    py, out = emit.py, emit.py.name("out")
    action = _action(emit, offer, case.key)
    if not _few(offer) or all(_distinct(items) for _, items in case.loops):
        return [py.do(py.method(out, "append", action))]
    new = py.negation(py.binary(py.keep("action", action), "in", out))
    return [py.when(new, [py.do(py.method(out, "append", py.name("action")))])]


def _action(emit: Emitter, offer: Offer, key: list[Term]) -> ast.expr:
    py, fixed = emit.py, tuple(part.data for part in key)
    if all(part.constant for part in key):
        with suppress(PlayError, RulesError):  # It is a fault only if play gets there.
            return py.shared(offer[fixed[0] if len(key) == 1 else fixed])
    varying = [part for part in key if not part.constant]
    others = [part for part in varying if part.op != "local"]
    if len(others) == 1 and others[0].op == "if" and all(w.constant for w in others[0].args[1:]):
        test, *ways = others[0].args
        keys = ([way if part is others[0] else part for part in key] for way in ways)
        return py.either(emit.test(test), *(_action(emit, offer, each) for each in keys))
    # On a subclass of dict, the bound method is quicker than a subscript.
    if key[1:] and varying == key[:1] and offer.option.picks:
        return py.call(_ByFirst(offer, fixed[1:]).__getitem__, emit.value(key[0]))
    parts = list(map(emit.value, key))
    return py.call(offer.__getitem__, parts[0] if len(key) == 1 else py.tuple(parts))


def _few(offer: Offer) -> bool:
    """Among few actions, looking for a repeat is quicker than making the items distinct first."""
    return (
        all(size <= _FEW_ROWS for size in offer.option.kind.sizes) and len(offer.option.picks) < 3
    )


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
