"""What a seat may see, as a vector of fixed size. docs/adapters.md lists the features."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from coloma.adapters.known_names import KnownNames
from coloma.adapters.state_text import decision_name, homes_of_steps, named_slots
from coloma.document import limits
from coloma.engine import Game, Position, Stepper, Values, engine_of
from coloma.language.types import FLAG, NUMBER, PLAYER, Type
from coloma.language.variables import PLAYERS, Variable
from coloma.language.vocabulary import HIDDEN

Extent = Literal["seen", "known", "whole"]
Vector = NDArray[np.float32]

_VALUE, _ONE_OF, _ITEMS, _NUMBERS, _LENGTH, _IS_SET, _COUNTS = range(7)
_NUMBERS_SHOWN = 16

_Field = tuple[int, int, int]
"""Where a value is read, how it is encoded, and its first feature."""
SizedField = tuple[int, int, int, int]
"""The same, and how many features it has, for native/runtime/vector.c. Place -1 reads as 1."""


class Features:
    """Of what a seat has `seen` now, of the hidden state `known` to it, or of the `whole`."""

    def __init__(self, game: Game, players: int, of: Extent = "seen") -> None:
        self._game, self._engine, self._players, self._of = game, engine_of(game), players, of
        self._declared: list[tuple[str, int, int]] = []
        self._sizes: dict[int, int] = {}
        self._public: list[_Field] = []
        self._private: list[list[_Field]] = [[] for _ in range(players)]
        self._partly_seen: list[_Field] = []
        self._decisions: dict[int, tuple[int, list[_Field]]] = {}
        variables = self._engine.rules.variables
        self._seat = self._one_of("me", PLAYER) if of == "seen" else 0
        if of != "known":
            self._player = self._one_of("player", PLAYER)
            for variable in variables:
                self._add_variable(variable)
            self._add_decisions(KnownNames(self._engine))
        self.seen_count = len(self._declared)
        """Those that come first, which the rules alone say who sees."""
        for variable in variables:
            if (
                variable.hidden
                if of == "known"
                else of == "seen" and _has_changing_audience(variable)
            ):
                self._partly_seen += self._fields(variable, "known " * (of == "known"))
        self.names = tuple(name for name, _, _ in self._declared)
        self.low = np.array([low for _, low, _ in self._declared], np.float32)
        self.high = np.array([high for _, _, high in self._declared], np.float32)

    def __reduce__(self) -> tuple[Any, ...]:
        return features_of, (self._game, self._players, self._of)

    def observe(self, stepper: Stepper, seat: int) -> Vector:
        vector = self.seen(stepper, seat)
        if self._partly_seen:
            _write_known(vector.data, self._engine.seen_by(stepper.values, seat), self._partly_seen)
        return vector

    def of_values(self, known: Values) -> Vector:
        vector = np.zeros(len(self.names), np.float32)
        _write_known(vector.data, known, self._partly_seen)
        return vector

    def of_everything(self, stepper: Stepper) -> Vector:
        vector = np.zeros(len(self.names), np.float32)
        _write(vector.data, stepper.values, self._public)
        if stepper.player >= 0:
            asked, names = self._decisions[stepper.at[0]]
            vector[[self._player + stepper.player, asked]] = 1
            _write(vector.data, stepper.at, names)
        return vector

    def seen(self, stepper: Stepper, seat: int) -> Vector:
        at, player = stepper.at, stepper.player
        vector = np.zeros(len(self.names), np.float32)
        out = vector.data  # Writing one number is several times quicker through the buffer.
        masked = self._engine.seen_by(stepper.values, seat)
        out[self._seat + seat] = 1
        if player >= 0:
            out[self._player + player] = 1
        _write(out, masked, self._public)
        _write(out, masked, self._private[seat])
        if seat == player:
            asked, names = self._decisions[at[0]]
            out[asked] = 1
            _write(out, at, names)
        return vector

    def public_fields(self) -> list[SizedField]:
        """With the next two, what `seen` writes for the player who must act."""
        return self._sized(self._public)

    def fields_of_mover(self, seat: int) -> list[SizedField]:
        ones = [(-1, _VALUE, first + seat, 1) for first in (self._seat, self._player)]
        return ones + self._sized(self._private[seat])

    def fields_at(self, point: int) -> list[SizedField]:
        asked, names = self._decisions.get(point, (None, []))
        return [] if asked is None else [(-1, _VALUE, asked, 1), *self._sized(names)]

    def _sized(self, fields: list[_Field]) -> list[SizedField]:
        return [(place, how, first, self._sizes.get(first, 1)) for place, how, first in fields]

    def _add(self, name: str, low: int = 0, high: int = 1) -> int:
        self._declared.append((name, low, high))
        return len(self._declared) - 1

    def _ids(self, type_: Type) -> list[str]:
        if type_ == PLAYER:
            return [f"players[{seat}]" for seat in range(self._players)]
        return [f"{type_.table}.{row}" for row in self._engine.words.tables[type_.table].ids]

    def _one_of(self, name: str, type_: Type) -> int:
        first = len(self._declared)
        for item in self._ids(type_):
            self._add(f"{name} == {item}")
        return first

    def _encoding(
        self, name: str, type_: Type, low: int = -limits.NUMBER, high: int = limits.NUMBER
    ) -> tuple[int, int] | None:
        """Declare the features of a value that can be seen."""
        if encoding := self._declare(name, type_, low, high):
            self._sizes[encoding[1]] = len(self._declared) - encoding[1]
        return encoding

    def _declare(self, name: str, type_: Type, low: int, high: int) -> tuple[int, int] | None:
        if type_ == FLAG:
            return _VALUE, self._add(name)
        if type_ == NUMBER:
            return (_VALUE, self._add(name, low, high)) if low < high else None
        if type_.kind in ("row", "player"):
            return _ONE_OF, self._one_of(name, type_)
        if type_.kind == "amounts":
            first = len(self._declared)
            for row in self._engine.words.tables[type_.table].ids:
                self._add(f"{name}.{row}", low, max(high, low + 1))
            return _COUNTS, first
        if type_.item is None:
            return None
        first = len(self._declared)
        if type_.item.kind in ("row", "player"):
            for item in self._ids(type_.item):
                self._add(f"count({name}, {item})", 0, limits.LIST_ITEMS)
                self._add(f"place({name}, {item})", 0, limits.LIST_ITEMS)
            return _ITEMS, first
        self._add(f"len({name})", 0, limits.LIST_ITEMS)
        if type_.item != NUMBER:
            return _LENGTH, first
        for place in range(_NUMBERS_SHOWN):
            self._add(f"{name}[{place}]", -limits.NUMBER, limits.NUMBER)
        return _NUMBERS, first

    def _add_variable(self, variable: Variable) -> None:
        type_, bounds = variable.type, (variable.low, variable.high)
        slots = list(named_slots(self._engine, self._players, variable))
        for slot, name in slots:
            if not variable.hidden or self._of == "whole":
                if encoding := self._encoding(name, type_, *bounds):
                    self._public.append((slot, *encoding))
            elif type_.item:
                length = self._add(f"len({name})", 0, limits.LIST_ITEMS)
                self._public.append((slot, _LENGTH, length))
            elif type_.optional:
                self._public.append((slot, _IS_SET, self._add(f"{name} != none")))
        if self._of == "whole":
            return
        if variable.audience and not _has_changing_audience(variable):
            start, shared = self._engine.start(self._players, 0), self._fields(variable)
            for seat, fields in enumerate(self._private):
                fields += [
                    f for f in shared if f[0] not in self._engine.secrets.unseen(start, seat)
                ]
        if variable.seen_by == "owner" and (
            encoding := self._encoding(f"me.{variable.name}", type_, *bounds)
        ):
            for fields, (slot, _) in zip(self._private, slots, strict=True):
                fields.append((slot, *encoding))

    def _fields(self, variable: Variable, prefix: str = "") -> list[_Field]:
        bounds = min(variable.low, 0), max(variable.high, 0)
        return [
            (slot, *encoding)
            for slot, name in named_slots(self._engine, self._players, variable)
            if (encoding := self._encoding(prefix + name, variable.type, *bounds))
        ]

    def _add_decisions(self, names: KnownNames) -> None:
        """A verb's decision is one feature wherever the verb is used, if it offers the same."""
        asked: dict[object, int] = {}
        bound: dict[object, tuple[int, int] | None] = {}
        uses: Counter[str] = Counter()

        def distinct(name: str) -> str:
            uses[name] += 1
            return name if uses[name] == 1 else f"{name}#{uses[name]}"

        homes = homes_of_steps(self._engine)
        for number, point in names.decisions.items():
            key = point.at[:3], tuple(offer.option.kind for offer in point.offers)
            if key not in asked:
                asked[key] = self._add(distinct(f"decision at {decision_name(point, homes)}"))
            fields = []
            seen: Counter[object] = Counter()
            for place, local in names.known(point):
                seen[local.name, local.type] += 1
                same = local.name, local.type, seen[local.name, local.type]
                if same not in bound:
                    bound[same] = self._encoding(distinct(f"decision.{local.name}"), local.type)
                if encoding := bound[same]:
                    fields.append((place, *encoding))
            self._decisions[number] = asked[key], fields


def _has_changing_audience(variable: Variable) -> bool:
    return bool(variable.audience and variable.audience[1].reads - {PLAYERS})


def _write_known(out: Any, values: Values, fields: list[_Field]) -> None:
    """A piece that is not known is left out, and a number counts as 0."""
    known = {}
    for place, how, _ in fields:
        if isinstance(value := values[place], tuple):
            blank = None if how == _ITEMS else 0
            value = tuple(blank if item == HIDDEN else item for item in value)
        known[place] = None if value == HIDDEN else value
    _write(out, known, fields)


def _write(out: Any, values: Values | Position | dict[int, Any], fields: list[_Field]) -> None:
    for place, how, first in fields:
        value = values[place]
        if value is None:
            continue
        if how == _ITEMS:
            for position, item in enumerate(value, 1):
                if item is not None:
                    count = first + 2 * item
                    if not out[count]:
                        out[count + 1] = position
                    out[count] += 1
        elif how == _VALUE:
            out[first] = _clipped(value)
        elif how == _ONE_OF:
            out[first + value] = 1
        elif how == _COUNTS:
            for feature, count in enumerate(value, first):
                out[feature] = _clipped(count)
        elif how == _IS_SET:
            out[first] = 1
        else:
            out[first] = len(value)
            if how == _NUMBERS:
                for feature, number in enumerate(value[:_NUMBERS_SHOWN], first + 1):
                    out[feature] = _clipped(number)


def _clipped(number: int) -> int:
    """Only a number in state is held to its bounds; one in a name or a list is not."""
    if -limits.NUMBER <= number <= limits.NUMBER:
        return number
    return limits.NUMBER if number > 0 else -limits.NUMBER


@lru_cache(maxsize=16)
def features_of(game: Game, players: int, of: Extent = "seen") -> Features:
    return Features(game, players, of)
