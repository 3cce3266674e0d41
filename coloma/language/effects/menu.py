"""`menu`: the acting player takes one of several options."""

from __future__ import annotations

from dataclasses import replace

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language.checker import Checkable, Site
from coloma.language.effects.choose import ASK, OPTION_KEYS, decide, offer
from coloma.language.tree import Form, Key

OPTION = Form("", OPTION_KEYS | {"do": Key("steps", "The steps to take.")})


class Menu(Checkable):
    FORM = Form(
        "menu",
        {
            "menu": Key("options", "Options for the acting player, by id.", True),
            "ask": ASK,
            "automatic": Key("flag", "Ask nobody: take the first option that can be carried out."),
        },
    )

    def check(self, site: Site) -> None:
        if not self.options:
            raise error(site.at, "A menu needs at least one option.")
        options = []
        for name, written in self.options.items():
            with site.checker.faults.gathering():
                site.checker.admit(written)
                inner = replace(site, at=site.scope.locate(Node(None, written.node.start)))
                option = offer(written, name, inner)
                option.body += inner.block(written.blocks.get("do"))
                options.append(option)
        decide(self, options, site)
