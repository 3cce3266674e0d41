"""Where a line may break, how wide it may be, and which way it runs. No font is asked."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

NAMED_ICON = re.compile(r"\[([^\[\]\n]{1,60})\]")
FIRST_ICON = 0xF0000
ICON = re.compile("([\U000f0000-\U000f0fff])")
"""A character of a private plane holds the place of an icon in a text."""

_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")  # Thai, Lao, Burmese, Khmer.
_HANGUL = re.compile("[\uac00-\ud7af]")
_NEVER_FIRST = "、。，．・：；！？ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;!?%…"  # noqa: RUF001
_PHRASE = re.compile(r"(?:\d+ )?[^ \t\r]+")


def ems(text: str, boldness: float) -> float:
    """Square characters are as wide in any weight."""
    return sum(a if a >= 1.01 else a * boldness for a in map(_advance, text))


@cache
def _advance(letter: str) -> float:
    if ICON.match(letter):
        return 1.25
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0.0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.01
    if letter in "iljft.,:;'!|()/I -r":
        return 0.31
    return (
        1.0 if letter in "WM@%" else 0.83 if letter in "mw" else 0.72 if letter.isupper() else 0.56
    )


def runs_right_to_left(text: str) -> bool:
    """Its first letter decides, as in Unicode's bidirectional algorithm."""
    kinds = map(unicodedata.bidirectional, "" if text.isascii() else ICON.sub("", text))
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def wrap(text: str, room: float, width: Callable[[str], float]) -> tuple[list[str], bool]:
    """The lines of one paragraph, and whether no word had to be broken."""
    lines: list[str] = []
    whole = True
    for gap, word in _words(text, lambda phrase: width(phrase) <= room):
        if lines and width(lines[-1] + gap + word) <= room:
            lines[-1] += gap + word
        elif width(word) <= room:
            lines.append(word)
        else:
            whole = False
            lines.append("")
            for letter in word:
                if lines[-1] and _advance(letter) and width(lines[-1] + letter) > room:
                    lines.append("")
                lines[-1] += letter
    return lines, whole


def _words(text: str, fits: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Each with the space before it. A number stays with what it counts, if the two fit."""
    for phrase in _PHRASE.findall(text):
        for word in [phrase] if fits(phrase) else phrase.split(" "):
            gap, start = " ", 0
            for place in range(1, 0 if word.isascii() else len(word)):
                if _may_break(word[place - 1], word[place]):
                    yield gap, word[start:place]
                    gap, start = "", place
            yield gap, word[start:]


def _may_break(before: str, after: str) -> bool:
    """Scripts without spaces break anywhere, but keep their punctuation and marks attached."""
    if after in _NEVER_FIRST or unicodedata.category(after) in ("Pe", "Pf", "Mn", "Mc", "Cf"):
        return False
    if unicodedata.category(before) in ("Ps", "Pi", "Cf") or before.isdigit() or before == " ":
        return False
    return _has_no_spaces(before) or _has_no_spaces(after)


def _has_no_spaces(letter: str) -> bool:
    wide = unicodedata.east_asian_width(letter) in "WF" and not _HANGUL.match(letter)
    return wide or bool(_UNSPACED.match(letter))
