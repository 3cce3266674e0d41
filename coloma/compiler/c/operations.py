"""Print the pure operations. Each means what the language's table says, or lets Python take over.

An operation with no entry in `PRINTERS` keeps its game in Python.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from coloma.compiler import form
from coloma.compiler.c.body import Body
from coloma.compiler.c.tables import Tables
from coloma.compiler.c.values import (
    ANY_LIST,
    LIST_OF,
    LONGEST,
    SCALAR,
    SET_SIZE,
    STORED,
    WIDE,
    WORD,
    Facts,
    UnsupportedError,
    Value,
    any_of_type,
    either,
    facts_of,
    flag,
    kind_of,
    number,
)
from coloma.document import limits
from coloma.language.builtins import UNREACHABLE
from coloma.language.types import NUMBER, Type

_LARGEST = limits.NUMBER**2
MANY = 16
"""From so many passes on, a loop repays preparing for."""
_COUNTING = 1024
"""A range below this is a slice of one fixed list."""


class Site(NamedTuple):
    """Where an operation is being printed."""

    body: Body
    tables: Tables
    node: form.Apply

    @property
    def kinds(self) -> list[int]:
        return [kind_of(arg.type) for arg in self.node.args]

    @property
    def item_kind(self) -> int:
        """Of the list that is the first argument."""
        return self.kinds[0] - LIST_OF


Printer = Callable[..., Value]
PRINTERS: dict[str, Printer] = {}


def _prints(*ops: str) -> Callable[[Printer], Printer]:
    def register(printer: Printer) -> Printer:
        PRINTERS.update(dict.fromkeys(ops, printer))
        return printer

    return register


def length(items: Value) -> Value:
    low, high, _ = items.facts
    return number(low) if low == high else Value(f"LENGTH({items.text})", Facts(low, high))


def item_facts(items: Value, type_: Type) -> Facts:
    return items.facts.item or any_of_type(type_)


def negation(test: Value) -> Value:
    return (
        number(1 - test.facts.low) if test.facts.low == test.facts.high else flag(f"(!{test.text})")
    )


def _sized(low: int, high: int, item: Facts | None) -> Facts:
    return Facts(min(max(low, 0), LONGEST), min(max(high, 0), LONGEST), item)


def _exact(site: Site, text: str, low: int, high: int, checked: str) -> Value:
    """A sum or a product, which is checked only if it could overflow."""
    if low <= -WORD or high >= WORD:
        return site.body.copy_of(Value(checked, WIDE))
    return number(low) if low == high else Value(text, Facts(low, high))


@_prints("+")
def _plus(site: Site, a: Value, b: Value) -> Value:
    low, high = a.facts.low + b.facts.low, a.facts.high + b.facts.high
    return _exact(site, f"((V){a.text} + {b.text})", low, high, f"plus(m, {a.text}, {b.text})")


@_prints("-")
def _minus(site: Site, a: Value, b: Value) -> Value:
    low, high = a.facts.low - b.facts.high, a.facts.high - b.facts.low
    return _exact(site, f"((V){a.text} - {b.text})", low, high, f"minus(m, {a.text}, {b.text})")


@_prints("*")
def _times(site: Site, a: Value, b: Value) -> Value:
    corners = [x * y for x in a.facts[:2] for y in b.facts[:2]]
    text, checked = f"((V){a.text} * {b.text})", f"times(m, {a.text}, {b.text})"
    product = _exact(site, text, min(corners), max(corners), checked)
    return site.body.between(product, -_LARGEST, _LARGEST) if site.node.checked else product


@_prints("//", "%")
def _divided(site: Site, a: Value, b: Value) -> Value:
    dividing = site.node.op == "//"
    if b.facts.low <= 0:
        call = f"{'quotient' if dividing else 'modulo'}(m, {a.text}, {b.text})"
        return site.body.copy_of(Value(call, WIDE))
    if dividing:
        corners = [x // y for x in a.facts[:2] for y in b.facts[:2]]
        facts = Facts(min(corners), max(corners))
    else:
        facts = Facts(0, b.facts.high - 1)
    if a.facts.low < 0:
        return Value(f"{'floored' if dividing else 'wrapped'}({a.text}, {b.text})", facts)
    unsigned = "uint32_t" if max(a.facts.high, b.facts.high) < 2**32 else "uint64_t"
    symbol = "/" if dividing else "%"
    return Value(f"(V)(({unsigned}){a.text} {symbol} ({unsigned}){b.text})", facts)


@_prints("==", "!=", "<", "<=", ">", ">=")
def _compared(site: Site, a: Value, b: Value) -> Value:
    op, kind = site.node.op, max(site.kinds)
    if kind == SCALAR:
        return flag(f"({a.text} {op} {b.text})")
    if op not in ("==", "!="):
        return site.body.copy_of(flag(f"(order(m, {a.text}, {b.text}, {kind}) {op} 0)"))
    if a.items == () or b.items == ():
        return flag(f"({length(a).text} {op} {length(b).text})")
    return site.body.copy_of(flag(f"(same(m, {a.text}, {b.text}, {kind}) {op} 1)"))


def _place(site: Site, items: Value, item: Value, kind: int) -> str:
    """Where an item first is in a list, or -1."""
    if kind == SCALAR:
        return f"find(m, {items.text}, {site.body.storable(item).text})"
    call = f"find_same(m, {items.text}, {item.text}, {kind})"
    return site.body.copy_of(Value(call, STORED)).text


def _asked_again(site: Site) -> bool:
    """Whether a long loop seems to look for each of its items in one list."""
    body, (item, items) = site.body, site.node.args
    if not (body.passes and body.passes[-1] >= MANY and isinstance(item, form.Read)):
        return False
    owner = items.owner if isinstance(items, form.Slot) else items
    while isinstance(owner, form.Keep | form.Cached):
        owner = owner.value
    if isinstance(owner, form.Apply) and owner.op == "index":  # As in `players[0].pieces`.
        owner = owner.args[1]
    steady = owner.local is not item.local if isinstance(owner, form.Read) else False
    return item.local is body.looping and (steady or not owner or isinstance(owner, form.Const))


@_prints("in")
def _in(site: Site, item: Value, items: Value) -> Value:
    kind = max(site.kinds[0], site.kinds[1] - LIST_OF)
    lists, row = ((items.items,), "0") if items.items is not None else items.cell or ((), "")
    if kind == SCALAR and lists:
        item = site.body.storable(item)
        if found := site.tables.is_member(item, lists, row):
            return found
    if kind == SCALAR and item.facts.within(0, SET_SIZE - 1) and _asked_again(site):
        marked = site.body.lasting("Set")
        return flag(f"IS_MARKED({marked}, {items.text}, {item.text})")
    if kind == SCALAR:
        return flag(f"holds(m, {items.text}, {site.body.storable(item).text})")
    return flag(f"({_place(site, items, item, kind)} >= 0)")


@_prints("position")
def _position(site: Site, items: Value, item: Value) -> Value:
    place = Value(_place(site, items, item, max(site.item_kind, site.kinds[1])), STORED)
    return site.body.between(place, 0, max(items.facts.high - 1, 0))


@_prints("without")
def _without(site: Site, items: Value, item: Value) -> Value:
    items = site.body.held(items)
    place = _position(site, items, item)
    facts = _sized(items.facts.low - 1, items.facts.high - 1, items.facts.item)
    return site.body.made(f"without_place(m, {items.text}, {place.text})", facts)


@_prints("count")
def _count(site: Site, items: Value, item: Value) -> Value:
    facts, kind = Facts(0, items.facts.high), max(site.item_kind, site.kinds[1])
    if kind == SCALAR:
        return Value(f"count(m, {items.text}, {site.body.storable(item).text})", facts)
    return site.body.copy_of(Value(f"count_same(m, {items.text}, {item.text}, {kind})", facts))


@_prints("not")
def _not(site: Site, test: Value) -> Value:
    return negation(_truth(site, test))


@_prints("truth")
def _truth(site: Site, value: Value) -> Value:
    if site.kinds[0] >= LIST_OF:
        value = length(value)
    elif site.kinds[0] != SCALAR:
        return site.body.copy_of(
            flag(f"!same(m, {value.text}, {site.tables.constant('').text}, RECORD)")
        )
    if value.facts.low > 0:
        return number(1)
    return value if value.facts.within(0, 1) else flag(f"({value.text} != 0)")


@_prints("any")
def _any(site: Site, amounts: Value) -> Value:
    amounts = site.body.held(amounts)
    return flag(f"(count(m, {amounts.text}, 0) != LENGTH({amounts.text}))")


@_prints("least", "most")
def _extreme(site: Site, a: Value, b: Value) -> Value:
    pick = min if site.node.op == "least" else max
    facts = Facts(pick(a.facts.low, b.facts.low), pick(a.facts.high, b.facts.high))
    return Value(f"{site.node.op}({a.text}, {b.text})", facts)


@_prints("abs")
def _size(site: Site, value: Value) -> Value:
    value = site.body.between(value, 1 - WORD, WORD - 1)
    return Value(f"size_of({value.text})", Facts(0, max(-value.facts.low, value.facts.high)))


@_prints("deeper")
def _deeper(site: Site, depth: Value) -> Value:
    return _plus(site, site.body.between(depth, 0, limits.DEPTH - 1), number(1))


@_prints("seat")
def _seat(site: Site, player: Value) -> Value:
    return site.body.between(player, 0, LONGEST)


def record(body: Body, cells: list[Value], facts: Facts) -> Value:
    if len(cells) > LONGEST:
        raise UnsupportedError("a list of this length")
    texts = [body.storable(cell).text for cell in cells]
    made = body.made(f"new_list(m, {len(cells)})", facts)
    body.emit(*(f"ITEM({made.text}, {place}) = {text};" for place, text in enumerate(texts)))
    return made


@_prints("list", "amounts")
def _list(site: Site, *items: Value) -> Value:
    cells = list(map(site.body.storable, items))
    return record(site.body, cells, Facts(len(cells), len(cells), either(c.facts for c in cells)))


def looked_up(site: Site, column: tuple[object, ...], place: Value) -> Value:
    """An item of a fixed list, which need not be in the pool."""
    body, count = site.body, len(column)
    if site.node.args[1].type == NUMBER and place.facts.low < 0:
        place = body.held(place)
        place = Value(f"({place.text} < 0 ? {place.text} + {count} : {place.text})", WIDE)
    if not count:
        body.emit("give_up(m);")
        return number(0)
    place = body.between(place, 0, count - 1)
    if place.facts.low == place.facts.high:
        return site.tables.constant(column[place.facts.low])
    cell = None
    if kind_of(site.node.type) == LIST_OF:
        cell = column, place.text
    facts = either(map(facts_of, column))
    return Value(f"(V){site.tables.column(column)}[{place.text}]", facts, cell=cell)


@_prints("index")
def _index(site: Site, items: Value, place: Value) -> Value:
    if items.items is not None:
        return looked_up(site, items.items, place)
    facts = item_facts(items, site.node.type)
    if place.facts.within(0, items.facts.low - 1):
        return Value(f"(V)ITEM({items.text}, {place.text})", facts)
    if site.node.args[1].type != NUMBER:
        place = site.body.between(place, 0, LONGEST)
    return site.body.copy_of(Value(f"item_at(m, {items.text}, {place.text})", facts))


@_prints("slice")
def _slice(site: Site, items: Value, start: Value, end: Value) -> Value:
    def given(arg: form.Expression, value: Value, otherwise: int) -> Value:
        if isinstance(arg, form.Const) and arg.value is None:
            return number(otherwise)
        return value if arg.type == NUMBER else site.body.between(value, 0, LONGEST)

    start, end = given(site.node.args[1], start, 0), given(site.node.args[2], end, LONGEST)
    longest = min(items.facts.high, end.facts.high if end.facts.low >= 0 else LONGEST)
    return Value(
        f"slice({items.text}, {start.text}, {end.text})", Facts(0, longest, items.facts.item)
    )


def _joined(a: Facts, b: Facts) -> Facts:
    return _sized(a.low + b.low, a.high + b.high, either([a, b]).item)


@_prints("join")
def _join(site: Site, a: Value, b: Value) -> Value:
    return site.body.made(f"join(m, {a.text}, {b.text})", _joined(a.facts, b.facts))


def appended(body: Body, items: Value, item: Value) -> Value:
    item = body.storable(item)
    facts = _joined(items.facts, Facts(1, 1, item.facts))
    return body.made(f"append(m, {items.text}, {item.text})", facts)


@_prints("copies")
def _copies(site: Site, items: Value, count: Value) -> Value:
    facts = ANY_LIST._replace(item=items.facts.item)
    return site.body.made(f"copies(m, {items.text}, {count.text})", facts)


@_prints("len")
def _len(site: Site, items: Value) -> Value:
    return length(items)


@_prints("min", "max")
def _best(site: Site, items: Value) -> Value:
    call = f"best(m, {items.text}, {site.item_kind}, {-1 if site.node.op == 'min' else 1})"
    return site.body.copy_of(Value(call, item_facts(items, site.node.type)))


@_prints("range")
def _range(site: Site, start: Value, end: Value) -> Value:
    start, end = site.body.storable(start), site.body.storable(end)
    item = Facts(start.facts.low, max(end.facts.high - 1, start.facts.low))
    facts = _sized(end.facts.low - start.facts.high, end.facts.high - start.facts.low, item)
    counting = site.tables.constant(tuple(range(_COUNTING))).text
    if start.facts.within(0, _COUNTING) and end.facts.within(0, _COUNTING):
        return Value(f"slice({counting}, {start.text}, {end.text})", facts)
    return site.body.made(f"range(m, {counting}, {start.text}, {end.text})", facts)


def in_order(body: Body, items: Value, keys: Value, key: Type | None) -> Value:
    innermost = key
    while innermost and innermost.item:
        innermost = innermost.item
    arguments = f"{kind_of(key) if key else SCALAR}, {int(bool(innermost and innermost.optional))}"
    return body.made(f"sorted(m, {items.text}, {keys.text}, {arguments})", items.facts)


@_prints("sorted")
def _sorted(site: Site, items: Value, keys: Value) -> Value:
    return in_order(site.body, items, keys, site.node.args[1].type.item)


@_prints("reversed")
def _reversed(site: Site, items: Value) -> Value:
    return site.body.made(f"reversed(m, {items.text})", items.facts)


@_prints("unique")
def _unique(site: Site, items: Value) -> Value:
    facts = items.facts._replace(low=min(items.facts.low, 1))
    return site.body.made(f"unique(m, {items.text}, {site.item_kind})", facts)


def gathered(body: Body, found: Value, more: Value) -> Value:
    last = body.lasting("Stamped")
    facts = _joined(found.facts, more.facts)._replace(low=0)
    return body.made(f"gathered(m, {found.text}, {more.text}, &{last})", facts)


@_prints("reach")
def _reach(site: Site, starts: Value, through: Value, links: Value) -> Value:
    rows = links.facts.high
    facts = Facts(0, rows, Facts(0, max(rows - 1, 0)))
    return site.body.made(f"reach(m, {starts.text}, {through.text}, {links.text})", facts)


@_prints("distance")
def _distance(site: Site, starts: Value, goals: Value, links: Value) -> Value:
    call = f"distance(m, {starts.text}, {goals.text}, {links.text})"
    return site.body.copy_of(Value(call, Facts(0, UNREACHABLE)))
