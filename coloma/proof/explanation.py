"""The values that make a condition false, named as its author wrote them."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.language import terms
from coloma.language.syntax import parse_expression
from coloma.language.terms import Term
from coloma.language.vocabulary import Vocabulary

Names = dict[str, Term]

_MOST_FACTS = 12
_LONGEST_VALUE = 300


class Explanation:
    """`ask` gives the value and the term of an expression, with some names bound."""

    def __init__(
        self, words: Vocabulary, ask: Callable[[Node, Names], tuple[Any, Term]], condition: Node
    ) -> None:
        self.words, self.ask, self.condition, self.earlier = words, ask, condition, False

    def values(self) -> list[str]:
        """Each reads like `len(p.hand) is 4`."""
        if not isinstance(self.condition.value, str):
            return []
        tree, facts = parse_expression(self.condition.value, self.condition.at), {}
        with contextlib.suppress(RulesError):  # The failure matters more than its explanation.
            for fact in self.why(tree, {}):
                facts[fact] = True
        return list(facts)[:_MOST_FACTS]

    def _written(self, tree: ast.expr) -> str:
        text = ast.unparse(tree)
        if isinstance(tree, ast.Call) and [*map(type, tree.args)] == [ast.GeneratorExp]:
            text = text.replace("((", "(", 1)[:-1]
        return f"before({text})" if self.earlier else text

    def value(self, tree: ast.expr, names: Names) -> tuple[Any, Term]:
        return self.ask(Node(self._written(tree), self.condition.at), names)

    def why(self, tree: ast.expr, names: Names) -> Iterator[str]:
        """Follow only the parts that decided the condition."""
        match tree:
            case ast.UnaryOp(ast.Not(), operand):
                yield from self.why(operand, names)
            case ast.BoolOp(op, parts):
                decisive = isinstance(op, ast.Or)
                first = next((p for p in parts if bool(self.value(p, names)[0]) == decisive), None)
                for part in [first] if first else parts:
                    yield from self.why(part, names)
            case ast.IfExp(test, yes, no):
                yield from self.why(test, names)
                yield from self.why(yes if self.value(test, names)[0] else no, names)
            case ast.Call(ast.Name("all" | "any" as word), [ast.GeneratorExp() as loop]):
                bound = self._witness(loop.elt, loop.generators, word == "any", names)
                if bound is None:
                    yield from self._facts(tree, names)
                    return
                for name, term in bound.items():
                    if names.get(name) is not term:
                        yield f"{name} is {self._shown(term.data, term)}"
                yield from self.why(loop.elt, bound)
            case ast.Call(ast.Name("before"), [inner]) if not self.earlier:
                self.earlier = True
                yield from self.why(inner, names)
                self.earlier = False
            case ast.Compare(left, _, rights):
                for side in (left, *rights):
                    yield from self._facts(side, names)
            case _:
                yield from self._facts(tree, names)

    def _witness(
        self, element: ast.expr, loops: list[ast.comprehension], wanted: bool, names: Names
    ) -> Names | None:
        """The first values of the loops' names for which the element is as wanted."""
        if not loops:
            return names if bool(self.value(element, names)[0]) == wanted else None
        items, term = self.value(loops[0].iter, names)
        for item in items:
            assert term.type.item
            bound = names | {ast.unparse(loops[0].target): terms.const(item, term.type.item)}
            if all(self.value(test, bound)[0] for test in loops[0].ifs) and (
                found := self._witness(element, loops[1:], wanted, bound)
            ):
                return found
        return None

    def _facts(self, tree: ast.expr, names: Names) -> Iterator[str]:
        """A value, and those that it is made of."""
        if isinstance(tree, ast.Constant) or (isinstance(tree, ast.Name) and tree.id in names):
            return
        try:
            value, term = self.value(tree, names)
        except RulesError:  # A bare id may need its neighbour to say which table it is in.
            return
        if not (term.constant and isinstance(tree, ast.Name | ast.List | ast.UnaryOp)):
            yield f"{self._written(tree)} is {self._shown(value, term)}"
        match tree:
            case ast.BinOp():
                parts = list(_operands(tree))
            case ast.Call(ast.Name(name), args) if name != "before":
                parts = [a for a in args if not isinstance(a, ast.GeneratorExp | ast.ListComp)]
            case _:
                parts = []
        for part in parts:
            yield from self._facts(part, names)

    def _shown(self, value: Any, term: Term) -> str:
        shown = self.words.show(value, term.type)
        return shown if len(shown) <= _LONGEST_VALUE else f"{shown[:_LONGEST_VALUE]}…"


def _operands(tree: ast.expr) -> Iterator[ast.expr]:
    if isinstance(tree, ast.BinOp):
        yield from _operands(tree.left)
        yield from _operands(tree.right)
    else:
        yield tree
