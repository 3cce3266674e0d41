"""Which moves take a row of a table, worked out from the rules and a few random games.

A card may be bought, played and thrown away, and each of those picks it. Only one is taking it.
"""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from coloma.compiler.analysis import every_step
from coloma.document.errors import RulesError
from coloma.engine import (
    Action,
    Dice,
    Game,
    State,
    Stepper,
    engine_of,
    rules_of,
    seeded,
    state_at,
    stepper_of,
)
from coloma.language import steps
from coloma.language.tables import COPY_OF
from coloma.language.terms import Local, Term
from coloma.language.types import PLAYER, row_of
from coloma.language.variables import Variable

Rows = frozenset[int]
_NONE: Rows = frozenset()
_SURVEYED_GAMES, _SURVEYED_DECISIONS, _GAINS_CHECKED = 8, 400, 12
_OFTEN = 0.25
"""A move that brings its player a row this often is a way of getting one."""
_MINOR = 0.1
"""A kind of move that is this much rarer than another is not how rows are usually taken."""


class Prospect(NamedTuple):
    """The rows that an action takes for sure, and those that it lets its player go on to take."""

    sure: Rows
    possible: Rows


@dataclass(eq=False)
class _Move:
    """An option as it is written, with each place where it is used, and how it fared."""

    options: list[steps.Option] = field(default_factory=list)
    made: int = 0
    gains: int = 0
    held: int = 0
    """How often its player already had the row that it picked."""
    checked: int = 0
    foreseen: int = 0

    @property
    def wording(self) -> str:
        label = self.options[0].label
        parts = label.data if label.op == "text" else [label.data if label.constant else None]
        return "".join(part if isinstance(part, str) else "..." for part in parts)

    def is_called(self, word: str) -> bool:
        return word == self.options[0].kind.name or word.lower() in self.wording.lower()

    def __str__(self) -> str:
        at = self.options[0].at
        return f'"{self.wording}" ({Path(at.file).name}:{at.line})'


class Taking:
    """`named` gives the moves in place of the guess: options' names, or words of their labels."""

    def __init__(self, game: Game, table: str, players: int, named: tuple[str, ...] = ()) -> None:
        self._game, self._players, rules = game, players, rules_of(game)
        tables, declared = rules.words.tables, rules.words.variables.values()
        self._stands_for: dict[str, tuple[Any, ...]] = {table: tables[table].rows} | {
            name: pieces.columns[COPY_OF].values
            for name, pieces in tables.items()
            if pieces.copy_of == table
        }
        """By table, the row that each of its rows is, or is a copy of."""
        variables = [v for group in declared for v in group.values() if self._holds_rows(v)]
        self._held_in = [v for v in variables if v.owner == "players" or v.type == PLAYER]
        self._laid_out_in = [v for v in variables if v not in self._held_in and not v.hidden]
        self._has_secrets = any(variable.hidden for variable in rules.variables)
        written: dict[object, _Move] = {}
        for option in _options(rules.play):
            written.setdefault(option.at[:3], _Move()).options.append(option)
        moves = list(written.values())
        self._survey({option: move for move in moves for option in move.options})
        links = {
            name: column.values
            for name, other in tables.items()
            for column in reversed(other.columns.values())
            if column.type == row_of(table) and not column.runs and name not in self._stands_for
        }
        kinds = self._kinds(moves, links)
        chosen = _called(named, kinds) if named else _usual(kinds[:-1])
        self._takers = {
            option: self._stands_for if self._picks(option) else {} if _gives(move) else links
            for move in chosen
            for option in move.options
        }
        """For each, the rows that its picks stand for. With none, the move has to be tried."""
        self._leading_there = {
            option
            for move in moves
            for option in move.options
            if option not in self._takers and any(o in self._takers for o in _options(option.body))
        }
        self.moves = [str(move) for move in chosen]

    def taken(self, stepper: Stepper, place: int) -> Rows:
        """By the action at this place of a decision."""
        action = stepper.offered[place]
        if (rows := self._takers.get(action.option)) is None:
            return _NONE
        return _named_by(action, rows) if rows else self._gained(stepper, place)

    def prospects(self, state: State, guess: Callable[[], State]) -> dict[Action, Prospect]:
        """Of the actions that have any, as far as the acting player can tell."""
        options = {action.option for action in state.legal_actions()}
        to_try = any(o in self._leading_there or self._takers.get(o) == {} for o in options)
        if not to_try and options.isdisjoint(self._takers):
            return {}
        seen = guess() if to_try and self._has_secrets else state
        stepper = stepper_of(seen)
        found = {a: self._prospect(stepper, place) for place, a in enumerate(stepper.offered)}
        return {action: prospect for action, prospect in found.items() if prospect.possible}

    def _prospect(self, stepper: Stepper, place: int) -> Prospect:
        sure, seat = self.taken(stepper, place), stepper.player
        if stepper.offered[place].option not in self._leading_there:
            return Prospect(sure, sure)
        with contextlib.suppress(RulesError):
            stepper = stepper.after(place)
            while stepper.forced and stepper.player == seat:
                sure, stepper = sure | self.taken(stepper, 0), stepper.after(0)
            if stepper.player == seat:
                then = [self.taken(stepper, place) for place in range(len(stepper.offered))]
                return Prospect(sure | then[0].intersection(*then), sure.union(*then))
        return Prospect(sure, sure)

    def _kinds(self, moves: list[_Move], links: dict[str, Any]) -> list[list[_Move]]:
        """Moves that might be called taking, the likeliest kind first, and lastly all of them."""
        picking = [move for move in moves if self._picks(move.options[0])]
        own = [
            move for move in picking if self._sources(move.options[0]) or move.held == move.made > 0
        ]
        shared = [move for move in picking if move not in own]
        giving = [move for move in moves if move not in picking and _gives(move)]
        linked = [m for m in moves if m not in picking and self._picks(m.options[0], links)]
        getting = [m for m in picking if m.gains >= _OFTEN * m.made and (m.made or m in shared)]
        getting += [move for move in giving if move.options[0].picks]
        best = max(map(self._commitment, own), default=None)
        playing = [move for move in own if self._commitment(move) == best]
        every = list(dict.fromkeys([*picking, *giving, *linked]))
        return [getting, shared, giving, playing, [] if picking else linked, every]

    def _commitment(self, move: _Move) -> tuple[bool, bool]:
        """To play a row, unlike to discard it, goes by what is printed on it. Hands are hidden."""
        option = move.options[0]
        picks = {local for local, _ in self._picks(option)}
        body = [step for step in every_step(option.body) if not isinstance(step, steps.Note)]
        is_read = any(
            _looks_up(term, picks) or (isinstance(step, steps.Run) and bool(picks & term.names))
            for step in body
            for term in step.terms()
        )
        return is_read, any(variable.hidden for variable in self._sources(option))

    def _picks(self, option: steps.Option, of: Iterable[str] | None = None) -> list[Any]:
        tables = self._stands_for if of is None else of
        return [pick for pick in option.picks if pick[0].type.table in tables]

    def _sources(self, option: steps.Option) -> list[Variable]:
        """The players' holdings that it picks from."""
        reads = {key for _, items in self._picks(option) for key in items.reads}
        return [v for v in self._held_in if v.key in reads and v.owner == "players"]

    def _holds_rows(self, variable: Variable) -> bool:
        if variable.type == PLAYER:
            return variable.owner in self._stands_for
        return (variable.type.item or variable.type).table in self._stands_for

    def _holdings(self, stepper: Stepper, seat: int) -> Counter[int]:
        held: Counter[int] = Counter()
        for variable in self._held_in:
            values = self._values(stepper, variable)
            if variable.type == PLAYER:
                rows = zip(self._stands_for[variable.owner], values, strict=True)
                held.update(row for row, owner in rows if owner == seat)
            else:
                held += self._counted(variable, values[seat : seat + 1])
        return held

    def _values(self, stepper: Stepper, variable: Variable) -> list[Any]:
        return [stepper.values[n] for n in stepper.engine.places(variable, self._players)]

    def _counted(self, variable: Variable, values: list[Any]) -> Counter[int]:
        rows = self._stands_for[(variable.type.item or variable.type).table]
        counts: Counter[int] = Counter()
        for value in values:
            if variable.type.kind == "amounts":
                for row, count in zip(rows, value, strict=True):
                    counts[row] += count
            elif value is not None:
                counts.update(rows[item] for item in (value if variable.type.item else [value]))
        return counts

    def _gained(self, stepper: Stepper, place: int) -> Rows:
        """Where players hold no such rows, taking one shows only in its leaving where it lay."""
        try:
            after, seat = stepper.after(place), stepper.player
            while after.forced and after.player == seat:
                after = after.after(0)
        except RulesError:
            return _NONE
        if self._held_in:
            return frozenset(self._holdings(after, seat) - self._holdings(stepper, seat))
        return frozenset(
            row
            for v in self._laid_out_in
            for row in self._counted(v, self._values(stepper, v))
            - self._counted(v, self._values(after, v))
        )

    def _survey(self, moves: dict[steps.Option, _Move]) -> None:
        for seed in range(_SURVEYED_GAMES):
            luck = Dice(seeded(seed, "survey"))
            with contextlib.suppress(RulesError):  # The study itself reports what fails.
                stepper = Stepper.new(engine_of(self._game), self._players, seed)
                for _ in range(_SURVEYED_DECISIONS):
                    stepper.settle()
                    if stepper.over:
                        break
                    place = luck.pick(range(len(stepper.offered)))
                    self._note(moves[stepper.offered[place].option], stepper, place, seed)
                    stepper.take(place, stepwise=False)

    def _note(self, move: _Move, stepper: Stepper, place: int, seed: int) -> None:
        action, gained = stepper.offered[place], self._gained(stepper, place)
        move.made += 1
        if self._picks(action.option):
            picked = _named_by(action, self._stands_for)
            move.gains += bool(gained & picked)
            move.held += picked <= self._holdings(stepper, stepper.player).keys()
        elif gained:
            move.gains += 1
            if move.checked < _GAINS_CHECKED:
                move.checked += 1
                move.foreseen += self._was_chosen(gained, stepper, action, seed)

    def _was_chosen(self, gained: Rows, stepper: Stepper, action: Action, seed: int) -> bool:
        """A blind draw is not, and nor is what comes whatever the player does."""
        guess = stepper_of(state_at(self._game, stepper, seed).sample(stepper.player, seed))
        expected = {a: self._gained(guess, place) for place, a in enumerate(guess.offered)}
        return bool(gained & expected.get(action, _NONE) - gained.intersection(*expected.values()))


def _named_by(action: Action, rows: dict[str, tuple[Any, ...]]) -> Rows:
    picks = zip(action.picks, action.option.kind.types, strict=True)
    return frozenset(rows[t.table][pick] for pick, t in picks if t.table in rows) - {None}


def _gives(move: _Move) -> bool:
    """Whether it often brings a row that it does not name, but that its player saw coming."""
    return move.gains >= _OFTEN * move.made and move.foreseen > move.checked / 2


def _usual(kinds: list[list[_Move]]) -> list[_Move]:
    made = [sum(move.made for move in kind) for kind in kinds]
    common = (kind for kind, n in zip(kinds, made, strict=True) if n >= _MINOR * max(made))
    return next((kind for kind in common if kind), [])


def _called(named: tuple[str, ...], kinds: list[list[_Move]]) -> list[_Move]:
    for word in named:
        if not any(move.is_called(word) for move in kinds[-1]):
            there = f" These do: {', '.join(map(str, kinds[-1]))}." if kinds[-1] else ""
            raise ValueError(f"No move called '{word}' picks or gives such a row.{there}")
    return [move for move in kinds[-1] if any(map(move.is_called, named))]


def _options(block: steps.Block) -> Iterator[steps.Option]:
    for step in every_step(block):
        if isinstance(step, steps.Decision) and not step.automatic:
            yield from step.options


def _looks_up(term: Term, picks: set[Local]) -> bool:
    if picks.isdisjoint(term.names):
        return False
    return term.op in ("column", "formula") or any(_looks_up(arg, picks) for arg in term.args)


taking_of = lru_cache(maxsize=64)(Taking)
