"""One C function while it is being written: its lines, and what is known at the last of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from coloma.compiler.c.values import (
    ANY_LIST,
    CELL,
    LONGEST,
    WIDE,
    Facts,
    UnsupportedError,
    Value,
    any_of_type,
    either,
    number,
)
from coloma.language.terms import Local
from coloma.language.types import NUMBER

Printed = TypeVar("Printed")


def unknown(local: Local) -> Facts:
    return WIDE if local.type == NUMBER else any_of_type(local.type)


@dataclass
class Growing:
    """A list that grows where it will stay. `name` holds its place, and `count` its length."""

    name: str
    count: str
    loops: int
    """How many lie round its start."""
    longest: int = 0
    items: list[Facts] = field(default_factory=list)


class Body:
    def __init__(self, parameters: Iterable[Local] = ()) -> None:
        self.lines: list[str] = []
        self.allocates = False
        """Whether it may take room in the heap."""
        self.returned: list[Facts] = []
        self.passes: list[int] = []
        """The most passes of each loop round the present line."""
        self.looping: Local | None = None
        """The name of the loop that was begun last."""
        self.totals: dict[Local, Facts] = {}
        """What the sums that loops add up can come to."""
        self.growing: dict[Local, Growing] = {}
        self._names = {local: f"v{place}" for place, local in enumerate(parameters)}
        self._parameters, self._count = len(self._names), 0
        self._known: dict[Local, Value] = {}
        self._checked: dict[str, Facts] = {}
        self._opening: list[str] = []
        self._assigned: list[Local] = []

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def fresh(self, prefix: str = "t") -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def name(self, local: Local) -> str:
        return self._names.setdefault(local, f"v{len(self._names)}")

    def text(self, heading: str) -> str:
        names = [f"{name} = FORGOTTEN" for name in self._names.values()][self._parameters :]
        declared = [f"V {', '.join(names)};"] if names else []
        return "\n".join([f"{heading} {{", *declared, *self._opening, *self.lines, "}"])

    def held(self, value: Value) -> Value:
        """The same value, under a name."""
        return value if value.is_simple else self.copy_of(value)

    def copy_of(self, value: Value) -> Value:
        self.emit(f"V {(name := self.fresh())} = {value.text};")
        return value._replace(text=name)

    def made(self, text: str, facts: Facts) -> Value:
        """The result of a call that may take room in the heap."""
        self.allocates = True
        return self.copy_of(Value(text, facts))

    def between(self, value: Value, low: int, high: int) -> Value:
        """The value, once it is sure to lie within the bounds. Otherwise Python takes over."""
        if value.facts.within(low, high):
            return value
        value = self.held(value)
        self.emit(f"WITHIN({value.text}, {number(low).text}, {number(high).text});")
        if high < value.facts.low or value.facts.high < low:
            return number(low)
        facts = Facts(max(low, value.facts.low), min(high, value.facts.high))
        self._checked[value.text] = facts
        return value._replace(facts=facts)

    def storable(self, value: Value) -> Value:
        return self.between(value, -CELL, CELL - 1)

    def start_growing(self, local: Local) -> None:
        """One that is started in a loop uses the same room each time."""
        one = self.growing[local] = Growing(self.fresh("g"), self.fresh("n"), len(self.passes))
        (self._opening if self.passes else self.lines).append(f"V {one.name} = reserve(m);")
        self.emit(f"V {one.count} = 0;")
        self.allocates = True

    def grown(self, local: Local) -> Value:
        one, facts = self.growing[local], ANY_LIST
        if len(self.passes) == one.loops:  # Otherwise later lines may have added to it too.
            facts = Facts(0, min(one.longest, LONGEST), either(one.items) if one.items else None)
        return self.made(f"{'copied' if one.loops else 'grown'}(m, {one.name}, {one.count})", facts)

    def lasting(self, type_: str) -> str:
        """The name of a new struct about some `list`, which lasts as long as the call."""
        self._opening.append(f"{type_} {(name := self.fresh())}; {name}.list = FORGOTTEN;")
        return name

    def settled(self, items: Value) -> Value:
        """A list of scalars that is returned. All other room that was taken is given back."""
        if not self._opening or "base" not in self._opening[0]:
            self._opening.insert(0, "V base = m->top;")
        return items._replace(text=f"settled(m, base, {items.text})")

    def knows(self, local: Local) -> bool:
        return local in self._known

    def read(self, local: Local) -> Value:
        if local not in self._known:
            raise UnsupportedError("a name that may have no value")
        value = self._known[local]
        return value._replace(facts=self._checked.get(value.text, value.facts))

    def bind(self, local: Local, value: Value) -> Value:
        """From here on, the local is read as this."""
        self._known[local] = value
        return value

    def assume(self, local: Local, facts: Facts) -> None:
        """The local's variable has been given some value with these facts."""
        self._checked.pop(self.name(local), None)
        self.bind(local, Value(self.name(local), facts))

    def assign(self, local: Local, value: Value) -> Value:
        self.emit(f"{self.name(local)} = {value.text};")
        self._assigned.append(local)
        self.assume(local, value.facts)
        return self.bind(local, Value(self.name(local), value.facts, value.items))

    def forget(self, local: Local) -> None:
        self.emit(f"{self.name(local)} = FORGOTTEN;")
        self._known.pop(local, None)

    def doubt(self, changed: Iterable[Local]) -> None:
        for local in changed:
            if local in self._known:
                self.assume(local, unknown(local))

    @contextmanager
    def maybe(self) -> Iterator[None]:
        """For code that may be skipped, so that nothing is known from it afterwards."""
        known, checked, assigned = dict(self._known), dict(self._checked), len(self._assigned)
        yield
        self._known, self._checked = known, checked
        self.doubt(self._assigned[assigned:])

    def apart(self, write: Callable[..., Printed], *args: object) -> tuple[list[str], Printed]:
        """Gives the lines that are written, for the caller to place."""
        outer, self.lines = self.lines, []
        printed = write(*args)
        lines, self.lines = self.lines, outer
        return lines, printed
