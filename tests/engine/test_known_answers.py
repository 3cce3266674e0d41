"""The two tiny games have answers that were known long before this engine."""

from collections import Counter

import pytest

from tests.engine.support import loaded


def children(state):
    for action in state.legal_actions():
        child = state.copy()
        child.apply(action)
        yield action, child


@pytest.mark.slow
def test_tic_tac_toe_has_255168_games():
    results, pending = Counter(), [loaded("tic-tac-toe").new(seed=0)]
    while pending:
        if (state := pending.pop()).over:
            results[tuple(state.winners)] += 1
        pending += [child for _, child in children(state)]
    assert results == {(0,): 131_184, (1,): 77_904, (0, 1): 46_080}


def kuhn_states():
    """Every state of every deal, as (cards, moves so far, state)."""
    deals = (loaded("kuhn-poker").new(seed=seed) for seed in range(60))
    by_cards = {tuple(state.evaluate("[p.card for p in players]")): state for state in deals}
    pending = [(cards, (), state) for cards, state in by_cards.items()]
    for cards, moves, state in pending:
        pending += [(cards, (*moves, str(a).lower()), child) for a, child in children(state)]
    return pending


def test_kuhn_poker_has_12_information_states():
    turns = [state for _, _, state in kuhn_states() if not state.over]
    assert len(turns) == 6 * 4
    assert len({str(state.view(state.player)) for state in turns}) == 12
    assert len({(state.player, *state.story(state.player)) for state in turns}) == 12


def test_kuhn_poker_pays_as_kuhn_says():
    ends = [(cards, moves, state) for cards, moves, state in kuhn_states() if state.over]
    assert len(ends) == 6 * 5
    rank = ["jack", "queen", "king"].index
    for cards, moves, state in ends:
        showdown = 1 if rank(cards[0]) > rank(cards[1]) else -1
        won = {
            ("check", "check"): showdown,
            ("bet", "call"): 2 * showdown,
            ("check", "bet", "call"): 2 * showdown,
            ("bet", "fold"): 1,
            ("check", "bet", "fold"): -1,
        }[moves]
        assert state.scores == [won, -won]
