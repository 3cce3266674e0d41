"""Run a game's worked examples. docs/testing.md describes how they are written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coloma.engine import dice
from coloma.engine.actions import Action
from coloma.engine.emitter import compile_terms
from coloma.engine.layout import Layout, Slots
from coloma.engine.machine import Machine
from coloma.engine.program import THE_END
from coloma.engine.refusals import Refusal, Refusals
from coloma.engine.stepper import Line, Stepper, Traced
from coloma.proof.sections import checked_section
from coloma.spec import terms
from coloma.spec.errors import Fault, Faults, Location, RulesError, error, suggest
from coloma.spec.nodes import Node, located
from coloma.spec.rules import ONLOOKER, Rules
from coloma.spec.terms import Local, Term
from coloma.spec.types import ANY, NUMBER, PLAYER, Type, list_of
from coloma.spec.variables import SEATED
from coloma.spec.vocabulary import listed

_WINNERS = Local("winners", list_of(PLAYER))
_CLAIMS = ("expect", "refused", "offered")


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
        self.me = self._seat(actor.text, actor.at) if (actor := self.example.get("as")) else 0

    def _seat(self, name: str, at: Location) -> int:
        if name not in self.seats:
            known = [*self.seats, "dice", *_CLAIMS]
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
            self._settle()
            if "expect" in example:
                self._expect(example["expect"])
        finally:
            self.outcome.lines += self.stepper.lines
            self.outcome.traced += self.stepper.traced

    def _start(self, slots: Slots, effects: Node | None) -> None:
        start = self.examples.entry(effects), THE_END, self.me
        self.stepper = Stepper(self.machine, slots, start)

    def _position(self) -> Slots:
        """Setting up takes the first option and the first outcome of chance, every time."""
        example, testing = self.example, self.rules.document.section("testing")
        usual = testing.get("set_up") if "does" in example else None
        slots = self.before = self.machine.layout.start(self.players, dice.seeded(0))
        position = effects = example.get("position")
        if position and isinstance(position.value, dict):
            effects = Node([Node({"set": position}, position.at)], position.at)
        for block in filter(None, (example.get("set_up") or usual, effects)):
            self._start(slots, block)
            while not self.stepper.over:
                self.stepper.take(0)
            slots = self.stepper.slots
        for place, node in position.entries.items() if position and position != effects else ():
            term = self._term(Node(place, node.start))
            self.outcome.position.append(Fact(place, self._shown(self._value(term), term)))
        return slots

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
        if refusals := self._refusals():
            if claim is None:
                cause = f"These effects cannot be carried out. {refusals[0].because}"
                raise error(does.at, f"{cause} (by the rule at {refusals[0].at})")
            self._check_reason(refusals[0], claim, "It is not allowed.")
        elif claim:
            raise error(claim.at, "These effects should be refused, but they are allowed.")
        return self.stepper.take(0)

    def _step(self, move: Node) -> None:
        if not isinstance(move.value, dict):
            return self._move(move, None)
        keys = sorted(move.value)
        if keys == ["because", "refused"] or keys == ["refused"]:
            return self._refused(move["refused"], move.get("because"))
        if len(keys) != 1:
            raise error(move.at, "Give one move, or one claim, after each '- '.")
        [(key, node)] = move.value.items()
        if key == "expect":
            self._settle()
            return self._expect(node)
        if key == "offered":
            return self._offered(node)
        if key != "dice":
            return self._move(node, self._seat(key, node.start))
        for outcome in node.value if isinstance(node.value, list) else [node]:
            self._dice(outcome)
        return None

    def _skip(self) -> bool:
        """Go past a chance or a lone option that the example does not mention."""
        if passing := self.stepper.by_chance or len(self.stepper.offered) == 1:
            self.stepper.take(0)
        return passing

    def _settle(self) -> None:
        while self._skip():
            pass

    def _legal(self) -> list[Action]:
        asked = not (self.stepper.by_chance or self.stepper.point.first_only)
        return list(self.stepper.offered) if asked else []

    def _refusals(self) -> list[Refusal]:
        stepper = self.stepper
        return self.examples.refusals.at(stepper.slots, stepper.at, stepper.offered)

    def _situation(self) -> str:
        if self.stepper.over:
            return "Play has already ended."
        offered = "; ".join(f"'{action}'" for action in self.stepper.offered[:20])
        return f"{self.seats[self.stepper.player]} may choose: {offered}."

    def _move(self, move: Node, seat: int | None) -> None:
        while not (found := _match(move, self._legal())) or seat not in (None, self.stepper.player):
            if not self._skip():
                refusals = {refusal.action: refusal for refusal in self._refusals()}
                refused = _match(move, list(refusals))
                cause = refusals[refused] if refused else f"'{move.text}' is not on offer."
                raise error(move.at, f"{cause} {self._situation()}")
        self.stepper.take(self.stepper.offered.index(found))

    def _dice(self, outcome: Node) -> None:
        while not self.stepper.by_chance:
            if not self._skip():
                raise error(outcome.at, f"Chance decides nothing here. {self._situation()}")
        names = self.stepper.names()
        wanted = self.seats.index(outcome.value) if outcome.value in self.seats else outcome.value
        if wanted not in names:
            hint = suggest(str(wanted), map(str, names))
            raise error(outcome.at, f"Chance cannot give '{wanted}' here.{hint}")
        self.stepper.take(names.index(wanted))

    def _offered(self, moves: Node) -> None:
        while True:
            legal = self._legal()
            found = [_match(move, legal) for move in moves.items]
            if legal and len(found) == len(legal) and set(found) == set(legal):
                choices = listed([f"'{action}'" for action in legal], "or")
                name = self.seats[self.stepper.player]
                return self.stepper.lines.append(Line(f"{name} may choose {choices}."))
            if not self._skip():
                raise error(moves.at, f"These are not the moves on offer. {self._situation()}")

    def _refused(self, move: Node, because: Node | None) -> None:
        while True:
            refusals = {refusal.action: refusal for refusal in self._refusals()}
            found = _match(move, [*self._legal(), *refusals])
            if found and found not in refusals:
                raise error(move.at, f"'{found}' should be refused, but it is allowed.")
            if found:
                if because is None:
                    cause = f"Say why, with 'because'. The rules say: {refusals[found].because}"
                    raise error(move.at, cause)
                return self._check_reason(refusals[found], because, f"'{found}' is not allowed.")
            if not self._skip():
                cause = f"'{move.text}' is not a move of this decision, allowed or not."
                raise error(move.at, f"{cause} {self._situation()}")

    def _check_reason(self, refusal: Refusal, because: Node, heading: str) -> None:
        if because.text.casefold() not in refusal.because.casefold():
            cause = f"It is refused for another reason: {refusal.because}"
            raise error(because.at, f"{cause} (by the rule at {refusal.at})")
        self.stepper.lines.append(Line(f"{heading} {refusal.because}"))

    def _term(self, node: Node, type_: Type = ANY) -> Term:
        names = {**self.examples.names, _WINNERS.name: terms.name(_WINNERS)}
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
        faults = Faults()
        for condition in claims.value if isinstance(claims.value, list) else ():
            if not self._value(terms.truth(self._term(condition))):
                faults.add(condition.at, f"'{condition.text}' should hold, but does not.")
        for expression, node in claims.entries.items() if isinstance(claims.value, dict) else ():
            term = self._term(Node(expression, node.start))
            found, wanted = self._value(term), self._value(self._term(node, term.type))
            self.outcome.results.append(Fact(expression, shown := self._shown(found, term)))
            if found != wanted:
                cause = f"'{expression}' should be {self._shown(wanted, term)}, but is {shown}."
                faults.add(node.at, cause)
        faults.check()


def _match(move: Node, actions: Sequence[Action]) -> Action | None:
    """A move is named by its id, by its whole text, or by a part that only one text has."""
    wanted = move.text.casefold()
    whole = [a for a in actions if wanted in (a._name.casefold(), str(a).casefold())]
    found = whole or [action for action in actions if wanted in str(action).casefold()]
    if len(found) > 1:
        raise error(move.at, f"'{move.text}' could be '{found[0]}' or '{found[1]}'. Say more.")
    return found[0] if found else None
