"""Print statements. Random play is hard to predict, so short choices are made without a branch."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from coloma.compiler import form
from coloma.compiler.c.body import Body
from coloma.compiler.c.expressions import ExpressionPrinter, Source
from coloma.compiler.c.operations import MANY, item_facts, length
from coloma.compiler.c.values import (
    LIST_OF,
    LONGEST,
    SCALAR,
    STORED,
    WORD,
    Facts,
    UnsupportedError,
    Value,
    kind_of,
    number,
)
from coloma.language.terms import Local
from coloma.language.types import NUMBER

_ALWAYS = number(1)


def statements_in(block: form.Block) -> Iterator[form.Statement]:
    for node in block:
        yield node
        match node:
            case form.If():
                yield from statements_in(node.then)
                yield from statements_in(node.otherwise)
            case form.For(body=inner) | form.RunRow(then=inner):
                yield from statements_in(inner)


def _conditions(test: form.Expression) -> tuple[form.Expression, ...]:
    return test.args if isinstance(test, form.Logic) and test.op == "and" else (test,)


def _addend(node: form.Statement) -> form.Expression | None:
    """What an assignment adds to its own local, if that is all it does."""
    match node:
        case form.Assign(value=form.Apply(op="+", args=(form.Read(local=local), addend))):
            return addend if local is node.local else None
    return None


def _reads(node: form.Expression | None, local: Local) -> bool:
    return isinstance(node, form.Read) and node.local is local


class StatementPrinter:
    """A row's effects return `UNMET` if a requirement fails, and so does the code of a point."""

    def __init__(self, source: Source, body: Body) -> None:
        self.source, self.body = source, body
        self.expressions = ExpressionPrinter(source, body)
        self.value = self.expressions.value
        self._sums: set[Local] = set()
        self.jump: Callable[[form.Jump], None] | None = None

    def function(self, function: form.Function) -> None:
        match function.body:
            case [form.Assign(local=local), *rest] if local.type == NUMBER:
                assigning = (one for one in statements_in(rest) if isinstance(one, form.Assign))
                again = [_addend(one) for one in assigning if one.local is local]
                self._sums = {local} if again and all(again) else set()
        self.block(function.body)
        self.body.emit("return RAN;" if function.type == form.NOTHING else "give_up(m);")

    def block(self, block: form.Block) -> None:
        for node in block:
            if type(node) not in self.NODES:
                raise UnsupportedError(type(node).__name__)
            self.NODES[type(node)](self, node)

    def _assign(self, node: form.Assign) -> None:
        body, local = self.body, node.local
        if node.value is None:
            body.forget(local)
        elif isinstance(node.value, form.Primitive) and node.value.name == "growing":
            body.start_growing(local)
        elif self._is_conditional(node):
            self._conditionally(node, _ALWAYS)
        else:
            value = body.assign(local, self.value(node.value))
            if local in self._sums:
                body.totals[local] = value.facts

    def _is_conditional(self, node: form.Statement) -> bool:
        """Whether it can be done times a condition, in place of a branch."""
        if isinstance(node, form.Assign):
            return node.local in self.body.totals and _addend(node) is not None
        return isinstance(node, form.Add) and node.what == "item"

    def _conditionally(self, node: form.Statement, test: Value) -> None:
        assert isinstance(node, form.Assign | form.Add)
        body, passes = self.body, math.prod(self.body.passes)
        lines, value = body.apart(self._added, node)
        if branches := test is not _ALWAYS and (bool(lines) or "(m, " in value.text):
            body.emit(f"if ({test.text}) {{")
            test = _ALWAYS
        body.emit(*lines)
        if isinstance(node, form.Add):
            one = body.growing[node.local]
            one.longest += passes
            one.items.append(value.facts)
            if one.longest > LONGEST:
                body.emit(f"WITHIN({one.count}, 0, LONGEST - 1);")
            body.emit(f"m->heap[{one.name} + {one.count}] = {value.text};")
            body.emit(f"{one.count} += {test.text};")
        else:
            name, (low, high, _) = body.name(node.local), body.totals[node.local]
            low, high = (
                low + passes * min(value.facts.low, 0),
                high + passes * max(value.facts.high, 0),
            )
            added = value.text if test is _ALWAYS else f"(-(V){test.text} & {value.text})"
            safe = low > -WORD and high < WORD
            body.emit(f"{name} += {added};" if safe else f"{name} = plus(m, {name}, {added});")
            body.totals[node.local] = Facts(max(low, -WORD), min(high, WORD - 1))
        body.emit(*["}"] * branches)

    def _added(self, node: form.Assign | form.Add) -> Value:
        if isinstance(node, form.Add):
            return self.body.storable(self.value(node.value))
        addend = _addend(node)
        assert addend
        return self.value(addend)

    def _add(self, node: form.Add) -> None:
        if node.what == "item":
            return self._conditionally(node, _ALWAYS)
        body, one = self.body, self.body.growing[node.local]
        value, passes = body.held(self._added(node)), math.prod(body.passes)
        if node.what == "items":
            one.longest += passes * value.facts.high
            one.items.append(item_facts(value, node.local.type.item or NUMBER))
            return body.emit(f"{one.count} = extend(m, {one.name}, {one.count}, {value.text});")
        one.longest += passes
        one.items.append(value.facts)
        if kind_of(node.value.type) != SCALAR:
            raise UnsupportedError("adding a list if it is new")
        return body.emit(f"{one.count} = add_if_new(m, {one.name}, {one.count}, {value.text});")

    def _store(self, node: form.Store) -> None:
        """The declared bounds are checked whatever the form says, since indexes rely on them."""
        body, declared = self.body, self.source.slot_facts(node.slot.first)
        low = declared.low if node.low is None else max(declared.low, node.low)
        high = declared.high if node.high is None else min(declared.high, node.high)
        value = self.value(node.value)
        if kind_of(node.slot.type) == SCALAR:
            value = body.between(value, low, high)
        elif not value.facts.within(low, high):
            body.between(length(value := body.held(value)), low, high)
        self.body.emit(f"{self.expressions.slot(node.slot)} = {value.text};")

    def _check_length(self, node: form.CheckLength) -> None:
        """No list can grow past `LONGEST`, which is within the limit."""

    def _if(self, node: form.If) -> None:
        body, (first, *others) = self.body, _conditions(node.test)
        if node.otherwise:
            return self._either(node, first, others)
        with self._tested(first, others) as test:
            if len(node.then) == 1 and self._is_conditional(node.then[0]):
                self._conditionally(node.then[0], test)
            else:
                body.emit(f"if ({test.text}) {{")
                self.block(node.then)
                body.emit("}")
        return None

    @contextmanager
    def _tested(self, first: form.Expression, others: list[form.Expression]) -> Iterator[Value]:
        """Only the first condition is sure to be asked, but what follows may rely on them all."""
        so_far = self.value(first)
        with self.body.maybe():
            test, opened = self.expressions.all_hold(others, so_far=so_far)
            yield test
        self.body.emit(*["}"] * opened)

    def _either(self, node: form.If, first: form.Expression, others: list[form.Expression]) -> None:
        body, label = self.body, self.body.fresh("done")
        with self._tested(first, others) as test:
            body.emit(f"if ({test.text}) {{")
            self.block(node.then)
            body.emit(f"goto {label};", "}")
        with body.maybe():
            body.emit("{")
            self.block(node.otherwise)
            body.emit("}", f"{label}:;")

    def _for(self, node: form.For) -> None:
        body = self.body
        items = self.value(node.items)
        if items.items is None:
            items = body.copy_of(items)
        elif self._scans_slots(node, items.items):
            return
        inside = list(statements_in(node.body))
        body.doubt(one.local for one in inside if isinstance(one, form.Assign))
        place = body.fresh("i")
        heading = f"for (V {place} = 0; {place} < {length(items).text}; {place}++) {{"
        body.passes.append(items.facts.high)
        body.looping = node.local
        with body.maybe():
            item = self._item(items, place, node.local)
            body.emit(heading)
            body.bind(node.local, body.copy_of(item))
            self.block(node.body)
            body.emit("}")
        body.passes.pop()

    def _scans_slots(self, loop: form.For, rows: tuple[Any, ...]) -> bool:
        """Prints `[row for row in rows if row.state == value]`, or such actions, if it is that."""
        match loop.body:
            case [form.If(_, form.Apply(_, _, "==" | "!=" as op, sides), [form.Add() as add], [])]:
                slot, wanted = sides
            case _:
                return False
        item, first = add.value, 0
        if isinstance(item, form.Action) and len(item.picks) == 1 and not item.shown:
            first = self.source.offer_code(item.offer) + item.offer.first_index
            item = item.picks[0] if len(rows) <= item.offer.sizes[0] else item
        if not (
            isinstance(slot, form.Slot)
            and add.what == "item"
            and kind_of(slot.type) == SCALAR
            and MANY <= len(rows) <= slot.count
            and rows == tuple(range(len(rows)))
            and _reads(item, loop.local)
            and _reads(slot.owner, loop.local)
            and isinstance(wanted, form.Const | form.Read)
            and not _reads(wanted, loop.local)
        ):
            return False
        one, value = self.body.growing[add.local], self.body.storable(self.value(wanted))
        one.longest += math.prod(self.body.passes) * len(rows)
        one.items.append(Facts(first, first + len(rows) - 1))
        scanned = f"&SLOT({slot.first}), {len(rows)}, {value.text}, {op == '!=':d}, {first}"
        self.body.emit(f"{one.count} = add_matching(m, {one.name}, {one.count}, {scanned});")
        return True

    def _item(self, items: Value, place: str, local: Local) -> Value:
        facts = item_facts(items, local.type)
        if items.items is None:
            return Value(f"ITEM({items.text}, {place})", facts)
        if items.items == tuple(range(facts.low, facts.low + len(items.items))):
            return Value(f"({number(facts.low).text} + {place})", facts)
        return Value(f"{self.source.tables.column(items.items)}[{place}]", facts)

    def _break(self, _: form.Break) -> None:
        self.body.emit("break;")

    def _return(self, node: form.Return) -> None:
        value = self.value(node.value)
        self.body.returned.append(value.facts)
        if self.body.allocates and kind_of(node.value.type) == LIST_OF:
            value = self.body.settled(value)
        self.body.emit(f"return {value.text};")

    def _jump(self, node: form.Jump) -> None:
        assert self.jump, "Only the code of a point jumps."
        self.jump(node)

    def _run_row(self, node: form.RunRow) -> None:
        body, args = self.body, list(map(self.value, node.args))
        ran = self.expressions.call(self.source.callee(node.table), args, scalar=False)
        body.emit(f"if ({ran.text} == UNMET) return UNMET;", f"if ({ran.text} == RAN) {{")
        with body.maybe():
            self.block(node.then)
        body.emit("}")

    def _burn(self, node: form.Burn) -> None:
        body = self.body
        body.emit(f"m->fuel -= {body.storable(self.value(node.fuel)).text};")
        if node.overcharge:
            slots = [slot for span in node.measured for slot in span]
            measured = self.source.tables.constant(tuple(slots)).text
            overcharge = body.storable(self.value(node.overcharge)).text
            body.emit(f"if (RARE(m->fuel < REFUNDED_BELOW)) refund(m, {measured}, {overcharge});")
        body.emit(f"if (m->fuel < {node.floor}) give_up(m);")

    def _roll(self, node: form.Roll) -> None:
        body = self.body
        items = body.held(self.value(node.items))
        body.emit(f"if (RARE(SLOT(TRIAL) || !{length(items).text})) {{")
        with body.maybe():
            body.emit(f"return {self.value(node.pause).text};", "}")
        place = body.copy_of(Value(f"roll_dice(m, {length(items).text})", STORED))
        body.assign(node.local, self._item(items, place.text, node.local))

    def _turn(self, node: form.Turn) -> None:
        opening = "if (SLOT(TRIAL)) SLOT(TRIAL)++;"
        self.body.emit(
            opening if node.opens else "if (SLOT(TRIAL) && !--SLOT(TRIAL)) return THE_END;"
        )

    def _fail(self, node: form.Fail) -> None:
        self.value(node.because)  # Only whether it fails matters.
        self.body.emit("return UNMET;")

    def _note(self, node: form.Note) -> None:
        """Nothing is recorded. The invariants that hold across a verb are asked at its end."""
        body = self.body
        body.emit("if (!SLOT(TRIAL)) {")
        with body.maybe():
            values = [body.held(self.value(value)) for value in node.values]
            for holds in self.source.watchers(node):
                name = self.source.callee(holds).name
                body.emit(f"if ({values[0].text} != NONE) watch(m, {name}, {values[0].text});")
        body.emit("}")

    NODES: ClassVar[dict[type, Callable[..., None]]] = {
        form.Assign: _assign, form.Store: _store, form.Add: _add, form.CheckLength: _check_length,
        form.If: _if, form.For: _for, form.Break: _break, form.Return: _return, form.Jump: _jump,
        form.RunRow: _run_row, form.Burn: _burn, form.Roll: _roll, form.Turn: _turn,
        form.Fail: _fail, form.Note: _note,
    }  # fmt: skip
