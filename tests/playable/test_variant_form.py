"""The form writes into a variant's text, and the page is told what that text does."""

from functools import cache

import pytest

from coloma.document.errors import RulesError
from coloma.loading.origin import text_origin
from coloma.playable.drafting import Drafting
from coloma.table.messages import RefusedError

GAME = """
game: shop
source: stand-in
players: {min: 2, max: 3}
tables:
  goods: {}
  cards:
    columns:
      points: {type: number, default: 1}
      cost: {type: amounts of goods, default: {coins: 2, gems: 1}}
      prizes: {type: list of numbers, default: [3, 2]}
      does: {type: effects, default: []}
goods: {coins: {name: coin}, gems: {name: gem}}
cards:
  ace: {points: 5, cost: {coins: 4}, prizes: [2, 1], does: [score: 7, change: {me.points: 8}]}
  "no": {}
settings: {setup: {rounds: number}}
setup: {rounds: 2}
state: {players: {points: number}}
verbs:
  score: {takes: {count: number}, does: [change: {me.points: count}]}
play:
  - times: setup.rounds
    do: [{in_turn: players, do: [{choose: card, from: cards}, run: card.does]}]
result: {score: me.points}
"""


@cache
def drafting():
    return Drafting(origin := text_origin(GAME), origin.read())


def box(row, label):
    return [(n.row, n.label) for n in drafting().numbers].index((row, label))


def test_each_number_of_a_card_has_a_box():
    boxes = [(b["label"], b["value"]) for b in drafting().form()["boxes"] if b["row"] == "Ace"]
    assert boxes == [
        *[("Points", 5), ("Cost: coins", 4), ("Cost: gems", 0)],
        *[("Prizes: no. 1", 2), ("Prizes: no. 2", 1), ("Does: score", 7)],
        ("Does: change points", 8),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "variant: V",
        "{variant: V}  # Mine.",
        "# Mine.\nvariant: V\nabout: >\n  Words.\ncards: {}\n...\n",
        "variant: V\ncards:\n    # Mine.\n    ace: {name: Ace, prizes: [2, 1]}\n",
        "variant: V\ncards:\n  ace:\n    does:\n    - score: 7  # Mine.\n"
        "    - change: {me.points: 8}\n",
    ],
)
def test_a_box_changes_its_own_number_and_nothing_else(text):
    values, comments = [number.value for number in drafting().numbers], text.count("# Mine.")
    for place in [*reversed(range(len(values))), 0, 3]:
        values[place] += 10
        text = drafting().with_number(text, place, values[place])
        report = drafting().report(text)
        assert report["sound"] and report["sound"]["values"] == values, (text, report)
    assert text.count("# Mine.") == comments


def test_what_changed_is_told_in_words():
    text = drafting().with_number(drafting().form()["blank"], box("Ace", "Points"), 9)
    assert text == "variant: My variant\ngame: shop\ncards:\n  ace:\n    points: 9\n"
    assert drafting().report(text)["sound"]["changes"] == ["Ace (cards), points: 5 → 9"]


def test_a_box_is_shut_once_its_place_means_something_else():
    text = "variant: V\ncards: {ace: {does: {before 1: {score: 1}}}, 'no': remove}"
    values = drafting().report(text)["sound"]["values"]
    assert values[box("Ace", "Does: score")] is values[box("No", "Points")] is None
    assert values[box("Ace", "Points")] == 5
    with pytest.raises(RefusedError, match="No"):
        drafting().with_number(text, box("No", "Points"), 2)


def test_faults_and_warnings_have_their_lines():
    report = drafting().report("variant: V\ncards:\n  ace:\n    pionts: 3\n")
    [fault] = report["faults"]
    assert (fault["line"], fault["column"], report["sound"]) == (4, 5, None)
    assert "points" in fault["text"]
    report = drafting().report("variant: V\n\nsetup: {rounds: 1.000}\n")
    assert report["sound"] and [warning["line"] for warning in report["faults"]] == [3]
    with pytest.raises(RulesError, match=r"variant\.yaml:\d"):
        drafting().with_number("variant: [V", 0, 1)
