"""Put into English the steps that make a name: choices, chance and `let`."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence

from coloma.document.nodes import Node
from coloma.english import templates
from coloma.english.expressions import ExpressionPhrases
from coloma.english.grammar import (
    Clause,
    Members,
    Names,
    Noun,
    phrase,
    restricted,
)
from coloma.english.named import tree_of
from coloma.english.words import ORDINALS, a_or_an, is_adjective, is_plural, spaced
from coloma.language import effects as core
from coloma.language.effects.choose import picks_of
from coloma.language.tree import Effect
from coloma.language.types import FLAG, NUMBER, PLAYER, list_of, row_of
from coloma.language.vocabulary import listed

_LONGEST_IN_PLACE = 80
"""A value named by `let` is spelt out where it is used, if that takes no more characters."""
_CHANGE_NOTHING = (core.Let, core.Say, core.Require, core.Choose, core.Chance, core.Pick, core.Show)
_NOTED, _ROLLED = "the number you noted", "the number rolled"


class NamingPhrases:
    """What each step names joins the `names` that it is given."""

    def __init__(self, phrasing: ExpressionPhrases) -> None:
        self.phrasing = phrasing

    def bind(self, name: str, items: Noun, names: Names) -> Noun:
        return names.bind(name, self.phrasing.lexicon.item(name, items))

    def among(self, name: str, written: Node, names: Names, link: str = "") -> tuple[Members, Noun]:
        """Name an item of a list. With a `link`, it is taken from the list and not found in it."""
        items = self.phrasing.value(written, names)
        if items.type.kind == "amounts":
            items = Noun(items.text, list_of(row_of(items.type.table)))
        members, item = self.phrasing.members(items), self.bind(name, items, names)
        if link and isinstance(tree_of(written), ast.List) and items.many:
            options = [
                self.phrasing.noun(x, names).text for x in getattr(tree_of(written), "elts", [])
            ]
            return Members(item.part, f"({listed(options, 'or')})"), item
        if link and (members.among or (members.place in (f"in {items}", f"among {items}"))):
            return Members(item.part, f"{link} {items}"), item
        plain = members.noun.endswith(item.part) or members.among
        whole_table = members == Members(members.noun) and is_plural(spaced(item.type.table or ""))
        if link and names.teaching and whole_table and not plain:
            return Members(item.part, f"{link} {items}"), item  # Its name would not say of what.
        return members if plain else members._replace(noun=item.part, nouns=""), item

    def choice(self, option: Effect, names: Names) -> str:
        keys = option.keys
        picks = [self.among(*pick, names, "from") for pick in picks_of(option).items()]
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

    def picking(self, step: core.Pick, names: Names) -> str:
        keys, inner = step.keys, names.within()
        exactly, fewest, most = (
            self.phrasing.value(keys[key], names) if key in keys else None
            for key in ("exactly", "at_least", "up_to")
        )
        members, item = self.among(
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

    def chance(self, step: core.Chance, names: Names, later: Sequence[Effect]) -> str:
        if sides := self.sides(step):
            rolled = sum(noun.part == "roll" for noun in names.bound.values())
            several = (rolled or any(map(self.sides, later))) and rolled < len(ORDINALS)
            text = f"the {ORDINALS[rolled]} roll" if several else _ROLLED
            names.bound[step.head.text] = Noun(text, NUMBER, part="roll")
            die = "die" if sides == 6 else f"{sides}-sided die"
            return f"roll {f'another {die}' if rolled else a_or_an(die)}"
        members, item = self.among(step.head.text, step.keys["from"], names, "from")
        if names.teaching:
            return f"pick {members.after('a')} at random"
        return f"take {members._replace(noun=f'random {item.part}').after('a')}"

    def let(self, name: str, step: core.Let, names: Names, later: Sequence[Effect]) -> str:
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
            self.bind(name, Noun("", list_of(value.type)), names)
            return f"look at {value}"
        if value.type.optional and is_adjective(noun):
            noun = f"{noun} {kind}"
        if value.type.optional or step.says or (value.type.item and is_plural(noun)):
            names.bound[name] = self.phrasing.lexicon.thing(noun, value.type, None, names)
        else:
            names.bound[name] = Noun(f"“{noun}”", value.type, part=noun)
        if value.type == PLAYER and not value.trails:
            return str(Clause(value, "be", names.bound[name].text))
        verb = "find" if value.type.optional else "note"
        return f"{verb} {value}, and call that {names.bound[name]}"

    def is_used(self, loop: core.ForEach) -> bool:
        """Whether anything inside a loop needs its item."""
        name, where = loop.head.text, loop.keys.get("where")
        inside = any(_speaks_of(step, name) for step in loop.blocks["do"].effects)
        return inside or bool(where and _mentions(where, name))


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


def forget_unused(names: Names, steps: Sequence[Effect]) -> None:
    """A card that is done with need not be told apart from the next."""
    for name, noun in list(names.bound.items()):
        if noun.type.optional and not any(_mentions(step.node, name) for step in steps):
            del names.bound[name]


def _is_one_act(effect: Effect) -> bool:
    several = isinstance(effect, core.Set | core.Change) and len(effect.head.entries) > 1
    return not (several or effect.blocks or effect.options)
