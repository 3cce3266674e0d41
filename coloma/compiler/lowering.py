"""Lower blocks of steps to points and their code, split wherever play can pause."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from coloma.compiler import form
from coloma.compiler.analysis import bound_by, in_order, shown_by, walk
from coloma.compiler.expressions import TermLowering
from coloma.compiler.form import CALLER, CHANCE, DECISION, END, JUMP, POSITION
from coloma.compiler.fuel import DEEPEST_LOOP, burn
from coloma.compiler.guards import FREE, UNKNOWN, Guard, Guards, guard_of
from coloma.compiler.layout import Layout
from coloma.compiler.listing import listing
from coloma.compiler.rows import Rows
from coloma.compiler.statements import lower_step
from coloma.document.errors import error
from coloma.language import steps, terms
from coloma.language.rules import CheckedRules
from coloma.language.steps import Block, Step
from coloma.language.terms import Local, Term
from coloma.language.types import FLAG, NONE

_MOST_PREPAID = 2_000
"""A loop that may hold decisions pays pass by pass, unless all its passes cost little."""


class Rest(NamedTuple):
    """What comes after a step: its code, the names that uses, and what it needs to succeed."""

    code: form.Block
    names: frozenset[Local]
    guard: Guard
    only_jumps: bool = False
    secret: bool = False
    """Whether its success may depend on hidden state."""


class Lowering:
    """Works backwards through each block, so that a step is lowered knowing what follows it."""

    def __init__(
        self, rules: CheckedRules, layout: Layout, observed: bool, telling: bool = False
    ) -> None:
        self._start = at = rules.document["play"].start
        self.hidden = {variable.key for variable in rules.variables if variable.hidden}
        self.lower = TermLowering(layout, len(rules.words.player_names), at, observed)
        self.analysis, self.prices = self.lower.analysis, self.lower.prices
        self.guards = Guards(self.analysis)
        self.points = [form.Point(at, END, [], safe=True)]
        self.rows = Rows(self.lower, self.guards, self.points)
        self.needs: dict[steps.Option, Guard] = {}
        """What each option needs, besides its `where`, to be carried out to the end of the turn."""
        self.loops: dict[Local, steps.ForEach] = {}
        """By the name under which a position holds the items that are still to come."""
        self._telling = telling
        """Whether to note the options that are taken unasked. The points stay the same."""
        self._code: dict[int, form.Code] = {}
        self._loop_exits: dict[object, Rest] = {}
        self._depth = self._turns = 0
        self._all_callers_safe, self._secret_callers, self._in_rows = True, False, False
        self._return: form.Block = [form.Jump(at, self.lower.read(CALLER))]

    def unit(self, play: Block, names: Iterable[Local] = ()) -> form.Unit:
        """Add a block's points to `points`. An earlier point may cease to be `plain`."""
        self._depth, self._turns, self._in_rows, self.lower.at = 0, 0, False, self._start
        start = self._point(JUMP, frozenset(names), UNKNOWN)
        self._entry(start, play)
        self._depth, self._in_rows = DEEPEST_LOOP // 2, True
        self.rows.finish(self._entry)
        for point in self.points[start:] if self._secret_callers else ():
            if point.kind == DECISION and not (point.enclosed or point.first_only):
                point.automatic = False
        for point in self.points:
            sure = point.enclosed or self._all_callers_safe
            point.plain = (
                sure and point.kind == DECISION and not (point.doubtful or point.first_only)
            )
        unit = form.Unit(start, self.lower.definitions, self._code)
        self.lower.definitions, self._code = [], {}
        return unit

    def _entry(self, point: int, block: Block) -> None:
        ending = Rest(self._return, frozenset(), FREE, only_jumps=True)
        price = self.prices.block(block)
        code = self._block(block, ending).code
        if any(isinstance(step, steps.Run) for step in walk(block)):  # It could go on for ever.
            code = [burn(self.points[point].at, int(price) + 1), *code]
        self._code[point] = form.Code(code, entered=True)

    def _point(self, kind: int, names: frozenset[Local], guard: Guard) -> int:
        enclosed = self._turns > 0
        self.points.append(form.Point(self.lower.at, kind, in_order(names), guard.free, enclosed))
        return len(self.points) - 1

    def _position(self, point: int) -> form.Expression:
        lower = self.lower
        parts = lower.const(point), *map(lower.read, [CALLER, *self.points[point].names])
        return form.Primitive(lower.at, POSITION, "position", parts)

    def _go_to(self, point: int) -> form.Block:
        if self.points[point].kind == JUMP:
            return [form.Jump(self.lower.at, self._position(point), point)]
        return [form.Return(self.lower.at, self._position(point))]

    def _resumable(self, rest: Rest, entered: bool = False) -> int:
        point = self._point(JUMP, rest.names, rest.guard)
        self._code[point] = form.Code(rest.code, entered)
        return point

    def _shared(self, rest: Rest) -> Rest:
        """The same rest, in a form that is cheap to repeat in several branches."""
        if rest.only_jumps:
            return rest
        return rest._replace(code=self._go_to(self._resumable(rest)), only_jumps=True)

    def _block(self, block: Block, rest: Rest) -> Rest:
        toll = self.prices.toll(block)  # This also notes the bounds of each name.
        for step in reversed(self.analysis.kept(block)):
            facts = self.analysis.facts(step)
            names = (rest.names - bound_by(step)) | facts.names
            guard = self.guards.before(step, rest.guard, self._exit_guards())
            if facts.pauses:
                code = self._pausing(step, rest, names, guard)
            else:
                code = lower_step(self.lower, step) + rest.code
            rest = Rest(code, names, guard, secret=self._secret(step, guard, rest))
        return rest._replace(code=[burn(block[0].at, toll), *rest.code]) if toll else rest

    def _secret(self, step: Step, guard: Guard, rest: Rest) -> bool:
        if guard.exact:
            return any(condition.reads & self.hidden for condition in guard.conditions)
        facts = self.analysis.facts(step)
        ways_on = [rest, *filter(None, map(self._loop_exits.get, facts.escapes))]
        return bool(facts.reads & self.hidden) or any(way.secret for way in ways_on)

    def _exit_guards(self) -> dict[object, Guard]:
        return {loop: rest.guard for loop, rest in self._loop_exits.items()}

    def _pausing(self, step: Step, rest: Rest, names: frozenset[Local], guard: Guard) -> form.Block:
        at = self.lower.at = step.at
        match step:
            case steps.If():
                rest = self._shared(rest)
                branches = [self._block(block, rest).code for block in step.blocks()]
                self.lower.at = at
                return [form.If(at, self.lower.test(step.test), *branches)]
            case steps.Turn():
                onward = [form.Turn(at, opens=False), *rest.code]
                self._turns += 1
                body = self._block(step.body, Rest(onward, rest.names, FREE, rest.only_jumps)).code
                self._turns -= 1
                return [form.Turn(at, opens=True), *body]
            case steps.Stop() if step.loop is steps.THE_GAME:
                return [form.Return(at, self.lower.const(form.THE_END, POSITION))]
            case steps.Stop():
                leaving = [form.Turn(at, opens=False)] * step.turns_left
                return [*leaving, *self._loop_exits[step.loop].code]
            case steps.ForEach() | steps.Repeat():
                return self._loop(step, rest, names)
            case steps.Chance():
                return self._chance(step, rest, names, guard)
            case steps.Run():
                return self._run(step, rest)
            case steps.Decision():
                return self._decision(step, rest, names, guard)
            case steps.Set() | steps.Let() | steps.Require() | steps.Note():
                raise AssertionError("Play cannot pause here.")
            case _:
                assert_never(step)

    def _chance(
        self, step: steps.Chance, rest: Rest, names: frozenset[Local], guard: Guard
    ) -> form.Block:
        """Ordinary play rolls and goes on. Otherwise it pauses, for the caller to pick."""
        point = self._point(CHANCE, names, guard)
        self.points[point].source, onward = self.lower.source(step), self._shared(rest).code
        items = self.lower.value(step.items)
        self._code[point] = form.Code([form.Return(step.at, items)], outcome=(step.local, onward))
        return [form.Roll(step.at, step.local, items, self._position(point)), *onward]

    def _run(self, step: steps.Run, rest: Rest) -> form.Block:
        """Effects that never pause are called. For others, play goes there and comes back."""
        lower, caller, rest = self.lower, self.lower.read(CALLER), self._shared(rest)
        if rest.code is not self._return:
            caller = self._position(self._resumable(rest, entered=True))
            self._all_callers_safe &= rest.guard.free
            self._secret_callers |= rest.secret and (self._in_rows or self._turns > 0)
        which, *others = map(lower.value, step.arguments)
        row = Local("row", which.type)
        args = lower.read(row), *others
        return [
            form.Assign(step.at, row, which),
            form.RunRow(step.at, self.rows.plain(step.procedures), args, rest.code),
            form.Jump(step.at, self.rows.entry(step.procedures, caller, args)),
        ]

    def _loop(
        self, step: steps.ForEach | steps.Repeat, rest: Rest, names: frozenset[Local]
    ) -> form.Block:
        lower, at = self.lower, step.at
        again = self.guards.carried(step, rest.guard, self._exit_guards())
        if not self.guards.own(step).free:
            again = again._replace(exact=False)
        rest, price = self._shared(rest), self.prices.block(step.body)
        start: form.Block = []
        each_pass: form.Block = []
        if isinstance(step, steps.ForEach):
            left = Local("remaining", step.items.type, taken_from=step.items.reads)
            self.loops[left] = step
            names = rest.names | self.analysis.free_names(step.body) - {step.local} | {left}
            test = lower.apply("truth", FLAG, items := lower.read(left))
            start.append(form.Assign(at, left, lower.value(step.items)))
            passes = lower.bounds.longest(step.items)
            if passes * (price + 1) > _MOST_PREPAID:
                each_pass.append(burn(at, int(price) + 1))
            elif not self.prices.is_short(step.items, price):
                start.append(burn(at, int(passes * (price + 1))))
            first = lower.apply("index", step.local.type, items, lower.const(0))
            others = lower.apply("slice", left.type, items, lower.const(1), lower.const(None, NONE))
            each_pass += [form.Assign(at, step.local, first), form.Assign(at, left, others)]
        else:
            self._loop_exits[step.loop] = rest
            test = lower.test(step.test)
            each_pass.append(burn(at, int(price + self.prices.terms([step.test])) + 2, self._depth))
        head = self._point(JUMP, names, again)
        to_head = self._go_to(head)
        self._depth += isinstance(step, steps.Repeat)
        ending = Rest(to_head, names, again, True, self._secret(step, again, rest))
        body = self._block(step.body, ending).code
        self._depth -= isinstance(step, steps.Repeat)
        self._loop_exits.pop(getattr(step, "loop", None), None)
        self._code[head] = form.Code([form.If(at, test, each_pass + body), *rest.code])
        return start + to_head

    def _decision(
        self, step: steps.Decision, rest: Rest, names: frozenset[Local], guard: Guard
    ) -> form.Block:
        lower = self.lower
        rest = self._shared(rest) if len(step.options) > 1 else rest
        ways = [(option, self._block(option.body, rest)) for option in step.options]
        self.needs |= {option: way.guard for option, way in ways}
        if step.automatic and self._telling:
            ways = [(option, self._told(option, way)) for option, way in ways]
        if step.automatic and self._turns and (code := self._first_possible(ways)):
            return code
        lower.at = step.at
        secrets = [local.name for local in in_order(names) if local.secret]
        if secrets and not self.analysis.observed:
            cause = f"The secret '{secrets[0]}' is still needed at this decision."
            raise error(step.at, f"{cause} Put it in hidden state, and read it from there.")
        number = self._point(DECISION, names, guard)
        point = self.points[number]
        point.source, point.player = lower.source(step), 2 + point.names.index(step.player.data)
        tests: list[tuple[steps.Option, form.Offer, Term]] = []
        reads: set[str] = set()
        for option, taken in ways:
            picks, doubtful = tuple(local for local, _ in option.picks), not taken.guard.exact
            index, sizes, source = option.kind.first_index, option.kind.sizes, lower.source(option)
            offer = form.Offer(option.at, source, index, sizes, picks, doubtful, taken.code)
            test = terms.all_of([option.where, taken.guard.test])
            tests.append((option, offer, test))
            point.doubtful |= doubtful
            reads |= test.reads.union(*(items.reads for _, items in option.picks))
            if doubtful:
                reads |= self.hidden if taken.secret else self.analysis.facts(step).reads
        point.first_only = step.automatic
        point.automatic = step.automatic or not reads & self.hidden
        reads = reads.union(*(blank.reads for option in step.options for blank in shown_by(option)))
        point.reads_hidden = bool(reads & self.hidden)
        offers = [offer for _, offer, _ in tests]
        self._code[number] = form.Code(listing(lower, step.player, tests), offers=offers)
        return self._go_to(number)

    def _told(self, option: steps.Option, way: Rest) -> Rest:
        picks = tuple(self.lower.read(local) for local, _ in option.picks)
        note = form.Note(option.at, self.lower.source(option), picks, with_state=False)
        return way._replace(code=[note, *way.code])

    def _first_possible(self, ways: list[tuple[steps.Option, Rest]]) -> form.Block | None:
        """An automatic decision is a chain of ifs, when guards settle it and one is sure."""
        *others, (last, otherwise) = ways
        if any(option.picks or not way.guard.exact for option, way in ways):
            return None
        if not guard_of(terms.all_of([last.where, otherwise.guard.test])).free:
            return None
        code = otherwise.code
        for option, way in reversed(others):
            self.lower.at = option.at
            test = self.lower.test(terms.all_of([option.where, way.guard.test]))
            code = [form.If(option.at, test, way.code), *code]
        return code
