"""Recognise the slips that people make, and say what to write instead.

Each function gives a sentence to append to a fault, or nothing.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from coloma.document import limits
from coloma.document.addresses import EDIT_FORMS, is_edit
from coloma.document.marks import MARK_KEYS
from coloma.document.nodes import Node

_SPACE_AFTER_COLON = " Put a space after the colon."
_EDITING_WORDS = {"add", "after", "at", "before", "delete", "insert", "prepend", "replace"}
_SEPARATED = r"\b[0-9]{1,3}[,.'\u2019\s][0-9]{3}\b"
_OF_EXPRESSIONS = {
    r"\b[0-9]{1,3}(,0|['\u2019\s][0-9])[0-9]{2}\b": "write a number with no separator, as 1000",
    r"\blambda\b|\bkey ?=": "to order a list by something, write 'ranked(list, scores)'",
    r"(?<![=!<>])=(?!=)": "to compare two values, write '=='",
    r"&&|\|\||!(?!=)": "write 'and', 'or' and 'not' as words",
    r"^\d+ [^\W\d]\w*$": "write a number alone, or an amount as {NAME: NUMBER}",
    r"\bif\b(?!.*\belse\b)": "a choice of two values is 'A if CONDITION else B'",
    r"[‘’“”–—−×]": "type plain quotes, '-' and '*', not those of a word processor",  # noqa: RUF001
}


def misplaced(key: str, entry: Node, parent: Node) -> str:
    """For an unknown key that the game has a little further in, or one level out."""
    if is_edit(key):
        return " An edit goes under the key of the list that it changes."
    if key in MARK_KEYS:
        return ""
    own = entry[key].at.file
    level: dict[tuple[str, ...], Node] = {(k,): n for k, n in entry.entries.items() if k != key}
    for _ in range(2):
        homes = [path for path, node in level.items() if key in node and node.at.file != own]
        if homes and len(homes) < 3:
            return f" It belongs under {' or '.join(repr('.'.join(path)) for path in homes)}."
        maps = ((path, node) for path, node in level.items() if isinstance(node.value, dict))
        level = {(*path, name): child for path, node in maps for name, child in node.value.items()}
    return " It is indented too far." if parent is not entry and key in parent else ""


def reshaping(node: Node, types: Collection[str], schema: dict[str, Any]) -> str:
    """For a value that is not of these JSON types."""
    value, word = node.value, str(node.value).lower()
    if "object" in types:
        if word in ("remove", "removed", "delete", "none"):
            return " In a variant, the value that deletes an entry is 'remove'."
        if isinstance(value, str) and re.match(r"\w+:\S", value):
            return _SPACE_AFTER_COLON
        keys = [key for key in schema.get("properties", ()) if key not in MARK_KEYS]
        if keys and "string" not in types:
            keys = schema.get("required") or keys
            return f" Its keys include: {', '.join(keys[:10])}."
        if isinstance(value, list) and not keys:
            return " Give each an id, as in 'first: {...}', in place of '- '."
    if "array" in types and isinstance(value, dict) and value.keys() & _EDITING_WORDS:
        return f" To edit a list, write {EDIT_FORMS}."
    if "array" in types and isinstance(value, dict | str):
        return " Start each item with '- ', or put them between [ and ]."
    if "boolean" in types and word in ("yes", "no", "on", "off"):
        return " In YAML 1.2 that is only a word."
    if {"integer", "number"} & set(types) and node.typed and node.typed == value:
        return f" This number is beyond the limit of {limits.NUMBER:,}."
    if "integer" in types and re.match(f"[-+]?{_SEPARATED}", node.typed or word):
        return " Write a number with no separator, as 1000."
    if "integer" in types and isinstance(value, str) and value.strip().isdecimal():
        return " Write the digits alone, without quotes."
    return " Put quotes round it." if "string" in types and not isinstance(value, list) else ""


def of_expression(text: str) -> str:
    """Why Python's parser may have refused this, as a clause."""
    if text.count("(") > text.count(")"):
        return "a '(' is not closed. Inside { } or [ ], quote an expression that has a comma"
    signs = _OF_EXPRESSIONS.items()
    return next((advice for sign, advice in signs if re.search(sign, text)), "")


def of_verb(name: str, verbs: Collection[str], companions: Collection[str]) -> str:
    """For a step that names no verb. `companions` are the further keys of those there are."""
    if name.partition(":")[0] in verbs:
        return _SPACE_AFTER_COLON
    if is_edit(name):
        return " An edit stands in place of the whole list: delete the '- ' before it."
    if (first := name.partition(" ")[0]) in verbs:
        return f" What a verb is given follows a colon: '{first}: ...'."
    return " It goes with the step above: delete the '- ' before it." if name in companions else ""


def of_key(effect: str, key: str) -> str:
    """For a key that an effect does not take."""
    if effect == "repeat" and key in ("do", "times"):
        return " The steps go under 'repeat' itself. For a number of rounds, use 'times'."
    if effect == "choose" and key in ("exactly", "at_least", "at_most", "count"):
        return " To pick several, write 'pick', with 'exactly', 'at_least' or 'up_to'."
    if effect == "repeat" and key == "until":
        return " Write 'while: not (...)'."
    return ""
