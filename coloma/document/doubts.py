"""Typing that is valid, but may be read as something that its author did not mean."""

from __future__ import annotations

import ast
import re
import warnings

from coloma.document import limits
from coloma.document.errors import Fault, Location
from coloma.document.nodes import Doubt, Node

_POINTED = re.compile(r"[-+]?[1-9][0-9]{0,2}\.000")
_GROUPED = re.compile(r"(?<![\w.])(?<![0-9],)[1-9][0-9]{0,2}(?:,[0-9]{3})+(?!\w|,[0-9])")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_BLANK = re.compile(r"\{([^{}|]*)")
_CUT_OFF = re.compile(r" +#[0-9]| # [0-9]+$| #(?P<word>[^\s#])")


def doubts(document: Node) -> list[Fault]:
    """Ask once the rules are checked, since only then is it known which values are text."""
    found = (node.doubt.fault for node in document.walk() if node.doubt)
    return sorted(set(filter(None, found)), key=lambda fault: fault.at[:3])[: limits.FAULTS]


def of_scalar(text: str, rest_of_line: str, at: Location) -> Doubt | None:
    """`rest_of_line` is what follows a value that has no quotes."""
    as_value = as_text = ""
    if _POINTED.fullmatch(text):
        whole = text.removesuffix(".000")
        as_value = f"{text} is read as {whole}. Write {whole}000 or {whole}, whichever you mean."
    elif "," in text and _GROUPED.search(text):
        as_value = _of_expression(text)
        as_text = next(filter(None, map(_of_expression, _BLANK.findall(text))), "")
    cut = _CUT_OFF.match(rest_of_line)
    # After an id or a type, a word that follows # is a comment.
    if cut and not (cut["word"] and re.fullmatch(r"[a-z0-9_-]+( of \w+| formula)*", text)):
        as_text = (
            f"' #' starts a comment, so this text ends before '{rest_of_line.strip()[:30]}'."
            " Put quotes round the whole text, or round the part before the comment."
        )
    if not (as_value or as_text):
        return None
    return Doubt(*(Fault(at, cause) if cause else None for cause in (as_value, as_text)))


def of_list(written: str, at: Location) -> Doubt | None:
    """For a list between brackets that holds only numbers."""
    cause = _split_number(written)
    return Doubt(Fault(at, cause), None) if cause else None


def _of_expression(text: str) -> str:
    if len(text) > limits.EXPRESSION_CHARACTERS:
        return ""
    if not (cause := _split_number(_QUOTED.sub("''", text))):
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(" ".join(text.split()), mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""  # It is prose, or has a fault of its own.
    return cause


def _split_number(text: str) -> str:
    for found in _GROUPED.finditer(text):
        groups, around = (
            found[0].split(","),
            text[found.start() - 1 :][:1] + text[found.end() :][:1],
        )
        # range(1,100) and [100,200] are just written tightly.
        tight = around == "()" or (around == "[]" and len(groups[0]) == 3)
        if not tight or any(group[0] == "0" for group in groups):
            apart = " and ".join(str(int(group)) for group in groups[:5])
            return (
                f"{found[0][:40]} is read as separate numbers, {apart}."
                f" Write {''.join(groups)[:40]}, or put a space after the comma."
            )
    return ""
