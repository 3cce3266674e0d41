"""A failing game, told in English and kept as a save."""

from __future__ import annotations

import contextlib
import re
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from coloma.engine import saves
from coloma.engine.game import Game
from coloma.engine.layout import SEATED
from coloma.engine.stepper import Stepper
from coloma.proof.bench import Bench
from coloma.proof.claims import Moment
from coloma.proof.evidence import Names, Reader
from coloma.proof.playing import Played
from coloma.spec.errors import RulesError
from coloma.spec.nodes import Node
from coloma.spec.rules import Invariant
from coloma.spec.terms import Term, truth
from coloma.spec.vocabulary import capitalised

_ENDLESS_STEPS = 1_000
"""How much of an endless game is kept, if it never comes back to a position."""


@dataclass
class Scene:
    """One move, and all that follows from it until someone is asked again."""

    lines: list[str] = field(default_factory=list)
    matters: bool = False
    """It changed something that the invariant reads."""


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

    def save(self, folder: Path) -> Path:
        """Write a new file. One that is there already, whoever wrote it, is left alone."""
        stem = re.sub(r"[\W_]+", "-", f"failed {self.name}")[:60].strip("-")
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json")
            with contextlib.suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        try:
            saves.write_log(self.game, self.players, 0, self.log, path)
        except BaseException:
            path.unlink()
            raise
        return path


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
    )
    if failure.claim is not None:
        invariant = bench.claims[failure.claim].invariant
        story.name = invariant.name
        if failure.fault:
            story.heading += f"\nSo the invariant '{invariant.name}' cannot be worked out."
        else:
            assert failure.moment
            story.heading = f"{invariant.at}: The invariant '{invariant.name}' does not hold."
            story.values = [invariant.says, *_what_broke(bench.game, invariant, failure.moment)]
    _narrate(bench, played, story)
    return story


def _what_broke(game: Game, invariant: Invariant, moment: Moment) -> list[str]:
    """The first condition that is false, followed by the values that make it so."""

    def ask(node: Node, names: Names) -> tuple[Any, Term]:
        term = game._rules.expression(node, comparing=True, names=names)
        return game._function(term)(*moment), term

    holds = game._rules.document["invariants"][invariant.name]["holds"]
    for condition in holds.value if isinstance(holds.value, list) else [holds]:
        if not game._function(truth(ask(condition, {})[1]))(*moment):
            values = Reader(game._rules.words, ask, condition).values()
            return [" ".join(str(condition.plain()).split()), *(f"  {value}" for value in values)]
    return []


def _narrate(bench: Bench, played: Played, story: Story) -> None:
    assert played.failure
    claim = played.failure.claim
    reading = (lambda _: None) if claim is None else bench.claims[claim].reading
    seen: dict[str, int] = {}
    move = ""
    read: object = None
    with contextlib.suppress(RulesError):
        stepper = Stepper.new(bench.machine, played.players, 0)
        log = played.log[: 2 * _ENDLESS_STEPS] if played.endless else played.log
        story.log = log
        for place in [*map(ord, log), None]:
            scene, number = story.scenes[-1], len(story.scenes) - 1
            scene.lines += [capitalised(line.text) for line in stepper.lines]
            stepper.lines = []
            if not (stepper.by_chance or stepper.forced):
                scene.lines = scene.lines or [move] * bool(move)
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
                    move = f"{stepper.words.player_names[stepper.player]}: {stepper.offered[place]}"
                    story.scenes.append(Scene())
            if place is not None:
                stepper.take(place)
    if played.endless:
        story.ending += "And so it goes on."
    elif claim is None and move:
        if move not in story.scenes[-1].lines:
            story.scenes[-1].lines.insert(0, move)
        story.ending = "The rule fails during this last move."
    elif claim is None:
        story.ending = "The rule fails before anyone has moved."
