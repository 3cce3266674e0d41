"""Whole commands, on a full disk, beside a rival, and when they are ended from outside."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.lab.lab_support import COMMAND, ENVIRONMENT

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]

STUDY = "simulate kuhn-poker --seed 1 --games 40 --jobs 1"
BOTS = """
import pathlib

def rival(turn):
    pathlib.Path("games.csv").write_text("theirs")
    return turn.actions[0]
"""


@contextmanager
def started(folder, command, **options):
    with subprocess.Popen(
        [*COMMAND, *command.split()],
        cwd=folder,
        env=ENVIRONMENT | {"TMPDIR": str(folder), "PYTHONDONTWRITEBYTECODE": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(process):
    err = process.communicate(timeout=120)[1]
    assert "Traceback" not in err
    return process.returncode, err


def once(find, process):
    deadline = time.monotonic() + 120
    while not (found := find()):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.02)
    return found


def fill_the_disk():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


@pytest.mark.parametrize(
    "command",
    [
        "docs kuhn-poker",
        "docs kuhn-poker --markdown",
        "new mine.yaml --of kuhn-poker",
        "new mine --game",
        "schema kuhn-poker --out schemas",
        f"{STUDY} --csv games.csv",
        f"{STUDY} --html report.html",
        "play kuhn-poker --seats random,random --save game.json",
    ],
)
def test_a_full_disk_gives_a_message_and_no_cut_off_file(tmp_path, monkeypatch, command):
    if command == "docs kuhn-poker":
        pytest.importorskip("mkdocs")
    monkeypatch.setitem(ENVIRONMENT, "HOME", str(tmp_path))
    with started(tmp_path, command, preexec_fn=fill_the_disk) as process:
        status, err = finished(process)
    assert status > 0 and "Cannot write" in err and "File too large" in err
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_study_leaves_alone_a_file_that_appeared_meanwhile(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    with started(tmp_path, f"{STUDY} --seats bots:rival,random --csv games.csv") as process:
        status, err = finished(process)
    assert status == 0 and "Wrote games-2.csv instead" in err
    assert (tmp_path / "games.csv").read_text() == "theirs"
    assert len((tmp_path / "games-2.csv").read_text().splitlines()) == 1 + 40


def workers_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


@pytest.mark.parametrize(
    "command",
    [
        "simulate kuhn-poker --games 10000000 --jobs 2 --csv games.csv --html report.html",
        "test tic-tac-toe --effort 100 --jobs 2",
    ],
)
def test_sigterm_leaves_no_file_and_no_worker(tmp_path, command):
    with started(tmp_path, command) as process:
        once(lambda: workers_of(process) and any(tmp_path.iterdir()), process)
        process.terminate()
        # A worker that lived on would hold the output open.
        assert finished(process)[0] == -signal.SIGTERM
    assert list(tmp_path.iterdir()) == []


def test_the_test_command_reports_a_killed_worker(tmp_path):
    with started(tmp_path, "test tic-tac-toe --effort 100 --jobs 2") as process:
        os.kill(int(once(lambda: workers_of(process), process)[0]), signal.SIGKILL)
        status, err = finished(process)
    assert status == 1 and "A worker process died" in err


def test_a_studys_files_hold_no_control_characters(tmp_path):
    (tmp_path / "odd.yaml").write_text('variant: "A\\e[31m\\a\\0B"')
    with started(tmp_path, f"{STUDY} --variant odd.yaml --csv a.csv --html a.html") as process:
        assert finished(process)[0] == 0
    for name in ("a.csv", "a.html"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert r"A\x1b[31m\x07\x00B" in text and not set(text) & set("\x1b\a\0")
