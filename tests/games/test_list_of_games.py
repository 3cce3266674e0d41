"""The README's table and the API reference name every shipped game."""

import re

import pytest
import yaml

from coloma.document.files import shipped_games
from tests.engine.support import ROOT


@pytest.mark.slow
def test_the_readme_lists_every_game_with_its_players():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    table = readme.partition("\n## Games\n")[2].partition("\n## ")[0]
    expected = []
    for name, path in shipped_games().items():
        text = (path / "game.yaml" if path.is_dir() else path).read_text(encoding="utf-8")
        players = yaml.safe_load(text)["players"]
        expected.append((name, " to ".join(map(str, sorted({players["min"], players["max"]})))))
    assert sorted(re.findall(r"^\| `(.+?)` \| (.+?) \|", table, re.M)) == sorted(expected)


def test_the_api_reference_lists_every_game():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    sentence = page.partition("The shipped games are")[2].partition(".")[0]
    assert sorted(re.findall(r"`(.+?)`", sentence)) == sorted(shipped_games())
