"""A variant's book never states a value that the variant has changed."""

import re

import pytest
from rulebook_support import origin, prose, small_book, written

from coloma.rulebook.book import write_book
from coloma.rulebook.outdated import withhold_outdated

FAIR = """
invariants:
  prize: {says: Nobody has more than seven points., holds: all(p.points <= prize.points for p in players)}
  seats: {says: There are never seven players., holds: len(players) < 9}
reactions:
  cheer:
    after: score
    source: ruling
    reason: Only a full 7 is cheered. The text is silent.
    does: [{if: count == prize.points, then: [say: Hooray]}]
examples:
  prop: {name: A card is kept, does: [{let: {card: deuce}}], expect: {deuce.name: Deuce}}
  own: {name: The Deuce scores, does: [run: deuce.does], expect: {me.points: 1}}
"""  # noqa: E501


def pages(book):
    return {name: text for name, text in book.files.items() if name.endswith(".md")}


def test_a_sentence_with_the_old_number_is_withheld_and_others_stay(tmp_path):
    book = pages(small_book(tmp_path, FAIR, "prize: {points: 8}"))
    everything = "".join(book.values())
    assert "Only a full 7" not in everything
    assert "more than seven" not in everything
    assert "The text is silent." in book["rulings.md"]
    assert "never seven players" in book["always-true.md"]
    assert "Cheer" not in book["differences.md"]


@pytest.mark.slow
def test_an_example_outlives_its_prop_but_not_its_subject(tmp_path):
    book = small_book(tmp_path, FAIR, "cards: {deuce: remove}")
    told = prose(book.files["examples-game.md"])
    assert "A card is kept" in told
    assert "Deuce" not in told
    assert [fault.cause for fault in book.left_out] == [
        "The example 'own' needs 'deuce', which the variant removes."
    ]


@pytest.mark.slow
def test_carson_city_with_two_rounds_tells_of_no_later_one(tmp_path):
    variant = written(tmp_path, "variant: Short\nsetup: {rounds: 2}", "short.yaml")
    book = pages(write_book(origin("carson-city", variant)))
    del book["differences.md"]
    later = re.compile(r"[^.]*(\bround [34]\b|\b(4|four) rounds|\b4, 5 and 5)[^.]*", re.IGNORECASE)
    told = {name: prose(text) for name, text in book.items() if not name.startswith("examples")}
    assert [found[0] for text in told.values() for found in later.finditer(text)] == []
    assert "# Player aid for Carson City: Short" in book["aid.md"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "change", "old"),
    [
        ("carson-city", "cash: {per_vp_handed_in: 7}", "full $10"),
        ("coloma", "neutral_gunmen: {count: 2}", "three neutral Gunmen"),
    ],
)
def test_a_shipped_games_reasons_and_examples_lose_the_old_value(tmp_path, game, change, old):
    variant = written(tmp_path, f"variant: V\n{change}", "v.yaml")
    base, varied = (origin(game, *more).read(["examples"]) for more in ([], [variant]))
    assert old in str(varied.document.plain())
    withhold_outdated(base, varied)
    assert old not in str(varied.document.plain())
