"""Hearts and Leduc poker, played in lock step with OpenSpiel's own games."""

import random

import pytest

from coloma.engine import Stepper, engine_of
from tests.adapters.libraries import need
from tests.engine.support import loaded

pyspiel = need("pyspiel", "openspiel")

RANKS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
SUITS = ["clubs", "diamonds", "hearts", "spades"]
CARDS = [f"{rank}_of_{suit}" for rank in RANKS for suit in SUITS]
"""In OpenSpiel's order."""


def started(name, players):
    return Stepper.new(engine_of(loaded(name)), players, 0)


def after(ours, place):
    ours = ours.copy()
    ours.take(place)
    return ours


def test_leduc_pokers_whole_tree_is_openspiels():
    def moves(ours):
        words = {"Check": "Call"}  # OpenSpiel has one word for both.
        return {words.get(str(a), str(a)): place for place, a in enumerate(ours.offered)}

    pending, ends = (
        [(started("leduc-poker", 2), pyspiel.load_game("leduc_poker").new_initial_state())],
        0,
    )
    while pending:
        ours, theirs = pending.pop()
        assert (ours.over, ours.by_chance) == (theirs.is_terminal(), theirs.is_chance_node())
        if ours.over:
            assert ours.engine.scores(ours.values) == theirs.returns()
            ends += 1
            continue
        actions = theirs.legal_actions()
        if ours.by_chance:
            ranks = ("jack", "queen", "king")
            cards = [f"{('black', 'red')[action % 2]}_{ranks[action // 2]}" for action in actions]
            assert sorted(ours.ids()) == sorted(cards)
            places = map(ours.place_of, cards)
        else:
            named = list(map(theirs.action_to_string, actions))
            assert (ours.player, set(moves(ours))) == (theirs.current_player(), set(named))
            places = map(moves(ours).get, named)
        pending += [(after(ours, p), theirs.child(a)) for p, a in zip(places, actions, strict=True)]
    assert ends == 5520  # The published number of Leduc's terminal histories.


def cards_offered(ours):
    return {CARDS.index(name.split()[-1]): place for place, name in enumerate(ours.ids())}


def play_hearts(direction, hands, pick):
    ours, theirs = started("hearts", 4), pyspiel.load_game("hearts").new_initial_state()
    ours.take(direction), theirs.apply_action(direction)
    for card in (card for hand in hands for card in hand):
        ours.take(ours.place_of(CARDS[card]))
    for card in (card for lap in zip(*hands, strict=True) for card in lap):
        theirs.apply_action(card)
    for seat in range(4) if direction else ():
        # We pick the three cards in the order of the hand, and OpenSpiel in any.
        hand = sorted(theirs.legal_actions(), key=lambda card: (card % 4, card))
        assert list(cards_offered(ours)) == hand[:-2]
        passed = []
        while len(passed) < 3:
            assert ours.player == theirs.current_player() == seat
            passed.append(pick(theirs.legal_actions()))
            theirs.apply_action(passed[-1])
        for card in sorted(passed, key=hand.index):
            ours.take(cards_offered(ours)[card])
    while not theirs.is_terminal():
        offered = cards_offered(ours)
        assert (ours.player, sorted(offered)) == (
            theirs.current_player(),
            sorted(theirs.legal_actions()),
        )
        card = pick(sorted(offered))
        ours.take(offered[card]), theirs.apply_action(card)
    assert ours.over
    # OpenSpiel gives 26 less the points.
    assert [26 + score for score in ours.engine.scores(ours.values)] == theirs.returns()
    return theirs.returns()


def test_random_deals_of_hearts_are_openspiels():
    for seed in range(100):
        rng = random.Random(seed)
        deck = rng.sample(range(52), 52)
        play_hearts(seed % 4, [deck[seat::4] for seat in range(4)], rng.choice)


@pytest.mark.parametrize("seed", range(4))
def test_lopsided_deals_of_hearts_are_openspiels(seed):
    """A hand may be all points, or have only hearts to lead. Random deals seldom are."""
    rng, by_suit = random.Random(seed), sorted(range(52), key=lambda card: card % 4)
    for _ in range(25):
        deck = by_suit[:]
        for _ in range(seed):
            first, second = rng.sample(range(52), 2)
            deck[first], deck[second] = deck[second], deck[first]
        returns = play_hearts(0, [deck[13 * seat :][:13] for seat in range(4)], rng.choice)
        assert seed or returns == [26, 0, 0, 0]  # Whoever holds every club shoots the moon.
