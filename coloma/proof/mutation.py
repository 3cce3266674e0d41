"""Are the tests any good? Change one thing in the rules, and see whether anything notices."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from coloma.document.errors import Location, RulesError
from coloma.document.marks import MARKS
from coloma.document.nodes import Node, located
from coloma.engine import Game
from coloma.loading.origin import Rules
from coloma.proof.coverage import Spot
from coloma.proof.examples import Examples
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.mutants import Mutant, nodes_along, words_in
from coloma.proof.search import search
from coloma.proof.workers import Workers
from coloma.system import collector

EXAMPLE, GAME, CHECKER = "an example", "a test game", "the checker"
EFFORT = 0.1
"""Of the search for a failing game, for each mutant that passes every example."""
_LIKELY = 12
"""How many examples are tried before the whole of the changed rules is checked."""


def _for_examples(document: Node) -> Rules:
    """Rules of which only what an example uses is ever checked. That is several times quicker."""
    left_out = ("invariants", "display", "examples", "lab")
    kept = {key: node for key, node in document.entries.items() if key not in left_out}
    kept["play"] = located([{"let": {}}], document.at)
    return Rules(Node(kept, document.at), lazy=True)


class MutantJudge:
    """The tests that judge each mutant. `reached` has the examples that pass without it."""

    def __init__(self, rules: Rules, reached: dict[str, set[Spot]]) -> None:
        self.document = document = rules.document
        self.written = document.section("examples")
        self.definitions = {k: words_in(n) for k, n in document.section("definitions").items()}
        branches = {n.start: words_in(n) for n in document.walk() if isinstance(n.value, list)}
        self.traits: dict[str, set[object]] = {}
        for key, spots in reached.items():
            traits = self.traits[key] = {*spots, *words_in(self.written[key])}
            for spot in spots:
                if isinstance(spot, Location):
                    traits.update(branches.get(spot, ()))
                else:
                    traits.add(rules.words.tables[spot[0]].ids[spot[1]])
        self.having = Counter(trait for traits in self.traits.values() for trait in traits)
        self.last_to_notice: dict[str, str] = {}

    def _likeliest_first(self, mutant: Mutant) -> list[str]:
        """First those that went where the change is, or used its name; of equals, the smallest."""
        clues: dict[object, float] = {key: 1 for key in mutant.path if isinstance(key, str)}
        users = [mutant.path[0], mutant.path[1]]
        for name in users:
            for user, words in self.definitions.items():
                if name in words and user not in users:
                    users.append(user)
                    clues[user] = 0.5
        clues |= {node.start: 3 for node in nodes_along(self.document, mutant.path)}
        weights = {
            clue: weight * math.log(1 + len(self.traits) / self.having[clue])
            for clue, weight in clues.items()
            if clue in self.having
        }

        def rank(key: str) -> tuple[Any, ...]:
            likelihood = sum(weights[clue] for clue in weights.keys() & self.traits[key])
            return key != self.last_to_notice.get(mutant.rule), -likelihood, len(self.traits[key])

        return sorted(self.traits, key=rank)

    def judge(self, mutant: Mutant, seed: int, effort: float) -> str | None:
        """What notices the change, if anything does."""
        document, keys = mutant.applied_to(self.document), self._likeliest_first(mutant)
        likely = [key for key in keys[:_LIKELY] if "does" in self.written[key]]
        with collector.resting():
            with suppress(RulesError):
                if likely and self._noticed(mutant, _for_examples(document), likely):
                    return EXAMPLE
            try:
                rules = Rules(document)
                if self._noticed(mutant, rules, [key for key in keys if key not in likely]):
                    return EXAMPLE
                tested = GameUnderTest(Game(rules))
            except RulesError:
                return CHECKER
        return GAME if search(tested, seed, effort, Workers()).failed else None

    def _noticed(self, mutant: Mutant, rules: Rules, keys: Sequence[str]) -> bool:
        examples = Examples(rules, self.written)
        for key in keys:
            if examples.run(key).faults:
                self.last_to_notice[mutant.rule] = key
                return True
        return False


def selected(mutants: Sequence[Mutant], only: Collection[str]) -> list[Mutant]:
    """Those with one of the marks named, if any is, in one of the files or rules named."""
    marks = {word for word in only if word in (*MARKS, "variant", "unmarked")}
    places = set(only) - marks
    files = {Path(place).resolve() for place in places}

    def placed(mutant: Mutant) -> bool:
        file = Path(mutant.at.file)
        names = {file.name, mutant.rule, mutant.rule.partition(".")[0]}
        return bool(names & places) or file.resolve() in files

    return [m for m in mutants if (not marks or m.mark in marks) and (not places or placed(m))]
