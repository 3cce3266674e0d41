"""Keep the base game's free prose out of a variant's book, where it states what was changed.

Chapters follow a variant through their blanks. Reasons, claims and examples have none, so a
sentence of theirs is withheld if it names a removed row, or gives the old number of a value that
its rule depends on.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from coloma.document.errors import Fault
from coloma.document.nodes import Node
from coloma.english.words import spaced
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Rules

Path = tuple[str, ...]

_NOT_RULES = ("rulebook", "examples", "testing", "lab", "display", "invariants", "variants")
_PROSE = ("reason", "ruling", "about", "name", "says", "because", "label", "source", "sources")
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = re.compile(rf"(?<!\w)(\d+|{'|'.join(_SPELT[2:])})(?!\w)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_WITHHELD = "Its reason was written for the base game's values."


def withhold_outdated(base: Rules, varied: Rules) -> list[Fault]:
    """Rewrites both documents alike, so that no rule seems changed by it. Gives what is left."""
    changes = _Changes(base, varied)
    for path, node in _prose(varied.document, ()):
        old = base.document.find(path)
        if not (old and old.value == node.value and changes.outdate(node.value, path)):
            continue
        if path[-1] == "name" and path[0] in varied.words.tables:
            cause = f"The name '{node.value}' may state an old value. The variant can rename it."
            changes.left.append(Fault(node.at, cause))
            continue
        sentences = _SENTENCE_END.split(node.value.strip())
        kept = " ".join(text for text in sentences if not changes.outdate(text, path))
        old.value = node.value = kept or _instead(path, changes)
    for rules in (base, varied):
        for claim in rules.invariants:
            claim.says = rules.document["invariants"][claim.name].option("says", claim.says)
    return changes.left


def _instead(path: Path, changes: _Changes) -> str:
    if path[-1] in ("reason", "ruling"):
        return _WITHHELD
    title = capitalised(spaced(path[-2]))
    if path[-1] == "about":
        return ""
    return "Untitled" if changes.outdate(title, path) else title


def _prose(node: Node, path: Path) -> Iterator[tuple[Path, Node]]:
    for key, child in node.children().items():
        here = (*path, key)
        if not isinstance(child.value, str):
            if here != ("rulebook",) and child.option("source") != "library":
                yield from _prose(child, here)
        elif (
            key in ("reason", "ruling")
            or (len(path) == 2 and key in ("about", "name"))
            or (key == "says" and path[0] == "invariants")
        ):
            yield here, child


class _Changes:
    def __init__(self, base: Rules, varied: Rules) -> None:
        self.document, self.left = varied.document, list[Fault]()
        self._numbers: dict[int, set[str]] = {}
        """For each old number, the names of what had it."""
        for key, section in base.document.entries.items():
            if key not in _NOT_RULES:
                self._compare(section, varied.document.get(key), (key,))
        present = {name for rows in _names(varied).values() for name in rows.values()}
        gone = {name for rows in _names(base).values() for name in rows.values()} - present
        names = "|".join(re.escape(name) for name in sorted(gone) if len(name) > 2)
        self._gone = re.compile(rf"(?<!\w)({names})s?(?!\w)") if names else None
        self._named = self.document.section("verbs") | self.document.section("definitions")
        self._words: dict[Path, set[str]] = {}

    def _compare(self, old: Node, new: Node | None, path: Path) -> None:
        if new is None or old.same_as(new) or path[-1] in _PROSE:
            return
        if isinstance(old.value, dict) and isinstance(new.value, dict):
            for key, child in old.value.items():
                self._compare(child, new.get(key), (*path, key))
            return
        for number in _numbers_in(old) - _numbers_in(new):
            self._numbers.setdefault(number, set()).update(path[1:3] or path)

    def outdate(self, text: str, path: Path) -> bool:
        if self._gone and self._gone.search(text):
            return True
        owners = [
            self._numbers[n]
            for n in _numbers_in(Node(text, self.document.at))
            if n in self._numbers
        ]
        said = set(re.findall(r"\w+", text.lower()))
        return any(names & (said | self._depends_on(path[:2])) for names in owners)

    def _depends_on(self, entry: Path) -> set[str]:
        """Every word in the entry, and in the verbs and definitions that it leads to."""
        if entry not in self._words:
            words = self._words[entry] = set(entry)
            is_setting = entry[0] in self.document.section("settings")
            pending = [self.document.find(entry[:1] if is_setting else entry)]
            if entry[0] == "examples" and pending[0] and "does" not in pending[0]:
                pending.append(self.document["play"])
            for node in pending:
                new = set(re.findall(r"\w+", str(node and node.plain()))) - words
                words |= new
                pending += [self._named[word] for word in new if word in self._named]
        return self._words[entry]


def _names(rules: Rules) -> dict[str, dict[str, str]]:
    """By table and id."""
    tables = [table for table in rules.words.tables.values() if not table.single]
    return {t.name: dict(zip(t.ids, t.columns["name"].values, strict=True)) for t in tables}


def _numbers_in(node: Node) -> Counter[int]:
    found = (word.lower() for word in _NUMBER.findall(str(node.plain())) if len(word) < 12)
    return Counter(int(word) if word.isdecimal() else _SPELT.index(word) for word in found)


def recast(example: Node, base: Rules, varied: Rules) -> Iterator[Node]:
    """The example with other rows in the place of a removed one that it only uses as a prop."""
    now = _names(varied)
    for table, rows in _names(base).items():
        for key in (key for key in rows if key not in now.get(table, rows)):
            mention = re.compile(rf"(?<!\w)({re.escape(key)}|{re.escape(rows[key])})(?!\w)")
            if mention.search(str(example.plain())):
                about_it = mention.search(f"{example.option('name')} {example.option('about')}")
                for other, name in () if about_it else now[table].items():
                    yield _replaced(example, mention, {key: other, rows[key]: name})
                return


def _replaced(node: Node, mention: re.Pattern[str], words: dict[str, str]) -> Node:
    def swapped(text: str) -> str:
        return mention.sub(lambda found: words[found[0]], text)

    value = node.value
    if isinstance(value, dict):
        value = {swapped(key): _replaced(child, mention, words) for key, child in value.items()}
    elif isinstance(value, list):
        value = [_replaced(child, mention, words) for child in value]
    return Node(swapped(value) if isinstance(value, str) else value, node.at, node.key_at)
