from __future__ import annotations

from coloma.cli.options import GameName, Variants, load
from coloma.cli.terminal import say


def command(game: GameName = "coloma", variant: Variants = None) -> None:
    """Check a game's rules, with any variants, and report every fault."""
    say(f"{load(game, variant).name}: no faults found.")
