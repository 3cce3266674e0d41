"""PyYAML's events, the same with and without libyaml, and with any name for an anchor."""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import yaml

from coloma.document import limits

_FAST_PARSER = getattr(yaml, "CSafeLoader", None)
_LONGEST_REMEMBERED = 50_000
_ANCHOR = re.compile(r"(?<![^\s\[{,])[&*]([^\s,\[\]{}\"']*[^\s,\[\]{}\"':])")
_PLAIN_NAME = re.compile(r"[0-9A-Za-z_-]+")
_INDENT_OR_TAB = re.compile(r"^([ \t]+)|\t", re.M)
_INDICATOR_OR_QUESTION = re.compile(r"((?:^|[\[{,])[ -]*+\?)|\?", re.M)

Place = tuple[int, int]


class _PythonParser(yaml.SafeLoader):
    """Accepts and refuses what libyaml does."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        # The scanner decides by `peek` and copies by `prefix`, so no text is changed by this.
        seen = _INDENT_OR_TAB.sub(lambda found: found[1] or " ", text)
        self._seen = _INDICATOR_OR_QUESTION.sub(lambda found: found[1] or "_", seen) + "\0"

    def peek(self, index: int = 0) -> str:
        return self._seen[self.pointer + index : self.pointer + index + 1] or "\0"

    def scan_flow_scalar(self, style: str) -> Any:
        mark = self.get_mark()
        try:
            token = super().scan_flow_scalar(style)
            token.value.encode()
        except (OverflowError, ValueError):
            problem = "found invalid Unicode character escape code"
            raise yaml.scanner.ScannerError(None, None, problem, mark) from None
        return token


def events(text: str) -> Iterator[Any]:
    parser = _FAST_PARSER or _PythonParser
    names = {found[1] for found in _ANCHOR.finditer(text) if found[0][0] == "&"}
    if not (odd := {name for name in names if not _PLAIN_NAME.fullmatch(name)}):
        return iter(yaml.parse(text, Loader=parser)) if _FAST_PARSER else _remembered(text)
    return _with_odd_anchors(text, odd, parser)


def _remembered(text: str) -> Iterator[Any]:
    """Without libyaml, as in a browser, parsing would be most of each check of a variant."""
    if whole := _events_of(text):
        yield from whole
        return
    found = []
    for event in yaml.parse(text, Loader=_PythonParser):
        found.append(event)
        yield event
    if len(text) <= _LONGEST_REMEMBERED:
        whole[:] = found


@lru_cache(maxsize=100)
def _events_of(_: str) -> list[Any]:
    """Empty until that text has been read to its end."""
    return []


def _with_odd_anchors(text: str, names: set[str], parser: Any) -> Iterator[Any]:
    """PyYAML takes only ASCII letters, digits, - and _ as a name, so it is shown stand-ins."""
    starts = [0, *(found.end() for found in re.finditer("[\n\u2028\u2029]", text))]
    spots: dict[Place, re.Match[str]] = {}
    for found in _ANCHOR.finditer(text):
        if found[1] in names:
            line = bisect.bisect(starts, found.start()) - 1
            spots[line, found.start() - starts[line]] = found
    # Some lie in prose, which must stay as it is. A first reading tells which.
    real, depth = {}, 0
    with suppress(yaml.YAMLError):
        for count, event in enumerate(yaml.parse(_masked(text, spots), Loader=parser)):
            if getattr(event, "anchor", None) and _place(event) in spots:
                real[_place(event)] = spots[_place(event)]
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING + 1 or count > 3 * limits.VALUES:
                break  # The second reading is refused by then.
    for event in yaml.parse(_masked(text, real), Loader=parser):
        if getattr(event, "anchor", None) and _place(event) in real:
            vars(event)["anchor"] = real[_place(event)][1]
        yield event


def _place(event: Any) -> Place:
    return event.start_mark.line, event.start_mark.column


def _masked(text: str, spots: dict[Place, re.Match[str]]) -> str:
    letters = list(text)
    for found in spots.values():
        letters[found.start(1) : found.end(1)] = "_" * len(found[1])
    return "".join(letters)
