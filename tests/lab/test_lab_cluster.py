"""A real scheduler and two worker processes, on loopback."""

import json
import subprocess
import sys
import time
from pathlib import Path
from shlex import split

import pytest

from coloma.lab.cluster import _play
from coloma.system.processes import WorkersError
from tests.lab.lab_support import COMMAND, ENVIRONMENT, FAIR, MEASURED, invoke, run, write

pytest.importorskip("distributed")

BOTS = """
import os, pathlib, time
import second

def watched(turn):
    if folder := os.environ.get("MOVES_FOLDER"):
        with open(pathlib.Path(folder, str(os.getpid())), "a") as file:
            file.write(".")
        time.sleep(0.02)
    return second.pick(turn)
"""


def wait_for(condition, *processes):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline and all(p.poll() is None for p in processes)
        time.sleep(0.05)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, it and its workers, and a folder that shows each worker's moves."""
    far, moves, started = tmp_path / "far", tmp_path / "moves", []
    far.mkdir(), moves.mkdir()
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *shared, *arguments]
        environment = ENVIRONMENT | {
            "MOVES_FOLDER": str(moves),
            "DASK_TEMPORARY_DIRECTORY": str(far),
        }
        started.append(
            subprocess.Popen(command, cwd=far, env=environment, stderr=subprocess.DEVNULL)
        )

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        file = far / "scheduler.json"
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"), *started)
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--no-nanny", "--nthreads", "2")
        yield address, started, moves
    finally:
        for process in started:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_bytes_as_one_process(cluster, tmp_path):
    address, (scheduler, *workers), moves = cluster
    home = tmp_path / "home"
    (home / "fair").mkdir(parents=True)
    write(home, "fair/game.yaml", FAIR), write(home, "fair/lab.yaml", MEASURED)
    write(home, "v.yaml", "variant: Mine\nsetup: {head_start: 1}"), write(home, "bots.py", BOTS)
    write(home, "second.py", "def pick(turn): return turn.random.choice(turn.actions)")
    call = split("compare fair --variant v.yaml --seats bots:watched,greedy --seed 3 --json")

    def on_the_cluster(*more):
        command = [*COMMAND, *call, "--scheduler", address, *more]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=home, env=ENVIRONMENT, **pipes)

    def moves_of(worker):
        path = Path(moves, str(worker.pid))
        return path.stat().st_size if path.exists() else 0

    with on_the_cluster("--games", "400", "--csv", "cluster.csv") as study:
        wait_for(lambda: min(map(moves_of, workers)) > 10, study)
        workers[0].kill()
        assert sum(map(moves_of, workers)) < 2 * 400
        out, err = study.communicate(timeout=240)
    assert study.returncode == 0, err
    assert json.loads(out)["games"] == 400
    assert out == run(home, *call, "--games", 400, "--jobs", 1, "--csv", "alone.csv").stdout
    assert (home / "cluster.csv").read_bytes() == (home / "alone.csv").read_bytes()

    so_far = moves_of(workers[1])
    with on_the_cluster("--games", "100000") as study:
        wait_for(lambda: moves_of(workers[1]) > so_far + 60, study)
        scheduler.kill()
        out, err = study.communicate(timeout=240)
    assert study.returncode == 1 and "The cluster could not go on" in err
    assert 0 < json.loads(out)["games"] < 100000


def test_a_worker_with_other_code_refuses_the_job():
    with pytest.raises(WorkersError, match=r"A worker has coloma .* this machine has 0\.0\.1"):
        _play(b"", range(1), "0.0.1")


@pytest.mark.slow
def test_an_address_that_is_not_one_is_a_wrong_call():
    outcome = invoke("simulate", "kuhn-poker", "--scheduler", "nonsense://127.0.0.1")
    assert outcome.exit_code == 2 and "Cannot reach a Dask scheduler" in outcome.stderr
