"""Read one YAML file, as people really save it, into located nodes."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from coloma.document import doubts, limits, yaml_events
from coloma.document.errors import Faults, Location, error
from coloma.document.nodes import Node

_ENCODING_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORDS = {
    spelling: value
    for word, value in (("true", True), ("false", False), ("null", None), ("~", None))
    for spelling in (word, word.title(), word.upper())
}
_WHOLE = re.compile(r"[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]++(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_ODD = "\u00a0\u2000-\u200b\u202f\u3000"
_ODD_SPACE = re.compile(rf"^(?:[ -]*|[ -]*+[^#\n\"':]*+:)([{_ODD}])", re.M)
_SPOILT_ENTRY = re.compile(rf"(?:-|[^\WA-ZÀ-Þ][\w.]*+:)[{_ODD}](?!.*[.!?。]$)|[{_ODD}]+- ")
_BEFORE_NOTHING = re.compile(rf"^ *+[\t{_ODD}][ \t{_ODD}]*+$|^ *+\t[ \t]*+(?=#)", re.M)
_TAB_INDENT = re.compile(r"^[ -]*(\t)[ \t]*[^\s#]", re.M)
_WHOLE_ENTRY = re.compile(r"( *)(\w+): +[\w-]+ *$")
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_TOO_DEEP = f"This is nested more than {limits.NESTING} levels deep."
_ADVICE = {
    "```": "Delete the ``` lines round the text.",
    "mapping values": "Check the indentation, or put quotes round text that has ': ' in it.",
    "flow": "Close every { and [, and inside them quote text that has , : [ ] { or }.",
    "block": 'Line this up with its neighbours, or quote a value that starts with [, { or ".',
    "simple key": "Each entry is 'key: value', with a space after the colon.",
    "any token": "Put quotes round text that starts with this character.",
}


def read_text(path: Path, most_bytes: int) -> str:
    """The file's text, whatever its Unicode encoding and line endings."""
    return decoded(read_bytes(path, most_bytes), str(path), most_bytes)


def read_bytes(path: Path, most_bytes: int) -> bytes:
    """One byte more than the most, if the file is too large."""
    at = Location(str(path))
    try:
        if path.exists() and not path.is_file():
            raise error(at, "This is not a file.")
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except (OSError, ValueError) as problem:
        cause = getattr(problem, "strerror", None) or problem
        raise error(at, f"Cannot read this file: {cause}.") from None


def decoded(data: bytes, file: str, most_bytes: int) -> str:
    at = Location(file)
    if len(data) > most_bytes:
        raise error(at, f"This file is larger than the limit of {most_bytes:,} bytes.")
    encoding = next((name for mark, name in _ENCODING_MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as problem:
        readable = data[: problem.start].decode(encoding, "replace")
        cause = f"This is not valid {encoding.upper()} text. Save the file as UTF-8."
        raise error(locate(at.file, readable, len(readable)), cause) from None
    return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff"))


def locate(file: str, text: str, offset: int) -> Location:
    return Location(file, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def read_yaml(path: Path) -> Node:
    return parse_yaml(read_text(path, limits.FILE_BYTES), str(path))


def parse_yaml(text: str, file: str, size: Size | None = None) -> Node:
    faults = Faults()
    with faults.gathering():
        document = _parse(text, file, faults, size or Size())
    faults.check()
    return document


def read_all(
    paths: Sequence[Path], read: Callable[[Path], str], faults: Faults, size: Size
) -> list[Node]:
    """The files of one game and its variants, which share the limits on size."""
    documents = []
    for path in paths:
        with faults.gathering():
            document = _parse(read(path), str(path), faults, size)
            documents.append(Node(document.entries, document.at))
        if size.exceeded:
            break
    if len(documents) < len(paths):
        faults.check()
    faults.carry_on()
    return documents


@dataclass(slots=True)
class Size:
    """How much has been read, with every alias written out."""

    values: int = 0
    characters: int = 0

    @property
    def exceeded(self) -> bool:
        return self.values > limits.VALUES or self.characters > limits.CHARACTERS


def _parse(text: str, file: str, faults: Faults, size: Size) -> Node:
    text = _BEFORE_NOTHING.sub("", text)
    if control := CONTROL.search(text):
        cause = f"This is a control character (U+{ord(control[0]):04X}). Delete it."
        raise error(locate(file, text, control.start()), cause)
    try:
        return _Composer(text, file, faults, size).document()
    except yaml.MarkedYAMLError as problem:
        mark = problem.problem_mark
        at = Location(file, mark.line + 1, mark.column + 1) if mark else Location(file)
        lines, start = dict(enumerate(text.split("\n"), 1)), problem.context_mark
        above, line = lines.get(at.line - 1, ""), lines.get(at.line, "")
        if tab := _TAB_INDENT.match(line):
            cause = "This line is indented with a tab. Use spaces."
            raise error(Location(file, at.line, tab.start(1) + 1), cause) from None
        for number in (start.line + 1 if start else 0, at.line, at.line - 1):
            _refuse_odd_space(lines.get(number, ""), Location(file, number))
        if "nesting" in str(problem.problem):  # The parser looks ahead, and has a limit too.
            raise error(at, _TOO_DEEP) from None
        cause = f"This is not valid YAML: {problem.problem}"
        if problem.context and start and start.line + 1 != at.line:
            cause += f", {problem.context} that starts on line {start.line + 1}"
        found = f"{problem.problem} {problem.context} {line[at.column - 1 :][:3]}"
        advice = next((advice for sign, advice in _ADVICE.items() if sign in found), "")
        if (entry := _WHOLE_ENTRY.match(above)) and line.startswith(f"{entry[1]} "):
            advice = f"'{entry[2]}' has its value on the line above, so nothing can go under it."
        raise error(at, f"{cause}. {advice}".strip()) from None


def _refuse_odd_space(line: str, at: Location) -> None:
    """For a line that is not prose, in which only an ordinary space indents or follows a colon."""
    if odd := _ODD_SPACE.match(line):
        cause = f"This is a non-breaking or other special space (U+{ord(odd[1]):04X})."
        raise error(at._replace(column=odd.start(1) + 1), f"{cause} Type an ordinary space.")


class _Composer:
    """Builds nodes from parser events, so that nothing in a file can construct an object."""

    def __init__(self, text: str, file: str, faults: Faults, size: Size) -> None:
        self.events = yaml_events.events(text)
        self.lines = re.split("[\n\u2028\u2029]", text)
        self.file, self.faults, self.size = file, faults, size
        self.anchors: dict[str, tuple[Node, int, int, int]] = {}
        self.deepest = 0

    def document(self) -> Node:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and not _is_empty(event):
                if found:
                    raise error(self.at(event), "A second YAML document starts here. Keep one.")
                found = self.node(event, 0)
        return found or Node({}, Location(self.file))

    def at(self, event: Any) -> Location:
        return Location(self.file, event.start_mark.line + 1, event.start_mark.column + 1)

    def after(self, mark: Any, most: int = 100) -> str:
        """What follows a mark on its line."""
        line = self.lines[mark.line] if mark.line < len(self.lines) else ""
        return line[mark.column : mark.column + most]

    def grow(self, values: int, characters: int, depth: int, at: Location) -> None:
        size = self.size
        size.values += values
        size.characters += characters
        if size.exceeded:
            most = f"{limits.VALUES:,} values or {limits.CHARACTERS:,} characters"
            raise error(at, f"With their aliases written out, the rules have more than {most}.")
        if depth > self.deepest:
            self.deepest = depth
            if depth > limits.NESTING:
                raise error(at, _TOO_DEEP)

    def node(self, event: Any, depth: int) -> Node:
        at, size = self.at(event), self.size
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise error(at, f"The anchor '&{event.anchor}' is not defined above this line.")
            original, values, characters, height = self.anchors[event.anchor]
            self.grow(values, characters, depth + height, at)
            return replace(original, at=at, key_at=None)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise error(at, f"YAML tags such as '{event.tag}' are not allowed in rules.")
        values, characters, deepest, self.deepest = size.values, size.characters, self.deepest, 0
        if isinstance(event, yaml.ScalarEvent):
            self.grow(1, len(event.value), depth, at)
            node = self.scalar(event, at)
        else:
            self.grow(1, 0, depth, at)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = Node(self.items(depth) if is_list else self.entries(depth, event.flow_style), at)
            if is_list and event.flow_style and all(type(n.value) is int for n in node.value):
                written, bracket, _ = self.after(event.start_mark, 1000).partition("]")
                node.doubt = doubts.of_list(written + bracket, at)
        if event.anchor:
            grown = size.values - values, size.characters - characters, self.deepest - depth
            self.anchors[event.anchor] = node, *grown
        self.deepest = max(self.deepest, deepest)
        return node

    def scalar(self, event: Any, at: Location) -> Node:
        text, bare = _text(event), not (event.style or event.tag)
        if bare and not event.value.isascii() and _SPOILT_ENTRY.match(event.value):
            _refuse_odd_space(self.lines[at.line - 1], at)
        node = _scalar(text, at) if bare else Node(text, at)
        node.doubt = doubts.of_scalar(text, self.after(event.end_mark) if bare else "", at)
        return node

    def key(self, event: Any, depth: int) -> str:
        at = self.at(event)
        if isinstance(event, yaml.AliasEvent):
            return self.node(event, depth).text
        if not isinstance(event, yaml.ScalarEvent):
            raise error(at, "A key must be text. Put quotes round text that starts with '{'.")
        if not (event.style or event.value.isascii()):
            _refuse_odd_space(self.lines[at.line - 1][: at.column + len(event.value) - 1], at)
        if event.anchor:
            self.anchors[event.anchor] = self.scalar(event, at), 1, len(event.value), 0
        self.size.characters += len(event.value)
        return _text(event)

    def items(self, depth: int) -> list[Node]:
        items = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            if _is_empty(event):
                self.faults.add(self.at(event), "This list item is empty.")
            else:
                items.append(self.node(event, depth + 1))
        return items

    def entries(self, depth: int, in_braces: bool) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        written: dict[str, int] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            at, key, first = self.at(event), self.key(event, depth), next(self.events)
            if _is_empty(first):
                self.faults.add(at, _empty_value(key, in_braces, self.after(first.end_mark)))
                node = Node(None, at)
            else:
                node = self.node(first, depth + 1)
            if key in written:
                self.faults.add(at, f"Duplicate key '{key}': it is also on line {written[key]}.")
            elif key == "<<" and not getattr(event, "style", None):
                for parent in node.value if isinstance(node.value, list) else [node]:
                    entries |= {k: v for k, v in parent.entries.items() if k not in entries}
            else:
                node.key_at = at
                entries[key] = node
            written.setdefault(key, at.line)
        return entries


def _text(event: yaml.ScalarEvent) -> str:
    """Accents are joined to their letters, and a special space round a bare word is a space."""
    if event.value.isascii():
        return event.value
    indented = event.value[0] == "\u3000" and "。" in event.value  # As a Japanese paragraph is.
    kept = event.style or indented
    return unicodedata.normalize("NFC", event.value if kept else event.value.strip())


def _empty_value(key: str, in_braces: bool, rest_of_line: str) -> str:
    hint = "Give it one ({} or [] for nothing), or delete it."
    if ":" in key:
        hint = "Put a space after the colon."
    elif re.match(r" +#[^\s#]", rest_of_line):
        hint = "Put quotes round text that starts with '#'."
    elif in_braces and re.fullmatch("[0-9]{3}", key):
        hint = "Write a number with no separator, as 1000."
    elif in_braces and re.fullmatch(r"\w+ -?\d+", key):
        hint = f"Write '{key.replace(' ', ': ')}'."
    elif in_braces:
        hint = "Give it one, or put quotes round text that has a comma or starts with '{'."
    return f"'{key}' has an empty value. {hint}"


def _is_empty(event: object) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.value and not event.style


def is_plain_text(text: str) -> bool:
    """Whether this, written without quotes, is read as text."""
    number = _WHOLE.fullmatch(text) or _DECIMAL.fullmatch(text)
    return not (text in _WORDS or number or text != text.strip() or _SPOILT_ENTRY.match(text))


def _scalar(text: str, at: Location) -> Node:
    """An unquoted value by YAML 1.2: `no` and `on` are words, and `010` is ten."""
    if text in _WORDS:
        return Node(_WORDS[text], at, typed=text)
    if _WHOLE.fullmatch(text) and len(text) < 40:
        number: float = int(text, 0 if text[1:2] in ("o", "x") else 10)
    elif _DECIMAL.fullmatch(text):
        number = float(text)
    else:
        return Node(text, at)
    if abs(number) > limits.NUMBER:
        if len(text) >= 40:
            raise error(at, f"This number is beyond the limit of {limits.NUMBER:,}.")
        return Node(text, at, typed=text)  # It can only be text. Any other place refuses it.
    number = int(number) if number == int(number) else number
    return Node(number, at, typed=None if type(number) is int and str(number) == text else text)
