import pytest

from coloma.engine.game import Game
from coloma.loading.origin import load_rules
from coloma.proof.game_under_test import GameUnderTest
from coloma.proof.mutants import mutants_of
from coloma.proof.mutation import selected
from coloma.proof.mutation_report import chosen, mutation_report
from coloma.proof.report import passes
from coloma.proof.workers import Workers

LOOSE = """
examples:
  smelting:
    name: Ten ore make a bar
    position: {me.ore: 12}
    does: [smelt]
    expect: {me.ore: 2, me.bars: 1}
"""
EDGE = "me.ore >= prices.bar -> >"


def mutate(game, *only):
    tested = GameUnderTest(Game(load_rules(game, annexes=["examples"])))
    lines = list(mutation_report(tested, chosen(tested, only, None, 0), 0, 1, Workers(), None))
    return passes(lines, strict=False), "\n".join(line.text for line in lines)


def test_every_number_comparison_and_effect_is_changed_once(diggers):
    assert [f"{m.rule}: {m.change}" for m in mutants_of(load_rules(diggers()))] == [
        "players: min 2 -> 3",
        "players: max 3 -> 4",
        "prices: bar 10 -> 11",
        "verbs.dig: drop change me.ore",
        "verbs.smelt: drop require me.ore >= prices.bar",
        f"verbs.smelt: {EDGE}",
        "verbs.smelt: drop change me.ore",
        "verbs.smelt: drop change me.bars",
        "verbs.smelt: change me.bars 1 -> 2",
        "play: times 6 -> 7",
        "play: drop dig",
        "play: drop smelt",
    ]


def test_a_mutant_differs_in_one_place_and_leaves_the_original_alone(diggers):
    rules = load_rules(diggers())
    original, expected = rules.document.plain(), rules.document.plain()
    [mutant] = [m for m in mutants_of(rules) if m.change == EDGE]
    expected["verbs"]["smelt"]["does"][0]["require"] = "me.ore > prices.bar"
    assert mutant.applied_to(rules.document).plain() == expected
    assert rules.document.plain() == original


def test_loops_and_quoted_text_are_not_comparisons(diggers):
    score = """{score: "len(p for p in players if p not in [me] and p.name != 'R 2 in')"}"""
    mutants = mutants_of(load_rules(diggers("", ("{score: me.bars}", score))))
    changes = [m.change for m in mutants if m.rule == "result"]
    assert changes == ["p not in [me] -> in", "p.name != 'R -> =="]


def test_a_mutant_carries_the_mark_written_nearest(diggers):
    game = diggers(
        "",
        ("  smelt:\n", "  smelt:\n    sources: {does.2.change: stand-in}\n"),
        ("Not enough ore.", "Not enough ore.\n        source: ruling\n        reason: Unsaid."),
    )
    mutants = mutants_of(load_rules(game))
    assert [m.mark for m in selected(mutants, ["verbs"])] == [
        "rulebook",
        *["ruling"] * 2,
        *["stand-in"] * 3,
    ]
    assert len(selected(mutants, ["ruling", "diggers.yaml"])) == 2
    assert not selected(mutants, ["ruling", "verbs.dig"])


@pytest.mark.slow
def test_what_no_test_notices_is_listed(diggers):
    passed, told = mutate(diggers(LOOSE), "verbs.smelt")
    assert not passed
    assert f"diggers.yaml:20:9: Not noticed: verbs.smelt: {EDGE} [rulebook]" in told
    # Without the requirement, a test game takes the ore below nothing.
    assert "5 changes; 3 caught by an example, 1 caught by a test game, 1 not noticed" in told


def test_an_example_at_the_edge_catches_it(diggers):
    exact = LOOSE.replace("me.ore: 12", "me.ore: 10").replace("me.ore: 2", "me.ore: 0")
    assert mutate(diggers(exact), "verbs.smelt")[0]


@pytest.mark.slow
@pytest.mark.parametrize("moved", ["", "# A new line.\n"])
def test_a_survivor_may_be_listed_with_its_reason(diggers, moved):
    listed = f"testing: {{harmless: {{verbs.smelt: {{'{EDGE}': Nobody minds.}}}}}}"
    passed, told = mutate(diggers(LOOSE + listed, ("game:", moved + "game:")), "verbs.smelt")
    assert passed
    assert "Nobody minds." in told


@pytest.mark.parametrize(
    ("change", "cause"), [("bar 9 -> 10", "has no change"), ("bar 10 -> 11", "an example notices")]
)
def test_a_stale_entry_fails(diggers, change, cause):
    listed = f"testing: {{harmless: {{prices: {{{change}: Nobody minds.}}}}}}"
    passed, told = mutate(diggers(LOOSE + listed), "prices")
    assert not passed
    assert "Stale" in told
    assert cause in told


def test_an_invented_value_may_go_unnoticed(diggers):
    passed, told = mutate(diggers("", ("source: rulebook", "source: stand-in")), "prices")
    assert passed
    assert "Not noticed: prices: bar 10 -> 11 [stand-in]" in told


def test_nothing_is_changed_while_the_tests_fail(diggers):
    passed, told = mutate(diggers(LOOSE.replace("me.ore: 2", "me.ore: 3")))
    assert not passed
    assert "no change was tried" in told
    assert "caught" not in told
