"""The numbers on a game's components, and how to write a new one into a variant's own text."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from coloma.authoring.writing import entry
from coloma.document.dumping import RulesDumper
from coloma.document.marks import MARK_KEYS
from coloma.document.nodes import Node
from coloma.document.reader import parse_yaml
from coloma.english.words import spaced
from coloma.language.rules import CheckedRules
from coloma.language.tables import Column
from coloma.language.vocabulary import capitalised
from coloma.table.messages import RefusedError

Path = tuple[str | int, ...]
"""Keys, and positions in lists counted from 1."""
_FEW_KINDS = 6
"""With no more kinds than this, an amount has a box for each, even those that are not written."""


class Number(NamedTuple):
    group: str
    row: str
    label: str
    value: int
    cell: Path
    inside: Path
    shape: tuple[int, ...]
    """The lengths of the lists on the way. If one changes, a position means something else."""
    default: Any
    """The cell's value, if the row leaves it out. A variant must then write all of it."""

    @property
    def key(self) -> tuple[Path, Path, tuple[int, ...]]:
        return self.cell, self.inside, self.shape


def numbers_of(rules: CheckedRules) -> Iterator[Number]:
    for name, table in rules.words.tables.items():
        group = "Settings" if table.single else capitalised(spaced(name))
        columns = {key: column for key, column in table.columns.items() if not column.generated}
        for place, row_id in enumerate(table.ids):
            path = (name,) if table.single else (name, row_id)
            written = rules.document.find(path)
            if table.generated and written is None:
                continue
            row = spaced(name) if table.single else table.columns["name"].values[place]
            for key, column in columns.items():
                cell = column.cells[place]
                default = None if written and key in written else cell.plain()
                for inside, shape, value in _in_cell(rules, column, cell):
                    label = _label(key, inside)
                    at = (*path, key)
                    yield Number(group, capitalised(row), label, value, at, inside, shape, default)


def _in_cell(
    rules: CheckedRules, column: Column, cell: Node
) -> Iterator[tuple[Path, tuple[int, ...], int]]:
    if column.type.kind == "amounts" and isinstance(cell.value, dict):
        kinds = rules.words.tables[column.type.table].ids
        for kind in kinds:
            count = cell.option(kind, 0 if len(kinds) <= _FEW_KINDS else None)
            if type(count) is int:
                yield (kind,), (), count
    else:
        yield from _leaves(cell, (), ())


def _leaves(
    node: Node, path: Path, shape: tuple[int, ...]
) -> Iterator[tuple[Path, tuple[int, ...], int]]:
    if type(node.value) is int:
        yield path, shape, node.value
    elif isinstance(node.value, list):
        for place, item in enumerate(node.value, 1):
            yield from _leaves(item, (*path, place), (*shape, len(node.value)))
    elif isinstance(node.value, dict):
        for key in (key for key in node.value if key not in MARK_KEYS):
            yield from _leaves(node[key], (*path, key), shape)


def _label(key: str, inside: Path) -> str:
    words = [spaced(part.removeprefix("me.")) for part in inside if isinstance(part, str)]
    if inside and isinstance(inside[-1], int):
        words.append(f"no. {inside[-1]}")
    return capitalised(spaced(key)) + (f": {' '.join(words[-2:])}" if words else "")


def with_number(text: str, file: str, number: Number, value: int) -> str:
    """All else in the text stays as it was typed, comments too."""
    parse_yaml(text, file)  # It raises the fault, with its line, of a text that cannot be read.
    try:
        node = root = yaml.compose(text, Loader=yaml.SafeLoader)
    except yaml.YAMLError:
        raise _written_otherwise(number) from None
    path, depth = (*number.cell, *number.inside), 0
    while depth < len(path) and (child := _child(node, path[depth])):
        node, depth = child, depth + 1
    if depth == len(path) and isinstance(node, yaml.ScalarNode):
        return f"{text[: node.start_mark.index]}{value}{text[node.end_mark.index :]}"
    if depth == len(path) or not isinstance(node, yaml.MappingNode):
        raise _written_otherwise(number)
    new: Any = value
    if number.default is not None and depth < len(number.cell):
        path, new = number.cell, _replaced(number.default, number.inside, value)
    for part in reversed(path[depth + 1 :]):
        new = {_key(part): new}
    return _with_entry(text, node, node is root, _key(path[depth]), new, len(number.cell) - depth)


def _with_entry(
    text: str, node: yaml.MappingNode, last: bool, key: str, value: Any, levels: int
) -> str:
    """Before the first key, an entry is in the map whatever else is written there."""
    first = node.value[0][0].start_mark if node.value else None
    at = first.index if first else node.end_mark.index - 1
    if node.flow_style or not first:
        style: dict[str, Any] = {"default_flow_style": True, "sort_keys": False, "width": math.inf}
        braced = yaml.dump({key: value}, Dumper=RulesDumper, allow_unicode=True, **style)
        return f"{text[:at]}{braced.strip()[1:-1]}{', ' * bool(first)}{text[at:]}"
    lines = entry(key, value, first.column, max(levels - 1, 0))
    if last:
        head, tail = text[: node.end_mark.index], text[node.end_mark.index :]
        return head + "\n" * (not head.endswith("\n")) + lines + tail
    return f"{text[:at]}{lines[first.column :]}{' ' * first.column}{text[at:]}"


def _key(part: str | int) -> str:
    return part if isinstance(part, str) else f"at {part}"


def _child(node: Any, part: str | int) -> Any:
    if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
        return node.value[part - 1] if part <= len(node.value) else None
    entries = node.value if isinstance(node, yaml.MappingNode) else []
    return next((value for key, value in entries if key.value == _key(part)), None)


def _replaced(data: Any, path: Path, value: int) -> Any:
    if not path:
        return value
    if isinstance(part := path[0], int):
        return [_replaced(x, path[1:], value) if n == part else x for n, x in enumerate(data, 1)]
    return {**data, part: _replaced(data.get(part), path[1:], value)}


def _written_otherwise(number: Number) -> RefusedError:
    return RefusedError(f"The YAML has {number.row} in a form that the boxes cannot change.")
