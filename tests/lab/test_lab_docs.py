"""Follow the lab's pages. The tutorial's studies are cut to two random games each."""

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


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_tutorial_can_be_followed(tmp_path):
    for language, title, text in blocks("lab-tutorial.md"):
        if title:
            write(tmp_path, title, text)
        elif language == "console":
            command, *shown = text.splitlines()
            call = shlex.split(command.replace("expert:quick", "random"))[2:]
            outcome = invoke(*call, "--games", 2, "--jobs", 1)
            said = outcome.stdout.splitlines()
            assert outcome.exit_code == 0 and said[0] == shown[0]
            assert {line for line in shown if line.startswith(("- ", "To take"))} <= set(said)
    assert (tmp_path / "cards.html").exists()


def keys_in(data):
    if isinstance(data, dict):
        return set(data).union(*map(keys_in, data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


@pytest.mark.slow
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
