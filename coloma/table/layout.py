"""What lies where: as `rulebook.table` says, or else as the declared state suggests."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from coloma.document.errors import Faults, RulesError, error, unknown
from coloma.document.nodes import Node
from coloma.english.words import spaced
from coloma.language.schema import section_schema, validate
from coloma.language.tables import Table
from coloma.language.types import FLAG
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Rules
from coloma.pictures.boards import declared_state, label_of, links_of, parts_of, table_of
from coloma.pictures.figures import KINDS, kind_of
from coloma.rulebook.faces import are_cards

Value = Variable | Node
"""Declared state, or an expression."""
_SECTIONS = ("pictures", "icons", "table")
_MOST_LAID_OUT = 40


@dataclass(eq=False)
class Zone:
    """One part of the table. It shows whichever of the last five is given."""

    id: str
    title: str | Node
    place: str
    when: Node | None = None
    picture: Node | None = None
    rows: Value | None = None
    panel: str = ""
    board: Table | None = None
    supply: Table | None = None


@dataclass
class Layout:
    counters: dict[str, Value] = field(default_factory=dict)
    mats: dict[str, Value] = field(default_factory=dict)
    """What is shown of each player."""
    zones: list[Zone] = field(default_factory=list)


def checked_looks(rulebook: Node) -> Node:
    """The parts of a `rulebook` section that the table uses."""
    looks = Node({key: rulebook[key] for key in _SECTIONS if key in rulebook}, rulebook.at)
    _validate(looks)
    return looks


def _validate(looks: Node) -> None:
    faults = Faults()
    validate(looks, section_schema("rulebook"), faults)
    faults.check()


def layout_of(rules: Rules, looks: Node, drawn: Collection[str]) -> Layout:
    """`drawn` names the tables of which the rulebook has a board."""
    layout, variables = Layout(), declared_state(rules.words)
    if written := looks.get("table"):
        layout.counters |= written.section("counters")
        layout.mats |= written.section("players")
        layout.zones += [_zone(*entry, rules, looks) for entry in written.section("zones").items()]
        variants = set(map(str, rules.origin.variants if rules.origin else ()))
        variables = [v for v in variables if v.declared.start.file in variants]
    else:
        layout.zones += _boards(rules, drawn)
    boards = [zone.board for zone in layout.zones if zone.board]
    on_boards = {t.name for b in boards for t in [b, *(parts_of(rules.words, b) if b.plan else ())]}
    for variable in variables:
        _place(variable, layout, rules, on_boards)
    used = {zone.panel for zone in layout.zones}
    for (name, node), panel in zip(
        rules.document.section("display").items(), rules.panels, strict=True
    ):
        if name not in used and not written and not (panel.grid and panel.grid.name in on_boards):
            # A table of state says again what the rest shows, but lines may add to it.
            place = "more" if panel.listing or node.option("folded") is True else "side"
            layout.zones.append(Zone(f"panel-{name}", "", place, panel=name))
    return layout


def _zone(name: str, written: Node, rules: Rules, looks: Node) -> Zone:
    def named(key: str, known: dict[str, Node]) -> Node:
        if (wanted := written[key]).text not in known:
            cause = f"There is no {key} '{wanted.text}'."
            raise RulesError(unknown(wanted.at, cause, wanted.text, known))
        return known[wanted.text]

    title = written.get("title") or ("" if "panel" in written else capitalised(spaced(name)))
    zone = Zone(name, title, written.option("place", "side"), written.get("when"))
    if "panel" in written:
        named("panel", rules.document.section("display"))
        zone.panel = written["panel"].text
    elif "show" in written:
        zone.rows = written["show"]
    elif "picture" in written or any(kind in written for kind in KINDS):
        base = named("picture", looks.section("pictures")) if "picture" in written else written
        kind = kind_of(base)
        keys = base[kind].entries | written.section(kind)
        for key in {"areas", "facts"} & base[kind].entries.keys():
            keys[key] = Node(base[kind][key].entries | keys[key].entries, keys[key].at)
        zone.picture = Node({kind: Node(keys, written.at, written.key_at)}, written.at)
        _validate(Node({"pictures": Node({name: zone.picture}, written.at)}, written.at))
    else:
        raise error(written.start, "A zone needs 'show', 'panel', 'picture' or a kind of picture.")
    return zone


def _boards(rules: Rules, drawn: Collection[str]) -> Iterator[Zone]:
    words = rules.words
    placed = {table_of(variable.type) for variable in rules.variables}
    placed |= {owner for owner, group in words.variables.items() if group}
    picked = {type_.table for kind in rules.action_kinds for type_ in kind.types}
    for name, table in words.tables.items():
        title = capitalised(spaced(name))
        if table.plan:
            if table.plan.part == "cells":
                yield Zone(name, title, "board", board=table)
        elif name in placed | picked and (name in drawn or links_of(table)):
            yield Zone(name, title, "board", board=table)


def _place(variable: Variable, layout: Layout, rules: Rules, on_boards: set[str]) -> None:
    table, label = table_of(variable.type), label_of(variable)
    name = variable.key.replace(".", "-")
    if variable.owner in on_boards:
        return
    if variable.owner not in (GAME, PLAYERS):
        rows = rules.words.tables[variable.owner]
        stands_on_a_board = any(
            table_of(other.type) in on_boards for other in rules.words.variables[rows.name].values()
        )
        if not (stands_on_a_board or any(zone.supply is rows for zone in layout.zones)):
            only_flags = all(v.type == FLAG for v in rules.words.variables[rows.name].values())
            place = "more" if only_flags or len(rows.ids) > _MOST_LAID_OUT else "side"
            layout.zones.append(Zone(name, capitalised(spaced(rows.name)), place, supply=rows))
        return
    if table in on_boards and variable.type.item and variable.owner == PLAYERS:
        return
    is_cards = table not in {"", *on_boards} and (
        bool(variable.type.item) or variable.hidden or are_cards(rules, rules.words.tables[table])
    )
    is_cards |= variable.type.kind == "amounts"
    if variable.owner == GAME and is_cards and variable.seen_by != "nobody":
        layout.zones.append(Zone(name, label, "side", rows=variable))
    elif variable.owner == GAME:
        layout.counters[label] = variable
    else:
        layout.mats[label] = variable
        if is_cards and variable.hidden and variable.seen_by != "nobody":
            title = f"Your {label[:1].lower()}{label[1:]}"
            layout.zones.append(Zone(name, title, "hand", rows=variable))
