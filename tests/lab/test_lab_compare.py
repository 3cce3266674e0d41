import json

import pytest

from tests.lab.lab_support import FAIR, MEASURED, holds, invoke, results, write


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = write(tmp_path, "fair.yaml", FAIR + MEASURED)

    def arguments(changes="", games=200):
        variant = ["--variant", write(tmp_path, "v.yaml", f"variant: Mine\n{changes}")] * bool(
            changes
        )
        return [
            "compare",
            game,
            *variant,
            "--seats",
            "random,random",
            "--games",
            games,
            "--seed",
            1,
        ]

    return arguments


def by_name(variant):
    return {figure["name"]: figure for figure in variant["figures"]}


def test_a_variant_that_changes_nothing_makes_no_detectable_difference(compare):
    outcome = invoke(*compare("setup: {head_start: 0}"), "--jobs", 1)
    assert outcome.exit_code == 0
    assert (
        "no detectable difference" in outcome.stdout
        and "Every figure is the same" in outcome.stdout
    )


@pytest.mark.slow
def test_nor_does_one_that_only_changes_the_luck(compare):
    arguments = compare("definitions: {d6: {is: [4, 1, 6, 3, 5, 2]}}")
    [variant] = results(*arguments)["variants"]
    assert by_name(variant)["Score"]["difference"] != 0
    assert "no detectable difference" in invoke(*arguments, "--jobs", 1).stdout


@pytest.mark.slow
def test_a_head_start_is_found_and_what_it_leaves_alone_is_not(compare):
    arguments = compare("setup: {head_start: 2}")
    figures = by_name(results(*arguments)["variants"][0])
    real = {name for name, figure in figures.items() if figure["real"]}
    assert {"Score", "Win rate of seat 0 (Player 1)", "Win rate of seat 1 (Player 2)"} <= real
    assert not {"Sixes", "The die", "Score of seat 1 (Player 2)", "Points from: Bear"} & real
    # On the same seeds, nothing but the head start differs.
    assert figures["Score of seat 0 (Player 1)"]["difference_ci"] == [2, 2]
    # With the prizes, seat 0 leads by 0, 2, 2 or 4 before the dice.
    wins = (18 + 28 + 28 + 34) / 144
    assert holds(figures["Win rate of seat 0 (Player 1)"], "difference", wins - 0.5)
    said = invoke(*arguments, "--jobs", 1).stdout
    assert "differences are real, allowing for" in said and "no detectable" not in said
    assert "Score: up from" in said


def test_too_few_games_are_not_taken_for_a_sign_of_balance(compare):
    said = invoke(*compare("setup: {head_start: 50}", 5), "--jobs", 1).stdout
    assert "too few games to show even a large one" in said


@pytest.mark.slow
def test_a_new_row_is_listed_but_not_tested(compare):
    arguments = compare("prizes: {drum: {reward: [{gain: {points: 2}}]}}")
    drum = by_name(results(*arguments)["variants"][0])["Prizes chosen: Drum, uses per player"]
    assert (drum["base"], drum["p"]) == (None, None) and holds(drum, "variant", 1 / 3)
    said = invoke(*arguments, "--jobs", 1).stdout
    # The Drum's uses, and the points that it gives.
    assert "one set of rules only" in said and "Not tested: 2 figures" in said


@pytest.mark.slow
def test_a_new_name_alone_is_no_difference(compare):
    said = invoke(*compare("prizes: {bear: {name: Teddy}}"), "--jobs", 1).stdout
    assert "no detectable difference" in said


def test_measures_are_listed_as_declared(compare):
    [variant] = results(*compare("setup: {head_start: 2}", 5))["variants"]
    names = [figure["name"] for figure in variant["figures"] if figure["topic"] == "measure"]
    assert names == ["Sixes", "The die", "The die, seat 0", "The die, seat 1"]


@pytest.mark.slow
def test_a_seed_that_fails_under_either_rules_counts_under_neither(compare):
    changes = "prizes: {kite: {reward: [{gain: {points: (me.die - 1) // (me.die - 1)}}]}}"
    outcome = invoke(*compare(changes), "--jobs", 1)
    assert outcome.exit_code == 1 and "The fair + Mine" in outcome.stderr
    assert "Every figure is the same" in outcome.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sweep", "changes"),
    [("setup.head_start=0..4:2", [0, 1, 2]), ("setup.bonuses.2=3,0,1", [0, 1, 3])],
)
def test_a_sweep_tries_each_value_and_plots_it(compare, tmp_path, sweep, changes):
    data = results(*compare(games=50), "--sweep", sweep, "--html", "r.html", "--csv", "g.csv")
    scores = [by_name(variant)["Score"] for variant in data["variants"]]
    assert [(s["difference"], s["real"]) for s in scores] == [(c, c > 0) for c in changes]
    assert "<polyline" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert len((tmp_path / "g.csv").read_bytes().splitlines()) == 1 + 4 * 50
    assert "●" in invoke(*compare(games=50), "--sweep", sweep, "--jobs", 1).stdout


def test_a_sweep_goes_on_top_of_a_variant(compare):
    data = results(*compare("setup: {head_start: 2}", 30), "--sweep", "setup.bonuses.2=0..1")
    assert [by_name(variant)["Score"]["difference"] for variant in data["variants"]] == [1, 2]


@pytest.mark.parametrize(
    ("sweep", "says"),
    [
        (None, "--variant V, or --sweep"),
        ("setup.head_start", "PATH=1..5"),
        ("setup.head_start=5..1", "2 to 25 values"),
        ("setup.head_start=1..999999999", "2 to 25 values"),
        ("setup.headstart=1..2", "Did you mean 'head_start'"),
        ("setup.bonuses.0=1..2", "count from 1 to 2"),
        ("setup.bonuses=1..2", "is a list"),
        ("players.min=4..5", "do not allow players.min = 5"),
    ],
)
def test_a_wrong_sweep_is_explained(compare, sweep, says):
    outcome = invoke(*compare(), *["--sweep", sweep] * bool(sweep))
    assert outcome.exit_code == 2 and says in outcome.stderr


def test_the_base_may_be_a_variant_too(compare, tmp_path):
    base = write(tmp_path, "b.yaml", "variant: Old\nsetup: {head_start: 6}")
    for changes, difference in ("", -3), ("setup: {head_start: 2}", -2):
        data = results(*compare(changes, 10), "--base", base)
        assert by_name(data["variants"][0])["Score"]["difference"] == difference


def test_a_sweep_with_no_variant_goes_on_top_of_the_base(compare, tmp_path):
    base = write(tmp_path, "b.yaml", "variant: Old\nsetup: {head_start: 6}")
    data = results(*compare(games=10), "--base", base, "--sweep", "setup.bonuses.2=0..1")
    assert [by_name(variant)["Score"]["difference"] for variant in data["variants"]] == [0, 1]


@pytest.mark.slow
def test_workers_that_are_spawned_and_not_forked_give_the_same_results(compare, monkeypatch):
    arguments = compare("setup: {head_start: 2}", 30)
    monkeypatch.setattr("threading.active_count", lambda: 2)
    assert json.loads(invoke(*arguments, "--jobs", 2, "--json").stdout) == results(*arguments)
