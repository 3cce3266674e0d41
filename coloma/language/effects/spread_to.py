"""`spread_to`: carry the innermost `chain` on to further items."""

from __future__ import annotations

from coloma.document.errors import error
from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.effects.chain import as_list
from coloma.language.expressions import listing
from coloma.language.functions import comparison, need
from coloma.language.terms import Local, Term, make
from coloma.language.tree import Form, Key
from coloma.language.types import NUMBER
from coloma.language.values import Blaming


class SpreadTo(Checkable):
    FORM = Form(
        "spread_to",
        {"spread_to": Key("value", "An item, or a list, that the `chain` goes on to.", True)},
    )

    def check(self, site: Site) -> None:
        at, queue = site.at, site.scope.chain
        if queue is None:
            raise error(at, "'spread_to' carries a 'chain' on, and there is none round it.")
        type_ = queue.waiting.type
        with Blaming(site.scope.locate(self.head)):
            items = need(as_list(site.value(self.head)), type_, "What the chain spreads to")

        def added(local: Local, more: Term) -> steps.Step:
            return steps.Let(at, local, make("join", type_, terms.name(local), more))

        if queue.reached is None:
            site.add(added(queue.waiting, items))
            return
        item = terms.name(Local("item", type_.item or NUMBER))
        is_new = comparison("not in", item, terms.name(queue.reached))
        joining = [added(local, listing([item])) for local in (queue.waiting, queue.reached)]
        site.add(steps.ForEach(at, item.data, items, [steps.If(at, is_new, joining, [])]))
