"""A comparison in words and tables."""

from __future__ import annotations

import math

from coloma.lab.estimates import Estimate, can_detect
from coloma.lab.figures import GAME_TITLES, SCORE, WON
from coloma.lab.report import Report, Section, cell, estimate_in, opening
from coloma.lab.summary import Data
from coloma.language.vocabulary import counted, listed

_MOST_PLOTS, _MOST_CHANGES = 6, 30
_OTHERWISE = "No other figure moved for sure, but that is no sign of balance. Try more games."


def comparison_report(data: Data) -> Report:
    sweep = data["sweep"]
    against = f"a sweep of {sweep['path']}" if sweep else data["variants"][0]["name"]
    title = f"{data['game']} against {against}"
    first = data["variants"][0]
    lines = [*_changes(data), *opening(data, data["seats"], " under each set of rules")]
    if not data["games"]:
        return Report(title, lines, [], [])
    sections = _plots(data) if sweep else [_rows(first), *_differences(first["figures"])]
    verdict = _verdict(data)
    if not sweep and (lone := _lone(first["figures"])):
        verdict.append(f"Not tested: {counted(len(lone), 'figure')} that only one side has.")
    return Report(title, lines, [section for section in sections if section.rows], verdict)


def _changes(data: Data) -> list[str]:
    """Of a sweep, those that every value has."""
    every = [variant["changes"] for variant in data["variants"]]
    changes = [change for change in every[0] if all(change in its for its in every)]
    if not changes:
        return [] if data["sweep"] else ["No rule or component differs."]
    more = [f"... and {len(changes) - _MOST_CHANGES} more, which --json lists."]
    shown = changes if len(changes) <= _MOST_CHANGES + 1 else changes[:_MOST_CHANGES] + more
    return ["What is changed:", *(f"- {change}" for change in shown)]


def _rows(variant: Data) -> Section:
    rows = []
    for row in variant["rows"]:
        for f in row["figures"]:
            told = "real" if f["real"] else "untested" if f["p"] is None else "unsure"
            rows.append([f["name"], *_before_and_after(f), _difference(f), told])
        if not row["figures"]:
            rows.append([row["name"], "-", "-", "-", "untested"])
    note = "Its value is what a seat gains by taking it always and not never."
    headings = ["", "Base", "Variant", "Difference", ""]
    return Section("The changed rows", note, headings, rows, essential=True)


def _is_headline(figure: Data) -> bool:
    return figure["topic"] not in ("points", "use", "row")


def _follows_the_score(figure: Data) -> bool:
    """A seat's score mostly rises and falls with everyone's, so it is seldom news."""
    return figure["topic"] == "seat" and not figure["is_rate"]


def _importance(figure: Data) -> tuple[bool, bool, bool, float]:
    is_changed = figure["topic"] == "row"
    return not is_changed, _follows_the_score(figure), not _is_headline(figure), figure["p"]


def _lone(figures: list[Data]) -> list[Data]:
    """Those of a card or rule that is new, gone or renamed. There is nothing to test them on."""
    lone = (figure for figure in figures if figure["difference"] is None)
    return [figure for figure in lone if figure["topic"] != "use" or not figure["is_rate"]]


def _before_and_after(figure: Data) -> list[str]:
    return [cell(figure | {f"{k}_ci": None}, k, figure["is_rate"]) for k in ("base", "variant")]


def _difference(figure: Data) -> str:
    return cell(figure, "difference", figure["is_rate"], "+")


def _differences(figures: list[Data]) -> list[Section]:
    def table(title: str, note: str, figures: list[Data]) -> Section:
        rows = [[f["name"], *_before_and_after(f), _difference(f)] for f in figures]
        # Figures have different units, so each is drawn against the width of its own interval.
        marks = [_in_own_widths(figure) for figure in figures]
        headings = ["", "Base", "Variant", "Difference"]
        legend = "Each difference is drawn against its own interval; the dashed line is zero."
        section = Section(title, note, headings, rows, "dots", marks, reference=0)
        return section._replace(has_axis=False, legend=legend)

    real = sorted((f for f in figures if f["real"]), key=_importance)
    unsure = [f for f in figures if _is_headline(f) and not f["real"] and f["p"] is not None]
    unsure.sort(key=_follows_the_score)
    note = "Each interval is for its figure alone, so about one in twenty misses zero by luck."
    return [
        table("Real differences", "pp stands for percentage points.", real),
        table("Could be chance", note, unsure),
        table("Found under one set of rules only", "", _lone(figures))._replace(
            chart="", legend=""
        ),
    ]


def _in_own_widths(figure: Data) -> Estimate | None:
    if not figure["difference_ci"]:
        return None
    change, reach = figure["difference"], figure["difference_ci"][1] - figure["difference"]
    scaled = max(-8, min(change / reach, 8)) if reach else math.copysign(8 * bool(change), change)
    return Estimate(scaled, (scaled - bool(reach), scaled + bool(reach)))


def _plots(data: Data) -> list[Section]:
    """The changed rows, the games won and the score, and then what the sweep moves most surely."""
    by_value = [{f["name"]: f for f in variant["figures"]} for variant in data["variants"]]
    real = [f for figures in by_value for f in figures.values() if f["real"]]
    real.sort(key=_importance)
    sections = []
    always = [name for name in (GAME_TITLES[WON], GAME_TITLES[SCORE]) if name in by_value[0]]
    rows_changed = [row for variant in data["variants"] for row in variant["rows"]]
    changed = [f["name"] for row in rows_changed for f in row["figures"] if f["topic"] == "row"]
    moved = list(dict.fromkeys([*always, *(f["name"] for f in real)]))[:_MOST_PLOTS]
    for name in dict.fromkeys(changed + moved):
        points = [
            (v, f[name])
            for v, f in zip(data["sweep"]["values"], by_value, strict=True)
            if name in f
        ]
        first = points[0][1]
        rows = [
            [str(value), cell(f, "variant", f["is_rate"]), "real" * f["real"]]
            for value, f in points
        ]
        note = f"Under the base rules: {cell(first, 'base', first['is_rate'])}."
        headings = [data["sweep"]["path"], "Rate" if first["is_rate"] else "Mean", "Change"]
        marks = [estimate_in(f, "variant") for _, f in points]
        section = Section(name, note, headings, rows, "line", marks, first["is_rate"])
        legend = "That is the dashed line. The band is the 95% interval."
        sections.append(section._replace(reference=first["base"], legend=legend))
    return sections


def _verdict(data: Data) -> list[str]:
    allowing = f"allowing for {counted(data['comparisons'], 'comparison')}"
    variants = data["variants"]
    found = [[f for f in variant["figures"] if f["real"]] for variant in variants]
    unjudged, doubts = _doubts(variants)
    if not any(found):
        if not any(f["difference"] for variant in variants for f in variant["figures"]):
            more = "Every figure is the same."
        elif can_detect(data["deals"], data["comparisons"]):
            more = "A small one may still show with more games."
        else:
            more = "That is too few games to show even a large one."
        games = counted(data["games"], "game")
        if unjudged:
            return [f"This study could not judge {listed(unjudged)}.", *doubts, _OTHERWISE]
        return [f"There is no detectable difference in {games}, {allowing}.", more, *doubts]
    total = sum(map(len, found))
    lines = [f"{counted(total, 'difference')} {'is' if total == 1 else 'are'} real, {allowing}."]
    for variant, real in zip(variants, found, strict=True):
        real.sort(key=_importance)
        if len(variants) == 1:
            lines += [f"{_in_words(figure)}." for figure in real[:5]]
        elif real:
            more = f", and {len(real) - 1} more" * (len(real) > 1)
            lines.append(f"With {variant['name']}: {_in_words(real[0])}{more}.")
    return lines + doubts


def _doubts(variants: list[Data]) -> tuple[list[str], list[str]]:
    """The changed rows that could not be judged, and a line on each that the bots passed over."""
    by_id: dict[tuple[str, str], list[Data]] = {}
    for row in (row for variant in variants for row in variant["rows"]):
        by_id.setdefault((row["table"], row["id"]), []).append(row)
    unjudged, lines, untaken = [], [], []
    for rows in by_id.values():
        name = rows[0]["name"]
        if all(row["hardly_used"] is None for row in rows):
            untaken.append(name)
        elif all(row["hardly_used"] for row in rows):
            shown = any(f["real"] and f["topic"] == "row" for row in rows for f in row["figures"])
            unjudged += [name] * (not shown)
            lines.append(
                f"The bots hardly used {name}, so their own games could not judge it."
                f" Making a seat take it showed {'a' if shown else 'no sure'} difference."
            )
    if untaken:
        cause = "so the study cannot tell how often the change came into play"
        names = untaken[:_MOST_PLOTS] + ["others"] * (len(untaken) > _MOST_PLOTS)
        lines.append(f"No move takes {listed(names, 'or')}, {cause}.")
    return unjudged, lines


def _in_words(figure: Data) -> str:
    before, after = _before_and_after(figure)
    way = "up" if figure["difference"] > 0 else "down"
    return f"{figure['name']}: {way} from {before} to {after}"
