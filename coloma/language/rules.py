"""A game's rules, checked and ready for the engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from coloma.document.errors import Faults, Location, error, unknown
from coloma.document.merge import ANNEXES
from coloma.document.nodes import Node
from coloma.language import terms
from coloma.language.checker import Checker
from coloma.language.declarations import declarations
from coloma.language.growth import check_growth
from coloma.language.observing import Observer, Tracer
from coloma.language.panels import Panel, check_panel
from coloma.language.parser import Parser
from coloma.language.result import check_result
from coloma.language.schema import GameSchema
from coloma.language.scope import Scope
from coloma.language.secrecy import check_seen_by
from coloma.language.starts import Starts
from coloma.language.steps import Block, Turn
from coloma.language.tables import is_formula
from coloma.language.terms import Local, Term
from coloma.language.types import (
    ANY,
    EFFECTS,
    FLAG,
    LIST,
    NUMBER,
    PLACE,
    PLAYER,
    Type,
    list_of,
)
from coloma.language.values import Describe, Values
from coloma.language.variables import PLAYERS, Variable
from coloma.language.vocabulary import Vocabulary

ONLOOKER = (
    Local("me", PLAYER),
    Local("over", FLAG),
    Local("choices", NUMBER),
    Local("before", ANY),
)
"""What an expression asked from outside the game is given, besides the state."""
_ME, _OVER, _CHOICES, _BEFORE = map(terms.name, ONLOOKER)


Names = Mapping[str, Term]
_Check = Callable[[str, Any, Node], object]
_NO_NAMES: Names = MappingProxyType({})


@dataclass(eq=False)
class Invariant:
    name: str
    says: str
    holds: Term
    at: Location
    at_end: bool
    across: str | None

    @property
    def compares(self) -> bool:
        return _BEFORE.data in self.holds.names


class CheckedRules:
    """`traced` rules also note what play reaches and changes, as `Trace` steps.

    In `lazy` rules, a column, verb or definition is checked only when something uses it.
    """

    def __init__(
        self,
        document: Node,
        describer: Callable[[Vocabulary, Parser], Describe],
        traced: bool,
        faults: Faults,
        lazy: bool = False,
    ) -> None:
        self._faults = faults
        self.words = words = declarations(document, faults)
        document, self._as_written = words.document, not faults
        self.document = document
        self.name = str(document.option("name", document["game"].value))
        self.title = " + ".join([self.name, *document.option("variants", [])])
        self.player_counts = range(document["players"]["min"].value, len(words.player_names) + 1)
        self.variables = [v for group in words.variables.values() for v in group.values()]
        self.parser = Parser(GameSchema(document, words.tables))
        tracer = Tracer()
        observer, self.branches = tracer if traced else Observer(), tracer.branches
        self.values = Values(words, faults, describer(words, self.parser), observer)
        self._checker = Checker(self.values, self.parser.sequence, observer)
        self.bounds_a_number = self._checker.bounds_a_number
        self.verb_scopes = self._checker.used
        self.action_kinds = self._checker.action_kinds.values()
        self.invariants: list[Invariant] = []
        self.panels: list[Panel] = []
        self._name_the_winners(terms.const((), list_of(PLAYER)))
        with self.checking():
            check_growth(words, self.parser)
            starts = Starts(self.values, self._as_written)
            for variable in self.variables:
                with faults.gathering():
                    self._check_variable(variable, starts)
            for table in words.tables.values():
                with faults.gathering():
                    starts.count_copies(table)
            self.play = self._checker.block(document["play"], Scope())
            if not lazy:
                self._check_columns()
            with faults.gathering():
                self.result = check_result(document["result"], self.values, _ME.data)
                self._name_the_winners(self.result.winners)
            for name, node in document.section("invariants").items():
                with faults.gathering():
                    self.invariants.append(self._invariant(name, node))
            for node in document.section("display").values():
                with faults.gathering():
                    self.panels.append(check_panel(node, self._watching, self.values))
            self._check_hooks()
            self.action_count = self._checker.action_count
            verbs, used = self._checker.verbs, self._checker.used
            self.unused_verbs = {name: verb for name, verb in verbs.items() if name not in used}
            if not lazy:
                self._check_unused()
        self.variables += self.values.marks.close()

    def plain(self) -> dict[str, Any]:
        """All that play needs, as plain data."""
        return {k: node.plain() for k, node in self.document.entries.items() if k not in ANNEXES}

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Raises, at its end, every fault that `values` or the checker met within it."""
        self.values.expanded = 0
        try:
            with self._faults.gathering():
                yield
                self._checker.fill_procedures()
        except OverflowError as too_large:
            self._faults.absorb(too_large.args[0])
        except RecursionError:
            self._faults.add(self.document["play"].start, "These rules are nested too deeply.")
        self._faults.check()

    def expression(
        self, node: Node, type_: Type = ANY, comparing: bool = False, names: Names = _NO_NAMES
    ) -> Term:
        """Check a value that is asked from outside the game: of `ONLOOKER`, and of `names`."""
        with self.checking():
            scope = self._comparing if comparing else self._watching
            return self.values.value(node, scope.binding(names), type_)

    def effects(self, node: Node, names: Names = _NO_NAMES) -> Block:
        """Check effects that are not part of the game, as one turn of the onlooker's `me`."""
        with self.checking():
            return [Turn(node.at, self._checker.block(node, Scope(names, _ME, turns=1)))]

    def observed_by(self, observer: Observer) -> Block:
        """The whole game written out again, with an observer's notes in it."""
        with self.checking():
            checker = Checker(self.values, self.parser.sequence, observer)
            play = checker.block(self.document["play"], Scope())
            checker.fill_procedures()
        return play

    def _check_variable(self, variable: Variable, starts: Starts) -> None:
        declared = variable.declared
        starts.settle(variable)
        check_seen_by(variable, self.values)
        if "fits" in declared:
            owner = Local("me", PLAYER)
            scope = Scope(me=terms.name(owner) if variable.owner == PLAYERS else None)
            variable.fits = owner, self.values.test(declared["fits"], scope)

    def _check_columns(self) -> None:
        for name, table in self.words.tables.items():
            for key, column in table.columns.items():
                with self._faults.gathering():
                    if column.formula:
                        self.values.formulas_of(name, key, column.declared.at)
                    elif column.runs:
                        self._checker.procedures_of(name, column)
        self._checker.fill_procedures()

    def _name_the_winners(self, leaders: Term) -> None:
        """An onlooker may ask for `winners`, unless the game has a row of that name."""
        observed = {"over": _OVER, "choices": _CHOICES}
        if "winners" not in self.words.tables_with:
            nobody = terms.const((), leaders.type)
            observed["winners"] = terms.make("if", leaders.type, _OVER, leaders, nobody)
        self._watching = Scope(me=_ME, observed=observed)
        self._comparing = Scope(me=_ME, observed=observed | {"before": _BEFORE})

    def _invariant(self, name: str, node: Node) -> Invariant:
        at_end, across = node.option("at_end", False), node.option("across")
        if at_end and across:
            raise error(node.start, "An invariant is either 'at_end' or 'across' a verb.")
        scope = Scope(observed={"before": _BEFORE}) if across else self._comparing
        says = node.option("says", name.replace("_", " ").capitalize())
        holds = self.values.test(node["holds"], scope)
        return Invariant(name, says, holds, node["holds"].at, at_end, across)

    def _check_hooks(self) -> None:
        self.values.check_modifiers()
        verbs = self._checker.verbs
        hooks = [node.get("across") for node in self.document.section("invariants").values()]
        for reaction in self.document.section("reactions").values():
            if ("before" in reaction) == ("after" in reaction):
                self._faults.add(reaction.start, "A reaction is 'before' or 'after' one verb.")
            hooks += [reaction.get("before"), reaction.get("after")]
        for hook in hooks:
            if hook and hook.text not in verbs:
                self._faults.report(
                    unknown(hook.at, f"Unknown verb '{hook.text}'.", hook.text, verbs)
                )

    def _check_unused(self) -> None:
        """Verbs and definitions are checked where they are used, so the unused need a turn too."""
        values, checker = self.values, self._checker
        checks: list[tuple[dict[str, Node], Collection[str], _Check]] = [
            (
                checker.verbs,
                checker.used,
                lambda name, given, node: checker.verb(name, _given_to(node, given), node.at),
            ),
            (
                values.definitions,
                values.used,
                lambda name, given, node: values.definition(name, given, self._comparing, node.at),
            ),
        ]
        for entries, used, check in checks:
            for name, node in entries.items():
                if node.option("source") == "library" and "sources" not in node:
                    continue  # It may rest on a word that this game has for something else.
                with self._faults.gathering():
                    types = values.parameters(node)
                    if name not in used and not {ANY, PLACE, LIST, EFFECTS} & set(types.values()):
                        check(name, {k: terms.name(Local(k, t)) for k, t in types.items()}, node)


def _given_to(verb: Node, given: Names) -> Scope:
    formulas = frozenset(key for key in given if is_formula(verb["takes"][key]))
    return Scope(given, _ME, formulas=formulas)
