"""A state as lines of `name = value`, each name being a rule expression where it can be."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from coloma.engine import Engine, Point, Values, path_to
from coloma.language.variables import Variable


def named_slots(engine: Engine, players: int, variable: Variable) -> Iterator[tuple[int, str]]:
    for number, slot in enumerate(engine.places(variable, players)):
        yield slot, path_to(engine.words, variable, number)


def homes_of_steps(engine: Engine) -> dict[object, str]:
    """For each place in the rules, the verb, reaction or row that it is written in."""
    document = engine.rules.document
    return {
        node.at[:3]: name
        for section in ("verbs", "reactions", *engine.words.tables)
        for name, entry in document.section(section).items()
        for node in entry.walk()
    }


def decision_name(point: Point, homes: dict[object, str]) -> str:
    """By ids alone, so that it stays the same when lines move."""
    options = (offer.option for offer in point.offers)
    ids = [o.kind.name or " ".join(local.name for local, _ in o.picks) for o in options]
    return f"{homes.get(point.at[:3], 'play')}: {'/'.join(ids[:3])}"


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
