import pytest
from rulebook_support import origin, written

from coloma.document.reader import read_yaml

RULES = origin("coloma").read()


@pytest.mark.parametrize(
    ("effects", "english"),
    [
        ("[gain: {bucks: 1}]", "gain 1 Buck"),
        ("[gain: {bucks: 2, gold: 2, dudes: 1}]", "gain 2 Bucks, 2 Gold and 1 Dude"),
        ("[gain: {bucks: 0}]", "gain nothing"),
        ("[gain: {bucks: me.horses}]", "gain Bucks equal to your Horses"),
        ("[gain: {vp: 2 * limits.bridges}]", "gain 8 VP"),
        ("[draw: 1]", "draw 1 card"),
        ("[draw: me.horses]", "draw as many cards as your Horses"),
        ("[draw: 2, discard: 1, bury: 2]", "draw 2 cards, discard 1 card, then bury 2 Dudes"),
        ("[may: [draw: 2]]", "you may draw 2 cards"),
        ("[may: [draw: 2], bury: 1]", "you may draw 2 cards; then bury 1 Dude"),
        ("[menu: {a: {do: [draw: 1]}, b: {do: [bury: 1]}}]", "either draw 1 card or bury 1 Dude"),
        (
            "[draw: 1, may: [bury: 1], draw: 2]",
            "draw 1 card; then you may bury 1 Dude; then draw 2 cards",
        ),
        ("[menu: {a: {do: [draw: 1]}, b: {}}]", "you may draw 1 card"),
        ("[require: not me.gold, draw: 1]", "if you have no Gold, draw 1 card"),
        (
            "[{if: me.horses >= 2, then: [draw: 1], else: [bury: 1]}]",
            "if you have at least 2 Horses, draw 1 card; otherwise bury 1 Dude",
        ),
        (
            "[{if: all(p.gold for p in players), then: [draw: 1]}]",
            "if every player has some Gold, draw 1 card",
        ),
        ("[{if: me.gold, then: [say: Hello]}, draw: 1]", "draw 1 card"),
        ("[let: {n: 3}, draw: n]", "draw 3 cards"),
        ("[change: {me.vp: -2}]", "reduce your VP by 2"),
        ("[{choose: event, from: events}]", "choose an event"),
        (
            "[{chance: face, from: d6}, draw: face]",
            "roll a die, then draw as many cards as the number rolled",
        ),
        ("[set: {cart: cart + 2}]", "add 2 to the Gold in the cart"),
        (
            "[set: {me.vp: 0 if me.gold else 5}]",
            "if you have some Gold, set your VP to 0; otherwise set your VP to 5",
        ),
        ("[]", "do nothing"),
    ],
)
def test_effects_in_english(tmp_path, effects, english):
    block = read_yaml(written(tmp_path, f"does: {effects}"))["does"]
    assert RULES.wording.effects(block) == english


@pytest.mark.parametrize(
    ("condition", "english"),
    [
        ("not is_bust(me.site)", "your Site is not bust"),
        ("not (me.gold and me.horses)", "you have no Gold or you have no Horses"),
        ("me.horses > 1", "you have more than 1 Horse"),
        (
            "me.vp + me.gold // 2 > 1",
            "your VP plus (your Gold divided by 2, rounded down) is more than 1",
        ),
        ("not me.gold < 3", "your Gold is at least 3"),
        ("not any(p.gunmen for p in players)", "there is no player who has some Gunmen"),
    ],
)
def test_conditions_in_english(tmp_path, condition, english):
    node = read_yaml(written(tmp_path, f"if: {condition}"))["if"]
    assert RULES.wording.condition(node) == english
