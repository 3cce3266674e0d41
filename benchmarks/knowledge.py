"""What a sample costs, in decisions of random play in the same game and the same run.

python benchmarks/knowledge.py
"""

import random
import statistics
import sys
import time

import coloma

ROUNDS, GAMES, REPEATS = 5, 8, 100
CASES = [
    # The game, its variants, how far into it the position is, and the target.
    ("coloma", [], 0.5, 10),
    ("hearts", [], 0.8, 50),
    ("carson-city", ["might-is-right"], 0.5, None),
]


def line_of(game: coloma.Game, seed: int) -> list[coloma.State]:
    state, picker, line = game.new(4, seed), random.Random(seed), []
    while not state.over:
        line.append(state.copy())
        state.apply(picker.choice(state.legal_actions()))
    return line


def decision_seconds(game: coloma.Game) -> float:
    start, decisions, picker = time.process_time(), 0, random.Random(0)
    while (elapsed := time.process_time() - start) < 0.2:
        state = game.new(4, decisions)
        while not state.over:
            decisions += len(actions := state.legal_actions()) > 1
            state.apply(picker.choice(actions))
    return elapsed / decisions


def sample_seconds(states: list[coloma.State], repeats: int) -> float:
    start = time.process_time()
    for state in states:
        for seed in range(repeats):
            state.sample(state.player, seed)
    return (time.process_time() - start) / len(states) / repeats


def main() -> int:
    missed = False
    for name, variants, stage, target in CASES:
        game = coloma.load(name, variants)
        lines = [line_of(game, seed) for seed in range(GAMES)]
        states = [line[int(len(line) * stage)] for line in lines]
        sample_seconds(states, 1)
        repeats = REPEATS if target else 2
        ratios = [sample_seconds(states, repeats) / decision_seconds(game) for _ in range(ROUNDS)]
        first = sample_seconds(line_of(game, GAMES), 1) / decision_seconds(game)
        repeated = statistics.median(ratios)
        missed |= bool(target and repeated > target)
        print(
            f"{' + '.join([name, *variants])}: a repeated sample costs {repeated:.1f} decisions"
            f" (target: {target or 'none'}), and the first at each decision {first:.0f}."
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
