"""Where trial and error finds no deal, counting or a walk from the real game does."""

import itertools
import pickle
import random
from collections import Counter

import pytest

import coloma
from coloma.engine import KnowledgeWarning
from coloma.engine.knowledge.chain import Chain, Link
from tests.engine.support import random_play
from tests.knowledge.brute_force import look_alikes, sampled
from tests.knowledge.secret_games import rules_for
from tests.knowledge.test_secrets_at_full_size import DRAW, PAUSE, RULES, TURNS

OVERLAPPING = (
    "[{times: 2, do: [{chance: n, from: d6}, {add: n, to: 'players[2].dice'}]},"
    f" {{set: {{total: 'sum(players[2].dice[-5:])'}}}}, {PAUSE}]"
)
HARD = {
    "look at three": TURNS["look at three"],
    "filtered copy": "[{choose: n, from: 'range(1, 11)'},"
    f" {{set: {{me.hand: '[c for c in me.hand if c.rank != n]'}}}}, {DRAW}]",
    "ask for a rank": "[{choose: n, from: 'range(1, 11)', where: not me.hand or"
    " any(c.rank == n for c in me.hand)}, {for_each: c, in: left.hand, where: c.rank == n,"
    f" do: [{{say: '{{c}}'}}, {{move: c, from: left.hand, to: me.hand}}]}}, {DRAW}]",
}


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr("coloma.engine.knowledge.sampler.Sampler.sample", lambda *_: None)


@pytest.mark.slow
@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    "moves",
    [
        [(0, "peek"), (1, "draft")],
        [(1, "pass"), (0, "hint")],
        [(1, "roll"), (1, "bid"), (0, "compare bids")],
        [(1, "follow suit"), (0, "draft")],
    ],
)
def test_a_walk_reaches_just_the_states_that_look_the_same(moves):
    groups = look_alikes(coloma.loads(rules_for(moves, deck="[ant, ant, cat, dog]")), 2)
    groups = [(seat, states) for seat, states in groups if 1 < len(states) < 7]
    for seat, states in groups[:: len(groups) // 2][:2]:
        one, found = next(iter(states.values())), set()
        for seed in range(100):
            found.add(sampled(one, seat, seed))
            if seed >= 8 and found >= states.keys():
                break
        assert found == states.keys()


@pytest.mark.usefixtures("no_search")
def test_a_walked_sample_can_be_viewed_pickled_and_drawn_again():
    state = coloma.loads(rules_for([(0, "peek"), (1, "draft")])).new(seed=1)
    sample = state.sample(0, 5)
    assert sampled(state, 0, 6) and sampled(state, 0, 5) == sampled(state, 0, 5)
    for one in (sample, pickle.loads(pickle.dumps(sample))):
        assert one.view(0) == state.view(0)
        assert one.view(1)["players"][1]["hand"] == sample.evaluate("players[1].hand")


@pytest.mark.usefixtures("no_search")
def test_a_walk_that_cannot_leave_the_truth_warns():
    state = coloma.loads(rules_for([], deck="[ant, ant, ant]")).new(seed=1)
    with pytest.warns(KnowledgeWarning):
        state.sample(0, 1)


@pytest.mark.slow
@pytest.mark.parametrize("kind", HARD)
def test_hard_games_with_twin_cards_get_new_deals(kind):
    state = random_play(coloma.loads(RULES % ("cards[:20] * 2", HARD[kind])).new(seed=1), 1)[16][0]
    samples = [state.sample(state.player, seed) for seed in range(3)]
    assert all(sample.view(state.player) == state.view(state.player) for sample in samples)
    hands = "[sorted(p.hand) for p in players]"
    assert len({repr(one.evaluate(hands)) for one in (state, *samples)}) == 4


@pytest.mark.slow
def test_a_long_run_of_overlapping_totals_is_met():
    states = [
        s for s, _ in random_play(coloma.loads(RULES % ("cards", OVERLAPPING)).new(seed=1), 1)
    ]
    totals = [state.evaluate("total") for state in states[:18]]
    runs = {tuple(states[17].sample(0, seed).evaluate("players[2].dice")) for seed in range(5)}
    assert len(runs) == 5
    for dice in runs:
        assert [sum(dice[:end][-5:]) for end in range(2, 37, 2)] == totals


def test_a_chain_draws_each_run_that_fits_equally_often():
    """Three dice, each higher than the last, by chi-squared."""

    def higher(place):
        def holds(face, world):
            world[place] = face
            return not place or face > world[place - 1]

        return Link(range(6), holds, [place] * (place < 2))

    chain, rng = Chain([*map(higher, range(3))], [None] * 3), random.Random(1)
    seen = Counter(tuple(chain.draw(rng)) for _ in range(2000))
    assert set(seen) == set(itertools.combinations(range(6), 3))
    assert sum((count - 100) ** 2 / 100 for count in seen.values()) < 44
