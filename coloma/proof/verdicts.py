"""Run all the examples, and tell one that fails from one that a variant has changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from coloma.document.errors import Fault, RulesError
from coloma.document.nodes import Node
from coloma.loading.origin import Origin
from coloma.proof.coverage import Spot, spots
from coloma.proof.examples import Examples
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.workers import Workers


@dataclass
class Verdicts:
    passed: list[str] = field(default_factory=list)
    failed: dict[str, Sequence[Fault]] = field(default_factory=dict)
    changed: dict[str, Sequence[Fault]] = field(default_factory=dict)
    """They hold without a variant that they know nothing of, but not with it."""
    reached: dict[str, set[Spot]] = field(default_factory=dict)


def judge_examples(tested: GameUnderTest, workers: Workers) -> Verdicts:
    verdicts, origin = Verdicts(), tested.rules.origin
    written = tested.examples.written
    keys = list(written)

    @cache
    def examples_with(variants: tuple[Path, ...]) -> Examples | None:
        assert origin
        try:
            return Examples(origin._replace(variants=variants).read(["examples"]))
        except RulesError:  # This variant needs an earlier one.
            return None

    def changed(key: str) -> bool:
        for variants in _own_variants(written[key], origin) if origin else ():
            examples = examples_with(variants)
            if examples and key in examples.written and not examples.run(key).faults:
                return True
        return False

    results = workers.each("Examples", _run, tested, [(key,) for key in keys], together=8)
    for key, (faults, reached) in zip(keys, results, strict=True):
        if not faults:
            verdicts.passed.append(key)
            verdicts.reached[key] = reached
        else:
            (verdicts.changed if changed(key) else verdicts.failed)[key] = faults
    return verdicts


def _run(tested: GameUnderTest, key: str) -> tuple[Sequence[Fault], set[Spot]]:
    outcome = tested.examples.run(key)
    return outcome.faults, spots(outcome.events)


def _own_variants(example: Node, origin: Origin) -> list[tuple[Path, ...]]:
    """The variants that an example may have been written for, unless that is all of them."""
    files = {node.at.file for node in example.walk()}
    own = tuple(path for path in origin.variants if str(path) in files)
    up_to_own = origin.variants[: origin.variants.index(own[-1]) + 1] if own else ()
    return [variants for variants in (own, up_to_own) if variants != origin.variants]
