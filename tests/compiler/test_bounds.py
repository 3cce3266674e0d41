"""What the compiler takes for granted about numbers must hold for every value of the state."""

import ast
import itertools
import random

import pytest

from coloma.compiler.bounds import Bounds
from coloma.engine import engine_of
from tests.engine.support import written

RULES = """\
game: numbers
source: stand-in
players: {min: 1, max: 1}
state:
  game: {a: {type: number, max: 3}, b: {type: number, min: -2, max: 2}}
play: []
result: {score: a}
"""
STATES = [{"a": a, "b": b} for a, b in itertools.product(range(4), range(-2, 3))]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return written(tmp_path_factory.mktemp("bounds"), RULES)


def number(rng, names, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice([*names, *names, "0", "2", "-1"])
    x, y = number(rng, names, depth - 1), number(rng, names, depth - 1)
    forms = ["({} + {})", "({} - {})", "({} * {})", "min({}, {})", "max({}, {})", "({} % 3 + {})"]
    return rng.choice([*forms, "({} if a > 1 else {})"]).format(x, y)


@pytest.mark.slow
def test_a_number_stays_within_its_span(game):
    rng = random.Random(1)
    for _ in range(300):
        text = number(rng, "ab")
        span = Bounds(1)[engine_of(game).expression(text)]
        values = [eval(text, dict(state)) for state in STATES]
        assert span.low <= min(values) and max(values) <= span.high, text
    assert Bounds(1)[engine_of(game).expression("2 * a - b")] == (-2, 8)


@pytest.mark.slow
def test_a_condition_that_is_said_to_fall_never_turns_true_again(game):
    rng, falling = random.Random(2), 0
    for _ in range(600):
        x, y, z = (number(rng, "abii", 2) for _ in range(3))
        test = rng.choice([f"{x} < {y}", f"{x} >= {y}", f"not {z} or {x} > {y}"])
        loop, bounds = engine_of(game).expression(f"any({test} for i in range(a + 2))"), Bounds(1)
        if loop.op != "some":
            continue
        bounds.pick(loop.data, loop.args[0])
        if bounds.trend(loop.args[2], loop.data) == -1:
            falling += 1
            code = compile(ast.parse(test, mode="eval"), "test", "eval")
            for state in STATES:
                truths = [bool(eval(code, state | {"i": i})) for i in range(state["a"] + 2)]
                assert truths == sorted(truths, reverse=True), test
    assert falling > 30
