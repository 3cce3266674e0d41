"""The same luck for games that go different ways.

One stream of dice would put every later roll out of step after a single extra one. So the first
game of a deal, which is an ordinary game, notes what it draws for each purpose: this pile, that
die, a seat's bot. The others borrow those draws, purpose by purpose. No draw is used twice in a
game, so each game on its own is as fair as any.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from coloma.compiler.analysis import every_step
from coloma.compiler.layout import DICE
from coloma.engine import Dice, Game, Stepper, rules_of, seeded
from coloma.language import steps

_STEPS_OF_CONTEXT = 3


class Luck:
    """Of one game. Without a `lender` it is the game's own."""

    def __init__(self, game: Game, seed: int, lender: Luck | None = None) -> None:
        self.game, self._seed, self._lender = game, seed, lender
        self._purposes = _purposes(game, lender.game if lender else game)
        self.drawn: dict[Hashable, list[int]] = defaultdict(list)

    def outcome(self, stepper: Stepper) -> int:
        """The place to take at a chance."""
        step = stepper.point.step
        assert isinstance(step, steps.Chance)
        owners = [
            value
            for local, value in zip(stepper.point.names, stepper.at[2:], strict=False)
            if local.type.optional and local in step.items.names
        ]
        dice = self._draw((self._purposes[step], *owners), stepper.values[DICE])
        return Dice(dice).pick(range(len(stepper.offered)))

    def moment(self, stepper: Stepper) -> int:
        """What seeds the bot at a decision."""
        return self._draw(stepper.player, len(stepper.log))

    def _draw(self, purpose: Hashable, own: int) -> int:
        drawn = self.drawn[purpose]
        if not self._lender:
            drawn.append(own)
        elif len(drawn) < len(lent := self._lender.drawn.get(purpose, ())):
            drawn.append(lent[len(drawn)])
        else:
            drawn.append(seeded(len(drawn), f"luck {self._seed} {purpose}"))
        return drawn[-1]


class _Roll(NamedTuple):
    """Three ways to know a chance again under other rules, from the surest to the vaguest."""

    written_at: Hashable
    in_context: Hashable
    kind: Hashable


@lru_cache(maxsize=64)
def _purposes(game: Game, lender: Game) -> dict[steps.Chance, Hashable]:
    """A pile is the same pile wherever it is shuffled. A die is matched to the lender's."""
    ours, theirs = dict(_rolls(game)), dict(enumerate(roll for _, roll in _rolls(lender)))
    purposes: dict[steps.Chance, Hashable] = {s: r.kind for s, r in ours.items() if s.items.reads}
    for way in range(len(_Roll._fields)):
        waiting: dict[Hashable, list[int]] = defaultdict(list)
        for number, roll in theirs.items():
            waiting[roll[way]].append(number)
        for step, roll in ours.items():
            if step not in purposes and waiting[roll[way]]:
                purposes[step] = number = waiting[roll[way]].pop(0)
                del theirs[number]
    return {step: purposes.get(step, -place) for place, step in enumerate(ours, 1)}


def _rolls(game: Game) -> Iterator[tuple[steps.Chance, _Roll]]:
    every = [step for step in every_step(rules_of(game).play) if not isinstance(step, steps.Note)]
    used = {local for step in every for term in step.terms() for local in term.names}
    for place, step in enumerate(every):
        if isinstance(step, steps.Chance):
            local = step.local
            kind = local.name, str(local.type), local in used, *sorted(step.items.reads)
            near = every[max(place - 1, 0) : place + _STEPS_OF_CONTEXT]
            context = [(type(s), *(t.reads for t in s.terms()), *_bound(s)) for s in near]
            yield step, _Roll((kind, step.at), (kind, *context), kind)


def _bound(step: steps.Step) -> list[str]:
    return [step.local.name] if isinstance(step, steps.Let | steps.Chance | steps.ForEach) else []
