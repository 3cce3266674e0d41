"""The shipped games and variants, through the machinery of `coloma test`."""

import re
from pathlib import Path

import pytest
import yaml

import coloma
from coloma.document.files import shipped_games
from coloma.engine.game import Game
from coloma.loading.origin import load_rules
from coloma.proof import assert_rules_hold
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.mutation_report import chosen, mutation_report
from coloma.proof.report import passes
from coloma.proof.workers import Workers
from tests.engine.support import VARIANTS

pytestmark = pytest.mark.slow

FALSE_CLAIMS = yaml.safe_load(Path(__file__).with_name("false-claims.yaml").read_text())


@pytest.mark.parametrize("game", shipped_games())
def test_every_invariant_is_tried_and_holds_and_every_rule_is_reached(game):
    effort = 0.03 if game == "chess" else 0.25  # Its random games are hundreds of moves long.
    assert_rules_hold(game, effort=effort, strict=True)


@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_a_variant_keeps_the_invariants_and_its_own_examples(game, variant):
    assert_rules_hold(game, [variant], effort=0.05)


def test_all_of_carson_citys_variants_at_once():
    variants = ["carson-river", "might-is-right", "red-personalities"]
    assert_rules_hold("carson-city", variants, effort=0.05)


@pytest.mark.parametrize(
    ("claim", "reached"),
    [
        ("three_bridges_at_most", "len(p.bridges)"),
        ("three_hotels_at_most", "p.hotels"),
    ],
)
def test_a_false_claim_about_a_rare_edge_is_refuted(claim, reached, write, tmp_path):
    alone = FALSE_CLAIMS | {"invariants": {claim: FALSE_CLAIMS["invariants"][claim]}}
    with pytest.raises(AssertionError, match=f"'{claim}' does not hold") as raised:
        assert_rules_hold("coloma", [write("v.yaml", yaml.dump(alone))], save_in=tmp_path)
    # A whole game has over 100 moves even for two.
    assert int(re.search(r"cut down to \d players and (\d+) moves", str(raised.value))[1]) < 100
    [save] = tmp_path.glob("*.json")
    assert coloma.resume(save).evaluate(f"max({reached} for p in players)") == 4


@pytest.mark.parametrize("game", ["coloma", "carson-city"])
def test_a_sample_of_changes_to_printed_rules_is_noticed(game):
    tested = GameUnderTest(Game(load_rules(game, annexes=["examples"])))
    sample = chosen(tested, ["rulebook", "ruling"], 12, seed=0)
    lines = list(mutation_report(tested, sample, 0, 0.5, Workers(), None))
    assert len(sample) == 12
    assert passes(lines, strict=True), "\n".join(line.text for line in lines)
