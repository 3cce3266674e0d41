"""`let`: name values for the rest of the list."""

from __future__ import annotations

from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key
from coloma.language.values import bindable


class Let(Checkable):
    FORM = Form("let", {"let": Key("entries", "Names for later steps: `name: value`.", True)})

    def check(self, site: Site) -> None:
        for name, node in self.head.entries.items():
            site.name(name, site.fixed(bindable(name, node.start), site.value(node), site.at))
