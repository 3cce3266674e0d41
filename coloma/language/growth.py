"""Refuse rules that would be too large once written out, without writing them out.

Forty verbs that each use the next twice are a million million steps. The checker counts as it
goes too, but takes seconds to reach the limit.
"""

from __future__ import annotations

import re
from collections import Counter

from coloma.document import limits
from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language.effects import Run, Verb
from coloma.language.hooks import modifications, verb_bodies
from coloma.language.parser import Parser
from coloma.language.tree import Effect, Faulty
from coloma.language.vocabulary import Vocabulary

Size = Counter[str]
"""The parts under "", and under a verb's parameter how often those effects are run."""

_NAME = re.compile(r"[^\W\d]\w*")
_SIGN = re.compile(r"[-+*%<>(\[,]|\b(?:and|or|if|not)\b")
_BLANK = re.compile(r"\{([^{}]*)\}")
_DEEPEST = 2 * limits.NESTING


def check_growth(words: Vocabulary, parser: Parser) -> None:
    document = words.document
    growth = _Growth(document, parser)
    roots = {document["play"]: False}
    for table in words.tables.values():
        for column in table.columns.values():
            roots |= dict.fromkeys(column.cells if column.runs else (), column.formula)
    total = 0
    for root, is_formula in roots.items():
        parts = growth.value(root, 0) if is_formula else growth.steps(root, 0)[""]
        total += _within(parts, limits.RULE_PARTS, root)
        _within(total, limits.EXPANDED_PARTS, root)
    for name in growth.verbs:
        growth.verb(name, 0)
    for name in growth.definitions:
        growth.definition(name, 0)


def _within(parts: int, most: int, node: Node) -> int:
    if parts > most:
        cause = f"With verbs and definitions written out, this makes more than {most:,} parts."
        raise error(node.start, cause)
    return parts


class _Growth:
    """A circle counts for nothing, and nor does what lies too deep: the checker reports both."""

    def __init__(self, document: Node, parser: Parser) -> None:
        self.verbs, self.definitions = document.section("verbs"), document.section("definitions")
        self._parser, self._bodies = parser, verb_bodies(document)
        self._modifications = modifications(document)
        self._verb_sizes: dict[str, Size] = {}
        self._parts: dict[str, int] = {}

    def verb(self, name: str, depth: int) -> Size:
        if name not in self._verb_sizes:
            self._verb_sizes[name] = size = Size()
            for body in self._bodies[name]:
                size.update(self.steps(body, depth + 1))
                _within(size.total(), limits.RULE_PARTS, body)
        return self._verb_sizes[name]

    def definition(self, name: str, depth: int) -> int:
        if name not in self._parts:
            self._parts[name], node = 0, self.definitions[name]
            for body in filter(None, (*self._modifications[name], node["is"], node.get("unless"))):
                parts = self._parts[name] + self.value(body, depth + 1)
                self._parts[name] = _within(parts, limits.RULE_PARTS, body)
        return self._parts[name]

    def value(self, node: Node, depth: int) -> int:
        if depth > _DEEPEST:
            return 1
        if not isinstance(node.value, str):
            return 1 + sum(self.value(child, depth + 1) for child in node.children().values())
        # Reading an expression is work, even if it then folds to one number.
        text = node.value[: limits.EXPRESSION_CHARACTERS]
        named = [name for name in _NAME.findall(text) if name in self.definitions]
        return 1 + len(_SIGN.findall(text)) + sum(self.definition(n, depth + 1) for n in named)

    def steps(self, node: Node, depth: int) -> Size:
        size = Size({"": 1})
        if isinstance(node.value, str):  # Effects that a verb passes on.
            size[node.value] += 1
        elif depth <= _DEEPEST:
            for effect in self._parser.sequence(node).effects:
                size.update(self._effect(effect, depth + 1))
        return size

    def _effect(self, effect: Effect, depth: int) -> Size:
        size, word = Size({"": 1}), effect.form.word
        if isinstance(effect, Faulty):
            return size
        if isinstance(effect, Run):
            size[str(effect.head.value)] += 1
        runs = self.verb(word, depth) if isinstance(effect, Verb) else None
        size[""] += runs[""] if runs else 0
        for option in effect.options.values():
            size.update(self._effect(option, depth + 1))
        for name, node in effect.keys.items():
            holds = effect.form.keys[name].holds
            if holds == "steps":
                first = self.verbs[word].section("takes") if runs and name == word else [name]
                times = 1 if runs is None else runs[next(iter(first))]
                size.update({part: n * times for part, n in self.steps(node, depth).items()})
            elif holds == "text":  # Only what stands in braces counts.
                blanks = _BLANK.findall(node.value) if isinstance(node.value, str) else ()
                size[""] += sum(self.value(Node(blank, node.at), depth) for blank in blanks)
            elif holds != "options":
                size[""] += self.value(node, depth)
        return size
