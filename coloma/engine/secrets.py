"""What a seat may see, which follows from the declared state."""

from __future__ import annotations

from typing import Any, NamedTuple

from coloma.compiler.layout import DICE, SEATED, Layout, Slots
from coloma.compiler.program import compile_term
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import HIDDEN, Vocabulary
from coloma.loading.origin import Rules


class Spot(NamedTuple):
    """One slot that a seat cannot see."""

    variable: Variable
    owner: int
    slot: int


class Secrets:
    def __init__(self, rules: Rules, layout: Layout) -> None:
        self.rules, self.layout = rules, layout
        self._hidden = [variable for variable in rules.variables if variable.hidden]
        self._audiences = {
            v: compile_term(rules.words, layout, v.audience[:1], v.audience[1], v.declared.at)
            for v in self._hidden
            if v.audience
        }
        self._changing = any(v.audience[1].reads - {PLAYERS} for v in self._hidden if v.audience)
        self._unseen: dict[tuple[int, int | None], dict[int, Spot]] = {}

    def unseen(self, slots: Slots, seat: int | None) -> dict[int, Spot]:
        """The slots that a seat, or else an onlooker, may not look at."""
        key = len(slots[SEATED]), seat
        if self._changing or (found := self._unseen.get(key)) is None:
            found = self._unseen[key] = {
                slot: Spot(variable, owner, slot)
                for variable in self._hidden
                for owner, slot in enumerate(self.layout.span(variable, key[0]))
                if seat is None or seat not in self._audience(variable, owner, slots)
            }
        return found

    def _audience(self, variable: Variable, owner: int, slots: Slots) -> Any:
        if variable.audience:
            return self._audiences[variable](slots, owner)
        return (owner,) if variable.seen_by == "owner" else ()

    def masked(self, slots: Slots, seat: int | None) -> Slots:
        """Everyone can tell how long a hidden list is, and whether a hidden value is none."""
        masked = slots[:]
        masked[DICE] = 0
        for slot in self.unseen(slots, seat):
            if (value := slots[slot]) is not None:
                masked[slot] = (HIDDEN,) * len(value) if isinstance(value, tuple) else HIDDEN
        return masked

    def view(self, masked: Slots) -> dict[str, Any]:
        words = self.rules.words

        def values(owner: str, number: int) -> dict[str, Any]:
            return {
                name: words.plain(masked[self.layout.first[variable] + number], variable.type)
                for name, variable in words.variables[owner].items()
            }

        return {
            "game": values(GAME, 0),
            "players": [values(PLAYERS, player) for player in masked[SEATED]],
            "tables": {
                name: {row: values(name, number) for number, row in enumerate(table.ids)}
                for name, table in words.tables.items()
                if words.variables.get(name)
            },
        }

    def named(self, lists: dict[int, tuple[Any, ...]], slots: Slots) -> dict[str, Any]:
        """Some hidden lists as plain data, each under the expression that reads it."""
        words, found = self.rules.words, {}
        for variable, owner, slot in self.unseen(slots, None).values():
            if (
                slot in lists
                and variable.name in words.variables[variable.owner]
                and variable.type.item
            ):
                found[path_to(words, variable, owner)] = words.plain(lists[slot], variable.type)
        return found


def path_to(words: Vocabulary, variable: Variable, owner: int) -> str:
    if variable.owner == GAME:
        return variable.name
    if variable.owner == PLAYERS:
        return f"players[{owner}].{variable.name}"
    return f"{variable.owner}.{words.tables[variable.owner].ids[owner]}.{variable.name}"
