"""`repeat`: take some steps again and again."""

from __future__ import annotations

from coloma.language import steps
from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key


class Repeat(Checkable):
    FORM = Form(
        "repeat",
        {
            "repeat": Key("steps", "Steps to take until `stop` or `while` ends it.", True),
            "while": Key("value", "Go round again only if this holds."),
        },
    )

    def check(self, site: Site) -> None:
        loop, test = object(), site.test(self.keys.get("while"))
        inner = site.scope._replace(loop=(loop, site.scope.turns))
        site.add(steps.Repeat(site.at, loop, test, site.block(self.blocks["repeat"], inner)))
