"""What a game tells its bots: what a position is worth, and how far to think."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from coloma.document.errors import Faults, RulesError, suggest
from coloma.document.nodes import Node
from coloma.engine import Action, Game, State, engine_of, rules_of, values_of
from coloma.language import terms
from coloma.language.schema import section_schema, validate
from coloma.language.terms import Term
from coloma.language.types import NUMBER, list_of
from coloma.language.values import bindable

POINT = 100
"""Worth is counted in hundredths of a point, since the rule language has only whole numbers."""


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
        self._standing = engine.function(rules.standing)
        self._prospects = engine.function(terms.make("list", list_of(NUMBER), *parts))
        self._passes = frozenset(ahead.option("passes", ()))
        self.informed = bool(parts)
        """Whether worth says enough of an unfinished game to steer by."""
        self.plays_own_turn = ahead.option("own_turn", "play") == "play"

    def worth(self, state: State, seat: int) -> int:
        values, over = values_of(state), state.over
        try:
            score: int = POINT * self._standing(values, seat, over, 0, None)[0]
        except RulesError:
            score = 0  # A score may have no meaning yet, as before the cards are dealt.
        return score if over else score + sum(self._prospects(values, seat, over, 0, None))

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
