"""Show where each rule comes from, and let it unfold to its YAML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape as escape_html
from typing import NamedTuple

import yaml

from coloma.document.dumping import RulesDumper
from coloma.document.marks import MARK_KEYS, marked_entries
from coloma.document.nodes import Node
from coloma.english.words import spaced
from coloma.language.terms import Term
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Rules
from coloma.pictures.scenes import Memory
from coloma.rulebook.markup import escape, fold, folds, slug
from coloma.system.text import one_line

LABELS = {"rulebook": "Rulebook", "ruling": "Ruling", "stand-in": "Stand-in", "variant": "Variant"}
_LONGEST_TITLE = 36
_KEY = re.compile(r"^(\s*(?:- )*)([\w.]+):")


class Mark(NamedTuple):
    kind: str
    reason: str
    path: tuple[str, ...] = ()
    """The keys that lead from the rule to the marked value or step; none for the whole rule."""


@dataclass(eq=False)
class Rule:
    path: tuple[str, ...]
    title: str
    node: Node
    marks: list[Mark]
    changed: bool = False
    taught_at: list[tuple[str, str]] = field(default_factory=list)
    """The title and link target of each section that cites it."""
    listed_at: str = ""
    """The link target of the first line of a table that is about this row."""

    @property
    def kinds(self) -> list[str]:
        found = {mark.kind for mark in self.marks} | ({"variant"} if self.changed else set())
        return [kind for kind in LABELS if kind in found]


class Provenance:
    def __init__(self, rules: Rules, memory: Memory) -> None:
        self.tables, document = rules.words.tables, rules.document
        names = [n for t in self.tables.values() if not t.single for n in t.columns["name"].values]
        self._initials = {
            name.lower(): name for name in names if name[1:].isupper() and name.isalpha()
        }
        self.rules: dict[tuple[str, ...], Rule] = {}
        self.sections: dict[tuple[str, str], None] = {}
        """Those that cite a rule, in the order of the book."""
        marks = [_mark(document["source"], document)] if "source" in document else []
        changed = memory.differs("play", document["play"].plain())
        self.play = Rule(("play",), "Play", document["play"], marks, changed)
        for path, node in marked_entries(document):
            if node.option("source") != "library":
                own = node if "source" in node else document
                marks = [_mark(own["source"], own), *_inner_marks(node)]
                changed = memory.differs(path, node.plain())
                self.rules[path] = Rule(path, self._title(path, node), node, marks, changed)

    def _title(self, path: tuple[str, ...], node: Node) -> str:
        table = self.tables.get(path[0])
        if table and not table.single:
            names = table.columns["name"].values
            name = capitalised(names[table.positions[path[1]]])
            if names.count(node.option("name")) < 2:
                return name
            telling = [word for word in path[1].split("_") if word not in name.lower().split()]
            return f"{name} ({self.worded(' '.join(telling) or path[1])})"
        name = "" if table else str(node.option("name") or node.option("says", ""))
        if not name or "{" in name or len(name) > _LONGEST_TITLE:
            name = re.sub(r" (of|at|for|or)$", "", self.worded(path[-1]))
        return capitalised(name)

    def worded(self, key: str) -> str:
        return self.initialled(spaced(key))

    def initialled(self, text: str) -> str:
        """Words from ids that the game writes in capitals, such as "vp", get them back."""
        return re.sub(r"\w+", lambda word: self._initials.get(word[0], word[0]), text)

    def named(self, name: str) -> list[Rule]:
        """A verb, a definition, a group of settings and so on; or a whole table, as one rule."""
        found = [
            r for r in self.rules.values() if r.path[-1] == name and r.path[0] not in self.tables
        ]
        if (name,) in self.rules:
            return [self.rules[name,]]
        rows = [rule for rule in self.rules.values() if rule.path[0] == name]
        if found or name not in self.tables or not rows:
            return found
        node = Node({row.path[1]: row.node for row in rows}, rows[0].node.at)
        marks = [mark._replace(path=(r.path[1], *mark.path)) for r in rows for mark in r.marks]
        table = Rule((name,), capitalised(spaced(name)), node, marks, any(r.changed for r in rows))
        return [table]

    def of_rows(self, rows: Term) -> list[Rule]:
        """The rules behind a constant row, or list of rows."""
        type_, values = (rows.type.item, rows.data) if rows.type.item else (rows.type, [rows.data])
        if type_.kind != "row":
            return []
        paths = [(type_.table, self.tables[type_.table].ids[v]) for v in values if v is not None]
        return [self.rules[path] for path in paths if path in self.rules]

    def cite(self, cited: Iterable[Rule], title: str, target: str) -> None:
        self.sections[title, target] = None
        for rule in cited:
            for path, part in self.rules.items():
                if path[: len(rule.path)] == rule.path:
                    part.taught_at.append((title, target))

    def anchor(self, table: str, row: str, page: str) -> str:
        """What to put on a row's line in a table, so that search can lead there."""
        rule, anchor = self.rules.get((table, row)), slug(f"row-{table}-{row}")
        if not rule or rule.listed_at:
            return ""
        rule.listed_at = f"{page}#{anchor}"
        return f'<span id="{anchor}"></span>'

    def folds(self, rules: Iterable[Rule]) -> str:
        return folds(map(_fold, dict.fromkeys(rules)))


def chips(kinds: Iterable[str]) -> str:
    return " ".join(f'<span class="mark {kind}">{LABELS[kind]}</span>' for kind in kinds)


def _mark(source: Node, holder: Node, path: tuple[str, ...] = ()) -> Mark:
    if isinstance(source.value, dict):
        [(kind, reason), *_] = source.value.items()
        return Mark(kind, reason.text, path)
    return Mark(source.text, str(holder.option("reason", "")), path)


def _inner_marks(entry: Node) -> Iterator[Mark]:
    for key, source in entry.section("sources").items():
        yield _mark(source, source, tuple(key.split(".")))
    yield from _step_marks(entry, ())


def _step_marks(node: Node, path: tuple[str, ...]) -> Iterator[Mark]:
    for key, child in node.children().items():
        if key not in MARK_KEYS:
            if str(child.option("source")) in LABELS:
                yield _mark(child["source"], child, (*path, key))
            yield from _step_marks(child, (*path, key))


def _fold(rule: Rule) -> str:
    reasons = dict.fromkeys((mark.kind, mark.reason) for mark in rule.marks if mark.reason)
    notes = "".join(
        f"<p>{chips([kind])} {escape(reason)}</p>" for kind, reason in reasons if kind != "variant"
    )
    summary = f"<span>{escape(rule.title)}</span> {chips(rule.kinds)}"
    return fold(summary, notes + code(rule.path[-1], rule.node))


def code(name: str, node: Node) -> str:
    """The merged YAML, as one line of HTML that Markdown leaves alone."""
    data = {name: node.plain()}
    text = yaml.dump(
        data,
        Dumper=RulesDumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=76,
    )
    lines = [escape_html(one_line(line), quote=False) for line in text.splitlines()]
    body = "&#10;".join(_KEY.sub(r"\1<b>\2</b>:", line) for line in lines)
    return f"<pre><code>{body}</code></pre>"
