"""A loaded game."""

from __future__ import annotations

import pickle
import random
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from coloma.compiler.emitter import compile_terms
from coloma.compiler.layout import Layout
from coloma.document.errors import Location
from coloma.document.files import PathLike
from coloma.document.nodes import Node
from coloma.engine import dice
from coloma.engine.machine import START, Machine
from coloma.engine.refusals import Refusals
from coloma.engine.sampling import Sampler
from coloma.engine.secrets import Secrets
from coloma.engine.state import State, whole_number
from coloma.language.rules import ONLOOKER
from coloma.language.terms import Local, Term
from coloma.loading.origin import Rules, load_rules
from coloma.system import collector

_LARGEST_SEED = 10**100


class Game:
    """Checked and compiled rules. Get one from `coloma.load`; it never changes."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._layout = Layout(rules.variables)
        self._machine = Machine(rules, self._layout, rules.play)
        self._secrets = Secrets(rules, self._layout)
        self._sampler = Sampler(self._machine, self._secrets)
        self._refusals = Refusals(self._machine)
        self._function = lru_cache(maxsize=2048)(self._compile)
        self._expression = lru_cache(maxsize=1024)(self._check)

    @property
    def name(self) -> str:
        """The game's title."""
        return self._rules.name

    @property
    def player_counts(self) -> range:
        """The numbers of players that `new` accepts."""
        return self._rules.player_counts

    @property
    def action_count(self) -> int:
        """Every `action.index` is below this."""
        return self._rules.action_count

    def new(self, players: int | None = None, seed: int | None = None) -> State:
        """Set a game up and run it to its first decision.

        `players` defaults to the fewest allowed. Without a `seed`, one is drawn at random.
        """
        players = self._seats(players)
        seed = (
            random.SystemRandom().randrange(10**9) if seed is None else whole_number(seed, "seed")
        )
        if abs(seed) > _LARGEST_SEED:
            raise ValueError("A seed has at most 100 digits.")
        slots = self._layout.start(players, dice.seeded(seed))
        return State(self, seed, self._machine.advance(slots, START, ""))

    def _seats(self, players: int | None) -> int:
        counts = self.player_counts
        players = counts[0] if players is None else whole_number(players, "number of players")
        if players not in counts:
            allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
            raise ValueError(f"{self.name} is for {allowed} players, not {players}.")
        return players

    @cached_property
    def _observed_machine(self) -> Machine:
        """The same rules with their narration, compiled only when someone asks for it."""
        return Machine(self._rules, self._layout, self._rules.play, observed=True)

    def _compile(self, term: Term, parameters: Sequence[Local] = ONLOOKER) -> Callable[..., Any]:
        at = term.at or self._rules.document["play"].start
        return compile_terms(self._rules.words, self._layout, parameters, [term], at)[0]

    def _check(self, expression: str) -> Term:
        return self._rules.expression(Node(expression, Location("<expression>")))

    @cached_property
    def _packed(self) -> bytes:
        return zlib.compress(pickle.dumps(self._rules.document))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self._packed,)

    def __deepcopy__(self, _: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self._rules.title}>"


@lru_cache(maxsize=16)
@collector.resting()
def _unpack(packed: bytes) -> Game:
    """A process compiles a pickled game once, however many of its states arrive."""
    game = Game(Rules(pickle.loads(zlib.decompress(packed))))
    game._packed = packed
    return game


@collector.resting()
def load(game: PathLike = "coloma", variants: Iterable[PathLike] = ()) -> Game:
    """Load a shipped game by name, or a game's folder or file, with variants applied in order.

    Raises `RulesError` if the rules are faulty.
    """
    return Game(load_rules(game, variants))
