"""Games of an ordinary size must stay within the limit on work."""

import pytest
from support import written

import coloma

HEADING = "game: large\nsource: stand-in\nplayers: {min: 2, max: 2}\nresult: {score: 0}\n"


@pytest.mark.parametrize(("kinds", "copies"), [(100, 4), (400, 1)])
def test_a_move_may_look_ahead_through_a_shuffle_of_400_cards(tmp_path, kinds, copies):
    rules = f"""
tables: {{cards: {{}}}}
cards: {{{", ".join(f"c{n}: {{}}" for n in range(kinds))}}}
state:
  game: {{deck: {{type: list of cards, start: cards * {copies}}}}}
  players: {{hand: list of cards}}
play:
  - as: players[0]
    do:
      - menu:
          draw: {{do: [shuffle: deck, {{deal: 1, from: deck, to: me.hand}}]}}
          sweep: {{do: [shuffle: deck, {{deal: 2, from: deck, to: me.hand}}]}}
          rest: {{}}
      - {{choose: card, from: me.hand}}
"""
    state = written(tmp_path, HEADING + rules).new(seed=1)
    assert list(map(str, state.legal_actions())) == ["Draw", "Sweep"]


def test_the_first_of_five_dice_is_still_tried_every_way(tmp_path):
    rolls = ", ".join(f"{{chance: {die}, from: d6}}" for die in "abcde")
    rules = f"""
play:
  - as: players[0]
    do:
      - menu:
          risky: {{do: [{rolls}, require: a != 5 or b + c + d + e < 0]}}
          safe: {{do: [{rolls}, require: a + b + c + d + e >= 5]}}
          rest: {{}}
"""
    state = written(tmp_path, HEADING + rules).new(seed=1)
    assert list(map(str, state.legal_actions())) == ["Safe", "Rest"]


SEARCHING = """
tables: {cells: {grid: {width: 19, height: 19}}}
state: {players: {men: list of cells}}
play:
  - in_turn: players
    do: [set: {me.men: "START"}]
  - times: 2
    do:
      - as: players[0]
        do:
          - choose: {man: "unique(me.men)[:30]", goal: cells}
            where: all(c not in p.men for c in goal.around for p in players)
"""


@pytest.mark.slow
def test_searching_a_list_costs_what_its_length_warrants(tmp_path):
    """30 men and 361 goals, with 16 searches each: too many only if the lists are very long."""
    state = written(tmp_path, HEADING + SEARCHING.replace("START", "cells[:38]")).new()
    assert len(state.legal_actions()) == 30 * 19 * 16
    state.apply(state.legal_actions()[0])
    with pytest.raises(coloma.RulesError, match="too much"):
        written(tmp_path, HEADING + SEARCHING.replace("START", "cells[:38] * 50")).new()


@pytest.mark.slow
@pytest.mark.parametrize(("kinds", "copies"), [(3_000, 1), (100, 30)])
def test_a_deck_of_3000_cards_is_shuffled_dealt_and_saved(tmp_path, kinds, copies):
    rules = f"""
tables: {{cards: {{}}}}
cards: {{{", ".join(f"c{n}: {{}}" for n in range(kinds))}}}
state:
  game: {{deck: {{type: list of cards, start: cards * {copies}, seen_by: nobody}}}}
  players: {{hand: list of cards}}
play:
  - shuffle: deck
  - in_turn: players
    do: [{{deal: 5, from: deck, to: me.hand}}, {{menu: {{stay: {{}}, go: {{}}}}}}]
"""
    state = written(tmp_path, HEADING + rules).new(seed=1)
    assert state.evaluate("[len(deck), len(unique(deck + me.hand))]") == [2_995, kinds]
    state.save(tmp_path / "large.json")
    assert coloma.resume(tmp_path / "large.json").evaluate("deck") == state.evaluate("deck")
