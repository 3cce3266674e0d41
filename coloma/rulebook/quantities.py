"""How many of each thing a table of players needs, where the rules do not say so outright."""

from __future__ import annotations

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from coloma.document.errors import RulesError
from coloma.engine import Game, stepper_of
from coloma.language.copies import how_many
from coloma.language.types import NUMBER, list_of, row_of
from coloma.language.variables import PLAYERS, Variable
from coloma.pictures.boards import declared_state, held
from coloma.pictures.scenes import Scene, Stage

_MOVES_WATCHED = 200


class Quantities:
    def __init__(self, stage: Stage, players: int | None = None) -> None:
        self.stage, self.words = stage, stage.rules.words
        self.players = players or stage.rules.player_counts[-1]
        self._counted: dict[str, list[int]] = {}

    @cached_property
    def opening(self) -> Scene:
        return self.stage.opening(self.players)

    @cached_property
    def game(self) -> list[Scene]:
        """The first positions of one game of random moves, always the same."""
        scenes, picker = [self.opening], random.Random(1)
        with suppress(RulesError):  # Faults in play are for `coloma test` to report.
            state = Game(self.stage.rules).new(self.players, seed=1)
            while not state.over and len(scenes) <= _MOVES_WATCHED:
                state.apply(picker.choice(state.legal_actions()))
                scenes.append(replace(self.opening, values=stepper_of(state).values))
        return scenes

    def of(self, table: str) -> list[int]:
        """By row: its `copies`, or else the most that the state starts with or set-up lays out."""
        if table not in self._counted:
            self._counted[table] = self._count(table)
        return self._counted[table]

    def piles(self, table: str) -> list[Variable]:
        return [v for v in declared_state(self.words) if v.type == list_of(row_of(table))]

    def _count(self, table: str) -> list[int]:
        counts, piles = list(how_many(self.words, table)), self.piles(table)
        if self.words.tables[table].copies or not piles:
            return counts
        for pile in (pile for pile in piles if pile.owner == PLAYERS):
            for row in (row for start in pile.starts[self.players :] for row in start):
                counts[row] -= 1
        laid_out = self._in_piles(table, self.opening)
        if max(counts, default=0) <= 1 and not any(any(pile.starts) for pile in piles):
            singles = (v for v in declared_state(self.words) if v.type.kind == "row")
            dealt = (v for v in singles if v.type.table == table and v.hidden)
            laid_out.update(row for v in dealt for row in held(v, self.opening))
        for stock in self.words.variables.get(table, {}).values():
            if stock.type == NUMBER and self._is_a_supply(stock):
                laid_out.update(dict(enumerate(held(stock, self.opening))))
        return [max(count, laid_out[row]) for row, count in enumerate(counts)]

    def _in_piles(self, table: str, scene: Scene) -> Counter[int]:
        return Counter(row for v in self.piles(table) for pile in held(v, scene) for row in pile)

    def _is_a_supply(self, stock: Variable) -> bool:
        """A number on each row is, if it falls in play by just as many as join the piles."""
        if not any(held(stock, self.opening)):
            return False
        changes = [
            (old - new, row, before, after)
            for before, after in pairwise(self.game)
            for row, (old, new) in enumerate(
                zip(held(stock, before), held(stock, after), strict=True)
            )
            if old != new
        ]
        matching = sum(
            self._in_piles(stock.owner, after)[row] - self._in_piles(stock.owner, before)[row] == by
            for by, row, before, after in changes
        )
        return matching * 2 > len(changes)
