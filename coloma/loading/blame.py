"""Point a fault at what its author must change: the word in the line, the line in the variant."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from coloma.document.errors import Fault, Location, unknown
from coloma.document.nodes import Node
from coloma.document.overlay import Change
from coloma.document.texts import SourceLines
from coloma.language.effects import CORE_EFFECTS

_CHANGES_WEIGHED = 2_000
_COMMONPLACE = {*CORE_EFFECTS, "at", "do", "does", "in", "is", "me", "source", "then", "verbs"}


def sharpened(fault: Fault, sources: SourceLines) -> Fault:
    """Move from the start of an expression to the name in it that is not known."""
    at = fault.at
    lines = sources[at.file][at.line - 1 : at.line + 20] if fault.name else []
    if not (fault.name and lines):
        return fault
    name, start = re.compile(rf"(?<!\w){re.escape(fault.name)}(?!\w)"), at.column - 1
    for offset, line in enumerate(lines if lines[0][start:].startswith((">", "|")) else lines[:1]):
        if found := name.search(line, 0 if offset else start):
            return fault.moved(at._replace(line=at.line + offset, column=found.start() + 1))
    return fault


def blamed(
    faults: Sequence[Fault], document: Node, changes: Sequence[Change], old: Collection[Location]
) -> list[Fault]:
    """Put each fault that is not one of the game's `old` ones into the variant that caused it."""
    files = {change.at.file for change in changes}
    removals = {change.path[-1]: change for change in changes if change.removes}
    result, suspects = [], _Suspects(document, changes[-_CHANGES_WEIGHED:])
    uses: dict[Change, list[Fault]] = {}
    for fault in faults:
        at, removal = fault.at, removals.get(fault.name) if fault.name else None
        if not changes or Location(*at[:3]) in old:
            result.append(fault)
        elif removal and at.file in files:
            hint = f" It is removed at {removal.at}."
            result.append(unknown(at, fault.problem, removal.path[-1], hint=hint))
        elif removal:
            uses.setdefault(removal, []).append(fault)
        elif at.file in files:
            result.append(fault)
        else:
            place = at.via if at.via and at.via.file in files else suspects.likeliest(fault)
            result.append(fault.moved(place, f"This breaks the rule at {at}: "))
    for removal, users in uses.items():
        places = list(dict.fromkeys(str(fault.at) for fault in users))
        more = f" and in {len(places) - 3} more places" if len(places) > 3 else ""
        cause = f"'{removal.path[-1]}' is removed here, but is still used at"
        result.append(Fault(removal.at, f"{cause} {', '.join(places[:3])}{more}."))
    return sorted(result, key=lambda fault: fault.at[:3])


class _Suspects:
    """Finds the change that has most words in common with a broken rule."""

    def __init__(self, document: Node, changes: Sequence[Change]) -> None:
        self.document, self.changes = document, changes
        self._clues: dict[Change, tuple[set[str], set[str]]] = {}
        self._entries: dict[Location, tuple[tuple[str, ...], Node, Node]] = {}

    def likeliest(self, fault: Fault) -> Location:
        if not self._clues:
            self._index()
        nothing = Node("", fault.at)
        path, entry, node = self._entries.get(Location(*fault.at[:3]), ((), nothing, nothing))
        near, around = _words(fault.cause, node.plain(), *path), _words(entry.plain())

        def likeness(change: Change) -> int:
            keys, lost = self._clues[change]
            inside = len(path) > 1 and change.path[:2] == path[:2]
            return 3 * inside + 2 * len((keys | lost) & near) + len(keys & around)

        best = max(reversed(self.changes), key=likeness)
        return best.at if likeness(best) or len(self.changes) == 1 else best.variant.start

    def _index(self) -> None:
        for change in self.changes:
            lost = _words(change.old.plain()) if change.old else set()
            self._clues[change] = _words(*change.path), lost
        for name, section in self.document.entries.items():
            groups = section.children().items() if name == "state" else [("", section)]
            for owner, group in groups:
                for key, entry in group.children().items():
                    path = (name, owner, key) if owner else (name, key)
                    for node in entry.walk():
                        self._entries[node.at] = self._entries[node.start] = path, entry, node


def _words(*values: object) -> set[str]:
    text = " ".join(str(value)[:2000] for value in values)
    return set(re.findall(r"[^\W\d]\w*", text)) - _COMMONPLACE
