"""Put effects into one run of words, for a card or the label of a move."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, assert_never

from coloma.document import limits
from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.english import templates
from coloma.english.changes import ChangePhrases
from coloma.english.expressions import ExpressionPhrases
from coloma.english.grammar import (
    Members,
    Names,
    Noun,
    phrase,
    restricted,
)
from coloma.english.lexicon import called
from coloma.english.named import tree_of
from coloma.english.naming import NamingPhrases
from coloma.english.words import a_or_an, as_a_task, ends_in_preposition, spaced
from coloma.language import effects as core
from coloma.language.effects.verb import may_be_left_out
from coloma.language.parser import Parser
from coloma.language.tables import is_formula, type_node
from coloma.language.terms import const
from coloma.language.tree import Effect
from coloma.language.types import EFFECTS, FLAG, TEXT, list_of, row_of
from coloma.language.vocabulary import Vocabulary, listed

NOTHING = "do nothing"
_OPEN_ENDED = ("if ", "for each ", "either ", "you may ", "each ", "{count|time}")
"""How an author's sentence starts if it governs what follows."""


class Action(NamedTuple):
    """A clause in the imperative, without a capital or a full stop."""

    text: str
    governs: bool = False
    """It would seem to govern what follows it after a mere comma."""


class EffectPhrases:
    def __init__(self, words: Vocabulary, parser: Parser) -> None:
        self.words, self.parser, self.phrasing = words, parser, ExpressionPhrases(words)
        self.changes, self.verbs = ChangePhrases(self.phrasing), words.document.section("verbs")
        self.naming = NamingPhrases(self.phrasing)
        self._known: dict[Node, str] = {}

    def effects(self, block: Node) -> str:
        if block not in self._known:
            self._known[block] = "do so"  # A default that describes itself must not recurse.
            self._known[block] = self.block(block, Names())
        return self._known[block]

    def value(self, node: Node) -> str:
        noun = self.phrasing.value(node, names := Names())
        return (
            str(self.phrasing.test(node, names)) if noun.type == FLAG and noun.trails else noun.text
        )

    def condition(self, node: Node) -> str:
        """A clause that can follow "if"."""
        return str(self.phrasing.test(node, Names()))

    def step(self, effect: Effect) -> str:
        """One step's clause, or nothing for bookkeeping."""
        return self.action(effect, Names()).text

    def block(self, block: Node, outer: Names) -> str:
        steps, names = self.parser.sequence(block).effects, outer.within()
        actions: list[Action] = []
        conditions: list[str] = []
        for place, step in enumerate(steps):
            if isinstance(step, core.Require) and not step.says:
                conditions.append(str(self.phrasing.test(step.head, names)))
            elif (action := self.action(step, names, steps[place + 1 :])).text:
                if conditions:
                    action = Action(f"if {listed(conditions)}, {action.text}", True)
                actions.append(action)
                conditions = []
        text = in_sequence(actions)
        if conditions:
            text = phrase(text and f"{text},", f"provided that {listed(conditions)}")
        if len(text) > limits.TEXT_CHARACTERS and not names.teaching:
            raise error(block.at, "The text of these effects is too long for a card.")
        return text or NOTHING

    def action(self, effect: Effect, names: Names, later: Sequence[Effect] = ()) -> Action:
        """Names that the step makes join `names`. `later` are the steps that may use them."""
        if not effect.says:
            return self._derived(effect, names, later)
        if lead := self.own_heading(effect, inner := names.within()):
            return Action(f"{lead}, {self._body(effect, inner)}", True)
        self._derived(effect, names.afresh(), later)
        return Action(self.says(effect.says, names).removesuffix(":"))

    def says(self, says: Node, names: Names) -> str:
        text = self.phrasing.says(says, names, names.teaching).strip().removesuffix(".")
        return (
            text
            if text[1:2].isupper() or text.split(" ")[0] in self._proper
            else text[:1].lower() + text[1:]
        )

    @cached_property
    def _proper(self) -> set[str]:
        rows = (t.columns["name"].values for t in self.words.tables.values() if not t.single)
        return {*self.words.player_names, *(name for names in rows for name in names)} - {"A"}

    def own_heading(self, effect: Effect, names: Names) -> str:
        """A `says` that ends in a colon stands for the head of a step, and its steps follow."""
        if not (
            effect.says and effect.says.text.endswith(":") and (effect.blocks or effect.options)
        ):
            return ""
        if isinstance(effect, core.ForEach | core.Chain):
            self.heading(effect, names.afresh())
        return self.says(effect.says, names).removesuffix(":")

    def _body(self, effect: Effect, names: Names) -> str:
        if isinstance(effect, core.Menu):
            return self._menu(effect, names)
        first = next(
            (b for key, b in effect.blocks.items() if key not in ("else", "if_possible")), None
        )
        if first is None:
            return self.block(effect.keys["else"], names) if "else" in effect.blocks else NOTHING
        other = self.block(effect.keys["else"], names) if "else" in effect.blocks else NOTHING
        return self.block(first.node, names) + f"; otherwise {other}" * (other != NOTHING)

    def _derived(self, effect: Effect, names: Names, later: Sequence[Effect]) -> Action:
        step, keys, value = core.sound(effect), effect.keys, self.phrasing.value
        match step:
            case core.Verb():
                says = str(self.verbs[step.form.word].option("says"))
                text = self.sentence(step.form.word, self.given(step, names), names)
                return Action(text, says.startswith(_OPEN_ENDED))
            case core.If() | core.ForEach() | core.Repeat() | core.Chain():
                heading = self.heading(step, inner := names.within())
                body = self._body(step, inner)
                return Action("" if body == NOTHING else f"{heading}, {body}", True)
            case core.IfPossible():
                lead, other = (
                    self.possible(step, names, "then" not in keys),
                    "else" in keys and "then" in keys,
                )
                first = keys.get("then") or keys.get("else")
                rest = f"; otherwise {self.block(keys['else'], names)}" if other else ""
                return Action(f"{lead}, {self.block(first, names)}{rest}" if first else "", True)
            case core.As():
                return Action(
                    f"acting for {value(step.head, names)}, {self._body(step, names)}", True
                )
            case core.Menu():
                return Action(self._menu(step, names), len(step.options) > 1)
            case core.SpreadTo():
                return Action(f"spread the chain to {value(step.head, names)}")
            case core.Stop():
                return Action("stop")
            case core.EndGame():
                return Action("the game ends at once")
            case core.Choose():
                return Action(self.naming.choice(step, names))
            case core.Pick():
                return Action(self.naming.picking(step, names))
            case core.Chance():
                return Action(self.naming.chance(step, names, later))
            case core.Require():
                return Action(f"this is allowed only if {self.phrasing.test(step.head, names)}")
            case core.Run():
                return Action(f"carry out {value(step.head, names)}")
            case core.Set():
                return Action(_together(self.changes.stored(step.head, names), names))
            case core.Change():
                return Action(_together(self.changes.changed(step.head, names), names))
            case core.Let():
                named = [self.naming.let(key, step, names, later) for key in step.head.entries]
                return Action("; ".join(filter(None, named)))
            case core.Show():
                to = value(keys["to"], names) if "to" in keys else "everyone"
                return Action(f"show {value(step.head, names)} to {to}")
            case core.Say():
                return Action("")
            case _:
                assert_never(step)

    def heading(self, step: core.If | core.ForEach | core.Repeat | core.Chain, names: Names) -> str:
        """What comes before its effects."""
        test, keys = self.phrasing.test, step.keys
        if isinstance(step, core.If):
            return f"if {test(step.head, names)}"
        if isinstance(step, core.Repeat):
            return phrase(
                "again and again", f"while {test(keys['while'], names)}" if "while" in keys else ""
            )
        if isinstance(step, core.Chain):
            start = keys["from"]
            items = self.phrasing.value(start, names)
            item = self.naming.bind(
                step.head.text, items if items.type.item else Noun("", list_of(items.type)), names
            )
            if item.text != f"that {item.part}":  # Not "that other": the first one is the start.
                names.bind(step.head.text, replace(item, text=f"the current {item.part}"))
            often = "each time" if step.flag("again") else "the first time"
            return (
                f"start a chain reaction at {items}, and {often} it comes to {a_or_an(item.part)}"
            )
        members, item = self.naming.among(step.head.text, keys["in"], names)
        if "where" in keys:
            members = restricted(members, test(keys["where"], names), item)
        return f"for {members.after('each')}"

    def possible(self, step: core.IfPossible, names: Names, denied: bool) -> str:
        names.reading.strained("", len(step.blocks["if_possible"].effects) - 1)
        return f"if you have {'no' if denied else 'a'} way to {self.block(step.head, names)}"

    def _menu(self, menu: core.Menu, names: Names) -> str:
        options = [
            self._option(key, option, names.within()) for key, option in menu.options.items()
        ]
        doing = [text for text in options if text]
        if menu.flag("automatic"):
            return f"do the first of these that you can: {'; '.join(doing)}"
        if len(options) - len(doing) == 1 and doing:
            return f"you may {_alternatives(doing)}"
        texts = [text or spaced(key) for text, key in zip(options, menu.options, strict=True)]
        return f"either {_alternatives(texts)}" if len(texts) > 1 else "".join(texts)

    def _option(self, name: str, option: Effect, names: Names) -> str:
        keys = core.sound(option).keys
        actions = (
            [Action(self.naming.choice(option, names.afresh() if option.says else names))]
            if "choose" in keys
            else []
        )
        if option.says:
            actions = [Action(self.says(option.says, names).removesuffix(":"))]
            if not option.says.text.endswith(":"):
                return actions[0].text
        actions += [Action(self.block(keys["do"], names))] if option.node.option("do") else []
        text = in_sequence(actions)
        if text and "where" in keys and "choose" not in keys and not option.says:
            return f"{text} (if {self.phrasing.test(keys['where'], names)})"
        return spaced(name) if text == NOTHING else text

    def arguments(self, step: core.Verb) -> dict[str, Node]:
        """What a step gives its verb, defaults included, in the verb's own order."""
        verb = self.verbs[step.form.word]
        given = step.arguments(verb)
        found = {
            key: given.get(key) or node.get("default")
            for key, node in verb.section("takes").items()
        }
        return {key: node for key, node in found.items() if node}

    def given(self, step: core.Verb, names: Names) -> dict[str, Noun]:
        verb = self.verbs[step.form.word]
        written, found = step.arguments(verb), {}
        for key, node in self.arguments(step).items():
            declared = verb["takes"][key]
            type_ = type_node(declared).text
            if key in written:
                found[key] = self.argument(node, type_, names)
            elif may_be_left_out(declared):
                found[key] = templates.LEFT_OUT
            elif type_ == "effects" and isinstance(node.value, list):
                found[key] = Noun(self.effects(node), EFFECTS)
            else:
                found[key] = self.argument(node, type_, Names(found, names.teaching))
        return found

    def argument(self, node: Node, type_: str, names: Names) -> Noun:
        """A value whose place has this type, as it is declared."""
        form, _, name = type_.removesuffix(" formula").partition(" of ")
        table = self.words.tables.get(name)
        if type_ == "effects" and isinstance(node.value, list):
            return Noun(self.block(node, names), EFFECTS)
        if type_ == "flag formula":
            return Noun("" if node.value is False else str(self.phrasing.test(node, names)), TEXT)
        if (
            table
            and form == "one"
            and str(node.value) in table.positions.keys() - names.bound.keys()
        ):
            return self.phrasing.lexicon.constant(
                const(table.positions[node.text], row_of(name)), names
            )
        if table and form == "amounts" and isinstance(node.value, dict):
            for key, count in node.entries.items():
                table.position(key, count.start)
            return self.phrasing.amounts(
                {k: tree_of(n) for k, n in node.entries.items()}, name, names
            )
        if form == "text":
            return Noun(self.phrasing.says(node, names) if names.teaching else node.text, TEXT)
        return self.phrasing.value(node, names)

    def sentence(self, name: str, given: dict[str, Noun], names: Names) -> str:
        """A verb's `says`, with these words for what it takes."""
        verb, inner = self.verbs[name], replace(names, bound=given)
        says, library = verb.get("says"), verb.option("source") == "library"
        if says is None:
            first, *others = list(given.items()) or [("", Noun(""))]
            rest = [f"{spaced(key)} {noun}" for key, noun in others if noun.text]
            if names.teaching and not given:
                return as_a_task(called(name))
            if names.teaching and rest:
                roles = [f"{noun} as the {called(key)}" for key, noun in given.items() if noun.text]
                return f"{called(name)}, with {listed(roles)}"
            if names.teaching and "_" in name and not ends_in_preposition(spaced(name)):
                return f"{called(name)}, for {first[1]}"
            return phrase(spaced(name), first[1].text, *rest)
        if library and names.teaching and (text := self._moved(name, given)):
            return text
        text = self.phrasing.says(says, inner, library)
        for key, declared in verb.section("takes").items():
            if is_formula(declared) and key in given and given[key].text and key not in says.text:
                lead, colon, tail = text.partition(": ")
                text = f"{lead} ({spaced(key)} {given[key]}){colon}{tail}"
        return text

    def _moved(self, name: str, given: dict[str, Noun]) -> str:
        """The standard library's own sentences do not know what a pile holds."""
        source, to = given.get("from"), given.get("to")
        if name == "deal" and source and to:
            count, pieces = given["count"], Members(self.phrasing.lexicon.kind(source.type.item))
            if count.bare:
                return f"deal {pieces.counted('', count.text)} from {source} to {to}"
            return f"deal {pieces.after('', True)} from {source} to {to}: as many as {count}"
        if name == "move_all" and source and given["pieces"].text == source.text:
            return f"move {source} to {to}"
        return ""


def _together(texts: list[str], names: Names) -> str:
    """Changes that are not of one kind are told one after another."""
    alike = len({text.partition(" ")[0] for text in texts}) == 1
    if not names.teaching or (alike and not any(" and " in t or "," in t for t in texts)):
        return listed(texts)
    return "; ".join(texts)


def in_sequence(actions: list[Action]) -> str:
    text = "".join(action.text for action in actions[:1])
    for number, (before, action) in enumerate(pairwise(actions), 2):
        is_last = number == len(actions)
        if before.governs or (action.governs and not is_last):
            text += f"; then {action.text}"
        else:
            text += f", then {action.text}" if is_last else f", {action.text}"
    return text


def _alternatives(options: list[str]) -> str:
    return "; or ".join(options) if any("," in o for o in options) else listed(options, "or")
