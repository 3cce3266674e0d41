"""Validate a document with jsonschema, and say what is wrong in the author's terms."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from coloma.spec.errors import Fault, Faults, suggest
from coloma.spec.files import SCHEMAS
from coloma.spec.marks import MARK_KEYS
from coloma.spec.nodes import Node, kind_of
from coloma.spec.tables import COMMON_COLUMNS, Column, Table
from coloma.spec.types import EFFECTS, Type

Schema = dict[str, Any]

_JSON_TYPES = {
    "object": "'key: value' entries",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
    "null": "none",
}


@cache
def language_schema() -> Schema:
    schema: Schema = json.loads((SCHEMAS / "language.schema.json").read_text(encoding="utf-8"))
    return schema


def content_schema(document: Node, tables: dict[str, Table]) -> Schema:
    """The schema of a game's own sections, generated from the shapes it declares."""
    ids = {name: list(table.generated or document.section(name)) for name, table in tables.items()}
    sections: Schema = dict.fromkeys(language_schema()["properties"], True)
    for name, table in tables.items():
        row = _row_schema(table, ids)
        sections[name] = row if table.single else {"type": "object", "additionalProperties": row}
    return {
        "$schema": language_schema()["$schema"],
        "title": f"The tables and settings of {document.option('name', document.option('game'))}",
        "type": "object",
        "properties": sections,
        "additionalProperties": False,
        "$defs": {key: language_schema()["$defs"][key] for key in (*MARK_KEYS, "mark")},
    }


def _row_schema(table: Table, ids: dict[str, list[str]]) -> Schema:
    written = {key: column for key, column in table.columns.items() if not column.generated}
    common = () if table.single else COMMON_COLUMNS
    properties: Schema = {key: {"type": ["string", "integer"]} for key in common}
    properties |= {key: {"$ref": f"#/$defs/{key}"} for key in MARK_KEYS}
    properties |= {key: _column_schema(column, ids) for key, column in written.items()}
    return {
        "type": "object",
        "properties": properties,
        "required": [key for key, column in written.items() if column.default is None],
        "additionalProperties": False,
    }


def _column_schema(column: Column, ids: dict[str, list[str]]) -> Schema:
    schema = {} if column.formula else _value_schema(column.type, ids)
    about = column.declared.option("about")
    return schema | {"description": about} if about else schema


def _value_schema(type_: Type, ids: dict[str, list[str]]) -> Schema:
    if type_ == EFFECTS:
        return {"type": "array", "items": {"type": ["object", "string"]}}
    if type_.item:
        return {"type": "array", "items": _value_schema(type_.item, ids)}
    if type_.kind == "row":
        return {"enum": [*ids[type_.table], "none", None]}
    if type_.kind == "amounts":
        counts = {key: {"type": "integer", "minimum": 0} for key in ids[type_.table]}
        return {"type": "object", "properties": counts, "additionalProperties": False}
    return {"type": {"number": "integer", "flag": "boolean"}.get(type_.kind, ["string", "integer"])}


def validate(document: Node, schema: Schema, faults: Faults) -> None:
    for problem in Draft202012Validator(_inlined(schema, schema)).iter_errors(document.plain()):
        node = document
        for step in problem.absolute_path:
            node = node.value[step]
        keys = [str(step) for step in problem.absolute_path if isinstance(step, str)]
        for fault in _explain(problem, node, f"'{keys[-1]}'" if keys else "The file"):
            faults.add(*fault)


def _inlined(part: Any, schema: Schema) -> Any:
    """Resolve references beforehand: jsonschema would look each up again for every value."""
    if not isinstance(part, dict):
        return part
    resolved = {key: _inlined(value, schema) for key, value in part.items() if key != "$defs"}
    if isinstance(reference := resolved.pop("$ref", None), str):
        resolved |= _inlined(schema["$defs"][reference.removeprefix("#/$defs/")], schema)
    return resolved


def _explain(problem: ValidationError, node: Node, subject: str) -> Iterator[Fault]:
    rule, found = problem.validator, kind_of(node.value)
    wanted: Any = problem.validator_value
    schema: Any = problem.schema
    if rule == "additionalProperties":
        known = schema.get("properties", {})
        for key, child in node.entries.items():
            if key not in known:
                yield Fault(child.start, f"Unknown key '{key}'.{suggest(key, known)}")
    elif rule == "required":
        for key in wanted:
            if key not in node:
                yield Fault(node.start, f"{subject} is missing '{key}'.")
    elif rule == "type":
        names = [_JSON_TYPES[name] for name in ([wanted] if isinstance(wanted, str) else wanted)]
        yield Fault(node.at, f"{subject} must be {' or '.join(names)}, not {found}.")
    elif rule == "enum":
        hint = suggest(str(node.plain()), [word for word in wanted if word])
        yield Fault(node.at, f"{subject} cannot be {found}.{hint}")
    elif rule in ("minimum", "maximum"):
        bound = "least" if rule == "minimum" else "most"
        yield Fault(node.at, f"{subject} must be at {bound} {wanted}, not {node.value}.")
    elif rule in ("minItems", "minProperties"):
        yield Fault(node.at, f"{subject} must not be empty.")
    else:
        yield Fault(node.at, f"{subject} is not valid. {schema.get('description', '')}".strip())
