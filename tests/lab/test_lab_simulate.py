import csv
import json
import os
import re
import signal
import subprocess
import time
from collections import Counter
from html.parser import HTMLParser
from shlex import split

import pytest

import coloma
from tests.lab.lab_support import (
    COMMAND,
    ENVIRONMENT,
    FAIR,
    MEASURED,
    holds,
    invoke,
    results,
    run,
    write,
)


@pytest.fixture
def fair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(tmp_path, "fair.yaml", FAIR + MEASURED)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def near(row, key, truth):
    """Within twice its interval's reach, which all of a test's figures can be expected to be."""
    low, high = row[f"{key}_ci"]
    return abs(row[key] - truth) <= high - low < 0.25


@pytest.mark.slow
def test_the_figures_are_those_of_arithmetic(fair):
    data = results("simulate", fair, "--seats", "random,greedy", "--games", 2000, "--seed", 1)
    # Greedy takes the Bear. Half the time it is 2 ahead, and then wins 26 of 36 and ties 4.
    greedy_wins = (0.5 + (26 + 4 / 2) / 36) / 2
    assert data["games"] == 2000
    random, greedy = data["seats"]
    assert (random["bot"], greedy["bot"]) == ("random", "greedy")
    assert near(greedy, "win_rate", greedy_wins) and near(greedy, "mean_score", 6.5)
    assert random["win_rate"] + greedy["win_rate"] == pytest.approx(1)
    assert all(near(seat, "win_rate", 0.5) for seat in data["positions"])
    overall = {row["id"]: row for row in data["overall"]}
    assert near(overall["shared_wins"], "value", (6 + 4) / 72)
    assert data["length_counts"] == [[2, 2000]]
    assert sum(count for _, count in data["score_counts"]) == 4000
    points = {row["rule"]: row for row in data["points"]}
    truths = {"Roll a die": 3.5, "Bear": 3 * 0.75, "Kite": 0.25}
    assert list(points) == list(truths)
    assert all(near(points[rule], "mean", truth) for rule, truth in truths.items())
    assert sum(row["mean"] for row in points.values()) == pytest.approx(overall["score"]["value"])
    sixes, die = data["measures"]
    assert sixes["is_rate"] and near(sixes, "value", 1 / 6)
    assert [part["name"] for part in die["by"]] == ["seat 0", "seat 1"]
    assert all(near(part, "value", 3.5) for part in die["by"])
    [prizes] = data["uses"]
    bear, kite = prizes["rows"]
    assert near(bear, "use_rate", 0.75) and near(kite, "win_rate", 8 / 36)


def test_bots_rotate_so_that_a_strong_seat_favours_none(fair, tmp_path):
    variant = write(tmp_path, "v.yaml", "variant: Unfair\nsetup: {head_start: 50}")
    seats = "greedy,random,mcts:2"
    data = results(
        "simulate", fair, "--variant", variant, "--seats", seats, "--games", 9, "--csv", "g.csv"
    )
    assert [seat["win_rate"] for seat in data["positions"]] == [1, 0, 0]
    assert [seat["win_rate"] for seat in data["seats"]] == pytest.approx([1 / 3] * 3, abs=1e-6)
    assert holds(data["positions"][0], "win_rate", 0.75)
    sittings = Counter(
        (seat, row[f"bot_{seat}"]) for row in rows_of(tmp_path / "g.csv") for seat in range(3)
    )
    assert list(sittings.values()) == [3] * 9
    uneven = invoke("simulate", fair, "--seats", seats, "--games", 4, "--jobs", 1)
    assert "only in a multiple of 3 games" in uneven.stdout


@pytest.mark.slow
def test_a_row_of_the_csv_is_enough_to_play_its_game_again(fair, tmp_path):
    results("simulate", fair, "--seats", "random,mcts,random", "--games", 5, "--csv", "g.csv")
    for row in rows_of(tmp_path / "g.csv"):
        seats, save = ",".join(row[f"bot_{seat}"] for seat in range(3)), f"{row['game']}.json"
        invoke("play", fair, "--seats", seats, "--seed", row["seed"], "--save", save)
        assert coloma.resume(save).scores == [int(row[f"score_{seat}"]) for seat in range(3)]


@pytest.mark.slow
def test_users_are_held_against_the_other_users(fair, tmp_path):
    # Only a player who rolls a six counts as a user, and against one rival a six wins 11 in 12.
    rules = FAIR + "lab: {uses: {lucky: {value: '[p for p in prizes if me.die == 6]'}}}"
    rules = rules.replace("{points: 3}", "{points: 1}")
    call = "--seats", "random,random", "--games", 1000, "--seed", 1, "--jobs", 1
    said = invoke("simulate", write(tmp_path, "g.yaml", rules), *call).stdout
    assert float(re.search(r"users win (.*)%", said)[1]) == pytest.approx(100 * 11 / 12, abs=4)


def test_one_game_is_enough_for_a_report(fair):
    assert (
        invoke("simulate", fair, "--seats", "random", "--games", 1, "--html", "r.html").exit_code
        == 0
    )


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = Counter(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_a_users_text_stays_text(fair, tmp_path):
    name = "=1+1 <script>x</script> [bold]é"
    rules = FAIR.replace("The fair", f'" {name}"').replace(
        "  kite:\n", f'  kite:\n    name: "{name}"\n'
    )
    game = write(tmp_path, "g.yaml", rules.replace("head_start: 0", "head_start: -50"))
    outcome = invoke(
        "simulate",
        game,
        *split("--seats random,random --games 8 --jobs 1 --csv g.csv --html g.html"),
    )
    assert outcome.stdout.count(name) == 3
    rows = rows_of(tmp_path / "g.csv")
    assert [row["rules"] for row in rows] == [f"'{name}"] * 8
    assert all(int(row["score_0"]) < 0 for row in rows)
    page = Page((tmp_path / "g.html").read_text(encoding="utf-8"))
    assert name in page.text and page.tags["rect"] and page.tags["circle"]
    assert not page.tags["script"] and not {"src", "href"} & page.attributes


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--seats", "random,gredy"], "Did you mean 'greedy'"),
        (["--seats", "human,random"], "coloma play"),
        (["--seats", ",".join(["random"] * 5)], "1 to 4 players, not 5"),
        (["--csv", "fair.yaml"], "already exists"),
        (["--csv", "x", "--html", "./x"], "the same file"),
        (["--html", ".", "--overwrite"], "not a regular file"),
        (["--csv", "x", "--html", "missing/r.html"], "Cannot write missing/r.html"),
        (["--jobs", "2", "--scheduler", "x"], "not both"),
        (["--games", "0"], "--games"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_played(fair, tmp_path, arguments, says):
    outcome = invoke("simulate", fair, "--games", 10**8, *arguments)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert says in outcome.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [FAIR + MEASURED]


def test_overwrite_replaces_a_file(fair, tmp_path):
    write(tmp_path, "g.csv", "old")
    results("simulate", fair, "--games", 3, "--csv", "g.csv", "--overwrite")
    assert [row["game"] for row in rows_of(tmp_path / "g.csv")] == ["1", "2", "3"]


BOTS = """
import os, random, time
print("imported")

def noisy(turn):
    print("thinking")
    return random.choice(turn.actions)

def fussy(turn):
    die = turn.view["players"][turn.seat]["die"]
    return turn.actions[0] if die > 2 else None if die == 2 else 1 // 0

def slow(turn):
    with open("moves", "a") as file:
        file.write(".")
    time.sleep(0.02)
    return turn.actions[0]

def fatal(turn):
    if turn.random.random() < 0.01:
        os._exit(1)
    return turn.actions[0]
"""


@pytest.mark.slow
def test_any_number_of_processes_gives_the_same_bytes(tmp_path):
    write(tmp_path, "bots.py", BOTS)
    call = split("simulate coloma --seats bots:noisy,greedy,random --games 12 --seed 5 --json")
    one, three = (run(tmp_path, *call, "--jobs", n, "--csv", f"{n}.csv") for n in (1, 3))
    assert one.returncode == three.returncode == 0
    assert json.loads(one.stdout)["games"] == 12 and "thinking" in three.stderr
    assert one.stdout == three.stdout
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "3.csv").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "greedy", "mcts"])
def test_a_rule_that_fails_gives_a_save_that_fails_alike(fair, tmp_path, bot):
    game = write(tmp_path, "g.yaml", FAIR.replace("{points: 1}", "{points: 5 // (me.die - 1)}"))
    outcome = invoke(
        "simulate", game, "--seats", bot, *split("--games 60 --seed 1 --jobs 1 --json --csv g.csv")
    )
    data = json.loads(outcome.stdout)
    assert outcome.exit_code == 1
    assert 0 < data["games_failed"] == 60 - data["games"] < 25
    assert sum(bool(row["failure"]) for row in rows_of(tmp_path / "g.csv")) == data["games_failed"]
    [failure] = data["failures"]
    assert "g.yaml:18:" in failure["cause"] and f"coloma replay {failure['save']}" in outcome.stderr
    with pytest.raises(coloma.RulesError, match="divides by zero"):
        coloma.resume(failure["save"])


def test_a_run_in_which_set_up_always_fails_leaves_older_files_alone(fair, tmp_path):
    game = write(tmp_path, "g.yaml", FAIR.replace("head_start: 0", "head_start: -100"))
    write(tmp_path, "r.html", "old")
    for _ in range(2):
        outcome = invoke(
            "simulate",
            game,
            *split("--games 3 --seed 1 --jobs 1 --html r.html --overwrite --save-in saves"),
        )
        assert outcome.exit_code == 1 and "3 games failed" in outcome.stdout
    assert (tmp_path / "r.html").read_text() == "old"
    for save in (saves := list((tmp_path / "saves").iterdir())):
        with pytest.raises(coloma.RulesError, match="past its min"):
            coloma.resume(save)
    assert len(saves) == 2


@pytest.mark.slow
def test_a_bot_that_fails_gives_a_save_at_its_decision(fair, tmp_path):
    write(tmp_path, "bots.py", BOTS)
    outcome = run(
        tmp_path,
        "simulate",
        fair,
        *split("--seats bots:fussy --games 40 --seed 1 --jobs 2 --json"),
    )
    data = json.loads(outcome.stdout)
    assert outcome.returncode == 1 and data["games"] > 15 and "Traceback" not in outcome.stderr
    causes = {coloma.resume(f["save"]).evaluate("me.die"): f["cause"] for f in data["failures"]}
    assert "ZeroDivisionError" in causes[1] and "bots.py:11" in causes[1]
    assert "returned None" in causes[2]


@pytest.mark.slow
def test_a_dead_worker_ends_the_run_with_what_has_finished(fair, tmp_path):
    write(tmp_path, "bots.py", BOTS)
    outcome = run(
        tmp_path,
        "simulate",
        fair,
        *split("--seats bots:fatal --games 5000 --seed 1 --jobs 2 --json"),
    )
    assert outcome.returncode == 1 and "Traceback" not in outcome.stderr
    assert "worker process died" in json.loads(outcome.stdout)["stopped"]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_what_has_finished(fair, tmp_path, jobs):
    write(tmp_path, "bots.py", BOTS)
    moves = tmp_path / "moves"
    call = [
        "simulate",
        fair,
        *split("--seats bots:slow --games 100000 --jobs"),
        jobs,
        "--json",
        "--csv",
        "g.csv",
    ]
    with subprocess.Popen(
        [*COMMAND, *call],
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (moves.exists() and moves.stat().st_size > 40):
            time.sleep(0.05)
        assert not (tmp_path / "g.csv").exists()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    data = json.loads(out)
    assert (process.returncode, data["stopped"]) == (130, "interrupted")
    assert 0 < data["games"] == len(rows_of(tmp_path / "g.csv")) < 100000
    assert "Traceback" not in err and not list(tmp_path.glob(".*.tmp"))
