import pytest

from coloma.engine import Said
from coloma.language.types import NUMBER
from coloma.loading.origin import load_rules
from coloma.proof import assert_rules_hold
from coloma.proof.example_moves import Offered, Refused
from coloma.proof.examples import Chose, Examples

SMELTING = """
examples:
  ten_make_a_bar:
    name: Ten ore make a bar
    position: {me.ore: 12}
    does: [smelt]
    expect: {me.ore: 2, me.bars: 1}
"""
DEARER = "variant: Dearer\nprices: {bar: 11}\n"


def outcome(diggers, example):
    game = diggers(f"examples:\n  one: {{name: One, {example}}}\n")
    return Examples(load_rules(game, annexes=["examples"])).run("one")


def test_moves_dice_offers_and_refusals(diggers):
    moves = "{offered: [dig, rest]}, {refused: smelt, because: Not enough}, {Ann: dig}, {dice: 5}"
    result = outcome(diggers, f"moves: [{moves}], expect: {{Ann.ore: 5}}")
    assert not result.faults
    assert result.told == [
        Offered(0, ("Dig", "Rest")),
        Refused("Smelt", "Not enough ore."),
        Chose(0, "Dig"),
        Said("Ann digs 5."),
    ]
    assert result.results == [("Ann.ore", 5, NUMBER)]


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        ("does: [dig]", "claims nothing"),
        ("does: [dig], expect: {me.ore: 2}", "'me.ore' should be 2, but is 1."),
        ("does: [dig], expect: [me.ore + me.bars > 2]", "is 1; me.ore is 1; me.bars is 0."),
        ("does: [dig], expect: {me.orr: 2}", "Did you mean 'ore'?"),
        ("does: [digg], expect: {me.ore: 2}", "Did you mean 'dig'?"),
        ("does: [dig], moves: [dice: 7], expect: [over]", "Chance cannot give '7'"),
        ("does: [dig], refused: ore", "should be refused, but they are allowed"),
        ("does: [smelt], refused: Too late", "refused for another reason: Not enough ore."),
        ("does: [smelt], expect: [over]", "cannot be carried out. Not enough ore."),
        ("moves: [smelt], expect: [over]", "'Smelt' is not allowed. Not enough ore."),
        ("moves: [Bo: dig], expect: [over]", "Ann may choose"),
        ("moves: [Di: dig], expect: [over]", "no player 'Di'"),
        ("moves: [offered: [dig]]", "not the moves on offer"),
        ("moves: [{refused: dig, because: x}]", "should be refused, but it is allowed"),
        ("moves: [expect: me.ore == 7]", "not a claim"),
        ("does: [menu: {nap: {}}], moves: [offered: [doze]]", "had no alternative: 'Nap'."),
        ("moves: [expect: []]", "not a claim"),
        ("expect: [me.ore: 7]", "not a claim"),
        ("moves: [{refused: smelt, because: ''}]", "Give part of the reason"),
        ("does: [smelt], refused: ''", "Give part of the reason"),
        ("does: [dig], moves: [dice: {d6: 1}], expect: [over]", "An outcome of chance is"),
        ("expect: {Cy.ore: 0}", "Unknown name 'Cy'"),
        ("as: Cy, expect: [over]", "no player 'Cy' here. Choose from: Ann, Bo."),
        ("players: 4, expect: [over]", "4 cannot play"),
    ],
)
def test_an_example_that_is_untrue_or_faulty(diggers, tmp_path, example, cause):
    [fault] = outcome(diggers, example).faults
    assert cause in fault.cause
    assert fault.at.line == len((tmp_path / "diggers.yaml").read_text().splitlines())


@pytest.mark.slow
def test_a_base_example_that_a_variant_makes_untrue_is_changed(diggers, write):
    told = assert_rules_hold(
        diggers(SMELTING), [write("v.yaml", DEARER)], effort=0.02, strict=False
    )
    assert "0 passed, 1 changed by a variant." in told
    assert "'me.ore' should be 2, but is 1." in told


def test_a_variant_does_not_excuse_an_example_that_never_held(diggers, write):
    game = diggers(SMELTING.replace("me.ore: 2", "me.ore: 7"))
    with pytest.raises(AssertionError, match="1 failed"):
        assert_rules_hold(game, [write("v.yaml", DEARER)], effort=0.02)


@pytest.mark.parametrize("own", [SMELTING, "examples: {ten_make_a_bar: {expect: {me.bars: 2}}}"])
def test_an_example_that_a_variant_wrote_or_touched_fails(diggers, write, own):
    game = diggers("" if own == SMELTING else SMELTING)
    with pytest.raises(AssertionError, match="1 failed"):
        assert_rules_hold(game, [write("v.yaml", DEARER + own)], effort=0.02)


@pytest.mark.parametrize("order", [1, -1])
def test_one_variant_may_change_the_example_of_another(diggers, write, order):
    variants = [write("a.yaml", "variant: Worked" + SMELTING), write("b.yaml", DEARER)][::order]
    assert "1 changed" in assert_rules_hold(diggers(), variants, effort=0.02)


def test_a_faulty_set_up_is_reported_once(diggers):
    again = SMELTING.replace("examples:", "").replace("ten_make_a_bar", "again")
    with pytest.raises(AssertionError, match="and 1 more for the same reason") as raised:
        assert_rules_hold(diggers(SMELTING + again + "testing: {set_up: [digg]}"), effort=0.02)
    assert str(raised.value).count("Unknown verb 'digg'") == 1
