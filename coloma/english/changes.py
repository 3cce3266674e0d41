"""Put `set` and `change` into English: as what happens at the table, where that can be told."""

from __future__ import annotations

import ast

from coloma.document.nodes import Node
from coloma.english.expressions import ExpressionPhrases
from coloma.english.grammar import YOU, Clause, Names, Noun
from coloma.english.named import NOTHING, same, tree_of
from coloma.english.words import is_role
from coloma.language.syntax import parse_expression
from coloma.language.types import FLAG, NONE, NUMBER, PLAYER
from coloma.language.vocabulary import listed


class ChangePhrases:
    def __init__(self, phrasing: ExpressionPhrases) -> None:
        self.phrasing, self.noun = phrasing, phrasing.noun

    def changed(self, entries: Node, names: Names) -> list[str]:
        return [self._added(place, by, names) for place, by in _pairs(entries)]

    def stored(self, entries: Node, names: Names) -> list[str]:
        pairs, texts = _pairs(entries), []
        while pairs:
            place, value = pairs.pop(0)
            parts = self.phrasing.summands(value)
            emptied = [p for p, v in pairs if _is_empty(v) and any(same(p, x) for x in parts)]
            kept = [part for part in parts if not any(same(part, p) for p in emptied)]
            if names.teaching and emptied and all(same(part, place) for part in kept):
                pairs = [pair for pair in pairs if pair[0] not in emptied]
                piles = listed([str(self.noun(pile, names)) for pile in emptied])
                to = self.noun(place, names)
                texts.append(f"move {piles} to {to}" if kept else f"turn {piles} into {to}")
            else:
                texts.append(self._set(place, value, names))
        return texts

    def _added(self, tree: ast.expr, by: ast.expr, names: Names) -> str:
        less = isinstance(by, ast.UnaryOp) and isinstance(by.op, ast.USub)
        place = self.noun(tree, names)
        amount = self.noun(by.operand if less and isinstance(by, ast.UnaryOp) else by, names)
        if place.type.kind == "amounts" and isinstance(by, ast.Dict):
            rows = [ast.Attribute(tree, str(getattr(key, "value", ""))) for key in by.keys]
            return listed([self._added(*pair, names) for pair in zip(rows, by.values, strict=True)])
        size = amount.text
        if amount.fixed and amount.type == NUMBER and amount.fixed.data < 0:
            less, size = not less, str(-amount.fixed.data)
        members = place.members if place.type == NUMBER else None
        if members and amount.bare and (members.among or members.place.startswith("in ")):
            where = place.owner or members.place.removeprefix("in ")
            size = members._replace(place="").counted("", size)
            return f"take {size} from {where}" if less else f"add {size} to {where}"
        if place.type.kind == "amounts":
            return f"take {size} from {place}" if less else f"add {size} to {place}"
        if names.teaching and members and amount.bare and place.owner is YOU and place.many:
            return f"{'lose' if less else 'gain'} {members.counted('', size)}"
        if members and amount.rate and place.owner is YOU and place.many:
            count, each = amount.rate
            return f"{'lose' if less else 'gain'} {members.counted('', count)} {each}"
        return f"{'reduce' if less else 'increase'} {place} by {size}"

    def _set(self, tree: ast.expr, value: ast.expr, names: Names) -> str:
        """A value that has cases, or is made from the old one, is worded as that."""
        place = self.noun(tree, names)
        match value:
            case ast.IfExp(test, yes, no):
                when = self.phrasing.statement(test, names)
                then, other = (self._set(tree, case, names) for case in (yes, no))
                return f"if {when}, {then}; otherwise {other}"
            case ast.Call(ast.Name("without"), [old, item]) if same(old, tree):
                return f"take {self.noun(item, names)} out of {place}"
            case ast.BinOp(old, ast.Add(), more) if same(old, tree):
                return f"add {self.noun(more, names)} to {place}"
        return (names.teaching and self._reworked(tree, place, value, names)) or self._replaced(
            tree, place, self.noun(value, names), names
        )

    def _reworked(self, tree: ast.expr, place: Noun, value: ast.expr, names: Names) -> str:
        match value:
            case ast.BinOp(old, ast.Sub(), less) if same(old, tree):
                return self._added(tree, ast.UnaryOp(ast.USub(), less), names)
            case ast.Call(ast.Name("min" | "max" as word), [a, b]):
                limit, step = (b, a) if isinstance(a, ast.BinOp) else (a, b)
                if isinstance(step, ast.BinOp) and same(step.left, tree):
                    side = "above" if word == "min" else "below"
                    return (
                        f"{self._set(tree, step, names)}, but not {side} {self.noun(limit, names)}"
                    )
            case ast.Subscript(old, ast.Slice(start, end)) if same(old, tree) and not (
                start and end
            ):
                count = start or end
                if count and not isinstance(count, ast.UnaryOp):
                    some = self.noun(ast.Subscript(old, ast.Slice(None, count)), names)
                    return f"remove {some}" if start else f"keep only {some}"
            case ast.Call(ast.Name("sorted"), [old, *_]) if same(old, tree):
                return f"put {self.noun(value, names)}"
            case ast.UnaryOp(ast.Not(), old) if same(old, tree):
                return self._set(
                    tree, ast.IfExp(old, ast.Constant(False), ast.Constant(True)), names
                )
        return ""

    def _replaced(self, tree: ast.expr, place: Noun, value: Noun, names: Names) -> str:
        if value.type == FLAG and value.text in ("true", "false"):
            state = self.phrasing.statement(tree, names, value.text == "false")
            if names.teaching and isinstance(state, Clause) and state.verb == "be":
                gone = state.rest.startswith("not ")
                when = f"no longer {state.rest[4:]}" if gone else f"now {state.rest}"
                return str(state._replace(rest=when))
            return f"note that {state}"
        if value.type == NONE or value is NOTHING:
            verb = "empty" if value is NOTHING else "remove" if place.owner else "clear"
            return f"{verb if names.teaching else 'clear'} {place}"
        if not names.teaching:
            return f"make {place} yours" if value is YOU else f"set {place} to {value}"
        on_a_row = place.owner is not None and place.owner.type.kind == "row"
        if place.type == PLAYER and on_a_row and not is_role(place.part):
            piece = value.own(place.part, PLAYER)
            return f"put {piece} on {place.owner}"
        if place.type == PLAYER and place.part == "winner" and not place.owner:
            return str(Clause(value, "win"))
        if place.type == PLAYER:
            return str(Clause(value, "become", place.text))
        if place.type.kind == "row" and on_a_row:
            return f"put {value} on {place.owner}"
        if place.owner is YOU and self.phrasing.lexicon.is_whereabouts(place):
            return f"move to {value}"
        if place.type.kind == "row":
            return str(Clause(value, "become", place.text))
        if place.type.kind == "list":
            return f"replace {place} with {value}" if value.part else f"make {place} from {value}"
        return f"set {place} to {value}"


def _pairs(entries: Node) -> list[tuple[ast.expr, ast.expr]]:
    return [(parse_expression(key, n.start), tree_of(n)) for key, n in entries.entries.items()]


def _is_empty(tree: ast.expr) -> bool:
    return isinstance(tree, ast.List) and not tree.elts
