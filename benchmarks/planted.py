"""Plant a too-strong card and a useless one in three games, and see whether the lab finds them.

No game has a `lab` section, and each study runs with its default bots and number of games. Then
`compare` is run many times on a variant that changes only the luck, to count its false alarms.
Exits with 1 if a target is missed. Name games, or `alarms`, to run only those.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import coloma
from coloma.lab import runner
from coloma.lab.comparison import comparing, comparison
from coloma.lab.job import Job
from coloma.lab.tally import Tally

MOST_CPU_SECONDS = 2 * 5 * 60
"""Five minutes of two cores, learning and compiling included."""
NULL_RUNS, NULL_GAMES, MOST_ALARMS = 100, 60, 1 / 20

# Here a card is taken by picking the pile that it lies on.
ORCHARDS = """\
game: orchards
source: stand-in
players: {min: 2, max: 3}
tables:
  trees: {copies: 5, columns: {cost: number, crop: number, fame: number}}
  rows: {}
trees:
  plum: {cost: 2, crop: 1, fame: 0}
  pear: {cost: 3, crop: 1, fame: 2}
  apple: {cost: 4, crop: 2, fame: 0}
  cherry: {cost: 5, crop: 2, fame: 1}
  linden: {cost: 3, crop: 0, fame: 4}
  oak: {cost: 6, crop: 0, fame: 8}
rows: {left: {}, middle: {}, right: {}}
state:
  game:
    nursery: {type: list of trees, start: copies(trees)}
  rows:
    saplings: list of trees
  players:
    coins: {type: number, start: 3}
    orchard: list of trees
verbs:
  lay_out:
    does:
      - shuffle: nursery
play:
  - lay_out
  - for_each: row
    in: rows
    do: [{deal: 10, from: nursery, to: row.saplings}]
  - times: 8
    do:
      - in_turn: players
        do:
          - change: {me.coins: 2 + sum(tree.crop for tree in me.orchard)}
          - menu:
              plant:
                choose: row
                from: rows
                where: row.saplings and row.saplings[0].cost <= me.coins
                do:
                  - change: {me.coins: "-row.saplings[0].cost"}
                  - {deal: 1, from: row.saplings, to: me.orchard}
              wait: {}
result: {score: sum(tree.fame for tree in me.orchard) + me.coins // 2}
"""
# The new name has the row tried by restricted play, so that those tests are counted too.
ONLY_LUCK = """\
variant: Shuffled twice
trees: {oak: {name: Elm}}
verbs: {lay_out: {does: [shuffle: nursery, shuffle: nursery]}}
"""


class Planting(NamedTuple):
    table: str
    strong: str
    useless: str
    changes: str


PLANTINGS = {
    "orchards": Planting("trees", "pear", "cherry", "pear: {crop: 5}, cherry: {crop: 0, fame: 0}"),
    "tinkers": Planting(
        "cards",
        "apprentice",
        "music_box",
        "apprentice: {yield: {coins: 6, cogs: 3}, fame: 3}, music_box: {fame: 0}",
    ),
    # Every jewel must give a discount, so this is as useless as one can be.
    "jewellers": Planting("jewels", "bead", "locket", "bead: {fame: 4}, locket: {fame: 0}"),
}


def timed(folder: str, *arguments: str) -> tuple[dict[str, Any], float]:
    """Each has a cache of its own, so that it pays for its own learning."""
    with tempfile.TemporaryDirectory() as cache:
        before, command = os.times(), [sys.executable, "-m", "coloma", *arguments]
        done = subprocess.run(
            [*command, "--seed", "1", "--json", "--save-in", folder],
            env=os.environ | {"COLOMA_CACHE": cache},
            stdout=subprocess.PIPE,
            check=True,
        )
    return json.loads(done.stdout), sum(os.times()[2:4]) - sum(before[2:4])


def finds_both(name: str) -> bool:
    table, strong, useless, changes = PLANTINGS[name]
    with tempfile.TemporaryDirectory() as folder:
        game, variant = name, Path(folder, "planted.yaml")
        variant.write_text(f"variant: Planted\n{table}: {{{changes}}}\n")
        if name == "orchards":
            Path(game := str(Path(folder, "orchards.yaml"))).write_text(ORCHARDS)
        appraised, first = timed(folder, "appraise", game, table, "--variant", str(variant))
        compared, second = timed(folder, "compare", game, "--variant", str(variant))
    verdicts = {row["id"]: row["verdict"] for row in appraised["rows"]}
    moved = {
        row["id"]: {
            f["difference"] > 0 for f in row["figures"] if f["real"] and f["topic"] == "row"
        }
        for row in compared["variants"][0]["rows"]
    }
    found = {
        f"appraise calls {strong} too strong": verdicts[strong] == "too strong",
        f"appraise calls {useless} dead or a trap": verdicts[useless] in ("dead", "trap"),
        f"compare finds {strong} up": True in moved[strong],
        f"compare finds {useless} down": False in moved[useless],
        f"appraise takes {first:.0f} CPU seconds": first < MOST_CPU_SECONDS,
        f"compare takes {second:.0f} CPU seconds": second < MOST_CPU_SECONDS,
    }
    print(f"{name}, among {','.join(appraised['seats'])}")
    for claim, holds in found.items():
        print(f"  {claim}: {'yes' if holds else 'MISSED'}")
    others = {row: its for row, its in verdicts.items() if its and row not in (strong, useless)}
    print(f"  other verdicts: {others}", flush=True)
    return all(found.values())


def seldom_cries_wolf() -> bool:
    """Half of the runs are tournaments, in which two games share each deal."""
    games, alarms = (coloma.loads(ORCHARDS), coloma.loads(ORCHARDS, [ONLY_LUCK])), 0
    for seed in range(NULL_RUNS):
        bots = ("random", "greedy" if seed % 2 else "random")
        tally = Tally(comparing(Job(games, bots, seed)), NULL_GAMES)
        runner.run(tally, None, lambda _: None)
        [variant] = comparison(tally, None)["variants"]
        assert any(figure["difference"] for figure in variant["figures"])
        alarms += any(figure["real"] for figure in variant["figures"])
    print(f"With only the luck changed, {alarms} of {NULL_RUNS} runs call something real")
    print(f"  target: at most {MOST_ALARMS * NULL_RUNS:g}")
    return alarms <= MOST_ALARMS * NULL_RUNS


if __name__ == "__main__":
    parts = sys.argv[1:] or [*PLANTINGS, "alarms"]
    met = [seldom_cries_wolf() if part == "alarms" else finds_both(part) for part in parts]
    sys.exit(0 if all(met) else 1)
