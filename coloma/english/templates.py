"""Fill in a sentence that an author wrote. Each blank agrees with the words on either side."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from coloma.document.nodes import Node
from coloma.english.grammar import YOU, Noun
from coloma.english.words import a_or_an, after_you
from coloma.language.syntax import split_text

LEFT_OUT = Noun("")
"""For a blank that is dropped, with the word that leads to it."""
_LEAD = re.compile(r"(?<![\w'-])(\w+) $")
_OPENS_A_CLAUSE = re.compile(r"(^|[,.:;] |\b(and|then|if|when|unless|so|but) )$")
_VERBS = re.compile(r"^ ([a-z]+)|(?<=\band )([a-z]+)(?= (?:\d|$|(?:an?|the|all|no|their|out)\b))")
_COUNTING = re.compile(r"\d+|one|two|three|each|any|another")


class _Slot(NamedTuple):
    """A blank, with the words before it."""

    before: str
    blank: str = ""
    counts: tuple[str, ...] = ()


def _slots(says: Node) -> Iterator[_Slot]:
    before = ""
    for piece in split_text(says.text, says.at):
        if isinstance(piece, str):
            before += piece
        else:
            yield _Slot(before, *piece)
            before = ""
    yield _Slot(before)


def blanks(says: Node) -> list[str]:
    return [slot.blank for slot in _slots(says) if slot.blank]


def filled(says: Node, noun_of: Callable[[str], Noun], articles: bool = False) -> str:
    """A row is called by its bare name, unless the sentence leaves `articles` to its blanks."""
    parts: list[str] = []
    subject = None
    for before, blank, counts in _slots(says):
        opens = bool(_OPENS_A_CLAUSE.search(before)) and bool(before or not parts)
        if subject:
            before = _agreeing(before, subject)
        if not blank:
            parts.append(before)
            continue
        noun = noun_of(blank)
        if noun is YOU and f"{{{blank}}}'s" in says.text:
            return filled(_with_your(says, blank), noun_of, articles)
        parts.append(before + _counted(noun, counts) if counts else _placed(before, noun, articles))
        subject = (
            noun if opens and noun.many and not counts and noun.type.kind != "number" else None
        )
    return "".join(parts)


def _with_your(says: Node, blank: str) -> Node:
    return Node(says.text.replace(f"{{{blank}}}'s", "your"), says.at)


def _agreeing(words: str, subject: Noun) -> str:
    """The author wrote them for one other player."""
    words = _VERBS.sub(lambda verb: " " * bool(verb[1]) + after_you(verb[1] or verb[2]), words)
    return re.sub(r"\btheir\b", "your", words) if subject is YOU else words


def _counted(number: Noun, nouns: tuple[str, ...]) -> str:
    if number.bare:
        return f"{number} {nouns[0] if number.bare == '1' else nouns[-1]}"
    if number.rate:
        return f"{number.rate[0]} {nouns[0 if number.rate[0] == '1' else -1]} {number.rate[1]}"
    return f"as many {nouns[-1]} as {number}"


def _placed(before: str, noun: Noun, articles: bool) -> str:
    lead = _LEAD.search(before)
    word, rest = (lead[1].lower(), before[: lead.start()]) if lead else ("", before)
    if noun is LEFT_OUT:
        return rest.rstrip()
    if noun is YOU and articles and word in ("add", "take", "move"):
        return f"{before}yourself"
    name = noun.bare or (noun.text if noun.type.kind in ("text", "effects") else "")
    if word in ("a", "an"):
        return rest + (a_or_an(name) if name else noun.text)
    if word in ("the", "your", "this", "that") and noun.type.kind != "effects":
        return before + name if name else rest + noun.text
    if _COUNTING.fullmatch(word) and noun.type.kind == "row":
        return before + (name or f"of {noun}")
    return before + (
        noun.bare if noun.fixed and noun.type.kind == "row" and not articles else noun.text
    )
