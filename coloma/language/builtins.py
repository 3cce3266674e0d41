"""What the operations mean, where Python has no function that means the same."""

from __future__ import annotations

from collections.abc import Container
from typing import Any, NoReturn

from coloma.document import limits

Items = tuple[Any, ...]
Links = tuple[tuple[int, ...], ...]

_COUNTING = tuple(range(256))
UNREACHABLE = 1_000_000


class PlayError(Exception):
    """A rule went wrong. The traceback tells which."""


CAUSES: dict[type[Exception], str] = {
    ZeroDivisionError: "This divides by zero.",
    IndexError: "This asks for an item that the list does not have.",
    TypeError: "This uses a player or a row that is none.",
    ValueError: "This takes something out of a list that does not hold it.",
    RecursionError: "This rule keeps calling on itself.",
}
"""What it means when an operation fails with one of Python's own errors."""
FAILURES: tuple[type[Exception], ...] = (PlayError, *CAUSES)


def too_long() -> NoReturn:
    raise PlayError(f"This makes a list of more than {limits.LIST_ITEMS:,} items.")


def times(left: int, right: int) -> int:
    if abs(product := left * right) > limits.NUMBER**2:
        raise PlayError(f"This makes a number beyond {limits.NUMBER**2:,}.")
    return product


def deeper(depth: int) -> int:
    if depth >= limits.DEPTH:
        raise PlayError(f"This keeps using itself, more than {limits.DEPTH:,} deep.")
    return depth + 1


def join(left: Items, right: Items) -> Items:
    return left + right if len(left) + len(right) <= limits.LIST_ITEMS else too_long()


def copies(items: Items, count: int) -> Items:
    return items * count if len(items) * count <= limits.LIST_ITEMS else too_long()


def numbers(start: int, end: int) -> Items:
    if 0 <= start <= end <= 256:
        return _COUNTING[start:end]
    return tuple(range(start, end)) if end - start <= limits.LIST_ITEMS else too_long()


def position(items: Items, item: Any) -> int:
    if item not in items:
        raise PlayError("This looks for something that is not in the list.")
    return items.index(item)


def ordered(items: Items, keys: Items) -> Items:
    if len(items) != len(keys):
        raise PlayError(f"This sorts {len(items)} items by {len(keys)} keys.")
    return tuple([items[i] for i in sorted(range(len(items)), key=keys.__getitem__)])


def reach(starts: Items, through: Container[int], links: Links) -> Items:
    found = dict.fromkeys(starts)
    frontier = list(found)
    given = len(frontier)
    for row in frontier:
        for linked in links[row]:
            if linked not in found:
                found[linked] = None
                if linked in through:
                    frontier.append(linked)
    return tuple(found)[given:]


def distance(starts: Items, goals: Items, links: Links) -> int:
    wanted, seen, frontier, steps = set(goals), set(starts), set(starts), 0
    while frontier and wanted.isdisjoint(frontier):
        frontier = {linked for row in frontier for linked in links[row]} - seen
        seen |= frontier
        steps += 1
    return steps if frontier else UNREACHABLE


def without(items: Items, item: Any) -> Items:
    if item not in items:
        raise PlayError("This takes something out of a list that does not hold it.")
    place = items.index(item)
    return items[:place] + items[place + 1 :]
