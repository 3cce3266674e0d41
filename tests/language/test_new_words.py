"""A word that the language gains never takes a name from a game or a variant."""

import pytest

import coloma
from coloma.document import merge
from coloma.document.files import LIBRARY
from coloma.document.reader import parse_yaml, read_yaml
from coloma.language.effects import CORE_EFFECTS, RESERVED

GAME = """
game: g
source: stand-in
players: {min: 1, max: 1}
state: {players: {coins: number}}
play: []
result: {score: me.coins}
"""
LATER = """
definitions:
  lucky: {source: library, takes: {n: number}, is: n + 7}
"""


@pytest.fixture
def lucky(monkeypatch):
    monkeypatch.setattr(merge, "_library", lambda: parse_yaml(LATER, str(LIBRARY)))


@pytest.mark.parametrize(
    ("variant", "expression", "value"),
    [
        ("", "lucky(1)", 8),
        ("definitions: {lucky: {is: 3}}", "lucky", 3),
        ("state: {game: {lucky: {type: number, start: 4}}}", "lucky", 4),
        ("tables: {cards: {}}\ncards: {lucky: {}}", "lucky.number", 1),
        ("tables: {land: {grid: {width: 1, height: 1, edges: lucky}}}", "len(lucky)", 4),
    ],
)
def test_a_variants_name_wins_over_a_later_definition(lucky, variant, expression, value):
    game = coloma.loads(GAME, [f"variant: V\n{variant}"])
    assert game.new().evaluate(expression) == value


def test_a_game_may_have_a_verb_named_as_any_word_that_is_not_reserved():
    words = {*CORE_EFFECTS, *read_yaml(LIBRARY)["verbs"].entries} - set(RESERVED)
    verbs = "".join(f"  {word}: {{does: [{{change: {{me.coins: 1}}}}]}}\n" for word in words)
    play = f"play: [{{as: 'players[0]', do: [{', '.join(words)}]}}]"
    game = coloma.loads(GAME.replace("play: []", f"{play}\nverbs:\n{verbs}"))
    assert game.new().scores == [len(words)]


def test_a_users_folder_wins_over_a_game_that_was_shipped_later(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("chess", "kuhn-poker"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "game.yaml").write_text(GAME)
    assert [coloma.load(name).name == "g" for name in ("chess", "kuhn-poker")] == [True, False]


def test_a_reaction_to_in_turn_reads_the_games_own_skip_if():
    changes = """
    variant: V
    state: {game: {skip_if: {type: number, start: 3}}}
    reactions: {wage: {after: in_turn, does: [{change: {"players[0].coins": skip_if}}]}}
    play: [{in_turn: players, do: []}]
    """
    assert coloma.loads(GAME, [changes]).new().scores == [3]
