"""Which figures differ between the base rules and others, played on the same seeds."""

from __future__ import annotations

from coloma.engine import rules_of
from coloma.lab.estimates import CONFIDENCE, Ratio, holm
from coloma.lab.figures import Figure, means_something, title_of
from coloma.lab.summary import Data, counting_order, heading, stated
from coloma.lab.sweep import Sweep
from coloma.lab.tally import Sums, Tally

_TOPICS = ("bot", "seat", "game", "measure", "points", "use")


def comparison(tally: Tally, sweep: Sweep | None) -> Data:
    """Each set of rules is held against the base, and all the tests are one family."""
    base, *others = tally.sums
    names = [
        " + ".join(rules_of(game).document.option("variants", [game.name]))
        for game in tally.job.rule_sets[1:]
    ]
    order = _in_order(tally)
    variants: list[Data] = [
        {
            "name": name,
            "figures": [c for f in order if (c := _compared(f, base, sums, tally.games))],
        }
        for name, sums in zip(names, others, strict=True)
    ]
    tested = [f for variant in variants for f in variant["figures"] if f["p"] is not None]
    for figure, p in zip(tested, holm([figure["p"] for figure in tested]), strict=True):
        figure |= {"p": float(f"{p:.3g}"), "real": p < 1 - CONFIDENCE}
    about = {"seats": list(tally.job.bots), "comparisons": len(tested)}
    return heading(tally) | about | {"sweep": sweep and sweep._asdict(), "variants": variants}


def _in_order(tally: Tally) -> list[Figure]:
    """By topic, and measures as they are declared, not as the first game happened to meet them."""
    titles = [key for sums in tally.sums for key in sums.titles]

    def place(figure: Figure) -> tuple[object, ...]:
        topic = _TOPICS.index(figure.topic)
        if figure.topic != "measure":
            return (topic,)
        declared = titles.index(("measure", figure.group, ""))
        return topic, declared, bool(figure.item), counting_order(figure)

    figures = (f for sums in tally.sums for f in sums.ratios if _counts(f, tally))
    return sorted(dict.fromkeys(figures), key=place)


def _counts(figure: Figure, tally: Tally) -> bool:
    """Every test makes the others harder to pass, so those that repeat another are left out."""
    results = (rules_of(game).result for game in tally.job.rule_sets)
    if not any(means_something(figure, result, len(tally.job.bots)) for result in results):
        return False
    if figure.topic == "bot":
        return len(set(tally.job.bots)) > 1
    return figure.topic != "entry" and not (figure.topic == "use" and figure.what == "rate")


def _compared(figure: Figure, base: Sums, other: Sums, games: int) -> Data | None:
    a, b = base.ratios.get(figure, Ratio()), other.ratios.get(figure, Ratio())
    if not (a.n or b.n) or (figure.topic in ("points", "use") and not (a.xx or b.xx)):
        return None
    paired, both = other.with_base[figure], a.n and b.n
    return (
        {
            "topic": figure.topic,
            "name": title_of(figure, other.titles | base.titles),
            "is_rate": figure.is_rate,
        }
        | stated("base", base.estimate(figure))
        | stated("variant", other.estimate(figure))
        | stated("difference", paired.difference(a, b) if both else None)
        | {"p": paired.p_value(a, b, figure.is_rate, games) if both else None, "real": False}
    )
