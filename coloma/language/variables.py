"""Declared state: what can change during a game, within which bounds, and who may see it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from coloma.document import limits
from coloma.document.errors import Faults, Location, RulesError, error, suggest, unknown
from coloma.document.nodes import Node
from coloma.language.tables import Table, check_name, type_node
from coloma.language.terms import Local, Term
from coloma.language.types import ANY, EFFECTS, LIST, NUMBER, PLACE, TEXT, Type, list_of, parse_type

GAME, PLAYERS = "game", "players"
SEEN_BY = ("everyone", "owner", "others", "team", "nobody")
_NOT_STATE = (ANY, PLACE, LIST, EFFECTS, TEXT)
_EMPTY: dict[str, Any] = {"number": 0, "flag": False, "list": (), "amounts": ()}


@dataclass(eq=False)
class Variable:
    owner: str
    """`game`, `players` or a table: there is one value, one per player or one per row."""
    name: str
    type: Type
    declared: Node
    count: int
    seen_by: str
    """One of `SEEN_BY`, or "some" if an expression names them."""
    starts: list[Any]
    """By player or by row."""
    low: int = 0
    high: int = limits.NUMBER
    ranges: tuple[tuple[str, int, int], ...] = ()
    """For amounts: each row's id, and the bounds of its count. `low` and `high` span them all."""
    drawn_from: Variable | None = None
    fits: tuple[Local, Term] | None = None
    """What everyone knows of a hidden value, as a test with its owner as `me`."""
    audience: tuple[Local, Term] | None = None
    """A name for its owner, and the players who see it: for "others", "team" and "some"."""

    @property
    def key(self) -> str:
        return f"{self.owner}.{self.name}"

    @property
    def start(self) -> Any:
        """What its first owner starts with."""
        return self.starts[0] if self.starts else _EMPTY.get(self.type.kind)

    def numbers(self, value: Any) -> list[tuple[str, int, int, int]]:
        """Each number in one of its values that has bounds: its name, it, and those bounds."""
        if self.type.kind == "amounts":
            pairs = zip(self.ranges, value, strict=True)
            return [(f"{self.name}.{row}", n, low, high) for (row, low, high), n in pairs]
        return [(self.name, value, self.low, self.high)] if self.type.kind == "number" else []

    @property
    def reads(self) -> frozenset[str]:
        return frozenset([self.key])

    @property
    def hidden(self) -> bool:
        return self.seen_by != "everyone"


class EngineValue(NamedTuple):
    """Something the engine keeps beside the declared state."""

    name: str
    reads: frozenset[str]


SEATED = EngineValue("players", frozenset(["players"]))
SNAPSHOT = EngineValue("snapshot", frozenset(["snapshot"]))

Variables = dict[str, dict[str, Variable]]
"""By owner, then by name."""


class Marks:
    """The state in which `pick` keeps track. Only a game that picks has it. No view shows it."""

    def __init__(self, declared: Variables, seats: int) -> None:
        self._hidden = {v.key for group in declared.values() for v in group.values() if v.hidden}
        self._seats, self._closed = seats, False
        self._made: dict[bool, Variable] = {}

    def of(self, player: Term, secret: bool, reads: frozenset[str], at: Location) -> Term:
        """Marks on a list that is hidden would tell of it, so they are hidden too."""
        hidden = secret or not self._hidden.isdisjoint(reads)
        if hidden not in self._made and not self._closed:
            owner, count, name, seen_by = GAME, 1, "picks so far", "everyone"
            if hidden:
                owner, count, name, seen_by = PLAYERS, self._seats, "secret picks so far", "owner"
            type_, declared = list_of(NUMBER), Node({}, at)
            self._made[hidden] = Variable(
                owner, name, type_, declared, count, seen_by, [()] * count
            )
        if not self._made:
            raise error(at, "'pick' can be used here only in a game whose own rules use it.")
        marks = self._made.get(hidden) or self._made[not hidden]
        return Term("state", marks.type, (player,) if marks.hidden else (), marks)

    def close(self) -> list[Variable]:
        """Those that the rules need. The state is then laid out, so no more can be made."""
        self._closed = True
        return list(self._made.values())


def declare_state(document: Node, tables: dict[str, Table], faults: Faults) -> Variables:
    counts = {name: len(table.ids) for name, table in tables.items() if not table.single}
    types = set(counts)
    counts |= {GAME: 1, PLAYERS: document["players"]["max"].value}
    variables: Variables = {owner: {} for owner in counts}
    total = 0
    for owner, group in document.section("state").items():
        if owner not in counts:
            cause = f"State belongs to 'game', 'players' or a table, not to '{owner}'."
            faults.add(group.start, cause + suggest(owner, counts))
            continue
        taken = {GAME: [*tables, "me", PLAYERS], PLAYERS: ["seat", "name"]}.get(owner)
        for name, node in group.entries.items():
            total += counts[owner]
            with faults.gathering():
                if check_name(name, node.start) in (taken or tables[owner].columns):
                    raise error(node.start, f"The name '{name}' is already in use.")
                type_ = parse_type(type_node(node), types, _NOT_STATE)
                seen_by = _seen_by(node, owner, document)
                start = _EMPTY.get(type_.kind)
                if type_.kind == "amounts":
                    start = (0,) * counts[type_.table]
                    total += counts[owner] * (len(start) - 1)
                starts = [start] * counts[owner]
                variable = Variable(owner, name, type_, node, counts[owner], seen_by, starts)
                variables[owner][name] = variable
            if total > limits.STATE_VALUES:
                raise error(node.start, f"The state has more than {limits.STATE_VALUES:,} values.")
    for group_variables in variables.values():
        for variable in group_variables.values():
            with faults.gathering():
                _link_to_pile(variable, variables)
    return variables


def _seen_by(declared: Node, owner: str, document: Node) -> str:
    if not (written := declared.get("seen_by")):
        return "everyone"
    word = written.value
    if word in SEEN_BY:
        if word not in ("everyone", "nobody") and owner != PLAYERS:
            raise error(written.at, "Only a player's state has an owner.")
        return str(word)
    known = ["me", PLAYERS, *document.section("definitions")]
    known += document["state"].section(GAME)
    if isinstance(word, str) and word.isidentifier() and word not in known:
        cause = f"'seen_by' is {', '.join(SEEN_BY)} or a list of players, not '{word}'."
        raise error(written.at, cause + suggest(word, SEEN_BY))
    return "some"


def _link_to_pile(variable: Variable, variables: Variables) -> None:
    node = variable.declared.get("drawn_from")
    if node is None:
        return
    near = variables[GAME] | variables[variable.owner]
    pile = near.get(node.text)
    if pile is None:
        raise RulesError(unknown(node.at, f"There is no state '{node.text}'.", node.text, near))
    if not (variable.hidden and pile.hidden):
        raise error(node.at, "'drawn_from' joins two hidden values: give both a 'seen_by'.")
    if pile.type.item != (variable.type.item or variable.type):
        raise error(node.at, f"'{pile.name}' is {pile.type}, which does not hold these pieces.")
    if "drawn_from" in pile.declared:
        raise error(node.at, f"'{pile.name}' is drawn from a pile itself. Name that pile.")
    variable.drawn_from = pile
