"""A variant that lists every stand-in value, for an owner of the game to correct."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from coloma.authoring.writing import comment, entry
from coloma.document.marks import MARK_KEYS, kind_of_mark, mark_of, marked_entries
from coloma.document.nodes import Node
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Rules

Path = tuple[str, ...]

_INSTRUCTIONS = """\
# Every value below is a stand-in: made up, because the printed one was not to hand.
# Take each component out of your box, and type its values over them.
#
# - A value that you change is credited to this variant. One that you leave stays a stand-in.
# - When you have checked the whole of an entry, add `source: rulebook` to it.
# - Deleting a line keeps the stand-in. For none of an amount write 0, and to take a whole entry
#   out of the game write `remove` after its colon and delete the lines under it.
# - `at 2` is the second item of a list.
"""


def worksheet(rules: Rules) -> str:
    """The body of the variant, to follow its heading."""
    document, tables = rules.document, rules.words.tables
    groups: dict[str, list[str]] = {}
    others = []
    for path, node in marked_entries(document):
        if path[0] not in (*tables, "players"):
            others += _rule_notes(document, path, node)
        elif values := _stand_ins(document, node, node, ()):
            text = entry(path[-1], values, indent=2 * (len(path) - 1), depth=1)
            groups.setdefault(path[0], []).append(text)
    parts = [_INSTRUCTIONS if groups else comment(f"No value in {rules.name} is a stand-in.")]
    for name, entries in groups.items():
        has_rows = name in tables and not tables[name].single
        opening = f"{name}:\n" if has_rows else ""
        parts.append(_heading(rules, name) + opening + "\n".join(entries))
    if others:
        note = "These rules are stand-ins too. Compare them with your rulebook:"
        parts.append(comment(note) + "".join(comment(f"- {other}") for other in others))
    return "\n".join(parts)


def _heading(rules: Rules, name: str) -> str:
    about = rules.document.find(("tables", name, "about"))
    lines = [f"==== {capitalised(name.replace('_', ' '))} ====", about.text if about else ""]
    table = rules.words.tables.get(name)
    for key, column in table.columns.items() if table else ():
        notes = [column.declared.option("about")]
        if column.declared.option("both_ways"):
            notes.append("A link runs both ways, so it is written at one end only.")
        if column.default:
            notes.append(f"If left out, {entry(key, column.default.plain()).strip()}")
        if any(notes):
            lines.append(f"{key}: {' '.join(filter(None, notes))}")
    return "".join(map(comment, lines))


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
    return [f"{'' if node in places else 'part of '}'{what}' ({where})"] if places else []
