"""What a game tells its bots: what a position is worth, and how far to think."""

from __future__ import annotations

import contextlib
import copy
import math
import operator
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from coloma.document.errors import Faults, RulesError, suggest
from coloma.document.nodes import Node
from coloma.engine import (
    Action,
    Game,
    Standings,
    State,
    engine_of,
    rules_of,
    standings_of,
    values_of,
)
from coloma.language import terms
from coloma.language.schema import section_schema, validate
from coloma.language.terms import Term
from coloma.language.types import NUMBER, list_of
from coloma.language.values import bindable

if TYPE_CHECKING:
    from coloma.native.library import Job

UNIT_WEIGHT = 1_024
POINT = 100
"""Worth is counted in hundredths of a point, since the rule language has only whole numbers."""
STAKE = 1_000 * POINT
"""In a game that can be lost, this much rides on being able to win, and again on winning."""


def lab_section(game: Game) -> Node:
    document, faults = rules_of(game).document, Faults()
    section = document.get("lab") or Node({}, document.at)
    validate(section, section_schema("lab"), faults, "lab")
    faults.check()
    return section


def no_such_option(game: Game, name: str) -> str:
    """The fault, if no menu has an option of this name."""
    options = {kind.name for kind in rules_of(game).action_kinds} - {""}
    return "" if name in options else f"No menu has an option '{name}'.{suggest(name, options)}"


class Judgement:
    def __init__(self, game: Game) -> None:
        engine, rules, faults = engine_of(game), rules_of(game), Faults()
        lab = lab_section(game)
        ahead = lab.get("look_ahead") or Node({}, lab.at)
        names: dict[str, Term] = {}
        for name, node in lab.section("let").items():
            names[bindable(name, node.start)] = rules.expression(node, names=names)
        parts = []
        for node in lab.section("worth").values():
            with faults.gathering():
                parts.append(rules.expression(node, NUMBER, names=names))
        for node in ahead["passes"].items if "passes" in ahead else ():
            if cause := no_such_option(game, node.text):
                faults.add(node.at, cause)
        with faults.gathering():
            self._until = rules.expression(ahead["until"]) if "until" in ahead else None
            self._stage = self._until and engine.function(self._until)
        faults.check()
        self._engine, self._result = engine, rules.result
        self._total = engine.function(rules.result.total)
        self._can_win = engine.function(rules.result.can_win)
        self._passes = frozenset(ahead.option("passes", ()))
        self.plays_own_turn = ahead.option("own_turn", "play") == "play"
        self._go_by(terms.make("list", list_of(NUMBER), *parts), [UNIT_WEIGHT] * len(parts))

    def _go_by(self, parts: Term, weights: Sequence[int]) -> None:
        self._parts, self._weights = parts, array("q", weights)
        self._prospects = self._engine.function(parts)
        self._native: Job | None = None
        self.informed = bool(weights)
        """Whether worth says enough of an unfinished game to steer by."""
        self._shares_prospects = self.informed and (
            self._result.has_teams or self._result.cooperative
        )

    def weighing(self, parts: Term, weights: Sequence[int]) -> Judgement:
        """The same, but for what an unfinished game promises `me` beyond the score.

        `parts` is a list of numbers. Each counts in hundredths of a point, times its weight over
        `UNIT_WEIGHT`. Other weights for the same term need no compiling.
        """
        other = copy.copy(self)
        other._go_by(parts, weights)  # noqa: SLF001
        return other

    def natively(self) -> Job | None:
        """The `Judgement` of native/runtime/planning.c, once the game runs natively."""
        backend, result = self._engine.backend, self._result
        if not backend.library():
            return None
        if self._native:
            return self._native
        from coloma.compiler.c.values import RECORD, kind_of
        from coloma.native.library import Job

        stage = self._until or terms.ZERO
        compiled = backend.terms([result.total, result.can_win, result.team, self._parts, stage])
        if not compiled or kind_of(stage.type) & RECORD:
            return None
        kinds = [kind for kind in self._engine.rules.action_kinds if kind.name in self._passes]
        runs = [end for k in kinds for end in (k.first_index, k.first_index + math.prod(k.sizes))]
        total, can_win, team, prospects, until = compiled
        self._native = Job(
            total=total, can_win=can_win, team=team, prospects=prospects,
            stage=until if self._until else 0, stage_kind=kind_of(stage.type),
            point=POINT, stake=STAKE,
            weights=self._weights, weight_count=len(self._weights), unit_weight=UNIT_WEIGHT,
            passes=array("q", runs), pass_count=len(kinds), informed=self.informed,
            shares_prospects=self._shares_prospects, has_teams=result.has_teams,
            has_rivals=not result.cooperative,
            can_be_lost=result.can_be_lost, plays_own_turn=self.plays_own_turn,
        )  # fmt: skip
        return self._native

    def worth(self, state: State, seat: int) -> int:
        """To the seat's team: its points, and where a game can be lost, how it stands to win."""
        return self._points(state, seat) + self._stake(state, seat)

    def leads(self, state: State) -> list[int]:
        """Each seat's lead on the average. A win on a tie-break is worth a little, too.

        Losing is bad even if all lose, and those who only play together have nobody to lead.
        """
        winners, seats = state.winners, range(state.players)
        points = [self._points(state, seat) + (seat in winners) for seat in seats]
        rivals = 0 if len(seats) == 1 or self._result.cooperative else sum(points)
        return [len(seats) * (points[seat] + self._stake(state, seat)) - rivals for seat in seats]

    def _points(self, state: State, seat: int) -> int:
        values, over = values_of(state), state.over
        score, team = 0, [seat]
        # A result may have no meaning yet, as before the cards are dealt.
        with contextlib.suppress(RulesError):
            score = POINT * self._total(values, seat, over, 0, None)
            if self._shares_prospects:
                teams = self._engine.teams(values)
                team = [mate for mate, its in enumerate(teams) if its == teams[seat]]
        if over or not self.informed:
            return score
        parts = (self._prospects(values, mate, over, 0, None) for mate in team)
        hopes: int = sum(sum(map(operator.mul, its, self._weights)) for its in parts)
        # A team adds its scores up. Players who only co-operate all have the one score.
        return score + hopes // (UNIT_WEIGHT * (1 if self._result.has_teams else len(team)))

    def _stake(self, state: State, seat: int) -> int:
        if not self._result.can_be_lost:
            return 0
        with contextlib.suppress(RulesError):
            if state.over:
                standings = standings_of(state)
                return STAKE * (standings.ranks[seat][0] - 1) + self._verdict(standings, seat)
            return STAKE * (bool(self._can_win(values_of(state), seat, False, 0, None)) - 1)
        return 0

    @staticmethod
    def _verdict(standings: Standings, seat: int) -> int:
        """A win that is shared with rivals is worth less than one's own."""
        won = seat in standings.winners
        return (2 * STAKE // len(standings.winning_teams) if won else 0) - STAKE

    def way_to_pass(self, state: State) -> Action | None:
        """Where a player could pass, no move is half made, so the position can be judged."""
        for action in reversed(state.legal_actions()) if self._passes else ():
            if action.option.kind.name in self._passes:
                return action
        return None

    def stage(self, state: State, seat: int) -> Any:
        """A value that changes when a playout has gone far enough."""
        return self._stage and self._stage(values_of(state), seat, state.over, 0, None)


judgement_of = lru_cache(maxsize=32)(Judgement)
