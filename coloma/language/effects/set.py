"""`set`: give parts of the state new values."""

from __future__ import annotations

from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key


class Set(Checkable):
    FORM = Form("set", {"set": Key("entries", "New values for state: `place: value`.", True)})

    def check(self, site: Site) -> None:
        for key, node in self.head.entries.items():
            place = site.place(key, node)
            site.store(place, site.value(node, place.type, f"The new value of '{key}'"), node)
