"""Reasons, labels, undo and warnings: nothing tells a secret, or else the author is told so."""

import subprocess
import sys

import pytest

import coloma
from coloma.engine import leaks_in, reveals, rules_of
from coloma.proof.leaks import find_leaks
from tests.engine.support import GAMES, loaded, random_play
from tests.knowledge.secret_games import MOVES, rules_for

ANN = "  - {as: 'players[0]', do: [%s]}\n"


def with_steps(steps, **shape):
    head, last = rules_for([], **shape).rsplit("  - {as:", 1)
    return coloma.loads(head + ANN % steps + "  - {as:" + last)


def leaks(game):
    logs = [(2, random_play(game.new(2, seed), seed)[-1][0]._log) for seed in range(8)]
    return [fault.cause for fault in find_leaks(game, logs).found]


def test_why_does_not_list_a_rivals_hand():
    state = with_steps(MOVES["spy"], dealt=2, deck="cards * 2").new(seed=1)
    assert [str(refusal.action) for refusal in state.refusals()] == ["Spy: ?"]
    messages = set()
    for seed in range(30):
        if (other := state.sample(0, seed)).view(0) == state.view(0):
            with pytest.raises(coloma.IllegalAction) as refused:
                other.apply(state.refusals()[0].action.index + 1)
            messages.add(str(refused.value))
    assert len(messages) == 1


def test_a_reason_does_not_name_the_card_that_would_be_drawn():
    draw = "{deal: 1, from: deck, to: me.hand}, {require: count, because: 'Not {me.hand}.'}"
    state = with_steps(f"{{menu: {{a: {{}}, b: {{}}, c: {{do: [{draw}]}}}}}}").new(seed=1)
    assert [refusal.because for refusal in state.refusals()] == ["Not ?."]


def test_a_label_shows_its_reader_only_what_they_may_see():
    game = with_steps("{menu: {a: {label: 'Keep {me.hand}, not {deck[0]}'}, b: {}}}")
    state = game.new(seed=1)
    held = state.evaluate("me.hand[0].name")
    move = state.legal_actions()[0]
    assert str(move) == f"Keep {held}, not ?"
    state.apply(move)
    assert state.story(0)[0].endswith(f": Keep {held}, not ?")
    assert state.story(1)[0].endswith(": Keep ?, not ?")
    assert "has a '?' for 'deck'" in leaks_in(rules_of(game))[0].cause


@pytest.mark.parametrize(
    ("steps", "read", "played"),
    [
        ("{choose: x, from: me.hand}, {set: {me.card: x}}", "Add 'secretly: true'", None),
        (
            "{pick: x, from: me.hand, exactly: 1}, {move_all: x, from: me.hand, to: deck}",
            "Add",
            None,
        ),
        (MOVES["gamble"], "Whether 'go' is offered", None),
        ("{menu: {a: {}, b: {}, c: {where: 'rival.hand[0].red'}}}", None, "Whether 'c' is offered"),
        ("{if: reds, then: [{choose: n, from: d6, secretly: true}]}", None, "whose turn it is"),
        (f"{MOVES['peek']}, {MOVES['gamble']}", None, None),
        *((MOVES[name], None, None) for name in ("act by role", "take from the table", "pass")),
    ],
)
def test_rules_that_leak_are_warned_of_and_others_are_not(steps, read, played):
    game = with_steps(steps, dealt=2, deck="cards * 2")
    by_reading = [fault.cause for fault in leaks_in(rules_of(game))]
    for found, wanted in ((by_reading, read), (leaks(game), read or played)):
        assert [wanted in cause for cause in found] == [True] if wanted else found == []


def test_the_leak_test_notices_a_view_that_tells(monkeypatch):
    game = with_steps(MOVES["play"])
    monkeypatch.setattr(coloma.State, "view", lambda state, seat: state.evaluate("deck"))
    assert "view can change with a secret" in leaks(game)[0]


@pytest.mark.slow
def test_no_shipped_game_is_warned_of():
    assert [leak for name in GAMES for leak in leaks_in(rules_of(loaded(name)))] == []


DRAW = f"{{menu: {{draw: {{do: [{MOVES['draw']}]}}, stay: {{}}}}}}"


def test_a_draw_reveals_something_to_the_drawer_alone():
    before = with_steps(DRAW).new(seed=1)
    drawn, stayed = before.copy(), before.copy()
    drawn.apply(before.legal_actions()[0])
    stayed.apply(before.legal_actions()[1])
    assert [reveals(before, drawn, seat) for seat in (0, 1, None)] == [True, False, False]
    assert not reveals(before, stayed, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("move", "flags", "undone"), [("1", [], False), ("2", [], True), ("1", ["--free-undo"], True)]
)
def test_undo_stops_at_what_is_newly_seen(tmp_path, move, flags, undone):
    head, last = rules_for([]).rsplit("  - {as:", 1)
    (rules := tmp_path / "draw.yaml").write_text(head + ANN % DRAW + "  - {as:" + last)
    call = ["play", rules, "--seats", "human,random", "--save", tmp_path / "game.json", *flags]
    ran = subprocess.run(
        [sys.executable, "-m", "coloma", *call],
        input=f"{move}\nundo\nquit\n",
        capture_output=True,
        text=True,
    )
    assert ("last move is taken back" in ran.stdout) == undone
    assert ("--free-undo" in ran.stdout) != undone
