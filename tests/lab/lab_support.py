"""Games whose odds are known by arithmetic, and ways to run the lab's commands."""

import json
import os
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

import coloma
from coloma.cli import application
from coloma.lab import make_bot

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "coloma"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT), "NO_COLOR": "1", "PYTHONUTF8": "1"}

# Each player rolls a die and takes a prize. The first seat may get a head start.
FAIR = """\
game: fair
name: The fair
source: stand-in
players: {min: 1, max: 4}
settings:
  setup: {head_start: number, bonuses: list of numbers}
setup: {head_start: 0, bonuses: [0, 0]}
tables:
  prizes: {columns: {reward: effects}}
  goods: {}
goods: {points: {}}
prizes:
  bear:
    reward:
      - gain: {points: 3}
  kite:
    reward:
      - gain: {points: 1}
state:
  players:
    points: {type: number, min: -99}
    die: number
verbs:
  gain:
    takes: {what: amounts of goods}
    does:
      - change: {me.points: what.points}
  roll:
    says: roll a die for {bonus} more than it shows
    takes: {bonus: number}
    does:
      - chance: die
        from: d6
      - set: {me.die: die}
      - gain: {points: die + bonus}
play:
  - change: {"players[0].points": setup.head_start}
  - in_turn: players
    do:
      - roll: setup.bonuses[1]
      - choose: prize
        from: prizes
      - run: prize.reward
result: {score: me.points}
"""

MEASURED = """\
lab:
  measures:
    sixes: {after: roll, value: me.die == 6}
    die: {name: The die, value: me.die, by: me.seat}
"""


def write(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return str(folder / name)


def loaded(folder, text):
    return coloma.load(write(folder, "game.yaml", text))


def invoke(*arguments):
    return CliRunner().invoke(
        application(arguments[0]),
        list(map(str, arguments)),
        prog_name="coloma",
        catch_exceptions=False,
    )


def results(*arguments):
    outcome = invoke(*arguments, "--json", "--jobs", 1)
    assert outcome.exit_code == 0, outcome.output
    return json.loads(outcome.stdout)


def run(folder, *arguments):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=300
    )


def holds(row, key, truth):
    low, high = row[f"{key}_ci"]
    return low <= truth <= high


def played(game, names, seed):
    state, bots = game.new(len(names), seed), list(map(make_bot, names))
    while not state.over:
        state.apply(bots[state.player].choose(state))
    return state
