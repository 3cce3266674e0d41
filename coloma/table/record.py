"""All that must outlive the server: a game's course, and who sits where. It is an ordinary save."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from coloma.document.errors import RulesError
from coloma.engine import Action, Rolled, Stepper, history_of, reveals, save_text
from coloma.table.asking import Early, EarlyPick, fingerprint
from coloma.table.course import Course, Moment, after
from coloma.table.shelf import Box, Choice

HUMAN = "human"
PACES = {"slow": 1.8, "steady": 0.8, "quick": 0.2, "instant": 0.0}
"""The seconds for which a bot waits after something has been said."""


@dataclass(frozen=True)
class Record:
    box: Box
    course: Course
    seats: tuple[str, ...]
    choice: Choice | None = None
    """Where on the shelf its rules came from."""
    free_undo: bool = False
    pace: str = "steady"
    away: frozenset[int] = frozenset()
    """The seats that are played by their own links, and so not at the host's screen."""
    early: Early = field(default_factory=dict)
    epoch: int = 0
    """It goes up whenever the past changes, so that a click meant for the old one does nothing."""

    @property
    def now(self) -> Moment:
        return self.course[-1]

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.seats) if name == HUMAN]

    def ask_key(self, seat: int) -> str:
        """Another's move leaves it as it is, so that picks made at once do not get in the way."""
        return f"{self.epoch}.{seat}.{self.now.decided[seat] + len(self.early.get(seat, ()))}"

    def text(self, shared: bool = False) -> str:
        """A `shared` save is the game alone."""
        early = {str(seat): picks for seat, picks in self.early.items() if picks}
        table: dict[str, object] = {"choice": self.choice, "free_undo": self.free_undo}
        table |= {"away": sorted(self.away), "early": early, "epoch": self.epoch, "pace": self.pace}
        table |= {"title": self.box.looks.rules.title, "over": self.now.state.over}
        more = {} if shared else {"table": table}
        return save_text(self.box.game, history_of(self.now.state), self.seats, more)

    def after(self, action: Action) -> Record:
        return replace(self, course=after(self.course, action))

    def answered(self, asked: Stepper, move: str) -> Record:
        """A move that is made ahead of its turn is put by."""
        seat, state = asked.player, self.now.state
        if seat == state.player:
            return self.after(next(action for action in state.legal_actions() if action.id == move))
        pick = EarlyPick(move, fingerprint(asked), asked.offered[asked.ids().index(move)].text)
        return replace(self, early={**self.early, seat: (*self.early.get(seat, ()), pick)})

    def settled(self) -> Record:
        """Make the moves that are waiting, and those about which nobody need be asked."""
        record = self
        while not (state := record.now.state).over:
            actions, seat = state.legal_actions(), state.player
            if picks := record.early.get(seat):
                if picks[0].question != fingerprint(record.now.told):
                    return replace(record, early={**record.early, seat: ()}, epoch=record.epoch + 1)
                actions = [action for action in actions if action.id == picks[0].move]
                record = replace(record, early={**record.early, seat: picks[1:]})
            # Skipping a lone answer could tell something only to another person.
            elif len(actions) > 1 or record.people != [seat]:
                break
            try:
                record = record.after(actions[0])
            except RulesError:
                break  # The seat is asked, and is then shown the fault.
        return record

    def has_revealed(self, earlier: Record) -> bool:
        """Whether any person has learnt something since then that they could not foretell."""
        if any(variable.hidden for variable in self.box.looks.rules.variables):
            return any(reveals(earlier.now.state, self.now.state, seat) for seat in self.people)
        since = self.course[len(earlier.course) :]
        return any(isinstance(event, Rolled) for moment in since for event in moment.told.events)

    def undone(self, seats: list[int]) -> tuple[Record, int] | str:
        """Without the last move that was made from these seats, and whose it was; or why not.

        It is quick, since it leaves `has_revealed` to the caller.
        """
        for seat in seats:
            if picks := self.early.get(seat):
                early = {**self.early, seat: picks[:-1]}
                return replace(self, early=early, epoch=self.epoch + 1), seat
        if not seats:
            return "You have no seat here."
        if self.now.state.over and not self.free_undo:
            return "The game is over."  # Its save can be had, with every secret.
        for place in reversed(range(len(self.course) - 1)):
            state = self.course[place].state
            if state.player in self.people and (len(state.legal_actions()) > 1 or self.people[1:]):
                if state.player not in seats:
                    return "Another player has moved since your last move."
                course = self.course[: place + 1]
                return replace(self, course=course, early={}, epoch=self.epoch + 1), state.player
        return "There is no move to take back."
