"""`if_possible`: ask whether some steps could be carried out, without carrying them out."""

from __future__ import annotations

from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.observing import Observer
from coloma.language.steps import Block, Can, Procedures
from coloma.language.terms import Local, Term
from coloma.language.tree import Form, Key
from coloma.language.types import FLAG, NUMBER


class IfPossible(Checkable):
    FORM = Form(
        "if_possible",
        {
            "if_possible": Key("steps", "Steps that are only thought through.", True),
            "then": Key("steps", "What to do if their requirements could all be met."),
            "else": Key("steps", "What to do if not."),
        },
    )

    def check(self, site: Site) -> None:
        """The steps become a column of one row, about which the compiler can already ask this."""
        row, apart = Local("row", NUMBER), site.scope._replace(loop=None, chain=None, turns=0)
        observer, site.checker.observer = (
            site.checker.observer,
            Observer(),
        )  # Play never goes there.
        try:
            tried = site.block(self.blocks["if_possible"], apart)
        finally:
            site.checker.observer = observer
        within = _all_of(tried)
        asked = [term for step in within for term in step.terms()]
        outer = {name for term in asked for name in term.names if name.serial < row.serial}
        names = sorted(outer, key=lambda local: local.serial)
        if any(isinstance(step, steps.Run) for step in within):  # Those rows are checked later.
            groups = site.checker.words.variables.values()
            reads = [variable.reads for group in groups for variable in group.values()]
        else:
            told = (step for step in within if not isinstance(step, steps.Note))
            reads = [term.reads for step in told for term in step.terms()]
        column = Procedures("if_possible", [row, *names], [0], [site.at], [tried])
        question = Can(column, frozenset[str]().union(*reads))
        test = Term("can", FLAG, (terms.ZERO, *map(terms.name, names)), question)
        ways = (site.block(self.blocks.get(key)) for key in ("then", "else"))
        site.add(steps.If(site.at, terms.placed(test, site.at), *ways))


def _all_of(block: Block) -> Block:
    found = list(block)
    for step in found:
        found += [inner for steps_inside in step.blocks() for inner in steps_inside]
    return found
