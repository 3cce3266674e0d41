"""What following a game needs to know of its rules. It is worked out once, when first asked."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from coloma.compiler.analysis import Analysis, bound_by, every_step, walk
from coloma.compiler.layout import FUEL, Slots
from coloma.compiler.program import THE_END, Point
from coloma.document import limits
from coloma.engine.knowledge.evaluation import Readers
from coloma.engine.machine import Machine
from coloma.engine.secrets import Secrets
from coloma.language import steps, terms
from coloma.language.secrecy import is_secret
from coloma.language.steps import Block, Option
from coloma.language.terms import Local, Term, alike, make
from coloma.language.types import FLAG, NUMBER, PLAYER
from coloma.language.variables import SEATED, Variable


class Legality(NamedTuple):
    """When an option is offered."""

    tests: list[Term]
    """One for each number of picks made, from none to all: whether the rest can be made."""
    exact: bool
    """If not, the tests must hold, but the option may still not be offered."""


class Script:
    def __init__(self, machine: Machine, secrets: Secrets) -> None:
        rules = self.rules = machine.rules
        self.layout, self.secrets = machine.layout, secrets
        self.readers, self.analysis = Readers(rules, machine.layout), Analysis(observed=True)
        decisions = [s for s in every_step(rules.play) if isinstance(s, steps.Decision)]
        unasked = any(decision.automatic for decision in decisions)
        self.machine = Machine(rules, self.layout, rules.play, telling=True) if unasked else machine
        self.point_of: dict[object, Point] = {point.step: point for point in self.machine.points}
        self.pickings = {d.picking.picked: d.picking for d in decisions if d.picking}
        self.moved_by = cache(_moved_by)
        self._trial = cache(self._compile_trial)
        self.legality = cache(self._legality)
        self.slots_read = cache(self._slots_read)
        self.shuffled_by = cache(_shuffled_by)
        self.asks_nobody = cache(_asks_nobody)
        self.names_of = cache(_names_of)
        self.needs_a_secret = cache(_needs_a_secret)
        self.written_quietly = cache(self._written_quietly)
        self._hidden = {variable.key for variable in rules.variables if variable.hidden}
        self.scripted = self._scripted()
        self._open_rolls: dict[steps.Chance, bool] = {}
        self._needed: dict[tuple[int, int], frozenset[Any]] = {}

    def _scripted(self) -> set[str]:
        """Hidden state that the rules fill in by themselves, such as a puzzle's answer.

        Whoever reads the rules could work it out, but it has never been in sight.
        """
        stores = [step for step in every_step(self.rules.play) if isinstance(step, steps.Set)]
        scripted = set(self._hidden)
        while fed := {
            step.place.data.key
            for step in stores
            if step.place.data.key in scripted
            and (
                step.value.reads - scripted - SEATED.reads
                or any(name.type != PLAYER for name in step.value.names)
                or (step.value.names and PLAYER in (step.value.type, step.value.type.item))
            )
        }:
            scripted -= fed
        return scripted

    def _legality(self, option: Option) -> Legality:
        guard = self.machine.needs[option]
        tests = [terms.all_of([option.where, guard.test])]
        for local, items in reversed(option.picks):
            tests.insert(0, make("some", FLAG, items, terms.TRUE, tests[0], data=local))
        return Legality(tests, guard.exact)

    def _slots_read(self, term: Term) -> list[tuple[int, int, Local | None]]:
        """For each variable: its first slot, how many it has, and a name for the one owner."""
        found: dict[tuple[Variable, Local | None], None] = {}
        pending = [term]
        for one in pending:
            if one.op == "state":
                named = one.args and one.args[0].op == "local" and one.args[0].data in term.names
                found[one.data, one.args[0].data if named else None] = None
            elif one.op in ("formula", "can"):
                found |= {(v, None): None for v in self.rules.variables if v.key in one.data.reads}
            pending += [arg for arg in one.args if arg.reads]
        return [(self.layout.first[variable], variable.count, owner) for variable, owner in found]

    def is_possible(self, column: steps.Procedures, slots: Slots, arguments: list[Any]) -> bool:
        """The true answer to an `if_possible`, for which only the engine can look ahead."""
        machine, entry = self._trial(column)
        given = dict(zip(column.parameters, arguments, strict=True))
        slots = slots[:]
        slots[FUEL] = limits.STEPS_PER_MOVE
        at = entry, THE_END, *map(given.get, machine.points[entry].names)
        return machine.look.can_finish(slots, at)

    def _compile_trial(self, column: steps.Procedures) -> tuple[Machine, int]:
        machine = Machine(self.rules, self.layout, [])
        return machine, machine.entry(column.blocks[0], column.parameters)

    def _written_quietly(self, loop: steps.Repeat) -> frozenset[str]:
        options = (o for s in walk(loop.body) if isinstance(s, steps.Decision) for o in s.options)
        return self.analysis.facts(loop).writes if any(o.quiet for o in options) else frozenset()

    def is_open_roll(self, chance: steps.Chance, block: Block) -> bool:
        """Whether its outcome meets no secret and is spent before anyone is asked.

        All that comes of it is then seen, so it can be taken as known at once.
        """
        if chance not in self._open_rolls:
            rest = block[block.index(chance) + 1 :]
            asks = any(isinstance(step, steps.Decision | steps.Run) for step in walk(rest))
            mixed = any(is_secret(term) for step in walk(rest) for term in step.terms())
            hides = any(self.analysis.facts(step).writes & self._hidden for step in rest)
            self._open_rolls[chance] = not (asks or mixed or hides)
        return self._open_rolls[chance]

    def needed(self, block: Block, start: int) -> frozenset[Any]:
        """The names that a block uses from this step on."""
        if (key := (id(block), start)) not in self._needed:
            self._needed[key] = self.analysis.free_names(block[start:])
        return self._needed[key]


def _shuffled_by(loop: steps.ForEach) -> Term | None:
    """The pile, if this loop is a shuffle. A save brings its own library, so this goes by shape."""
    match [step for step in loop.body if not isinstance(step, steps.Note)]:
        case [steps.Chance() as chance, steps.Set() as store] if store.place.type.item:
            place, piece = store.place, terms.name(chance.local)
            size = Term("len", NUMBER, (place,))
            unplaced = Term("-", NUMBER, (size, terms.name(loop.local)))
            wanted = [
                (loop.items, "range", [terms.ZERO, size]),
                (chance.items, "slice", [place, None, unplaced]),
                (store.value, "join", [None, None]),
                *zip(
                    store.value.args, ["without", "list"], [[place, piece], [piece]], strict=False
                ),
            ]
            if all(_is(*shape) for shape in wanted) and not place.names & {
                loop.local,
                chance.local,
            }:
                start = chance.items.args[1]
                return place if start.constant and not start.data else None
    return None


def _moved_by(loop: steps.ForEach) -> list[steps.Set]:
    """Its steps, if all that it does is to take each item out of one list or add it to another."""
    body, piece = [s for s in loop.body if not isinstance(s, steps.Note)], terms.name(loop.local)
    stores = [step for step in body if isinstance(step, steps.Set)]
    for step in stores:
        adds = _is(step.value, "join", [step.place, None]) and _is(
            step.value.args[1], "list", [piece]
        )
        if not (adds or _is(step.value, "without", [step.place, piece])):
            return []
        if loop.local in step.place.names or any(arg.reads for arg in step.place.args):
            return []
    return stores if len(stores) == len(loop.body) else []


def _is(term: Term, op: str, args: Any) -> bool:
    same = (
        wanted is None or alike(arg, wanted) for arg, wanted in zip(term.args, args, strict=True)
    )
    return term.op == op and len(term.args) == len(args) and all(same)


def _asks_nobody(loop: steps.Repeat) -> bool:
    """Or only in secret. A `pick` is followed in a way of its own."""
    if any(isinstance(step, steps.Decision) and step.picking for step in loop.body):
        return False
    options = (o for s in walk(loop.body) if isinstance(s, steps.Decision) for o in s.options)
    return all(option.secret for option in options)


def _names_of(column: steps.Procedures) -> list[Any]:
    def bound(step: steps.Step) -> Iterator[Any]:
        yield from bound_by(step)
        yield step

    inner = [name for block in column.blocks for step in walk(block) for name in bound(step)]
    return [*column.parameters, *inner]


def _needs_a_secret(option: Option) -> bool:
    return any(isinstance(s, steps.Require) and is_secret(s.test) for s in walk(option.body))
