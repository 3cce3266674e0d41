"""Turn what is written where a value goes into a term: definitions, formulas and texts too."""

from __future__ import annotations

from collections.abc import Callable

from coloma.document import limits
from coloma.document.errors import Faults, Location, RulesError, error, unknown
from coloma.document.nodes import Node, kind_of
from coloma.language import amounts, terms
from coloma.language.expressions import Expression, listing, storable
from coloma.language.functions import MisuseError, need, need_list, unite
from coloma.language.hooks import modifications
from coloma.language.observing import Observer
from coloma.language.recursion import Recursion
from coloma.language.scope import WHO_ACTS, Passed, Scope
from coloma.language.steps import Procedures
from coloma.language.syntax import parse_expression, split_text
from coloma.language.tables import Column, check_amount, check_name, type_node, value_type_node
from coloma.language.terms import Local, Term, const, make
from coloma.language.types import (
    ANY,
    EFFECTS,
    LIST,
    NUMBER,
    PLACE,
    PLAYER,
    TEXT,
    Type,
    parse_type,
    row_of,
)
from coloma.language.variables import Marks
from coloma.language.vocabulary import Blank, Vocabulary

_CONDITION = Type("condition")
"""Asks for any value, as true or false."""


class Blaming:
    """Gives a fault in an expression its place. It is a class because that is quicker."""

    def __init__(self, at: Location) -> None:
        self.at = at

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, problem: BaseException | None, __: object) -> None:
        if isinstance(problem, MisuseError):
            raise RulesError(problem.fault.moved(self.at)) from None
        if isinstance(problem, RecursionError):
            raise error(self.at, "This is nested too deeply. Give its parts names.") from None


Describe = Callable[[Node], str]
"""Words a list of effects, since a label or a text may tell what a card does."""


class Values:
    def __init__(
        self, words: Vocabulary, faults: Faults, describe: Describe, observer: Observer
    ) -> None:
        self.words, self.faults, self.describe = words, faults, describe
        self._noting = observer.case
        self.definitions = words.document.section("definitions")
        self.modifiers = words.document.section("modifiers").values()
        self._modifications = modifications(words.document)
        self._row_tables = {name for name, table in words.tables.items() if not table.single}
        self._parameters: dict[Node, dict[str, Type]] = {}
        self._descriptions: dict[Column, tuple[str, ...]] = {}
        self.formulas: dict[Column, Procedures | None] = {}
        self.used: set[str] = set()
        self.marks = Marks(words.variables, len(words.player_names))
        self.expanded = 0
        self._recursion = Recursion(words, self._written_out)
        self._asked_of: dict[str, Term | None] = {}
        """For each definition that is being written out, who `me` is."""

    def spend(self, parts: int, at: Location) -> None:
        self.expanded += parts
        if self.expanded > limits.EXPANDED_PARTS:
            most = f"{limits.EXPANDED_PARTS:,} parts"
            raise OverflowError(error(at, f"Written out in full, the rules exceed {most}."))

    def value(self, node: Node, scope: Scope, type_: Type = ANY, what: str = "This") -> Term:
        at = scope.locate(node)
        with Blaming(at):
            term = self.fitted(self._written(node, scope, type_, at), type_, what)
        if term.size > limits.EXPRESSION_PARTS:
            most = f"{limits.EXPRESSION_PARTS:,} parts"
            raise error(at, f"With its definitions written out, this has more than {most}.")
        self.spend(term.size, at)
        return terms.placed(term, at)

    def test(self, node: Node | None, scope: Scope) -> Term:
        """A condition; a list of them must all hold."""
        if node is None:
            return terms.TRUE
        parts = node.value if isinstance(node.value, list) else [node]
        return terms.all_of([self.value(part, scope, _CONDITION) for part in parts])

    def _written(self, node: Node, scope: Scope, type_: Type, at: Location) -> Term:
        value = node.value
        if type_ == TEXT:
            return self.text(node, scope)
        if type_ == _CONDITION:
            if isinstance(value, str):
                return Expression(self, scope, at).condition(parse_expression(value, at))
            return terms.truth(self._written(node, scope, ANY, at))
        if isinstance(value, dict):
            return self.amounts(node, scope, type_)
        if isinstance(value, list):
            return listing([self.value(item, scope, type_.member or ANY) for item in value])
        expression = Expression(self, scope, at)
        if isinstance(value, str):
            return expression.check(parse_expression(value, at), type_)
        return expression.constant(value, type_)

    def fitted(self, term: Term, type_: Type, what: str) -> Term:
        if type_ in (ANY, _CONDITION):
            storable(term)
        elif type_ == LIST:
            need_list(term, what)
        elif type_ != PLACE:
            if type_.kind == "amounts" and term.type != type_:
                self.spend(len(self.words.tables[type_.table].ids), self.words.document.at)
            term = need(amounts.counted_as(type_, term, self.words), type_, what)
            return const(term.data, type_) if term.constant else term
        elif term.op != "state" and not amounts.is_one_count(term):
            raise MisuseError(f"{what} must be part of the declared state, which can change.")
        return term

    def amounts(self, node: Node, scope: Scope, type_: Type, signed: bool = False) -> Term:
        """Those written as entries. Only a change in amounts may be `signed`."""
        at = scope.locate(node)
        if type_ == ANY:
            tables = self.words.tables.values()
            holders = [t.name for t in tables if node.entries.keys() <= t.positions.keys()]
            if len(holders) != 1:
                raise error(at, "Cannot tell which table these are amounts of.")
            type_ = Type("amounts", holders[0])
        if type_.kind != "amounts":
            raise error(at, f"Expected {type_}, but found {kind_of(node.value)}.")
        table = self.words.tables[type_.table]
        counts = [terms.ZERO] * len(table.ids)
        self.spend(len(counts), at)
        for key, written in node.entries.items():
            count = self.value(written, scope, NUMBER, f"The amount of {key}")
            if count.constant and not signed:
                check_amount(written, count.data)
            if key in scope.names and key not in table.positions:
                cause = f"Only the ids of {table.name} can stand before ':' in amounts"
                raise error(written.start, f"{cause}. For one '{key}', write '[{key}]'.")
            counts[table.position(key, written.start)] = count
        return make("amounts", type_, *counts)

    def text(self, node: Node | None, scope: Scope) -> Term:
        if node is None:
            return const("", TEXT)
        at = scope.locate(node)
        if isinstance(node.value, dict):
            raise error(at, "Expected text. Put quotes round text that has ': ' in it.")
        pieces: list[str | tuple[Term, tuple[str, ...]]] = []
        for piece in split_text(node.as_text(), at):
            if isinstance(piece, str):
                pieces.append(piece)
                continue
            with Blaming(at):
                term = Expression(self, scope, at, True).check(parse_expression(piece[0], at))
                if piece[1]:
                    need(term, NUMBER, "What stands before '|'")
            pieces.append((term, piece[1]))
        self.spend(sum(len(p) // 10 if isinstance(p, str) else p[0].size for p in pieces), at)
        return terms.placed(self.compose(pieces, at), at)

    def compose(self, pieces: list[str | tuple[Term, tuple[str, ...]]], at: Location) -> Term:
        """A text term. Whatever is already known is filled in."""
        parts: list[str | Blank] = []
        args: list[Term] = []
        for piece in pieces:
            if isinstance(piece, str):
                parts.append(piece)
            elif (term := piece[0]).constant:
                parts.append(self.words.show(term.data, term.type, piece[1]))
            elif term.op == "text":
                parts += term.data
                args += term.args
            else:
                parts.append(Blank(term.type, piece[1]))
                args.append(term)
        if sum(map(len, parts)) > limits.TEXT_CHARACTERS:
            raise error(at, f"This text is longer than {limits.TEXT_CHARACTERS:,} characters.")
        if not args:
            return const(self.words.fill(tuple(parts), ()), TEXT)
        return Term("text", TEXT, tuple(args), tuple(part for part in parts if part != ""))

    def described(self, effects: Term) -> Term:
        if isinstance(effects.data, Passed):
            return const(self.describe(effects.data.effects), TEXT)
        if (column := effects.data) not in self._descriptions:
            self._descriptions[column] = tuple(map(self.describe, column.cells))
        return make("column", TEXT, effects.args[0], data=self._descriptions[column])

    def parameters(self, declared: Node) -> dict[str, Type]:
        if declared not in self._parameters:
            written = value_type_node if "does" in declared else type_node
            self._parameters[declared] = {
                bindable(name, node.start): parse_type(written(node), self._row_tables)
                for name, node in declared.section("takes").items()
            }
        return self._parameters[declared]

    def definition(self, name: str, given: dict[str, Term], scope: Scope, at: Location) -> Term:
        """A use within itself is a call, unless it asks the very same and so could never end."""
        if name not in scope.within or (not given and scope.me is self._asked_of.get(name)):
            return self._written_out(name, given, scope, at)
        declared = self.parameters(self.definitions[name]).items()
        types = {key: given[key].type if t in (ANY, LIST, PLACE) else t for key, t in declared}
        return self._recursion.call(name, given, types, scope, at)

    def _written_out(self, name: str, given: dict[str, Term], scope: Scope, at: Location) -> Term:
        outer, self._asked_of[name] = self._asked_of.get(name), scope.me
        try:
            return self._in_place(name, given, scope, at)
        finally:
            self._asked_of[name] = outer

    def _in_place(self, name: str, given: dict[str, Term], scope: Scope, at: Location) -> Term:
        """A named value is written out in place, with its modifiers round it."""
        declared = self.definitions[name]
        self.used.add(name)
        inner = scope.entering(name, declared, at).binding(given)
        term = self.value(declared["is"], inner)
        cases = declared["unless"].items if "unless" in declared else []
        tests = [self.test(case["if"], inner) for case in cases]
        if varies := not all(test.constant for test in tests):
            term = self._noting(term, declared["is"])
        for case, test in zip(cases[::-1], tests[::-1], strict=True):
            instead = self.value(case["then"], inner)
            instead = self._noting(instead, case["then"]) if varies else instead
            with Blaming(inner.locate(case["then"])):
                type_ = unite(instead.type, term.type, "choose between")
            term = make("if", type_, test, instead, term)
        for modified in self._modifications[name]:
            term = self.value(modified, inner.binding({"value": term}), term.type)
        return term

    def procedures(self, table: str, key: str) -> tuple[Procedures, Scope, list[Node]]:
        """An unfilled set of procedures for a column, their scope, and the distinct bodies."""
        column = self.words.tables[table].columns[key]
        types = {"this": row_of(table), "me": PLAYER} | self.parameters(column.declared)
        if {ANY, PLACE, LIST, EFFECTS} & set(types.values()):
            raise error(column.declared.at, "What a column takes must have an exact type.")
        names = {name: terms.name(Local(name, type_)) for name, type_ in types.items()}
        procedures = Procedures(f"{table}.{key}", [term.data for term in names.values()])
        bodies = {cell: number for number, cell in enumerate(dict.fromkeys(column.cells))}
        procedures.body_of_row = [bodies[cell] for cell in column.cells]
        procedures.locations = [cell.start for cell in bodies]
        me = names.pop("me")
        return procedures, Scope(names, me, row=names["this"]), list(bodies)

    def formulas_of(self, table: str, key: str, at: Location) -> Procedures:
        column = self.words.tables[table].columns[key]
        if column not in self.formulas:
            procedures, scope, bodies = self.procedures(table, key)
            self.formulas[column] = None
            for body in bodies:
                term = terms.ZERO
                with self.faults.gathering():
                    term = self.value(body, scope, column.type, f"'{key}'")
                procedures.formulas.append(term)
                procedures.reads |= term.reads
            work = sum(procedures.formulas[body].size for body in procedures.body_of_row)
            self.spend(work, column.declared.start)
            procedures.fixed_values = _fixed_values(procedures)
            if procedures.fixed_values is None:
                procedures.formulas = list(map(self._noting, procedures.formulas, bodies))
            self.formulas[column] = procedures
        if (found := self.formulas[column]) is None:
            raise error(at, f"The formula '{key}' of {table} depends on itself.")
        return found

    def formula(self, table: str, key: str, arguments: tuple[Term, ...], at: Location) -> Term:
        procedures = self.formulas_of(table, key, at)
        type_ = self.words.tables[table].columns[key].type
        if procedures.fixed_values is not None:
            return make("column", type_, arguments[0], data=procedures.fixed_values)
        row, me, *others = arguments
        if not any(procedures.parameters[1] in formula.names for formula in procedures.formulas):
            me = const(None, PLAYER)
        elif me.constant:
            raise error(at, f"'{key}' depends on 'me', and no player is acting here. {WHO_ACTS}")
        return Term("formula", type_, (row, me, *others), procedures)

    def check_modifiers(self) -> None:
        for modifier in self.modifiers:
            if (name := modifier["of"].text) not in self.definitions:
                cause = f"There is no definition '{name}'."
                self.faults.report(unknown(modifier["of"].at, cause, name, self.definitions))


def _fixed_values(procedures: Procedures) -> tuple[object, ...] | None:
    this, values = procedures.parameters[0], []
    for row, body in enumerate(procedures.body_of_row):
        value = terms.substitute(procedures.formulas[body], this, const(row, this.type))
        if not value.constant:
            return None
        values.append(value.data)
    return tuple(values)


def bindable(name: str, at: Location) -> str:
    if name == "me":
        raise error(at, "'me' is the acting player, and only 'as' can change it.")
    return check_name(name, at)
