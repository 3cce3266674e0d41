"""The bots of a study that names none."""

from __future__ import annotations

from collections.abc import Sequence

from coloma.cli.terminal import complain
from coloma.engine import Game
from coloma.lab.bots import QUICK_EXPERT
from coloma.lab.expert import why_it_cannot_learn

_USUAL_SEATS = 4
_WORTH_LEARNING = 100
"""Games. A shorter study is a quick look, and waits for neither a compiler nor learning."""
_GREEDY_COSTS = (
    "It goes only by the score and by `lab.worth`, so it may never use a card that pays later,"
    " and a change to such a card may show no difference."
)


def usual_bots(rule_sets: Sequence[Game], games: int) -> list[str]:
    players = min(rule_sets[0].player_counts, key=lambda count: abs(count - _USUAL_SEATS))
    if games < _WORTH_LEARNING:
        return ["greedy"] * players
    if cause := next(filter(None, map(why_it_cannot_learn, rule_sets)), ""):
        complain(f"greedy plays, since expert cannot learn here. {cause} {_GREEDY_COSTS}", "yellow")
        return ["greedy"] * players
    return [QUICK_EXPERT] * players
