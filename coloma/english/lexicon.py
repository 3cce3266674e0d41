"""What a game's own things are called: its rows, columns and state."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from coloma.document.nodes import Node
from coloma.english.grammar import YOU, Members, Names, Noun
from coloma.english.words import (
    is_adjective,
    is_participle,
    is_plural,
    plural,
    singular,
    spaced,
)
from coloma.language.tables import Table
from coloma.language.terms import Term, const
from coloma.language.types import ANY, EFFECTS, NUMBER, PLAYER, Type, list_of, row_of
from coloma.language.variables import PLAYERS, Variable
from coloma.language.vocabulary import Vocabulary, listed

_ON_A_GRID = {"beside": "beside", "around": "around", "cells": "in", "lines": "through"}
_PREDICATES = {"is": "be", "has": "have", "may": "may", "can": "can"}
_WHEREABOUTS = ("at", "place", "position", "location", "space", "pawn")
_ERRANDS = ("give", "get", "want", "take", "keep", "buy", "sell", "pay", "play")
_INITIALS = re.compile(r"\b[b-df-hj-np-tv-xz]{2,3}\b")
_DETERMINED = re.compile(r"the |all |your |[A-Z]\w*'s ")


def called(key: str, declared: Node | None = None, literal: bool = False) -> str:
    """Its `name`, or else its id. An id such as `vp` is no word, so it gets capitals."""
    if declared and "name" in declared:
        return str(declared.option("name"))
    return spaced(key) if literal else _INITIALS.sub(lambda word: word[0].upper(), spaced(key))


def denial(verb: str, rest: str) -> tuple[str, str]:
    if verb in ("be", "may"):
        return verb, f"not {rest}"
    return ("cannot", rest) if verb == "can" else ("do", f"not {verb} {rest}".strip())


def as_predicate(name: str, denied: bool) -> tuple[str, str] | None:
    """A name such as `is_empty` or `has_a_line` already says what it tests."""
    verb, _, rest = spaced(name).partition(" ")
    if verb not in _PREDICATES or not rest:
        return None
    return denial(_PREDICATES[verb], rest) if denied else (_PREDICATES[verb], rest)


def having(name: str, type_: Type, denied: bool, teaching: bool = False) -> tuple[str, str]:
    """The verb, and the rest, of what a value's being there says of its owner."""
    if found := as_predicate(name, denied):
        return found
    if type_.kind != "flag":
        if is_participle(name) or name.startswith("in "):
            return "have", f"{'none' if denied else 'some'} {name}"
        one = Members(name).after("a") if type_.kind in ("row", "player", "effects") else ""
        return "have", f"no {name}" if denied else one or f"some {name}"
    first, _, rest = name.partition(" ")
    if rest and is_plural(first):
        found = singular(first), rest
    elif is_adjective(name) or not teaching:
        found = "be", name
    else:
        found = "be", f"marked “{name}”"
    return denial(*found) if denied else found


class Lexicon:
    def __init__(self, words: Vocabulary) -> None:
        self.words = words

    def kind(self, type_: Type | None) -> str:
        """The noun for one value of this type."""
        if type_ is None or type_.kind not in ("row", "player", "number", "list"):
            return "item"
        if type_.kind != "row":
            return "group" if type_.kind == "list" else type_.kind
        name, plan = spaced(type_.table), self.words.tables[type_.table].plan
        return singular(plan.part if plan and not is_plural(name) else name)

    def item(self, name: str, items: Noun) -> Noun:
        """What an author's name for one item of a list stands for."""
        type_, noun = items.type.item or ANY, spaced(name)
        usual = items.members.noun if items.members and not type_.optional else self.kind(type_)
        vague = type_.optional and (is_adjective(noun) or noun in ("other", "next", "it", "one"))
        if vague or (len(name) < 3 and name.isascii()):
            noun = usual
        elif type_.optional and noun in _ERRANDS:
            noun = f"{usual} to {'get' if noun == 'want' else noun}"
        elif is_plural(noun) and not type_.item:
            noun = f"number of {noun}" if type_ == NUMBER else usual
        members = Members(self.kind(type_.item), f"in that {noun}") if type_.item else None
        return Noun(f"that {noun}", type_, members=members, part=noun)

    def table(self, name: str) -> Noun:
        if name == PLAYERS:
            return Noun("the players", list_of(PLAYER), True, members=Members("player"))
        if self.words.tables[name].single:
            return Noun(f"the {spaced(name)}", row_of(name), fixed=const(0, row_of(name)))
        members = Members(self.kind(row_of(name)))
        return Noun(members.after("the", True), list_of(row_of(name)), True, members=members)

    def constant(self, term: Term, names: Names) -> Noun:
        value, type_ = term.data, term.type
        if type_.kind == "row" and self.words.tables[type_.table].single:
            return self.table(type_.table)
        text = bare = self.words.show(value, type_)
        if type_.kind == "row" and value is not None and names.teaching:
            text = f"the {bare}" if self._takes_an_article(type_.table, bare) else bare
        elif type_.item and names.teaching:
            text = self.several(value, type_.item)
        many = type_.kind == "list" and len(value) > 1
        return Noun(text, type_, many, bare, term, trails=many)

    def seat(self, number: int) -> Noun | None:
        """In a game of just two, named seats are the sides, such as Black and White."""
        players, names = self.words.document["players"], self.words.player_names
        sides = "names" in players and players["min"].value == len(names) == 2
        return Noun(names[number], PLAYER) if sides and number in (0, 1) else None

    def is_a_place(self, name: str) -> bool:
        """Whether a table's rows make up a board or a map."""
        table = self.words.tables[name]
        return bool(table.plan) or any(
            c.declared.option("both_ways") for c in table.columns.values()
        )

    def is_whereabouts(self, place: Noun) -> bool:
        """Whether it is where a player stands, as `me.room` is."""
        if place.type.kind != "row" or not self.is_a_place(place.type.table):
            return False
        return place.part in (self.kind(place.type), *_WHEREABOUTS)

    def _takes_an_article(self, name: str, row: str) -> bool:
        """A card does. A place does not, and nor does a suit such as Hearts."""
        generated = self.words.tables[name].generated
        return not (generated or self.is_a_place(name) or is_plural(row) or not row[:1].isupper())

    def several(self, values: tuple[object, ...], type_: Type) -> str:
        """A list, in which equal rows are counted."""
        counts = Counter(values)
        if type_.kind != "row" or len(counts) == len(values) or None in counts:
            return self.words.show(values, list_of(type_))
        table = self.words.tables[type_.table]
        if len(counts) == len(table.ids) and len({*counts.values()}) == 1:
            return f"{counts[0]} of each {self.kind(type_)}"
        rows = [(row, n) for row, n in counts.items() if isinstance(row, int)]
        return listed([f"{n} {self.row_name(table, row, n != 1)}" for row, n in rows])

    def row_name(self, table: Table, row: int, many: bool) -> str:
        name, several = (str(table.columns[key].values[row]) for key in ("name", "plural"))
        return name if not many else plural(name) if several == f"{name}s" else several

    def member(self, owner: Type, key: str, literal: bool = False) -> tuple[str, Type] | None:
        """The name and type of a player's or a row's state, or of a column."""
        groups = {"player": [PLAYERS], "row": [owner.table], "any": [*self.words.variables]}
        for group in groups.get(owner.kind, ()):
            if variable := self.words.variables.get(group, {}).get(key):
                return called(key, variable.declared, literal), variable.type
            table = self.words.tables.get(group)
            if table and key in table.columns:
                return called(key, None, literal), table.columns[key].type
        return None

    def is_generated(self, owner: Type, key: str) -> bool:
        table = self.words.tables.get(owner.table)
        return bool(table and key in table.columns and table.columns[key].generated)

    def on_a_grid(self, owner: Noun, key: str, type_: Type) -> Noun | None:
        if key == "rays":
            members = Members("ray", f"from {owner}")
        elif type_.item and key in (*_ON_A_GRID, "edges", "corners"):
            members = Members(self.kind(type_.item), f"{_ON_A_GRID.get(key, 'of')} {owner}")
        else:
            return None
        return Noun(
            members.after("the", True), type_, True, members=members, owner=owner, trails=True
        )

    def thing(self, name: str, type_: Type, owner: Noun | None, names: Names) -> Noun:
        """Some state, a column or a definition, with the article or the owner that it needs."""
        kind = self.kind(type_.item)
        if owner:
            name = re.sub(r"^(the|your) ", "", name)
        first, _, rest = name.partition(" ")
        if type_.item and (
            first in ("in", "on", "within") or (is_participle(first) and rest == "by")
        ):
            name = f"{plural(kind)} {name}"
        if type_ == EFFECTS and name in ("do", "does"):
            name = "effect"
        if names.teaching and " " not in name and is_adjective(name) and not is_plural(name):
            if type_.item:
                name = f"{name} {plural(kind)}"
            elif type_ == NUMBER and is_participle(name):
                text = f"the number {name} of {owner}" if owner else f"the number {name}"
                counted = Members(name, nouns=name)
                return Noun(text, type_, members=counted, owner=owner, trails=True)
        many = is_plural(name)
        if owner:
            noun = owner.own(name, type_, many)
        else:
            noun = Noun(name if _DETERMINED.match(name) else f"the {name}", type_, many, part=name)
        if type_.kind == "list":
            place = Members(kind, among=noun.text) if many else Members(kind, f"in {noun}")
            return replace(noun, members=place)
        if type_ == NUMBER and many:
            return replace(noun, members=Members(singular(name), nouns=name))
        return noun

    def label(self, variable: Variable) -> str:
        """What some state is called in a table, with no article or owner."""
        name, item = called(variable.name, variable.declared), variable.type.item
        if is_participle(name) and variable.type.kind in ("number", "list"):
            return f"{name} {plural(self.kind(item))}" if item else f"number {name}"
        return name.removeprefix("the ")

    def held(self, items: Noun) -> Members:
        """The members of a list, for a sentence whose subject is its owner."""
        if items.many:
            return Members(singular(items.part), nouns=items.part)
        whose = "your" if items.owner is YOU else "its"
        whose = "their" if whose == "its" and items.owner and items.owner.type == PLAYER else whose
        return Members(self.kind(items.type.item), f"in {whose} {items.part}")
