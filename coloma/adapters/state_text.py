"""A state as lines of `name = value`, each name being a rule expression where it can be."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from coloma.engine import Engine, Point, Values
from coloma.language.variables import GAME, PLAYERS, Variable


def named_slots(engine: Engine, players: int, variable: Variable) -> Iterator[tuple[int, str]]:
    for number, slot in enumerate(engine.places(variable, players)):
        if variable.owner == GAME:
            yield slot, variable.name
        elif variable.owner == PLAYERS:
            yield slot, f"players[{number}].{variable.name}"
        else:
            row = engine.words.tables[variable.owner].ids[number]
            yield slot, f"{variable.owner}.{row}.{variable.name}"


def written_at(point: Point) -> str:
    return f"{Path(point.at.file).name}:{point.at.line}"


class StateText:
    def __init__(self, engine: Engine, players: int) -> None:
        self._plain = engine.words.plain
        self._slots = [
            (slot, name, variable.type)
            for variable in engine.rules.variables
            for slot, name in named_slots(engine, players, variable)
        ]
        self._empty = engine.start(players, 0)
        for slot, _, type_ in self._slots:
            self._empty[slot] = () if type_.item else None

    def lines(self, slots: Values, before: Values | None = None) -> list[str]:
        """What differs from `before`, or else everything that is not none or an empty list."""
        before = before or self._empty
        return [
            f"{name} = {self._plain(slots[slot], type_)}"
            for slot, name, type_ in self._slots
            if slots[slot] != before[slot]
        ]
