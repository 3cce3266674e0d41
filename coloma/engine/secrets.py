"""What a seat may see, which follows from the declared state."""

from __future__ import annotations

from typing import Any, NamedTuple

from coloma.compiler.layout import DICE, SEATED, Layout, Slots
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import HIDDEN
from coloma.loading.origin import Rules


class Spot(NamedTuple):
    """One slot that a seat cannot see."""

    variable: Variable
    owner: int
    slot: int


class Secrets:
    def __init__(self, rules: Rules, layout: Layout) -> None:
        self.rules, self.layout = rules, layout
        self._pools: dict[tuple[int, int | None], list[list[Spot]]] = {}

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
