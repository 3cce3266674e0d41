"""A simulation's results as JSON-ready data. docs/lab.md describes the keys."""

from __future__ import annotations

import re
from typing import Any

from coloma.engine import rules_of
from coloma.lab.estimates import Estimate
from coloma.lab.figures import GAME_TITLES, Figure, means_something, play_together
from coloma.lab.tally import Sums, Tally

Data = dict[str, Any]
_PLACES = 6


def stated(key: str, estimate: Estimate | None) -> Data:
    if estimate is None:
        return {key: None, f"{key}_ci": None}
    interval = estimate.interval and [round(end, _PLACES) + 0.0 for end in estimate.interval]
    return {key: round(estimate.value, _PLACES) + 0.0, f"{key}_ci": interval}


def heading(tally: Tally) -> Data:
    """What was asked for, and how much of it was done."""
    return {
        "game": rules_of(tally.job.rule_sets[0]).title,
        "seed": tally.job.seed,
        "games": tally.games,
        "deals": tally.deals,
        "games_asked": tally.asked,
        "games_failed": tally.failed,
        "games_stalled": tally.stalled,
        "stopped": tally.stopped or None,
    }


def summary(tally: Tally) -> Data:
    sums, bots, result = tally.sums[0], tally.job.bots, rules_of(tally.job.rule_sets[0]).result
    overall = [figure for figure in GAME_TITLES if means_something(figure, result, len(bots))]

    def fared(topic: Any, who: object) -> Data:
        won, scored = Figure(topic, str(who), "", "win_rate"), Figure(topic, str(who), "", "mean")
        return stated("win_rate", sums.estimate(won)) | stated("mean_score", sums.estimate(scored))

    points = [f for f, ratio in sums.ratios.items() if f.topic == "points" and ratio.xx]
    return heading(tally) | {
        "result": {
            "has_score": result.has_score,
            "has_teams": result.has_teams,
            "can_be_lost": result.can_be_lost,
            "cooperative": play_together(result, len(bots)),
        },
        "seats": [{"bot": bot} | fared("entry", entry) for entry, bot in enumerate(bots)],
        "bots": [{"bot": bot} | fared("bot", bot) for bot in dict.fromkeys(bots)],
        "positions": [
            {"seat": seat, "name": sums.titles["seat", str(seat), ""]} | fared("seat", seat)
            for seat in range(len(bots))
        ],
        "overall": [_valued(figure, GAME_TITLES[figure], sums) for figure in overall],
        "score_counts": sorted(map(list, sums.scores.items())),
        "length_counts": sorted(map(list, sums.lengths.items())),
        "points": [
            {"rule": figure.group} | stated("mean", sums.estimate(figure))
            for figure in sorted(points, key=lambda figure: -sums.ratios[figure].x)
        ],
        "measures": _measures(sums),
        "uses": _uses(sums),
    }


def _valued(figure: Figure, name: str, sums: Sums) -> Data:
    about = {"id": figure.group, "name": name, "is_rate": figure.is_rate}
    return about | stated("value", sums.estimate(figure))


def _measures(sums: Sums) -> list[Data]:
    taken = [figure for figure in sums.ratios if figure.topic == "measure"]
    declared = [group for topic, group, _ in sums.titles if topic == "measure"]
    measures = []
    for whole in sorted((f for f in taken if not f.item), key=lambda f: declared.index(f.group)):
        parts = sorted((f for f in taken if f.item and f.group == whole.group), key=counting_order)
        by = [{"name": part.item} | stated("value", sums.estimate(part)) for part in parts]
        measures.append(_valued(whole, sums.titles["measure", whole.group, ""], sums) | {"by": by})
    return measures


def counting_order(figure: Figure) -> tuple[int, str]:
    number = re.search(r"-?[0-9]{1,20}$", figure.item)
    return int(number[0]) if number else 0, figure.item


def _uses(sums: Sums) -> list[Data]:
    groups: dict[str, list[Data]] = {}
    for figure in sums.ratios:
        if figure.topic == "use" and figure.what == "rate":
            groups.setdefault(figure.group, []).append(
                {"id": figure.item, "name": sums.titles[figure[:3]]}
                | stated("use_rate", sums.estimate(figure))
                | stated("mean_uses", sums.estimate(figure._replace(what="mean")))
                | stated("win_rate", sums.estimate(figure._replace(what="win_rate")))
            )
    return [
        {"id": group, "name": sums.titles["use", group, ""], "rows": rows}
        for group, rows in groups.items()
    ]
