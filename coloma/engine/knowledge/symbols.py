"""Values that a seat is unsure of. Any other value is plain, as it is in a state."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from coloma.compiler import failures
from coloma.document.errors import RulesError

FAILURES: tuple[type[Exception], ...] = (*failures.FAILURES, RulesError, KeyError)


class LostTrackError(Exception):
    """What was worked out does not agree with the game. It is our fault, never the rules'."""


class _Failed:
    def __bool__(self) -> NoReturn:
        raise TypeError


FAILED = _Failed()
"""The value of a rule that fails. No game that went on has ever used it."""


class Symbol:
    """Symbols never change, and are compared by identity."""

    __slots__ = ()

    @property
    def parts(self) -> Iterable[Any]:
        return ()


class Unknown(Symbol):
    """One piece drawn from a pool. A `Pools` knows which, and what the piece can still be."""

    __slots__ = ()


class Lookup(Symbol):
    """Depends on one unknown alone, as a card's suit does."""

    __slots__ = ("table", "unknown")

    def __init__(self, unknown: Unknown, table: Mapping[Any, Any]) -> None:
        self.unknown, self.table = unknown, table

    @property
    def parts(self) -> Iterable[Any]:
        return (self.unknown,)


class AnyOf(Symbol):
    """True if any of some unknowns is among the values given for it."""

    __slots__ = ("wanted",)

    def __init__(self, wanted: Mapping[Unknown, frozenset[Any]]) -> None:
        self.wanted = wanted

    @property
    def parts(self) -> Iterable[Any]:
        return self.wanted


class Formula(Symbol):
    """Any other result: `function` of the `args`."""

    __slots__ = ("args", "function", "op")

    def __init__(self, op: str, function: Callable[..., Any], args: tuple[Any, ...]) -> None:
        self.op, self.function, self.args = op, function, args

    @property
    def parts(self) -> Iterable[Any]:
        return self.args


class Pile(Symbol):
    """A list of known length. With an `order`, that is the list, and `cells` are in any order."""

    __slots__ = ("cells", "is_simple", "order")

    def __init__(self, cells: tuple[Any, ...], order: Symbol | None = None) -> None:
        self.cells, self.order = cells, order
        self.is_simple = not order and {Unknown, int}.issuperset(map(type, cells))
        """Whether it is just pieces in their places, as most piles are."""

    @property
    def parts(self) -> Iterable[Any]:
        return (*self.cells, self.order) if self.order else self.cells


def pile(cells: Iterable[Any], order: Any = None) -> Any:
    cells = tuple(cells)
    if isinstance(order, tuple | Pile):
        return order
    if isinstance(order, Symbol) and cells[1:] != cells[:-1]:
        return Pile(cells, order)
    return Pile(cells) if any_unsure(cells) else cells


def any_unsure(values: Iterable[Any]) -> bool:
    for value in values:  # noqa: SIM110 (it is asked at every step, and a generator is slower)
        if isinstance(value, Symbol):
            return True
    return False


def cells_of(items: Any) -> tuple[Any, ...] | None:
    """A list's pieces in any order, if its length is known."""
    return items if type(items) is tuple else items.cells if type(items) is Pile else None


def listed(items: Any) -> Any:
    """The same list, for a formula that has no use for its pieces apart from their order."""
    return items.order if type(items) is Pile and items.order else items


def is_a(value: Any, op: str) -> bool:
    return type(value) is Formula and value.op == op


def less(cells: Sequence[Any], taken: Iterable[Any]) -> list[Any]:
    """The cells, with one copy less of each of those taken that is there."""
    left = list(cells)
    for cell in taken:
        if cell in left:
            left.remove(cell)
    return left


def attempt(function: Callable[..., Any], *args: Any) -> Any:
    try:
        return function(*args)
    except FAILURES:
        return FAILED


def parts_first(
    roots: Iterable[Any],
    done: Container[Any] = (),
    parts: Callable[[Any], Iterable[Any]] = lambda symbol: symbol.parts,
) -> Iterator[Any]:
    """Each symbol once, after its parts. A long game makes chains too deep for recursion."""
    met: set[Any] = set()
    pending: list[tuple[Any, Iterator[Any]]] = [(None, iter(roots))]
    while pending:
        for part in pending[-1][1]:
            if isinstance(part, Symbol) and part not in met and part not in done:
                met.add(part)
                if inner := parts(part):
                    pending.append((part, iter(inner)))
                    break
                yield part
        else:
            if (symbol := pending.pop()[0]) is not None:
                yield symbol
