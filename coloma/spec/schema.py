"""The schemas that rules are validated against: the language's, and each game's own."""

from __future__ import annotations

import json
from functools import cache

from coloma.spec.files import SCHEMAS
from coloma.spec.marks import MARK_KEYS
from coloma.spec.nodes import Node
from coloma.spec.tables import COMMON_COLUMNS, Column, Table
from coloma.spec.types import EFFECTS, Type
from coloma.spec.validation import Schema, validate

__all__ = ["SECTIONS", "Schema", "content_schema", "language_schema", "section_schema", "validate"]

SECTIONS = ("testing", "lab", "examples", "rulebook")
"""Those that play ignores. Each has a schema of its name."""


def language_schema() -> Schema:
    return section_schema("language")


@cache
def section_schema(name: str) -> Schema:
    path = SCHEMAS / f"{name}.schema.json"
    schema: Schema = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return schema


def content_schema(document: Node, tables: dict[str, Table]) -> Schema:
    """The schema of a game's own sections, generated from the shapes it declares."""
    ids = {name: list(table.written_ids(document)) for name, table in tables.items()}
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
