"""Open a worked example at a table, as a game whose `play` is that example.

So it is saved, replayed and taken back like any other game.
"""

from __future__ import annotations

from typing import Any, TypedDict

from coloma.document.errors import Location
from coloma.document.nodes import Node, located
from coloma.engine import Game, Stepper, engine_of
from coloma.loading.origin import Rules
from coloma.table.course import course_of
from coloma.table.record import Record
from coloma.table.shelf import Box

BEGIN, FILLERS = "begin_the_example", ("skip_the_example", "leave_the_example")
"""A decision with one answer is not asked. The fillers hold play at the position, unseen."""


class Position(TypedDict):
    """All that it takes to open an example, as plain data."""

    name: str
    seats: list[str]
    play: list[Any]
    whole_game: bool
    """Whether the game's own `play` follows."""
    chances: list[Any]
    """The outcomes of chance in the example, as a save names them."""


def record_at(position: Position, document: Node, seed: int) -> Record:
    """At the example's first decision, or just before its effects if it has none."""
    play = located(position["play"], Location("the example"))
    play.value += document["play"].items if position["whole_game"] else []
    game = Game(Rules(Node(document.entries | {"play": play}, document.at), lazy=True))
    stepper = Stepper.new(engine_of(game), len(position["seats"]), seed)
    while not stepper.over and (stepper.by_chance or FILLERS[0] not in stepper.ids()):
        stepper.take(0)  # As in every example's set-up.
    log, chances = stepper.log, iter(position["chances"])
    if (begin := stepper.place_of(BEGIN)) is not None:
        stepper.take(begin)
        while stepper.by_chance or stepper.forced:
            place = stepper.place_of(next(chances, None)) if stepper.by_chance else None
            stepper.take(place or 0)
        log = log if stepper.over else stepper.log
    course = course_of(game, len(position["seats"]), seed, log)
    return Record(Box.of(game), course, tuple(position["seats"]), free_undo=True)
