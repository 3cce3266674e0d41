"""List the choices at a decision, and find the ones that an answer means."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Sequence

from rich.text import Text

from coloma.cli.playing.drawing import paragraph
from coloma.cli.terminal import out, text
from coloma.engine import Action

_LONG_LIST = 10
_GAP = 2


def list_choices(shown: Sequence[Action], actions: Sequence[Action]) -> None:
    """A choice has the same number, its place in `actions`, however few of them are shown."""
    numbers = {action: number for number, action in enumerate(actions, 1)}
    digits = len(str(len(actions)))

    def entries(run: Sequence[Action], skipped: int = 0) -> list[Text]:
        return [
            Text.assemble((f"{numbers[a]:>{digits}}.", "bold cyan"), " ", text(str(a)[skipped:]))
            for a in run
        ]

    if len(shown) <= _LONG_LIST:
        _print_columns(entries(shown), digits, most=1)
        return
    waiting: list[Action] = []
    for _, group in itertools.groupby(shown, lambda action: id(action.offer)):
        run = list(group)
        opening = _shared_opening(run) if len(run) >= _LONG_LIST else ""
        longest = max(entry.cell_len for entry in entries(run, len(opening)))
        if not opening or longest + _GAP > out.width // 2:
            waiting += run
            continue
        _print_columns(entries(waiting), digits)
        waiting = []
        paragraph(text(f"{opening}..."), indent=1)
        _print_columns(entries(run, len(opening)), digits)
    _print_columns(entries(waiting), digits)


def _shared_opening(run: Sequence[Action]) -> str:
    columns = zip(*map(str, run), strict=False)
    shared = "".join(same[0] for same in itertools.takewhile(lambda c: len(set(c)) == 1, columns))
    return shared[: shared.rfind(" ") + 1]


def _print_columns(entries: list[Text], digits: int, most: int = 10) -> None:
    """Numbers run down each column, in as many columns as fit."""
    for count in range(min(most, len(entries)), 1, -1):
        height = -(-len(entries) // count)
        columns = [entries[n : n + height] for n in range(0, len(entries), height)]
        widths = [max(entry.cell_len for entry in column) + _GAP for column in columns]
        if sum(widths) <= out.width:
            for row in range(height):
                line = Text()
                for column, width in zip(columns, widths, strict=True):
                    for entry in column[row : row + 1]:
                        line += entry + " " * (width - entry.cell_len)
                paragraph(line[: len(line.plain.rstrip())], indent=2)
            return
    for entry in entries:
        paragraph(entry, indent=2, hanging=digits + 2)


def matching(answer: str, actions: Sequence[Action]) -> list[Action]:
    """The closest kind of match wins: the whole text, a phrase, words, then starts of words."""
    wanted = _words(answer)
    if not any(map(str.isalpha, answer)) or "\ufffd" in answer:
        return []
    labels = {action: _words(str(action)) for action in actions}
    phrase, enough = f" {' '.join(wanted)} ", len("".join(wanted)) > 1
    for fits in (
        lambda label: label == wanted,
        lambda label: enough and phrase in f" {' '.join(label)} ",
        lambda label: enough and set(wanted) <= set(label),
        lambda label: enough and all(any(_starts(w, word) for word in label) for w in wanted),
    ):
        if found := [action for action, label in labels.items() if fits(label)]:
            return found
    return []


def _starts(part: str, word: str) -> bool:
    """One or two letters are too likely to be a slip, and 1 is not the start of 12."""
    return word == part or (len(part) > 2 and part.isalpha() and word.startswith(part))


def _words(words: str) -> list[str]:
    return re.findall(
        r"\w+", re.sub("['\u2019]", "", unicodedata.normalize("NFC", words.casefold()))
    )
