"""Run every example in the pages for designers."""

import re
import textwrap
from pathlib import Path

import pytest

import coloma
from coloma.document import files, limits
from coloma.document.reader import read_yaml
from coloma.language.effects import CORE_EFFECTS
from coloma.language.functions import FUNCTIONS
from coloma.language.schema import language_schema
from tests.authoring.authoring_support import ROOT, blocks, run, write

REFERENCE = (ROOT / "docs/language.md").read_text(encoding="utf-8")
MARKET, *FRAGMENTS = (text for _, _, text in blocks("language.md"))
EXPRESSIONS = re.findall(
    r"^\| `(.+?)` \| `(.+?)` \|",
    REFERENCE.partition("| Expression |")[2].partition("\n\n")[0],
    re.M,
)


def _save(title, text):
    name, _, how = title.partition(" ")
    if how == "(continued)":
        text = f"{Path(name).read_text(encoding='utf-8')}\n{text}"
    elif how == "(changed)":
        old = Path(name).read_text(encoding="utf-8")
        text, count = re.subn(rf"^{re.escape(text[:-3])}.*\n", text, old, flags=re.M)
        assert count == 1
    write(name, text)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", ["first-variant.md", "first-game.md", "variants.md", "spreadsheets.md"]
)
def test_a_page_can_be_followed_from_top_to_bottom(page):
    for language, title, text in blocks(page):
        if language in ("yaml", "csv"):
            _save(title, text)
        for session in text.split("$ ")[1:] if language == "console" else ():
            command, *shown = session.splitlines()
            ran = run(command)
            printed = (ran.err + ran.out).splitlines()
            fails = any(re.match(r"Failed|\S+:\d+:\d+: (?!Warning)", line) for line in shown)
            assert ran.status == fails, ran
            for line in shown:
                pattern = re.escape(line).replace(re.escape("..."), ".*")
                assert any(re.fullmatch(pattern, other) for other in printed), (line, ran)


def _waiting_for_ann(*variants):
    pause = "variant: Pause\nplay: {append: {as: 'players[0]', do: [{menu: {a: {}, b: {}}}]}}"
    variants = [*variants, write("pause.yaml", pause)]
    return coloma.load(write("market.yaml", MARKET), variants).new(2, seed=1)


@pytest.mark.parametrize("fragment", FRAGMENTS, ids=lambda text: text.split("\n")[0])
def test_an_example_in_the_reference_does_what_it_says(fragment):
    claims = re.findall(r"^# (\w+): (.*)", fragment, re.M)
    if fragment.startswith("- "):
        fragment = f"play:\n- as: players[0]\n  do:\n{textwrap.indent(fragment, '  ')}"
    state = _waiting_for_ann(write("example.yaml", f"variant: Example\n{fragment}"))
    assert claims
    for kind, claim in claims:
        if kind == "Then":
            assert state.evaluate(claim) is True
        elif kind == "Offers":
            assert [str(action) for action in state.legal_actions()] == claim.split("; ")
        elif kind == "Says":
            assert claim in state.story(0)
        else:
            if not state.over:
                state.apply(state.legal_actions()[0])
            winners = ", ".join(state.evaluate("[p.name for p in winners]"))
            assert (kind, claim) == ("Winners", winners)


@pytest.mark.parametrize(("expression", "value"), EXPRESSIONS)
def test_an_expression_in_the_reference_has_its_value(expression, value):
    assert _waiting_for_ann().evaluate(f"({expression}) == ({value})") is True


def test_the_reference_has_an_example_of_every_construct():
    library = read_yaml(files.LIBRARY)
    steps = set(re.findall(r"(?:- |\[)(\w+)", "".join(FRAGMENTS)))
    assert {*CORE_EFFECTS, *library["verbs"].entries} <= steps
    words = set(re.findall(r"\w+", str([EXPRESSIONS, *FRAGMENTS])))
    assert {*FUNCTIONS, *library["definitions"].entries} <= words


def _keys(schema):
    for part in schema.values():
        if isinstance(part, dict):
            yield from _keys(part)
    yield from schema.get("properties", ())


def test_every_key_of_the_language_is_documented():
    keys = set(_keys(language_schema()))
    keys |= {key for effect in CORE_EFFECTS.values() for key in effect.FORM.keys}
    pages = REFERENCE + (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    assert [key for key in keys if not re.search(rf"`{key}`|\b{key}:", pages)] == []


def test_the_page_of_limits_states_each_one():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    stated = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert [name for name, value in stated.items() if f" {value:,} " not in page] == []
