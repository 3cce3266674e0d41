"""What is Python's own business must not show in a game."""

import pytest

import coloma
from coloma.compiler.layout import Layout
from coloma.compiler.program import compile_term
from coloma.engine import rules_of
from coloma.language import operations
from coloma.language.terms import Local, Term, const, name
from coloma.language.types import NUMBER
from tests.engine.support import written

RULES = """\
game: loops
source: stand-in
players: {{min: 1, max: 1}}
state:
  game: {{total: number, few: {{type: list of numbers, start: [1]}}, empty: list of numbers}}
result: {{score: total}}
verbs: {verbs}
play: {play}
"""


def game_of(folder, play, verbs="{}"):
    return written(folder, RULES.format(play=play, verbs=verbs))


@pytest.mark.parametrize("depth", [15, 16, 20, 21, 24])
def test_loops_nest_deeper_than_pythons_own(tmp_path, depth):
    play = "[{change: {total: 'n0 + n" + str(depth - 1) + "'}}]"
    for level in reversed(range(depth)):
        items = "[1, 2, 3]" if level in (0, depth - 1) else "few"
        play = f"[{{for_each: n{level}, in: '{items}', do: {play}}}]"
    assert game_of(tmp_path, play).new().scores == [2 * 3 * (1 + 2 + 3)]


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("min(empty)", "the least or the most of an empty list"),
        ("max(without(few, 1))", "the least or the most of an empty list"),
        ("min(without(few, 2))", "a list that does not hold it"),
    ],
)
def test_failures_of_one_python_class_are_told_apart(tmp_path, expression, cause):
    with pytest.raises(coloma.RulesError, match=cause):
        game_of(tmp_path, "[]").new().evaluate(expression)


def test_a_new_operation_needs_only_its_row_in_the_table(tmp_path, monkeypatch):
    monkeypatch.setitem(operations.OPERATIONS, "power", operations.Operation(pow))
    rules, base, layout = rules_of(game_of(tmp_path, "[]")), Local("base", NUMBER), Layout([])
    term = Term("power", NUMBER, (name(base), const(3, NUMBER)))
    cubed = compile_term(rules.words, layout, [base], term, rules.document.start)
    assert cubed(layout.start(1, 0), 5) == 125
