"""What users stored with a release must open in every later one. Never edit these files.

`when-saved.json` records what each game looked like in the release that saved it.
"""

import json
import random
from pathlib import Path

import pytest
import yaml

import coloma
from tests.knowledge.support import view_without_memory

FOLDER = Path(__file__).parent / "format-1"
WHEN_SAVED = json.loads((FOLDER / "when-saved.json").read_text(encoding="utf-8"))
VARIANTS = sorted((FOLDER / "variants").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("name", WHEN_SAVED)
def test_a_save_opens_whole_and_goes_on_with_the_same_dice(name):
    state, then = coloma.resume(FOLDER / f"{name}.json"), WHEN_SAVED[name]
    assert (state.player, len(state.legal_actions())) == (then["player"], then["actions"])
    view = view_without_memory(state, 0)  # The release forgot cards that a seat had put back.
    assert {key: view[key] for key in then["seen_by_seat_0"]} == then["seen_by_seat_0"]
    while not state.over:
        state.apply(state.legal_actions()[0])
    assert state.scores == then["scores_after_first_actions"]


@pytest.mark.slow
@pytest.mark.parametrize("path", VARIANTS, ids=lambda path: path.stem)
def test_a_variant_loads_and_plays_to_the_end(path):
    game = yaml.safe_load(path.read_text(encoding="utf-8"))["game"]
    state, picker = coloma.load(game, [path]).new(3, seed=1), random.Random(1)
    while not state.over:
        state.apply(picker.choice(state.legal_actions()))
    assert state.winners


@pytest.mark.slow
def test_the_example_variants_change_what_they_say():
    variants = [FOLDER / "variants" / f"{name}.yaml" for name in ("boomtown", "rich-start")]
    state = coloma.load("coloma", variants).new(2, seed=1)
    assert state.evaluate("[limits.bridges, players[0].bucks, players[1].horses]") == [2, 10, 2]
    assert "counting_house" in state.evaluate("players[0].deck + players[0].hand")
