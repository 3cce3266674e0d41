import json
import re
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from jsonschema import Draft202012Validator

from coloma.authoring import editor
from coloma.document.files import shipped_games
from coloma.document.marks import mark_of, marked_entries
from coloma.document.merge import ANNEXES
from coloma.document.reader import parse_yaml, read_yaml
from coloma.loading.origin import load_rules
from tests.authoring.authoring_support import GAME, blocks, run, write

GAMES = shipped_games()


def validator_of(file):
    """Found as an editor finds it."""
    tie = re.match(r"# yaml-language-server: \$schema=(\S+)\n", file.read_text(encoding="utf-8"))
    assert tie, f"{file} does not start with its schema."
    path = file.parent / url2pathname(urlparse(tie[1]).path)
    return Draft202012Validator(json.loads(path.read_text(encoding="utf-8")))


def complaints(file):
    return [error.message for error in validator_of(file).iter_errors(read_yaml(file).plain())]


def marks(rules):
    def leaves(node, path):
        yield path
        for key, child in node.children().items():
            if key not in ("source", "sources", "reason"):
                yield from leaves(child, (*path, key))

    return {
        (*outer, *path): mark_of(rules.document, entry, path).plain()
        for outer, entry in marked_entries(rules.document)
        for path in leaves(entry, ())
    }


@pytest.mark.slow
@pytest.mark.parametrize("game", ["coloma", "tic-tac-toe"])
def test_a_new_variant_passes_and_so_do_its_suggestions(game):
    assert run(f"coloma new 'my rules/żubr.yaml' --of {game}").status == 0
    file = Path("my rules/żubr.yaml")
    assert run(f"coloma test {game} --variant '{file}' --effort 0.02 --jobs 1").status == 0
    heading, _, samples = file.read_text(encoding="utf-8").partition("\n##")
    write(file, f"{heading}\n##{re.sub('(?m)^# ', '', samples)}")
    assert run(f"coloma check {game} --variant '{file}'").status == 0
    assert "house rules" in run(f"coloma diff {game} --variant '{file}'").out
    assert complaints(file) == []


@pytest.mark.parametrize(("path", "file"), [("pig", "pig/game.yaml"), ("a b/豚.yml", "a b/豚.yml")])
def test_a_new_game_passes_and_has_schemas_for_its_variants(path, file):
    assert run(f"coloma new --game '{path}'").status == 0
    assert run(f"coloma check '{path}'").err == ""
    assert run(f"coloma test '{path}' --effort 0.1 --jobs 1").status == 0
    assert run(f"coloma new long.yaml --of '{path}'").status == 0
    assert complaints(Path(file)) == complaints(Path("long.yaml")) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["a/b.yaml", "a/b.yaml --from-box", "a/b.yaml --game", "a --game"]
)
def test_nothing_is_overwritten(words):
    write("a/b.yaml", "mine")
    ran = run(f"coloma new {words}")
    assert (ran.status, "already exists" in ran.err) == (2, True)
    assert [path.read_text() for path in Path("a").iterdir()] == ["mine"]


def test_a_schema_that_someone_else_wrote_is_kept():
    write("schemas/fair.schema.json", "{}")
    assert run(f"coloma schema {write('fair.yaml', GAME)}").status == 2
    assert Path("schemas/fair.schema.json").read_text() == "{}"


def test_the_worksheet_holds_the_stand_ins_and_nothing_else():
    run(f"coloma new --from-box --of {write('fair.yaml', GAME)}")
    assert read_yaml(Path("my-box.yaml")).plain() == {
        "variant": "My box",
        "game": "fair",
        "setup": {"bonuses": {"at 2": 2}},
        "cards": {"boat": {"cost": {"coins": 3}, "prizes": [3, 2]}},
    }


def test_the_worksheet_writes_awkward_text_so_that_it_reads_back():
    names = ["no", "1e3", "0o7", "010", "a: b", "#1", "é\n\x1b", "true"]
    rows = {f"r{n}": {"source": "stand-in", "name": name} for n, name in enumerate(names)}
    write("fair/a.yaml", GAME)
    write("fair/b.yaml", json.dumps({"goods": rows}))
    run("coloma new --from-box --of fair")
    assert [
        row["name"] for row in read_yaml(Path("my-box.yaml"))["goods"].plain().values()
    ] == names


@pytest.mark.slow
@pytest.mark.parametrize("game", ["coloma", "carson-city"])
def test_an_unedited_worksheet_changes_no_value_and_no_mark(game):
    run(f"coloma new --from-box --of {game}")
    assert "no changes" in run(f"coloma diff {game} --variant my-box.yaml").out
    assert marks(load_rules(game, ["my-box.yaml"])) == marks(load_rules(game))
    assert complaints(Path("my-box.yaml")) == []


def test_an_edited_worksheet_is_credited_with_the_edit_alone():
    run(f"coloma new --from-box --of {write('fair.yaml', GAME)}")
    write("my-box.yaml", Path("my-box.yaml").read_text().replace("coins: 3", "coins: 7"))
    before, after = (marks(load_rules("fair.yaml", names)) for names in ([], ["my-box.yaml"]))
    changed = {path: mark for path, mark in after.items() if mark != before[path]}
    assert changed == {("cards", "boat", "cost", "coins"): {"variant": "My box"}}


@pytest.mark.parametrize("game", GAMES)
def test_the_committed_schemas_are_not_stale(game):
    texts = editor.schema_texts(load_rules(game), editor.schema_paths(GAMES[game]))
    stale = [path.name for path, text in texts.items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Run: python -m coloma.authoring.editor"


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_file_fits_the_schema_that_it_names(game):
    for file in list(GAMES[game].rglob("*.yaml")) or [GAMES[game]]:
        assert complaints(file) == [], file


@pytest.mark.slow
def test_the_variant_schema_accepts_the_docs_and_refuses_unknown_words():
    run("coloma new a.yaml")
    validator = validator_of(Path("a.yaml"))
    validator.check_schema(validator.schema)

    def fits(text):
        return validator.is_valid(parse_yaml(text, "a.yaml").plain())

    assert all(fits(text) for language, _, text in blocks("variants.md") if language == "yaml")
    step = "events: {site_1: {reward: [{gian: {vp: 1}}]}}"
    for slip in ("limit: {}", "setup: {lodge: {buks: 1}}", "limits: {rivers: two}", step):
        assert not fits(f"variant: A\n{slip}")
    assert fits(f"variant: A\n{step}\nverbs: {{gian: {{does: []}}}}")


def test_a_new_games_schema_offers_the_marks_that_people_write():
    run("coloma new --game pig")
    source = validator_of(Path("pig/game.yaml")).schema["$defs"]["source"]
    assert source["anyOf"][0] == {"enum": ["rulebook", "ruling", "stand-in"]}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_copy_of_any_shipped_game_is_the_users_own_and_passes(game):
    assert run(f"coloma new my-game --from {game}").status == 0
    assert run("coloma check my-game").out == "My game: no faults found.\n"
    copy, shipped = (load_rules(g, annexes=ANNEXES).document.plain() for g in ("my-game", game))
    assert copy == shipped | {"game": "my-game", "name": "My game"}
    if game in ("leduc-poker", "tinkers"):  # The same rules pass the same tests, so two will do.
        assert run("coloma test my-game --effort 0.005 --jobs 1 --seed 1").status == 0
    for file in Path("my-game").rglob("*.yaml"):
        assert "$schema=file:" not in file.read_text(encoding="utf-8")
    assert validator_of(Path("my-game/game.yaml")).is_valid(
        read_yaml(Path("my-game/game.yaml")).plain()
    )
    for variant in list(Path("my-game").glob("variants/*.yaml"))[:1]:
        assert run(f"coloma check my-game --variant {variant.stem}").status == 0


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("mine --from herts", "Did you mean 'hearts'?"),
        ("mine.yaml --from coloma", "Name a folder"),
        ("mine --from hearts --of coloma", "do not go with --from"),
        ("mine --game --of hearts", "write --from hearts"),
        ("taken.yaml --from hearts", "taken.yaml already exists"),
        (". --from coloma", "taken.yaml already exists"),
    ],
)
def test_a_copy_that_cannot_be_made_writes_nothing(words, said):
    write("taken.yaml", "Mine.")
    ran = run(f"coloma new {words}")
    assert (ran.status, said in ran.err) == (2, True)
    assert [(str(file), file.read_text()) for file in Path().iterdir()] == [("taken.yaml", "Mine.")]


def test_a_copy_under_the_shipped_name_is_offered_by_its_path():
    assert "coloma check ./hearts" in run("coloma new hearts --from hearts").out
