"""What a seat may see, and guesses at the rest. Both follow from the declared state."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from coloma.engine import dice
from coloma.engine.actions import Action
from coloma.engine.emitter import compile_terms
from coloma.engine.layout import DICE, SEATED, Slots
from coloma.engine.machine import Machine
from coloma.engine.program import Position
from coloma.spec.errors import error
from coloma.spec.types import FLAG, NUMBER, PLAYER
from coloma.spec.variables import GAME, PLAYERS, Variable
from coloma.spec.vocabulary import HIDDEN

_ATTEMPTS = 300


class Spot(NamedTuple):
    """One slot that a seat cannot see."""

    variable: Variable
    owner: int
    slot: int


class Secrets:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.layout, self.rules = machine, machine.layout, machine.rules
        self._pools: dict[tuple[int, int | None], list[list[Spot]]] = {}
        self._fits: dict[Variable, Callable[..., Any]] = {}
        for variable in self.rules.variables:
            if variable.fits:
                owner, test = variable.fits
                at = variable.declared.at
                [fits] = compile_terms(self.rules.words, self.layout, [owner], [test], at)
                self._fits[variable] = fits

    def pools(self, players: int, seat: int | None) -> list[list[Spot]]:
        """The unseen slots, grouped so that a piece could be anywhere within its group."""
        if (players, seat) not in self._pools:
            pools: dict[object, list[Spot]] = {}
            for variable in self.rules.variables:
                pile = variable.drawn_from or variable
                for owner, slot in enumerate(self.layout.span(variable, players)):
                    if variable.seen_by == "nobody" or (variable.hidden and owner != seat):
                        shared = pile.type.item and (pile.owner == GAME or pile.seen_by == "owner")
                        key = pile, None if shared else owner
                        pools.setdefault(key, []).append(Spot(variable, owner, slot))
            self._pools[players, seat] = list(pools.values())
        return self._pools[players, seat]

    def masked(self, slots: Slots, seat: int | None) -> Slots:
        """Everyone can tell how long a hidden list is, and whether a hidden value is none."""
        masked = slots[:]
        masked[DICE] = 0
        for pool in self.pools(len(slots[SEATED]), seat):
            for spot in pool:
                if (value := slots[spot.slot]) is not None:
                    masked[spot.slot] = (
                        (HIDDEN,) * len(value) if spot.variable.type.item else HIDDEN
                    )
        return masked

    def view(self, slots: Slots, seat: int) -> dict[str, Any]:
        words, masked = self.rules.words, self.masked(slots, seat)

        def values(owner: str, number: int) -> dict[str, Any]:
            return {
                name: words.plain(masked[self.layout.first[variable] + number], variable.type)
                for name, variable in words.variables[owner].items()
            }

        return {
            "game": values(GAME, 0),
            "players": [values(PLAYERS, player) for player in slots[SEATED]],
            "tables": {
                name: {row: values(name, number) for number, row in enumerate(table.ids)}
                for name, table in words.tables.items()
                if words.variables.get(name)
            },
        }

    def sample(
        self, slots: Slots, at: Position, actions: list[Action], seat: int, seed: int
    ) -> tuple[Slots, list[Action]]:
        """Draw everything that the seat cannot see anew, until it agrees with what it can."""
        point = self.machine.points[at[0]]
        player = at[point.player] if actions else None
        chosen = self._openly_chosen(at)
        shuffler = random.Random(dice.seeded(seed, "sample"))
        for _ in range(_ATTEMPTS):
            guess = slots[:]
            guess[DICE] = shuffler.getrandbits(64)
            pools = self.pools(len(slots[SEATED]), seat)
            if not all(self._redraw(guess, pool, player, chosen, shuffler) for pool in pools):
                continue
            if not actions:
                return guess, actions
            offered = self.machine.legal_actions(guess, at)
            if offered == actions if player == seat else offered:
                return guess, offered
        raise error(point.at, "No guess at the hidden state agrees with what this seat can see.")

    def _openly_chosen(self, at: Position) -> list[tuple[frozenset[str], Any]]:
        """Pieces that the acting player has named, and that play has yet to move."""
        chosen = []
        while at:
            for local, value in zip(self.machine.points[at[0]].names, at[2:], strict=True):
                if local.taken_from:
                    chosen.append((local.taken_from, (local.type, value)))
            at = at[1]
        return chosen

    def _redraw(
        self,
        guess: Slots,
        pool: list[Spot],
        player: int | None,
        chosen: list[tuple[frozenset[str], Any]],
        shuffler: random.Random,
    ) -> bool:
        if not (pool[0].variable.drawn_from or pool[0].variable).type.item:
            return self._redraw_alone(guess, pool[0], shuffler)
        pieces: list[Any] = []
        hands: dict[object, list[tuple[Spot, list[Any], int]]] = {}
        for spot in pool:
            variable, value = spot.variable, guess[spot.slot]
            held = list(value) if variable.type.item else [value] * (value is not None)
            staying = []
            if variable.owner != PLAYERS or spot.owner == player:
                for origin, (type_, piece) in chosen:
                    if variable.key in origin and type_ == variable.type.item and piece in held:
                        staying.append(held.pop(held.index(piece)))
            pieces += held
            hands.setdefault((variable.owner, spot.owner), []).append((spot, staying, len(held)))
        pieces.sort()  # So that the true order leaves no trace.
        return all(self._deal(guess, hand, pieces, shuffler) for hand in hands.values())

    def _deal(
        self,
        guess: Slots,
        hand: list[tuple[Spot, list[Any], int]],
        pieces: list[Any],
        shuffler: random.Random,
    ) -> bool:
        """Give one owner's slots their pieces, taking them out of `pieces`."""
        last = sum(count for _, _, count in hand) == len(pieces)
        for _ in range(_ATTEMPTS // 10 if last else _ATTEMPTS):
            shuffler.shuffle(pieces)
            dealt = 0
            for spot, staying, count in hand:
                held = (*staying, *pieces[dealt : dealt + count])
                guess[spot.slot] = held if spot.variable.type.item else next(iter(held), None)
                dealt += count
            if all(self._fit(guess, spot) for spot, _, _ in hand):
                del pieces[:dealt]
                return True
        return False

    def _redraw_alone(self, guess: Slots, spot: Spot, shuffler: random.Random) -> bool:
        variable = spot.variable
        if guess[spot.slot] is None:
            return True
        values: Any = (False, True) if variable.type == FLAG else guess[SEATED]
        if variable.type == NUMBER:
            values = range(variable.low, variable.high + 1)
        elif variable.type not in (FLAG, PLAYER):
            values = range(len(self.rules.words.tables[variable.type.table].ids))
        for _ in range(_ATTEMPTS):
            guess[spot.slot] = shuffler.choice(values)
            if self._fit(guess, spot):
                return True
        return False

    def _fit(self, guess: Slots, spot: Spot) -> bool:
        fits = self._fits.get(spot.variable)
        return fits is None or bool(fits(guess, spot.owner))
