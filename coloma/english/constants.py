"""Work out what is printed on the components, so that a sentence can give the number itself."""

from __future__ import annotations

import ast

from coloma.document.errors import RulesError
from coloma.english.grammar import Names
from coloma.language.expressions import ARITHMETIC
from coloma.language.syntax import parse_expression
from coloma.language.terms import Term, const, make
from coloma.language.types import NUMBER, row_of
from coloma.language.variables import GAME
from coloma.language.vocabulary import Vocabulary


class Constants:
    def __init__(self, words: Vocabulary) -> None:
        self.words, self.definitions = words, words.document.section("definitions")
        self.modified = {m.option("of") for m in words.document.section("modifiers").values()}
        self._named: dict[str, Term | None] = {}

    def of(self, tree: ast.expr, names: Names) -> Term | None:
        term, bound, tables = None, names.bound, self.words.tables
        match tree:
            case ast.Constant(int() as number) if type(number) is int:
                term = const(number, NUMBER)
            case ast.UnaryOp(ast.USub(), operand) if names.teaching:
                return self.of(ast.BinOp(ast.Constant(0), ast.Sub(), operand), names)
            case ast.Name(name):
                term = bound[name].fixed if name in bound else self._name(name)
            case ast.Attribute(ast.Name(name), key) if name not in bound and (
                (table := tables.get(name)) and key in table.positions
            ):
                term = const(table.positions[key], row_of(name))
            case ast.Attribute(owner, key) if (row := self.of(owner, names)) and (
                row.type.kind == "row" and row.data is not None
            ):
                column = tables[row.type.table].columns.get(key)
                if column and column.values:
                    term = make("column", column.type, row, data=column.values)
            case ast.Call(ast.Name("len"), [ast.Name(name)]) if name in tables.keys() - bound:
                term = const(len(tables[name].ids), NUMBER)
            case ast.Call(ast.Name("len"), [items]) if found := self.of(items, names):
                term = make("len", NUMBER, found) if found.type.item else None
            case ast.Subscript(items, index) if names.teaching and (found := self.of(items, names)):
                place = self.of(index, names)
                if (
                    found.type.item
                    and place
                    and place.type == NUMBER
                    and 0 <= place.data < len(found.data)
                ):
                    term = const(found.data[place.data], found.type.item)
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                a, b = self.of(left, names), self.of(right, names)
                if a and b and a.type == b.type == NUMBER:
                    term = make(ARITHMETIC[type(op)], NUMBER, a, b)
        return term if term and term.constant else None

    def _name(self, name: str) -> Term | None:
        if name not in self._named:
            self._named[name] = None  # A definition in terms of itself has no value.
            definition, owners = self.definitions.get(name), self.words.tables_with.get(name, [])
            if name in self.words.variables[GAME]:
                return None
            if definition and definition.option("source") == "library" and owners:
                definition = None
            if definition:
                if name not in self.modified and not {"takes", "unless"} & {*definition.entries}:
                    self._named[name] = self._written(name)
            elif len(owners) == 1:
                self._named[name] = const(owners[0].positions[name], row_of(owners[0].name))
        return self._named[name]

    def _written(self, name: str) -> Term | None:
        node = self.definitions[name]["is"]
        try:
            return self.of(parse_expression(node.text, node.at), Names())
        except RulesError:
            return None
