"""The parsed tree, and the one schema of a step that loading and editors share."""

from typing import get_args

import jsonschema
import pytest

from coloma.authoring.schemas import game_schema
from coloma.document.reader import parse_yaml
from coloma.language.operations import OPERATIONS, Pure
from coloma.language.tree import Faulty
from coloma.loading.origin import Rules

RULES = Rules(
    parse_yaml(
        """
        game: fair
        source: stand-in
        players: {min: 1, max: 2}
        tables: {goods: {}}
        goods: {coins: {}}
        verbs:
          rest: {does: []}
          times: {takes: {count: number, do: effects}, does: [{run: do}]}
          gain: {takes: {what: amounts of goods, rest: {type: flag, default: false}}, does: []}
          sell: {takes: {good: one of goods}, does: []}
        play: []
        result: {score: 0}
        """,
        "fair.yaml",
    )
)
EDITOR = jsonschema.Draft202012Validator(game_schema(RULES))


def parsed(step):
    return RULES.parser.sequence(parse_yaml(f"[{step}]", "a.yaml"))


def verdicts(step):
    faults = [e.problem.faults[0].cause for e in parsed(step).walk() if isinstance(e, Faulty)]
    return faults, EDITOR.is_valid({"play": parsed(step).node.plain()})


@pytest.mark.parametrize(
    "step",
    [
        "rest",
        "stop",
        "{gain: {coins: 1}}",
        "{rest: true, gain: prize}",
        "{then: [rest], if: 1, source: rulebook}",
        "{menu: {a: {choose: x, from: goods, do: [{sell: x}]}, b: {}}}",
        "{do: [rest], times: 2}",
    ],
)
def test_loading_and_editors_accept_the_same_steps(step):
    assert verdicts(step) == ([], True)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{iff: 1, thn: 5}", "Unknown verb 'iff'. Did you mean 'if'?"),
        ("nonsense", "Unknown verb 'nonsense'."),
        ("7", "Expected an effect, but found the number 7."),
        ("{then: []}", "It goes with the step above"),
        ("{if: 1}", "'if' needs 'then' as well."),
        ("{if: 1, thn: []}", "'if' does not take 'thn'. Did you mean 'then'?"),
        ("{if: 1, then: 5}", "Expected a list of effects"),
        ("{if: 1, then: [{set: 1}]}", "'set' must be 'key: value' entries, not the number 1."),
        ("{stop: true}", "Write just '- stop'."),
        ("{rest: 1}", "'rest' takes nothing."),
        ("gain", "'gain' needs a value"),
        ("{gain: {coin: 1}}", "There is no 'coin' in goods. Did you mean 'coins'?"),
        ("{gain: 3}", "'gain' must be amounts of goods, not the number 3."),
        ("{sell: [coins]}", "'sell' must be one of goods, not a list."),
        ("{say: a, others_hear: b}", "'others_hear' does nothing without 'to'."),
        ("{say: a, source: memory}", "'source' cannot be 'memory'."),
        ("{menu: {a: {ask: b}}}", "An option does not take 'ask'."),
        ("{menu: {a: []}}", "An option is 'key: value' entries, not a list."),
        ("{menu: {a: {quietly: yes}}}", "In YAML 1.2 that is only a word."),
    ],
)
def test_loading_and_editors_refuse_the_same_steps(step, cause):
    [found], valid = verdicts(step)
    assert cause in found
    assert not valid


def test_the_walk_reaches_options_and_the_steps_given_to_a_verb():
    step = "{if: 1, then: [{menu: {a: {do: [{times: 2, do: [rest]}]}}}], else: [stop]}"
    words = [effect.form.word for effect in parsed(step).walk()]
    assert words == ["if", "menu", "", "times", "rest", "stop"]


def test_every_pure_operation_is_in_the_table():
    assert set(OPERATIONS) == set(get_args(Pure))
