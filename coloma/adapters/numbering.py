"""Numbers and names for chance outcomes and actions that hold in every state of a game."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from coloma.document import limits
from coloma.engine import Engine
from coloma.language import steps
from coloma.language.types import FLAG, NUMBER, PLAYER, Type


class Outcomes:
    """Each row, player, flag and fixed number that chance can pick has an id of its own.

    Numbers that are worked out during play cannot be listed beforehand, so they go by rank.
    """

    def __init__(self, engine: Engine, players: int) -> None:
        words = engine.words
        chances = [p.step for p in engine.points if isinstance(p.step, steps.Chance)]
        found: set[tuple[Type, Any]] = set()
        for step in chances:
            type_ = step.local.type
            if step.items.constant:
                values = step.items.data
            elif type_ in (NUMBER, FLAG):
                values = (False, True) if type_ == FLAG else ()
            else:
                size = players if type_ == PLAYER else len(words.tables[type_.table].ids)
                values = [*range(size), None]
            found.update((type_, value) for value in values)
        ordered = sorted(found, key=lambda key: (key[1] is None, str(key[0]), key[1] or 0))
        self._ids = {key: number for number, key in enumerate(ordered)}
        self._names = [
            f"{type_.table or type_.kind} {words.plain(v, type_)}" for type_, v in ordered
        ]
        self.count = len(ordered) + limits.LIST_ITEMS * any(map(_by_rank, chances))

    def ids(self, step: steps.Chance, offered: Sequence[Any]) -> list[int]:
        if _by_rank(step):
            ranks = {value: n for n, value in enumerate(sorted(set(offered)), len(self._ids))}
            return [ranks[value] for value in offered]
        return [self._ids[step.local.type, value] for value in offered]

    def name(self, outcome: int) -> str:
        rank = outcome - len(self._names)
        return self._names[outcome] if rank < 0 else f"number of rank {rank}"


def _by_rank(step: steps.Chance) -> bool:
    return step.local.type == NUMBER and not step.items.constant


def probabilities(ids: list[int]) -> list[tuple[int, float]]:
    return [(outcome, copies / len(ids)) for outcome, copies in sorted(Counter(ids).items())]


def action_name(engine: Engine, index: int) -> str:
    """An action as a save names it, for when there is no state to give its label."""
    for point in engine.points:
        for offer in point.offers:
            kind = offer.option.kind
            if 0 <= (offset := index - kind.first_index) < math.prod(kind.sizes):
                picks: list[str] = []
                for type_, size in zip(kind.types[::-1], kind.sizes[::-1], strict=True):
                    offset, value = divmod(offset, size)
                    picks.insert(0, str(engine.words.plain(value, type_)))
                return " ".join([kind.name, *picks]).strip()
    return f"action {index}"
