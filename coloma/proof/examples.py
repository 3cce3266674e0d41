"""Run a game's worked examples. docs/testing.md describes how they are written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coloma.document.errors import Fault, Faults, Location, RulesError, error, suggest
from coloma.document.nodes import Node, located
from coloma.engine import Engine, Moved, Said, Stepper, Values
from coloma.language import terms
from coloma.language.schema import section_schema, validate
from coloma.language.terms import Term
from coloma.language.types import ANY, NUMBER, PLAYER, Type, list_of
from coloma.language.variables import SEATED
from coloma.loading.origin import Rules
from coloma.proof.example_moves import ExampleMoves, Offered, Refused
from coloma.proof.explanation import Explanation

_CLAIMS = ("expect", "refused", "offered")
_WAYS_TO_EXPECT = "Write 'expect: {expression: value}' or 'expect: [condition]'."


class Fact(NamedTuple):
    """An expression as written, and its value."""

    expression: str
    value: Any
    type: Type


class Chose(NamedTuple):
    seat: int
    move: str


Told = Chose | Offered | Refused | Said


@dataclass
class Outcome:
    key: str
    written: Node
    position: list[Fact] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)
    """From the position on: the engine's events, with each `Offered` and `Refused` among them."""
    results: list[Fact] = field(default_factory=list)
    faults: Sequence[Fault] = ()
    """Why the example does not hold. None means that it passed."""

    @property
    def told(self) -> list[Told]:
        """The events that a reader is told of."""
        return [
            Chose(event.seat, str(event.action)) if isinstance(event, Moved) else event
            for event in self.events
            if isinstance(event, Offered | Refused | Said)
            or (isinstance(event, Moved) and event.is_told)
        ]


def checked_section(document: Node, name: str) -> Node:
    """One of the two sections that only a game's tests read: `testing` or `examples`."""
    section, faults = document.get(name) or Node({}, document.at), Faults()
    validate(section, section_schema(name), faults)
    faults.check()
    return section


class Examples:
    """`rules` must have been loaded with the annex `examples`. Effects compile on first use."""

    def __init__(self, rules: Rules, written: dict[str, Node] | None = None) -> None:
        """`written` stands in for the rules' own examples, and is taken to be valid."""
        self.rules = rules
        self.written = written or checked_section(rules.document, "examples").entries
        self.engine = Engine(rules, [], observed=True)
        self._entries: dict[str, int] = {}
        self.tables_laid: dict[tuple[Node, int, int], Values] = {}
        seated = Term("engine", list_of(PLAYER), data=SEATED)
        self.names = {
            name: Term("index", PLAYER, (seated, terms.const(seat, NUMBER)))
            for seat, name in enumerate(rules.words.player_names)
        }

    def run(self, key: str) -> Outcome:
        outcome = Outcome(key, self.written[key])
        try:
            _ExampleRun(self, outcome).play()
        except RulesError as problem:
            outcome.faults = problem.faults
        return outcome

    def entry(self, effects: Node | None) -> int:
        """Where some effects start, or the whole game. Equal effects are compiled once."""
        key = repr(effects and effects.plain())
        if key not in self._entries:
            block = self.rules.effects(effects, self.names) if effects else self.rules.play
            self._entries[key] = self.engine.entry(block)
        return self._entries[key]


class _ExampleRun:
    def __init__(self, examples: Examples, outcome: Outcome) -> None:
        self.examples, self.outcome, self.example = examples, outcome, outcome.written
        self.rules, self.engine = examples.rules, examples.engine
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
        for move in moves:
            self._step(move)
        self.moves.settle()
        if "expect" in example:
            self._expect(example["expect"])

    def _start(self, values: Values, effects: Node | None, events: list[Any]) -> None:
        entry = self.examples.entry(effects)
        self.stepper = Stepper.running(self.engine, entry, values, self.me, events)
        self.moves = ExampleMoves(self.stepper, self.seats)

    def _position(self) -> Values:
        """Setting up takes the first option and the first outcome of chance, every time."""
        example, testing = self.example, self.rules.document.section("testing")
        usual = testing.get("set_up") if "does" in example else None
        values = self.before = self.engine.start(self.players, 0)
        position = effects = example.get("position")
        if position and isinstance(position.value, dict):
            effects = Node([Node({"set": position}, position.at)], position.at)
        if set_up := example.get("set_up") or usual:
            laid, key = self.examples.tables_laid, (set_up, self.players, self.me)
            values = laid[key] = laid.get(key) or self._carry_out(values, set_up)
        if effects:
            values = self._carry_out(values, effects)
        for place, node in position.entries.items() if position and position != effects else ():
            term = self._term(Node(place, node.start))
            self.outcome.position.append(Fact(place, self._value(term), term.type))
        return values

    def _carry_out(self, values: Values, effects: Node) -> Values:
        self._start(values, effects, [])
        self.stepper.finish(first_outcomes=True)
        return self.stepper.values

    def _begin(self, does: Node | None) -> None:
        """The effects are offered as a move, so that they are judged as any move is."""
        claim = self.example.get("refused")
        if does is None:
            if claim:
                raise error(claim.start, "'refused' is about 'does', and there is none.")
            return self._start(self.before, None, self.outcome.events)
        offer = located(
            [{"menu": {"begin": {"quietly": True}, "leave": {"quietly": True}}}], does.at
        )
        offer.items[0]["menu"]["begin"].entries["do"] = does
        self._start(self.before, offer, self.outcome.events)
        if refusals := self.stepper.refusals():
            if claim is None:
                cause = f"These effects cannot be carried out. {refusals[0].because}"
                raise error(does.at, f"{cause} (by the rule at {refusals[0].at})")
            self.moves.check_reason(refusals[0], claim, None)
        elif claim:
            raise error(claim.at, "These effects should be refused, but they are allowed.")
        return self.stepper.take(0)

    def _step(self, move: Node) -> None:
        if not isinstance(move.value, dict):
            return self.moves.move(move, None)
        keys = sorted(move.value)
        if keys == ["because", "refused"] or keys == ["refused"]:
            return self.moves.refused(move["refused"], move.get("because"))
        if len(keys) != 1:
            raise error(move.at, "Give one move, or one claim, after each '- '.")
        [(key, node)] = move.value.items()
        if key == "expect":
            self.moves.settle()
            return self._expect(node)
        if key == "offered":
            return self.moves.offered(node)
        if key != "dice":
            return self.moves.move(node, self._seat(key, node.start, "dice", *_CLAIMS))
        for outcome in node.value if isinstance(node.value, list) else [node]:
            self.moves.dice(outcome)
        return None

    def _asked(self, node: Node, bound: dict[str, Term]) -> tuple[Any, Term]:
        term = self._term(node, ANY, bound)
        return self._value(term), term

    def _term(self, node: Node, type_: Type = ANY, bound: dict[str, Term] | None = None) -> Term:
        names = {**self.names, "winners": self.rules.result.winners, **(bound or {})}
        return self.rules.expression(node, type_, comparing=True, names=names)

    def _value(self, term: Term) -> Any:
        if term.constant:
            return term.data
        values, over, choices = self.stepper.values, self.stepper.over, len(self.stepper.offered)
        return self.engine.ask(term, values, self.me, over, choices, self.before)

    def _expect(self, claims: Node) -> None:
        if not claims.value or not isinstance(claims.value, dict | list):
            raise error(claims.at, f"This is not a claim. {_WAYS_TO_EXPECT}")
        faults = Faults()
        for condition in claims.value if isinstance(claims.value, list) else ():
            if isinstance(condition.value, dict):
                raise error(condition.at, f"This is not a claim. {_WAYS_TO_EXPECT}")
            if not self._value(terms.truth(self._term(condition))):
                values = Explanation(self.rules.words, self._asked, condition).values()
                why = f": {'; '.join(values)}" if values else ""
                faults.add(condition.at, f"'{condition.text}' should hold, but does not{why}.")
        for expression, node in claims.entries.items() if isinstance(claims.value, dict) else ():
            term = self._term(Node(expression, node.start))
            found, wanted = self._value(term), self._value(self._term(node, term.type))
            self.outcome.results.append(Fact(expression, found, term.type))
            if found != wanted:
                found, wanted = (self.rules.words.show(v, term.type) for v in (found, wanted))
                faults.add(node.at, f"'{expression}' should be {wanted}, but is {found}.")
        faults.check()
