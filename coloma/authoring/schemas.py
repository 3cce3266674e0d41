"""JSON Schemas for editors, which know a game's own verbs, resources and ids.

They describe one file at a time and leave expressions to `coloma check`.
"""

from __future__ import annotations

from typing import Any
from urllib.parse import unquote

from coloma.authoring.step_schema import StepSchema, reference
from coloma.document.marks import MARK_KEYS, MARKS
from coloma.document.validation import inlined
from coloma.language.schema import SECTIONS, Schema, language_schema, section_schema
from coloma.language.tables import COMMON_COLUMNS, Column, Table
from coloma.language.types import EFFECTS, Type
from coloma.loading.origin import Rules

_COMMON = {
    "name": "What it is called. If left out, its id with a capital.",
    "plural": "What several are called. If left out, its name with an s.",
    "prefix": "A sign written before an amount in place of the name, as in $4.",
    "about": "Prose for readers.",
}
_REMOVE = {"const": "remove"}


def game_schema(rules: Rules) -> Schema:
    parts = _Parts(rules, StepSchema(rules, "", closed=True), closed_ids=True)
    return {
        "$schema": language_schema()["$schema"],
        "title": f"A rule file of {rules.name}",
        "type": "object",
        "properties": parts.sections(),
        "additionalProperties": False,
        "$defs": parts.definitions(),
    }


def variant_schema(rules: Rules) -> Schema:
    """Unknown words are faults, unless the variant declares words of its own."""
    strict = _Parts(rules, StepSchema(rules, "", closed=True), closed_ids=False)
    lenient = _Parts(rules, StepSchema(rules, "open_", closed=False), closed_ids=False)
    heading = {
        "variant": {"description": "The variant's name.", "type": ["string", "integer"]},
        "game": {"description": "The game it changes.", "const": rules.document["game"].value},
        "about": {"description": "What it is for.", "type": "string"},
        "source": {"description": "Its values' mark, if not its own name.", "enum": list(MARKS)},
        "reason": {"description": "Why, if its source is a ruling.", "type": "string"},
    }
    sections = {key: lenient.change(part) for key, part in lenient.sections().items()} | heading
    del sections["variants"]
    content = ("play", "reactions", *rules.words.tables)
    known = {key: strict.change(part) for key, part in strict.sections().items() if key in content}
    declaring = ["tables", "settings", "verbs", *sorted(strict.steps.counted)]
    return {
        "$schema": language_schema()["$schema"],
        "title": f"A variant of {rules.name}",
        "type": "object",
        "required": ["variant"],
        "properties": sections,
        "if": {"not": {"anyOf": [{"required": [key]} for key in declaring]}},
        "then": {
            "properties": dict.fromkeys(sections, True) | known,
            "additionalProperties": False,
        },
        "$defs": {
            **lenient.steps.definitions(),
            **strict.steps.definitions(),
            **lenient.changes,
            **strict.changes,
        },
    }


class _Parts:
    def __init__(self, rules: Rules, steps: StepSchema, closed_ids: bool) -> None:
        self.rules, self.steps, self.closed_ids = rules, steps, closed_ids
        self.tables = rules.words.tables
        self._defined: Schema = {}
        self.changes: Schema = {}
        """For each definition that a variant can change, the schema of such a change."""

    def sections(self) -> Schema:
        sections: Schema = self._linked(language_schema()["properties"])
        for name in SECTIONS:
            own = inlined(section_schema(name), section_schema(name))
            sections[name] = {k: v for k, v in own.items() if k[0] != "$"} | sections[name]
        for name in ("verbs", "definitions", "invariants"):
            entry = self._define(
                f"{self.steps.prefix}{name}.row", sections[name]["additionalProperties"]
            )
            sections[name] |= self._entries(entry, self._summaries(name))
        for name, table in self.tables.items():
            about = self.rules.document.find(("tables", name, "about"))
            heading = {"description": about.text if about else f"The {name.replace('_', ' ')}."}
            if table.single:
                sections[name] = heading | self._row(table)
            else:
                row = self._define(f"{self.steps.prefix}{name}.row", self._row(table))
                names = {} if table.generated else self.steps.names(name)
                sections[name] = heading | self._entries(row, names)
        return sections

    def definitions(self) -> Schema:
        return self._defined | self.steps.definitions()

    def _define(self, name: str, schema: Schema) -> Schema:
        self._defined[name] = schema
        return reference(name)

    def _linked(self, part: Any) -> Any:
        """A part of the language's schema, with the game's own steps wherever effects go."""
        if not isinstance(part, dict):
            return part
        linked = {key: self._linked(value) for key, value in part.items()}
        if not isinstance(address := linked.pop("$ref", None), str):
            return linked
        name = address.removeprefix("#/$defs/")
        if name == "effects":
            return self.steps.effects() | linked
        defined = self._linked(language_schema()["$defs"][name])
        if "if" in defined:  # A mark. Editors complete choices, but not conditions.
            words = [word for word in defined["else"]["enum"] if word in MARKS]
            choices = [{"enum": words}, {"type": "object"} | defined["then"]]
            defined = {"description": defined["description"], "anyOf": choices}
        return self._define(name, defined) | linked

    def _summaries(self, section: str) -> dict[str, str]:
        entries = self.rules.document.section(section).items()
        return {key: str(node.option("says", node.option("name", key))) for key, node in entries}

    def _entries(self, entry: Schema, known: dict[str, str]) -> Schema:
        """Only a variant writes an existing id again, so only its open schema offers them."""
        offered = {} if self.steps.closed else known
        properties = {key: {"description": text} | entry for key, text in offered.items()}
        return {"type": "object", "properties": properties, "additionalProperties": entry}

    def _row(self, table: Table) -> Schema:
        written = {key: column for key, column in table.columns.items() if not column.generated}
        properties: Schema = {key: self._column(column) for key, column in written.items()}
        for key in () if table.single else COMMON_COLUMNS:
            properties[key] = {"description": _COMMON[key], "type": ["string", "integer"]}
        properties |= {key: self._linked(reference(key)) for key in MARK_KEYS}
        return {
            "type": "object",
            "properties": properties,
            "required": [key for key, column in written.items() if column.default is None],
            "additionalProperties": not self.steps.closed,
        }

    def _column(self, column: Column) -> Schema:
        value = self.steps.value(column.type) if column.formula else self._literal(column.type)
        kind = f"{column.type}{', as a formula' if column.formula else ''}"
        return {"description": column.declared.option("about", f"Give {kind}.")} | value

    def _literal(self, type_: Type) -> Schema:
        if type_ == EFFECTS:
            return self.steps.effects()
        if type_.item:
            return {"type": "array", "items": self._literal(type_.item)}
        if type_.kind == "row":
            return self.steps.ids(type_.table, self.closed_ids)
        if type_.kind == "amounts":
            return self.steps.amounts(type_.table, {"type": "integer", "minimum": 0})
        kinds = {"number": "integer", "flag": "boolean", "text": ["string", "integer"]}
        return {"type": kinds[type_.kind]} if type_.kind in kinds else {}

    def change(self, schema: Any) -> Any:
        """What a variant may write in place of a value of this schema."""
        if not isinstance(schema, dict):
            return schema
        heading = {key: schema[key] for key in schema if key == "description"}
        rest = {k: v for k, v in schema.items() if k not in (*heading, "required", "minProperties")}
        name = unquote(rest.get("$ref", "")).removeprefix("#/$defs/")
        if name in self._defined:
            if f"{name}.change" not in self.changes:
                self.changes[f"{name}.change"] = self.change(self._defined[name])
            return heading | reference(f"{name}.change")
        if "properties" in rest:
            rest["properties"] = {k: self.change(v) for k, v in rest["properties"].items()}
        if "additionalProperties" in rest:
            rest["additionalProperties"] = self.change(rest["additionalProperties"])
        if "anyOf" in rest:
            return heading | {"anyOf": [self.change(choice) for choice in rest["anyOf"]]}
        edits = [_edits(rest)] if rest.get("type") == "array" else []
        return heading | {"anyOf": [rest, *edits, _REMOVE]} if rest else heading


def _edits(array: Schema) -> Schema:
    added = {"anyOf": [array, array.get("items", {})]}
    return {
        "type": "object",
        "properties": {"append": {"description": "Add to the end of the list."} | added},
        "patternProperties": {"^(before|after) ": added, "^at ": {}},
        "additionalProperties": False,
    }
