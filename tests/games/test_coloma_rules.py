"""What Coloma's worked examples cannot say: its drawings, its marks and its variants together."""

import re
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
import yaml

import coloma
from coloma.loading.origin import load_rules
from coloma.proof import assert_rules_hold
from coloma.proof.examples import Examples

FOLDER = Path(__file__).parents[2] / "rules" / "coloma"
VARIANTS = sorted(path.stem for path in (FOLDER / "variants").glob("*.yaml"))
MIXES = [mix for size in (1, 2, len(VARIANTS)) for mix in combinations(VARIANTS, size)]


def read(name):
    return yaml.safe_load((FOLDER / name).read_text(encoding="utf-8"))


def drawn_trails(drawing):
    """The pairs of names that a line of `-`, `|` and `+` joins."""
    names, wires = {}, {}
    for y, line in enumerate(drawing):
        for name in re.finditer(r"\(?[A-Za-z]+(?: [A-Za-z]+)*\)?", line):
            names |= {(x, y): name[0] for x in range(*name.span())}
        for wire in re.finditer(r" ?[-+]+ ?|\|", line):
            wires |= {(x, y): line[x] for x in range(*wire.span())}
    across, down = [(-1, 0), (1, 0)], [(0, -1), (0, 1)]
    ways = {"-": across, " ": across, "|": down, "+": across + down}
    trails = set()
    while wires:
        run, ends = [wires.popitem()], set()
        for (x, y), wire in run:
            for place in [(x + dx, y + dy) for dx, dy in ways[wire]]:
                if place in wires:
                    run.append((place, wires.pop(place)))
                elif place in names:
                    ends.add(names[place])
        trails.add(frozenset(ends))
    return trails


def test_the_drawing_of_the_frontier_matches_its_trails():
    comment = (FOLDER / "frontier.yaml").read_text(encoding="utf-8").split("\n#\n")[1]
    spaces = read("frontier.yaml")["spaces"]
    styles = {"city": str.upper, "town": str, "horseshoe": "({})".format}
    shown = {key: styles[space["kind"]](space["name"]) for key, space in spaces.items()}
    trails = {
        frozenset([shown[key], shown[other]])
        for key, space in spaces.items()
        for other in space.get("trails", [])
    }
    assert drawn_trails(comment.splitlines()) == trails


def test_the_frontier_has_the_shape_that_the_rules_ask_for():
    frontier = read("frontier.yaml")
    cities = {key for key, space in frontier["spaces"].items() if space["kind"] == "city"}
    assert cities == {"coloma", "hangtown", "georgetown", "folsom", "auburn"}
    for land in frontier["lands"].values():
        assert 1 <= len(land["beside"]) <= 2
        assert set(land["beside"]) <= cities - {"coloma"}


@pytest.mark.parametrize(
    ("file", "table"),
    [
        ("buildings.yaml", "buildings"),
        ("barrels.yaml", "barrels"),
        ("bridges.yaml", "bridges"),
        ("bridges.yaml", "river_columns"),
        ("frontier.yaml", "spaces"),
        ("frontier.yaml", "lands"),
        ("shootout.yaml", "shootout_rows"),
        ("shootout.yaml", "shootout_charts"),
    ],
)
def test_invented_components_are_marked_as_stand_ins(file, table):
    assert {row["source"] for row in read(file)[table].values()} == {"stand-in"}


def test_what_is_published_of_the_bridges_is_marked_as_printed():
    bridges = read("bridges.yaml")["bridges"].values()
    known = {b["per"] for b in bridges if b.get("sources") == {"per": "rulebook"}}
    assert known == {"horse", "card_you_hold", "dude_you_buried", "face_down_barrel"}


@pytest.mark.slow
def test_two_to_five_play():
    assert list(coloma.load("coloma").player_counts) == [2, 3, 4, 5]


@pytest.mark.slow
def test_every_refusal_in_play_has_a_reason_of_its_own():
    game, reasons = coloma.load("coloma"), set()
    for players in game.player_counts:
        state, random = game.new(players, seed=players), Random(players)
        while not state.over:
            reasons |= {refusal.because for refusal in state.refusals()}
            state.apply(random.choice(state.legal_actions()))
    derived = ("It is allowed only if", "A requirement is not met", "There would be nothing")
    assert len(reasons) > 20
    assert not [reason for reason in reasons if reason.startswith(derived)]


@pytest.mark.slow
def test_a_card_with_no_effects_is_not_said_to_do_nothing(tmp_path):
    variant = tmp_path / "foundry.yaml"
    variant.write_text(
        "variant: Foundry\n"
        "play:\n"
        "  - as: players[0]\n"
        "    do:\n"
        "      - set: {me.town: [stamp_mill, gunsmith, lumber_yard]}\n"
        "      - activate_another: foundry\n",
        encoding="utf-8",
    )
    [refusal] = coloma.load("coloma", [variant]).new(2, seed=1).refusals()
    assert str(refusal.action) == "Activate the Lumber Yard"


@pytest.mark.slow
@pytest.mark.parametrize("mix", MIXES, ids="+".join)
def test_the_examples_of_a_variant_hold_in_any_company(mix):
    examples = Examples(load_rules("coloma", mix, annexes=["examples"]))
    for variant in mix:
        for key in read(f"variants/{variant}.yaml")["examples"]:
            faults = examples.run(key).faults
            assert not faults, "\n".join(map(str, faults))


@pytest.mark.slow
def test_the_invariants_hold_with_every_variant_at_once():
    assert_rules_hold("coloma", VARIANTS[::-1], effort=0.05)


@pytest.mark.slow
def test_the_invariants_follow_the_number_of_rounds(tmp_path):
    variant = tmp_path / "two-rounds.yaml"
    variant.write_text("variant: Two rounds\nsetup: {outlaws: [3, 4]}\n", encoding="utf-8")
    assert_rules_hold("coloma", [variant], effort=0.02)
