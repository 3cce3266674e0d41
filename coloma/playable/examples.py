"""Write a worked example as the steps that lead to its position, when the site is built."""

from __future__ import annotations

import re
from typing import Any

from coloma.engine import Moved, Rolled
from coloma.language.vocabulary import capitalised
from coloma.loading.origin import Rules
from coloma.playable.positions import BEGIN, FILLERS, Position
from coloma.proof.example_moves import Offered
from coloma.proof.examples import Outcome
from coloma.table.record import HUMAN

_LONGEST_LABEL, _STAND_BY = 140, "greedy"


def position_of(rules: Rules, outcome: Outcome) -> Position:
    example, does = outcome.written, outcome.written.get("does")
    names = rules.words.player_names[: example.option("players", rules.player_counts[0])]
    me = names.index(example["as"].text) if "as" in example else 0
    usual = rules.document.section("testing").get("set_up") if does else None
    set_up, position = example.get("set_up") or usual, example.option("position")
    label = capitalised(rules.wording.effects(does)) if does else ""
    if not 0 < len(label) <= _LONGEST_LABEL or re.search("[{}]", label):
        label = "Play it out"
    begin = {"label": label, "quietly": True, "do": does.plain() if does else []}
    question = "This cannot be done here" if "refused" in example else "Try it"
    turns = [
        set_up and set_up.plain(),
        [{"set": position}] if position and isinstance(position, dict) else position,
        [{"say": "The example begins here."}],
        [{"menu": {BEGIN: begin, **{key: {"quietly": True} for key in FILLERS}}, "ask": question}],
    ]
    words = set(re.findall(r"\w+", repr(turns)))
    named = [{"let": {name: f"players[{n}]"}} for n, name in enumerate(names) if name in words]
    acting = {me} | {
        event.seat
        for event in outcome.events
        if isinstance(event, Offered) or (isinstance(event, Moved) and not event.forced)
    }
    return {
        "name": example["name"].text,
        "seats": [HUMAN if seat in acting or not does else _STAND_BY for seat in range(len(names))],
        "play": [{"as": f"players[{me}]", "do": [*named, *_steps(do)]} for do in turns if do],
        "whole_game": not does,
        "chances": [rules.words.plain(*e) for e in outcome.events if isinstance(e, Rolled)],
    }


def _steps(written: Any) -> list[Any]:
    return written if isinstance(written, list) else [written]
