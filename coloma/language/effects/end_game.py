"""`end_game`: the game is over at once."""

from __future__ import annotations

from coloma.language import steps
from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key


class EndGame(Checkable):
    FORM = Form("end_game", {"end_game": Key("nothing", "End the game at once.")})

    def check(self, site: Site) -> None:
        site.add(steps.Stop(site.at, steps.THE_GAME, site.scope.turns))
