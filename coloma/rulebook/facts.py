"""Say in English what an example's position holds, before and after."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from coloma.document.errors import Location, error, suggest
from coloma.document.nodes import Node
from coloma.language.syntax import parse_expression, split_text
from coloma.language.vocabulary import listed
from coloma.loading.origin import Rules
from coloma.proof.examples import Fact
from coloma.rulebook.markup import sentence
from coloma.rulebook.narration import clauses

_TOO_INVOLVED = (ast.comprehension, ast.Subscript, ast.BinOp, ast.Compare, ast.BoolOp, ast.List)
_NOTHING = ("none", "nothing", "no", "0")
_THING = re.compile(r"[-$]?\d|(an?|the|no) |[A-Z]")
"""What may share a verb: "has 2 coins and the crown", but not "has 2 coins and passed"."""
_WITH_SEVERAL = {"is": "are", "has": "each have"}


class Facts:
    def __init__(self, rules: Rules, phrases: dict[str, Node]) -> None:
        self.rules, self.phrases, self.players = rules, phrases, rules.words.player_names

    def told(self, facts: Sequence[Fact], me: str) -> list[str]:
        """What is true of one subject is told together, and so are subjects of whom it is true."""
        subjects: dict[str, dict[str, list[str]]] = {}
        for text in (text for fact in facts for text in self._said(fact, me)):
            subject, verb, rest = self._parsed(text)
            verb, rest = (verb, rest) if _THING.match(rest) else (f"{verb} {rest}".strip(), "")
            subjects.setdefault(subject, {}).setdefault(verb, []).append(rest)
        alike: dict[tuple[str, str], list[str]] = {}
        for subject, verbs in subjects.items():
            predicates = [f"{v} {_things(subject, v, rest)}".strip() for v, rest in verbs.items()]
            predicate = clauses(predicates)
            [first, *others] = verbs
            shares = not others and first.partition(" ")[0] in _WITH_SEVERAL
            alone = not shares or subject.startswith(("A ", "An ", "No ", "It", "The "))
            alike.setdefault((predicate, subject * alone), []).append(subject)
        sentences = []
        for (predicate, _), who in alike.items():
            verb, space, rest = predicate.partition(" ")
            verb = _WITH_SEVERAL[verb] if who[1:] else verb
            sentences.append(sentence(f"{listed(who)} {verb}{space}{rest}".strip()))
        return sentences

    def _parsed(self, text: str) -> tuple[str, str, str]:
        """A subject, a verb and the rest. A text that cannot be parted is all subject."""
        for name in self.players:
            if text.startswith(f"{name} ") and not text.startswith(f"{name} and "):
                verb, _, rest = text.removeprefix(f"{name} ").partition(" ")
                return name, verb, rest
        found = re.fullmatch(r"(?!It |The )(.+?) (is on|is) (.+)", text)
        return (found[1], found[2], found[3]) if found else (text, "", "")

    def _said(self, fact: Fact, me: str) -> Iterator[str]:
        """Nothing for a claim that takes a program to state: the YAML shows it."""
        tree = parse_expression(fact.expression, Location("<example>"))
        if any(isinstance(part, _TOO_INVOLVED) for part in ast.walk(tree)):
            return
        bound = {name: name for name in self.players} | {"me": me}
        phrasing = self.rules.wording.phrasing
        keys, owner = _parts(tree, set(bound))
        whose = self._row_name(owner) or (phrasing.phrase(owner, bound) if owner else me)
        if phrase := next((self.phrases[key] for key in keys if key in self.phrases), None):
            forms = phrase.value if isinstance(phrase.value, list) else [phrase]
            form = forms[-1 if fact.shown in _NOTHING else 0]
            # A list that would be the subject gives a sentence for each of its items.
            opens = form.text.startswith("{value} ")
            for value in re.split(", | and ", fact.shown) if opens else [fact.shown]:
                if text := _filled(form, {"value": value, "me": me, "owner": whose}):
                    yield text
        elif fact.shown in ("yes", "no") or (
            fact.shown == "none" and isinstance(tree, ast.Attribute)
        ):
            yield phrasing.condition(tree, bound, denied=fact.shown != "yes")
        elif text := phrasing.holding(tree, "exactly", fact.shown, bound):
            yield text.replace(" exactly ", " ", 1)
        elif (subject := phrasing.phrase(tree, bound)) != fact.shown:
            plural = subject.endswith("s") and " of " not in subject
            yield f"{subject} {'are' if plural else 'is'} {fact.shown}"

    def _row_name(self, tree: ast.expr | None) -> str:
        """Where tables share an id, the shortest of its names is the thing itself."""
        key, tables = getattr(tree, "id", ""), self.rules.words.tables.values()
        owners = [table for table in tables if key in table.positions and not table.single]
        return min(
            (t.columns["name"].values[t.positions[key]] for t in owners), key=len, default=""
        )


def _things(subject: str, verb: str, objects: list[str]) -> str:
    """One flat list, in which "a pawn on X" twice is "2 pawns on X"."""
    things: Counter[str] = Counter()
    for thing, count in Counter(filter(None, objects)).items():
        if verb == "has":
            things[re.sub(r"^an? (\w+)", rf"{count} \1s", thing) if count > 1 else thing] = 1
        else:
            things |= Counter(re.split(", | and ", thing))
    return listed(list(things.elements()), "or" if subject.startswith("No ") else "and")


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
