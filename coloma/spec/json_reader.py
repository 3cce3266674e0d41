"""Read a JSON file into located nodes, so that a fault in a save names its line."""

from __future__ import annotations

import json
import re
from pathlib import Path

from coloma.spec import limits
from coloma.spec.errors import Location, error
from coloma.spec.nodes import Node
from coloma.spec.reader import read_text

_TOKEN = re.compile(r'\n|"(?:[^"\\]|\\.)*+"|[][{}]|[^][{}\s,:"]+')


def read_json(path: Path) -> Node:
    text, file = read_text(path, limits.SAVE_BYTES), str(path)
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
    # A save's rules also hold the standard library and the marks of variants.
    if isinstance(data, dict) and _count(data.get("rules")) > (most := limits.VALUES * 3 // 2):
        raise error(Location(file), f"The rules in this save have more than {most:,} values.")
    return _nodes(text, file)


def _count(data: object) -> int:
    values = [data]
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
    return len(values)


def _nodes(text: str, file: str) -> Node:
    """The text is known to be valid, so commas and colons carry no information."""
    top = Node([], Location(file))
    open_nodes = [top]
    key: Node | None = None
    line, line_start = 1, -1
    for token in _TOKEN.finditer(text):
        word, parent = token[0], open_nodes[-1].value
        if word == "\n":
            line, line_start = line + 1, token.start()
            continue
        at = Location(file, line, token.start() - line_start)
        if len(open_nodes) > limits.NESTING + 2:
            raise error(at, "This is nested too deeply to be a saved game.")
        if word in "]}":
            open_nodes.pop()
            continue
        node = Node({} if word == "{" else json.loads("[]" if word == "[" else word), at)
        if isinstance(parent, list):
            parent.append(node)
        elif key is None:
            key = node
        elif key.value in parent:
            raise error(key.at, f"This save is damaged: '{key.value}' is given twice.")
        else:
            parent[key.value], node.key_at, key = node, key.at, None
        if word in "[{":
            open_nodes.append(node)
    return top.items[0]
