"""Play many random games natively, asking every invariant as `coloma test` does.

    python benchmarks/invariants.py GAME [COUNT]

The games are shared equally among the numbers of players. Native code gives no reasons, so a game
that it does not finish is only named. Exits with 1 if there is any.
"""

from __future__ import annotations

import math
import sys
import time

import coloma
from coloma.engine import Playouts, engine_of, seeded
from coloma.engine.playouts import Scores, natively, new_game
from coloma.native.backend import Backend

SEED = 0


def main(name: str, count: str = "1000000") -> int:
    engine = engine_of(game := coloma.load(name))
    if not (library := Backend(engine.rules, checking=True).library(math.inf)):
        return 1
    each, began = math.ceil(int(count) / len(game.player_counts)), time.process_time()
    decisions = unfinished = 0
    for players in game.player_counts:
        found, number = Playouts(Scores(each, players), 0, [0] * players), 0
        start, seed = new_game(engine, players), seeded(SEED, "playouts")
        found.scores.put(0, [sys.maxsize] * players)  # So that no score is too wide.
        while (number := natively(library, start, seed, range(number, each), found)) < each:
            print(f"Game {number} of playouts(players={players}, seed={SEED}) was not finished.")
            number, unfinished = number + 1, unfinished + 1
        decisions += found.decisions
        print(f"{players} players: {each:,} games, wins by seat {found.wins}", flush=True)
    print(
        f"{game.name}: {each * len(game.player_counts):,} games, {decisions:,} decisions,"
        f" {len(engine.rules.invariants)} invariants, {unfinished:,} games not finished,"
        f" {time.process_time() - began:,.0f} seconds"
    )
    return int(unfinished > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
