from pathlib import Path

import pytest

from coloma.document import files, limits
from coloma.document.errors import RulesError
from coloma.document.merge import ANNEXES
from coloma.loading.origin import load_rules, text_origin

GAME = """\
game: count
source: rulebook
players: {min: 1, max: 2}
definitions:
  step: {is: 2}
state:
  players:
    points: number
play:
  - for_each: p
    in: players
    do:
      - set: {p.points: 1 + step}
result: {score: me.points}
"""


def faults(load):
    with pytest.raises(RulesError) as raised:
        load()
    return raised.value.faults


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_a_folder_given_as_a_mapping_loads_as_it_does_from_disk():
    folder = files.find_game("coloma")
    texts = {str(p.relative_to(folder)): p.read_text("utf-8") for p in folder.rglob("*.yaml")}
    variant = next(iter(files.variants_of(folder)))
    given, read = text_origin(texts, [variant]).read(ANNEXES), load_rules(folder, variant, ANNEXES)
    assert "examples" in given.document and given.document.same_as(read.document)


@pytest.mark.parametrize(
    ("game", "variant"),
    [
        (GAME.replace("1 + step", "1 + stpe"), "variant: V"),
        (GAME, "variant: V\ndefinitions: {step: remove}"),
        (GAME, "variant: V\ndefinitions:\n  step: {is: players}"),
        ("\ufeff" + GAME.replace("1 + step", "1 + stpe").replace("\n", "\r\n"), "variant: V"),
        (GAME, "variant: [V"),
        (GAME, "variant: \ud800"),
        (GAME, "#" * (limits.FILE_BYTES + 1)),
    ],
    ids=["unknown name", "removed", "broken", "as saved on Windows", "syntax", "surrogate", "huge"],
)
def test_faults_are_those_of_the_same_files_on_disk(game, variant):
    given = faults(text_origin(game, [variant]).read)
    for name, text in ("game.yaml", game), ("variant-1.yaml", variant):
        Path(name).write_bytes(text.encode(errors="surrogatepass"))
    assert given == faults(lambda: load_rules("game.yaml", "variant-1.yaml"))


def test_a_file_of_the_same_name_on_disk_is_not_read():
    Path("game.yaml").write_text("nonsense: [")
    assert text_origin(GAME).read().name == "count"
    (fault,) = faults(text_origin(GAME.replace("1 + step", "1 + stpe")).read)
    assert (str(fault.at), fault.name) == ("game.yaml:13:29", "stpe")


def test_a_shipped_game_takes_a_named_variant_as_text():
    assert text_origin("kuhn-poker", {"mine.yaml": "variant: V"}).read().title.endswith(" + V")
    (fault,) = faults(text_origin("kuhn-poker", {"mine.yaml": "\nvariant: V\nx: remove"}).read)
    assert str(fault.at) == "mine.yaml:3:1"


def test_wrong_calls():
    with pytest.raises(TypeError, match="not as bytes"):
        text_origin(GAME.encode())
    with pytest.raises(ValueError, match="both called"):
        text_origin(GAME, {"game.yaml": "variant: V"})
