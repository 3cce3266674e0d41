"""Why a move is not allowed, in the rule's own words. Nothing here runs unless asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from coloma.compiler import failures
from coloma.compiler.layout import FUEL, Slots
from coloma.compiler.program import Position, compile_term
from coloma.document import limits
from coloma.document.errors import Location, RulesError
from coloma.engine.actions import Action, Offer
from coloma.engine.lookahead import for_trial
from coloma.engine.machine import Machine
from coloma.language import builtins
from coloma.language.terms import Term

_DEEPEST = 12
UNMET = "A requirement is not met."


class Refusal(NamedTuple):
    """A move that may not be made now, the reason, and where that rule is written."""

    action: Action
    because: str
    at: Location

    def __str__(self) -> str:
        return f"'{self.action}' is not allowed. {self.because} ({self.at.file}:{self.at.line})"


class _Reason(NamedTuple):
    because: str
    at: Location
    progress: int
    """Of several ways that all fail, the one that got furthest explains best."""


class Refusals:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._compiled: dict[object, Callable[..., Any]] = {}

    def at(self, slots: Slots, at: Position, legal: Sequence[Action]) -> list[Refusal]:
        slots = for_trial(slots)
        found: dict[Action, Refusal] = {}
        for action in self._candidates(slots, at):
            if action not in legal and action not in found:
                found[action] = Refusal(action, *self._reason(slots, at, action, 0)[:2])
        return list(found.values())

    def _value(self, term: Term, slots: Slots, at: Position, offer: Offer, picks: Any) -> Any:
        point = self.machine.points[at[0]]
        key = point, id(offer), len(picks), term
        if key not in self._compiled:
            names = [*point.names, *(local for local, _ in offer.option.picks[: len(picks)])]
            words, layout = self.machine.rules.words, self.machine.layout
            self._compiled[key] = compile_term(words, layout, names, term, point.at)
        return self._compiled[key](slots, *at[2:], *picks)

    def _candidates(self, slots: Slots, at: Position) -> Iterator[Action]:
        for offer in self.machine.points[at[0]].offers:
            combinations: list[tuple[Any, ...]] = [()]
            for _, items in offer.option.picks:
                combinations = [
                    (*picks, item)
                    for picks in combinations
                    for item in self._value(items, slots, at, offer, picks)
                ][: limits.LIST_ITEMS]
            for picks in combinations:
                try:
                    key = (*picks, *(self._value(x, slots, at, offer, picks) for x in offer.extras))
                    yield offer[key[0] if len(key) == 1 else key]
                except (RulesError, builtins.PlayError):
                    continue  # A label may rely on the very condition that fails.

    def _reason(self, slots: Slots, at: Position, action: Action, depth: int) -> _Reason:
        offer, picks, option = action.offer, action.picks, action.option
        if option.condition and not self._value(option.where, slots, at, offer, picks):
            because = self._value(option.because, slots, at, offer, picks)
            plain = (
                f"It is allowed only if {self.machine.rules.wording.condition(option.condition)}."
            )
            return _Reason(because or plain, option.condition.at, 2 * depth)
        s = slots[:]
        s[FUEL] = limits.STEPS_PER_MOVE
        try:
            at, _ = self.machine.look.try_on(s, offer.take(s, at, picks))
        except failures.UnmetError as unmet:
            because = unmet.args[0] or UNMET
            return _Reason(because, failures.running(unmet), 2 * depth + 1)
        except failures.FAILURES as problem:
            raise failures.rules_error(problem) from None
        best = _Reason("There would be nothing to choose.", self.machine.points[at[0]].at, -1)
        for further in self._candidates(s, at) if depth < _DEEPEST else ():
            reason = self._reason(s, at, further, depth + 1)
            best = max(best, reason, key=lambda found: found.progress)
            if best.progress > 2 * depth + 2:
                break
        return best._replace(progress=max(best.progress, 2 * depth + 1))
