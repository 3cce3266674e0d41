import pytest

from coloma.lab import explain_score
from tests.engine.support import EDITIONS, random_play, spread
from tests.engine.support import loaded as shipped
from tests.lab.lab_support import FAIR, loaded, played


def test_points_go_to_the_rule_that_names_the_amount_not_to_the_verb_that_adds_it(tmp_path):
    state = played(loaded(tmp_path, FAIR.replace("head_start: 0", "head_start: -2")), ["greedy"], 1)
    lines = [line.strip() for line in FAIR.splitlines()]
    assert [(a.points, a.rule, lines[a.at.line - 1]) for a in explain_score(state)[0]] == [
        (-2, "Play", '- change: {"players[0].points": setup.head_start}'),
        (state.evaluate("players[0].die"), "Roll a die", "- gain: {points: die + bonus}"),
        (3, "Bear", "- gain: {points: 3}"),
    ]


def test_a_score_that_is_a_formula_is_explained_from_its_first_point(tmp_path):
    rules = FAIR.replace("score: me.points", "score: 10 + me.points + 60 // me.die")
    state = played(loaded(tmp_path, rules), ["greedy"], 1)
    die = state.evaluate("players[0].die")
    assert [award.points for award in explain_score(state)[0]] == [10 + 60 // die, die, 3]
    state = loaded(tmp_path, FAIR.replace("score: me.points", "score: 10 + me.points")).new()
    assert explain_score(state)[0][0][:2] == (10, "At the start")


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
def test_awards_add_up_to_the_score_at_every_stage(edition):
    game = shipped(edition)
    for players in (game.player_counts[0], game.player_counts[-1]):
        for state, _ in spread(random_play(game.new(players, seed=players), 1), 3):
            totals = [sum(award.points for award in seat) for seat in explain_score(state)]
            assert totals == state.scores


@pytest.mark.slow
def test_colomas_final_scoring_is_told_part_by_part():
    state = played(shipped("coloma"), ["greedy"] * 4, 2)
    parts = {"Score your Bridges": "bridge_vp", "Lose VP for your Tombstones": "tombstone_vp"}
    for rule, name in parts.items():
        told = [sum(a.points for a in seat if a.rule == rule) for seat in explain_score(state)]
        assert told == state.evaluate(f"[p.{name} for p in players]")
        assert any(told)


def test_a_sample_has_no_past_to_explain():
    with pytest.raises(ValueError, match="no past"):
        explain_score(shipped("kuhn-poker").new().sample(0))
