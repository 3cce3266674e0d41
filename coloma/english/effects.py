"""Derive a card's text from its effects, through the sentences of its verbs."""

from __future__ import annotations

import ast
import re
from itertools import pairwise

from coloma.document import limits
from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.english.expressions import ANY_NUMBER, Bound, ExpressionPhrases, a_or_an, spaced
from coloma.language.syntax import (
    CORE_EFFECTS,
    parse_expression,
    read_step,
    split_text,
    verb_signature,
)
from coloma.language.tables import type_node
from coloma.language.vocabulary import Vocabulary, listed

Keys = dict[str, Node]
_NOTHING = "do nothing"
_LONGEST_IN_PLACE = 80
"""A value named by `let` is spelt out where it is used, if that takes no more characters."""
_OPEN_ENDED = ("if ", "for each ", "again and again", "either ", "you may ", "each of ", "acting ")
"""Clauses that would seem to govern what follows them after a mere comma."""


class EffectPhrases:
    def __init__(self, words: Vocabulary) -> None:
        self.words, self.phrasing = words, ExpressionPhrases(words)
        self.verbs = words.document.section("verbs")
        self.signatures = {name: verb_signature(v) for name, v in self.verbs.items()} | CORE_EFFECTS
        self._known: dict[Node, str] = {}

    def effects(self, block: Node, bound: Bound | None = None) -> str:
        """A clause in the imperative, without a capital or a full stop."""
        if block not in self._known:
            self._known[block] = "do so"  # A default that describes itself must not recurse.
            text = self._sequence(block.items, dict(bound or {})) or _NOTHING
            if len(text) > limits.TEXT_CHARACTERS:
                raise error(block.at, "The text of these effects is too long for a card.")
            self._known[block] = text
        return self._known[block]

    def value(self, node: Node) -> str:
        return self.phrasing.value(node, {}).removeprefix("whether ")

    def condition(self, node: Node) -> str:
        """A clause that can follow "if"."""
        return self.phrasing.test(node, {})

    def _sequence(self, steps: list[Node], bound: dict[str, str]) -> str:
        clauses: list[str] = []
        conditions: list[str] = []
        for step in steps:
            name, keys = read_step(step, self.signatures)
            if name == "require" and name in keys:
                conditions.append(self.phrasing.test(keys[name], bound))
            elif text := self.step(name, keys, bound):
                clauses.append(f"if {listed(conditions)}, {text}" if conditions else text)
                conditions = []
        text = _joined(clauses)
        return f"{text}, provided that {listed(conditions)}".lstrip(", ") if conditions else text

    def step(self, name: str, keys: Keys, bound: dict[str, str]) -> str:
        """One step's clause, or nothing for bookkeeping. Names that it binds join `bound`."""
        if name not in CORE_EFFECTS:
            return self.verb(name, keys, bound)
        if name not in keys:
            return name
        head, value = keys[name], self.phrasing.value
        match name:
            case "if":
                then = f"{self.heading(name, keys, bound)}, {self.effects(keys['then'], bound)}"
                other = self.effects(keys["else"], bound) if "else" in keys else _NOTHING
                if other == _NOTHING:
                    return "" if then.endswith(f", {_NOTHING}") else then
                return f"{then}; otherwise {other}"
            case "for_each" | "repeat":
                inner = dict(bound)
                heading = self.heading(name, keys, inner)
                body = self.effects(keys.get("do", head), inner)
                return "" if body == _NOTHING else f"{heading}, {body}"
            case "as":
                return f"acting for {value(head, bound)}, {self.effects(keys['do'], bound)}"
            case "menu":
                return self._menu(head, bound)
            case "choose":
                return self.choice(keys, bound)
            case "chance" if keys["from"].value == "d6":
                bound[head.text] = "the number rolled"
                return "roll a die"
            case "chance":
                bound[head.text] = f"that {spaced(head.text)}"
                return f"take a random {spaced(head.text)}{self._source(keys['from'], bound)}"
            case "require":
                return f"go on only if {self.phrasing.test(head, bound)}"
            case "run":
                return f"carry out {value(head, bound)}"
            case "let":
                for key, node in head.entries.items():
                    text = value(node, bound)
                    bound[key] = text if len(text) <= _LONGEST_IN_PLACE else f"the {spaced(key)}"
            case "set" | "change":
                return listed([self._change(name, *entry, bound) for entry in head.entries.items()])
        return ""

    def heading(self, name: str, keys: Keys, bound: dict[str, str]) -> str:
        """What comes before the effects of an `if`, a `for_each` or a `repeat`."""
        test = self.phrasing.test
        if name == "if":
            return f"if {test(keys[name], bound)}"
        if name == "repeat":
            limit = f" while {test(keys['while'], bound)}" if "while" in keys else ""
            return f"again and again{limit}"
        noun, source = spaced(keys[name].text), self._source(keys["in"], bound, "of")
        bound[keys[name].text] = f"that {noun}"
        where = f" where {test(keys['where'], bound)}" if "where" in keys else ""
        return f"for each {noun}{source.replace(' of the numbers from ', ' from ')}{where}"

    def _source(self, items: Node, bound: Bound, link: str = "from") -> str:
        """Nothing for a whole table: "a card" says enough."""
        whole = isinstance(items.value, str) and items.value in (*self.words.tables, "players")
        return "" if whole else f" {link} {self.phrasing.value(items, bound)}"

    def choice(self, keys: Keys, bound: dict[str, str]) -> str:
        head = keys["choose"]
        picks = head.value if isinstance(head.value, dict) else {head.text: keys.get("from", head)}
        named = [
            a_or_an(spaced(pick)) + self._source(items, bound) for pick, items in picks.items()
        ]
        bound |= {pick: f"that {spaced(pick)}" for pick in picks}
        text = f"choose {listed(named)}{' in secret' if 'secretly' in keys else ''}"
        if "where" not in keys:
            return text
        test, subject = self.phrasing.test(keys["where"], bound), bound[next(iter(picks))]
        if len(picks) == 1 and re.match(rf"{re.escape(subject)} (is|has|does)\b", test):
            return f"{text} that{test.removeprefix(subject)}"
        return f"{text} such that {test}"

    def _change(self, effect: str, key: str, node: Node, bound: Bound) -> str:
        place = self.phrasing.value(Node(key, node.start), bound)
        if effect == "set" and (text := self._update(key, node, bound)):
            return text
        value = self.phrasing.value(node, bound)
        if effect == "change":
            less = re.fullmatch(r"-(\d+)|minus (.*)", value)
            if less and not re.search(r" (plus|less) ", value):
                return f"reduce {place} by {less[1] or less[2]}"
            return f"increase {place} by {value}"
        if value in ("true", "false"):
            tree = parse_expression(key, node.start)
            return f"note that {self.phrasing.condition(tree, bound, denied=value == 'false')}"
        if value in ("none", "nothing"):
            return f"clear {place}"
        return f"make {place} yours" if value == "you" else f"set {place} to {value}"

    def _update(self, key: str, node: Node, bound: Bound) -> str:
        """A `set` whose value has cases, or is made from the old one, is worded as that."""

        def done(effect: str, value: ast.expr) -> str:
            return self._change(effect, key, Node(ast.unparse(value), node.at), bound)

        say, place = self.phrasing.phrase, self.phrasing.value(Node(key, node.start), bound)
        match parse_expression(node.text, node.at) if isinstance(node.value, str) else None:
            case ast.IfExp(test, yes, no):
                when = self.phrasing.condition(test, bound)
                return f"if {when}, {done('set', yes)}; otherwise {done('set', no)}"
            case ast.Call(ast.Name("without"), [old, item]) if ast.unparse(old) == key:
                return f"take {say(item, bound)} out of {place}"
            case ast.BinOp(old, ast.Add(), more) if ast.unparse(old) == key:
                return f"add {say(more, bound)} to {place}"
        return ""

    def _menu(self, menu: Node, bound: Bound) -> str:
        options = [self._option(key, option, dict(bound)) for key, option in menu.entries.items()]
        doing = [text for text in options if text]
        if len(options) - len(doing) == 1 and doing:
            return f"you may {_alternatives(doing)}"
        texts = [text or spaced(key) for text, key in zip(options, menu.entries, strict=True)]
        return f"either {_alternatives(texts)}" if len(texts) > 1 else "".join(texts)

    def _option(self, name: str, option: Node, bound: dict[str, str]) -> str:
        clauses = [self.choice(option.entries, bound)] if "choose" in option else []
        clauses += [self.effects(option["do"], bound)] if option.option("do") else []
        text = _joined(clauses)
        if text and "where" in option and "choose" not in option:
            return f"{text} (if {self.phrasing.test(option['where'], bound)})"
        return spaced(name) if text == _NOTHING else text

    def arguments(self, name: str, keys: Keys) -> Keys:
        """What a step gives its verb, defaults included, by the verb's own names."""
        declared = self.verbs[name].section("takes")
        given = {key: node["default"] for key, node in declared.items() if "default" in node}
        given |= {next(iter(declared), "") if key == name else key: n for key, n in keys.items()}
        return {key: given[key] for key in declared if key in given}

    def verb(self, name: str, keys: Keys, bound: Bound) -> str:
        return self.sentence(name, self.shown(name, keys, bound))

    def shown(self, name: str, keys: Keys, bound: Bound) -> dict[str, str]:
        declared = self.verbs[name].section("takes")
        return {
            key: self.argument(node, type_node(declared[key]).text, bound)
            for key, node in self.arguments(name, keys).items()
        }

    def sentence(self, name: str, shown: Bound) -> str:
        """A verb's `says`, with these words for what it takes."""
        says = self.verbs[name].get("says")
        if says is None:
            first, *others = list(shown.items()) or [("", "")]
            rest = [f"{spaced(key)} {text}" for key, text in others if text]
            return " ".join(filter(None, [spaced(name), first[1], *rest]))
        text = ""
        for piece in split_text(says.text, says.at):
            if isinstance(piece, str):
                text += piece
                continue
            blank, nouns = piece
            word = (
                shown[blank] if blank in shown else self.phrasing.value(Node(blank, says.at), shown)
            )
            if nouns and not (word.isdecimal() or word == ANY_NUMBER):
                word = f"as many {nouns[-1]} as {word}"
            elif nouns:
                word = f"{word} {nouns[0] if word == '1' else nouns[-1]}"
            text = text[:-2] + a_or_an(word) if re.search(r"(^| )a $", text) else text + word
        return text

    def argument(self, node: Node, type_: str, bound: Bound) -> str:
        form, _, name = type_.partition(" of ")
        table = self.words.tables.get(name)
        if type_ == "effects" and isinstance(node.value, list):
            return self.effects(node, bound)
        if table and form == "one" and str(node.value) in table.positions.keys() - bound.keys():
            return str(table.columns["name"].values[table.positions[node.text]])
        if table and form == "amounts" and isinstance(node.value, dict):
            parts = []
            for key, count in node.entries.items():
                row, amount = table.position(key, count.start), self.phrasing.value(count, bound)
                if not amount.isdecimal():
                    parts.append(f"{table.columns['plural'].values[row]} equal to {amount}")
                elif int(amount):
                    parts.append(self.words.counted(int(amount), name, row))
            return listed(parts) or "nothing"
        return node.text if type_ == "text" else self.phrasing.value(node, bound)


def _joined(clauses: list[str]) -> str:
    text = "".join(clauses[:1])
    for number, (before, clause) in enumerate(pairwise(clauses), 2):
        is_last = number == len(clauses)
        if before.startswith(_OPEN_ENDED) or (clause.startswith(_OPEN_ENDED) and not is_last):
            text += f"; then {clause}"
        else:
            text += f", then {clause}" if is_last else f", {clause}"
    return text


def _alternatives(options: list[str]) -> str:
    return "; or ".join(options) if any("," in o for o in options) else listed(options, "or")
