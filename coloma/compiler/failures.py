"""How compiled rules fail, and how a failure becomes a rule error that names its place."""

from __future__ import annotations

import traceback
from typing import Any, NoReturn

from coloma.document import limits
from coloma.document.errors import Location, RulesError, error
from coloma.language import builtins
from coloma.language.builtins import CAUSES, PlayError, too_long

Items = tuple[Any, ...]

LOCATIONS = "rule locations"
"""In compiled rules, line n stands for item n of the global of this name."""


class UnmetError(PlayError):
    """A requirement failed: routine while trying a move out, a fault in real play."""

    def __str__(self) -> str:
        failed = f"This requirement failed. {self.args[0]}".strip()
        tried = f"the {limits.OUTCOMES_TRIED} combinations of chance that looking ahead tries"
        return f"{failed} Either no choice in this turn can avoid it, or it lies beyond {tried}."


class OutOfFuelError(PlayError):
    """The step limit was reached."""


FAILURES = builtins.FAILURES


def rules_error(problem: Exception) -> RulesError:
    if isinstance(problem, OutOfFuelError):
        return error(running(problem), str(problem), "out of fuel")
    return error(running(problem), CAUSES.get(type(problem), str(problem)))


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


def no_items() -> NoReturn:
    raise PlayError("This asks for the least or the most of an empty list.")


def out_of_bounds(name: str, value: int, low: int | None, high: int | None) -> NoReturn:
    bound = f"min of {low:,}" if low is not None and value < low else f"max of {high:,}"
    raise PlayError(f"This would make '{name}' {value:,}, past its {bound}.")


def not_too_bulky(lists: Items) -> Items:
    """Lists in lists may share their items, and so be far larger than they took to make."""
    pending, items = [lists], 0
    for one in pending:
        if (items := items + len(one)) > limits.LIST_ITEMS:
            too_long()
        if one and type(one[0]) is tuple:
            pending += one
    return lists
