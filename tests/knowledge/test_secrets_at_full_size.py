"""Games too large for brute force, of the kinds that people write. No sample may give up."""

import itertools
import pickle
import random
from collections import Counter

import pytest

import coloma
from coloma.engine import Stepper, engine_of, state_at
from coloma.engine.knowledge.seating import EvenDeal
from tests.engine.support import loaded, random_play, spread

CARDS = "\n".join(f"  c{s}_{r}: {{suit: {s}, rank: {r}}}" for s in range(4) for r in range(1, 11))
RULES = f"""
game: large
source: stand-in
players: {{min: 3, max: 3}}
tables: {{cards: {{columns: {{suit: number, rank: number}}}}}}
cards:
{CARDS}
state:
  game:
    deck: {{type: list of cards, start: "%s", seen_by: nobody}}
    pile: list of cards
    total: number
  players:
    hand: {{type: list of cards, seen_by: owner}}
    kept: {{type: list of cards, seen_by: owner}}
    dice: {{type: list of numbers, seen_by: owner}}
definitions:
  left: {{is: "following(players, me, 1)"}}
  matching: {{is: "[c for c in me.hand if not pile or c.suit == pile[-1].suit]"}}
result: {{score: 0}}
play:
  - shuffle: deck
  - in_turn: players
    do: [{{deal: 7, from: deck, to: me.hand}}]
  - times: 6
    do:
      - in_turn: players
        do: %s
"""
DRAW = "{deal: 1, from: deck, to: me.hand}"
FOLLOW = "{choose: x, from: matching if matching else me.hand}, {move: x, from: me.hand, to: pile}"
PAUSE = "{menu: {a: {}, b: {}}}"
TURNS = {
    "follow suit and draw": f"[{FOLLOW}, {DRAW}]",
    "with a sorted hand": f"[{FOLLOW}, {DRAW}, {{set: {{me.hand: sorted(me.hand)}}}}]",
    "draw until you can": f"[{{repeat: [{DRAW}], while: deck and not matching}}, {FOLLOW}]",
    "reshuffle": f"[{FOLLOW}, {{if: len(pile) > 4, then: [{{deal: 3, from: pile, to: deck}},"
    f" {{shuffle: deck}}]}}, {DRAW}]",
    "draft": "[{choose: x, from: me.hand, secretly: true}, {move: x, from: me.hand, to: me.kept},"
    " {if: me.seat == 2, then: [{let: {mine: me.hand}}, {set: {me.hand: left.hand,"
    " left.hand: 'players[1].hand', 'players[1].hand': mine}}]}]",
    "search the deck": "[{choose: x, from: deck, where: x.suit or x.rank > 1},"
    " {move: x, from: deck, to: pile}, {shuffle: deck}]",
    "look at three": "[{choose: x, from: 'deck[:3]', secretly: true},"
    f" {{move: x, from: deck, to: me.hand}}, {FOLLOW}]",
    "steal": f"[{{chance: y, from: left.hand}}, {{move: y, from: left.hand, to: me.hand}},"
    f" {FOLLOW}]",
    "announce a total": f"[{{set: {{total: sum(c.rank for c in me.hand)}}}}, {FOLLOW}]",
    "hidden dice": "[{if: not me.dice, then: [{times: 5, do: [{chance: n, from: d6},"
    " {add: n, to: me.dice}]}]}, {set: {total: 'sum(count(p.dice, 6) for p in players)'}},"
    f" {PAUSE}]",
    "discard two": "[{pick: two, from: me.hand, exactly: 2}, {move_all: two, from: me.hand,"
    f" to: pile}}, {DRAW}]",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "deck"),
    [(kind, "cards") for kind in TURNS]
    + [(kind, "cards[:20] * 2") for kind in ("reshuffle", "draft", "search the deck", "steal")],
)
def test_a_sample_looks_the_same_and_plays_on(kind, deck):
    game = coloma.loads(RULES % (deck, TURNS[kind]))
    for number, (state, _) in enumerate(spread(random_play(game.new(seed=1), 1), 5)):
        seat = max(state.player, 0)
        sample = state.sample(seat, number)
        assert (sample.view(seat), sample.legal_actions()) == (
            state.view(seat),
            state.legal_actions(),
        )
        pieces = "sorted(deck + pile + [c for p in players for c in p.hand + p.kept])"
        assert sample.evaluate(pieces) == state.evaluate(pieces)
        later = random_play(sample, number)[:4][-1][0]
        for other in (seat, (seat + 1) % 3):
            assert later.sample(other, 1).view(other) == later.view(other)


def test_nobody_is_dealt_a_suit_that_they_failed_to_follow():
    state, picker, voids = loaded("hearts").new(seed=3), random.Random(3), set()
    while len(state.evaluate("me.hand")) > 4:
        seat, led = state.player, state.evaluate("[c.suit for c in trick[:1]]")
        state.apply(action := picker.choice(state.legal_actions()))
        voids |= {(seat, suit) for suit in led if not action.id.endswith(suit)}
    assert {seat for seat, _ in voids} - {state.player}
    for seed in range(50):
        suits = state.sample(state.player, seed).evaluate(
            "[[c.suit for c in p.hand] for p in players]"
        )
        assert not [seat for seat, suit in voids if suit in suits[seat]]


def test_deals_that_only_rule_pieces_out_are_equally_likely():
    """By chi-squared, against a list of every allowed deal."""
    allowed = [frozenset([0, 1]), frozenset([1, 2, 3]), frozenset([1, 2, 3])]
    deals = [
        deal
        for deal in itertools.permutations(range(5))
        if all(piece in pieces for piece, pieces in zip(deal, allowed, strict=False))
    ]
    even, rng = EvenDeal(range(5), allowed), random.Random(1)
    seen = Counter(tuple(even.deal(rng, lambda _: rng.random())) for _ in range(200 * len(deals)))
    assert set(seen) == set(deals)
    assert sum((count - 200) ** 2 / 200 for count in seen.values()) < 2.5 * len(deals)


@pytest.mark.slow
def test_a_card_put_on_top_stays_there_in_copies_saves_and_samples(tmp_path):
    state = loaded("coloma").new(2, seed=1)
    while not (moves := [a for a in state.legal_actions() if a.id.endswith(" top")]):
        state.apply(state.legal_actions()[0])
    seat, card = state.player, moves[0].id.split()[0]
    state.apply(moves[0])
    state.save(tmp_path / "game.json")
    sample = state.sample(seat, 1)
    twins = pickle.loads(pickle.dumps([state, sample]))
    for one in (state, sample, *twins, coloma.resume(tmp_path / "game.json")):
        assert one.view(seat)["players"][seat]["deck"][0] == card
        assert one.view(1 - seat)["players"][seat]["deck"][0] == "?"
        assert {one.sample(seat, n).evaluate(f"players[{seat}].deck[0]") for n in range(9)} == {
            card
        }


def test_a_total_that_one_deal_in_millions_has_is_met():
    """Seven cards total 10 only as four ones and three twos: 4 hands of 18,643,560."""
    rules = RULES % (
        "cards",
        f"[{{set: {{total: 'sum(c.rank for c in players[0].hand)'}}}}, {PAUSE}]",
    )
    stepper = Stepper.new(engine_of(game := coloma.loads(rules)), 3, 0)
    while stepper.by_chance:
        stepper.take(stepper.offered.index(min(stepper.offered, key=lambda card: card % 10)))
    state = state_at(game, stepper, 0)
    hands = {tuple(state.sample(1, n).evaluate("players[0].hand")) for n in range(8)}
    assert [sum(int(card[3:]) for card in hand) for hand in hands] == [10] * 8
