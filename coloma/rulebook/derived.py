"""Chapters for a game whose author has written none, from its rules alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from coloma.english.course import ONCE_THROUGH, Course, endings
from coloma.english.grammar import phrase
from coloma.english.outline import UNWORDED, Line
from coloma.language import effects
from coloma.language.types import EFFECTS
from coloma.language.vocabulary import capitalised, listed
from coloma.rulebook.appendices import REFERENCE
from coloma.rulebook.derived_pieces import Pieces
from coloma.rulebook.derived_positions import Positions
from coloma.rulebook.derived_text import Text, verb_anchor
from coloma.rulebook.edition import Edition, Page
from coloma.rulebook.markup import box, bullets, escape, heading, paragraph, slug

LEARN = "Learn to play"
_MOST_ON_THE_AID = 40
"""Lines of play, or rows of a table."""


class Derived:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.rules, self.trust = edition, edition.rules, edition.trust
        self.course, self.text = Course(self.rules.wording), Text(edition)
        self.outliner, self.document = self.course.outliner, self.rules.document
        self.pieces, self.positions = Pieces(self.text, self.course), Positions(self.text)
        self._verbs: dict[str, list[Line]] = {}
        self._terms: dict[str, tuple[str, list[Line]]] = {}
        self._wanted: dict[str, list[str]] = {}
        """By page, the definitions that are first spoken of there."""

    def pages(self) -> list[Page]:
        """Those that teach, then those for looking things up."""
        course = self.course
        for page, lines in (
            ("play", course.play),
            ("setup", course.set_up),
            ("scoring", course.reckoning),
        ):
            self._meet([line.verb for top in lines for line in top.walk()], page)
        self._wanted["play"] = self._define()
        goal = course.goal(self.rules.result, self._verbs.values())
        self._wanted["scoring"] = self._define()
        self._meet(self._verbs_on_cards(), "terms")
        chapters = [
            ("index", self.rules.name, LEARN, self._overview(goal)),
            ("components", "Components", LEARN, self.pieces.components()),
            ("setup", "Set-up", LEARN, self._set_up()),
            ("play", "How to play", LEARN, self._play()),
            ("scoring", "The end of the game", LEARN, self._end(goal)),
            ("example", "A game in progress", LEARN, self.positions.example()),
            ("lists", "Lists of components", REFERENCE, self.pieces.lists()),
            ("terms", "Effects and terms", REFERENCE, self._reference()),
        ]
        pages = [
            Page(name, title, group, list(filter(None, blocks)))
            for name, title, group, blocks in chapters
        ]
        if "aid" not in self.edition.annex:
            title = " + ".join([self.rules.name, *self.document.option("variants", [])])
            pages.append(
                Page(
                    "aid",
                    f"{title}: player aid",
                    REFERENCE,
                    list(self._aid(goal)),
                    "aid",
                    "Player aid",
                )
            )
        self.edition.unworded += self.outliner.gaps.values()
        return [page for page in pages if page.blocks]

    def _meet(self, verbs: list[str], page: str) -> None:
        """Each verb is explained on the first page that needs it, before those that it uses."""
        for name in verbs:
            hooked = any(self.outliner.reactions(when, name) for when in ("before", "after"))
            if name not in self._verbs and (self.outliner.is_own(name) or hooked):
                self._verbs[name] = lines = self.outliner.verb(name)
                if lines or "about" in self.rules.wording.verbs[name]:
                    self.text.pages[name] = page
                self._meet([line.verb for top in lines for line in top.walk()], page)

    def _verbs_on_cards(self) -> list[str]:
        columns = (c for rows in self.rules.words.tables.values() for c in rows.columns.values())
        cells = (cell for column in columns if column.type == EFFECTS for cell in column.cells)
        steps = (step for cell in cells for step in self.rules.parser.sequence(cell).walk())
        hooks = [
            r.option("before") or r.option("after")
            for r in self.document.section("reactions").values()
        ]
        return [*(step.form.word for step in steps if isinstance(step, effects.Verb)), *hooks]

    def _define(self) -> list[str]:
        """Put into words every definition that has been spoken of, and give those that are new."""
        found = []
        while name := next((n for n in self.outliner.definitions if n not in self._terms), ""):
            self._terms[name] = self.course.term(name)
            found.append(name)
        return found

    def _goal(self, goal: list[str]) -> str:
        return paragraph(" ".join(self.text.sentence("goal", text) for text in goal))

    def _overview(self, goal: list[str]) -> Iterator[str]:
        yield heading(2, "The goal", "goal")
        yield self._goal(goal)
        yield from self._endings(but=[*goal, f"play ends {ONCE_THROUGH}"])
        yield self.positions.cover()
        link = self.edition.prose.link
        chapters = [
            ("the components", "components"),
            ("the set-up", "setup"),
            ("how to play", "play"),
            ("how it ends", "scoring"),
        ]
        order = listed([link(*chapter) for chapter in chapters])
        yield f"Read {order}, in that order. Keep {link('the aid', 'aid')} by you as you play."
        yield self.text.folds("players")

    def _endings(self, but: Sequence[str] = ()) -> Iterator[str]:
        found = dict.fromkeys(endings(self.course.play), "")
        for name, lines in self._verbs.items():
            target = f"{self.text.pages.get(name)}#{verb_anchor(name)}"
            found |= dict.fromkeys(endings(lines), target)
        if when := self.course.running_out():
            found[f"{'otherwise ' * bool(found)}play ends {when}"] = ""
        link = self.edition.prose.link
        texts = [
            phrase(self.text.sentence("end", text), target and link("See the rule.", target))
            for text, target in found.items()
            if text not in but
        ]
        yield bullets(texts) if len(texts) > 1 else paragraph("".join(texts))

    def _set_up(self) -> Iterator[str]:
        names, counts = self.rules.words.player_names, self.rules.player_counts
        if counts[-1] > 1:
            seats = f"In this book the players are {listed(names)}, in that order."
            named = seats * ("names" in self.document["players"])
            yield paragraph(escape(f"Choose a first player. The others follow clockwise. {named}"))
        if state := list(self.pieces.starting()):
            yield from [heading(2, "What you start with", "start"), *state]
        steps = self.course.set_up
        verb = steps[0].verb if len(steps) == 1 else ""
        if steps and not (
            self.text.pages.get(verb) == "setup" and steps[0].text == self.outliner.title(verb)
        ):
            yield heading(2, "Before the first turn", "steps")
            yield self.text.steps("setup", self.course.set_up)
        yield from self._explained("setup")
        yield from self.positions.opening()
        yield from self.pieces.settings()

    def _play(self) -> Iterator[str]:
        yield self.text.steps("play", self.course.play)
        yield self.trust.folds([self.trust.play])
        yield from self._explained("play")

    def _end(self, goal: list[str]) -> Iterator[str]:
        yield heading(2, "When it ends", "when")
        yield from self._endings()
        if self.course.reckoning:
            yield heading(2, "The last steps", "steps")
            yield self.text.steps("scoring", self.course.reckoning)
        yield self.text.section("scoring", "result", "Who wins")
        about = paragraph(escape(self.document["result"].option("about", "")))
        yield from (self._goal(goal), about, self.text.folds("result"))
        yield from self._explained("scoring")

    def _explained(self, page: str) -> Iterator[str]:
        """A section for each verb, and then the words that the page uses."""
        for name in [name for name, place in self.text.pages.items() if place == page]:
            title, own = self.outliner.title(name), self.outliner.is_own(name)
            hooks = [
                key for when in ("before", "after") for key in self.outliner.reactions(when, name)
            ]
            yield self.text.section(
                page, name, title if own else f"whenever you {title}", verb_anchor(name)
            )
            for entry in (
                self.rules.wording.verbs[name],
                *(self.document["reactions"][h] for h in hooks),
            )[not own :]:
                yield paragraph(escape(entry.option("about", "")))
            for hook in hooks:
                self.trust.cite(
                    self.trust.named(hook), capitalised(title), f"{page}#{verb_anchor(name)}"
                )
            yield from (self.text.steps(name, self._verbs[name]), self.text.folds(name, *hooks))
        if wanted := self._wanted.get(page):
            yield heading(2, "What the words mean", "words")
            for name in wanted:
                yield from self._term(name, page)

    def _term(self, name: str, page: str) -> Iterator[str]:
        title, lines = self._terms[name]
        modifiers = [
            k for k, m in self.document.section("modifiers").items() if m.option("of") == name
        ]
        for cited in (name, *modifiers):
            self.trust.cite(
                self.trust.named(cited), capitalised(title), f"{page}#{slug(f'term-{name}')}"
            )
        yield heading(3, escape(capitalised(title)), slug(f"term-{name}"))
        yield paragraph(escape(self.document["definitions"][name].option("about", "")))
        explained = "about" in self.document["definitions"][name]
        for line in lines:
            yield (
                ""
                if explained and line.text == UNWORDED
                else self.text.steps(f"term {name}", [line])
            )
        yield self.text.folds(name, *modifiers)

    def _reference(self) -> Iterator[str]:
        self._wanted["terms"] = self._define()
        yield from self._explained("terms")

    def _aid(self, goal: list[str]) -> Iterator[str]:
        def panel(title: str, anchor: str, *blocks: str) -> str:
            return box("panel", heading(2, escape(capitalised(title)), anchor), *blocks)

        yield panel("The goal", "goal", self._goal(goal))
        yield panel("Play", "play", self.text.steps("play", self.course.play))
        room = _MOST_ON_THE_AID - _length(self.course.play)
        for name, page in self.text.pages.items():
            lines = self._verbs[name]
            if page == "play" and 0 < _length(lines) <= room:
                room -= _length(lines)
                yield panel(
                    self.outliner.title(name), verb_anchor(name), self.text.steps(name, lines)
                )
        yield panel("The end", "end", *self._endings())
        for rows in self.pieces.tables:
            if (
                any(column.runs for column in rows.columns.values())
                and len(rows.ids) <= _MOST_ON_THE_AID
            ):
                yield panel(
                    rows.name.replace("_", " "),
                    slug(f"list-{rows.name}"),
                    self.pieces.summary(rows),
                )


def _length(lines: Sequence[Line]) -> int:
    return sum(1 for top in lines for _ in top.walk())
