"""An appraisal is one study of every row, and then one for each price that is tried."""

from __future__ import annotations

import contextlib
import dataclasses

from coloma.cli.studying.flags import Asked
from coloma.cli.studying.study import job_for, play_further, study
from coloma.cli.terminal import wrong_call
from coloma.engine import Game
from coloma.lab.appraisal import affordable_games, appraisal, rows_of
from coloma.lab.job import Job
from coloma.lab.pricing import fair_price, price_of, worth_pricing
from coloma.lab.ranking import appraisal_report
from coloma.lab.summary import Data
from coloma.lab.tally import Tally
from coloma.lab.trials import Row


def appraise(
    game: Game,
    asked: Asked,
    table: str,
    only: list[str],
    moves: list[str],
    priced: list[str] | None,
    column: str | None,
) -> None:
    """If `priced` is None, the rows that stand out most are."""
    try:
        rows_of(game, table, priced or [])
        rows = rows_of(game, table, only and only + (priced or []))
        job = dataclasses.replace(
            job_for([game], asked, 2 * len(rows)), rows=rows, appraising=True, moves=tuple(moves)
        )
        if not job.takings(game):
            raise ValueError(
                f"No move picks or gives one of {table}, so no seat can be barred from one."
                " To see what a row does, change it in a variant and use coloma compare."
            )
        for row in priced or [rows[0].id] * bool(column):
            price_of(game, Row(table, row), column)
    except ValueError as problem:
        wrong_call(str(problem))
    asked = dataclasses.replace(asked, games=asked.games or affordable_games(job))

    def results(tally: Tally) -> Data:
        def further(repriced: Job) -> Tally | None:
            return play_further(tally, repriced, asked, f"Pricing {repriced.rows[0].id}")

        data = appraisal(tally)
        wanted = worth_pricing(data) if priced is None else priced
        for row in (row for row in data["rows"] if row["id"] in wanted and tally.games):
            with contextlib.suppress(ValueError):  # Many tables have no price.
                price = price_of(game, Row(table, row["id"]), column)
                row["price"] = None if tally.stopped else fair_price(job, data, price, further)
        return data | {"stopped": tally.stopped or None}

    study(job, asked, results, appraisal_report)
