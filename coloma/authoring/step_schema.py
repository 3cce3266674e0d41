"""The schema of one step: the core effects, and a game's verbs with what each takes."""

from __future__ import annotations

from urllib.parse import quote

from coloma.document.marks import MARKS
from coloma.document.nodes import Node
from coloma.language.schema import Schema
from coloma.language.syntax import BLOCK_KEYS, CORE_EFFECTS, OPTION_KEYS, STEP_NOTES
from coloma.language.tables import type_node
from coloma.language.types import EFFECTS, Type, parse_type
from coloma.loading.origin import Rules

CORE_WORDS = {
    "set": "Give parts of the state new values: `place: value`.",
    "change": "Add to numbers in the state: `place: amount`.",
    "let": "Name values for the steps that follow: `name: value`.",
    "if": "A condition, or a list of them that must all hold. Goes with `then`.",
    "then": "The steps to take if the condition holds.",
    "else": "The steps to take if it does not.",
    "for_each": "A name for each item of `in`. Goes with `do`.",
    "in": "A list.",
    "do": "The steps to take.",
    "where": "Only if this holds.",
    "repeat": "Steps to take again and again, until `stop` or `while` ends it.",
    "while": "Go round again only if this holds.",
    "stop": "Leave the innermost `repeat`.",
    "require": "A condition. An option that would break it is not offered.",
    "because": "What a player is told when it does not hold.",
    "choose": "A name for what the acting player picks from `from`.",
    "from": "A list.",
    "label": "How the option reads.",
    "up_to": "The highest number that could ever be picked.",
    "secretly": "Others do not learn what was picked.",
    "quietly": "Leave the choice out of the narration.",
    "ask": "The question that the player is asked.",
    "menu": "Options for the acting player, by id.",
    "automatic": "Ask nobody: take the first option that can be carried out.",
    "chance": "A name for an item of `from`, drawn at random.",
    "as": "The player who acts in `do`.",
    "run": "Carry out the effects of a row, or those given to this verb.",
    "say": "Narration, with {values} in braces.",
    "to": "The one player who hears it.",
    "others_hear": "What the other players hear.",
    "source": "Where this step comes from.",
    "reason": "Why the ruling reads the rules this way.",
}
_FLAGS = ("secretly", "quietly", "automatic")


def reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{quote(name)}"}


class StepSchema:
    """Unless it is `closed`, it offers the game's words but accepts others."""

    def __init__(self, rules: Rules, prefix: str, closed: bool) -> None:
        self.rules, self.prefix, self.closed = rules, prefix, closed
        self.counted: set[str] = set()
        """The tables that there are amounts of."""
        self._ids: Schema = {}
        self._step = self._step_schema()

    def definitions(self) -> Schema:
        return {f"{self.prefix}step": self._step, **self._ids}

    def effects(self) -> Schema:
        return {"type": "array", "items": reference(f"{self.prefix}step")}

    def names(self, table: str) -> dict[str, str]:
        rows = self.rules.words.tables[table]
        return dict(zip(rows.ids, rows.columns["name"].values, strict=True))

    def ids(self, table: str, closed: bool) -> Schema:
        self._ids[f"{table}.id"] = _choices(self.names(table) | {"none": "None."})
        others: list[Schema] = [{"type": "null"}] if closed else [{"type": ["string", "null"]}]
        return {"anyOf": [reference(f"{table}.id"), *others]}

    def amounts(self, table: str, count: Schema) -> Schema:
        self.counted.add(table)
        counts = {key: {"description": name} | count for key, name in self.names(table).items()}
        return {"type": "object", "properties": counts, "additionalProperties": not self.closed}

    def value(self, type_: Type) -> Schema:
        """Wherever a value can be worked out, any text may be its expression."""
        if type_ == EFFECTS:
            return {"anyOf": [self.effects(), {"type": "string"}]}
        if type_.kind == "amounts":
            counts = self.amounts(type_.table, {"type": ["integer", "string"]})
            return {"anyOf": [counts, {"type": "string"}]}
        return self.ids(type_.table, closed=False) if type_.kind == "row" else {}

    def _step_schema(self) -> Schema:
        alone = {"stop": CORE_WORDS["stop"]}
        meanings: dict[str, list[Schema]] = {}
        for effect, signature in CORE_EFFECTS.items():
            for key in (effect, *signature.required, *signature.optional, *STEP_NOTES):
                if key not in alone:
                    meanings[key] = [self._core_key(key)]
        for name, verb in self.rules.document.section("verbs").items():
            says = verb.option("says", name)
            takes = list(verb.section("takes").items())
            if all("default" in declared for _, declared in takes):
                alone[name] = says
            for number, (key, declared) in enumerate(takes):
                text = declared.option("about", f"For '{name}': {says}") if number else says
                meaning = {"description": text} | self._argument(declared)
                meanings.setdefault(key if number else name, []).append(meaning)
        keys = {key: _either(schemas) for key, schemas in meanings.items()}
        mapping = {"type": "object", "properties": keys, "additionalProperties": not self.closed}
        others = [] if self.closed else [{"type": "string"}]
        return {"anyOf": [mapping, _choices(alone), *others]}

    def _argument(self, declared: Node) -> Schema:
        return self.value(parse_type(type_node(declared), self.rules.words.tables))

    def _core_key(self, key: str) -> Schema:
        schema: Schema = {"description": CORE_WORDS.get(key, key)}
        if key in BLOCK_KEYS:
            return schema | self.effects()
        if key in _FLAGS:
            return schema | {"type": "boolean"}
        if key == "source":
            return schema | {"enum": list(MARKS)}
        if key == "menu":
            keys = {key: self._core_key(key) for key in OPTION_KEYS}
            option = {"type": "object", "properties": keys, "additionalProperties": False}
            return schema | {"type": "object", "additionalProperties": option}
        return schema | {"type": "object"} if key in ("set", "change", "let") else schema


def _choices(described: dict[str, str]) -> Schema:
    return {"enum": list(described), "enumDescriptions": list(described.values())}


def _either(meanings: list[Schema]) -> Schema:
    """Several effects may share a key. The first describes it."""
    shapes = {
        repr(s): s for s in ({k: v for k, v in m.items() if k != "description"} for m in meanings)
    }
    if len(shapes) == 1:
        return meanings[0]
    return {"description": meanings[0]["description"], "anyOf": list(shapes.values())}
