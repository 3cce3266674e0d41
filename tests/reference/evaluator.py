"""What an expression or a text means, by docs/language.md. Nothing is checked, or worked out early.

The state is a dict from `Place` to value. A scope is a dict from names, `me` among them, to values.
"""

import ast
import operator
import re
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from tests.reference.boards import grid_rows
from tests.reference.pieces import copies_of, with_pieces


class Row(NamedTuple):
    table: str
    id: str


class Player(NamedTuple):
    seat: int


class Place(NamedTuple):
    owner: Row | Player | None
    name: str


class Count(NamedTuple):
    """One row's count, among the amounts at a place."""

    place: Place
    row: Row


class LeftOutError(Exception):
    """A step names a place that its verb was not given."""


LEFT_OUT = object()


@dataclass
class Amounts:
    counts: dict[Row, int]

    def __bool__(self):
        return any(self.counts.values())

    def __getitem__(self, row):
        return self.counts[row]

    def __iter__(self):
        return iter(self.counts.values())

    def __ge__(self, other):
        return all(n >= other.counts[row] for row, n in self.counts.items())

    def like(self, other):
        """A row, or a list of them, counted."""
        if isinstance(other, Amounts | int):
            return other
        rows = other if isinstance(other, list) else [other]
        return Amounts({row: rows.count(row) for row in self.counts})

    def __add__(self, other):
        return Amounts({row: n + other.counts[row] for row, n in self.counts.items()})

    def __sub__(self, other):
        return Amounts({row: max(n - other.counts[row], 0) for row, n in self.counts.items()})

    def __mul__(self, times):
        return Amounts({row: n * times for row, n in self.counts.items()})


@dataclass
class Text:
    """One that was given to a verb. It is filled in each time that it is used."""

    written: str
    scope: dict[str, Any]


@dataclass
class Effects:
    steps: list[Any]
    scope: dict[str, Any]

    def __bool__(self):
        return bool(self.steps)


class Formula(NamedTuple):
    """Given to a verb, and worked out each time that it is used."""

    read: Any
    written: Any
    scope: dict[str, Any]


def _operate(op, left, right):
    if type(op) not in (ast.In, ast.NotIn):
        right = left.like(right) if isinstance(left, Amounts) else right
        left = right.like(left) if isinstance(right, Amounts) else left
    return _OPERATORS[type(op)](left, right)


def _sum(items):
    first, *others = list(items) or [0]
    return sum(others, first)


def _extreme(function):
    def extreme(first, *others):
        if isinstance(first, Amounts):
            return Amounts({row: function(n, others[0][row]) for row, n in first.counts.items()})
        return function(first, *others)

    return extreme


def read(state, place):
    return state[place.place][place.row] if isinstance(place, Count) else state[place]


def stored(state, place, value):
    if isinstance(place, Count):
        place, value = place.place, Amounts(state[place.place].counts | {place.row: value})
    return state | {place: state[place].like(value) if isinstance(state[place], Amounts) else value}


def _without(items, item):
    return items[: items.index(item)] + items[items.index(item) + 1 :]


def _sorted(items, keys=None):
    pairs = zip(items if keys is None else keys, items, strict=True)
    return [item for _, item in sorted(pairs, key=lambda pair: pair[0])]


def _reach(starts, through, links):
    found, pending = [], list(starts)
    while pending:
        for row in links(pending.pop(0)):
            if row not in starts + found:
                found.append(row)
                pending += [row] * (row in through)
    return found


def _distance(starts, goals, links):
    within, steps = set(starts), 0
    while not within & set(goals):
        further = within.union(*map(links, within))
        if further == within:
            return 1_000_000
        within, steps = further, steps + 1
    return steps


def _region(starts, links):
    unique = list(dict.fromkeys(starts))
    return unique + _reach(unique, _Everything(), links)


class _Everything:
    def __contains__(self, row):
        return True


def _regions(rows, links):
    found = []
    for row in rows:
        if not any(row in region for region in found):
            found.append(_region([row], links))
    return found


def _path(starts, goals, links):
    ways = [[row] for row in dict.fromkeys(starts)]
    for way in ways:
        if way[-1] in goals:
            return way
        for row in links(way[-1]):
            if all(row != other[-1] for other in ways):
                ways.append([*way, row])
    return []


FUNCTIONS = {function.__name__: function for function in (len, any, all, abs)} | {
    "sum": _sum,
    "min": _extreme(min),
    "max": _extreme(max),
    "range": lambda *ends: list(range(*ends)),
    "sorted": _sorted,
    "reversed": lambda items: items[::-1],
    "unique": lambda items: [item for n, item in enumerate(items) if item not in items[:n]],
    "count": list.count,
    "position": list.index,
    "without": _without,
    "first": lambda items: items[0] if items else None,
}
MAP_FUNCTIONS = {f.__name__[1:]: f for f in (_reach, _distance, _path, _region, _regions)}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.Is: operator.eq,
    ast.NotEq: operator.ne,
    ast.IsNot: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_BLANK = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


def declaration(written):
    """A type may be written alone, or with other keys."""
    return written if isinstance(written, dict) else {"type": written}


def capitalised(text):
    return text[:1].upper() + text[1:]


@cache
def _parsed(text):
    tree = ast.parse(re.sub(r"\bfrom\b", "from_", text), mode="eval").body
    for name in ast.walk(tree):
        if isinstance(name, ast.Name) and name.id == "from_":
            name.id = "from"
    return tree


def with_grids(rules):
    for name, table in rules["tables"].items():
        made = grid_rows(name, table["grid"], Row) if "grid" in table else {}
        rules = rules | made | {"tables": {other: {} for other in made} | rules["tables"]}
    return rules


class Evaluator:
    def __init__(self, rules, players):
        rules = with_pieces(with_grids(rules))
        self.rules, self.players = rules, [Player(seat) for seat in range(players)]
        self.tables = {name: [Row(name, row) for row in rules[name]] for name in rules["tables"]}
        self._fixed = {
            **{row.id: row for rows in self.tables.values() for row in rows},
            **{name: Row(name, name) for name in rules.get("settings", {})},
            **self.tables,
            **{"players": self.players, "true": True, "false": False, "none": None},
        }

    def value(self, written, state, scope):
        if isinstance(written, str):
            return self._of(_parsed(written), state, scope)
        if isinstance(written, list):
            return [self.value(item, state, scope) for item in written]
        if isinstance(written, dict):
            counts = {key: self.value(count, state, scope) for key, count in written.items()}
            return self._amounts(self._fixed[next(iter(written))].table, counts)
        return written

    def holds(self, written, state, scope):
        conditions = written if isinstance(written, list) else [written]
        return all(self.value(condition, state, scope) for condition in conditions)

    def place(self, written, state, scope):
        return self._place(_parsed(written), state, scope)

    def _place(self, tree, state, scope):
        if isinstance(tree, ast.Name):
            if scope.get(tree.id) is LEFT_OUT:
                raise LeftOutError
            return scope.get(tree.id, Place(None, tree.id))
        owner = self._of(tree.value, state, scope)
        if not isinstance(owner, Amounts):
            return Place(owner, tree.attr)
        named = isinstance(tree, ast.Attribute)
        row = self._fixed[tree.attr] if named else self._of(tree.slice, state, scope)
        return Count(self._place(tree.value, state, scope), row)

    def nothing_of(self, table):
        return self._amounts(table, {})

    def _amounts(self, table, counts):
        return Amounts({row: counts.get(row.id, 0) for row in self.tables[table]})

    def _of(self, tree, state, scope):
        def of(part):
            return part and self._of(part, state, scope)

        match tree:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self._named(name, state, scope)
            case ast.Attribute(ast.Name(table), key) if table in self.tables:
                return Row(table, key)
            case ast.Attribute(owner, key):
                return self._member(of(owner), key, [], state, scope)
            case ast.Call(ast.Attribute(owner, key), given):
                return self._member(of(owner), key, list(map(of, given)), state, scope)
            case ast.Call(ast.Name(name), given) if name in self.rules["definitions"]:
                return self._defined(name, list(map(of, given)), state, scope.get("me"))
            case ast.Call(ast.Name(name), [*given, link]) if name in MAP_FUNCTIONS:
                lists = (rows if isinstance(rows, list) else [rows] for rows in map(of, given))
                return MAP_FUNCTIONS[name](*lists, partial(self._linked, link.id, state, scope))
            case ast.Call(ast.Name("copies"), [rows]):
                return [row for row in of(rows) for _ in range(copies_of(self.rules, *row))]
            case ast.Call(ast.Name(name), given):
                return FUNCTIONS[name](*map(of, given))
            case ast.UnaryOp(op, operand):
                return _OPERATORS[type(op)](of(operand))
            case ast.BinOp(left, op, right):
                return _operate(op, of(left), of(right))
            case ast.BoolOp(op, parts):
                return (all if isinstance(op, ast.And) else any)(map(of, parts))
            case ast.Compare(left, ops, rights):
                links = zip([left, *rights], ops, rights, strict=False)
                return all(_operate(op, of(x), of(y)) for x, op, y in links)
            case ast.IfExp(test, yes, no):
                return of(yes if of(test) else no)
            case ast.List(items) | ast.Tuple(items):
                return list(map(of, items))
            case ast.Subscript(items, ast.Slice(start, end)):
                return of(items)[of(start) : of(end)]
            case ast.Subscript(items, index):
                return of(items)[of(index)]
            case ast.ListComp(element, clauses) | ast.GeneratorExp(element, clauses):
                scopes = [scope]
                for clause in clauses:
                    scopes = [s for outer in scopes for s in self._passes(clause, state, outer)]
                return [self._of(element, state, inner) for inner in scopes]
        raise NotImplementedError(ast.unparse(tree))

    def _linked(self, link, state, scope, row):
        if link in self.rules["definitions"]:
            return self._defined(link, [row], state, scope.get("me"))
        return self._member(row, link, [], state, scope)

    def _passes(self, clause, state, scope):
        for item in self._of(clause.iter, state, scope):
            inner = scope | {clause.target.id: item}
            if all(self._of(test, state, inner) for test in clause.ifs):
                yield inner

    def _named(self, name, state, scope):
        if isinstance(formula := scope.get(name), Formula):
            return formula.read(formula.written, state, formula.scope | {"me": scope.get("me")})
        if name in scope:
            if (bound := scope[name]) is LEFT_OUT:
                raise LeftOutError
            if isinstance(bound, Text):
                return self.text(bound.written, state, bound.scope)
            return read(state, bound) if isinstance(bound, Place | Count) else bound
        if (None, name) in state:
            return state[None, name]
        if name in self.rules["definitions"]:
            return self._defined(name, [], state, scope.get("me"))
        return self._fixed[name]

    def _defined(self, name, given, state, me):
        definition = self.rules["definitions"][name]
        scope = dict(zip(definition.get("takes", {}), given, strict=True), me=me)
        cases = (
            c["then"] for c in definition.get("unless", []) if self.holds(c["if"], state, scope)
        )
        value = self.value(next(cases, definition["is"]), state, scope)
        for modifier in self.rules.get("modifiers", {}).values():
            if modifier["of"] == name:
                value = self.value(modifier["is"], state, scope | {"value": value})
        return value

    def _member(self, owner, key, given, state, scope):
        if isinstance(owner, Amounts):
            return owner.counts[self._fixed[key]]
        if isinstance(owner, Player) and isinstance(scope.get(key), Formula):
            return self._named(key, state, scope | {"me": owner})
        if (owner, key) in state:
            return state[owner, key]
        if isinstance(owner, Player):
            if key in ("seat", "name"):
                return owner.seat if key == "seat" else self.shown(owner)
            return self._defined(key, given, state, owner)
        if owner.table not in self.tables:
            return self.rules[owner.table][key]
        cells = self._cells(owner)
        column = self.rules["tables"][owner.table].get("columns", {}).get(key)
        if column is None and key not in cells and "copy_of" in cells:
            return self._member(self._fixed[cells["copy_of"]], key, given, state, scope)
        if column is None:
            return cells[key]
        column = declaration(column)
        cell, (*form, last) = cells.get(key, column.get("default")), column["type"].split()
        inner = dict(
            zip(column.get("takes", {}), given, strict=True), this=owner, me=scope.get("me")
        )
        if last == "effects":
            return Effects(cell, inner)
        if form == ["amounts", "of"]:
            return self._amounts(last, cell)
        return self.value(cell, state, inner)

    def _cells(self, row):
        written = self.rules[row.table][row.id]
        name = written.get("name", capitalised(row.id))
        number = self.tables[row.table].index(row) + 1
        return {"name": name, "plural": f"{name}s", "prefix": "", "number": number} | written

    def text(self, written, state, scope):
        def filled(blank):
            if blank[1] is None:
                return blank[0][0]
            expression, *nouns = blank[1].split("|")
            value = self.value(expression, state, scope)
            if not nouns:
                return self.shown(value)
            singular, plural, *_ = *nouns, f"{nouns[0]}s"
            return f"{value} {singular if value == 1 else plural}"

        return _BLANK.sub(filled, written)

    def shown(self, value):
        match value:
            case None:
                return "none"
            case bool():
                return "yes" if value else "no"
            case Row():
                return self._cells(value)["name"]
            case Player(seat):
                return self.rules["players"]["names"][seat]
            case Amounts(counts):
                parts = [self._counted(self._cells(row), n) for row, n in counts.items() if n]
                return self.shown(parts) if parts else "nothing"
            case list():
                *first, last = map(self.shown, value or [None])
                return f"{', '.join(first)} and {last}" if first else last
        return str(value)

    def _counted(self, cells, count):
        if cells["prefix"]:
            return f"{cells['prefix']}{count}"
        return f"{count} {cells['name' if count == 1 else 'plural']}"
