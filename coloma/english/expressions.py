"""Put an expression into English, as a statement."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import replace

from coloma.document.nodes import Node
from coloma.english.grammar import (
    YOU,
    Clause,
    Members,
    Names,
    Noun,
    Statement,
    joined,
    predicate_of,
    restricted,
    there_is,
)
from coloma.english.lexicon import as_predicate, called, denial, having
from coloma.english.lists import Loops
from coloma.english.named import NOTHING, tree_of, uses
from coloma.english.nouns import NounPhrases
from coloma.english.words import a_or_an, is_adjective, is_participle, is_plural, is_role, singular
from coloma.language.types import ANY, FLAG, NONE, NUMBER, PLAYER, list_of
from coloma.language.variables import GAME, PLAYERS
from coloma.language.vocabulary import listed

_SYMBOLS: dict[type[ast.cmpop], tuple[str, str]] = {
    ast.Eq: ("==", "!="),
    ast.Is: ("==", "!="),
    ast.NotEq: ("!=", "=="),
    ast.IsNot: ("!=", "=="),
    ast.Lt: ("<", ">="),
    ast.LtE: ("<=", ">"),
    ast.Gt: (">", "<="),
    ast.GtE: (">=", "<"),
    ast.In: ("in", "not in"),
    ast.NotIn: ("not in", "in"),
}
"""Each comparison, and its denial."""
_SIZES = {
    "==": "",
    "!=": "not",
    "<": "less than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
}
_COUNTS = _SIZES | {"==": "exactly", "!=": "not exactly", "<": "fewer than"}
_AS_MANY = {
    ">=": ("at least as many", "as"),
    ">": ("more", "than"),
    "<": ("fewer", "than"),
    "<=": ("no more", "than"),
}
_MEANS_NONE = {("==", "0"): True, ("<", "1"): True, ("<=", "0"): True, ("!=", "0"): False}
_LONGEST_IN_PLACE = 110
"""A book spells a condition out where it is used, if that takes no more characters."""


def named_players(bound: Mapping[str, str]) -> Names:
    return Names({name: Noun(text, PLAYER) for name, text in bound.items()})


def _sized(a: Noun, symbol: str, b: Noun, teaching: bool) -> Clause:
    if teaching and symbol in ("==", "!=") and a.type == NUMBER and not b.bare:
        return Clause(a, *(("equal", b.text) if symbol == "==" else denial("equal", b.text)))
    return Clause(a, "be", f"{_SIZES[symbol]} {b}".strip())


class ExpressionPhrases(NounPhrases):
    def test(self, node: Node, names: Names, denied: bool = False) -> Statement:
        """A list of conditions must all hold."""
        parts = node.value if isinstance(node.value, list) and node.value else [node]
        statements = [self.statement(tree_of(part), names, denied) for part in parts]
        return joined("or" if denied else "and", statements)

    def statement(self, tree: ast.expr, names: Names, denied: bool = False) -> Statement:
        match tree:
            case ast.UnaryOp(ast.Not(), operand):
                return self.statement(operand, names, not denied)
            case ast.BoolOp(op, parts):
                word = "and" if isinstance(op, ast.And) != denied else "or"
                names.reading.strained(
                    "", sum(isinstance(p, ast.BoolOp) for p in parts) + len(parts) // 4
                )
                return joined(word, [self.statement(part, names, denied) for part in parts])
            case ast.Compare(left, [ast.Eq(), ast.Eq()], [middle, right]) if not denied:
                both = listed([str(self.noun(side, names)) for side in (left, middle)])
                return Clause(Noun(both, many=True), "be", f"both {self.noun(right, names)}")
            case ast.Compare(left, ops, rights):
                symbols = [_SYMBOLS[type(op)][denied] for op in ops]
                pairs = zip([left, *rights], symbols, rights, strict=False)
                return joined("or" if denied else "and", [self._compared(*p, names) for p in pairs])
            case ast.Call(ast.Name("any" | "all" as word), [items]) if not self.is_own(word):
                if isinstance(items, ast.GeneratorExp | ast.ListComp):
                    return self._quantified(word, items.elt, items.generators, names, denied)
                names.reading.strained("it tests a list of conditions")
                how_many = ("one", "none") if word == "any" else ("each", "not every one")
                return Clause(Noun(f"{how_many[denied]} of {self.noun(items, names)}"), "hold")
        return self._definition(tree, names, denied) or self._present(tree, names, denied)

    def _definition(self, tree: ast.expr, names: Names, denied: bool) -> Statement | None:
        """One of the game's own conditions."""
        target, args = (tree.func, tree.args) if isinstance(tree, ast.Call) else (tree, [])
        name = getattr(target, "attr", getattr(target, "id", ""))
        if not self.is_own(name) or (isinstance(target, ast.Name) and name in names.bound):
            return None
        declared, (type_, personal) = self.definitions[name], self.nature(name)
        actor = {"me": names.bound["me"]} if "me" in names.bound else {}
        if isinstance(target, ast.Attribute):
            owner = self.noun(target.value, names.afresh())
            if self.lexicon.member(owner.type, name):
                return None
            actor = {"me": self.noun(target.value, names)}
        text = called(name, declared)
        predicate = as_predicate(text, denied) or as_predicate(name, denied)
        if type_ != FLAG and not predicate:
            return None
        given = [self.noun(arg, names) for arg in args]
        inner = replace(
            names, bound=dict(zip(declared.section("takes"), given, strict=False)) | actor
        )
        if names.teaching and (spelt := self._spelt_out(name, inner, denied)):
            return spelt
        names.reading.definitions[name] = None
        if "{" in text:
            said = self.says(declared["name"], inner)
            return Clause(Noun(f"it is not true that {said}" if denied else said))
        if not given and not (personal and not text.startswith("the ")):
            return self._flag(text, denied)
        acts = predicate and predicate[0] in ("can", "cannot", "may") and personal
        if predicate and acts and given and given[0].type != PLAYER:
            objects = listed([str(noun) for noun in given])
            return Clause(inner.me, predicate[0], f"{predicate[1]} {objects}")
        subject = given[0] if given else inner.me
        if not predicate and is_plural(text.partition(" ")[0]):
            verb, _, rest = text.partition(" ")
            predicate = denial(singular(verb), rest) if denied else (singular(verb), rest)
        verb, rest = predicate or having(text, FLAG, denied)
        others = listed([str(noun) for noun in given[1:]])
        names.reading.strained("", 2 * len(given[1:]))
        return Clause(subject, verb, f"{rest} with {others}".strip() if others else rest)

    def _spelt_out(self, name: str, names: Names, denied: bool) -> Statement | None:
        declared = self.definitions[name]
        if {"unless", "says", "name"} & declared.entries.keys() or name in self.constants.modified:
            return None
        tree = tree_of(declared["is"])
        if isinstance(tree, ast.Constant):
            return None
        if any(
            uses(tree, other)
            for other in self.definitions
            if self.is_own(other) and self.nature(other)[0] in (FLAG, ANY)
        ):
            return None
        trial = names.afresh()
        found = self.statement(tree, trial, denied)
        if trial.reading.doubt or len(str(found)) > _LONGEST_IN_PLACE:
            return None
        trial.reading.strain = min(trial.reading.strain, 1)
        names.reading.include(trial.reading)
        return found

    def _flag(self, name: str, denied: bool) -> Clause:
        """One that belongs to nobody: "night", "finished", "hearts broken"."""
        name, no = name.removeprefix("is "), "not " * denied
        thing, _, state = name.rpartition(" ")
        if thing and not name.startswith("the ") and is_adjective(state):
            thing = thing.removesuffix(" is").removesuffix(" are")
            return Clause(Noun(f"the {thing}", many=is_plural(thing)), "be", no + state)
        if name.startswith(("too ", "enough ", "no ")):
            return there_is(no + name, is_plural(name))
        if name.startswith("the "):
            return Clause(Noun("it"), "be", no + name)
        if predicate := as_predicate(name, denied):
            return Clause(Noun("the game"), *predicate)
        if is_adjective(name):
            return Clause(Noun("the game"), "be", no + name)
        return Clause(Noun(f"“{name}”"), "be", "false" if denied else "true")

    def _present(self, tree: ast.expr, names: Names, denied: bool) -> Statement:
        """A value as a condition: that it is not 0, none or empty."""
        noun = self.noun(tree, names)
        variable = self.words.variables[GAME].get(getattr(tree, "id", ""))
        if variable and variable.type == FLAG and variable.name not in names.bound:
            return self._flag(called(variable.name, variable.declared), denied)
        if noun.type == FLAG and not noun.owner:
            return Clause(
                Noun(noun.text.removeprefix("whether ")), "be", "false" if denied else "true"
            )
        if noun.type == NUMBER and noun.members and (noun.members.among or noun.members.place):
            return self._counted(noun, noun.members, "==" if denied else "!=", Noun("0", bare="0"))
        some = "no" if denied else "any"
        if noun.owner and noun.type.kind == "list" and noun.part:
            members = self.lexicon.held(noun)
            return Clause(noun.owner, "have", members.after("no" if denied else "some", True))
        if (
            noun.owner
            and not noun.type.item
            and (name := noun.part or (noun.members.noun if noun.members else ""))
        ):
            return Clause(noun.owner, *having(name, noun.type, denied, names.teaching))
        if noun.type.kind in ("list", "amounts") and not noun.many:
            return Clause(noun, "be", "empty" if denied else "not empty")
        if noun.members:
            members = Members(noun.part, nouns=noun.part) if noun.part else noun.members
            return there_is(members.after(some, True), many=True)
        if noun.type.optional and noun.part and noun.text.startswith("the "):
            return there_is(Members(noun.part).after("no" if denied else "a"))
        if noun.type.optional:
            if noun.text == f"that {noun.part}":
                return there_is(f"no such {noun.part}" if denied else f"such {a_or_an(noun.part)}")
            return Clause(noun, *(denial("exist", "") if denied else ("exist", "")))
        empty = "0" if noun.type == NUMBER else "empty" if noun.type.kind == "list" else "none"
        return Clause(noun, "be", empty if denied else f"not {empty}")

    def _quantified(
        self, word: str, test: ast.expr, loops: Loops, names: Names, denied: bool
    ) -> Statement:
        outer = [ast.unparse(loop.target) for loop in loops[:-1]]
        later: list[ast.expr] = [test, *(t for loop in loops[1:] for t in loop.ifs)]
        if any(uses(part, name) for part in later for name in outer):
            rest = ast.Call(ast.Name(word), [ast.GeneratorExp(test, loops[1:])], [])
            return self._quantified(word, rest, loops[:1], names, denied)
        universal = word == "all" and not denied
        members, item, inner = self.loop(loops, names, "every" if universal else "any")
        claim = self.statement(test, inner, word == "all" and denied)
        if not universal:
            some = "no" if word == "any" and denied else "a"
            if members.among and not members.that[0] and (said := predicate_of(claim, item, False)):
                return Clause(Noun(f"{members.after(some)} {said}"))
            if members.among:
                members = Members(members.noun, f"among {members.among}", that=members.that)
            members = restricted(members, claim, item)
            placeless = str(there_is(members._replace(place="").after(some)))
            return there_is(members.after(some))._replace(place=members.place, placeless=placeless)
        if said := predicate_of(claim, item, False):
            placeless = f"{members._replace(place='').after('every')} {said}"
            whole = Noun(f"{members.after('every')} {said}")
            return Clause(whole, place=members.place, placeless=placeless)
        if isinstance(claim, Clause) and claim.subject.owner is item and claim.subject.part:
            every = Noun(members.after("every"), trails=members != Members(members.noun))
            return claim._replace(
                subject=Noun(every.own(claim.subject.part, ANY).text, many=claim.subject.many)
            )
        return Clause(Noun(f"for {members.after('every')}, {claim}"))

    def _compared(self, left: ast.expr, symbol: str, right: ast.expr, names: Names) -> Statement:
        match left, right:
            case ast.Attribute(who, "seat"), ast.Constant(int()) if symbol in ("==", "!="):
                return self._compared(who, symbol, ast.Subscript(ast.Name(PLAYERS), right), names)
            case _, ast.List(items) | ast.Tuple(items) if symbol.endswith("in") and items:
                options = listed([str(self.noun(item, names)) for item in items], "or")
                return Clause(self.noun(left, names), "be", "not " * (symbol != "in") + options)
        a, b = self.noun(left, names), self.noun(right, names)
        if isinstance(left, ast.IfExp):
            a = a.worded(self._operand(a, names))
        if symbol.endswith("in"):
            members, no = self.members(b), "not " * (symbol != "in")
            near = b.trails and not members.that[0] and not members.place.startswith("of ")
            place = members.place if near else ""
            return Clause(a, "be", no + (place or f"{'among' if b.many else 'in'} {b}"))
        if symbol in ("==", "!="):
            if b.type == NONE or b is NOTHING or b.text in ("true", "false"):
                return self.statement(left, names, (symbol == "==") != (b.text == "true"))
            if a.type == PLAYER and (found := self._same_player(a, b, symbol == "!=")):
                return found
        elif "amounts" in (a.type.kind, b.type.kind):
            a, b = (a, b) if symbol in (">=", "<") else (b, a)
            found_ = ("cover", b.text) if "=" in symbol else denial("cover", b.text)
            return Clause(a, *found_)
        elif list_of(NUMBER) in (a.type, b.type):
            names.reading.strained("it compares lists of numbers")
        if a.type == NUMBER and a.members:
            return self._counted(a, a.members, symbol, b, names.teaching)
        if a.loose and b.loose:
            names.reading.strained("", 2)
        return _sized(a, symbol, b, names.teaching)

    def _same_player(self, a: Noun, b: Noun, denied: bool) -> Clause | None:
        a, b = (b, a) if a is YOU or (b.owner and b.owner.type.kind == "row") else (a, b)
        if a.owner and a.owner.type.kind == "row" and not b.trails:
            if a.part == "owner":
                found = "belong", f"to {b}"
            elif is_role(a.part) or (b.owner and b.owner.type.kind == "row"):
                return Clause(a, "be", "not " * denied + b.text)
            else:
                found = "have", f"{b.possessive} {a.part}"
            return Clause(a.owner, *(denial(*found) if denied else found))
        if b is YOU and not a.text.startswith("that "):
            return Clause(b, "be", "not " * denied + a.text)
        return Clause(a, "be", "not " * denied + b.text)

    def _counted(
        self, number: Noun, members: Members, symbol: str, other: Noun, teaching: bool = False
    ) -> Clause:
        """As in "you have at least 2 coins" and "there are no cards in the deck"."""
        if teaching and not other.bare and number.owner and number.many and symbol in _AS_MANY:
            more, than = _AS_MANY[symbol]
            return Clause(number.owner, "have", f"{members.after(more, True)} {than} {other}")
        if not other.bare or (number.part and not number.owner):
            if number.many:
                text = f"the number of {number.text if number.owner else number.part}"
                part = f"number of {number.part}"
                number = Noun(text, NUMBER, owner=number.owner, part=part)
            return _sized(number, symbol, other, teaching)
        what = members.counted(_COUNTS[symbol], other.bare)
        none = _MEANS_NONE.get(("!=" if symbol == ">" and teaching else symbol, other.bare))
        if none is not None:
            bare = is_participle(members.noun)
            what = members.after(("none" if bare else "no") if none else "some", True)
        elif symbol == "!=" and number.owner:
            return Clause(number.owner, *denial("have", members.counted("exactly", other.bare)))
        if number.owner and members.among:
            amount = f"{number.owner} has {what.removesuffix(f' of {members.among}')}"
            return Clause(number.owner, "have", what, f"of {members.among}", amount)
        if number.owner:
            return Clause(number.owner, "have", what)
        return there_is(what, other.bare != "1" or none is not None)

    def phrase(self, tree: ast.expr, players: Mapping[str, str]) -> str:
        """For a position in which the players have these names."""
        return self.noun(tree, named_players(players)).text

    def condition(self, tree: ast.expr, players: Mapping[str, str], denied: bool = False) -> str:
        return str(self.statement(tree, named_players(players), denied))

    def count_of(self, key: str, count: str) -> str:
        """As in "2 coins", or nothing if the key is no count of a player's."""
        name, type_ = self.lexicon.member(PLAYER, key) or ("", ANY)
        counts = type_ == NUMBER and is_plural(name) and count.lstrip("-").isdecimal()
        return Members(singular(name), nouns=name).counted("", count) if counts else ""

    def having(self, key: str, denied: bool) -> str:
        """What some state says of its owner by being there, as in "has no mark"."""
        name, type_ = self.lexicon.member(ANY, key) or (
            called(key, self.definitions.get(key)),
            FLAG,
        )
        found = as_predicate(key, denied) or having(name, type_, denied)
        return Clause(YOU, *found).predicate(many=False)
