"""A game with everything that testing it needs, each part made when first wanted."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from coloma.engine import Game, engine_of, rules_of
from coloma.loading.origin import Rules
from coloma.proof.choosers import Preferences
from coloma.proof.claims import compile_claims
from coloma.proof.coverage import Coverage
from coloma.proof.examples import Examples, checked_section


class GameUnderTest:
    """`game` must have been loaded with the annex `examples`."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.engine = game, rules_of(game), engine_of(game).narrated
        self.settings = checked_section(self.rules.document, "testing")
        self.preferences = Preferences(self.settings.option("prefer", {}))
        self.claims = compile_claims(self.engine)
        self.goals = [goal for claim in self.claims for goal in claim.goals]

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage(Rules(self.rules.document, traced=True))

    @cached_property
    def examples(self) -> Examples:
        return Examples(self.coverage.rules)

    def __reduce__(self) -> tuple[type[GameUnderTest], Sequence[Any]]:
        return GameUnderTest, (self.game,)
