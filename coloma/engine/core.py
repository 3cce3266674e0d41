"""One game's compiled rules, and all that they can tell about a state."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from coloma.compiler.layout import FUEL, SEATED, Layout, Slots
from coloma.compiler.program import Position, compile_term
from coloma.document import limits
from coloma.document.errors import Location, RulesError, error
from coloma.document.nodes import Node
from coloma.engine import dice
from coloma.engine.actions import Action
from coloma.engine.explaining import Explainer
from coloma.engine.knowledge import Knowledge
from coloma.engine.machine import Machine
from coloma.engine.refusals import Refusal, Refusals
from coloma.engine.secrets import Secrets
from coloma.engine.standings import Standings
from coloma.language.rules import ONLOOKER
from coloma.language.steps import Block, Decision
from coloma.language.terms import Local, Term
from coloma.language.variables import Variable
from coloma.loading.origin import Rules
from coloma.native.backend import Backend

Values = Slots
"""All that a state holds at one moment. It is never changed once given out, so it can be kept."""


class Engine:
    """It runs the rules' own `play` unless given another. If `observed`, notes become events."""

    def __init__(self, rules: Rules, play: Block | None = None, observed: bool = False) -> None:
        self.rules, self.words = rules, rules.words
        self._layout = Layout(rules.variables)
        self.machine = Machine(rules, self._layout, rules.play if play is None else play, observed)
        self.points = self.machine.points
        """Every place at which play can stand."""
        self.secrets = Secrets(rules, self._layout)
        self.knowledge = Knowledge(self.machine, self.secrets)
        self._refusals = Refusals(self.machine)
        self.explainer = Explainer(self._refusals, self.knowledge)
        self._compiled = lru_cache(maxsize=2048)(self._compile)
        self.expression = lru_cache(maxsize=1024)(self._check)
        """An expression's text as a checked term."""

    @cached_property
    def narrated(self) -> Engine:
        """The same rules, observed. Values and logs pass between the two; positions do not."""
        return Engine(self.rules, observed=True)

    @cached_property
    def backend(self) -> Backend:
        """The way to the rules' own `play` as native code."""
        return Backend(self.rules)

    def player_count(self, players: int | None) -> int:
        """The count itself if the rules allow it, or for None the fewest."""
        counts = self.rules.player_counts
        players = counts[0] if players is None else whole_number(players, "number of players")
        if players not in counts:
            allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
            raise ValueError(f"{self.rules.name} is for {allowed} players, not {players}.")
        return players

    def start(self, players: int, seed: int) -> Values:
        """The state before any effect has run."""
        return self._layout.start(players, dice.seeded(seed))

    def entry(self, effects: Block) -> int:
        """Compile further effects, which may use `me`, for `Stepper.running`."""
        return self.machine.entry(effects, ONLOOKER[:1])

    def places(self, variable: Variable, players: int) -> range:
        """Where in the values a variable is, by player or by row."""
        return self._layout.span(variable, players)

    def reading(self, term: Term) -> Callable[[Values], Hashable]:
        """Gives the part of a state that the term reads."""
        read = [variable for variable in self.rules.variables if variable.key in term.reads]
        most = self.rules.player_counts[-1]
        return operator.itemgetter(SEATED, *(n for v in read for n in self.places(v, most)))

    def seen_by(self, values: Values, seat: int | None) -> Values:
        """With `HIDDEN` for all that the seat, or else an onlooker, cannot see."""
        return self.secrets.masked(values, seat)

    def function(self, term: Term, names: Sequence[Local] = ONLOOKER) -> Callable[..., Any]:
        """A function of some values and then of the `names`. It raises `RulesError`."""
        return self._compiled(term, tuple(names))

    def ask(
        self,
        term: Term,
        values: Values,
        me: int | None = None,
        over: bool = False,
        choices: int = 0,
        before: Values | None = None,
    ) -> Any:
        """The value of a term that `rules.expression` gave."""
        if term.constant:
            return term.data
        ask = self._compiled(term, ONLOOKER)
        return ask(values, me, over, choices, before and refuelled(before))

    def scores(self, values: Values) -> list[int]:
        """By seat, each player's own."""
        return self._by_seat(self.rules.result.score, values)

    def standings(self, values: Values) -> Standings:
        """Who is ahead, and who wins if the game ends here. Every tool asks this."""
        result = self.rules.result
        ranks = self._by_seat(result.rank, values)
        scores = self.scores(values) if result.has_teams else [rank[1] for rank in ranks]
        return Standings(scores, self.teams(values), ranks)

    def teams(self, values: Values) -> list[int]:
        """By seat, the first seat of that player's team."""
        result = self.rules.result
        alone = not (result.has_teams or result.cooperative)
        return list(values[SEATED]) if alone else self._by_seat(result.team, values)

    def _by_seat(self, term: Term, values: Values) -> list[Any]:
        ask = self._compiled(term, ONLOOKER)
        return [ask(values, seat, False, 0, None) for seat in values[SEATED]]

    def question(self, values: Values, at: Position, known: Values | None = None) -> str:
        """What the player is asked at a decision, filled in with what they know or else may see."""
        point = self.points[at[0]]
        assert isinstance(point.step, Decision)
        ask = self.function(point.step.question, point.names)
        with contextlib.suppress(RulesError):  # A list that is partly known cannot be sorted.
            if known:
                return str(ask(known, *at[2:]))
        try:
            return str(ask(self.seen_by(values, at[point.player]), *at[2:]))
        except RulesError as problem:
            ask(values, *at[2:])  # If this fails too, the secrets are not to blame.
            cause = "This question works with a value that the player may not see."
            raise error(problem.faults[0].at, cause) from None

    def refusals(self, values: Values, at: Position, legal: Sequence[Action] = ()) -> list[Refusal]:
        """Why each move of a decision, but for the legal ones, is not allowed, secrets and all."""
        return self._refusals.at(values, at, legal)

    def _compile(self, term: Term, names: Sequence[Local]) -> Callable[..., Any]:
        at = term.at or self.rules.document["play"].start
        return compile_term(self.words, self._layout, names, term, at)

    def _check(self, expression: str) -> Term:
        return self.rules.expression(Node(expression, Location("<expression>")))


def refuelled(values: Values) -> Values:
    """A copy to give a function as `before`, since asking uses up the fuel in it."""
    values = values[:]
    values[FUEL] = limits.STEPS_PER_MOVE
    return values


def whole_number(value: Any, what: str) -> int:
    with contextlib.suppress(TypeError):
        if not isinstance(value, bool):
            return int(operator.index(value))
    raise TypeError(f"The {what} must be a whole number, not {value!r:.80}.")
