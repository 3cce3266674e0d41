"""A variant in the making: its faults, what it changes, and its game."""

from __future__ import annotations

import warnings
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from coloma.authoring.checking import check
from coloma.authoring.writing import entry
from coloma.document.errors import Fault, RulesError, VariantWarning
from coloma.engine import Game, rules_of
from coloma.english.differences import differences
from coloma.loading.origin import Origin, Rules
from coloma.playable.form import numbers_of, with_number
from coloma.table.messages import Message

_FILE = Path("variant.yaml")


class Checked(NamedTuple):
    text: str
    game: Game | None
    faults: list[Fault]
    """Only warnings, if there is a game."""


class Drafting:
    """The variant is laid over the book's own game, whose rules are `base`."""

    def __init__(self, origin: Origin, base: Rules) -> None:
        self.origin, self.base = origin, base
        self.numbers = list(numbers_of(base))
        self._last: Checked | None = None

    def form(self) -> Message:
        blank = entry("variant", "My variant") + entry("game", self.base.document["game"].text)
        boxes = [
            {"group": n.group, "row": n.row, "id": n.cell[:-1], "label": n.label, "value": n.value}
            for n in self.numbers
        ]
        return {"blank": blank, "boxes": boxes}

    def with_number(self, text: str, box: int, value: int) -> str:
        return with_number(text, str(_FILE), self.numbers[box], value)

    def checked(self, text: str) -> Checked:
        """As `coloma check` would."""
        if self._last is None or self._last.text != text:
            texts = replace(self.origin.texts, variants={_FILE: text})
            origin = Origin(self.origin.game, (*self.origin.variants, _FILE), texts)
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", VariantWarning)
                try:
                    game, found = check(origin)
                except RulesError as problem:
                    self._last = Checked(text, None, list(problem.faults))
                    return self._last
            found += [w.message.fault for w in caught if isinstance(w.message, VariantWarning)]
            own = [fault for fault in dict.fromkeys(found) if fault.at.file == str(_FILE)]
            self._last = Checked(text, game, own)
        return self._last

    def report(self, text: str) -> Message:
        _, game, faults = self.checked(text)
        report: Message = {"faults": list(map(_placed, faults)), "sound": None}
        if game:
            rules = rules_of(game)
            values = {number.key: number.value for number in numbers_of(rules)}
            report["sound"] = {
                "name": str(rules.document.option("variants")[-1]),
                "changes": list(map(str, differences(self.base, rules))),
                "values": [values.get(number.key) for number in self.numbers],
                "players": list(game.player_counts),
            }
        return report


def _placed(fault: Fault) -> Message:
    """A fault in one of the game's own files has no line in the variant."""
    if fault.at.file != str(_FILE):
        return {"line": None, "column": 1, "text": str(fault)}
    return {"line": fault.at.line, "column": fault.at.column, "text": fault.cause}
