"""`playouts` and `Batch`, against arithmetic. Each test runs in both back ends."""

import math
import pickle

import pytest

import coloma
from coloma.document.errors import Location
from coloma.document.nodes import Node
from coloma.engine import Batch, rules_of
from coloma.engine.playouts import Scores
from coloma.lab import make_bot
from coloma.lab.greedy import greedy_moves
from coloma.lab.job import Job
from coloma.lab.judgement import UNIT_WEIGHT, judgement_of
from tests.native.support import backend, both, everything, needs_compiler, shipped


@pytest.fixture(params=["python", pytest.param("native", marks=[needs_compiler, pytest.mark.slow])])
def game(request):
    with backend(request.param):
        yield shipped("tic-tac-toe")


def after(game, *moves):
    state = game.new(seed=0)
    for move in moves:
        state.apply(move)
    return state


def term(game, text):
    return rules_of(game).expression(Node(text, Location("test")))


@pytest.mark.slow
def test_random_tic_tac_toe_is_won_as_often_as_the_whole_tree_says(game):
    """Of random games, the first player wins 737 in 1,260, the second 363, and 160 are drawn."""
    games = 3_000
    found = game.playouts(games, seed=1)
    for seat, share in enumerate([737 / 1260, 363 / 1260]):
        alone = sum(row[seat] > row[1 - seat] for row in found.scores)
        assert abs(alone / games - share) < 4 * math.sqrt(share * (1 - share) / games)
        assert found.wins[seat] == sum(row[seat] >= row[1 - seat] for row in found.scores)
    assert 5 * games < found.decisions <= 8 * games


def test_a_seed_fixes_each_game_however_many_are_played(game):
    assert game.playouts(50, seed=2).scores[:20] == game.playouts(20, 2, 2).scores
    assert game.playouts(50, seed=2) != game.playouts(50, seed=3)


def test_a_state_is_played_on_and_left_as_it_was(game):
    state = after(game, 0, 1, 2, 4, 3, 5, 7)  # Two cells are left, and the last is forced.
    before = everything(state)
    assert state.playouts(10).decisions == 10
    assert everything(state) == before
    over = after(game, 0, 3, 1, 4, 2)
    found = over.playouts(3)
    assert (found.scores, found.decisions, found.wins) == ([over.scores] * 3, 0, [3, 0])


def test_wrong_arguments_are_named(game):
    assert game.playouts(0).scores == []
    for count in (-1, 10**12):
        with pytest.raises(ValueError, match="number of playouts is from 0 to"):
            game.playouts(count)
    for arguments in [(1.5,), (True,), (1, 2, "seed")]:
        with pytest.raises(TypeError, match="must be a whole number"):
            game.playouts(*arguments)
    with pytest.raises(ValueError, match="is for 2 players"):
        game.playouts(1, players=3)


def test_scores_are_rows_of_any_size():
    scores, rows = Scores(4, 2), [[1, -2], [300, 0], [10**12, 1], [10**30, -1]]
    for game, row in enumerate(rows):
        scores.put(game, row)
    assert scores == rows == scores.tolist() == list(scores) == pickle.loads(pickle.dumps(scores))
    assert (len(scores), scores[-1], scores[1:3]) == (4, rows[-1], rows[1:3])


def test_a_batch_steps_and_judges_positions(game):
    batch = Batch.of([after(game, 0, 3, 1, 4), after(game, 0, 3, 1, 4, 2)])
    assert [list(row) for row in batch.turns()] == [[0, -1], [5, 0]]
    children, (starts, indexes) = batch.children()
    assert (list(starts), list(indexes)) == ([0, 5, 5], [2, 5, 6, 7, 8])
    assert list(children.judge(term(game, "over"))) == [1, 0, 0, 0, 0]
    assert list(batch.judge(term(game, "[choices, me.seat]"), [1, 0])) == [5, 1, 0, 0]
    assert list(greedy_moves(batch, judgement_of(game), seed=0)) == [2, -1]
    with pytest.raises(coloma.IllegalAction):
        batch.step([0, -1])
    children.play(seed=0)
    assert list(children.turns()[0]) == [-1] * 5


def test_weights_steer_the_greedy_move(game):
    owner = next(v for v in rules_of(game).variables if v.count == 9)
    marked = term(game, f"[1 if cell.{owner.name} == me else 0 for cell in {owner.owner}]")
    for favourite in (3, 8):
        weights = [UNIT_WEIGHT * (cell == favourite) for cell in range(9)]
        judgement = judgement_of(game).weighing(marked, weights)
        assert list(greedy_moves(Batch.new(game, 2, [0, 1]), judgement, 0)) == [favourite] * 2


def test_a_search_that_proves_its_moves_never_loses_tic_tac_toe(game):
    """After a corner, every reply but the centre loses."""
    state = after(game, 0)
    assert make_bot("mcts:3000").choose(state).index == 4


@needs_compiler
@pytest.mark.slow
def test_whole_studies_and_batches_are_the_same_in_both_back_ends():
    game = shipped("leduc-poker")

    def work():
        batch = Batch.new(game, 2, range(10))
        batch.reseed(1)
        batch.play(2, moves=1)
        batch.step(greedy_moves(batch, judgement_of(game), 3))
        batch.restart([4, 7], [11, 12])
        assert batch.state(7).view(0) == game.new(2, 12).view(0)
        states = [everything(batch.state(place)) for place in range(10)]
        return states, Job((game,), ("mcts:100", "greedy"), seed=5).play(range(20)).games

    in_python, native = both(work)
    assert native == in_python
