"""What every shipped game and variant must do."""

import copy
import json
import os
import pickle
import random
import subprocess
import sys
from functools import cache

import pytest

import coloma
from coloma.engine import Stepper, engine_of, heard, narration, rules_of, standings_of, stepper_of
from coloma.language.steps import Chance
from tests.engine.support import EDITIONS, ROOT, fingerprint, loaded, looks, random_play, spread
from tests.knowledge.support import view_without_memory

SEED = 11
pytestmark = pytest.mark.slow


@cache
def played(edition, players):
    return random_play(loaded(edition).new(players, seed=SEED), SEED)


def ends(edition):
    """The full-size games and a solo one are played with the fewest players too."""
    return ["fewest", "most"] if edition in ("coloma", "carson-city", "powder-mill") else ["most"]


@pytest.fixture(params=[(e, end) for e in EDITIONS for end in ends(e)], ids="-".join)
def line(request):
    """One random game: each state, with the action taken in it. Tests change only copies."""
    edition, end = request.param
    return played(edition, loaded(edition).player_counts[0 if end == "fewest" else -1])


def states(line, count):
    return [state for state, _ in spread(line, count)]


def finished(state, line):
    for _, action in line[:-1]:
        state.apply(action.index)
    return state


def declared_variables(game):
    return [v for group in rules_of(game).words.variables.values() for v in group.values()]


def hidden_variables(game):
    return [variable for variable in declared_variables(game) if variable.hidden]


def values(state, hidden):
    return [
        state.evaluate(v.name if v.owner == "game" else f"[it.{v.name} for it in {v.owner}]")
        for v in declared_variables(state.game)
        if v.hidden == hidden
    ]


def secrets(state):
    return values(state, hidden=True)


def deducible(state):
    """What everyone knows of a hidden value can settle it, when only one other player holds any."""
    return state.players == 2 and any(variable.fits for variable in hidden_variables(state.game))


def broken_invariants(state):
    """Those about one state alone; `coloma test` checks the rest."""
    return [
        rule.name
        for rule in rules_of(state.game).invariants
        if not (rule.compares or rule.across or (rule.at_end and not state.over))
        and not stepper_of(state).ask(rule.holds)
    ]


def test_it_ends_with_a_result(line):
    end = line[-1][0]
    assert (end.over, end.player, end.legal_actions()) == (True, -1, [])
    assert [type(score) for score in end.scores] == [int] * end.players
    standings = standings_of(end)
    able = [total for total, rank in zip(standings.totals, standings.ranks, strict=True) if rank[0]]
    assert {standings.totals[seat] for seat in end.winners} == set(sorted(able)[-1:])
    assert end.winners or rules_of(end.game).result.can_be_lost
    for state, _ in line[:-1]:
        assert state.winners == []
        assert 0 <= state.player < state.players


def test_it_replays_from_its_save(line, tmp_path):
    """A save made halfway goes on to the same end; then that end is saved and opened too."""
    half, end, path = len(line) // 2, line[-1][0], tmp_path / "save.json"
    line[half][0].save(path)
    resumed = coloma.resume(path)
    assert (looks(resumed), secrets(resumed)) == (looks(line[half][0]), secrets(line[half][0]))
    assert looks(finished(resumed, line[half:])) == looks(end)
    resumed.save(path)
    end.save(tmp_path / "straight.json")
    assert path.read_bytes() == (tmp_path / "straight.json").read_bytes()
    if end.players == end.game.player_counts[0]:
        assert looks(coloma.resume(path)) == looks(end)


def test_another_process_plays_the_same_games():
    code = "from tests.engine.support import *; print(*map(fingerprint, EDITIONS))"
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    environment = os.environ | {"PYTHONHASHSEED": other}
    ran = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT, env=environment
    )
    assert ran.returncode == 0, ran.stderr
    there = dict(zip(EDITIONS, ran.stdout.split(), strict=True))
    assert there == {edition: fingerprint(edition) for edition in EDITIONS}


@pytest.mark.parametrize("duplicate", [coloma.State.copy, copy.deepcopy])
def test_a_copy_is_independent_and_has_the_same_future(line, duplicate):
    start = len(line) // 3
    original = finished(line[0][0].game.new(line[0][0].players, seed=SEED), line[: start + 1])
    before, twin = (looks(original), secrets(original)), duplicate(original)
    assert looks(finished(twin, line[start:])) == looks(line[-1][0])
    assert (looks(original), secrets(original)) == before


def test_it_pickles(line):
    half = len(line) // 2
    twin, end = pickle.loads(pickle.dumps([line[half][0], line[-1][0]]))
    assert looks(twin) == looks(line[half][0])
    assert looks(finished(twin, line[half:])) == looks(end) == looks(line[-1][0])


def test_views_are_plain_json(line):
    for state in states(line, 6):
        views = looks(state)[0]
        assert json.loads(json.dumps(views, allow_nan=False)) == views


def test_a_view_hides_just_what_is_declared_hidden(line):
    for state in states(line, 6):
        truths = dict(zip(hidden_variables(state.game), secrets(state), strict=True))
        for seat in range(state.players):
            view = view_without_memory(state, seat)
            assert (view["question"] is None) == (seat != state.player)
            for variable, truth in truths.items():
                holders = {"game": [view["game"]], "players": view["players"]}.get(variable.owner)
                holders = holders or view["tables"][variable.owner].values()
                held = [truth] if variable.owner == "game" else truth
                for owner, (holder, value) in enumerate(zip(holders, held, strict=True)):
                    sees = (variable.seen_by, owner) == ("owner", seat)
                    if variable.seen_by == "team":
                        teams = standings_of(state).teams
                        sees = teams[owner] == teams[seat]
                    if value is not None and not sees:
                        value = ["?"] * len(value) if isinstance(value, list) else "?"
                    assert holder[variable.name] == value


def test_a_sample_looks_the_same_and_obeys_the_invariants(line):
    for number, state in enumerate(states(line, 10)):
        for seat in {max(state.player, 0), number % state.players}:
            sample = state.sample(seat, seed=number)
            assert sample.view(seat) == state.view(seat)
            assert broken_invariants(sample) == []
            if seat == state.player:
                assert [*map(repr, sample.legal_actions())] == [*map(repr, state.legal_actions())]
                assert [*map(str, sample.refusals())] == [*map(str, state.refusals())]


def test_the_truth_leaves_no_trace_in_a_sample(line):
    """Two states that a seat cannot tell apart give the same sample, future included."""
    for number, state in enumerate(states(line, 8)):
        seat = number % state.players
        direct, indirect = state.sample(seat, seed=1), state.sample(seat, seed=2).sample(seat, 1)
        assert secrets(direct) == secrets(indirect)
        if number == 1:
            assert looks(random_play(direct, 1)[-1][0]) == looks(random_play(indirect, 1)[-1][0])


def test_samples_vary_in_whatever_is_unknown_and_play_to_the_end(line):
    state = line[len(line) // 4][0]
    samples = [state.sample(state.player, seed=seed) for seed in range(12)]
    hides = bool(hidden_variables(state.game))
    has_chance = any(isinstance(point.step, Chance) for point in engine_of(state.game).points)
    varied = len({str(secrets(sample)) for sample in samples}) > 1
    assert varied == hides or deducible(state)
    ends = [random_play(sample, 1)[-1][0] for sample in samples[:6]]
    assert (len({str(looks(end)) for end in ends}) > 1) == (hides or has_chance)
    assert [broken_invariants(end) for end in ends] == [[]] * 6


def test_the_story_does_not_tell_a_secret_pick(line):
    """Until a pick changes something on the table, the others see and hear the same."""
    turns = [s for s, action in line[:-1] if action.option.secret]
    compared = 0
    for state in spread(turns, 3) + turns[1:2] if turns else ():
        first, last = state.copy(), state.copy()
        first.apply(state.legal_actions()[0])
        last.apply(state.legal_actions()[-1])
        seat = (state.player + 1) % state.players
        if values(first, hidden=False) == values(state, hidden=False):
            assert first.view(seat) == last.view(seat)
            assert (first.story(seat), first.story()) == (last.story(seat), last.story())
            compared += 1
    assert compared or not turns


def test_the_story_does_not_tell_a_hidden_draw(line):
    """If two outcomes of chance leave a seat with the same view, it has heard the same."""
    end = line[-1][0]
    game, picker = end.game, random.Random(SEED)
    hidden = {variable.key for variable in hidden_variables(game)}
    engine = engine_of(game).narrated
    stepper, compared = Stepper.new(engine, end.players, SEED), 0
    while hidden and not stepper.over and compared < 120:
        if stepper.by_chance and stepper.point.step.items.reads & hidden:
            branches = [stepper.after(0), stepper.after(len(stepper.offered) - 1)]
            for branch in branches:
                branch.settle()
            told = [list(narration(b.events, engine.words.player_names)) for b in branches]
            for seat in (None, *range(end.players)):
                views = [engine.seen_by(branch.values, seat) for branch in branches]
                if views[0] == views[1]:
                    assert heard(told[0], seat) == heard(told[1], seat)
                    compared += 1
        stepper.take(picker.randrange(len(stepper.offered)))
    assert compared or not hidden or deducible(end)


def test_an_index_always_means_the_same_move(line):
    game = line[0][0].game
    other = random_play(game.new(seed=SEED + 1), SEED)
    meanings = {}
    for state, _ in line + other:
        actions = state.legal_actions()
        assert len(set(actions)) == len(actions)
        for action in actions:
            assert type(action.index) is int
            assert 0 <= action.index < game.action_count
            assert meanings.setdefault(action.index, action.id) == action.id
            assert str(action).strip()


def test_no_legal_action_leads_to_a_dead_end(line):
    picker = random.Random(SEED)
    for state in states(line, 80):
        for action in state.legal_actions():
            branch = state.copy()
            branch.apply(action)
            for _ in range(3):
                assert bool(branch.legal_actions()) != branch.over
                if not branch.over:
                    branch.apply(picker.choice(branch.legal_actions()))
