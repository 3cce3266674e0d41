"""Print expressions. Whatever can fail, or must happen in order, becomes a line before them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from coloma.compiler import form
from coloma.compiler.c import operations
from coloma.compiler.c.body import Body
from coloma.compiler.c.heap import Shape
from coloma.compiler.c.operations import PRINTERS, Site, negation, record
from coloma.compiler.c.tables import Tables
from coloma.compiler.c.values import (
    CELL,
    LIST_OF,
    SCALAR,
    STORED,
    Facts,
    UnsupportedError,
    Value,
    either,
    flag,
    kind_of,
    number,
)

INDEX_BITS = 20
"""An action is its offer's place, whether it is doubtful, and then these bits for its index."""
_NOT_ON_NONE = ("+", "-", "*", "//", "%", "<", "<=", ">", ">=", "least", "most")
_SHORT_TEXT = 90
"""Such an expression is repeated, or worked out in vain, sooner than stored or branched round."""


class Callee(NamedTuple):
    name: str
    facts: Facts
    allocates: bool
    unfinished: bool = False
    """It is still being printed, so this call recurs."""


class Source(Protocol):
    """The file that a function is in."""

    tables: Tables

    def callee(self, definition: form.Function | form.Table) -> Callee: ...
    def fixed(self, node: form.Fixed) -> Any: ...
    def slot_facts(self, first: int) -> Facts: ...
    def offer_code(self, offer: form.Offer) -> int: ...
    def watchers(self, note: form.Note) -> Sequence[form.Function]: ...


def _is_cheap(value: Value) -> bool:
    return len(value.text) <= _SHORT_TEXT and "(m, " not in value.text


def _both(first: Value, rest: Value) -> Value:
    if first.text == "1" or rest.text == "1":
        return rest if first.text == "1" else first
    return flag(f"({first.text} {'&' if _is_cheap(rest) else '&&'} {rest.text})")


class ExpressionPrinter:
    def __init__(self, source: Source, body: Body) -> None:
        self.source, self.body, self.tables = source, body, source.tables
        self._earlier: Value | None = None
        """The state that slots are being read from, if not the present one."""

    def value(self, node: form.Expression) -> Value:
        if type(node) not in self.NODES:
            raise UnsupportedError(type(node).__name__)
        return self.NODES[type(node)](self, node)

    def slot(self, node: form.Slot) -> str:
        place = str(node.first)
        if node.owner:
            place += f" + {self.body.between(self.value(node.owner), 0, node.count - 1).text}"
        return f"ITEM({self._earlier.text}, 1 + {place})" if self._earlier else f"SLOT({place})"

    def all_hold(
        self, tests: Sequence[form.Expression], negated: bool = False, so_far: Value | None = None
    ) -> tuple[Value, int]:
        """Gives the last part of the condition, and how many `if`s it has opened for the others."""

        def test(node: form.Expression) -> Value:
            return negation(self.value(node)) if negated else self.value(node)

        so_far, opened = so_far or number(1), 0
        for node in tests:
            lines, then = self.body.apart(test, node)
            if lines and so_far.text != "1":
                self.body.emit(f"if ({so_far.text}) {{")
                so_far, opened = number(1), opened + 1
            self.body.emit(*lines)
            so_far = _both(so_far, then)
        return so_far, opened

    def call(self, callee: Callee, args: Sequence[Value], scalar: bool) -> Value:
        body = self.body
        call = Value(f"{callee.name}({', '.join(['m', *(a.text for a in args)])})", callee.facts)
        top = body.copy_of(Value("m->top", STORED)) if callee.allocates and scalar else None
        body.allocates |= callee.allocates and not scalar
        body.emit(*["descend(m);"] * callee.unfinished)
        result = body.copy_of(call)
        body.emit(*["m->depth--;"] * callee.unfinished, *[f"m->top = {top.text};"] if top else [])
        return result

    def _const(self, node: form.Const) -> Value:
        return self.tables.constant(node.value)

    def _fixed(self, node: form.Fixed) -> Value:
        return self.tables.constant(self.source.fixed(node))

    def _read(self, node: form.Read) -> Value:
        body = self.body
        if node.local in body.growing:
            return body.grown(node.local)
        if node.local in body.totals and not body.passes:
            return Value(body.name(node.local), body.totals[node.local])
        return body.read(node.local)

    def _keep(self, node: form.Keep) -> Value:
        value = self.value(node.value)
        if _is_cheap(value):
            return self.body.bind(node.local, value)
        return self.body.bind(node.local, self.body.copy_of(value))

    def _cached(self, node: form.Cached) -> Value:
        body = self.body
        if body.knows(node.local) and not node.type.optional:
            return body.read(node.local)
        with body.maybe():
            lines, value = body.apart(self.value, node.value)
        if lines or not _is_cheap(value):
            name = body.name(node.local)
            missing = f"{name} < 0" if node.type.optional else f"{name} == FORGOTTEN"
            body.emit(f"if ({missing}) {{", *lines, f"{name} = {value.text};", "}")
            value = Value(name, value.facts)
        return body.bind(node.local, value)

    def _slot(self, node: form.Slot) -> Value:
        return Value(self.slot(node), self.source.slot_facts(node.first))

    def _apply(self, node: form.Apply) -> Value:
        if node.op not in PRINTERS:
            raise UnsupportedError(node.op)
        site = Site(self.body, self.tables, node)
        match node.op, node.args:
            case "index", (form.Const(value=tuple(column)), place):
                return operations.looked_up(site, column, self.value(place))
            case "join", (items, form.Apply(op="list", args=(item,))):
                return operations.appended(self.body, self.value(items), self.value(item))
            case "unique", (form.Apply(op="join", args=(found, more)),):
                if kind_of(node.type) == LIST_OF:
                    return operations.gathered(self.body, self.value(found), self.value(more))
        args = list(map(self.value, node.args))
        for n, arg in enumerate(node.args):
            if arg.type.optional and node.op in _NOT_ON_NONE:
                args[n] = self.body.between(args[n], 0, CELL - 1)
        return PRINTERS[node.op](site, *args)

    def _logic(self, node: form.Logic) -> Value:
        if node.op == "if":
            return self._choice(*node.args)
        body, negated = self.body, node.op == "or"
        first = self.value(node.args[0])
        first = negation(first) if negated else first
        with body.maybe():
            lines, (rest, opened) = body.apart(self.all_hold, node.args[1:], negated)
        if lines:
            result = body.copy_of(flag("0"))
            body.emit(f"if ({first.text}) {{", *lines, f"{result.text} = {rest.text};")
            body.emit("}" * (opened + 1))
        else:
            result = _both(first, rest)
        return negation(result) if negated else result

    def _choice(self, *args: form.Expression) -> Value:
        body, test, ways = self.body, self.value(args[0]), []
        for arg in args[1:]:
            with body.maybe():
                ways.append(body.apart(self.value, arg))
        (before_yes, yes), (before_no, no) = ways
        facts = either([yes.facts, no.facts])
        if not (before_yes or before_no):
            return Value(f"({test.text} ? {yes.text} : {no.text})", facts)
        name = body.fresh()
        body.emit(f"V {name};", f"if ({test.text}) {{", *before_yes, f"{name} = {yes.text};")
        body.emit("} else {", *before_no, f"{name} = {no.text};", "}")
        return Value(name, facts)

    def _primitive(self, node: form.Primitive) -> Value:
        if node.name not in self.PRIMITIVES:
            raise UnsupportedError(node.name)
        return self.PRIMITIVES[node.name](self, node, *map(self.value, node.args))

    def _position(self, _: form.Primitive, *cells: Value) -> Value:
        return record(self.body, list(cells), STORED)

    def _can_finish(self, _: form.Primitive, position: Value) -> Value:
        return self.body.copy_of(flag(f"can_finish(m, {position.text})"))

    def _snapshot(self, _: form.Primitive) -> Value:
        return self.body.made("(SLOT(TRIAL) ? NONE : snapshot(m))", STORED)

    def _grown(self, _: form.Primitive, items: Value) -> Value:
        """A growing list is finished when it is read."""
        return items

    def _in_order(self, node: form.Primitive, items: Value) -> Value:
        items = self.body.held(items)
        return operations.in_order(self.body, items, items, node.type.item)

    def _not_too_bulky(self, node: form.Primitive, lists: Value) -> Value:
        lists = self.body.held(lists)
        self.body.emit(f"WITHIN(bulk(m, {lists.text}, {kind_of(node.type)}), 0, LIST_ITEMS);")
        return lists

    def _call(self, node: form.Call) -> Value:
        body, earlier = self.body, self._earlier
        if node.state:
            earlier = body.held(self.value(node.state))
            body.emit(f"check_earlier(m, {earlier.text});")
            match node.callee:  # Its parameters are the caller's own names.
                case form.Function(body=[form.Return(value=value)]):
                    outer, self._earlier = self._earlier, earlier
                    found, self._earlier = self.value(value), outer
                    return found
        args = [body.copy_of(arg) if earlier else arg for arg in map(self.value, node.args)]
        before = after = [f"exchange(m, {earlier.text});"] if earlier else []
        if node.deep:  # It counts for itself how deep it is.
            depth = body.copy_of(Value("m->depth", STORED)).text
            before, after = [*before, "m->depth = INT32_MIN;"], [*after, f"m->depth = {depth};"]
        body.emit(*before)
        result = self.call(self.source.callee(node.callee), args, kind_of(node.type) == SCALAR)
        body.emit(*after)
        return result

    def _action(self, node: form.Action) -> Value:
        picks = list(map(self.value, node.picks))
        for shown in node.shown:  # Only whether it fails matters.
            self.value(shown)
        index = "0"
        for pick, size in zip(picks, node.offer.sizes, strict=True):
            digit = self.body.between(pick, 0, size - 1).text
            index = digit if index == "0" else f"({index} * {size} + {digit})"
        code = self.source.offer_code(node.offer) + node.offer.first_index
        return Value(f"({code} + {index})", STORED)

    def _text(self, node: form.Text) -> Value:
        shape = self.tables.heap.shape(Shape(tuple(arg.type for arg in node.args), node.parts))
        return record(self.body, [number(shape), *map(self.value, node.args)], STORED)

    def _traced(self, node: form.Traced) -> Value:
        return self.value(node.value)

    NODES: ClassVar[dict[type, Callable[..., Value]]] = {
        form.Const: _const, form.Fixed: _fixed, form.Read: _read, form.Keep: _keep,
        form.Cached: _cached, form.Slot: _slot, form.Apply: _apply, form.Logic: _logic,
        form.Primitive: _primitive, form.Call: _call, form.Action: _action, form.Text: _text,
        form.Traced: _traced,
    }  # fmt: skip
    PRIMITIVES: ClassVar[dict[str, Callable[..., Value]]] = {
        "position": _position, "can finish": _can_finish, "snapshot": _snapshot,
        "in order": _in_order, "not too bulky": _not_too_bulky,
        "grown": _grown,
    }  # fmt: skip
