"""Noun phrases and clauses. They keep their parts, so that number and articles come out right."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from coloma.english.words import a_or_an, conjugated, plural
from coloma.language.terms import Term
from coloma.language.types import ANY, PLAYER, Type
from coloma.language.vocabulary import listed

_PARTITIVES = {"a": "one of", "no": "none of", "every": "each of", "the": "those of"}


def phrase(*parts: str) -> str:
    return " ".join(filter(None, parts))


class Members(NamedTuple):
    """What a list holds, or what a number counts: "card", "in your hand", "that is red"."""

    noun: str
    place: str = ""
    among: str = ""
    """A plural that stands for the noun and the place: "one of" your discards."""
    that: tuple[str, str] = ("", "")
    """A relative clause, for one and for several."""
    nouns: str = ""

    def after(self, word: str, many: bool = False) -> str:
        """With a determiner, such as "a", "every" or "at least 3"."""
        if self.among:
            word = _PARTITIVES.get(word, word if word.endswith(" of") else f"{word} of")
            return phrase(word, self.among, self.that[many])
        noun = (self.nouns or plural(self.noun)) if many else self.noun
        return phrase(
            a_or_an(noun) if word == "a" else phrase(word, noun), self.place, self.that[many]
        )

    def counted(self, how: str, count: str) -> str:
        return self.after(phrase(how, count), count != "1")


@dataclass(frozen=True, eq=False)
class Noun:
    text: str
    type: Type = ANY
    many: bool = False
    """It takes a plural verb, as "you" does."""
    bare: str = ""
    """A name, for where an author has written its article."""
    fixed: Term | None = None
    members: Members | None = None
    owner: Noun | None = None
    part: str = ""
    """What it is of its owner: the "cost" in "that card's cost"."""
    trails: bool = False
    """Words follow its head, so it cannot take an apostrophe."""
    rate: tuple[str, str] | None = None
    """For a number that is so much "for each of your cards": those two parts."""
    loose: bool = False
    """It needs brackets inside arithmetic."""

    def __str__(self) -> str:
        return self.text

    @property
    def possessive(self) -> str:
        return "your" if self is YOU else self.text + ("'" if self.many else "'s")

    def own(self, part: str, type_: Type, many: bool = False) -> Noun:
        text = f"the {part} of {self}" if self.trails else f"{self.possessive} {part}"
        return Noun(text, type_, many, owner=self, part=part, trails=self.trails or " " in part)

    def worded(self, text: str) -> Noun:
        """Something of the same type that is said at more length."""
        return Noun(text, self.type, self.many, trails=True)


YOU = Noun("you", PLAYER, many=True)
_THERE = Noun("there"), Noun("there", many=True)


class Clause(NamedTuple):
    """With no verb, the subject is the whole of it."""

    subject: Noun
    verb: str = ""
    rest: str = ""
    place: str = ""
    """Where it holds, as in "in that line"."""
    placeless: str = ""
    """The clause without those words, to follow "in which"."""

    def predicate(self, many: bool) -> str:
        return phrase(self.verb and conjugated(self.verb, many), self.rest)

    def __str__(self) -> str:
        return phrase(self.subject.text, self.predicate(self.subject.many))


class Joined(NamedTuple):
    word: str
    parts: Sequence[Statement]

    def __str__(self) -> str:
        texts = [
            f"{'either' if part.word == 'or' else 'both'} {part}"
            if isinstance(part, Joined)
            else str(part)
            for part in self.parts
        ]
        if max(map(len, texts), default=0) > _SHORT and len(texts) > 1:
            return f"{', '.join(texts[:-1])}, {self.word} {texts[-1]}"
        return listed(texts, self.word)


Statement = Clause | Joined
_SHORT = 36
"""Clauses that are longer are parted by a comma."""


def there_is(rest: str, many: bool = False) -> Clause:
    return Clause(_THERE[many], "be", rest)


def joined(word: str, parts: Sequence[Statement]) -> Statement:
    flat = [
        inner
        for part in parts
        for inner in (part.parts if isinstance(part, Joined) and part.word == word else [part])
    ]
    return flat[0] if len(flat) == 1 else Joined(word, flat)


def predicate_of(statement: Statement, subject: Noun, many: bool) -> str:
    """What it says of this subject, or nothing if it is about another."""
    if isinstance(statement, Clause):
        return statement.predicate(many) if statement.subject is subject else ""
    parts = [isinstance(p, Clause) and predicate_of(p, subject, many) for p in statement.parts]
    return listed(list(map(str, parts)), statement.word) if all(parts) else ""


def relative(statement: Statement, item: Noun, many: bool = False) -> str:
    """As in "that is red", "whose cost is 2" or "for which there is room"."""
    person = item.type == PLAYER
    if text := predicate_of(statement, item, many):
        return f"{'who' if person else 'that'} {text}"
    if isinstance(statement, Joined):
        if all(isinstance(part, Clause) for part in statement.parts):
            parts = [relative(part, item, many) for part in statement.parts]
            return f"{', '.join(parts[:-1])}, {statement.word} {parts[-1]}"
    elif statement.place.partition(" ")[2] == item.text and not person:
        return f"{statement.place.partition(' ')[0]} which {statement.placeless}"
    elif statement.subject.owner is item and statement.subject.part and statement.verb:
        return f"whose {statement.subject.part} {statement.predicate(statement.subject.many)}"
    return f"for {'whom' if person else 'which'} {statement}"


def restricted(members: Members, statement: Statement, item: Noun) -> Members:
    one, many = (
        f"{old} and {new}" if old else new
        for old, new in zip(
            members.that, (relative(statement, item, m) for m in (False, True)), strict=True
        )
    )
    return members._replace(that=(one, many))


HARD = 4
"""The strain at which words stop being plain."""


@dataclass
class Reading:
    """What came of putting something into words."""

    strain: int = 0
    cause: str = ""
    definitions: dict[str, None] = field(default_factory=dict)
    """Those that it speaks of by name."""
    personal: bool = False
    """It depends on who is acting."""

    def strained(self, cause: str, by: int = HARD) -> None:
        self.cause = self.cause or (cause if by >= HARD else "")
        self.strain += by

    def include(self, other: Reading) -> None:
        self.strain += other.strain
        self.cause, self.personal = self.cause or other.cause, self.personal or other.personal
        self.definitions |= other.definitions

    @property
    def doubt(self) -> str:
        """Why a newcomer could not follow it, if so."""
        return self.cause or "it has too many parts" * (self.strain >= HARD)


@dataclass(frozen=True)
class Names:
    """The words that stand for the names which are bound at some place."""

    bound: dict[str, Noun] = field(default_factory=dict)
    teaching: bool = False
    """For a book. Examples and programs find moves by their labels, so those stay more literal."""
    reading: Reading = field(default_factory=Reading)

    def within(self, more: dict[str, Noun] | None = None) -> Names:
        return replace(self, bound=self.bound | (more or {}))

    def bind(self, name: str, item: Noun) -> Noun:
        """A second of one kind is "that other card". No reader can follow a third."""
        taken = {noun.text for key, noun in self.bound.items() if key != name}
        if item.text in taken:
            item = replace(item, text=f"that other {item.part}")
        if item.text in taken:
            self.reading.strained(f"it speaks of more than two {plural(item.part)} at once")
        self.bound[name] = item
        return item

    def afresh(self) -> Names:
        """The same names, for another sentence."""
        return replace(self, reading=Reading())

    @property
    def me(self) -> Noun:
        self.reading.personal = True
        return self.bound.get("me", YOU)
