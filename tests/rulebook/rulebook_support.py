import html
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

from coloma.document import files
from coloma.loading.origin import Origin
from coloma.rulebook.book import write_book

ROOT = Path(__file__).parents[2]

SMALL_GAME = """
game: small
name: Small
source: rulebook
players: {min: 2, max: 3}
settings:
  prize: {points: number}
prize: {points: 7}
tables:
  cards: {columns: {does: effects}}
cards:
  ace: {name: Ace, does: [{score: prize.points}]}
  deuce: {name: Deuce, source: stand-in, does: [{score: 1}]}
state:
  players: {points: number}
verbs:
  score:
    says: score {count|point}
    takes: {count: number}
    does: [{change: {me.points: count}}]
play:
  - in_turn: players
    do:
      - {choose: card, from: cards}
      - run: card.does
result: {score: me.points}
"""

HOSTILE = "<img src=x onerror=alert(1)></title><script>alert(2)</script>*a*|[b](c)`d`&amp;\"'#"


def origin(game, *variants):
    path = files.find_game(game)
    return Origin(path, tuple(files.find_variant(variant, path) for variant in variants))


@cache
def shipped(game, *variants):
    return write_book(origin(game, *variants))


def written(folder, text, name="game.yaml"):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return path


def small_book(folder, more="", variant=None):
    variants = [written(folder, f"variant: V\n{variant}", "v.yaml")] if variant else []
    return write_book(origin(written(folder, SMALL_GAME + more), *variants))


def prose(markdown):
    """A page as it reads, without its folded YAML."""
    text = re.sub(r"<pre>.*?</pre>", "", markdown)
    text = re.sub(r"!\[([^\[\]]*)\]\([^)]*\)", r"\1", text)
    text = re.sub(r"\[([^\[\]]*)\]\([^)]*\)(\{\.term\})?", r"\1", text)
    return html.unescape(re.sub(r"<[^>]*>|\*", "", text))


def command(*arguments):
    return [sys.executable, "-m", "coloma", "docs", *map(str, arguments)]


ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}


def docs(*arguments, cwd=None):
    return subprocess.run(
        command(*arguments), capture_output=True, text=True, env=ENVIRONMENT, cwd=cwd, timeout=300
    )
