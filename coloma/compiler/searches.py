"""Lower a search along links to plain loops. It goes outward, one ring of rows at a time."""

from __future__ import annotations

from typing import Protocol

from coloma.compiler import form
from coloma.compiler.form import Block, Expression
from coloma.compiler.fuel import Prices, burn
from coloma.document import limits
from coloma.document.errors import Location
from coloma.language.operations import Pure
from coloma.language.terms import Local, Term
from coloma.language.types import FLAG, NONE, NUMBER, Type, list_of

_ROUNDS = tuple(range(64))
_ITEMS_PER_STEP, _FEW_LINKS = 50, 12


class Lowers(Protocol):
    at: Location
    prices: Prices

    def value(self, term: Term) -> Expression: ...
    def apart(self, term: Term) -> Expression: ...
    def hoist(self, inside: list[Term], changing: set[Local]) -> Block: ...


def search(lower: Lowers, term: Term) -> Block:
    """The body of a function that gives the term's value."""
    return _Search(lower, term).body()


class _Search:
    def __init__(self, lower: Lowers, term: Term) -> None:
        self.lower, self.term, self.at = lower, term, lower.at
        self.row: Local = term.data
        self.rows = list_of(self.row.type)
        self.found, self.ring = Local("found", self.rows), Local("ring", self.rows)

    def body(self) -> Block:
        starts, *asked = self.term.args
        given = Local("starts", self.rows)
        code: Block = [self._assign(given, self.lower.value(starts))]
        code += self.lower.hoist(asked, {self.row})
        if self.term.op == "path":
            return code + self._path(self._read(given))
        if self.term.op == "regions":
            return code + self._regions(self._read(given))
        return [*code, *self._spread(self._read(given)), self._return(self._read(self.found))]

    def _spread(self, starts: Expression, noting: tuple[Local, Local] | None = None) -> Block:
        """Leaves in `found` all that is reached, nearest first.

        `noting` has two growing lists, which get the two ends of each link that is followed.
        """
        at, read, found, ring = self.at, self._read, self.found, self.ring
        _, goal, leads_to = self.term.args
        linked, more, known = (
            Local("linked", self.rows), Local("more", self.rows), Local("known", NUMBER),
        )  # fmt: skip
        each_row: Block = []
        few = self._number(_FEW_LINKS)
        before: Block = []
        if noting:
            arrived = form.If(at, self.lower.apart(goal), self._way_back(starts, *noting))
            before = [form.For(at, self.row, read(ring), [arrived])]
            other = Local("other", self.row.type)
            ends = zip(noting, (self.row, other), strict=True)
            noted: Block = [form.Add(at, into, read(end)) for into, end in ends]
            each_row = [form.For(at, other, read(linked), noted)]
        each_row[:0] = [
            self._assign(linked, self.lower.apart(leads_to)),
            form.Add(at, more, read(linked), "items"),
        ]
        price = int(self.lower.prices.terms([goal, leads_to])) + 1
        if self.lower.prices.bounds.longest(leads_to) > _FEW_LINKS:
            each_row.append(burn(at, self._apply("//", NUMBER, self._length(linked), few)))
        joined = form.Apply(at, self.rows, "join", (read(found), self._grown(more)), checked=False)
        copied = self._apply("//", NUMBER, self._length(found), self._number(_ITEMS_PER_STEP))
        work = form.Apply(at, NUMBER, "*", (self._length(ring), self._number(price)), checked=False)
        one_ring: Block = [
            burn(at, self._apply("+", NUMBER, work, copied)),
            *before,
            self._growing(more),
            form.For(at, self.row, read(ring), each_row),
            self._assign(known, self._length(found)),
            self._assign(found, self._apply("unique", self.rows, joined)),
            self._assign(ring, self._from(read(found), read(known))),
        ]
        return [
            self._assign(found, self._apply("unique", self.rows, starts)),
            self._assign(ring, read(found)),
            *self._while(self._apply("truth", FLAG, read(ring)), one_ring),
        ]

    def _path(self, starts: Expression) -> Block:
        noting = Local("sources", self.rows), Local("targets", self.rows)
        nowhere = self._return(form.Const(self.at, self.rows, ()))
        return [*map(self._growing, noting), *self._spread(starts, noting), nowhere]

    def _way_back(self, starts: Expression, sources: Local, targets: Local) -> Block:
        """Each row was first reached from a row of the ring before."""
        at, read = self.at, self._read
        way, here = Local("way", self.rows), Local("here", self.row.type)
        froms, tos = Local("froms", self.rows), Local("tos", self.rows)
        link = self._apply("position", NUMBER, read(tos), read(here))
        back: Block = [
            burn(at, self._apply("//", NUMBER, self._length(tos), self._number(300))),
            self._assign(here, self._apply("index", here.type, read(froms), link)),
            form.Add(at, way, read(here)),
        ]
        away = self._apply("not", FLAG, self._apply("in", FLAG, read(here), starts))
        return [
            self._assign(froms, self._grown(sources)),
            self._assign(tos, self._grown(targets)),
            self._assign(here, read(self.row)),
            self._growing(way),
            form.Add(at, way, read(here)),
            *self._while(away, back),
            self._return(self._apply("reversed", self.rows, self._grown(way))),
        ]

    def _regions(self, rows: Expression) -> Block:
        at, read = self.at, self._read
        out, seen = Local("out", self.term.type), Local("seen", self.rows)
        start = Local("start", self.row.type)
        both = form.Apply(at, self.rows, "join", (read(seen), read(self.found)), checked=False)
        one: Block = [
            *self._spread(self._apply("list", self.rows, read(start))),
            form.Add(at, out, read(self.found)),
            self._assign(seen, both),
            form.CheckLength(at, seen),
        ]
        new = self._apply("not", FLAG, self._apply("in", FLAG, read(start), read(seen)))
        looking = burn(at, self._apply("//", NUMBER, self._length(seen), self._number(150)))
        return [
            self._growing(out),
            self._assign(seen, form.Const(at, self.rows, ())),
            form.For(at, start, rows, [looking, form.If(at, new, one)]),
            self._return(self._grown(out)),
        ]

    def _while(self, test: Expression, body: Block) -> Block:
        """The form has only counted loops. These count further than any table has rows."""
        at, rounds = self.at, form.Const(self.at, list_of(NUMBER), _ROUNDS)
        passes = 1
        while passes <= limits.VALUES:
            leave = form.If(at, self._apply("not", FLAG, test), [form.Break(at)])
            body = [form.For(at, Local("round", NUMBER), rounds, [leave, *body])]
            passes *= len(_ROUNDS)
        return body

    def _read(self, local: Local) -> Expression:
        return form.Read(self.at, local.type, local)

    def _number(self, number: int) -> Expression:
        return form.Const(self.at, NUMBER, number)

    def _apply(self, op: Pure, type_: Type, *args: Expression) -> Expression:
        return form.Apply(self.at, type_, op, args)

    def _length(self, local: Local) -> Expression:
        return self._apply("len", NUMBER, self._read(local))

    def _from(self, items: Expression, start: Expression) -> Expression:
        return self._apply("slice", items.type, items, start, form.Const(self.at, NONE, None))

    def _assign(self, local: Local, value: Expression) -> form.Statement:
        return form.Assign(self.at, local, value)

    def _growing(self, local: Local) -> form.Statement:
        return self._assign(local, form.Primitive(self.at, local.type, "growing"))

    def _grown(self, local: Local) -> Expression:
        return form.Primitive(self.at, local.type, "grown", (self._read(local),))

    def _return(self, value: Expression) -> form.Statement:
        return form.Return(self.at, value)
