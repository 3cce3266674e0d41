"""One rulebook in the making: a game with some variants, and the files written so far."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from coloma.document.errors import Fault, Faults, Location, RulesError, unknown
from coloma.document.nodes import Node
from coloma.language.schema import section_schema, validate
from coloma.loading.origin import Rules
from coloma.pictures.art import art_of
from coloma.pictures.figures import Figures
from coloma.pictures.scenes import Memory, Scene, Stage
from coloma.rulebook.prose import Link, Prose
from coloma.rulebook.provenance import Provenance
from coloma.rulebook.quantities import Quantities


@dataclass
class Page:
    name: str
    title: str
    group: str
    blocks: list[str] = field(default_factory=list)
    style: str = ""
    """A CSS class for the page's content."""
    label: str = ""
    """A shorter title, for the navigation."""


class Edition:
    """`base` is what the edition without the variants printed. Things are counted for `players`."""

    def __init__(
        self, rules: Rules, base: Memory | None = None, players: int | None = None
    ) -> None:
        self.rules, self.memory, self.faults = rules, Memory(base), Faults()
        self.annex = rules.document.get("rulebook") or Node({}, rules.document.at)
        validate(self.annex, section_schema("rulebook"), self.faults)
        self.faults.check()
        self.stage = Stage(rules, self.memory)
        self.art, self.quantities = art_of(rules.origin), Quantities(self.stage, players)
        self.figures = Figures(self.annex.section("icons"), art=self.art)
        self.prose = Prose(self.annex.section("glossary"))
        self.trust = Provenance(rules, self.memory)
        self.files: dict[str, str] = {}
        self.left_out: list[Fault] = []
        self.unworded: list[Fault] = []
        """The lines that a derived page could not put plainly."""
        self.changed_sections: dict[tuple[str, str], list[str]] = {}
        """The passages that a variant changed, by their section's title and link target."""
        self.page_names: dict[str, str] = {}
        """Each chapter's file name, by id: the first is `index`."""
        self._scenes: dict[str, Scene] = {}

    def look_up(self, section: str, name: Node) -> Node:
        known = self.annex.section(section)
        if name.text not in known:
            cause = f"There is no '{name.text}' in {section}."
            raise RulesError(unknown(name.at, cause, name.text, known))
        return known[name.text]

    def scene(self, holder: Node) -> Scene:
        """The scene that a section or a picture names, or else a new game."""
        if (name := holder.get("scene")) is None:
            return self.stage.opening()
        if name.text not in self._scenes:
            self._scenes[name.text] = self.stage.scene(self.look_up("scenes", name))
        return self._scenes[name.text]

    def inherited(self, at: Location) -> bool:
        """Whether this is the base game's text, in a variant's edition."""
        variants = self.rules.origin.variants if self.rules.origin else ()
        return self.memory.base is not None and at.file not in map(str, variants)

    @contextmanager
    def passage(self, node: Node) -> Iterator[None]:
        """A variant may remove what a passage of the base game speaks of. That is no fault."""
        try:
            yield
        except RulesError as problem:
            if self.inherited(node.at) and all(self.inherited(f.at) for f in problem.faults):
                self.left_out.append(problem.faults[0])
            else:
                self.faults.absorb(problem)

    def report_broken(self, link: Link, targets: set[str]) -> None:
        if link.at and not self.inherited(link.at):
            cause = f"There is no page or section '{link.target}'."
            self.faults.report(unknown(link.at, cause, link.target, targets))
