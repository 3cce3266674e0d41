"""Run compiled rules from one pause to the next."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from coloma.compiler import failures
from coloma.compiler.layout import FUEL, NOTES, ROLLED, Layout, Slots
from coloma.compiler.program import (
    CHANCE,
    DECISION,
    END,
    JUMP,
    ROOM,
    THE_END,
    Point,
    Position,
    Program,
)
from coloma.document import limits
from coloma.document.errors import RulesError, error
from coloma.engine.actions import Action, Offer
from coloma.engine.dice import roll
from coloma.engine.lookahead import LookAhead
from coloma.language.scope import WHO_ACTS
from coloma.language.steps import Block
from coloma.language.terms import Local
from coloma.loading.origin import Rules
from coloma.system import collector

NOBODY = -1
START: Position = (1, THE_END)

Pause = tuple[Slots, Position, Any, int, str]
"""The state, the position, the actions or outcomes on offer, who decides, and the log.

The log has one character for each decision and chance so far: the place of what was picked
among what was on offer. As a string it is compact, and copies of a state can share it.
"""


class Machine:
    def __init__(
        self,
        rules: Rules,
        layout: Layout,
        play: Block,
        observed: bool = False,
        telling: bool = False,
    ) -> None:
        """If `telling`, it notes each option that an automatic menu takes."""
        self.rules, self.layout = rules, layout
        self.points: list[Point] = []
        self.look = look = LookAhead(self.points)
        self._program = Program(
            rules, layout, observed, self.points, Offer, roll, look.can_finish, telling
        )
        self.needs, self.loops = self._program.needs, self._program.loops
        self.entry(play)

    @collector.resting()
    def entry(self, block: Block, names: Iterable[Local] = ()) -> int:
        """Compile a further block. It starts at `(entry, THE_END, *values of the names)`."""
        try:
            return self._program.compile(block, names)
        except RecursionError:
            at = self.rules.document["play"].start
            raise error(at, "These rules are nested too deeply.") from None

    def run(
        self, s: Slots, at: Position, log: str, picked: Any = None, stepwise: bool = False
    ) -> Pause:
        """Go on from a position, with the action or outcome `picked` if it is a pause.

        `s` is changed in place, and a fault is its last note. With `stepwise`, chance and forced
        moves pause too. Only a real decision fills the tank, so both ways run dry alike.
        """
        s[ROLLED], listing = None if stepwise else "", None
        try:
            if type(picked) is Action:
                at = picked.offer.take(s, at, picked.picks)
            elif picked is not None:
                at = self.points[at[0]].take(s, at, picked[0])
            while True:
                point = self.points[at[0]]
                if s[ROLLED]:
                    log, s[ROLLED] = log + s[ROLLED], ""
                if len(log) >= limits.MOVES:
                    raise self._stuck(point, at, log)
                if point.kind == DECISION:
                    listing = at
                    actions = point.run(s, at)
                    if not point.plain:
                        actions = self.look.sifted(s, at, actions)
                    forced = len(actions) == 1 and point.automatic
                    if actions and (point.first_only or (forced and not stepwise)):
                        log, listing = log if point.first_only else log + "\0", None
                        at = actions[0].offer.take(s, at, actions[0].picks)
                    elif actions and (player := at[point.player]) is not None:
                        s[FUEL] = s[FUEL] if forced else limits.STEPS_PER_MOVE
                        return s, at, actions, player, log
                    else:
                        raise self._stuck(point, at, log)
                elif point.kind == JUMP:
                    at = point.run(s, at, ROOM)
                elif point.kind == END:
                    s[FUEL] = limits.STEPS_PER_MOVE
                    return s, at, [], NOBODY, log
                elif outcomes := point.run(s, at):
                    return s, at, outcomes, NOBODY, log
                else:
                    raise self._stuck(point, at, log)
        except RulesError as problem:
            failure = problem
        except failures.FAILURES as problem:
            failure = failures.rules_error(problem)
        s[NOTES] = (failure.faults[0], listing), s[NOTES]
        raise failure

    def _stuck(self, point: Point, at: Position, log: str) -> RulesError:
        if len(log) >= limits.MOVES:
            moves = f"{limits.MOVES:,} moves and chances"
            cause = f"This game seems never to end: it is still going after {moves}."
            return error(point.at, cause, "endless")
        if point.kind == CHANCE:
            return error(point.at, "Chance has nothing to pick from: the list is empty.")
        if (player := at[point.player]) is None:
            return error(point.at, f"No player is acting here, so nobody can choose. {WHO_ACTS}")
        name = self.rules.words.player_names[player]
        cause = f"Dead end: {name} must choose here, but no option is allowed."
        return error(point.at, cause, "dead end")

    def legal_actions(self, slots: Slots, at: Position) -> list[Action]:
        s = slots[:]
        s[FUEL] = limits.STEPS_PER_MOVE
        try:
            return self.look.sifted(s, at, self.points[at[0]].run(s, at))
        except failures.FAILURES as problem:
            raise failures.rules_error(problem) from None
