"""Write YAML for people to edit, and never over a file that is there."""

from __future__ import annotations

import textwrap
from io import StringIO
from pathlib import Path
from typing import Any

import yaml

from coloma.document.dumping import RulesDumper
from coloma.document.reader import is_plain_text
from coloma.system.writing import write_file

_WIDTH = 100


class _Dumper(RulesDumper):
    def represent_items(self, items: list[Any]) -> yaml.Node:
        """Steps are written as in the rules, with no braces round them."""
        listed = self.represent_list(items)
        for item in listed.value:
            if isinstance(item, yaml.MappingNode):
                item.flow_style = False
        return listed

    def represent_text(self, text: str) -> yaml.Node:
        """PyYAML quotes by YAML 1.1, and rules are read by 1.2."""
        return self.represent_scalar(
            "tag:yaml.org,2002:str", text, None if is_plain_text(text) else '"'
        )


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)


def entry(key: str, value: Any, indent: int = 0, depth: int = 0) -> str:
    """`key: value`. The first `depth` levels under the key get a line for each entry."""
    top = _Dumper(StringIO(), default_flow_style=None, sort_keys=False).represent_data({key: value})
    level = [top]
    for _ in range(depth + 1):
        maps = [node for node in level if isinstance(node, yaml.MappingNode)]
        for node in maps:
            node.flow_style = False
        level = [child for node in maps for _, child in node.value]
    text = yaml.serialize(top, Dumper=_Dumper, allow_unicode=True, width=_WIDTH)
    return textwrap.indent(text, " " * indent)


def comment(prose: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in prose)
    lines = textwrap.wrap(printable, _WIDTH - 2, break_long_words=False, break_on_hyphens=False)
    return "".join(f"# {line}\n" for line in lines)


def create(path: Path, text: str | bytes) -> None:
    """Raises `FileExistsError` rather than replace anything."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, text, "refuse")
