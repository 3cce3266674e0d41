from __future__ import annotations

from pathlib import Path

from coloma.cli.options import GameName, Jobs, SaveIn, Seed, Variants, load
from coloma.cli.studying import flags


def command(
    game: GameName = "coloma",
    variant: Variants = None,
    seats: flags.Seats = None,
    games: flags.Games = flags.DEFAULT_GAMES,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: flags.Scheduler = None,
    json: flags.Json = False,
    csv: flags.Csv = None,
    html: flags.Html = None,
    overwrite: flags.Overwrite = False,
    save_in: SaveIn = Path(),
) -> None:
    """Let bots play many games, and report who wins, where points come from and what is used."""
    from coloma.cli.studying.study import study
    from coloma.lab.report import simulation_report
    from coloma.lab.summary import summary

    asked = flags.Asked(seats, games, seed, jobs, scheduler, json, csv, html, overwrite, save_in)
    study([load(game, variant)], asked, summary, simulation_report)
