"""What a variant could name in release 0.1 is still there, and its values still take effect.

`released-box.yaml` is what that release's `coloma new --from-box` wrote.
"""

import json
from pathlib import Path

import pytest

from coloma.document.addresses import Addresses, names_of
from coloma.document.errors import Location
from coloma.document.marks import MARK_KEYS
from coloma.document.nodes import located
from coloma.loading.origin import load_rules
from coloma.proof import assert_rules_hold

HERE = Path(__file__).parent
SAVE = HERE.parent / "released" / "format-1" / "coloma.json"


def lost(old, new, path):
    """The keys and the names of steps that an edit could have used, and no longer can."""
    if isinstance(old.value, dict) and isinstance(new.value, dict):
        for key in old.value.keys() - {*MARK_KEYS, "about"}:
            here = (*path, key)
            yield from lost(old[key], new[key], here) if key in new else [".".join(here)]
    elif isinstance(old.value, list) and isinstance(new.value, list):
        before, now = Addresses(old, path), Addresses(new, path)
        for index, item in enumerate(old.value):
            # A name of three words or more quotes a whole expression.
            for name in (n for n in names_of(item) if len(n.split()) < 3):
                if before.matches(name) == [index] != now.matches(name):
                    yield f"{'.'.join(path)}: at {name}"
            here = (*path, str(index + 1))
            yield from lost(item, new.value[index], here) if new.value[index:] else [".".join(here)]


@pytest.mark.slow
def test_every_released_key_and_step_can_still_be_edited():
    released = json.loads(SAVE.read_text(encoding="utf-8"))["rules"]
    del released["testing"]  # Its keys quote the rules.
    today = load_rules("coloma").document
    assert sorted(lost(located(released, Location("released")), today, ())) == []


TYPED_OVER = {
    "barrels_of_each_kind: 3": "barrels_of_each_kind: 2",
    "spaces_per_player: 2": "spaces_per_player: 3",
    "in_a_row: 3\n  cost_by_row: [1, 2, 3]": "in_a_row: 2\n  cost_by_row: [2, 5]",
    "trigger: bust\n    site: town": "trigger: shovel\n    site: town",
    "trigger: shovel\n    ability:\n      - gain": "trigger: bust\n    ability:\n      - gain",
    "  wagon:\n    name: wagon": "  wagon: remove\n  wheel: {name: wheel}",
    "icon: wagon": "icon: wheel",
    "trigger: wagon": "trigger: wheel",
    "\nbuildings:\n": "\nbuildings:\n  gambler: {cost: {bucks: 1}, vp: 1}\n",
}
EXAMPLES = """
examples:
  old_settings:
    name: Settings
    position: {graveyard: [Blue, Red, Red, Red]}
    expect: {all_gold: 18, len(barrel_supply + hideout): 16, Red.tombstone_vp: -9, gambler.vp: 1}
    does: []
  old_moments:
    name: Cards that work by themselves
    position: {me.town: [toll_house, undertaker, church], graveyard: [Blue]}
    does: [move_wagon, bury: 1, set_off: game_end]
    moves: [Dutch Creek]
    expect: {me.vp: 5}
  old_bridges:
    name: Bridges
    position: {me.bridges: [miners, merchants], me.gold: 3, me.town: [saloon]}
    does: [score_bridges]
    expect: {me.vp: 8}
  old_triggers:
    name: A changed trigger works, whatever Site the card had
    position: {chapter: 2, me.site: workday, me.town: [saloon, stamp_mill]}
    does: [take_turn, set: {me.site: defend, bust_tile: defend}, take_turn]
    moves: [Use the Saloon, End your turn, Use the Stamp Mill]
    expect: {me.vp: 2, me.gold: 2}
"""


@pytest.mark.slow
def test_a_released_worksheet_still_has_its_effect(tmp_path):
    text = (HERE / "released-box.yaml").read_text(encoding="utf-8")
    for old, new in TYPED_OVER.items():
        assert old in text, old
        text = text.replace(old, new)
    (tmp_path / "box.yaml").write_text(text + EXAMPLES, encoding="utf-8")
    assert_rules_hold("coloma", [tmp_path / "box.yaml"], effort=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hard-luck", "outlaw-country", "southern-mines"])
def test_a_released_variant_keeps_its_own_examples(name):
    assert_rules_hold("coloma", [SAVE.parent / "variants" / f"{name}.yaml"], effort=0.01)
