"""Every table that one host keeps: a message in, messages out."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from coloma.document.errors import RulesError
from coloma.document.texts import Texts
from coloma.engine import Action, engine_of, read_save, rules_of
from coloma.lab.bots import BUILT_IN, is_built_in, make_bot
from coloma.table.asking import EarlyPick
from coloma.table.course import course_of
from coloma.table.messages import Guest, Message, Outgoing, RefusedError, notice, parsed
from coloma.table.record import HUMAN, PACES, Record
from coloma.table.shelf import Box, Choice, Shelf
from coloma.table.table import BotTurn, Table, same_rules

MOST_TABLES, MOST_GUESTS = 200, 50
_MOST_LISTED = 30


class Store(Protocol):
    """Where saves are kept, by their tables' names. Each method may raise `OSError`."""

    def names(self) -> list[str]:
        """The one that was last written comes first."""

    def read(self, name: str) -> str: ...

    def write(self, name: str, text: str) -> None:
        """The old text is replaced whole or not at all."""


class Hall:
    """If `alone`, the one person who uses it holds everything already, so saves are no secret."""

    def __init__(self, shelf: Shelf, store: Store, alone: bool = False) -> None:
        self.shelf, self.store, self.alone = shelf, store, alone
        self.tables: dict[str, Table] = {}

    def receive(self, guest: Guest, text: str) -> Outgoing:
        """Whatever the text is, this raises nothing."""
        try:
            return self._answer(guest, parsed(text, guest))
        except (RefusedError, RulesError) as problem:
            return [(guest, notice(str(problem)) | {"refused": True})]

    def leave(self, guest: Guest) -> None:
        if (table := self.tables.get(guest.table)) and guest in table.guests:
            table.leave(guest)

    def bot_turns(self) -> list[BotTurn]:
        """Ask after every other call, and answer each with `bot_moved`."""
        return [turn for table in self.tables.values() if (turn := table.bot_turn())]

    def bot_moved(self, turn: BotTurn, choice: Action | str) -> Outgoing:
        table = self.tables.get(turn.table)
        return table.bot_moved(turn, choice) if table else []

    def rules_saved(self, game: str) -> Outgoing:
        """The files of a game on the shelf have changed."""
        self.shelf.forget(game)
        return [
            sent
            for table in self.tables.values()
            if table.record.choice and table.record.choice[0] == game
            for sent in self._offer_rules(table)
        ]

    def start(
        self, choice: Choice, seats: Sequence[str], seed: int | None = None, free_undo: bool = False
    ) -> str:
        """Gives the new table's name. `seats` may name any bot, so they must not be a page's."""
        box = self.shelf.open(choice)
        try:
            engine_of(box.game).player_count(len(seats))
            for name in set(seats) - {HUMAN}:
                make_bot(name)
        except ValueError as problem:
            raise RefusedError(str(problem)) from None
        # A small seed could be found from one's own cards, by trying them all.
        course = course_of(box.game, len(seats), secrets.randbits(62) if seed is None else seed)
        return self.add(Record(box, course, tuple(seats), choice, free_undo).settled())

    def load(self, text: str, file: str = "save.json", seats: Sequence[str] = ()) -> str:
        """Gives the name of a new table, at which a saved game goes on."""
        return self.add(replace(self._record(text, file, seats), away=frozenset()))

    def add(self, record: Record, name: str = "") -> str:
        """Gives the name of the table at which this game is set out."""
        name = name or self._new_name(record)
        self._keep(name, record.text())
        self._seat(name, record)
        return name

    def unfinished(self, choice: Choice, seats: Sequence[str], seed: int | None) -> str | None:
        """The latest table with this game and these seats, unless its game is over."""
        for name, saved in self._saves():
            about = saved["table"]
            wanted = [choice[0], list(choice[1])], list(seats)
            if (about.get("choice"), saved["seats"]) == wanted and seed in (None, saved["seed"]):
                with suppress(RefusedError, RulesError):
                    return None if about.get("over") else self.table(name, seats).name
        return None

    def table(self, name: str, seats: Sequence[str] = ()) -> Table:
        if name not in self.tables:
            try:
                if name not in self.store.names():
                    raise RefusedError("That game is no longer here.")
                text = self.store.read(name)
            except OSError as problem:
                raise RefusedError(f"That game cannot be read: {problem.strerror}.") from None
            self._seat(name, self._record(text, f"{name}.json", seats))
        return self.tables[name]

    def _answer(self, guest: Guest, message: Message) -> Outgoing:
        kind = message["type"]
        if kind == "ping":
            return [(guest, {"type": "pong"})]
        if kind == "hello":
            wanted = message["table"] if guest.host else guest.table
            try:
                return self._join(guest, wanted) if wanted else self._lobby(guest)
            except (RefusedError, RulesError) as problem:
                return [*(self._lobby(guest) if guest.host else []), (guest, notice(str(problem)))]
        if kind in ("lobby", "describe", "start", "open", "load", "save", "download"):
            if not guest.host:
                raise RefusedError("Only the host can do that.")
            return self._for_the_host(guest, message)
        return self._table_of(guest).receive(guest, message)

    def _for_the_host(self, guest: Guest, message: Message) -> Outgoing:
        match message["type"]:
            case "lobby":
                return self._lobby(guest)
            case "describe":
                return [(guest, self._described(message["game"], message["variants"]))]
            case "start":
                if not set(message["seats"]) <= {HUMAN, *BUILT_IN}:
                    raise RefusedError("That bot is not on offer.")
                choice = self.shelf.choice(message["game"], message["variants"])
                name = self.start(choice, message["seats"], None, message["free_undo"])
                return self._join(guest, name)
            case "open":
                return self._join(guest, message["table"])
            case "load":
                return self._join(guest, self.load(message["text"]))
            case "save":
                record = self._table_of(guest).record
                self._keep_copy(record, record.text())
                return [(guest, notice("A copy of this position is among the saved games."))]
        table = self._table_of(guest)
        if not (self.alone or table.record.now.state.over):
            raise RefusedError("A save holds every secret, so it is handed out only at the end.")
        text = table.record.text(shared=True)
        return [(guest, {"type": "download", "name": f"{table.name}.json", "text": text})]

    def _table_of(self, guest: Guest) -> Table:
        table = self.tables.get(guest.table)
        if table is None or guest not in table.guests:
            raise RefusedError("You are not at a table.")
        return table

    def _join(self, guest: Guest, name: str) -> Outgoing:
        table = self.table(name)
        if len(table.guests) >= MOST_GUESTS and not guest.host:
            raise RefusedError(f"At most {MOST_GUESTS} pages can look at one table.")
        self.leave(guest)
        return table.join(guest)

    def _lobby(self, guest: Guest) -> Outgoing:
        self.leave(guest)
        guest.table = ""
        saves = [
            {"table": name, "title": str(saved["table"].get("title")), "seats": saved["seats"]}
            | {"over": bool(saved["table"].get("over"))}
            for name, saved in self._saves()
        ]
        games = [{"id": game, "variants": self.shelf.usual(game)[1]} for game in self.shelf.games]
        return [(guest, {"type": "lobby", "games": games, "saves": saves, "bots": list(BUILT_IN)})]

    def _saves(self) -> list[tuple[str, dict[str, Any]]]:
        found = []
        with suppress(OSError):
            for name in self.store.names()[:_MOST_LISTED]:
                with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
                    saved = json.loads(self.store.read(name))
                    seats, about = list(map(str, saved["seats"])), dict(saved["table"])
                    found.append((name, {"seats": seats, "seed": saved["seed"], "table": about}))
        return found

    def _described(self, game: str, variants: list[str]) -> Message:
        choice = self.shelf.choice(game, variants)
        described: Message = {"type": "game", "id": game, "chosen": choice[1]}
        described["variants"] = list(self.shelf.variants(game))
        try:
            box = self.shelf.open(choice)
        except RulesError as problem:
            return described | {"fault": str(problem)}
        rules = rules_of(box.game)
        players = list(zip(rules.words.player_names, box.looks.colours, strict=True))
        about, fewest = str(rules.document.option("about", "")), rules.player_counts[0]
        return described | {
            "title": rules.title,
            "about": about,
            "fewest": fewest,
            "players": players,
        }

    def _new_name(self, record: Record) -> str:
        game = rules_of(record.box.game).document["game"].text
        plain = re.sub("[^a-z0-9-]", "", game.lower())[:40].strip("-")
        return f"{plain or 'game'}-{secrets.token_hex(4)}"

    def _keep(self, name: str, text: str) -> None:
        try:
            self.store.write(name, text)
        except OSError as problem:
            cause = problem.strerror or problem
            raise RefusedError(
                f"The game cannot be saved ({cause}), so nothing was done."
            ) from None

    def _keep_copy(self, record: Record, text: str) -> None:
        self._keep(self._new_name(record), text)

    def _seat(self, name: str, record: Record) -> None:
        if len(self.tables) >= MOST_TABLES:
            idle = next((key for key, table in self.tables.items() if not table.guests), None)
            if idle is None:
                raise RefusedError(f"At most {MOST_TABLES} tables can be open at once.")
            del self.tables[idle]
        copy = partial(self._keep_copy, record)
        self.tables[name] = table = Table(name, record, partial(self._keep, name), copy)
        self._offer_rules(table)

    def _offer_rules(self, table: Table) -> Outgoing:
        if table.record.choice is None:
            return []
        try:
            box = self.shelf.open(table.record.choice)
        except (RulesError, RefusedError) as problem:
            return table.offer_rules(None, str(problem))
        return table.offer_rules(box)

    def _record(self, text: str, file: str, seats: Sequence[str]) -> Record:
        """A save has its own rules. It takes its pictures from the shelf's game of that name."""
        saved = read_save(file, texts=Texts({Path(file): text}))
        if saved.failure and not saved.states:
            raise saved.failure
        # Whoever wrote the save chose its seats, so they are never a reason to import anything.
        safe = [name if _is_ours(name) else HUMAN for name in saved.seats]
        if seats and len(seats) != saved.players:
            raise RefusedError(f"This game has {saved.players} players, not {len(seats)}.")
        seated = tuple(seats or (safe if len(safe) == saved.players else [HUMAN] * saved.players))
        about = _about(text, saved.players)
        box, choice = Box.of(saved.game), about.pop("choice", None)
        game = rules_of(saved.game).document["game"].text
        with suppress(RulesError, RefusedError):
            shelved = self.shelf.open(choice or (game, ()))
            same = same_rules(shelved, box)
            box = shelved if same else Box.of(saved.game, shelved.rulebook)
        known = choice if choice and choice[0] in self.shelf.games else None
        course = course_of(box.game, saved.players, saved.seed, saved.log)
        return Record(box, course, seated, known, **about).settled()


def _is_ours(name: str) -> bool:
    with suppress(ValueError):
        return is_built_in(name) and bool(make_bot(name))
    return False


def _about(text: str, players: int) -> dict[str, Any]:
    """What a table has added to a save. If that is damaged, the game itself still opens."""
    try:
        about = json.loads(text)["table"]
        early = {
            int(seat): [EarlyPick(*map(str, pick)) for pick in picks]
            for seat, picks in about["early"].items()
        }
        choice = about["choice"]
        return {
            "choice": choice and (str(choice[0]), tuple(map(str, choice[1]))),
            "free_undo": bool(about["free_undo"]),
            "pace": about["pace"] if about["pace"] in PACES else "steady",
            "away": frozenset(about["away"]) & frozenset(range(players)),
            "early": early,
            "epoch": int(about["epoch"]),
        }
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
        return {}
