"""Numbers that describe a position, derived from the declared state and the game's definitions.

Each is written in the rule language, so both back ends can work it out. A few random games show
which of them fail, never change, or say the same as another.
"""

from __future__ import annotations

import contextlib
import itertools
import math
from array import array
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from coloma.document.errors import Location, RulesError
from coloma.document.nodes import Node
from coloma.engine import Dice, Game, Values, engine_of, seeded, values_of
from coloma.language import terms
from coloma.language.tables import type_node
from coloma.language.terms import Local, Term
from coloma.language.types import NUMBER, PLAYER, Type, list_of, row_of
from coloma.language.variables import GAME, PLAYERS, Variable

_PROBED_GAMES, _MOMENTS_OF_A_GAME, _LONGEST_PROBE = 6, 14, 3_000
_FEW_ROWS, _MOST_ROWS, _FEW_KINDS = 32, 128, 12
"""Rows are told apart in a table of few, and in a larger one if the game has little else."""
_MOST_OWN, _MOST_TURN, _MOST_CLOCK, _MOST_OFFERS = 320, 120, 60, 160
_DEAREST, _DEAREST_OF_A_ROW = 600, 300
"""In rough steps. A feature that takes more would slow learning down by more than it helps."""
_WHOLE_SHARE = 6
_NOWHERE = Location("<expert>")


class Probe(NamedTuple):
    games: list[list[Values]]
    """Moments of each random game, in order."""
    moves: int
    """The length of the longest."""


class _Group(NamedTuple):
    """Features that may use `held`, a list that is worked out once for them all."""

    features: list[Term]
    held: tuple[Local, Term] | None = None


class _Holding(NamedTuple):
    """Rows that are a player's, or the game's."""

    rows: str
    table: str
    share: str = "1"
    """How much of the row `r_` is held."""
    stacks: bool = False
    """Whether the first copy of a row may count for more than the next."""


class Features:
    """`like` those of a game that differs only in numbers, or else it raises `LookupError`."""

    def __init__(self, game: Game, players: int, like: Features | None = None) -> None:
        self._engine = engine = engine_of(game)
        self._rules, self._words, self.players = engine.rules, engine.words, players
        self.probe: Probe = like.probe if like else probe(game, players)
        self._like = like
        self.findings: list[list[Any]] = []
        """What the probe showed, in the order in which it was asked."""
        self._moments = [values for moments in self.probe.games for values in moments]
        self._definitions = self._rules.document.section("definitions")
        plain = {
            n: self._checked(n) for n, node in self._definitions.items() if "takes" not in node
        }
        self._plain = {
            n: term for n, term in plain.items() if term and self._is_usable(term, _DEAREST)
        }
        self._attributes: dict[str, list[str]] = {}
        self._seen: set[tuple[Any, ...]] = set()
        result = self._rules.result
        score = result.score if self._values(result.score) else terms.ZERO
        own, turn = [_Group([score])], []
        self._seen.add(tuple(self._values(score)))
        own += self._numbers([f"me.{v.name}" for v in self._state(PLAYERS)], bends=True)
        own += self._numbers(self._plain_definitions(mine=True))
        own += [_Group([_as_number(result.can_win)])] * bool(self._values(result.can_win))
        lasting, passing = self._own_holdings()
        own += self._holdings(lasting)
        shared = self._numbers([v.name for v in self._state(GAME)], bends=True)
        turn += self._holdings(passing)
        if players == 1 or result.cooperative:
            shared += self._numbers([*self._plain_definitions(mine=False), *self._row_numbers()])
            own += [_Group([terms.const(1, NUMBER)]), *shared, *self._holdings(self._common())]
        else:
            # What all share cancels out between rivals, unless it belongs to whoever is acting.
            turn += [self._unsteady(group) for group in shared]
            turn += self._holdings([h for h in self._common() if self._empties(h.rows)])
        self.own, self.own_count = _joined(own, _MOST_OWN)
        """Of `me`, starting with the score. Rivals' count against a player."""
        self.turn, self.turn_count = _joined(turn, _MOST_TURN)
        """They count only for the player who is acting."""
        self.clock, self.clock_count = _joined([_Group(self._steady_numbers())], _MOST_CLOCK)
        """They only ever rise or only fall, so they tell how far the game has come."""
        self.offers, self.width = self._offers(self.own_count + self.turn_count)
        """For each action, two columns that say that it is on offer: its kind's, and its own."""
        self.shape = self.own_count, self.turn_count, self.width, self.clock_count
        if like and (like.shape, len(like.findings)) != (self.shape, len(self.findings)):
            raise LookupError("The games differ in more than numbers.")

    def _state(self, owner: str) -> list[Variable]:
        """All but what is hidden from everyone or from its owner, which only a guess could tell."""
        found = self._words.variables.get(owner, {}).values()
        return [v for v in found if v.seen_by not in ("nobody", "others")]

    def _checked(self, text: str, **names: Term) -> Term | None:
        with contextlib.suppress(RulesError):
            return self._rules.expression(Node(text, _NOWHERE), names=names)
        return None

    def _values(self, term: Term | None) -> list[Any]:
        """At each moment of the probe, with one seat after another as `me`. Empty if it fails."""
        return self._asked(term, itertools.cycle(range(self.players)))

    def _asked(self, term: Term | None, seats: Iterator[int]) -> list[Any]:
        found = self._like.findings[len(self.findings)] if self._like else []
        with contextlib.suppress(RulesError):
            if term and not self._like:
                ask = self._engine.function(term)
                found = [ask(values, next(seats), False, 0, None) for values in self._moments]
        self.findings.append(found)
        return found

    def _is_news(self, term: Term | None) -> bool:
        values = tuple(self._values(term))
        is_news = len(set(values)) > 1 and values not in self._seen
        self._seen.add(values)
        return is_news

    def _numbers(self, texts: Sequence[str], bends: bool = False) -> list[_Group]:
        """What is a number in each. With `bends`, the first few of a thing may count for more."""
        found: list[Term] = []
        for term in filter(None, map(self._checked, texts)):
            if term.type.kind == "amounts":
                rows = self._words.tables[term.type.table].rows[:_FEW_ROWS]
                parts = [terms.amount(term, row) for row in rows]
            elif term.type.kind == "list":
                parts = [terms.make("len", NUMBER, term)]
            elif term.type == PLAYER:
                parts = list(filter(None, [self._checked("1 if x_ == me else 0", x_=term)]))
            else:
                parts = [_as_number(term)] if term.type.kind != "text" else []
            for part in parts:
                # Random play may never gain what good play does, so state always counts.
                is_state = bends and term.type.kind in ("number", "amounts", "flag")
                if self._is_news(part) or (is_state and len(set(self._values(part))) == 1):
                    found += [part, *(self._bends(part) if bends else ())]
        return [_Group(found)]

    def _bends(self, number: Term) -> list[Term]:
        highest = max(self._values(number))
        steps = [1, 2, 4] if highest < 12 else [2, highest // 5 + 1, highest // 2]
        return [_at_most(number, step) for step in steps if step < highest]

    def _plain_definitions(self, mine: bool) -> list[str]:
        """Those that take nothing: about `me`, or else about the game."""
        return [name for name, term in self._plain.items() if bool(term.names) == mine]

    def _is_usable(self, term: Term, dearest: int) -> bool:
        secret = {v.key for v in self._rules.variables if v.hidden and v.owner != PLAYERS}
        return not term.reads & secret and _cost(term) <= dearest

    def _own_holdings(self) -> tuple[list[_Holding], list[_Holding]]:
        """Those that last, and those that say only what the player can do this turn."""
        lasting, passing, piles = [], [], dict[str, list[Variable]]()
        for variable in self._words.variables[PLAYERS].values():
            if variable.type.kind == "row" and variable in self._state(PLAYERS):
                one = f"[r_ for r_ in [me.{variable.name}] if r_ != none]"
                lasting.append(_Holding(one, variable.type.table))
            elif (item := variable.type.item) and item.table:
                piles.setdefault(item.table, []).append(variable)
        for table, lists in piles.items():
            everything = " + ".join(f"me.{variable.name}" for variable in lists)
            has_deck = any(variable.seen_by == "nobody" for variable in lists)
            contents = self._values(self._checked(f"sorted({everything})"))
            pools = len(lists) > 1 and has_deck and len(set(contents)) > 1
            lasting[:0] = [_Holding(everything, table, stacks=True)] * pools
            for variable in (v for v in lists if v in self._state(PLAYERS)):
                holding = _Holding(f"me.{variable.name}", table)
                # In a deck that goes round, which pile a card is in is mostly luck.
                goes_round = pools and self._empties(holding.rows)
                if not (goes_round or (has_deck and variable.hidden)):
                    lasting.append(holding)
                elif variable.hidden:
                    passing.append(holding)
        for table in self._words.tables:
            for variable in self._state(table) if table not in (GAME, PLAYERS) else ():
                at = f"r_.{variable.name}"
                if variable.type == PLAYER:
                    lasting.append(_Holding(f"[r_ for r_ in {table} if {at} == me]", table))
                elif variable.type == list_of(PLAYER):
                    share = f"({_WHOLE_SHARE} * count({at}, me) // len({at}))"
                    lasting.append(_Holding(f"[r_ for r_ in {table} if me in {at}]", table, share))
        return lasting, passing

    def _common(self) -> list[_Holding]:
        found = []
        for variable in self._state(GAME):
            if table := (variable.type.item or variable.type).table:
                one = f"[r_ for r_ in [{variable.name}] if r_ != none]"
                found.append(_Holding(variable.name if variable.type.item else one, table))
        return found

    def _empties(self, rows: str) -> bool:
        """Whether a list is often empty again."""
        games = self._courses(self._checked(f"len({rows})"))
        emptied = sum(a > 0 == b for game in games for a, b in itertools.pairwise(game))
        return emptied >= len(games) > 0

    def _holdings(self, holdings: Sequence[_Holding]) -> list[_Group]:
        sizes = [len(self._words.tables[holding.table].ids) for holding in holdings]
        most_rows = _MOST_ROWS if sum(sizes) <= _MOST_OWN - 100 else _FEW_ROWS
        groups = []
        for holding in holdings:
            rows = self._checked(holding.rows)
            if rows and (values := self._values(rows)):
                is_copy = len(set(values)) > 1 and tuple(values) in self._seen
                self._seen.add(tuple(values))
                groups += [] if is_copy else [self._holding(holding, rows, most_rows)]
        return groups

    def _holding(self, holding: _Holding, rows: Term, most_rows: int) -> _Group:
        table, local = self._words.tables[holding.table], Local("held", rows.type)
        held, share, found = terms.name(local), holding.share, list[Term | None]()
        sums = [f"sum({share} for r_ in h_)", *["len(h_)"] * (share != "1")]
        for attribute in self._attributes_of(table.name):
            sums.append(f"sum({share} * {attribute} for r_ in h_)")
            if holding.stacks:
                sums.append(f"8 * sum({attribute} for r_ in h_) // max(len(h_), 1)")
        for text in sums:
            term = self._checked(text, h_=held)
            if term and self._is_news(terms.substitute(term, local, rows)):
                found.append(term)
        for row in table.rows if len(table.ids) <= most_rows else ():
            names = {"h_": held, "r_": terms.const(row, row_of(table.name))}
            copies = "count(h_, r_)" if share == "1" else f"{share} if r_ in h_ else 0"
            found.append(term := self._checked(copies, **names))
            if term and holding.stacks and len(table.ids) <= _FEW_ROWS:
                found += [_at_most(term, 1), _at_most(term, 2)]
        return _Group(list(filter(None, found)), (local, rows))

    def _attributes_of(self, name: str) -> list[str]:
        """Numbers that say what kind of row `r_` is."""
        if name not in self._attributes:
            table, row = self._words.tables[name], terms.name(Local("row", row_of(name)))
            facts = [f"r_.{column}" for column in table.columns]
            facts += [f"r_.{variable.name}" for variable in self._state(name)]
            for definition, node in self._definitions.items():
                takes = [type_node(one).value for one in node.section("takes").values()]
                facts += [f"{definition}(r_)"] * (takes == [f"one of {name}"])
            marks = [v.name for v in self._state(GAME)] + self._plain_definitions(mine=False)
            marked = [m for m in marks if (t := self._checked(m)) and t.type == row.type]
            facts += [f"(r_ == {mark})" for mark in marked]
            self._attributes[name] = [
                attribute
                for fact in facts
                if (term := self._checked(fact, r_=row))
                and self._is_usable(term, _DEAREST_OF_A_ROW)
                for attribute in self._as_numbers(fact, term.type)
            ]
        return self._attributes[name]

    def _as_numbers(self, fact: str, type_: Type) -> Iterator[str]:
        table = self._words.tables.get(type_.table)
        kinds = table.rows if table and len(table.ids) <= _FEW_KINDS else ()
        if type_ == NUMBER:
            yield fact
        elif type_.kind == "list":
            yield f"len({fact})"
        elif type_.kind == "amounts":
            yield f"sum({fact})"
        elif type_.kind in ("flag", "effects", "row", "player"):
            yield f"(1 if {fact} else 0)"
        if type_ == PLAYER:
            yield f"(1 if {fact} == me else 0)"
        if type_.kind == "row":
            yield from (f"(1 if {fact} == {type_.table}[{kind}] else 0)" for kind in kinds)

    def _row_numbers(self) -> Iterator[str]:
        for name, table in self._words.tables.items():
            for variable in self._state(name) if name not in (GAME, PLAYERS) else ():
                fact = f"r_.{variable.name}"
                number = next(self._as_numbers(fact, variable.type))
                yield f"sum({number} for r_ in {name})"
                if variable.type == NUMBER and len(table.ids) <= _FEW_ROWS:
                    yield from (f"{name}[{row}].{variable.name}" for row in table.rows)

    def _courses(self, term: Term | None) -> list[list[Any]]:
        """Its values for the first seat, through each game of the probe."""
        values = iter(found := self._asked(term, itertools.repeat(0)))
        return [[next(values) for _ in game] for game in self.probe.games if found]

    def _is_steady(self, term: Term) -> bool:
        # The first moment may come before the game is set up.
        games = [game[1:] for game in self._courses(term)]
        steps = {b > a for game in games for a, b in itertools.pairwise(game) if a != b}
        return bool(games) and len(steps) < 2 and not term.names

    def _unsteady(self, group: _Group) -> _Group:
        return _Group([term for term in group.features if not self._is_steady(term)])

    def _steady_numbers(self) -> list[Term]:
        def sizes(owner: str, prefix: str) -> list[str]:
            found = self._words.variables[owner].values()
            lists = [f"len({prefix}{v.name})" for v in found if v.type.kind == "list"]
            return lists + [prefix + v.name for v in self._state(owner) if v.type == NUMBER]

        of_players = [f"sum({size} for p_ in players)" for size in sizes(PLAYERS, "p_.")]
        found: list[Term] = []
        for texts in ([*sizes(GAME, ""), *self._row_numbers()], of_players):
            found += filter(self._is_steady, filter(None, map(self._checked, texts)))
            # What players have is also what they choose, so it is the clock of last resort.
            if any(len(set(self._values(term))) > 4 for term in found):
                break
        return found

    def _offers(self, first: int) -> tuple[array[int], int]:
        kinds = list(self._rules.action_kinds)
        offers = array("q", [-1]) * (2 * max(self._rules.action_count, 1))
        width = first + min(len(kinds), _MOST_OFFERS)
        for number, kind in sorted(enumerate(kinds), key=lambda pair: not pair[1].name):
            column, size = first + number % _MOST_OFFERS, math.prod(kind.sizes)
            is_told_apart = kind.name and 1 < size <= min(_FEW_ROWS, first + _MOST_OFFERS - width)
            for index in range(kind.first_index, kind.first_index + size):
                offers[2 * index] = column
                if size <= _FEW_ROWS:
                    offers[2 * index + 1] = width if is_told_apart else column
                    width += bool(is_told_apart)
        return offers, width


def probe(game: Game, players: int) -> Probe:
    games, longest = [], 1
    for number in range(_PROBED_GAMES):
        luck, moments = Dice(seeded(number, "probe")), list[Values]()
        with contextlib.suppress(RulesError):
            state = game.new(players, number)
            while not state.over and len(moments) < _LONGEST_PROBE:
                moments.append(values_of(state))
                state.apply(luck.pick(state.legal_actions()))
        places = luck.drawn(range(len(moments)), _MOMENTS_OF_A_GAME)
        games.append([moments[place] for place in sorted(places)])
        longest = max(longest, len(moments))
    return Probe(games, longest)


def _as_number(term: Term) -> Term:
    one = terms.const(1, NUMBER)
    return (
        term
        if term.type == NUMBER
        else terms.make("if", NUMBER, terms.truth(term), one, terms.ZERO)
    )


def _at_most(number: Term, most: int) -> Term:
    return terms.make("least", NUMBER, number, terms.const(most, NUMBER))


def _cost(term: Term) -> float:
    if term.op in ("reach", "distance", "region", "regions", "path", "can"):
        return math.inf
    if term.op == "formula":
        return math.inf if getattr(term.data, "recursive", False) else 20
    if term.op in terms.LOOPS:
        items, *body = term.args
        length = len(items.data) if items.constant else 5
        return _cost(items) + length * sum(map(_cost, body))
    return 1 + sum(map(_cost, term.args))


def _joined(groups: Sequence[_Group], most: int) -> tuple[Term, int]:
    """One list of them all, and its length."""
    numbers, count = list_of(NUMBER), 0
    whole = terms.const((), numbers)
    for features, held in groups:
        if not (features := features[: most - count]):
            continue
        part = Term("list", numbers, tuple(features))
        if held:  # A loop over a list of one gives it a name.
            once = Term("list", list_of(held[1].type), (held[1],))
            part = Term("flatten", numbers, (once, terms.TRUE, part), held[0])
        whole, count = (
            Term("join", numbers, (whole, part)) if count else part,
            count + len(features),
        )
    return whole, count
