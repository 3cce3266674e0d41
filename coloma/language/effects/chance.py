"""`chance`: name a random item of a list."""

from __future__ import annotations

from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.effects.choose import check_pickable
from coloma.language.tree import Form, Key


class Chance(Checkable):
    FORM = Form(
        "chance",
        {
            "chance": Key("name", "A name for an item of `from`, drawn at random.", True),
            "from": Key("value", "A list.", True),
        },
    )

    def check(self, site: Site) -> None:
        local, items = site.item_of(self.head.text, self.keys["from"])
        check_pickable(local, site)
        site.add(steps.Chance(site.at, local, items))
        site.name(local.name, terms.name(local))
