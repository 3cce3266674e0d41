"""Chapters for a game whose author has written none, from its rules alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from coloma.document.nodes import Node, located
from coloma.english.expressions import ANY_NUMBER, a_or_an, singular, spaced
from coloma.language import effects
from coloma.language.copies import how_many
from coloma.language.tables import Column, Table, type_node
from coloma.language.tree import Sequence
from coloma.language.types import EFFECTS
from coloma.language.variables import GAME, Variable
from coloma.language.vocabulary import capitalised, listed
from coloma.loading.origin import Rules
from coloma.pictures.figures import MOST_ITEMS
from coloma.rulebook.appendices import cell_text
from coloma.rulebook.edition import Edition, Page
from coloma.rulebook.markup import escape, heading, marked, paragraph, sentence, slug, table
from coloma.rulebook.pictures import Pictures

LEARN = "Learn to play"
_SEEN_BY = {
    "everyone": "Everyone",
    "owner": "Its owner",
    "others": "All but its owner",
    "team": "Its owner's team",
    "some": "Some players",
    "nobody": "Nobody",
}
_PLAINER_LEADS = {
    "each of the players takes a turn": "each player in turn",
    r"each of (the [\w ]+) takes a turn": r"each player in \1",
    r"(\w+ times?)": r"do this \1",
}
Outline = Iterator[tuple[int, str]]
"""Lines, each with its depth."""


def derived_pictures(rules: Rules) -> dict[str, Node]:
    """A grid is drawn as one, rows that link both ways as a map, and rows with effects as cards."""
    pictures: dict[str, Any] = {}
    for name, declared in rules.document.section("tables").items():
        rows = rules.words.tables[name]
        loop = {"for_each": "row", "in": name, "title": "{row}"}
        links = [key for key, column in rows.columns.items() if column.declared.option("both_ways")]
        columns = _written_columns(rows)
        if len(rows.ids) > MOST_ITEMS:
            continue
        if "grid" in declared:
            pictures[name] = {"grid": loop}
        elif links:
            pictures[name] = {"graph": loop | {"links": f"row.{links[0]}"}}
        elif any(column.type == EFFECTS for column in columns.values()):
            facts = {
                capitalised(spaced(key)): {"text": f"{{row.{key}}}"}
                | ({"when": f"row.{key}"} if column.type == EFFECTS else {})
                for key, column in columns.items()
                if not column.formula
            }
            card = {"facts": facts, "text": "{row.about}", "copies": _copies(rules, name)}
            pictures[name] = {"cards": loop | card}
    return located(pictures, rules.document.at).entries


def _copies(rules: Rules, table: str) -> str:
    copies = list(how_many(rules.words, table))
    return f"{copies}[position({table}, row)]" if len(set(copies)) > 1 else str(max([1, *copies]))


def _written_columns(rows: Table) -> dict[str, Column]:
    return {key: column for key, column in rows.columns.items() if not column.generated}


def _has_formula(rows: Table) -> bool:
    return any(column.formula for column in rows.columns.values())


class Derived:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.rules, self.trust = edition, edition.rules, edition.trust
        self.document, self.words = self.rules.document, self.rules.words
        self.wording = self.rules.wording

    def pages(self) -> list[Page]:
        chapters = [
            ("index", self.rules.name, self._overview),
            ("components", "Components", self._components),
            ("setup", "Set-up", self._set_up),
            ("play", "How to play", self._play),
            ("scoring", "Scoring", self._scoring),
            ("terms", "Terms", self._terms),
        ]
        pages = [Page(name, title, LEARN, list(write())) for name, title, write in chapters]
        return [page for page in pages if page.blocks]

    def _said(self, key: object, text: str) -> str:
        return marked(escape(text), self.edition.memory.differs(("derived", key), text))

    def _section(self, page: str, name: str, title: str = "") -> str:
        title = title or capitalised(spaced(name))
        self.trust.cite(self.trust.named(name), title, f"{page}#{slug(name)}")
        return heading(2, escape(title), slug(name))

    def _folds(self, name: str) -> str:
        return self.trust.folds(self.trust.named(name))

    def _overview(self) -> Iterator[str]:
        link = self.edition.prose.link
        chapters = [link("the components", "components")] * bool(self.document.section("tables"))
        chapters += [link("the set-up", "setup"), link("how to play", "play")]
        yield f"Read {listed([*chapters, link('how to score', 'scoring')])}, in that order."
        yield self._folds("players")

    def _cell(self, rows: Table, key: str, row: int) -> str:
        column = rows.columns[key]
        if column.type == EFFECTS:
            text = self.wording.effects(column.cells[row])
        elif column.formula:
            text = cell_text(column.cells[row], column, self.rules)
        else:
            text = self.words.show(column.values[row], column.type)
        return self._said((rows.name, rows.ids[row], key), capitalised(text))

    def _components(self) -> Iterator[str]:
        pictures = self.edition.annex.section("pictures")
        for name, declared in self.document.section("tables").items():
            rows = self.words.tables[name]
            yield self._section("components", name)
            yield paragraph(escape(declared.option("about", "")))
            if name in pictures:
                yield Pictures(self.edition).markdown(name, pictures[name], "components")
            keys = ["name", *_written_columns(rows), *["about"] * any(rows.columns["about"].values)]
            cells = [[self._cell(rows, key, row) for key in keys] for row in range(len(rows.ids))]
            if name in pictures and "cards" in pictures[name] and not _has_formula(rows):
                continue  # The cards say it all, and each carries its own mark.
            if len(keys) > 1:
                yield table([escape(capitalised(spaced(key))) for key in keys], cells)
            elif "grid" not in declared:
                yield paragraph(sentence(listed([row[0] for row in cells])))
            yield self._folds(name)
        for name, picture in pictures.items():
            if name not in self.words.tables:
                yield Pictures(self.edition).markdown(name, picture, "components")

    def _set_up(self) -> Iterator[str]:
        for name, rows in self.words.tables.items():
            if rows.single:
                yield self._section("setup", name)
                cells = [
                    [escape(capitalised(spaced(key))), self._cell(rows, key, 0)]
                    for key in rows.columns
                ]
                yield from (table(["Setting", "Value"], cells), self._folds(name))
        for owner, variables in self.words.variables.items():
            if variables:
                each = "each " + spaced(singular(owner))
                title = "For the whole game" if owner == GAME else f"For {each}"
                yield heading(2, escape(title), slug(f"state-{owner}"))
                headings = ["Keep track of", "At the start", "Who may see it"]
                yield table(headings, map(self._variable, variables.values()))

    def _variable(self, variable: Variable) -> list[str]:
        name = capitalised(str(variable.declared.option("name", spaced(variable.name))))
        about = variable.declared.option("about")
        start = capitalised(self.words.show(variable.start, variable.type))
        if (item := variable.type.item) and len(set(variable.start)) < len(variable.start):
            counts = Counter(variable.start).items()
            start = listed([f"{self.words.show(value, item)} ({n})" for value, n in counts])
        if len(set(variable.starts)) > 1:
            start = capitalised(self.wording.value(variable.declared["start"]))
        return [
            escape(f"{name}. {about}" if about else name),
            self._said(variable.key, start),
            _SEEN_BY[variable.seen_by],
        ]

    def _play(self) -> Iterator[str]:
        yield self._outlined("play", self.document["play"], {})
        yield self.trust.folds([self.trust.play])
        sections = {"verbs": self._verbs_as_met(), "reactions": self.document.section("reactions")}
        for section, entries in sections.items():
            for name, node in entries.items():
                if (section, name) not in self.trust.rules:
                    continue
                bound = {key: f"the {spaced(key)}" for key in node.section("takes")}
                numbers = [k for k in bound if type_node(node["takes"][k]).text == "number"]
                bound |= dict.fromkeys(numbers[:1], ANY_NUMBER)
                title = self.wording.sentence(name, bound) if section == "verbs" else ""
                yield self._section("play", name, capitalised(title))
                yield paragraph(escape(node.option("about", "")))
                for moment in ("before", "after"):
                    if moment in node:
                        yield f"{moment.capitalize()} *{escape(spaced(node[moment].text))}*:"
                yield from (self._outlined(name, node["does"], bound), self._folds(name))

    def _verbs_as_met(self) -> dict[str, Node]:
        """The broad steps of play come first, then the verbs that those use."""
        verbs, blocks = self.wording.verbs, [self.document["play"]]
        met: dict[str, Node] = {}
        for block in blocks:
            for step in self.rules.parser.sequence(block).walk():
                if (name := step.form.word) in verbs and name not in met:
                    met[name] = verbs[name]
                    blocks.append(verbs[name]["does"])
        return met | verbs

    def _outlined(self, name: str, block: Node, bound: dict[str, str]) -> str:
        lines = []
        for depth, text in self._outline(self.rules.parser.sequence(block), bound, 0):
            is_new = self.edition.memory.differs(("outline", name, text), True)
            lines.append(f"{'    ' * depth}1. {paragraph(marked(escape(sentence(text)), is_new))}")
        return "\n".join(lines)

    def _outline(self, block: Sequence, outer: dict[str, str], depth: int) -> Outline:
        bound, wording = dict(outer), self.wording
        for step in block.effects:
            inner, blocks = dict(bound), step.blocks
            if isinstance(step, effects.If | effects.ForEach | effects.Repeat | effects.Chain):
                body = blocks.get("then") or blocks.get("do") or blocks["repeat"]
                yield from self._nested(wording.heading(step, inner), body, inner, depth)
                if "else" in blocks:
                    yield from self._nested("otherwise", blocks["else"], inner, depth)
            elif isinstance(step, effects.As):
                who = wording.phrasing.value(step.head, bound)
                yield from self._nested(f"{who} acts, as 'you'", blocks["do"], inner, depth)
            elif isinstance(step, effects.Menu):
                yield from self._menu(step, bound, depth)
            elif isinstance(step, effects.Stop):
                yield depth, "stop repeating"
            elif isinstance(step, effects.Verb) and (given := self._effects_given(step)):
                key, body = given
                shown = wording.shown(step, bound) | {key: "…"}
                lead = wording.sentence(step.form.word, shown).replace("…", "").strip(" ,:")
                for pattern, plainer in _PLAINER_LEADS.items():
                    lead = re.sub(f"^{pattern}$", plainer, lead)
                yield from self._nested(lead, body, inner, depth)
            elif text := wording.step(step, bound):
                yield depth, text

    def _effects_given(self, step: effects.Verb) -> tuple[str, Sequence] | None:
        """The effects that a verb's sentence ends in, as with `may` and `in_turn`."""
        verb = self.wording.verbs[step.form.word]
        for key, node in self.wording.arguments(step).items():
            takes_effects = type_node(verb["takes"][key]).text == "effects"
            last = str(verb.option("says")).endswith(f"{{{key}}}")
            if takes_effects and last and isinstance(node.value, list):
                return key, self.rules.parser.sequence(node)
        return None

    def _nested(self, lead: str, body: Sequence, bound: dict[str, str], depth: int) -> Outline:
        lines = list(self._outline(body, bound, depth + 1))
        if len(lines) == 1 and lead.startswith(("if ", "otherwise")):
            yield depth, f"{lead}, {lines[0][1]}"
        elif len(lines) == 1 and lead == "you may":
            yield depth, f"{lead} {lines[0][1]}"
        elif lines:
            yield from [(depth, f"{lead}:"), *lines]

    def _menu(self, menu: effects.Menu, bound: dict[str, str], depth: int) -> Outline:
        automatic = menu.flag("automatic")
        yield depth, "do the first of these that you can:" if automatic else "do one of these:"
        for name, option in menu.options.items():
            inner, lead, body = dict(bound), spaced(name), option.blocks.get("do")
            if "choose" in option.keys:
                lead += f" ({self.wording.choice(option, inner)})"
            elif "where" in option.keys:
                lead += f", if {self.wording.phrasing.test(option.keys['where'], inner)}"
            lines = list(self._outline(body, inner, depth + 2)) if body else []
            if len(lines) == 1:
                yield depth + 1, f"{lead}: {lines[0][1]}"
            else:
                yield from [(depth + 1, lead + ":" * bool(lines)), *lines]

    def _scoring(self) -> Iterator[str]:
        result, value = self.document["result"], self.wording.value
        if "won" in result:
            yield f"You can win only if {self.wording.condition(result['won'])}."
        if "team" in result:
            alike = f"Players who have the same {value(result['team'])} are a team"
            team = "All the players are one team" if self.rules.result.cooperative else alike
            yield f"{team}. A team adds up its scores, and wins or loses whole."
        if "score" not in result:
            yield self._folds("result")
            return
        score = self._said("score", value(result["score"]))
        yield f"When play ends, your score is {score}. The highest score wins."
        ties = (
            [value(node) for node in result["tie_breaks"].items] if "tie_breaks" in result else []
        )
        rule = (
            f"To break a tie, compare {', then '.join(ties)}: the highest wins."
            if ties
            else "Players who tie share the win."
        )
        yield self._said("ties", rule)
        yield self._folds("result")

    def _terms(self) -> Iterator[str]:
        phrasing = self.wording.phrasing
        for name, node in self.document.section("definitions").items():
            if ("definitions", name) not in self.trust.rules:
                continue
            takes = listed([a_or_an(spaced(key)) for key in node.section("takes")])
            cases = [
                f"if {phrasing.test(case['if'], {})}, {self.wording.value(case['then'])}"
                for case in (node["unless"].items if "unless" in node else [])
            ]
            cases.append("otherwise " * bool(cases) + self.wording.value(node["is"]))
            text = sentence(f"{f'for {takes}: ' * bool(takes)}{'; '.join(cases)}")
            yield self._section("terms", name, capitalised(str(node.option("name", ""))))
            yield paragraph(f"{self._said(name, text)} {escape(node.option('about', ''))}")
            yield self._folds(name)
