"""What a seat learns from the table, from words, from its own choices and from others' moves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from coloma.document.errors import Fault
from coloma.engine.actions import Action
from coloma.engine.knowledge.belief import Belief
from coloma.engine.knowledge.evaluation import Sight
from coloma.engine.knowledge.script import Script
from coloma.engine.knowledge.supposing import Supposing, TooManyWaysError, spelt_out
from coloma.engine.knowledge.symbols import (
    FAILED,
    Formula,
    Pile,
    Symbol,
    cells_of,
    is_a,
    pile,
)
from coloma.engine.leaks import offer_tells
from coloma.engine.machine import Pause
from coloma.language import steps
from coloma.language.secrecy import is_secret, secrets_read
from coloma.language.steps import Option
from coloma.language.terms import Local, Term
from coloma.language.types import Type


class Observer:
    pause: Pause
    """Where the real game stands."""

    def __init__(self, script: Script, sight: Sight, seat: int | None) -> None:
        self.script, self.readers, self.seat = script, script.readers, seat
        self.written: frozenset[int] = frozenset()
        """The slots that have been given an unsure value since the last decision."""
        self.hints: dict[object, Fault] = {}
        """Where the rules have told the seat a secret in a way that their author may not mean."""
        self.look_with(sight)

    def look_with(self, sight: Sight) -> None:
        self.sight, self._clear = sight, Sight(sight.true_slots, sight.true_names, Belief())

    def value(self, term: Term) -> Any:
        value = self.readers[term](self.sight)
        return self.sight.belief.now(value) if self.sight.belief.known else value

    def truth(self, term: Term) -> Any:
        return self.readers[term](self._clear)

    def name(self, name: Any, value: Any, truth: Any) -> None:
        self.sight.true_names[name] = truth
        if isinstance(value, Symbol):
            self.sight.names[name] = value
        else:
            self.sight.names.pop(name, None)

    def look_round(self, decision: steps.Decision | None) -> None:
        """At a decision or at the end."""
        sight, belief = self.sight, self.sight.belief
        if not (sight.slots or sight.names or belief.changed):
            return
        unseen = self.script.secrets.unseen(sight.true_slots, self.seat)
        for slot, value in list(sight.slots.items()):
            truth = sight.true_slots[slot]
            if slot not in unseen or truth is None:
                belief.learn(value, truth)
                del sight.slots[slot]
            elif slot in self.written and isinstance(truth, tuple):
                belief.learn(belief.apply("len", value), len(truth))
                sight.slots[slot] = spelt_out(sight, value, len(truth))
            elif slot in self.written and unseen[slot].variable.type.optional:
                may_be_none = type(value) is not Formula or value.op == "if"
                belief.learn(belief.apply("!=", value, None) if may_be_none else True)
        self.written = frozenset()
        if decision:
            belief.learn(self.value(decision.player), self.pause[3])
            if self.pause[3] == self.seat:
                self._read_question(decision.question)
                for option in decision.options:
                    self._see_offers(option)
        belief.tidy(sight.slots, sight.names)

    # Words.

    def read(self, text: Term) -> None:
        """Learn what some words show."""
        if text.constant or not self._may_be_unsure(text):
            return
        if text.op == "text":
            for blank in text.args:
                self.read(blank)
        elif text.op == "if" and not isinstance(test := self.value(text.args[0]), Symbol):
            self.read(text.args[1 if test else 2])
        elif isinstance(value := self.value(text), Symbol):
            self._see_named(value, self.truth(text), text.type)

    def _see_named(self, value: Any, truth: Any, type_: Type) -> None:
        """Rows that share a name are not told apart by it."""
        belief, table = self.sight.belief, (type_.item or type_).table
        is_row = (type_.item or type_).kind == "row"
        names = self.script.rules.words.tables[table].columns["name"].values if is_row else ()
        if len(set(names)) == len(names) or truth is None:
            belief.learn(value, truth)
        elif type_.item:
            belief.learn(belief.apply("len", value), len(truth))
            cells = belief.in_order(spelt_out(self.sight, value, len(truth))) or ()
            for cell, piece in zip(cells, truth, strict=True):
                self._see_named(cell, piece, type_.item)
        else:
            belief.restrict(
                value, frozenset(n for n, name in enumerate(names) if name == names[truth])
            )

    def _read_question(self, question: Term) -> None:
        for blank in question.args if question.op == "text" else [question]:
            if not any(secrets_read(blank)):
                self.read(blank)

    def _may_be_unsure(self, term: Term) -> bool:
        sight = self.sight
        if sight.names and not term.names.isdisjoint(sight.names):
            return True
        for first, count, owner in self.script.slots_read(term) if sight.slots else ():
            number = owner and owner not in sight.names and sight.true_names.get(owner)
            if type(number) is int:
                if first + number in sight.slots:
                    return True
            elif not sight.slots.keys().isdisjoint(range(first, first + count)):
                return True
        return False

    # Moves.

    def see_move(self, action: Action, told: bool) -> None:
        option, belief = action.option, self.sight.belief
        for (local, items), pick in zip(option.picks, action.picks, strict=True):
            if self._may_be_unsure(items):
                belief.learn(belief.apply("in", pick, self.value(items)))
            self.name(local, pick, pick)
        if self._may_be_unsure(option.where):
            belief.learn(self.value(option.where))
        for blank in option.label.args if told else ():
            if self._may_be_unsure(blank) and not is_secret(blank):
                self.read(blank)

    def see_that_there_is_a_move(self, decision: steps.Decision) -> None:
        if not decision.picking:
            tests = [self.script.legality(option).tests[0] for option in decision.options]
            belief, readers = self.sight.belief, map(self.readers.__getitem__, tests)
            belief.learn(belief.any_of(map(self.sight.supposed, readers)))

    def see_what_fits(self) -> None:
        """What the rules say that everyone knows, as far as it is true."""
        for variable, owner, slot in self.script.secrets.unseen(self.pause[0], self.seat).values():
            if variable.fits and slot in self.sight.slots:
                self.name(variable.fits[0], owner, owner)
                if self._clear.supposed(reader := self.readers[variable.fits[1]]) is True:
                    self.sight.belief.learn(self.sight.supposed(reader))

    def is_offered(self, option: Option) -> Any:
        """None if that is no secret, or if only trying the option out could tell."""
        tests, exact = self.script.legality(option)
        if not (exact and self._may_be_unsure(tests[0])):
            return None
        self.sight.rough = False
        test = self.sight.supposed(self.readers[tests[0]])
        return None if self.sight.rough else test

    def legal_items(self, option: Option, local: Local, items: Any) -> Any:
        """Of the items for one pick, those with which the move can be made."""
        number = [name for name, _ in option.picks].index(local)
        test = self.readers[self.script.legality(option).tests[number + 1]]
        if (cells := self.sight.belief.in_order(items)) is None:
            return items
        tests = [self.sight.given([local], [c], lambda s: s.supposed(test)) for c in cells]
        tests = [test is not FAILED and test for test in tests]
        return self.sight.belief.apply("kept", pile(cells), pile(tests))

    def _see_offers(self, option: Option) -> None:
        tests, exact = self.script.legality(option)
        asked = [tests[0], tests[-1], option.label, *(items for _, items in option.picks)]
        tried = not exact and self.script.needs_a_secret(option)
        if tried or any(map(self._may_be_unsure, asked)):
            offered = [action.picks for action in self.pause[2] if action.option is option]
            self._see_picks(option, 0, offered)

    def _see_picks(self, option: Option, made: int, offered: Sequence[tuple[Any, ...]]) -> None:
        """`offered` are the actions that begin with the picks that have been made."""
        if made == len(option.picks):
            self._see_whether_offered(option, bool(offered))
            return
        local, term = option.picks[made]
        if isinstance(items := self.sight.supposed(self.readers[term]), Symbol):
            shown = tuple(dict.fromkeys(picks[made] for picks in offered))
            self._see_items(option, made, items, shown)
            items = shown
        for item in dict.fromkeys(() if items is FAILED else items):
            self.name(local, item, item)
            self._see_picks(option, made + 1, [picks for picks in offered if picks[made] == item])

    def _see_items(self, option: Option, made: int, items: Any, shown: tuple[Any, ...]) -> None:
        """Each legal item of an unsure list is offered once, in the list's order."""
        sight, belief, (local, _) = self.sight, self.sight.belief, option.picks[made]
        tests, exact = self.script.legality(option)
        reader = self.readers[tests[made + 1]]
        source = items.args[0] if is_a(items, "sieve") else items
        sets = [*map(belief.few_values, cells_of(source) or ())]
        values = sorted(frozenset[Any]().union(*filter(None, sets)) - {FAILED}, key=repr)
        sight.rough = False
        passes = [sight.given([local], [value], lambda s: s.supposed(reader)) for value in values]
        passes = [passed is not FAILED and passed for passed in passes]
        sure = exact and not sight.rough and bool(sets) and all(sets)
        if type(items) is Pile and len(shown) == len(items.cells):
            belief.learn(items, shown)
            return
        if sure and is_a(items, "sieve"):
            earlier = dict(zip(items.args[1], belief.in_order(items.args[2]) or (), strict=True))
            passes = [
                belief.all_of([p, earlier.get(v, False)])
                for v, p in zip(values, passes, strict=True)
            ]
        for item in shown:
            belief.learn(belief.apply("in", item, items))
        if sure:
            legal = frozenset(v for v, passed in zip(values, passes, strict=True) if passed is True)
            belief.learn(belief.any_among(cells_of(source) or (), legal - set(shown)), False)
            sifted = belief.apply("sieve", source, tuple(values), pile(passes))
            if belief.can_deal_in_order(shown):
                belief.learn(belief.apply("unique", sifted), shown)
            elif type(source) is Pile:
                belief.learn_order(source, shown)

    def _see_whether_offered(self, option: Option, offered: bool) -> None:
        sight, (tests, exact) = self.sight, self.script.legality(option)
        reader, unsure = self.readers[tests[-1]], self._may_be_unsure(tests[-1])
        tried = not exact and self.script.needs_a_secret(option)
        if offered:
            self.read(option.label)
        if unsure or tried:
            passes = offered or self._clear.supposed(reader) is True
            if passes == offered and isinstance(test := sight.supposed(reader), Symbol):
                self._learn_from_offer(option, test, offered)
            if passes and tried:
                self._try_out(option, offered)

    def _try_out(self, option: Option, offered: bool) -> None:
        """Learn from a requirement that reads what the move itself would change."""
        sight, belief = self.sight, self.sight.belief
        before = sight.slots, sight.names
        sight.slots, sight.names = dict(sight.slots), dict(sight.names)
        clear = Sight(sight.true_slots, sight.true_names, Belief())
        try:
            test = Supposing(self.script, sight, self.seat).succeeds(option.body)
            really = offered or Supposing(self.script, clear, self.seat).succeeds(option.body)
        except TooManyWaysError:
            return
        finally:
            (sight.slots, sight.names), belief.supposing = before, False
        if really == offered:
            self._learn_from_offer(option, test, offered)

    def _learn_from_offer(self, option: Option, test: Any, offered: bool) -> None:
        if isinstance(test, Symbol) and not option.one_of_several:
            self.hints = self.hints | {option: offer_tells(option, "a secret")}
        self.sight.belief.learn(test, offered)
