"""Tell a saved game again."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from coloma.cli.playing import reports
from coloma.cli.playing.saving import decisions_in, open_named
from coloma.cli.playing.story import Story, tell
from coloma.cli.terminal import say, wrong_call
from coloma.document.errors import RulesError
from coloma.engine import heard, history_of, rules_of


def replay(path: Path, seat_name: str | None) -> None:
    """If a rule fails, the story and the last position come first, and then its `RulesError`."""
    saved = open_named(path)
    names = rules_of(saved.game).words.player_names[: saved.players]
    seat = None if seat_name is None else _seat_called(seat_name, names)
    reports.introduce(saved.game, saved.players, saved.seats, saved.seed)
    story, fault = Story(saved.game, saved.players, saved.seed), None
    try:
        story.follow(saved.log)
    except RulesError as problem:
        fault = problem
    tell(heard(story.lines, seat), names)
    # A line of narration may fail too, though play goes on past it.
    states = decisions_in(saved)
    state = next((s for s in states if history_of(s).log.startswith(story.log)), states[-1])
    reports.show_position(state, seat)
    if fault:
        say("\nThat is the last position before a rule failed:")
        raise fault
    if seat is not None:
        reports.show_awards(state, seat)
    if state.over:
        reports.show_result(state, saved.seats)
    else:
        say(f"\nThe game is not over: {names[state.player]} is to move.")


def _seat_called(wanted: str, names: Sequence[str]) -> int:
    known = {str(seat): seat for seat in range(len(names))}
    known |= {name.casefold(): seat for seat, name in enumerate(names)}
    if wanted.casefold() not in known:
        seats = ", ".join(f"{seat} or {name}" for seat, name in enumerate(names))
        wrong_call(f"--seat: there is no seat '{wanted:.40}'. Choose from: {seats}.")
    return known[wanted.casefold()]
