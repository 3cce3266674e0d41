"""Validate a document with jsonschema, and say what is wrong in the author's terms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from coloma.document.advice import misplaced, reshaping
from coloma.document.errors import Fault, Faults, near_miss, suggest, unknown
from coloma.document.nodes import Node, kind_of, located

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema = dict[str, Any]
Path = tuple[str, ...]

_JSON_TYPES = {
    "object": "'key: value' entries",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "none",
}
_BLANKS = {"array": [], "string": "", "integer": 1, "number": 1, "boolean": False}


def validate(document: Node, schema: Schema, faults: Faults, name: str = "") -> None:
    """`name` is the key that the document stands under, if it is a section of a larger one."""
    _survey(document, inlined(schema, schema), faults, (name,) if name else ())


def mended(
    document: Node, schema: Schema, faults: Faults, may_blank: Callable[[Path], bool]
) -> Node:
    """Validate by an `inlined` schema, and give a document that fits, so checking can go on.

    A misspelling is read as the word that was suggested for it, and another faulty value as a
    blank. Where a blank would only lead to false faults, checking stops.
    """
    for _ in range(4):  # What lay under a misspelt key is only seen in the next round.
        mends = _survey(document, schema, faults)
        if not (mends.keys or mends.values or mends.blanked):
            return document
        if not all(map(may_blank, mends.blanked)):
            break
        document = mends.applied(document)
        faults.carry_on()
    faults.check()
    return document


@dataclass
class _Mends:
    keys: dict[Node, str | None] = field(default_factory=dict)
    """The key that an entry was meant to have, or None to leave it out."""
    values: dict[Node, Any] = field(default_factory=dict)
    missing: dict[Node, dict[str, Any]] = field(default_factory=dict)
    blanked: list[Path] = field(default_factory=list)

    def applied(self, node: Node) -> Node:
        value = node.value
        if node in self.values:
            value = located(self.values[node], node.at).value
        elif isinstance(value, list):
            value = [self.applied(item) for item in value]
        elif isinstance(value, dict):
            keyed = ((self.keys.get(child, key), child) for key, child in value.items())
            value = {key: self.applied(child) for key, child in keyed if key is not None}
            value |= located(self.missing.get(node, {}), node.start).value
        return replace(node, value=value, typed=None if node in self.values else node.typed)


def settle_texts(node: Node, schema: Any) -> None:
    """Wherever an `inlined` schema asks for text, `007` and `true` stay as they were typed."""
    if not isinstance(schema, dict):
        return
    if isinstance(node.value, dict):
        schema = schema.get("then", schema)
        known, other = schema.get("properties", {}), schema.get("additionalProperties")
        for key, child in node.value.items():
            settle_texts(child, known.get(key, other))
    elif isinstance(node.value, list):
        for item in node.value:
            settle_texts(item, schema.get("items"))
    elif (node.typed or node.doubt) and _asks_for_text(schema):
        node.as_text()


def _asks_for_text(schema: Schema) -> bool:
    """Our schemas give text as "string", or as "string" and then "integer"."""
    types = schema.get("type", [])
    if "boolean" in types or "minimum" in schema:
        return False
    return bool(types == "string" or types[:2] == ["string", "integer"])


def validator(schema: Schema) -> Any:
    from jsonschema import Draft202012Validator  # Slow to import, and not needed for --help.

    return Draft202012Validator(schema)


def _survey(document: Node, schema: Schema, faults: Faults, root: Path = ()) -> _Mends:
    mends = _Mends()
    settle_texts(document, schema)
    for problem in validator(schema).iter_errors(document.plain()):
        parent = node = document
        for step in problem.absolute_path:
            parent, node = node, node.value[step]
        path = (*root, *(step for step in problem.absolute_path if isinstance(step, str)))
        if problem.validator in ("additionalProperties", "required"):
            found = _wrong_keys(problem, parent, node, path, mends)
        else:
            found = iter([wrong_value(problem, node, path)])
            meant = problem.validator == "enum" and near_miss(str(node.plain()), _words(problem))
            mends.values[node] = meant or _blank(problem.schema)
            mends.blanked += [] if meant else [path]
        for fault in found:
            faults.report(fault)
    return mends


def inlined(part: Any, schema: Schema) -> Any:
    """Resolve references beforehand: jsonschema would look each up again for every value."""
    if isinstance(part, list):
        return [inlined(item, schema) for item in part]
    if not isinstance(part, dict):
        return part
    resolved = {key: inlined(value, schema) for key, value in part.items() if key != "$defs"}
    if isinstance(reference := resolved.pop("$ref", None), str):
        resolved |= inlined(schema["$defs"][reference.removeprefix("#/$defs/")], schema)
    return resolved


def _wrong_keys(
    problem: ValidationError, parent: Node, node: Node, path: Path, mends: _Mends
) -> Iterator[Fault]:
    schema: Any = problem.schema
    known = schema.get("properties", {})
    strange = [key for key in node.entries if key not in known]
    absent = [key for key in known if key not in node]
    if problem.validator == "additionalProperties":
        for key in strange:
            meant = None if (hint := misplaced(key, node, parent)) else near_miss(key, absent)
            mends.keys[node[key]] = meant
            hint = hint or suggest(key, [meant] if meant and not near_miss(key, known) else known)
            yield unknown(node[key].start, f"Unknown key '{key}'.", key, hint=hint)
        return
    closed = schema.get("additionalProperties") is False
    misspelt = {near_miss(key, absent) for key in strange[:20] if closed}
    if missing := [key for key in schema["required"] if key not in node and key not in misspelt]:
        mends.missing[node] = {key: _blank(known.get(key)) for key in missing}
        mends.blanked += [(*path, key) for key in missing]
        cause = f"{_subject(path)} is missing {', '.join(map(repr, missing))}."
        others = [key for key, other in parent.children().items() if other.at.file != node.at.file]
        if path and (meant := near_miss(path[-1], others, 0.8)):
            cause += f" Did you mean to change '{meant}'?"
        yield Fault(node.start, cause)


def _words(problem: ValidationError) -> list[str]:
    choices: Any = problem.validator_value
    return [word for word in choices if isinstance(word, str)]


def wrong_value(problem: ValidationError, node: Node, path: Path) -> Fault:
    rule, found, subject = problem.validator, kind_of(node.value), _subject(path)
    wanted: Any = problem.validator_value
    schema: Any = problem.schema
    if problem.path and isinstance(problem.path[-1], int):
        subject = f"An item of {subject}" if path else "An item"
    if rule == "enum":
        word = str(node.plain())
        shown = f"'{word[:60]}'" if isinstance(node.value, str) else found
        return unknown(node.at, f"{subject} cannot be {shown}.", word, _words(problem))
    if rule == "type" and "title" in schema and "$schema" not in schema:
        return Fault(node.at, f"{subject} must be {schema['title']}, not {found}.")
    if rule == "type":
        types = [wanted] if isinstance(wanted, str) else wanted
        names = [_JSON_TYPES[name] for name in types if name != "integer" or "string" not in types]
        cause = f"{subject} must be {' or '.join(names)}, not {found}."
        return Fault(node.at, cause + reshaping(node, types, schema))
    if rule in ("minimum", "maximum"):
        bound = "least" if rule == "minimum" else "most"
        return Fault(node.at, f"{subject} must be at {bound} {wanted}, not {node.value}.")
    if rule in ("minItems", "minProperties"):
        return Fault(node.at, f"{subject} must not be empty.")
    return Fault(node.at, f"{subject} is not valid. {schema.get('description', '')}".strip())


def _subject(path: Path) -> str:
    return f"'{path[-1]}'" if path else "The file"


def _blank(schema: Any) -> Any:
    """Some value that fits."""
    if not isinstance(schema, dict):
        return None
    if "enum" in schema:
        return schema["enum"][0]
    kind = schema.get("type", "")
    kind = kind if isinstance(kind, str) else kind[0]
    if kind == "object":
        return {key: _blank(schema["properties"].get(key)) for key in schema.get("required", ())}
    return _BLANKS.get(kind)
