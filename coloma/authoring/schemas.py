"""JSON Schemas for editors, which know a game's own verbs, resources and ids.

They describe one file at a time and leave expressions to `coloma check`.
"""

from __future__ import annotations

from typing import Any
from urllib.parse import quote, unquote

from coloma.document.marks import MARKS
from coloma.language.schema import SECTIONS, GameSchema, Schema, language_schema, section_schema
from coloma.loading.origin import Rules

_REMOVE = {"const": "remove"}


def game_schema(rules: Rules) -> Schema:
    parts = _Parts(rules, closed=True, closed_ids=True)
    return {
        "$schema": language_schema()["$schema"],
        "title": f"A rule file of {rules.name}",
        "type": "object",
        "properties": parts.sections(),
        "additionalProperties": False,
        "$defs": parts.defined | parts.unchanged,
    }


def variant_schema(rules: Rules) -> Schema:
    """Unknown words are faults, unless the variant declares words of its own."""
    strict = _Parts(rules, closed=True, closed_ids=False)
    lenient = _Parts(rules, closed=False, closed_ids=False)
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
    declaring = ["tables", "settings", "verbs", *sorted(strict.counted)]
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
            **lenient.unchanged,
            **strict.unchanged,
            **lenient.changes,
            **strict.changes,
        },
    }


def reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{quote(name)}"}


class _Parts(GameSchema):
    """Unless it is `closed`, it offers the game's words but accepts others."""

    def __init__(self, rules: Rules, closed: bool, closed_ids: bool) -> None:
        super().__init__(rules.document, rules.words.tables)
        self.closed, self.closed_ids, self.prefix = closed, closed_ids, "" if closed else "open_"
        self.defined: Schema = {}
        self.changes: Schema = {}
        """For each of those that a variant can change, the schema of such a change."""
        self.unchanged: Schema = {}
        """What a variant writes whole, such as a step."""
        self.part("step", self.step())

    def part(self, name: str, schema: Schema) -> Schema:
        self.unchanged[self.prefix + name] = schema
        return reference(self.prefix + name)

    def inner_step(self) -> Schema:
        return reference(f"{self.prefix}step")

    def mark(self, key: str) -> Schema:
        mark: Schema = self._linked(reference(key))
        return mark

    def row_id(self, table: str, or_expression: bool) -> Schema:
        names = self._names(table) | {"none": "None."}
        choices = {"enum": list(names), "enumDescriptions": list(names.values())}
        others = "null" if self.closed_ids and not or_expression else ["string", "null"]
        self.unchanged[f"{table}.id"] = choices
        return {"anyOf": [reference(f"{table}.id"), {"type": others}]}

    @property
    def counted(self) -> set[str]:
        """The tables that there are amounts of."""
        types = [key.type for form in self.forms.values() for key in form.keys.values()]
        types += [column.type for t in self.tables.values() for column in t.columns.values()]
        return {type_.table for type_ in types if type_ and type_.kind == "amounts"}

    def _names(self, table: str) -> dict[str, str]:
        rows = self.tables[table]
        return dict(zip(rows.ids, rows.columns["name"].values, strict=True))

    def sections(self) -> Schema:
        sections: Schema = self._linked(language_schema()["properties"])
        for name in SECTIONS:
            own = {k: v for k, v in section_schema(name).items() if k[0] != "$"}
            sections[name] = self._linked(own, name) | sections[name]
        for name in ("verbs", "definitions", "invariants"):
            entry = self._define(f"{self.prefix}{name}.row", sections[name]["additionalProperties"])
            sections[name] |= self._entries(entry, self._summaries(name))
        for name, table in self.tables.items():
            about = self.document.find(("tables", name, "about"))
            heading = {"description": about.text if about else f"The {name.replace('_', ' ')}."}
            if table.single:
                sections[name] = heading | self.row(table)
            else:
                row = self._define(f"{self.prefix}{name}.row", self.row(table))
                names = {} if table.generated else self._names(name)
                sections[name] = heading | self._entries(row, names)
        return sections

    def _define(self, name: str, schema: Schema) -> Schema:
        self.defined[name] = schema
        return reference(name)

    def _linked(self, part: Any, schema: str = "language") -> Any:
        """A part of one of our schemas, with the game's own steps wherever effects go."""
        if isinstance(part, list):
            return [self._linked(item, schema) for item in part]
        if not isinstance(part, dict):
            return part
        linked = {key: self._linked(value, schema) for key, value in part.items()}
        if not isinstance(address := linked.pop("$ref", None), str):
            return linked
        name = address.removeprefix("#/$defs/")
        if schema != "language":
            if (key := f"{schema}.{name}") not in self.defined:
                self._define(key, self._linked(section_schema(schema)["$defs"][name], schema))
                self.unchanged[key] = self.defined[key]  # For the items of lists.
            return reference(key) | linked
        if name == "effects":
            return self.steps() | linked
        defined = self._linked(language_schema()["$defs"][name])
        if "if" in defined:  # A mark. Editors complete choices, but not conditions.
            words = [word for word in defined["else"]["enum"] if word in MARKS]
            choices = [{"enum": words}, {"type": "object"} | defined["then"]]
            defined = {"description": defined["description"], "anyOf": choices}
        return self._define(name, defined) | linked

    def _summaries(self, section: str) -> dict[str, str]:
        entries = self.document.section(section).items()
        return {key: str(node.option("says", node.option("name", key))) for key, node in entries}

    def _entries(self, entry: Schema, known: dict[str, str]) -> Schema:
        """Only a variant writes an existing id again, so only its open schema offers them."""
        offered = {} if self.closed else known
        properties = {key: {"description": text} | entry for key, text in offered.items()}
        return {"type": "object", "properties": properties, "additionalProperties": entry}

    def change(self, schema: Any) -> Any:
        """What a variant may write in place of a value of this schema."""
        if not isinstance(schema, dict):
            return schema
        heading = {key: schema[key] for key in schema if key == "description"}
        rest = {k: v for k, v in schema.items() if k not in (*heading, "required", "minProperties")}
        name = unquote(rest.get("$ref", "")).removeprefix("#/$defs/")
        if name in self.defined:
            if f"{name}.change" not in self.changes:
                self.changes[f"{name}.change"] = self.change(self.defined[name])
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
