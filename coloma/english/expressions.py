"""Put an expression into English, as a noun phrase or as a condition."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.language.expressions import ARITHMETIC
from coloma.language.functions import FUNCTIONS
from coloma.language.syntax import parse_expression
from coloma.language.terms import Term, const, make
from coloma.language.types import NUMBER, row_of
from coloma.language.variables import GAME, PLAYERS
from coloma.language.vocabulary import Vocabulary, listed

Bound = Mapping[str, str]
"""The words that stand for the names which are bound at some place."""
ANY_NUMBER = "N"
"""Stands for the number that a verb is given, where the verb itself is explained."""

_ARITHMETIC = {"+": "plus", "-": "less", "*": "times", "//": "divided by", "%": "modulo"}
_COMPARISONS = {
    ast.Eq: ("is", "is not"),
    ast.Is: ("is", "is not"),
    ast.NotEq: ("is not", "is"),
    ast.IsNot: ("is not", "is"),
    ast.Lt: ("is less than", "is at least"),
    ast.LtE: ("is at most", "is more than"),
    ast.Gt: ("is more than", "is at most"),
    ast.GtE: ("is at least", "is less than"),
    ast.In: ("is among", "is not among"),
    ast.NotIn: ("is not among", "is among"),
}
_AMOUNTS = {
    "is": "exactly",
    "is less than": "fewer than",
    "is at most": "at most",
    "is more than": "more than",
    "is at least": "at least",
}
_LIBRARY = {
    ("clockwise_from", 1): "the players, clockwise from {0}",
    ("following", 3): "whichever is {2} places after {1} among {0}",
}
_PREDICATES = {
    "is": ("is", "is not"),
    "has": ("has", "does not have"),
    "may": ("may", "may not"),
    "can": ("can", "cannot"),
}
_WITH_YOU = {"is": "are", "has": "have", "does": "do"}


def spaced(name: str) -> str:
    return name.replace("_", " ")


def a_or_an(noun: str) -> str:
    vowel = re.match(r"(?!uni|us[eu]|one\b|eu)[aeiou]|hour|hon[eo]|8|1[18]\b", noun.lower())
    return f"{'an' if vowel else 'a'} {noun}"


def singular(plural: str) -> str:
    """A guess, for the name of a table or a list, of which the rules give no singular."""
    return re.sub(r"(?<=[^aeiou])ies$", "y", plural).removesuffix("s" * (plural[-2:] != "ss"))


def clause(subject: str, predicate: str) -> str:
    verb, space, rest = predicate.partition(" ")
    if subject == "you":
        verb = _WITH_YOU.get(verb, verb.removesuffix("s"))
    return f"{subject} {verb}{space}{rest}"


class ExpressionPhrases:
    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.definitions = words.document.section("definitions")
        self._modified = {m.option("of") for m in words.document.section("modifiers").values()}
        self._constants: dict[str, Term | None] = {}

    def value(self, node: Node, bound: Bound) -> str:
        if isinstance(node.value, list):
            return listed([self.value(item, bound) for item in node.value]) or "nothing"
        if isinstance(node.value, dict):
            return listed([f"{self.value(n, bound)} {spaced(k)}" for k, n in node.value.items()])
        if isinstance(node.value, str):
            return self.phrase(parse_expression(node.value, node.at), bound)
        return str(node.value).lower()

    def test(self, node: Node, bound: Bound) -> str:
        if isinstance(node.value, list):
            return listed([self.test(item, bound) for item in node.value])
        return self.condition(parse_expression(str(node.value), node.at), bound)

    def known(self, tree: ast.expr, bound: Bound) -> Term | None:
        """The value of what is printed on the components, and of arithmetic on it."""
        term = None
        match tree:
            case ast.Constant(int() as number) if type(number) is int:
                term = const(number, NUMBER)
            case ast.Name(name) if name not in bound:
                term = self._constant(name)
            case ast.Name(name) if re.fullmatch(r"\d{1,9}", bound[name]):
                term = const(int(bound[name]), NUMBER)
            case ast.Attribute(ast.Name(name), key) if name not in bound and (
                (table := self.words.tables.get(name)) and key in table.positions
            ):
                term = const(table.positions[key], row_of(name))
            case ast.Attribute(owner, key) if (row := self.known(owner, bound)) and (
                row.type.kind == "row"
            ):
                column = self.words.tables[row.type.table].columns.get(key)
                if column and column.values:
                    term = make("column", column.type, row, data=column.values)
            case ast.Call(ast.Name("len"), [ast.Name(name)]) if name in self.words.tables:
                term = const(len(self.words.tables[name].ids), NUMBER)
            case ast.Call(ast.Name("len"), [items]) if found := self.known(items, bound):
                term = make("len", NUMBER, found) if found.type.item else None
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                a, b = self.known(left, bound), self.known(right, bound)
                if a and b and a.type == b.type == NUMBER:
                    term = make(ARITHMETIC[type(op)], NUMBER, a, b)
        return term if term and term.constant else None

    def _constant(self, name: str) -> Term | None:
        if name not in self._constants:
            self._constants[name] = None  # A definition in terms of itself has no value.
            definition, owners = self.definitions.get(name), self.words.tables_with.get(name, [])
            if definition:
                if name not in self._modified and not {"takes", "unless"} & {*definition.entries}:
                    self._constants[name] = self._fixed(definition["is"])
            elif len(owners) == 1 and name not in self.words.variables[GAME]:
                self._constants[name] = const(owners[0].positions[name], row_of(owners[0].name))
        return self._constants[name]

    def _fixed(self, node: Node) -> Term | None:
        try:
            return self.known(parse_expression(node.text, node.at), {})
        except RulesError:
            return None

    def phrase(self, tree: ast.expr, bound: Bound) -> str:
        def say(part: ast.expr) -> str:
            return self.phrase(part, bound)

        if found := self.known(tree, bound):
            settings = found.type.kind == "row" and self.words.tables[found.type.table].single
            return (
                f"the {spaced(found.type.table)}"
                if settings
                else self.words.show(found.data, found.type)
            )
        match tree:
            case ast.Constant(value):
                return value if isinstance(value, str) else str(value).lower()
            case ast.Name(name):
                return bound.get(name) or self._named(name, bound)
            case ast.Attribute(owner, "copy_of") if not self._is_written("copy_of"):
                return f"the kind of {say(owner)}"
            case ast.Attribute(owner, key) if self._holds_amounts(owner):
                return f"the number of {self._plural(key)} in {say(owner)}"
            case ast.Call(ast.Name("sum"), [items]) if self.are_amounts(items):
                return f"the total in {say(items)}"
            case ast.Attribute(owner, key):
                whose = say(owner)
                whose = "your" if whose == "you" else f"{whose}'s"
                return f"{whose} {self.field(key).removeprefix('the ')}"
            case ast.Call(ast.Name("following"), [circle, item, ast.Constant(1)]):
                return f"the next after {say(item)} among {say(circle)}"
            case ast.Call(ast.Name("range"), [first, end]) if last := self.known(
                ast.BinOp(end, ast.Sub(), ast.Constant(1)), bound
            ):
                return f"the numbers from {say(first)} to {last.data}"
            case ast.Call(ast.Name(name), args) if text := _function(name, len(args)):
                return text.format(*map(say, args)).replace("number of the ", "number of ")
            case ast.Call(ast.Name("any" | "all"), [_]) | ast.Compare() | ast.BoolOp():
                return f"whether {self.condition(tree, bound)}"
            case ast.Call(function, args):
                name = say(function)
                link = "" if re.search(r" (of|in|on|at|for|from|to|by)$", name) else " of"
                return f"{name}{link} {listed([say(a) for a in args])}"
            case ast.UnaryOp(ast.Not()):
                return f"whether {self.condition(tree, bound)}"
            case ast.UnaryOp(op, operand):
                return f"{'minus ' * isinstance(op, ast.USub)}{say(operand)}"
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                a, b = (self._operand(side, op, side is right, bound) for side in (left, right))
                rounded = ", rounded down" if isinstance(op, ast.FloorDiv) else ""
                return f"{a} {_ARITHMETIC[ARITHMETIC[type(op)]]} {b}{rounded}"
            case ast.IfExp(test, yes, no):
                return f"{say(yes)} if {self.condition(test, bound)}, and otherwise {say(no)}"
            case ast.List([first, _, *_] as items) if (
                isinstance(first, ast.Name) and len({*map(ast.unparse, items)}) == 1
            ):
                return f"{len(items)} of {say(first)}"
            case ast.List(items) | ast.Tuple(items):
                return listed([say(item) for item in items]) or "nothing"
            case ast.Subscript(items, ast.Slice(start, end)):
                after = f" after the first {say(start)}" if start else ""
                return f"{f'the first {say(end)} of ' if end else ''}{say(items)}{after}"
            case ast.Subscript(items, index) if self.are_amounts(items):
                return f"the amount of {say(index)} in {say(items)}"
            case ast.Subscript(items, index):
                place = {"0": "the first", "1": "the second", "minus 1": "the last"}.get(say(index))
                return f"{place or f'the entry at {say(index)}'} of {say(items)}"
            case ast.GeneratorExp(element, clauses) | ast.ListComp(element, clauses):
                return self._collection(element, clauses, bound)
        return spaced(ast.unparse(tree))

    def are_amounts(self, tree: ast.expr) -> bool:
        """As far as the names of state and of columns tell."""
        if isinstance(tree, ast.BinOp):
            return self.are_amounts(tree.left)
        if isinstance(tree, ast.Name):
            variable = self.words.variables[GAME].get(tree.id)
            return variable is not None and variable.type.kind == "amounts"
        return {*self._kinds(getattr(tree, "attr", ""))} == {"amounts"}

    def count_in(self, tree: ast.expr, bound: Bound) -> tuple[str, str] | None:
        """For one row's count among amounts: the row, and the amounts."""
        match tree:
            case ast.Subscript(amounts, row) if self.are_amounts(amounts):
                return self.phrase(row, bound), self.phrase(amounts, bound)
        return None

    def _holds_amounts(self, tree: ast.expr) -> bool:
        key = getattr(tree, "attr", getattr(tree, "id", ""))
        return self.are_amounts(tree) and any(key in g for g in self.words.variables.values())

    def _plural(self, row_id: str) -> str:
        tables = self.words.tables_with.get(row_id, [])
        names = (t.columns["plural"].values[t.positions[row_id]] for t in tables if not t.single)
        return str(next(names, spaced(row_id)))

    def _is_written(self, key: str) -> bool:
        columns = (table.columns.get(key) for table in self.words.tables.values())
        return any(column and not column.generated for column in columns)

    def _operand(self, tree: ast.expr, op: ast.operator, second: bool, bound: Bound) -> str:
        text = self.phrase(tree, bound)
        loose = isinstance(tree, ast.BinOp) and not self.known(tree, bound)
        additive = isinstance(op, ast.Add) or (isinstance(op, ast.Sub) and not second)
        unclear = isinstance(tree, ast.IfExp) or text.endswith(", rounded down")
        return f"({text})" if unclear or (loose and not additive) else text

    def _named(self, name: str, bound: Bound) -> str:
        if name in ("me", "true", "false", "none", "this"):
            return {"me": "you", "this": "this one"}.get(name, name)
        variable = self.words.variables[GAME].get(name)
        entry = variable.declared if variable else self.definitions.get(name)
        text = str(entry.option("name", spaced(name))) if entry else spaced(name)
        if re.match(r"the |all |[A-Z]\w*'s ", text):
            return text
        if entry and "takes" not in entry and re.search(r"\bme\b", str(entry.option("is"))):
            return f"{bound['me']}'s {text}" if "me" in bound else f"your {text}"
        return f"the {text}"

    def field(self, key: str) -> str:
        variable = self.words.variables[PLAYERS].get(key)
        entry = variable.declared if variable else self.definitions.get(key)
        return str(entry.option("name", spaced(key))) if entry else spaced(key)

    def _loop(self, loop: ast.comprehension, bound: Bound) -> tuple[str, str, Bound]:
        """What one item is called, which items are meant, and the names inside the loop."""
        source, name = loop.iter, ast.unparse(loop.target)
        whole = isinstance(source, ast.Name) and source.id in (*self.words.tables, PLAYERS)
        plural = getattr(source, "id", getattr(source, "attr", ""))
        if len(name) < 3 and not plural.endswith("s"):
            plural = PLAYERS if name == "p" else "items"
        noun = spaced(singular(plural) if whole or len(name) < 3 else name)
        inner = {**bound, name: f"the {noun}"}
        which = "" if whole else f" in {self.phrase(source, bound)}"
        if isinstance(source, ast.Attribute) and noun == singular(plural):
            which = f" of {self.phrase(source.value, bound)}".replace("of you", "of yours")
        if tests := [self.condition(test, inner) for test in loop.ifs]:
            which += f" where {listed(tests)}"
        return noun, which, inner

    def _collection(self, element: ast.expr, clauses: list[ast.comprehension], bound: Bound) -> str:
        ranges = []
        for loop in clauses:
            noun, which, bound = self._loop(loop, bound)
            if len(clauses) == 1 and ast.unparse(element) == ast.unparse(loop.target):
                return f"the {noun}s{which}"
            ranges.append(f"for each {noun}{which}")
        return f"{self.phrase(element, bound)} {listed(ranges)}"

    def condition(self, tree: ast.expr, bound: Bound, denied: bool = False) -> str:
        match tree:
            case ast.UnaryOp(ast.Not(), operand):
                return self.condition(operand, bound, not denied)
            case ast.BoolOp(op, parts):
                texts = [self.condition(part, bound, denied) for part in parts]
                nested = [isinstance(part, ast.BoolOp) for part in parts]
                texts = [f"({t})" if inner else t for t, inner in zip(texts, nested, strict=True)]
                return listed(texts, "and" if isinstance(op, ast.And) != denied else "or")
            case ast.Compare(left, ops, rights):
                if len(ops) == 2 and {*map(type, ops)} == {ast.Eq} and not denied:
                    both = listed([self.phrase(side, bound) for side in (left, rights[0])])
                    return f"{both} are both {self.phrase(rights[1], bound)}"
                pairs = zip([left, *rights], ops, rights, strict=False)
                texts = [self._comparison(*pair, bound, denied) for pair in pairs]
                return listed(texts, "or" if denied else "and")
            case ast.Call(
                ast.Name("any" | "all" as word),
                [ast.GeneratorExp(test, [loop]) | ast.ListComp(test, [loop])],
            ):
                noun, which, inner = self._loop(loop, bound)
                if word == "all" and not denied:
                    text = self.condition(test, inner)
                    if not which and text.startswith(f"the {noun}"):
                        return f"every {text.removeprefix('the ')}"
                    return f"for every {noun}{which}, {text}"
                some = f"no {noun}" if word == "any" and denied else a_or_an(noun)
                text = self.condition(test, inner, word == "all")
                if re.match(rf"the {re.escape(noun)} (is|has|does)\b", text) and not which:
                    link = "who" if noun == "player" else "that"
                    return f"there is {some} {link}{text.removeprefix(f'the {noun}')}"
                return f"there is {some}{which} such that {text}"
            case ast.Call(ast.Name("any" | "all" as word), [items]):
                how_many = ("one", "none") if word == "any" else ("each", "not every one")
                return f"{how_many[denied]} of {self.phrase(items, bound)} holds"
            case ast.Call(ast.Name(name), [subject]) if text := as_predicate(name, denied):
                return clause(self.phrase(subject, bound), text)
            case ast.Name(name) if text := as_predicate(name, denied):
                return clause(bound.get("me", "you"), text)
            case ast.Subscript() if count := self.count_in(tree, bound):
                return f"{count[1]} has {'none' if denied else 'some'} of {count[0]}"
            case ast.Attribute(owner, key) if self._holds_amounts(owner):
                some = "no" if denied else "some"
                return f"{self.phrase(owner, bound)} has {some} {self._plural(key)}"
            case ast.Attribute(owner, key):
                return clause(self.phrase(owner, bound), self.having(key, denied))
            case ast.Name(name) if (variable := self.words.variables[GAME].get(name)) and (
                variable.type.kind != "flag"
            ):
                empty = {"number": "0", "list": "empty", "amounts": "empty"}.get(
                    variable.type.kind, "none"
                )
                return f"{self._named(name, bound)} is {'' if denied else 'not '}{empty}"
        return f"{self.phrase(tree, bound)} {'does not hold' if denied else 'holds'}"

    def _comparison(
        self, left: ast.expr, op: ast.cmpop, right: ast.expr, bound: Bound, denied: bool
    ) -> str:
        other, link = self.phrase(right, bound), _COMPARISONS[type(op)][denied]
        if isinstance(op, ast.GtE | ast.LtE) and any(map(self.are_amounts, (left, right))):
            more, less = (self.phrase(side, bound) for side in (left, right))
            more, less = (more, less) if isinstance(op, ast.GtE) else (less, more)
            return f"{more} {'does not cover' if denied else 'covers'} {less}"
        if link in _AMOUNTS and (count := self.count_in(left, bound)):
            return f"{count[1]} has {_AMOUNTS[link]} {other} of {count[0]}"
        if link in _AMOUNTS and (text := self.holding(left, _AMOUNTS[link], other, bound)):
            return text
        if other == "you" and isinstance(left, ast.Attribute) and left.attr != "owner":
            other = "yours"
        subject, key = self.phrase(left, bound), getattr(left, "attr", "")
        if subject.endswith("s") and self._kind(key) == "number":
            subject = f"the number of {subject}"
        return clause(subject, f"{link} {other}")

    def holding(self, tree: ast.expr, how: str, count: str, bound: Bound) -> str:
        """As in "you have at least 2 coins", or nothing if that is no count of a player's."""
        if isinstance(tree, ast.Attribute) and (counted := self.count_of(tree.attr, count)):
            return clause(self.phrase(tree.value, bound), f"has {how} {counted}")
        return ""

    def count_of(self, key: str, count: str) -> str:
        """As in "2 coins", or nothing if the key is no count of a player's."""
        variable, noun = self.words.variables[PLAYERS].get(key), self.field(key)
        counts = variable and variable.type == NUMBER and re.fullmatch(r"\w+[^su]s", noun)
        if not (counts and re.fullmatch(rf"-?\d+|{ANY_NUMBER}", count)):
            return ""
        return f"{count} {singular(noun) if count == '1' else noun}"

    def _kind(self, key: str) -> str:
        return next(iter(self._kinds(key)), "")

    def _kinds(self, key: str) -> list[str]:
        states = [group[key].type for group in self.words.variables.values() if key in group]
        columns = [t.columns[key].type for t in self.words.tables.values() if key in t.columns]
        return [type_.kind for type_ in (*states, *columns)]

    def having(self, key: str, denied: bool) -> str:
        name, kind = self.field(key), self._kind(key)
        if text := as_predicate(key, denied):
            return text
        if kind == "flag" and re.match(r"[a-z]+[^su]s ", name):
            return f"does not {name.replace('s ', ' ', 1)}" if denied else name
        if kind == "flag":
            return f"is {'not ' * denied}{name}"
        if denied:
            return f"has no {name}"
        return f"has {a_or_an(name)}" if kind in ("row", "player") else f"has some {name}"


def _function(name: str, arguments: int) -> str:
    if (function := FUNCTIONS.get(name)) and (form := function.form_for(arguments)):
        return function.forms[form]
    return _LIBRARY.get((name, arguments), "")


def as_predicate(name: str, denied: bool) -> str:
    """A name such as `is_empty` or `has_a_line` already says what it tests."""
    verb, _, rest = name.partition("_")
    return f"{_PREDICATES[verb][denied]} {spaced(rest)}" if verb in _PREDICATES and rest else ""
