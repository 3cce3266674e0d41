"""The price at which a row is as good as its peers, found by trying it at others."""

from __future__ import annotations

import dataclasses
import statistics
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from coloma.document.errors import suggest
from coloma.document.nodes import Node, located
from coloma.engine import Game, rules_of
from coloma.lab.appraisal import DEAD, NOT_JUDGED, TOO_STRONG, TRAP, effect
from coloma.lab.job import Job
from coloma.lab.summary import Data, stated
from coloma.lab.sweep import varied
from coloma.lab.tally import Tally
from coloma.lab.trials import FEWEST_TRIALS, Row

_MOST_TRIES = 6
_USUAL_NAMES = ("cost", "price")


class Price(NamedTuple):
    row: Row
    keys: tuple[str, ...]
    """The column, and if that holds amounts, the one of which the row asks most."""
    amount: int

    def game(self, game: Game, amount: int) -> Game:
        change: Any = amount
        for key in reversed((*self.row, *self.keys)):
            change = {key: change}
        document = rules_of(game).document
        name = f"{'.'.join((*self.row, *self.keys))} = {amount}"
        return varied(document, located(change, document.at), name)


def price_of(game: Game, row: Row, column: str | None) -> Price:
    """Raises `ValueError` if the row has no number that can be called its price."""
    table = rules_of(game).words.tables[row.table]
    written = [key for key, its in table.columns.items() if not its.generated]
    if column is None:
        likely = [key for key in written if set(key.split("_")) & {*_USUAL_NAMES}]
        if not (column := min(likely, key=len, default=None)):
            raise ValueError(f"{row.table} has no cost or price. Name one with --price-column.")
    if column not in written:
        raise ValueError(f"{row.table} has no column '{column}'.{suggest(column, written)}")
    cells = table.columns[column].cells
    cell = cells[table.positions[row.id]]
    if type(cell.value) is int:
        return Price(row, (column,), cell.value)
    amounts = _amounts(cell) or dict.fromkeys(sum(map(_amounts, cells), Counter[str]()), 0)
    if not (amounts and isinstance(cell.value, dict)):
        raise ValueError(f"The {column} of {row.id} is not written as a number, or as amounts.")
    most = max(amounts, key=amounts.__getitem__)
    return Price(row, (column, most), amounts[most])


def _amounts(cell: Node) -> Counter[str]:
    entries = cell.value if isinstance(cell.value, dict) else {}
    return +Counter({key: node.value for key, node in entries.items() if type(node.value) is int})


def worth_pricing(data: Data) -> list[str]:
    """The strongest row and the weakest, if they stand out. Each costs several more studies."""
    strong = [row["id"] for row in data["rows"] if row["verdict"] == TOO_STRONG]
    weak = [row["id"] for row in data["rows"] if row["verdict"] in (DEAD, TRAP)]
    return strong[:1] + weak[-1:]


def fair_price(job: Job, data: Data, price: Price, study: Callable[[Job], Tally | None]) -> Data:
    """`study` plays a job, and gives None if the run must stop."""
    judged = [row for row in data["rows"] if row["verdict"] != NOT_JUDGED]
    now = next(row for row in data["rows"] if row["id"] == price.row.id)
    aim = statistics.median([row["value"] for row in judged if row is not now] or [0])
    if (now["value"] or 0) > 0:
        aim = max(aim, 0)  # Its peers look worse than they are while they stand in its way.
    tried = {price.amount: {key: now[key] for key in ("value", "value_ci", "deals")}}

    def excesses() -> dict[int, float | None]:
        return {
            amount: its["value"] - aim if its["deals"] >= FEWEST_TRIALS else None
            for amount, its in tried.items()
        }

    while len(tried) <= _MOST_TRIES and (amount := next_price(excesses())) is not None:
        try:
            game = price.game(job.rule_sets[0], amount)
        except ValueError:
            break
        lent = dataclasses.replace(job, teacher=job.rule_sets[0], pupils=(game,))
        tally = study(dataclasses.replace(lent, rule_sets=(game,), rows=(price.row,)))
        if not (tally and tally.games):
            break
        sums = tally.sums[0]
        tried[amount] = stated("value", effect(sums, price.row, "value", data["unit"]))
        tried[amount]["deals"] = sums.ratios[price.row.figure("value", data["unit"])].games
    known = {amount: excess for amount, excess in excesses().items() if excess is not None}
    fitting = [a for a in known if tried[a]["value_ci"][0] <= aim <= tried[a]["value_ci"][1]]
    is_crossed = min(known.values(), default=1) <= 0 <= max(known.values(), default=-1)
    return {
        "column": ".".join(price.keys),
        "now": price.amount,
        "aim": round(aim, 6),
        "fair": min(known if is_crossed else fitting, key=lambda a: abs(known[a]), default=None),
        "tried": [{"price": amount} | tried[amount] for amount in sorted(tried)],
    }


def next_price(excesses: dict[int, float | None]) -> int | None:
    """By price, how much better than its peers the row was; None where few could afford it."""
    if any(excess == 0 for excess in excesses.values()):
        return None
    cheap = max((p for p, excess in excesses.items() if excess and excess > 0), default=None)
    if cheap is None:
        lowest = min(excesses)
        return None if lowest <= 0 else lowest // 2 if len(excesses) == 1 else 0
    dear = min((price for price in excesses if price > cheap), default=None)
    if dear is None:
        first = min(excesses)
        return cheap + max(cheap - first, first // 2, 1) * (1 + (cheap > first))
    over, under = excesses[cheap], excesses[dear]
    share = over / (over - under) if over and under else 1 / 2
    step = min(max(round(share * (dear - cheap)), 1), dear - cheap - 1)
    return cheap + step if step else None
