import os
import signal
import subprocess
import sys
import time

import pytest

FALSE = "invariants: {few_bars: {holds: all(p.bars < 2 for p in players)}}"
TRUE = FALSE.replace("< 2", "<= 2")


@pytest.mark.slow
def test_a_pass_is_the_same_on_any_number_of_cores_and_leaves_no_file(run, diggers, tmp_path):
    one, two = (
        run("test", diggers(TRUE), "--seed", 5, "--effort", 0.3, "--jobs", n) for n in (1, 2)
    )
    assert one.returncode == 0
    assert one.stdout == two.stdout
    assert one.stdout.endswith("Passed.\n")
    assert not list((tmp_path / "here").iterdir())


SPAWNING = """
import threading
from coloma.cli import main

# With a second thread workers are spawned, as on Windows and macOS, and not forked.
threading.Thread(target=threading.Event().wait, daemon=True).start()
main()
"""


@pytest.mark.slow
def test_spawned_workers_leave_no_file_and_change_nothing(run, diggers, tmp_path):
    call = ["test", str(diggers(TRUE)), "--seed", "5", "--effort", "0.1", "--jobs"]
    command, here = [sys.executable, "-c", SPAWNING, *call, "2"], tmp_path / "here"
    spawned = subprocess.run(command, cwd=here, capture_output=True, encoding="utf-8", check=True)
    assert not list(here.iterdir())
    assert spawned.stdout == run(*call, 1).stdout


@pytest.mark.slow
def test_a_failure_is_repeatable_and_its_save_replays(run, diggers):
    first = run("test", diggers(FALSE))
    seed = first.stdout.split("--seed ")[1].split(".")[0]
    again = run("test", diggers(FALSE), "--seed", seed, "--jobs", 1)
    assert first.returncode == again.returncode == 1
    assert "coloma replay failed-few-bars.json" in first.stdout
    assert first.stdout == again.stdout.replace("bars-2.json", "bars.json")
    replayed = run("replay", "failed-few-bars.json")
    assert replayed.returncode == 0
    assert replayed.stdout.count(": Smelt") == 2


@pytest.mark.slow
def test_mutate_takes_a_sample(run, diggers):
    result = run("test", diggers(), "--mutate", "--sample", 2, "--only", "play", "--seed", 1)
    assert result.returncode == 1
    assert result.stdout.count("Not noticed: play") == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "call", [["--effort", "nan"], ["--sample", "3"], ["--mutate", "--only", "verbs.smlet"]]
)
def test_a_wrong_call(run, diggers, call):
    result = run("test", diggers(), *call)
    assert result.returncode == 2
    assert call[-2] in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal to a process group.")
@pytest.mark.slow
def test_ctrl_c_stops_every_process_quietly(start, diggers):
    process = start("test", diggers(TRUE), "--effort", 5000, "--jobs", 2, start_new_session=True)
    try:
        assert process.stdout.readline().startswith("Testing")
        time.sleep(2)
        os.killpg(process.pid, signal.SIGINT)
        _, err = process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode == 130
    assert err.endswith("there is no verdict.\n")
    assert "Traceback" not in err
