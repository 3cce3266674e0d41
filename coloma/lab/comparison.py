"""Which figures differ between the base rules and others, played on the same seeds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from coloma.engine import Game, rules_of, standings_of
from coloma.english.differences import differences
from coloma.lab.bots import make_bot
from coloma.lab.estimates import CONFIDENCE, Ratio, holm
from coloma.lab.figures import STALLED, Figure, Titles, means_something, title_of
from coloma.lab.job import Job
from coloma.lab.luck import Luck
from coloma.lab.match import LEAST_STALL, Match
from coloma.lab.summary import Data, counting_order, heading, stated
from coloma.lab.sweep import Sweep
from coloma.lab.tally import Sums, Tally
from coloma.lab.trials import FEWEST_TRIALS, SELDOM, UNITS, Row
from coloma.language.vocabulary import capitalised

_TOPICS = ("bot", "seat", "game", "measure", "points", "use", "row")
_GAMES_TO_TELL = 50


def comparing(job: Job) -> Job:
    """Bots that learnt apart differ in taste. So where nothing is new to learn, one bot plays."""
    base, *others = job.rule_sets
    learns = any(bot.partition(":")[0] == "expert" for bot in job.bots)
    pupils = (game for game in others if learns and _plays_alike(base, game, len(job.bots)))
    return replace(job, rows=_changed_rows(job.rule_sets), teacher=base, pupils=tuple(pupils))


def _plays_alike(base: Game, other: Game, players: int) -> bool:
    """Whether no row differs, and random games with the same luck go the same way."""

    def course(game: Game, seed: int, luck: Luck) -> object:
        match = Match(game, seed, [make_bot("random")] * players, LEAST_STALL, luck)
        ending = match.play()
        return match.places, type(ending), None if ending else standings_of(match.state)

    def goes_alike(seed: int) -> bool:
        luck = Luck(base, seed)
        return course(base, seed, luck) == course(other, seed, Luck(other, seed, luck))

    return not _changed_rows([base, other]) and all(map(goes_alike, range(_GAMES_TO_TELL)))


def _changed_rows(rule_sets: Sequence[Game]) -> tuple[Row, ...]:
    """Those that are new, gone or different in any of the others, against the first."""
    base, *others = map(rules_of, rule_sets)
    paths = [(other, found.path) for other in others for found in differences(base, other)]
    rows = (
        Row(*path[:2])
        for other, path in paths
        if (table := (base.words.tables | other.words.tables).get(path[0])) and not table.single
    )
    return tuple(dict.fromkeys(rows))


def comparison(tally: Tally, sweep: Sweep | None) -> Data:
    """Each set of rules is held against the base, and all the tests are one family."""
    base, *others = tally.sums
    names = [
        " + ".join(rules_of(game).document.option("variants", [game.name]))
        for game in tally.job.rule_sets[1:]
    ]
    order = _in_order(tally)
    variants: list[Data] = []
    for name, game, sums in zip(names, tally.job.rule_sets[1:], others, strict=True):
        games = tally.job.rule_sets[0], game
        called = {row: _name(row, games) for row in _changed_rows(games)}
        titles = sums.titles | base.titles | {r.figure("")[:3]: n for r, n in called.items()}
        kept = (f for f in order if f.topic != "row" or (*f[:2], "") in titles)
        figures = {f: c for f in kept if (c := _compared(f, base, sums, titles, tally.deals))}
        variants.append(
            {
                "name": name,
                "changes": list(map(str, differences(*map(rules_of, games)))),
                "rows": [_changed(row, called[row], figures) for row in called],
                "figures": list(figures.values()),
            }
        )
    tested = [f for variant in variants for f in variant["figures"] if f["p"] is not None]
    for figure, p in zip(tested, holm([figure["p"] for figure in tested]), strict=True):
        figure |= {"p": float(f"{p:.3g}"), "real": p < 1 - CONFIDENCE}
    about = {"seats": list(tally.job.bots), "comparisons": len(tested)}
    return heading(tally) | about | {"sweep": sweep and sweep._asdict(), "variants": variants}


def _name(row: Row, games: Sequence[Game]) -> str:
    tables = (rules_of(game).words.tables.get(row.table) for game in games)
    table = next(table for table in tables if table and row.id in table.positions)
    return capitalised(table.columns["name"].values[table.positions[row.id]])


def _changed(row: Row, name: str, figures: dict[Figure, Data]) -> Data:
    """Whether it was hardly used is not known if no move takes it."""
    own = [row.figure("used"), *(row.figure("value", unit) for unit in UNITS)]
    uses = [f for f in figures if f.topic == "use" and f.item == row.id and not f.is_rate]
    uses += [f for f in figures if f.topic == "points" and f.group == name]
    used = figures.get(own[0])
    return {
        "table": row.table,
        "id": row.id,
        "name": name,
        "hardly_used": used and max(used["base"] or 0, used["variant"] or 0) < SELDOM,
        "figures": [figures[figure] for figure in own + uses if figure in figures],
    }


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
    if figure == STALLED:
        return bool(tally.stalled)
    if figure.topic == "row":
        return figure.item.startswith(("used", "value"))
    if figure.topic == "bot":
        return len(set(tally.job.bots)) > 1
    return figure.topic != "entry" and not (figure.topic == "use" and figure.what == "rate")


def _compared(figure: Figure, base: Sums, other: Sums, titles: Titles, games: int) -> Data | None:
    a, b = base.ratios.get(figure, Ratio()), other.ratios.get(figure, Ratio())
    if not (a.n or b.n) or (figure.topic in ("points", "use") and not (a.xx or b.xx)):
        return None
    paired, both = other.with_base[figure], a.n and b.n
    if figure.topic == "row":  # Rows take turns at being tried, so each has only some of the games.
        games = min(games, FEWEST_TRIALS)
    return (
        {
            "topic": figure.topic,
            "name": title_of(figure, titles),
            "is_rate": figure.is_rate,
        }
        | stated("base", base.estimate(figure))
        | stated("variant", other.estimate(figure))
        | stated("difference", paired.difference(a, b) if both else None)
        | {"p": paired.p_value(a, b, figure.is_rate, games) if both else None, "real": False}
    )
