import codecs
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

import coloma
from coloma.document.reader import parse_yaml, read_yaml
from tests.authoring.authoring_support import GAME, ROOT, varied, write

CLEAN = "variant: Café 山\ncards:\n  axe:\n    cost: {wood: 3}\n    ability:\n      - earn: 5\n"
DATA = {"variant": "Café 山", "cards": {"axe": {"cost": {"wood": 3}, "ability": [{"earn": 5}]}}}
FORMS = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "UTF-32": CLEAN.encode("utf-32"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "markers": f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
    "marker at the end": f"---\n{CLEAN}---\n".encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "trailing spaces": CLEAN.replace("\n", " \t\n").encode(),
    "special space after a value": CLEAN.replace("5\n", "5\xa0\n").encode(),
    "separate accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "merge key": CLEAN.replace("{wood: 3}", "{<<: [{wood: 3}, {wood: 9}]}").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_reads_the_same_however_it_was_saved(form):
    Path("a.yml").write_bytes(FORMS[form])
    assert read_yaml(Path("a.yml")).plain() == DATA


def test_scalars_follow_yaml_1_2():
    read = parse_yaml("[no, on, 010, 0o10, 0x10, 1_0, 1:30, 2024-01-02, True, ~, '1']", "a")
    assert read.plain() == ["no", "on", 10, 8, 16, "1_0", "1:30", "2024-01-02", True, None, "1"]


def test_a_change_to_one_alias_leaves_the_other():
    game = varied(
        "cards: {saw: &saw {cost: {wood: 1}}, awl: *saw, adze: {<<: *saw, rare: true}}",
        "cards: {saw: {cost: {coins: 2}}}",
    )
    costs = game.new().evaluate("[saw.cost.coins, awl.cost.coins, adze.cost.wood]")
    assert costs == [2, 0, 1]


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"a:\n\tb: 1", "2:1: This line is indented with a tab."),
        ("a:\n\xa0\xa0b: 1".encode(), "2:1: This is a non-breaking or other special space"),
        ("a:\xa01".encode(), "1:3: This is a non-breaking"),
        (b"a: 1\nb: 2\na: 3", "3:1: Duplicate key 'a': it is also on line 1."),
        (b"a:\nb: 1", "1:1: 'a' has an empty value."),
        (b"a: {b:1}", "1:5: .*Put a space after the colon."),
        (b"a: {b: min(1, c)}", "1:15: .*quotes round text that has a comma"),
        (b"a:\n  -\n  - 1", "2:4: This list item is empty."),
        (b"a: b: c", "1:5: .*put quotes round text that has ': '"),
        (b"a: [1, 2\nb: 3", "2:2: .*Close every"),
        (b"```yaml\na: 1\n```", "1:1: .*Delete the ``` lines"),
        ("a: 1\nb: café".encode("cp1252"), "2:7: This is not valid UTF-8 text."),
        (b"a: 1\n---\nb: 2", "3:1: A second YAML document"),
        (b"a: *b", "1:4: The anchor '&b' is not defined"),
        (b"a: &a [*a]", "1:8: The anchor '&a' is not defined"),
        (b"a: \x1b[2J", "1:4: This is a control character"),
        (b"a: !!python/object/apply:print [1]", "1:4: YAML tags"),
        (b"a: !include b.yaml", "1:4: YAML tags"),
        (b"- a", "1:1: Expected 'key: value' entries"),
        (b"", "1:1: A variant starts with its name"),
    ],
)
def test_what_cannot_be_read_is_named(data, fault):
    Path("a.yaml").write_bytes(data)
    with pytest.raises(coloma.RulesError, match=f"a.yaml:{fault}"):
        coloma.load("tic-tac-toe", ["a.yaml"])


@pytest.mark.parametrize("name", ["монеты", "金币", "सिक्के", "น้ำ", "pie\u0300ces"])
def test_names_may_be_in_any_script(name):
    changes = f"state: {{game: {{{name}: number}}}}\nplay: [{{set: {{{name}: 3}}}}]\n"
    changes += f"result: {{score: {name}}}"
    assert list(varied(changes).new(2).scores) == [3, 3]


@pytest.mark.slow
@pytest.mark.parametrize("utf8_mode", ["0", "1"])
def test_any_locale_and_any_path(utf8_mode):
    write("jeux é/fair.yaml", GAME)
    write("jeux é/variants/山.yml", CLEAN)
    settings = {"LC_ALL": "C", "PYTHONUTF8": utf8_mode, "PYTHONPATH": str(ROOT)}
    for words in (["diff", "jeux é", "--variant", "山"], ["new", "é.yaml", "--of", "jeux é"]):
        command = [sys.executable, "-m", "coloma", *words]
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, check=False)
        assert (done.returncode, done.stderr) == (0, b"")
