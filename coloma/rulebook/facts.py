"""Say in English what an example's position holds, before and after."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from coloma.document.errors import Location, error, suggest
from coloma.document.nodes import Node
from coloma.english.expressions import named_players
from coloma.english.grammar import YOU, Clause, Noun, there_is
from coloma.english.lexicon import as_predicate
from coloma.language.syntax import parse_expression, split_text
from coloma.language.types import FLAG, NUMBER, Type
from coloma.language.vocabulary import listed
from coloma.loading.origin import Rules
from coloma.proof.examples import Fact
from coloma.rulebook.markup import sentence
from coloma.rulebook.narration import clauses

_TOO_INVOLVED = (ast.comprehension, ast.Subscript, ast.BinOp, ast.Compare, ast.BoolOp, ast.List)
_COUNTS = ("number", "amounts")
_ABOUT_SOMEONE = re.compile(r"(\{(\w+)\}) (?!and )([^ {]+)(?: |$)(.*)")
_ABOUT_SOMETHING = re.compile(r"(?!It |The )(.+?) (is on|is) (.+)")
_THING = re.compile(r"[-$]?\d|(an?|the|no) |[A-Z]")
"""What may share a verb: "has 2 coins and the crown", but not "has 2 coins and passed"."""
_WITH_SEVERAL = {"is": "are", "has": "each have"}


class _Statement(NamedTuple):
    """One that cannot be parted is all subject."""

    subject: str
    verb: str = ""
    things: Sequence[str] = ()


class Facts:
    def __init__(self, rules: Rules, phrases: dict[str, Node]) -> None:
        self.rules, self.phrases, self.players = rules, phrases, rules.words.player_names

    def told(self, facts: Sequence[Fact], me: str) -> list[str]:
        """What is true of one subject is told together, and so are subjects of whom it is true."""
        subjects: dict[str, dict[str, list[tuple[str, ...]]]] = {}
        for subject, verb, things in (said for fact in facts for said in self._said(fact, me)):
            if not (things and _THING.match(things[0])):
                verb, things = f"{verb} {listed(things)}".strip(), ()
            subjects.setdefault(subject, {}).setdefault(verb, []).append(tuple(things))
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

    def _said(self, fact: Fact, me: str) -> Iterator[_Statement]:
        """Nothing for a claim that takes a program to state: the YAML shows it."""
        tree = parse_expression(fact.expression, Location("<example>"))
        if any(isinstance(part, _TOO_INVOLVED) for part in ast.walk(tree)):
            return
        bound = {name: name for name in self.players} | {"me": me}
        phrasing = self.rules.wording.phrasing
        keys, owner = _parts(tree, set(bound))
        whose = self._row_name(owner) or (phrasing.phrase(owner, bound) if owner else me)
        items = self._items(fact)
        shown, denied = self.rules.words.show(fact.value, fact.type), not items
        if phrase := next((self.phrases[key] for key in keys if key in self.phrases), None):
            form = (phrase.value if isinstance(phrase.value, list) else [phrase])[-denied]
            # A list that would be the subject gives a sentence for each of its items.
            opens = form.text.startswith("{value} ")
            for value in [[item] for item in items] if opens and items else [items or [shown]]:
                if form.text:
                    yield self._phrased(form, {"value": value, "me": [me], "owner": [whose]})
        elif owner and (predicate := self._tested(tree, fact.type, denied)):
            verb, _, rest = predicate.partition(" ")
            yield _Statement(phrasing.phrase(owner, bound), verb, [rest])
        elif fact.type == FLAG:
            yield _Statement(phrasing.condition(tree, bound, denied))
        elif isinstance(tree, ast.Attribute) and (count := phrasing.count_of(tree.attr, shown)):
            yield _Statement(whose, "has", [count])
        elif phrasing.phrase(tree, bound) != shown:
            names = replace(named_players(bound), teaching=True)
            yield self._value(phrasing.noun(tree, names), fact, items, shown)

    def _value(self, noun: Noun, fact: Fact, items: list[str], shown: str) -> _Statement:
        if fact.expression == "winners":
            return _Statement(f"{listed(items) or 'nobody'} win{'s' * (len(items) < 2)}")
        if fact.type == NUMBER and noun.members:
            counted = noun.members.counted("", shown)
            if noun.owner:
                return _Statement(noun.owner.text, "has", [counted])
            if not noun.part:
                return _Statement(str(there_is(counted, shown != "1")))
        if fact.type.item and fact.type.item.kind == "row" and len(set(items)) < len(items) > 4:
            items = [self.rules.wording.phrasing.lexicon.several(fact.value, fact.type.item)]
        if fact.type.kind in ("list", "amounts") and not noun.many:
            return _Statement(noun.text, "holds", items or ["nothing"])
        return _Statement(noun.text, "are" if noun.many else "is", items or [shown])

    def _tested(self, tree: ast.expr, type_: Type, denied: bool) -> str:
        """What a yes, a no or a none says of its owner, as in "is not empty"."""
        match tree:
            case ast.Attribute(_, key) if type_ == FLAG or (denied and type_.kind not in _COUNTS):
                return self.rules.wording.phrasing.having(key, denied)
            case ast.Call(ast.Name(name)) if type_ == FLAG and (
                found := as_predicate(name, denied)
            ):
                return Clause(YOU, *found).predicate(many=False)
        return ""

    def _items(self, fact: Fact) -> list[str]:
        """The value in words: each item of a list, and nothing for none, no or 0."""
        words, (_, value, type_) = self.rules.words, fact
        if type_.kind == "amounts":
            return [words.counted(n, type_.table, row) for row, n in enumerate(value) if n]
        if type_.kind == "list":
            return [words.show(item, type_.item) for item in value if type_.item]
        nothing = value is None or (type_ in (FLAG, NUMBER) and not value)
        return [] if nothing else [words.show(value, type_)]

    def _phrased(self, form: Node, blanks: dict[str, list[str]]) -> _Statement:
        """An author's phrase is parted as it is written, so no name in a blank can mislead."""
        someone = _ABOUT_SOMEONE.fullmatch(form.text)
        if someone and listed(blanks.get(someone[2], [])) in self.players:
            subject, _, verb, rest = someone.groups()
        elif something := _ABOUT_SOMETHING.fullmatch(form.text):
            subject, verb, rest = something.groups()
        else:
            subject, verb, rest = form.text, "", ""
        who, things = (_filled(part, form.at, blanks) for part in (subject, rest))
        return _Statement(listed(who), verb, things)

    def _row_name(self, tree: ast.expr | None) -> str:
        """Where tables share an id, the shortest of its names is the thing itself."""
        key, tables = getattr(tree, "id", ""), self.rules.words.tables.values()
        owners = [table for table in tables if key in table.positions and not table.single]
        return min(
            (t.columns["name"].values[t.positions[key]] for t in owners), key=len, default=""
        )


def _things(subject: str, verb: str, objects: list[tuple[str, ...]]) -> str:
    """One flat list, in which "a pawn on X" twice is "2 pawns on X"."""
    things: list[str] = []
    for items, count in Counter(filter(None, objects)).items():
        if verb == "has":
            thing = listed(items)
            items = (re.sub(r"^an? (\w+)", rf"{count} \1s", thing) if count > 1 else thing,)
        things += [item for item in items if item not in things]
    return listed(things, "or" if subject.startswith("No ") else "and")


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


def _filled(text: str, at: Location, blanks: dict[str, list[str]]) -> list[str]:
    """The text, cut between the items of a list that fills a blank."""
    parts = [""]
    for piece in split_text(text, at):
        if isinstance(piece, str):
            parts[-1] += piece
            continue
        name, nouns = piece
        if name not in blanks:
            raise error(at, f"A phrase has no blank '{name}'.{suggest(name, blanks)}")
        parts[-1:] = [parts[-1] + blanks[name][0], *blanks[name][1:]]
        parts[-1] += f" {nouns[0 if blanks[name] == ['1'] else -1]}" if nouns else ""
    return parts
