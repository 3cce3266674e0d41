"""Small games and two ways to run the command line, for the tests of play and replay."""

import json
import os
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

import coloma
from coloma.cli import application

ENVIRONMENT = os.environ | {
    "PYTHONPATH": str(Path(coloma.__file__).parent.parent),
    "TERM": "xterm",
    "NO_COLOR": "1",
    "COLUMNS": "80",
    "PYTHONUTF8": "1",
}

# Each player is told a password that nobody else may see, then twice picks a door in secret.
SECRETS = """
game: secrets
source: rulebook
players: {min: 2, max: 3, names: [Ann, Bob, Cy]}
tables: {passwords: {}, doors: {}}
passwords: {aardvark: {}, bassoon: {}, cumquat: {}}
doors: {ivory: {}, jade: {}}
state:
  players:
    password: {type: one of passwords, seen_by: owner}
    door: {type: one of doors, seen_by: owner}
    points: number
play:
  - in_turn: players
    do:
      - set: {me.password: "passwords[me.seat]"}
      - say: "{me}'s password is {me.password}."
        to: me
        others_hear: "{me} gets a password."
  - times: 2
    do:
      - in_turn: players
        do:
          - choose: door
            from: doors
            label: Open the {door} door
            secretly: true
          - set: {me.door: door}
          - change: {me.points: me.seat}
result: {score: me.points}
"""

# Taking 2 is forbidden on line 14, and taking 3 makes line 16 divide by zero.
FRAGILE = """\
game: fragile
source: rulebook
players: {min: 1, max: 1, names: [Ann]}
state:
  players: {points: number}
play:
  - in_turn: players * 3
    do:
      - choose: count
        from: [1, 2, 3]
        up_to: 3
        label: Take {count}
        because: Two is unlucky.
        where: count != 2
      - change:
          me.points: 2 // (3 - count)
result: {score: me.points}
"""


def written(name, text):
    Path(name).write_text(text)
    return name


def run(*arguments, typed=""):
    """In this process. A `RulesError` is left in `.exception`; any other is a failed test."""
    result = CliRunner().invoke(application(arguments[0]), list(arguments), input=typed)
    assert isinstance(result.exception, SystemExit | coloma.RulesError | None), result.exception
    return result


def command_line(*arguments):
    return [sys.executable, "-m", "coloma", *arguments]


def start(*arguments, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command_line(*arguments), env=ENVIRONMENT, **(pipes | streams))


def moves_in(path):
    return [move["move"] for move in json.loads(Path(path).read_text())["moves"] if "move" in move]
