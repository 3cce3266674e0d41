"""Run a game's worked examples. docs/testing.md describes how they are written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coloma.compiler.emitter import compile_terms
from coloma.compiler.layout import Layout, Slots
from coloma.compiler.program import THE_END
from coloma.document.errors import Fault, Faults, Location, RulesError, error, suggest
from coloma.document.nodes import Node, located
from coloma.engine import dice
from coloma.engine.machine import Machine
from coloma.engine.refusals import Refusals
from coloma.engine.stepper import Line, Stepper, Traced
from coloma.language import terms
from coloma.language.rules import ONLOOKER
from coloma.language.terms import Local, Term
from coloma.language.types import ANY, NUMBER, PLAYER, Type, list_of
from coloma.language.variables import SEATED
from coloma.loading.origin import Rules
from coloma.proof.evidence import Reader
from coloma.proof.prompter import Prompter
from coloma.proof.sections import checked_section

_WINNERS = Local("winners", list_of(PLAYER))
_CLAIMS = ("expect", "refused", "offered")
_WAYS_TO_EXPECT = "Write 'expect: {expression: value}' or 'expect: [condition]'."


class Fact(NamedTuple):
    """An expression as written, and its value in words."""

    expression: str
    shown: str


@dataclass
class Outcome:
    key: str
    written: Node
    position: list[Fact] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    """The narration from the position on, refused moves included."""
    results: list[Fact] = field(default_factory=list)
    traced: list[Traced] = field(default_factory=list)
    faults: Sequence[Fault] = ()
    """Why the example does not hold. None means that it passed."""


class Examples:
    """`rules` must have been loaded with the annex `examples`. Effects compile on first use."""

    def __init__(self, rules: Rules, written: dict[str, Node] | None = None) -> None:
        """`written` stands in for the rules' own examples, and is taken to be valid."""
        self.rules = rules
        self.written = written or checked_section(rules.document, "examples").entries
        self.machine = Machine(rules, Layout(rules.variables), [], observed=True)
        self.refusals = Refusals(self.machine)
        self._entries: dict[str, int] = {}
        self.tables_laid: dict[tuple[Node, int, int], Slots] = {}
        seated = Term("engine", list_of(PLAYER), data=SEATED)
        self.names = {
            name: Term("index", PLAYER, (seated, terms.const(seat, NUMBER)))
            for seat, name in enumerate(rules.words.player_names)
        }

    def run(self, key: str) -> Outcome:
        outcome = Outcome(key, self.written[key])
        try:
            _Run(self, outcome).play()
        except RulesError as problem:
            outcome.faults = problem.faults
        return outcome

    def entry(self, effects: Node | None) -> int:
        """Where some effects start, or the whole game. Equal effects are compiled once."""
        key = repr(effects and effects.plain())
        if key not in self._entries:
            block = self.rules.effects(effects, self.names) if effects else self.rules.play
            self._entries[key] = self.machine.entry(block, ONLOOKER[:1])
        return self._entries[key]


class _Run:
    def __init__(self, examples: Examples, outcome: Outcome) -> None:
        self.examples, self.outcome, self.example = examples, outcome, outcome.written
        self.rules, self.machine = examples.rules, examples.machine
        self.players = self.example.option("players", self.rules.player_counts[0])
        if self.players not in self.rules.player_counts:
            raise error(self.example["players"].at, f"{self.players} cannot play this game.")
        self.seats = self.rules.words.player_names[: self.players]
        self.names = {name: examples.names[name] for name in self.seats}
        self.me = self._seat(actor.text, actor.at) if (actor := self.example.get("as")) else 0

    def _seat(self, name: str, at: Location, *other_words: str) -> int:
        if name not in self.seats:
            known = [*self.seats, *other_words]
            raise error(at, f"There is no player '{name}' here.{suggest(name, known)}")
        return self.seats.index(name)

    def play(self) -> None:
        example = self.example
        moves = example["moves"].items if "moves" in example else []
        if not any(claim in node for node in (example, *moves) for claim in _CLAIMS):
            raise error(example.start, "This example claims nothing. Give it an 'expect'.")
        self.before = self._position()
        self._begin(example.get("does"))
        try:
            for move in moves:
                self._step(move)
            self.prompter.settle()
            if "expect" in example:
                self._expect(example["expect"])
        finally:
            self.outcome.lines += self.stepper.lines
            self.outcome.traced += self.stepper.traced

    def _start(self, slots: Slots, effects: Node | None) -> None:
        start = self.examples.entry(effects), THE_END, self.me
        self.stepper = Stepper(self.machine, slots, start)
        self.prompter = Prompter(self.stepper, self.seats, self.examples.refusals)

    def _position(self) -> Slots:
        """Setting up takes the first option and the first outcome of chance, every time."""
        example, testing = self.example, self.rules.document.section("testing")
        usual = testing.get("set_up") if "does" in example else None
        slots = self.before = self.machine.layout.start(self.players, dice.seeded(0))
        position = effects = example.get("position")
        if position and isinstance(position.value, dict):
            effects = Node([Node({"set": position}, position.at)], position.at)
        if set_up := example.get("set_up") or usual:
            laid, key = self.examples.tables_laid, (set_up, self.players, self.me)
            slots = laid[key] = laid.get(key) or self._carry_out(slots, set_up)
        if effects:
            slots = self._carry_out(slots, effects)
        for place, node in position.entries.items() if position and position != effects else ():
            term = self._term(Node(place, node.start))
            self.outcome.position.append(Fact(place, self._shown(self._value(term), term)))
        return slots

    def _carry_out(self, slots: Slots, effects: Node) -> Slots:
        self._start(slots, effects)
        while not self.stepper.over:
            self.stepper.take(0)
        return self.stepper.slots

    def _begin(self, does: Node | None) -> None:
        """The effects are offered as a move, so that they are judged as any move is."""
        claim = self.example.get("refused")
        if does is None:
            if claim:
                raise error(claim.start, "'refused' is about 'does', and there is none.")
            return self._start(self.before, None)
        offer = located(
            [{"menu": {"begin": {"quietly": True}, "leave": {"quietly": True}}}], does.at
        )
        offer.items[0]["menu"]["begin"].entries["do"] = does
        self._start(self.before, offer)
        if refusals := self.prompter.refusals():
            if claim is None:
                cause = f"These effects cannot be carried out. {refusals[0].because}"
                raise error(does.at, f"{cause} (by the rule at {refusals[0].at})")
            self.prompter.check_reason(refusals[0], claim, "It is not allowed.")
        elif claim:
            raise error(claim.at, "These effects should be refused, but they are allowed.")
        return self.stepper.take(0)

    def _step(self, move: Node) -> None:
        if not isinstance(move.value, dict):
            return self.prompter.move(move, None)
        keys = sorted(move.value)
        if keys == ["because", "refused"] or keys == ["refused"]:
            return self.prompter.refused(move["refused"], move.get("because"))
        if len(keys) != 1:
            raise error(move.at, "Give one move, or one claim, after each '- '.")
        [(key, node)] = move.value.items()
        if key == "expect":
            self.prompter.settle()
            return self._expect(node)
        if key == "offered":
            return self.prompter.offered(node)
        if key != "dice":
            return self.prompter.move(node, self._seat(key, node.start, "dice", *_CLAIMS))
        for outcome in node.value if isinstance(node.value, list) else [node]:
            self.prompter.dice(outcome)
        return None

    def _asked(self, node: Node, bound: dict[str, Term]) -> tuple[Any, Term]:
        term = self._term(node, ANY, bound)
        return self._value(term), term

    def _term(self, node: Node, type_: Type = ANY, bound: dict[str, Term] | None = None) -> Term:
        names = {**self.names, _WINNERS.name: terms.name(_WINNERS), **(bound or {})}
        return self.rules.expression(node, type_, comparing=True, names=names)

    def _value(self, term: Term, me: int | None = None) -> Any:
        if term.constant:
            return term.data
        stepper, winners = self.stepper, tuple[int, ...]()
        if _WINNERS in term.names:
            standings = [self._value(self.rules.standing, seat) for seat in range(self.players)]
            winners = tuple(seat for seat, s in enumerate(standings) if s == max(standings))
        words, layout = self.rules.words, self.machine.layout
        [ask] = compile_terms(words, layout, [*ONLOOKER, _WINNERS], [term], self.example.start)
        me = self.me if me is None else me
        return ask(stepper.slots, me, stepper.over, len(stepper.offered), self.before[:], winners)

    def _shown(self, value: Any, term: Term) -> str:
        return self.rules.words.show(value, term.type)

    def _expect(self, claims: Node) -> None:
        if not claims.value or not isinstance(claims.value, dict | list):
            raise error(claims.at, f"This is not a claim. {_WAYS_TO_EXPECT}")
        faults = Faults()
        for condition in claims.value if isinstance(claims.value, list) else ():
            if isinstance(condition.value, dict):
                raise error(condition.at, f"This is not a claim. {_WAYS_TO_EXPECT}")
            if not self._value(terms.truth(self._term(condition))):
                values = Reader(self.rules.words, self._asked, condition).values()
                why = f": {'; '.join(values)}" if values else ""
                faults.add(condition.at, f"'{condition.text}' should hold, but does not{why}.")
        for expression, node in claims.entries.items() if isinstance(claims.value, dict) else ():
            term = self._term(Node(expression, node.start))
            found, wanted = self._value(term), self._value(self._term(node, term.type))
            self.outcome.results.append(Fact(expression, shown := self._shown(found, term)))
            if found != wanted:
                cause = f"'{expression}' should be {self._shown(wanted, term)}, but is {shown}."
                faults.add(node.at, cause)
        faults.check()
