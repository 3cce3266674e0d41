import copy
import pickle
import random
import subprocess
import sys

import pytest

import coloma
from tests.adapters import small_games
from tests.adapters.libraries import need
from tests.engine.support import EDITIONS, ROOT, loaded, spread, written

pyspiel = need("pyspiel", "openspiel")
np = need("numpy", "openspiel")
cfr, expected_game_score, exploitability, ismcts, mcts = (
    need(f"open_spiel.python.algorithms.{name}", "openspiel")
    for name in ("cfr", "expected_game_score", "exploitability", "ismcts", "mcts")
)
adapted = need("coloma.adapters.openspiel", "openspiel").game


def every_state(state):
    yield state
    for action in state.legal_actions():
        yield from every_state(state.child(action))


def random_line(game, seed, moves=10**6):
    picker, line = random.Random(seed), [game.new_initial_state()]
    while not line[-1].is_terminal() and len(line) <= moves:
        line.append(line[-1].child(picker.choice(line[-1].legal_actions())))
    return line


def known(state, seat):
    strings = state.information_state_string(seat), state.observation_string(seat)
    return *strings, tuple(state.observation_tensor(seat))


def turns_of(game, seat):
    return [s for s in every_state(game.new_initial_state()) if s.current_player() == seat]


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
def test_openspiels_own_checks(edition):
    game = loaded(edition)
    counts = game.player_counts
    for players in {counts[0], counts[-1]} if "+" not in edition else {counts[0]}:
        sims = 20 if game.action_count < 10 else 1
        pyspiel.random_sim_test(adapted(game, players), sims, serialize=True, verbose=False)


@pytest.mark.parametrize("rules", ["ODDMENTS", "UNEVEN_STEPS", "NAMED_PRIZE", "NO_DECISIONS"])
@pytest.mark.parametrize("payoff", ["auto", "margin", "score"])
def test_openspiels_own_checks_on_a_users_game(tmp_path, rules, payoff):
    game = adapted(written(tmp_path, getattr(small_games, rules)), payoff=payoff)
    pyspiel.random_sim_test(game, 10, serialize=True, verbose=False)


@pytest.mark.slow
def test_cfr_finds_the_value_of_kuhn_poker():
    game = adapted(loaded("kuhn-poker"))
    solver = cfr.CFRPlusSolver(game)
    for _ in range(300):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    values = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert len(policy.state_lookup) == 12
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=1e-4)
    assert exploitability.exploitability(game, policy) < 1e-3


def test_the_cpp_solver_treats_ours_as_it_treats_its_own_kuhn_poker():
    distances = []
    for game in (adapted(loaded("kuhn-poker")), pyspiel.load_game("kuhn_poker")):
        solver = pyspiel.CFRSolver(game)
        for _ in range(20):
            solver.evaluate_and_update_policy()
        distances.append(pyspiel.nash_conv(game, solver.average_policy()))
    assert distances[0] == pytest.approx(distances[1])


@pytest.mark.slow
def test_ismcts_plays_a_whole_game_of_coloma():
    game, rng = adapted(loaded("coloma"), 2), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = ismcts.ISMCTSBot(game, evaluator, 1.4, max_simulations=3, random_state=rng)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    state, searched = game.new_initial_state(), 0
    while not state.is_terminal():
        searched += (mine := state.current_player() == 0)
        state.apply_action(bot.step(state) if mine else rng.choice(state.legal_actions()))
    assert searched >= 15  # One secret pick in each chapter.
    assert sum(state.returns()) == 0


def test_mcts_takes_a_win():
    game = adapted(loaded("tic-tac-toe"))
    state, rng = game.new_initial_state(), np.random.RandomState(1)
    for action in (0, 3, 1, 4):
        state.apply_action(action)
    bot = mcts.MCTSBot(game, 1.4, 100, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert bot.step(state) == 2


@pytest.mark.parametrize(
    ("edition", "chance", "information", "bounds"),
    [
        ("tic-tac-toe", "DETERMINISTIC", "PERFECT_INFORMATION", (-1, 1)),
        ("kuhn-poker", "EXPLICIT_STOCHASTIC", "IMPERFECT_INFORMATION", (-2, 2)),
        ("coloma", "EXPLICIT_STOCHASTIC", "IMPERFECT_INFORMATION", (-1 / 3, 1)),
        ("carson-city", "EXPLICIT_STOCHASTIC", "PERFECT_INFORMATION", (-1 / 3, 1)),
        ("carson-city+might-is-right", "EXPLICIT_STOCHASTIC", "IMPERFECT_INFORMATION", (-1 / 3, 1)),
    ],
)
def test_the_game_type_follows_from_the_rules(edition, chance, information, bounds):
    game = adapted(loaded(edition))
    kind = game.get_type()
    assert (kind.chance_mode.name, kind.information.name) == (chance, information)
    assert (kind.utility.name, game.min_utility(), game.max_utility()) == ("ZERO_SUM", *bounds)


def test_different_rules_of_one_name_do_not_collide(tmp_path):
    texts = small_games.NAMED_PRIZE, small_games.ODDMENTS, small_games.NAMED_PRIZE
    first, second, again = (adapted(written(tmp_path, text)) for text in texts)
    assert first.get_type().short_name != second.get_type().short_name
    assert str(first) == str(again)
    assert [pyspiel.load_game(str(game)).num_players() for game in (first, second)] == [2, 3]
    assert pyspiel.load_game(second.get_type().short_name, {"players": 1}).num_players() == 1
    assert len({adapted(loaded(name)).get_type().short_name for name in EDITIONS}) == len(EDITIONS)


def test_duplicates_add_up_and_ids_keep_their_meaning(tmp_path):
    state = adapted(written(tmp_path, small_games.ODDMENTS)).new_initial_state()
    assert state.chance_outcomes() == [(0, 1 / 4), (2, 3 / 4)]
    assert state.action_to_string(2) == "doors right"
    assert state.child(0).chance_outcomes() == [(2, 1)]
    assert state.child(2).chance_outcomes() == [(0, 1 / 3), (2, 2 / 3)]
    assert [share for _, share in state.child(0).child(2).chance_outcomes()] == [1 / 3, 2 / 3]


@pytest.mark.parametrize(
    ("rules", "kinds"),
    [("NAMED_PRIZE", 1), ("UNEVEN_STEPS", 1), ("SHOWN_PRIZE", 3), ("TOLD_PRIZE", 3)],
)
def test_a_seat_knows_what_it_was_told_and_no_more(tmp_path, rules, kinds):
    game = adapted(written(tmp_path, getattr(small_games, rules)))
    states = turns_of(game, 0)
    assert len(states) >= 3
    assert len({known(state, 0) for state in states}) == kinds
    assert game.get_type().information.name == "IMPERFECT_INFORMATION"


def test_a_seat_remembers_its_own_secrets(tmp_path):
    states = turns_of(adapted(written(tmp_path, small_games.UNEVEN_STEPS)), 0)
    assert len({state.information_state_string(1) for state in states}) == 1 + 2 + 3


def test_another_seats_shuffle_and_secret_picks_leave_no_trace():
    """Seat 0 and chance do the same in both games, except in what only seat 1 can see."""
    game, ends = adapted(loaded("coloma"), 2), []
    for choice in (0, -1):
        state, shuffled, picked = game.new_initial_state(), 0, False
        while not picked:
            actions = state.legal_actions()
            text = state.action_to_string(actions[0])
            shuffled += text.startswith("buildings")
            unseen = text.startswith("sites") and len(actions) == 2
            theirs = state.current_player() == 1 and text.startswith("Discard")
            second_deck = text.startswith("buildings") and shuffled > 16
            picked = text.startswith("Go to Site")
            state.apply_action(actions[choice if unseen or theirs or second_deck else 0])
        ends.append(state)
    assert known(ends[0], 0) == known(ends[1], 0)
    assert ends[0].observation_tensor(1) != ends[1].observation_tensor(1)


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["coloma", "carson-city+might-is-right", "kuhn-poker"])
def test_recall_is_perfect_and_resampling_keeps_it(edition):
    game, rng = adapted(loaded(edition)), random.Random(1)
    line = [state for state in random_line(game, 1) if not state.is_chance_node()]
    past, varied = "", False
    for state in spread(line, 12):
        assert state.information_state_string(0).startswith(past)
        past = state.information_state_string(0)
        for _ in range(3):
            guess = state.resample_from_infostate(0, rng.random)
            assert known(guess, 0) == known(state, 0)
            assert guess.legal_actions(0) == state.legal_actions(0)
            varied |= guess.observation_string(1) != state.observation_string(1)
    assert varied


def test_a_resampled_state_holds_no_other_seats_past():
    state = adapted(loaded("kuhn-poker")).new_initial_state().child(0).child(1)
    guesses = [state.resample_from_infostate(0, random.Random(s).random) for s in range(20)]
    memories = {guess.information_state_string(1).lower() for guess in guesses}
    assert sorted(("queen" in m, "king" in m) for m in memories) == [(False, True), (True, False)]


def test_clones_and_pickles_are_independent_and_complete():
    game = adapted(loaded("coloma"), 2)
    real = next(s for s in random_line(game, 2, 150)[::-1] if not s.is_chance_node())
    guess = real.resample_from_infostate(0, lambda: 0.5)
    for state in (real, guess.child(guess.legal_actions()[0])):
        before = str(state), state.history(), known(state, 0), known(state, 1)
        twins = state.clone(), copy.deepcopy(state), game.deserialize_state(state.serialize())
        for twin in (*twins, pickle.loads(pickle.dumps(state))):
            assert (str(twin), twin.history(), known(twin, 0), known(twin, 1)) == before
            twin.apply_action(twin.legal_actions()[0])
        assert str(state) == before[0]


@pytest.mark.slow
def test_a_pickle_opens_in_a_process_that_never_loaded_the_game(tmp_path):
    state = random_line(adapted(written(tmp_path, small_games.UNEVEN_STEPS)), 1)[-2]
    (tmp_path / "rules.yaml").unlink()
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).information_state_string(1))"
    command = [sys.executable, "-c", code]
    ran = subprocess.run(command, input=pickle.dumps(state), capture_output=True, cwd=ROOT)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert ran.stdout.decode().split() == state.information_state_string(1).split()


def test_illegal_actions_and_outcomes_change_nothing():
    state = adapted(loaded("kuhn-poker")).new_initial_state().child(0)
    for current, action in ((state, 0), (state.child(1), 3)):
        before = str(current), current.history()
        with pytest.raises(coloma.IllegalAction):
            current.apply_action(action)
        assert (str(current), current.history()) == before


def test_an_action_has_a_name_even_when_it_is_not_on_offer():
    state = adapted(loaded("tic-tac-toe")).new_initial_state()
    assert state.action_to_string(0, 4) == "Mark B2"
    assert state.child(4).action_to_string(0, 4) == "b2"


def test_both_adapters_observe_alike():
    need("pettingzoo", "pettingzoo")
    table = need("coloma.adapters.pettingzoo", "pettingzoo").env(loaded("tic-tac-toe"))
    game = adapted(loaded("tic-tac-toe"))
    table.reset()
    table.step(4)
    assert game.feature_names == table.feature_names
    tensor = game.new_initial_state().child(4).observation_tensor(1)
    assert tensor == list(table.observe("player_1")["observation"])
