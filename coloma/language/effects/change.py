"""`change`: add to numbers and amounts in the state."""

from __future__ import annotations

import ast

from coloma.document.nodes import Node
from coloma.language import amounts, terms
from coloma.language.checker import Checkable, Site
from coloma.language.functions import need
from coloma.language.operations import Arithmetic
from coloma.language.syntax import parse_expression
from coloma.language.terms import Term
from coloma.language.tree import Form, Key
from coloma.language.types import NUMBER
from coloma.language.values import Blaming


class Change(Checkable):
    FORM = Form(
        "change", {"change": Key("entries", "Add to numbers or amounts: `place: amount`.", True)}
    )

    def check(self, site: Site) -> None:
        for key, node in self.head.entries.items():
            with Blaming(site.scope.locate(node)):
                place = site.place(key, node)
                if place.type.kind == "amounts":
                    site.store(place, _changed_amounts(place, key, node, site), node)
                    continue
                need(place, NUMBER, f"To be changed, '{key}'")
            by = site.value(node, NUMBER, f"The change in '{key}'")
            if (value := terms.make("+", NUMBER, place, by)) is not place:
                site.store(place, value, node)


def _changed_amounts(place: Term, key: str, node: Node, site: Site) -> Term:
    """Taking away more than there is does not stop at 0, as `-` does: it is a fault."""
    values, at = site.checker.values, site.scope.locate(node)
    op: Arithmetic = "+"
    tree = parse_expression(node.value, at) if isinstance(node.value, str) else None
    if isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.USub):
        op, node = "-", Node(ast.unparse(tree.operand), node.at)
    if isinstance(node.value, dict):
        by = values.amounts(node, site.scope, place.type, signed=True)
    else:
        by = site.value(node, place.type, f"The change in '{key}'")
    values.spend(3 * len(place.data.ranges), at)
    return amounts.by_row(lambda a, b: terms.make(op, NUMBER, a, b), place, by, values.words)
