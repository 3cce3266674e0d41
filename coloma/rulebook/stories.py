"""Tell worked examples as short stories, with the results that the engine gave."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from pathlib import Path

from coloma.document.errors import Fault, error, suggest
from coloma.document.nodes import Node
from coloma.english.words import spaced
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Rules
from coloma.proof.examples import Examples, Outcome
from coloma.rulebook.edition import Edition, Page
from coloma.rulebook.facts import Facts
from coloma.rulebook.markup import box, escape, fold, folds, heading, paragraph, slug
from coloma.rulebook.narration import Narrator
from coloma.rulebook.outdated import recast
from coloma.rulebook.provenance import code

_MOST_PROPS = 20
Footer = Callable[[Rules, Outcome], str]
"""Gives a block to put under an example."""
_LONGEST_TOLD = 14
"""Of a longer narration only the end is shown, until the reader unfolds it."""
_PREFACE = (
    "Each example starts from a game that has just been set up, changed only as it says."
    " The engine played it out for this book."
)


class Stories:
    footer: Footer | None = None

    def __init__(self, edition: Edition, base: Rules | None = None) -> None:
        self.edition, self.rules = edition, edition.rules
        self.players, tables = self.rules.words.player_names, self.rules.words.tables.values()
        self.facts = Facts(self.rules, edition.annex.section("phrases"))
        names = {name for t in tables if not t.single for name in t.columns["name"].values}
        self.narrator = Narrator(self.players, names)
        self.outcomes: dict[str, Outcome] = {}
        if self.rules.document.section("examples"):
            examples = Examples(self.rules)
            self.outcomes = {key: examples.run(key) for key in examples.written}
            for outcome in self.untrue if base else ():
                assert base
                self._recast(outcome, base, examples)

    def _recast(self, outcome: Outcome, base: Rules, examples: Examples) -> None:
        """An example outlives a removed row, if it holds with another in its place."""
        for written in islice(recast(outcome.written, base, self.rules), _MOST_PROPS):
            examples.written = {outcome.key: written}
            if not (again := examples.run(outcome.key)).faults:
                self.outcomes[outcome.key] = again
                return
        if removed := next((f.name for f in outcome.faults if f.name), None):
            cause = f"The example '{outcome.key}' needs '{removed}', which the variant removes."
            self.edition.left_out.append(Fault(outcome.written.start, cause))

    @property
    def untrue(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes.values() if outcome.faults]

    def chosen(self, name: Node) -> str:
        """An example that does not hold is never told."""
        outcome = self.outcomes.get(name.text)
        if outcome is None and not self.edition.inherited(name.at):
            cause = f"There is no example '{name.text}'.{suggest(name.text, self.outcomes)}"
            raise error(name.at, cause)
        if outcome is None or outcome.faults:
            return ""
        title = f"**Example: {escape(outcome.written['name'].text)}**"
        return box("example", title, *self._told(outcome))

    def pages(self) -> list[Page]:
        """One for each file of examples."""
        files: dict[str, list[str]] = {}
        for key, outcome in self.outcomes.items():
            if not outcome.faults:
                files.setdefault(Path(outcome.written.start.file).stem, [_PREFACE]).extend(
                    [
                        heading(2, escape(outcome.written["name"].text), slug(key)),
                        *self._told(outcome),
                        folds([fold("As written", code(key, outcome.written))]),
                    ]
                )
        pages = []
        for stem, blocks in files.items():
            topic = capitalised(spaced(stem).replace("-", " ")) if len(files) > 1 else ""
            title = f"Examples: {topic}" if topic else "Worked examples"
            pages.append(
                Page(f"examples-{slug(stem)}", title, "Examples", blocks, "stories", topic)
            )
        return pages

    def _told(self, outcome: Outcome) -> list[str]:
        example = outcome.written
        me = str(example.option("as", self.players[0]))
        opening = self.facts.told(outcome.position, me)
        if "players" in example:
            opening.insert(0, f"There are {example['players'].text} players.")
        events = outcome.told
        lines = self.narrator.told(events, me, self._task(example))
        blocks = [paragraph(escape(" ".join(opening)))]
        if len(lines) > _LONGEST_TOLD:
            earlier = escape(" ".join(lines[: -_LONGEST_TOLD // 2]))
            lines = lines[-_LONGEST_TOLD // 2 :]
            blocks.append(folds([fold("How play gets here", f"<p>{earlier}</p>")]))
        blocks.append(paragraph(escape(" ".join(lines))))
        last = {fact.expression: fact for fact in outcome.results}
        if "does" in example:
            last.pop("over", None)  # It is only the example that is over, not the game.
        if results := self.facts.told(list(last.values()), me):
            blocks.append(f"**Result.** {escape(' '.join(results))}")
        # The author explained the base game's play. Its numbers may not be a variant's.
        differs = self.edition.memory.differs(("example", outcome.key), (opening, events))
        if (about := example.get("about")) and not (differs and self.edition.inherited(about.at)):
            blocks.append(f"**Why.** {escape(about.text)}")
        if self.footer:
            blocks.append(self.footer(self.rules, outcome))
        return list(filter(None, blocks))

    def _task(self, example: Node) -> str:
        """What is asked of the player, where the narration would not show it."""
        does = example.get("does") or Node([], example.at)
        if "refused" not in example:
            steps = self.rules.parser.sequence(does).effects
            word = steps[0].form.word if len(steps) == 1 and steps[0].keys else ""
            verb = self.edition.trust.rules.get(("verbs", word))
            if not (verb and "says" in verb.node):
                return ""
        return self.rules.wording.effects(does)
