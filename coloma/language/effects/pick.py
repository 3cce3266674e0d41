"""`pick`: the acting player picks several items of a list, one decision for each.

Items are picked in rising order, so that there is one way to each set. What has been picked so
far is kept in the state, as a 0 or a 1 for each item of the sorted list. Unlike the items
themselves, such marks still make sense when a sample deals the list anew.

Listing a decision's actions burns fuel for each item that there really is. All other work on the
list is `PAID_FOR` by that: at the price of a long list, it would leave too little to look ahead.
"""

from __future__ import annotations

from dataclasses import replace

from coloma.document.errors import error
from coloma.language import amounts, steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.effects.choose import ASK, OPTION_KEYS, choices, chooser
from coloma.language.terms import PAID_FOR, TRUE, ZERO, Local, Term, const, make
from coloma.language.tree import Form, Key
from coloma.language.types import FLAG, LIST, NONE, NUMBER, TEXT, Type, list_of
from coloma.language.values import bindable

_ONE, _NO_END, _NUMBERS = const(1, NUMBER), const(None, NONE), list_of(NUMBER)
_NO_TEXT = const("", TEXT)
_IN_ORDER = "Pick in the order listed, and leave enough for the picks that are still to come."


class Pick(Checkable):
    FORM = Form(
        "pick",
        {
            "pick": Key("name", "A name for the list that the acting player picks.", True),
            "from": Key("value", "A list, or amounts.", True),
            "exactly": Key("value", "How many must be picked."),
            "at_least": Key("value", "The fewest that may be picked; 0 if left out."),
            "up_to": Key("value", "The most that may be picked; any number if left out."),
            "each": Key("name", "What `where`, `because` and `label` call one item."),
            **{key: OPTION_KEYS[key] for key in ("where", "because", "secretly", "quietly")},
            "label": Key("text", "How picking one item reads."),
            "done": Key("text", "How picking no more reads."),
            "ask": ASK,
        },
    )

    def check(self, site: Site) -> None:
        me, items, (fewest, most) = chooser(site), self._items(site), self._how_many(site)
        item = Local(bindable(self.keys.get("each", self.head).text, site.at), _item_of(items))
        item.secret, item.taken_from = self.flag("secretly"), items.reads
        inner = replace(site)
        inner.name(item.name, terms.name(item))
        where = inner.test(self.keys.get("where"))
        marks = site.checker.values.marks.of(me, item.secret, items.reads | where.reads, site.at)
        so_far, loop = _SoFar(items, marks), object()

        options = [self._one_more(item, where, fewest, so_far, inner)]
        if most is not fewest:
            options.append(self._no_more(make(">=", FLAG, so_far.count, fewest), loop, site))
        question = self._question(fewest, most, so_far.picked, site)
        decision = steps.Decision(site.at, me, question, options, automatic=False, sure=True)
        for option in options:
            option.body[:0] = site.checker.observer.taken(option, decision, site.scope)

        _require_enough(_those(items, item, where), fewest, most, site)
        unmarked = make("copies", _NUMBERS, const((0,), _NUMBERS), make("len", NUMBER, items))
        site.add(steps.Set(site.at, marks, unmarked))
        room = make("<", FLAG, so_far.count, most) if most else TRUE
        site.add(steps.Repeat(site.at, loop, room, [decision]))
        picked = Local(bindable(self.head.text, site.at), items.type, item.secret, items.reads)
        decision.picking = steps.Picking(items, where, fewest, marks, picked)
        site.add(steps.Let(site.at, picked, so_far.picked))
        site.add(steps.Set(site.at, marks, const((), _NUMBERS)))
        site.name(picked.name, terms.name(picked))

    def _items(self, site: Site) -> Term:
        items = site.value(self.keys["from"])
        if items.type.kind == "amounts":
            return amounts.one_by_one(items, site.checker.words)
        return items if items.type.kind == "list" else site.value(self.keys["from"], LIST)

    def _how_many(self, site: Site) -> tuple[Term, Term | None]:
        """The fewest and the most. With `exactly` they are one term."""
        given = {
            key: site.value(self.keys[key], NUMBER, f"'{key}'")
            for key in ("exactly", "at_least", "up_to")
            if key in self.keys
        }
        for key, count in given.items():
            if count.constant and count.data < 0:
                raise error(self.keys[key].at, f"'{key}' is a number, 0 or more.")
        if "exactly" in given:
            if len(given) > 1:
                raise error(site.at, "Give 'exactly', or else 'at_least' and 'up_to'.")
            return given["exactly"], given["exactly"]
        fewest, most = given.get("at_least", const(0, NUMBER)), given.get("up_to")
        if most and most.constant and fewest.constant and fewest.data > most.data:
            raise error(site.at, "'at_least' is more than 'up_to'.")
        return fewest, most

    def _one_more(
        self, item: Local, where: Term, fewest: Term, so_far: _SoFar, site: Site
    ) -> steps.Option:
        one, keys, values = terms.name(item), self.keys, site.checker.values
        offered = _those(so_far.later, item, where)
        if not (fewest.constant and fewest.data <= 1):
            to_come = make("-", NUMBER, make("-", NUMBER, fewest, _ONE), so_far.count)
            spare = make("-", NUMBER, make("len", NUMBER, offered), _not_below_zero(to_come))
            offered = _slice(offered, _NO_END, _not_below_zero(spare))
        usual = values.compose(["Pick the " if item.type.table else "Pick ", (one, ())], site.at)
        label = site.text(keys["label"]) if "label" in keys else usual
        size = choices(item, None, site)
        if item.type == NUMBER and so_far.items.constant:
            size = max(so_far.items.data, default=0) + 1
        kind = site.checker.action_kind("pick", (item.type,), (size,), label, site.at)
        body = [*site.handles(one, site.at), *so_far.marking(one, site)]
        because = make("if", TEXT, where, const(_IN_ORDER, TEXT), site.text(keys.get("because")))
        picks, test = [(item, so_far.items)], terms.all_of([_between_the_ends(one, offered), where])
        why = keys.get("where", self.head), because
        return steps.Option(site.at, kind, picks, test, label, body, *self._manner(), *why, True)

    def _no_more(self, enough: Term, loop: object, site: Site) -> steps.Option:
        label = site.text(self.keys["done"]) if "done" in self.keys else const("Done", TEXT)
        kind = site.checker.action_kind("done", (), (), label, site.at)
        body: steps.Block = [steps.Stop(site.at, loop, 0)]
        why = self.head, const("You must pick more.", TEXT)
        return steps.Option(site.at, kind, [], enough, label, body, *self._manner(), *why)

    def _manner(self) -> tuple[bool, bool]:
        return self.flag("secretly"), self.flag("quietly")

    def _question(self, fewest: Term, most: Term | None, picked: Term, site: Site) -> Term:
        compose = site.checker.values.compose
        pieces: list[str | tuple[Term, tuple[str, ...]]]
        if "ask" in self.keys:
            pieces = [(site.text(self.keys["ask"]), ()), " Pick in the order listed."]
        else:
            if most is fewest:
                pieces = [(fewest, ())]
            elif "at_least" in self.keys:
                pieces = [(fewest, ()), " to ", (most, ())] if most else [(fewest, ()), " or more"]
            else:
                pieces = ["up to ", (most, ())] if most else ["any number"]
            pieces = ["Pick ", *pieces, ", in the order listed."]
        told = compose([" So far: ", (picked, ()), "."], site.at)
        pieces.append((make("if", TEXT, terms.truth(picked), told, _NO_TEXT, data=PAID_FOR), ()))
        return compose(pieces, site.at)


class _SoFar:
    """Terms that tell, from the marks, how far picking has come."""

    def __init__(self, items: Term, marks: Term) -> None:
        self.items = Term("sorted", items.type, (items, items), PAID_FOR)
        if items.constant:
            self.items = const(tuple(sorted(items.data, key=lambda item: item or 0)), items.type)
        self._marks, length = marks, make("len", NUMBER, marks)
        self.count = make("count", NUMBER, marks, _ONE, data=PAID_FOR)
        backwards = make("join", _NUMBERS, make("reversed", _NUMBERS, marks), const((1,), _NUMBERS))
        self._passed = make("-", NUMBER, length, make("position", NUMBER, backwards, _ONE))
        self.later = _slice(self.items, self._passed, _NO_END)
        """The items after the last one that was picked."""
        place = terms.name(Local("place", NUMBER))
        places = Term("range", _NUMBERS, (ZERO, make("least", NUMBER, length, _length(items))))
        marked = terms.truth(make("index", NUMBER, marks, place))
        there = make("index", _item_of(items), self.items, place)
        self.picked = terms.each(place.data, places, marked, there)

    def marking(self, item: Term, site: Site) -> steps.Block:
        place, marks = terms.name(Local("place", NUMBER)), self._marks
        found = make(
            "+", NUMBER, self._passed, make("position", NUMBER, self.later, item), data=PAID_FOR
        )
        marked = make("join", _NUMBERS, _slice(marks, _NO_END, place), const((1,), _NUMBERS))
        rest = _slice(marks, make("+", NUMBER, place, _ONE), _NO_END)
        return [
            steps.Let(site.at, place.data, found),
            steps.Set(site.at, marks, make("join", _NUMBERS, marked, rest, data=PAID_FOR)),
        ]


def _require_enough(items: Term, fewest: Term, most: Term | None, site: Site) -> None:
    if fewest.constant and fewest.data == 0:
        return
    tests = [make(">=", FLAG, _length(items), fewest)]
    if most and most is not fewest:
        tests.append(make(">=", FLAG, most, fewest))
    because = site.checker.values.compose(["There are not ", (fewest, ()), " to pick."], site.at)
    if (test := terms.all_of(tests)) is not TRUE:
        site.add(steps.Require(site.at, test, because))


def _those(items: Term, item: Local, where: Term) -> Term:
    if where.constant and where.data:
        return items
    other = terms.name(Local(item.name, item.type))
    return terms.each(other.data, items, terms.substitute(where, item, other), other)


def _between_the_ends(item: Term, items: Term) -> Term:
    """For a sorted list, which is quicker than looking for the item in it."""
    first, last = (make("index", item.type, items, const(end, NUMBER)) for end in (0, -1))
    ends = make("<=", FLAG, first, item), make("<=", FLAG, item, last)
    return Term("if", FLAG, (terms.truth(items), terms.all_of(ends), terms.FALSE), PAID_FOR)


def _item_of(items: Term) -> Type:
    return items.type.item or NUMBER


def _length(items: Term) -> Term:
    return make("len", NUMBER, items)


def _slice(items: Term, start: Term, end: Term) -> Term:
    return Term("slice", items.type, (items, start, end))


def _not_below_zero(number: Term) -> Term:
    return make("most", NUMBER, number, ZERO)
