"""Check the parsed tree and write its verbs out, leaving only core steps.

What each effect means is in its own file, under `effects`. This is what they share.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from coloma.document import limits
from coloma.document.errors import Location, RulesError, error
from coloma.document.marks import check_reason
from coloma.document.nodes import Node
from coloma.language import amounts, steps, terms
from coloma.language.hooks import verb_bodies
from coloma.language.observing import Observer
from coloma.language.scope import FAULTY, LEFT_OUT, LeftOutError, Scope
from coloma.language.steps import ActionKind, Block, Procedures
from coloma.language.tables import Column
from coloma.language.terms import Local, Term
from coloma.language.tree import Effect, Faulty, Form, Sequence
from coloma.language.types import ANY, LIST, NUMBER, PLACE, PLAYER, Type
from coloma.language.values import Values, bindable
from coloma.language.variables import SNAPSHOT

_MOST_INLINED = 12


class Checkable(Effect):
    FORM: ClassVar[Form]

    def check(self, site: Site) -> None:
        """Add the steps that it stands for, or raise `RulesError`."""
        raise NotImplementedError


@dataclass
class Site:
    """The place in a list of effects that is being checked."""

    checker: Checker
    scope: Scope
    at: Location
    into: Block

    def add(self, step: steps.Step) -> None:
        self.into.append(step)

    def name(self, name: str, term: Term) -> None:
        """Give a name for the rest of the list."""
        self.scope = self.scope.binding({name: term})

    def value(self, node: Node, type_: Type = ANY, what: str = "This") -> Term:
        return self.checker.values.value(node, self.scope, type_, what)

    def test(self, node: Node | None) -> Term:
        return self.checker.values.test(node, self.scope)

    def text(self, node: Node | None) -> Term:
        return self.checker.values.text(node, self.scope)

    def place(self, key: str, node: Node) -> Term:
        """The part of the state that an entry's key names."""
        return self.value(Node(key, node.start), PLACE, f"'{key}'")

    def block(self, block: Sequence | None, scope: Scope | None = None) -> Block:
        return self.checker.block(block, scope or self.scope) if block else []

    def item_of(self, name: str, items: Node) -> tuple[Local, Term]:
        """A name for one item of a list, and the list."""
        term = self.value(items, LIST)
        local = Local(bindable(name, self.at), term.type.item or NUMBER, taken_from=term.reads)
        local.made_from = term
        return local, term

    def handles(self, term: Term, at: Location) -> Block:
        return self.checker.observer.handled(term, at) if term.type.kind == "row" else []

    def store(self, place: Term, value: Term, written: Node) -> None:
        if amounts.is_one_count(place):
            place, row = place.args
            value = amounts.with_count(place, row, value, self.checker.words)
        step = steps.Set(self.scope.locate(written), place, value)
        self.into += [*self.handles(value, step.at), step]
        self.into += self.checker.observer.stored(step, written, self.scope)

    def fixed(self, name: str, term: Term, at: Location) -> Term:
        """The value that a term has now. One that cannot change is simply used in place."""
        self.into += self.handles(term, at)
        small = term.size <= _MOST_INLINED and term.op not in terms.LOOPS
        if (small and not term.reads) or term.op == "text":
            return term
        if term.op == "amounts":
            counts = (self.fixed(name, count, at) for count in term.args)
            return terms.make("amounts", term.type, *counts)
        local = Local(name, term.type, secret=any(bound.secret for bound in term.names))
        if (term.type.item or term.type).kind == "row":
            local.taken_from = term.reads
        local.made_from = term
        self.add(steps.Let(at, local, term))
        return terms.name(local)


class Checker:
    """Faults are gathered, so one run reports them all."""

    def __init__(
        self, values: Values, parse: Callable[[Node], Sequence], observer: Observer
    ) -> None:
        self.values, self.parse, self.observer = values, parse, observer
        self.words, self.faults, document = values.words, values.faults, values.words.document
        self.verbs, self._bodies = document.section("verbs"), verb_bodies(document)
        invariants = document.section("invariants").values() if observer.narrates else ()
        self._watched = {invariant.option("across") for invariant in invariants}
        self.used: dict[str, list[Scope]] = {}
        """For each verb, the scope inside it at each place where it was written out."""
        self.action_kinds: dict[object, ActionKind] = {}
        self.action_count = 0
        self.bounds_a_number: dict[Node, bool] = defaultdict(bool)
        """For each `up_to` of a choice, whether a number is ever chosen there."""
        self._checked_unreached: set[Node] = set()
        self._procedures: dict[Column, Procedures] = {}
        self._unfilled: list[tuple[Procedures, Scope, list[Node]]] = []

    def block(self, block: Sequence | Node, scope: Scope) -> Block:
        node, effects = self.parse(block) if isinstance(block, Node) else block
        out = self.observer.entered(node) if effects else []
        site = Site(self, scope, node.at, out)
        for effect in effects:
            before, site.at = site.scope, scope.locate(effect.node)
            self.values.spend(1, site.at)
            into, written = site.into, len(site.into)
            try:
                self.admit(effect)
                assert isinstance(effect, Checkable)
                effect.check(site)
            except LeftOutError:
                del into[written:]
                site.scope = before.binding(dict.fromkeys(_names_made(effect.node), LEFT_OUT))
            except RulesError as problem:
                self.faults.absorb(problem)
                site.scope = before.binding(dict.fromkeys(_names_made(effect.node), FAULTY))
                self._check_inside(effect, site.scope)
        return out

    def admit(self, effect: Effect) -> None:
        if isinstance(effect, Faulty):
            raise RulesError(*effect.problem.faults)
        check_reason(effect.node, self.faults)

    def _check_inside(self, faulty: Effect, scope: Scope) -> None:
        """Check the steps under a faulty one, which may have given them a player or a loop."""
        inner = scope._replace(me=scope.me or terms.name(Local("me", PLAYER)), loop=(faulty, 0))
        if "chain" in faulty.node:  # What it spreads to cannot be checked.
            return
        if item := faulty.node.get("for_each"):
            inner = inner.binding({str(item.value): FAULTY})
        for block in faulty.blocks.values():
            self.block(block, inner)

    def check_unreached(self, block: Sequence, scope: Scope) -> None:
        """Steps that can never be taken here are still checked, once."""
        if block.node not in self._checked_unreached:
            self._checked_unreached.add(block.node)
            self.block(block, scope)

    def verb(self, name: str, scope: Scope, at: Location) -> Block:
        """A verb's own effects, between the reactions to it."""
        self.used.setdefault(name, []).append(scope)
        before = Local("before", ANY)
        declared = self.verbs[name]
        # The library's formulas are later words, which must not hide a reaction's own names.
        reacting = scope.without_formulas() if declared.option("source") == "library" else scope
        out = [
            step
            for body in self._bodies[name]
            for step in self.block(body, scope if body is declared["does"] else reacting)
        ]
        if name in self._watched:
            snapshot = steps.Let(at, before, Term("engine", ANY, data=SNAPSHOT))
            out = [snapshot, *out, steps.Watch(at, name, terms.name(before))]
        return out + self.observer.verb_ended(name, scope)

    def action_kind(
        self, name: str, types: tuple[Type, ...], sizes: tuple[int, ...], label: Term, at: Location
    ) -> ActionKind:
        """Options that read the same are the same action, wherever the rules offer them."""
        identity = name, types, sizes, label.data
        if identity not in self.action_kinds:
            self.action_kinds[identity] = ActionKind(name, types, sizes, self.action_count)
            self.action_count += math.prod(sizes)
            if self.action_count > limits.ACTIONS:
                most = f"{limits.ACTIONS:,} different actions"
                raise error(at, f"This makes more than {most}. Ask several smaller questions.")
        return self.action_kinds[identity]

    def procedures_of(self, table: str, column: Column) -> Procedures:
        """Filled in later, because a row's effects may run other rows'."""
        if column not in self._procedures:
            key = next(k for k, c in self.words.tables[table].columns.items() if c is column)
            self._unfilled.append(self.values.procedures(table, key))
            self._procedures[column] = self._unfilled[-1][0]
        return self._procedures[column]

    def fill_procedures(self) -> None:
        while self._unfilled:
            procedures, scope, bodies = self._unfilled.pop(0)
            procedures.blocks = [self.block(body, scope) for body in bodies]


def _names_made(step: Node) -> list[str]:
    """The names that a step would give to the steps after it, even if it fits no form."""
    heads = [step[key] for key in ("let", "choose", "chance", "pick") if key in step]
    return [str(n) for h in heads for n in (h.value if isinstance(h.value, dict) else [h.value])]
