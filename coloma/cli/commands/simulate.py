from __future__ import annotations

from coloma.cli.options import GameName, Variants, load
from coloma.cli.studying.flags import Asked, with_study_flags


@with_study_flags
def command(asked: Asked, game: GameName = "coloma", variant: Variants = None) -> None:
    """Let bots play many games, and report who wins, where points come from and what is used."""
    from coloma.cli.studying.study import job_for, study
    from coloma.lab.report import simulation_report
    from coloma.lab.summary import summary

    study(job_for([load(game, variant)], asked), asked, summary, simulation_report)
