"""Run every way that a secret could have taken a step, and join the ways again.

What would have been heard and seen on each way is held against what was. That is how a seat learns
the secret as far as the ways differ, and no further.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from coloma.compiler.layout import SEATED, Slots
from coloma.engine.knowledge.evaluation import Sight
from coloma.engine.knowledge.script import Script
from coloma.engine.knowledge.symbols import (
    FAILED,
    FAILURES,
    Symbol,
    any_unsure,
    cells_of,
    is_a,
    pile,
)
from coloma.language import steps
from coloma.language.steps import Block, Option
from coloma.language.terms import Term

MOST_LAPS, MOST_SIGNS = 12, 60
_MOST_STEPS = 3_000


class TooManyWaysError(Exception):
    """The ways cannot be followed or joined, so the seat is taken to know which it was."""


class Heard(NamedTuple):
    text: Any
    term: Term
    blanks: list[Any]


class Asked(NamedTuple):
    """Someone else was asked, while the state was this."""

    player: Any
    slots: Any


class Chose(NamedTuple):
    """In secret."""

    quietly: bool


Sign = Heard | Asked | Chose
_Clause = tuple[Any, bool]
"""A condition, and whether it holds."""
Way = tuple[Any, Callable[[Any], Any]]
"""A condition, and what happens then. That is given when it runs, and gives when play goes on."""


class Supposing:
    """It changes the sight, whose truth stays as it was before the step."""

    def __init__(self, script: Script, sight: Sight, seat: int | None) -> None:
        self.script, self.sight, self.belief, self.seat = script, sight, sight.belief, seat
        self.signs: list[tuple[Any, Sign]] = []
        self.conditions: list[Any] = []
        self.used_chance = False
        self._exits: dict[object, list[tuple[Any, dict[int, Any]]]] = {}
        self._steps = 0

    def follow(self, step: steps.Step, signs: Sequence[Sign]) -> bool:
        """Take the step in every way, and say whether who was asked tells them apart.

        A decision has been asked already.
        """
        self.belief.supposing = True
        if isinstance(step, steps.Decision) and not step.automatic:
            self._choose_in_secret(step, True)
        else:
            self._step(step, True)
        self.conditions.append(self._agrees(signs, self._same))
        turns_tell = Asked in map(type, signs) and self._agrees(signs, self._same_turn) is not True
        self.belief.supposing = False
        for condition in self.conditions:
            self.belief.learn(condition)
        return turns_tell

    def succeeds(self, block: Block) -> Any:
        """Whether every requirement in the block is met."""
        self.belief.supposing = True
        self._block(block, True)
        if self.used_chance:
            raise TooManyWaysError
        return self.belief.all_of(self.conditions)

    def _value(self, term: Term) -> Any:
        return self.belief.now(self.script.readers[term](self.sight))

    def _require(self, when: Any, test: Any) -> None:
        self.conditions.append(self.belief.either(when, test, True))

    def _block(self, block: Block, when: Any) -> Any:
        for step in self.script.analysis.kept(block):
            if when is False:
                break
            try:
                when = self._step(step, when)
            except RecursionError:
                raise TooManyWaysError from None
            except FAILURES:
                self._require(when, False)
                return False
        return when

    def _spend(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooManyWaysError

    def _step(self, step: steps.Step, when: Any) -> Any:
        self._spend()
        match step:
            case steps.Set():
                store(self.script, self.sight, step.place, self._value(step.value))
            case steps.Let() if step.renews:
                raise TooManyWaysError
            case steps.Let():
                self.sight.names[step.local] = self.sight.supposed(self.script.readers[step.value])
            case steps.Chance():
                self._require(when, self._pick(step.local, step.items))
            case steps.Require():
                self._require(when, self._value(step.test))
            case steps.Say():
                self._say(step, when)
            case steps.Turn():
                return self._block(step.body, when)
            case steps.If():
                self.sight.rough = False
                ways = self._value(step.test), True
                if self.sight.rough:
                    raise TooManyWaysError
                return self._first(
                    when, [*zip(ways, map(self._running, step.blocks()), strict=True)]
                )
            case steps.ForEach():
                return self._for_each(step, when)
            case steps.Repeat():
                return self._repeat(step, when)
            case steps.Stop():
                if step.loop not in self._exits:
                    raise TooManyWaysError
                self._exits[step.loop].append((when, dict(self.sight.slots)))
                return False
            case steps.Run():
                return self._run(step, when)
            case steps.Decision():
                return self._decide(step, when)
        return when

    def _running(self, block: Block) -> Callable[[Any], Any]:
        return partial(self._block, block)

    def _pick(self, local: Any, items: Term) -> Any:
        self.used_chance = True
        self.sight.names[local], test = self.belief.pick(self._value(items))
        return test

    def _first(self, when: Any, ways: Sequence[Way]) -> Any:
        """Take the first way whose condition holds."""
        belief, before, left = self.belief, self.sight.slots, when
        ends, whole = [], True
        for test, way in ways:
            if (taken := belief.all_of([left, test])) is False:
                continue
            self.sight.slots = dict(before)
            if (going_on := way(taken)) is not False:
                ends.append((test, self.sight.slots, going_on))
            whole = whole and going_on is taken
            left = belief.all_of([left, belief.negated(test)])
        self._require(left, False)
        self._join([(test, slots) for test, slots, _ in ends])
        return when if whole else belief.any_of(going_on for _, _, going_on in ends)

    def _join(self, ends: Sequence[tuple[Any, dict[int, Any]]]) -> None:
        if not ends:
            return
        true, joined = self.sight.true_slots, ends[-1][1]
        for test, slots in reversed(ends[:-1]):
            for slot in joined | slots:
                yes, no = slots.get(slot, true[slot]), joined.get(slot, true[slot])
                lists = [cells for cells in map(cells_of, (yes, no)) if cells is not None]
                if len(lists) == 2 and len(lists[0]) != len(lists[1]):
                    raise TooManyWaysError  # Anyone can count a pile, and so tell the ways apart.
                joined[slot] = yes if yes is no else self.belief.either(test, yes, no)
        self.sight.slots = joined

    def _for_each(self, step: steps.ForEach, when: Any) -> Any:
        belief = self.belief
        place = self.script.shuffled_by(step)
        if place and (mixed := belief.shuffled(self._value(place))) is not None:
            self.used_chance = True
            store(self.script, self.sight, place, mixed)
            return when
        for test, cell in self._rounds(self._value(step.items)):
            self.sight.names[step.local] = cell
            when = self._first(when, [(test, self._running(step.body)), (True, self._running([]))])
        return when

    def _rounds(self, items: Any) -> list[tuple[Any, Any]]:
        """Each item that a list may have, and whether it does."""
        belief = self.belief
        if (cells := belief.in_order(items)) is not None:
            return [(True, cell) for cell in cells]
        if is_a(items, "sieve") and (cells := belief.in_order(items.args[0])) is not None:
            places = (belief.apply("position", items.args[1], cell) for cell in cells)
            return [
                *zip((belief.apply("index", items.args[2], n) for n in places), cells, strict=True)
            ]
        if is_a(items, "kept"):
            cells, tests = (belief.in_order(arg) or () for arg in items.args)
            return [*zip(tests, cells, strict=True)]
        if not (lengths := belief.few_values(length := belief.apply("len", items))):
            raise TooManyWaysError
        every = range(max(lengths - {FAILED}))
        return [(belief.apply(">", length, n), belief.apply("index", items, n)) for n in every]

    def _repeat(self, step: steps.Repeat, when: Any) -> Any:
        outer, exits = self._exits.get(step.loop), list[tuple[Any, dict[int, Any]]]()
        self._exits[step.loop] = exits
        for _ in range(MOST_LAPS + 1):
            if when is False:
                break
            test = self._value(step.test)
            if (leaving := self.belief.all_of([when, self.belief.negated(test)])) is not False:
                exits.append((leaving, dict(self.sight.slots)))
            when = self._block(step.body, self.belief.all_of([when, test]))
        self._require(when, False)
        self._exits[step.loop] = outer or []
        self._join(exits)
        return self.belief.any_of(leaving for leaving, _ in exits)

    def _run(self, step: steps.Run, when: Any) -> Any:
        column, values = step.procedures, [*map(self._value, step.arguments)]

        def run(body: int, when: Any) -> Any:
            outer = self.sight.names
            self.sight.names = outer | dict(zip(column.parameters, values, strict=True))
            try:
                return self._block(column.blocks[body], when)
            finally:
                self.sight.names = outer

        body = self.belief.apply("index", tuple(column.body_of_row), values[0])
        tests = [self.belief.among(body, frozenset([n])) for n in range(len(column.blocks))]
        return self._first(when, [(test, partial(run, n)) for n, test in enumerate(tests)])

    def _say(self, step: steps.Say, when: Any) -> None:
        belief = self.belief
        hears = belief.among(self._value(step.to), frozenset([None, self.seat]))
        for test, term in ((hears, step.text), (belief.negated(hears), step.others_hear)):
            if (heard := belief.all_of([when, test])) is not False:
                text = self._value(term)
                if not is_a(text, "text"):
                    heard = belief.all_of([heard, belief.apply("truth", text)])
                self.signs.append((heard, Heard(text, term, [*map(self._value, term.args)])))

    def _decide(self, step: steps.Decision, when: Any) -> Any:
        if step.picking:
            raise TooManyWaysError
        if step.automatic:
            return self._first(when, self._moves(step))
        if self.script.point_of[step].automatic:
            moves = [move for move in self._moves(step) if move[0] is not False]
            if any_unsure(test for test, _ in moves):
                raise TooManyWaysError
            if len(moves) < 2:
                return self._first(when, moves)
        state = dict(self.sight.slots)
        self.signs.append((when, Asked(self._value(step.player), state)))
        return self._choose_in_secret(step, when)

    def _moves(self, step: steps.Decision) -> list[Way]:
        """Each action that could be on offer, and whether it is."""
        moves: list[Way] = []
        for option in step.options:
            tests, exact = self.script.legality(option)
            self.sight.rough, reader = False, self.script.readers[tests[-1]]
            for picks in self._combinations(option, ()):
                names = [local for local, _ in option.picks]
                test = self.sight.given(names, picks, partial(Sight.supposed, reader=reader))
                moves.append((test is not FAILED and test, partial(self._take, option, picks)))
            if not exact or self.sight.rough:
                raise TooManyWaysError
        return moves

    def _combinations(self, option: Option, picks: tuple[Any, ...]) -> list[tuple[Any, ...]]:
        if len(picks) == len(option.picks):
            return [picks]
        names = [local for local, _ in option.picks[: len(picks)]]
        items = self.sight.given(names, picks, self.script.readers[option.picks[len(picks)][1]])
        if (cells := self.belief.in_order(items)) is None:
            raise TooManyWaysError
        further = (self._combinations(option, (*picks, cell)) for cell in dict.fromkeys(cells))
        return [*itertools.chain.from_iterable(further)]

    def _take(self, option: Option, picks: tuple[Any, ...], when: Any) -> Any:
        self.sight.names.update(zip((local for local, _ in option.picks), picks, strict=True))
        return self._block(option.body, when)

    def _choose_in_secret(self, step: steps.Decision, when: Any) -> Any:
        def take(option: Option, when: Any) -> Any:
            self.signs.append((when, Chose(option.quiet)))
            for local, items in option.picks:
                self._require(when, self._pick(local, items))
            self._require(when, self.sight.supposed(self.script.readers[option.where]))
            return self._block(option.body, when)

        self.used_chance, options = True, [option for option in step.options if option.secret]
        which = self.belief.draw(range(len(options))) if options else None
        ways = [
            (self.belief.among(which, frozenset([number])), partial(take, option))
            for number, option in enumerate(options)
        ]
        return self._first(when, ways)

    def _agrees(self, signs: Sequence[Sign], compare: Callable[[Sign, Sign], Any]) -> Any:
        """Whether the signs that would have been given are just those that were."""
        belief, signs = self.belief, self._countable(signs)
        supposed = [s for s in self.signs if s[0] is not False and not _is_silent(s[1])]
        if len(supposed) > 4 * MOST_SIGNS:
            raise TooManyWaysError

        later = [frozenset[Any]()]
        for when, _ in reversed(supposed):
            later.insert(0, later[0] | {test for test, _ in _clauses(when)})

        def onward(mine: int, real: int, taken: frozenset[_Clause]) -> Any:
            return from_here(mine + 1, real, frozenset(c for c in taken if c[0] in later[mine + 1]))

        @cache
        def from_here(mine: int, real: int, taken: frozenset[_Clause]) -> Any:
            """`taken` is what the ways so far have settled of the conditions still to come."""
            if len(supposed) - mine < len(signs) - real or mine == len(supposed):
                return real == len(signs)
            self._spend()
            when, sign = supposed[mine]
            needs = [clause for clause in _clauses(when) if clause not in taken]
            if any((test, not holds) in taken for test, holds in needs):
                return onward(mine, real, taken)
            ways = [(real, real + 1)] * (real < len(signs))
            ways += [(real - 1, real)] * (real > 0 and isinstance(sign, Asked))
            found = belief.any_of(
                belief.all_of([same, onward(mine, after, taken.union(needs))])
                for place, after in ways
                if (same := compare(sign, signs[place])) is not False
            )
            for number, (test, holds) in reversed([*enumerate(needs)]):
                unsaid = onward(mine, real, taken.union(needs[:number], [(test, not holds)]))
                found = belief.either(test, *((found, unsaid) if holds else (unsaid, found)))
            return found

        return from_here(0, 0, frozenset())

    def _countable(self, signs: Sequence[Sign]) -> list[Sign]:
        """Nobody can count a player's secret moves if nothing is said and nothing changes."""

        def look(sign: Sign) -> object:
            if not isinstance(sign, Asked):
                return object()
            return sign.player, self.script.secrets.masked(sign.slots, self.seat)[SEATED:]

        given = (sign for sign in signs if not _is_silent(sign))
        return [next(alike) for _, alike in itertools.groupby(given, look)]

    def _same_turn(self, supposed: Sign, real: Sign) -> Any:
        if isinstance(supposed, Asked) and isinstance(real, Asked):
            return self.belief.apply("==", supposed.player, real.player)
        return type(supposed) is type(real)

    def _same(self, supposed: Sign, real: Sign) -> Any:
        equal = partial(self.belief.apply, "==")
        if isinstance(supposed, Heard) and isinstance(real, Heard):
            if is_a(supposed.text, "text"):
                if real.term.op == "text" and real.term.data == supposed.term.data:
                    return self.belief.all_of(map(equal, supposed.blanks, real.blanks))
                words = supposed.term.data if supposed.term.op == "text" else ()
                if any(isinstance(part, str) and part not in real.text for part in words):
                    return False
            return equal(supposed.text, real.text)
        if isinstance(supposed, Asked) and isinstance(real, Asked):
            looks = self._looks_like(supposed.slots, real.slots)
            return self.belief.all_of([equal(supposed.player, real.player), *looks])
        return type(supposed) is type(real) and supposed == real

    def _looks_like(self, slots: dict[int, Any], real: Slots) -> list[Any]:
        belief, before = self.belief, self.sight.true_slots
        unseen, tests = self.script.secrets.unseen(real, self.seat), []
        for slot in range(SEATED + 1, len(real)):
            if (value := slots.get(slot, before[slot])) is real[slot]:
                continue
            if slot not in unseen or real[slot] is None:
                tests.append(belief.apply("==", value, real[slot]))
            elif isinstance(real[slot], tuple):
                tests.append(belief.apply("==", belief.apply("len", value), len(real[slot])))
            elif unseen[slot].variable.type.optional:
                tests.append(belief.apply("!=", value, None))
        return tests


def _clauses(when: Any) -> list[_Clause]:
    if is_a(when, "and"):
        return [clause for part in when.args for clause in _clauses(part)]
    return [] if when is True else [(when.args[0], False) if is_a(when, "not") else (when, True)]


def _is_silent(sign: Sign) -> bool:
    return isinstance(sign, Chose) and sign.quietly


def store(script: Script, sight: Sight, place: Term, value: Any) -> None:
    """Cover the place with the value. If it is not sure whose the place is, cover each."""
    first = script.layout.first[place.data]
    owner = script.readers[place.args[0]](sight) if place.args else 0
    if not isinstance(owner := sight.belief.now(owner), Symbol):
        sight.slots[first + owner] = value
        return
    for number in script.readers.owners(place.data, sight):
        if (test := sight.belief.among(owner, frozenset([number]))) is not False:
            sight.slots[first + number] = sight.belief.either(
                test, value, sight.slot(first + number)
            )


def spelt_out(sight: Sight, items: Any, length: int) -> Any:
    """A list whose length has been seen, as so many cells."""
    if cells_of(items) is not None or is_a(items, "marks"):
        return items
    if cells_of(simpler := sight.belief.with_length(items, length)) is not None:
        return simpler
    return pile(sight.belief.apply("index", items, place) for place in range(length))
