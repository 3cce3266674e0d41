"""`if`: take one of two lists of steps."""

from __future__ import annotations

from coloma.language import steps
from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key


class If(Checkable):
    FORM = Form(
        "if",
        {
            "if": Key("value", "A condition, or a list of them that must all hold.", True),
            "then": Key("steps", "The steps to take if the condition holds.", True),
            "else": Key("steps", "The steps to take if it does not."),
        },
    )

    def check(self, site: Site) -> None:
        test, ways = site.test(self.head), (self.blocks["then"], self.blocks.get("else"))
        if not test.constant:
            site.add(steps.If(site.at, test, *map(site.block, ways)))
            return
        taken, skipped = ways if test.data else ways[::-1]
        site.into += site.block(taken)
        if skipped:
            site.checker.check_unreached(skipped, site.scope)
