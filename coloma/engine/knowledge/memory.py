"""What a seat knows at some point of some game, worked out when asked and kept for next time."""

from __future__ import annotations

import contextlib
import warnings
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from coloma.compiler.analysis import every_step
from coloma.compiler.layout import DICE, SEATED, Slots
from coloma.compiler.program import Position
from coloma.document.errors import Fault
from coloma.engine import dice
from coloma.engine.knowledge.follower import Follower, Manner
from coloma.engine.knowledge.sampler import Sample, Sampler
from coloma.engine.knowledge.script import Script
from coloma.engine.knowledge.symbols import FAILURES, LostTrackError, Pile, Symbol, less
from coloma.engine.knowledge.walk import Replays, Walk
from coloma.engine.machine import Machine, Pause
from coloma.engine.secrets import Secrets
from coloma.language import steps
from coloma.language.secrecy import sources_of
from coloma.language.vocabulary import HIDDEN

_KEPT, _KEPT_OF_A_GAME = 256, 8
"""How many points of play are remembered for each seat."""
_LOST: tuple[type[Exception], ...] = (LostTrackError, *FAILURES)
_MANNERS: tuple[Manner, ...] = ("quick", "careful")
_NO_OTHER_WORLD = (
    "No deal was found that agrees with all that this seat has seen, so its sample keeps the true"
    " secrets. See 'Limits' in docs/secrets.md."
)


class KnowledgeWarning(RuntimeWarning):
    """A sample had to keep the true secrets."""


class Origin:
    """How a sample was made. It stands in for the past that a sample does not have."""

    __slots__ = ("minds", "moment", "seat", "seed")

    def __init__(self, moment: Moment, seat: int, seed: int) -> None:
        self.moment, self.seat, self.seed = moment, seat, seed
        self.minds: _Minds = {}

    def __reduce__(self) -> tuple[Any, ...]:
        (slots, at, _, player, log), origin = self.moment
        return Origin, (Moment((slots, at, None, player, log), origin), self.seat, self.seed)


class Moment(NamedTuple):
    """A decision or an end. Its log runs from the start of the game, or else from `origin`."""

    pause: Pause
    origin: Origin | None


class _Mind:
    """One seat at one moment. It has no follower if we have lost track of what the seat knows."""

    def __init__(self, machine: Machine, follower: Follower | None) -> None:
        self._machine, self.follower = machine, follower

    @cached_property
    def sampler(self) -> Sampler | None:
        with contextlib.suppress(*_LOST):
            return Sampler(self._machine, self.follower) if self.follower else None
        return None


_Minds = dict[object, dict[str, _Mind]]
"""By whose they are, and then by log."""


class Knowledge:
    def __init__(self, machine: Machine, secrets: Secrets) -> None:
        self._machine, self._secrets = machine, secrets
        self._hides = any(variable.hidden for variable in machine.rules.variables)
        self._minds: _Minds = {}
        self._walks: dict[tuple[int, int, str], Walk] = {}

    @cached_property
    def _replays(self) -> Replays:
        return Replays(self._machine, self._secrets)

    @cached_property
    def _script(self) -> Script:
        return Script(self._machine, self._secrets)

    @cached_property
    def _holding_chance(self) -> set[int]:
        """The points at which a name may hold something that chance gave."""
        rolled = {s.local for s in every_step(self._machine.rules.play) if type(s) is steps.Chance}
        points = enumerate(self._machine.points) if rolled else ()
        return {n for n, point in points if not rolled.isdisjoint(sources_of(point.names))}

    def _is_open(self, at: Position) -> bool:
        """Whether the rules alone say that nothing is hidden here, so that no past is needed."""
        while at and not self._hides and at[0] not in self._holding_chance:
            at = at[1]
        return not at

    def sample(self, moment: Moment, seat: int, seed: int) -> Pause:
        """A state that some game could have reached while looking the same to the seat."""
        slots, at, actions, player, _ = self._sample(moment, seat, seed)[0]
        return slots, at, actions, player, ""

    def _sample(self, moment: Moment, seat: int, seed: int) -> Sample:
        """It has a log only if it was reached by a walk."""
        slots, at, actions, player, _ = true = moment.pause
        future, sample = dice.seeded(seed, "sample"), None
        if not self._is_open(at):
            future = (random := Random(future)).getrandbits(64)
            for manner in _MANNERS:
                sampler = self._mind(moment, seat, manner).sampler
                if sampler and sampler.is_quick(true) and (sample := sampler.sample(true, random)):
                    break
            if not (sample or moment.origin):  # What a sample holds is only a guess already.
                sample = self._walked(true, seat, random)
                if sampler and not sample:
                    sample = sampler.sample(true, random)
                if not sample:
                    warnings.warn(_NO_OTHER_WORLD, KnowledgeWarning, stacklevel=4)
        sample = sample or ((slots[:], at, actions, player, ""), {})
        sample[0][0][DICE] = future
        return sample

    def _walked(self, true: Pause, seat: int, random: Random) -> Sample | None:
        key, walks = (len(true[0][SEATED]), seat, true[4]), self._walks
        if (walk := walks.get(key)) is None:
            try:
                walk = walks[key] = Walk(self._replays, true, seat)
            except _LOST:
                return None
            for old in list(walks)[:-_KEPT_OF_A_GAME]:
                walks.pop(old, None)
        return (pause, {}) if (pause := walk.sample(random)) else None

    def is_sure(self, moment: Moment, seat: int) -> bool:
        """Whether the seat knows the whole state."""
        if self._is_open(moment.pause[1]):
            return True
        return bool((sampler := self._mind(moment, seat).sampler) and sampler.is_sure)

    def lessons(self, moment: Moment, seat: int | None) -> int:
        """It grows whenever the seat learns something that it could not have foretold."""
        follower = self._mind(moment, seat).follower
        return follower.sight.belief.lessons if follower else len(moment.pause[4])

    def hints(self, moment: Moment, seat: int) -> list[Fault]:
        """Where the rules have told the seat a secret in a way that their author may not mean."""
        return [*follower.hints.values()] if (follower := self._mind(moment, seat).follower) else []

    def known(self, moment: Moment, seat: int | None) -> tuple[Slots, dict[int, tuple[Any, ...]]]:
        """The values, with `HIDDEN` for what the seat is not sure of.

        Then, by slot, the pieces that it knows to be in a list without knowing where.
        """
        true, unplaced = moment.pause[0], dict[int, tuple[Any, ...]]()
        known = self._secrets.masked(true, seat)
        follower = self._mind(moment, seat).follower if self._hides else None
        if self._hides and (follower is None or follower.pins):
            follower = self._mind(moment, seat, "wary").follower
        if follower is None:
            return known, unplaced
        for slot in follower.showable():
            if not isinstance(value := follower.sight.slot(slot), Symbol):
                known[slot] = value
            elif type(value) is Pile:
                cells = [HIDDEN if isinstance(cell, Symbol) else cell for cell in value.cells]
                if not value.order:
                    known[slot] = tuple(cells)
                pieces = [c for c in follower.sight.belief.bag(value.cells) if type(c) is int]
                if len(pieces) < len(cells) and (pieces := less(pieces, known[slot])):
                    unplaced[slot] = tuple(sorted(pieces))
        return known, unplaced

    def _mind(self, moment: Moment, seat: int | None, manner: Manner = "quick") -> _Mind:
        (slots, *_, log), origin = moment
        whose = len(slots[SEATED]), seat, manner
        minds = (origin.minds if origin else self._minds).setdefault(whose, {})
        if (mind := minds.get(log)) is None:
            earlier = [kept for kept in list(minds.items()) if log.startswith(kept[0])]
            try:
                if earlier:
                    follower = max(earlier, key=lambda kept: len(kept[0]))[1].follower
                    follower = follower and follower.copy()
                elif origin:
                    follower = self._follower_in(origin, seat, manner)
                else:
                    follower = Follower(self._script, *whose)
                if follower:
                    follower.follow(log)
                    if follower.pause[0][SEATED:] != slots[SEATED:]:
                        raise LostTrackError
            except _LOST:
                follower = None
            minds[log] = mind = _Mind(self._machine, follower)
            passed = sorted((old for old, _ in earlier), key=len)[:-_KEPT_OF_A_GAME]
            for old in passed or list(minds)[:-_KEPT]:
                minds.pop(old, None)
        return mind

    def _follower_in(self, origin: Origin, seat: int | None, manner: Manner) -> Follower | None:
        """Another seat than the sample's own knows what an onlooker did, and what it now sees.

        What that seat really saw must stay out, since the sample is about a different game.
        """
        (slots, at, actions, player, log), earlier = origin.moment
        if actions is None:  # It has been pickled.
            actions = self._machine.legal_actions(slots, at) if player >= 0 else []
        moment = Moment((slots, at, actions, player, log), earlier)
        (slots, at, actions, player, past), names = self._sample(moment, origin.seat, origin.seed)
        moment = Moment((slots, at, actions, player, past), None) if past else moment
        follower = self._mind(moment, seat if seat == origin.seat else None, manner).follower
        actions = actions and self._script.machine.legal_actions(slots, at)
        if follower := follower and follower.copy():
            follower.move_to((slots, at, actions, player, ""), names, seat)
        return follower
