"""The same luck under other rules and in other seats, and games that never end."""

import csv
import json
from collections import Counter
from random import Random

import pytest

import coloma
from coloma.engine import values_of, with_dice
from coloma.lab.guessing import quick_guess
from coloma.lab.job import Job
from tests.lab.lab_support import FAIR, invoke, results, write
from tests.lab.test_lab_appraise import SHOP


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def arguments(rules, changes, seats="random,random", games=30):
        game = write(tmp_path, "g.yaml", rules)
        variant = write(tmp_path, "v.yaml", f"variant: Mine\n{changes}")
        options = ["--seats", seats, "--games", games, "--seed", 1]
        return ["compare", game, "--variant", variant, *options]

    return arguments


ROLLING = FAIR[FAIR.index("      - chance: die") : FAIR.index("play:")]


@pytest.mark.parametrize(
    "changes",
    [
        "play: {before 1: [{chance: die, from: d6}]}",
        f"verbs:\n  roll:\n    does:\n      - {{chance: spare, from: d6}}\n{ROLLING}",
    ],
    ids=["inserted", "rewritten"],
)
def test_an_unused_roll_changes_no_game(compare, changes):
    assert "Every figure is the same" in invoke(*compare(FAIR, changes), "--jobs", 1).stdout


def test_the_base_games_are_the_ordinary_ones(compare, tmp_path):
    arguments = compare(FAIR, "setup: {head_start: 1}", games=10)
    results(*arguments, "--csv", "both.csv")
    results("simulate", arguments[1], *arguments[4:], "--csv", "base.csv")
    both, base = ((tmp_path / f"{n}.csv").read_bytes().splitlines() for n in ("both", "base"))
    assert both[1::2] == base[1:]


def test_a_game_that_fails_on_borrowed_luck_replays(compare):
    changes = "play: {before 1: [{chance: spare, from: d6}], append: [{chance: last, from: d6},"
    changes += ' {change: {"players[0].points": 1 // (last - 1)}}]}'
    data = json.loads(invoke(*compare(FAIR, changes), "--jobs", 1, "--json").stdout)
    with pytest.raises(coloma.RulesError, match="divides by zero"):
        coloma.resume(data["failures"][0]["save"])


@pytest.mark.slow
def test_a_change_is_told_first_and_judged_though_the_bots_pass_it_over(compare):
    arguments = compare(SHOP, "wares: {dust: {worth: 4}}", "greedy,greedy")
    said = invoke(*arguments, "--jobs", 1).stdout
    assert said.splitlines()[2] == "- Dust (wares), worth: 0 → 4" and "hardly used Dust" in said
    [row] = results(*arguments)["variants"][0]["rows"]
    value = next(f for f in row["figures"] if f["name"] == "Dust, its value in points")
    assert row["hardly_used"] and (value["base"], value["variant"], value["real"]) == (
        -10,
        -6,
        True,
    )


def test_a_row_that_is_never_on_offer_gives_no_comfort(compare):
    said = invoke(*compare(SHOP, "wares: {yacht: {worth: 500}}"), "--jobs", 1).stdout
    assert "could not judge Yacht" in said and "no detectable" not in said


def test_every_deal_is_played_from_every_seat_and_everyone_follows_everyone():
    job = Job((coloma.loads(FAIR),), ("random", "greedy", "mcts", "mcts:2"), 1)
    assert len({tuple(job.entries_in(number)) for number in range(24)}) == 24
    sittings = Counter(
        (job.seed_of(n), seat, entry)
        for n in range(24)
        for seat, entry in enumerate(job.entries_in(n))
    )
    assert list(sittings.values()) == [1] * 6 * 16


def test_partners_stay_partners():
    job = Job((coloma.load("coxless-pairs"),), ("random", "greedy", "mcts", "mcts:2"), 1)
    orders = {tuple(job.entries_in(number)) for number in range(24)}
    assert len(orders) == 8 and all((order[0] - order[2]) % 2 == 0 for order in orders)


def test_the_seatings_of_a_deal_count_as_one_trial(tmp_path):
    # Both bots take the Bear, so each deal is the same game twice.
    game = write(tmp_path, "g.yaml", FAIR)
    twice, once = (
        results("simulate", game, "--seats", seats, "--games", games, "--seed", 1)
        for seats, games in (("greedy,mcts:4", 80), ("greedy,greedy", 40))
    )
    assert twice["deals"] == 40
    for ours, theirs in zip(twice["positions"], once["positions"], strict=True):
        assert ours["mean_score_ci"] == theirs["mean_score_ci"]
        assert ours["win_rate_ci"] == pytest.approx(theirs["win_rate_ci"], abs=0.03)


def test_a_stall_is_cut_short_and_blames_no_rule(compare, tmp_path):
    dither = (
        "{while: 'players[0].die > 2', repeat: [{in_turn: players, do: [menu: {a: {}, b: {}}]}]}"
    )
    arguments = compare(FAIR, f"play: {{append: [{dither}]}}")
    outcome = invoke(*arguments, "--stall-after", 20, "--jobs", 1, "--json", "--csv", "g.csv")
    data = json.loads(outcome.stdout)
    assert (outcome.exit_code, data["failures"]) == (0, []) and "stalled" in outcome.stderr
    [stalls] = (f for f in data["variants"][0]["figures"] if f["name"] == "Games that stall")
    assert stalls["real"] and stalls["variant"] == pytest.approx(
        data["games_stalled"] / 30, abs=1e-6
    )
    assert coloma.resume(data["stalls"][0]["save"]).evaluate("players[0].die") > 2
    with (tmp_path / "g.csv").open(encoding="utf-8-sig") as file:
        assert {r["decisions"] for r in csv.DictReader(file) if r["failure"] == "Stalled"} == {"20"}


def test_a_quick_guess_keeps_each_deck_and_no_trace_of_its_order():
    state = coloma.load("tinkers").new(2, 1)
    twin = with_dice(state, 0)
    values = values_of(twin)
    hidden = [n for n, value in enumerate(values) if isinstance(value, tuple) and len(value) > 20]
    values[hidden[0]] = values[hidden[0]][::-1]
    assert twin.evaluate("supply") != state.evaluate("supply")
    guess, other = (quick_guess(position, Random(1)) for position in (state, twin))
    assert values_of(guess) == values_of(other)
    for kept in ("me.hand", "[sorted(p.collection) for p in players]", "sorted(supply)"):
        assert guess.evaluate(kept) == state.evaluate(kept)
    assert guess.evaluate("supply") != state.evaluate("supply")


@pytest.mark.parametrize(
    "setup",
    [
        "[shuffle: deck, {set: {deck: 'deck[1:]'}}]",
        "[{chance: extra, from: cards}, {add: extra, to: deck}]",
    ],
    ids=["burnt", "added"],
)
def test_no_quick_guess_is_made_where_the_contents_are_a_secret(setup):
    rules = f"""
game: g
source: stand-in
players: {{min: 1, max: 1}}
tables: {{cards: {{}}}}
cards: {{a: {{}}, b: {{}}, c: {{}}}}
state: {{game: {{deck: {{type: list of cards, start: cards, seen_by: nobody}}}}}}
verbs: {{prepare: {{does: {setup}}}}}
play: [prepare, {{in_turn: players, do: [menu: {{x: {{}}, y: {{}}}}]}}]
result: {{score: 0}}
"""
    assert quick_guess(coloma.loads(rules).new(1, 1), Random(1)) is None
