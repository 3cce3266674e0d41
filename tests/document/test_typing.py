"""What is typed is what is read, or a message names the doubt."""

import pickle
import warnings
from pathlib import Path

import pytest
import yaml

import coloma
from coloma.document import yaml_events
from coloma.document.reader import parse_yaml
from coloma.engine import rules_of
from tests.authoring.authoring_support import run, write

GAME = """\
game: shop
name: TEXT
about: TEXT
source: stand-in
players: {min: 2, max: 2, names: [TEXT, Bo]}
tables:
  cards:
    columns:
      vp: number
      code: text
      motto: {type: text, default: TEXT}
      tags: {type: list of texts, default: [TEXT]}
cards:
  agent:
    name: TEXT
    plural: TEXT
    code: TEXT
    vp: 1
  crown: {vp: 2, code: x}
state: {players: {coins: {type: number, start: 3}}}
verbs:
  shout: {takes: {words: text}, does: [{say: "{words}"}]}
play:
  - in_turn: players
    do:
      - shout: TEXT
      - menu: {one: {label: TEXT}, two: {}}
        ask: TEXT
result:
  score: me.coins
"""
PLAIN = GAME.replace("TEXT", "Word")
SPELLINGS = [
    "007",
    "1e3",
    "0x10",
    "0o7",
    "true",
    "False",
    "1.10",
    "1.000",
    "+1",
    "-0",
    ".5",
    "Null",
]
TEXTS = "[agent.name, agent.plural, agent.code, agent.motto, agent.tags[0], players[0].name]"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["libyaml", "Python"])
def either_parser(request, monkeypatch):
    if request.param == "Python":
        monkeypatch.setattr(yaml_events, "_FAST_PARSER", None)
    elif not yaml.__with_libyaml__:
        pytest.skip("PyYAML was built without libyaml")


def warnings_of(*variants, game=PLAIN):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        coloma.loads(game, [f"variant: V\n{text}" for text in variants])
    return [str(warning.message.fault) for warning in caught]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("typed", [*SPELLINGS, "12345678901", "1e999"])
def test_a_place_for_text_keeps_what_was_typed(typed):
    state = coloma.loads(GAME.replace("TEXT", typed)).new()
    state.save("save.json")
    for again in (state, coloma.resume("save.json"), pickle.loads(pickle.dumps(state))):
        assert again.evaluate(TEXTS) == [typed] * 6
        assert str(again.legal_actions()[0]).lower() == typed.lower()
        assert again.view(0)["question"].lower() == typed.lower()
    rules = rules_of(coloma.resume("save.json").game).plain()
    assert rules["name"] == rules["about"] == rules["play"][0]["do"][0]["shout"] == typed


def test_a_variant_changes_a_text_that_is_the_same_number():
    variant = "variant: 2.10\nabout: 1.0\ncards: {agent: {name: 1.10, vp: 010}}"
    game = coloma.loads(GAME.replace("TEXT", "1.1"), [variant])
    assert game.new().evaluate("[agent.name, agent.code]") == ["1.10", "1.1"]
    assert game.new().evaluate("agent.vp") == 10
    assert rules_of(game).title == "1.1 + 2.10"


@pytest.mark.parametrize("typed", ["007", "true", "1.10", '"Axe #2"', '"\u3000a"'])
def test_the_worksheet_gives_texts_back(typed):
    write("shop.yaml", GAME.replace("TEXT", typed))
    assert run("coloma new box.yaml --of shop.yaml --from-box").status == 0
    state = coloma.load("shop.yaml", ["box.yaml"]).new()
    assert state.evaluate(TEXTS) == [typed.strip('"')] * 6
    assert "no changes" in run("coloma diff shop.yaml --variant box.yaml").out


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ("cards: {crown: {vp: 1.000}}", "2:21: 1.000 is read as 1. Write 1000 or 1,"),
        ("cards: {agent: {vp: 1.000}}", "2:21: 1.000 is read as 1."),
        ("result:\n  score: min(me.coins, 1,000)", "1,000 is read as separate numbers, 1 and 0."),
        ("result: {score: 'min(me.coins,2,500)'}", "2,500 is read as separate numbers, 2 and 500."),
        ("result: {tie_breaks: [1,000, 2]}", "2:22: 1,000 is read as separate"),
        ("definitions: {cap: {is: '1,000'}}", "1,000 is read as separate"),
        ("play: [{say: 'At most {min(3, 1,000)}.'}]", "1,000 is read as separate"),
        ("cards:\n  crown:\n    name: Axe #2", "4:11: ' #' starts a comment, so this text ends"),
        ("cards:\n  agent:\n    name: Word #2", "ends before '#2'"),
        ("cards:\n  agent:\n    name: Axe # 2", "ends before '# 2'"),
        ("play:\n  - say: Paint it #ff0000 now", "ends before '#ff0000 now'"),
        ("about: We are #1", "ends before '#1'"),
    ],
)
def test_a_doubt_is_a_warning(changes, warning, either_parser):
    (found,) = warnings_of(changes)
    assert warning in found


@pytest.mark.parametrize(
    "changes",
    [
        "cards: {crown: {name: '1,000', code: 1.000, about: 'Pay $1,000 (or 2,000).'}}",
        "cards:\n  crown:\n    name: Axe  # the second\n    vp: 2 #2\n    code: 'Axe' #2",
        "result: {score: 'len(range(1,100))', tie_breaks: [100,200]}",
        "result: {score: 'min(me.coins, 1, 500)', tie_breaks: [1,2,100]}",
        "cards: {crown: {name: Axe#2, vp: 2.0}}",
    ],
)
def test_clear_typing_gets_no_warning(changes):
    assert warnings_of(changes) == []


def test_check_and_other_commands_show_a_doubt_once():
    write("shop.yaml", PLAIN.replace("plural: Word", "plural: Axe #2"))
    write("v.yaml", "variant: House #2\ncards: {crown: {vp: 1.000}}")
    for command in ("check", "diff"):
        ran = run(f"coloma {command} shop.yaml --variant v.yaml")
        assert (ran.status, ran.err.count("Warning:")) == (0, 3)
        assert "v.yaml:2:21: Warning: 1.000 is read as 1." in ran.err


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ("cards: {crown: {vp: 1.500}}", "no separator"),
        ("cards: {crown: {vp: 1,000}}", "no separator"),
        ("cards:\n  crown:\n    vp: 1,000", "no separator"),
        ("cards: {crown: {vp: 1 000}}", "no separator"),
        ("result:\n  score: min(me.coins, 1,050)", "no separator"),
        ("cards: {crown: {vp: 12345678901}}", "beyond the limit of 1,000,000,000"),
        ("result: {score: 12345678901}", "at most 1,000,000,000"),
        ("cards:\n  crown:\n    name: #1 Fan", "quotes round text that starts with '#'"),
    ],
)
def test_what_never_loaded_names_the_doubt(changes, fault):
    with pytest.raises(coloma.RulesError, match=fault):
        warnings_of(changes)


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("a: Règle\xa0:\xa0payez 2\xa0€\xa0!", {"a": "Règle\xa0:\xa0payez 2\xa0€\xa0!"}),
        ("a: >-\n  Note:\xa0un\n  \xa0»", {"a": "Note:\xa0un \xa0»"}),
        ("a: note:\xa0un", {"a": "note:\xa0un"}),
        ("a:\n  - Règle:\xa0un\n  - 'b\n    \xa0c'", {"a": ["Règle:\xa0un", "b \xa0c"]}),
        ("a: |\n  \u3000始め。\n  \u3000次。\nb: 1", {"a": "\u3000始め。\n\u3000次。\n", "b": 1}),
        ("a:\n  \u3000始め。", {"a": "\u3000始め。"}),
        ("# note:\xa0x\na: 1\n\xa0\nb: 2", {"a": 1, "b": 2}),
        ("&k wood: 1\nb: *k\nc: {*k : 2}", {"wood": 1, "b": "wood", "c": {"wood": 2}}),
        ("a: &my.cost {x: 1}\nb: *my.cost", {"a": {"x": 1}, "b": {"x": 1}}),
        ("é: &é 1\nb: &è 2\nc: [*é, *è]", {"é": 1, "b": 2, "c": [1, 2]}),
        (
            "a: &b.c 1\nb: 2 *b.c\nc: 'x &b.c'\nd: *b.c",
            {"a": 1, "b": "2 *b.c", "c": "x &b.c", "d": 1},
        ),
        ("a:\n  b: 1\n\t\n  \t\n\t# note\n  c: 2\n\t", {"a": {"b": 1, "c": 2}}),
        (
            "a:\t1\t# note\nb: x\ty\t\nc: [1,\t2]\nd: 'x\ty'",
            {"a": 1, "b": "x\ty", "c": [1, 2], "d": "x\ty"},
        ),
        (
            "a: {ask: Which one?, b: 'Why?', c: Quoi ?}",
            {"a": {"ask": "Which one?", "b": "Why?", "c": "Quoi ?"}},
        ),
        ('a: "\\U0001F600"', {"a": "😀"}),
    ],
)
def test_valid_yaml_is_read(text, data, either_parser):
    assert parse_yaml(text, "a").plain() == data


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('a: "\\UFFFFFFFF"', "1:.*invalid Unicode"),
        ('a: "\\U00110000"', "1:.*invalid Unicode"),
        ('a: "\\uD800"', "1:.*invalid Unicode"),
        ("a:\n\tb: 1", "2:1: This line is indented with a tab"),
        ("a:\n  b:\xa01", "2:5: This is a non-breaking"),
        ("a:\n  b:\xa01\n  c: 2", "2:5: This is a non-breaking"),
        ("a: 1\nb:\xa02\nc: 3", "2:3: This is a non-breaking"),
        ("a:\n  -\xa0b", "2:4: This is a non-breaking"),
        ("a:\n  -\xa0b: 1", "2:4: This is a non-breaking"),
        ("a:\n\u3000b: 1", "2:1: This is a non-breaking"),
        ("a: *é.b\nb: &é.b 1", "1:4: The anchor '&é.b' is not defined"),
    ],
)
def test_what_is_not_valid_is_named(text, fault, either_parser):
    with pytest.raises(coloma.RulesError, match=f"a:{fault}"):
        parse_yaml(text, "a")


def test_shipped_rules_read_the_same_without_libyaml(monkeypatch):
    path = Path(coloma.__file__).parents[1] / "rules/coloma/verbs.yaml"
    text = path.read_text(encoding="utf-8")
    fast = parse_yaml(text, "a").plain()
    monkeypatch.setattr(yaml_events, "_FAST_PARSER", None)
    assert parse_yaml(text, "a").plain() == fast
