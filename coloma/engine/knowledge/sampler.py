"""Turn the worlds that a belief allows into whole states."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any

from coloma.compiler.program import Position
from coloma.document.errors import RulesError
from coloma.engine.knowledge.belief import Belief
from coloma.engine.knowledge.dealer import Dealer
from coloma.engine.knowledge.follower import Follower
from coloma.engine.knowledge.symbols import FAILED, Symbol
from coloma.engine.machine import Machine, Pause
from coloma.language import steps

_DEALS, _DEALS_FOR_THE_ORDER = 300, 30
_PATIENCE, _PATIENCE_ON_TRIAL = 2_000_000, 100_000
"""How many values a search may work out."""

Sample = tuple[Pause, dict[Any, Any]]
"""A state, and the new values of the names that were unsure."""


@dataclass(frozen=True)
class _Order:
    edition: object
    wanted: tuple[Symbol, ...]
    belief: Belief = field(compare=False)


@lru_cache(maxsize=32)
def _dealer(order: _Order) -> Dealer:
    """Most moves teach a seat nothing, so its last dealer still does."""
    return Dealer(order.belief, order.wanted)


class Sampler:
    """For one seat at one point of play."""

    def __init__(self, machine: Machine, follower: Follower) -> None:
        self._machine, self._followed = machine, follower.script.machine
        follower = follower.copy()
        sight, (_, at, actions, player, _) = follower.sight, follower.pause
        point = machine.points[at[0]]
        self._own, self._fewest = player == follower.seat, 2 if point.automatic else 1
        self._lists_again = bool(actions) and (
            bool(sight.names)
            or (bool(sight.slots) and (point.reads_hidden or not machine.look.callers_safe(at)))
        )
        if self._lists_again and not self._own and isinstance(point.step, steps.Decision):
            follower.see_that_there_is_a_move(point.step)
        follower.see_what_fits()
        sight.belief.tidy(sight.slots, sight.names)
        self._slots, self._names = list(sight.slots), list(sight.names)
        wanted = [*sight.slots.values(), *sight.names.values()]
        self._dealer = _dealer(_Order(sight.belief.edition, tuple(wanted), sight.belief))
        self.is_sure = not wanted
        self._is_quick: bool | None = self._dealer.is_sure or None

    def is_quick(self, true: Pause) -> bool:
        """Whether a short search does. Its seed is fixed, so no sample depends on another."""
        if self._is_quick is None:
            self._is_quick = bool(self.sample(true, Random(0), _PATIENCE_ON_TRIAL))
        return self._is_quick

    def sample(self, true: Pause, random: Random, patience: int = _PATIENCE) -> Sample | None:
        """The truth gives only what the seat is sure of. None if no world was found."""
        for tried, (slots, at, names) in enumerate(self._worlds(true, random, patience)):
            actions = true[2]
            if self._lists_again:
                try:
                    actions = self._machine.legal_actions(slots, at)
                except RulesError:
                    continue
                if self._own and actions != true[2]:
                    if tried < _DEALS_FOR_THE_ORDER or sorted(actions) != sorted(true[2]):
                        continue
                elif len(actions) < self._fewest:
                    continue
            return (slots, at, actions, true[3], ""), names
        return None

    def _worlds(
        self, true: Pause, random: Random, patience: int
    ) -> Iterator[tuple[Any, Position, Any]]:
        for _ in range(_DEALS):
            if (values := self._dealer.deal(random, patience)) is None:
                return
            slots = true[0][:]
            for slot, value in zip(self._slots, values, strict=False):
                if value is FAILED:
                    break
                slots[slot] = value
            else:
                if not self._names:
                    yield slots, true[1], {}
                    continue
                names = dict(zip(self._names, values[len(self._slots) :], strict=True))
                yield slots, self._renamed(true[1], names), names

    def _renamed(self, at: Position, names: dict[Any, Any]) -> Position:
        """A name that an outer run of the same rules has too is known there, and stays."""
        if at is None or not names:
            return at
        loops, point = self._followed.loops, self._followed.points[at[0]]
        keys = [loops.get(name, name) for name in point.names]
        outer = self._renamed(at[1], {name: names[name] for name in names.keys() - keys})
        return at[0], outer, *map(names.get, keys, at[2:])
