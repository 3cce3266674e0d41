"""`say`: narration."""

from __future__ import annotations

from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key
from coloma.language.types import PLAYER


class Say(Checkable):
    FORM = Form(
        "say",
        {
            "say": Key("text", "Narration, with {values} in braces.", True),
            "to": Key("value", "The one player who hears it."),
            "others_hear": Key("text", "What the other players hear.", needs="to"),
        },
    )

    def check(self, site: Site) -> None:
        if site.checker.observer.narrates:
            keys = self.keys
            to = site.value(keys["to"], PLAYER) if "to" in keys else terms.const(None, PLAYER)
            text, others_hear = site.text(self.head), site.text(keys.get("others_hear"))
            site.add(steps.Say(site.at, text, to, others_hear))
