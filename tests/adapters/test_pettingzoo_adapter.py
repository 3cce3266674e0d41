import copy
import pickle
import random

import pytest

import coloma
from tests.adapters import small_games
from tests.adapters.libraries import need
from tests.engine.support import EDITIONS, loaded, random_play, spread, written

need("pettingzoo", "pettingzoo")
np = need("numpy", "pettingzoo")
checks = need("pettingzoo.test", "pettingzoo")
wrappers = need("pettingzoo.utils.wrappers", "pettingzoo")
env = need("coloma.adapters.pettingzoo", "pettingzoo").env


def started(game, players=None, seed=1, **options):
    table = env(game, players, **options)
    table.reset(seed=seed)
    return table


def features(table, agent):
    """The features that are not zero, by name."""
    pairs = zip(table.feature_names, table.observe(agent)["observation"], strict=True)
    return {name: value for name, value in pairs if value}


def final_rewards(table, actions):
    for action in actions:
        assert table.last()[1] == 0
        table.step(action)
    rewards = {}
    for agent in table.agent_iter():
        rewards[agent] = table.last()[1]
        table.step(None)
    return [rewards[agent] for agent in table.possible_agents]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("edition", EDITIONS)
def test_pettingzoos_own_checks(edition):
    game = loaded(edition)
    for players in {game.player_counts[0], game.player_counts[-1]}:
        checks.api_test(env(game, players), num_cycles=1000)
    checks.seed_test(lambda: env(game), num_cycles=500)


@pytest.mark.parametrize("rules", ["ODDMENTS", "UNEVEN_STEPS", "NAMED_PRIZE"])
def test_pettingzoos_own_checks_on_a_users_game(tmp_path, rules):
    game = written(tmp_path, getattr(small_games, rules))
    checks.api_test(env(game, game.player_counts[0]))


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_state_and_its_samples_look_the_same(edition):
    table = started(loaded(edition))
    for number, (state, _) in enumerate(spread(random_play(table.game_state, 1), 25)):
        for seat, agent in enumerate(table.possible_agents):
            table.unwrapped.game_state = state
            real = table.observe(agent)
            table.unwrapped.game_state = state.sample(seat, seed=number)
            guessed = table.observe(agent)
            assert table.observation_space(agent).contains(real)
            assert all(np.array_equal(real[key], guessed[key]) for key in real)
            legal = sorted(state.legal_actions()) if seat == state.player else []
            assert list(np.flatnonzero(real["action_mask"])) == legal


@pytest.mark.parametrize("edition", ["coloma", "carson-city+might-is-right", "kuhn-poker"])
def test_a_feature_is_what_its_name_says(edition):
    """Most names are rule expressions, so the engine can be asked for a second opinion."""
    table = started(loaded(edition))
    line = random_play(table.game_state, 2)
    table.unwrapped.game_state = state = line[len(line) // 2][0]
    seen = features(table, f"player_{state.player}")
    stated = [name for name in table.feature_names if "decision" not in name]
    names = [name for name in stated if not name.startswith(("player ", "place("))]
    for name in names[:: 1 + len(names) // 150] + [name for name in names if name in seen][::3]:
        assert seen.get(name, 0) == state.evaluate(name), name
    assert len(set(table.feature_names)) == len(table.feature_names)


def test_only_the_acting_agent_learns_the_decision():
    table = started(loaded("coloma"))
    named = set()
    for state, _ in random_play(table.game_state, 3)[:-1:2]:
        table.unwrapped.game_state = state
        own = [n for n in features(table, f"player_{state.player}") if n.startswith("decision")]
        other = features(table, f"player_{(state.player + 1) % 4}")
        assert sum(name.startswith("decision at") for name in own) == 1
        assert not [name for name in other if name.startswith("decision")]
        named.update(own)
    assert any(name.startswith("decision.") for name in named)


def test_others_cannot_tell_one_secret_pick_from_another():
    table = started(loaded("coloma"))
    while "Go to Site" not in str(table.game_state.legal_actions()[0]):
        table.step(table.game_state.legal_actions()[0])
    picker, seen = table.agent_selection, {agent: set() for agent in table.agents}
    for action in table.game_state.legal_actions():
        branch = copy.deepcopy(table)
        branch.step(action)
        for agent in seen:
            seen[agent].add(b"".join(part.tobytes() for part in branch.observe(agent).values()))
    assert {agent: len(seen[agent]) for agent in seen} == dict.fromkeys(seen, 1) | {picker: 5}


@pytest.mark.parametrize(("rules", "kinds"), [("NAMED_PRIZE", 1), ("SHOWN_PRIZE", 3)])
def test_a_name_from_chance_is_observed_only_if_the_question_shows_it(tmp_path, rules, kinds):
    game = written(tmp_path, getattr(small_games, rules))
    assert len({str(features(started(game, seed=s), "player_0")) for s in range(30)}) == kinds


def test_lists_give_counts_places_and_numbers(tmp_path):
    game = written(tmp_path, small_games.ODDMENTS)
    tables = (started(game, 1, seed) for seed in range(99))
    wanted = [["left", "right", "right"], [-3, 7]]
    table = next(t for t in tables if [*map(t.game_state.evaluate, ["pile", "rolls"])] == wanted)
    assert {k: v for k, v in features(table, "player_0").items() if "decision" not in k} == {
        "me == players[0]": 1,
        "player == players[0]": 1,
        "count(pile, doors.left)": 1,
        "place(pile, doors.left)": 1,
        "count(pile, doors.right)": 2,
        "place(pile, doors.right)": 2,
        "len(rolls)": 2,
        "rolls[0]": -3,
        "rolls[1]": 7,
        "lit": 1,
    }


def test_bounds_are_the_declared_ones():
    table = env(loaded("kuhn-poker"))
    box = table.observation_space("player_0")["observation"]
    place = table.feature_names.index("players[1].winnings")
    assert (box.low[place], box.high[place]) == (-2, 2)


@pytest.mark.parametrize(
    ("payoff", "actions", "rewards"),
    [
        ("auto", [0, 3, 1, 4, 2], [1, -1]),
        ("auto", [0, 1, 2, 4, 3, 5, 7, 6], [0, 0]),  # The last square is a forced move.
        ("margin", [0, 3, 1, 4, 2], [0.5, -0.5]),
        ("score", [0, 3, 1, 4, 2], [1, 0]),
    ],
)
def test_rewards(payoff, actions, rewards):
    assert final_rewards(started(loaded("tic-tac-toe"), payoff=payoff), actions) == rewards


def test_winners_share_what_the_losers_pay(tmp_path):
    game = written(tmp_path, small_games.ODDMENTS)
    assert final_rewards(started(game, 3), [2, 0, 0]) == [1, -0.5, -0.5]
    assert final_rewards(started(game, 3), [2, 0, 2]) == [0.25, -0.5, 0.25]
    assert final_rewards(started(game, 1), [0]) in ([-2], [301])


def test_a_game_may_end_before_any_decision(tmp_path):
    game = written(tmp_path, small_games.NO_DECISIONS)
    assert final_rewards(started(game), []) == [-1, 1]


@pytest.mark.parametrize("action", [4, 9, -1, None, 1.0, "b2"])
def test_an_illegal_action_changes_nothing(action):
    table = started(loaded("tic-tac-toe"))
    table.step(np.int64(4))
    before = features(table, "player_1")
    with pytest.raises(coloma.IllegalAction):
        table.step(action)
    assert (table.agent_selection, features(table, "player_1")) == ("player_1", before)


def test_pettingzoos_wrapper_can_punish_an_illegal_action():
    table = wrappers.TerminateIllegalWrapper(env(loaded("tic-tac-toe")), illegal_reward=-1)
    table.reset()
    for action in (4, 4):
        table.last()
        table.step(action)
    assert table.rewards == {"player_0": 0, "player_1": -1}


def test_a_seed_gives_the_engines_game_and_fixes_later_ones():
    game = loaded("coloma")
    first, second = started(game, seed=7), started(game, seed=np.int64(7))
    assert first.game_state.view(0) == game.new(4, seed=7).view(0)
    random.seed(0)
    first.reset()
    second.reset()
    assert first.game_state.seed == second.game_state.seed != 7


def test_an_environment_pickles():
    table = started(loaded("kuhn-poker"))
    assert features(pickle.loads(pickle.dumps(table)), "player_0") == features(table, "player_0")


def test_render_shows_an_onlookers_view(capsys):
    text = started(loaded("kuhn-poker"), render_mode="ansi").render()
    assert "player_0 to act" in text
    assert "players[0].card = ?" in text
    started(loaded("kuhn-poker"), render_mode="human")
    assert capsys.readouterr().out.strip() == text


def test_players_default_to_four_or_the_nearest():
    assert [env(loaded(name)).max_num_agents for name in ("coloma", "kuhn-poker")] == [4, 2]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 4}, "is for 2 players, not 4"),
        ({"payoff": "chips"}, "The payoff is one of"),
        ({"render_mode": "rgb_array"}, "The render mode is"),
    ],
)
def test_wrong_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        env(loaded("kuhn-poker"), **options)


def test_a_name_is_not_a_game():
    with pytest.raises(TypeError, match=r"coloma\.load"):
        env("coloma")
