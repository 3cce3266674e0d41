"""What Carson City's examples cannot say about its marks, its invariants and its variants."""

from itertools import combinations, permutations
from pathlib import Path
from random import Random

import pytest
import yaml

import coloma
from coloma.document.marks import mark_of
from coloma.engine.game import Game
from coloma.loading.origin import load_rules
from coloma.proof.examples import Examples
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.playing import play

GAME = "carson-city"
FOLDER = Path(__file__).parents[2] / "rules" / GAME
VARIANTS = ("carson-river", "might-is-right", "red-personalities")
PERSONALITIES = ("sheriff", "banker", "grocer", "worker", "settler", "captain", "mercenary")
RED_SIDES = [f"red-{who}" for who in PERSONALITIES]
MIXES = [mix for size in (1, 2, 3) for mix in combinations(VARIANTS, size)]

# For each invariant, a slip in the rules that it is there to catch.
SLIPS = yaml.safe_load("""
cowboys_are_conserved:
  verbs: {lose_duel: {does: []}}
property_tiles_are_conserved:
  verbs: {acquire: {does: {at change: remove}}}
buildings_are_conserved:
  verbs: {take_building: {does: {at set: remove}}}
money_is_never_negative:
  state: {players: {money: {type: number, min: -500}}}
  verbs: {pay: {does: {at require: {require: [me.roads >= price.roads]}}}}
cash_is_within_the_limit:
  definitions: {cash_limit: {is: me.personality.cash_limit + 1}}
the_board_is_cleared:
  actions: {buy_parcels: {does: []}}
one_cowboy_to_a_duel:
  verbs: {join: {does: {at 2: remove}}}
the_white_cowboy_stands_alone:
  verbs: {join: {does: {at 1: remove}}}
one_thing_to_a_parcel:
  verbs: {build: {does: {at require: remove}}}
buildings_stand_on_owned_land:
  verbs: {build: {does: {append: [{set: {at.owner: none}}]}}}
roads_form_one_network:
  verbs: {lay_road: {does: {at choose: {from: "[lane for lane in lanes if lane not in laid]"}}}}
town_buildings_have_roads:
  definitions: {touched_by: {is: parcels}}
nothing_protected_is_robbed:
  buildings: {ranch: {safe: true}, mine: {safe: true}}
  verbs: {place_or_pass: {does: {at menu: {menu: {attack: {do: {at 2: remove}}}}}}}
the_game_runs_its_course:
  play: {at for_each: {in: "range(1, setup.rounds)"}}
duel_tiles_are_conserved:
  verbs: {redraw_tiles: {does: {at set: {set: {discarded_tiles: remove}}}}}
  duel_tiles: {tile_3: remove, tile_4: remove, tile_5: remove}
the_river_stays_clear:
  modifiers: {the_river_is_not_for_sale: remove}
""")


def read(name):
    return yaml.safe_load((FOLDER / name).read_text(encoding="utf-8"))


def played_out(game, players):
    state, random = game.new(players, seed=players), Random(players)
    while not state.over:
        yield state
        state.apply(random.choice(state.legal_actions()))
    yield state


@pytest.mark.slow
def test_two_to_five_play():
    assert list(coloma.load(GAME).player_counts) == [2, 3, 4, 5]


@pytest.mark.slow
def test_every_invariant_has_a_slip():
    assert set(load_rules(GAME, VARIANTS[:2]).document.section("invariants")) == set(SLIPS)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The variants .* both set")
@pytest.mark.parametrize("invariant", SLIPS)
def test_an_invariant_catches_its_slip(invariant, tmp_path):
    others = dict.fromkeys(SLIPS.keys() - {invariant}, "remove")
    slip = {"variant": "Slip", "invariants": others, **SLIPS[invariant]}
    (path := tmp_path / "slip.yaml").write_text(yaml.safe_dump(slip, sort_keys=False), "utf-8")
    tested, random = GameUnderTest(Game(load_rules(GAME, [*VARIANTS[:2], path]))), Random(0)
    games = (
        play(tested.engine, 4, lambda at: random.randrange(len(at.offered)), tested.claims)
        for _ in range(40)
    )
    failure = next(played.failure for played in games if played.failure)
    assert (failure.claim, failure.fault) == (0, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variants", "stand_ins", "rulings"),
    [
        ((), "worker.name", ""),
        (("red-personalities",), "worker.name", "settler.cash_limit settler.later"),
    ],
    ids=["yellow", "red"],
)
def test_no_invented_value_of_a_personality_passes_for_a_printed_one(variants, stand_ins, rulings):
    document = load_rules(GAME, variants).document
    marks = {
        f"{key}.{column}": mark_of(document, row, [column]).plain()
        for key, row in document.section("personalities").items()
        for column in ("name", "cash_limit", "ability", "later")
        if column in row
    }
    assert {key for key, mark in marks.items() if mark == "stand-in"} == set(stand_ins.split())
    assert {key for key, mark in marks.items() if "ruling" in mark} == set(rulings.split())


def rules_of(*variants):
    """What play reads, with the entries of each section in any order."""
    document = load_rules(GAME, variants).document.plain()
    return {key: value for key, value in document.items() if key not in ("variants", "testing")}


@pytest.mark.slow
def test_the_seven_red_sides_together_are_the_red_personalities():
    assert rules_of(*RED_SIDES) == rules_of("red-personalities")


@pytest.mark.slow
@pytest.mark.parametrize("who", PERSONALITIES)
def test_a_red_side_turns_over_its_own_card_and_no_other(who):
    yellow, mixed = rules_of()["personalities"], rules_of(f"red-{who}")["personalities"]
    assert [key for key in yellow if mixed[key] != yellow[key]] == [who]


@pytest.mark.slow
def test_the_cash_limits_of_mixed_sides():
    state = coloma.load(GAME, ["red-banker", "red-mercenary"]).new(2, seed=1)
    assert state.evaluate("[p.cash_limit for p in personalities]") == [20, 60, 60, 30, 30, 25, 30]


@pytest.mark.slow
def test_settings_that_released_variants_change_still_have_effect(tmp_path):
    (path := tmp_path / "old.yaml").write_text(
        """
        variant: Old
        setup: {reserve: {revolvers: 2}}
        land: {price: 3, price_per_neighbour: 10}
        modifiers: {crowded: {of: neighbours_of, is: 4}}
        """,
        "utf-8",
    )
    state = coloma.load(GAME, [path]).new(2, seed=1)
    assert state.evaluate("[players[0].revolvers, price_of(a1)]") == [2, 3 + 10 * 4]


@pytest.mark.slow
def test_a_variant_that_places_houses_its_own_way_builds_once_when_a_rival_agrees(tmp_path):
    (path := tmp_path / "no-houses.yaml").write_text(
        """
        variant: No houses
        verbs: {place_house_for: {does: []}}
        examples:
          once:
            name: Once
            position: {Red.unbuilt: [bank], Red.parcels: [c3, c4], c5.owner: Blue}
            does: [{build_from: "[bank]"}]
            moves: [Ask Blue, Build the Bank on C4, Agree]
            expect: {over: true, c4.building: bank, c5.landmark: none}
        """,
        "utf-8",
    )
    assert not Examples(load_rules(GAME, [path], annexes=["examples"])).run("once").faults


@pytest.mark.slow
def test_every_refusal_in_play_has_a_reason_of_its_own():
    game = coloma.load(GAME)
    refusals = [refusal for state in played_out(game, 5) for refusal in state.refusals()]
    derived = ("It is allowed only if", "A requirement is not met", "There would be nothing")
    assert len({refusal.because for refusal in refusals}) > 10
    assert not [refusal for refusal in refusals if refusal.because.startswith(derived)]


@pytest.mark.slow
@pytest.mark.parametrize("mix", MIXES, ids="+".join)
def test_the_examples_of_a_variant_hold_in_any_company(mix):
    examples = Examples(load_rules(GAME, mix, annexes=["examples"]))
    for variant in mix:
        for key in read(f"variants/{variant}.yaml")["examples"]:
            faults = examples.run(key).faults
            assert not faults, "\n".join(map(str, faults))


@pytest.mark.slow
def test_the_order_of_the_variants_makes_no_difference():
    games = [coloma.load(GAME, order) for order in permutations(VARIANTS)]
    for players in (2, 3, 4, 5):
        first, *others = (
            [(*map(str, state.legal_actions()), *state.scores) for state in line]
            for line in (played_out(game, players) for game in games)
        )
        assert len(first) > 50
        assert all(other == first for other in others)
