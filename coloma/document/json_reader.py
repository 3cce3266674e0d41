"""Read a JSON file into located nodes, so that a fault in a save names its line."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from coloma.document import limits
from coloma.document.errors import Location, error
from coloma.document.nodes import Node, located
from coloma.document.texts import ON_DISK, Texts

_VALUES_OF_A_MOVE = 3
_TOKEN = re.compile(
    r'\{(?:"seat": \d{1,2}, "move"|"chance"): (?:"[\w ]*+"|\d{1,9})\}'  # A whole move, for speed.
    r'|"[^"\\]*+(?:\\.[^"\\]*+)*+"|[][{}]|[^][{}\s,:"]+'
)


def read_json(path: Path, texts: Texts = ON_DISK) -> Node:
    text, file = texts.read(path, limits.SAVE_BYTES), str(path)
    # Each value follows one of these, so they tell the most that there can be without parsing.
    if sum(map(text.count, "[{,")) > limits.SAVE_VALUES:
        raise error(Location(file), f"This has more than {limits.SAVE_VALUES:,} values.")
    try:
        data = json.loads(text)
        json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as problem:
        cut = problem.pos >= len(text.rstrip()) or problem.msg.startswith("Unterminated")
        cause = "it is cut short" if cut else f"it is not valid JSON ({problem.msg.lower()})"
        cause = cause if text.strip() else "it is empty"
        at = Location(file, problem.lineno, problem.colno)
        raise error(at, f"This is not a whole saved game: {cause}.") from None
    except (RecursionError, ValueError):
        cause = "it is nested too deeply, or has a huge number or a broken character"
        raise error(Location(file), f"This is not a saved game: {cause}.") from None
    _check_size(data, Location(file))
    return _nodes(text, file)


def _check_size(data: object, at: Location) -> None:
    moves = data.pop("moves", None) if isinstance(data, dict) else None
    if _count(moves) > _VALUES_OF_A_MOVE * (limits.MOVES + 1):
        raise error(at, f"This save's moves take more room than {limits.MOVES:,} could.")
    # A save's rules also hold the standard library and the marks of variants.
    if _count(data) > (most := limits.VALUES * 3 // 2):
        raise error(at, f"Apart from its moves, this save has more than {most:,} values.")


def _count(data: object) -> int:
    values = [data]
    for value in values:
        if type(value) is list:
            values += value
        elif type(value) is dict:
            values += value.values()
    return len(values)


def _nodes(text: str, file: str) -> Node:
    """The text is known to be valid, so commas and colons carry no information."""
    top = Node([], Location(file))
    inside: list[Any] = [top.value]
    key, key_at = "", None
    for line, written in enumerate(text.split("\n"), 1):
        for token in _TOKEN.finditer(written):
            word, parent = token[0], inside[-1]
            if word in "]}":
                inside.pop()
                continue
            at = Location(file, line, token.start() + 1)
            value = _value(word, at)
            if type(parent) is list:
                parent.append(Node(value, at))
            elif key_at is None:
                key, key_at = value, at
            elif key in parent:
                raise error(key_at, f"This save is damaged: '{key}' is given twice.")
            else:
                parent[key], key_at = Node(value, at, key_at), None
            if word in "[{":
                inside.append(value)
                if len(inside) > limits.NESTING + 2:
                    raise error(at, "This is nested too deeply to be a saved game.")
    return top.items[0]


def _value(word: str, at: Location) -> Any:
    if word[0] == '"' and "\\" not in word:
        return word[1:-1]
    if word in "[{":
        return [] if word == "[" else {}
    if word[0] == "{":
        return located(json.loads(word), at).value
    return int(word) if word.isdigit() else json.loads(word)
