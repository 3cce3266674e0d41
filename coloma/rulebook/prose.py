"""Turn filled-in texts into Markdown, with links between pages and to the glossary."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from coloma.document.errors import Location
from coloma.document.nodes import Node
from coloma.pictures.scenes import Piece
from coloma.rulebook.markup import escape, marked, paragraph

_LINK_OR_STARS = re.compile(r"\[([^\[\]]+)\]\(([\w#-]+)\)|(\*+)")
_PLACEHOLDER = re.compile("\0(\\d+)\0")


class Link(NamedTuple):
    label: str
    target: str
    """`page`, or `page#section`."""
    at: Location | None


class Prose:
    """Links are held back until every page is written, since a variant may drop a section."""

    def __init__(self, glossary: dict[str, Node]) -> None:
        self.links: list[Link] = []
        self.linked: set[str] = set()
        """The glossary's entries that the current page has linked to."""
        self._entries = {
            form: key
            for key, entry in glossary.items()
            for term in [entry["term"].text]
            for form in (term, f"{term}s", *entry.option("also", []))
        }
        forms = "|".join(map(re.escape, sorted(self._entries, key=len, reverse=True)))
        self._terms = re.compile(rf"(?<![\w-])({forms or '(?!)'})(?![\w-])")

    def link(self, label: str, target: str, at: Location | None = None) -> str:
        self.links.append(Link(label, target, at))
        return f"\0{len(self.links) - 1}\0"

    def resolved(self, markdown: str, address: Callable[[Link], str | None]) -> str:
        def written(found: re.Match[str]) -> str:
            link = self.links[int(found[1])]
            style = "{.term}" if link.target.startswith("glossary#") else ""
            return f"[{link.label}]({to}){style}" if (to := address(link)) else link.label

        return _PLACEHOLDER.sub(written, markdown)

    def paragraphs(self, pieces: list[Piece], at: Location) -> list[str]:
        groups: list[list[Piece]] = [[]]
        for piece in pieces:
            first, *others = [piece.text] if piece.blank else re.split(r"\n\s*\n", piece.text)
            groups[-1].append(piece._replace(text=first))
            groups += [[piece._replace(text=text)] for text in others]
        return [paragraph(text) for group in groups if (text := self.inline(group, at))]

    def inline(self, pieces: list[Piece], at: Location, glossed: bool = True) -> str:
        """Of the author's Markdown, emphasis and links within the book take effect."""
        parts, bold = [], False
        all_new = all(piece.changed for piece in pieces if piece.text.strip())
        for piece in pieces:
            text, done = "", 0
            for found in () if piece.blank else _LINK_OR_STARS.finditer(piece.text):
                text += self._plain(piece.text[done : found.start()], glossed and not bold)
                text += found[3] or self.link(escape(found[1]), found[2], at)
                bold ^= len(found[3] or "") > 1
                done = found.end()
            text += self._plain(piece.text[done:], glossed and not (bold or piece.blank))
            whole = piece.blank or text.count("*") % 4 == 0
            parts.append(marked(text, piece.changed and whole and not all_new))
        return marked("".join(parts).strip(), all_new).replace("</mark><mark>", "")

    def _plain(self, text: str, glossed: bool) -> str:
        parts = self._terms.split(text) if glossed else [text]
        for place, part in enumerate(parts):
            parts[place] = escape(part)
            if place % 2 and (key := self._entries[part]) not in self.linked:
                self.linked.add(key)
                parts[place] = self.link(parts[place], f"glossary#{key}")
        return "".join(parts)
