"""The vector environment gives what the PettingZoo one does, game by game, in both back ends."""

import pytest

import coloma
from tests.adapters.libraries import need
from tests.native.support import backend, needs_compiler, only_native, shipped

np = need("numpy", "vector")


def random_moves(masks, generator):
    return (generator.random(masks.shape) + masks).argmax(axis=1)


@pytest.mark.slow
@pytest.mark.parametrize("native", [False, pytest.param(True, marks=needs_compiler)])
@pytest.mark.parametrize(
    ("name", "steps"),
    [("kuhn-poker", 20), ("coloma", 300), ("jewellers", 100), ("coxless-pairs", 80)],
)
def test_it_agrees_with_pettingzoo(name, steps, native):
    need("pettingzoo", "pettingzoo")
    game, generator = shipped(name), np.random.default_rng(0)
    players = game.player_counts[-1]
    vector = coloma.adapters.vector.env(game, players, 3)
    singles = [coloma.adapters.pettingzoo.env(game, players) for _ in range(3)]
    width, ends = len(vector.feature_names), 0
    assert vector.feature_names == singles[0].feature_names[:width]

    def running():
        return only_native(game) if native else backend("python")

    with running():
        step = vector.reset(seed=4)
    for single, seed in zip(singles, vector.seeds, strict=True):
        single.reset(seed)
    for _ in range(steps):
        for row, single in enumerate(singles):
            assert single.agent_selection == f"player_{step.players[row]}"
            seen = single.observe(single.agent_selection)
            assert np.array_equal(step.observations[row], seen["observation"][:width])
            assert np.array_equal(step.masks[row], seen["action_mask"])
        moves = random_moves(step.masks, generator)
        with running():
            step = vector.step(moves)
        for row, single in enumerate(singles):
            single.step(moves[row])
            assert step.dones[row] == all(single.terminations.values())
            assert step.rewards[row] == pytest.approx(list(single.rewards.values()))
            if step.dones[row]:
                ends += 1
                single.reset(vector.seeds[row])
    assert ends or name == "jewellers"


@pytest.fixture
def vector():
    with backend("python"):
        yield coloma.adapters.vector.env(shipped("tic-tac-toe"), 2, 2)


def test_a_seed_fixes_the_later_games_too(vector):
    def seeds():
        step, found = vector.reset(seed=1), []
        for _ in range(20):
            step = vector.step(step.masks.argmax(axis=1))
            found += vector.seeds
        return found

    first = seeds()
    assert len(set(first)) == 6  # Taking the first free cell wins on the seventh move.
    assert seeds() == first


@pytest.mark.parametrize("wrong", [0, -1, 9, 2**40])
def test_an_illegal_action_changes_nothing(vector, wrong):
    vector.reset(seed=0)
    vector.step([0, 0])
    with pytest.raises(coloma.IllegalAction, match="In game 1: "):
        vector.step([1, wrong])
    assert vector.step([1, 1]).masks.sum() == 14


def test_misuse_is_named(vector):
    with pytest.raises(RuntimeError, match="reset"):
        vector.step([0, 0])
    vector.reset()
    for wrong in ([0], [0.0, 1.0], [[0, 1]]):
        with pytest.raises(ValueError, match="Give 2 whole numbers"):
            vector.step(wrong)
    for count in (0, 10**12):
        with pytest.raises(ValueError, match="The count is from 1 to"):
            coloma.adapters.vector.env(vector.game, 2, count)
