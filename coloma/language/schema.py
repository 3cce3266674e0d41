"""The schemas that rules are validated against: the language's, and each game's own."""

from __future__ import annotations

import json
from functools import cache

from coloma.document.files import SCHEMAS
from coloma.document.marks import MARK_KEYS
from coloma.document.nodes import Node
from coloma.document.validation import Schema, inlined, validate
from coloma.language.tables import COMMON_COLUMNS, Table
from coloma.language.types import EFFECTS, Type

__all__ = ["SECTIONS", "Schema", "content_schema", "language_schema", "section_schema", "validate"]

SECTIONS = ("testing", "lab", "examples", "rulebook")
"""Those that play ignores. Each has a schema of its name."""
_MOST_CHOICES = 50
_COUNT = {"type": "integer", "minimum": 0}


def language_schema() -> Schema:
    return section_schema("language")


@cache
def section_schema(name: str) -> Schema:
    path = SCHEMAS / f"{name}.schema.json"
    schema: Schema = json.loads(path.read_text(encoding="utf-8"))
    return schema


def content_schema(document: Node, tables: dict[str, Table]) -> Schema:
    """The schema of a game's own sections, generated from the shapes it declares."""
    ids = {name: list(table.written_ids(document)) for name, table in tables.items()}
    sections: Schema = dict.fromkeys(language_schema()["properties"], True)
    marks = {key: inlined({"$ref": f"#/$defs/{key}"}, language_schema()) for key in MARK_KEYS}
    for name, table in tables.items():
        row = _row_schema(table, ids, marks)
        sections[name] = row if table.single else {"type": "object", "additionalProperties": row}
    return {"type": "object", "properties": sections, "additionalProperties": False}


def _row_schema(table: Table, ids: dict[str, list[str]], marks: Schema) -> Schema:
    written = {key: column for key, column in table.columns.items() if not column.generated}
    common = () if table.single else COMMON_COLUMNS
    properties: Schema = {key: {"type": ["string", "integer"]} for key in common} | marks
    for key, column in written.items():
        properties[key] = {} if column.formula else _value_schema(column.type, ids)
    return {
        "type": "object",
        "properties": properties,
        "required": [key for key, column in written.items() if column.default is None],
        "additionalProperties": False,
    }


def _value_schema(type_: Type, ids: dict[str, list[str]]) -> Schema:
    if type_ == EFFECTS:
        return {"type": "array", "items": {"type": ["object", "string"]}}
    if type_.item:
        return {"type": "array", "items": _value_schema(type_.item, ids)}
    if type_.kind == "row":
        # jsonschema tries each choice in turn. Among many, `fill_tables` finds the wrong id.
        if len(ids[type_.table]) > _MOST_CHOICES:
            return {"type": ["string", "null"]}
        return {"enum": [*ids[type_.table], "none", None]}
    if type_.kind == "amounts":
        counts = dict.fromkeys(ids[type_.table], _COUNT)
        return {"type": "object", "properties": counts, "additionalProperties": False}
    return {"type": {"number": "integer", "flag": "boolean"}.get(type_.kind, ["string", "integer"])}
