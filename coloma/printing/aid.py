"""The rulebook's player aid, from Markdown to the plain data that the template sets."""

from __future__ import annotations

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from coloma.pictures.wrapping import runs_right_to_left

_ATTRIBUTES = re.compile(r" ?\{[#.][^{}]*\}")  # A user's own braces are character references.
_KEPT = ("paragraph", "heading", "strong", "em", "bullet_list", "ordered_list", "table", "tr")
_LEFT_OUT = ("html_block", "html_inline", "image")


def blocks(markdown: str) -> list[Any]:
    """Each is a text, or a `kind` with `parts`."""
    text = _ATTRIBUTES.sub("", markdown)
    tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(text))
    return [part for node in tree.children for part in _parts(node)]


def words_in(parts: list[Any]) -> str:
    return "".join(part if isinstance(part, str) else words_in(part["parts"]) for part in parts)


def _parts(node: SyntaxTreeNode) -> list[Any]:
    if node.type in _LEFT_OUT:
        return []
    if not node.children and node.type not in ("th", "td", "list_item"):
        return [" " if node.type.endswith("break") else node.content]
    inner = [part for child in node.children for part in _parts(child)]
    if node.type in (*_KEPT, "th", "td", "list_item"):
        return [{"kind": node.type, "parts": inner, "rtl": runs_right_to_left(words_in(inner))}]
    return inner
