"""What a game tells its bots: what a position is worth, and how far to think."""

from __future__ import annotations

import contextlib
from functools import lru_cache
from typing import Any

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
            self._stage = (
                engine.function(rules.expression(ahead["until"])) if "until" in ahead else None
            )
        faults.check()
        self._engine, self._result = engine, rules.result
        self._total = engine.function(rules.result.total)
        self._can_win = engine.function(rules.result.can_win)
        self._prospects = engine.function(terms.make("list", list_of(NUMBER), *parts))
        self._passes = frozenset(ahead.option("passes", ()))
        self.informed = bool(parts)
        """Whether worth says enough of an unfinished game to steer by."""
        self.plays_own_turn = ahead.option("own_turn", "play") == "play"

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
            if self.informed and (self._result.has_teams or self._result.cooperative):
                teams = self._engine.teams(values)
                team = [mate for mate, its in enumerate(teams) if its == teams[seat]]
        if over:
            return score
        hopes: int = sum(sum(self._prospects(values, mate, over, 0, None)) for mate in team)
        # A team adds its scores up. Players who only co-operate all have the one score.
        return score + (hopes if self._result.has_teams else hopes // len(team))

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
        return round(STAKE * (2 * standings.shares[seat] - 1))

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
