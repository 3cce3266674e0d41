"""Set derived sentences as Markdown, marking those that a variant has changed."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from coloma.english.lexicon import called
from coloma.english.outline import UNWORDED, Line
from coloma.language.vocabulary import capitalised
from coloma.rulebook.edition import Edition
from coloma.rulebook.markup import escape, heading, marked, paragraph, sentence, slug


class Text:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.trust = edition, edition.trust
        self.pages: dict[str, str] = {}
        """The page that explains each verb."""

    def said(self, key: Hashable, text: str) -> str:
        return marked(escape(text), self.edition.memory.differs(("derived", key), text))

    def sentence(self, place: str, text: str) -> str:
        """It is new if the base game says nothing like it in that place."""
        written = self.said((place, text), sentence(text))
        return f"*{written}*" if text == UNWORDED else written

    def section(self, page: str, name: str, title: str = "", anchor: str = "") -> str:
        title, anchor = capitalised(title or called(name)), slug(anchor or name)
        self.trust.cite(self.trust.named(name), title, f"{page}#{anchor}")
        return heading(2, escape(title), anchor)

    def folds(self, *names: str) -> str:
        return self.trust.folds(rule for name in names for rule in self.trust.named(name))

    def steps(self, place: str, lines: Sequence[Line]) -> str:
        """Steps are numbered, and alternatives are not. A lone step is a paragraph."""
        if len(lines) == 1:
            [line] = lines
            inner = "\n".join(self._items(place, line.steps, line.alternatives, 0))
            return "\n\n".join(filter(None, [paragraph(self._line(place, line)), inner]))
        return "\n".join(self._items(place, lines, False, 0))

    def _items(
        self, place: str, lines: Sequence[Line], alternatives: bool, depth: int
    ) -> Iterator[str]:
        marker = "-" if alternatives or len(lines) == 1 else "1."
        for line in lines:
            yield f"{'    ' * depth}{marker} {paragraph(self._line(place, line))}"
            yield from self._items(place, line.steps, line.alternatives, depth + 1)

    def _line(self, place: str, line: Line) -> str:
        text = self.sentence(place, line.text + ":" * bool(line.steps)) if line.text else ""
        if page := self.pages.get(line.verb):
            text = self.edition.prose.link(text, f"{page}#{verb_anchor(line.verb)}")
        title = f"**{self.said((place, line.title), sentence(line.title))}**" if line.title else ""
        return " ".join(filter(None, [title, text]))


def verb_anchor(name: str) -> str:
    return slug(f"do-{name}")
