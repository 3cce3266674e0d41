"""Draw anew everything that a seat cannot see."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from coloma.compiler.layout import DICE, SEATED, Slots
from coloma.compiler.program import Position, compile_term
from coloma.document.errors import error
from coloma.engine import dice
from coloma.engine.actions import Action
from coloma.engine.machine import Machine
from coloma.engine.secrets import Secrets, Spot
from coloma.language.types import FLAG, NUMBER, PLAYER
from coloma.language.variables import PLAYERS, Variable

_ATTEMPTS, _DEALS = 300, 14
_NO_GUESS = "No guess at the hidden state agrees with what this seat can see."

Named = list[tuple[frozenset[str], Any, Any]]
"""Pieces that play has named but has yet to move: the state each came from, its type, and it."""


class _Pool(NamedTuple):
    spots: list[Spot]
    lists: list[int]
    """The slots, if all hold lists of which nothing is known but their length."""
    keys: frozenset[str]


class Sampler:
    def __init__(self, machine: Machine, secrets: Secrets) -> None:
        self.machine, self.secrets, self.words = machine, secrets, machine.rules.words
        self._pools: dict[tuple[int, int], list[_Pool]] = {}
        self._fits: dict[Variable, Callable[..., Any]] = {}
        for variable in machine.rules.variables:
            if variable.fits:
                (owner, test), at = variable.fits, variable.declared.at
                self._fits[variable] = compile_term(self.words, machine.layout, [owner], test, at)

    def sample(
        self, slots: Slots, at: Position, actions: list[Action], seat: int, seed: int
    ) -> tuple[Slots, list[Action]]:
        """Guess until the guess agrees with what the seat can see, its own actions included."""
        machine, future = self.machine, dice.seeded(seed, "sample")
        point, pools = machine.points[at[0]], self._pools_of(slots, seat)
        if not pools:
            guess = slots[:]
            guess[DICE] = future
            return guess, actions
        player = at[point.player] if actions else None
        named, chance = self._named(at), random.Random(future)
        pinned = frozenset[str]().union(*[origin for origin, _, _ in named])
        by_lot = partial(next, iter(chance.random, None))
        for _ in range(_ATTEMPTS):
            guess = slots[:]
            guess[DICE] = chance.getrandbits(64)
            for pool in pools:
                if pool.lists and pinned.isdisjoint(pool.keys):
                    _reshuffle(guess, pool.lists, by_lot)
                elif not self._redraw(guess, pool.spots, player, named, chance):
                    break
            else:
                if not actions or (not point.reads_hidden and machine.look.callers_safe(at)):
                    return guess, actions
                offered = machine.legal_actions(guess, at)
                if offered == actions if player == seat else offered:
                    return guess, offered
        raise error(point.at, _NO_GUESS)

    def _pools_of(self, slots: Slots, seat: int) -> list[_Pool]:
        players = len(slots[SEATED])
        if (players, seat) not in self._pools:
            pools = self._pools[players, seat] = []
            for spots in self.secrets.pools(slots, seat):
                plain = all(s.variable.type.item and not s.variable.fits for s in spots)
                keys = frozenset(spot.variable.key for spot in spots)
                # Those with a constraint are dealt first, while there is most to pick from.
                spots = sorted(spots, key=lambda spot: not spot.variable.fits)
                pools.append(_Pool(spots, [spot.slot for spot in spots] * plain, keys))
        return self._pools[players, seat]

    def _named(self, at: Position) -> Named:
        named: Named = []
        while at:
            for local, value in zip(self.machine.points[at[0]].names, at[2:], strict=True):
                if local.taken_from and local.type.item:
                    named += [(local.taken_from, local.type.item, piece) for piece in value]
                elif local.taken_from:
                    named.append((local.taken_from, local.type, value))
            at = at[1]
        return named

    def _redraw(
        self,
        guess: Slots,
        pool: list[Spot],
        player: int | None,
        named: Named,
        chance: random.Random,
    ) -> bool:
        if not (pool[0].variable.drawn_from or pool[0].variable).type.item:
            return self._redraw_alone(guess, pool[0], chance)
        pieces: list[Any] = []
        hands: dict[object, list[tuple[Spot, list[Any], int]]] = {}
        for spot in pool:
            variable, value = spot.variable, guess[spot.slot]
            held = list(value) if variable.type.item else [value] * (value is not None)
            staying = []
            if variable.owner != PLAYERS or spot.owner == player:
                for origin, type_, piece in named:
                    if variable.key in origin and type_ == variable.type.item and piece in held:
                        staying.append(held.pop(held.index(piece)))
            pieces += held
            hands.setdefault((variable.owner, spot.owner), []).append((spot, staying, len(held)))
        pieces.sort()  # So that the true order leaves no trace.
        order, patience = list(hands.values()), _ATTEMPTS
        for _ in range(_DEALS):
            left = pieces[:]
            failed = next(
                (h for h in order if not self._deal(guess, h, left, patience, chance)), None
            )
            if failed is None:
                return True
            # A hand that is hard to fit goes first next time, while there is most to pick from.
            order = [failed, *(hand for hand in order if hand is not failed)]
            patience += patience // 2
        raise error(self.machine.rules.document["state"].start, _NO_GUESS)

    def _deal(
        self,
        guess: Slots,
        hand: list[tuple[Spot, list[Any], int]],
        pieces: list[Any],
        patience: int,
        chance: random.Random,
    ) -> bool:
        """Give one owner's slots their pieces, taking them out of `pieces`."""
        size = sum(count for _, _, count in hand)
        for _ in range(_ATTEMPTS // 10 if size == len(pieces) else patience):
            drawn, dealt = chance.sample(pieces, size), 0
            for spot, staying, count in hand:
                held = (*staying, *drawn[dealt : dealt + count])
                guess[spot.slot] = held if spot.variable.type.item else next(iter(held), None)
                dealt += count
            if all(self._fit(guess, spot) for spot, _, _ in hand):
                for piece in drawn:
                    pieces.remove(piece)
                return True
        return False

    def _redraw_alone(self, guess: Slots, spot: Spot, chance: random.Random) -> bool:
        variable = spot.variable
        if guess[spot.slot] is None:
            return True
        if variable.type.kind == "amounts":
            for _ in range(_ATTEMPTS * len(variable.ranges) + 1):
                guess[spot.slot] = tuple(chance.randint(a, b) for _, a, b in variable.ranges)
                if self._fit(guess, spot):
                    return True
            return False
        values: Any = (False, True) if variable.type == FLAG else guess[SEATED]
        if variable.type == NUMBER:
            values = range(variable.low, variable.high + 1)
        elif variable.type not in (FLAG, PLAYER):
            values = range(len(self.words.tables[variable.type.table].ids))
        for _ in range(_ATTEMPTS):
            guess[spot.slot] = chance.choice(values)
            if self._fit(guess, spot):
                return True
        return False

    def _fit(self, guess: Slots, spot: Spot) -> bool:
        fits = self._fits.get(spot.variable)
        return fits is None or bool(fits(guess, spot.owner))


def _reshuffle(guess: Slots, slots: list[int], by_lot: Callable[[Any], Any]) -> None:
    pieces: list[Any] = []
    for slot in slots:
        pieces += guess[slot]
    pieces.sort()  # So that the true order leaves no trace.
    pieces.sort(key=by_lot)
    dealt = 0
    for slot in slots:
        guess[slot] = tuple(pieces[dealt : (dealt := dealt + len(guess[slot]))])
