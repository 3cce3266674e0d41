"""Find the reactions to each verb, and the modifiers of each definition."""

from __future__ import annotations

from collections import defaultdict

from coloma.document.nodes import Node


def verb_bodies(document: Node) -> dict[str, list[Node]]:
    """The lists of steps that each verb stands for: its own, between the reactions to it."""
    before, after = (_by_target(document, "reactions", key, "does") for key in ("before", "after"))
    verbs = document.section("verbs")
    return {name: [*before[name], verb["does"], *after[name]] for name, verb in verbs.items()}


def modifications(document: Node) -> dict[str, list[Node]]:
    """The expressions that each definition's value goes through, in order."""
    return _by_target(document, "modifiers", "of", "is")


def _by_target(document: Node, section: str, target: str, body: str) -> dict[str, list[Node]]:
    bodies = defaultdict(list)
    for hook in document.section(section).values():
        if target in hook:
            bodies[hook[target].text].append(hook[body])
    return bodies
