"""`coloma play` as a real process, with signals, pipes and a terminal."""

import os
import select
import shutil
import signal
from pathlib import Path

import pytest
from playing_support import SECRETS, moves_in, start, written

pty = pytest.importorskip("pty")

TWO_PEOPLE = ("play", "tic-tac-toe", "--seats", "human,human")
WIPE = "\x1b[2J\x1b[3J"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read_until(descriptor, ending):
    seen = b""
    while ending.encode() not in seen:
        assert select.select([descriptor], [], [], 60)[0], seen
        more = os.read(descriptor, 65536)
        assert more, seen
        seen += more
    return seen.decode()


def after_one_move(*arguments):
    game = start(*TWO_PEOPLE, *arguments, bufsize=0)
    game.stdin.write(b"b2\n")
    read_until(game.stdout.fileno(), "O> ")
    return game


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves_the_game(number):
    with after_one_move() as game:
        game.send_signal(number)
        assert game.wait(60) == 128 + number
        assert game.stderr.read() == b""
        assert b"--resume tic-tac-toe-1.json" in game.stdout.read()
    assert len(moves_in("tic-tac-toe-1.json")) == 1


@pytest.mark.slow
def test_a_save_file_is_up_to_date_at_every_question():
    with after_one_move("--save", "g.json") as game:
        game.kill()
    assert len(moves_in("g.json")) == 1


@pytest.mark.slow
def test_a_closed_pipe_saves_the_game():
    with after_one_move() as game:
        game.stdout.close()
        game.stdin.write(b"help\n")
        assert game.wait(60) == 141
        assert game.stderr.read().startswith(b"Saved in tic-tac-toe-1.json.")
    assert len(moves_in("tic-tac-toe-1.json")) == 1


@pytest.mark.slow
@pytest.mark.parametrize("mishap", ["removed", "replaced"])
def test_a_save_file_that_is_lost_in_play_gives_way_to_another(mishap):
    Path("folder").mkdir()
    with after_one_move("--save", "folder/g.json") as game:
        if mishap == "removed":
            shutil.rmtree("folder")
        else:
            written("folder/g.json", "precious")
        told, _ = game.communicate(b"a1\n", timeout=60)
    assert b"Saved in tic-tac-toe-1.json." in told
    assert len(moves_in("tic-tac-toe-1.json")) == 2
    assert mishap == "removed" or Path("folder/g.json").read_text() == "precious"


@pytest.mark.slow
def test_a_terminal_that_goes_away_saves_the_game():
    ours, theirs = pty.openpty()
    with start(*TWO_PEOPLE, stdin=theirs, stdout=theirs) as game:
        os.close(theirs)
        os.write(ours, b"b2\n")
        read_until(ours, "O> ")
        os.close(ours)
        game.wait(60)
        assert b"Traceback" not in game.stderr.read()
    assert len(moves_in("tic-tac-toe-1.json")) == 1


@pytest.mark.slow
def test_people_who_share_a_terminal_never_see_each_others_secrets():
    ours, theirs = pty.openpty()
    arguments = "play", written("s.yaml", SECRETS), "--seats", "human,human"
    with start(*arguments, stdin=theirs, stdout=theirs) as game:
        everything = ""

        def visible_after(typed, prompt):
            """All that could be scrolled back to, echoed answers included."""
            nonlocal everything
            os.write(ours, typed.encode())
            everything += read_until(ours, prompt)
            return everything.rpartition(WIPE)[2].lower()

        def secrets(screen):
            return [word for word in ("aardvark", "bassoon", "ann: open") if word in screen]

        try:
            assert secrets(visible_after("", "Ann, press Enter")) == []
            assert secrets(visible_after("\n", "Ann> ")) == ["aardvark"]
            handing_over = visible_after("jade\n", "Bob, press Enter")
            assert secrets(handing_over) == []
            assert "jade" not in handing_over
            assert secrets(visible_after("1\n", "Bob, press Enter")) == []
            assert secrets(visible_after("\n", "Bob> ")) == ["bassoon"]
            assert secrets(visible_after("undo\n", "Ann, press Enter")) == []
            assert secrets(visible_after("\n", "Ann> ")) == ["aardvark"]
            game.send_signal(signal.SIGINT)
            assert secrets(visible_after("", "--resume")) == []
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)
