"""`check` names the limit on looking ahead wherever a move could be offered and then fail."""

import pytest
from authoring_support import run, write

import coloma

GAME = """\
game: dice
source: stand-in
players: {min: 2, max: 2}
state: {players: {coins: {type: number, start: 21}}}
play:
  - as: players[0]
    do:
      - menu:
          rest: {}
          wait: {}
          gamble: {do: [STEPS]}
result: {score: me.coins}
"""
PAYING = "{chance: roll, from: d6}, {require: me.coins >= roll}, {change: {me.coins: -roll}}"
EARNING = "{chance: roll, from: d6}, {change: {me.coins: roll}}"


@pytest.mark.parametrize(
    ("steps", "warned"),
    [
        (f"{{times: 3, do: [{PAYING}]}}", False),  # 6 * 6 * 6 is just within the limit.
        (f"{{times: 4, do: [{PAYING}]}}", True),
        (f"{{times: 4, do: [{EARNING}]}}, {{require: me.coins < 45}}", True),
        (f"{{require: me.coins < 22}}, {{times: 9, do: [{EARNING}]}}", False),
        (f"{{times: 5, do: [{EARNING}]}}, {{may: [{{require: me.coins > 40}}]}}", False),
    ],
)
def test_check_warns_of_a_requirement_beyond_the_limit(steps, warned):
    ran = run(f"coloma check {write('dice.yaml', GAME.replace('STEPS', steps))}")
    assert (ran.status, "more than 216 combinations" in " ".join(ran.err.split())) == (0, warned)


def test_the_failure_names_the_limit_too():
    state = coloma.loads(GAME.replace("STEPS", f"{{times: 4, do: [{PAYING}]}}")).new(seed=1926)
    with pytest.raises(coloma.RulesError, match="beyond the 216 combinations"):
        state.apply(state.legal_actions()[-1])
