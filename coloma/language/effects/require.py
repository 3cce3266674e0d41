"""`require`: a condition that an option must be able to meet."""

from __future__ import annotations

from coloma.language import steps
from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key


class Require(Checkable):
    FORM = Form(
        "require",
        {
            "require": Key("value", "A condition. An option that breaks it is not offered.", True),
            "because": Key("text", "What a player is told when it does not hold."),
        },
    )

    def check(self, site: Site) -> None:
        test, because = site.test(self.head), site.text(self.keys.get("because"))
        if not (test.constant and test.data):
            site.add(steps.Require(site.at, test, because))
