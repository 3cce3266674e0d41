import errno
import json
import os
import random
import re

import pytest

import coloma
from coloma.engine import Stepper, engine_of
from tests.engine.support import ROOT, loaded, looks, random_play, written


@pytest.fixture
def state():
    state = loaded("kuhn-poker").new(seed=3)
    state.apply(state.legal_actions()[1])
    return state


@pytest.fixture
def path(state, tmp_path):
    state.save(tmp_path / "night.json")
    return tmp_path / "night.json"


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(coloma.RulesError) as raised:
        coloma.resume(path)
    assert re.match(rf"{re.escape(str(path))}:\d+:\d+: ", str(raised.value))
    assert path.read_bytes() == before
    return str(raised.value)


def test_a_save_holds_the_rules_the_seed_and_each_move_by_name(state, path):
    saved = json.loads(path.read_text(encoding="utf-8"))
    dealt = [{"chance": card} for card in state.evaluate("[p.card for p in players]")]
    assert (saved["format"], saved["seed"], saved["rules"]["game"]) == (1, 3, "kuhn-poker")
    assert saved["moves"] == [*dealt, {"seat": 0, "move": "bet"}]


FOLD = {"seat": 1, "move": "fold"}
EDITS = {
    "no format": (lambda s: s.pop("format"), "no 'format'"),
    "later format": (lambda s: s.update(format=2), "Upgrade coloma"),
    "format as text": (lambda s: s.update(format="1"), "'format' must be a whole number"),
    "no moves": (lambda s: s.pop("moves"), "no 'moves'"),
    "no rules": (lambda s: s.pop("rules"), "no 'rules'"),
    "no checksum": (lambda s: s.pop("checksum"), "no 'checksum'"),
    "null seed": (lambda s: s.update(seed=None), "'seed' must be a whole number"),
    "other seed": (lambda s: s.update(seed=4), "changed since"),
    "too many players": (lambda s: s.update(players=3), "for 2 players, not 3"),
    "moves as a number": (lambda s: s.update(moves=3), "list"),
    "rules as a list": (lambda s: s.update(rules=[]), "list|map"),
    "unknown move": (lambda s: s["moves"][2].update(move="raise"), "move 3 is 'raise'"),
    "other legal move": (lambda s: s["moves"][2].update(move="check"), "changed since"),
    "wrong seat": (lambda s: s["moves"][2].update(seat=1), "move 3 should be a move by seat 0"),
    "card dealt twice": (
        lambda s: s["moves"][1].update(s["moves"][0]),
        "move 2 is .* not possible",
    ),
    "chance missing": (lambda s: s["moves"].pop(0), "move 2 should be a chance outcome"),
    "last move missing": (lambda s: s["moves"].pop(), "changed since"),
    "null move": (lambda s: s["moves"].append(None), "move 4 should be"),
    "move after the end": (lambda s: s["moves"].extend([FOLD, FOLD]), "move 5 comes after the end"),
    "changed rule": (lambda s: s["rules"]["result"].update(score="me.stake"), "changed since"),
    "faulty rule": (lambda s: s["rules"]["result"].update(score="me.stak"), "stak"),
}


@pytest.mark.parametrize(("edit", "cause"), EDITS.values(), ids=EDITS)
def test_an_edited_save_is_refused_with_its_cause(path, edit, cause):
    saved = json.loads(path.read_text(encoding="utf-8"))
    edit(saved)
    path.write_text(json.dumps(saved, indent=1), encoding="utf-8")
    assert re.search(cause, refusal(path))


DAMAGE = {
    "empty": (lambda data: b"", "it is empty"),
    "cut short": (lambda data: data[: len(data) // 2], "cut short"),
    "written twice": (lambda data: data * 2, "not valid JSON"),
    "zeros": (lambda data: bytes(len(data)), "not a whole saved game|not valid"),
    "binary": (lambda data: b"\x89PNG\r\n" + data, "not valid UTF-8"),
    "a list": (lambda data: b"[1, 2]", "not a saved game"),
    "a rule file": (lambda data: b"game: coloma\n", "not valid JSON"),
    "deep": (lambda data: b"[" * 100_000, "nested too deeply"),
    "huge": (lambda data: data + b" " * 10_000_000, "larger than the limit"),
    "repeated key": (lambda data: data.replace(b"{", b'{"seed": 9,', 1), "'seed' is given twice"),
}


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_refused_with_its_cause(path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    assert re.search(cause, refusal(path))


@pytest.mark.slow
def test_no_changed_byte_opens_as_a_different_game(state, path):
    data, picker, refused = path.read_bytes(), random.Random(1), 0
    for _ in range(150):
        place = picker.randrange(min(len(data), picker.choice([300, len(data)])))
        path.write_bytes(data[:place] + bytes([picker.choice(b'0a"-{[ ')]) + data[place + 1 :])
        try:
            assert looks(coloma.resume(path)) == looks(state)
        except coloma.RulesError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(state, path, encoding):
    text = json.dumps(json.loads(path.read_text(encoding="utf-8")), indent=4)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert looks(coloma.resume(path)) == looks(state)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(coloma.RulesError, match=r"absent\.json:1:1: Cannot read"):
        coloma.resume(tmp_path / "absent.json")
    with pytest.raises(coloma.RulesError, match="not a file"):
        coloma.resume(tmp_path)


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("problem", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_save_that_fails_leaves_the_old_one_whole(state, path, monkeypatch, call, problem):
    def fail(*_):
        raise problem

    before = path.read_bytes()
    state.apply(state.legal_actions()[0])
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(type(problem)):
        state.save(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_saving_where_no_file_can_be_names_the_path(state, tmp_path):
    for target in (tmp_path / "absent" / "night.json", tmp_path):
        with pytest.raises(OSError, match=re.escape(str(target))):
            state.save(target)
    assert list(tmp_path.iterdir()) == []


def test_a_sample_cannot_be_saved(state, path):
    before = path.read_bytes()
    with pytest.raises(ValueError, match="A sample has no past"):
        state.sample(0).save(path)
    assert path.read_bytes() == before


def test_a_save_opens_under_its_own_rules_after_the_files_change(tmp_path):
    text = (ROOT / "rules/tic-tac-toe.yaml").read_text(encoding="utf-8")
    written(tmp_path, text)
    variant = tmp_path / "tenfold.yaml"
    variant.write_text("variant: Ten\nresult: {score: 10 if has_a_line else 0}", encoding="utf-8")
    state = coloma.load(tmp_path / "rules.yaml", [variant]).new(seed=1)
    for index in (0, 3, 1, 4):
        state.apply(index)
    state.save(tmp_path / "save.json")
    variant.unlink()
    assert written(tmp_path, text.replace("width: 3", "width: 4")).action_count == 12
    resumed = coloma.resume(tmp_path / "save.json")
    resumed.apply(2)
    assert (resumed.over, resumed.scores) == (True, [10, 0])


def test_a_resumed_game_tells_the_same_story(state, path):
    ends = [random_play(start, 1)[-1][0] for start in (state, coloma.resume(path))]
    assert ends[0].story(1) == ends[1].story(1) != []


@pytest.mark.parametrize(
    "pause", ["{chance: n, from: d6}", "{as: 'players[0]', do: [{menu: {a: {}}}]}"]
)
def test_walking_through_chance_and_forced_moves_does_not_lift_the_step_limit(tmp_path, pause):
    game = written(
        tmp_path,
        "game: mill\nsource: stand-in\nplayers: {min: 1, max: 1}\nresult: {score: 0}\n"
        "state: {game: {heap: {type: list of numbers, start: range(999)}}}\n"
        f"play: [{{repeat: [{{set: {{heap: sorted(heap)}}}}, {pause}]}}]\n",
    )
    stepper = Stepper.new(engine_of(game), 1, 0)
    with pytest.raises(coloma.RulesError, match="loop for ever"):
        stepper.settle()
