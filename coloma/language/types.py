"""The types of the rule language."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from coloma.document.errors import RulesError, error, suggest, unknown
from coloma.document.nodes import Node


class Type(NamedTuple):
    kind: str
    table: str = ""
    item: Type | None = None
    """A list's item type; None for the empty list, which fits every list."""

    def __str__(self) -> str:
        if self.kind == "row":
            return f"one of {self.table}"
        if self.kind == "amounts":
            return f"amounts of {self.table}"
        if self.item:
            return f"a list of {self.item.table or self.item.kind + 's'}"
        return _DESCRIPTIONS.get(self.kind, f"a {self.kind}")

    @property
    def member(self) -> Type | None:
        """What the items of a list must be, for it to stand where this is wanted."""
        return row_of(self.table) if self.kind == "amounts" else self.item

    @property
    def optional(self) -> bool:
        """Whether a value may be `none`."""
        return self.kind in ("row", "player", "none")


NUMBER, FLAG, TEXT, PLAYER = Type("number"), Type("flag"), Type("text"), Type("player")
NONE, LIST, EFFECTS = Type("none"), Type("list"), Type("effects")
ANY, PLACE = Type("any"), Type("place")

_DESCRIPTIONS = {"flag": "true or false", "text": "text", "none": "none", "effects": "effects"}
_SIMPLE = {t.kind: t for t in (NUMBER, FLAG, TEXT, PLAYER, LIST, EFFECTS, ANY, PLACE)}
_ITEMS = {"numbers": NUMBER, "players": PLAYER, "texts": TEXT}
_IN_OTHER_LANGUAGES = {
    **dict.fromkeys(("int", "integer"), "number"),
    **dict.fromkeys(("bool", "boolean"), "flag"),
    **dict.fromkeys(("str", "string"), "text"),
}


def row_of(table: str) -> Type:
    return Type("row", table)


def list_of(item: Type | None) -> Type:
    return Type("list", item=item)


def common(a: Type, b: Type) -> Type | None:
    """The type that both fit, if there is one."""
    if a == b:
        return a
    if a.optional and b.optional and NONE in (a, b):
        return b if a == NONE else a
    if a.kind == b.kind == "list":
        if a.item is None or b.item is None:
            return a if a.item else b
        item = common(a.item, b.item)
        return list_of(item) if item else None
    return None


def parse_type(node: Node, tables: Collection[str], refused: Collection[Type] = ()) -> Type:
    text = node.text
    if text.endswith(" formula"):
        raise error(node.at, "Only a column, a setting or what a verb takes can be a formula.")
    form, _, name = text.partition(" of ")
    if text in _SIMPLE and _SIMPLE[text] not in refused:
        return _SIMPLE[text]
    if form == "list" and name in _ITEMS:
        return list_of(_ITEMS[name])
    if name and form in ("one", "list", "amounts"):
        if name not in tables:
            raise RulesError(unknown(node.at, f"There is no table '{name}'.", name, tables))
        forms = {"one": row_of(name), "list": list_of(row_of(name))}
        return forms.get(form, Type("amounts", name))
    known = [name for name, type_ in _SIMPLE.items() if type_ not in refused]
    known += ["one of TABLE", "list of TABLE", "list of numbers", "amounts of TABLE"]
    if text in tables:
        hint = f" Write 'one of {text}' or 'list of {text}'."
    else:
        hint = suggest(_IN_OTHER_LANGUAGES.get(text, text), known)
    raise error(node.at, f"'{text}' is not a type that can be used here.{hint}")
