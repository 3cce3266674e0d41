"""Follow the lab's pages. The tutorial's studies are cut to two games each."""

import re
import shlex
import sys
from dataclasses import fields

import pytest

import coloma.lab
from coloma.cli.studying.flags import Asked
from tests.authoring.authoring_support import blocks
from tests.lab.lab_support import FAIR, MEASURED, ROOT, invoke, results, write

REFERENCE = (ROOT / "docs/lab.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield
    sys.modules.pop("my_bots", None)


def words_in(text):
    return set(re.findall(r"[A-Za-z_]+", text))


def test_the_reference_can_be_followed(tmp_path, capsys):
    for language, title, text in blocks("lab.md"):
        if title:
            write(tmp_path, title, text)
        elif language == "python":
            exec(text, {})
            assert ".yaml:" in capsys.readouterr().out
        elif language == "console":
            command, *shown = text.splitlines()
            outcome = invoke(*shlex.split(command)[2:], "--jobs", 1)
            assert outcome.exit_code == 0 and set(shown) <= set(outcome.stdout.splitlines())


def test_the_tutorial_can_be_followed_and_ends_at_the_shipped_values(tmp_path):
    said = []
    for language, title, text in blocks("lab-tutorial.md"):
        if title:
            write(tmp_path, title, text)
        elif language == "console":
            call = shlex.split(text.splitlines()[0].replace("0..3", "0,3"))[2:]
            outcome = invoke(*call, "--games", 2, "--jobs", 1)
            assert outcome.exit_code == 0, outcome.output
            said.append(outcome.stdout)
    assert "Cards left in hand" in said[0] and (tmp_path / "draft.html").exists()
    assert ["Every figure is the same" in text for text in said[1:]] == [False, False, True]


def keys_in(data):
    if isinstance(data, dict):
        return set(data).union(*map(keys_in, data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def test_the_reference_has_every_name_option_and_key(tmp_path):
    game = write(tmp_path, "fair.yaml", FAIR + MEASURED)
    swept = results("compare", game, "--sweep", "setup.head_start=1,2", "--games", 2)
    appraised = results("appraise", game, "prizes", "--seats", "random", "--games", 2)
    keys = {
        key.removesuffix("_ci") for key in keys_in([results("simulate", game), swept, appraised])
    }
    assert keys <= words_in(REFERENCE.partition("## JSON")[2].partition("\n## ")[0])
    assert set(coloma.lab.__all__) <= words_in(REFERENCE)
    assert all(f"`--{flag.name.replace('_', '-')}" in REFERENCE for flag in fields(Asked))
