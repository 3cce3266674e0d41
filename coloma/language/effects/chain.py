"""`chain`: take some steps for each item of a list, which those steps may add to."""

from __future__ import annotations

from dataclasses import replace

from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.expressions import listing
from coloma.language.scope import Queue
from coloma.language.terms import Local, Term, const, make
from coloma.language.tree import Form, Key
from coloma.language.types import NONE, NUMBER
from coloma.language.values import bindable


class Chain(Checkable):
    FORM = Form(
        "chain",
        {
            "chain": Key("name", "A name for each item that a chain reaction comes to.", True),
            "from": Key("value", "The item that it starts from, or a list of them.", True),
            "do": Key("steps", "The steps to take. `spread_to` carries the chain on.", True),
            "again": Key("flag", "It may come to an item more than once."),
        },
    )

    def check(self, site: Site) -> None:
        at, starts = site.at, as_list(site.value(self.keys["from"]))
        type_, reads = starts.type, starts.reads
        item = Local(bindable(self.head.text, at), type_.item or NUMBER, taken_from=reads)
        secret = any(local.secret for local in starts.names)
        waiting, reached = Local("waiting", type_, secret, reads), None
        if self.flag("again"):
            site.add(steps.Let(at, waiting, starts))
        else:
            reached = Local("reached", type_, secret, reads)
            site.add(steps.Let(at, waiting, make("unique", type_, starts)))
            site.add(steps.Let(at, reached, terms.name(waiting)))
        inner = replace(site, scope=site.scope._replace(chain=Queue(waiting, reached)))
        inner.name(item.name, terms.name(item))
        queue = terms.name(waiting)
        others = Term("slice", type_, (queue, const(1, NUMBER), const(None, NONE)))
        body: steps.Block = [
            steps.Let(at, item, make("index", item.type, queue, terms.ZERO)),
            steps.Let(at, waiting, others),
            *inner.block(self.blocks["do"]),
        ]
        site.add(steps.Repeat(at, object(), terms.truth(queue), body))


def as_list(items: Term) -> Term:
    return items if items.type.kind == "list" else listing([items])
