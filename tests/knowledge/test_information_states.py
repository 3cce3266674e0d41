"""The adapters' information states hold all that a seat has seen, and nothing else."""

import numpy as np
import pytest

import coloma
from tests.knowledge.secret_games import rules_for

pytest.importorskip("pyspiel", reason="needs the openspiel extra")
pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
from coloma.adapters import openspiel, pettingzoo


def decisions(state):
    if not (state.is_chance_node() or state.is_terminal()):
        yield state
    for action in state.legal_actions():
        yield from decisions(state.child(action))


@pytest.mark.slow
def test_leduc_poker_has_all_its_tensors_even_without_the_digest():
    game = openspiel.game(coloma.load("leduc-poker"))
    states = {s.information_state_string(): s for s in decisions(game.new_initial_state())}
    plain = np.array([not name.startswith("digest") for name in game.information_state_names])
    tensors = {np.array(s.information_state_tensor())[plain].tobytes() for s in states.values()}
    assert len(states) == len(tensors) == 936  # As in OpenSpiel's own game.


def test_a_rival_cannot_count_secret_retries():
    game = openspiel.game(coloma.loads(rules_for([(1, "retry quietly")])))
    start = game.new_initial_state()
    while start.is_chance_node():
        start.apply_action(start.legal_actions()[0])
    turns = [s for s in decisions(start) if s.current_player() == 0]
    assert len({len(s.history()) for s in turns}) > 1
    assert len({(s.information_state_string(), *s.information_state_tensor()) for s in turns}) == 1


def test_a_resampled_state_keeps_the_tensor_and_what_was_shown():
    game = openspiel.game(coloma.loads(rules_for([(0, "peek"), (1, "bid")])))
    state = game.new_initial_state()
    while state.current_player() != 0:
        state.apply_action(state.legal_actions()[0])
    for lot in (0.1, 0.5, 0.9):
        again = state.resample_from_infostate(0, lambda lot=lot: lot).resample_from_infostate(
            0, float
        )
        assert again.information_state_tensor(0) == state.information_state_tensor(0)
        assert again.node.state.evaluate("deck[0]") == state.node.state.evaluate("deck[0]")


def test_pettingzoo_gives_what_is_remembered_and_the_whole_state():
    env = pettingzoo.env(coloma.loads(rules_for([(0, "peek")])), 2, recall=True)
    env.reset(seed=1)
    top, held = env.game_state.evaluate("[deck[0], players[1].hand[0]]")
    for agent, knows in (("player_0", 1), ("player_1", 0)):
        seen = env.observe(agent)
        assert env.observation_space(agent).contains(seen)
        assert (
            seen["observation"][env.feature_names.index(f"place(known deck, cards.{top})")] == knows
        )
    assert env.state_space.contains(env.state())
    assert env.state()[env.state_names.index(f"count(players[1].hand, cards.{held})")] == 1


def test_an_observation_holds_just_the_hands_that_a_seat_may_see():
    env = pettingzoo.env(coloma.loads(rules_for([], seen_by="others")), 2)
    env.reset(seed=1)
    seen = zip(env.feature_names, env.observe("player_0")["observation"], strict=True)
    held = env.game_state.evaluate("players[1].hand[0]")
    counts = [name for name, value in seen if value and name.startswith("count(")]
    assert counts == [f"count(players[1].hand, cards.{held})"]


def test_a_comment_changes_no_feature_name():
    rules = rules_for([(0, "play")])
    one, other = (pettingzoo.env(coloma.loads(r), 2) for r in (rules, f"# A note\n{rules}"))
    assert one.feature_names == other.feature_names
    assert "decision at play: x" in one.feature_names
