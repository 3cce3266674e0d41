"""Finding a compiler, keeping what it made, and never making a short job wait."""

import os
import shlex
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest

import coloma
from coloma.engine import engine_of
from coloma.native import backend as choosing
from coloma.native.toolchain import compilers
from coloma.system.cache import cache_folder, prune
from tests.engine.support import ROOT
from tests.native.support import QUICK, needs_compiler

slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COLOMA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("COLOMA_CFLAGS", QUICK)
    monkeypatch.setenv("COLOMA_BACKEND", "native")
    monkeypatch.setattr(choosing, "_said", set())
    return tmp_path / "cache" / "native"


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """Gives how often the compiler has been run."""
    log, script = tmp_path / "calls", tmp_path / "counting"
    log.touch()
    script.write_text(f'#!/bin/sh\necho >> "{log}"\nexec {shlex.join(compilers()[0])} "$@"\n')
    script.chmod(0o700)
    monkeypatch.setenv("CC", str(script))
    return lambda: len(log.read_text())


def played(count=3):
    game = coloma.load("tic-tac-toe")
    return game.playouts(count, seed=1), engine_of(game).backend


@pytest.fixture
def expected(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("COLOMA_BACKEND", "python")
        return played()[0]


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"PATH": "", "CC": ""}, "No C compiler was found"),
        ({"CC": "no-such-compiler"}, "no-such-compiler"),
        ({"CC": "false"}, "The C compiler failed"),
        ({"CC": "true"}, "made no library"),
        ({"CC": "'"}, "CC"),
    ],
)
def test_without_a_compiler_it_says_one_line_and_goes_on(
    settings, says, expected, monkeypatch, capsys
):
    monkeypatch.setattr("coloma.native.toolchain.find_spec", lambda _: None)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert played()[0] == played()[0] == expected
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("Going on in Python") and says in line


@pytest.mark.skipif(os.name != "posix", reason="It sets Unix permissions.")
def test_a_cache_that_others_can_write_to_is_not_used(cache, expected, capsys):
    assert cache_folder("native").stat().st_mode & 0o777 == 0o700
    cache.chmod(0o777)
    assert played()[0] == expected
    assert "Other users can write" in capsys.readouterr().err
    assert not any(cache.iterdir())


def test_an_unknown_back_end_is_named(monkeypatch):
    monkeypatch.setenv("COLOMA_BACKEND", "rust")
    with pytest.raises(ValueError, match="'python' or 'native', not 'rust'"):
        played()


def test_a_short_job_does_not_even_look_at_the_cache(cache, monkeypatch):
    monkeypatch.delenv("COLOMA_BACKEND")
    monkeypatch.setattr(time, "perf_counter", time.process_time)
    played(20)
    assert not cache.exists()


@needs_compiler
@slow
def test_a_long_job_is_compiled_once_and_a_damaged_file_again(calls, cache, monkeypatch):
    monkeypatch.delenv("COLOMA_BACKEND")
    first, backend = played(300_000)
    assert backend.library() and played(300_000)[0] == first
    assert calls() == 1
    [library] = cache.glob("*.lib")
    content = library.read_bytes()
    library.unlink()  # It is mapped into this process, so it must not be cut short in place.
    library.write_bytes(content[:1000])
    assert played(300_000)[0] == first
    assert calls() == 2


@needs_compiler
@slow
def test_many_small_jobs_are_compiled_for_in_the_background(calls, monkeypatch):
    monkeypatch.delenv("COLOMA_BACKEND")
    monkeypatch.setattr(choosing.Backend, "_wait_for", None)
    game, deadline = coloma.load("tic-tac-toe"), time.monotonic() + 120
    while not engine_of(game).backend.library() and time.monotonic() < deadline:
        game.playouts(2)
    assert engine_of(game).backend.library() and calls() == 1


@needs_compiler
@slow
def test_processes_that_start_together_compile_once(calls, expected):
    code = "import coloma; print(coloma.load('tic-tac-toe').playouts(3, seed=1))"
    command = [sys.executable, "-c", code]
    running = [
        subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) for _ in "abc"
    ]
    assert [process.communicate()[0] for process in running] == [f"{expected}\n"] * 3
    assert calls() == 1


@slow
@pytest.mark.skipif(not find_spec("ziglang"), reason="The extra 'fast' is absent.")
def test_the_extra_is_compiler_enough(expected, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("CC", raising=False)
    found, backend = played()
    assert backend.library() and found == expected


def test_the_cache_drops_what_was_used_longest_ago(cache):
    cache_folder("native")
    for age, name in enumerate(["new", "middle", "old", ".at work"]):
        (cache / name).write_bytes(b"0" * 100)
        os.utime(cache / name, (time.time() - age,) * 2)
    (cache / ".abandoned").mkdir()
    os.utime(cache / ".abandoned", (0, 0))
    prune(cache, most_bytes=250)
    assert sorted(path.name for path in cache.iterdir()) == [".at work", "middle", "new"]
