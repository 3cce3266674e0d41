"""What `coloma check` looks for beyond what loading a game does."""

from __future__ import annotations

from coloma.authoring.lints import lints
from coloma.authoring.own_warnings import own_warnings
from coloma.document import limits
from coloma.document.errors import Fault, Faults, RulesError
from coloma.document.merge import ANNEXES, Merged
from coloma.engine import Game
from coloma.lab.recorder import check_lab
from coloma.language.schema import SECTIONS, section_schema, validate
from coloma.loading.origin import Origin, Rules


def check(origin: Origin) -> tuple[Game, list[Fault]]:
    """The game and its warnings, or a `RulesError` with every fault."""
    faults = Faults()
    merged = origin.merge(ANNEXES, faults)
    for name in SECTIONS:
        section = merged.document.get(name)
        if section and isinstance(section.value, dict):
            validate(section, section_schema(name), faults, name)
    try:
        game = Game(rules := Rules(merged.document, origin, faults=faults))
        for players in game.player_counts:
            game.new(players, seed=0)
        own = list(own_warnings(game, merged.changes))[: limits.FAULTS]
    except RulesError as problem:
        raise origin.blame(problem, merged, check) from None
    return game, [*lints(rules, merged.changes), *own, *_lab_warnings(origin, merged, game)]


def _lab_warnings(origin: Origin, merged: Merged, game: Game) -> list[Fault]:
    """A variant that breaks the game's own `lab` section can still be played, so it is warned."""
    try:
        check_lab(game)
    except RulesError as problem:
        blamed = origin.blame(problem, merged, check)
        variants = set(map(str, origin.variants))
        written_by_variant = any(fault.at.file in variants for fault in problem.faults)
        if written_by_variant or any(fault.at.file not in variants for fault in blamed.faults):
            raise blamed from None
        return [fault.moved(fault.at, "The lab cannot run. ") for fault in blamed.faults]
    return []
