"""`expert` in games whose best play is known by arithmetic."""

import json
from array import array

import pytest

import coloma
from coloma.lab import make_bot
from coloma.lab.expert import learning, lend, lessons
from coloma.lab.expert.features import Features
from coloma.lab.expert.passing import Passing, find_passing
from coloma.lab.expert.valuer import HEADER, LEVELS, Lesson, Reach, Valuer
from tests.lab.lab_support import invoke, played, write
from tests.native.support import QUICK, backend, both, needs_compiler, only_native

pytestmark = needs_compiler

# A tree bears 1 point in each later round, and picking gives 2 at once. So it pays to plant in the
# first five rounds, and best play makes 7 + 6 + 5 + 4 + 3 + 2 + 2 + 2 = 31. Picking alone makes 16.
ORCHARD = """\
game: orchard
source: stand-in
players: {min: 1, max: 4}
settings: {setup: {picked: number}}
setup: {picked: 2}
state:
  game: {rounds: number, weather: number}
  players: {points: number, trees: number}
play:
  - times: 8
    do:
      - {chance: die, from: d6}
      - set: {weather: die}
      - in_turn: players
        do:
          - change: {me.points: me.trees}
          - menu:
              plant: {do: [{change: {me.trees: 1}}]}
              harvest: {do: [{change: {me.points: setup.picked}}]}
      - change: {rounds: 1}
result: {score: me.points}
"""
PLACING = """\
game: placing
source: stand-in
players: {min: 3, max: 3}
tables: {fields: {}}
fields: {north: {}, south: {}, east: {}, west: {}}
state:
  game: {rounds: number}
  players: {points: number, out: flag}
play:
  - times: 8
    do:
      - repeat:
          - in_turn: players
            skip_if: me.out
            do:
              - menu:
                  place: {choose: field, from: fields, do: [{change: {me.points: 1}}]}
                  leave: {do: [{set: {me.out: true}}]}
        while: any(not p.out for p in players)
      - {in_turn: players, do: [{set: {me.out: false}}]}
      - change: {rounds: 1}
result: {score: me.points}
"""
TEAMS = ORCHARD.replace("{score: me.points}", "{score: me.points, team: me.seat % 2}")
TOGETHER = ORCHARD.replace("{score: me.points}", '{won: "sum(p.points for p in players) >= 44"}')


@pytest.fixture(autouse=True)
def short_lessons_in_a_new_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(learning, "_MOST_GAMES", 25)
    monkeypatch.setattr(lessons, "cache_folder", lambda name: tmp_path)
    monkeypatch.setenv("COLOMA_CFLAGS", QUICK)
    monkeypatch.delenv("COLOMA_BACKEND", raising=False)


def forbid_learning(monkeypatch):
    monkeypatch.setattr(learning, "learn", lambda *_: pytest.fail("It learnt."))


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "players"), [(ORCHARD, 1), (ORCHARD, 3), (TEAMS, 4)])
def test_it_learns_to_invest(rules, players):
    game = coloma.loads(rules)
    for name in ("expert", "expert:quick"):
        assert min(played(game, [name] * players, 1).scores) >= 27


@pytest.mark.slow
def test_it_learns_to_win_together_with_no_score_to_go_by():
    assert played(coloma.loads(TOGETHER), ["expert:quick"] * 2, 1).winners == [0, 1]


@pytest.mark.slow
def test_it_learns_once_and_anew_for_a_variant_or_a_damaged_file(monkeypatch, tmp_path, capsys):
    first = lessons.valuer_of(coloma.loads(ORCHARD), 2).lesson
    assert "Learning orchard for 2 players: 50%" in capsys.readouterr().err
    [path] = tmp_path.glob("*.json")
    path.write_bytes(path.read_bytes().replace(b"[[", b"[[1"))
    assert lessons.valuer_of(coloma.loads(ORCHARD), 2).lesson == first

    # With 9 for picking, no tree ever pays.
    rich = coloma.loads(ORCHARD.replace("picked: 2", "picked: 9"))
    assert played(rich, ["expert:quick"] * 2, 1).scores == [72, 72]

    forbid_learning(monkeypatch)
    game, other = coloma.loads(ORCHARD), coloma.loads(ORCHARD.replace("picked: 2", "picked: 3"))
    assert lessons.valuer_of(game, 2).lesson.weights == list(first.weights)
    lend(game, other, 2)
    assert lessons.valuer_of(other, 2).lesson.weights == list(first.weights)


@pytest.mark.slow
def test_both_back_ends_learn_the_same(monkeypatch):
    monkeypatch.setattr(learning, "_MOST_GAMES", 2)
    game = coloma.loads(TEAMS)
    in_python, natively = both(
        lambda: learning.learn(game, 4, Features(game, 4), lambda *_: None), QUICK
    )
    assert in_python == natively and any(natively.weights[1:])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), [("tinkers", 3), ("powder-mill", 2)])
def test_both_back_ends_practise_and_search_alike(name, players):
    game = coloma.load(name)
    features = Features(game, players)
    weights = [n * 7919 % 2001 - 1000 for n in range(LEVELS * features.width)]
    lesson = Lesson(weights, [30_000] * (features.clock_count + 1), 1000, 500, 20)
    valuer, state = Valuer(game, features, lesson), game.new(players, 1)
    guesses = [state.sample(state.player, seed) for seed in range(2)]

    def work():
        room = array("q", [0]) * (80 * (HEADER + features.width + features.clock_count))
        whims = array("q", range(players * features.width))
        practice = valuer.practise(players, 5, whims, 200, room)
        reaches = Reach(2, 9), Reach(1, 9, Passing(int(state.legal_actions()[-1]), 0))
        return (
            room,
            practice[1:],
            [valuer.weigh(guesses, state.legal_actions(), r, 3) for r in reaches],
        )

    with backend("python"):
        expected = work()
    with only_native(game, QUICK):
        assert work() == expected and any(expected[0])


@pytest.mark.slow
def test_a_secret_does_not_change_its_move():
    game, by_view = coloma.load("kuhn-poker"), {}
    opening = game.new(2, 0)
    for seed in range(12):
        # Samples have no seed of their own, so the bot's luck is the same in each.
        state = opening.sample(opening.player, seed)
        by_view[state.evaluate("players[1].card")] = str(make_bot("expert").choose(state))
    assert len(by_view) == 2 and len(set(by_view.values())) == 1


@pytest.mark.slow
def test_a_long_study_uses_it_and_a_short_one_does_not_wait(tmp_path, monkeypatch):
    def bots(games):
        outcome = invoke("simulate", game, "--games", games, "--json", "--jobs", 1)
        return {seat["bot"] for seat in json.loads(outcome.stdout)["seats"]}, outcome.stderr

    game = write(tmp_path, "orchard.yaml", ORCHARD)
    assert bots(100)[0] == {"expert:quick"}
    forbid_learning(monkeypatch)
    assert bots(99) == ({"greedy"}, "")
    monkeypatch.setenv("CC", str(tmp_path / "no-such-compiler"))
    names, said = bots(100)
    assert names == {"greedy"} and "may never use a card that pays later" in " ".join(said.split())


def test_it_finds_the_pass_that_leaves_a_round():
    def passing(rules):
        game = coloma.loads(rules)
        return find_passing(game, 3, Features(game, 3).clock).action

    assert passing(ORCHARD) == -1
    assert passing(PLACING) == coloma.loads(PLACING).new(3, 1).legal_actions()[-1]


def test_without_numpy_it_says_so_and_still_plays(monkeypatch, capsys):
    monkeypatch.setattr(lessons, "find_spec", lambda name: None)
    lessons._say.cache_clear()
    assert played(coloma.loads(ORCHARD), ["expert:quick"] * 2, 1).scores == [16, 16]
    assert "the extra 'lab'" in capsys.readouterr().err


def test_it_has_only_two_settings():
    with pytest.raises(ValueError, match="Write expert, or expert:quick"):
        make_bot("expert:200")
