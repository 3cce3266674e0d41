"""Play a loaded game beside the interpreter, through the public API, and compare at every move."""

import hashlib
import random
from collections import Counter

from coloma.engine import stepper_of
from tests.knowledge.support import view_without_memory
from tests.reference.evaluator import Amounts, Player, Row
from tests.reference.interpreter import Chance, End, Interpreter, TurnEnd, Unmet, plain


def _dice(seed):
    """Saved games depend on this generator, so no release may change it."""
    dice = int.from_bytes(hashlib.blake2b(f"game {seed}".encode(), digest_size=8).digest())
    while True:
        dice = (dice * 6364136223846793005 + 1442695040888963407) % 2**64
        yield dice


class Comparison:
    """One game. `play` fails at the first difference; `met` counts what the game held."""

    def __init__(self, game, document, players, seed, expressions=()):
        self.expressions = expressions
        """These are asked of both at every decision."""
        self.state, self.reference = game.new(players, seed), Interpreter(document, players)
        self.dice, self.rng, self.met = _dice(seed), random.Random(seed), Counter()

    def play(self):
        halt = self.reference.start()
        while not isinstance(halt, End):
            if isinstance(halt, Chance):
                halt = halt.outcomes[next(self.dice) * len(halt.outcomes) >> 64]()
            elif isinstance(halt, TurnEnd):
                halt = halt.go_on()
            else:
                halt = self._decide(halt)
        _same("over", self.state.over, True)
        self._compare_values(halt.state)
        winners = self.reference.winners(halt.state)
        _same("winners", self.state.winners, winners)
        _same("winners, as a value", self.state.evaluate("winners"), winners)
        self.met["no winner" if not winners else "a winner"] += 1
        for seat in (None, *range(self.state.players)):
            _same("story", self.state.story(seat), self.reference.story(halt.state, seat))
        return self.met

    def _decide(self, decision):
        legal, actions = self.reference.legal(decision), self.state.legal_actions()
        if decision.automatic or (len(legal) == 1 and not self._is_asked(decision, legal[0])):
            if legal[0].one_of_several:
                return self.reference.chosen(decision, legal[0])
            return legal[0].make(decision.state)
        self.met["decision"] += 1
        self._compare_values(decision.state)
        _same("player", self.state.player, decision.player.seat)
        _same("actions", list(map(str, actions)), [move.label for move in legal])
        _same("question", self.state.view(self.state.player)["question"], decision.question)
        indexes = {a.index for a in actions if 0 <= a.index < self.state.game.action_count}
        _same("distinct indexes", len(indexes), len(actions))
        self._compare_refusals(decision, legal)
        for expression in self.expressions:
            expected = self.reference.value(expression, decision.state, {"me": decision.player})
            _same(expression, self.state.evaluate(expression), plain(expected))
        place = self.rng.randrange(len(legal))
        self.state.apply(actions[place])
        return self.reference.chosen(decision, legal[place])

    def _is_asked(self, decision, lone):
        """A lone move must be asked if skipping it would give a secret away.

        The engine judges by the rules alone, so in a game with secrets it may ask needlessly.
        """
        if not self.reference.has_secrets:
            self.met["lone move skipped"] += 1
            return False
        seat, state = decision.player.seat, self.state
        asked = (
            [str(action) for action in state.legal_actions()] == [lone.label]
            and state.player == seat
            and self._values() == self._expected_values(decision.state)
            and state.story(seat) == self.reference.story(decision.state, seat)
        )
        worlds = (self._with_other_secrets(decision.state) for _ in range(6))
        if any(len(self.reference.legal(decision, world)) > 1 for world in worlds):
            _same(f"whether '{lone.label}', which a secret leaves alone, is asked", asked, True)
            self.met["lone move that hides a secret"] += 1
        return asked

    def _with_other_secrets(self, state):
        """A state that looks the same to an onlooker."""

        def other(value):
            match value:
                case list():
                    return list(map(other, value))
                case Row(table):
                    return self.rng.choice(self.reference.evaluator.tables[table])
                case Amounts(counts):
                    return Amounts({row: self.rng.randrange(3) for row in counts})
                case bool():
                    return self.rng.random() < 0.5
            return None if value is None else self.rng.randrange(4)

        hidden = (
            place for place in self.reference.declared if not self.reference.sees(None, place)
        )
        return state | {place: other(state[place]) for place in hidden}

    def _values(self):
        def written(owner, name):
            if isinstance(owner, Player):
                return f"players[{owner.seat}].{name}"
            return f"{owner.id}.{name}" if owner else name

        return {place: self.state.evaluate(written(*place)) for place in self.reference.declared}

    def _expected_values(self, state):
        return {place: plain(state[place]) for place in self.reference.declared}

    def _compare_values(self, state):
        expected = self._expected_values(state)
        for place, value in self._values().items():
            _same(place, value, expected[place])
        _same("scores", self.state.scores, self.reference.scores(state))
        for seat in range(self.state.players):
            view = view_without_memory(self.state, seat)
            for key, seen in self.reference.view(state, seat).items():
                _same(f"seat {seat}'s view of the {key}", view[key], seen)

    def _compare_refusals(self, decision, legal):
        labels = {move.label for move in legal}
        refused = [move for move in decision.moves(decision.state) if move.label not in labels]
        refusals = stepper_of(self.state).refusals()
        _same("refusals", [str(r.action) for r in refusals], [move.label for move in refused])
        for refusal, move in zip(refusals, refused, strict=True):
            halt = move.make(decision.state)
            if isinstance(halt, Unmet) and halt.because:
                _same(f"why '{move.label}' is refused", refusal.because, halt.because)
                self.met["reason"] += 1
            self.met["refusal at once" if isinstance(halt, Unmet) else "refusal further on"] += 1


def _same(what, found, expected):
    """Compared as written out, since 1 equals True."""
    assert repr(found) == repr(expected), f"{what}:\n   engine: {found}\nreference: {expected}"
