"""Measure the engine beside its peers, in one process on one core.

    python benchmarks/speed.py [ROW ...]

Needs `catanatron`, `open_spiel`, `pettingzoo` and a C compiler. A machine's speed drifts, so the
contenders take turns in rounds of CPU time, each ratio is taken within a round, and the median is
kept. A decision is a step that offered two or more actions. Exits with 1 if a target is missed.
"""

from __future__ import annotations

import gc
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple
from unittest import mock

import coloma
from coloma.engine import engine_of
from coloma.lab import make_bot
from coloma.lab.job import Job

ROUNDS, SECONDS = 5, 0.3
WHOLE_GAME = 100_000
load = cache(coloma.load)

Work = Callable[[int], float]
"""Given how often it has been called, does a little and gives how much."""


class Figure(NamedTuple):
    what: str
    value: float
    target: float
    most: bool = False
    """The target is a ceiling."""
    detail: str = ""


@contextmanager
def backend(name: str) -> Iterator[None]:
    with mock.patch.dict(os.environ, COLOMA_BACKEND=name):
        yield


def compiled(name: str) -> coloma.Game:
    if not engine_of(game := load(name)).backend.library(float("inf")):
        sys.exit(f"{name} does not run natively.")
    return game


def rate(work: Work, seconds: float = SECONDS) -> float:
    start, done, calls = time.process_time(), 0.0, 0
    while (elapsed := time.process_time() - start) < seconds:
        done += work(calls)
        calls += 1
    return done / elapsed


def ratio(
    what: str, target: float, ours: Callable[[], float], theirs: Callable[[], float]
) -> Figure:
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    first, second = map(statistics.median, zip(*rounds, strict=True))
    found = statistics.median(a / b for a, b in rounds)
    return Figure(what, found, target, detail=f"{first:,.0f} against {second:,.0f} a second")


def race(what: str, target: float, ours: Work, theirs: Work) -> Figure:
    return ratio(what, target, partial(rate, ours), partial(rate, theirs))


def catan(seed: int, steps: int = 3_000) -> tuple[Any, int]:
    """The state reached, and the decisions made. Random Catan can go on almost for ever."""
    from catanatron import Color, Game, RandomPlayer

    game = Game([RandomPlayer(colour) for colour in Color], seed=seed + 1)
    pick, decisions = random.Random(seed).choice, 0
    for _ in range(steps):
        if game.winning_color() is not None:
            break
        actions = game.state.playable_actions
        decisions += len(actions) > 1
        game.execute(pick(actions), validate_action=False)
    return game, decisions


def stepped(name: str, seed: int, steps: int = WHOLE_GAME) -> tuple[coloma.State, int]:
    """Driven as Catanatron is: list the legal actions, pick one at random, apply it."""
    state, pick, decisions = load(name).new(players=4, seed=seed), random.Random(seed).choice, 0
    for _ in range(steps):
        if state.over:
            break
        actions = state.legal_actions()
        decisions += len(actions) > 1
        state.apply(pick(actions))
    return state, decisions


def against_rollouts(name: str) -> Iterator[Figure]:
    """One simulation of OpenSpiel's search is a loop of rollouts that never leaves C++."""
    import pyspiel

    game, peer = compiled(name), pyspiel.load_game(name.replace("-", "_"))
    search = pyspiel.MCTSBot(
        peer, pyspiel.RandomRolloutEvaluator(100, 1), 2, 1, 10, False, 1, False
    )

    def theirs(seed: int) -> int:
        # Its search cannot start at a chance, so only our games pay for their deal.
        state, pick = peer.new_initial_state(), random.Random(seed).choice
        while state.is_chance_node():
            state.apply_action(pick(state.legal_actions()))
        for _ in range(5):
            search.mcts_search(state)
        return 500

    players = peer.num_players()
    ours = lambda seed: len(game.playouts(2_000, players, seed).scores)  # noqa: E731
    yield race(f"{name}: playouts / OpenSpiel's rollouts", 1, ours, theirs)


def against_catanatron(name: str, target: int) -> Iterator[Figure]:
    game = compiled(name)
    yield race(
        f"{name}: decisions in playouts / Catanatron's",
        target,
        lambda seed: game.playouts(1_000, 4, seed).decisions,
        lambda seed: catan(seed)[1],
    )


def search(games: int = 200, simulations: int = 500) -> Iterator[Figure]:
    """Our budget is steered so that we never use more CPU time, in all, than their search has."""
    import pyspiel

    game, peer = compiled("connect-four"), pyspiel.load_game("connect_four")
    make_bot("mcts").choose(game.new())
    budget, points, spent, moves = simulations, 0.0, [0.0, 0.0], [0, 0]
    for number in range(-10, games):  # The first few only find the budget.
        if number == 0:
            points, spent, moves = 0.0, [0.0, 0.0], [0, 0]
        rollouts = pyspiel.RandomRolloutEvaluator(1, number + 10)
        theirs = pyspiel.MCTSBot(peer, rollouts, 2, simulations, 1_000, True, number + 10, False)
        ours, state, twin = (
            make_bot(f"mcts:{budget}"),
            game.new(2, number),
            peer.new_initial_state(),
        )
        before = spent[:]
        while not state.over:
            side, start = (state.player + number) % 2, time.process_time()
            move = theirs.step(twin) if side else ours.choose(state).index
            spent[side] += time.process_time() - start
            moves[side] += 1
            state.apply(move)
            twin.apply_action(move)
            while not (state.over or twin.is_terminal()) and len(twin.legal_actions()) == 1:
                twin.apply_action(twin.legal_actions()[0])
            while state.over and not twin.is_terminal():  # Our engine makes forced moves itself.
                twin.apply_action(twin.legal_actions()[0])
        points += (twin.returns()[number % 2] + 1) / 2
        lately = (spent[1] - before[1]) / (spent[0] - before[0])
        steer = lately**0.5 if number < 0 else 1.02 if spent[0] < 0.97 * spent[1] else 0.96
        budget = max(10, min(round(budget * steer), 100_000))
    times = " against ".join(f"{1_000 * spent[side] / moves[side]:.1f}" for side in (0, 1))
    detail = f"{times} ms a move; {budget:,} playouts against {simulations:,}"
    yield Figure(
        "connect-four: % of points against OpenSpiel's MCTS",
        100 * points / games,
        50,
        detail=detail,
    )


def study() -> Iterator[Figure]:
    game = compiled("coloma")

    def games_a_second(name: str, games: int) -> float:
        with backend(name):
            start = time.process_time()
            for _ in range(games):
                Job((game,), ("mcts",) * 4, seed=1).play(range(1))
            return games / (time.process_time() - start)

    games_a_second("native", 1)
    rounds = [(games_a_second("native", 4), games_a_second("python", 1)) for _ in range(3)]
    found = statistics.median(a / b for a, b in rounds)
    detail = "{:.1f} against {:.2f} games a second".format(
        *map(statistics.median, zip(*rounds, strict=True))
    )
    yield Figure("coloma: simulate with mcts / in Python", found, 10, detail=detail)


def vector(count: int = 256) -> Iterator[Figure]:
    """Choosing the actions is left out, on both sides."""
    import numpy as np

    game, generator = compiled("coloma"), np.random.default_rng(0)
    many, one = coloma.adapters.vector.env(game, 4, count), coloma.adapters.pettingzoo.env(game, 4)
    masks = many.reset(0).masks

    def in_arrays() -> float:
        nonlocal masks
        spent, steps = 0.0, 250
        for _ in range(steps):
            moves = (generator.random(masks.shape, np.float32) + masks).argmax(axis=1)
            start = time.process_time()
            masks = many.step(moves).masks
            spent += time.process_time() - start
        return steps * count / spent

    def one_by_one() -> float:
        spent, steps = 0.0, 0
        for seed in range(4):
            one.reset(seed)
            mask = one.last()[0]["action_mask"]
            while mask.any():
                move, start = generator.choice(mask.nonzero()[0]), time.process_time()
                one.step(move)
                mask = one.last()[0]["action_mask"]
                spent, steps = spent + time.process_time() - start, steps + 1
        return steps / spent

    yield ratio("coloma: vector steps / PettingZoo's", 30, in_arrays, one_by_one)


def cpu_seconds(*arguments: str, **settings: str) -> float:
    """Of a whole process, and of those that it starts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, *arguments]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | settings)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compiling() -> Iterator[Figure]:
    def loading() -> float:
        start = time.process_time()
        coloma.load()
        return time.process_time() - start

    loads, play = [loading() for _ in range(3)], "import coloma; coloma.load().playouts(1)"
    with tempfile.TemporaryDirectory() as empty:
        whole = cpu_seconds("-c", play, COLOMA_BACKEND="native", COLOMA_CACHE=empty)
    spent = whole - cpu_seconds("-c", play, COLOMA_BACKEND="python")
    usual = statistics.median([*loads, loading(), loading()])
    yield Figure(
        "coloma: compiling / loading",
        spent / usual,
        15,
        True,
        f"{spent:.1f} s against {usual:.2f} s",
    )


def memory() -> Iterator[Figure]:
    def peak(count: int) -> int:
        play = f"import coloma, resource; coloma.load('connect-four').playouts({count})"
        command = [sys.executable, "-c", f"{play}; print(open('/proc/self/status').read())"]
        status = subprocess.check_output(
            command, env=os.environ | {"COLOMA_BACKEND": "native"}, text=True
        )
        return int(status.partition("VmHWM:")[2].split()[0])

    compiled("connect-four")
    few, many = peak(1_000), peak(1_000_000)
    detail = f"{many / 1_024:.0f} MB against {few / 1_024:.0f} MB"
    yield Figure("memory for a million playouts / a thousand", many / few, 1.1, True, detail)


def own_bytes(state: coloma.State) -> int:
    """All that a state holds, less its game and the actions, which belong to the game."""
    seen, pending = {}, [state]
    for item in pending:
        if id(item) not in seen and not isinstance(item, coloma.Game | coloma.Action | type):
            seen[id(item)] = sys.getsizeof(item)
            pending += gc.get_referents(item)
    return sum(seen.values())


def in_python() -> Iterator[Figure]:
    """`State`, one move at a time."""

    def copying(state: Any) -> Work:
        return lambda _: len([state.copy() for _ in range(200)])

    for name, target in ("coloma", 15), ("carson-city", 10):
        deciding: Work = lambda seed, name=name: stepped(name, seed)[1]  # noqa: E731
        yield race(f"{name}: decisions / Catanatron's", target, deciding, lambda n: catan(n)[1])
        yield race(
            f"{name}: copies / Catanatron's",
            25,
            copying(stepped(name, 0, 100)[0]),
            copying(catan(0, 100)[0]),
        )
        size = max(own_bytes(stepped(name, seed, 100)[0]) for seed in range(20))
        yield Figure(f"{name}: bytes of a mid-game state", size, 10_000, True)


def starting() -> Iterator[Figure]:
    for what, arguments in (
        ("seconds to import and load", ("-c", "import coloma; coloma.load()")),
        ("seconds for coloma check", ("-m", "coloma", "check")),
    ):
        yield Figure(
            what, statistics.median(cpu_seconds(*arguments) for _ in range(ROUNDS)), 1, True
        )


ROWS: dict[str, Callable[[], Iterator[Figure]]] = {
    **{
        name: partial(against_rollouts, name)
        for name in ("connect-four", "othello", "hearts", "hex")
    },
    "coloma": partial(against_catanatron, "coloma", 500),
    "carson-city": partial(against_catanatron, "carson-city", 350),
    "search": search,
    "simulate": study,
    "vector": vector,
    "compile": compiling,
    "memory": memory,
    "python": in_python,
    "start": starting,
}


def main(rows: list[str]) -> int:
    if unknown := [row for row in rows if row not in ROWS]:
        sys.exit(f"There is no row '{unknown[0]}'. The rows are {', '.join(ROWS)}.")
    missed = False
    for row in rows or ROWS:
        for what, value, target, most, detail in ROWS[row]():
            met = value <= target if most else value >= target
            missed |= not met
            wanted = f"{'<' if most else '>'} {target:,}{'' if met else ' MISSED'}"
            print(f"{what:52}{value:>9,.2f}  {wanted:16}{detail}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
