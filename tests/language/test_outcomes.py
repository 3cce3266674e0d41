"""Losing, teams and co-operative play, as every tool sees them."""

import pytest

import coloma
from coloma.adapters.payoffs import Payoff
from coloma.engine import rules_of, standings_of
from coloma.lab import make_bot
from coloma.proof import assert_rules_hold
from tests.lab.lab_support import holds, invoke, results, write

DAM = """
game: dam
source: stand-in
players: {min: 1, max: 3, names: [Ann, Bo, Cy]}
state:
  game: {water: number}
play:
  - times: 3
    do:
      - in_turn: players
        do:
          - menu:
              bail: {do: [{change: {water: 1}}]}
              gamble: {do: [{chance: die, from: d6}, {change: {water: die - 1}}]}
result: {won: water <= 2}
invariants:
  all_or_none: {holds: "winners == (players if over and water <= 2 else [])"}
examples:
  lost:
    name: Nobody wins once the dam breaks
    players: 2
    moves: [Bail, Bail, Bail, Bail, Bail, Bail]
    expect: {winners: []}
"""
GIFTS = """
game: gifts
source: stand-in
players: {min: 1, max: 4, names: [Ann, Bo, Cy, Di]}
state:
  players: {coins: number, fallen: flag}
play:
  - in_turn: players
    do:
      - menu:
          keep: {do: [{change: {me.coins: 1}}]}
          give: {do: [{change: {"following(players, me, 2).coins": 3}}]}
          grab: {do: [{change: {me.coins: 2}}, {set: {me.fallen: true}}]}
result: RESULT
"""
TEAMS = "{score: me.coins, team: me.seat % 2}"
FALLING = "{score: me.coins, won: not me.fallen}"
BOTH = "{score: me.coins, team: me.seat % 2, won: not me.fallen}"
TOGETHER = "{won: not any(p.fallen for p in players)}"


def gifts(result):
    return coloma.loads(GIFTS.replace("RESULT", result))


def played(result, moves):
    state = gifts(result).new(len(moves.split()))
    for move in moves.split():
        assert state.winners == state.evaluate("winners") == []
        state.apply(next(a for a in state.legal_actions() if str(a).lower() == move))
    return state


@pytest.mark.parametrize(
    ("result", "moves", "winners", "verdict"),
    [
        (FALLING, "grab", [], "Ann loses."),
        (FALLING, "keep", [0], "Ann wins."),
        (FALLING, "grab keep", [1], "Bo wins."),
        (FALLING, "grab grab", [], "Everyone loses."),
        (FALLING, "keep keep", [0, 1], "The game is a draw."),
        (FALLING, "keep grab keep", [0, 2], "Ann and Cy share the win."),
        (TEAMS, "grab give grab keep", [0, 1, 2, 3], "The game is a draw."),
        (TEAMS, "keep grab keep keep", [1, 3], "Bo and Di win."),
        (TEAMS, "keep give keep", [0, 2], "Ann and Cy win."),
        (BOTH, "keep grab keep give", [0, 2], "Ann and Cy win."),
        (TOGETHER, "keep give", [0, 1], "Ann and Bo win together."),
        (TOGETHER, "keep grab", [], "Everyone loses."),
        ("{score: 1, team: me.seat % 2, tie_breaks: [me.coins]}", "keep give keep keep", [1, 3],
         "Bo and Di win on the tie-break."),
    ],
)  # fmt: skip
def test_who_wins(result, moves, winners, verdict):
    state = played(result, moves)
    assert state.winners == state.evaluate("winners") == winners
    assert standings_of(state).verdict(["Ann", "Bo", "Cy", "Di"]) == verdict


def test_scores_are_each_players_own():
    assert played(TEAMS, "keep grab keep give").scores == [1, 5, 1, 0]


def test_a_result_needs_a_score_or_a_condition():
    with pytest.raises(coloma.RulesError, match="needs a 'score', or a condition under 'won'"):
        gifts("{team: 1}")


@pytest.mark.parametrize(
    "own", ["state: {game: {winners: {type: number, start: 1}}}", "definitions: {winners: {is: 1}}"]
)
def test_a_games_own_winners_keeps_its_name(own):
    assert (
        coloma.loads(DAM.split("invariants")[0], [f"variant: V\n{own}"]).new().evaluate("winners")
        == 1
    )


def test_a_row_called_winners_keeps_its_name():
    variant = "variant: V\ntables: {rooms: {}}\nrooms: {winners: {}}"
    game = coloma.loads(DAM.split("invariants")[0], [variant])
    assert game.new().evaluate("winners") == "winners"


@pytest.mark.slow
def test_the_dam_passes_its_own_tests(tmp_path):
    assert_rules_hold(write(tmp_path, "dam.yaml", DAM), effort=0.05)
    assert rules_of(coloma.loads(DAM)).result.cooperative


@pytest.mark.parametrize("bot", ["greedy", "mcts"])
@pytest.mark.parametrize(("result", "players"), [(TEAMS, 4), (BOTH, 4), (FALLING, 3)])
def test_bots_play_for_the_team_and_to_avoid_losing(bot, result, players):
    state = gifts(result).new(players, seed=1)
    assert str(make_bot(bot).choose(state)) == ("Keep" if result == FALLING else "Give")


@pytest.mark.slow
def test_the_lab_counts_only_the_games_that_are_won(tmp_path):
    """Two of three moves are safe, so two random players win four games in nine."""
    game = write(tmp_path, "gifts.yaml", GIFTS.replace("RESULT", TOGETHER))
    found = results("simulate", game, "--seats", "random,random", "--games", 200, "--seed", 1)
    won = found["overall"][0]
    assert {seat["win_rate"] for seat in found["positions"]} == {won["value"]}
    assert holds(won, "value", 4 / 9)


@pytest.mark.parametrize(
    ("result", "seats", "said"),
    [
        (TOGETHER, "greedy,greedy", "The players win or lose together. They win 100.0%"),
        (FALLING, "greedy", "The player wins 100.0%"),
        ("{won: me.coins > 9}", "random,random", "The average seat wins 0.0%."),
        (TEAMS, "greedy,greedy,greedy,greedy", "The average seat wins 50.0%."),
    ],
)
def test_the_labs_report_says_how_wins_are_counted(tmp_path, result, seats, said):
    game, page = write(tmp_path, "g.yaml", GIFTS.replace("RESULT", result)), tmp_path / "g.html"
    ran = invoke("simulate", game, "--seats", seats, "--games", 8, "--jobs", 1, "--html", page)
    assert said in " ".join(ran.stdout.split())
    assert said in page.read_text(encoding="utf-8")


def test_a_variant_that_lets_a_game_be_lost_is_tested_on_that(tmp_path):
    game = write(tmp_path, "g.yaml", GIFTS.replace("RESULT", "{score: me.coins}"))
    variant = write(tmp_path, "v.yaml", "variant: V\nresult: {won: me.coins > 9}")
    found = results("compare", game, "--variant", variant, "--games", 30, "--seed", 1)
    [won] = (f for f in found["variants"][0]["figures"] if f["name"] == "Games with a winner")
    assert (won["base"], won["variant"], won["real"]) == (1, 0, True)


def test_a_sweep_of_a_game_with_no_score_plots_the_games_won(tmp_path):
    game = write(tmp_path, "dam.yaml", DAM)
    ran = invoke("compare", game, "--sweep", "play.1.times=1,2", "--games", 4, "--jobs", 1)
    assert "Games with a winner" in ran.stdout
    assert "Score" not in ran.stdout


def test_a_fault_in_the_condition_names_its_line():
    with pytest.raises(coloma.RulesError, match=r":16:8: This divides by zero"):
        played("\n  score: 1\n  won: 1 // me.coins", "give keep keep").winners  # noqa: B018


def test_a_lost_game_is_told_as_lost_in_play_and_in_replay(tmp_path):
    game = write(tmp_path, "g.yaml", GIFTS.replace("RESULT", "{won: me.coins > 9}"))
    coloma.load(game).new(1, seed=1).save(save := tmp_path / "save.json")
    state = coloma.resume(save)
    state.apply(state.legal_actions()[0])
    state.save(save)
    for ran in invoke("play", game, "--seats", "random"), invoke("replay", save):
        assert ran.stdout.count("Ann loses.") == 1
        assert "Ann wins" not in ran.stdout


@pytest.mark.parametrize(
    ("result", "moves", "kind", "paid", "zero_sum"),
    [
        (FALLING, "grab", "auto", [-1], False),
        (FALLING, "keep", "auto", [1], False),
        (FALLING, "grab keep", "auto", [-1, 1], False),
        (FALLING, "grab grab", "auto", [-1, -1], False),
        (TOGETHER, "keep keep keep", "auto", [1, 1, 1], False),
        (TOGETHER, "keep keep grab", "auto", [-1, -1, -1], False),
        (TEAMS, "keep grab keep keep", "auto", [-1 / 3, 1 / 3, -1 / 3, 1 / 3], True),
        (TEAMS, "keep grab keep keep", "score", [2, 3, 2, 3], False),
        (TEAMS, "keep grab keep keep", "margin", [-0.5, 0.5, -0.5, 0.5], True),
    ],
)
def test_payoffs(result, moves, kind, paid, zero_sum):
    state = played(result, moves)
    payoff = Payoff(state.game, state.players, kind)
    assert (payoff.of(state), payoff.zero_sum) == (pytest.approx(paid), zero_sum)
    assert all(payoff.low <= one <= payoff.high for one in paid)


ENDING = """
game: ending
source: stand-in
players: {min: 3, max: 3}
tables:
  cards: {columns: {effect: effects}}
cards:
  blank: {effect: []}
  bomb: {effect: [blow_up]}
  fuse: {effect: [run: bomb.effect]}
state:
  game: {blown: flag, turns: number}
  players: {out: flag}
verbs:
  blow_up: {does: [{set: {blown: true}}, {times: 2, do: [end_game]}]}
play:
  - in_turn: players
    skip_if: me.out
    do:
      - change: {turns: 1}
      - menu:
          wait: {}
          shove: {do: [{set: {"following(players, me, 1).out": true}}]}
          draw:
            choose: card
            from: cards
            do: [{run: card.effect}, {require: turns > 9}]
          risk:
            do:
              - chance: card
                from: [bomb, blank]
              - run: card.effect
              - require: turns > 9
result: {won: not me.out}
"""


def after(*moves):
    state = coloma.loads(ENDING).new(seed=1)
    for move in moves:
        state.apply(next(action for action in state.legal_actions() if str(action) == move))
    return state


def test_a_move_that_surely_ends_the_game_need_not_meet_what_follows():
    offered = [str(action) for action in after().legal_actions()]
    assert offered == ["Wait", "Shove", "Draw: Bomb", "Draw: Fuse"]


@pytest.mark.parametrize("card", ["Bomb", "Fuse"])
def test_the_game_ends_at_once_from_inside_rows_verbs_and_loops(card, tmp_path):
    state = after("Wait", f"Draw: {card}")
    state.save(tmp_path / "save.json")
    for ended in state, coloma.resume(tmp_path / "save.json"):
        assert (ended.over, ended.evaluate("turns"), ended.evaluate("blown")) == (True, 2, True)


def test_a_player_who_is_knocked_out_in_the_middle_of_a_round_is_skipped():
    assert after("Shove").player == 2
    assert after("Shove", "Wait").winners == [0, 2]


def test_skipping_and_ending_are_put_in_words():
    rules = rules_of(coloma.loads(ENDING))
    assert "(skip if you are out)" in rules.wording.effects(rules.document["play"])
    assert "the game ends at once" in rules.wording.effects(
        rules.document["verbs"]["blow_up"]["does"]
    )


def test_a_formula_keeps_its_me_through_definitions_and_other_verbs():
    variant = """
variant: V
definitions:
  next: {is: "following(players, me, 1)"}
verbs:
  mark:
    takes: {spared: flag formula}
    does: [{in_turn: players, skip_if: spared, do: [{set: {me.out: true}}]}]
  unused:
    takes: {bonus: number formula}
    does: [{change: {turns: "bonus + players[0].bonus"}}]
play: [{mark: "next.next == players[2]"}]
"""
    assert coloma.loads(ENDING, [variant]).new().winners == [0]
