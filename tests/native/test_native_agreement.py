"""The two back ends are one engine: every state, result and bot's move is the same."""

import json
import os
import subprocess
import sys
from typing import get_args, get_type_hints

import pytest

import coloma
from coloma.compiler import form
from coloma.compiler.c.expressions import ExpressionPrinter
from coloma.compiler.c.operations import PRINTERS
from coloma.compiler.c.statements import StatementPrinter
from coloma.engine import Batch, history_of
from coloma.lab import make_bot
from coloma.lab.greedy import greedy_moves
from coloma.lab.judgement import judgement_of
from coloma.language.operations import OPERATIONS
from coloma.native.toolchain import compilers
from tests.engine.support import ROOT
from tests.native.support import (
    QUICK,
    SHIPPED,
    agree_on_playouts,
    agree_state_for_state,
    backend,
    needs_compiler,
    only_native,
    shipped,
)
from tests.reference.generator import generated_game

GENERATED = range(int(os.environ.get("COLOMA_GENERATED_GAMES", "12")))


def test_every_part_of_the_form_has_c():
    assert set(PRINTERS) == set(OPERATIONS)
    assert set(ExpressionPrinter.NODES) == set(get_args(form.Expression))
    assert set(StatementPrinter.NODES) == set(get_args(form.Statement))
    primitives = set(get_args(get_type_hints(form.Primitive)["name"]))
    assert {*ExpressionPrinter.PRIMITIVES, "growing"} == primitives


@needs_compiler
@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_game_agrees(name):
    game = shipped(name)
    for players in {game.player_counts[0], game.player_counts[-1]}:
        assert agree_state_for_state(game, players, 2)
        agree_on_playouts(game, players, 5)


@needs_compiler
@pytest.mark.slow
@pytest.mark.parametrize("seed", GENERATED)
def test_a_generated_game_agrees(seed):
    game = coloma.loads(json.dumps(generated_game(seed)))
    flags = QUICK if seed % 4 else f"{QUICK} -O1"
    assert agree_state_for_state(game, game.player_counts[-1], 6, flags)
    agree_on_playouts(game, game.player_counts[0], 20, flags)


@needs_compiler
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bot", "moves"),
    [
        ("tic-tac-toe", "mcts:300", 9),
        ("connect-four", "mcts:150", 42),
        ("kuhn-poker", "mcts:200", 3),
        ("hearts", "mcts:30", 30),
        ("coxless-pairs", "mcts:20", 20),
        ("coloma", "greedy", 150),
        ("coloma", "mcts", 50),
        ("carson-city", "mcts:10", 30),
    ],
)
def test_a_bot_makes_the_same_moves(name, bot, moves):
    game, chooser = shipped(name), make_bot(bot)
    state = game.new(game.player_counts[-1], 3)
    while not state.over and (moves := moves - 1) >= 0:
        with backend("python"):
            expected = chooser.choose(state)
        with only_native(game):
            assert chooser.choose(state) == expected, history_of(state)
        state.apply(expected)


@needs_compiler
@pytest.mark.slow
def test_players_who_win_or_lose_together_plan_alike():
    game = shipped("powder-mill")

    def moves():
        batch, made = Batch.new(game, 3, range(4)), []
        for seed in range(40):
            made.append(greedy_moves(batch, judgement_of(game), seed))
            batch.step(made[-1])
        return made

    with backend("python"):
        expected = moves()
    with only_native(game):
        assert moves() == expected


SANITIZED = """
import json, coloma
from coloma.lab import make_bot
from tests.native.support import *
from tests.reference.generator import generated_game
flags = f"{QUICK} -fsanitize=address,undefined -fno-sanitize-recover=all"
games = [coloma.loads(json.dumps(generated_game(seed))) for seed in (0, 1)]
for game in [*games, coloma.load("hex"), coloma.load("hearts")]:
    players = game.player_counts[-1]
    agree_state_for_state(game, players, 1, flags)
    with only_native(game, flags):
        game.playouts(100, players, 0)
    state = game.new(players, 0)
    with backend("native", flags):
        make_bot("mcts:200").choose(state)
print("clean")
"""


@needs_compiler
@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="The sanitizer is preloaded as on Linux.")
def test_the_sanitizers_find_nothing():
    asked = [*compilers()[0], "-print-file-name=libasan.so"]
    library = subprocess.run(asked, capture_output=True, text=True).stdout.strip()
    if not os.path.isabs(library) and not os.environ.get("CI_REQUIRE_ALL"):  # noqa: PTH117
        pytest.skip("The C compiler has no AddressSanitizer.")
    settings = os.environ | {"LD_PRELOAD": library, "ASAN_OPTIONS": "detect_leaks=0"}
    # The compiler itself is not under test.
    script = f"import os; del os.environ['LD_PRELOAD']\n{SANITIZED}"
    done = subprocess.run(
        [sys.executable, "-c", script], env=settings, cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout == "clean\n", done.stderr[-3000:]
