"""The written forms: an expression, and a text with blanks."""

from __future__ import annotations

import ast
import keyword
import re
import unicodedata
import warnings
from collections.abc import Iterator
from functools import lru_cache

from coloma.document import advice, limits
from coloma.document.errors import Location, error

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
