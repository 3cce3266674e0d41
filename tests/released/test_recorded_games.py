"""The released rule sets still load, and seeded games of them go exactly as they did.

scripts/record_games.py made the recording with the released package, and can print a game in full.
"""

import json

import pytest

import coloma
from scripts.record_games import RECORDING, digests, names, observe
from tests.knowledge.support import view_without_memory

RECORDED = json.loads(RECORDING.read_text(encoding="utf-8"))
QUICK = ("tic-tac-toe/", "kuhn-poker/", "coloma/2/1", "carson-city/2/1")


def differences(observations, recorded):
    for kind, digest in digests(observations).items():
        if digest != (expected := recorded.get(kind, "")):
            places = [where for other, where, _ in observations if other == kind]
            changed = (
                at for at, now, then in zip(places, digest, expected, strict=False) if now != then
            )
            yield f"{kind}: from {next(changed, 'the end')}, or just before"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        name if name.startswith(QUICK) else pytest.param(name, marks=pytest.mark.slow)
        for name in RECORDED
    ],
)
def test_a_seeded_game_goes_as_it_was_recorded(name, monkeypatch):
    # The release showed "?" for hidden pieces that a seat knows, such as a card that it put back.
    monkeypatch.setattr(coloma.State, "view", view_without_memory)
    observations = list(observe(name))
    if found := list(differences(observations, RECORDED[name])):
        shown = "\n".join(found)
        pytest.fail(
            f"These differ:\n{shown}\nTo see it all: python scripts/record_games.py {name}",
            pytrace=False,
        )
    assert {kind for kind, _, _ in observations} == set(RECORDED[name])


def test_every_edition_is_recorded():
    assert list(RECORDED) == list(names())


def test_a_change_is_reported_with_its_kind_and_place():
    observations = list(observe("tic-tac-toe/2/1"))
    changed = [
        (k, at, "x" if (k, at) == ("labels", "decision 3") else v) for k, at, v in observations
    ]
    assert list(differences(changed, digests(observations))) == [
        "labels: from decision 3, or just before"
    ]
