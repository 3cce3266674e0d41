import pytest

from coloma.document.files import shipped_games
from coloma.loading.origin import load_rules
from coloma.proof.examples import Examples

GAMES = {name: Examples(load_rules(name, annexes=["examples"])) for name in shipped_games()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "key"), [(game, key) for game, examples in GAMES.items() for key in examples.written]
)
def test_example_holds(game, key):
    faults = GAMES[game].run(key).faults
    assert not faults, "\n".join(map(str, faults))
