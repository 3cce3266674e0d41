import pickle
import subprocess
import sys

import pytest

import coloma
from coloma.lab import Bot, BotError, Turn, make_bot
from coloma.lab.bots import is_built_in
from coloma.lab.recorder import check_lab
from tests.engine.support import EDITIONS, random_play, spread
from tests.engine.support import loaded as shipped
from tests.lab.lab_support import FAIR, ROOT, loaded, played, write

SHOP = """\
game: shop
source: stand-in
players: {min: 1, max: 1}
state:
  players: {points: {type: number, start: 5}, seeds: number}
play:
  - in_turn: players
    do:
      - repeat:
          - menu:
              trade:
                do:
                  - change: {me.points: -4}
                  - choose: gain
                    from: [1, 6, 2]
                  - change: {me.points: gain}
                where: me.points == 5
              plant:
                where: not me.seeds
                do:
                  - change: {me.points: -1, me.seeds: 1}
              rest: {do: [stop]}
  - in_turn: players
    do:
      - choose: hat
        from: [1, 2]
      - menu:
          done: {}
          rest: {}
      - change: {me.points: 3 * me.seeds}
result: {score: me.points}
lab:
  look_ahead: {passes: [rest]}
"""


def test_greedy_pays_first_when_the_whole_move_gains(tmp_path):
    assert played(loaded(tmp_path, SHOP), ["greedy"], 0).scores == [5 - 4 + 6]


def test_greedy_invests_only_when_the_game_says_what_that_is_worth(tmp_path):
    game = loaded(tmp_path, SHOP + "  let: {each: 120}\n  worth: {seeds: me.seeds * each}\n")
    assert played(game, ["greedy"], 0).scores == [5 - 4 + 6 - 1 + 3]
    turn = Turn(game.new())
    sample = turn.sample()
    sample.apply(next(a for a in turn.actions if str(a) == "Plant"))
    assert turn.worth(sample) == 5.2


def test_mcts_finds_a_late_reward_without_being_told(tmp_path):
    assert played(loaded(tmp_path, SHOP), ["mcts:200"], 0).scores == [9]


@pytest.mark.parametrize("seed", range(5))
def test_mcts_blocks_a_line_and_greedy_completes_one(seed):
    state = shipped("tic-tac-toe").new(seed=seed)
    for square in (0, 4, 1):
        state.apply(square)
    assert make_bot("mcts:300").choose(state) == 2
    state.apply(8)
    assert make_bot("greedy").choose(state) == 2


def test_a_bots_move_does_not_depend_on_what_it_cannot_see():
    game, deals = shipped("kuhn-poker"), {}
    for seed in range(30):
        state = game.new(seed=seed)
        state._seed = 0  # The same luck for the bot, whatever was dealt.
        mine, theirs = state.evaluate("[p.card for p in players]")
        moves = [str(make_bot(name).choose(state)) for name in ("random", "greedy", "mcts")]
        guesses = Turn(state)
        seen = [guesses.sample().evaluate("players[1].card") for _ in range(12)]
        assert len(set(seen)) == 2
        deals.setdefault(mine, {})[theirs] = moves, seen
    assert all(len(by_rival) == 2 for by_rival in deals.values())
    assert all(first == second for first, second in (d.values() for d in deals.values()))


def test_a_turn_offers_nothing_but_the_view_and_samples():
    state = shipped("kuhn-poker").new(seed=1)
    turn = Turn(state)
    public = {name for name in dir(turn) if not name.startswith("_")}
    assert public == {
        "actions",
        "game",
        "guess",
        "players",
        "random",
        "sample",
        "seat",
        "story",
        "view",
        "worth",
    }
    assert turn.view["players"][1]["card"] == "?"
    assert turn.sample().seed is None
    turn.actions.clear()
    assert len(state.legal_actions()) == 2


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
def test_bots_play_every_shipped_edition_and_leave_the_state_alone(edition):
    game = shipped(edition)
    check_lab(game)
    line = random_play(game.new(game.player_counts[-1], seed=3), 3)[:-1]
    for state, _ in spread(line, 5):
        before = pickle.dumps(state)
        for name in ("random", "greedy", "mcts:6"):
            move = make_bot(name).choose(state)
            assert move in state.legal_actions()
            assert make_bot(name).choose(pickle.loads(before)) == move
        assert pickle.dumps(state) == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["coloma", "carson-city"])
def test_each_bot_outscores_the_one_below_it(name):
    for better, worse, games in ("greedy", "random", 6), ("mcts", "greedy", 2):
        ends = [played(shipped(name), [better, worse, worse, worse], n) for n in range(games)]
        assert sum(3 * end.scores[0] - sum(end.scores[1:]) for end in ends) > 0


BOTS = """
def first(turn):
    return turn.actions[0].index

class Counting:
    def __init__(self):
        self.moves = 0
    def choose(self, turn):
        self.moves += 1
        return turn.actions[0]

instance = Counting()
number = 3
"""


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    write(tmp_path, "some_bots.py", BOTS)
    write(tmp_path, "broken_bots.py", "import math\nmath.sqrt(-1)\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path not in ("", ".")])
    yield
    sys.modules.pop("some_bots", None)


@pytest.mark.parametrize("name", ["first", "Counting", "instance", "instance.choose"])
def test_a_users_bot_is_a_function_a_class_an_object_or_a_method(own_bots, name):
    state = shipped("tic-tac-toe").new()
    assert str(make_bot(f"some_bots:{name}").choose(state)) == str(state.legal_actions()[0])
    assert not is_built_in(f"some_bots:{name}")


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("gredy", "Did you mean 'greedy'"),
        ("", "There is no bot"),
        ("mcts:0", "1 to 100,000"),
        ("mcts:many", "1 to 100,000"),
        ("random:choice", "only mcts takes a budget"),
        ("some_bots.py:first", "my_bots:play"),
        ("no_such_bots:first", "No module named"),
        ("some_bots:second", "no attribute 'second'"),
        ("some_bots:number", "not a function"),
        ("broken_bots:first", r"ValueError.*broken_bots.py:2"),
    ],
)
def test_a_wrong_name_is_explained(own_bots, name, says):
    with pytest.raises(ValueError, match=says):
        make_bot(name)


@pytest.mark.parametrize("answer", [None, "Mark a1", 99, True, 0.0, [0]])
def test_rubbish_from_a_bot_is_an_error(answer):
    with pytest.raises(BotError, match="not one of turn"):
        Bot("my:bot", lambda turn: answer).choose(shipped("tic-tac-toe").new())


def test_a_bot_that_exits_is_an_error():
    with pytest.raises(BotError, match=r"SystemExit: 3 .*test_lab_bots.py"):
        Bot("my:bot", lambda turn: sys.exit(3)).choose(shipped("tic-tac-toe").new())


@pytest.mark.parametrize(
    ("section", "says"),
    [
        ("wurth: {}", "Did you mean 'worth'"),
        ("worth: {a: me.pints}", "pints"),
        ("worth: {a: me.die > 1}", "number"),
        ("look_ahead: {passes: [rest]}", "No menu has an option 'rest'"),
        ("measures: {a: {after: rol, value: me.die}}", "Did you mean 'roll'"),
        ("measures: {a: {value: players}}", "a number or a condition"),
        ("uses: {a: {value: me.die}}", "a row or a list of rows"),
        ("uses: {a: {name: Both}}", "either 'value'"),
        ("uses: {a: {option: buy}}", "No menu has an option 'buy'"),
    ],
)
def test_a_faulty_lab_section_names_its_line(tmp_path, section, says):
    game = loaded(tmp_path, f"lab:\n  {section}\n{FAIR}")
    with pytest.raises(coloma.RulesError, match=rf"game.yaml:2:\d+: .*{says}"):
        check_lab(game)


@pytest.mark.slow
def test_the_bots_import_nothing_heavy():
    code = "import sys, coloma.lab; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert not {"numpy", "scipy", "dask", "hypothesis", "rich", "multiprocessing"} & set(modules)


def test_bots_play_while_a_score_has_no_meaning_yet(tmp_path):
    rules = FAIR.replace("score: me.points", 'score: "me.points + 6 // players[1].die"')
    end = played(loaded(tmp_path, rules), ["greedy", "mcts"], 0)
    # The first seat chooses before the second has rolled. Even so, the second takes the Bear.
    assert end.evaluate("players[1].points - players[1].die") == 3
