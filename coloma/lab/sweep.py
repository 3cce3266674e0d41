"""The same rules with one number set to each of several values."""

from __future__ import annotations

import re
from typing import NamedTuple

from coloma.document.errors import Faults, Location, RulesError, suggest
from coloma.document.merge import with_variant
from coloma.document.nodes import Node, kind_of, located
from coloma.document.overlay import Overlay
from coloma.engine import Game, rules_of
from coloma.loading.origin import Rules
from coloma.system.collector import resting

MOST_VALUES = 25
_NUMBER = r"\s*(-?[0-9]{1,9})\s*"
_HERE = Location("--sweep")


class Sweep(NamedTuple):
    path: str
    values: list[int]

    @classmethod
    def parse(cls, text: str) -> Sweep:
        """`PATH=1..5`, `PATH=0..20:5` or `PATH=1,2,4`. Raises `ValueError` for anything else."""
        path, _, written = text.partition("=")
        values: range | list[int]
        if span := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::\s*([1-9][0-9]{{0,8}}))?", written):
            values = range(int(span[1]), int(span[2]) + 1, int(span[3] or 1))
        elif re.fullmatch(rf"{_NUMBER}(,{_NUMBER})*", written):
            values = sorted(set(map(int, written.split(","))))
        else:
            raise ValueError("Write a sweep as PATH=1..5, PATH=0..20:5 or PATH=1,2,4.")
        if not 2 <= len(values) <= MOST_VALUES:
            raise ValueError(f"A sweep takes 2 to {MOST_VALUES} values, not {len(values):,}.")
        return cls(path.strip(), list(values))

    def games(self, game: Game) -> list[Game]:
        """Raises `ValueError` if the path does not lead to a number that can take each value."""
        return [self._game(rules_of(game).document, value) for value in self.values]

    def _game(self, document: Node, value: int) -> Game:
        variant = _changed(document, self.path.split("."), value, "the rules", whole=False)
        return varied(document, variant, f"{self.path} = {value}")


@resting()
def varied(document: Node, variant: Node, name: str) -> Game:
    """Raises `ValueError` if the rules would be faulty."""
    variant.value["variant"] = located(name, _HERE)
    try:
        changed = with_variant(document, variant, Overlay(faults := Faults()))
        faults.check()
        return Game(Rules(changed))
    except RulesError as problem:
        raise ValueError(f"The rules do not allow {name}.\n{problem}") from None


def _changed(node: Node, keys: list[str], value: int, name: str, whole: bool) -> Node:
    """What a variant would write: only the changed key of a map, but the whole of a list."""
    if not keys:
        if type(node.value) is not int:
            raise ValueError(f"A sweep changes a number, but {name} is {kind_of(node.value)}.")
        return Node(value, node.at, node.key_at)
    is_list = isinstance(node.value, list)
    entries = node.value if isinstance(node.value, dict) else {}
    entries = {str(n): item for n, item in enumerate(node.value, 1)} if is_list else entries
    key = keys[0]
    if key not in entries:
        hint = f" Its items count from 1 to {len(entries)}." if is_list else suggest(key, entries)
        raise ValueError(f"There is no '{key}' in {name}.{hint}")
    change = {key: _changed(entries[key], keys[1:], value, f"'{key}'", whole or is_list)}
    kept = entries | change if whole or is_list else change
    return Node(list(kept.values()) if is_list else kept, node.at, node.key_at)
