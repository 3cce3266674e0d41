"""Put effects into one run of words, for a card or the label of a move."""

from __future__ import annotations

import ast
import re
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
from coloma.english.nouns import tree_of
from coloma.english.words import ORDINALS, a_or_an, is_adjective, spaced
from coloma.language import effects as core
from coloma.language.effects.choose import picks_of
from coloma.language.effects.verb import may_be_left_out
from coloma.language.parser import Parser
from coloma.language.tables import is_formula, type_node
from coloma.language.terms import const
from coloma.language.tree import Effect
from coloma.language.types import EFFECTS, FLAG, NUMBER, TEXT, list_of, row_of
from coloma.language.vocabulary import Vocabulary, listed

NOTHING = "do nothing"
_LONGEST_IN_PLACE = 80
"""A value named by `let` is spelt out where it is used, if that takes no more characters."""
_CHANGE_NOTHING = (core.Let, core.Say, core.Require, core.Choose, core.Chance, core.Pick, core.Show)
_OPEN_ENDED = ("if ", "for each ", "either ", "you may ", "each ", "{count|time}")
"""How an author's sentence starts if it governs what follows."""
_NOTED, _ROLLED = "the number you noted", "the number rolled"


class Action(NamedTuple):
    """A clause in the imperative, without a capital or a full stop."""

    text: str
    governs: bool = False
    """It would seem to govern what follows it after a mere comma."""


class EffectPhrases:
    def __init__(self, words: Vocabulary, parser: Parser) -> None:
        self.words, self.parser, self.phrasing = words, parser, ExpressionPhrases(words)
        self.changes, self.verbs = ChangePhrases(self.phrasing), words.document.section("verbs")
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
        if len(text) > limits.TEXT_CHARACTERS:
            raise error(block.at, "The text of these effects is too long for a card.")
        return text or NOTHING

    def action(self, effect: Effect, names: Names, later: Sequence[Effect] = ()) -> Action:
        """Names that the step makes join `names`. `later` are the steps that may use them."""
        if not effect.says:
            return self._derived(effect, names, later)
        if lead := self.own_heading(effect, inner := names.within()):
            return Action(f"{lead}, {self._body(effect, inner)}", True)
        self._derived(effect, names.afresh(), later)
        return Action(self.says(effect.says, names))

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
                return Action(self.choice(step, names))
            case core.Pick():
                return Action(self._picking(step, names))
            case core.Chance():
                return Action(self._chance(step, names, later))
            case core.Require():
                return Action(f"this is allowed only if {self.phrasing.test(step.head, names)}")
            case core.Run():
                return Action(f"carry out {value(step.head, names)}")
            case core.Set():
                return Action(_together(self.changes.stored(step.head, names), names))
            case core.Change():
                return Action(_together(self.changes.changed(step.head, names), names))
            case core.Let():
                named = [self._let(key, step, names, later) for key in step.head.entries]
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
            item = self._bind(
                step.head.text, items if items.type.item else Noun("", list_of(items.type)), names
            )
            often = "each time" if step.flag("again") else "the first time"
            return (
                f"start a chain reaction at {items}, and {often} it comes to {a_or_an(item.part)}"
            )
        members, item = self._among(step.head.text, keys["in"], names)
        if "where" in keys:
            members = restricted(members, test(keys["where"], names), item)
        return f"for {members.after('each')}"

    def possible(self, step: core.IfPossible, names: Names, denied: bool) -> str:
        names.reading.strained("", len(step.blocks["if_possible"].effects) - 1)
        return f"if you have {'no' if denied else 'a'} way to {self.block(step.head, names)}"

    def is_used(self, loop: core.ForEach) -> bool:
        """Whether anything inside a loop needs its item."""
        name, where = loop.head.text, loop.keys.get("where")
        inside = any(_speaks_of(step, name) for step in loop.blocks["do"].effects)
        return inside or bool(where and _mentions(where, name))

    def _bind(self, name: str, items: Noun, names: Names) -> Noun:
        item = self.phrasing.lexicon.item(name, items)
        if any(other.text == item.text for key, other in names.bound.items() if key != name):
            item = replace(item, text=f"that other {item.part}")
        names.bound[name] = item
        return item

    def _among(
        self, name: str, written: Node, names: Names, link: str = ""
    ) -> tuple[Members, Noun]:
        """Name an item of a list. With a `link`, it is taken from the list and not found in it."""
        items = self.phrasing.value(written, names)
        if items.type.kind == "amounts":
            items = Noun(items.text, list_of(row_of(items.type.table)))
        members, item = self.phrasing.members(items), self._bind(name, items, names)
        if link and isinstance(tree_of(written), ast.List) and items.many:
            options = [
                self.phrasing.noun(x, names).text for x in getattr(tree_of(written), "elts", [])
            ]
            return Members(item.part, f"({listed(options, 'or')})"), item
        if link and (members.among or (members.place in (f"in {items}", f"among {items}"))):
            return Members(item.part, f"{link} {items}"), item
        plain = members.noun.endswith(item.part) or members.among
        return members if plain else members._replace(noun=item.part, nouns=""), item

    def choice(self, option: Effect, names: Names) -> str:
        keys = option.keys
        picks = [self._among(*pick, names, "from") for pick in picks_of(option).items()]
        text = f"choose {listed([members.after('a') for members, _ in picks])}"
        if where := keys.get("where"):
            test, (members, item) = self.phrasing.test(where, names), picks[0]
            if not any(_mentions(where, pick) for pick in picks_of(option)):
                text = f"{text} (only if {test})"
            elif picks[1:]:
                text = f"{text}, such that {test}"
            else:
                text = f"choose {restricted(members, test, item).after('a')}"
        if option.flag("secretly"):
            return f"secretly {text}" if where or names.teaching else f"{text} in secret"
        return text

    def _picking(self, step: core.Pick, names: Names) -> str:
        keys, inner = step.keys, names.within()
        exactly, fewest, most = (
            self.phrasing.value(keys[key], names) if key in keys else None
            for key in ("exactly", "at_least", "up_to")
        )
        members, item = self._among(
            keys["each"].text if "each" in keys else "", keys["from"], inner, "from"
        )
        if "where" in keys:
            inner.bound[keys.get("each", step.head).text] = item
            members = restricted(members, self.phrasing.test(keys["where"], inner), item)
        how = "from" if fewest and most else "at least" if fewest else "up to" if most else ""
        last = exactly or most or fewest
        if last is None:
            text = members.after("any number of", True)
        elif last.bare:
            text = members.counted(f"from {fewest} to" if how == "from" else how, last.text)
        else:
            how = f"at least {fewest}, and up to" if how == "from" else how
            text = f"{members.after(phrase(how, 'as many'), True)} as {last}"
        picked = Members(item.part, "that you picked")
        names.bound[step.head.text] = self.phrasing.group(picked, list_of(item.type))
        return phrase("secretly" * step.flag("secretly"), "pick", text)

    def sides(self, step: Effect) -> int:
        """How many faces the die has, if the step rolls one."""
        if not isinstance(step, core.Chance):
            return 0
        tree, faces = tree_of(step.keys["from"]), []
        if isinstance(tree, ast.Name) and tree.id in self.phrasing.definitions:
            tree = tree_of(self.phrasing.definitions[tree.id]["is"])
        if isinstance(tree, ast.Call | ast.List):
            for part in tree.args if isinstance(tree, ast.Call) else tree.elts:
                number = self.phrasing.constants.of(part, Names())
                faces.append(number.data if number and number.type == NUMBER else 0)
        if isinstance(tree, ast.Call):
            return faces[1] - 1 if ast.unparse(tree.func) == "range" and faces[:-1] == [1] else 0
        return len(faces) if faces == list(range(1, len(faces) + 1)) else 0

    def _chance(self, step: core.Chance, names: Names, later: Sequence[Effect]) -> str:
        if sides := self.sides(step):
            rolled = sum(noun.part == "roll" for noun in names.bound.values())
            several = (rolled or any(map(self.sides, later))) and rolled < len(ORDINALS)
            text = f"the {ORDINALS[rolled]} roll" if several else _ROLLED
            names.bound[step.head.text] = Noun(text, NUMBER, part="roll")
            die = "die" if sides == 6 else f"{sides}-sided die"
            return f"roll {f'another {die}' if rolled else a_or_an(die)}"
        members, item = self._among(step.head.text, step.keys["from"], names, "from")
        if names.teaching:
            return f"pick {members.after('a')} at random"
        return f"take {members._replace(noun=f'random {item.part}').after('a')}"

    def _let(self, name: str, step: core.Let, names: Names, later: Sequence[Effect]) -> str:
        """A short value is spelt out where it is used, unless it may have changed by then."""
        trial = names.afresh()
        value = self.phrasing.value(step.head[name], trial)
        siblings = list(step.head.entries)
        users = [e for e in later if _speaks_of(e, name)]
        needed = users or any(
            _mentions(step.head[k], name) for k in siblings[siblings.index(name) + 1 :]
        )
        between = later[: later.index(users[-1])] if users else []
        fresh = all(isinstance(e, _CHANGE_NOTHING) for e in between) and all(
            map(_is_one_act, users)
        )
        short = len(value.text) <= _LONGEST_IN_PLACE and not trial.reading.doubt
        if needed:
            names.reading.include(trial.reading)
        if value.fixed or not needed or (fresh and short and not step.says):
            names.bound[name] = value
            return ""
        noun, kind = spaced(name), self.phrasing.lexicon.kind(value.type)
        if value.type == FLAG:
            names.bound[name] = Noun(f"“{noun}”", FLAG)
            return f"note {value}, and call that “{noun}”"
        if (
            value.type == NUMBER
            and len(siblings) == 1
            and all(n.text != _NOTED for n in names.bound.values())
        ):
            names.bound[name] = Noun(_NOTED, NUMBER)
            return f"note {value}"
        if value.type.optional and (len(name) < 3 or noun == kind):
            self._bind(name, Noun("", list_of(value.type)), names)
            return f"look at {value}"
        if value.type.optional and is_adjective(noun):
            noun = f"{noun} {kind}"
        if value.type.optional or value.type.item or step.says:
            names.bound[name] = self.phrasing.lexicon.thing(noun, value.type, None, names)
        else:
            names.bound[name] = Noun(f"“{noun}”", value.type)
        return f"find {value}, and call that {names.bound[name]}"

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
            [Action(self.choice(option, names.afresh() if option.says else names))]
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
        return Noun(node.text, TEXT) if form == "text" else self.phrasing.value(node, names)

    def sentence(self, name: str, given: dict[str, Noun], names: Names) -> str:
        """A verb's `says`, with these words for what it takes."""
        verb, inner = self.verbs[name], replace(names, bound=given)
        says, library = verb.get("says"), verb.option("source") == "library"
        if says is None:
            first, *others = list(given.items()) or [("", Noun(""))]
            rest = [f"{spaced(key)} {noun}" for key, noun in others if noun.text]
            if names.teaching and given and ("_" in name or rest):
                return f"{called(name)} ({', '.join(filter(None, [first[1].text, *rest]))})"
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


def _mentions(node: Node, name: str) -> bool:
    word = re.compile(rf"(?<![\w.]){re.escape(name)}(?!\w)")
    keys = (key for part in node.walk() if isinstance(part.value, dict) for key in part.value)
    texts = (part.value for part in node.walk() if isinstance(part.value, str))
    return any(map(word.search, texts)) or any(word.search(k) and k != name for k in keys)


def _speaks_of(effect: Effect, name: str) -> bool:
    """Narration is not put into words, so what only it uses needs no name."""
    if effect.says and not effect.says.text.endswith(":"):
        return any(_mentions(Node(b, effect.node.at), name) for b in templates.blanks(effect.says))
    return not isinstance(effect, core.Say) and _mentions(effect.node, name)


def _is_one_act(effect: Effect) -> bool:
    several = isinstance(effect, core.Set | core.Change) and len(effect.head.entries) > 1
    return not (several or effect.blocks or effect.options)


def _together(texts: list[str], names: Names) -> str:
    """Changes that are not of one kind are told one after another."""
    alike = len({text.partition(" ")[0] for text in texts}) == 1 or not names.teaching
    if alike and not any(" and " in text or "," in text for text in texts):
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
