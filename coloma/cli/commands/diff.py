from __future__ import annotations

from coloma.cli.options import GameName, Variants, find
from coloma.cli.terminal import say, wrong_call


def command(game: GameName = "coloma", variant: Variants = None) -> None:
    """Say what variants change, in the game's own terms."""
    from coloma.english.differences import differences

    if not variant:
        wrong_call("Name what to compare the game with: coloma diff GAME --variant V")
    origin = find(game, variant)
    varied = origin.read()
    found = differences(origin._replace(variants=()).read(), varied)
    names = " + ".join(varied.document.option("variants"))
    count = f"{len(found) or 'no'} change{'' if len(found) == 1 else 's'}"
    say(f"{names}: {count} to {varied.name}.", "bold")
    for difference in found:
        say(difference)
