"""Count every way through a run of small draws, such as dice whose totals overlap.

Ways that agree on all that later draws can depend on are counted together, so the work grows
with the length of the run, where trial and error would grow with the number of ways.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from coloma.engine.knowledge.seating import TooMuchCountingError

_MOST_IN_A_LINK, _MOST_IN_ALL = 50_000, 400_000


class Link(NamedTuple):
    choices: Sequence[Any]
    holds: Callable[[Any, list[Any]], bool]
    """Writes what follows from a choice into a world, and says if that fits what is known."""
    carried: Sequence[int]
    """The places in a world that are written by now and that later links read."""


class Chain:
    def __init__(self, links: Sequence[Link], world: list[Any]) -> None:
        self._ways: list[dict[Any, list[tuple[int, Any, Any]]]] = []
        """For each link and what it carries on: how many ways, from what, and by which choice."""
        counts: dict[tuple[Any, ...], int] = {(): 1}
        carried: Sequence[int] = ()
        work = 0
        for link in links:
            work += (more := len(counts) * len(link.choices))
            if more > _MOST_IN_A_LINK or work > _MOST_IN_ALL:
                raise TooMuchCountingError
            self._ways.append({})
            ways = self._ways[-1]
            for before, count in counts.items():
                for place, value in zip(carried, before, strict=True):
                    world[place] = value
                for choice in link.choices:
                    if link.holds(choice, world):
                        after = tuple([world[place] for place in link.carried])
                        ways.setdefault(after, []).append((count, before, choice))
            counts = {after: sum(way[0] for way in found) for after, found in ways.items()}
            carried = link.carried
        self.is_possible = bool(counts)

    def draw(self, random: Random) -> list[Any]:
        """A choice for each link. Every run that fits is as likely as any other."""
        after, choices = (), []
        for ways in reversed(self._ways):
            lot = random.randrange(sum(way[0] for way in ways[after]))
            _, after, choice = next(way for way in ways[after] if (lot := lot - way[0]) < 0)
            choices.append(choice)
        return choices[::-1]
