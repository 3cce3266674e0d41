"""Tell worked examples as short stories, with the results that the engine gave."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from pathlib import Path

from coloma.engine.stepper import Line
from coloma.proof.examples import Examples, Fact, Outcome
from coloma.rulebook.edition import Edition, Page
from coloma.rulebook.markup import box, escape, heading, paragraph, sentence, slug
from coloma.rulebook.trust import code
from coloma.spec.errors import Location, error, suggest
from coloma.spec.nodes import Node
from coloma.spec.phrasing import spaced
from coloma.spec.syntax import parse_expression, read_step, split_text
from coloma.spec.vocabulary import capitalised, listed

_LONGEST_TOLD = 14
"""Of a longer narration only the end is shown, until the reader unfolds it."""
_TOO_INVOLVED = (ast.comprehension, ast.Subscript, ast.BinOp, ast.Compare, ast.BoolOp, ast.List)
_PREFACE = (
    "Each example starts from a game that has just been set up, changed only as it says."
    " The engine played it out for this book."
)
_NOTHING = ("none", "nothing", "no")


class Stories:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.rules = edition, edition.rules
        self.phrases = edition.annex.section("phrases")
        self.players = self.rules.words.player_names
        self.outcomes: dict[str, Outcome] = {}
        if self.rules.document.section("examples"):
            examples = Examples(self.rules)
            self.outcomes = {key: examples.run(key) for key in examples.written}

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
        pages: dict[str, Page] = {}
        for key, outcome in self.outcomes.items():
            if not outcome.faults:
                stem = Path(outcome.written.start.file).stem
                title = capitalised(spaced(stem).replace("-", " "))
                new = Page(f"examples-{slug(stem)}", title, "Examples", [_PREFACE], "stories")
                page = pages.setdefault(stem, new)
                fold = f"<summary>As written</summary>{code(key, outcome.written)}"
                page.blocks += [
                    heading(2, escape(outcome.written["name"].text), slug(key)),
                    *self._told(outcome),
                    f'<div class="rules" data-search-exclude=""><details class="rule">{fold}'
                    "</details></div>",
                ]
        return list(pages.values())

    def _told(self, outcome: Outcome) -> list[str]:
        example = outcome.written
        me = str(example.option("as", self.players[0]))
        opening = self._sentences(outcome.position, me)
        if "players" in example:
            opening.insert(0, f"There are {example['players'].text} players.")
        lines = self._narrated(outcome.lines)
        if task := self._task(example):
            lines.insert(0, f"{me} {'tries' if 'refused' in example else 'is'} to {task}.")
        blocks = [paragraph(escape(" ".join(opening)))]
        if len(lines) > _LONGEST_TOLD:
            earlier = escape(" ".join(lines[: -_LONGEST_TOLD // 2]))
            lines = lines[-_LONGEST_TOLD // 2 :]
            blocks.append(
                '<div class="rules" data-search-exclude=""><details class="rule">'
                f"<summary>How play gets here</summary><p>{earlier}</p></details></div>"
            )
        blocks.append(paragraph(escape(" ".join(lines))))
        last = {fact.expression: fact for fact in outcome.results}
        if results := self._sentences(list(last.values()), me):
            blocks.append(f"**Result.** {escape(' '.join(results))}")
        if about := example.option("about"):
            blocks.append(f"**Why.** {escape(about)}")
        return list(filter(None, blocks))

    def _task(self, example: Node) -> str:
        """What is asked of the player, where the narration would not show it."""
        steps, wording = example["does"].items if "does" in example else [], self.rules.wording
        if "refused" not in example:
            name, keys = read_step(steps[0], wording.signatures) if len(steps) == 1 else ("", {})
            own = ("verbs", name) in self.edition.trust.rules
            if not (own and keys and "says" in wording.verbs[name]):
                return ""
        return re.sub(r"\byour\b", "their", wording.effects(example["does"]))

    def _sentences(self, facts: Sequence[Fact], me: str) -> list[str]:
        """What is true of one player is told together, and so are players of whom it is true."""
        told: dict[str, dict[str, list[str]]] = {}
        for text in filter(None, (self._fact(fact, me) for fact in facts)):
            subject, verb, rest = [*text.split(" ", 2), "", ""][:3]
            if subject not in self.players or verb == "and":
                told[text] = {}
            elif rest not in (things := told.setdefault(subject, {}).setdefault(verb, [])):
                things += [rest] if verb in ("is", "has") else re.split(", | and ", rest)
        alike: dict[tuple[str, str], list[str]] = {}
        for subject, verbs in told.items():
            predicates = [f"{verb} {listed(things)}" for verb, things in verbs.items()]
            predicate = listed(predicates)
            if len(predicates) > 1 and " and " in "".join(predicates):
                predicate = f"{', '.join(predicates[:-1])}, and {predicates[-1]}"
            shared = list(verbs) == ["is"]
            alike.setdefault((predicate, "" if shared else subject), []).append(subject)
        return [
            sentence(f"{listed(who)} {f'are{what[2:]}' if who[1:] else what}".strip())
            for (what, _), who in alike.items()
        ]

    def _narrated(self, lines: Sequence[Line]) -> list[str]:
        """Two deeds of one player in a row make one sentence."""
        told: list[str] = []
        joinable = ""
        for text in (sentence(line.text) for line in lines):
            who, colon, move = text.partition(": ")
            text = f"{who} chooses '{move.rstrip('.')}'." if colon and who in self.players else text
            subject, _, predicate = text.partition(" ")
            short = subject in self.players and not re.search(r"[.:?'] |\band |^may ", predicate)
            if short and subject == joinable:
                told[-1], joinable = f"{told[-1][:-1]}, and {predicate}", ""
            else:
                told.append(text)
                joinable = subject if short else ""
        return told

    def _row_name(self, tree: ast.expr | None) -> str:
        """Where tables share an id, the shortest of its names is the thing itself."""
        key, tables = getattr(tree, "id", ""), self.rules.words.tables.values()
        owners = [table for table in tables if key in table.positions and not table.single]
        return min(
            (t.columns["name"].values[t.positions[key]] for t in owners), key=len, default=""
        )

    def _fact(self, fact: Fact, me: str) -> str:
        """Nothing for a claim that takes a program to state: the YAML shows it."""
        tree = parse_expression(fact.expression, Location("<example>"))
        if any(isinstance(part, _TOO_INVOLVED) for part in ast.walk(tree)):
            return ""
        bound = {name: name for name in self.players} | {"me": me}
        phrasing = self.rules.wording.phrasing
        keys, owner = _parts(tree, set(bound))
        blanks = {"value": fact.shown, "me": me}
        blanks["owner"] = self._row_name(owner) or (phrasing.phrase(owner, bound) if owner else me)
        if phrase := next((self.phrases[key] for key in keys if key in self.phrases), None):
            forms = phrase.value if isinstance(phrase.value, list) else [phrase]
            return _filled(forms[-1 if fact.shown in (*_NOTHING, "0") else 0], blanks)
        if fact.shown in ("yes", "no") or (
            fact.shown == "none" and isinstance(tree, ast.Attribute)
        ):
            return phrasing.condition(tree, bound, denied=fact.shown != "yes")
        subject = phrasing.phrase(tree, bound)
        plural = subject.endswith("s") and " of " not in subject
        return (
            "" if subject == fact.shown else f"{subject} {'are' if plural else 'is'} {fact.shown}"
        )


def _parts(tree: ast.expr, players: set[str]) -> tuple[list[str], ast.expr | None]:
    """The keys under which `phrases` may word an expression, and whose value it is."""
    match tree:
        case ast.Name(name):
            return [name], None
        case ast.Attribute(ast.Name(whose) as owner, key):
            return [f"players.{key}"] * (whose in players) + [key], owner
        case ast.Call(ast.Name("len"), [items]):
            keys, holder = _parts(items, players)
            return [f"len({key})" for key in keys], holder
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), [argument]):
            return [name], argument
    return [], None


def _filled(form: Node, blanks: dict[str, str]) -> str:
    text = ""
    for piece in split_text(form.text, form.at):
        if isinstance(piece, str):
            text += piece
            continue
        name, nouns = piece
        if name not in blanks:
            raise error(form.at, f"A phrase has no blank '{name}'.{suggest(name, blanks)}")
        text += blanks[name] + (f" {nouns[0 if blanks[name] == '1' else -1]}" if nouns else "")
    return text
