"""Go through a game's steps as they really went, keeping apart what one seat could not tell.

The compiled rules say which move or outcome came next. Chance and others' secret picks become
unknowns, and whatever the seat sees, hears or is offered is learnt. The truth is used for nothing
else, so two games that look the same to the seat leave it with the same belief.
"""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from coloma.compiler.layout import NOTES, SEATED, notes_in
from coloma.document.errors import Fault
from coloma.engine.actions import Action
from coloma.engine.knowledge.belief import Belief
from coloma.engine.knowledge.evaluation import Sight
from coloma.engine.knowledge.lists import in_rising_order
from coloma.engine.knowledge.observer import Observer
from coloma.engine.knowledge.script import Script
from coloma.engine.knowledge.supposing import (
    MOST_LAPS,
    MOST_SIGNS,
    Asked,
    Chose,
    Heard,
    Sign,
    Supposing,
    TooManyWaysError,
    spelt_out,
    store,
)
from coloma.engine.knowledge.symbols import (
    FAILED,
    FAILURES,
    LostTrackError,
    Pile,
    Symbol,
    any_unsure,
    attempt,
    cells_of,
    is_a,
    less,
    pile,
)
from coloma.engine.machine import START, Pause
from coloma.language import steps
from coloma.language.steps import Block, Option
from coloma.language.terms import Term

Manner = Literal["quick", "careful", "wary"]
_MISSING: Any = object()
_TURN_TELLS = (
    "A secret decides whether a player is asked here, so the others learn it from whose turn it"
    " is. Ask in secret either way, and ignore the answer where it does not count."
)


class _Fork(NamedTuple):
    """A step whose way may depend on a secret.

    The real way is followed as if the seat knew it. At its end, all ways are supposed instead.
    """

    step: steps.Step
    before: Sight
    first_sign: int
    era: int
    pins: int
    murky: frozenset[int]
    laps: int


class _Pinned(NamedTuple):
    """Names what decided the way of a step, for as long as a wary follower is unsure of it."""

    step: steps.Step


class _Return(NamedTuple):
    """A row's effects are running. `names` are those of an outer run of the same column."""

    column: steps.Procedures
    names: dict[Any, Any]


Stack = tuple[Block, int, Any, Any] | None
"""A block, the next step in it, what to do at its end, and the stack below."""


class Follower(Observer):
    """It stands at a decision or at the end. Only a fresh `copy` is ever moved on.

    A `quick` one takes a short cut that a `careful` one does not: see `Pools.careful`.
    A `wary` one never takes the seat to know which way a secret took a step. Its belief may allow
    too much, and so is no use for samples, but all that it is sure of may be shown to the seat.
    """

    def __init__(self, script: Script, players: int, seat: int | None, manner: Manner) -> None:
        start = script.layout.start(players, 0)
        super().__init__(script, Sight(start[:], {}, Belief(careful=manner != "quick")), seat)
        self.wary = manner == "wary"
        self.pins = 0
        """How many ways the seat is taken to know, because the others could not be followed."""
        self.murky: frozenset[int] = frozenset()
        """If wary: the slots that were written on such ways."""
        self._stack: Stack = script.analysis.kept(script.rules.play), 0, None, None
        self._unasked: tuple[tuple[Any, ...], ...] = ()
        self._signs: tuple[Sign, ...] | None = None
        self._era = self._laps = 0
        self._written_unseen: frozenset[str] = frozenset()
        """By loops of quiet secret moves, of which others cannot even tell whether they ended."""
        self._arrived, self._log = False, ""
        self._advance(start, START, "", None)

    def copy(self) -> Follower:
        twin = copy.copy(self)
        twin.look_with(self.sight.copy())
        twin.pause = self.pause[0][:], *self.pause[1:]
        return twin

    def move_to(self, pause: Pause, names: dict[Any, Any], seat: int | None) -> None:
        """Go on for a seat in a sample that was dealt from this belief, or from a closer one."""
        self.pause = pause[0][:], *pause[1:]
        self.sight.true_slots[:] = pause[0]
        self.sight.true_names.update(names)
        if seat != self.seat:
            self.seat, self._arrived = seat, False
            self._forget_signs()

    def follow(self, log: str) -> None:
        self._log = log
        while self._stack:
            block, place, ending, below = self._stack
            if place == len(block):
                self._stack = below
                if ending is not None:
                    self._end(ending)
                continue
            step = block[place]
            if type(step) is steps.Decision and not (step.automatic or self._is_forced()):
                self._arrive(step)
                if len(self.pause[4]) >= len(log):
                    break
            self._stack = block, place + 1, ending, below
            if take := self._STEPS.get(type(step)):
                take(self, step)
        else:
            self._arrive(None)
        true_names, needed = self.sight.true_names, self._needed()
        for name in true_names.keys() - needed:
            del true_names[name]

    def showable(self) -> set[int]:
        """The unseen slots of which the seat may be shown what it is taken to know.

        How far an unfinished way has come may be a secret, and so may all that it writes.
        """
        forks = [e for e in self._endings() if type(e) is _Fork and e.era == self._era]
        written = {key for fork in forks for key in self.script.analysis.facts(fork.step).writes}
        written |= self._written_unseen | self.script.scripted
        unseen = self.script.secrets.unseen(self.pause[0], self.seat).values()
        return {spot.slot for spot in unseen if spot.variable.key not in written} - self.murky

    # The real game, which runs one pause ahead.

    def _advance(self, *going_on: Any) -> None:
        self.pause = self.script.machine.run(*going_on, stepwise=True)  # type: ignore[misc]
        if (slots := self.pause[0])[NOTES]:
            self._unasked, slots[NOTES] = (*self._unasked, *notes_in(slots)), None

    def _next(self, step: steps.Step) -> Any:
        slots, at, offered, _, log = self.pause
        if self.script.machine.points[at[0]].step is not step or len(log) >= len(self._log):
            raise LostTrackError
        picked = offered[ord(code := self._log[len(log)])]
        self._advance(slots, at, log + code, picked if type(picked) is Action else (picked,))
        return picked

    def _is_forced(self) -> bool:
        _, at, offered, *_ = self.pause
        return len(offered) == 1 and self.script.machine.points[at[0]].automatic

    # Steps.

    def _enter(self, block: Block, ending: Any = None) -> None:
        if block or ending is not None:
            self._stack = self.script.analysis.kept(block), 0, ending, self._stack

    def _set(self, step: steps.Set) -> None:
        value = self.readers[step.value](self.sight)
        truth = self.truth(step.value) if isinstance(value, Symbol) else value
        self._store(step.place, value, truth)

    def _store(self, place: Term, value: Any, truth: Any) -> None:
        sight, slot = self.sight, self.script.layout.first[place.data]
        owner = self.readers[place.args[0]](sight) if place.args else 0
        if isinstance(owner, Symbol) or isinstance(value, Symbol):
            before, slot = (
                dict(sight.slots),
                slot + (self.truth(place.args[0]) if place.args else 0),
            )
            store(self.script, sight, place, value)
            self.written |= {n for n, held in sight.slots.items() if before.get(n) is not held}
            sight.belief.changed = True
        else:
            sight.slots.pop(slot := slot + owner, None)
        sight.true_slots[slot] = truth
        if self.wary and self.pins and any(type(key) is _Pinned for key in sight.names):
            self.murky |= {slot}

    def _let(self, step: steps.Let) -> None:
        picking = self.script.pickings.get(step.local)
        try:
            if picking and is_a(marks := self.value(picking.marks), "marks"):
                order, made, _ = marks.args
                value = self.sight.belief.arranged(order.cells[:made], in_rising_order)
            else:
                value = self.readers[step.value](self.sight)
        except FAILURES:  # Only narration needs it, which ordinary play leaves out.
            value = FAILED
        truth = attempt(self.truth, step.value) if isinstance(value, Symbol) else value
        self.name(step.local, value, truth)

    def _chance(self, step: steps.Chance) -> None:
        outcomes, outcome = self.pause[2], self._next(step)
        assert self._stack
        if self.script.is_open_roll(step, self._stack[0]) and not self._may_be_unsure(step.items):
            self.name(step.local, outcome, outcome)
            self.sight.belief.lessons += len(set(outcomes)) > 1
        else:
            self._pick_unseen(step.local, step.items, outcome)

    def _pick_unseen(self, local: Any, items: Term, truth: Any) -> None:
        value, test = self.sight.belief.pick(self.value(items))
        self.name(local, value, truth)
        self.sight.belief.learn(test)

    def _require(self, step: steps.Require) -> None:
        self.sight.belief.learn(self.value(step.test))

    def _turn(self, step: steps.Turn) -> None:
        self._enter(step.body)

    def _if(self, step: steps.If) -> None:
        self.sight.rough = False
        holds = self.value(step.test)
        if self.sight.rough and holds is not False:
            arguments = [*map(self.truth, step.test.args)]
            column, slots = step.test.data.procedures, self.sight.true_slots
            if possible := self.script.is_possible(column, slots, arguments):
                self._pin(step, holds, True)
            holds = possible
        elif isinstance(holds, Symbol):
            self._fork(step)
            holds = self._pin(step, holds, self.truth(step.test))
        self._enter(step.then if holds else step.otherwise)

    def _for_each(self, step: steps.ForEach) -> None:
        belief = self.sight.belief
        place = self.script.shuffled_by(step)
        if place and (mixed := belief.shuffled(self.value(place))) is not None:
            chance = next(inner for inner in step.body if isinstance(inner, steps.Chance))
            order = list(self.truth(place))
            for _ in range(len(order)):
                order.remove(piece := self._next(chance))
                order.append(piece)
            self._store(place, mixed, tuple(order))
            return
        truth = items = self.value(step.items)
        if isinstance(items, Symbol):
            truth = self.truth(step.items)
            if self._move_at_once(step, items, truth):
                return
            if isinstance(length := belief.apply("len", items), Symbol):
                self._fork(step)
                self._pin(step, length, len(truth))
            items = pile(belief.in_order(spelt_out(self.sight, items, len(truth))) or ())
        self.name(step, items, truth)
        self._next_item(step)

    def _move_at_once(self, step: steps.ForEach, items: Any, truth: tuple[Any, ...]) -> bool:
        """One by one, the pieces of a list whose order is unsure could not be followed."""
        belief, stores = self.sight.belief, self.script.moved_by(step)
        places = {(s.place.data, *map(self.value, s.place.args)) for s in stores}
        if type(items) is not Pile or not stores or len(places) < len(stores):
            return False
        for one in stores:
            value, true = self.value(one.place), self.truth(one.place)
            if one.value.op == "join":
                value, true = belief.apply("join", value, items), true + truth
            else:
                for cell in items.cells:
                    value = belief.apply("without", value, cell)
                true = tuple(less(true, truth))
            self._store(one.place, value, true)
        return True

    def _next_item(self, step: steps.ForEach) -> None:
        if truth := self.sight.true_names[step]:
            items = self.sight.names.get(step)
            cells = truth if items is None else self.sight.belief.in_order(items) or truth
            self.name(step.local, cells[0], truth[0])
            self.name(step, truth[1:] if items is None else pile(cells[1:]), truth[1:])
            self._enter(step.body, step)

    def _repeat(self, step: steps.Repeat) -> None:
        if self.script.asks_nobody(step):
            self._written_unseen |= self.script.written_quietly(step)
            self._fork(step)
        self._next_lap(step)

    def _next_lap(self, step: steps.Repeat) -> None:
        if isinstance(holds := self.value(step.test), Symbol):
            holds = self._pin(step, holds, self.truth(step.test))
        if holds:
            self._laps += 1
            self._enter(step.body, step)

    def _stop(self, step: steps.Stop) -> None:
        while self._stack:
            ending, self._stack = self._stack[2:]
            if type(ending) is steps.Repeat and ending.loop is step.loop:
                return

    def _run(self, step: steps.Run) -> None:
        column, sight, outer = step.procedures, self.sight, {}
        values = [*map(self.value, step.arguments)]
        truths = [*map(self.truth, step.arguments)] if any_unsure(values) else values
        body = sight.belief.apply("index", tuple(column.body_of_row), values[0])
        if isinstance(body, Symbol):
            self._fork(step)
            body = self._pin(step, body, column.body_of_row[truths[0]])
        if any(type(e) is _Return and e.column is column for e in self._endings()):
            for name in self.script.names_of(column):
                if (truth := sight.true_names.get(name, _MISSING)) is not _MISSING:
                    outer[name] = truth
                    if name in sight.names:
                        self._pin(step, sight.names[name], truth)
        for local, value, truth in zip(column.parameters, values, truths, strict=True):
            self.name(local, value, truth)
        self._enter(column.blocks[body], _Return(column, outer))

    def _say(self, step: steps.Say) -> None:
        if self._signs is None and not any(map(self._may_be_unsure, step.terms())):
            return
        with contextlib.suppress(*FAILURES):  # Ordinary play leaves narration out, faults and all.
            hears = self.sight.belief.among(self.value(step.to), frozenset([None, self.seat]))
            if isinstance(hears, Symbol):
                self._fork(step)
                hears = self._pin(step, hears, self.truth(step.to) in (None, self.seat))
            self.read(term := step.text if hears else step.others_hear)
            if self._signs is not None and (text := self.truth(term)):
                self._note(Heard(text, term, [*map(self.truth, term.args)]))

    def _decide(self, step: steps.Decision) -> None:
        if step.automatic:
            (option, *picks), self._unasked = self._unasked[0], self._unasked[1:]
            self._take_unasked(step, option, picks, step.options[: step.options.index(option)])
        else:
            forced, player, action = self._is_forced(), self.pause[3], self._next(step)
            option, self._arrived = action.option, False
            if step.picking and self._take_one_of_several(step.picking, action, player):
                return
            if forced:
                others = [other for other in step.options if other is not option]
                self._take_unasked(step, option, action.picks, others)
            elif option.secret and player != self.seat:
                self._take_in_secret(step, action)
            else:
                self._forget_signs()
                self.see_move(action, told=not (option.quiet or player == self.seat))
        self._enter(option.body)

    def _take_one_of_several(self, picking: steps.Picking, action: Action, player: int) -> bool:
        """The items are put in an order of which the first few are picked. False if not needed."""
        belief, option = self.sight.belief, action.option
        unseen = option.secret and player != self.seat
        marks, items = self.value(picking.marks), self.value(picking.items)
        cells, fewest = cells_of(items), self.truth(picking.fewest)
        if is_a(marks, "marks"):
            cells, made = marks.args[0].cells, marks.args[1]
        elif cells is None or isinstance(marks, Symbol) or any(marks):
            return False
        elif unseen or isinstance(items, Symbol):
            cells, made = tuple(belief.in_a_random_order(cells)) if unseen else cells, 0
        else:
            return False
        self._forget_signs()
        if not option.picks:
            self._enter(option.body)
            return True
        [(local, _)], [piece] = option.picks, action.picks
        if not unseen:
            cells = (*cells[:made], piece, *belief.without_known(cells[made:], piece))
        wanted = max(made + 1, fewest if unseen else 0)
        for cell in cells[made:wanted]:
            self.name(local, cell, piece)
            belief.learn(self.value(picking.where))
        value = belief.apply("marks", pile(map(belief.now, cells)), made + 1, wanted)
        self.name(local, piece, piece)
        for step in option.body:
            if isinstance(step, steps.Let):
                self.sight.true_names[step.local] = self.truth(step.value)
            elif isinstance(step, steps.Set):
                self._store(picking.marks, value, self.truth(step.value))
        return True

    def _take_unasked(
        self, step: steps.Decision, option: Option, picks: Sequence[Any], passed_over: list[Option]
    ) -> None:
        tests = [test for test in map(self.is_offered, passed_over) if isinstance(test, Symbol)]
        if tests or (len(step.options) > 1 and isinstance(self.is_offered(option), Symbol)):
            if step.automatic:
                self._fork(step)
            self._pin(step, self.sight.belief.any_of(tests), False)
        for (local, items), truth in zip(option.picks, picks, strict=True):
            if not isinstance(listed := self.value(items), Symbol):
                self.name(local, truth, truth)
                continue
            self.name(
                local,
                self.sight.belief.apply("index", self.legal_items(option, local, listed), 0),
                truth,
            )
        if isinstance(test := self.value(option.where), Symbol):
            self._pin(step, test, True)

    def _take_in_secret(self, step: steps.Decision, action: Action) -> None:
        if sum(option.secret for option in step.options) > 1:
            self._fork(step)
            self._pin(step, self.sight.belief.draw((0, 1)), 0)
        self._note(Chose(action.option.quiet))
        for (local, items), truth in zip(action.option.picks, action.picks, strict=True):
            self._pick_unseen(local, items, truth)
        self.sight.belief.learn(self.value(action.option.where))

    def _end(self, ending: Any) -> None:
        if type(ending) is steps.ForEach:
            self._next_item(ending)
        elif type(ending) is steps.Repeat:
            self._next_lap(ending)
        elif type(ending) is _Return:
            for name, truth in ending.names.items():
                self.name(name, truth, truth)
        else:
            self.sight.names.pop(_Pinned(ending.step), None)
            self._suppose_every_way(ending)

    # Ways that depend on a secret.

    def _fork(self, step: steps.Step) -> None:
        self._signs = self._signs or ()
        marks = len(self._signs), self._era, self.pins, self.murky, self._laps
        self._enter([], _Fork(step, self.sight.copy(), *marks))

    def _pin(self, step: steps.Step, value: Any, truth: Any) -> Any:
        self.pins += 1
        if not self.wary:
            self.sight.belief.learn(value, truth)
        elif isinstance(value, Symbol):
            self.sight.names[_Pinned(step)] = value
        return truth

    def _note(self, sign: Sign) -> None:
        if self._signs is not None:
            self._signs += (sign,)
            if len(self._signs) > MOST_SIGNS:
                self._forget_signs()

    def _forget_signs(self) -> None:
        """The ways that are now being followed can no longer be supposed."""
        self._signs, self._era = None, self._era + 1

    def _suppose_every_way(self, fork: _Fork) -> None:
        if fork.era != self._era:
            return
        signs = (self._signs or ())[fork.first_sign :]
        if not any(type(e) is _Fork and e.era == self._era for e in self._endings()):
            self._signs = None
        if self.pins == fork.pins or self._laps - fork.laps > MOST_LAPS:
            return
        supposed, sight = fork.before.copy(), self.sight
        try:
            told = Supposing(self.script, supposed, self.seat).follow(fork.step, signs)
        except (TooManyWaysError, LostTrackError, RecursionError):
            return
        if told and type(fork.step) is steps.If and Heard not in map(type, signs):
            self.hints = self.hints | {fork.step: Fault(fork.step.at, _TURN_TELLS)}
        sight.slots = {n: value for n, value in supposed.slots.items() if isinstance(value, Symbol)}
        sight.names, sight.belief = dict(fork.before.names), supposed.belief
        sight.belief.changed, self.written = True, frozenset(sight.slots)
        self.pins, self.murky = fork.pins, fork.murky

    # Pauses.

    def _endings(self) -> list[Any]:
        endings, stack = [], self._stack
        while stack:
            if stack[2] is not None:
                endings.append(stack[2])
            stack = stack[3]
        return endings

    def _needed(self) -> set[Any]:
        needed, stack, script = set[Any](), self._stack, self.script
        while stack:
            block, place, ending, stack = stack
            needed |= script.needed(block, place)
            if isinstance(ending, steps.ForEach | steps.Repeat):
                needed |= script.analysis.facts(ending).names
                needed |= {ending, _Pinned(ending)}
            elif type(ending) is _Fork:
                needed.add(_Pinned(ending.step))
        return needed

    def _arrive(self, step: steps.Decision | None) -> None:
        if self._arrived:
            return
        self._arrived, sight = True, self.sight
        slots, _, _, player, _ = self.pause
        if sight.true_slots[SEATED:] != slots[SEATED:]:
            raise LostTrackError
        if player == self.seat:
            self._forget_signs()
        elif self._signs is not None:
            self._note(Asked(player, slots[:]))
        if sight.names:
            needed = self._needed()
            sight.belief.changed |= not needed.issuperset(sight.names)
            sight.names = {name: value for name, value in sight.names.items() if name in needed}
        self.look_round(step)

    _STEPS: ClassVar[dict[type, Callable[..., None]]] = {
        steps.Set: _set,
        steps.Let: _let,
        steps.Chance: _chance,
        steps.Require: _require,
        steps.Turn: _turn,
        steps.If: _if,
        steps.ForEach: _for_each,
        steps.Repeat: _repeat,
        steps.Stop: _stop,
        steps.Run: _run,
        steps.Say: _say,
        steps.Decision: _decide,
    }
