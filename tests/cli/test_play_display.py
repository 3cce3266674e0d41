import random

import pytest
from playing_support import FRAGILE, SECRETS, run, written

import coloma
from coloma.cli.playing.drawing import draw
from coloma.engine import Edge, Picture, Row, pictures, stepper_of
from tests.engine.support import EDITIONS

SHIPPED = [(name, variants) for name, *variants in (edition.split("+") for edition in EDITIONS)]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "variants"), SHIPPED, ids=str)
def test_shipped_panels_depend_only_on_what_the_seat_may_know(name, variants):
    game, chooser = coloma.load(name, variants), random.Random(1)
    state = game.new(game.player_counts[-1 if variants else 0], seed=1)
    while not state.over:
        if chooser.random() < 0.08:
            seat = state.player
            assert (
                pictures(stepper_of(state), seat)
                == pictures(stepper_of(state.sample(seat, seed=1)), seat)
                != []
            )
        state.apply(chooser.choice(state.legal_actions()))
    assert pictures(stepper_of(state), None)


def test_a_grid_is_drawn_with_its_edges(capsys):
    cells = [Row("", (name,)) for name in ("a", "b", "c", "d")]
    edges = {Edge(1, 2, upright=False), Edge(2, 2, upright=True), Edge(3, 1, upright=True)}
    draw(Picture("Map", [], [], cells, 2, edges))
    assert capsys.readouterr().out.splitlines()[1:] == [
        "    A   B",
        "  ·   ·   ║",
        "1   a   b ║",
        "  ════╗   ║",
        "2   c ║ d",
        "  ·   ║   ·",
    ]


@pytest.mark.slow
def test_carson_city_shows_owners_and_roads_within_80_columns():
    told = run("play", "carson-city", "--seed", "2", typed="a1\n").stdout
    drawn = told.rpartition("── Round 1")[2].partition("── Players")[0].splitlines()
    assert drawn[3].split()[:2] == ["1", "Red"]
    assert "╔════════╗" in "".join(drawn)
    assert max(map(len, drawn)) <= 80


def test_a_line_that_is_blank_all_along_a_row_is_left_out(capsys):
    cells = [Row("", texts) for texts in [("", "a"), ("", ""), ("b", "c"), ("", ""), ("", "")]]
    draw(Picture("Map", [], [], [*cells, cells[-1]], 2, set()))
    lines = [line.split() for line in capsys.readouterr().out.splitlines()[2:] if "·" not in line]
    assert lines == [["1", "a"], ["2", "b"], ["c"], ["3"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "typed", "question", "panel"),
    [
        ("carson-city", "", "Which parcel do you take?", "Round 1"),
        ("carson-city", "a1\na2\nmercenary\nclaim\n", "Which parcel do you claim?", "Round 1"),
        ("coloma", "1\n1\n", "Where does your Pioneer go?", "The wheel"),
    ],
)
def test_the_panel_that_is_picked_from_stands_next_to_the_question(game, typed, question, panel):
    told = run("play", game, "--seed", "2", "--seats", "human,random", typed=typed).stdout
    screen = told[: told.index(question)].rpartition("Red> ")[2]
    assert screen.rpartition("\n── ")[2].startswith(panel)


def test_a_long_list_of_choices_is_set_in_columns():
    rules = FRAGILE.replace("[1, 2, 3]", "range(3, 123)").replace("up_to: 3", "up_to: 122")
    rules = rules.replace("2 // (3 - count)", "count")
    told = run("play", written("f.yaml", rules), "--save", "g.json", typed="take 12\n").stdout
    listing = told.partition("Take ...\n")[2].partition("Ann>")[0].splitlines()
    words = " ".join(listing).split()
    assert sorted(zip(words[::2], words[1::2], strict=True)) == sorted(
        (f"{number}.", str(number + 2)) for number in range(1, 121)
    )
    assert len(listing) < 20
    assert max(map(len, listing)) <= 80
    assert "Ann: Take 12\n" in told


def test_a_game_without_panels_shows_its_view():
    state = coloma.load(written("s.yaml", SECRETS)).new(2, seed=1)
    [players] = pictures(stepper_of(state), 1)
    assert players.headings == ["", "Password", "Door", "Points"]
    assert [row.texts for row in players.rows] == [
        ("Ann", "?", "none", "0"),
        ("Bob", "Bassoon", "none", "0"),
    ]


def test_a_folded_panel_waits_to_be_asked_for():
    rules = FRAGILE + "display: {small_print: {folded: true, lines: ['[red]Void[/red]']}}"
    before, after = run("play", written("f.yaml", rules), typed="show sm\n").stdout.split(
        "Ann> ", 1
    )
    assert "You can also show small print." in before
    assert "Void" not in before
    assert "[red]Void[/red]" in after


def test_a_panel_that_fails_does_not_stop_the_game():
    rules = FRAGILE + "display: {odds: {lines: ['{1 // me.points}']}}"
    told = run("play", written("f.yaml", rules), typed="1\n1\n1\n").stdout
    assert "f.yaml:18:" in told
    assert "Ann wins." in told
