"""Compile steps to Python functions, split wherever play can pause."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import NamedTuple

from coloma.compiler.analysis import bound_by, walk
from coloma.compiler.emitter import Emitter, in_order
from coloma.compiler.guards import FREE, UNKNOWN, Guard, Guards, guard_of
from coloma.compiler.jumps import Jumps
from coloma.compiler.layout import DICE, ROLLED, TRIAL, Layout
from coloma.compiler.listing import listing, names_in
from coloma.compiler.looping import DEEPEST_LOOP
from coloma.compiler.program import CHANCE, DECISION, END, JUMP, THE_END, Point
from coloma.compiler.rows import Rows
from coloma.compiler.source import Code, identifier
from coloma.compiler.straight import Straight
from coloma.document.errors import error
from coloma.engine.actions import Offer
from coloma.engine.dice import roll
from coloma.engine.lookahead import LookAhead
from coloma.language import steps, terms
from coloma.language.steps import Block, Step
from coloma.language.terms import Local, Term
from coloma.loading.origin import Rules

_MOST_PREPAID = 2_000
"""A loop that may hold decisions pays pass by pass, unless all its passes cost little."""


class Rest(NamedTuple):
    """What comes after a step: its code, the names that uses, and what it needs to succeed."""

    code: Code
    names: frozenset[Local]
    guard: Guard
    only_jumps: bool = False
    secret: bool = False
    """Whether its success may depend on hidden state."""


class Compiler:
    """Works backwards through each block, so that a step is compiled knowing what follows it."""

    def __init__(self, rules: Rules, layout: Layout, observed: bool) -> None:
        at = rules.document["play"].start
        self.words, self.observed = rules.words, observed
        self.hidden = {variable.key for variable in rules.variables if variable.hidden}
        self.emit = Emitter(rules.words, layout, at, observed)
        self.py = self.emit.py
        self.analysis = self.emit.effort.analysis
        self._straight = Straight(self.emit)
        self.guards = Guards(self.analysis)
        self.points = [Point(END, at, [], safe=True, run=lambda s, at, room: at)]
        self.look = LookAhead(self.points)
        self.rows = Rows(self.emit, self.guards, self.look)
        self.emit.can = self.rows.can
        self._loop_exits: dict[object, Rest] = {}
        self._depth = self._turns = 0
        self._all_callers_safe, self._secret_callers, self._in_rows = True, False, False
        self.jumps = Jumps(self.py, self.points)
        self._return = [self.jumps.back]

    def compile(self, play: Block, names: Iterable[Local]) -> int:
        """Add a block to `points`, and give the point where it starts."""
        self._depth, self._turns, self._in_rows = 0, 0, False
        start = self._point(JUMP, frozenset(names), UNKNOWN)
        self._entry(start, play)
        self._depth, self._in_rows = DEEPEST_LOOP // 2, True
        self.rows.finish(self._entry)
        self.jumps.finish()
        for point in self.points[start:] if self._secret_callers else ():
            if point.kind == DECISION and not (point.enclosed or point.first_only):
                point.automatic = False
        for point in self.points:
            sure = point.enclosed or self._all_callers_safe
            point.plain = (
                sure and point.kind == DECISION and not (point.doubtful or point.first_only)
            )
        return start

    def _entry(self, point: int, block: Block) -> None:
        ending = Rest(self._return, frozenset(), FREE, only_jumps=True)
        effort = self.emit.effort.block(block)
        code = self.block(block, ending).code
        if any(isinstance(step, steps.Run) for step in walk(block)):  # It could go on for ever.
            self.py.move_to(self.points[point].at)
            code = self.emit.loops.burn(self.py.const(int(effort) + 1)) + code
        self.jumps.target(point, code)
        self.jumps.call(point)

    def _point(self, kind: int, names: frozenset[Local], guard: Guard) -> int:
        point = Point(kind, self.py.at, in_order(names), guard.free, enclosed=self._turns > 0)
        self.points.append(point)
        return len(self.points) - 1

    def _give(self, point: int, attribute: str, code: Code, extra: str = "") -> None:
        self.jumps.give(self.points[point], attribute, point, code, extra)

    def _position(self, point: int) -> ast.expr:
        py = self.py
        names = (py.name(identifier(local)) for local in self.points[point].names)
        return py.tuple([py.const(point), py.name("caller"), *names])

    def _go_to(self, point: int) -> Code:
        if self.points[point].kind == JUMP:
            return [self.jumps.to(self._position(point), point)]
        return [self.py.returns(self._position(point))]

    def _resumable(self, rest: Rest) -> int:
        point = self._point(JUMP, rest.names, rest.guard)
        self.jumps.target(point, rest.code)
        return point

    def _shared(self, rest: Rest) -> Rest:
        """The same rest, in a form that is cheap to repeat in several branches."""
        if rest.only_jumps:
            return rest
        return rest._replace(code=self._go_to(self._resumable(rest)), only_jumps=True)

    def block(self, block: Block, rest: Rest) -> Rest:
        toll = self.emit.effort.toll(block)  # This also notes the span of each name.
        for step in reversed(self.analysis.kept(block)):
            facts = self.analysis.facts(step)
            names = (rest.names - bound_by(step)) | facts.names
            guard = self.guards.before(step, rest.guard, self._exit_guards())
            self.py.move_to(step.at)
            if facts.pauses:
                code = self._pausing(step, rest, names, guard)
            else:
                code = self._straight.step(step) + rest.code
            rest = Rest(code, names, guard, secret=self._secret(step, guard, rest))
        if toll:
            self.py.move_to(block[0].at)
            return rest._replace(code=self.emit.loops.burn(self.py.const(toll)) + rest.code)
        return rest

    def _secret(self, step: Step, guard: Guard, rest: Rest) -> bool:
        if guard.exact:
            return any(condition.reads & self.hidden for condition in guard.conditions)
        facts = self.analysis.facts(step)
        ways_on = [rest, *filter(None, map(self._loop_exits.get, facts.escapes))]
        return bool(facts.reads & self.hidden) or any(way.secret for way in ways_on)

    def _exit_guards(self) -> dict[object, Guard]:
        return {loop: rest.guard for loop, rest in self._loop_exits.items()}

    def _pausing(self, step: Step, rest: Rest, names: frozenset[Local], guard: Guard) -> Code:
        py = self.py
        match step:
            case steps.If():
                rest = self._shared(rest)
                branches = [self.block(block, rest).code for block in step.blocks()]
                py.move_to(step.at)
                return [py.when(self.emit.test(step.test), *branches)]
            case steps.Turn():
                enter = py.when(py.slot(TRIAL), [py.update(TRIAL, "+", py.const(1))])
                ending = Rest([self._leave_turn(), *rest.code], rest.names, FREE, rest.only_jumps)
                self._turns += 1
                body = self.block(step.body, ending).code
                self._turns -= 1
                return [enter, *body]
            case steps.Stop():
                return [self._leave_turn()] * step.turns_left + self._loop_exits[step.loop].code
            case steps.ForEach() | steps.Repeat():
                return self._loop(step, rest, names)
            case steps.Chance():
                return self._chance(step, rest, names, guard)
            case steps.Run():
                return self._run(step, rest)
        assert isinstance(step, steps.Decision)
        return self._decision(step, rest, names, guard)

    def _chance(
        self, step: steps.Chance, rest: Rest, names: frozenset[Local], guard: Guard
    ) -> Code:
        """Ordinary play rolls and goes on. Otherwise it pauses, for the caller to pick."""
        py, outcome = self.py, identifier(step.local)
        point = self._point(CHANCE, names, guard)
        self.points[point].step, onward = step, self._shared(rest).code
        py.move_to(step.at)
        listed, items, place = self.emit.value(step.items), py.name("outcomes"), py.name("place")
        self._give(point, "run", [py.returns(listed)])
        self._give(point, "take", onward, outcome)
        by_hand = py.binary(py.slot(ROLLED), "is", py.const(None))
        pauses = py.junction("or", [by_hand, py.negation(py.keep("outcomes", listed))])
        return [
            py.when(pauses, self._go_to(point)),
            py.unpack([DICE, "place"], py.call(roll, py.slot(DICE), py.call(len, items))),
            py.update(ROLLED, "+", py.call(chr, place)),
            py.assign(outcome, py.item(items, place)),
            *onward,
        ]

    def _run(self, step: steps.Run, rest: Rest) -> Code:
        """Effects that never pause are called. For others, play goes there and comes back."""
        py, caller, rest = self.py, self.py.name("caller"), self._shared(rest)
        if rest.code is not self._return:
            self.jumps.call(back := self._resumable(rest))
            caller = self._position(back)
            self._all_callers_safe &= rest.guard.free
            self._secret_callers |= rest.secret and (self._in_rows or self._turns > 0)
        py.move_to(step.at)
        row, *others = (self.emit.value(argument) for argument in step.arguments)
        plain = py.item(py.name(self.rows.plain(step.procedures)), py.keep("row", row))
        is_plain = py.binary(py.keep("effects", plain), "is not", py.const(None))
        arguments = [py.name("row"), *others]
        call = py.do(py.call(py.name("effects"), py.name("s"), *arguments))
        entry = py.item(py.shared(self.rows.entries(step.procedures)), arguments[0])
        go_there = self.jumps.to(py.tuple([entry, caller, *arguments]))
        return [py.when(is_plain, [call, *rest.code]), go_there]

    def _leave_turn(self) -> ast.stmt:
        """A move that is being tried out has succeeded once its own turn ends."""
        py = self.py
        done = py.when(py.negation(py.slot(TRIAL)), [py.returns(py.const(THE_END))])
        return py.when(py.slot(TRIAL), [py.update(TRIAL, "-", py.const(1)), done])

    def _loop(
        self, step: steps.ForEach | steps.Repeat, rest: Rest, names: frozenset[Local]
    ) -> Code:
        py = self.py
        again = self.guards.carried(step, rest.guard, self._exit_guards())
        if not self.guards.own(step).free:
            again = again._replace(exact=False)
        rest, effort = self._shared(rest), self.emit.effort.block(step.body)
        py.move_to(step.at)
        if isinstance(step, steps.ForEach):
            remaining = Local("remaining", step.items.type, taken_from=step.items.reads)
            left = identifier(remaining)
            names = rest.names | self.analysis.free_names(step.body) - {step.local} | {remaining}
            test = py.name(left)
            start = [py.assign(left, self.emit.value(step.items))]
            passes, burn = self.emit.spans.longest(step.items), []
            if passes * (effort + 1) > _MOST_PREPAID:
                burn = self.emit.loops.burn(py.const(int(effort) + 1))
            elif not self.emit.effort.is_short(step.items, effort):
                start += self.emit.loops.burn(py.const(int(passes * (effort + 1))))
            each_pass = [
                *burn,
                py.assign(identifier(step.local), py.item(test, py.const(0))),
                py.assign(left, py.slice(test, py.const(1))),
            ]
        else:
            self._loop_exits[step.loop] = rest
            test, start = self.emit.test(step.test), []
            effort += self.emit.effort.terms([step.test])
            each_pass = self.emit.loops.burn(py.const(int(effort) + 2), self._depth)
        head = self._point(JUMP, names, again)
        to_head = self._go_to(head)
        self._depth += isinstance(step, steps.Repeat)
        ending = Rest(to_head, names, again, True, self._secret(step, again, rest))
        body = self.block(step.body, ending).code
        self._depth -= isinstance(step, steps.Repeat)
        self._loop_exits.pop(getattr(step, "loop", None), None)
        py.move_to(step.at)
        self.jumps.target(head, [py.when(test, each_pass + body), *rest.code])
        return start + to_head

    def _decision(
        self, step: steps.Decision, rest: Rest, names: frozenset[Local], guard: Guard
    ) -> Code:
        py, at = self.py, self.py.at
        rest = self._shared(rest) if len(step.options) > 1 else rest
        ways = [(option, self.block(option.body, rest)) for option in step.options]
        if step.automatic and self._turns and (code := self._first_possible(ways)):
            return code
        py.move_to(at)
        if not self.observed and (secrets := [n.name for n in in_order(names) if n.secret]):
            cause = f"The secret '{secrets[0]}' is still needed at this decision."
            raise error(step.at, f"{cause} Put it in hidden state, and read it from there.")
        number = self._point(DECISION, names, guard)
        point = self.points[number]
        point.step, point.player = step, 2 + point.names.index(step.player.data)
        tests: list[tuple[Offer, Term]] = []
        reads: set[str] = set()
        for option, taken in ways:
            py.move_to(option.at)
            offer = Offer(option, self.words, doubtful=not taken.guard.exact)
            picked = [identifier(local) for local, _ in option.picks]
            code = [py.unpack(picked, py.name("picks"))] * bool(picked) + taken.code
            self.jumps.give(offer, "take", number, code, "picks")
            test = terms.all_of([option.where, taken.guard.test])
            tests.append((offer, test))
            point.offers.append(offer)
            point.doubtful |= offer.doubtful
            reads |= test.reads.union(*(items.reads for _, items in option.picks))
            if offer.doubtful:
                reads |= self.hidden if taken.secret else self.analysis.facts(step).reads
        point.first_only = step.automatic
        point.automatic = step.automatic or not reads & self.hidden
        reads = reads.union(*(extra.reads for offer in point.offers for extra in offer.extras))
        point.reads_hidden = bool(reads & self.hidden)
        code = listing(self.emit, step.player, tests)
        self.jumps.give(point, "run", number, code, uses=names_in(tests))
        return self._go_to(number)

    def _first_possible(self, ways: list[tuple[steps.Option, Rest]]) -> Code | None:
        """An automatic decision is a chain of ifs, when guards settle it and one is sure."""
        *others, (last, otherwise) = ways
        if any(option.picks or not way.guard.exact for option, way in ways):
            return None
        if not guard_of(terms.all_of([last.where, otherwise.guard.test])).free:
            return None
        code = otherwise.code
        for option, way in reversed(others):
            self.py.move_to(option.at)
            test = self.emit.test(terms.all_of([option.where, way.guard.test]))
            code = [self.py.when(test, way.code), *code]
        return code
