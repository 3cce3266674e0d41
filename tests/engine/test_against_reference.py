"""Generated games, played by the engine and by tests/reference. COLOMA_RANDOM_GAMES is how many."""

import os
import random
from collections import Counter
from typing import get_args

import pytest

import coloma
from coloma.language.effects import CORE_EFFECTS
from coloma.language.effects.menu import OPTION
from coloma.language.functions import FUNCTIONS
from coloma.language.operations import Op
from coloma.language.terms import Term
from coloma.proof import assert_rules_hold
from tests.reference import evaluator
from tests.reference.comparison import Comparison
from tests.reference.expression_writer import Context, ExpressionWriter
from tests.reference.generator import generated_game, written_game

GAMES, QUICK_GAMES = int(os.environ.get("COLOMA_RANDOM_GAMES", 50)), 10


def comparisons(document, folder):
    game = coloma.load(written_game(document, folder))
    return [Comparison(game, document, players=2 + play % 2, seed=play) for play in range(4)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= QUICK_GAMES)) for n in range(GAMES)]
)
def test_compiled_rules_do_what_a_plain_interpreter_does(seed, tmp_path):
    for comparison in comparisons(generated_game(seed), tmp_path):
        assert comparison.play()["decision"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= 2)) for n in range(GAMES // 10)]
)
def test_every_form_of_expression_has_the_value_that_a_plain_evaluator_gives(seed, tmp_path):
    document, writer = generated_game(seed), ExpressionWriter(random.Random(seed))
    expressions = list(writer.every_form(Context().allowing("me")))
    game = coloma.load(written_game(document, tmp_path))
    assert Comparison(game, document, 3, seed, expressions).play()["decision"]


def test_a_difference_is_noticed(tmp_path):
    game = coloma.load(written_game(generated_game(0), tmp_path))
    changed = generated_game(0)
    changed["verbs"]["tick"]["does"] *= 2
    with pytest.raises(AssertionError, match="ticks"):
        Comparison(game, changed, players=2, seed=0).play()


def test_a_seed_always_gives_the_same_game():
    assert generated_game(1) == generated_game(1)
    assert generated_game(1)["play"] != generated_game(3)["play"]


def test_the_interpreter_knows_every_function():
    assert {"copies", *evaluator.FUNCTIONS, *evaluator.MAP_FUNCTIONS} == set(FUNCTIONS)


@pytest.mark.slow
def test_the_games_build_every_operation(tmp_path, monkeypatch):
    built, build = set(), Term.__init__

    def noting(term, *args, **keys):
        build(term, *args, **keys)
        built.add(term.op)

    monkeypatch.setattr(Term, "__init__", noting)
    for seed in range(30):
        coloma.load(written_game(generated_game(seed), tmp_path))
    # Only testing a game's invariants traces its rules, and only faulty rules have a faulty name.
    assert_rules_hold(written_game(generated_game(0), tmp_path), effort=0.02)
    assert built == set(get_args(Op)) - {"faulty"}


@pytest.mark.slow
def test_the_games_run_every_effect_and_key_and_meet_every_kind_of_decision(tmp_path):
    keys, met = set(), Counter()
    for seed in range(20):
        for comparison in comparisons(generated_game(seed), tmp_path):
            met += comparison.play()
            keys |= comparison.reference.keys_met
    expected = {("option", key) for key in OPTION.keys}
    for name, effect in CORE_EFFECTS.items():
        expected |= {(name, key) for key in effect.FORM.keys}
    assert keys == expected
    assert set(met) == {
        "decision",
        "lone move skipped",
        "lone move that hides a secret",
        "refusal at once",
        "refusal further on",
        "reason",
        "a winner",
        "no winner",
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 5))
def test_true_invariants_hold_and_a_false_one_that_looks_back_is_refuted(seed, tmp_path):
    document = generated_game(seed)
    assert_rules_hold(written_game(document, tmp_path), effort=0.02)
    document["invariants"]["a_tick_adds_one"]["holds"] = "ticks == before(ticks)"
    with pytest.raises(AssertionError, match=r"(?i)a.tick.adds.one"):
        assert_rules_hold(written_game(document, tmp_path), effort=0.02)
