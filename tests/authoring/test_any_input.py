"""Whatever is in a file, loading gives a game or a RulesError."""

import json
import re
import runpy
import warnings
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import coloma
from coloma.authoring.checking import check
from coloma.document.reader import parse_yaml, read_yaml
from coloma.engine import rules_of
from coloma.english.differences import differences
from coloma.language.effects import CORE_EFFECTS
from coloma.language.functions import FUNCTIONS
from coloma.loading.origin import Origin
from tests.authoring.authoring_support import GAME, ROOT, write

BASE = parse_yaml(GAME, "fair.yaml")
LIMITS = runpy.run_path(str(ROOT / "benchmarks/limits.py"))


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def _paths(node, path=()):
    for key, child in node.children().items():
        here = (*path, f"at {key}" if isinstance(node.value, list) else key)
        yield here
        yield from _paths(child, here)


PATHS = list(_paths(BASE))
WORDS = st.sampled_from(
    [
        *sorted({key for path in PATHS for key in path}),
        *CORE_EFFECTS,
        *("remove", "append", "before 1", "after earn", "none", "number", "effects", "ruling"),
        *("list of cards", "number formula", "then", "from", "in", "reason", "unless", "grid"),
        *(
            "modifiers",
            "reactions",
            "invariants",
            "display",
            "holds",
            "of",
            "after",
            "",
            "{",
            "a.b",
        ),
    ]
)
VALUES = st.recursive(
    WORDS | st.integers(-2, 60) | st.sampled_from([None, True, 0.5, "remove"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
CHANGES = st.tuples(st.sampled_from(PATHS), st.lists(WORDS, max_size=1), VALUES)

ATOMS = st.sampled_from(
    [
        *("0", "1", "-3", "1.5", "'a'", "true", "none", "[]", "x", "me", "players", "me.coins"),
        *("wage", "cards", "axe", "axe.cost", "axe.ability", "setup", "setup.bonuses", "stalls"),
        *("paths", "gate", "d6", "over", "__import__", "me.__class__"),
    ]
)
OPERATORS = st.sampled_from(
    ["+", "-", "*", "//", "%", "**", "/", "==", "<", "in", "and", "or", "|"]
)
CALLED = st.sampled_from([*FUNCTIONS, "before", "following", "ranked", "wage", "eval"])
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, OPERATORS, inner),
        st.builds("{}({})".format, CALLED, st.lists(inner, max_size=4).map(", ".join)),
        st.builds("[{} for x in {} if {}]".format, inner, inner, inner),
        st.builds("({} if {} else {})".format, inner, inner, inner),
        st.builds("{}[{}]".format, inner, inner | st.builds("{}:{}".format, inner, inner)),
        st.builds("({}).{}".format, inner, st.sampled_from(["name", "coins", "cost", "seat"])),
        st.builds("[{}, {}]".format, inner, inner),
        st.builds("(not {})".format, inner),
    ),
    max_leaves=6,
)


def loads_or_is_refused(*variants):
    origin = Origin(Path(write("fair.yaml", GAME)), tuple(map(Path, variants)))
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            game, _ = check(origin)
    except coloma.RulesError as problem:
        assert problem.faults
        assert all(re.match(r".+:\d+:\d+: \S", str(fault)) for fault in problem.faults)
    else:
        differences(origin._replace(variants=()).read(), rules_of(game))


@pytest.mark.slow
@seeded(500)
@given(
    st.binary(max_size=30)
    | st.text("ab:-[]{},&*!|>#'\"?%<\\u0 \t\n\xa0", max_size=30).map(str.encode)
)
def test_the_reader_takes_any_bytes(data):
    Path("a.yaml").write_bytes(data)
    with suppress(coloma.RulesError):
        assert json.dumps(read_yaml(Path("a.yaml")).plain(), ensure_ascii=False).encode()


@pytest.mark.slow
@seeded(200)
@given(VALUES.filter(bool))
def test_the_reader_agrees_with_json(data):
    assert parse_yaml(json.dumps(data), "a.yaml").plain() == data


@pytest.mark.slow
@seeded(400)
@given(st.lists(CHANGES, min_size=1, max_size=2))
def test_any_variants_merge_or_are_refused(changes):
    variants = []
    for number, (path, further, value) in enumerate(changes):
        for key in reversed([*path, *further]):
            value = {key: value}
        variants.append(write(f"{number}.yaml", json.dumps({"variant": "A"} | value)))
    loads_or_is_refused(*variants)


@pytest.mark.slow
@seeded(500)
@given(EXPRESSIONS | st.text(max_size=10))
def test_any_expression_is_checked_or_refused(expression):
    steps = [{"let": {"y": expression}}, {"if": "y", "then": [{"say": "{y}"}, {"earn": 1}]}]
    variant = {"variant": "A", "verbs": {"work": {"does": steps}}}
    loads_or_is_refused(write("a.yaml", json.dumps(variant)))


@pytest.mark.slow
@pytest.mark.parametrize("case", list(LIMITS["cases"]()), ids=lambda case: case.name)
def test_input_past_a_limit_is_refused(case):
    with pytest.raises(coloma.RulesError, match=case.refusal):
        coloma.load("tic-tac-toe", [write("a.yaml", case.variant())]).new()


@pytest.mark.parametrize(
    "case",
    [case for case in LIMITS["cases"]() if case.name in ("file size", "values", "nesting, closed")],
    ids=lambda case: case.name,
)
def test_a_save_past_a_limit_is_refused(case):
    coloma.load("tic-tac-toe").new().save("a.json")
    write("a.json", LIMITS["as_save"](json.loads(Path("a.json").read_text()), case.changes))
    with pytest.raises(coloma.RulesError, match=case.refusal):
        coloma.resume("a.json")
