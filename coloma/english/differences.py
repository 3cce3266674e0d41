"""What a variant changes, in the game's own terms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from coloma.document.errors import Location, RulesError
from coloma.document.marks import MARK_KEYS
from coloma.document.merge import ANNEXES
from coloma.document.nodes import Node
from coloma.english.effects import EffectPhrases
from coloma.english.words import spaced
from coloma.language.effects import BLOCK_KEYS
from coloma.language.rules import CheckedRules
from coloma.language.tables import Column, Table, type_node
from coloma.language.types import EFFECTS, NUMBER, TEXT, list_of
from coloma.language.vocabulary import capitalised, listed

Path = tuple[str, ...]
_KINDS = {
    "verbs": "verb",
    "definitions": "definition",
    "modifiers": "modifier",
    "reactions": "reaction",
    "invariants": "invariant",
    "display": "panel",
    "tables": "table",
    "settings": "settings",
}
_BLOCKS = ("play", "does", *BLOCK_KEYS)


class Difference(NamedTuple):
    path: Path
    subject: str
    """The component or rule: "Event 4"."""
    aspect: str
    """The part of it, or nothing if that is plain."""
    before: str | None
    """None if it was added."""
    after: str | None
    """None if it was removed."""
    at: Location

    def __str__(self) -> str:
        what = ", ".join(filter(None, (self.subject, self.aspect)))
        if self.before is not None and self.after is not None:
            return f"{what}: {self.before} → {self.after}"
        done, text = ("added", self.after) if self.before is None else ("removed", self.before)
        return f"{what}: {done}" + (f" ({text})" if text else "")


def differences(base: CheckedRules, varied: CheckedRules) -> list[Difference]:
    """Components first, then the rules that use them. Marks, annexes and tests are left out."""
    comparison = _Comparison(_Side(base), _Side(varied))
    return [*comparison.components(), *comparison.rules()]


class _Side:
    """Puts the values of one of the two games into words."""

    def __init__(self, rules: CheckedRules) -> None:
        self.rules, self.document, self.tables = rules, rules.document, rules.words.tables
        self.english = EffectPhrases(rules.words, rules.parser)

    def effects(self, steps: list[Node]) -> str:
        with suppress(RulesError):
            text = self.english.effects(Node(steps, self.document.at))
            if text != "do nothing" or not steps:
                return text
        return ", ".join(_written(step).removeprefix("{").removesuffix("}") for step in steps)

    def value(self, table: Table, key: str, row: int) -> Any:
        """What is compared: neither the order of links nor the position of a row counts."""
        column = table.columns[key]
        if column.runs:
            return repr(column.cells[row].plain())
        value = self.rules.words.plain(column.values[row], column.type)
        if isinstance(value, dict):
            return {name: count for name, count in value.items() if count}
        return sorted(value) if column.declared.option("both_ways") else value

    def cell(self, table: Table, key: str, row: int) -> str:
        column = table.columns[key]
        if column.type == EFFECTS:
            return self.effects(column.cells[row].items)
        if column.formula:
            return self._formula(column, column.cells[row])
        if column.type == list_of(NUMBER):
            return ", ".join(map(str, column.values[row])) or "none"
        return self.rules.words.show(column.values[row], column.type) or "none"

    def _formula(self, column: Column, cell: Node) -> str:
        if column.type.kind == "amounts" and isinstance(cell.value, dict):
            row = [cell.option(name, 0) for name in self.tables[column.type.table].ids]
            if all(type(count) is int for count in row):
                return self.rules.words.show(row, column.type)
        return self._spelt_out(cell)

    def _spelt_out(self, expression: Node) -> str:
        with suppress(RulesError):
            return self.english.value(expression)
        return _written(expression)

    def some(self, amounts: dict[str, int], names: list[str], table: str) -> str:
        rows, counted = self.tables[table].positions, self.rules.words.counted
        parts = [counted(amounts.get(n, 0), table, rows[n]) for n in names if n in rows]
        return listed(parts) or "nothing"

    def row(self, table: Table, row: int) -> str:
        """Everything that is written for a row."""
        return "; ".join(
            f"{spaced(key)}: {self.cell(table, key, row)}"
            for key, column in table.columns.items()
            if not column.generated and column.cells[row] is not column.default
        )

    def entry(self, section: str, node: Node) -> str:
        if section in ("verbs", "reactions"):
            when = [f"{key} {spaced(node[key].text)}" for key in ("before", "after") if key in node]
            return ", ".join([*when, self.effects(node["does"].items)])
        if section == "modifiers":
            return f"{spaced(node['of'].text)} is {_written(node['is'])}"
        if section == "invariants":
            return _written(node.get("says") or node["holds"])
        if section == "state":
            return spaced(type_node(node).text)
        return self._spelt_out(node["is"]) if section == "definitions" else ""


class _Comparison:
    def __init__(self, old: _Side, new: _Side) -> None:
        self.old, self.new = old, new

    def components(self) -> Iterator[Difference]:
        for name, table in self.new.tables.items():
            was = self.old.tables.get(name)
            if was and was.single != table.single:
                was = None
            old, new = was.positions if was else {}, table.positions
            for row_id in new | old:
                # That a grid changed size is said once, not for each of its cells.
                if not table.generated or (row_id in old and row_id in new):
                    yield from self._row(was, table, row_id)

    def _row(self, was: Table | None, table: Table, row_id: str) -> Iterator[Difference]:
        path = (table.name,) if table.single else (table.name, row_id)
        entry = self.new.document.find(path) or self.old.document.find(path)
        at = entry.start if entry else table.at
        if was is None or row_id not in was.positions:
            row = table.positions[row_id]
            yield Difference(path, _placed(table, row), "", None, self.new.row(table, row), at)
            return
        old = was.positions[row_id]
        if row_id not in table.positions:
            yield Difference(path, _placed(was, old), "", "", None, at)
            return
        # A name of its own, with a capital, tells what a row is. "won" or an id does not.
        title = self.old.document.find((*path, "name"))
        subject = _name(was, old) if title and title.text[:1].isupper() else _placed(was, old)
        new = table.positions[row_id]
        only_effects = sum(column.type == EFFECTS for column in table.columns.values()) == 1
        renamed = not table.single and _name(table, new) != _name(was, old)
        for key, column in table.columns.items():
            if column.generated and (column.type != TEXT or (key == "plural" and renamed)):
                continue
            aspect = "" if only_effects and column.type == EFFECTS else spaced(key)
            here = entry[key].start if entry and key in entry else at
            after = self.new.cell(table, key, new)
            if key not in was.columns:
                if column.generated or table.single or column.cells[new] is not column.default:
                    yield Difference((*path, key), subject, aspect, None, after, here)
            elif self.old.value(was, key, old) != self.new.value(table, key, new):
                before = self.old.cell(was, key, old)
                if column.type.kind == "amounts" and not (column.runs or was.columns[key].runs):
                    before, after = self._amounts(was, table, key, old, new) or (before, after)
                if before == after and column.runs and was.columns[key].runs:
                    before, after = (
                        _written(was.columns[key].cells[old]),
                        _written(column.cells[new]),
                    )
                yield Difference((*path, key), subject, aspect, before, after, here)

    def _amounts(
        self, was: Table, table: Table, key: str, old: int, new: int
    ) -> tuple[str, str] | None:
        """Of many amounts, only those that changed."""
        if (type_ := table.columns[key].type) != was.columns[key].type:
            return None
        before, after = self.old.value(was, key, old), self.new.value(table, key, new)
        if len(before | after) < 4:
            return None
        names = [name for name in before | after if before.get(name) != after.get(name)]
        return self.old.some(before, names, type_.table), self.new.some(after, names, type_.table)

    def rules(self) -> Iterator[Difference]:
        skipped = {*self.old.tables, *self.new.tables, *ANNEXES, *MARK_KEYS, "testing", "variants"}
        for section, old, new in _paired(self.old.document, self.new.document):
            if section in skipped:
                continue
            if section not in (*_KINDS, "state"):
                yield from self._changes((section,), capitalised(section), (), old, new)
                continue
            groups = _paired(old, new) if section == "state" else [("", old, new)]
            for owner, old_group, new_group in groups:
                kind = _KINDS.get(section) or f"state of {spaced(owner)}"
                for key, was, now in _paired(old_group, new_group):
                    path = tuple(filter(None, (section, owner, key)))
                    subject = f"{capitalised(spaced(key))} ({kind})"
                    if was and now:
                        yield from self._changes(path, subject, (), was, now)
                    elif now:
                        text = self.new.entry(section, now)
                        yield Difference(path, subject, "", None, text, now.start)
                    elif was:
                        yield Difference(path, subject, "", "", None, was.start)

    def _changes(
        self, path: Path, subject: str, inside: Path, old: Node | None, new: Node | None
    ) -> Iterator[Difference]:
        """`inside` says in words where in the entry the value lies."""
        if old and new and old.same_as(new):
            return
        if old and new and isinstance(old.value, dict) and isinstance(new.value, dict):
            for key, was, now in _paired(old, new):
                if key not in MARK_KEYS:
                    where = inside if key in (*_BLOCKS, "is") and key != "else" else (*inside, key)
                    yield from self._changes((*path, key), subject, where, was, now)
        elif old and new and path[-1] in _BLOCKS and _are_steps(path, old, new):
            yield from self._steps(path, subject, inside, old.items, new.items)
        elif node := new or old:
            before, after = (_written(side) if side else None for side in (old, new))
            yield Difference(path, subject, ", ".join(inside), before, after, node.start)

    def _steps(
        self, path: Path, subject: str, inside: Path, old: list[Node], new: list[Node]
    ) -> Iterator[Difference]:
        a, b = ([repr(step.plain()) for step in steps] for steps in (old, new))
        for kind, i, j, k, m in SequenceMatcher(None, a, b).get_opcodes():
            was, now = old[i:j], new[k:m]
            if kind == "equal":
                continue
            number = (k if now else i) + 1
            nested = inside and inside[-1].startswith("step ")
            where = (
                (*inside[:-1], f"{inside[-1]}.{number}") if nested else (*inside, f"step {number}")
            )
            here, at = (*path, str(k + 1)), (now or was)[0].start
            if len(was) == len(now) == 1 and _same_frame(was[0], now[0]):
                yield from self._changes(here, subject, where, was[0], now[0])
                continue
            before = self.old.effects(was) if was else None
            after = self.new.effects(now) if now else None
            if before == after:
                before, after = (_written(Node(steps, at)) for steps in (was, now))
            yield Difference(here, subject, ", ".join(where), before, after, at)


def _are_steps(path: Path, old: Node, new: Node) -> bool:
    lists = isinstance(old.value, list) and isinstance(new.value, list)
    return lists and path[0] in ("play", "verbs", "reactions")


def _same_frame(old: Node, new: Node) -> bool:
    """Whether two steps are the same but for the steps inside them."""
    changed = [key for key, a, b in _paired(old, new) if not (a and b and a.same_as(b))]
    return bool(changed) and all(k in (*_BLOCKS, "menu") and k in old and k in new for k in changed)


def _paired(old: Node | None, new: Node | None) -> Iterator[tuple[str, Node | None, Node | None]]:
    was, now = (node.children() if node else {} for node in (old, new))
    for key in was | now:
        yield key, was.get(key), now.get(key)


def _name(table: Table, row: int) -> str:
    return capitalised(spaced(table.name) if table.single else table.columns["name"].values[row])


def _placed(table: Table, row: int) -> str:
    return _name(table, row) + ("" if table.single else f" ({spaced(table.name)})")


def _written(node: Node) -> str:
    """A value that has no English of its own, much as it is in the file."""
    if isinstance(node.value, list):
        return f"[{', '.join(map(_written, node.value))}]"
    if isinstance(node.value, dict):
        entries = (f"{k}: {_written(n)}" for k, n in node.value.items() if k not in MARK_KEYS)
        return f"{{{', '.join(entries)}}}"
    return " ".join(node.value.split()) if isinstance(node.value, str) else str(node.value).lower()
