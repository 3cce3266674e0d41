"""A failing game, told in English and kept as a save."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coloma.compiler.layout import SEATED
from coloma.document.nodes import Node
from coloma.engine import dice, saves
from coloma.engine.game import Game
from coloma.language.rules import ONLOOKER, Invariant
from coloma.language.terms import Term, truth
from coloma.language.vocabulary import capitalised
from coloma.proof.bench import Bench
from coloma.proof.claims import Moment
from coloma.proof.evidence import Names, Reader
from coloma.proof.playing import Played
from coloma.proof.stumbling import Stumbler

_ENDLESS_STEPS = 1_000
"""How much of an endless game is kept, if it never comes back to a position."""


@dataclass
class Scene:
    """One move, and all that follows from it until someone is asked again."""

    player: str = ""
    move: str = ""
    lines: list[str] = field(default_factory=list)
    matters: bool = False
    """It changed something that the invariant reads."""

    def sentences(self) -> list[str]:
        """The move itself comes first, unless the narration starts with its player anyway."""
        lines = [line for line in self.lines if line]
        if self.move and not (lines and re.match(rf"{re.escape(self.player)}\b", lines[0])):
            lines.insert(0, f"{self.player}: {self.move}")
        return [line if line[-1] in ".!?" else f"{line}." for line in lines]


@dataclass
class Story:
    name: str
    heading: str
    values: list[str]
    players: int
    scenes: list[Scene]
    """The set-up, then each move."""
    ending: str
    game: Game
    log: str
    endless: bool

    def save(self, folder: Path) -> Path:
        """Write a new file. One that is there already, whoever wrote it, is left alone."""
        stem = re.sub(r"[\W_]+", "-", f"failed {self.name.lower()}")[:60].strip("-")
        folder.mkdir(parents=True, exist_ok=True)
        return saves.write_log(
            self.game, self.players, 0, self.log, folder / f"{stem}.json", if_taken="number"
        )


def tell(bench: Bench, played: Played) -> Story:
    failure = played.failure
    assert failure
    story = Story(
        bench.rules.name,
        str(failure.fault),
        [],
        played.players,
        [Scene()],
        "",
        bench.game,
        played.log,
        played.endless,
    )
    if failure.claim is not None:
        invariant = bench.claims[failure.claim].invariant
        story.name = invariant.name
        if failure.fault:
            story.heading += f"\nSo the invariant '{invariant.name}' cannot be worked out."
        else:
            assert failure.moment
            story.heading = f"{invariant.at}: The invariant '{invariant.name}' does not hold."
            story.values = list(_what_broke(bench.game, invariant, failure.moment))
    elif played.endless and (loop := bench.coverage.last_loop(played.players, played.log)):
        story.values = [f"It never leaves the loop at {loop}."]
    _narrate(bench, played, story)
    return story


def _what_broke(game: Game, invariant: Invariant, moment: Moment) -> Iterator[str]:
    """The first condition that is false, followed by the values that make it so."""

    def ask(node: Node, names: Names) -> tuple[Any, Term]:
        term = game._rules.expression(node, comparing=True, names=names)
        return game._function(term)(*moment), term

    written = game._rules.document["invariants"][invariant.name]
    if "says" in written:
        yield invariant.says
    holds = written["holds"]
    for condition in holds.value if isinstance(holds.value, list) else [holds]:
        term = ask(condition, {})[1]
        if not game._function(truth(term))(*moment):
            yield " ".join(str(condition.plain()).split())
            if ONLOOKER[0] in term.names and moment.me is not None:
                yield f"  me is {game._rules.words.player_names[moment.me]}"
            yield from (f"  {v}" for v in Reader(game._rules.words, ask, condition).values())
            return


def _narrate(bench: Bench, played: Played, story: Story) -> None:
    assert played.failure
    claim, names = played.failure.claim, bench.rules.words.player_names
    reading = (lambda _: None) if claim is None else bench.claims[claim].reading
    seen: dict[str, int] = {}
    read: object = None
    log = story.log = played.log[: 2 * _ENDLESS_STEPS] if played.endless else played.log
    stepper = Stumbler(bench.machine, bench.machine.layout.start(played.players, dice.seeded(0)))
    for place in [*map(ord, log), None]:
        scene, number = story.scenes[-1], len(story.scenes) - 1
        scene.lines += [capitalised(line.text) for line in stepper.lines]
        stepper.lines = []
        if stepper.fell:
            story.values += stepper.ways_out(bench.refusals)
            when = "during this last move" if number else "before anyone has moved"
            when = "as the next moves are worked out" if stepper.asking else when
            story.ending = f"The rule fails {when}."
            return
        if not (stepper.by_chance or stepper.forced):
            earlier, read = read, reading(stepper.slots)
            scene.matters = number > 0 and read != earlier
            if played.endless:
                first = seen.setdefault(repr((stepper.at, stepper.slots[SEATED:])), number)
                if first < number or len(stepper.log) > _ENDLESS_STEPS:
                    when = f"after move {first}" if first else "at the start"
                    story.ending = f"Things stand as they did {when}. " * (first < number)
                    story.log = stepper.log
                    break
            if place is not None:
                story.scenes.append(Scene(names[stepper.player], str(stepper.offered[place])))
        if place is not None:
            stepper.take(place)
    story.ending += "And so it goes on." if played.endless else played.failure.watch
