import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# Six turns each. The most anyone can have is 6 dice of 6, and then 1 banked for every 10.
DIGGERS = """\
game: diggers
source: rulebook
players: {min: 2, max: 3, names: [Ann, Bo, Cy]}
settings:
  prices: {bar: number}
prices: {bar: 10}
state:
  players:
    ore: number
    bars: number
verbs:
  dig:
    does:
      - chance: roll
        from: d6
      - change: {me.ore: roll}
      - say: "{me} digs {roll}."
  smelt:
    does:
      - require: me.ore >= prices.bar
        because: Not enough ore.
      - change: {me.ore: -prices.bar, me.bars: 1}
play:
  - times: 6
    do:
      - in_turn: players
        do:
          - menu:
              dig: {do: [dig]}
              smelt: {do: [smelt]}
              rest: {}
result: {score: me.bars}
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return write


@pytest.fixture
def diggers(write):
    """The small game, with more YAML after it and with each (old, new) replaced."""

    def diggers(more="", *replacements):
        text = DIGGERS
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        return write("diggers.yaml", text + textwrap.dedent(more))

    return diggers


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Start the command line in an empty folder, `tmp_path / "here"`."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (here := tmp_path / "here").mkdir()

    def start(*arguments, **options):
        command = [sys.executable, "-m", "coloma", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=here, encoding="utf-8", **pipes, **options)

    return start


@pytest.fixture
def run(start):
    def run(*arguments):
        process = start(*arguments)
        out, err = process.communicate()
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    return run
