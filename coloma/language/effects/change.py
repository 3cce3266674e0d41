"""`change`: add to numbers in the state."""

from __future__ import annotations

from coloma.language import terms
from coloma.language.checker import Checkable, Site
from coloma.language.functions import need
from coloma.language.tree import Form, Key
from coloma.language.types import NUMBER
from coloma.language.values import Blaming


class Change(Checkable):
    FORM = Form("change", {"change": Key("entries", "Add to numbers: `place: amount`.", True)})

    def check(self, site: Site) -> None:
        for key, node in self.head.entries.items():
            with Blaming(site.scope.locate(node)):
                place = need(site.place(key, node), NUMBER, f"To be changed, '{key}'")
            by = site.value(node, NUMBER, f"The change in '{key}'")
            if (value := terms.make("+", NUMBER, place, by)) is not place:
                site.store(place, value, node)
