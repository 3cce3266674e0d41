"""The library's calls, given good input and bad."""

import pickle
import re

import pytest

import coloma
from tests.engine.support import loaded, looks, random_play, written

COUNTER = """\
game: counter
source: rulebook
players: {min: 1, max: 2}
tables: {things: {}}
things: {one: {}, two: {}}
state:
  game: {count: {type: number, max: 9}, pile: list of things, holder: player}
result: {score: count}
play:
  - as: players[0]
    do:
      - menu:
          stay: {}
          go:
            do:
              - change: {count: 1}
  - if: count == 1
    then:
      - change: {count: 1}
      - STEP
"""
STEP_LINE = COUNTER.count("\n")


@pytest.fixture
def state():
    return random_play(loaded("coloma").new(3, seed=4), 4)[60][0]


@pytest.mark.parametrize("action", [-1, 10**30, None, True, 1.0, "End your turn", [0], object()])
def test_an_illegal_action_changes_nothing(state, action):
    before = pickle.dumps(state)
    with pytest.raises(coloma.IllegalAction, match="is not a legal action now"):
        state.apply(action)
    assert pickle.dumps(state) == before


def test_every_index_that_is_not_offered_is_refused(state):
    before = looks(state)
    for index in set(range(state.game.action_count)) - set(state.legal_actions()):
        with pytest.raises(coloma.IllegalAction):
            state.apply(index)
    assert looks(state) == before


def test_a_refusal_names_the_move_and_its_rule():
    state = loaded("tic-tac-toe").new()
    state.apply(centre := state.legal_actions()[4])
    with pytest.raises(coloma.IllegalAction, match=r"'Mark B2' is not allowed.*toe\.yaml:\d+"):
        state.apply(centre)
    assert (state.player, len(state.legal_actions())) == (1, 8)


def test_nothing_is_legal_after_the_end():
    with pytest.raises(coloma.IllegalAction, match="The game is over"):
        random_play(loaded("kuhn-poker").new(seed=1), 1)[-1][0].apply(0)


def test_changing_what_a_call_returned_changes_no_state(state):
    before = looks(state), state.scores
    state.legal_actions().clear()
    state.scores.clear()
    state.view(0)["players"][0]["hand"].append("forged")
    state.evaluate("players[0].hand").append("forged")
    assert (looks(state), state.scores) == before


@pytest.mark.parametrize("players", [-1, 0, 1, 6])
def test_a_player_count_out_of_range(players):
    with pytest.raises(ValueError, match=f"Coloma is for 2 to 5 players, not {players}"):
        loaded("coloma").new(players)


@pytest.mark.parametrize("key", ["players", "seed"])
@pytest.mark.parametrize("value", ["3", 3.0, True])
def test_a_player_count_or_seed_that_is_no_whole_number(key, value):
    with pytest.raises(TypeError, match="must be a whole number"):
        loaded("coloma").new(**{key: value})


@pytest.mark.parametrize("call", ["view", "sample", "story"])
@pytest.mark.parametrize("seat", [-1, 3])
def test_a_seat_that_is_not_there(state, call, seat):
    with pytest.raises(ValueError, match="the seats are 0 to 2"):
        getattr(state, call)(seat)


def test_each_seed_has_its_own_game_and_a_drawn_seed_is_kept():
    game = loaded("coloma")
    assert len({str(looks(game.new(2, seed))) for seed in (0, 1, -1, 2**64, 2**64 + 1)}) == 5
    drawn = game.new(2)
    assert looks(game.new(2, drawn.seed)) == looks(drawn)


def test_a_sample_draws_the_future_anew(tmp_path):
    game = written(
        tmp_path, COUNTER.replace("STEP", "{chance: n, from: d6}\n      - set: {count: n}")
    )
    state, rolls = game.new(seed=1), set()
    for seed in range(60):
        sample = state.sample(0, seed=seed)
        sample.apply(sample.legal_actions()[1])
        rolls.add(sample.scores[0])
    assert rolls == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("repeat: [{set: {count: 3}}]", "loop for ever"),
        ("repeat: [{chance: n, from: d6}]", "for ever|never to end"),
        ("set: {count: 1 // (count - 2)}", "divides by zero"),
        ("change: {count: 8}", "make 'count' 10, past its max of 9"),
        ("change: {count: -3}", "make 'count' -1, past its min of 0"),
        ("set: {count: 'pile[0].number'}", "item that the list does not have"),
        ("set: {count: holder.seat}", "none"),
        ("set: {count: max(t.number for t in pile)}", "empty list"),
        ("{chance: thing, from: pile}", "nothing to pick from"),
        ("{require: count == 0, because: Too late.}", "Too late"),
        ("{as: 'players[0]', do: [{choose: thing, from: pile}]}", "Dead end"),
        ("repeat: [{set: {pile: pile + pile + things}}]", "list of more than"),
        ("set: {count: 'len([[count] * 199] * 199) % 2'}", "list of more than"),
        (
            "set: {count: 'sum(len(sorted(range(a))) for a in range(count, 999) for b in d6)'}",
            "for ever",
        ),
        ("set: {pile: 'without(pile, one)'}", "list that does not hold it"),
        ("set: {count: 'min(count + 8, 10)'}", "past its max of 9"),
        ("set: {count: count * -1}", "past its min of 0"),
    ],
)
def test_a_rule_that_fails_names_its_line_and_changes_nothing(tmp_path, step, cause):
    state = written(tmp_path, COUNTER.replace("STEP", step)).new(seed=1)
    stay, go = state.legal_actions()
    before = looks(state)
    with pytest.raises(coloma.RulesError, match=cause) as raised:
        state.apply(go)
    assert str(raised.value).startswith(f"{tmp_path / 'rules.yaml'}:{STEP_LINE}:")
    assert looks(state) == before
    state.apply(stay)
    assert (state.over, state.scores) == (True, [0])


def test_a_rule_that_fails_in_a_library_verb_names_the_games_line(tmp_path):
    state = written(tmp_path, COUNTER.replace("STEP", "{drop: 'things[0]', from: pile}")).new()
    with pytest.raises(coloma.RulesError, match=rf"rules\.yaml:{STEP_LINE}:"):
        state.apply(state.legal_actions()[1])


def test_a_rule_that_fails_in_set_up_stops_new(tmp_path):
    game = written(
        tmp_path, COUNTER.replace("play:", "play:\n  - repeat: []").replace("STEP", "say: x")
    )
    with pytest.raises(coloma.RulesError, match=r"rules\.yaml:10:\d+: .*loop for ever"):
        game.new()


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2 + 3 * 4", 14),
        ("-7 // 2", -4),
        ("me", 1),
        ("me.name", "O"),
        ("len(players) == 2 and not over", True),
        ("[s for s in squares if s.mark]", ["b2"]),
        ("[s.mark for s in squares][3:6]", [None, 0, None]),
        ("sum(1 for line in lines if any(s.mark for s in line.cells))", 4),
        ("has_a_line", False),
    ],
)
def test_evaluate_gives_plain_data(expression, value):
    state = loaded("tic-tac-toe").new()
    state.apply(4)
    found = state.evaluate(expression)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("players[0].buks", "Did you mean 'bucks'"),
        ("1 +", ""),
        ("", ""),
        ("1 // (round - round)", "divides by zero"),
        ("players[4].bucks", "does not have"),
        ("round + players", ""),
        ("open('x')", "open"),
        ("players.__class__", "__class__"),
        ("1 + " * 600 + "1", "1,000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_expression_is_a_rules_error(state, expression, cause):
    with pytest.raises(coloma.RulesError, match=re.escape(cause) or None) as raised:
        state.evaluate(expression)
    assert re.match(r"<expression>:\d+:\d+: \S", str(raised.value))
    assert state.evaluate("len(players)") == 3


def test_an_unknown_game_or_variant_suggests_a_known_one():
    with pytest.raises(coloma.RulesError, match="Did you mean 'kuhn-poker'"):
        coloma.load("kuhn-pocker")
    with pytest.raises(coloma.RulesError, match="Did you mean 'carson-river'"):
        coloma.load("carson-city", ["carson_river"])


def test_an_action_of_another_game_is_refused_though_its_index_is_legal():
    state = loaded("tic-tac-toe").new()
    foreign = loaded("kuhn-poker").new(seed=1).legal_actions()[0]
    assert foreign in state.legal_actions()
    with pytest.raises(coloma.IllegalAction, match="another game"):
        state.apply(foreign)


@pytest.mark.slow
def test_a_sample_is_found_when_two_hidden_hands_are_extreme():
    state = loaded("carson-city+might-is-right").new(5, 5660)
    totals = state.evaluate("[p.announced for p in players]")
    assert max(totals) - min(totals) > 20
    for seed in (9, 19):
        assert state.sample(4, seed).evaluate("[p.strength_held for p in players]") == totals
