"""`testing.warnings`: a game warns of rows in its own tables."""

import pytest

from tests.authoring.authoring_support import GAME, run, write

WARNING = """\
testing:
  warnings:
    no_prize:
      for_each: card
      in: cards
      where: not card.prizes
      says: The {card} wins nothing.
"""


def test_a_row_is_warned_of_where_it_was_written():
    write("fair.yaml", GAME + WARNING)
    write("v.yaml", "variant: V\ncards:\n  boat: {prizes: []}\n")
    ran = run("coloma check fair.yaml --variant v.yaml")
    axe = GAME.splitlines().index("  axe:") + 1
    assert (ran.status, ran.err.count("Warning:")) == (0, 2)
    assert f"fair.yaml:{axe}:3: Warning: The Axe wins nothing." in ran.err
    assert "v.yaml:3:10: Warning: The Boat wins nothing." in ran.err


def test_a_variant_that_mends_the_row_is_not_warned():
    write("fair.yaml", GAME + WARNING)
    write("v.yaml", "variant: V\ncards:\n  axe: {prizes: [1]}\n")
    assert run("coloma check fair.yaml --variant v.yaml").err == ""


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("in: cards", "in: players", "A warning is about rows"),
        ("card.prizes", "card.prises", "prizes"),
        ("not card.prizes", "card.prizes[0]", "fair.yaml:"),
        ("      says: The {card} wins nothing.\n", "", "says"),
    ],
)
def test_a_faulty_warning_is_a_fault(old, new, fault):
    ran = run(f"coloma check {write('fair.yaml', GAME + WARNING.replace(old, new))}")
    assert (ran.status, fault in ran.err) == (1, True), ran.err
