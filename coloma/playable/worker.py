"""All that runs in a browser's worker: a hall for one person, examples, and a variant's draft.

It does no I/O but to read the unpacked game. page/types.d.ts has the messages.
"""

from __future__ import annotations

import json
import secrets
from functools import cached_property
from itertools import count
from pathlib import Path

from coloma.document.errors import Faults, RulesError
from coloma.document.nodes import Node
from coloma.engine import rules_of
from coloma.loading.origin import Origin
from coloma.playable.drafting import Drafting
from coloma.playable.positions import FILLERS, Position, record_at
from coloma.system import collector
from coloma.table.course import course_of
from coloma.table.hall import Hall
from coloma.table.messages import Guest, Message, Outgoing, RefusedError
from coloma.table.record import HUMAN, Record
from coloma.table.shelf import Box, Shelf
from coloma.table.table import BotTurn

_EXAMPLE = "example."
"""An example's table is called this, a random part, a dot and its key."""
_EXAMPLES_KEPT, _RIVAL = 5, "greedy"
_BOTS = ("random", "greedy", "mcts")
"""The others must learn a game first, which takes native code."""


class Saves:
    """A copy of what the browser has stored. `changes` is what it has yet to store, or delete."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self.changes: dict[str, str | None] = {}

    def names(self) -> list[str]:
        latest_first = reversed(self.texts)
        return sorted(latest_first, key=lambda name: name.startswith(_EXAMPLE))

    def read(self, name: str) -> str:
        return self.texts[name]

    def write(self, name: str, text: str) -> None:
        self.texts.pop(name, None)
        self.texts[name] = self.changes[name] = text
        for old in [name for name in self.names() if name.startswith(_EXAMPLE)][_EXAMPLES_KEPT:]:
            del self.texts[old]
            self.changes[old] = None


class Worker:
    def __init__(self, folder: str) -> None:
        root = Path(folder)
        contents = json.loads((root / "contents.json").read_bytes())
        variants = tuple(root / name for name in contents["variants"])
        self._origin = Origin(root / contents["game"], variants)
        self._examples: dict[str, Position] = contents["examples"]
        self._saves, self._guest = Saves(), Guest(host=True)
        self._hall = Hall(Shelf({contents["id"]: self._origin}), self._saves, alone=True)
        self._turns: dict[int, BotTurn] = {}
        self._numbers = count()

    def handle(self, text: str) -> str:
        """Gives a `Handled`. The changes are to be stored before the page is told anything."""
        self._told: Outgoing = []
        try:
            handled = {"answer": self._answer(json.loads(text))}
        except (RefusedError, RulesError) as problem:
            handled = {"refused": str(problem)}
        turns = {next(self._numbers): turn for turn in self._hall.bot_turns()}
        self._turns |= turns
        changes, self._saves.changes = self._saves.changes, {}
        replies = [self._dressed(reply) for _, reply in self._told]
        waits = [[number, turn.pause] for number, turn in turns.items()]
        return json.dumps(handled | {"replies": replies, "changes": changes, "bots": waits})

    def _answer(self, task: Message) -> object:
        match task["type"]:
            case "stored":
                self._catch_up(dict(task["saves"]))
            case "table":
                self._tell_hall(task["request"])
            case "bot":
                turn = self._turns.pop(task["turn"])
                self._told += self._hall.bot_moved(turn, turn.think())
            case "example":
                self._open_example(task["key"])
            case "form":
                return self._drafting.form()
            case "number":
                return self._drafting.with_number(task["text"], task["box"], task["value"])
            case "check":
                with collector.resting():
                    return self._drafting.report(task["text"])
            case "play":
                self._play_variant(task["text"], task["players"])
        return None

    def _tell_hall(self, request: Message) -> None:
        self._told += self._hall.receive(self._guest, json.dumps(request))

    def _catch_up(self, stored: dict[str, str]) -> None:
        """Another tab may have played on."""
        for name, text in stored.items():
            if self._saves.texts.get(name) != text:
                self._hall.tables.pop(name, None)
        unstored = {name: text for name, text in self._saves.texts.items() if name not in stored}
        self._saves.texts = unstored | stored

    def _sit_down(self, record: Record, name: str = "") -> None:
        self._tell_hall({"type": "open", "table": self._hall.add(record, name)})

    @cached_property
    def _document(self) -> Node:
        return self._origin.merge(["rulebook"], Faults()).document

    def _open_example(self, key: str) -> None:
        if key not in self._examples:
            raise RefusedError("This rulebook has no such example.")
        with collector.resting():
            record = record_at(self._examples[key], self._document, secrets.randbits(62))
        self._sit_down(record, f"{_EXAMPLE}{secrets.token_hex(4)}.{key}")

    def _dressed(self, reply: Message) -> Message:
        """An example is no game: it has no winner, and its fillers are no moves."""
        if "bots" in reply:
            reply = reply | {"bots": [bot for bot in reply["bots"] if bot in _BOTS]}
        if reply["type"] == "lobby":
            listed = [save for save in reply["saves"] if not save["table"].startswith(_EXAMPLE)]
            return reply | {"saves": listed}
        if reply["type"] != "view" or not reply["table"].startswith(_EXAMPLE):
            return reply
        position, view = self._examples.get(reply["table"].split(".", 2)[2]), dict(reply)
        view["example"] = position["name"] if position else ""
        if ask := view["ask"]:
            view["ask"] = ask | {"moves": [m for m in ask["moves"] if m["path"][0] not in FILLERS]}
        if view["result"] and not (position and position["whole_game"]):
            view["result"] = view["result"] | {"verdict": "The example ends here.", "winners": []}
        return view

    @cached_property
    def _drafting(self) -> Drafting:
        with collector.resting():
            return Drafting(self._origin, self._origin.read())

    def _play_variant(self, text: str, players: int) -> None:
        game = self._drafting.checked(text).game
        if game is None:
            raise RefusedError("The variant has a fault, so it cannot be played yet.")
        counts = rules_of(game).player_counts
        players = min(max(players, counts[0]), counts[-1])
        course = course_of(game, players, secrets.randbits(62))
        self._sit_down(Record(Box.of(game), course, (HUMAN, *[_RIVAL] * (players - 1))).settled())
