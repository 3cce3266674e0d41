import pytest

import coloma
from coloma.document.files import shipped_games
from coloma.engine import rules_of
from tests.authoring.authoring_support import GAME, faults, run, varied, write
from tests.engine.support import VARIANTS


def check(changes):
    write("fair.yaml", GAME)
    return run(
        f"coloma check fair.yaml --variant {write('a.yaml', f'variant: A{chr(10)}{changes}')}"
    )


def test_faults_of_every_stage_come_in_one_report():
    assert faults("""\
setup: {coins: 1, coins: 2, gate: gaet}
cards:
  boot: remove
  saw:
    cots: {wod: 1}
    rare:
    ability:
      - ern: 1
      - earn: 1 + me.cions
verbs:
  rest: {dose: [{earn: me}]}""") == [
        "a.yaml:2:19: Duplicate key 'coins': it is also on line 2.",
        "a.yaml:2:35: 'gate' cannot be 'gaet'. Did you mean 'gate'?",
        "a.yaml:4:3: There is no 'boot' to remove. Did you mean 'boat'?",
        "a.yaml:6:5: Unknown key 'cots'. Did you mean 'cost'?",
        "a.yaml:6:12: Unknown key 'wod'. Did you mean 'wood'?",
        "a.yaml:7:5: 'rare' has an empty value. Give it one ({} or [] for nothing), or delete it.",
        "a.yaml:9:9: Unknown verb 'ern'. Did you mean 'earn'?",
        "a.yaml:10:22: A player has no 'cions'. Did you mean 'coins'?",
        "a.yaml:12:10: Unknown key 'dose'. Did you mean 'does'?",
        "a.yaml:12:24: The count of 'earn' must be a number, not a player.",
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("card: {}", "Unknown key 'card'. Did you mean 'cards'?"),
        ("cards: [axe]", "'cards' must be 'key: value' entries, not a list."),
        ("cards: {boat: delete}", "the value that deletes an entry is 'remove'"),
        ("cards: {boatt: {rare: true}}", "missing 'cost'. Did you mean to change 'boat'?"),
        ("cards: {axe: {rare: no}}", "not the text 'no'. In YAML 1.2 that is only a word."),
        ("cards: {axe: {ability: {earn: 1}}}", "Start each item with '- '"),
        ("cards: {axe: {cost: {wood: -1}}}", "'wood' must be at least 0, not -1."),
        ("cards: {axe: {prizes: [1, two]}}", "An item of 'prizes' must be a whole number"),
        ("cards: {2nd: {cost: {}}}", "'2nd' cannot be a name"),
        ("setup: {coins: '5'}", "without quotes"),
        ("setup: {coins: 2.5}", "not the number 2.5"),
        ("setup: {bonuses: 3}", "'bonuses' must be a list"),
        ("setup: {sources: {coin: stand-in}}", "no value 'coin' to mark. Did you mean 'coins'?"),
        ("setup: {source: ruling}", "A ruling needs a 'reason'."),
        ("players: {min: 4}", "'min' is more than 'max'."),
        ("players: {names: [A, A, B]}", "Give 3 different names"),
        ("state: {players: {luck: numbr}}", "Did you mean 'number'?"),
        ("state: {player: {luck: number}}", "Did you mean 'players'?"),
        ("state: {game: {pot: {type: number, seen_by: nobdy, max: 1}}}", "Did you mean 'nobody'?"),
        ("state: {game: {pot: {type: number, seen_by: nobody}}}", "needs a 'max'"),
        ("tables: {cards: {columns: {kind: one of kinds}}}", "There is no table 'kinds'."),
        ("definitions: {tax: {about: Nothing.}}", "'tax' is missing 'is'."),
        ("verbs: {set: {does: []}}", "'set' is a word of the rule language."),
        ("reactions: {tip: {after: wrok, does: []}}", "Did you mean 'work'?"),
        ("modifiers: {rise: {of: wgae, is: 1}}", "Did you mean 'wage'?"),
        ("invariants: {sane: {holds: players > 1}}", "Cannot compare a list of players and a"),
        ("stalls: {moon: {}}", "'moon' cannot be reached from the other stalls by 'paths'."),
        ("bonuses: [5]", "Unknown key 'bonuses'. It belongs under 'setup'."),
        ("boat: remove", "There is no 'boat' to remove. It belongs under 'cards'."),
        ("cards: {axe: {wood: 1}}", "It belongs under 'cost'."),
        ("cards: {axe: {cost: {rare: true}}}", "Unknown key 'rare'. It is indented too far."),
        ("cards: {remove: [boat]}", "To remove an entry, write 'boat: remove'."),
        ("cards: {axe: {cost: 2}}", "not the number 2. Its keys include: coins, wood."),
        ("cards: {axe: {cost: 'coins:2'}}", "Put a space after the colon."),
        ("cards: {Big Saw: {cost: {}}}", "Write 'big_saw'."),
        ("cards: {axe: {prizes: {add: 1}}}", "To edit a list, write 'at ITEM'"),
        ("goods: [coins, wood]", "Give each an id"),
        ("verbs: {work: {after 1: [{earn: 1}]}}", "An edit goes under the key of the list"),
        ("verbs: {work: {does: [{after earn: []}]}}", "An edit stands in place of the whole list"),
        ("verbs: {work: {does: [earn 2]}}", "follows a colon: 'earn: ...'."),
        ("verbs: {work: {does: [{else: []}]}}", "It goes with the step above"),
        ("verbs: {work: {does: [{earn: 2 coins}]}}", "write a number alone"),
        ("verbs: {work: {does: [{earn: me.coins > 1}]}}", "Write '1 if ... else 0'."),
        ("verbs: {work: {does: [{earn: players.length}]}}", "write 'len(...)'."),
        ("verbs: {work: {does: [{earn: 'count(cards)'}]}}", "Write it as 'count(list, item)'."),
        ("verbs: {work: {does: [{earn: 'max(cards, key=rare)'}]}}", "'ranked(list, scores)'"),
        ("verbs: {work: {does: [{require: 'wage && wage'}]}}", "write 'and', 'or' and 'not'"),
        ("play: [{repeat: 2, do: []}]", "For a number of rounds, use 'times'."),
        ("play: [{repeat: [], until: true}]", "Write 'while: not (...)'."),
        ("play: [{say: Hi., others_hear: Bye.}]", "'others_hear' does nothing without 'to'."),
        ("verbs: {work: {does: [{menu: {a: {because: No.}}}]}}", "nothing without 'where'."),
        ("display: {a: {lines: [Hi], colour: red}}", "'colour' does nothing without 'for_each'."),
        ("state: {game: {top: cards}}", "Write 'one of cards' or 'list of cards'."),
        ("state: {game: {done: bool}}", "Did you mean 'flag'?"),
        ("state: {game: {pot: effects}}", "is not a type that can be used here."),
        ("state: {game: {pot: number formula}}", "or what a verb takes can be a formula."),
        ("state: {cards: {age: {type: number, start: this.age}}}", "with 'set', in 'play'."),
        ("settings: {setup: {coins: {type: number, takes: {}}}}", "can take arguments."),
    ],
)
def test_a_fault_is_told_once_in_the_authors_terms(change, cause):
    [fault] = faults(change)
    assert fault.startswith("a.yaml:2:")
    assert cause in fault


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("cards: {axe: remove}", "'axe' is removed here, but is still used at fair.yaml:56:14."),
        ("verbs: {earn: remove}", "'earn' is removed here, but is still used at fair.yaml:24:9, "),
        ("definitions: {wage: {is: players}}", "This breaks the rule at fair.yaml:50:15: "),
        ("stalls: {pies: {paths: []}}", "at fair.yaml:31:3: 'toys' cannot be reached"),
        ("setup: {coins: 51}", "'coins' starts at 51, outside its bounds."),
        ("setup: {gate: remove}", "'setup' is missing 'gate'."),
        ("result: remove", "missing 'result'"),
    ],
)
def test_a_broken_rule_of_the_game_points_at_the_change_that_broke_it(change, cause):
    [fault] = faults(f"goods: {{silk: {{}}}}\n{change}\nname: Big Fair")
    assert fault.startswith("a.yaml:3:")
    assert cause in fault


def test_checking_goes_on_after_and_inside_a_faulty_step_without_blaming_its_names():
    assert faults("""\
play:
  - in_turn: plyers
    do:
      - {choose: card, form: cards}
      - let: {price: card.cost.coins}
      - for_each: n
        in: range(price)
        do: [{earn: n}, {earn: me.cions}]""") == [
        "a.yaml:3:14: Unknown name 'plyers'. Did you mean 'players'?",
        "a.yaml:5:24: 'choose' does not take 'form'. Did you mean 'from'?",
        "a.yaml:9:35: A player has no 'cions'. Did you mean 'coins'?",
    ]


def test_lines_left_under_a_removed_entry_are_named():
    [fault] = faults("cards:\n  boat: remove\n    cost: {coins: 3}")
    assert fault.endswith("'boat' has its value on the line above, so nothing can go under it.")


def test_a_later_variant_is_told_where_an_earlier_one_removed_something():
    [fault] = faults("cards: {boat: remove}", "play: {append: {say: '{boat}'}}")
    assert fault == "b.yaml:2:24: Unknown name 'boat'. It is removed at a.yaml:2:9."


def test_the_games_own_fault_is_not_blamed_on_a_variant():
    game = write("fair.yaml", GAME.replace("wage * 2", "wag * 2"))
    with pytest.raises(coloma.RulesError, match=r"^fair.yaml:50:15: Unknown name 'wag'"):
        coloma.load(game, [write("a.yaml", "variant: A\nsetup: {coins: 1}")])


def test_nor_is_a_fault_in_the_games_own_examples():
    write("fair.yaml", GAME + "examples: {one: {nmae: One}}")
    ran = run(f"coloma check fair.yaml --variant {write('a.yaml', '{variant: A, name: B}')}")
    assert ran.err.startswith("fair.yaml:58:18: Unknown key 'nmae'.")


def test_check_shows_the_line_and_underlines_the_word():
    ran = check("cards: {斧: {cost: {cions: 1}}}")
    assert ran.status == 1
    assert ran.err.splitlines() == [
        "a.yaml:2:20: Unknown key 'cions'. Did you mean 'coins'?",
        "    2 | cards: {斧: {cost: {cions: 1}}}",
        "      |                     ^^^^^",
    ]


def test_check_sets_the_game_up_for_every_number_of_players():
    ran = check("name: Short\nsetup: {bonuses: [1, 2]}")
    assert ran.status == 1
    assert ran.err.startswith("a.yaml:3:9: This breaks the rule at fair.yaml:51:15: ")


def test_check_validates_the_sections_that_play_ignores():
    ran = check("testing: {prefr: {}}\nexamples: {one: {name: One, expcet: []}}\nsetup: {coin: 1}")
    assert [line[:8] for line in ran.err.splitlines()[::3]] == [
        *("a.yaml:2", "a.yaml:3", "a.yaml:4", "3 faults")
    ]


def test_a_fault_in_the_lab_section_is_only_a_warning_to_a_variant_that_did_not_write_it():
    assert check("lab: {worth: {purse: me.cions}}").status == 1
    write("fair.yaml", GAME + "lab: {worth: {purse: len(boat.prizes)}}")
    ran = run(
        f"coloma check fair.yaml --variant {write('a.yaml', '{variant: A, cards: {boat: remove}}')}"
    )
    assert ran.status == 0
    assert "Warning: The lab cannot run. 'boat' is removed here" in ran.err


def test_an_unused_verb_is_a_warning():
    ran = check("verbs: {rest: {does: []}, lay: {does: []}}\ntesting: {set_up: [lay]}")
    assert ran.status == 0
    assert ran.err.splitlines()[::3] == ["a.yaml:2:9: Warning: The verb 'rest' is never used."]


def test_verbs_that_a_change_leaves_unused_are_one_warning_at_that_change():
    ran = check("name: Idle\nplay: []")
    assert ran.err.splitlines()[::3] == [
        "a.yaml:3:1: Warning: After this change, nothing uses 'work'."
    ]


def test_a_plus_sign_that_adds_nothing_is_a_warning():
    ran = check("setup: {coins: +2}\ncards: {axe: {ability: [{earn: +2}]}}")
    assert ran.err.splitlines()[::3] == [
        "a.yaml:2:9: Warning: This sets the value to 2. It adds nothing."
    ]


def test_a_link_that_outlives_the_list_it_was_left_out_of_is_a_warning():
    [warning] = check("stalls: {pies: {paths: []}, toys: {paths: [gate]}}").err.splitlines()[::3]
    assert warning.startswith("a.yaml:2:17: Warning: 'pies' stays linked to 'gate'.")
    assert check("stalls: {pies: {paths: [gate, toys]}}").err == ""
    assert check("stalls: {gate: {paths: [toys]}, pies: {paths: [toys]}}").err == ""


def test_a_variant_that_is_given_twice_applies_once():
    write("a.yaml", "variant: A\nsetup: {bonuses: {append: 4}}")
    with pytest.warns(UserWarning, match="given twice") as warned:
        game = coloma.load(write("fair.yaml", GAME), ["a.yaml", "./a.yaml"])
    assert len(warned) == 1
    assert rules_of(game).document["setup"]["bonuses"].plain() == [1, 2, 3, 4]


def test_a_game_with_no_marks_at_all_is_told_so_once():
    unmarked = GAME.replace("source: rulebook", "").replace("source: stand-in, ", "")
    with pytest.raises(coloma.RulesError, match=r"^fair.yaml:1:1: .*'source: rulebook'.*$"):
        coloma.load(write("fair.yaml", unmarked))


def test_a_misspelt_id_that_would_change_nothing_is_a_warning():
    ran = check("definitions: {wages: {is: 3}}\ngoods: {coinz: {prefix: $}, corns: {name: corn}}")
    assert ran.err.splitlines()[::3] == [
        "a.yaml:2:15: Warning: This adds 'wages' to definitions. Did you mean to change 'wage'?",
        "a.yaml:3:9: Warning: This adds 'coinz' to goods. Did you mean to change 'coins'?",
    ]


def test_markup_and_control_characters_stay_text():
    name = r'"[bold]A\e[2J:smile:"'
    varied(f"cards: {{boat: {{name: {name}}}}}")
    shown = r"[bold]A\x1b[2J:smile:"
    assert f"Boat → {shown}" in run("coloma diff fair.yaml --variant a.yaml").out
    assert shown in check(f"name: {name}").out
    assert shown in check(f"{name}: 1").err


def test_an_entry_that_two_files_write_names_both():
    write("fair/a.yaml", GAME)
    write("fair/b.yml", "cards: {axe: {cost: {}}}")
    with pytest.raises(coloma.RulesError, match=r"b.yml:1:9: 'axe' is already defined at .*:20:3"):
        coloma.load("fair")


@pytest.mark.slow
@pytest.mark.parametrize("game", shipped_games())
def test_shipped_games_have_no_faults_and_no_warnings(game):
    for options in ["", *(f"--variant {name}" for of, name in VARIANTS if of == game)]:
        status, _, complaints = run(f"coloma check {game} {options}")
        assert (status, complaints) == (0, "")
