"""`show`: let some players see a value."""

from __future__ import annotations

from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.secrecy import check_audience
from coloma.language.terms import Local
from coloma.language.tree import Form, Key
from coloma.language.types import PLAYER, TEXT


class Show(Checkable):
    """It is narration, since a player knows whatever they are told."""

    FORM = Form(
        "show",
        {
            "show": Key("value", "What they see: a piece, a list of pieces or any value.", True),
            "to": Key("value", "A player, or a list of players. Everyone if left out."),
        },
    )

    def check(self, site: Site) -> None:
        if not site.checker.observer.narrates:
            return
        values, silence = site.checker.values, terms.const("", TEXT)
        shown = site.value(self.head), ()
        if "to" not in self.keys:
            text = values.compose(["Everyone sees ", shown, "."], site.at)
            site.add(steps.Say(site.at, text, terms.const(None, PLAYER), silence))
            return
        audience = check_audience(self.keys["to"], site.scope, values)
        viewer, text = Local("viewer", PLAYER), values.compose(["You see ", shown, "."], site.at)
        # The place of a `none` in the list must not make it a line for everyone.
        someone = terms.truth(terms.name(viewer))
        say = steps.If(
            site.at, someone, [steps.Say(site.at, text, terms.name(viewer), silence)], []
        )
        once_each = terms.make("unique", audience.type, audience)
        site.add(steps.ForEach(site.at, viewer, once_each, [say]))
