"""Measure the engine beside its peers, in one process on one core. Needs `catanatron`.

Every engine is driven alike: list the legal actions, pick one at random, apply it. A decision is
a step that offered two or more actions, and set-up time counts. A machine's speed drifts, so each
ratio is taken within a round, and the median is kept. Exits with 1 if a target is missed.
"""

from __future__ import annotations

import gc
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any, NamedTuple

import coloma

ROUNDS, SECONDS = 7, 0.8
WHOLE_GAME = 100_000
TARGETS = {"coloma": 15, "carson-city": 8}
COPY_TARGET, SAMPLE_TARGET, BYTES_TARGET = 25, 10, 10_000


class Engine(NamedTuple):
    play: Callable[[int, int], tuple[Any, int]]
    """Given a seed and a most number of steps: the state reached, and the decisions made."""
    copy: Callable[[], object]


def catanatron() -> Engine:
    from catanatron import Color, Game, RandomPlayer

    def play(seed: int, steps: int) -> tuple[Any, int]:
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed + 1)
        pick, decisions = random.Random(seed).choice, 0
        for _ in range(min(steps, 3000)):  # Random Catan can go on almost for ever.
            if game.winning_color() is not None:
                break
            actions = game.state.playable_actions
            decisions += len(actions) > 1
            game.execute(pick(actions), validate_action=False)
        return game, decisions

    return Engine(play, play(0, 100)[0].copy)


def hearts() -> Engine:
    import pyspiel

    game = pyspiel.load_game("hearts")

    def play(seed: int, steps: int) -> tuple[Any, int]:
        state, pick, decisions = game.new_initial_state(), random.Random(seed).choice, 0
        for _ in range(steps):
            if state.is_terminal():
                break
            actions = state.legal_actions()
            decisions += len(actions) > 1 and not state.is_chance_node()
            state.apply_action(pick(actions))
        return state, decisions

    return Engine(play, play(0, 16)[0].clone)


def ours(name: str) -> Engine:
    game = coloma.load(name)

    def play(seed: int, steps: int) -> tuple[Any, int]:
        state, pick, decisions = game.new(players=4, seed=seed), random.Random(seed).choice, 0
        for _ in range(steps):
            if state.over:
                break
            actions = state.legal_actions()
            decisions += len(actions) > 1
            state.apply(pick(actions))
        return state, decisions

    return Engine(play, play(0, 100)[0].copy)


def rates(work: Callable[[int], int], seconds: float) -> tuple[float, float]:
    """Units of work a second, and calls a second."""
    start, done, calls = time.process_time(), 0, 0
    while (elapsed := time.process_time() - start) < seconds:
        done += work(calls)
        calls += 1
    return done / elapsed, calls / elapsed


def measure(engine: Engine) -> dict[str, float]:
    def copies(_: int) -> int:
        for _ in range(200):
            engine.copy()
        return 200

    decisions, games = rates(lambda seed: engine.play(seed, WHOLE_GAME)[1], SECONDS)
    found = {"decisions": decisions, "games": games, "copies": rates(copies, SECONDS / 4)[0]}
    states = [engine.play(seed, 10 + 7 * seed)[0] for seed in range(20)]
    if isinstance(states[0], coloma.State):
        samples = rates(lambda seed: len([s.sample(s.player, seed) for s in states]), SECONDS / 4)
        found["sample"] = decisions / samples[0]
    return found


def own_bytes(state: coloma.State) -> int:
    """All that a state holds, less its game and the actions, which belong to the game."""
    seen, pending = {}, [state]
    for item in pending:
        if id(item) not in seen and not isinstance(item, coloma.Game | coloma.Action | type):
            seen[id(item)] = sys.getsizeof(item)
            pending += gc.get_referents(item)
    return sum(seen.values())


def process_seconds(*arguments: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(ROUNDS))


def verdicts(
    engines: dict[str, Engine], rounds: list[dict[str, dict[str, float]]]
) -> Iterator[tuple[str, float, str, float]]:
    def ratio(name: str, key: str) -> float:
        return statistics.median(r[name][key] / r["catanatron"][key] for r in rounds)

    for name, target in TARGETS.items():
        yield f"{name}: decisions / Catanatron's", ratio(name, "decisions"), ">", target
        yield f"{name}: copies / Catanatron's", ratio(name, "copies"), ">", COPY_TARGET
        sample = statistics.median(r[name]["sample"] for r in rounds)
        yield f"{name}: a sample, in decisions", sample, "<", SAMPLE_TARGET
        size = max(own_bytes(engines[name].play(seed, 100)[0]) for seed in range(20))
        yield f"{name}: bytes of a mid-game state", size, "<", BYTES_TARGET
    yield (
        "seconds to import and load",
        process_seconds("-c", "import coloma; coloma.load()"),
        "<",
        1,
    )
    yield "seconds for coloma check", process_seconds("-m", "coloma", "check"), "<", 1


def main() -> int:
    engines = {"catanatron": catanatron()} | {name: ours(name) for name in TARGETS}
    if find_spec("pyspiel"):
        engines["OpenSpiel Hearts"] = hearts()
    rounds = [{name: measure(engine) for name, engine in engines.items()} for _ in range(ROUNDS)]
    found = {
        name: {key: statistics.median(r[name][key] for r in rounds) for key in rounds[0][name]}
        for name in engines
    }
    print(f"{'a second':18}{'decisions':>12}{'games':>9}{'copies':>12}")
    for name, row in found.items():
        print(f"{name:18}{row['decisions']:>12,.0f}{row['games']:>9,.0f}{row['copies']:>12,.0f}")
    print()
    missed = False
    for what, value, side, target in verdicts(engines, rounds):
        met = value >= target if side == ">" else value <= target
        missed |= not met
        print(f"{what:42}{value:>9,.2f}  target {side} {target:<7,}{'' if met else 'MISSED'}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
