"""Join a game's files, its variants and the standard library into one document."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from coloma.document import files
from coloma.document.credit import credit
from coloma.document.errors import Fault, Faults, Location, RulesError, error, suggest, warn
from coloma.document.marks import MARKS
from coloma.document.nodes import Node
from coloma.document.overlay import Change, Overlay
from coloma.document.reader import Size, read_all, read_yaml
from coloma.document.sheets.joining import with_sheets
from coloma.document.texts import Texts

_VARIANT_HEADER = ("variant", "game", "about", "source", "reason")
_FIRST_LIBRARY = (
    "d6", "divided_up", "clockwise_from", "following", "ranked",
    "add", "drop", "move", "deal", "shuffle", "may", "if_able", "times", "in_turn",
)  # fmt: skip
"""Variants can edit these. Later entries are added last, so that any name a variant has wins."""
ANNEXES = ("examples", "rulebook")
"""Sections that play does not need. Each may fill a folder of its name, read only on request."""


class Merged(NamedTuple):
    document: Node
    changes: list[Change]
    """What the variants did, in order."""


def merge(
    game: Path, variants: Iterable[Path], texts: Texts, annexes: Collection[str], faults: Faults
) -> Merged:
    """Faults that leave a document worth checking are only gathered."""
    paths, variants = texts.files_of(game, annexes), _once_each(variants)
    unwanted = set(ANNEXES) - set(annexes)
    written = read_all([*paths, *variants], texts.read, faults, size := Size())
    read = [_without(node, unwanted) for node in written]
    document = _joined(read[: len(paths)], faults)
    if "variant" in document:
        cause = "This is a variant, not a game. Give it as a variant of its game (--variant)."
        raise error(document["variant"].start, cause)

    def with_its_sheets(part: Node, before: Node) -> Node:
        try:
            return with_sheets(part, before, _library(), texts, size)
        except RulesError as problem:  # As with broken YAML, the rest cannot be checked.
            faults.absorb(problem)
            faults.check()
            raise

    document = with_its_sheets(document, Node({}, document.at))
    document, overlay = _with_library(document, first=True), Overlay(faults)
    for variant in read[len(paths) :]:
        try:
            _check_header(variant, document)
        except RulesError as problem:
            faults.absorb(problem)
            continue
        whole = with_its_sheets(variant, document)
        with faults.gathering():
            document = with_variant(document, whole, overlay)
    for clash in overlay.clashes:
        warn(clash)
    return Merged(_with_library(document, first=False), overlay.changes)


def _once_each(variants: Iterable[Path]) -> list[Path]:
    kept: dict[Path, Path] = {}
    for path in variants:
        if path.resolve() in kept:
            warn(Fault(Location(str(path)), "This variant is given twice. It applies once."))
        kept.setdefault(path.resolve(), path)
    return list(kept.values())


def _without(document: Node, keys: Collection[str]) -> Node:
    return Node({k: node for k, node in document.entries.items() if k not in keys}, document.at)


def _joined(parts: list[Node], faults: Faults) -> Node:
    """Files share sections, but no entry may be written twice."""
    document: dict[str, Node] = {}
    for part in parts:
        _join(document, part.entries, 1, faults)
    return Node(document, Location(document.get("game", parts[0]).at.file))


def _join(into: dict[str, Node], entries: dict[str, Node], depth: int, faults: Faults) -> None:
    for key, node in entries.items():
        old = into.get(key)
        if old is None:
            into[key] = node
        elif depth and isinstance(old.value, dict) and isinstance(node.value, dict):
            into[key] = Node(dict(old.value), old.at, old.key_at)
            # State is grouped by owner, so its entries lie one level deeper.
            _join(into[key].value, node.value, depth - (key != "state"), faults)
        else:
            faults.add(node.start, f"'{key}' is already defined at {old.start}.")


@cache
def _library() -> Node:
    return read_yaml(files.LIBRARY)


def _with_library(document: Node, first: bool) -> Node:
    """Add the library's entries, except where the game uses the name itself."""
    merged = dict(document.entries)
    for section, entries in _library().entries.items():
        place = document.get(section) or Node({}, entries.at, entries.key_at)
        if not isinstance(own := place.value, dict):
            continue  # The schema will say so.
        taken = set(own)
        if section == "definitions":
            state = document.find(["state", "game"])
            taken |= {*merged, *(state.children() if state else ())}
            taken |= set() if first else _tables_and_rows(document)
        offered = {
            name: node
            for name, node in entries.entries.items()
            if name not in taken and (name in _FIRST_LIBRARY) == first
        }
        merged[section] = Node(own | offered, place.at, place.key_at)
    return Node(merged, document.at)


def _tables_and_rows(document: Node) -> set[str]:
    """The schema has not seen the document yet, so anything may stand anywhere."""

    def under(*path: str) -> dict[str, Node]:
        return node.children() if (node := document.find(path)) else {}

    tables = {*under("tables"), *under("settings")}
    tables |= {str(n.value) for table in tables for n in under("tables", table, "grid").values()}
    tables |= {str(n.value) for t in tables if (n := document.find(["tables", t, "pieces"]))}
    return tables.union(*map(under, tables))


def with_variant(document: Node, variant: Node, overlay: Overlay) -> Node:
    name = Node(variant["variant"].as_text(), variant["variant"].at, doubt=variant["variant"].doubt)
    changes = _without(variant, _VARIANT_HEADER)
    merged = overlay.apply(name, document, changes)
    earlier = merged["variants"].items if "variants" in merged else []
    merged.value["variants"] = Node([*earlier, name], variant.at)
    credit(document, merged, variant, overlay)
    return merged


def _title(node: Node | None) -> str:
    return node.typed or str(node.plain()) if node else ""


def _check_header(variant: Node, document: Node) -> None:
    if "variant" not in variant:
        raise error(variant.at, "A variant starts with its name, as in 'variant: My house rules'.")
    game, title = (_title(document.get(key)) for key in ("game", "name"))
    if "game" in variant and variant["game"].text.lower() not in (game.lower(), title.lower()):
        cause = f"This variant is for '{variant['game'].text}', not for '{game}'."
        raise error(variant["game"].at, cause)
    if "variants" in variant:
        cause = "A variant cannot bring in others. Give each with --variant, in order."
        raise error(variant["variants"].start, cause)
    if (source := variant.get("source")) and source.value not in MARKS:
        raise error(source.at, f"This is not a mark.{suggest(str(source.plain()), MARKS)}")
    for key in ("about", "reason"):
        if (prose := variant.get(key)) and isinstance(prose.value, dict | list):
            raise error(prose.at, f"'{key}' must be text. Put quotes round it.")
        if prose and prose.as_text() and prose.doubt and prose.doubt.fault:
            warn(prose.doubt.fault)
