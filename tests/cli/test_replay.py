import json
from pathlib import Path

import pytest
from playing_support import FRAGILE, SECRETS, run, written

from coloma.engine.saves import checksum


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_finished_game_is_told_as_it_was_played():
    played = run("play", "tic-tac-toe", "--seats", "random,random", "--save", "g.json").stdout
    replayed = run("replay", "g.json").stdout
    assert "Final scores" in replayed
    assert played.startswith(replayed)


def test_an_unfinished_game_ends_with_its_position():
    run("play", "tic-tac-toe", "--seats", "human,human", "--save", "g.json", typed="b1\n")
    result = run("replay", "g.json")
    assert "1 │   │ X │   │" in result.stdout
    assert result.stdout.endswith("The game is not over: O is to move.\n")


@pytest.mark.parametrize(
    ("seat", "known"), [([], []), (["--seat", "0"], ["Aardvark"]), (["--seat", "bob"], ["Bassoon"])]
)
def test_only_the_chosen_seats_secrets_are_shown(seat, known):
    run("play", written("s.yaml", SECRETS), "--seats", "random,random", "--save", "g.json")
    told = run("replay", "g.json", *seat).stdout
    assert [secret for secret in ("Aardvark", "Bassoon") if secret in told] == known


def test_a_seat_that_was_empty_is_a_wrong_call():
    run("play", written("s.yaml", SECRETS), "--seats", "random,random", "--save", "g.json")
    result = run("replay", "g.json", "--seat", "Cy")
    assert result.exit_code == 2
    assert "0 or Ann, 1 or Bob." in result.stderr


def test_a_last_move_that_fails_is_told_and_then_its_fault():
    run("play", written("f.yaml", FRAGILE), "--save", "g.json", typed="take 1\n")
    saved = json.loads(Path("g.json").read_text())
    saved["moves"].append({"seat": 0, "move": saved["moves"][0]["move"].replace("1", "3")})
    written("g.json", json.dumps(saved | {"checksum": checksum(saved)}))
    result = run("replay", "g.json")
    assert "Ann: Take 1\n  Ann: Take 3\n" in result.stdout
    assert "This divides by zero." in str(result.exception)
    assert "Ann wins." in run("play", "g.json", typed="1\n1\n").stdout


def test_a_damaged_save_is_refused_with_its_cause():
    result = run("replay", written("g.json", '{"format": 1, "moves": ['))
    assert "cut short" in str(result.exception)
