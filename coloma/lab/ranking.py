"""An appraisal in words and tables."""

from __future__ import annotations

from coloma.lab.appraisal import DEAD, NOT_JUDGED, TOO_STRONG, TRAP
from coloma.lab.report import Report, Section, cell, estimate_in, number, opening
from coloma.lab.summary import Data
from coloma.lab.trials import FEWEST_TRIALS
from coloma.language.vocabulary import capitalised, counted, listed

_MOST_NAMED = 12
_MEANINGS = {
    TOO_STRONG: "Too strong, since always taking it beats the rest by far",
    TRAP: "A trap, since the bots take it and do better without",
    DEAD: "Dead, since nothing is lost without it and nothing gained with it",
    NOT_JUDGED: f"Not judged, since the seat had the choice in under {FEWEST_TRIALS} deals",
}


def appraisal_report(data: Data) -> Report:
    title = f"{data['game']}: what each of the {data['table'].replace('_', ' ')} is worth"
    lines = opening(data, data["seats"], ", each played again for every row")
    lines.append(f"To take a row is to choose {listed(data['moves'], 'or')}.")
    if not data["games"]:
        return Report(title, lines, [], [])
    prices = [_prices(data, row) for row in data["rows"] if row["price"]]
    return Report(title, lines, [_values(data), _halves(data), *prices], _verdict(data))


def _in_unit(data: Data) -> str:
    points = "points of lead over the average rival" if data["has_rivals"] else "points"
    return points if data["unit"] == "points" else "percentage points (pp) of games won"


def _values(data: Data) -> Section:
    is_rate, rows = data["unit"] == "wins", data["rows"]
    note = f"What a seat gains by taking it always and not never, in {_in_unit(data)}."
    cells = [[r["name"], cell(r, "value", is_rate, "+"), r["verdict"] or ""] for r in rows]
    # The wild interval of a row that was seldom on offer would squeeze the others out of sight.
    marks = [None if r["verdict"] == NOT_JUDGED else estimate_in(r, "value") for r in rows]
    section = Section("Value", note, ["", "Value", ""], cells, "dots", marks, is_rate, 0)
    return section._replace(essential=True, legend="The dashed line is no difference.")


def _halves(data: Data) -> Section:
    is_rate = data["unit"] == "wins"
    columns = {"take_rate": "Bots take it", "if_eager": "Always take", "if_barred": "Never take"}
    if not is_rate and any(row["wins"] is not None for row in data["rows"]):
        columns["wins"] = "Value in wins"

    def shown(row: Data, key: str) -> str:
        sign = "" if key == "take_rate" else "+"
        return cell(row | {f"{key}_ci": None}, key, is_rate or not key.startswith("if_"), sign)

    rows = [[r["name"], f"{r['deals']:,}", *(shown(r, k) for k in columns)] for r in data["rows"]]
    note = "Of the deals in which the seat had the choice. Always and never are against free play."
    return Section(
        "Where the value comes from", note, ["", "Deals", *columns.values()], rows, ranked=True
    )


def _prices(data: Data, row: Data) -> Section:
    is_rate, price = data["unit"] == "wins", row["price"]
    remarks = {price["now"]: "now", price["fair"]: "fair"}
    tried, cells, marks = price["tried"], [], []
    for its in tried:
        is_judged = its["deals"] >= FEWEST_TRIALS
        remark = remarks.get(its["price"], "") if is_judged else "out of reach"
        cells.append([str(its["price"]), cell(its, "value", is_rate, "+"), remark])
        marks.append(estimate_in(its, "value") if is_judged else None)
    note = f"It is as good as its peers at {number(price['aim'], is_rate, '+')}{' pp' * is_rate}."
    headings = [capitalised(price["column"]), "Value", ""]
    section = Section(f"{row['name']} at other prices", note, headings, cells, "line", marks)
    legend = "That is the dashed line. The band is the 95% interval."
    return section._replace(is_rate=is_rate, reference=price["aim"], legend=legend)


def _named(rows: list[Data]) -> str:
    names, more = [row["name"] for row in rows], len(rows) - _MOST_NAMED
    return listed(names if more < 2 else [*names[:_MOST_NAMED], f"{more} more"])


def _verdict(data: Data) -> list[str]:
    rows = data["rows"]
    found = {kind: [row for row in rows if row["verdict"] == kind] for kind in _MEANINGS}
    judged = len(rows) - len(found[NOT_JUDGED])
    flagged = sum(len(found[kind]) for kind in (TOO_STRONG, TRAP, DEAD))
    if not judged:
        lines = ["This study could not judge any row."]
    elif flagged:
        stand = "stands" if flagged == 1 else "stand"
        lines = [f"Of {counted(judged, 'row')} judged, {flagged} {stand} out."]
    else:
        lines = [
            f"None of {counted(judged, 'row')} judged is shown to be too strong, dead or a trap.",
            "Each may be worth anything in its interval. Four times as many games halve that.",
        ]
    lines += [f"{_MEANINGS[kind]}: {_named(its)}." for kind, its in found.items() if its]
    if found[TOO_STRONG] and found[DEAD]:
        lines.append("A strong row makes the others look weak. Mend it first, and appraise again.")
    lines += [_price_in_words(row) for row in rows if row["price"]]
    if underrated := [row for row in rows if row["underrated"]]:
        lines.append(
            f"The bots underrate {_named(underrated)}: always taking it beats their own judgement."
            " Better players may rank the rest otherwise."
        )
    if stalling := [row for row in rows if row["deals_stalled"]]:
        lines.append(f"Ruling {_named(stalling)} in or out stalled some games, which nobody won.")
    return lines


def _price_in_words(row: Data) -> str:
    price = row["price"]
    name, column = row["name"], price["column"]
    if price["fair"] == price["now"]:
        return f"{name} is nearest to its peers as it is, with {column} {price['now']}."
    if price["fair"] is not None:
        return f"{name} is nearest to its peers with {column} {price['fair']}, not {price['now']}."
    judged = [its for its in price["tried"] if its["deals"] >= FEWEST_TRIALS]
    if not judged:
        return f"No fair {column} was found for {name}: it was seldom on offer at any."
    if judged[0]["value"] > price["aim"]:
        still = f"at {judged[-1]['price']} it still beats its peers"
        still += ", and above that few can afford it" * (judged[-1] is not price["tried"][-1])
    else:
        still = f"at {judged[0]['price']} it is still worse than its peers"
    return f"No fair {column} was found for {name}: {still}."
