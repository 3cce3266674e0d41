import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st

import coloma
from coloma.proof import reachable_states

QUICK = settings(
    max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
NOUGHTS = coloma.load("tic-tac-toe")


@QUICK
@given(st.data(), st.booleans())
def test_finished_or_running_on_request(data, over):
    assert data.draw(reachable_states(NOUGHTS, over=over)).over == over


@pytest.mark.slow
def test_a_state_shrinks_to_the_shortest_game():
    won = find(reachable_states(NOUGHTS), lambda state: len(state.winners) == 1, settings=QUICK)
    assert won.evaluate("len(s for s in squares if s.mark)") <= 7


@pytest.mark.slow
def test_chance_is_drawn_and_the_state_is_an_ordinary_one(diggers, tmp_path):
    states = reachable_states(coloma.load(diggers()), players=3)
    state = find(states, lambda state: state.evaluate("players[2].ore") >= 6, settings=QUICK)
    state.save(tmp_path / "found.json")
    assert coloma.resume(tmp_path / "found.json").view(0) == state.view(0)
    assert any(line.startswith("Cy digs") for line in state.story())


def test_a_wrong_argument_is_refused_at_once():
    with pytest.raises(ValueError, match="for 2 players"):
        reachable_states(NOUGHTS, players=3)
    with pytest.raises(TypeError, match="Give a game"):
        reachable_states("coloma")
