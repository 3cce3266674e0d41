"""Whole files of C: one for a game's rules, and small ones for terms that are asked of it later."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from coloma.compiler import form, layout
from coloma.compiler.c.body import Body, unknown
from coloma.compiler.c.expressions import INDEX_BITS, Callee
from coloma.compiler.c.heap import HEAP, POOL, Heap
from coloma.compiler.c.points import PointPrinter
from coloma.compiler.c.statements import StatementPrinter
from coloma.compiler.c.tables import Tables
from coloma.compiler.c.values import (
    LENGTH_BITS,
    LONGEST,
    SCALAR,
    SET_SIZE,
    STORED,
    WIDE,
    Facts,
    UnsupportedError,
    any_of_type,
    either,
    kind_of,
    number,
)
from coloma.compiler.expressions import TermLowering
from coloma.compiler.layout import Layout
from coloma.compiler.lowering import Lowering
from coloma.compiler.python.fixed import fixed_values
from coloma.document import limits
from coloma.language import builtins, steps
from coloma.language.rules import ONLOOKER, CheckedRules, Invariant
from coloma.language.terms import Local, Term
from coloma.language.types import FLAG, NUMBER

_MOST_OFFERS = 1 << 30 - INDEX_BITS
assert LONGEST <= limits.LIST_ITEMS and limits.ACTIONS <= 1 << INDEX_BITS


class Sources:
    """Raises `UnsupportedError`. With `checking`, play asks the invariants as it goes."""

    def __init__(self, rules: CheckedRules, checking: bool = False) -> None:
        self.rules, self.layout = rules, Layout(rules.variables)
        lowering = Lowering(rules, self.layout, observed=checking)
        unit = lowering.unit(rules.play)
        self.heap = Heap(lowering.points, self.layout, rules.words)
        self._constants = self._defined()
        file = _File(self, lowering.lower)
        for code in unit.code.values():
            if len(code.offers) > _MOST_OFFERS:
                raise UnsupportedError("a menu of this length")
            for place, offer in enumerate(code.offers):
                file.offers[offer] = (2 * place + offer.doubtful) << INDEX_BITS
        file.invariants = [(one, file.lowered(one.holds)) for one in rules.invariants if checking]
        printer = PointPrinter(file, lowering.points, unit)
        points = printer.table()
        file.functions += printer.functions
        result = rules.result
        rank, score = (file.callee(file.lowered(t)).name for t in (result.rank, result.score))
        tables = [
            "static const Point points[] = {", *points, "};",
            f"static const Term rank = {rank}, own_score = {score if result.has_teams else 0};",
            "static const Invariant invariants[] = {", *file.invariant_rows(), "{0}};",
            *self._shapes(),
        ]  # fmt: skip
        self.game = file.text("rules.h", [*tables, '#include "library.c"'])

    def of_terms(self, terms: Sequence[Term]) -> str:
        """It exports `coloma_terms`: a function of `ONLOOKER` for each term."""
        file = _File(self)
        names = ", ".join(file.callee(file.lowered(term)).name for term in terms)
        return file.text("values.h", [f"EXPORT const Term coloma_terms[] = {{{names}}};"])

    def _defined(self) -> list[str]:
        values = {
            "SLOTS": len(self.heap.slots),
            "SEATS": self.rules.player_counts[-1],
            "THE_END": self.heap.fixed(form.THE_END),
            "EARLIER_STATE": self.heap.earlier_state,
            "HEAP": HEAP,
            "POOL": POOL,
            "LENGTH_BITS": LENGTH_BITS,
            "INDEX_BITS": INDEX_BITS,
            "SET_SIZE": SET_SIZE,
            "UNREACHABLE": builtins.UNREACHABLE,
        }
        for module, names in (
            (layout, "TRIAL NOTES SPREAD SEATED REFUNDED_BELOW"),
            (form, "JUMP DECISION CHANCE END"),
            (limits, "NUMBER LIST_ITEMS PRICED_ITEMS STEPS_PER_MOVE MOVES"),
            (limits, "OUTCOMES_TRIED OUTCOMES_GUESSED"),
        ):
            values |= {name: getattr(module, name) for name in names.split()}
        return [f"#define {name} {number(value).text}" for name, value in values.items()]

    def _shapes(self) -> list[str]:
        kinds: list[int] = []
        starts = [0]
        for shape in self.heap.shapes:
            kinds += map(kind_of, shape.fields)
            starts.append(len(kinds))
        handles = [slot for slot, type_ in enumerate(self.heap.slots) if kind_of(type_) != SCALAR]
        arrays = {"field_kinds": kinds, "first_field": starts, "handle_slots": handles}
        return [
            f"static const Cell {name}[] = {{{','.join(map(str, numbers))}}};"
            for name, numbers in arrays.items()
        ]

    def text(self, lines: list[str]) -> str:
        return "\n".join([*self._constants, *lines, ""])


class _File:
    """A function is printed when it is first called, so that the caller knows what it gives."""

    def __init__(self, sources: Sources, lower: TermLowering | None = None) -> None:
        self.sources, self.tables = sources, Tables(sources.heap)
        self.functions: list[tuple[str, Body]] = []
        self.offers: dict[form.Offer, int] = {}
        self.invariants: list[tuple[Invariant, form.Function]] = []
        self._notes = lower.sources if lower else []
        self._callees: dict[form.Definition, Callee] = {}
        self._recurring: set[str] = set()
        self._texts: dict[str, str] = {}
        self._fixed: dict[form.Fixed, Any] = {}
        counts = sources.rules.player_counts
        self._slots = {layout.SEATED: Facts(counts[0], counts[-1], Facts(0, counts[-1] - 1))}
        for variable, first in sources.layout.first.items():
            self._slots[first] = any_of_type(variable.type)
            if variable.type == NUMBER:
                self._slots[first] = Facts(variable.low, variable.high)
            elif variable.type.kind == "amounts":
                self._slots[first] = Facts(len(variable.start), len(variable.start))

    def lowered(self, term: Term) -> form.Function:
        rules = self.sources.rules
        at = term.at or rules.document["play"].start
        lower = TermLowering(self.sources.layout, len(rules.words.player_names), at)
        return lower.function(ONLOOKER, term)

    def text(self, header: str, ending: list[str]) -> str:
        declared = [f"{heading};" for heading, _ in self.functions]
        defined = [body.text(heading) for heading, body in self.functions]
        lines = [f'#include "{header}"', *self.tables.lines, *declared, *defined, *ending]
        return self.sources.text(lines)

    def invariant_rows(self) -> Iterator[str]:
        for one, holds in self.invariants:
            read = (v for v in self.sources.layout.first if v.key in one.holds.reads)
            runs = [n for v in read for n in (self.sources.layout.first[v], v.count)]
            momentary = bool(one.holds.names & {*ONLOOKER[:3]})
            facts = f"{one.at_end:d}, {one.compares:d}, {momentary:d}"
            reads = self.sources.heap.fixed(tuple(runs))
            if not one.across:
                yield f"{{{self.callee(holds).name}, {reads}, {facts}}},"

    def watchers(self, note: form.Note) -> list[form.Function]:
        step = self._notes[note.source]
        verb = step.verb if isinstance(step, steps.Watch) else ""
        return [holds for one, holds in self.invariants if one.across == verb]

    def slot_facts(self, first: int) -> Facts:
        return self._slots.get(first, STORED)

    def offer_code(self, offer: form.Offer) -> int:
        return self.offers[offer]

    def fixed(self, node: form.Fixed) -> Any:
        if node not in self._fixed:
            needed: dict[form.Definition, None] = {}
            _gather(node, needed, set())
            self._fixed |= fixed_values(list(needed), self.sources.rules.words)
        return self._fixed[node]

    def callee(self, definition: form.Function | form.Table) -> Callee:
        if definition not in self._callees:
            name = f"f{len(self._callees)}"
            some = definition if isinstance(definition, form.Function) else _any_row(definition)
            unsure = (
                WIDE if some and some.type == NUMBER else any_of_type(some.type if some else FLAG)
            )
            self._callees[definition] = Callee(name, unsure, allocates=True, unfinished=True)
            body = Body(parameters := some.parameters if some else ())
            for local in parameters:
                body.assume(local, unknown(local))
            printer = StatementPrinter(self, body)
            if isinstance(definition, form.Table):
                self._by_row(printer, definition, parameters)
            else:
                printer.function(definition)
            listed = "".join(f", V {body.name(local)}" for local in parameters)
            heading = f"(Machine *m{listed or ', ...' * isinstance(definition, form.Table)})"
            # A definition is written out wherever it is used, so many functions are alike.
            twin = (
                name
                if name in self._recurring
                else self._texts.setdefault(body.text(heading), name)
            )
            if twin == name:
                self.functions.append((f"static V {name}{heading}", body))
            name = twin
            self._callees[definition] = Callee(name, either(body.returned), body.allocates)
        elif self._callees[definition].unfinished:
            self._recurring.add(self._callees[definition].name)
        return self._callees[definition]

    def _by_row(self, printer: StatementPrinter, table: form.Table, names: Sequence[Local]) -> None:
        """Where a row has no function, a test is true, and effects have not run."""
        body = printer.body
        body.returned += [Facts(1, 1)] * (None in table.functions)
        if not names:
            return body.emit("return NO_FUNCTION;")
        body.between(body.read(names[0]), 0, len(table.functions) - 1)
        rows: dict[form.Function, list[int]] = {}
        for row, function in enumerate(table.functions):
            if function:
                rows.setdefault(function, []).append(row)
        body.emit(f"switch ({body.name(names[0])}) {{")
        for function, cases in rows.items():
            body.emit("".join(f"case {row}: " for row in cases) + "{")
            callee = self.callee(function)
            result = printer.expressions.call(callee, list(map(body.read, names)), scalar=False)
            body.returned.append(result.facts)
            body.emit(f"return {result.text};", "}")
        return body.emit("}", "return NO_FUNCTION;")


def _any_row(table: form.Table) -> form.Function | None:
    return next(filter(None, table.functions), None)


def _gather(node: object, found: dict[form.Definition, None], seen: set[int]) -> None:
    """The definitions in a node, each after all that it uses."""
    if isinstance(node, list | tuple):
        for part in node:
            _gather(part, found, seen)
    elif type(node).__module__ == form.__name__ and id(node) not in seen:
        seen.add(id(node))
        if not isinstance(node, form.Const):
            _gather(list(vars(node).values()), found, seen)
        if isinstance(node, form.Definition):
            found[node] = None
