"""Whatever passes `check` survives every command."""

import json
import os
import random
from pathlib import Path

import pytest
from authoring_support import run, write

import coloma
from tests.adapters.libraries import need
from tests.reference.generator import generated_game

SEEDS = int(os.environ.get("COLOMA_TEST_GAMES", "6"))
LEFT_OR_RIGHT = {"menu": {"left": {}, "right": {}}}
BARE = {
    "game": "bare",
    "source": "stand-in",
    "players": {"min": 2, "max": 2},
    "play": [{"in_turn": "players", "do": [LEFT_OR_RIGHT]}],
    "result": {"score": 0},
}
CARDS = {
    "tables": {"cards": {}},
    "cards": {"axe": {}, "boat": {}},
    "state": {"players": {"hand": "list of cards"}},
}


def acting(*steps):
    return {"play": [{"in_turn": "players", "do": list(steps)}]}


def offered_if(condition):
    return CARDS | acting({"menu": {"rest": {}, "wait": {}, "steal": {"where": condition}}})


EDGES = {
    "constant score": {},
    "constant tie-break": {"result": {"score": "me.seat", "tie_breaks": [1]}},
    "no decision": {"play": []},
    "only chance": {"play": [{"chance": "face", "from": "d6"}]},
    "one player": {"players": {"min": 1, "max": 1}},
    "most players": {"players": {"min": 20, "max": 20}},
    "empty table": {"tables": {"cards": {}}, "state": {"cards": {"worn": "flag"}}},
    "empty settings": {"settings": {"limits": {}}},
    "blank names": CARDS | {"name": "", "cards": {"axe": {"name": ""}, "boat": {"name": " "}}},
    "blank label": acting({"menu": {"left": {"label": ""}, "right": {"label": ""}}}),
    "flag picked": acting({"choose": "up", "from": [True, False]}),
    "two for clauses": offered_if("any(c == axe for p in players for c in p.hand)"),
    "all of a list": offered_if("not all([p.hand == [] for p in players][:1])"),
    "huge score": {"result": {"score": "1000000000 * 1000000000 - me.seat"}},
    "large grid": acting({"choose": "c", "from": "land[:2]"})
    | {
        "tables": {"land": {"grid": {"width": 26, "height": 26}}},
        "state": {"land": {"mark": "player"}},
        "display": {"board": {"for_each": "c", "in": "land", "cell": ["{c.mark}"] * 15}},
    },
}


def succeeds(command):
    ran = run(f"coloma {command}")
    assert ran.status == 0, f"{command}\n{ran.err}"
    assert "is faulty" not in ran.out


def survives(document):
    write("game.yaml", json.dumps(document))
    write("less.yaml", "variant: Less\nplay: []\nresult: {score: 1}")
    game = coloma.load("game.yaml")
    players = game.player_counts[-1]
    seats = ",".join(["greedy", *["random"] * (players - 1)])
    succeeds("check game.yaml")
    succeeds("docs game.yaml --markdown --out book")
    succeeds("diff game.yaml --variant less.yaml")
    succeeds(f"play game.yaml --seats {seats} --seed 1 --save game.json")
    succeeds("replay game.json --seat 0")
    study = f"game.yaml --seats {seats} --games 2 --seed 1 --jobs 1"
    succeeds(f"simulate {study} --csv games.csv --html report.html")
    succeeds(f"compare {study} --variant less.yaml")
    assert Path("book/docs/index.md").exists()

    state, picker = game.new(players, seed=2), random.Random(2)
    while not state.over:
        assert all(refusal.because for refusal in state.refusals())
        assert state.sample(0, seed=1).view(0) == state.view(0)
        state.apply(picker.choice(state.legal_actions()))

    need("typst", "print")
    succeeds("print game.yaml --duplex --out game.pdf")
    assert Path("game.pdf").read_bytes().startswith(b"%PDF")

    need("pettingzoo", "pettingzoo")
    env = coloma.adapters.pettingzoo.env(game, players)
    env.reset(seed=3)
    for _ in env.agent_iter():
        observation, _, ended, cut, _ = env.last()
        env.step(None if ended or cut else picker.choice(observation["action_mask"].nonzero()[0]))
    need("pyspiel", "openspiel")
    node = coloma.adapters.openspiel.game(game, players).new_initial_state()
    while not node.is_terminal():
        node.apply_action(picker.choice(node.legal_actions()))
        node.information_state_string(0), node.observation_tensor(0)
    assert len(node.returns()) == players


@pytest.mark.slow
@pytest.mark.parametrize("edge", EDGES)
def test_a_game_at_an_edge_survives_every_command(edge):
    survives(BARE | EDGES[edge])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_generated_game_survives_every_command(seed):
    survives(generated_game(seed))
