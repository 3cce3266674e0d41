"""Amounts as state."""

import random

import pytest

import coloma
from coloma.document.reader import parse_yaml
from coloma.engine import rules_of

GAME = """
game: g
source: stand-in
players: {min: 2, max: 2, names: [Ann, Bo]}
tables:
  gems: {}
  cards: {columns: {cost: amounts of gems}}
gems: {ruby: {name: ruby, plural: rubies}, jade: {name: jade, plural: jade}, opal: {name: opal}}
cards: {ring: {cost: {ruby: 1}}, crown: {cost: {ruby: 4, opal: 1}}}
state:
  game:
    bank: {type: amounts of gems, start: 4, max: {ruby: 6}}
    favourite: {type: one of gems, start: jade}
    nothing: one of gems
  players:
    purse: {type: amounts of gems, start: {ruby: 2, jade: 1}}
    coins: {type: number, start: 3}
  cards:
    tokens: {type: amounts of gems, start: this.cost}
play: []
result: {score: sum(me.purse)}
"""


def after(steps, more=""):
    """Ann takes the steps, and is then asked something."""
    play = f"play: [{{as: 'players[0]', do: [{steps}, {{menu: {{a: {{}}, b: {{}}}}}}]}}]"
    return coloma.loads(GAME, [f"variant: V\n{play}\n{more}"]).new(seed=1)


def counts(state, place):
    return tuple(state.evaluate(place).values())


@pytest.mark.parametrize(
    ("steps", "purse", "bank"),
    [
        ("{set: {'me.purse[favourite]': 5}}", (2, 5, 0), (4, 4, 4)),
        ("{change: {'me.purse[favourite]': -1, bank.opal: 2}}", (2, 0, 0), (4, 4, 6)),
        ("{change: {me.purse: crown.cost, bank: -crown.cost}}", (6, 1, 1), (0, 4, 3)),
        ("{change: {me.purse: {ruby: -2, opal: me.coins}}}", (0, 1, 3), (4, 4, 4)),
        ("{set: {me.purse: [opal, opal, jade], bank: {}}}", (0, 1, 2), (0, 0, 0)),
        ("{pay: ring.cost, from: me.purse}", (1, 1, 0), (4, 4, 4)),
        ("{pay: {ruby: 2}, from: me.purse, to: bank}", (0, 1, 0), (6, 4, 4)),
        ("{pay: 1, from: 'me.purse[favourite]', to: bank.opal}", (2, 0, 0), (4, 4, 5)),
        ("{pay: me.purse, from: me.purse, to: bank}", (0, 0, 0), (6, 5, 4)),
        ("{gain: [opal, favourite], to: me.purse, from: bank}", (2, 2, 1), (4, 3, 3)),
        ("{gain: favourite, to: me.purse}", (2, 2, 0), (4, 4, 4)),
        ("{gain: crown.tokens, to: me.purse, from: crown.tokens}", (6, 1, 1), (4, 4, 4)),
    ],
)
def test_amounts_are_changed_whole_or_by_row(steps, purse, bank):
    state = after(steps)
    assert (counts(state, "me.purse"), counts(state, "bank")) == (purse, bank)
    assert counts(state, "players[1].purse") == (2, 1, 0)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("[crown.cost[gem] for gem in gems]", [4, 0, 1]),
        ("[c for c in cards if me.purse >= c.cost]", ["ring"]),
        ("[c for c in cards if c.cost <= bank]", ["ring", "crown"]),
        ("crown.cost - me.purse", {"ruby": 2, "jade": 0, "opal": 1}),
        ("min(crown.cost, me.purse)", {"ruby": 2, "jade": 0, "opal": 0}),
        ("sum(p.purse for p in players)", {"ruby": 4, "jade": 2, "opal": 0}),
        ("sum(bank)", 12),
        ("me.purse == [ruby, favourite, ruby]", True),
    ],
)
def test_amounts_are_read(expression, value):
    assert after("{say: Hello}").evaluate(expression) == value


def test_a_player_who_cannot_pay_is_told_what_is_short():
    state = after("{choose: card, from: cards}, {pay: card.cost, from: me.purse}")
    assert [str(action) for action in state.legal_actions()] == ["A", "B"]  # Only the Ring.
    menu = "{menu: {buy: {do: [{pay: crown.cost, from: me.purse}]}, x: {}, y: {}}}"
    [refusal] = after(menu).refusals()
    assert (
        refusal.because == "You cannot pay 4 rubies and 1 opal: you are 2 rubies and 1 opal short."
    )


@pytest.mark.parametrize(
    ("steps", "more", "fault"),
    [
        ("{change: {bank: {ruby: 3}}}", "", "make 'bank.ruby' 7, past its max of 6"),
        ("{change: {me.purse: -crown.cost}}", "", "make 'purse.ruby' -2, past its min of 0"),
        ("{change: {'me.purse[favourite]': -2}}", "", "make 'purse.jade' -1, past its min of 0"),
        ("{set: {'me.purse[nothing]': 1}}", "", "a row that is none"),
        ("{set: {'me.purse[ring]': 1}}", "", "must be one of gems, not one of cards"),
        ("{set: {'ring.cost[ruby]': 1}}", "", "must be part of the declared state"),
        ("{require: me.purse > bank}", "", "Compare amounts with '>=' or '<='"),
        ("{set: {bank: -bank}}", "", "Amounts are never less than 0"),
        ("{pay: 2, from: me.purse}", "", "Cannot compare amounts of gems and a number"),
        ("{say: Hi}", "state: {game: {bank: {min: -1}}}", "never less than 0"),
        ("{say: Hi}", "state: {game: {bank: {start: 7}}}", "'bank.ruby' starts at 7"),
        ("{say: Hi}", "state: {players: {purse: {seen_by: owner}}}", "need a 'max'"),
        ("{say: Hi}", "state: {game: {bank: {seen_by: nobody}}}", "a 'max' for every row"),
    ],
)
def test_a_fault_with_amounts_is_named(steps, more, fault):
    with pytest.raises(coloma.RulesError) as raised:
        after(steps, more)
    assert fault in str(raised.value)


def test_amounts_of_many_rows_keep_their_bounds():
    more = "gems: {" + ", ".join(f"g{n}: {{}}" for n in range(40)) + "}"
    assert after("{change: {bank.g7: 5, 'bank[favourite]': 1}}", more).evaluate("sum(bank)") == 178
    with pytest.raises(coloma.RulesError, match=r"'bank\.jade' -1"):
        after("{change: {'bank[favourite]': -5}}", more)


def test_others_see_only_the_hidden_counts_that_they_can_work_out():
    roll = "{chance: n, from: d6}, {set: {me.purse.opal: n}}"
    state = after(roll, "state: {players: {purse: {seen_by: owner, max: 6}}}")
    assert state.view(0)["players"][0]["purse"] == state.evaluate("me.purse")
    assert state.view(1)["players"][0]["purse"] == {"ruby": 2, "jade": 1, "opal": "?"}
    guesses = [state.sample(1, seed) for seed in range(30)]
    assert all(guess.view(1) == state.view(1) for guess in guesses)
    assert len({guess.evaluate("players[0].purse.opal") for guess in guesses}) > 2


def test_a_game_with_amounts_is_saved_and_resumed(tmp_path):
    state, rng = coloma.load("jewellers").new(2, seed=3), random.Random(3)
    for _ in range(20):
        state.apply(rng.choice(state.legal_actions()))
    state.save(tmp_path / "game.json")
    assert coloma.resume(tmp_path / "game.json").view(0) == state.view(0)


def test_each_count_is_a_feature():
    pytest.importorskip("numpy")
    from coloma.adapters.features import Features
    from coloma.engine import stepper_of

    state = after("{change: {bank.opal: 1}}", "state: {players: {purse: {seen_by: owner, max: 6}}}")
    features = Features(state.game, 2)
    seen = dict(zip(features.names, features.observe(stepper_of(state), 1), strict=True))
    assert (seen["bank.opal"], seen["me.purse.ruby"], seen["cards.crown.tokens.ruby"]) == (5, 2, 4)
    assert "players[0].purse.ruby" not in seen


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("{pay: {ruby: 2}, from: me.purse}", "pay 2 rubies from your purse"),
        ("{pay: {opal: 1}, from: me.purse, to: bank}", "pay 1 opal from your purse to the bank"),
        ("{gain: {ruby: 1}, to: me.purse}", "take 1 ruby into your purse"),
        ("{change: {'bank[favourite]': 2}}", "add 2 of the favourite to the bank"),
        ("{require: me.purse >= bank}", "your purse covers the bank"),
        ("{require: 'bank[favourite] >= 4'}", "the bank has at least 4 of the favourite"),
    ],
)
def test_amounts_are_put_into_words(step, words):
    wording = rules_of(coloma.loads(GAME)).wording
    assert words in wording.effects(parse_yaml(f"steps: [{step}]", "steps")["steps"])
