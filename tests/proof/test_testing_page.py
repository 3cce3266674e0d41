"""Run what docs/testing.md shows."""

import re
from pathlib import Path

import pytest
import yaml

from coloma.proof import assert_rules_hold

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "testing.md").read_text(encoding="utf-8")


def blocks(language, title=""):
    title = title and f' title="{title}"'
    return re.findall(rf"^```{language}{title}\n(.*?)^```", PAGE, re.M | re.S)


@pytest.mark.slow
def test_the_invariants_and_examples_hold_for_coloma(write):
    variants = [
        write(f"{number}.yaml", f"variant: Block {number}\n{text}")
        for number, text in enumerate(blocks("yaml"))
    ]
    told = assert_rules_hold("coloma", variants, effort=0.01)
    assert len(variants) == 4
    assert "three_shootouts  " in told
    assert "Changed" not in told
    assert "was ever" not in told


def test_the_harmless_change_is_one_that_coloma_lists():
    shown = yaml.safe_load(blocks("yaml")[-1])["testing"]["harmless"]
    shipped = yaml.safe_load((ROOT / "rules/coloma/testing.yaml").read_text(encoding="utf-8"))
    assert shown.items() <= shipped["testing"]["harmless"].items()


@pytest.mark.slow
def test_the_false_claim_is_refuted_in_the_words_shown(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("no-bridges.yaml", *blocks("yaml", "no-bridges.yaml"))
    with pytest.raises(AssertionError) as raised:
        assert_rules_hold("coloma", ["no-bridges.yaml"], save_in=".")
    lines = blocks("text")[0].splitlines()
    # Which game is found depends on the version of Hypothesis.
    assert "\n".join(lines[:3]) in str(raised.value)
    assert str(raised.value).endswith(lines[-1])


@pytest.mark.slow
def test_the_python():
    [source], names = blocks("python"), {}
    exec(source, names)
    names["test_the_rules"]()
    names["test_there_is_a_move"]()
