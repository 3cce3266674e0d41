import pickle
import warnings

import pytest

import coloma
from coloma.document.marks import mark_of
from coloma.engine import rules_of
from tests.authoring.authoring_support import faults, merged, run, varied

ONE, CHOP, TWO, NEW = {"earn": 1}, {"say": "Chop."}, {"earn": 2}, {"earn": 9}
BY_A = {"variant": "A"}


def mark(game, entry, path=""):
    document = rules_of(game).document
    return mark_of(document, document.find(entry.split(".")), path.split(".")).plain()


def test_maps_merge_lists_replace_and_remove_deletes():
    cards = merged("cards: {axe: {cost: {wood: 5}, ability: [work]}, boat: remove}")["cards"]
    assert list(cards) == ["axe"]
    assert (cards["axe"]["cost"], cards["axe"]["ability"]) == ({"coins": 1, "wood": 5}, ["work"])


@pytest.mark.parametrize(
    ("edits", "steps"),
    [
        ("append: [{earn: 9}]", [ONE, CHOP, TWO, NEW]),
        ("append: work", [ONE, CHOP, TWO, "work"]),
        ("before say: {earn: 9}", [ONE, NEW, CHOP, TWO]),
        ("after earn 1: [work, work]", [ONE, "work", "work", CHOP, TWO]),
        ("at say: remove", [ONE, TWO]),
        ("at say: []", [ONE, TWO]),
        ("at 3: {earn: 9}", [ONE, CHOP, NEW]),
        ("at say: [work, {earn: 9}]", [ONE, "work", NEW, TWO]),
        ("at 1: remove, at 2: work, after 1: {earn: 9}", [NEW, "work", TWO]),
        ("append: work, after 3: {earn: 9}", [ONE, CHOP, TWO, NEW, "work"]),
    ],
)
def test_edits_of_a_list(edits, steps):
    assert merged(f"cards: {{axe: {{ability: {{{edits}}}}}}}")["cards"]["axe"]["ability"] == steps


def test_an_edit_reaches_into_a_step_and_is_played():
    game = varied("play: {at in_turn: {do: {at run: remove, after work: {earn: 10}}}}")
    assert list(game.new(2).scores) == [4 + 4 + 1 + 10, 4 + 4 + 2 + 10]


def test_a_list_that_is_left_out_is_edited_from_its_default():
    assert merged("cards: {axe: {prizes: {append: 7}}}")["cards"]["axe"]["prizes"] == [7]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("verbs: {work: {does: {at earn: remove}}}", "2 times. Write 'earn wage * 2' or 'earn se"),
        ("cards: {axe: {ability: {at sey: remove}}}", "Did you mean 'say'?"),
        ("setup: {bonuses: {at 0: 1}}", "no item 0 in setup.bonuses: it has 3, counted from 1"),
        ("setup: {bonuses: {at 4: 1}}", "no item 4"),
        ("setup: {bonuses: {afer 1: 1}}", "'afer 1' is not an edit"),
        ("setup: {bonuses: {after 1: remove}}", "write 'at 1: remove'"),
        ("cards: {axe: {ability: {at 2: work, at say: remove}}}", "Another edit"),
        ("setup: {coins: {append: 1}}", "There is no list setup.coins to edit."),
        ("stalls: {pies: {paths: {at gate: remove}}}", "other end. Edit stalls.gate.paths."),
        ("cards: {bota: remove}", "There is no 'bota' to remove. Did you mean 'boat'?"),
        ("game: chess", "This variant is for 'chess', not for 'fair'."),
        ("variants: [other]", "Give each with --variant"),
        ("source: rulebok", "Did you mean 'rulebook'?"),
    ],
)
def test_a_faulty_edit_is_explained(change, cause):
    [fault] = faults(change)
    assert fault.startswith("a.yaml:2:")
    assert cause in fault


def test_only_what_changed_is_credited_to_the_variant():
    game = varied("cards: {axe: {cost: {coins: 1, wood: 3}, rare: remove}, saw: {cost: {}}}")
    assert mark(game, "cards.axe", "cost.coins") == "rulebook"
    assert mark(game, "cards.axe", "cost.wood") == BY_A
    assert mark(game, "cards.axe", "rare") == BY_A
    assert mark(game, "cards.saw") == BY_A


def test_marks_follow_the_items_that_move():
    game = varied("setup: {bonuses: {before 1: 0, at 3: 9}}")
    marks = [mark(game, "setup", f"bonuses.{n}") for n in (1, 2, 3, 4)]
    assert marks == [BY_A, "rulebook", "stand-in", BY_A]


def test_a_rule_that_lost_a_step_no_longer_passes_for_printed():
    game = varied(
        "verbs: {work: {does: {at 2: remove}}, earn: {does: {at 1: {change: {me.coins: 1}}}}}"
    )
    assert mark(game, "verbs.work", "does") == BY_A
    assert mark(game, "verbs.earn", "does.1.change") == BY_A


def test_a_published_variant_does_not_make_a_stand_in_printed_by_leaving_it():
    game = varied("source: rulebook\ncards: {boat: {cost: {coins: 4}, prizes: [3, 2]}}")
    assert mark(game, "cards.boat", "cost.coins") == "rulebook"
    assert mark(game, "cards.boat", "prizes") == "stand-in"


def test_an_entrys_own_source_speaks_for_what_is_written_with_it():
    game = varied("setup: {source: rulebook, bonuses: {at 2: 2}}")
    assert mark(game, "setup", "bonuses.2") == "rulebook"


def test_an_edited_game_can_be_saved_and_pickled():
    state = varied("cards: {axe: {rare: remove, ability: {at 1: remove}}}").new(2)
    state.save("game.json")
    assert list(coloma.resume("game.json").scores) == [11, 12]
    assert list(pickle.loads(pickle.dumps(state)).scores) == [11, 12]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("setup: {coins: 5}", "setup: {coins: 6}"),
        ("setup: {coins: 4}", "setup: {coins: 4}"),
        ("setup: {bonuses: [7, 8, 9]}", "setup: {bonuses: {at 1: 6}}"),
        ("setup: {bonuses: {at 1: 6}}", "setup: {bonuses: [7, 8, 9]}"),
        ("cards: {boat: {rare: true}}", "cards: {boat: remove}"),
        ("cards: {boat: remove}", "cards: {boat: remove}"),
        ("cards: {boat: remove}", "cards: {boat: {cost: {}}}"),
        ("cards: {axe: {ability: {at say: remove}}}", "cards: {axe: {ability: {at say: remove}}}"),
    ],
)
def test_two_variants_that_set_one_value_are_both_named(first, second):
    with pytest.warns(UserWarning, match=r"'A' \(a.yaml:2:\d+\) and 'B' both set") as caught:
        varied(first, second)
    assert [warning.filename for warning in caught] == ["b.yaml"]


def test_variants_that_keep_apart_stack_in_silence():
    with warnings.catch_warnings(action="error"):
        setup = merged("setup: {coins: 5, bonuses: {append: 4}}", "setup: {bonuses: {append: 5}}")
    assert (setup["setup"]["coins"], setup["setup"]["bonuses"]) == (5, [1, 2, 3, 4, 5])


@pytest.mark.filterwarnings("ignore:The variants")
@pytest.mark.parametrize("command", ["check", "diff", "play --seats random,random"])
def test_commands_print_the_warning_once_and_the_later_variant_wins(command):
    assert merged("setup: {coins: 5}", "setup: {coins: 6}")["setup"]["coins"] == 6
    ran = run(f"coloma {command} fair.yaml --variant a.yaml --variant b.yaml")
    assert (ran.status, ran.err.count("b.yaml:2:9: Warning: The variants 'A'")) == (0, 1)
