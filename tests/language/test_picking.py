"""`pick`: several items of a list."""

from collections import Counter
from itertools import combinations

import pytest

import coloma
from coloma.authoring.lints import lints
from coloma.document.reader import parse_yaml
from coloma.engine import rules_of

GAME = """
game: subset
source: stand-in
players: {min: 2, max: 2, names: [Ann, Bo]}
tables: {cards: {}}
cards: {a: {}, b: {}, c: {}, d: {}}
state:
  game: {taken: list of cards}
  players:
    hand: {type: list of cards, start: [c, a, d, a, b]}
play: []
result: {score: 0}
"""
HAND = "cadab"
KEEP = "{set: {taken: picked}}"
HIDDEN = """
state:
  game: {deck: {type: list of cards, start: cards * 2, seen_by: nobody}}
  players:
    hand: {start: [], seen_by: owner, drawn_from: deck}
    passed: {type: list of cards, seen_by: owner, drawn_from: deck}
play:
  - shuffle: deck
  - in_turn: players
    do: [{deal: 4, from: deck, to: me.hand}]
  - in_turn: players
    do:
      - {pick: picked, from: me.hand, exactly: 3, secretly: true}
      - {move_all: picked, from: me.hand, to: me.passed}
"""


def game(steps, more=""):
    return coloma.loads(GAME, [f"variant: V\nplay: [{{as: 'players[0]', do: [{steps}]}}]\n{more}"])


def labels(state):
    return [str(action) for action in state.legal_actions()]


def endings(state):
    """What is taken at the end of every line of play."""
    if state.over:
        yield "".join(state.evaluate("taken"))
    for action in state.legal_actions():
        (further := state.copy()).apply(action)
        yield from endings(further)


@pytest.mark.parametrize(
    ("keys", "then", "allowed"),
    [
        ("quietly: true", "true", lambda cards: True),
        ("up_to: 2", "true", lambda cards: len(cards) <= 2),
        ("up_to: 0", "true", lambda cards: not cards),
        ("exactly: 3", "true", lambda cards: len(cards) == 3),
        ("exactly: len(me.hand)", "true", lambda cards: len(cards) == 5),
        ("at_least: 2, up_to: 3", "true", lambda cards: 2 <= len(cards) <= 3),
        (
            "exactly: 2, each: card, where: card != d",
            "true",
            lambda c: len(c) == 2 and "d" not in c,
        ),
        ("at_least: 1", "sum(x.number for x in picked) == 5", lambda c: c in ("ad", "bc", "aac")),
    ],
)
def test_there_is_one_way_to_each_set(keys, then, allowed):
    steps = f"{{pick: picked, from: me.hand, {keys}}}, {{require: {then}}}, {KEEP}"
    sets = {"".join(sorted(some)) for n in range(6) for some in combinations(HAND, n)}
    assert Counter(endings(game(steps).new())) == Counter(filter(allowed, sets))


def test_picking_up_to_two_reads_well():
    loaded = game("{pick: picked, from: me.hand, up_to: 2}, {say: '{me} picks {picked}'}")
    state = loaded.new()
    assert loaded.action_count == 5
    assert labels(state) == ["Pick the A", "Pick the B", "Pick the C", "Pick the D", "Done"]
    state.apply(state.legal_actions()[2])
    assert state.view(0)["question"] == "Pick up to 2, in the order listed. So far: C."
    assert labels(state) == ["Pick the D", "Done"]
    assert "in the order listed" in state.refusals()[0].because
    state.apply(state.legal_actions()[0])
    assert state.story() == ["Ann: Pick the C", "Ann: Pick the D", "Ann picks C and D"]
    assert state.view(0)["game"] == {"taken": []}


def test_picks_that_are_forced_are_told_too():
    state = game("{pick: picked, from: me.hand, exactly: 3}").new()
    state.apply(state.legal_actions()[-1])
    assert state.story() == ["Ann: Pick the B", "Ann: Pick the C", "Ann: Pick the D"]


def test_an_option_with_too_few_to_pick_is_not_offered():
    state = game("{menu: {six: {do: [{pick: p, from: me.hand, exactly: 6}]}, x: {}, y: {}}}").new()
    assert labels(state) == ["X", "Y"]
    assert state.refusals()[0].because == "There are not 6 to pick."


def test_a_requirement_can_judge_the_sets_of_ten_items():
    more = "cards: {" + ", ".join(f"n{n}: {{}}" for n in range(6)) + "}"
    steps = f"{{pick: picked, from: cards}}, {{require: len(picked) == 10}}, {KEEP}"
    assert len(game(steps, more).new().evaluate("taken")) == 10


def test_a_secret_pick_tells_the_others_nothing():
    state = coloma.loads(GAME, [f"variant: V\n{HIDDEN}"]).new(seed=2)
    state.apply(state.legal_actions()[0])
    assert state.story(1) == ["Ann chooses in secret."]
    assert state.view(1)["question"] is None
    for seat in (0, 1):
        for seed in range(5):
            guess = state.sample(seat, seed)
            assert guess.view(seat) == state.view(seat)
            while not guess.over:
                guess.apply(guess.legal_actions()[-1])
            assert guess.evaluate("[len(p.passed) for p in players]") == [3, 3]


def test_up_to_on_a_choice_of_rows_still_picks_one_and_gets_a_warning():
    loaded = game("{choose: picked, from: me.hand, up_to: 2}, {set: {taken: [picked]}}")
    assert sorted(endings(loaded.new())) == list("abcd")
    [warning] = lints(rules_of(loaded), [])
    assert "To pick up to 2 of these, write 'pick' in place of 'choose'." in warning.cause
    assert lints(rules_of(game("{choose: n, from: d6, up_to: 6}")), []) == []


def test_a_choice_of_several_is_pointed_to_pick():
    with pytest.raises(coloma.RulesError, match="To pick several, write 'pick'"):
        game("{choose: picked, from: me.hand, exactly: 2}")


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("from: me.hand, exactly: 1, up_to: 2", "Give 'exactly', or else"),
        ("from: me.hand, at_least: 3, up_to: 2", "'at_least' is more than 'up_to'"),
        ("from: me.hand, up_to: -1", "0 or more"),
        ("from: 3", "must be a list"),
        ("from: [[a], [b]]", "among rows of a table, players or numbers"),
    ],
)
def test_a_faulty_pick_is_named(keys, fault):
    with pytest.raises(coloma.RulesError, match=fault):
        game(f"{{pick: picked, {keys}}}, {{say: '{{picked}}'}}")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("from: me.hand", "pick any number of cards from your hand"),
        ("from: cards, up_to: 2", "pick up to 2 cards"),
        ("from: me.hand, exactly: 3, secretly: true", "secretly pick 3 cards from your hand"),
        ("from: me.hand, up_to: 2, where: p != a", "cards from your hand that are not A"),
    ],
)
def test_a_pick_is_put_into_words(keys, words):
    step = parse_yaml(f"steps: [{{pick: p, {keys}}}]", "steps")["steps"]
    assert words in rules_of(coloma.loads(GAME)).wording.effects(step)
