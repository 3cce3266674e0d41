"""Copies, pieces, and what state starts with."""

import pytest

import coloma
from coloma.authoring.lints import lints
from coloma.engine import rules_of
from coloma.language.copies import how_many

GAME = """
game: g
source: stand-in
players: {min: 2, max: 4, names: [Ann, Bo, Cy, Di]}
tables: {cards: {columns: {qty: number}}}
cards: {fox: {qty: 4}, owl: {qty: 1}}
state: {game: {turn: number}}
play: [{in_turn: players, do: [{menu: {a: {}, b: {}}}]}]
result: {score: 0}
"""
KNIGHTS = """
game: knights
source: stand-in
players: {min: 2, max: 4, names: [Ann, Bo, Cy, Di]}
tables: {units: {copies: 8, pieces: figures}}
units: {knight: {}}
state:
  players: {army: {type: list of figures, start: "[knight] * 2"}}
  figures: {damage: number}
play:
  - as: players[0]
    do:
      - choose: u
        from: me.army
      - change: {u.damage: 1}
      - say: "{[x.damage for x in me.army]} and Bo: {[x.damage for x in players[1].army]}"
result: {score: 0}
"""


def game(changes):
    return coloma.loads(GAME, [f"variant: V\n{changes}"])


def starting(type_, start, more=""):
    return game(f'state: {{game: {{x: {{type: {type_}, start: "{start}"}}}}}}\n{more}')


@pytest.mark.parametrize(
    ("type_", "start", "value"),
    [
        ("list of cards", "[c for c in cards for i in range(c.qty)]", ["fox"] * 4 + ["owl"]),
        ("list of numbers", "d6[1:3]", [2, 3]),
        ("number", "sum(d6)", 21),
        ("number", "max(c.qty for c in cards if c != owl)", 4),
        ("list of cards", "ranked(cards, [-c.qty for c in cards])", ["owl", "fox"]),
        ("one of cards", "first(c for c in cards if c.qty < 2)", "owl"),
        ("flag", "any(n > 5 for n in d6) and not all(c.qty > 1 for c in cards)", True),
    ],
)
def test_start_takes_any_expression_that_reads_no_state(type_, start, value):
    assert starting(type_, start).new().evaluate("x") == value


@pytest.mark.parametrize(
    "search", ["region(a1, beside)", "path(a1, c2, beside)", "regions([c2, a1], beside)[0]"]
)
def test_a_search_in_start_gives_what_it_gives_in_play(search):
    state = starting("list of land", search, "tables: {land: {grid: {width: 3, height: 2}}}").new()
    assert state.evaluate("x") == state.evaluate(search) != []


@pytest.mark.parametrize(
    ("start", "fault"),
    [
        ("turn + 1", "must be a fixed value"),
        ("len(players)", "must be a fixed value"),
        ("d6[:2][3]", "an item that the list does not have"),
        ("sum(d6) // (sum(d6) - 21)", "divides by zero"),
        ("min(d6[:0])", "of an empty list"),
        ("sum(a for a in range(999) for b in range(999))", "the rules exceed"),
    ],
)
def test_a_start_that_cannot_be_worked_out_is_refused(start, fault):
    with pytest.raises(coloma.RulesError, match=fault):
        starting("number", start)


def test_each_owner_can_start_with_its_own_value():
    state = game(
        "state: {players: {coins: {type: number, start: 3 + me.seat}},"
        " cards: {left: {type: number, start: this.qty}}}"
    ).new(3)
    assert state.evaluate("[p.coins for p in players] + [c.left for c in cards]") == [3, 4, 5, 4, 1]


@pytest.mark.parametrize(
    ("table", "counts"),
    [
        ("{copies: qty}", [4, 1]),
        ("{copies: 3}", [3, 3]),
        ("{copies: amount}", [1, 1]),
        ("{copies: n, columns: {n: {type: number formula, default: this.qty + 1}}}", [5, 2]),
    ],
)
def test_copies_build_the_deck_and_are_counted(table, counts):
    loaded = starting("list of cards", "copies(cards)", f"tables: {{cards: {table}}}")
    assert loaded.new().evaluate("[count(x, card) for card in cards]") == counts
    assert list(how_many(rules_of(loaded).words, "cards")) == counts


@pytest.mark.parametrize(
    ("changes", "counts"),
    [
        ("about: Only a column's name tells.", (4, 1)),
        ("state: {game: {deck: {type: list of cards, start: [owl, owl]}}}", (1, 2)),
        ("state: {players: {hand: {type: list of cards, start: [fox, fox]}}}", (8, 1)),
        ("state: {game: {bank: {type: amounts of cards, start: 7}}}", (7, 7)),
        (
            "tables: {cards: {copies: n,"
            " columns: {n: {type: number formula, default: this.qty * len(players)}}}}",
            (16, 4),
        ),
    ],
)
def test_the_box_holds_enough_for_the_most_players(changes, counts):
    assert how_many(rules_of(game(changes)).words, "cards") == counts


def test_a_deck_that_leaves_its_copies_out_gets_a_warning():
    rules = rules_of(starting("list of cards", "cards", "tables: {cards: {copies: qty}}"))
    [warning] = lints(rules, [])
    assert "write 'copies(cards)'" in warning.cause


def test_a_misspelt_column_of_copies_gets_a_warning():
    [warning] = lints(rules_of(game("tables: {cards: {copies: qtty}}")), [])
    assert warning.cause == "No row gives 'qtty', so each has 1. Did you mean 'qty'?"


def test_one_of_two_knights_is_damaged():
    state = coloma.loads(KNIGHTS).new(2)
    assert [str(action) for action in state.legal_actions()] == ["Knight 1", "Knight 2"]
    state.apply(state.legal_actions()[1])
    assert state.story()[-1] == "0 and 1 and Bo: 0 and 0"


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ("tables: {units: {copies: 7}}", "more copies of 'knight' than the 7 there are, with 4"),
        ("tables: {units: {pieces: units}}", "need a table of their own"),
        ("tables: {units: {copies: n}}\nunits: {knight: {n: -1}}", "from 0 to 10,000 copies"),
        ("tables: {units: {copies: n}}\nunits: {knight: {n: 99999}}", "more than 10,000 pieces"),
        ("tables: {units: {copies: n, columns: {n: {type: text, default: x}}}}", "be a number"),
        (
            "tables: {other: {}}\nother: {x: {}}\nresult: {score: len(copies(other))}",
            "does not say",
        ),
    ],
)
def test_a_fault_with_copies_is_named(changes, fault):
    with pytest.raises(coloma.RulesError, match=fault):
        coloma.loads(KNIGHTS, [f"variant: V\n{changes}"])


def test_a_game_keeps_its_own_names():
    state = game("""
tables:
  cards:
    columns:
      copies: {type: text, default: many}
      quantity: {type: flag, default: true}
      copy_of: {type: number, default: 9}
cards: {pick: {qty: 0}}
definitions: {copies: {takes: {n: number}, is: n * 2}}
verbs:
  pay: {takes: {n: number}, does: [{change: {turn: n}}]}
  gain: {takes: {n: number, pick: one of cards}, does: [{pay: n * pick.number}]}
play: [{pick: pick, gain: 2}]
""").new()
    values = ["turn", "copies(4)", "pick.copies", "pick.quantity", "pick.copy_of"]
    assert list(map(state.evaluate, values)) == [6, 8, "many", True, 9]


def test_a_variants_definition_does_not_take_a_call_that_it_does_not_fit():
    own = "tables: {cards: {copies: qty}}\ndefinitions: {copies: {is: 2}}"
    assert starting("number", "len(copies(cards)) + copies", own).new().evaluate("x") == 7
