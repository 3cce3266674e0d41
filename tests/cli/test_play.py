import json
from pathlib import Path

import pytest
from playing_support import FRAGILE, SECRETS, moves_in, run, written

import coloma

TWO_PEOPLE = ("play", "tic-tac-toe", "--seats", "human,human")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marks(path):
    return [move.split()[-1] for move in moves_in(path)]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["coloma", "carson-city", "tic-tac-toe", "kuhn-poker"])
def test_bots_play_a_narrated_game_to_a_score_table(game):
    result = run("play", game, "--seats", "random,random", "--seed", "1", "--save", "g.json")
    state = coloma.resume("g.json")
    story, _, table = result.stdout.partition("Final scores")
    assert result.exit_code == 0
    assert state.over
    assert "\n".join(state.story()) in "\n".join(line.strip() for line in story.splitlines())
    scores = [int(row.split()[-1]) for row in table.splitlines()[2:4]]
    assert scores == sorted(state.scores, reverse=True)


def test_the_same_seed_and_seats_give_the_same_game():
    first, again, other = (
        run("play", "tic-tac-toe", "--seats", "random,random", "--seed", seed).stdout.split("\n", 1)
        for seed in ("1", "1", "2")
    )
    assert first == again
    assert first[1] != other[1]
    assert not list(Path().iterdir())


def test_people_answer_with_numbers_or_words():
    result = run(*TWO_PEOPLE, typed="1\r\nA2\n mark  b1 \nB2\n1.\n")
    assert "X: Mark C1" in result.stdout
    assert "X wins." in result.stdout


@pytest.mark.parametrize(
    "slip",
    ["", "0", "10", "-1", "1.5", "1 2", "²", "٣", "x", "a", "9" * 5000, "\x00", "\x1b[A", "[/b]"],
    ids=lambda slip: ascii(slip[:5]),
)
def test_a_mistyped_answer_asks_again(slip):
    result = run(*TWO_PEOPLE, "--save", "g.json", typed=f"{slip}\n".encode() + b"b2\xff\nc3\n")
    assert result.stdout.count("Type a number from 1 to 9") == 2
    assert "\x1b" not in result.stdout
    assert marks("g.json") == ["c3"]


def test_words_that_fit_several_choices_list_them():
    result = run(*TWO_PEOPLE, "--save", "g.json", typed="mark\n")
    assert "9 choices have those words" in result.stdout
    assert marks("g.json") == []


def test_undo_takes_back_the_bots_answer_and_the_bot_repeats_it():
    run("play", "tic-tac-toe", "--seed", "4", "--save", "plain.json", typed="b2\n")
    typed = "undo\na1\nundo\nb2\n"
    result = run("play", "tic-tac-toe", "--seed", "4", "--save", "undone.json", typed=typed)
    assert "There is no move to take back." in result.stdout
    assert len(marks("plain.json")) == 2
    assert marks("undone.json") == marks("plain.json")


@pytest.mark.slow
def test_a_resumed_game_goes_on_as_it_would_have():
    start = "play", "--seats", "human,random,random", "--seed", "5"
    run(*start, "--save", "a.json", typed="1\n" * 12)
    run(*start, "--save", "b.json", typed="1\n" * 5 + "quit\n")
    assert moves_in("a.json") != moves_in("b.json")
    assert run("play", "--resume", "b.json", typed="1\n" * 7).exit_code == 0
    assert Path("a.json").read_text() == Path("b.json").read_text()


def test_undo_reaches_back_before_the_resume():
    run(*TWO_PEOPLE, "--save", "g.json", typed="a1\nb2\n")
    run("play", "g.json", typed="undo\nc3\n")
    assert marks("g.json") == ["a1", "c3"]


def test_the_automatic_name_is_a_new_one():
    written("tic-tac-toe-1.json", "")
    result = run(*TWO_PEOPLE, typed="a1\n")
    assert "coloma play --resume tic-tac-toe-2.json" in result.stdout
    assert Path("tic-tac-toe-1.json").read_text() == ""
    assert marks("tic-tac-toe-2.json") == ["a1"]


@pytest.mark.slow
def test_a_file_that_holds_something_else_is_never_replaced():
    written("notes.txt", "precious")
    run(*TWO_PEOPLE, "--seed", "1", "--save", "other.json", typed="a1\n")
    run(*TWO_PEOPLE, "--seed", "2", "--save", "this.json", typed="b2\n")
    for name in ("notes.txt", "other.json"):
        before = Path(name).read_text()
        assert run(*TWO_PEOPLE, "--seed", "2", "--save", name).exit_code == 2
        assert run("play", "this.json", "--save", name).exit_code == 2
        assert "Not saved." in run("play", "this.json", typed=f"save {name}\n").stdout
        assert Path(name).read_text() == before


def test_repeating_a_command_goes_on_with_its_game():
    run(*TWO_PEOPLE, "--save", "g.json", typed="a1\n")
    run(*TWO_PEOPLE, "--save", "g.json", typed="b2\n")
    assert marks("g.json") == ["a1", "b2"]
    bots = ("play", "tic-tac-toe", "--seats", "random,random", "--seed", "1", "--save", "b.json")
    assert run(*bots).stdout == run(*bots).stdout


def test_a_copy_saved_by_name_stays_as_it_was():
    run(*TWO_PEOPLE, typed="a1\nsave 'my copy.json'\nb2\n")
    assert marks("my copy.json") == ["a1"]
    assert marks("tic-tac-toe-1.json") == ["a1", "b2"]


def test_a_path_that_cannot_be_written_is_refused_and_play_goes_on():
    assert run(*TWO_PEOPLE, "--save", "nowhere/g.json").exit_code == 2
    result = run(*TWO_PEOPLE, typed="save nowhere/g.json\nsave .\nsave a\x00b\na1\nsave g.json\n")
    assert result.stdout.count("Not saved.") == 3
    assert [path.name for path in Path().iterdir()] == ["g.json"]


def test_a_rule_that_fails_leaves_the_game_saved_before_that_move():
    result = run("play", written("f.yaml", FRAGILE), typed="take 1\ntake 3\n")
    assert str(result.exception).startswith("f.yaml:16:")
    assert "A rule failed after Ann chose the move 'Take 3'" in result.stdout
    assert "Ann wins." in run("play", "fragile-1.json", typed="1\n1\n").stdout
    assert coloma.resume("fragile-1.json").scores == [3]


@pytest.mark.parametrize("asking", ["why", "why take 2", "take 2"])
def test_a_forbidden_move_is_explained_in_the_rules_words(asking):
    result = run("play", written("f.yaml", FRAGILE), typed=f"{asking}\n")
    assert "Take 2\n    Not allowed: Two is unlucky.\n    f.yaml:14\n" in result.stdout
    assert moves_in("fragile-1.json") == []


@pytest.mark.slow
def test_a_person_is_never_told_a_bots_secrets():
    typed = "show all\nstory\nscore\nwhy\n1\n1\n"
    told = run("play", written("s.yaml", SECRETS), typed=typed).stdout
    assert "Ann's password is Aardvark." in told
    assert "Bob chooses in secret." in told
    assert "Cy wins." in told
    assert not any(secret in told for secret in ("Bassoon", "Cumquat", "Bob: Open"))


def test_piped_answers_need_no_line_for_the_hand_over():
    result = run("play", written("s.yaml", SECRETS), "--seats", "human,human", typed="1\n" * 4)
    assert result.stdout.count("Pass the terminal to") == 4
    assert "Bob wins." in result.stdout


def test_a_score_is_broken_down_to_the_rules_that_gave_it():
    told = run("play", written("f.yaml", FRAGILE), typed="1\n1\nscore\n").stdout
    _, _, row, total, *_ = told.partition("Ann's score")[2].splitlines()
    points, *_, times, place = row.split()
    assert (points, times, total) == ("+2", "2", "Ann has 2.")
    assert place in ("f.yaml:15", "f.yaml:16")


def test_search_bots_take_seats():
    result = run("play", "tic-tac-toe", "--seats", "greedy,mcts:10", "--seed", "1")
    assert "Players: X (greedy) and O (mcts:10)" in result.stdout
    assert "Final scores" in result.stdout


def test_a_bot_that_fails_leaves_the_game_saved(monkeypatch):
    monkeypatch.syspath_prepend(".")
    written("clumsy.py", "def bot(turn):\n    raise OSError('dropped it')\n")
    result = run("play", "tic-tac-toe", "--seats", "human,clumsy:bot", typed="b2\n")
    assert result.exit_code == 1
    assert "clumsy:bot raised OSError: dropped it" in result.stderr
    assert marks("tic-tac-toe-1.json") == ["b2"]


def test_a_score_that_depends_on_a_secret_is_not_told():
    rules = SECRETS.replace("score: me.points", "score: me.password.number")
    result = run("play", written("s.yaml", rules), typed="score\n")
    assert "The scores depend on secrets" in result.stdout


def test_a_save_cannot_have_a_bot_imported(monkeypatch):
    monkeypatch.syspath_prepend(".")
    written("stranger.py", "open('imported', 'w').close()\nbot = None\n")
    run("play", "tic-tac-toe", "--save", "g.json")
    saved = json.loads(Path("g.json").read_text()) | {"seats": ["human", "stranger:bot"]}
    written("g.json", json.dumps(saved))
    result = run("play", "g.json")
    assert result.exit_code == 2
    assert "--seats" in result.stderr
    assert run("replay", "g.json").exit_code == 0
    assert run("play", "g.json", "--seats", "human,random").exit_code == 0
    assert not Path("imported").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tic-tac-toe", "--seats", "human"], "for 2 players, not 1"),
        (["tic-tac-toe", "--seats", "human,randon"], "randon"),
        (["tiddlywinks"], "no game of this name"),
        (["lost.json"], "no such file"),
        (["--resume", "lost.json", "--seed", "1"], "own rules and seed"),
    ],
)
def test_a_wrong_call_says_why(arguments, cause):
    result = run("play", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
