"""The last resort: wander from the real game to others that look the same to a seat.

Each move draws one chance or one rival's secret pick anew, and plays the game again from there.
It is kept only if the seat sees no difference, so whatever is reached is a game that could be.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from coloma.compiler.layout import NOTES, SEATED
from coloma.compiler.program import compile_term
from coloma.engine.actions import Action
from coloma.engine.events import Event, Moved, heard, narration, taken_from
from coloma.engine.knowledge.symbols import FAILURES, LostTrackError, attempt
from coloma.engine.machine import NOBODY, START, Machine, Pause
from coloma.engine.secrets import Secrets
from coloma.language import steps

_STARTS, _SWEEPS_TO_A_START = 4, 4
"""Samples set out from a few games that are already far from the real one."""
_STEPS_A_SWEEP = 5_000
"""A sweep tries as many changes as there are unseen picks, or stops after replaying this much."""
_FEWEST_TRIES = 30


class _Stop(NamedTuple):
    """A pause, the pick that led to it, and all that the seat made out on the way."""

    pause: Pause
    picked: Any
    look: object


_Line = list[_Stop]


class Replays:
    """Plays the narrated rules step by step, noting how they look to a seat."""

    def __init__(self, plain: Machine, secrets: Secrets) -> None:
        self._plain, self._secrets, self._rules = plain, secrets, plain.rules
        self.machine = Machine(plain.rules, plain.layout, plain.rules.play, observed=True)
        self._question = cache(self._compile_question)

    def line(self, players: int, log: str, seat: int) -> _Line:
        line = [_Stop(self._start(self.machine, players), None, None)]
        for code in log:
            line.append(self.after(line[-1].pause, line[-1].pause[2][ord(code)], seat))
        return line

    def after(self, pause: Pause, picked: Any, seat: int) -> _Stop:
        reached = _step(self.machine, pause, picked)
        slots, at, offered, player, _ = reached
        events: list[Event] = [*taken_from(slots)] if slots[NOTES] else []
        if type(picked) is Action:
            events.append(Moved(pause[3], picked, self.is_forced(pause)))
        names = self._rules.words.player_names
        look: list[Any] = heard(narration(events, names), seat) if events else []
        if type(picked) is Action and not self.is_forced(pause):
            look.append(None if picked.option.secret and pause[3] != seat else picked.index)
        if not offered or (player != NOBODY and not self.is_forced(reached)):
            masked = self._secrets.masked(slots, seat)
            look += player, masked[SEATED:]
            if player == seat:
                look += attempt(self._question(at[0]), masked, *at[2:]), *map(repr, offered)
        return _Stop(reached, picked, look)

    def is_forced(self, pause: Pause) -> bool:
        return len(pause[2]) == 1 and self.machine.points[pause[1][0]].automatic

    def in_plain_rules(self, players: int, log: str) -> Pause:
        """Positions do not pass between two builds of the rules, but logs do."""
        pause = self._start(self._plain, players)
        for code in log:
            pause = _step(self._plain, pause, pause[2][ord(code)])
        pause[0][NOTES] = None
        return *pause[:4], log

    def _start(self, machine: Machine, players: int) -> Pause:
        pause = machine.run(machine.layout.start(players, 0), START, "", None, True)
        pause[0][NOTES] = None
        return pause

    def _compile_question(self, number: int) -> Callable[..., Any]:
        point, words = self.machine.points[number], self._rules.words
        assert isinstance(point.step, steps.Decision)
        return compile_term(words, self.machine.layout, point.names, point.step.question, point.at)


def _step(machine: Machine, pause: Pause, picked: Any) -> Pause:
    picked = picked if type(picked) is Action else (picked,)
    return machine.run(pause[0][:], pause[1], "", picked, True)


class Walk:
    """For one seat at one point of a real game."""

    def __init__(self, replays: Replays, true: Pause, seat: int) -> None:
        self._replays, self._seat, self._players = replays, seat, len(true[0][SEATED])
        self._real = real = replays.line(self._players, true[4], seat)
        if real[-1].pause[0][SEATED:] != true[0][SEATED:]:
            raise LostTrackError
        self._unseen = [n for n in range(1, len(real)) if self._is_unseen(real, n)]

    def sample(self, random: Random) -> Pause | None:
        """A state with the log of its own game. None if there seems to be no way from the truth."""
        if not self._starts:
            return None
        *_, line = self._sweep(random.choice(self._starts), random)
        log = "".join(chr(a.pause[2].index(b.picked)) for a, b in pairwise(line))
        return self._replays.in_plain_rules(self._players, log)

    @cached_property
    def _starts(self) -> list[_Line]:
        """They come of a fixed seed, so that a sample depends on its own seed alone."""
        random, line, starts, moved = Random(0), self._real, [], False
        for _ in range(_STARTS if self._unseen else 0):
            for _ in range(_SWEEPS_TO_A_START):
                for line in self._sweep(line, random):  # noqa: B020
                    moved = moved or _world(line) != _world(self._real)
            starts.append(line)
        return starts if moved else []

    def _is_unseen(self, line: _Line, number: int) -> bool:
        before, picked = line[number - 1].pause, line[number].picked
        return type(picked) is not Action or (picked.option.secret and before[3] != self._seat)

    def _sweep(self, line: _Line, random: Random) -> Iterator[_Line]:
        yield line
        work = 0
        for tried in range(max(len(self._unseen), _FEWEST_TRIES)):
            if work > _STEPS_A_SWEEP and tried >= _FEWEST_TRIES:
                return
            changed = line[: (first := random.choice(self._unseen))]
            try:
                changed.extend(self._changed_from(line, first, random))
            except FAILURES:
                continue
            work += len(changed) - first
            if len(changed) == len(line):
                yield (line := changed)

    def _changed_from(self, line: _Line, first: int, random: Random) -> Iterator[_Stop]:
        """The rest of a game with another pick here, as far as it looks the same."""
        pause, old = line[first - 1].pause, line[first].picked
        if not (others := [other for other in _like(old, pause[2]) if other != old]):
            return
        new = random.choice(others)
        # Often a later pick must make up for it, as when two cards or dice change places.
        swap = {old: new, new: old} if type(old) is not Action else {}
        twins = [n for n in self._unseen if n > first and swap and line[n].picked == new]
        traded = random.choice([[], twins, twins and [random.choice(twins)]])
        renaming = random.random() < 0.5
        for number in range(first, len(line)):
            picked, offered = new if number == first else line[number].picked, pause[2]
            if pause[1][0] != line[number - 1].pause[1][0]:
                return
            if self._replays.is_forced(pause):
                picked = offered[0]
            elif number > first and self._is_unseen(line, number):
                first_wish = number in traded or (renaming and type(picked) is Action)
                picked = _mended(picked, _like(picked, offered), swap, first_wish, random)
            if picked not in offered:
                return
            stop = self._replays.after(pause, offered[offered.index(picked)], self._seat)
            if stop.look != self._real[number].look:
                return
            pause = stop.pause
            yield stop


def _world(line: _Line) -> object:
    slots, at, *_ = line[-1].pause
    return slots[SEATED:], at


def _like(picked: Any, offered: Sequence[Any]) -> Sequence[Any]:
    """What could stand in for an unseen pick."""
    return [a for a in offered if a.option.secret] if type(picked) is Action else offered


def _mended(
    picked: Any, offered: Sequence[Any], swap: dict[Any, Any], swap_first: bool, random: Random
) -> Any:
    """The same pick or its swapped twin, or any if neither is on offer."""
    if picked in offered and not swap_first:
        return picked
    if type(picked) is Action:
        picks = tuple(swap.get(pick, pick) for pick in picked.picks)
        twin = next((a for a in offered if a.option is picked.option and a.picks == picks), picked)
    else:
        twin = swap.get(picked, picked)
    if twin in offered:
        return twin
    return picked if picked in offered or not offered else random.choice(offered)
