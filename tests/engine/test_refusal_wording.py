"""A `where` with no `because` is put into words, whatever form its condition has."""

import pytest
from support import written

RULES = """
game: quantifiers
source: stand-in
players: {min: 2, max: 2}
state:
  game:
    rolls: {type: list of numbers, start: %s}
play:
  - as: players[0]
    do:
      - menu: {boast: {where: "%s"}, wait: {}, leave: {}}
result: {score: 0}
"""


@pytest.mark.parametrize(
    ("rolls", "where", "words"),
    [
        ([0], "any(rolls)", "only if one of the rolls holds."),
        ([1], "not any(rolls)", "only if none of the rolls holds."),
        ([0], "all(rolls)", "only if each of the rolls holds."),
        ([1], "not all(rolls)", "only if not every one of the rolls holds."),
        ([1], "any(a < b for a in rolls for b in rolls)", "is less than"),
    ],
)
def test_any_and_all_of_more_than_one_plain_loop(rolls, where, words, tmp_path):
    [refusal] = written(tmp_path, RULES % (rolls, where)).new().refusals()
    assert words in refusal.because
