"""An owner types a whole printed game into the worksheet. The box here is invented."""

import re

import pytest
import yaml

from coloma.proof import assert_rules_hold
from tests.authoring.authoring_support import run

TYPED_OVER = {
    "  # max: 5": "  max: 6",
    "  # hotels: 10": "  hotels: 12",
    "  # bridge_copies: [1, 2, 2, 3]": "  bridge_copies: [1, 2, 2, 3, 4]",
    "  spaces_for_2: []": "  spaces_for_2: [5, 4, 3]",
    "  spaces_for_6: []": "  spaces_for_6: [14, 13, 12]",
    "  badge_moves: 1": "  badge_moves: 0",
    "  row: row_4": "  row: none",
    "  row_lengths: []": "  row_lengths: [1, 4]",
    "    # per: horse\n    at_most: 12": "    at_most: no_cap",
    "    name: Barrel of Coin": "    name: Barrel of Coin\n    copies: 7",
    "    name: Barrel of Oats": "    name: Barrel of Oats\n    copies: 1",
    "    name: Stamp Mill": "    name: Stamp Mill\n    second_trigger: wagon",
    "    name: Gunsmith": "    name: Gunsmith\n    second_trigger: tent\n    needs_both: true",
    "    name: Church": "    name: Church\n    second_trigger: game_end",
    "    discount: 1": "    discount: 1\n    ability:\n      - gain: {bucks: 1}",
    "    bury_by_rank: []\n    absent_bury: 2": "    bury_by_rank: [0, 2]\n    absent_bury: 2",
    "  rank_1:\n    if_won: []": "  rank_1:\n    if_won:\n      - gain: {horses: 2}",
    "  rank_2:\n    if_won: []\n    if_lost: []": "  rank_2:\n    if_lost:\n      - move_wagon",
    "\ncharacter_cards:\n": """
character_cards:
  heiress:
    at_set_up:
      - gain: {bucks: 5}
  drifter:
    trigger: bust
    site: river
    ability:
      - gain: {vp: 2}
""",
    "    dealt: false": "    dealt: true",
}

# The box's own worked examples. Each value is worked out from the lines above.
EXAMPLES = """
six_players:
  players: 6
  expect: {hotel_supply: 12, len(bridge_supply): 24, len(hideout): 5, all_gold: 39}
characters_for_all:
  players: 6
  expect: {"len(unique([p.character_card for p in players]))": 6}
a_character_at_set_up:
  does: [take_character: [heiress]]
  expect: {me.bucks: 7}
a_character_of_a_site:
  position: {me.character_card: drifter, me.site: town, bust_tile: town, me.hand: [], me.dudes: 0}
  does: [take_turn, set: {me.site: river, bust_tile: river}, take_turn]
  moves: [offered: [End your turn], End your turn, Use the Drifter]
  expect: {me.vp: 2}
uneven_pools:
  position: {pooled_gold: 9}
  does: [gain: {gold: 1}, may: [gain: {gold: 3}], may: [gain: {gold: 1}]]
  moves: [expect: {all_gold: 12, gold_value: 2}, accept, expect: {gold_value: 2}, accept]
  expect: {gold_value: 1}
pools_with_no_list:
  players: 3
  expect: {all_gold: 18, gold_value: 3}
no_cap:
  position: {me.bridges: [drovers], me.horses: 11}
  does: [score_bridges]
  expect: {me.vp: 33}
barrels_by_kind:
  expect:
    count(barrel_supply + hideout, coin): 7
    count(barrel_supply + hideout, oats): 1
    len(barrel_supply + hideout): 26
either_icon:
  position: {chapter: 2, me.site: workday, me.town: [stamp_mill]}
  does: [take_turn, set: {me.site: frontier}, take_turn]
  moves: [Use the Stamp Mill, End your turn, Use the Stamp Mill]
  expect: {me.gold: 3}
both_icons:
  position: {me.site: defend, bust_tile: defend, me.town: [gunsmith], me.character_card: none}
  does: [take_turn, set: {bust_tile: river}, take_turn]
  moves:
    - offered: [Fill a Shootout row, Place a Camp, End your turn]
    - End your turn
    - Use the Gunsmith
  expect: {me.dudes: 6}
an_icon_and_a_moment:
  position: {me.town: [church], graveyard: [Blue, Blue]}
  does: [score_the_game]
  expect: {me.vp: 2}
an_ability_with_no_icon:
  position: {me.site: river, me.town: [lumber_yard], me.dudes: 0, me.character_card: none}
  does: [take_turn, set: {me.site: town}, take_turn]
  moves: [offered: [End your turn], End your turn, Use the Lumber Yard]
  expect: {me.bucks: 3}
a_reward_that_is_no_vp:
  players: 3
  position: {row_4.holder: Green, Green.gunmen: 3, row_1.holder: Red, Red.gunmen: 1}
  does: [shoot_out]
  expect: {Green.horses: 3, Green.vp: 8, Red.horses: 1, Red.wagon: coloma}
burials_and_rewards_by_rank:
  players: 3
  position: {outlaws: 7, row_6.holder: Green, Green.gunmen: 4, row_4.holder: Red, Red.gunmen: 3}
  does: [shoot_out]
  moves: [Red: Gold Hill]
  expect: {Green.gunmen: 3, Red.gunmen: 0, Red.wagon: gold_hill, Green.horses: 1, behind: []}
uneven_tombstones:
  position: {graveyard: "[Red] * 6 + [Blue] * 2"}
  does: [score_the_game]
  expect: {Red.vp: -12, Blue.vp: -3}
neutral_gunmen_with_no_row:
  does: [fill_shootout_row, shoot_out]
  moves: [row 4]
  expect: {all_gunmen: 6, Red.vp: 8}
the_badge_stays:
  does: [clean_up]
  expect: {sheriff: Red}
"""


@pytest.fixture(scope="module")
def worksheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("box") / "my-box.yaml"
    assert run(f"coloma new --from-box {path}").status == 0
    return path.read_text(encoding="utf-8")


def filled(text, edits, folder):
    for old, new in edits.items():
        assert old in text, old
        text = text.replace(old, new)
    (folder / "box.yaml").write_text(text, encoding="utf-8")
    return folder / "box.yaml"


@pytest.fixture
def box(worksheet, tmp_path):
    examples = {
        f"box_{key}": {"name": key} | example for key, example in yaml.safe_load(EXAMPLES).items()
    }
    text = worksheet + yaml.safe_dump({"examples": examples}, sort_keys=False)
    return filled(text, TYPED_OVER, tmp_path)


@pytest.mark.slow
def test_the_box_passes_at_every_player_count(box, tmp_path):
    ran = run(
        f"coloma test coloma --variant {box} --seed 1 --effort 0.1 --jobs 1 --save-in {tmp_path}"
    )
    assert ran.status == 0, ran.out + ran.err
    assert re.findall(r"[1-9]\d* with (\d) players", ran.out) == list("23456")
    assert run(f"coloma check coloma --variant {box}").err == ""


@pytest.mark.slow
def test_the_box_has_its_own_rulebook(box, tmp_path):
    ran = run(f"coloma docs coloma --variant {box} --markdown --out {tmp_path / 'book'}")
    assert ran.status == 0, ran.err
    pages = {p.stem: p.read_text(encoding="utf-8") for p in tmp_path.glob("book/docs/*.md")}
    assert "Heiress" in pages["buildings"] and "With the pistol and tent" in pages["buildings"]
    assert "gain 2 horses" in pages["charts"].lower()
    assert "behind the rows" in pages["special_cases"]
    assert "1000000" not in pages["bridges"].replace(",", "")


@pytest.mark.slow
def test_every_line_to_copy_works_as_an_ability(worksheet, tmp_path):
    steps = worksheet.partition("==== Steps ====")[2].partition("\n\n")[0]
    copied = [re.sub("(?m)^#", "", step) for step in re.findall(r"(?m)(?:^#  +.*\n)+", steps)]
    verbs = {re.match(r" +- (\w+)", step)[1] for step in copied}
    assert verbs >= {"gain", "pay", "collect", "draw", "discard", "bury", "move_wagon", "may"}
    cards = "".join(
        f"  card_{n}:\n    cost: {{bucks: 1}}\n    vp: 1\n    ability:\n{step}"
        for n, step in enumerate(copied)
    )
    path = filled(worksheet, {"\nbuildings:\n": f"\nbuildings:\n{cards}"}, tmp_path)
    assert_rules_hold("coloma", [path], effort=0.02)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (
            "pools: {spaces_for_3: [4, 4]}",
            "spaces_for_3 must have a number for each of the 3 pools",
        ),
        ("tombstones: {row_lengths: [1, 1, 1, 1]}", "needs a cost in cost_by_row"),
        ("buildings: {saloon: {needs_both: true}}", "must have a trigger and a second_trigger"),
    ],
)
@pytest.mark.slow
def test_values_that_do_not_fit_together_are_a_fault(change, fault, tmp_path):
    (tmp_path / "v.yaml").write_text(f"variant: V\n{change}\n", encoding="utf-8")
    ran = run(f"coloma check coloma --variant {tmp_path / 'v.yaml'}")
    assert (ran.status, fault in ran.out + ran.err) == (1, True), ran.out + ran.err


IDLE = {
    "triggers: {pick: {}}\nbuildings:\n  church: {second_trigger: pick}": "Church shows an icon",
    "  saloon: {trigger: shovel}": "The Saloon has `site` Town",
    "  lumber_yard: {site: defend}": "gives its discount only at Defend",
    "character_cards: {ada: {trigger: shovel, site: town}}": "the Ada's trigger",
    "spaces:\n  kelsey: {dudes: 1}": "Kelsey is no City",
    "  gold_hill: {kind: horseshoe}": "Gold Hill is a Horseshoe",
    "actions: {nap: {icon: tent, does: [draw: 1]}}": "No Site offers the action 'Nap'",
}


@pytest.mark.slow
def test_a_value_with_no_effect_is_warned_of_where_it_is_written(tmp_path):
    text = "\n".join(["variant: V", *IDLE, ""])
    (tmp_path / "v.yaml").write_text(text, encoding="utf-8")
    ran = run(f"coloma check coloma --variant {tmp_path / 'v.yaml'}")
    assert (ran.status, ran.err.count("Warning:")) == (0, len(IDLE)), ran.err
    for change, warning in IDLE.items():
        line = text[: text.index(change) + len(change)].count("\n") + 1
        assert re.search(rf"v.yaml:{line}:\d+: Warning: .*{re.escape(warning)}", ran.err), warning
