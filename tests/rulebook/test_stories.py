"""How an example's log and position read."""

import pytest
from rulebook_support import origin

from coloma.proof.examples import Fact
from coloma.rulebook.facts import Facts
from coloma.rulebook.narration import Narrator

NARRATOR = Narrator(["Red", "Player 2"], ["Row 4", "Wages"])
RULES = origin("carson-city").read(["rulebook"])
FACTS = Facts(RULES, RULES.document["rulebook"].section("phrases"))


@pytest.mark.parametrize(
    ("log", "story"),
    [
        (["Red: Gain 3 roads", "Red gains 3 roads"], "Red gains 3 roads."),
        (
            ["Player 2: Open the box: gain $2", "Player 2 gains $2"],
            "Player 2 chooses to open the box, and gains $2.",
        ),
        (["Red: End your turn"], "Red chooses to end their turn."),
        (["Red: Row 4", "Red: Heads"], "Red chooses “Row 4”. Red chooses “Heads”."),
        (["Red gains $4", "Red gains $4"], "Red gains $4, twice."),
        (
            ["Red may choose 'Put it on A1', 'Put it on A2' or 'Put it on B1'."],
            "Red may put it on A1, A2 or B1.",
        ),
        (
            ["Red may choose 'Wages: gain $4' or 'Claim a parcel'."],
            "Red may choose “Wages: gain $4” or “Claim a parcel”.",
        ),
        (
            ["'Go to A1' is not allowed. Too far.", "'Go to A2' is not allowed. Too far."],
            "It is not allowed to go to A1 or A2: “Too far.”",
        ),
    ],
)
def test_a_log_becomes_a_paragraph(log, story):
    assert " ".join(NARRATOR.told(log, "Red", "")) == story


def test_a_refused_task():
    told = NARRATOR.told(["It is not allowed. You have none."], "Red", "sell your mule")
    assert told == ["Red tries to sell their mule, but may not: “You have none.”"]


@pytest.mark.parametrize(
    ("facts", "story"),
    [
        (
            {"me.money": "3", "me.unbuilt": "Bank", "me.roads": "1"},
            "Red has $3 and 1 road, and has kept the Bank.",
        ),
        ({"me.money": "3", "Blue.money": "3"}, "Red and Blue each have $3."),
        ({"a1.owner": "Red", "a2.owner": "Red", "me.parcels": "A1 and A2"}, "Red owns A1 and A2."),
        (
            {"wages.cowboys": "Red, Blue and Red"},
            "Red has 2 cowboys on Wages. Blue has a cowboy on Wages.",
        ),
        ({"a1.building": "none", "a2.building": "none"}, "No building is on A1 or A2."),
    ],
)
def test_a_position_becomes_a_paragraph(facts, story):
    assert " ".join(FACTS.told([Fact(*fact) for fact in facts.items()], "Red")) == story
