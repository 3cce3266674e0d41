"""Derive when an option can be carried out, from the requirements and choices inside it.

Working backwards through the effects gives conditions on the state as it is now (a weakest
precondition). Where an effect changes what a later requirement reads, the conditions are only
necessary, and the machine settles the rest by trying the move on a copy.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import NamedTuple, get_args

from coloma.compiler.analysis import Analysis
from coloma.language import steps, terms
from coloma.language.operations import Comparison
from coloma.language.steps import Block, Can, Procedures, Step
from coloma.language.terms import Term, make
from coloma.language.types import FLAG

_LARGEST_CONDITION = 2_000
_SAFE = {
    "const",
    "local",
    "and",
    "or",
    "not",
    "truth",
    "len",
    "+",
    "-",
    "in",
    *get_args(Comparison),
}


class Guard(NamedTuple):
    conditions: tuple[Term, ...] = ()
    exact: bool = True

    @property
    def free(self) -> bool:
        return self.exact and not self.conditions

    @property
    def test(self) -> Term:
        return terms.all_of(self.conditions)

    def while_(self, usable: Callable[[Term], bool]) -> Guard:
        """A later condition may rely on an earlier one, so only a prefix is safe to keep."""
        kept = tuple(takewhile(usable, self.conditions))
        return Guard(kept, self.exact and len(kept) == len(self.conditions))


FREE, UNKNOWN = Guard(), Guard(exact=False)


def guard_of(test: Term, exact: bool = True) -> Guard:
    if test.constant:
        return Guard((), exact) if test.data else Guard((test,))
    return Guard(test.args if test.op == "and" else (test,), exact)


def ask_first(test: Term, option: steps.Option, player: Term) -> tuple[list[Term], list[Term]]:
    """The conditions that can be asked before anything is picked, and the rest in their order."""
    picked = {local for local, _ in option.picks}
    first: list[Term] = []
    later: list[Term] = []
    for condition in guard_of(test).conditions:
        early = picked and not condition.names & picked and _never_fails(condition, player)
        (first if early else later).append(condition)
    return first, later


def _never_fails(term: Term, player: Term) -> bool:
    if term.op == "state":
        return all(owner.op == "local" and owner.data is player.data for owner in term.args)
    return term.op in _SAFE and all(_never_fails(arg, player) for arg in term.args)


class Guards:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._own: dict[Step, Guard] = {}
        self._cans: dict[Procedures, Can | None] = {}

    def block(self, block: Block) -> Guard:
        guard = FREE
        for step in reversed(self.analysis.kept(block)):
            guard = self.before(step, guard, {})
        return guard

    def before(self, step: Step, after: Guard, loop_exits: Mapping[object, Guard]) -> Guard:
        """What must hold before a step, given what must hold after it and after each loop."""
        if isinstance(step, steps.Let):
            test = terms.substitute(after.test, step.local, step.value)
            return guard_of(test, after.exact).while_(lambda c: c.size <= _LARGEST_CONDITION)
        if isinstance(step, steps.Chance):
            return after.while_(lambda condition: step.local not in condition.names)
        own = self.own(step)
        rest = self.carried(step, FREE if isinstance(step, steps.Stop) else after, loop_exits)
        return Guard(own.conditions + rest.conditions, own.exact and rest.exact)

    def carried(self, step: Step, after: Guard, loop_exits: Mapping[object, Guard]) -> Guard:
        """The part of what follows a step that the step cannot affect."""
        facts = self.analysis.facts(step)
        if facts.escapes:
            ways_on = [after, *(loop_exits.get(loop, FREE) for loop in facts.escapes)]
            return FREE if all(way.free for way in ways_on) else UNKNOWN
        return after.while_(lambda condition: not condition.reads & facts.writes)

    def own(self, step: Step) -> Guard:
        """What the step alone needs."""
        if step not in self._own:
            self._own[step] = self._derive(step)
        return self._own[step]

    def _derive(self, step: Step) -> Guard:
        match step:
            case steps.Require():
                return guard_of(step.test)
            case steps.If():
                then, otherwise = self.block(step.then), self.block(step.otherwise)
                rest = [c for c in then.conditions if not terms.alike(c, step.test)]
                test = make("if", FLAG, step.test, terms.all_of(rest), otherwise.test)
                return guard_of(test, then.exact and otherwise.exact)
            case steps.ForEach():
                body = self.block(step.body)
                if body.free:
                    return FREE
                body = self.carried(step, body, {})
                test = make("every", FLAG, step.items, terms.TRUE, body.test, data=step.local)
                return guard_of(test, body.exact)
            case steps.Turn():
                return self.block(step.body)
            case steps.Repeat():
                return FREE if self.block(step.body).free else UNKNOWN
            case steps.Decision() if not step.sure:
                guards = [self._option(option, step.player) for option in step.options]
                if any(guard.free for guard in guards):
                    return FREE
                test = terms.any_of(guard.test for guard in guards)
                return guard_of(test, all(guard.exact for guard in guards))
            case steps.Run() if can := self._can(step.procedures):
                return guard_of(terms.placed(Term("can", FLAG, step.arguments, can), step.at))
        return FREE

    def _option(self, option: steps.Option, player: Term) -> Guard:
        body = self.block(option.body)
        first, tests = ask_first(terms.all_of([option.where, body.test]), option, player)
        for local, items in reversed(option.picks):
            about = [test for test in tests if local in test.names]
            if about:
                # The others stay in their order, since one may make a later one safe to ask.
                last = max(tests.index(test) for test in about) + 1
                about, tests = tests[:last], tests[last:]
            some = make("some", FLAG, items, terms.TRUE, terms.all_of(about), data=local)
            tests = [terms.placed(some, option.at), *tests]
        return guard_of(terms.all_of(first + tests), body.exact)

    def _can(self, procedures: Procedures) -> Can | None:
        """None if no row's effects can fail."""
        if procedures not in self._cans:
            # The cautious answer comes first, for rows that run each other.
            self._cans[procedures] = Can(procedures, self.analysis.touched_by_rows(procedures)[0])
            guards = [self.block(block) for block in procedures.blocks]
            if all(guard.free for guard in guards):
                self._cans[procedures] = None
            elif all(guard.exact for guard in guards):
                reads = frozenset[str]().union(*(guard.test.reads for guard in guards))
                self._cans[procedures] = Can(procedures, reads)
        return self._cans[procedures]
