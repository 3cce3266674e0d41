"""Run compiled rules from one pause to the next."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from coloma.engine import collector, runtime
from coloma.engine.actions import Action
from coloma.engine.compiler import Compiler
from coloma.engine.dice import roll
from coloma.engine.jumps import ROOM
from coloma.engine.layout import DICE, FUEL, SEATED, TRIAL, Layout, Slots
from coloma.engine.program import CHANCE, DECISION, JUMP, THE_END, Point, Position
from coloma.spec import limits
from coloma.spec.errors import RulesError, error
from coloma.spec.rules import Rules
from coloma.spec.steps import Block
from coloma.spec.terms import Local

NOBODY = -1
START: Position = (1, THE_END)
_TRIAL_COST = 20
_MOVES = limits.MOVES

Pause = tuple[Slots, Position, Any, int, str]
"""The state, the position, the actions or outcomes on offer, who decides, and the log.

The log has one character for each decision and chance so far: the place of what was picked
among what was on offer. As a string it is compact, and copies of a state can share it.
"""


class Machine:
    def __init__(self, rules: Rules, layout: Layout, play: Block, observed: bool = False) -> None:
        self.rules, self.layout = rules, layout
        self._compiler = Compiler(rules, layout, observed, self._can_finish)
        self.points = self._compiler.points
        self.entry(play)

    @collector.resting()
    def entry(self, block: Block, names: Iterable[Local] = ()) -> int:
        """Compile a further block. It starts at `(entry, THE_END, *values of the names)`."""
        try:
            return self._compiler.compile(block, names)
        except RecursionError:
            at = self.rules.document["play"].start
            raise error(at, "These rules are nested too deeply.") from None

    def advance(
        self, slots: Slots, at: Position, log: str, picked: Any = None, stepwise: bool = False
    ) -> Pause:
        """Go on from a position, with the action or outcome `picked` if it is a pause.

        `slots` is left as it was. With `stepwise`, chance and forced moves pause too.
        """
        points = self.points
        s = slots[:]
        s[FUEL] = limits.STEPS_PER_MOVE
        try:
            if type(picked) is Action:
                at = picked._offer.take(s, at, picked._picks)
            elif picked is not None:
                at = points[at[0]].take(s, at, picked[0])
            while True:
                point = points[at[0]]
                kind = point.kind
                if kind == DECISION:
                    actions = point.run(s, at)
                    if point.doubtful or not (point.enclosed or self.callers_safe(at)):
                        actions = self._sifted(s, at, actions)
                    player = at[point.player]
                    if point.automatic and (len(actions) == 1 or point.first_only):
                        del actions[1:]
                        if actions and not stepwise and len(log) < _MOVES:
                            log += "\0"
                            at = actions[0]._offer.take(s, at, actions[0]._picks)
                            continue
                    if actions and player is not None and len(log) < _MOVES:
                        return s, at, actions, player, log
                    raise self._stuck(point, at, log)
                if kind == JUMP:
                    at = point.run(s, at, ROOM)
                elif kind == CHANCE:
                    outcomes = point.run(s, at)
                    if not outcomes or len(log) >= _MOVES:
                        raise self._stuck(point, at, log)
                    if stepwise:
                        return s, at, outcomes, NOBODY, log
                    s[DICE], place = roll(s[DICE], len(outcomes))
                    log += chr(place)
                    at = point.take(s, at, outcomes[place])
                else:
                    return s, at, [], NOBODY, log
        except runtime.FAILURES as problem:
            raise runtime.rules_error(problem) from None

    def _stuck(self, point: Point, at: Position, log: str) -> RulesError:
        if len(log) >= limits.MOVES:
            moves = f"{limits.MOVES:,} moves and chances"
            return error(
                point.at, f"This game seems never to end: it is still going after {moves}."
            )
        if point.kind == CHANCE:
            return error(point.at, "Chance has nothing to pick from: the list is empty.")
        if (player := at[point.player]) is None:
            return error(point.at, "No player is acting here, so nobody can choose. Use 'as'.")
        name = self.rules.words.player_names[player]
        return error(point.at, f"Dead end: {name} must choose here, but no option is allowed.")

    def legal_actions(self, slots: Slots, at: Position) -> list[Action]:
        s = slots[:]
        s[FUEL] = limits.STEPS_PER_MOVE
        try:
            return self._sifted(s, at, self.points[at[0]].run(s, at))
        except runtime.FAILURES as problem:
            raise runtime.rules_error(problem) from None

    def callers_safe(self, at: Position) -> bool:
        """Whether nothing can fail between the end of a row's effects and of the turn."""
        point = self.points[at[0]]
        while not point.enclosed and (at := at[1]):
            point = self.points[at[0]]
            if not point.safe:
                return False
        return True

    def _sifted(self, s: Slots, at: Position, actions: list[Action]) -> list[Action]:
        """Drop the actions that passed their guards but turn out to lead nowhere."""
        sure = self.callers_safe(at)
        if sure and not self.points[at[0]].doubtful:
            return actions
        hopeless: set[Any] = set()
        return [
            action
            for action in actions
            if (sure and not action._offer.doubtful) or self._trial(s, at, action, hopeless)
        ]

    def _can_finish(self, s: Slots, at: Position) -> bool:
        return self._trial(s, at, None, set())

    def _trial(self, real: Slots, at: Position, action: Action | None, hopeless: set[Any]) -> bool:
        """Play on a copy, depth first, until some line of play reaches the end of the turn."""
        first = self.points[at[0]]
        fuel = real[FUEL]
        visited = set()
        pending = [(real, at, action, 1)]
        while pending:
            s, at, action, turns = pending.pop()
            s = s[:]
            s[FUEL], s[TRIAL] = fuel - _TRIAL_COST, turns
            if fuel < -limits.STEPS_PER_MOVE:
                cause = f"Looking ahead from here takes more than {limits.STEPS_PER_MOVE:,} steps."
                raise error(first.at, f"{cause} Rule out hopeless choices early, with 'require'.")
            try:
                at, options = self.try_on(
                    s, action._offer.take(s, at, action._picks) if action else at
                )
            except runtime.UnmetError:
                options = ()
            real[FUEL] = fuel = s[FUEL]
            if options is None:
                return True
            if (
                options
                and (key := (at, s[TRIAL], *s[SEATED:])) not in visited
                and key not in hopeless
            ):
                visited.add(key)
                pending += [(s, at, option, s[TRIAL]) for option in reversed(options)]
        hopeless |= visited
        return False

    def try_on(self, s: Slots, at: Position) -> tuple[Position, Sequence[Action] | None]:
        """Run to a decision that is still open, giving its actions; or to success, giving None."""
        while True:
            point = self.points[at[0]]
            sure = s[TRIAL] <= 1 and self.callers_safe(at)
            if at == THE_END or (sure and point.safe):
                return at, None
            if point.kind == JUMP:
                at = point.run(s, at, 0)
            elif point.kind == CHANCE:
                # Never the real dice: what is legal must not give the future away.
                if not (outcomes := point.run(s, at)):
                    return at, ()
                at = point.take(s, at, outcomes[0])
            else:
                actions = point.run(s, at)
                if sure and not all(action._offer.doubtful for action in actions):
                    return at, None
                return at, actions
