"""The values of an invariant's parts at one moment, named as its author wrote them."""

from __future__ import annotations

import ast
import unicodedata
from collections.abc import Iterator
from typing import Any

from coloma.engine.game import Game
from coloma.proof.claims import Moment
from coloma.spec import terms
from coloma.spec.errors import Location, RulesError
from coloma.spec.nodes import Node
from coloma.spec.rules import Invariant
from coloma.spec.syntax import parse_expression
from coloma.spec.terms import Term

Names = dict[str, Term]

_MOST_FACTS = 12
_LONGEST_VALUE = 300


def written_conditions(game: Game, invariant: Invariant) -> list[Node]:
    holds = game._rules.document["invariants"][invariant.name]["holds"]
    return holds.value if isinstance(holds.value, list) else [holds]


def what_broke(game: Game, invariant: Invariant, moment: Moment) -> list[str]:
    """The first condition that is false, followed by the values that make it so."""
    for condition in written_conditions(game, invariant):
        if isinstance(condition.value, str):
            reader = _Reader(game, condition.at, moment)
            tree = parse_expression(condition.value, condition.at)
            if not reader.value(tree, {})[0]:
                facts = list(dict.fromkeys(reader.why(tree, {})))[:_MOST_FACTS]
                return [" ".join(condition.value.split()), *(f"  {fact}" for fact in facts)]
    return []


class _Reader:
    def __init__(self, game: Game, at: Location, moment: Moment) -> None:
        self.game, self.at, self.moment, self.earlier = game, at, moment, False

    def _written(self, tree: ast.expr) -> str:
        text = unicodedata.normalize("NFKC", ast.unparse(tree))
        return f"before({text})" if self.earlier else text

    def value(self, tree: ast.expr, names: Names) -> tuple[Any, Term]:
        node = Node(self._written(tree), self.at)
        term = self.game._rules.expression(node, comparing=True, names=names)
        return self.game._function(term)(*self.moment), term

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
            written = self._written(tree)
            if isinstance(tree, ast.Call) and isinstance(tree.args[-1], ast.GeneratorExp):
                written = written.replace("((", "(", 1).removesuffix(")")
            yield f"{written} is {self._shown(value, term)}"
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
        shown = self.game._rules.words.show(value, term.type)
        return shown if len(shown) <= _LONGEST_VALUE else f"{shown[:_LONGEST_VALUE]}…"


def _operands(tree: ast.expr) -> Iterator[ast.expr]:
    if isinstance(tree, ast.BinOp):
        yield from _operands(tree.left)
        yield from _operands(tree.right)
    else:
        yield tree
