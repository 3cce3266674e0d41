"""The small changes that `coloma test --mutate` makes to a game's document, one at a time."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from coloma.document.errors import Location
from coloma.document.files import LIBRARY
from coloma.document.marks import kind_of_mark, mark_of
from coloma.document.nodes import Node
from coloma.language import effects
from coloma.language.tables import COMMON_COLUMNS, type_node
from coloma.language.tree import Effect
from coloma.language.types import TEXT, list_of
from coloma.loading.origin import Rules

Path = tuple[str | int, ...]

_PROSE = ("source", "sources", "reason", "about", "name", "names", "says")
_SPOKEN = ("label", "ask", "because", "up_to")
_NAMING = ("let", "choose", "chance")
"""Later effects need the name that these bind, so they cannot be dropped."""
_SWAPS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
_SWAPS |= {"in": "not in", "not in": "in", "is": "is not", "is not": "is"}
_TOKEN = re.compile(
    r"""'[^']*'|"[^"]*"|\bfor \w+ in\b|([<>=!]=|[<>]|\b(?:not in|is not|in|is|\d+)\b)"""
)
_WORD = re.compile(r"\w+")
_LONGEST_LABEL = 70


class Mutant(NamedTuple):
    rule: str
    """The entry that it lies in, such as `verbs.pay`."""
    change: str
    """With `rule`, this names the mutant wherever in its file the rule moves."""
    mark: str
    at: Location
    path: Path
    value: Any
    """What is written instead; None drops it."""

    def applied_to(self, node: Node, depth: int = 0) -> Node:
        """A changed copy. All that is not on the path is shared."""
        if depth == len(self.path):
            return Node(self.value, node.at, node.key_at)
        children, key = node.value.copy(), self.path[depth]
        if self.value is None and depth == len(self.path) - 1:
            del children[key]
        else:
            children[key] = self.applied_to(children[key], depth + 1)
        return Node(children, node.at, node.key_at)


class _Change(NamedTuple):
    path: Path
    value: Any
    label: str


def mutants_of(rules: Rules) -> list[Mutant]:
    document, seen, mutants = rules.document, Counter[tuple[str, str]](), []
    settings = document.section("settings")
    for path, value, label in _Finder(rules).changes():
        whole = path[0] in ("play", "players", "result", *settings)
        rule = ".".join(map(str, path[: 1 if whole else 2]))
        at = nodes_along(document, path)[-1].start
        if at.file != str(LIBRARY):
            seen[rule, label] += 1
            change = label if seen[rule, label] == 1 else f"{label} ({seen[rule, label]})"
            keys = [str(key + 1) if isinstance(key, int) else key for key in path]
            mark = kind_of_mark(mark_of(document, document, keys))
            mutants.append(Mutant(rule, change, mark, at, path, value))
    return sorted(mutants, key=lambda mutant: mutant.at[:3])


def nodes_along(document: Node, path: Path) -> list[Node]:
    nodes = [document]
    for key in path:
        nodes.append(nodes[-1].value[key])
    return nodes


def words_in(node: Node) -> set[str]:
    """The names that some rules use, leaving out what is only said or shown."""
    if isinstance(node.value, list):
        return set().union(*map(words_in, node.value))
    if not isinstance(node.value, dict):
        return set(_WORD.findall(str(node.value)))
    used = {k: n for k, n in node.value.items() if k not in (*_PROSE, *_SPOKEN, "say")}
    return set(_WORD.findall(" ".join(used))).union(*map(words_in, used.values()))


class _Finder:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.document = rules, rules.document
        self.verbs = self.document.section("verbs")

    def changes(self) -> Iterator[_Change]:
        document = self.document
        yield from self._effects(document["play"], ("play",))
        for section in ("players", "result"):
            yield from self._value(document[section], (section,), "")
        for section in ("verbs", "reactions"):
            for name, node in document.section(section).items():
                yield from self._effects(node["does"], (section, name, "does"))
                for key, declared in node.section("takes").items():
                    yield from self._default(declared, (section, name, "takes", key))
        used = self._used_in_play()
        for section in ("definitions", "modifiers"):
            for name, node in document.section(section).items():
                if section == "modifiers" or name in used:
                    yield from self._value(node, (section, name), "")
        for owner, group in document.section("state").items():
            for name, node in group.entries.items():
                if "start" in node:
                    yield from self._value(node["start"], ("state", owner, name, "start"), name)
        for name, table in self.rules.words.tables.items():
            rows = {(name, key): row for key, row in document.section(name).items()}
            for key, column in table.columns.items():
                if column.generated or (key in COMMON_COLUMNS and not table.single):
                    continue
                shape = ("settings", name) if table.single else ("tables", name, "columns")
                yield from self._default(column.declared, (*shape, key))
                for path, row in [((name,), document.get(name))] if table.single else rows.items():
                    if row and key in row:
                        yield from self._typed(row[key], (*path, key), column.declared)

    def _used_in_play(self) -> set[str]:
        """A definition that only words a sentence, a panel or an invariant is not a rule."""
        document, definitions = self.document, self.document.section("definitions")
        sections = ("play", "result", "verbs", "reactions", "state", "tables", "settings")
        roots = [document[s] for s in (*sections, *self.rules.words.tables) if s in document]
        roots += [modifier["is"] for modifier in document.section("modifiers").values()]
        used = set[str]()
        for root in roots:
            for name in (words_in(root) & definitions.keys()) - used:
                used.add(name)
                roots.append(definitions[name])
        return used

    def _default(self, declared: Node, path: Path) -> Iterator[_Change]:
        if "default" in declared:
            yield from self._typed(declared["default"], (*path, "default"), declared, str(path[-1]))

    def _typed(self, node: Node, path: Path, declared: Node, key: str = "") -> Iterator[_Change]:
        type_ = type_node(declared).text
        if type_ == "effects":
            yield from self._effects(node, path)
        elif "text" not in type_.split() and type_ != "list of texts":
            yield from self._value(node, path, key or str(path[-1]))

    def _value(self, node: Node, path: Path, key: str) -> Iterator[_Change]:
        if isinstance(node.value, dict):
            for name, child in node.value.items():
                if name not in (*_PROSE, "takes") or path[-1] in ("set", "change", "let"):
                    yield from self._value(child, (*path, name), f"{key} {name}".strip())
        elif isinstance(node.value, list):
            for place, child in enumerate(node.value):
                yield from self._value(child, (*path, place), f"{key}.{place + 1}")
        elif type(node.value) is int:
            yield _Change(path, node.value + 1, f"{key} {node.value} -> {node.value + 1}")
        elif isinstance(node.value, str):
            yield from _in_expression(" ".join(node.value.split()), path)

    def _effects(self, block: Node, path: Path) -> Iterator[_Change]:
        listed = self.rules.parser.sequence(block).effects if isinstance(block.value, list) else ()
        for place, step in enumerate(listed):
            if not self._only_narrates(step):
                yield from self._dropped(step, (*path, place))
                yield from self._inside(step, (*path, place))

    def _only_narrates(self, step: Effect) -> bool:
        blocks = list(step.blocks.values())
        if isinstance(step, effects.Verb) and not step.keys:
            verb = self.verbs[step.form.word]
            if verb.section("takes"):
                return False
            blocks = [self.rules.parser.sequence(verb["does"])]
        elif not isinstance(step, effects.If | effects.ForEach | effects.As):
            return isinstance(step, effects.Say)
        return all(self._only_narrates(inner) for block in blocks for inner in block.effects)

    def _dropped(self, step: Effect, path: Path) -> Iterator[_Change]:
        """What a step holds is dropped one by one."""
        word = step.form.word
        holds_steps = any(step.form.keys[key].holds in ("steps", "options") for key in step.keys)
        if isinstance(step, effects.Set | effects.Change):
            for key in (places := step.head.entries):
                part = (word, key) if len(places) > 1 else ()
                yield _Change((*path, *part), None, f"drop {word} {key}")
        elif isinstance(step, effects.Require) and _several(step.head):
            for place, condition in enumerate(step.head.items):
                yield _Change((*path, word, place), None, _drop(f"require {condition.plain()}"))
        elif word not in _NAMING and not holds_steps:
            shown = [_brief(n.plain()) for key, n in step.keys.items() if key not in _SPOKEN]
            yield _Change(path, None, _drop(" ".join([word, *shown])))

    def _inside(self, step: Effect, path: Path) -> Iterator[_Change]:
        for name, node in step.keys.items():
            key, here = step.form.keys[name], (*path, name)
            if key.holds == "options":
                for option_name, option in step.options.items():
                    yield from self._inside(option, (*here, option_name))
            elif key.holds == "steps":
                yield from self._effects(node, here)
            elif (
                key.holds != "text" and key.type != list_of(TEXT) and (key.type or name != "up_to")
            ):
                yield from self._value(node, here, name)


def _several(node: Node) -> bool:
    return isinstance(node.value, list) and len(node.value) > 1


def _in_expression(text: str, path: Path) -> Iterator[_Change]:
    for found in _TOKEN.finditer(text):
        if old := found[1]:
            new = _SWAPS.get(old) or str(int(old) + 1)
            before, after = text[: found.start()], text[found.end() :]
            # The neighbouring words say which one is meant.
            left = " ".join(before.split(" ")[-2 if old in _SWAPS else -3 :])
            right = " ".join(after.split(" ")[: 2 if old in _SWAPS else 1 if left else 3])
            yield _Change(path, before + new + after, f"{left}{old}{right} -> {new}")


def _brief(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key} {_brief(inner)}" for key, inner in value.items())
    return " ".join(map(_brief, value)) if isinstance(value, list) else str(value)


def _drop(effect: str) -> str:
    return f"drop {' '.join(effect.split())}"[:_LONGEST_LABEL].strip()
