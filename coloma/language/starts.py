"""Work out each variable's bounds and the value that it starts with, and each row's copies."""

from __future__ import annotations

from collections import Counter
from typing import Any

from coloma.document import limits
from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language import terms
from coloma.language.builtins import CAUSES, FAILURES
from coloma.language.folding import Folder, Names
from coloma.language.scope import Scope
from coloma.language.tables import COPY_OF, Table
from coloma.language.terms import Local, Term
from coloma.language.types import ANY, NUMBER, PLAYER, Type, row_of
from coloma.language.values import Values
from coloma.language.variables import GAME, PLAYERS, SEATED, Variable


class Starts:
    """`as_written` is false if a faulty value has been left out, so that a default is no fault."""

    def __init__(self, values: Values, as_written: bool) -> None:
        self._values, self._words, self._as_written = values, values.words, as_written
        self._handed_out = Counter[tuple[str, int]]()

    def settle(self, variable: Variable) -> None:
        owner, scope = Local("owner", PLAYER), Scope()
        if variable.owner == PLAYERS:
            scope = Scope(me=terms.name(owner))
        elif variable.owner != GAME:
            owner.type = row_of(variable.owner)
            scope = Scope({"this": terms.name(owner)})
        self._set_bounds(variable, scope)
        declared = variable.declared
        if node := declared.get("start"):
            variable.starts = self._starts(variable, node, owner, scope)
        for start in dict.fromkeys(variable.starts) if self._as_written else ():
            for name, count, low, high in variable.numbers(start):
                if not low <= count <= high:
                    cause = f"'{name}' starts at {count}, outside its bounds."
                    raise error((node or declared).at, cause)
        if variable.hidden and variable.type == NUMBER and "max" not in declared:
            raise error(declared.start, "A hidden number needs a 'max', so that it can be guessed.")
        if variable.hidden and variable.ranges and variable.high == limits.NUMBER:
            raise error(declared.start, "Hidden amounts need a 'max' for every row.")

    def count_copies(self, table: Table) -> None:
        """Those that a formula gives, if it asks nothing of a game but who plays."""
        column = table.columns.get(table.copies_column)
        if column is None or not column.formula:
            return
        formulas = self._values.formulas_of(table.name, table.copies_column, column.declared.at)
        this = formulas.parameters[0]
        if formulas.reads <= SEATED.reads and all(f.names <= {this} for f in formulas.formulas):
            table.copies = tuple(
                max(self._worked_out(formulas.formulas[body], {this: row}, column.cells[row]), 0)
                for row, body in enumerate(formulas.body_of_row)
            )

    def _set_bounds(self, variable: Variable, scope: Scope) -> None:
        lows = self._bound(variable, "min", 0, scope)
        highs = self._bound(variable, "max", limits.NUMBER, scope)
        variable.low, variable.high = min(lows, default=0), max(highs, default=0)
        if variable.type.kind == "amounts":
            if variable.low < 0:
                raise error(variable.declared["min"].at, "An amount is never less than 0.")
            ids = self._words.tables[variable.type.table].ids
            variable.ranges = tuple(zip(ids, lows, highs, strict=True))

    def _bound(self, variable: Variable, key: str, usual: int, scope: Scope) -> list[int]:
        """For amounts, one for each row. A row that entries leave out has the usual bound."""
        node, by_row = variable.declared.get(key), variable.type.kind == "amounts"
        ids = self._words.tables[variable.type.table].ids if by_row else ("",)
        if node is None:
            return [usual] * len(ids)
        if not by_row and variable.type != NUMBER:
            raise error(node.start, f"Only a number or amounts can have a '{key}'.")
        term = self._number_or_value(node, variable.type, scope, key)
        if term.reads or term.names:
            raise error(node.at, f"'{key}' must be a fixed value.")
        bound = self._worked_out(term, {}, node)
        if term.type == NUMBER:
            return [bound] * len(ids)
        written = node.value if isinstance(node.value, dict) else ids
        return [count if row in written else usual for row, count in zip(ids, bound, strict=True)]

    def _number_or_value(self, node: Node, type_: Type, scope: Scope, key: str) -> Term:
        """For amounts, one number stands for that many of each."""
        plain = type_.kind == "amounts" and not isinstance(node.value, dict | list)
        if plain and (term := self._values.value(node, scope)).type == NUMBER:
            return term
        return self._values.value(node, scope, type_, f"'{key}'")

    def _starts(self, variable: Variable, node: Node, owner: Local, scope: Scope) -> list[Any]:
        held = variable.type.item or variable.type
        pieces = self._words.tables[held.table] if held.kind == "row" else None
        term = self._values.value(node, scope, ANY) if pieces and pieces.copy_of else None
        if not (term and pieces and self._names_originals(term, variable, pieces)):
            term, pieces = self._number_or_value(node, variable.type, scope, "start"), None
        if term.reads:
            hint = "Give it any other with 'set', in 'play'."
            raise error(node.at, f"'start' must be a fixed value. {hint}")
        owners = range(variable.count if term.names else 1)
        self._values.spend(term.size * (len(owners) - 1) // 4, node.at)
        starts = [self._worked_out(term, {owner: number}, node) for number in owners]
        if term.type == NUMBER and variable.type != NUMBER:
            starts = [(count,) * len(variable.ranges) for count in starts]
        starts = starts if term.names else starts * variable.count
        return [self._pieces_for(s, pieces, variable, node) for s in starts] if pieces else starts

    def _names_originals(self, term: Term, variable: Variable, pieces: Table) -> bool:
        given = term.type.item if variable.type.item else term.type
        return given == row_of(pieces.copy_of)

    def _pieces_for(self, start: Any, pieces: Table, variable: Variable, node: Node) -> Any:
        """In place of each row, the first of its pieces that nothing else starts with."""
        if isinstance(start, tuple):
            return tuple(self._pieces_for(row, pieces, variable, node) for row in start)
        if start is None:
            return None
        originals = self._words.tables[pieces.copy_of]
        taken, copies = self._handed_out[pieces.name, start], originals.copies[start]
        if taken == copies:
            seats = f", with {variable.count} players" if variable.owner == PLAYERS else ""
            cause = (
                f"This needs more copies of '{originals.ids[start]}' than the {copies} there are"
            )
            raise error(node.at, f"{cause}{seats}.")
        self._handed_out[pieces.name, start] += 1
        return pieces.columns[COPY_OF].values.index(start) + taken

    def _worked_out(self, term: Term, names: Names, node: Node) -> Any:
        folder = Folder(self._words, lambda parts: self._values.spend(parts, node.at))
        try:
            return folder.value(term, names)
        except FAILURES as problem:
            raise error(node.at, CAUSES.get(type(problem), str(problem))) from None
