"""The report says how near each invariant came, and what nothing reached."""

import pytest

import coloma
from coloma.proof import assert_rules_hold


def invariant(holds, more=""):
    return f"invariants:\n  claim:\n    holds: {holds}\n    {more}\n"


@pytest.mark.parametrize(
    ("holds", "nearness"),
    [
        # Three bars would take five digs and three smelts, in six turns.
        ("all(p.bars <= 2 for p in players)", "at the edge: 2 <= 2"),
        ("all(p.bars < 6 for p in players)", "3 short of the edge: 2 < 6"),
        ("not any(p.bars > 4 for p in players)", "2 short of the edge: 2 <= 4"),
        ("all(p.bars <= 2 and p.bars != 9 for p in players)", "6 short of the edge: 2 != 9"),
        ("all(p.ore >= 0 for p in players)", "cannot break"),
    ],
)
def test_how_near_an_invariant_came(diggers, holds, nearness):
    assert f"claim  {nearness}" in assert_rules_hold(diggers(invariant(holds)), effort=0.1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("holds", "more"),
    [
        ("all(p.ore > 50 for p in players if p.bars > 2)", ""),
        ("all(p.bars < 3 or p.ore > 50 for p in players)", ""),
        ("not (len(players) > 3 and me.ore)", ""),
        ("len(players) > 3", "across: may"),
    ],
)
def test_an_invariant_whose_case_never_arises_is_no_pass(diggers, holds, more):
    game = diggers(invariant(holds, more))
    assert "claim  never tried" in assert_rules_hold(game, effort=0.02)
    with pytest.raises(AssertionError, match="never tried"):
        assert_rules_hold(game, effort=0.02, strict=True)


@pytest.mark.slow
def test_a_game_played_twice_counts_once(diggers):
    """Two or three players each nap or rest once."""
    game = diggers("", ("times: 6", "times: 1"), ("dig: {do: [dig]}", "nap: {}"))
    assert "Distinct games: 4 with 2 players and 8 with 3 players." in assert_rules_hold(game)


def test_hypothesis_does_not_repeat_games(diggers):
    """Where every turn is a roll, there are 6 ** 12 games or more."""
    game = diggers("", ("rest: {}", "toil: {do: [dig]}"))
    told = assert_rules_hold(game, effort=0.5)
    assert "Distinct games: 50 with 2 players and 50 with 3 players." in told


TOOLS = """
tables:
  metals: {}
  tools: {columns: {price: number, metal: one of metals}}
metals: {iron: {}, steel: {}}
tools:
  pan: {price: 1, metal: iron}
  drill: {price: 99, metal: steel}
"""
BUYING = (
    "rest: {}",
    """rest: {}
              buy:
                choose: tool
                from: tools
                where: me.ore >= tool.price
                do:
                  - if: tool.price > 50
                    then: [dig]""",
)


def test_coverage_lists_rows_and_branches_that_nothing_reached(diggers):
    game = diggers(TOOLS, BUYING)
    lines = game.read_text().splitlines()
    gaps = [line for line in assert_rules_hold(game, effort=0.1).splitlines() if "No ex" in line]
    wanted = {"then: [dig]": "the branch", "steel: {}": "metals.steel", "drill:": "tools.drill"}
    assert len(gaps) == len(wanted)
    for gap, (written, what) in zip(gaps, wanted.items(), strict=True):
        assert written in lines[int(gap.split(":")[1]) - 1]
        assert what in gap


@pytest.mark.slow
def test_an_example_closes_a_gap(diggers):
    example = """
examples:
  drilling:
    name: A drill digs
    position: {me.ore: 99}
    moves: [buy drill, dice: 4]
    expect: {Ann.ore: 103}
"""
    assert "all reached" in assert_rules_hold(diggers(TOOLS + example, BUYING), strict=True)


def test_a_preference_for_no_move_is_pointed_out(diggers):
    told = assert_rules_hold(diggers("testing: {prefer: {dig: 2, dug: 2}}"), effort=0.02)
    assert "was ever 'dug'" in told
    assert "was ever 'dig'" not in told


@pytest.mark.slow
def test_a_preference_changes_what_is_played(diggers):
    def games_until_found(prefer):
        game = diggers(
            f"testing: {{prefer: {prefer}}}\n" + invariant("sum(p.ore for p in players) < 30")
        )
        with pytest.raises(AssertionError) as raised:
            assert_rules_hold(game)
        return int(str(raised.value).split("found after ")[1].split()[0].replace(",", ""))

    assert games_until_found("{dig: 1000}") < games_until_found("{rest: 1000}")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("testing: {prefers: {}}", "Did you mean 'prefer'"),
        ("testing: {prefer: {dig: 0}}", "at least 1"),
        ("testing: {harmless: {play: {x: ' '}}}", "Give the reason"),
        ("examples: {one: {name: One, expects: {}}}", "Did you mean 'expect'"),
        ("invariants: {one: {holds: me.or > 1}}", "Cannot read"),
    ],
)
def test_a_faulty_test_gives_file_line_and_cause(diggers, more, cause):
    game = diggers(more)
    with pytest.raises(coloma.RulesError, match=cause) as raised:
        assert_rules_hold(game)
    assert str(raised.value).startswith(f"{game}:{len(game.read_text().splitlines())}:")


def test_a_formula_that_play_never_uses_is_not_a_gap(diggers):
    more = "tables: {signs: {columns: {shown: number formula}}}\nsigns: {big: {shown: me.ore}}"
    assert "all reached" in assert_rules_hold(diggers(more), effort=0.1)
