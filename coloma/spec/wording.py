"""Derive a card's text from its effects, through the sentences of its verbs."""

from __future__ import annotations

import ast

from coloma.spec import limits
from coloma.spec.errors import error
from coloma.spec.nodes import Node
from coloma.spec.syntax import CORE_EFFECTS, parse_expression, read_step, split_text, verb_signature
from coloma.spec.tables import type_node
from coloma.spec.variables import GAME, PLAYERS
from coloma.spec.vocabulary import Vocabulary, listed

_OPERATORS = {
    ast.Add: "plus",
    ast.Sub: "less",
    ast.Mult: "times",
    ast.FloorDiv: "divided by",
    ast.Mod: "modulo",
    ast.Eq: "is",
    ast.Is: "is",
    ast.NotEq: "is not",
    ast.IsNot: "is not",
    ast.Lt: "is less than",
    ast.LtE: "is at most",
    ast.Gt: "is more than",
    ast.GtE: "is at least",
    ast.In: "is among",
    ast.NotIn: "is not among",
}


class Wording:
    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.verbs = words.document.section("verbs")
        self.signatures = {name: verb_signature(v) for name, v in self.verbs.items()} | CORE_EFFECTS
        self._known: dict[Node, str] = {}

    def effects(self, block: Node) -> str:
        """A clause in the imperative, without a capital or a full stop."""
        if block not in self._known:
            self._known[block] = "do so"  # A default that describes itself must not recurse.
            clauses = [clause for step in block.items if (clause := self._step(step))]
            text = ", then ".join(clauses) or "do nothing"
            if len(text) > limits.TEXT_CHARACTERS:
                raise error(block.at, "The text of these effects is too long for a card.")
            self._known[block] = text
        return self._known[block]

    def _step(self, step: Node) -> str:
        name, keys = read_step(step, self.signatures)
        if name not in CORE_EFFECTS:
            return self._verb(name, keys)
        if name not in keys:
            return name
        head = keys[name]
        match name:
            case "if":
                other = f"; otherwise {self.effects(keys['else'])}" if "else" in keys else ""
                return f"if {self.value(head)}, {self.effects(keys['then'])}{other}"
            case "for_each":
                return f"for each {_spaced(head.text)}, {self.effects(keys['do'])}"
            case "repeat":
                return f"again and again, {self.effects(head)}"
            case "as":
                return f"have {self.value(head)} {self.effects(keys['do'])}"
            case "menu":
                options = [self._option(key, option) for key, option in head.entries.items()]
                return f"either {listed(options, 'or')}" if len(options) > 1 else "".join(options)
            case "choose":
                picks = head.value if isinstance(head.value, dict) else [head.text]
                return f"choose {listed([f'the {_spaced(pick)}' for pick in picks])}"
            case "chance":
                return f"take a random {_spaced(head.text)}"
            case "require":
                return f"only if {self.value(head)}"
            case "run":
                return f"carry out {self.value(head)}"
            case "set" | "change":
                link = "to" if name == "set" else "by"
                changes = [
                    f"{self.value(Node(key, head.at))} {link} {self.value(node)}"
                    for key, node in head.entries.items()
                ]
                return f"{name} {listed(changes)}"
        return ""

    def _option(self, name: str, option: Node) -> str:
        return self.effects(option["do"]) if option.option("do") else _spaced(name)

    def _verb(self, name: str, keys: dict[str, Node]) -> str:
        verb = self.verbs[name]
        declared = verb.section("takes")
        given = {key: node["default"] for key, node in declared.items() if "default" in node}
        given |= {next(iter(declared), "") if key == name else key: n for key, n in keys.items()}
        shown = {
            key: self._argument(node, type_node(declared[key]).text)
            for key, node in given.items()
            if key in declared
        }
        if "says" not in verb:
            return " ".join([_spaced(name), *list(shown.values())[:1]])
        pieces = []
        for piece in split_text(verb["says"].text, verb["says"].at):
            if isinstance(piece, str):
                pieces.append(piece)
                continue
            blank, nouns = piece
            text = shown.get(blank) or self.value(Node(blank, verb["says"].at))
            pieces.append(f"{text} {nouns[0] if text == '1' else nouns[-1]}" if nouns else text)
        return "".join(pieces)

    def _argument(self, node: Node, type_: str) -> str:
        form, _, name = type_.partition(" of ")
        table = self.words.tables.get(name)
        if type_ == "effects" and isinstance(node.value, list):
            return self.effects(node)
        if table and form == "one" and str(node.value) in table.positions:
            return str(table.columns["name"].values[table.positions[node.text]])
        if table and form == "amounts" and isinstance(node.value, dict):
            parts = []
            for key, count in node.entries.items():
                row = table.position(key, count.start)
                if isinstance(count.value, int):
                    parts += [self.words.counted(count.value, name, row)] if count.value else []
                else:
                    plural = table.columns["plural"].values[row]
                    parts.append(f"{plural} equal to {self.value(count)}")
            return listed(parts) or "nothing"
        return node.text if type_ == "text" else self.value(node)

    def value(self, node: Node) -> str:
        if isinstance(node.value, list):
            return listed([self.value(item) for item in node.value]) or "nothing"
        if isinstance(node.value, dict):
            return listed([f"{self.value(n)} {_spaced(key)}" for key, n in node.value.items()])
        if isinstance(node.value, str):
            return self._phrase(parse_expression(node.value, node.at))
        return str(node.value).lower()

    def _phrase(self, tree: ast.expr) -> str:
        say = self._phrase
        match tree:
            case ast.Name("me"):
                return "you"
            case ast.Name(name):
                return self._named(name, GAME)
            case ast.Attribute(ast.Name("me"), key):
                return f"your {self._named(key, PLAYERS)}"
            case ast.Attribute(ast.Name(name), key) if table := self.words.tables.get(name):
                if table.single and (column := table.columns.get(key)) and column.values:
                    return self.words.show(column.values[0], column.type)
                if key in table.positions:
                    return str(table.columns["name"].values[table.positions[key]])
            case ast.Attribute(owner, key):
                return f"{say(owner)}'s {_spaced(key)}"
            case ast.Call(ast.Name("len"), [items]):
                return f"the number of {say(items)}"
            case ast.Call(ast.Name("min" | "max" as word), [_, _, *_] as args):
                which = "lower" if word == "min" else "higher"
                return f"the {which} of {listed([say(arg) for arg in args])}"
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return f"{say(left)} {_OPERATORS[type(op)]} {say(right)}"
            case ast.Compare(left, [op], [right]):
                return f"{say(left)} {_OPERATORS[type(op)]} {say(right)}"
            case ast.BoolOp(op, parts):
                return listed([say(part) for part in parts], type(op).__name__.lower())
        return _spaced(ast.unparse(tree))

    def _named(self, name: str, owner: str) -> str:
        variable = self.words.variables[owner].get(name)
        entry = variable.declared if variable else None
        entry = entry or self.words.document.section("definitions").get(name)
        return str(entry.option("name", _spaced(name))) if entry else _spaced(name)


def _spaced(name: str) -> str:
    return name.replace("_", " ")
