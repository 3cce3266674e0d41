"""The one table of operations: all that a checked expression can be made of.

At run time a row or a player is its position (an int), `none` is None, and lists and amounts
are tuples.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from coloma.language import builtins

Arithmetic = Literal["+", "-", "*", "//", "%"]
Comparison = Literal["==", "!=", "<", "<=", ">", ">="]
Search = Literal["region", "regions", "path"]
"""Loops whose list is where they start, whose filter is a goal, and whose element is a link."""
Loop = Literal["each", "flatten", "total", "some", "every", "first", Search]
"""Their arguments are the list, the filter and the element; their data is the loop's name."""
Form = Literal[
    "const", "local", "state", "engine", "column", "and", "or", "if", "text", "formula", "can",
    "before", "traced", Loop,
]  # fmt: skip
"""Those that need more than the values of their arguments. Each back end has a case for each."""
Pure = Literal[
    Arithmetic, Comparison, "in", "not", "truth", "any", "least", "most", "abs", "seat", "list",
    "amounts", "index", "slice", "join", "copies", "len", "min", "max", "range", "sorted",
    "reversed", "unique", "count", "position", "without", "reach", "distance", "deeper",
]  # fmt: skip
"""Those that the table defines."""
Unstored = Literal["passed", "column_effects", "faulty"]
"""What only the checker sees: effects that are named in an expression, and a faulty name."""
Op = Literal[Form, Pure, Unstored]

Kind = Literal["number", "list", "item"]
"""An `item` is of the list that comes first. A `list` that is given back is of the same type."""


class Function(NamedTuple):
    """Lets rules call an operation by its name."""

    takes: tuple[Kind, ...]
    gives: Kind
    phrase: str
    """Its English, with `{0}` for the first argument."""


class Operation(NamedTuple):
    apply: Callable[..., Any]
    folds: bool = False
    """It is worked out on loading if its arguments are fixed."""
    per_item: float = 0
    """The fuel that it burns for each item of its longest list."""
    function: Function | None = None


_COPYING, _SCANNING, _BUILDING, _SORTING = 1 / 300, 1 / 150, 1 / 50, 1 / 10

OPERATIONS: dict[Pure, Operation] = {
    "+": Operation(operator.add, folds=True),
    "-": Operation(operator.sub, folds=True),
    "*": Operation(builtins.times, folds=True),
    "//": Operation(operator.floordiv, folds=True),
    "%": Operation(operator.mod, folds=True),
    "==": Operation(operator.eq, True, _SCANNING),
    "!=": Operation(operator.ne, True, _SCANNING),
    "<": Operation(operator.lt, True, _SCANNING),
    "<=": Operation(operator.le, True, _SCANNING),
    ">": Operation(operator.gt, True, _SCANNING),
    ">=": Operation(operator.ge, True, _SCANNING),
    "in": Operation(lambda item, items: item in items, True, _SCANNING),
    "not": Operation(operator.not_, folds=True),
    "truth": Operation(bool, folds=True),
    "any": Operation(any),  # Of amounts: whether there is some of anything.
    "least": Operation(min, folds=True),
    "most": Operation(max, folds=True),
    "abs": Operation(abs, function=Function(("number",), "number", "the size of {0}")),
    "seat": Operation(operator.index),
    "list": Operation(lambda *items: items),
    "amounts": Operation(lambda *counts: counts, folds=True),
    "index": Operation(operator.getitem, folds=True),
    "slice": Operation(lambda items, start, end: items[start:end], per_item=_COPYING),
    "join": Operation(builtins.join, per_item=_COPYING),
    "copies": Operation(builtins.copies, per_item=_COPYING),
    "len": Operation(len, folds=True),
    "min": Operation(min, per_item=_BUILDING),
    "max": Operation(max, per_item=_BUILDING),
    "range": Operation(builtins.numbers, per_item=_BUILDING),
    "sorted": Operation(builtins.ordered, per_item=_SORTING),
    "reach": Operation(builtins.reach, per_item=_BUILDING),
    "distance": Operation(builtins.distance, per_item=_BUILDING),
    "deeper": Operation(builtins.deeper),  # How deep a definition is in using itself.
    "reversed": Operation(
        lambda items: items[::-1],
        per_item=_COPYING,
        function=Function(("list",), "list", "{0} in reverse"),
    ),
    "unique": Operation(
        lambda items: tuple(dict.fromkeys(items)),
        per_item=_BUILDING,
        function=Function(("list",), "list", "{0} without repeats"),
    ),
    "count": Operation(
        tuple.count,
        per_item=_SCANNING,
        function=Function(("list", "item"), "number", "how often {1} is among {0}"),
    ),
    "position": Operation(
        builtins.position,
        per_item=_SCANNING,
        function=Function(("list", "item"), "number", "the place of {1} among {0}"),
    ),
    "without": Operation(
        builtins.without,
        per_item=_COPYING,
        function=Function(("list", "item"), "list", "{0} without {1}"),
    ),
}
