import pytest

from coloma.engine import rules_of
from coloma.english.differences import differences
from tests.authoring.authoring_support import run, varied, write


@pytest.mark.parametrize(
    ("change", "lines"),
    [
        ("setup: {coins: 4, source: stand-in}", []),
        ("stalls: {gate: {paths: []}, pies: {paths: [toys, gate]}}", []),
        ("setup: {coins: 5}", ["Setup, coins: 4 → 5"]),
        ("cards: {boat: remove}", ["Boat (cards): removed"]),
        ("cards: {boat: {name: Ship}}", ["Boat (cards), name: Boat → Ship"]),
        ("cards: {boat: {cost: {wood: 1}}}", ["Boat (cards), cost: 3 coins → 3 coins and 1 Wood"]),
        ("cards: {boat: {ability: [{earn: 1}]}}", ["Boat (cards): do nothing → earn 1 coin"]),
        ("cards: {saw: {cost: {wood: 2}}}", ["Saw (cards): added (cost: 2 Wood)"]),
        ("goods: {silk: {}}", ["Silk (goods): added"]),
        (
            "tables: {cards: {columns: {rare: {default: true}}}}",
            ["Boat (cards), rare: no → yes", "Cards (table), columns, rare, default: false → true"],
        ),
        (
            "stalls: {toys: {paths: [gate]}}",
            [
                "Gate (stalls), paths: Pies → Pies and Toys",
                "Toys (stalls), paths: Pies → Gate and Pies",
            ],
        ),
        ("definitions: {wage: {is: 3}}", ["Wage (definition): 2 → 3"]),
        (
            "verbs: {work: {does: {append: {earn: 3}}}}",
            ["Work (verb), step 3: added (earn 3 coins)"],
        ),
        ("play: {at 1: {do: {at work: remove}}}", ["Play, step 1.1: removed (work)"]),
        ("state: {players: {coins: {max: 60}}}", ["Coins (state of players), max: 50 → 60"]),
        ("players: {max: 2}", ["Players, max: 3 → 2"]),
        ("definitions: {purse: {is: me.coins}}", ["Purse (definition): added (your coins)"]),
        ("testing: {set_up: [work]}", []),
    ],
)
def test_a_change_is_put_in_the_games_terms(change, lines):
    assert list(map(str, differences(rules_of(varied()), rules_of(varied(change))))) == lines


def test_a_change_that_the_english_would_hide_is_shown_as_written():
    change = "cards: {axe: {ability: {at say: {say: Hack.}}}}"
    [difference] = differences(rules_of(varied()), rules_of(varied(change)))
    assert "Chop." in difference.before
    assert "Hack." in difference.after


@pytest.mark.slow
def test_the_command():
    write("a.yaml", "variant: A\nevents: {site_4: {reward: [{gain: {bucks: 5}}]}}")
    assert run("coloma diff --variant a.yaml").out.splitlines() == [
        "A: 1 change to Coloma.",
        "Event 4: gain 2 Bucks → gain 5 Bucks",
    ]
    assert run("coloma diff").status == 2
