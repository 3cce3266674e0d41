"""Print the code of points as C functions, which give the next position.

A jump to code that is short, or used only once, has that code pasted in. Any other calls it, unless
the jump closes a loop: then it is a `goto` if it can be, or else the machine goes on from there.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from coloma.compiler import form
from coloma.compiler.c.body import Body
from coloma.compiler.c.expressions import INDEX_BITS, Source
from coloma.compiler.c.statements import StatementPrinter, statements_in
from coloma.compiler.c.values import Facts, Value, any_of_type
from coloma.compiler.form import CALLER
from coloma.language.terms import Local

_SHORT_CODE = 3
_DEEPEST_PASTE = 6
_FACTS = ("safe", "enclosed", "doubtful", "first_only", "plain", "automatic")


def _jumps(block: form.Block) -> Iterator[int]:
    for node in statements_in(block):
        if isinstance(node, form.Jump) and node.point is not None:
            yield node.point


class PointPrinter:
    def __init__(self, source: Source, points: Sequence[form.Point], unit: form.Unit) -> None:
        self.source, self.points, self.code = source, points, unit.code
        self.functions: list[tuple[str, Body]] = []
        """Each with its heading."""
        self._targets = {number: list(_jumps(code.run)) for number, code in self.code.items()}
        self._uses = Counter(target for targets in self._targets.values() for target in targets)
        for number, code in self.code.items():
            self._uses[number] += code.entered
            for offer in code.offers:
                self._uses.update(_jumps(offer.take))
        self._closing = self._jumps_that_close_loops()
        self._heads = {head for _, head in self._closing}
        self._called: dict[int, None] = {}
        self._labels: dict[tuple[Body, int], str] = {}
        self._resumed = {number for number, code in self.code.items() if code.entered}

    def _jumps_that_close_loops(self) -> set[tuple[int, int]]:
        closing: set[tuple[int, int]] = set()
        open_: dict[int, bool] = {}
        for root in sorted(self.code):
            path = [] if root in open_ else [(root, iter(self._targets[root]))]
            while path:
                point, targets = path[-1]
                open_[point] = True
                if (target := next(targets, None)) is None:
                    open_[path.pop()[0]] = False
                elif target not in open_:
                    path.append((target, iter(self._targets[target])))
                elif open_[target]:
                    closing.add((point, target))
        return closing

    def table(self) -> list[str]:
        """Print every function. Gives the rows of the machine's table of points."""
        runs, takes = {}, {}
        for number, code in self.code.items():
            if self.points[number].kind != form.JUMP:
                runs[number], takes[number] = (
                    self._listing(number, code),
                    self._taking(number, code),
                )
        printed: set[int] = set()
        while waiting := sorted((self._called.keys() | self._resumed) - printed):
            printed.update(waiting)
            for number in waiting:
                self._direct(number)
        runs |= {number: self._resuming(number) for number in sorted(self._resumed)}
        return [
            f"{{{runs.get(n, 'no_code')}, {takes.get(n, '0')}, {point.kind}, {point.player}, "
            + ", ".join(f"{getattr(point, fact):d}" for fact in _FACTS)
            + "},"
            for n, point in enumerate(self.points)
        ]

    def _names(self, number: int) -> list[Local]:
        return [CALLER, *self.points[number].names]

    def _opened(self, number: int, heading: str) -> StatementPrinter:
        """A function of a position, whose cells are the point's names."""
        body = Body()
        self.functions.append((f"static V {heading}", body))
        for place, local in enumerate(self._names(number), 1):
            body.assign(local, Value(f"ITEM(at, {place})", any_of_type(local.type)))
        printer = StatementPrinter(self.source, body)
        printer.jump = partial(self._jump, printer, (number,))
        return printer

    def _listing(self, number: int, code: form.Code) -> str:
        self._opened(number, f"run{number}(Machine *m, V at)").block(code.run)
        return f"run{number}"

    def _taking(self, number: int, code: form.Code) -> str:
        printer = self._opened(number, f"take{number}(Machine *m, V at, V picked)")
        body = printer.body
        if code.outcome:
            local, onward = code.outcome
            body.assign(local, Value("picked", any_of_type(local.type)))
            printer.block(onward)
            return f"take{number}"
        body.emit(f"switch (picked >> {INDEX_BITS + 1}) {{")
        for place, offer in enumerate(code.offers):
            body.emit(f"case {place}: {{")
            with body.maybe():
                for digit, (local, size) in enumerate(zip(offer.picks, offer.sizes, strict=True)):
                    unit, size = max(math.prod(offer.sizes[digit + 1 :]), 1), max(size, 1)
                    pick = f"(uint32_t)(INDEX(picked) - {offer.first_index}) / {unit}"
                    pick += f" % {size}" if digit else ""
                    body.assign(local, Value(pick, Facts(0, size - 1)))
                printer.block(offer.take)
            body.emit("}", "break;")
        body.emit("}", "give_up(m);")
        return f"take{number}"

    def _direct(self, number: int) -> None:
        body = Body(names := self._names(number))
        parameters = "".join(f", V {body.name(local)}" for local in names)
        self.functions.append((f"static V point{number}(Machine *m{parameters})", body))
        for local in names:
            body.assume(local, any_of_type(local.type))
        self._paste(StatementPrinter(self.source, body), (number,))

    def _resuming(self, number: int) -> str:
        body = self._opened(number, f"run{number}(Machine *m, V at)").body
        body.emit(self._call(body, number))
        return f"run{number}"

    def _call(self, body: Body, number: int) -> str:
        self._called[number] = None
        args = "".join(f", {body.storable(body.read(local)).text}" for local in self._names(number))
        return f"return point{number}(m{args});"

    def _paste(self, printer: StatementPrinter, path: tuple[int, ...]) -> None:
        """`path` is the points that the code lies within, and then its own."""
        body, number, outer = printer.body, path[-1], printer.jump
        body.emit("{")
        if number in self._heads:
            self._store_names(body, number)
            self._labels[body, number] = body.fresh("again")
            body.emit(f"{self._labels[body, number]}:;")
            for local in self._names(number):
                body.assume(local, any_of_type(local.type))
        printer.jump = partial(self._jump, printer, path)
        printer.block(self.code[number].run)
        printer.jump = outer
        body.emit("}")

    def _store_names(self, body: Body, number: int) -> None:
        for local in self._names(number):
            if (value := body.storable(body.read(local))).text != body.name(local):
                body.assign(local, value)

    def _jump(self, printer: StatementPrinter, path: tuple[int, ...], jump: form.Jump) -> None:
        body, target = printer.body, jump.point
        if target in path and target in self._heads:
            self._store_names(body, target)
            body.emit(f"if (m->top < m->tidy_at) goto {self._labels[body, target]};")
        if target is None or target in path or (path[-1], target) in self._closing:
            self._resumed.update([] if target is None else [target])
            body.emit(f"return {printer.value(jump.position).text};")
        elif len(path) < _DEEPEST_PASTE and self._is_worth_pasting(target, path):
            self._paste(printer, (*path, target))
        else:
            body.emit(self._call(body, target))

    def _is_worth_pasting(self, target: int, path: tuple[int, ...]) -> bool:
        """A copy of a loop's head would bring its whole body along."""
        if target in self._heads or self.points[path[0]].kind == form.CHANCE:
            return False
        short = sum(1 for _ in statements_in(self.code[target].run)) <= _SHORT_CODE
        return short or (self._uses[target] == 1 and all(self._uses[p] <= 1 for p in path[1:]))
