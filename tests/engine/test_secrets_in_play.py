"""Secrets that a decision depends on only through what comes after it."""

import pytest
from support import written

import coloma

MENU = "{menu: {low: {do: [set: {n: 0}]}, high: {do: [set: {n: 3}]}}}"
RULES = f"""
game: secrets
source: stand-in
players: {{min: 2, max: 2}}
tables: {{cards: {{columns: {{does: {{type: effects, default: []}}}}}}}}
cards: {{a: {{does: [{MENU}]}}, b: {{}}, c: {{}}, d: {{}}, e: {{}}, f: {{}}}}
state:
  game:
    n: number
    deck: {{type: list of cards, start: cards, seen_by: nobody}}
    pile: list of cards
  players: {{hand: {{type: list of cards, seen_by: owner, drawn_from: deck}}}}
result: {{score: n}}
play:
  - shuffle: deck
  - in_turn: players
    do: [{{deal: 2, from: deck, to: me.hand}}]
  - as: players[0]
    do: """
ABOVE = "require: 'me.hand[0].number > n'"


@pytest.mark.parametrize(
    "steps",
    [
        f"[{MENU}, {ABOVE}]",
        f"[run: a.does, {ABOVE}]",
        f"[repeat: [{MENU}, stop], {ABOVE}]",
        f"[{{times: 1, do: [{MENU}]}}, {ABOVE}]",
        f"[{MENU}, change: {{n: '6 - me.hand[0].number'}}, require: n < 6]",
    ],
)
def test_a_lone_action_is_asked_for_if_a_later_requirement_reads_a_secret(tmp_path, steps):
    game, counts = written(tmp_path, RULES + steps), set()
    for seed in range(12):
        state = game.new(seed=seed)
        for each in (state, state.sample(1, seed)):
            high = each.evaluate("players[0].hand[0].number > 3")
            assert list(map(str, each.legal_actions())) == ["Low", "High"][: 1 + high]
            counts.add(high)
    assert counts == {False, True}


@pytest.mark.parametrize(
    "steps",
    [
        "[{for_each: x, in: me.hand, do: [may: [{move: x, from: me.hand, to: pile}]]}]",
        "[let: {top: 'deck[:1]'}, may: [{move: 'top[0]', from: deck, to: pile}]]",
    ],
)
def test_a_sample_leaves_pieces_that_play_has_listed_where_they_are(tmp_path, steps):
    game = written(tmp_path, RULES + steps)
    for seed in range(12):
        sample = game.new(seed=seed).sample(1, seed)
        while not sample.over:
            sample.apply(sample.legal_actions()[0])
        assert len(sample.evaluate("pile")) == (2 if "for_each" in steps else 1)


def test_a_question_that_works_with_a_secret_is_a_fault_that_says_so(tmp_path):
    game = written(tmp_path, RULES + "[{choose: x, from: cards, ask: 'Beat {deck[0].number}?'}]")
    with pytest.raises(coloma.RulesError, match=r"rules\.yaml:19:\d+: .*may not see"):
        game.new().view(0)
