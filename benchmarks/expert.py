"""Measure how well `expert` plays, and how Coloma's stand-ins fare among such bots.

    python benchmarks/expert.py [--games N] [PART ...]

The parts are coloma, carson-city, mcts, deck-builder and stand-ins. It needs NumPy and a C
compiler. With 200 games, all of them take about an hour of one core. Times are CPU times.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from scipy.stats import binomtest

import coloma
from coloma import Action, Game, State
from coloma.document.files import shipped_games
from coloma.engine import engine_of
from coloma.lab import make_bot
from coloma.lab.bots import prepare_bots

Player = Callable[[State], Action]
DECK_BUILDER = Path(__file__).with_name("realm.yaml")


def without_lab(name: str) -> Game:
    files = shipped_games()[name].glob("*.yaml")
    return coloma.loads({f.name: f.read_text("utf-8") for f in files if f.name != "lab.yaml"})


def learn(game: Game, players: int) -> None:
    engine_of(game).backend.library(math.inf)
    began = time.process_time()
    prepare_bots(game, ["expert"] * players, lambda *_: None)
    print(f"  learning took {time.process_time() - began:.0f} s (next to none if it was cached)")


def match(
    name: str, ours: Game, theirs: Game, rival: Player, players: int, games: int
) -> tuple[float, float]:
    """One bot against rivals, in each seat in turn. Each side has its own copy of the rules.

    Gives the seconds that the bot and one rival took for a game.
    """
    bot, wins, scores, seconds = make_bot(name), 0.0, [], [0.0, 0.0]
    for seed in range(games):
        seat, states = seed % players, [ours.new(players, seed)]
        states += [theirs.new(players, seed)] * (theirs is not ours)
        while not states[0].over:
            began, is_rival = time.process_time(), states[0].player != seat
            index = int(rival(states[-1]) if is_rival else bot.choose(states[0]))
            seconds[is_rival] += time.process_time() - began
            for state in states:
                state.apply(index)
        end = states[0]
        wins += (seat in end.winners) / len(end.winners)
        scores.append((end.scores[seat], (sum(end.scores) - end.scores[seat]) / (players - 1)))
    low, high = binomtest(int(wins), games).proportion_ci(method="wilson")
    own, others = map(statistics.mean, zip(*scores, strict=True))
    print(
        f"  {name} won {wins / games:.0%} ({low:.0%} to {high:.0%}) of {games} games,"
        f" with {own:.1f} points to {others:.1f}, in {seconds[0] / games:.2f} s a game",
        flush=True,
    )
    return seconds[0] / games, seconds[1] / games / (players - 1)


def against_greedy(name: str, games: int) -> None:
    print(f"{name} with no lab section, against three greedy that have it (the aim is 70%)")
    ours, theirs = without_lab(name), coloma.load(name)
    learn(ours, 4)
    engine_of(theirs).backend.library(math.inf)
    for bot in ("expert", "expert:quick"):
        match(bot, ours, theirs, make_bot("greedy").choose, 4, games)


def against_mcts(games: int) -> None:
    for name in ("coloma", "carson-city"):
        print(f"{name}, against three mcts (the aim is 40%, in no more time)")
        learn(game := coloma.load(name), 4)
        own, rival = match("expert", game, game, make_bot("mcts").choose, 4, games)
        print(f"  it took {own / rival:.2f} times as long as one mcts")


def money_and_points(state: State) -> Action:
    """The best money that it can afford, and lesser points only as the end nears."""
    left, labels = state.evaluate("county.left"), {str(a): a for a in state.legal_actions()}
    buys = ["County", *["Manor"] * (left <= 4), *["Farm"] * (left <= 2), "Crown"]
    buys += [*["Manor"] * (left <= 5), "Shilling"]
    wishes = [f"Buy a {card}" for card in buys]
    wishes += [f"Discard a {card}" for card in ("Hex", "Farm", "Manor", "County", "Penny")]
    return next((labels[wish] for wish in wishes if wish in labels), state.legal_actions()[-1])


def against_money(games: int) -> None:
    print("A deck-builder, against a script that buys only money and points (the aim is 50%)")
    learn(game := coloma.load(DECK_BUILDER), 2)
    for bot in ("expert", "expert:quick"):
        match(bot, game, game, money_and_points, 2, games)


def stand_ins(games: int) -> None:
    print("Coloma among expert:quick (the aims: 10% use everything; 50 to 80% of Shootouts won)")
    for variant in ("", "hard-luck", "outlaw-country", "southern-mines"):
        for players in (4,) if variant else (2, 3, 4, 5):
            call = ["simulate", "--seats", ",".join(["expert:quick"] * players), "--json"]
            call += ["--games", str(games), "--seed", "1", *["--variant", variant] * bool(variant)]
            data = json.loads(subprocess.check_output([sys.executable, "-m", "coloma", *call]))
            won = next(one for one in data["measures"] if one["id"] == "shootouts_won")
            tables = [table for table in data["uses"] if table["id"] in ("buildings", "bridges")]
            rows = [row for table in tables for row in table["rows"]]
            rare = [f"{row['id']} {row['use_rate']:.0%}" for row in rows if row["use_rate"] < 0.1]
            low, high = won["value_ci"]
            print(
                f"  {variant or 'base'}, {players} players: {won['value']:.0%} ({low:.0%} to"
                f" {high:.0%}) of Shootouts won; seldom used: {', '.join(rare) or 'nothing'}",
                flush=True,
            )


PARTS: dict[str, Callable[[int], None]] = {
    "coloma": lambda games: against_greedy("coloma", games),
    "carson-city": lambda games: against_greedy("carson-city", games),
    "mcts": against_mcts,
    "deck-builder": against_money,
    "stand-ins": stand_ins,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--cached", action="store_true", help="use what was learnt before")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update({} if asked.cached else {"COLOMA_CACHE": folder})
        for part in asked.parts or PARTS:
            PARTS[part](asked.games)
