"""Record seeded games of the released rules, for tests/released/test_recorded_games.py.

A recording shows that nothing changed, not that anything is right. Make it with the released
package, which is all that this script imports:

    PYTHONPATH=RELEASED python scripts/record_games.py

Given a game's name, such as coloma+hard-luck/3/1, it prints all that is recorded of that game in
full. Do so with the released package and with yours, and compare the two.
"""

import base64
import hashlib
import json
import random
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import coloma

RELEASED = Path(__file__).resolve().parent.parent / "tests" / "released"
RULES = RELEASED / "format-1" / "rules"
RECORDING = RELEASED / "recorded-games.json"
STEPS_BETWEEN_VIEWS, STEPS_BETWEEN_REFUSALS = 7, 23

Observation = tuple[str, str, Any]  # Its kind, where in the game it was made, and its value.


def names() -> Iterator[str]:
    """Each is `game+variant+.../players/seed`."""
    for game in ("tic-tac-toe", "kuhn-poker"):
        yield from (f"{game}/2/{seed}" for seed in range(1, 7))
    for game in ("coloma", "carson-city"):
        yield from (f"{game}/{players}/{seed}" for players in (2, 3, 4, 5) for seed in (1, 2))
        variants = sorted(path.stem for path in (RULES / game / "variants").glob("*.yaml"))
        for seed, added in enumerate([*variants, "+".join(variants)], start=3):
            yield from (f"{game}+{added}/{players}/{seed}" for players in (2, 3, 5))


@cache
def load(edition: str) -> coloma.Game:
    game, *variants = edition.split("+")
    path = RULES / game if (RULES / game).is_dir() else RULES / f"{game}.yaml"
    return coloma.load(path, [path / "variants" / f"{variant}.yaml" for variant in variants])


def observe(name: str) -> Iterator[Observation]:
    edition, players, seed = name.split("/")
    state, picker = load(edition).new(int(players), int(seed)), random.Random(name)
    seats, step = range(state.players), 0
    while True:
        where, actions = f"decision {step}", state.legal_actions()
        yield "choices", where, [state.player, len(actions)]
        yield "indexes", where, [action.index for action in actions]
        yield "labels", where, [str(action) for action in actions]
        yield "scores", where, [state.scores, state.winners]
        if state.over or step % STEPS_BETWEEN_VIEWS in (0, 1):
            yield "views", where, [state.view(seat) for seat in seats]
        if step % STEPS_BETWEEN_REFUSALS == 2:
            yield "refusals", where, [_refusal(refusal) for refusal in state.refusals()]
        if state.over:
            break
        state.apply(actions[int(picker.random() * len(actions))])
        step += 1
    for number, line in enumerate(state.story(), start=1):
        yield "story", f"line {number}", line
    for seat in (seats[0], seats[-1]):
        yield "private stories", f"seat {seat}", state.story(seat)


def _refusal(refusal: coloma.Refusal) -> list[Any]:
    # The standard library is not frozen, so its lines may move.
    file = Path(refusal.at.file).name
    place = [] if file == "_standard.yaml" else [file, refusal.at.line, refusal.at.column]
    return [str(refusal.action), refusal.because, *place]


def digests(observations: list[Observation]) -> dict[str, str]:
    """For each kind, one character for each observation, then a long digest of them all.

    A character depends on all before it, so the first that differs shows where a change began.
    """
    found = {}
    for kind in dict.fromkeys(kind for kind, _, _ in observations):
        running, trail = hashlib.sha256(), ""
        for value in (value for other, _, value in observations if other == kind):
            running.update(json.dumps(value).encode())
            trail += base64.b64encode(running.digest())[:1].decode()
        found[kind] = f"{trail} {running.hexdigest()[:12]}"
    return found


def main(wanted: list[str]) -> None:
    for name in wanted:
        for kind, where, value in observe(name):
            print(f"{kind}, {where}: {json.dumps(value, ensure_ascii=False)}")
    if not wanted:
        recording = {name: digests(list(observe(name))) for name in names()}
        RECORDING.write_text(json.dumps(recording, indent=1) + "\n", encoding="utf-8")
        print(f"Recorded {len(recording)} games with {Path(coloma.__file__).parent}.")


if __name__ == "__main__":
    main(sys.argv[1:])
