"""Put an expression into English, as a noun phrase."""

from __future__ import annotations

import ast

from coloma.english.grammar import Members, Names, Noun
from coloma.english.lists import ListPhrases
from coloma.english.named import NOTHING, WORDS, same
from coloma.english.words import (
    plural,
    spaced,
)
from coloma.language.expressions import ARITHMETIC
from coloma.language.functions import FUNCTIONS, GRAPH_FUNCTIONS
from coloma.language.types import (
    ANY,
    FLAG,
    NONE,
    NUMBER,
    TEXT,
    list_of,
    row_of,
)
from coloma.language.vocabulary import listed

_OPERATORS = {"+": "plus", "-": "less", "*": "times", "//": "divided by", "%": "modulo"}
_LIBRARY = {
    "clockwise_from": "the players, clockwise from {0}",
    "divided_up": "{0} divided by {1}, rounded up",
    "following": "whichever is {2} places after {1} among {0}",
    "ranked": "{0}, from the highest to the lowest by {1}",
    "ray": "the straight line from {0} towards {1}",
    "step": "the next cell from {0} towards {1}",
    "short_of": "the part of {0} before {1}",
    "as_far_as": "the part of {0} up to and including {1}",
    "facing": "whichever of {0} faces {2} after {1} clockwise turns",
}
_GIVING_NUMBERS = ("len", "sum", "min", "max", "abs", "count", "position", "distance", "divided_up")


class NounPhrases(ListPhrases):
    def noun(self, tree: ast.expr, names: Names) -> Noun:
        if isinstance(tree, ast.Name) and tree.id in names.bound:
            return names.bound[tree.id]
        if found := self.constants.of(tree, names):
            return self.lexicon.constant(found, names)
        match tree:
            case ast.Constant(str() as text):
                row = self.constants.of(ast.Name(text), Names())
                return self.lexicon.constant(row, names) if row else Noun(text, TEXT)
            case ast.Constant(value):
                return WORDS.get(str(value).lower(), Noun(str(value)))
            case ast.Name(name):
                return self._named(name, names)
            case ast.Attribute(owner, key):
                return self._member(self.noun(owner, names), key, [], names)
            case ast.Call(ast.Attribute(owner, key), args):
                given = [self.noun(arg, names) for arg in args]
                return self._member(self.noun(owner, names), key, given, names)
            case ast.Call(ast.Name(name), args) if self.is_own(name):
                return self.defined(name, [self.noun(arg, names) for arg in args], names)
            case (
                ast.Call(ast.Name("any" | "all"))
                | ast.Compare()
                | ast.BoolOp()
                | ast.UnaryOp(ast.Not())
            ):
                return Noun(f"whether {self.statement(tree, names)}", FLAG, trails=True)
            case ast.Call(ast.Name(name), args) if args:
                return self._idiom(tree, names) or self._function(name, args, names)
            case ast.UnaryOp(op, operand):
                inner = self.noun(operand, names)
                text = f"minus {self._operand(inner, names)}"
                return inner.worded(text) if isinstance(op, ast.USub) else inner
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                return self._arithmetic(left, ARITHMETIC[type(op)], right, names)
            case ast.IfExp(test, yes, no):
                names.reading.strained("", 1)
                a, b = self.noun(yes, names), self.noun(no, names)
                text = f"{a} if {self.statement(test, names)}, and otherwise {b}"
                return Noun(
                    text,
                    b.type if a.type in (NONE, NOTHING.type) else a.type,
                    loose=True,
                    trails=True,
                )
            case ast.List(items) | ast.Tuple(items):
                return self._listing([self.noun(item, names) for item in items], names)
            case ast.Dict(keys, counts):
                rows = [str(getattr(key, "value", "")) for key in keys]
                return self.amounts(dict(zip(rows, counts, strict=True)), "", names)
            case ast.Subscript(items, ast.Slice(start, end)):
                return self._slice(items, start, end, names)
            case ast.Subscript(items, index):
                return self._entry(self.noun(items, names), index, names)
            case ast.GeneratorExp(element, loops) | ast.ListComp(element, loops):
                return self._collection(element, loops, names)
        names.reading.strained("it is no expression")
        return Noun(spaced(ast.unparse(tree)))

    def _idiom(self, tree: ast.Call, names: Names) -> Noun | None:
        match ast.unparse(tree.func), tree.args:
            case "len", [items]:
                return self._number_of(self.noun(items, names))
            case "sum" | "min" | "max" as word, [
                ast.GeneratorExp(each, loops) | ast.ListComp(each, loops)
            ]:
                return self._gathered(word, each, loops, names)
            case "sum", [items] if (
                held := self.noun(items, names.afresh())
            ).type.kind == "amounts":
                held = self.noun(items, names)
                return self._number_of(
                    self.group(
                        Members(self.lexicon.kind(row_of(held.type.table)), f"in {held}"), ANY
                    )
                )
            case "count", [items, item] if names.teaching:
                where, what = self.noun(items, names), self.noun(item, names)
                counted = Members("copy", f"of {what} {'among' if where.many else 'in'} {where}")
                return self._number_of(self.group(counted, ANY))
            case "range", [*start, end] if len(start) < 2:
                return self._numbers(start[0] if start else ast.Constant(0), end, names)
            case "first", [items]:
                found = self.noun(items, names)
                return Noun(
                    self.members(found).after("the first"), found.type.item or ANY, trails=True
                )
            case "unique", [items] if names.teaching:
                found = self.noun(items, names)
                members = self.members(found)
                if members.among:
                    members = Members(members.noun, f"among {members.among}", that=members.that)
                return self.group(
                    members._replace(nouns=f"different {plural(members.noun)}"), found.type
                )
            case "copies", [items]:
                found = self.noun(items, names)
                return found.worded(f"every copy of {self.members(found).after('each')}")
            case "following", [circle, item, places]:
                return self._following(
                    self.noun(circle, names), self.noun(item, names), places, names
                )
            case "sorted" | "ranked" as word, [items, ast.ListComp(key, [loop])] if same(
                items, loop.iter
            ):
                found = self.noun(items, names)
                one = self.lexicon.item(ast.unparse(loop.target), found)
                by = self.noun(key, names.within({ast.unparse(loop.target): one}))
                order = "lowest" if word == "sorted" else "highest"
                if by.owner is one and by.part:
                    return found.worded(f"{found} in order of {by.part}, {order} first")
        return None

    def _function(self, name: str, args: list[ast.expr], names: Names) -> Noun:
        linked = name in GRAPH_FUNCTIONS
        given = [self.noun(arg, names) for arg in args[: len(args) - linked]]
        if linked:
            given.append(self._link(ast.unparse(args[-1]), names))
        function, first = FUNCTIONS.get(name), given[0].type
        form = function and (written := function.form_for(len(args))) and function.forms[written]
        if name in _LIBRARY and name in self.definitions:
            form = (
                _LIBRARY[name] if len(self.definitions[name].section("takes")) == len(args) else ""
            )
        if name in ("position", "facing", "regions", "reach") or (
            name in ("sorted", "ranked") and args[1:]
        ):
            names.reading.strained(f"it uses '{name}'")
        names.reading.strained("", name in _LIBRARY)
        if names.teaching and name in ("min", "max") and len(given) == 2:
            free, limit = given[::-1] if given[0].bare else given
            if limit.bare:
                names.reading.strained("", 2 * free.loose)
                text = f"{free}, but at {'most' if name == 'min' else 'least'} {limit}"
                return Noun(text, NUMBER, trails=True, loose=True)
        texts = [self._operand(noun, names) for noun in given]
        if not form and name in ("min", "max"):
            form = f"the {'lowest' if name == 'min' else 'highest'} of {{}}"
            texts = [listed(texts)]
        text = form.format(*texts) if form else f"the {spaced(name)} of {listed(texts)}"
        if name in _GIVING_NUMBERS:
            type_ = first if first.kind == "amounts" else NUMBER
        elif name in ("step", "facing", "following"):
            type_ = first.item or first
        else:
            type_ = first if first.kind == "list" or name == "before" else list_of(first)
        type_ = list_of(type_) if name == "regions" else type_
        return Noun(text, type_, name == "clockwise_from", trails=True, loose=name == "divided_up")

    def _link(self, name: str, names: Names) -> Noun:
        if self.is_own(name):
            names.reading.strained("it searches along a definition")
        return Noun("steps between neighbours" if name in ("beside", "around") else spaced(name))

    def _arithmetic(self, left: ast.expr, op: str, right: ast.expr, names: Names) -> Noun:
        a, b = self.noun(left, names), self.noun(right, names)
        if a.type.kind == "list" and op == "+":
            parts = [self.noun(part, names.afresh()) for part in self.summands(left)] + [b]
            text = listed([self._operand(part, names) for part in parts])
            type_ = a.type if a.type.item else b.type
            return Noun(
                text,
                type_,
                True,
                members=Members(self.lexicon.kind(type_.item), f"in {text}"),
                trails=True,
            )
        if a.type.kind == "list" and op == "*":
            if a.fixed and b.fixed and a.type.item and 0 < len(a.fixed.data) * b.fixed.data < 1000:
                text = self.lexicon.several(a.fixed.data * b.fixed.data, a.type.item)
            elif isinstance(left, ast.List):
                text = f"{b} copies of {a}" if b.bare else f"as many copies of {a} as {b}"
            else:
                text = f"{self._operand(b, names)} of {self.members(a).after('each')}"
            return Noun(text, a.type, True, trails=True)
        if names.teaching and op == "//" and b.bare and a.members and a.trails:
            members = (
                self.members(self.noun(left.args[0], names.afresh()))
                if isinstance(left, ast.Call)
                else None
            )
            if members and ast.unparse(getattr(left, "func", left)) == "len":
                return Noun(
                    f"1 for {members.after(f'every {b}', True)}", NUMBER, trails=True, loose=True
                )
        for factor, count in ((a, right), (b, left)) if names.teaching and op == "*" else ():
            match count:
                case ast.Call(ast.Name("len"), [items]) if factor.bare:
                    each = f"for {self.members(self.noun(items, names.afresh())).after('each')}"
                    return Noun(
                        f"{factor} {each}",
                        NUMBER,
                        trails=True,
                        loose=True,
                        rate=(factor.text, each),
                    )
        if op == "%":
            names.reading.strained("it takes a remainder")
        names.reading.strained("", isinstance(left, ast.BinOp) and not a.fixed)
        sums = op in "+-" and isinstance(left, ast.BinOp) and not isinstance(left.op, ast.FloorDiv)
        product = op == "+" and isinstance(right, ast.BinOp) and isinstance(right.op, ast.Mult)
        first = a.text if sums else self._operand(a, names)
        second = b.text if product else self._operand(b, names)
        text = f"{first} {_OPERATORS[op]} {second}{', rounded down' * (op == '//')}"
        return Noun(text, a.type if a.type.kind == "amounts" else NUMBER, trails=True, loose=True)

    def summands(self, tree: ast.expr) -> list[ast.expr]:
        if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add):
            return [*self.summands(tree.left), tree.right]
        return [tree]
