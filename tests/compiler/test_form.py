"""What a second back end relies on: the form is plain, typed, and says all that play needs."""

import dataclasses
from functools import cache
from typing import get_args

import pytest

from coloma.compiler import form
from coloma.compiler.layout import Layout
from coloma.compiler.lowering import Lowering
from coloma.document.errors import Location
from coloma.engine import rules_of
from coloma.language.terms import Local
from coloma.language.types import FLAG, NUMBER, Type
from tests.engine.support import GAMES, loaded, random_play

NODES = (*get_args(form.Expression), *get_args(form.Statement), *get_args(form.Definition))


@cache
def lowered(name):
    rules = rules_of(loaded(name))
    lowering = Lowering(rules, Layout(rules.variables), observed=True)
    return lowering.unit(rules.play), lowering.points


def parts(*roots, skip=()):
    """Everything that can be reached, once each."""
    seen, pending = set(), list(roots)
    while pending:
        if id(part := pending.pop()) in seen or isinstance(part, skip):
            continue
        seen.add(id(part))
        yield part
        if dataclasses.is_dataclass(part):
            pending += [
                getattr(part, field.name)
                for field in dataclasses.fields(part)
                if field.name != "made_from"
            ]
        elif isinstance(part, list | tuple | frozenset | dict):
            pending += part.values() if isinstance(part, dict) else part


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_form_is_plain_data_with_types_and_places(name):
    others = form.Unit, form.Code, form.Offer, form.Point, Local
    data = int, str, type(None), range, tuple, list, dict, frozenset
    for part in parts(*lowered(name)):
        assert isinstance(part, (*NODES, *others, *data))
        if isinstance(part, NODES):
            assert isinstance(part.at, Location)
        if isinstance(part, form.Expression):
            assert isinstance(part.type, Type)
        if isinstance(part, form.If):
            assert part.test.type == FLAG
        if isinstance(part, form.Burn):
            assert part.fuel.type == NUMBER


@pytest.mark.parametrize("name", GAMES)
def test_code_reads_only_the_names_that_it_is_given_or_assigns(name):
    unit, points = lowered(name)
    bodies = [(f.body, f.parameters) for f in unit.definitions if isinstance(f, form.Function)]
    for number, code in unit.code.items():
        given = [form.CALLER, *points[number].names]
        bodies += [(code.run, given), *((o.take, [*given, *o.picks]) for o in code.offers)]
        bodies += [(code.outcome[1], [*given, code.outcome[0]])] if code.outcome else []
    for body, given in bodies:
        nodes = list(parts(body, skip=(form.Definition, form.Offer, Location)))
        assigning = form.Assign | form.Keep | form.For | form.Roll
        known = {*given, *(node.local for node in nodes if isinstance(node, assigning))}
        assert {node.local for node in nodes if isinstance(node, form.Read | form.Cached)} <= known


@pytest.mark.parametrize("name", GAMES)
def test_an_offer_gives_the_index_of_each_action(name):
    offers = {o.first_index: o for code in lowered(name)[0].code.values() for o in code.offers}
    for _, action in random_play(loaded(name).new(seed=1), 1)[:-1]:
        offer, offset = offers[action.option.kind.first_index], 0
        for pick, size in zip(action.picks, offer.sizes, strict=True):
            offset = offset * size + pick
        assert action.index == offer.first_index + offset
