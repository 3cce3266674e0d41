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
from coloma.language.hooks import modifications, verb_bodies
from coloma.language.tables import type_node
from coloma.language.vocabulary import Vocabulary

Size = Counter[str]
"""The parts under "", and under a verb's parameter how often those effects are run."""

_NAME = re.compile(r"[^\W\d]\w*")
_SIGN = re.compile(r"[-+*%<>(\[,]|\b(?:and|or|if|not)\b")
_BLANK = re.compile(r"\{([^{}]*)\}")
_PROSE = {"about", "ask", "because", "decline", "label", "others_hear", "reason", "say", "source"}


def check_growth(words: Vocabulary) -> None:
    document = words.document
    growth = _Growth(document)
    roots = [document["play"]]
    for table in words.tables.values():
        roots += [cell for column in table.columns.values() if column.runs for cell in column.cells]
    total = 0
    for root in dict.fromkeys(roots):
        total += _within(growth.size(root, 0)[""], limits.RULE_PARTS, root)
        _within(total, limits.EXPANDED_PARTS, root)
    for section in ("verbs", "definitions"):
        for name in document.section(section):
            growth.entry(section, name, 0)


def _within(parts: int, most: int, node: Node) -> int:
    if parts > most:
        cause = f"With verbs and definitions written out, this makes more than {most:,} parts."
        raise error(node.start, cause)
    return parts


class _Growth:
    def __init__(self, document: Node) -> None:
        self.verbs, self.definitions = document.section("verbs"), document.section("definitions")
        self._sizes: dict[tuple[str, str], Size] = {}
        self._bodies = {"verbs": verb_bodies(document), "definitions": modifications(document)}
        for name, node in self.definitions.items():
            self._bodies["definitions"][name] += filter(None, (node["is"], node.get("unless")))

    def entry(self, section: str, name: str, depth: int) -> Size:
        if (section, name) not in self._sizes:
            # A circle counts for nothing: the checker will report it.
            self._sizes[section, name] = size = Size()
            for body in self._bodies[section][name]:
                size.update(self.size(body, depth + 1))
                _within(size.total(), limits.RULE_PARTS, body)
        return self._sizes[section, name]

    def size(self, node: Node, depth: int) -> Size:
        size, value = Size({"": 1}), node.value
        if depth > 4 * limits.NESTING:
            return size
        if isinstance(value, str):
            # Reading an expression is work, even if it then folds to one number.
            size[""] += len(_SIGN.findall(value[: limits.EXPRESSION_CHARACTERS]))
            if value in self.verbs:
                size[""] += self.entry("verbs", value, depth + 1)[""]
            for name in _NAME.findall(value[: limits.EXPRESSION_CHARACTERS]):
                if name in self.definitions:
                    size[""] += self.entry("definitions", name, depth + 1)[""]
        elif isinstance(value, list):
            for item in value:
                size.update(self._step(item, depth + 1))
        elif isinstance(value, dict):
            for key, child in value.items():
                size.update(self._entry_of_step(key, child, depth))
        return size

    def _entry_of_step(self, key: str, node: Node, depth: int) -> Size:
        """Of prose, only what stands in braces counts."""
        if key not in _PROSE:
            return self.size(node, depth + 1)
        size = Size()
        for blank in _BLANK.findall(node.value) if isinstance(node.value, str) else ():
            size.update(self.size(Node(blank, node.at), depth + 1))
        return size

    def _step(self, step: Node, depth: int) -> Size:
        keys = step.value if isinstance(step.value, dict) else {}
        if "run" in keys:
            return self.size(step, depth) + Size([str(keys["run"].value)])
        name = next((key for key in keys if key in self.verbs), None)
        if name is None:
            return self.size(step, depth)
        verb, takes = self.entry("verbs", name, depth + 1), self.verbs[name].section("takes")
        size = Size({"": verb[""]})
        for key in keys:
            parameter = next(iter(takes), "") if key == name else key
            given, times = self._entry_of_step(key, keys[key], depth), 1
            if parameter in takes and type_node(takes[parameter]).value == "effects":
                times = verb[parameter]
                given.update([keys[key].value] if isinstance(keys[key].value, str) else [])
            size.update({part: count * times for part, count in given.items()})
        return size
