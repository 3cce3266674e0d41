"""Check one expression against what the game declares, and turn it into a term."""

from __future__ import annotations

import ast
from typing import Literal, Protocol

from coloma.document import advice, limits
from coloma.document.errors import Location, RulesError
from coloma.document.nodes import Node
from coloma.language import amounts, functions, terms
from coloma.language.functions import MisuseError, need, need_list, unite
from coloma.language.operations import Arithmetic, Comparison
from coloma.language.scope import ACTING, FAULTY, LEFT_OUT, WHO_ACTS, LeftOutError, Passed, Scope
from coloma.language.searches import Link
from coloma.language.tables import COPY_OF
from coloma.language.terms import Local, Term, const, make
from coloma.language.types import (
    ANY,
    EFFECTS,
    FLAG,
    NONE,
    NUMBER,
    PLAYER,
    TEXT,
    Type,
    list_of,
    row_of,
)
from coloma.language.variables import GAME, PLAYERS, SEATED
from coloma.language.vocabulary import Vocabulary

ARITHMETIC: dict[type[ast.operator], Arithmetic] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
_COMPARISONS: dict[type[ast.cmpop], Comparison | Literal["in", "not in"]] = {
    ast.Eq: "==",
    ast.Is: "==",
    ast.NotEq: "!=",
    ast.IsNot: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
_WORDS = {"true": terms.TRUE, "false": terms.FALSE, "none": const(None, NONE)}


class Named(Protocol):
    """The values that a game has named. Their own expressions are checked in turn."""

    words: Vocabulary
    definitions: dict[str, Node]

    def spend(self, parts: int, at: Location) -> None: ...
    def fitted(self, term: Term, type_: Type, what: str) -> Term: ...
    def parameters(self, declared: Node) -> dict[str, Type]: ...
    def described(self, effects: Term) -> Term: ...
    def compose(self, pieces: list[str | tuple[Term, tuple[str, ...]]], at: Location) -> Term: ...
    def definition(self, name: str, given: dict[str, Term], scope: Scope, at: Location) -> Term: ...
    def formula(self, table: str, key: str, arguments: tuple[Term, ...], at: Location) -> Term: ...


class Expression:
    """`hint` is the type the place expects: it tells which table a bare id belongs to."""

    def __init__(self, values: Named, scope: Scope, at: Location, in_text: bool = False) -> None:
        self.values, self.scope, self.at = values, scope, at
        self.in_text = in_text
        """In a text, effects stand for their description, even in a list or a condition."""
        self.words = values.words

    def check(self, tree: ast.expr, hint: Type | None = None) -> Term:
        term = self._checked(tree, hint)
        return self.values.described(term) if self.in_text and term.type == EFFECTS else term

    def _checked(self, tree: ast.expr, hint: Type | None) -> Term:
        match tree:
            case ast.Name():
                return self.name(tree.id, hint)
            case ast.Attribute():
                return self.field(tree.value, tree.attr, None)
            case ast.Constant():
                return self.constant(tree.value, hint)
            case ast.Call(ast.Name(name), args, []):
                return self.call(name, args)
            case ast.Call(ast.Attribute(owner, key), args, []):
                return self.field(owner, key, args)
            case ast.UnaryOp(ast.Not(), operand):
                return make("not", FLAG, self.condition(operand))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                number = self.check(operand)
                if number.type.kind == "amounts":
                    hint_ = "Only in 'change' may a minus stand before the whole of them."
                    raise MisuseError(f"Amounts are never less than 0. {hint_}")
                need(number, NUMBER, "What follows a sign")
                return make("-" if isinstance(sign, ast.USub) else "+", NUMBER, terms.ZERO, number)
            case ast.BinOp(_, ast.Div(), _):
                raise MisuseError("Numbers are whole: divide with '//', which rounds down.")
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                first = self.check(left, hint)
                second = self.check(right, first.type)
                return self.arithmetic(ARITHMETIC[type(op)], first, second)
            case ast.BoolOp(op, parts):
                join = terms.all_of if isinstance(op, ast.And) else terms.any_of
                return join([self.condition(part) for part in parts])
            case ast.Compare(left, ops, rights):
                pairs = zip([left, *rights], ops, rights, strict=False)
                return terms.all_of([self.compare(*pair) for pair in pairs])
            case ast.IfExp(test, body, otherwise):
                yes = self.check(body, hint)
                no = self.check(otherwise, hint if self.in_text else hint or yes.type)
                if self.in_text and TEXT in (yes.type, no.type):
                    yes, no = (self.values.compose([(term, ())], self.at) for term in (yes, no))
                type_ = unite(yes.type, no.type, "choose between")
                return make("if", type_, self.condition(test), yes, no)
            case ast.List(items) | ast.Tuple(items):
                return listing([self.check(item, hint and hint.member) for item in items])
            case ast.Subscript(owner, index):
                return self.subscript(self.check(owner), index)
            case ast.GeneratorExp(element, clauses) | ast.ListComp(element, clauses):
                return self.loop(element, clauses)
        written = ast.unparse(tree)
        tip = f": {tip}" if (tip := advice.of_expression(written)) else ""
        raise MisuseError(f"'{written}' is not something a rule can say{tip}.")

    def arithmetic(self, op: Arithmetic, left: Term, right: Term) -> Term:
        """Amounts and fixed lists are worked out here, item by item, so that work is counted."""
        left, right = self.as_amounts(left, right)
        result = functions.arithmetic(op, left, right, self.words)
        if result.constant:
            self.values.spend(terms.bulk(result.data) // 10, self.at)
        return result

    def as_amounts(self, left: Term, right: Term) -> tuple[Term, Term]:
        """If either side is amounts, rows on the other are counted."""
        for type_ in {left.type, right.type}:
            if type_.kind == "amounts":
                self.spend_on_rows(type_, left, right)
                left, right = (amounts.counted_as(type_, t, self.words) for t in (left, right))
        return left, right

    def spend_on_rows(self, type_: Type, *parts: Term) -> None:
        cells = sum(len(part.data) for part in parts if part.op == "column")
        self.values.spend(len(self.words.tables[type_.table].ids) * (3 + cells // 10), self.at)

    def condition(self, tree: ast.expr) -> Term:
        """A row's effects are true if there are any, like any other list."""
        term = self._checked(tree, None)
        if term.op != "column_effects":
            return terms.truth(storable(term))
        return make("column", FLAG, term.args[0], data=term.data.filled)

    def constant(self, value: object, hint: Type | None) -> Term:
        if isinstance(value, str):
            if hint and hint.kind == "row":
                return const(self.words.tables[hint.table].position(value, self.at), hint)
            return const(value, TEXT)
        if value is None or isinstance(value, bool):
            return _WORDS[str(value).lower()]
        if not isinstance(value, int) or abs(value) > limits.NUMBER:
            raise MisuseError(f"A number must be whole and at most {limits.NUMBER:,}.")
        return const(value, NUMBER)

    def name(self, name: str, hint: Type | None) -> Term:
        scope, words = self.scope, self.words
        if (bound := scope.names.get(name)) is not None:
            if bound is FAULTY:
                raise RulesError
            if bound is LEFT_OUT:
                raise LeftOutError
            if isinstance(bound, Passed):
                return Term("passed", EFFECTS, data=bound)
            if ACTING in bound.names:
                return terms.substitute(bound, ACTING, self.name("me", None))
            return bound
        if name == "me":
            if scope.me is None:
                raise MisuseError(f"No player is acting here, so there is no 'me'. {WHO_ACTS}")
            return scope.me
        if hint and hint.kind == "row" and name in words.tables[hint.table].positions:
            return const(words.tables[hint.table].positions[name], hint)
        if name in _WORDS:
            return _WORDS[name]
        if name == PLAYERS:
            return Term("engine", list_of(PLAYER), data=SEATED)
        if variable := words.variables[GAME].get(name):
            return Term("state", variable.type, data=variable)
        if name in self.values.definitions:
            return self.definition(name, [], scope)
        if table := words.tables.get(name):
            if table.single:
                return const(0, row_of(name))
            return const(table.rows, list_of(row_of(name)))
        if name in scope.observed and name != "before":
            return scope.observed[name]
        return self.row_id(name, hint)

    def row_id(self, name: str, hint: Type | None) -> Term:
        words = self.words
        if hint and hint.kind == "amounts" and name in words.tables[hint.table].positions:
            return const(words.tables[hint.table].positions[name], row_of(hint.table))
        if name in words.variables[PLAYERS]:
            raise MisuseError(f"'{name}' belongs to a player. Write 'me.{name}'.")
        owners = words.tables_with.get(name, [])
        if len(owners) == 1:
            return const(owners[0].positions[name], row_of(owners[0].name))
        if owners:
            spelt = " or ".join(f"'{table.name}.{name}'" for table in owners)
            raise MisuseError(f"'{name}' is in more than one table. Write {spelt}.")
        if name == "this":
            raise MisuseError("'this' is a row only in that row's own effects and formulas.")
        known = [*self.scope.names, *words.variables[GAME], *self.values.definitions, PLAYERS]
        known += words.tables[hint.table].ids if hint and hint.kind == "row" else words.tables
        raise MisuseError(f"Unknown name '{name}'.", name, known)

    def field(self, tree: ast.expr, key: str, args: list[ast.expr] | None) -> Term:
        if isinstance(tree, ast.Name) and tree.id not in self.scope.names:
            table = self.words.tables.get(tree.id)
            if table and not table.single and args is None:
                return const(table.position(key, self.at), row_of(table.name))
        owner = self.check(tree)
        if isinstance(tree, ast.Name) and owner.constant and owner.type == list_of(NUMBER):
            # `d6` is a die, but `d6.piece` can only be about the square.
            owner = self.row_id(tree.id, None) if self.might_be_id(tree) else owner
        return self.member(owner, key, args)

    def member(self, owner: Term, key: str, args: list[ast.expr] | None) -> Term:
        kind = owner.type.kind
        if kind == "amounts" and args is None:
            return terms.amount(owner, self.words.tables[owner.type.table].position(key, self.at))
        if kind not in ("player", "row"):
            counting = kind == "list" and key in ("length", "len", "size", "count")
            hint = " To count its items, write 'len(...)'." if counting else ""
            raise MisuseError(f"Cannot take '.{key}' of {owner.type}.{hint}")
        state = self.words.variables.get(PLAYERS if kind == "player" else owner.type.table, {})
        columns = self.words.tables[owner.type.table].columns if kind == "row" else {}
        if kind == "row" and self.of_its_original(owner.type.table, key):
            return self.member(self.member(owner, COPY_OF, None), key, args)
        if kind == "player" and key in self.scope.formulas:
            found = Expression(self.values, self.scope._replace(me=owner), self.at).name(key, None)
        elif key in state:
            found = Term("state", state[key].type, (owner,), state[key])
        elif key in columns and columns[key].runs:
            return self.procedure(owner, key, args)
        elif key in columns:
            found = make("column", columns[key].type, owner, data=columns[key].values)
        elif kind == "player" and key == "seat":
            found = Term("seat", NUMBER, (owner,))
        elif kind == "player" and key == "name":
            found = make("column", TEXT, owner, data=self.words.player_names)
        elif kind == "player" and key in self.values.definitions:
            return self.definition(key, args or [], self.scope._replace(me=owner))
        else:
            known = [*state, *(columns or ["seat", "name", *self.values.definitions])]
            whose = "A player has" if kind == "player" else f"'{owner.type.table}' has"
            raise MisuseError(f"{whose} no '{key}'.", key, known)
        if args is not None:
            raise MisuseError(f"'{key}' is a value. Leave out the brackets.")
        return found

    def of_its_original(self, table: str, key: str) -> bool:
        """Whatever a piece does not have of its own, it has from the row that it is a copy of."""
        tables, state = self.words.tables, self.words.variables
        if not (original := tables[table].copy_of):
            return False
        own = key != "about" and (key in tables[table].columns or key in state[table])
        return not own and (key in tables[original].columns or key in state[original])

    def procedure(self, row: Term, key: str, args: list[ast.expr] | None) -> Term:
        column = self.words.tables[row.type.table].columns[key]
        if not column.formula and args is None and column.declared.section("takes"):
            return Term("column_effects", EFFECTS, (row,), column)
        given = self.arguments(key, column.declared, args or [])
        arguments = (row, self.scope.me or const(None, PLAYER), *given.values())
        if not column.formula:
            return Term("column_effects", EFFECTS, arguments, column)
        return self.values.formula(row.type.table, key, arguments, self.at)

    def definition(self, name: str, args: list[ast.expr], scope: Scope) -> Term:
        given = self.arguments(name, self.values.definitions[name], args)
        return self.values.definition(name, given, scope, self.at)

    def arguments(self, name: str, declared: Node, args: list[ast.expr]) -> dict[str, Term]:
        wanted = self.values.parameters(declared)
        if len(args) != len(wanted):
            form = f"{name}({', '.join(wanted)})" if wanted else name
            raise MisuseError(f"Write it as '{form}'.")
        return {
            key: self.values.fitted(self.check(arg, type_), type_, f"'{key}' of '{name}'")
            for (key, type_), arg in zip(wanted.items(), args, strict=True)
        }

    def call(self, name: str, args: list[ast.expr]) -> Term:
        # A definition takes a function's name, but not from a call that only the function fits.
        if (own := self.values.definitions.get(name)) and (
            name not in functions.FUNCTIONS or len(own.section("takes")) == len(args)
        ):
            return self.definition(name, args, self.scope)
        if name == "before" and len(args) == 1:
            if name not in self.scope.observed:
                raise MisuseError("Only an invariant or an example can look at what was 'before'.")
            earlier = self.check(args[0])
            return Term("before", earlier.type, (self.scope.observed[name], earlier))
        if name not in functions.FUNCTIONS:
            known = [*functions.FUNCTIONS, *self.values.definitions]
            raise MisuseError(f"Unknown function '{name}'.", name, known)
        function = functions.FUNCTIONS[name]
        if function.form_for(len(args)) is None:
            written = " or ".join(f"'{name}({form})'" for form in function.forms)
            raise MisuseError(f"Write it as {written}.")
        if name in functions.GRAPH_FUNCTIONS:
            return function.check(*self.searched(name, args))
        first = self.check(args[0])
        given = [first, *(self.check(arg, first.type.item) for arg in args[1:])]
        if (held := first.type.item or first.type).kind == "amounts":
            self.spend_on_rows(held, *given)
            if result := amounts.called(name, given, self.words):
                return result
        return function.check(first, self.copies_of) if name == "copies" else function.check(*given)

    def copies_of(self, row: Term) -> Term:
        table = self.words.tables[row.type.table]
        if table.copies_column:
            return self.member(row, table.copies_column, None)
        if table.ids and not table.copies:
            hint = f"Write 'copies: COLUMN' under 'tables: {table.name}:'."
            raise MisuseError(f"'{table.name}' does not say how many copies its rows have. {hint}")
        return make("column", NUMBER, row, data=table.copies)

    def searched(self, name: str, args: list[ast.expr]) -> list[Term | Link]:
        """Lists of rows, for each of which one row will do, and then a link."""
        lists: list[Term] = []
        for arg in args[:-1]:
            rows = self.check(arg, lists[0].type if lists else None)
            lists.append(listing([rows]) if rows.type.kind == "row" else rows)
        rows, item, link = lists[0], lists[0].type.item, args[-1]
        if not (item and item.kind == "row" and isinstance(link, ast.Name)):
            raise MisuseError("Give a table's rows, then the name of a column or a definition.")
        need(lists[-1], rows.type, f"The second argument of '{name}'")
        table, row, every_row = self.words.tables[item.table], Local("row", item), None
        stored = link.id in table.columns or link.id in self.words.variables[table.name]
        if stored or link.id not in self.values.definitions:
            leads_to = self.member(terms.name(row), link.id, None)
            every_row = terms.each(row, const(table.rows, rows.type), terms.TRUE, leads_to)
        else:
            takes = self.values.parameters(self.values.definitions[link.id])
            if len(takes) != 1 or not {item, ANY} & {*takes.values()}:
                raise MisuseError(f"To be a link, '{link.id}' must take just {item}.")
            given = dict.fromkeys(takes, terms.name(row))
            leads_to = self.values.definition(link.id, given, self.scope, self.at)
        need(leads_to, rows.type, f"The link given to '{name}'")
        return [*lists, Link(row, leads_to, every_row)]

    def compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Term:
        symbol = _COMPARISONS[type(op)]
        member = symbol.endswith("in")
        if self.might_be_id(left) and not self.might_be_id(right):
            second = self.check(right)
            first = self.check(left, second.type.item if member else second.type)
        else:
            first = self.check(left)
            second = self.check(right, list_of(first.type) if member else first.type)
        if not member:
            first, second = self.as_amounts(first, second)
        if first.type == second.type and first.type.kind == "amounts" and symbol[0] in "<>":
            if symbol in ("<", ">"):
                raise MisuseError("Compare amounts with '>=' or '<=', which go row by row.")
            more, less = (first, second) if symbol == ">=" else (second, first)
            return amounts.at_least(more, less, self.words)
        return functions.comparison(symbol, first, second)

    def might_be_id(self, tree: ast.expr) -> bool:
        if isinstance(tree, ast.Name) and tree.id not in self.scope.names:
            return tree.id in self.words.tables_with
        return isinstance(tree, ast.Constant) and isinstance(tree.value, str)

    def subscript(self, items: Term, index: ast.expr) -> Term:
        if items.type.kind == "amounts" and not isinstance(index, ast.Slice):
            type_ = row_of(items.type.table)
            row = need(self.check(index, type_), type_, "What stands in '[ ]' after amounts")
            if row.constant and row.data is not None:
                return terms.amount(items, row.data)
            return make("index", NUMBER, items, row)
        item = need_list(items, "What stands before '['")
        if not isinstance(index, ast.Slice):
            return make("index", item, items, need(self.check(index), NUMBER, "An index"))
        if index.step:
            raise MisuseError("A slice has a start and an end, but no step.")
        ends = [
            need(self.check(end), NUMBER, "An end of a slice") if end else _WORDS["none"]
            for end in (index.lower, index.upper)
        ]
        return Term("slice", items.type, (items, *ends))

    def loop(self, element: ast.expr, clauses: list[ast.comprehension]) -> Term:
        clause, *others = clauses
        if not isinstance(clause.target, ast.Name):
            raise MisuseError("'for' is followed by one name.")
        items = self.check(clause.iter)
        local = Local(clause.target.id, need_list(items, "What follows 'in'"))
        if local.name == "me":
            raise MisuseError("'me' is the acting player. Choose another name.")
        scope = self.scope.binding({local.name: terms.name(local)})
        inner = Expression(self.values, scope, self.at, self.in_text)
        where = terms.all_of([inner.condition(test) for test in clause.ifs])
        if not others:
            each = storable(inner.check(element))
            if items.constant:  # The loop may be worked out here and now.
                work = len(items.data) * (where.size + each.size)
                self.values.spend(min(work, terms.MOST_FOLDED) // 2, self.at)
            return terms.each(local, items, where, each)
        rest = inner.loop(element, others)
        return Term("flatten", rest.type, (items, where, rest), local)


def listing(items: list[Term]) -> Term:
    type_ = items[0].type if items else None
    for item in items:
        type_ = unite(type_ or item.type, storable(item).type, "put in one list")
    return make("list", list_of(type_), *items)


def storable(term: Term) -> Term:
    if term.type == EFFECTS:
        raise MisuseError("These are effects, not a value. Use 'run' to carry them out.")
    return term
