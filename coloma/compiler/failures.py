"""The few functions that compiled rules call, and how their failures become rule errors."""

from __future__ import annotations

import traceback
from typing import Any, NoReturn

from coloma.document import limits
from coloma.document.errors import Location, RulesError, error
from coloma.language.builtins import PlayError, too_long
from coloma.language.variables import Variable

Items = tuple[Any, ...]

LOCATIONS = "rule locations"
"""In compiled rules, line n stands for item n of the global of this name."""


class UnmetError(PlayError):
    """A requirement failed: routine while trying a move out, a fault in real play."""

    def __str__(self) -> str:
        cause = "This requirement failed, and no choice could have avoided it."
        return f"{cause} {self.args[0]}".strip()


class OutOfFuelError(PlayError):
    pass


_CAUSES: dict[type[Exception], str] = {
    ZeroDivisionError: "This divides by zero.",
    IndexError: "This asks for an item that the list does not have.",
    TypeError: "This uses a player or a row that is none.",
    ValueError: "This asks for the least or the most of an empty list.",
    RecursionError: "This rule keeps calling on itself.",
}
FAILURES: tuple[type[Exception], ...] = (PlayError, *_CAUSES)


def rules_error(problem: Exception) -> RulesError:
    if type(problem) is ValueError and "remove" in str(problem):
        return error(running(problem), "This takes something out of a list that does not hold it.")
    if isinstance(problem, OutOfFuelError):
        return error(running(problem), str(problem), "out of fuel")
    return error(running(problem), _CAUSES.get(type(problem), str(problem)))


def running(problem: Exception) -> Location:
    """The innermost rule that was running. Anything else is our own bug, and is re-raised."""
    at: Location | None = None
    for frame, line in traceback.walk_tb(problem.__traceback__):
        if LOCATIONS in frame.f_globals:
            at = frame.f_globals[LOCATIONS][line]
    if at is None:
        raise problem
    return at


def unmet(because: str) -> NoReturn:
    raise UnmetError(because)


def endless() -> NoReturn:
    steps = f"{limits.STEPS_PER_MOVE:,} steps"
    raise OutOfFuelError(
        f"This seems to loop for ever, or to do too much: {steps} and no decision."
    )


def refund(s: list[Any], places: tuple[slice, ...], overcharge: int) -> int:
    """What was paid for items that the lists in these places do not have, less this work."""
    lengths = [len(items) for place in places for items in s[place]]
    missing = max(limits.LIST_ITEMS - max(lengths, default=0), 0)
    return overcharge * missing // limits.LIST_ITEMS - len(lengths) // 20


def out_of_bounds(variable: Variable, value: int) -> NoReturn:
    bound = f"min of {variable.low:,}" if value < variable.low else f"max of {variable.high:,}"
    raise PlayError(f"This would make '{variable.name}' {value:,}, past its {bound}.")


def not_too_bulky(lists: Items) -> Items:
    """Lists in lists may share their items, and so be far larger than they took to make."""
    pending, items = [lists], 0
    for one in pending:
        if (items := items + len(one)) > limits.LIST_ITEMS:
            too_long()
        if one and type(one[0]) is tuple:
            pending += one
    return lists
