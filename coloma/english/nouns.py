"""Put an expression into English, as a noun phrase."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.english import templates
from coloma.english.constants import Constants
from coloma.english.grammar import Members, Names, Noun, Statement, joined, restricted
from coloma.english.lexicon import Lexicon, called
from coloma.english.words import ORDINALS, ends_in_preposition, is_plural, plural, singular, spaced
from coloma.language.expressions import ARITHMETIC
from coloma.language.functions import FUNCTIONS, GRAPH_FUNCTIONS
from coloma.language.syntax import parse_expression
from coloma.language.tables import value_type_node
from coloma.language.terms import const
from coloma.language.types import (
    ANY,
    FLAG,
    NONE,
    NUMBER,
    PLAYER,
    TEXT,
    Type,
    list_of,
    parse_type,
    row_of,
)
from coloma.language.variables import GAME, PLAYERS
from coloma.language.vocabulary import Vocabulary, listed

NOTHING = Noun("nothing", list_of(None))
_WORDS = {"true": Noun("true", FLAG), "false": Noun("false", FLAG), "none": Noun("none", NONE)}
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
_LETTERS = "NMKJ"
"""They stand for the numbers that a verb or a definition takes, where it is explained."""
_NO_NOUNS = {
    **dict.fromkeys(("who", "whom", "which", "what", "at", "where"), "that"),
    **dict.fromkeys(("from", "start"), "the starting"),
    "to": "the target",
}
"""Names for what is taken, that say only what it is for."""
Loops = list[ast.comprehension]


def tree_of(node: Node) -> ast.expr:
    """A list in YAML is the same as one inside an expression."""
    if isinstance(node.value, list):
        return ast.List([tree_of(item) for item in node.value])
    if isinstance(node.value, dict):
        keys: list[ast.expr | None] = [ast.Constant(key) for key in node.value]
        return ast.Dict(keys, [tree_of(count) for count in node.value.values()])
    if isinstance(node.value, str):
        return parse_expression(node.value, node.at)
    return ast.Constant(node.value)


def same(a: ast.expr, b: ast.expr) -> bool:
    return ast.dump(a) == ast.dump(b)


def uses(tree: ast.AST, name: str) -> bool:
    return any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(tree))


class NounPhrases(ABC):
    def __init__(self, words: Vocabulary) -> None:
        self.words, self.lexicon, self.constants = words, Lexicon(words), Constants(words)
        self.definitions = words.document.section("definitions")
        self._natures: dict[str, tuple[Type, bool]] = {}

    @abstractmethod
    def statement(self, tree: ast.expr, names: Names, denied: bool = False) -> Statement: ...

    def value(self, node: Node, names: Names) -> Noun:
        return self.noun(tree_of(node), names)

    def says(self, says: Node, names: Names, articles: bool = False) -> str:
        def blank(text: str) -> Noun:
            return names.bound.get(text) or self.value(Node(text, says.at), names)

        return templates.filled(says, blank, articles)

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
                return _WORDS.get(str(value).lower(), Noun(str(value)))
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

    def is_own(self, name: str) -> bool:
        """Whether it is a definition of the game's, and not of the standard library."""
        return name in self.definitions and self.definitions[name].option("source") != "library"

    def _named(self, name: str, names: Names) -> Noun:
        if name == "me":
            return names.me
        if name in _WORDS or name == "this":
            return _WORDS.get(name, Noun("this one"))
        if variable := self.words.variables[GAME].get(name):
            return self.lexicon.thing(called(name, variable.declared), variable.type, None, names)
        if self.is_own(name):
            return self.defined(name, [], names)
        if name == PLAYERS or name in self.words.tables:
            return self.lexicon.table(name)
        if name == "d6":
            return self._numbers(ast.Constant(1), ast.Constant(7), names)
        if owners := self.words.tables_with.get(name):
            row = const(owners[0].positions[name], row_of(owners[0].name))
            return self.lexicon.constant(row, names)
        names.reading.strained(f"there is no '{name}'")
        return Noun(f"the {spaced(name)}", part=spaced(name))

    def _member(self, owner: Noun, key: str, given: list[Noun], names: Names) -> Noun:
        if (
            owner.type.kind == "amounts"
            and key in (table := self.words.tables[owner.type.table]).positions
        ):
            one, many = (
                self.lexicon.row_name(table, table.positions[key], n) for n in (False, True)
            )
            counted = Members(one, f"in {owner}", nouns=many)
            return Noun(counted.after("the", True), NUMBER, members=counted, trails=True)
        if key == "name" and owner.type != ANY:
            return owner
        found = self.lexicon.member(owner.type, key)
        if not found and self.is_own(key):
            return self.defined(key, given, names.within({"me": owner}))
        name, type_ = found or (spaced(key), NUMBER if key == "seat" else ANY)
        generated = self.lexicon.is_generated(owner.type, key)
        if generated and (near := self.lexicon.on_a_grid(owner, key, type_)):
            return near
        if generated and key == "copy_of":
            name = "kind"
        elif generated and type_ == owner.type and self.words.tables[type_.table].plan:
            return owner.worded(f"the {self.lexicon.kind(type_)} to the {name} of {owner}")
        elif (key == "seat" and not found) or (generated and key in ("x", "y")):
            names.reading.strained("it works with the numbers of seats or cells")
        noun = self.lexicon.thing(name, type_, owner, names)
        if not given:
            return noun
        return replace(noun.worded(f"{noun} for {listed(list(map(str, given)))}"), loose=True)

    def parameters(self, declared: Node, heading: bool = False) -> dict[str, Noun]:
        """Words for what a verb or a definition takes, where it is explained, or in its heading."""
        found, letters = {}, iter(_LETTERS)
        for key, node in declared.section("takes").items():
            type_ = ANY
            with suppress(RulesError):
                type_ = parse_type(value_type_node(node), self.words.tables)
            if type_ == NUMBER and (letter := next(letters, "")):
                found[key] = Noun(letter, NUMBER, bare=letter)
                continue
            noun = self.lexicon.item(key, Noun("", list_of(type_)))
            if type_.kind == "effects":
                noun = Noun("the effect that was named", type_)
            elif not type_.optional and (is_plural(key) or not type_.item):
                noun = self.lexicon.thing(spaced(key), type_, None, Names())
            elif key in _NO_NOUNS:
                kind = self.lexicon.kind(type_)
                noun = replace(noun, text=f"{_NO_NOUNS[key]} {kind}", part=kind)
            if heading and type_ != NUMBER:
                text = noun.text if noun.many else Members(noun.part).after("a")
                noun = replace(noun, text="…" if type_.kind == "effects" else text, bare=noun.part)
            found[key] = noun
        return found

    def nature(self, name: str) -> tuple[Type, bool]:
        """A definition's type, and whether it depends on who is acting."""
        if name not in self._natures:
            self._natures[name] = ANY, False
            declared = self.definitions[name]
            names = Names(self.parameters(declared))
            cases = declared["unless"].items if "unless" in declared else []
            with suppress(RulesError):
                nodes = [declared["is"], *(case["then"] for case in cases)]
                types = [self.value(node, names).type for node in nodes]
                for case in cases:
                    self.value(case["if"], names)
                type_ = next((t for t in types if t not in (ANY, NONE, NOTHING.type)), ANY)
                self._natures[name] = type_, names.reading.personal
        return self._natures[name]

    def defined(self, name: str, given: list[Noun], names: Names) -> Noun:
        """A definition, by its name."""
        declared, (type_, personal) = self.definitions[name], self.nature(name)
        names.reading.definitions[name] = None
        text, owner = called(name, declared), names.me if personal else None
        if "{" in text:
            inner = names.within(dict(zip(declared.section("takes"), given, strict=False)))
            return Noun(self.says(declared["name"], inner), type_, trails=True)
        if not given:
            if text.startswith("the ") or " you " in f"{text} ":
                owner = owner if "me" in names.bound else None
            return self.lexicon.thing(text, type_, owner, names)
        noun = self.lexicon.thing(text, type_, None, names)
        link = "" if ends_in_preposition(text) else " for" if given[1:] or type_.item else " of"
        text = f"{noun}{link} {listed(list(map(str, given)))}"
        if owner and "me" in names.bound:
            text += f", for {owner}"
        members = Members(self.lexicon.kind(type_.item), among=text) if type_.item else None
        return Noun(text, type_, noun.many, members=members, trails=True)

    def members(self, items: Noun) -> Members:
        kind = self.lexicon.kind(items.type.item)
        return items.members or Members(kind, f"{'among' if items.many else 'in'} {items}")

    def group(self, members: Members, type_: Type) -> Noun:
        return Noun(members.after("the", True), type_, True, members=members, trails=True)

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
                    members._replace(noun=f"different {members.noun}", nouns=""), found.type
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

    def _number_of(self, items: Noun) -> Noun:
        members = self.members(items)
        text = members.after("the number of", True)
        if items.owner and items.part:
            return Noun(
                text, NUMBER, members=self.lexicon.held(items), owner=items.owner, trails=True
            )
        return Noun(text, NUMBER, members=members, trails=True)

    def _gathered(self, word: str, element: ast.expr, loops: Loops, names: Names) -> Noun:
        members, item, inner = self.loop(loops, names)
        each = self.noun(element, inner)
        superlative = {"sum": "total", "min": "lowest", "max": "highest"}[word]
        whole = (
            members.among if members.among and not members.that[1] else members.after("the", True)
        )
        if word == "sum" and each.bare == "1":
            return self._number_of(self.group(members, ANY))
        if each.owner is item and each.part:
            part = each.part if word == "sum" or not each.many else f"number of {each.part}"
            text = f"the {superlative} {part} {'of' if word == 'sum' else 'among'} {whole}"
        elif word == "sum":
            text = f"{self._operand(each, names)} for {members.after('each')}"
            return Noun(text, each.type, trails=True, loose=True)
        else:
            names.reading.strained("", 1)
            text = f"the {superlative}, for {members.after('any')}, of {each}"
        return Noun(text, each.type, trails=True)

    def _numbers(self, start: ast.expr, end: ast.expr, names: Names) -> Noun:
        match end:
            case ast.BinOp(last, ast.Add(), ast.Constant(1)):
                top = str(self.noun(last, names))
            case _ if fixed := self.constants.of(ast.BinOp(end, ast.Sub(), ast.Constant(1)), names):
                top = str(fixed.data)
            case _:
                top = f"one less than {self.noun(end, names)}"
        return self.group(
            Members("number", f"from {self.noun(start, names)} to {top}"), list_of(NUMBER)
        )

    def _following(self, circle: Noun, item: Noun, places: ast.expr, names: Names) -> Noun:
        way = "after"
        if isinstance(places, ast.UnaryOp) and isinstance(places.op, ast.USub):
            way, places = "before", places.operand
        count, kind = self.noun(places, names), self.lexicon.kind(circle.type.item)
        seats = circle.members == Members("player")
        if count.bare == "1" and way == "after" and not names.teaching:
            text = f"the next after {item} among {circle}"
        elif seats and count.bare in ("1", "2") and len(self.words.player_names) == 2:
            text = (
                "the other player"
                if count.bare == "1" and item.text == "you"
                else f"the player {way} {item}"
            )
        else:
            unit = "seats" if seats else "places"
            far = "" if count.bare == "1" else f"{count} {unit} " if count.bare else ""
            text = f"the {kind} {far}{way} {item}" + ("" if seats else f" in {circle}, going round")
            if not count.bare:
                text = f"{text}, by as many {unit} as {count}"
        return Noun(text, circle.type.item or ANY, trails=True)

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

    def _operand(self, noun: Noun, names: Names) -> str:
        if noun.loose:
            names.reading.strained("", 2)
        return f"({noun})" if noun.loose else noun.text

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

    def _listing(self, items: list[Noun], names: Names) -> Noun:
        if not items:
            return NOTHING
        type_, fixed = list_of(items[0].type), None
        if all(item.fixed and item.type == items[0].type for item in items):
            fixed = const(tuple(item.fixed.data for item in items if item.fixed), type_)
        if items[0].type.kind == "list":
            names.reading.strained("it is a list of lists")
        text = listed([self._operand(item, names) for item in items])
        if names.teaching and items[1:] and len({item.text for item in items}) == 1:
            text = f"{len(items)} of {items[0]}"
        if fixed and names.teaching and len(items) > 1:
            text = self.lexicon.constant(fixed, names).text
        return Noun(text, type_, len(items) > 1, fixed=fixed, trails=True)

    def amounts(self, counts: dict[str, ast.expr], table_name: str, names: Names) -> Noun:
        tables = [self.words.tables[table_name]] if table_name else self.words.tables.values()
        table = next((t for t in tables if counts.keys() <= t.positions.keys()), None)
        parts = []
        for key, written in counts.items():
            count = self.noun(written, names)
            if table is None:
                parts.append(f"{count} {spaced(key)}")
            elif not (count.fixed and count.type == NUMBER):
                several = table.columns["plural"].values[table.positions[key]]
                parts.append(f"{count} {several}" if count.bare else f"{several} equal to {count}")
            elif count.fixed.data:
                parts.append(self.words.counted(count.fixed.data, table.name, table.positions[key]))
        return Noun(
            listed(parts) or "nothing",
            Type("amounts", table.name) if table else ANY,
            True,
            trails=True,
        )

    def _end(self, items: Noun) -> tuple[str, str]:
        """A pile that lies face down has a top and a bottom."""
        return ("top", "bottom") if items.part in ("deck", "pile", "stack") else ("first", "last")

    def _slice(
        self, tree: ast.expr, start: ast.expr | None, end: ast.expr | None, names: Names
    ) -> Noun:
        match tree, start, end:
            case ast.Call(ast.Name("clockwise_from"), [first]), ast.Constant(1), None:
                return self.group(
                    Members("other player", f"clockwise from {self.noun(first, names)}"),
                    list_of(PLAYER),
                )
        items = self.noun(tree, names)
        members, (top, bottom) = self.members(items), self._end(items)

        def part(bound: ast.expr) -> str:
            back = isinstance(bound, ast.UnaryOp) and isinstance(bound.op, ast.USub)
            count = self.noun(bound.operand if isinstance(bound, ast.UnaryOp) else bound, names)
            if not count.bare:
                names.reading.strained("", 2)
            return f"the {bottom if back else top}" + f" {count}" * (count.bare != "1")

        names.reading.strained("", 1)
        if start and end:
            names.reading.strained("it takes a stretch of a list by position")
        if end and not start and not isinstance(end, ast.UnaryOp):
            text = members.after(part(end), ast.unparse(end) != "1")
            return Noun(
                text, items.type, True, members=Members(members.noun, among=text), trails=True
            )
        if start and not end and isinstance(start, ast.UnaryOp):
            text = members.after(part(start), ast.unparse(start) != "-1")
        else:
            text = (
                f"all of {items} but {listed([part(b) for b in (start, end) if b])}"
                if start or end
                else items.text
            )
        return Noun(text, items.type, True, trails=True)

    def _entry(self, items: Noun, index: ast.expr, names: Names) -> Noun:
        if items.type.kind == "amounts":
            row = self.noun(index, names)
            if row.fixed and row.type == row_of(items.type.table):
                return self._member(
                    items, self.words.tables[row.type.table].ids[row.fixed.data], [], names
                )
            text, counted = f"the amount of {row} in {items}", Members("", among=row.text)
            return Noun(text, NUMBER, members=counted, owner=items, trails=True)
        type_, members = items.type.item or ANY, self.members(items)
        if members == Members("player") and ast.unparse(index) == "1 - me.seat":
            return Noun(
                "the other player" if names.me.text == "you" else f"the opponent of {names.me}",
                PLAYER,
            )
        place = self.constants.of(index, replace(names, teaching=True))
        top, bottom = self._end(items)
        words = {**dict(enumerate(ORDINALS)), 0: top, -1: bottom, -2: "last but one"}
        if place and place.type == NUMBER and place.data in words:
            text = members.after(f"the {words[place.data]}")
            owner = items.owner if members.place == f"in {items.owner}" else None
            part = f"{words[place.data]} {members.noun}" if owner else ""
            return Noun(
                text, type_, owner=owner, part=part, trails=members != Members(members.noun)
            )
        names.reading.strained("it picks from a list by position")
        return Noun(f"the entry at {self.noun(index, names)} of {items}", type_, trails=True)

    def loop(self, loops: Loops, names: Names, some: str = "any") -> tuple[Members, Noun, Names]:
        """The items that `for` clauses go through, one of them, and the names inside.

        An outer name stands in the inner list as "any player", or with another word for `some`.
        """
        inner = names.within()
        for loop in loops:
            name, items = ast.unparse(loop.target), self.noun(loop.iter, inner)
            members, item = self.members(items), self.lexicon.item(name, items)
            if any(other.text == item.text for key, other in inner.bound.items() if key != name):
                item = replace(item, text=f"that other {item.part}")
            if item.type.kind in ("list", "number") and not members.among:
                members = members._replace(noun=item.part, nouns="")
            inner.bound[name] = item
            if loop.ifs:
                tests = joined("and", [self.statement(test, inner) for test in loop.ifs])
                members = restricted(members, tests, item)
            names.reading.strained("", 1)
            if loop is not loops[-1]:
                text = members.after(some)
                inner.bound[name] = Noun(text, item.type, trails=members != Members(members.noun))
        for loop in loops[:-1]:
            name = ast.unparse(loop.target)
            inner.bound[name] = self.lexicon.item(name, Noun("", list_of(inner.bound[name].type)))
        return members, item, inner

    def _collection(self, element: ast.expr, loops: Loops, names: Names) -> Noun:
        match loops:
            case [first, ast.comprehension(_, ast.Call(ast.Name("range"), [count]), [])] if same(
                element, ast.Name(ast.unparse(first.target), ast.Load())
            ):
                members, item, inner = self.loop([first], names)
                text = f"as many of {members.after('each')} as {self.noun(count, inner)}"
                return Noun(text, list_of(item.type), True, trails=True)
        members, item, inner = self.loop(loops, names)
        each = self.noun(element, inner)
        if each is item:
            names.reading.strained("", 2 * bool(loops[1:] and members.among))
            return self.group(members, list_of(item.type))
        if each.owner is item and each.part:
            members = Members(
                singular(each.part), f"of {members.after('the', True)}", nouns=plural(each.part)
            )
            return self.group(members, list_of(each.type))
        names.reading.strained("it makes one list out of another")
        return Noun(
            f"{each} for {members.after('each')}", list_of(each.type), True, trails=True, loose=True
        )
