"""A variant that lists every stand-in value, for an owner of the game to correct."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from coloma.authoring.writing import comment, entry
from coloma.document.marks import MARK_KEYS, kind_of_mark, mark_of, marked_entries
from coloma.document.nodes import Node, located
from coloma.language.effects import Verb
from coloma.language.tables import Table
from coloma.language.tree import STEP_NOTES, Effect
from coloma.language.types import EFFECTS
from coloma.language.vocabulary import capitalised, listed
from coloma.loading.origin import Rules

Path = tuple[str, ...]

_INSTRUCTIONS = """\
# Every value below is a stand-in: made up, because the printed one was not to hand.
# Take each component out of your box, and type its values over them.
#
# - A value that you change is credited to this variant. One that you leave stays a stand-in.
# - When you have checked the whole of an entry, add `source: rulebook` to it.
# - A value behind a # is no stand-in. If your edition differs, delete the # and its space.
# - What you delete keeps its stand-in, even inside { }. To be rid of an amount write 0, of a list
#   [], and of a choice `none`.
# - To add an entry, copy one and give it a new id. To take one out of the game, write `remove`
#   after its colon and delete the lines under it.
# - `at 2` is the second item of a list.
"""
_STEP_INDENT = " " * 6
"""Where the steps of a row's effects stand."""
_MOST_IDS_LISTED = 30


def worksheet(rules: Rules) -> str:
    """The body of the variant, to follow its heading."""
    document, tables = rules.document, rules.words.tables
    groups: dict[str, dict[str, str]] = {}
    others = []
    for path, node in marked_entries(document):
        if path[0] not in (*tables, "players"):
            others += _rule_notes(document, path, node)
        elif values := _stand_ins(document, node, node, ()):
            text = _entry(path, node, values, tables.get(path[0]))
            groups.setdefault(path[0], {})[path[-1]] = text
    parts = [_INSTRUCTIONS if groups else comment(f"No value in {rules.name} is a stand-in.")]
    ending = []
    if groups and (verbs := _verbs(rules)):
        parts[0] += comment("- The steps that effects are written in are listed at the end.")
        ending.append(verbs)
    for name, entries in groups.items():
        table = tables.get(name)
        has_rows = table is not None and not table.single
        rest = [row for row in table.ids if row not in entries] if table and has_rows else []
        opening = f"{name}:\n" if has_rows else ""
        parts.append(_heading(rules, name, rest) + opening + "\n".join(entries.values()))
    if others:
        note = "These rules are stand-ins too. Compare them with your rulebook:"
        ending.append(comment(note) + "".join(comment(f"- {other}") for other in others))
    return "\n".join(parts + ending)


def _heading(rules: Rules, name: str, other_rows: list[str]) -> str:
    about = rules.document.find(("tables", name, "about"))
    lines = [f"==== {capitalised(name.replace('_', ' '))} ====", about.text if about else ""]
    table = rules.words.tables.get(name)
    for key, column in table.columns.items() if table else ():
        notes = [column.declared.option("about")]
        if column.declared.option("both_ways"):
            notes.append("A link runs both ways, so it is written at one end only.")
        # Settings are never added, so nobody needs to know what they could leave out.
        if column.default and table and not table.single:
            notes.append(f"If left out, {entry(key, column.default.plain()).strip()}")
        if any(notes):
            lines.append(f"{key}: {' '.join(filter(None, notes))}")
    if 0 < len(other_rows) <= _MOST_IDS_LISTED:
        lines.append(f"The game also has these, with no stand-in: {listed(other_rows)}.")
    return "".join(map(comment, lines))


def _entry(path: Path, node: Node, stand_ins: dict[str, Any], table: Table | None) -> str:
    """Its other values stand behind a #. They tell which entry it is, and editions can differ."""
    lines = []
    for key, child in node.entries.items():
        if key in (*MARK_KEYS, "about"):
            continue
        value = stand_ins[key] if key in stand_ins else child.plain()
        column = table.columns.get(key) if table else None
        if column and column.type == EFFECTS and value and isinstance(value, list):
            text = f"{key}:\n" + textwrap.indent("".join(map(_step, value)), "  ")
        else:
            text = entry(key, value)
        lines.append(text if key in stand_ins else textwrap.indent(text, "# "))
    text = entry(path[-1], {}).removesuffix(" {}\n") + "\n" + textwrap.indent("".join(lines), "  ")
    return textwrap.indent(text, "  " * (len(path) - 1))


def _step(step: Any) -> str:
    """As an item of a list with a line for each step, so that another can be pasted beside it."""
    if isinstance(step, str):
        return f"- {step}\n"
    return textwrap.dedent(entry("steps", [step]).partition("\n")[2])


def _verbs(rules: Rules) -> str:
    """The verbs that the components use, each with its first use as a line to copy."""
    uses: dict[str, Effect] = {}
    for table in rules.words.tables.values():
        for column in table.columns.values():
            for cell in column.cells if column.type == EFFECTS else ():
                for effect in rules.parser.sequence(cell).walk():
                    if isinstance(effect, Verb):
                        uses.setdefault(effect.form.word, effect)
    if not uses:
        return ""
    verbs, first = rules.document["verbs"], next(iter(uses.values())).node
    for step in ({"may": [first.plain()]}, {"times": 2, "do": [first.plain()]}):
        if verbs[word := next(iter(step))].option("source") == "library":
            uses.setdefault(word, rules.parser.step(located(step, first.at)))
    text = comment("==== Steps ====") + comment(
        "Effects are a list of steps, carried out in order. To use one of these, copy its lines,"
        " delete each #, and type over its values. An empty list, [], must be deleted first."
    )
    for effect in uses.values():
        text += "#\n" + comment(_meaning(rules, effect))
        step = effect.node.plain()
        if isinstance(step, dict):
            step = {key: value for key, value in step.items() if key not in STEP_NOTES}
        text += textwrap.indent(_step(step), f"#{_STEP_INDENT}")
    types = [key.type for effect in uses.values() for key in effect.form.keys.values()]
    for name in dict.fromkeys(type_.table for type_ in types if type_ and type_.table):
        if len(ids := rules.words.tables[name].ids) <= _MOST_IDS_LISTED:
            text += "#\n" + comment(f"The {name.replace('_', ' ')} are {listed(ids)}.")
    return text


def _meaning(rules: Rules, effect: Effect) -> str:
    text = f"{capitalised(rules.wording.step(effect) or effect.form.word)}."
    optional = [key for key in list(effect.keys)[1:] if not effect.form.keys[key].required]
    return f"{text} You may leave out {listed(optional)}." if optional else text


def _stand_ins(document: Node, marked: Node, node: Node, path: Path) -> dict[str, Any]:
    """The parts of `node` that are stand-ins, as a variant would write them."""
    found: dict[str, Any] = {}
    for key, child in node.children().items():
        if key in MARK_KEYS or (key == "about" and not path):
            continue
        here, written = (*path, key), f"at {key}" if isinstance(node.value, list) else key
        if all(_is_stand_in(document, marked, inner) for inner in _leaves(child, here)):
            found[written] = child.plain()
        elif inside := _stand_ins(document, marked, child, here):
            found[written] = inside
    return found


def _leaves(node: Node, path: Path) -> Iterator[Path]:
    children = [(key, child) for key, child in node.children().items() if key not in MARK_KEYS]
    if not children:
        yield path
    for key, child in children:
        yield from _leaves(child, (*path, key))


def _is_stand_in(document: Node, marked: Node, path: Path) -> bool:
    return kind_of_mark(mark_of(document, marked, path)) == "stand-in"


def _rule_notes(document: Node, path: Path, node: Node) -> list[str]:
    places = [node] if _is_stand_in(document, node, ()) else []
    for inner in node.walk() if not places else ():
        marks = [inner.get("source"), *inner.section("sources").values()]
        places += [inner for mark in marks if mark and mark.value == "stand-in"][:1]
    what = node.option("says", path[-1].replace("_", " "))
    lines = ", ".join(str(place.start.line) for place in places)
    where = f"{PurePath(node.at.file).name}, line{'s' * (len(places) > 1)} {lines}"
    reasons = " ".join(dict.fromkeys(place.option("reason", "") for place in places)).strip()
    note = f"{'' if node in places else 'part of '}'{what}' ({where})"
    return [f"{note}: {reasons}" if reasons else note] if places else []
