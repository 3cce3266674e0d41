from __future__ import annotations

import gc

from coloma.cli.faults import print_warning
from coloma.cli.options import GameName, Variants, find
from coloma.cli.terminal import say
from coloma.engine import rules_of
from coloma.system.collector import resting


def command(game: GameName = "coloma", variant: Variants = None) -> None:
    """Check a game's rules, with any variants, and report every fault."""
    from coloma.authoring.checking import check

    with resting():
        checked, warnings = check(find(game, variant))
        gc.freeze()  # The process is about to end, so collecting now would only delay it.
    for warning in warnings:
        print_warning(warning)
    say(f"{rules_of(checked).title}: no faults found.")
