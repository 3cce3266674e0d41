"""The written forms: an expression, a text with blanks, and a step with its keys."""

from __future__ import annotations

import ast
import keyword
import re
import unicodedata
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coloma.document import advice, limits
from coloma.document.errors import Location, error, suggest
from coloma.document.nodes import Node, kind_of


class Signature(NamedTuple):
    """The keys that go with an effect's own key."""

    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()


PICK_KEYS = ("from", "where", "because", "label", "up_to", "secretly", "quietly")
CORE_EFFECTS = {
    "set": Signature(),
    "change": Signature(),
    "let": Signature(),
    "if": Signature(("then",), ("else",)),
    "for_each": Signature(("in", "do"), ("where",)),
    "repeat": Signature((), ("while",)),
    "stop": Signature(),
    "require": Signature((), ("because",)),
    "choose": Signature((), (*PICK_KEYS, "ask")),
    "menu": Signature((), ("ask", "automatic")),
    "chance": Signature(("from",)),
    "as": Signature(("do",)),
    "run": Signature(),
    "say": Signature((), ("to", "others_hear")),
}
STEP_NOTES = ("source", "reason")
OPTION_KEYS = ("choose", "do", *PICK_KEYS, *STEP_NOTES)
BLOCK_KEYS = ("then", "else", "do", "repeat")
"""The keys of core effects that hold steps."""

_OPERATOR_WORDS = {"and", "or", "not", "in", "is", "if", "else", "for", "True", "False", "None"}
_FREED_WORDS = re.compile(
    r"""("[^"]*"|'[^']*')|\b(""" + "|".join(set(keyword.kwlist) - _OPERATOR_WORDS) + r")\b"
)
_WORD = re.compile(r"[^\s!-/:-@\[-^`{-~]+")
_BLANK = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


def parse_expression(text: str, at: Location) -> ast.expr:
    if len(text) > limits.EXPRESSION_CHARACTERS:
        most = f"{limits.EXPRESSION_CHARACTERS:,} characters"
        raise error(at, f"This expression is longer than {most}. Give its parts names.")
    try:
        return _parsed(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as problem:
        detail = problem.msg if isinstance(problem, SyntaxError) else "it is too involved"
        detail = advice.of_expression(text) or detail
        raise error(at, f"Cannot read the expression {text!r}: {detail}.") from None


@lru_cache(maxsize=4096)
def _parsed(text: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(_FREED_WORDS.sub(_as_name, " ".join(text.split())), mode="eval").body
    if not text.isascii():
        _restore_spelling(tree, text)
    return tree


def _restore_spelling(tree: ast.expr, text: str) -> None:
    """Python's parser normalises names (NFKC), which changes some letters, as in Thai."""
    written = {unicodedata.normalize("NFKC", word): word for word in _WORD.findall(text)}
    for part in ast.walk(tree):
        if isinstance(part, ast.Name):
            part.id = written.get(part.id, part.id)
        elif isinstance(part, ast.Attribute):
            part.attr = written.get(part.attr, part.attr)


def _as_name(match: re.Match[str]) -> str:
    """Let rules use words such as `from` and `pass` as names.

    Python takes a word with a full-width first letter for a name, and normalises it back.
    """
    return match[1] or chr(ord(match[2][0]) + 0xFEE0) + match[2][1:]


def split_text(text: str, at: Location) -> Iterator[str | tuple[str, tuple[str, ...]]]:
    """Plain stretches, and for each `{value|noun|nouns}` its expression and nouns."""
    done = 0
    for match in _BLANK.finditer(text):
        yield text[done : match.start()]
        done = match.end()
        if match[0] in ("{{", "}}"):
            yield match[0][0]
        elif match[1] is None:
            raise error(at, f"This text has a lone '{match[0]}'. Double it to show a brace.")
        else:
            expression, *nouns = (part.strip() for part in match[1].split("|"))
            yield expression, tuple([nouns[0], f"{nouns[0]}s"] if len(nouns) == 1 else nouns)
    yield text[done:]


def verb_signature(verb: Node) -> Signature:
    later = list(verb.section("takes").items())[1:]
    return Signature(
        tuple(name for name, declared in later if "default" not in declared),
        tuple(name for name, declared in later if "default" in declared),
    )


def read_step(step: Node, known: dict[str, Signature]) -> tuple[str, dict[str, Node]]:
    """The effect that a step names, and the step's keys. They may be in any order."""
    if isinstance(step.value, str):
        name, keys = step.value, {}
    elif isinstance(step.value, dict) and step.value:
        keys = {key: node for key, node in step.value.items() if key not in STEP_NOTES}
        named = [key for key in keys if key in known]
        whole = (k for k in named if keys.keys() <= {k, *known[k].required, *known[k].optional})
        name = next(whole, next(iter(named or step.value)))
    else:
        raise error(step.at, f"Expected an effect, but found {kind_of(step.value)}.")
    if name not in known:
        companions = {key for keys in known.values() for key in (*keys.required, *keys.optional)}
        hint = advice.of_verb(name, known, companions) or suggest(name, known)
        raise error(step.at, f"Unknown verb '{name}'.{hint}")
    required, optional = known[name]
    for key, node in keys.items():
        if key not in (name, *required, *optional):
            own_step = " Start it with '- ' to make it a step of its own."
            hint = own_step if key in known else suggest(key, (*required, *optional))
            hint = advice.of_key(name, key) or hint
            raise error(node.start, f"'{name}' does not take '{key}'.{hint}")
    for key in required:
        if key not in keys:
            raise error(step.at, f"'{name}' needs '{key}' as well.")
    return name, keys
