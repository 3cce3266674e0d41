"""Set effects out as a book does: steps within steps, and the alternatives of a choice."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from coloma.document.errors import Fault, Location
from coloma.document.nodes import Node
from coloma.english import templates
from coloma.english.effects import EffectPhrases
from coloma.english.grammar import YOU, Clause, Members, Names, Noun, phrase
from coloma.english.lexicon import called
from coloma.english.named import tree_of
from coloma.english.naming import forget_unused
from coloma.english.words import spaced
from coloma.language import effects as core
from coloma.language.effects.choose import picks_of
from coloma.language.tree import Effect
from coloma.language.types import EFFECTS
from coloma.language.vocabulary import capitalised

UNWORDED = "a rule applies here that has not been put into words yet"
_LONGEST = 260
"""Characters in one derived sentence."""


@dataclass
class Line:
    text: str
    """It has no capital and no full stop. If there are steps, it leads to them."""
    steps: list[Line] = field(default_factory=list)
    alternatives: bool = False
    """Only one of its steps is taken."""
    title: str = ""
    """The name of an alternative."""
    verb: str = ""
    """The verb whose section explains it."""
    ends: bool = False
    """The game ends here."""
    condition: str = ""
    """What must be so for it to apply, as in "if the deck is empty"."""

    outcome: str = ""
    """Its text without the condition."""
    wins: bool = False
    """It names the winner."""
    led: bool = False
    """Its text already leads up to one step."""

    def walk(self) -> Iterator[Line]:
        yield self
        for step in self.steps:
            yield from step.walk()


class Place(NamedTuple):
    """Where some steps stand."""

    names: Names
    stop: str = "stop repeating"
    """What `stop` means here."""
    stop_ends: bool = False
    main: bool = False
    """They are the course of play itself, and not its set-up or a verb's."""

    def within(self) -> Place:
        return self._replace(names=self.names.within())


class Outliner:
    def __init__(self, wording: EffectPhrases) -> None:
        self.wording, self.phrasing = wording, wording.phrasing
        self.winner = ""
        """The state that says who has won, if there is one."""
        self.gaps: dict[Location, Fault] = {}
        """The lines that need a `says`."""
        self.definitions: dict[str, None] = {}
        """Those that have been spoken of by name."""

    def plainly(
        self, text: str, names: Names, at: Location, advice: str = "Give it a 'says'."
    ) -> str:
        """The text, or nothing if a newcomer could not follow it. The author is then told."""
        if doubt := names.reading.doubt or "it is too long" * (
            len(text) > _LONGEST and names.reading.strain > 0
        ):
            self.gaps.setdefault(
                at, Fault(at, f"This cannot be put plainly, since {doubt}. {advice}")
            )
            return ""
        self.definitions |= names.reading.definitions
        return text

    def lines(self, steps: Sequence[Effect], outer: Place) -> list[Line]:
        place, lines = outer.within(), []
        for number, step in enumerate(steps):
            forget_unused(place.names, steps[number:])
            here = place._replace(names=place.names.afresh())
            lines += self.step(step, here, steps[number + 1 :])
        return [
            b for a, b in zip([None, *lines], lines, strict=False) if a != b or b.text != UNWORDED
        ]

    def verb(self, name: str) -> list[Line]:
        """Its steps, with every reaction to it in its place."""
        declared = self.wording.verbs[name]
        place = Place(Names(self.phrasing.parameters(declared), teaching=True))
        own = [] if declared.option("source") == "library" else [declared]
        entries = [
            *self.reactions("before", name).values(),
            *own,
            *self.reactions("after", name).values(),
        ]
        return [
            line
            for entry in entries
            for line in self.lines(self.wording.parser.sequence(entry["does"]).effects, place)
        ]

    def reactions(self, moment: str, verb: str) -> dict[str, Node]:
        reactions = self.wording.words.document.section("reactions")
        return {name: node for name, node in reactions.items() if node.option(moment) == verb}

    def title(self, name: str) -> str:
        given = self.phrasing.parameters(verb := self.wording.verbs[name], heading=True)
        if "says" not in verb and len(given) > 1:
            return called(name)
        return self.wording.sentence(name, given, Names(teaching=True))

    def step(self, step: Effect, place: Place, later: Sequence[Effect]) -> list[Line]:
        names, at = place.names, step.node.start
        if step.says and not step.says.text:
            self.wording.action(step, names.afresh(), later)
            return []
        if not step.says or step.says.text.endswith(":"):
            inner = place.within()
            if (found := self._compound(step, inner)) is not None:
                return found
        if isinstance(step, core.Require) and self._is_settled(step.head, names):
            return []
        if isinstance(step, core.Stop) and not step.says:
            return [Line(place.stop, ends=place.stop_ends)]
        text = self.wording.action(step, names, later).text
        explained = not step.says or step.says.text.endswith(":")
        own = step.form.word if isinstance(step, core.Verb) and explained else ""
        ends = self._ends(step, place.stop_ends)
        wins = any(isinstance(s, core.Set) and self.winner in s.head for s in step.walk())
        return (
            [Line(self.plainly(text, names, at) or UNWORDED, verb=own, ends=ends, wins=wins)]
            if text
            else []
        )

    def _is_settled(self, test: Node, names: Names) -> bool:
        """A requirement that compares two settings is there for variants, and not for players."""
        tree = tree_of(test)
        sides = [tree.left, *tree.comparators] if isinstance(tree, ast.Compare) else []
        return bool(sides) and all(self.phrasing.constants.of(side, names) for side in sides)

    def _ends(self, step: Effect, stop_ends: bool) -> bool:
        if isinstance(step, core.Stop | core.EndGame):
            return stop_ends or isinstance(step, core.EndGame)
        inner = [*step.options.values(), *(e for b in step.blocks.values() for e in b.effects)]
        return any(self._ends(e, stop_ends and not isinstance(step, core.Repeat)) for e in inner)

    def _lead(self, step: Effect, derived: str, place: Place) -> str:
        """The author's words for the head of a step, or else ours if they are plain."""
        names = place.names.afresh() if step.says else place.names
        text = self.wording.says(step.says, names).removesuffix(":") if step.says else derived
        advice = "Give it a 'says'. End that in a colon to keep the steps under it."
        return self.plainly(text, names, step.node.start, advice) or UNWORDED

    def _compound(self, step: Effect, place: Place) -> list[Line] | None:
        """A step with steps inside it."""
        names = place.names
        if isinstance(step, core.Menu):
            first = step.flag("automatic")
            lead = "do the first of these that you can" if first else "do one of these"
            return [self._menu(step, self._lead(step, lead, place), place)]
        if isinstance(step, core.Repeat):
            return self.repeated(step, place._replace(stop="stop repeating", stop_ends=False))
        if isinstance(step, core.If | core.IfPossible):
            return self._branches(step, place)
        if isinstance(step, core.ForEach | core.Chain):
            lead = self.wording.heading(step, names)
            if isinstance(step, core.ForEach) and (count := self._times(step, place)):
                lead = count
            return self._nested(
                step, lead, step.blocks["do"].effects, place, ": " if "," in lead else ", "
            )
        if isinstance(step, core.As):
            who = self.phrasing.value(step.head, names)
            if who is YOU:
                return self.lines(step.blocks["do"].effects, place)
            lead = self._lead(step, f"now {Clause(who, 'act')}, and is “you” in this", place)
            steps = self.lines(step.blocks["do"].effects, place)
            return [Line(lead, steps)] if steps else []
        if isinstance(step, core.Verb):
            return self._given_steps(step, place)
        return None

    def _times(self, step: core.ForEach, place: Place) -> str:
        """A loop over numbers that only counts."""
        match tree_of(step.keys["in"]):
            case ast.Call(ast.Name("range"), [count]) if not self.wording.naming.is_used(step):
                lead = _so_often(self.phrasing.noun(count, place.names))
                if where := step.keys.get("where"):
                    return f"{lead}, each time only if {self.phrasing.test(where, place.names)}"
                return lead
        return ""

    def _nested(
        self, step: Effect, derived: str, body: Sequence[Effect], place: Place, link: str = ", "
    ) -> list[Line]:
        steps = self.lines(body, place)
        return _under(self._lead(step, derived, place), steps, link) if steps else []

    def _if(self, step: core.If | core.IfPossible, names: Names, denied: bool) -> str:
        if isinstance(step, core.IfPossible):
            return self.wording.possible(step, names, denied)
        return f"if {self.phrasing.test(step.head, names, denied)}"

    def _branches(self, step: core.If | core.IfPossible, place: Place) -> list[Line]:
        then, other = (
            self.lines(step.blocks[k].effects, place) if k in step.blocks else []
            for k in ("then", "else")
        )
        if not then and not other:
            return []
        lead = self._lead(step, self._if(step, place.names, denied=not then), place)
        then, other = (then, other) if then else (other, [])
        lines = _under(lead, then, condition=lead)
        if other and lead != UNWORDED:
            denial = self._if(step, names := place.names.afresh(), denied=True)
            lines += _under(
                "otherwise",
                other,
                condition=f"it is not so that {lead.removeprefix('if ')}"
                if step.says or names.reading.doubt
                else denial,
            )
        if len(lines) == 2 and not any(x.steps or x.ends or x.verb or x.wins for x in lines):
            return [Line(f"{lines[0].text}; {lines[1].text}", led=True)]
        return lines

    def repeated(self, step: core.Repeat, place: Place) -> list[Line]:
        body = step.blocks["repeat"].effects
        limit = ""
        if "while" in step.keys:
            limit = f"as long as {self.phrasing.test(step.keys['while'], place.names)}"
        if (
            len(body) == 1
            and isinstance(menu := body[0], core.Menu)
            and not (menu.says or menu.flag("automatic"))
        ):
            lead = phrase(limit and f"{limit},", "do one of these, again and again")
            place = (
                place
                if place.stop_ends
                else place._replace(stop="stop, and go on to the next step")
            )
            return [self._menu(menu, self._lead(step, lead, place), place)]
        if place.stop_ends and self.is_a_round(body) and not (limit or body[1:] or body[0].says):
            turns = self.order(body[0], place.names)
            lead = f"take turns, {turns}, until {place.stop}. On your turn"
            return [Line(self._lead(step, lead, place), self._turn(body[0], place))]
        if place.stop_ends and self.is_a_round(body):
            until = f"for {limit}" if limit else f"until {place.stop}"
            return self._rounds(step, f"play rounds {until}", body, place)
        return self._nested(
            step, phrase("repeat this", limit and f"for {limit}"), body, place, ": "
        )

    def is_a_round(self, body: Sequence[Effect]) -> bool:
        return any(self.is_library(step, "in_turn") for step in body)

    def _rounds(self, step: Effect, lead: str, body: Sequence[Effect], place: Place) -> list[Line]:
        if body[1:] or body[0].says:
            return self._nested(step, f"{lead}. In each round", body, place, ": ")
        lead = f"{lead}. In each, take turns, {self.order(body[0], place.names)}. On your turn"
        return [Line(self._lead(step, lead, place), self._turn(body[0], place))]

    def is_library(self, step: Effect, name: str) -> bool:
        verb = self.wording.verbs.get(step.form.word)
        return (
            isinstance(step, core.Verb)
            and step.form.word == name
            and bool(verb and verb.option("source") == "library")
        )

    def order(self, step: Effect, names: Names) -> str:
        match tree_of(step.head):
            case ast.Name("players"):
                return "starting with the first player"
            case ast.Call(ast.Name("clockwise_from"), [first]):
                return f"clockwise from {self.phrasing.noun(first, names)}"
        return f"in this order: {self.phrasing.value(step.head, names)}"

    def _turn(self, step: Effect, place: Place) -> list[Line]:
        steps = (
            self.lines(step.blocks["do"].effects, place)
            if "do" in step.blocks
            else [Line(f"carry out {self.phrasing.value(step.keys['do'], place.names)}")]
        )
        if "skip_if" not in step.keys or not steps or step.says:
            return steps
        names, simple = (
            place.names.afresh(),
            len(steps) == 1 and not steps[0].steps and not steps[0].condition,
        )
        test = self.phrasing.test(step.keys["skip_if"], names, denied=simple)
        lead = self.plainly(f"if {test}", names, step.node.start)
        if lead and simple:
            return _under(lead, steps, condition=lead)
        return [Line(f"{lead}, skip your turn" if lead else UNWORDED), *steps]

    def _given_steps(self, step: core.Verb, place: Place) -> list[Line] | None:
        """A verb whose sentence ends in the steps that it is given, as `may` and `in_turn` do."""
        names, name = place.names, step.form.word
        if self.is_library(step, "in_turn"):
            who = self.phrasing.members(self.phrasing.value(step.head, names.afresh()))
            if isinstance(tree_of(step.head), ast.Call) and self.order(
                step, names.afresh()
            ).startswith("clockwise"):
                lead = f"each player in turn, {self.order(step, names)}"
            else:
                self.phrasing.value(step.head, names)
                lead = f"{who.after('each')}{',' * (who != Members('player'))} in turn"
            steps = self._turn(step, place)
            return _under(self._lead(step, lead, place), steps, ": ") if steps else []
        says = self.wording.verbs[name].get("says")
        last = templates.blanks(says)[-1:] if says and says.text.endswith("}") else []
        node = self.wording.arguments(step).get(last[0]) if last else None
        block = next((b for b in step.blocks.values() if b.node is node), None)
        if block is None:
            return None
        body = block.effects
        if self.is_library(step, "times"):
            count = self.phrasing.value(step.head, names)
            if count.bare and self.is_a_round(body) and place.main:
                rounds = Members("round").counted("", count.text)
                return self._rounds(step, f"play {rounds}", body, place)
            return self._nested(step, _so_often(count), body, place, ": ")
        if self.is_library(step, "if_able"):
            return self._nested(step, "if you can", body, place)
        steps = self.lines(body, place)
        simple = len(steps) == 1 and not (steps[0].steps or steps[0].condition)
        given = self.wording.given(step, names.afresh()) | {
            last[0]: Noun(steps[0].text if simple else "do this", EFFECTS)
        }
        lead = self._lead(step, self.wording.sentence(name, given, names), place)
        if simple and not step.says:
            return [replace(steps[0], text=lead, verb=name if self.is_own(name) else steps[0].verb)]
        return [Line(lead, steps, verb=name)] if steps else []

    def is_own(self, verb: str) -> bool:
        return verb in self.wording.verbs and self.wording.verbs[verb].option("source") != "library"

    def _menu(self, menu: core.Menu, lead: str, place: Place) -> Line:
        options = [
            self._option(key, option, place.within()) for key, option in menu.options.items()
        ]
        return Line(lead, options, alternatives=True)

    def _option(self, key: str, option: Effect, outer: Place) -> Line:
        place = outer._replace(names=outer.names.afresh())
        names, keys, steps = place.names, option.keys, []
        title, lead = self._label(key, option, names), ""
        if "choose" in keys:
            lead = self.wording.naming.choice(option, names)
        elif "where" in keys:
            lead = f"only if {self.phrasing.test(keys['where'], names)}"
        if lead or option.says:
            lead = self._lead(option, lead, place)
        if option.says and not option.says.text.endswith(":"):
            return Line(lead, title=title, ends=self._ends(option, place.stop_ends))
        steps = self.lines(option.blocks["do"].effects, place) if "do" in option.blocks else []
        if "choose" in keys:
            steps, lead = [Line(lead), *steps], ""
        if len(steps) == 1 and not steps[0].steps:
            only = steps[0]
            text = f"{only.text} ({lead})" if lead else only.text
            return replace(only, text=text, title=title, condition=f"if a player chooses “{title}”")
        return Line(
            lead if steps else phrase("do nothing", lead and f"({lead})"),
            steps,
            title=title,
            condition=f"if a player chooses “{title}”",
        )

    def _label(self, key: str, option: Effect, names: Names) -> str:
        """As the move reads, if that can be said of no particular move."""
        label, picks = option.keys.get("label"), picks_of(option)
        if label is None or not set(templates.blanks(label)) <= picks.keys():
            return capitalised(spaced(key))
        trial = names.within().afresh()
        if picks:
            self.wording.naming.choice(option, trial)
        some = {pick: Noun(Members(trial.bound[pick].part).after("a")) for pick in picks}
        return templates.filled(label, some.__getitem__)


def _so_often(count: Noun) -> str:
    if count.bare in ("1", "2"):
        return f"do this {'once' if count.bare == '1' else 'twice'}"
    if count.bare:
        return f"do this {Members('time').counted('', count.text)}"
    return f"do this as many times as {count}"


def _under(lead: str, steps: list[Line], link: str = ", ", condition: str = "") -> list[Line]:
    """One step stays on the line that leads to it, and so does a second that ends the game."""
    if lead == UNWORDED:
        return [Line(lead, ends=any(line.ends for step in steps for line in step.walk()))]
    first, last = steps[0], steps[-1]
    if len(steps) == 1 and first.text != UNWORDED and not (first.led and link == ", "):
        fits = not first.steps or (first.alternatives and not first.led)
        if fits and ": " not in first.text and "; " not in first.text:
            text, condition = f"{lead}{link}{first.text}", condition or first.condition
            outcome = first.outcome or first.text
            return [replace(first, text=text, condition=condition, outcome=outcome, led=True)]
    flat = not any(s.steps or s.led or s.verb or s.text == UNWORDED for s in steps)
    if flat and len(steps) == 2 and last.ends:
        outcome = f"{first.text}, and {last.text}"
        line = Line(f"{lead}{link}{outcome}", condition=condition, outcome=outcome, led=True)
        return [replace(line, ends=True, wins=first.wins)]
    return [Line(lead, steps, condition=condition)]
