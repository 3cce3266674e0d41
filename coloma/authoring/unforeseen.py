"""Find requirements that lie beyond as much chance as looking ahead tries.

Past that limit one outcome stands for the rest, so a move may be offered and then fail.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from coloma.compiler.analysis import walk
from coloma.compiler.bounds import Bounds
from coloma.document import limits
from coloma.document.errors import Fault, Location
from coloma.language import steps
from coloma.language.rules import CheckedRules
from coloma.language.steps import Block, Procedures, Step
from coloma.language.terms import Term

_MOST_STEPS = 100_000
_BEYOND = limits.OUTCOMES_TRIED + 1


class _Ahead(NamedTuple):
    """What looking ahead from the latest choice has met."""

    lines: float = 1
    guessed: frozenset[object] = frozenset()
    """The state and the names that depend on an outcome which stands for others."""

    def joined(self, other: _Ahead) -> _Ahead:
        return _Ahead(max(self.lines, other.lines), self.guessed | other.guessed)

    def doubts(self, term: Term) -> bool:
        """Which pieces a shuffle put where is in doubt, but not how many there are."""
        if term.op in ("len", "truth") and term.args[0].op == "state" and term.args[0].type.item:
            return False
        if term.op in ("and", "or", "not", "+", "-", "==", "!=", "<", "<=", ">", ">="):
            return any(map(self.doubts, term.args))
        return not (self.guessed.isdisjoint(term.reads) and self.guessed.isdisjoint(term.names))

    def spoiling(self, *what: object) -> _Ahead:
        return self._replace(guessed=self.guessed.union(what))


def unforeseen(rules: CheckedRules) -> Iterator[Fault]:
    search = _Search(Bounds(len(rules.words.player_names)))
    search.block(rules.play, None)
    most = f"more than {limits.OUTCOMES_TRIED} combinations of chance in one move"
    for at in search.found:
        advice = "Require the worst case before the chance, or use 'if'."
        yield Fault(at, f"This depends on {most}, so a move may be offered and fail here. {advice}")


class _Search:
    """`ahead` is None where no choice has been made in the turn, so nothing looks ahead."""

    def __init__(self, bounds: Bounds) -> None:
        self.bounds, self.found = bounds, dict[Location, None]()
        self._turns = 0
        self._left, self._running = _MOST_STEPS, set[tuple[Procedures, _Ahead | None]]()

    def block(self, block: Block, ahead: _Ahead | None) -> _Ahead | None:
        for step in block:
            self._left -= 1
            ahead = self._step(step, ahead) if self._left > 0 else ahead
        return ahead

    def _any(self, blocks: list[Block], ahead: _Ahead | None) -> _Ahead | None:
        for after in filter(None, [self.block(block, ahead) for block in blocks]):
            ahead = ahead.joined(after) if ahead else after
        return ahead

    def _step(self, step: Step, ahead: _Ahead | None) -> _Ahead | None:
        match step:
            case steps.Decision() if self._turns:
                if ahead and len(step.options) == 1:
                    return self._any(step.blocks(), ahead)
                # Among several options, one is taken to be left whatever chance gave.
                after = self._any(step.blocks(), _Ahead())
                return ahead.joined(after) if ahead and after and step.automatic else after
            case steps.Turn():
                self._turns += 1
                after = self.block(step.body, ahead)
                self._turns -= 1
                return after if ahead else None
            case steps.Run() if (step.procedures, ahead) not in self._running:
                self._running.add((step.procedures, ahead))
                return self._any(step.procedures.blocks, ahead)
            case steps.ForEach() | steps.Repeat():
                return self._loop(step, ahead)
            case steps.If():
                if ahead and ahead.doubts(step.test):
                    stores = (inner for inner in walk([step]) if isinstance(inner, steps.Set))
                    ahead = ahead.spoiling(*(store.place.data.key for store in stores))
                return self._any(step.blocks(), ahead)
            case steps.Chance() if ahead:
                items = step.items
                count = len(set(items.data)) if items.constant else self.bounds.longest(items)
                ahead = ahead._replace(lines=min(ahead.lines * count, _BEYOND))
                return ahead.spoiling(step.local) if ahead.lines == _BEYOND else ahead
            case steps.Let() if ahead and ahead.doubts(step.value):
                return ahead.spoiling(step.local)
            case steps.Set() if ahead and any(map(ahead.doubts, step.terms())):
                return ahead.spoiling(step.place.data.key)
            case steps.Require() if ahead and ahead.doubts(step.test):
                self.found[step.at._replace(via=None)] = None
        return ahead

    def _loop(self, step: steps.ForEach | steps.Repeat, ahead: _Ahead | None) -> _Ahead | None:
        passes = self.bounds.longest(step.items) if isinstance(step, steps.ForEach) else _BEYOND
        for _ in range(int(passes)):
            before, ahead = ahead, self._any([step.body], ahead)
            if ahead == before:
                break
        return ahead
