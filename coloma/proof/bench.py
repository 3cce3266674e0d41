"""A game with everything that testing it needs, each part made when first wanted."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from coloma.engine.game import Game
from coloma.engine.refusals import Refusals
from coloma.loading.origin import Rules
from coloma.proof.choosers import Preferences
from coloma.proof.claims import compile_claims
from coloma.proof.coverage import Coverage
from coloma.proof.examples import Examples
from coloma.proof.playing import Chooser, Played, play
from coloma.proof.sections import checked_section
from coloma.proof.watching import Watch, scoring


class Bench:
    """`game` must have been loaded with the annex `examples`."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game._rules
        self.settings = checked_section(self.rules.document, "testing")
        self.preferences = Preferences(self.settings.option("prefer", {}))
        self.machine = game._observed_machine
        self.refusals, self.scoring = Refusals(self.machine), scoring(game)
        self.claims = compile_claims(game)
        self.goals = [goal for claim in self.claims for goal in claim.goals]

    def play(self, players: int, choose: Chooser, *watches: Watch) -> Played:
        """One game, with every invariant asked and measured."""
        return play(
            self.machine, players, choose, self.claims, [self.scoring, *watches], self.goals
        )

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage(Rules(self.rules.document, traced=True))

    @cached_property
    def examples(self) -> Examples:
        return Examples(self.coverage.rules)

    def __reduce__(self) -> tuple[type[Bench], Sequence[Any]]:
        return Bench, (self.game,)
