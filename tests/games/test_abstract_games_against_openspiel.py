"""Connect Four, Othello and Hex, move for move with OpenSpiel's own games."""

import random

import pytest

import coloma
from tests.adapters.libraries import need

pyspiel = need("pyspiel", "openspiel")

# For each game: OpenSpiel's name, and its action for the last word of one of our moves.
PEERS = {
    "connect-four": ("connect_four", lambda word: "ABCDEFG".index(word)),
    "othello": ("othello", lambda word: _cell(word, 8)),
    "hex": ("hex", lambda word: _cell(word, 11)),
}


def _cell(word, width):
    return (int(word[1:]) - 1) * width + ord(word[0]) - ord("A")


@pytest.mark.slow
@pytest.mark.parametrize("name", PEERS)
def test_random_games_offer_the_same_moves_and_have_the_same_winner(name):
    peer_name, number_of = PEERS[name]
    game, peer_game, rng, results = (
        coloma.load(name),
        pyspiel.load_game(peer_name),
        random.Random(1),
        [],
    )
    for _ in range(40):
        state, peer = game.new(seed=0), peer_game.new_initial_state()
        while not peer.is_terminal():
            if len(theirs := peer.legal_actions()) == 1:  # We do not ask when there is no choice.
                peer.apply_action(theirs[0])
                continue
            ours = {number_of(str(action).split()[-1]): action for action in state.legal_actions()}
            assert (state.player, sorted(ours)) == (peer.current_player(), theirs)
            peer.apply_action(move := rng.choice(theirs))
            state.apply(ours[move])
        assert state.over
        assert state.winners == [seat for seat, won in enumerate(peer.returns()) if won >= 0]
        results.append(state.winners)
    assert [0] in results
    assert [1] in results
