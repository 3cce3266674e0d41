"""Things that are allowed, but are seldom what their author meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from coloma.spec import files
from coloma.spec.errors import Fault, near_miss
from coloma.spec.nodes import Node
from coloma.spec.overlay import Change
from coloma.spec.rules import Rules


def unused_verbs(rules: Rules) -> Iterator[Fault]:
    """A verb that only lays the table for examples is in use too."""
    in_tests = _mentions(rules.document.get("testing"))
    for name, verb in rules.unused_verbs.items():
        if name not in in_tests and verb.at.file != str(files.LIBRARY):
            yield Fault(verb.start, f"The verb '{name}' is never used.")


def misspelt_ids(rules: Rules, changes: Sequence[Change]) -> Iterator[Fault]:
    """A variant that misspells the id of what it would change adds an entry instead."""
    document = rules.document
    sections = {"definitions", *(n for n, table in rules.words.tables.items() if not table.single)}
    added = [c for c in changes if len(c.path) == 2 and c.path[0] in sections and c.old is None]
    mentions = _mentions(document) if added else Counter()
    for change in added[:200]:
        section, key = change.path
        entries = document.section(section)
        if key not in entries or mentions[key] > 1 or "name" in entries[key]:
            continue
        # Whoever adds a row on purpose, beside rows that have names, gives it one.
        others = [
            other
            for other, entry in entries.items()
            if entry.at.file != change.at.file and (section == "definitions" or "name" in entry)
        ]
        if meant := near_miss(key, others, 0.8):
            cause = f"This adds '{key}' to {section}. Did you mean to change '{meant}'?"
            yield Fault(change.at, cause)


def _mentions(node: Node | None) -> Counter[str]:
    return Counter(re.findall(r"\w+", str(node.plain())) if node else ())
