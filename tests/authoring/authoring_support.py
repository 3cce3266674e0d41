"""A small game to write variants of, and a way to run commands without a process."""

import io
import re
import shlex
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

import coloma
from coloma.cli import main
from coloma.engine import rules_of

ROOT = Path(__file__).parents[2]
GAME = """\
game: fair
name: Fair
source: rulebook
players: {min: 2, max: 3}
tables:
  goods: {}
  cards:
    columns:
      cost: amounts of goods
      prizes: {type: list of numbers, default: []}
      rare: {type: flag, default: false}
      ability: {type: effects, default: []}
  stalls:
    columns:
      paths: {type: list of stalls, default: [], both_ways: true, connected: true}
settings:
  setup: {coins: number, bonuses: list of numbers, gate: one of stalls}
goods: {coins: {name: coin}, wood: {plural: Wood}}
cards:
  axe:
    cost: {coins: 1, wood: 2}
    rare: true
    ability:
      - earn: 1
      - say: Chop.
      - earn: 2
  boat: {source: stand-in, cost: {coins: 3}, prizes: [3, 2]}
stalls:
  gate: {paths: [pies]}
  pies: {paths: [toys]}
  toys: {}
setup:
  coins: 4
  bonuses: [1, 2, 3]
  gate: gate
  sources: {bonuses.2: stand-in}
state:
  players:
    coins: {type: number, start: setup.coins, max: 50}
definitions:
  wage: {is: 2}
verbs:
  earn:
    says: earn {count|coin}
    takes: {count: number}
    does:
      - change: {me.coins: count}
  work:
    does:
      - earn: wage * 2
      - earn: setup.bonuses[me.seat]
play:
  - in_turn: players
    do:
      - work
      - run: axe.ability
result: {score: me.coins}
"""


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return name


def varied(*changes):
    """The game with variants A, B..., in the files a.yaml, b.yaml... Changes start on line 2."""
    names = zip("ab", changes, strict=False)
    paths = [write(f"{name}.yaml", f"variant: {name.upper()}\n{text}\n") for name, text in names]
    return coloma.load(write("fair.yaml", GAME), paths)


def merged(*changes):
    return rules_of(varied(*changes)).document.plain()


def faults(*changes):
    with pytest.raises(coloma.RulesError) as caught:
        varied(*changes)
    return str(caught.value).split("\n")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(command):
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", shlex.split(command)),
        redirect_stdout(out),
        redirect_stderr(err),
        warnings.catch_warnings(),
        pytest.raises(SystemExit) as stopped,
    ):
        main()
    return Ran(stopped.value.code or 0, out.getvalue(), err.getvalue())


def blocks(page):
    """The language, title and text of each fenced block in a page of the docs."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r'^```(\w+)(?: title="([^"]*)")?\n(.*?)^```', text, re.M | re.S)
