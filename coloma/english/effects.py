"""Derive a card's text from its effects, through the sentences of its verbs."""

from __future__ import annotations

import ast
import re
from itertools import pairwise
from typing import assert_never

from coloma.document import limits
from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.english.expressions import ANY_NUMBER, Bound, ExpressionPhrases, a_or_an, spaced
from coloma.language import effects as core
from coloma.language.effects.choose import picks_of
from coloma.language.effects.verb import may_be_left_out
from coloma.language.parser import Parser
from coloma.language.syntax import parse_expression, split_text
from coloma.language.tables import is_formula, type_node
from coloma.language.tree import Effect
from coloma.language.vocabulary import Vocabulary, listed

_NOTHING = "do nothing"
_WAYS = ("then", "else")
_LONGEST_IN_PLACE = 80
"""A value named by `let` is spelt out where it is used, if that takes no more characters."""
_OPEN_ENDED = (
    "if ",
    "for each ",
    "again and again",
    "either ",
    "you may ",
    "each of ",
    "acting ",
    "start a chain ",
)
"""Clauses that would seem to govern what follows them after a mere comma."""


class EffectPhrases:
    def __init__(self, words: Vocabulary, parser: Parser) -> None:
        self.words, self.parser, self.phrasing = words, parser, ExpressionPhrases(words)
        self.verbs = words.document.section("verbs")
        self._known: dict[Node, str] = {}

    def effects(self, block: Node, bound: Bound | None = None) -> str:
        """A clause in the imperative, without a capital or a full stop."""
        if block not in self._known:
            self._known[block] = "do so"  # A default that describes itself must not recurse.
            text = (
                self._sequence(self.parser.sequence(block).effects, dict(bound or {})) or _NOTHING
            )
            if len(text) > limits.TEXT_CHARACTERS:
                raise error(block.at, "The text of these effects is too long for a card.")
            self._known[block] = text
        return self._known[block]

    def value(self, node: Node) -> str:
        return self.phrasing.value(node, {}).removeprefix("whether ")

    def condition(self, node: Node) -> str:
        """A clause that can follow "if"."""
        return self.phrasing.test(node, {})

    def _sequence(self, steps: list[Effect], bound: dict[str, str]) -> str:
        clauses: list[str] = []
        conditions: list[str] = []
        for step in steps:
            if isinstance(step, core.Require):
                conditions.append(self.phrasing.test(step.head, bound))
            elif text := self.step(step, bound):
                clauses.append(f"if {listed(conditions)}, {text}" if conditions else text)
                conditions = []
        text = _joined(clauses)
        return f"{text}, provided that {listed(conditions)}".lstrip(", ") if conditions else text

    def step(self, effect: Effect, bound: dict[str, str]) -> str:
        """One step's clause, or nothing for bookkeeping. Names that it binds join `bound`."""
        step, keys, value = core.sound(effect), effect.keys, self.phrasing.value
        match step:
            case core.Verb():
                return self.sentence(step.form.word, self.shown(step, bound))
            case core.If():
                then = f"{self.heading(step, bound)}, {self.effects(keys['then'], bound)}"
                other = self.effects(keys["else"], bound) if "else" in keys else _NOTHING
                if other == _NOTHING:
                    return "" if then.endswith(f", {_NOTHING}") else then
                return f"{then}; otherwise {other}"
            case core.IfPossible():
                tried = self.effects(step.head, bound)
                then, other = (self.effects(keys[k], bound) if k in keys else "" for k in _WAYS)
                if not then:
                    return f"if you have no way to {tried}, {other}" if other else ""
                return f"if you have a way to {tried}, {then}" + f"; otherwise {other}" * bool(
                    other
                )
            case core.ForEach() | core.Repeat():
                inner = dict(bound)
                heading = self.heading(step, inner)
                body = self.effects(keys.get("do", step.head), inner)
                return "" if body == _NOTHING else f"{heading}, {body}"
            case core.Chain():
                inner = dict(bound)
                heading = self.heading(step, inner)
                return f"{heading}, {self.effects(keys['do'], inner)}"
            case core.SpreadTo():
                return f"spread the chain to {value(step.head, bound)}"
            case core.Stop():
                return "stop"
            case core.EndGame():
                return "the game ends at once"
            case core.As():
                return f"acting for {value(step.head, bound)}, {self.effects(keys['do'], bound)}"
            case core.Menu():
                return self._menu(step, bound)
            case core.Choose():
                return self.choice(step, bound)
            case core.Pick():
                return self._picking(step, bound)
            case core.Chance():
                name, is_die = step.head.text, keys["from"].value == "d6"
                bound[name] = "the number rolled" if is_die else f"that {spaced(name)}"
                if is_die:
                    return "roll a die"
                return f"take a random {spaced(name)}{self._source(keys['from'], bound)}"
            case core.Require():
                return f"go on only if {self.phrasing.test(step.head, bound)}"
            case core.Run():
                return f"carry out {value(step.head, bound)}"
            case core.Set() | core.Change():
                entries = step.head.entries.items()
                return listed([self._change(step.form.word, *entry, bound) for entry in entries])
            case core.Let():
                for key, node in step.head.entries.items():
                    text = value(node, bound)
                    bound[key] = text if len(text) <= _LONGEST_IN_PLACE else f"the {spaced(key)}"
                return ""
            case core.Show():
                to = value(step.keys["to"], bound) if "to" in step.keys else "everyone"
                return f"show {value(step.head, bound)} to {to}"
            case core.Say():
                return ""
            case _:
                assert_never(step)

    def heading(
        self, step: core.If | core.ForEach | core.Repeat | core.Chain, bound: dict[str, str]
    ) -> str:
        """What comes before its effects."""
        test, keys = self.phrasing.test, step.keys
        if isinstance(step, core.If):
            return f"if {test(step.head, bound)}"
        if isinstance(step, core.Repeat):
            limit = f" while {test(keys['while'], bound)}" if "while" in keys else ""
            return f"again and again{limit}"
        if isinstance(step, core.Chain):
            start, noun = self.phrasing.value(keys["from"], bound), spaced(step.head.text)
            bound[step.head.text] = f"that {noun}"
            often = "each time" if step.flag("again") else "the first time"
            return f"start a chain reaction at {start}, and {often} it comes to {a_or_an(noun)}"
        noun, source = spaced(step.head.text), self._source(keys["in"], bound, "of")
        bound[step.head.text] = f"that {noun}"
        where = f" where {test(keys['where'], bound)}" if "where" in keys else ""
        return f"for each {noun}{source.replace(' of the numbers from ', ' from ')}{where}"

    def _source(self, items: Node, bound: Bound, link: str = "from") -> str:
        """Nothing for a whole table: "a card" says enough."""
        whole = isinstance(items.value, str) and items.value in (*self.words.tables, "players")
        return "" if whole else f" {link} {self.phrasing.value(items, bound)}"

    def choice(self, option: Effect, bound: dict[str, str]) -> str:
        keys, picks = option.keys, picks_of(option)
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

    def _picking(self, step: core.Pick, bound: dict[str, str]) -> str:
        keys, name = step.keys, step.head.text
        counts = ("exactly", "at_least", "up_to")
        exactly, fewest, most = (k in keys and self.phrasing.value(keys[k], bound) for k in counts)
        count = exactly or (f"up to {most}" if most else "any number")
        if fewest:
            count = f"from {fewest} to {most}" if most else f"{fewest} or more"
        source = self.phrasing.value(keys["from"], bound)
        link = "of" if keys["from"].value in (*self.words.tables, "players") else "from"
        text = f"pick {count} {link} {source}"
        if not all(given.isdecimal() for given in (exactly, fewest, most) if given):
            text = f"from {source}, pick {'as many as ' * bool(exactly)}{count}"
        text += " in secret" * step.flag("secretly")
        if "where" in keys:
            test = self.phrasing.test(
                keys["where"], {**bound, keys.get("each", step.head).text: "it"}
            )
            own = re.match(r"it (?=(is|has|does)\b)", test)
            text += f", each of which {test[3:]}" if own else f", each such that {test}"
        bound[name] = "what you picked"
        return text

    def _change(self, effect: str, key: str, node: Node, bound: Bound) -> str:
        place = self.phrasing.value(Node(key, node.start), bound)
        if effect == "set" and (text := self._update(key, node, bound)):
            return text
        if effect == "change" and isinstance(node.value, dict):
            entries = node.entries.items()
            return listed([self._change(effect, f"{key}.{row}", n, bound) for row, n in entries])
        value = self.phrasing.value(node, bound)
        if effect == "change":
            less = re.fullmatch(r"-(\d+)|minus (.*)", value)
            count = self.phrasing.count_in(parse_expression(key, node.start), bound)
            if count and re.fullmatch(r"-?\d+", value):
                if less:
                    return f"take {less[1]} of {count[0]} out of {count[1]}"
                return f"add {value} of {count[0]} to {count[1]}"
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

    def _menu(self, menu: core.Menu, bound: Bound) -> str:
        options = [self._option(key, option, dict(bound)) for key, option in menu.options.items()]
        doing = [text for text in options if text]
        if len(options) - len(doing) == 1 and doing:
            return f"you may {_alternatives(doing)}"
        texts = [text or spaced(key) for text, key in zip(options, menu.options, strict=True)]
        return f"either {_alternatives(texts)}" if len(texts) > 1 else "".join(texts)

    def _option(self, name: str, option: Effect, bound: dict[str, str]) -> str:
        keys = core.sound(option).keys
        clauses = [self.choice(option, bound)] if "choose" in keys else []
        clauses += [self.effects(keys["do"], bound)] if option.node.option("do") else []
        text = _joined(clauses)
        if text and "where" in keys and "choose" not in keys:
            return f"{text} (if {self.phrasing.test(keys['where'], bound)})"
        return spaced(name) if text == _NOTHING else text

    def arguments(self, step: core.Verb) -> dict[str, Node]:
        """What a step gives its verb, defaults included, in the verb's own order."""
        verb = self.verbs[step.form.word]
        given = step.arguments(verb)
        found = {
            key: given.get(key) or node.get("default")
            for key, node in verb.section("takes").items()
        }
        return {key: node for key, node in found.items() if node}

    def shown(self, step: core.Verb, bound: Bound) -> dict[str, str]:
        verb = self.verbs[step.form.word]
        declared, given = verb.section("takes"), step.arguments(verb)
        return {
            key: self.argument(node, type_node(declared[key]).text, bound)
            for key, node in self.arguments(step).items()
        } | {key: "" for key in declared if key not in given and may_be_left_out(declared[key])}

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
            if not word and may_be_left_out(self.verbs[name].section("takes").get(blank, says)):
                text = re.sub(r" \w+ $", "", text)  # The word that leads to it goes too.
            elif nouns and not (word.isdecimal() or word == ANY_NUMBER):
                word = f"as many {nouns[-1]} as {word}"
            elif nouns:
                word = f"{word} {nouns[0] if word == '1' else nouns[-1]}"
            text = text[:-2] + a_or_an(word) if re.search(r"(^| )a $", text) else text + word
        for key, declared in self.verbs[name].section("takes").items():
            if is_formula(declared) and shown.get(key) and key not in says.text:
                lead, colon, tail = text.partition(": ")
                text = f"{lead} ({spaced(key)} {shown[key]}){colon}{tail}"
        return text

    def argument(self, node: Node, type_: str, bound: Bound) -> str:
        form, _, name = type_.partition(" of ")
        table = self.words.tables.get(name)
        if type_ == "any" and isinstance(node.value, dict) and node.value:
            holders = self.words.tables_with.get(next(iter(node.value)), [])
            table = next((t for t in holders if node.value.keys() <= t.positions.keys()), None)
            form, name = "amounts", table.name if table else ""
        if type_ == "effects" and isinstance(node.value, list):
            return self.effects(node, bound)
        if type_ == "flag formula":
            return "" if node.value is False else self.phrasing.test(node, bound)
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
