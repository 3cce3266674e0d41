"""Take a game through the moves and dice that an example names in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from coloma.document.errors import error, suggest
from coloma.document.nodes import Node
from coloma.engine import Action, Refusal, Stepper


class Offered(NamedTuple):
    """An example's claim that just these moves are legal."""

    seat: int
    moves: tuple[str, ...]


class Refused(NamedTuple):
    """An example's claim that a move is not allowed. Without a move, it is about `does`."""

    move: str | None
    because: str


class ExampleMoves:
    """Each method raises `RulesError` if play does not go as the example says."""

    def __init__(self, stepper: Stepper, seats: Sequence[str]) -> None:
        self.stepper, self.seats = stepper, seats
        self._events: list[Any] = stepper.events
        self._passed: list[Action] = []

    def _skip(self) -> bool:
        """Go past a chance or a lone option that the example does not mention."""
        if passing := self.stepper.by_chance or len(self.stepper.offered) == 1:
            self._passed += self._legal()
            self.stepper.take(0)
        return passing

    def settle(self) -> None:
        while self._skip():
            pass

    def _legal(self) -> list[Action]:
        return [] if self.stepper.by_chance else list(self.stepper.offered)

    def _refusals(self) -> dict[Action, Refusal]:
        return {refusal.action: refusal for refusal in self.stepper.refusals()}

    def _situation(self) -> str:
        lone = "; ".join(f"'{action}'" for action in self._passed[-5:])
        passed = f" On the way, these had no alternative: {lone}." if lone else ""
        if self.stepper.over:
            return f"Play has already ended.{passed}"
        offered = "; ".join(f"'{action}'" for action in self.stepper.offered[:20])
        return f"{self.seats[self.stepper.player]} may choose: {offered}.{passed}"

    def move(self, move: Node, seat: int | None) -> None:
        while not (found := _match(move, self._legal())) or seat not in (None, self.stepper.player):
            if not self._skip():
                refusals = self._refusals()
                refused = _match(move, list(refusals))
                cause = refusals[refused] if refused else f"'{move.text}' is not on offer."
                raise error(move.at, f"{cause} {self._situation()}")
        self.stepper.take(self.stepper.offered.index(found))
        self._passed = []

    def dice(self, outcome: Node) -> None:
        if isinstance(outcome.value, dict | list):
            raise error(outcome.at, "An outcome of chance is a number, a row's id or a player.")
        while not self.stepper.by_chance:
            if not self._skip():
                raise error(outcome.at, f"Chance decides nothing here. {self._situation()}")
        names = self.stepper.ids()
        wanted = self.seats.index(outcome.value) if outcome.value in self.seats else outcome.value
        if wanted not in names:
            hint = suggest(str(wanted), map(str, names))
            raise error(outcome.at, f"Chance cannot give '{wanted}' here.{hint}")
        self.stepper.take(names.index(wanted))

    def offered(self, moves: Node) -> None:
        while True:
            legal = self._legal()
            found = [_match(move, legal) for move in moves.items]
            if legal and len(found) == len(legal) and set(found) == set(legal):
                return self._events.append(Offered(self.stepper.player, tuple(map(str, legal))))
            if not self._skip():
                raise error(moves.at, f"These are not the moves on offer. {self._situation()}")

    def refused(self, move: Node, because: Node | None) -> None:
        while True:
            refusals = self._refusals()
            found = _match(move, [*self._legal(), *refusals])
            if found and found not in refusals:
                raise error(move.at, f"'{found}' should be refused, but it is allowed.")
            if found:
                if because is None:
                    cause = f"Say why, with 'because'. The rules say: {refusals[found].because}"
                    raise error(move.at, cause)
                return self.check_reason(refusals[found], because, str(found))
            if not self._skip():
                cause = f"'{move.text}' is not a move of this decision, allowed or not."
                raise error(move.at, f"{cause} {self._situation()}")

    def check_reason(self, refusal: Refusal, because: Node, move: str | None) -> None:
        if not because.text.strip():
            raise error(because.at, f"Give part of the reason. The rules say: {refusal.because}")
        if because.text.casefold() not in refusal.because.casefold():
            cause = f"It is refused for another reason: {refusal.because}"
            raise error(because.at, f"{cause} (by the rule at {refusal.at})")
        self._events.append(Refused(move, refusal.because))


def _match(move: Node, actions: Sequence[Action]) -> Action | None:
    """A move is named by its id, by its whole text, or by a part that only one text has."""
    wanted = move.text.casefold()
    whole = [a for a in actions if wanted in (a.id.casefold(), str(a).casefold())]
    found = whole or [action for action in actions if wanted in str(action).casefold()]
    if len(found) > 1:
        raise error(move.at, f"'{move.text}' could be '{found[0]}' or '{found[1]}'. Say more.")
    return found[0] if found else None
