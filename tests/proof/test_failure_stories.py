import re

import pytest

import coloma
from coloma.proof import assert_rules_hold


def failure(game, variants=(), **options):
    with pytest.raises(AssertionError) as raised:
        assert_rules_hold(game, variants, **{"effort": 0.2, **options})
    return str(raised.value)


def line_of(path, text):
    return next(n for n, line in enumerate(path.read_text().splitlines(), 1) if text in line)


def claim(holds, more=""):
    return f"invariants:\n  the_claim:\n    holds: {holds}\n    {more}\n"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_false_invariant_is_shrunk_to_the_shortest_game(diggers, tmp_path, seed):
    game = diggers(claim("all(p.bars == 0 for p in players)", "says: Nobody smelts."))
    told = failure(game, seed=seed, save_in=tmp_path)
    assert f"{game}:{line_of(game, 'holds:')}:12: The invariant 'the_claim' does not hold." in told
    assert "Nobody smelts." in told
    assert "p is Ann" in told
    assert "p.bars is 1" in told
    # Ten ore takes two rolls, and the other player moves in between.
    assert "2 players and 5 moves" in told
    assert "5* Ann: Smelt." in told
    assert coloma.resume(tmp_path / "failed-the-claim.json").scores == [1, 0]


@pytest.mark.slow
def test_chance_is_steered_too(diggers):
    """Six sixes come once in 46,656 tries."""
    told = failure(diggers(claim("all(p.ore < 36 for p in players)")), effort=1)
    assert told.count("digs 6.") >= 6
    assert "p.ore is 36" in told


@pytest.mark.slow
def test_a_step_is_compared_with_the_state_before_it(diggers):
    told = failure(diggers(claim("me.ore >= before(me.ore)")))
    now, before = re.search(r"me.ore is (\d+)\n +before\(me.ore\) is (\d+)", told).groups()
    assert int(before) - int(now) == 10


@pytest.mark.slow
def test_an_invariant_across_a_verb(diggers):
    holds = "sum(p.ore for p in players) <= before(sum(p.ore for p in players)) + 5"
    told = failure(diggers(claim(holds, "across: dig")))
    assert "2 players and 1 move." in told
    assert "Ann digs 6." in told


@pytest.mark.slow
def test_an_invariant_about_the_end_is_asked_only_there(diggers, tmp_path):
    assert_rules_hold(diggers(claim("over", "at_end: true")), effort=0.05)
    failure(diggers(claim("any(p.bars for p in players)", "at_end: true")), save_in=tmp_path)
    assert coloma.resume(tmp_path / "failed-the-claim.json").over


def test_a_failure_at_one_player_count_only(diggers):
    assert "3 players and 0 moves" in failure(diggers(claim("len(players) != 3")))


@pytest.mark.slow
def test_the_false_one_of_several_conditions_is_shown(diggers):
    told = failure(diggers(claim("[len(players) > 1, 'players[0].ore + players[1].ore < 1']")))
    assert "players[0].ore + players[1].ore < 1\n" in told
    assert "players[1].ore is 0" in told
    assert "len(players) >" not in told


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "where", "cause"),
    [
        ("bars: number", "bars: {type: number, max: 1}", "me.bars: 1", "'bars' 2, past its max"),
        ("me.bars: 1}", "me.bars: 1 // me.ore}", "me.bars: 1", "divides by zero"),
        (
            "      - change: {me.ore: roll}\n",
            "      - change: {me.ore: roll}\n      - if: me.ore == 9\n"
            "        then: [{repeat: [{set: {me.bars: 0}}]}]\n",
            "repeat",
            "loop for ever",
        ),
        (
            "result:",
            "  - in_turn: players\n    do:\n      - {choose: n, from: range(1 - me.bars)}\nresult:",
            "choose: n",
            "Dead end",
        ),
    ],
)
def test_a_rule_that_fails_in_play(diggers, tmp_path, old, new, where, cause):
    game = diggers("", (old, new))
    told = failure(game, effort=1, save_in=tmp_path)
    assert re.search(rf"{re.escape(str(game))}:{line_of(game, where)}:\d+: .*{cause}", told), told
    with pytest.raises(coloma.RulesError, match=cause):
        coloma.resume(tmp_path / "failed-diggers.json")


@pytest.mark.slow
def test_a_dead_end_is_told_with_the_reason_against_each_move(diggers):
    tired = "      - require: me.ore < 6\n        because: Too heavy.\n      - chance: roll"
    told = failure(diggers("", ("              rest: {}\n", ""), ("      - chance: roll", tired)))
    assert "'Dig' is not allowed. Too heavy." in told
    assert "'Smelt' is not allowed. Not enough ore." in told


@pytest.mark.slow
def test_the_roll_that_a_rule_fails_on_is_told(diggers):
    told = failure(diggers("", ("{me.ore: roll}", "{me.ore: 6 // (6 - roll)}")))
    assert "1  Ann: Dig. Chance gives 6.\nThe rule fails during this last move." in told


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "moves"),
    [
        ("score: me.bars", "score: 1 // me.bars", "12 moves"),
        ("because: Not enough ore.", "because: Only {1 // me.ore}.", "0 moves"),
        ("- menu:", "- ask: '{1 // (me.ore - 6)}?'\n            menu:", "2 moves"),
        ("result:", "display: {ore: {lines: ['{1 // (me.ore - 6)}']}}\nresult:", "2 moves"),
    ],
)
def test_an_error_in_the_result_or_in_what_a_player_is_shown(diggers, old, new, moves):
    game = diggers("", (old, new))
    told = failure(game)
    assert re.search(rf":{line_of(game, '1 //')}:\d+: This divides by zero", told)
    assert f"2 players and {moves}." in told


def test_a_score_need_have_no_meaning_before_the_end(diggers):
    last = "  - change: {'players[0].bars': 1}\nresult: {score: 'me.ore // players[0].bars'}"
    assert_rules_hold(diggers("", ("result: {score: me.bars}", last)), effort=0.1)


def test_a_move_that_the_narration_leaves_out_is_told(diggers):
    quiet = "rest: {quietly: true, do: [say: Night falls., change: {me.bars: 1}]}"
    told = failure(diggers(claim("me.bars == before(me.bars)"), ("rest: {}", quiet)))
    assert "me is Ann" in told
    assert "1* Ann: Rest. Night falls." in told


def test_an_error_inside_an_invariant(diggers):
    game = diggers(claim("players[2].ore >= 0 - players[2].bars"))
    told = failure(game)
    assert f"{game}:{line_of(game, 'holds:')}:12: This asks for an item" in told
    assert "'the_claim' cannot be worked out" in told


def test_a_rule_that_fails_in_the_set_up(diggers, tmp_path):
    game = diggers("", ("play:\n", "play:\n  - change: {'players[0].ore': -1}\n"))
    assert "before anyone has moved" in failure(game, save_in=tmp_path)
    with pytest.raises(coloma.RulesError, match="past its min"):
        coloma.resume(tmp_path / "failed-diggers.json")


@pytest.mark.slow
def test_an_endless_game_is_told_up_to_its_first_repeat(diggers, tmp_path):
    game = diggers(
        "", ("  - times: 6\n    do:\n", "  - repeat:\n"), ("dig: {do: [dig]}", "nap: {}")
    )
    told = failure(game, save_in=tmp_path)
    assert "never to end" in told
    assert f"It never leaves the loop at {game}:{line_of(game, 'repeat')}:" in told
    assert "2 moves" in told
    assert "Things stand as they did at the start" in told
    assert len(coloma.resume(tmp_path / "failed-diggers.json").story()) == 2


@pytest.mark.slow
def test_a_game_that_players_could_stall_is_not_endless(diggers):
    game = diggers(
        "testing: {prefer: {rest: 1000}}",
        ("  - times: 6\n    do:\n", "  - while: not any(p.bars for p in players)\n    repeat:\n"),
    )
    assert "Each ended" in assert_rules_hold(game, effort=0.05)


def test_a_save_never_replaces_a_file(diggers, write, tmp_path):
    mine = write("failed-the-claim.json", "mine")
    told = failure(diggers(claim("len(players) != 3")), save_in=tmp_path)
    assert mine.read_text() == "mine"
    assert "failed-the-claim-2.json" in told
    assert coloma.resume(tmp_path / "failed-the-claim-2.json").players == 3


def test_the_story_is_told_even_if_it_cannot_be_saved(diggers, write):
    told = failure(diggers(claim("len(players) != 3")), save_in=write("file", "") / "inside")
    assert "does not hold" in told
    assert "could not be saved" in told
