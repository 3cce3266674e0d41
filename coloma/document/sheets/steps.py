"""Read the effects in a cell: YAML, or steps with only `;`, a comma or a new line between them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from coloma.document.errors import Location, RulesError, SheetColumn, error
from coloma.document.nodes import Doubt, Node
from coloma.document.reader import Size, parse_yaml
from coloma.document.sheets.shapes import key

_TOKEN = re.compile(r""""[^"\n]*"|(?<!\w)'[^'\n]*'|[][(){};,\n]""")
_ENTRY = re.compile(r"(\w+):(\s|$)")
_WORDS_OF_A_VERB = 4


class Steps:
    def __init__(self, verbs: dict[str, Node], size: Size) -> None:
        self._verbs, self._size = verbs, size
        self._spelt = {key(name): name for name in verbs}

    def read(self, text: str, at: Location) -> Node:
        if not re.match(r"- |\[", text) and not re.search(r":[ ]*\n +\S", text):
            text = "\n".join(self._as_yaml(text)) or "[]"
        steps = self.yaml(text, at)
        return steps if isinstance(steps.value, list) else Node([steps], at)

    def yaml(self, text: str, at: Location) -> Node:
        try:
            node = parse_yaml(text, at.file, self._size)
        except RulesError as problem:
            raise error(at, problem.faults[0].cause) from None
        assert isinstance(at.column, SheetColumn)
        for part, inner in enumerate(node.walk()):
            inner.at, inner.key_at = at._replace(column=at.column.inside(part)), None
            if inner.doubt:
                inner.doubt = Doubt(*(fault and fault.moved(at) for fault in inner.doubt))
        return node

    def _as_yaml(self, text: str) -> list[str]:
        """After a comma comes another step, a further key of this one, or more of its value."""
        lines: list[str] = []
        own_keys: dict[str, Node] = {}
        for separator, written in _pieces(text):
            if not (piece := self._respelt(written.strip())):
                continue
            entry = _ENTRY.match(piece)
            word = entry[1] if entry else piece
            if separator != "," or not lines or (word in self._verbs and word not in own_keys):
                lines.append(f"- {piece}")
                takes = self._verbs[word].get("takes") if word in self._verbs else None
                own_keys = takes.children() if takes else {}
            elif entry:
                lines.append(f"  {piece}")
            else:
                lines[-1] += f",{written}"
        return lines

    def _respelt(self, piece: str) -> str:
        """`Draw 2` is `draw: 2`."""
        name, colon, value = piece.partition(":")
        if colon and re.fullmatch(r"[\w ]+", name):
            return f"{self._spelt.get(key(name), name.strip())}: {value.strip()}"
        words = piece.split(None, _WORDS_OF_A_VERB)
        for count in range(min(len(words), _WORDS_OF_A_VERB), 0, -1):
            start = " ".join(words[:count])
            if re.fullmatch(r"[\w ]+", start) and (verb := self._spelt.get(key(start))):
                return f"{verb}: {' '.join(words[count:])}" if words[count:] else verb
        return piece


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each with the separator before it. Those inside brackets or quotes do not count."""
    depth, start, separator = 0, 0, ""
    for token in _TOKEN.finditer(text):
        if token[0] in "([{":
            depth += 1
        elif token[0] in ")]}":
            depth -= 1
        elif depth <= 0 and token[0] in ";,\n":
            yield separator, text[start : token.start()].replace("\n", " ")
            start, separator = token.end(), token[0]
    yield separator, text[start:].replace("\n", " ")
