"""`as`: have a player act."""

from __future__ import annotations

from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.terms import Local
from coloma.language.tree import Form, Key
from coloma.language.types import PLAYER


class As(Checkable):
    FORM = Form(
        "as",
        {
            "as": Key("value", "The player who acts in `do`.", True),
            "do": Key("steps", "The steps to take.", True),
        },
    )

    def check(self, site: Site) -> None:
        player = site.value(self.head, PLAYER, "Whoever acts")
        if player.op != "local":
            site.add(steps.Let(site.at, me := Local("me", PLAYER), player))
            player = terms.name(me)
        inner = site.scope._replace(me=player, turns=site.scope.turns + 1)
        site.add(steps.Turn(site.at, site.block(self.blocks["do"], inner)))
