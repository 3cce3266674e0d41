"""A verb: a game's own name for some steps, which are written out where it is used."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from coloma.document.errors import RulesError, error
from coloma.document.nodes import Node
from coloma.language import terms
from coloma.language.checker import Checkable, Site
from coloma.language.scope import ACTING, Passed, Use
from coloma.language.tables import Table, is_formula, value_type_node
from coloma.language.terms import Local, Term
from coloma.language.tree import Form, Key
from coloma.language.types import EFFECTS, FLAG, PLACE, PLAYER, TEXT, Type, parse_type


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
        inner = inner._replace(uses=(*inner.uses, Use(written, site.at)))
        for key, type_ in types.items():
            node = written.get(key) or declared["takes"][key].get("default")
            if node is None:
                raise error(site.at, f"'{name}' needs its {key}.")
            where = replace(site, scope=site.scope if key in written else inner)
            given = _formula if is_formula(declared["takes"][key]) else _argument
            inner = inner.binding({key: given(key, node, type_, name, where)})
        site.into += checker.verb(name, inner, site.at)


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
    if type_ != PLACE:
        return site.fixed(name, term, at)
    return Term(
        "state", term.type, tuple(site.fixed(name, arg, at) for arg in term.args), term.data
    )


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
