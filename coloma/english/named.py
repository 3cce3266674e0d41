"""Put into English what an expression names: state, columns, rows and definitions."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.english import templates
from coloma.english.constants import Constants
from coloma.english.grammar import Members, Names, Noun, Statement
from coloma.english.lexicon import Lexicon, called
from coloma.english.words import (
    ends_in_preposition,
    is_adjective,
    is_plural,
    spaced,
)
from coloma.language.syntax import parse_expression
from coloma.language.tables import value_type_node
from coloma.language.terms import const
from coloma.language.types import (
    ANY,
    FLAG,
    NONE,
    NUMBER,
    Type,
    list_of,
    parse_type,
    row_of,
)
from coloma.language.variables import GAME, PLAYERS
from coloma.language.vocabulary import Vocabulary, listed

NOTHING = Noun("nothing", list_of(None))
WORDS = {"true": Noun("true", FLAG), "false": Noun("false", FLAG), "none": Noun("none", NONE)}
_LETTERS = "NMKJ"
"""They stand for the numbers that a verb or a definition takes, where it is explained."""
_NO_NOUNS = {
    **dict.fromkeys(("who", "whom", "which", "what", "at", "where"), "that"),
    **dict.fromkeys(("from", "start"), "the starting"),
    "to": "the target",
}
"""Names for what is taken, that say only what it is for."""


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


class NamedPhrases(ABC):
    def __init__(self, words: Vocabulary) -> None:
        self.words, self.lexicon, self.constants = words, Lexicon(words), Constants(words)
        self.definitions = words.document.section("definitions")
        self._natures: dict[str, tuple[Type, bool]] = {}

    @abstractmethod
    def statement(self, tree: ast.expr, names: Names, denied: bool = False) -> Statement: ...

    @abstractmethod
    def noun(self, tree: ast.expr, names: Names) -> Noun: ...

    def value(self, node: Node, names: Names) -> Noun:
        return self.noun(tree_of(node), names)

    def says(self, says: Node, names: Names, articles: bool = False) -> str:
        def blank(text: str) -> Noun:
            return names.bound.get(text) or self.value(Node(text, says.at), names)

        return templates.filled(says, blank, articles)

    def is_own(self, name: str) -> bool:
        """Whether it is a definition of the game's, and not of the standard library."""
        return name in self.definitions and self.definitions[name].option("source") != "library"

    def _named(self, name: str, names: Names) -> Noun:
        if name == "me":
            return names.me
        if name in WORDS or name == "this":
            return WORDS.get(name, Noun("this one"))
        if variable := self.words.variables[GAME].get(name):
            text = called(name, variable.declared, not names.teaching)
            return self.lexicon.thing(text, variable.type, None, names)
        if self.is_own(name):
            return self.defined(name, [], names)
        if name == PLAYERS or name in self.words.tables:
            return self.lexicon.table(name)
        if name == "d6":
            return self.noun(
                ast.Call(ast.Name("range"), [ast.Constant(1), ast.Constant(7)], []), names
            )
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
        found = self.lexicon.member(owner.type, key, not names.teaching)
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
            elif not type_.optional and (is_plural(key) or is_adjective(key) or not type_.item):
                noun = self.lexicon.thing(spaced(key), type_, None, Names(teaching=True))
            elif key in _NO_NOUNS:
                kind = self.lexicon.kind(type_)
                noun = replace(noun, text=f"{_NO_NOUNS[key]} {kind}", part=kind)
            if heading and type_.kind == "place":
                noun = Noun("a pile")
            elif heading and type_ != NUMBER:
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
        text, owner = called(name, declared, not names.teaching), names.me if personal else None
        if "{" in text:
            inner = names.within(dict(zip(declared.section("takes"), given, strict=False)))
            return Noun(self.says(declared["name"], inner), type_, trails=True)
        if not given:
            if text.startswith("the ") or " you " in f"{text} ":
                owner = owner if "me" in names.bound else None
            return self.lexicon.thing(text, type_, owner, names)
        names.reading.strained("", 2 * bool(given[1:]))
        noun = self.lexicon.thing(text, type_, None, names)
        link = "" if ends_in_preposition(text) else " for" if given[1:] or type_.item else " of"
        text = f"{noun}{link} {listed(list(map(str, given)))}"
        if owner and "me" in names.bound:
            text += f", for {owner}"
        members = Members(self.lexicon.kind(type_.item), among=text) if type_.item else None
        return Noun(text, type_, noun.many, members=members, trails=True)

    def _operand(self, noun: Noun, names: Names) -> str:
        if noun.loose:
            names.reading.strained("", 2)
        return f"({noun})" if noun.loose else noun.text
