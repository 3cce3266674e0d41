"""A verb: a game's own name for some steps, which are written out where it is used."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from coloma.document.errors import Location, RulesError, error
from coloma.document.nodes import Node
from coloma.language import terms
from coloma.language.checker import Checkable, Site
from coloma.language.scope import ACTING, LEFT_OUT, LeftOutError, Passed, Use
from coloma.language.tables import Table, is_formula, type_node, value_type_node
from coloma.language.terms import Local, Term
from coloma.language.tree import Form, Key
from coloma.language.types import ANY, EFFECTS, FLAG, PLACE, PLAYER, TEXT, Type, parse_type


class Verb(Checkable):
    def arguments(self, declared: Node) -> dict[str, Node]:
        """What the step gives, by the verb's own names. Defaults are left out."""
        first = next(iter(declared.section("takes")), "")
        return {first if key == self.form.word else key: node for key, node in self.keys.items()}

    def check(self, site: Site) -> None:
        name, checker = self.form.word, site.checker
        declared = checker.verbs[name]
        types, written = checker.values.parameters(declared), self.arguments(declared)
        inner = site.scope.entering(name, declared, site.at)
        formulas = frozenset(key for key in types if is_formula(declared["takes"][key]))
        inner = inner._replace(uses=(*inner.uses, Use(written, site.at)), formulas=formulas)
        places = [node for key, node in written.items() if types.get(key) == PLACE]
        for key, type_ in types.items():
            node = written.get(key) or declared["takes"][key].get("default")
            if node is None:
                raise error(site.at, f"'{name}' needs its {key}.")
            where = replace(site, scope=site.scope if key in written else inner)
            absent = key not in written or site.scope.names.get(str(node.value)) is LEFT_OUT
            if absent and may_be_left_out(declared["takes"][key]):
                inner = inner.binding({key: LEFT_OUT})
                continue
            wanted = _like_the_places(node, places, where, site) if type_ == ANY else type_
            given = _formula if key in formulas else _argument
            inner = inner.binding({key: given(key, node, wanted, name, where)})
        site.into += checker.verb(name, inner, site.at)


def may_be_left_out(place: Node) -> bool:
    """Whether what a verb takes is a place with the default `none`."""
    optional = "default" in place and place["default"].value in (None, "none")
    return optional and type_node(place).value == "place"


def _like_the_places(node: Node, places: list[Node], where: Site, site: Site) -> Type:
    """Entries or a list, given with a place that holds amounts, are amounts of the same table."""
    if not any(v.ranges for group in site.checker.words.variables.values() for v in group.values()):
        return ANY
    for place in places:
        with suppress(RulesError, LeftOutError):  # The place gets its own turn.
            if (type_ := site.value(place).type).kind == "amounts":
                several = isinstance(node.value, dict | list) or where.value(node).type.item
                return type_ if several else ANY
    return ANY


def _formula(name: str, node: Node, type_: Type, verb: str, site: Site) -> Term | Passed:
    """It is worked out wherever the verb uses it, for whoever is acting there."""
    if type_ in (EFFECTS, PLACE):
        raise error(site.at, f"The {name} of '{verb}' cannot be a formula, since it is no value.")
    me = Local("me", PLAYER)  # Not yet `ACTING`, or a definition within it would fill that in.
    site = replace(site, scope=site.scope._replace(me=terms.name(me)))
    term = site.test(node) if type_ == FLAG else site.value(node, type_, f"The {name} of '{verb}'")
    return terms.substitute(term, me, terms.name(ACTING))


def _argument(name: str, node: Node, type_: Type, verb: str, site: Site) -> Term | Passed:
    if type_ == EFFECTS:
        passed_on = site.scope.names.get(node.value) if isinstance(node.value, str) else None
        return passed_on if isinstance(passed_on, Passed) else Passed(node, site.scope)
    term, at = site.value(node, type_, f"The {name} of '{verb}'"), site.scope.locate(node)
    return _fixed_place(name, term, at, site) if type_ == PLACE else site.fixed(name, term, at)


def _fixed_place(name: str, place: Term, at: Location, site: Site) -> Term:
    """Whose it is, and which row's count, is settled now. What it holds is not."""
    if place.op == "state":
        args = tuple(site.fixed(name, arg, at) for arg in place.args)
    else:
        args = _fixed_place(name, place.args[0], at, site), site.fixed(name, place.args[1], at)
    return Term(place.op, place.type, args, place.data)


def form_of(name: str, verb: Node, tables: Mapping[str, Table]) -> Form:
    """The first thing that a verb takes follows its name, and the others are further keys."""
    says = str(verb.option("says", name))
    keys = {name: Key("nothing", says)}
    for number, (key, declared) in enumerate(verb.section("takes").items()):
        type_ = None
        with suppress(RulesError):  # The checker reports it.
            type_ = parse_type(value_type_node(declared), tables)
        about = declared.option("about", f"For '{name}': {says}") if number else says
        taken = Key("value", about, "default" not in declared, type=type_)
        if type_ in (EFFECTS, TEXT):
            taken = taken._replace(holds="steps" if type_ == EFFECTS else "text")
        if key != name or not number:
            keys[key if number else name] = taken
    return Form(name, keys)
