"""`stop`: leave the innermost `repeat`."""

from __future__ import annotations

from coloma.document.errors import error
from coloma.language import steps
from coloma.language.checker import Checkable, Site
from coloma.language.tree import Form, Key


class Stop(Checkable):
    FORM = Form("stop", {"stop": Key("nothing", "Leave the innermost `repeat`.")})

    def check(self, site: Site) -> None:
        if site.scope.loop is None:
            raise error(site.at, "'stop' leaves a 'repeat', and there is none round it.")
        loop, turns = site.scope.loop
        site.add(steps.Stop(site.at, loop, site.scope.turns - turns))
