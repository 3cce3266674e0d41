"""How an example's events and position read."""

import pytest
from rulebook_support import origin

from coloma.document.nodes import located
from coloma.engine import Said
from coloma.language.types import FLAG, NUMBER, PLAYER, TEXT, list_of, row_of
from coloma.proof.example_moves import Offered, Refused
from coloma.proof.examples import Chose, Fact
from coloma.rulebook.facts import Facts
from coloma.rulebook.narration import Narrator

NARRATOR = Narrator(["Red", "Player 2"], ["Row 4", "Wages"])
RULES = origin("carson-city").read(["rulebook"])
FACTS = Facts(RULES, RULES.document["rulebook"].section("phrases"))


@pytest.mark.parametrize(
    ("events", "story"),
    [
        ([Chose(0, "Gain 3 roads"), Said("Red gains 3 roads")], "Red gains 3 roads."),
        (
            [Chose(1, "Open the box: gain $2"), Said("Player 2 gains $2")],
            "Player 2 chooses to open the box, and gains $2.",
        ),
        ([Chose(0, "End your turn")], "Red chooses to end their turn."),
        ([Chose(0, "Row 4"), Chose(0, "Heads")], "Red chooses “Row 4”. Red chooses “Heads”."),
        ([Said("Red gains $4")] * 2, "Red gains $4, twice."),
        (
            [Offered(0, ("Put it on A1", "Put it on A2", "Put it on B1"))],
            "Red may put it on A1, A2 or B1.",
        ),
        (
            [Offered(0, ("Wages: gain $4", "Claim a parcel"))],
            "Red may choose “Wages: gain $4” or “Claim a parcel”.",
        ),
        (
            [Refused("Go to A1", "Too far."), Refused("Go to A2", "Too far.")],
            "It is not allowed to go to A1 or A2: “Too far.”",
        ),
        ([Said("Red: what a day!")], "Red: what a day!"),
        ([Offered(0, ("'Yes' or 'No'",))], "Red may only choose “'Yes' or 'No'”."),
    ],
)
def test_events_become_a_paragraph(events, story):
    assert " ".join(NARRATOR.told(events, "Red", "")) == story


def test_a_refused_task():
    told = NARRATOR.told([Refused(None, "You have none.")], "Red", "sell your mule")
    assert told == ["Red tries to sell their mule, but may not: “You have none.”"]


def rows(table, *ids):
    positions = RULES.words.tables[table].positions
    return tuple(positions[key] for key in ids), list_of(row_of(table))


@pytest.mark.parametrize(
    ("facts", "story"),
    [
        (
            {
                "me.money": (3, NUMBER),
                "me.unbuilt": rows("buildings", "bank"),
                "me.roads": (1, NUMBER),
            },
            "Red has $3 and 1 road, and has kept the Bank.",
        ),
        ({"me.money": (3, NUMBER), "Blue.money": (3, NUMBER)}, "Red and Blue each have $3."),
        (
            {
                "a1.owner": (0, PLAYER),
                "a2.owner": (0, PLAYER),
                "me.parcels": rows("parcels", "a1", "a2"),
            },
            "Red owns A1 and A2.",
        ),
        (
            {"wages.cowboys": ((0, 1, 0), list_of(PLAYER))},
            "Red has 2 cowboys on Wages. Blue has a cowboy on Wages.",
        ),
        (
            dict.fromkeys(["a1.building", "a2.building"], (None, row_of("buildings"))),
            "No building is on A1 or A2.",
        ),
    ],
)
def test_a_position_becomes_a_paragraph(facts, story):
    assert " ".join(FACTS.told([Fact(key, *fact) for key, fact in facts.items()], "Red")) == story


@pytest.mark.parametrize(
    ("value", "story"),
    [("Salt and Pepper", "Salt and Pepper is in play."), ("none", "None is in play.")],
)
def test_a_name_is_not_taken_for_a_list_or_for_nothing(value, story):
    phrases = located({"card": ["{value} is in play", "Nothing is in play"]}, RULES.document.at)
    assert Facts(RULES, phrases.entries).told([Fact("card", value, TEXT)], "Red") == [story]


def test_values_without_phrases_share_their_subject():
    facts = [Fact("me.roads", 1, NUMBER), Fact("me.revolvers", 2, NUMBER)]
    facts.append(Fact("me.has_white_cowboy", False, FLAG))
    assert Facts(RULES, {}).told(facts, "Red") == [
        "Red has 1 road and 2 revolvers, and does not have white cowboy."
    ]
