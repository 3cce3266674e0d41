"""What tools rely on: events, faults as data, and how much replaying a save takes."""

import json

import pytest

import coloma
from coloma.engine import (
    Changed,
    Engine,
    Failed,
    History,
    Moved,
    Rolled,
    Said,
    Stepper,
    engine_of,
    events_of,
    heard,
    history_of,
    narration,
    read_save,
    rules_of,
    state_at,
    stepper_of,
    write_save,
)
from coloma.lab import explain_score
from coloma.loading.origin import Rules

HEADING = """\
game: toss
source: stand-in
players: {min: 2, max: 2}
state: {players: {points: number}}
result: {score: me.points}
"""
TOSS = """\
play:
  - in_turn: players
    do:
      - choose: bid
        from: [1, 2, 3]
        label: "Bid {bid}"
        secretly: true
      - chance: luck
        from: [10, 20]
      - change: {me.points: bid + luck}
      - say: "You have {me.points}"
        to: me
"""
FIRST_TURN = "\2\1"  # The third bid, then the second outcome.


@pytest.fixture(scope="module")
def game():
    return coloma.loads(HEADING + TOSS)


def events_in(play, log=""):
    engine = engine_of(coloma.loads(f"{HEADING}play: {play}")).narrated
    return engine, events_of(engine, History(2, 0, log))


def test_a_turn_is_heard_as_a_move_an_outcome_and_a_line(game):
    moved, rolled, said = events_of(engine_of(game).narrated, History(2, 0, FIRST_TURN))
    assert [type(moved), type(rolled), type(said)] == [Moved, Rolled, Said]
    assert (moved.seat, moved.picks, moved.option.secret) == (0, (3,), True)
    assert rolled.outcome == 20
    assert (said.text, said.to) == ("You have 23", 0)


def test_events_become_different_words_for_each_seat(game):
    events = events_of(engine_of(game).narrated, History(2, 0, FIRST_TURN))
    lines = list(narration(events, ["Ann", "Bo"]))
    assert heard(lines, 0) == ["Ann: Bid 3", "You have 23"]
    assert heard(lines, 1) == ["Ann chooses in secret."]


def test_traced_rules_give_each_change_with_the_state_after_it(game):
    engine = Engine(Rules(rules_of(game).document, traced=True), observed=True)
    [change] = [e for e in events_of(engine, History(2, 0, FIRST_TURN)) if isinstance(e, Changed)]
    assert engine.ask(engine.expression("players[0].points"), change.after) == 23


def test_a_fault_comes_after_what_was_said_before_it():
    _, (said, failed) = events_in("[{say: Hello}, {set: {'players[0].points': len(players) - 3}}]")
    assert said == Said("Hello")
    assert isinstance(failed, Failed) and failed.listing is None
    assert "past its min" in failed.fault.cause


def test_a_dead_end_can_be_asked_why():
    choice = "{choose: n, from: [1], where: n > len(players), because: Too small.}"
    engine, [failed] = events_in(f"[{{in_turn: players, do: [{choice}]}}]")
    assert failed.fault.kind == "dead end"
    assert [r.because for r in engine.refusals(failed.values, failed.listing)] == ["Too small."]


def test_a_stepper_leaves_its_state_as_it_was(game):
    state = game.new(seed=1)
    stepper = stepper_of(state)
    stepper.follow(FIRST_TURN)
    assert (state.scores, state_at(game, stepper, 1).scores) == ([0, 0], [23, 0])


@pytest.mark.parametrize("luck", [0, 1])
def test_a_score_is_explained_by_the_outcomes_in_its_save(game, luck, tmp_path):
    path = write_save(game, History(2, 0, "\0" + chr(luck)), tmp_path / "game.json")
    assert [award.points for award in explain_score(coloma.resume(path))[0]] == [11 + 10 * luck]


@pytest.fixture
def steps_taken(monkeypatch):
    taken, take = [], Stepper.take
    monkeypatch.setattr(Stepper, "take", lambda *call: taken.append(call[1]) or take(*call))
    return taken


def test_saving_after_every_move_and_then_reading_each_replay_once(steps_taken, tmp_path):
    state, path = coloma.load("tic-tac-toe").new(seed=1), tmp_path / "game.json"
    while not state.over:
        state.apply(state.legal_actions()[0])
        state.save(path)
    moves = len(history_of(state).log)
    assert moves >= 5 and len(steps_taken) == moves - 1  # The last is named, not made.
    steps_taken.clear()
    assert len(read_save(path, every_decision=True).states) == moves + 1
    assert len(steps_taken) == moves


def test_two_lines_of_play_from_one_seed_are_each_saved_as_they_went(tmp_path):
    start, path = coloma.load("tic-tac-toe").new(seed=1), tmp_path / "game.json"
    for place in (0, -1, 1):
        state, made = start.copy(), []
        for _ in range(3):
            made.append((action := state.legal_actions()[place]).id)
            state.apply(action)
        state.save(path)
        assert [move["move"] for move in json.loads(path.read_text("utf-8"))["moves"]] == made
