"""What `coloma check` looks for beyond what loading a game does."""

from __future__ import annotations

from coloma.engine.collector import resting
from coloma.engine.game import Game
from coloma.spec import files
from coloma.spec.errors import Fault, Faults, RulesError
from coloma.spec.nodes import Node
from coloma.spec.rules import Origin, Rules
from coloma.spec.schema import section_schema, validate

SECTIONS = ("testing", "lab", "examples", "rulebook")
"""Those that play ignores. Each has a schema of its name."""


@resting()
def check(origin: Origin) -> tuple[Game, list[Fault]]:
    """The game and its warnings, or a `RulesError` with every fault."""
    faults = Faults()
    merged = origin.merge(SECTIONS[2:], faults)
    for name in SECTIONS:
        section = merged.document.get(name)
        if section and isinstance(section.value, dict):
            validate(section, section_schema(name), faults, name)
    game = Game(origin.checked(merged, faults))
    try:
        _set_up(game)
    except RulesError as problem:
        raise origin.blame(problem, merged, lambda base: _set_up(Game(base))) from None
    return game, _unused_verbs(game._rules)


def _set_up(game: Game) -> None:
    for players in game.player_counts:
        game.new(players, seed=0)


def _unused_verbs(rules: Rules) -> list[Fault]:
    """A verb that only lays the table for examples is in use too."""
    testing = rules.document.get("testing") or Node({}, rules.document.at)
    named = {key for node in testing.walk() for key in (*node.children(), str(node.value))}
    return [
        Fault(verb.start, f"The verb '{name}' is never used.")
        for name, verb in rules.unused_verbs.items()
        if name not in named and verb.at.file != str(files.LIBRARY)
    ]
