"""The types of the expression language's operators and functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple

from coloma.document.errors import Fault, Location, unknown
from coloma.language import amounts, searches, terms
from coloma.language.operations import OPERATIONS, Arithmetic, Comparison, Function, Loop, Pure
from coloma.language.terms import ZERO, Term, make
from coloma.language.types import FLAG, NUMBER, Type, common, list_of
from coloma.language.vocabulary import Vocabulary


class MisuseError(Exception):
    """A fault in an expression, or a `name` in it that is not `known`. The caller knows where."""

    def __init__(self, cause: str, name: str = "", known: Iterable[str] = ()) -> None:
        nowhere = Location("")
        self.fault = unknown(nowhere, cause, name, known) if name else Fault(nowhere, cause)


def need(term: Term, type_: Type, what: str) -> Term:
    if common(term.type, type_) != type_:
        hint = " Write '1 if ... else 0'." if (term.type, type_) == (FLAG, NUMBER) else ""
        raise MisuseError(f"{what} must be {type_}, not {term.type}.{hint}")
    return term


def need_list(term: Term, what: str) -> Type:
    """The type of its items."""
    if term.type.kind != "list":
        raise MisuseError(f"{what} must be a list, not {term.type}.")
    return term.type.item or NUMBER


def unite(first: Type, second: Type, doing: str) -> Type:
    if (type_ := common(first, second)) is None:
        raise MisuseError(f"Cannot {doing} {first} and {second}.")
    return type_


def arithmetic(op: Arithmetic, left: Term, right: Term, words: Vocabulary) -> Term:
    kinds = left.type.kind, right.type.kind
    if kinds == ("number", "number"):
        return make(op, NUMBER, left, right)
    if op == "+" and kinds == ("list", "list"):
        return make("join", unite(left.type, right.type, "join"), left, right)
    if op == "*" and kinds == ("list", "number"):
        return make("copies", left.type, left, right)
    if kinds[0] == "amounts" and (right.type == (NUMBER if op == "*" else left.type)):
        return amounts.arithmetic(op, left, right, words)
    raise MisuseError(f"Cannot use '{op}' on {left.type} and {right.type}.")


def comparison(op: Comparison | Literal["in", "not in"], left: Term, right: Term) -> Term:
    if op == "in" or op == "not in":
        need_list(right, "What follows 'in'")
        unite(left.type, right.type.item or left.type, "compare")
        found = make("in", FLAG, left, right)
        return found if op == "in" else make("not", FLAG, found)
    type_ = unite(left.type, right.type, "compare")
    if op not in ("==", "!=") and type_ not in (NUMBER, list_of(NUMBER)):
        raise MisuseError(f"Only numbers, and lists of them, can be compared with '{op}'.")
    return make(op, FLAG, left, right)


def _len(items: Term) -> Term:
    need_list(items, "What 'len' counts")
    if items.op in ("each", "flatten"):
        return terms.reduced("total", items, lambda _: terms.const(1, NUMBER), NUMBER)
    return make("len", NUMBER, items)


def _sum(items: Term) -> Term:
    need(items, list_of(NUMBER), "What 'sum' adds")
    return terms.reduced("total", items, lambda item: item, NUMBER)


def _quantifier(op: Loop, word: str) -> Callable[[Term], Term]:
    def check(items: Term) -> Term:
        need_list(items, f"What '{word}' tests")
        return terms.reduced(op, items, terms.truth, FLAG)

    return check


def _first(items: Term) -> Term:
    item = need_list(items, "What 'first' looks through")
    if not item.optional:
        raise MisuseError(f"'first' may give none, so it needs rows or players, not {items.type}.")
    if items.op != "flatten":
        return terms.reduced("first", items, lambda found: found, item)
    found = terms.Local("item", item)
    return make("first", item, items, terms.TRUE, terms.name(found), data=found)


def _extreme(op: Pure, word: Pure) -> Callable[..., Term]:
    def check(first: Term, *others: Term) -> Term:
        if not others:
            item = need_list(first, f"A lone argument of '{word}'")
            if item not in (NUMBER, list_of(NUMBER)):
                raise MisuseError(f"'{word}' compares numbers, not {first.type}.")
            return Term(word, item, (first,))
        result = need(first, NUMBER, f"Each argument of '{word}'")
        for other in others:
            result = make(op, NUMBER, result, need(other, NUMBER, f"Each argument of '{word}'"))
        return result

    return check


def _range(first: Term, second: Term | None = None) -> Term:
    ends = (first, second) if second else (ZERO, first)
    return Term("range", list_of(NUMBER), tuple(need(e, NUMBER, "An end of 'range'") for e in ends))


def _sorted(items: Term, keys: Term | None = None) -> Term:
    need_list(items, "What 'sorted' sorts")
    if keys and need_list(keys, "What 'sorted' sorts by") not in (NUMBER, list_of(NUMBER)):
        raise MisuseError(f"'sorted' sorts by numbers or lists of them, not by {keys.type}.")
    return Term("sorted", items.type, (items, keys or items))


def _copies(rows: Term, copies_of: Callable[[Term], Term]) -> Term:
    if need_list(rows, "What 'copies' repeats").kind != "row":
        raise MisuseError(f"'copies' repeats the rows of a table, not {rows.type}.")
    return amounts.repeated(rows, copies_of)


def _as_declared(op: Pure, function: Function, *args: Term) -> Term:
    for place, kind, arg in zip(("first", "second", "third"), function.takes, args, strict=False):
        what = f"The {f'{place} ' * (len(args) > 1)}argument of '{op}'"
        if kind == "list":
            need_list(arg, what)
        elif kind == "item":
            unite(need_list(args[0], what), arg.type, "compare")
        else:
            need(arg, NUMBER, what)
    gives = {"number": NUMBER, "list": args[0].type, "item": args[0].type.item or NUMBER}
    return make(op, gives[function.gives], *args)


class Call(NamedTuple):
    check: Callable[..., Term]
    forms: dict[str, str]
    """The ways to write its arguments, each with its English if it has any of its own."""

    def form_for(self, arguments: int) -> str | None:
        exact = (form for form in self.forms if form.count(",") + 1 == arguments)
        open_ended = (form for form in self.forms if form.endswith("...") and arguments > 1)
        return next(exact, None) or next(open_ended, None)


FUNCTIONS: dict[str, Call] = {
    "len": Call(_len, {"list": "the number of {0}"}),
    "sum": Call(_sum, {"numbers": "the total of {0}"}),
    "any": Call(_quantifier("some", "any"), {"conditions": ""}),
    "all": Call(_quantifier("every", "all"), {"conditions": ""}),
    "min": Call(
        _extreme("least", "min"),
        {"numbers": "the lowest of {0}", "a, b": "the lower of {0} and {1}", "a, b, ...": ""},
    ),
    "max": Call(
        _extreme("most", "max"),
        {"numbers": "the highest of {0}", "a, b": "the higher of {0} and {1}", "a, b, ...": ""},
    ),
    "range": Call(
        _range,
        {"end": "the numbers below {0}", "start, end": "the numbers from {0} to just below {1}"},
    ),
    "sorted": Call(_sorted, {"list": "{0} in order", "list, keys": "{0} in the order of {1}"}),
    "copies": Call(_copies, {"rows": "all the copies of {0}"}),
    "first": Call(_first, {"list": "the first of {0}"}),
    "reach": Call(
        searches.reach,
        {"starts, through, links": "what can be reached from {0} by {2}, going only through {1}"},
    ),
    "distance": Call(
        searches.distance, {"starts, goals, links": "the distance from {0} to {1} by {2}"}
    ),
    "path": Call(
        searches.path, {"starts, goals, links": "the shortest path from {0} to {1} by {2}"}
    ),
    "region": Call(searches.region, {"starts, links": "the region joined to {0} by {1}"}),
    "regions": Call(searches.regions, {"rows, links": "the regions of {0} joined by {1}"}),
} | {
    op: Call(partial(_as_declared, op, function), {", ".join(function.takes): function.phrase})
    for op, operation in OPERATIONS.items()
    if (function := operation.function)
}
"""What rules can call. Those above choose their operation by their arguments."""
GRAPH_FUNCTIONS = ("reach", "distance", "path", "region", "regions")
"""They take rows, and last the name of a link."""
