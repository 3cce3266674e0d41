"""One game among bots, in which a seat may be barred from a row, or made to take it."""

from __future__ import annotations

import contextlib
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from coloma.document import limits
from coloma.document.errors import RulesError
from coloma.engine import Action, Dice, Game, State, Stepper, engine_of, seeded, state_at
from coloma.lab.bots import Bot, BotError, is_built_in
from coloma.lab.luck import Luck
from coloma.lab.taking import Prospect, Taking
from coloma.lab.turn import Turn

LEAST_STALL = 2_000
"""No game is called a stall before this many decisions, unless the user says so."""
_TIMES_A_RANDOM_GAME, _RANDOM_GAMES = 5, 3


class Failed(NamedTuple):
    cause: str
    log: str
    """The game so far, with the move or chance that made a rule fail, if one did."""


class Stalled(NamedTuple):
    decisions: int
    log: str


class Restriction(NamedTuple):
    """On a seat and its team. If `eager` they take the row whenever they can, and else never."""

    row: int
    eager: bool

    def allowed(self, actions: list[Action], prospects: dict[Action, Prospect]) -> list[Action]:
        """All of them, where there is no way to obey."""
        sure = [a for a in actions if a in prospects and self.row in prospects[a].sure]
        if not self.eager:
            return [action for action in actions if action not in sure] or actions
        possible = [a for a in actions if a in prospects and self.row in prospects[a].possible]
        return sure or possible or actions


class Watch(NamedTuple):
    """The seat whose chances to take rows matter."""

    seat: int
    taking: Taking
    rows: Sequence[int]


class Match:
    """After `play`, it holds what happened. Without `luck` it is an ordinary game, and quicker."""

    def __init__(
        self,
        game: Game,
        seed: int,
        bots: Sequence[Bot],
        stall_after: int | None = None,
        luck: Luck | None = None,
        watch: Watch | None = None,
        counting: Mapping[str, Taking] | None = None,
    ) -> None:
        self.game, self.seed, self._bots, self._stall_after = game, seed, bots, stall_after
        self.luck, self._watch, self._counting = luck, watch, counting or {}
        self.places: list[int] = []
        """What was taken at each decision."""
        self.takers: dict[tuple[str, int | None], list[int]] = defaultdict(list)
        """By table and row, a seat for each time that it was taken."""
        self.offered: set[int] = set()
        """The rows that the watched seat was free to take or to leave."""
        self.departures: dict[Restriction, int] = {}
        """The first decision that a restriction would have changed, if there is one."""
        self.state: State
        """Where it ended or stalled."""

    def play(
        self, restriction: Restriction | None = None, free: Match | None = None
    ) -> Failed | Stalled | None:
        """`free` is the same game with no restriction, whose first moves need no thinking again."""
        script: list[int] = []
        if restriction and free and all(is_built_in(bot.name) for bot in self._bots):
            script = free.places[: free.departures[restriction]]
        random.seed(seeded(self.seed, "bots"))  # For a user's bot that calls `random` directly.
        log = ""
        try:
            stepper = Stepper.new(engine_of(self.game), len(self._bots), self.seed)
            while not stepper.over:
                log = stepper.log
                if not stepper.asking:
                    luck = self.luck if stepper.by_chance else None
                    place = luck.outcome(stepper) if luck else stepper.usual()
                else:
                    self.state = state_at(self.game, stepper, self.seed)
                    if self._has_stalled(log):
                        return Stalled(len(self.places), log)
                    self.places.append(place := self._decide(stepper, restriction, script))
                for table, taking in () if stepper.by_chance else self._counting.items():
                    for row in taking.taken(stepper, place):
                        self.takers[table, row].append(stepper.player)
                log += chr(place)
                stepper.take(place, stepwise=bool(self.luck))
        except (RulesError, BotError) as problem:
            return Failed(str(problem), log)
        self.state = state_at(self.game, stepper, self.seed)
        return None

    def _has_stalled(self, log: str) -> bool:
        """It stops well short of the engine's own limit, at which a rule would get the blame."""
        if len(log) >= limits.MOVES * 0.9:
            return True
        if self._stall_after:
            return len(self.places) >= self._stall_after
        is_long = len(self.places) >= LEAST_STALL
        return is_long and len(self.places) >= _patience(self.game, len(self._bots))

    def _decide(self, stepper: Stepper, restriction: Restriction | None, script: list[int]) -> int:
        moment = self.luck.moment(stepper) if self.luck else len(stepper.log)
        if len(self.places) < len(script):
            return script[len(self.places)]
        state, bot, actions = self.state, self._bots[stepper.player], stepper.offered
        watch = self._watch if self._is_watched(stepper) else None
        prospects = watch.taking.prospects(state, Turn(state, moment=moment).guess) if watch else {}
        # The bot is asked freely first, so that a restriction changes only what it must.
        chosen = bot.answer(Turn(state, moment=moment))
        if restriction and chosen not in (allowed := restriction.allowed(actions, prospects)):
            chosen = bot.answer(Turn(state, allowed, moment))
        elif watch and not restriction:
            for row in {r for p in prospects.values() for r in p.possible}.intersection(watch.rows):
                for other in Restriction(row, True), Restriction(row, False):
                    if len(allowed := other.allowed(actions, prospects)) < len(actions):
                        self.offered.add(row)
                        if chosen not in allowed:
                            self.departures.setdefault(other, len(self.places))
        return actions.index(chosen)

    def _is_watched(self, stepper: Stepper) -> bool:
        if self._watch and stepper.player != self._watch.seat:
            with contextlib.suppress(RulesError):  # Teams may have no meaning yet.
                teams = stepper.engine.teams(stepper.values)
                return teams[stepper.player] == teams[self._watch.seat]
            return False
        return bool(self._watch)


@lru_cache(maxsize=32)
def _patience(game: Game, players: int) -> int:
    """Several times the longest of a few random games, so that a long game is no stall."""
    longest = 0
    for seed in range(_RANDOM_GAMES):
        luck, decisions = Dice(seeded(seed, "patience")), 0
        with contextlib.suppress(RulesError):  # One that never ends says nothing.
            state = game.new(players, seed)
            while not state.over:
                state.apply(luck.pick(state.legal_actions()))
                decisions += 1
            longest = max(longest, decisions)
    return _TIMES_A_RANDOM_GAME * longest
