import json
import os
import random

import pytest
from reference import Interpreter, Writer
from support import written

from coloma.compiler.layout import SEATED
from coloma.engine import dice
from coloma.engine.stepper import Stepper

GAMES = int(os.environ.get("COLOMA_RANDOM_GAMES", 60))


def chance_as_in_game(seed):
    thrown = dice.seeded(seed)

    def pick(outcomes):
        nonlocal thrown
        thrown, place = dice.roll(thrown, len(outcomes))
        return outcomes[place]

    return pick


@pytest.mark.parametrize("seed", range(GAMES))
def test_compiled_rules_do_what_a_plain_interpreter_does(seed, tmp_path):
    rng = random.Random(seed)
    rules = Writer(rng).game()
    game, reference = written(tmp_path, json.dumps(rules, indent=1)), Interpreter(rules)
    for play in range(8):
        state, stand, chance = game.new(seed=play), reference.start(), chance_as_in_game(play)
        while True:
            values, seat, options = reference.next_choice(stand, chance)
            assert state.evaluate("[[a, b, aside], xs, [p.n for p in players]]") == [
                [values["a"], values["b"], values["aside"]],
                values["xs"],
                list(values["n"]),
            ]
            actions = {str(action).lower(): action for action in state.legal_actions()}
            assert (state.player, list(actions)) == (seat, list(options))
            assert len(actions) == len(state.legal_actions())
            if state.over:
                break
            key = rng.choice(list(options))
            state.apply(actions[key])
            stand = options[key]()
        stepper = Stepper.new(game._machine, 2, play)
        for place in state._log:
            stepper.take(ord(place))
        assert stepper.over and stepper.slots[SEATED:] == state._slots[SEATED:]
