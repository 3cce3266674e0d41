"""A failing game, told in English and kept as a save."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.engine import (
    Event,
    Failed,
    History,
    Moved,
    Rolled,
    Stepper,
    Watched,
    narration,
    write_save,
)
from coloma.language.rules import ONLOOKER, Invariant
from coloma.language.terms import TRUE, Term, truth
from coloma.language.vocabulary import capitalised
from coloma.proof.claims import Moment
from coloma.proof.explanation import Explanation, Names
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.playing import Played

_ENDLESS_STEPS = 1_000
"""How much of an endless game is kept, if it never comes back to a position."""
_MOST_REFUSALS = 8
_ENDINGS = {
    "result": "The game is over, but its result cannot be worked out.",
    "display": "The fault is in a text or a panel that a player can be shown at this point.",
}


class FailureStory:
    def __init__(self, tested: GameUnderTest, played: Played) -> None:
        failure = played.failure
        assert failure
        self.tested, self.engine, self.endless = tested, tested.engine, played.endless
        self.history = whole = History(played.players, 0, played.log)
        if self.endless:
            self.history = whole._replace(log=whole.log[: 2 * _ENDLESS_STEPS])
        self.name, self.heading = tested.rules.name, str(failure.fault)
        self.ending = _ENDINGS.get(failure.part, "")
        self.details: list[str] = []
        self.marked: set[int] = set()
        """The moves that changed something that the invariant reads."""
        holds = TRUE
        if failure.claim is not None and failure.moment:
            invariant = tested.claims[failure.claim].invariant
            self.name, holds = invariant.name, invariant.holds
            if failure.fault:
                self.heading += f"\nSo the invariant '{self.name}' cannot be worked out."
            else:
                self.heading = f"{invariant.at}: The invariant '{self.name}' does not hold."
                self.details += self._what_broke(invariant, failure.moment)
        elif self.endless and (loop := tested.coverage.last_loop(whole)):
            self.details = [f"It never leaves the loop at {loop}."]
        moves: list[list[Event]] = [[]]
        for event in self._replayed(holds):
            if isinstance(event, Moved) and not event.forced:
                moves.append([])
            moves[-1] += [] if isinstance(event, Watched) else [event]
        self.moves = [self._sentences(events) for events in moves]
        """The set-up, then each move with all that follows until someone is asked again."""
        if moves[-1] and isinstance(failed := moves[-1][-1], Failed):
            self._tell_fault(failed, moves[-1][-2:][0])

    def save(self, folder: Path) -> Path:
        """Write a new file. One that is there already, whoever wrote it, is left alone."""
        stem = re.sub(r"[\W_]+", "-", f"failed {self.name.lower()}")[:60].strip("-")
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{stem}.json"
        return write_save(self.tested.game, self.history, path, if_taken="number")

    def _what_broke(self, invariant: Invariant, moment: Moment) -> Iterator[str]:
        """The first condition that is false, followed by the values that make it so."""
        engine, rules = self.engine, self.tested.rules

        def ask(node: Node, names: Names) -> tuple[Any, Term]:
            term = rules.expression(node, comparing=True, names=names)
            return engine.ask(term, *moment), term

        written = rules.document["invariants"][invariant.name]
        if "says" in written:
            yield invariant.says
        holds = written["holds"]
        for condition in holds.value if isinstance(holds.value, list) else [holds]:
            term = ask(condition, {})[1]
            if not engine.ask(truth(term), *moment):
                yield " ".join(str(condition.plain()).split())
                if ONLOOKER[0] in term.names and moment.me is not None:
                    yield f"  me is {rules.words.player_names[moment.me]}"
                yield from (f"  {v}" for v in Explanation(rules.words, ask, condition).values())
                return

    def _replayed(self, holds: Term) -> list[Event]:
        """The game's events. An endless game is cut where a position first repeats."""
        events: list[Event] = []
        reading, seen = self.engine.reading(holds), dict[str, int]()
        read: object = None
        with contextlib.suppress(RulesError):
            stepper = Stepper.new(self.engine, self.history.players, 0, events)
            pauses = (at for at in stepper.replay(self.history.log) if at.asking or at.over)
            for number, pause in enumerate(pauses):
                earlier, read = read, reading(pause.values)
                self.marked |= {number} if number and read != earlier else set()
                first = seen.setdefault(pause.situation(), number) if self.endless else number
                if first < number or (self.endless and len(pause.log) > _ENDLESS_STEPS):
                    when = f"after move {first}" if first else "at the start"
                    self.ending = f"Things stand as they did {when}. " * (first < number)
                    self.history = self.history._replace(log=pause.log)
                    break
        return events

    def _sentences(self, events: list[Event]) -> list[str]:
        """Even a quiet move is told, unless what is said next starts with its player anyway."""
        names = self.engine.words.player_names
        lines = [capitalised(said.text) for said in narration(events, names) if said.text]
        if events and isinstance(move := events[0], Moved) and not move.forced:
            name = names[move.seat]
            if move.option.quiet and not (lines and re.match(rf"{re.escape(name)}\b", lines[0])):
                lines.insert(0, f"{name}: {move.action}")
        return [line if line[-1] in ".!?" else f"{line}." for line in lines]

    def _tell_fault(self, failed: Failed, previous: Event) -> None:
        if isinstance(previous, Rolled):
            self.moves[-1].append(f"Chance gives {self.engine.words.plain(*previous)}.")
        when = "during this last move" if self.moves[1:] else "before anyone has moved"
        when = "as the next moves are worked out" if failed.listing else when
        self.ending = f"The rule fails {when}."
        if failed.fault.kind == "dead end" and failed.listing:
            with contextlib.suppress(RulesError):  # The dead end matters more than its reasons.
                refused = self.engine.refusals(failed.values, failed.listing)
                more = len(refused) - _MOST_REFUSALS
                self.details += map(str, refused[:_MOST_REFUSALS])
                self.details += [f"… and {more:,} more."] * (more > 0)
