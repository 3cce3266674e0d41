"""Shipped games, found by looking, and ways to play them."""

import hashlib
import random
from functools import cache
from pathlib import Path

import coloma
from coloma.document.files import shipped_games, variants_of

ROOT = Path(__file__).parents[2]
GAMES = list(shipped_games())


EDITIONS = [
    *GAMES,
    "coloma+hard-luck",
    "coloma+southern-mines+deluxe-characters",
    "carson-city+carson-river+might-is-right+red-personalities",
]
"""For the tests that play whole games. Each variant alone is played in tests/proof."""
VARIANTS = [
    (name, variant)
    for name, path in shipped_games().items()
    for variant in variants_of(path)
    # A test keeps the single red sides equal to red-personalities, so one stands for them all.
    if not variant.startswith("red-") or variant in ("red-personalities", "red-worker")
]


@cache
def loaded(edition):
    name, *variants = edition.split("+")
    return coloma.load(name, variants)


def written(folder, text, name="rules.yaml"):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return coloma.load(path)


def random_play(state, seed):
    """A copy of each state from this one to the end, with the action taken in it."""
    picker, state, line = random.Random(seed), state.copy(), []
    while not state.over:
        action = picker.choice(state.legal_actions())
        line.append((state.copy(), action))
        state.apply(action)
    return [*line, (state, None)]


def spread(items, count):
    """About so many of the items, evenly spaced, with the first and the last."""
    return [*items[: -1 : max(len(items) // count, 1)], items[-1]]


def looks(state):
    """All that every seat can tell about a state."""
    views = [state.view(seat) for seat in range(state.players)]
    return views, [(action.index, str(action)) for action in state.legal_actions()]


def fingerprint(edition):
    """A digest of whole games, with their actions, some views, a sample and the story."""
    game, seen = loaded(edition), []
    for players in (game.player_counts[0], game.player_counts[-1]):
        line = random_play(game.new(players, seed=5), 5)
        seen += [state.legal_actions() for state, _ in line]
        seen += [looks(state) for state, _ in spread(line, 4)]
        seen += [looks(line[len(line) // 2][0].sample(0, seed=5))]
    if "+" not in edition:
        seen += line[-1][0].story(0)
    return hashlib.sha256(repr(seen).encode()).hexdigest()
