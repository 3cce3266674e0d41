"""`choose`: the acting player picks something. Each option of a menu works the same way."""

from __future__ import annotations

from dataclasses import replace

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language import steps, terms
from coloma.language.checker import Checkable, Site
from coloma.language.scope import WHO_ACTS
from coloma.language.secrecy import veiled
from coloma.language.terms import Local, Term
from coloma.language.tree import Effect, Form, Key
from coloma.language.types import FLAG, NUMBER, PLAYER, TEXT
from coloma.language.vocabulary import capitalised

_DEFAULT_UP_TO = 100
ASK = Key("text", "The question that the player is asked.")
OPTION_KEYS = {
    "choose": Key("name", "A name for what the acting player picks from `from`."),
    "from": Key("value", "A list."),
    "where": Key("value", "Only if this holds."),
    "because": Key("text", "What a player is told when it does not hold.", needs="where"),
    "label": Key("text", "How the option reads."),
    "up_to": Key("value", "The highest number that could ever be picked.", needs="choose"),
    "secretly": Key("flag", "Others do not learn what was picked."),
    "quietly": Key("flag", "Leave the choice out of the narration."),
}


class Choose(Checkable):
    """A menu of one option, whose effects are the rest of the list."""

    FORM = Form(
        "choose",
        OPTION_KEYS | {"choose": OPTION_KEYS["choose"]._replace(required=True), "ask": ASK},
    )

    def check(self, site: Site) -> None:
        inner = replace(site)
        option = offer(self, "", inner)
        decide(self, [option], site)
        site.scope, site.into = inner.scope, option.body


def picks_of(option: Effect) -> dict[str, Node]:
    """`choose: name` with `from`, or `choose: {name: list, ...}`."""
    head, items = option.keys.get("choose"), option.keys.get("from")
    if head and isinstance(head.value, dict):
        if not items:
            return head.entries
    elif bool(head) == bool(items):
        return {head.text: items} if head and items else {}
    cause = "Write 'choose: NAME' with 'from: LIST', or 'choose: {NAME: LIST, ...}'."
    raise error(option.node.start, cause)


def offer(effect: Effect, name: str, site: Site) -> steps.Option:
    """An option without its effects. The site gains the names that it picks."""
    keys, picks = effect.keys, []
    for pick, written in picks_of(effect).items():
        local, items = site.item_of(pick, written)
        local.secret, local.made_from = effect.flag("secretly"), None
        picks.append((local, items))
        site.name(pick, terms.name(local))
    picked = [local for local, _ in picks]
    where, label = site.test(keys.get("where")), _label(effect, name, picked, site)
    sizes = tuple(choices(local, keys.get("up_to"), site) for local in picked)
    types = tuple(local.type for local in picked)
    if up_to := keys.get("up_to"):
        site.checker.bounds_a_number[up_to] |= NUMBER in types
    kind = site.checker.action_kind(name, types, sizes, label, site.at)
    label = veiled(label, site.scope.me) if site.scope.me else label
    body = [step for local in picked for step in site.handles(terms.name(local), site.at)]
    manner = effect.flag("secretly"), effect.flag("quietly")
    why = keys.get("where"), site.text(keys.get("because"))
    return steps.Option(site.at, kind, picks, where, label, body, *manner, *why)


def chooser(site: Site) -> Term:
    if site.scope.me is None:
        raise error(site.at, f"No player is acting here, so nobody can choose. {WHO_ACTS}")
    return site.scope.me


def decide(effect: Effect, options: list[steps.Option], site: Site) -> None:
    me, question = chooser(site), site.text(effect.keys.get("ask"))
    decision = steps.Decision(site.at, me, question, options, effect.flag("automatic"))
    site.add(decision)
    for option in options:
        option.body[:0] = site.checker.observer.taken(option, decision, site.scope)


def _label(effect: Effect, name: str, picked: list[Local], site: Site) -> Term:
    """Its own, or else the sentence of its one verb, or else its id and its picks."""
    checker, block = site.checker, effect.blocks.get("do")
    if "label" in effect.keys:
        return site.text(effect.keys["label"])
    if block and len(block.effects) == 1 and not picked:
        verb = checker.verbs.get(block.effects[0].form.word)
        if verb and "says" in verb:
            return terms.const(checker.values.describe(block.node), TEXT)
    pieces: list[str | tuple[Term, tuple[str, ...]]] = [capitalised(name.replace("_", " "))]
    for number, local in enumerate(picked):
        pieces += [", " if number else ": " * bool(name), (terms.name(local), ())]
    return checker.values.compose(pieces, site.at)


def check_pickable(local: Local, site: Site) -> None:
    if local.type.kind != "row" and local.type not in (PLAYER, FLAG, NUMBER):
        noun = "a text" if local.type == TEXT else local.type
        cause = "A choice is among rows of a table, players or numbers"
        raise error(site.at, f"{cause}; this one would give {noun}.")


def choices(local: Local, up_to: Node | None, site: Site) -> int:
    """How many different values a pick could ever have."""
    check_pickable(local, site)
    words = site.checker.words
    if local.type.kind == "row":
        return len(words.tables[local.type.table].ids)
    if local.type != NUMBER:
        return len(words.player_names) if local.type == PLAYER else 2
    if up_to is None:
        return _DEFAULT_UP_TO + 1
    most = site.value(up_to, NUMBER, "'up_to'")
    if not most.constant or most.data < 0:
        raise error(up_to.at, "'up_to' is a number, 0 or more, that never changes.")
    return int(most.data) + 1
