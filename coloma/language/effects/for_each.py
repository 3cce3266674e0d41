"""`for_each`: take some steps for each item of a list."""

from __future__ import annotations

from dataclasses import replace

from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key


class ForEach(Checkable):
    FORM = Form(
        "for_each",
        {
            "for_each": Key("name", "A name for each item of `in`.", True),
            "in": Key("value", "A list.", True),
            "do": Key("steps", "The steps to take.", True),
            "where": Key("value", "Only if this holds."),
        },
    )

    def check(self, site: Site) -> None:
        local, items = site.item_of(self.head.text, self.keys["in"])
        inner = replace(site)
        inner.name(local.name, terms.name(local))
        where, body = inner.test(self.keys.get("where")), inner.block(self.blocks["do"])
        if not (where.constant and where.data):
            body = [steps.If(site.at, where, body, [])]
        site.add(steps.ForEach(site.at, local, items, body))
