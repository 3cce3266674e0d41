"""The schemas that rules are validated against: the language's, and each game's own."""

from __future__ import annotations

import json
from collections.abc import Collection
from functools import cache, cached_property

from coloma.document.files import SCHEMAS
from coloma.document.marks import MARK_KEYS, MARKS
from coloma.document.nodes import Node
from coloma.document.validation import Schema, inlined, validate
from coloma.language.effects import CORE_EFFECTS
from coloma.language.effects.menu import OPTION
from coloma.language.effects.verb import form_of
from coloma.language.tables import Column, Table
from coloma.language.tree import SAYS, Form, Key
from coloma.language.types import EFFECTS, Type

__all__ = ["SECTIONS", "GameSchema", "Schema", "language_schema", "section_schema", "validate"]

SECTIONS = ("testing", "lab", "examples", "rulebook")
"""Those that play ignores. Each has a schema of its name."""
_MOST_CHOICES = 50
_TEXT = {"type": ["string", "integer"]}
_COMMON_COLUMNS = {
    "name": "What it is called. If left out, its id with a capital.",
    "plural": "What several are called. If left out, its name with an s.",
    "prefix": "A sign written before an amount in place of the name, as in $4.",
    "about": "Prose for readers.",
}
_STEP_NOTES: dict[str, Schema] = {
    "source": {"description": "Where this step comes from.", "enum": list(MARKS)},
    "reason": {"description": "Why the ruling reads the rules this way."},
}
_SAYS: Schema = {"description": "Your own words for this step, in the rulebook.", "type": "string"}


def language_schema() -> Schema:
    return section_schema("language")


@cache
def section_schema(name: str) -> Schema:
    path = SCHEMAS / f"{name}.schema.json"
    schema: Schema = json.loads(path.read_text(encoding="utf-8"))
    return schema


class GameSchema:
    """The rows and steps that a game allows, from what it declares. Loading and editors use it.

    An editor's differs only in the first four methods, which join the parts by reference.
    Expressions are left to the checker.
    """

    closed = True
    """Whether an unknown word is a fault."""

    def __init__(self, document: Node, tables: dict[str, Table]) -> None:
        self.document, self.tables = document, tables

    def part(self, name: str, schema: Schema) -> Schema:
        """What stands for a schema that is used in several places."""
        return schema

    def inner_step(self) -> Schema:
        """The parser validates each step in its turn."""
        return {"type": ["object", "string"]}

    def mark(self, key: str) -> Schema:
        mark: Schema = inlined({"$ref": f"#/$defs/{key}"}, language_schema())
        return mark

    def row_id(self, table: str, or_expression: bool) -> Schema:
        # jsonschema tries each choice in turn. Among many, `fill_tables` finds the wrong id.
        if or_expression or len(self.ids(table)) > _MOST_CHOICES:
            return {"type": ["string", "null"], "title": f"one of {table}"}
        return {"enum": [*self.ids(table), "none", None]}

    def ids(self, table: str) -> Collection[str]:
        return self.tables[table].written_ids(self.document)

    def content(self) -> Schema:
        """Of the sections that hold the game's own rows and settings."""
        sections: Schema = dict.fromkeys(language_schema()["properties"], True)
        for name, table in self.tables.items():
            row = self.row(table)
            sections[name] = (
                row if table.single else {"type": "object", "additionalProperties": row}
            )
        return {"type": "object", "properties": sections, "additionalProperties": False}

    def row(self, table: Table) -> Schema:
        written = {key: column for key, column in table.columns.items() if not column.generated}
        properties = {key: self._cell(column) for key, column in written.items()}
        for key, about in () if table.single else _COMMON_COLUMNS.items():
            properties[key] = {"description": about} | _TEXT
        return {
            "type": "object",
            "properties": properties | {key: self.mark(key) for key in MARK_KEYS},
            "required": [key for key, column in written.items() if column.default is None],
            "additionalProperties": not self.closed,
        }

    def _cell(self, column: Column) -> Schema:
        value = self._worked_out(column.type) if column.formula else self._printed(column.type)
        kind = f"{column.type}{', as a formula' if column.formula else ''}"
        return {"description": column.declared.option("about", f"Give {kind}.")} | value

    def _printed(self, type_: Type) -> Schema:
        if type_ == EFFECTS:
            return self.steps()
        if type_.item:
            return {"type": "array", "items": self._printed(type_.item)}
        if type_.kind == "row":
            return self.row_id(type_.table, or_expression=False)
        if type_.kind == "amounts":
            return self._amounts(type_.table, {"type": "integer", "minimum": 0})
        kind = {"number": "integer", "flag": "boolean"}.get(type_.kind)
        return {"type": kind} if kind else _TEXT

    def _worked_out(self, type_: Type) -> Schema:
        """Any text may be its expression."""
        if type_ == EFFECTS:
            return self.steps() | {"type": ["array", "string"]}
        if type_.kind == "amounts":
            either = {"type": ["object", "string", "array"], "title": str(type_)}
            return self._amounts(type_.table, {}) | either
        return self.row_id(type_.table, or_expression=True) if type_.kind == "row" else {}

    def _amounts(self, table: str, count: Schema) -> Schema:
        counts = dict.fromkeys(self.ids(table), count)
        return {"type": "object", "properties": counts, "additionalProperties": not self.closed}

    @cached_property
    def forms(self) -> dict[str, Form]:
        verbs = self.document.section("verbs").items()
        own = {name: form_of(name, verb, self.tables) for name, verb in verbs}
        return own | {word: kind.FORM for word, kind in CORE_EFFECTS.items() if word not in own}

    def steps(self) -> Schema:
        return {"type": "array", "items": self.inner_step()}

    def step(self) -> Schema:
        """A bare word, or entries that name some effect and fit the form of the one they name."""
        alone = {w: form.keys[w].about for w, form in self.forms.items() if form.stands_alone}
        takers: dict[str, list[Schema]] = {}
        for word, form in self.forms.items():
            for key in form.keys.keys() - {word}:
                takers.setdefault(key, []).append({"required": [word]})
        forms = {}
        for word, form in self.forms.items():
            forms[word] = self.part(f"form.{word}", self.form(form))
            if word in takers:  # It may be there as a further key of another effect.
                forms[word] = {"anyOf": [*takers[word], forms[word]]}
        words = {word: {"description": form.keys[word].about} for word, form in self.forms.items()}
        # Some editors know the keyword only by its older name.
        entries = {"type": "object", "properties": words, "dependencies": forms}
        entries["dependentSchemas"] = forms
        if self.closed:
            entries["not"] = {"properties": dict.fromkeys(words, False)}
        bare = {"enum": list(alone), "enumDescriptions": list(alone.values())}
        return {"anyOf": [entries, bare, *([] if self.closed else [{"type": "string"}])]}

    def form(self, form: Form) -> Schema:
        keys = {name: {"description": k.about} | self._key(k) for name, k in form.keys.items()}
        keys.setdefault(SAYS, self.part("step.says", _SAYS))
        schema = {
            "type": "object",
            "properties": keys | {n: self.part(f"step.{n}", s) for n, s in _STEP_NOTES.items()},
            "required": [name for name, key in form.keys.items() if key.required and self.closed],
            "additionalProperties": not self.closed,
        }
        needs = {name: [key.needs] for name, key in form.keys.items() if key.needs}
        return schema | {"dependentRequired": needs} if needs else schema

    def _key(self, key: Key) -> Schema:
        if key.type:
            return self._worked_out(key.type)
        if key.holds == "options":
            return {"type": "object", "additionalProperties": self.form(OPTION)}
        shapes: dict[str, Schema] = {
            "steps": self.steps(),
            "entries": {"type": "object"},
            "flag": {"type": "boolean"},
            "nothing": {"not": {}} if self.closed else {},
        }
        return shapes.get(key.holds, {})
