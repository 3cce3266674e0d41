"""One game in play, and the pages that look at it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Action, State, Stepper, rules_of
from coloma.lab.bots import BUILT_IN, Bot, BotError, make_bot
from coloma.language.vocabulary import counted
from coloma.table import views
from coloma.table.asking import allows, question_for, several_at
from coloma.table.course import Moment, Viewer, is_secret, lines_from, replayed, stops
from coloma.table.messages import Guest, Message, Outgoing, RefusedError, notice
from coloma.table.record import HUMAN, PACES, Record
from coloma.table.shelf import Box
from coloma.table.spread import Spread

Keep = Callable[[str], None]
"""Stores a save, or raises `RefusedError`."""


class BotTurn(NamedTuple):
    """The transport runs `think` where no page waits for it, and hands back what that gives."""

    table: str
    moment: Moment
    bot: Bot
    pause: float
    """The least number of seconds that should pass first."""

    def think(self) -> Action | str:
        """The move, or what went wrong."""
        try:
            return self.bot.choose(self.moment.state)
        except (BotError, RulesError) as problem:
            return str(problem)


class _NewRules(NamedTuple):
    box: Box | None
    fault: str = ""


class Table:
    def __init__(self, name: str, record: Record, keep: Keep, keep_copy: Keep) -> None:
        self.name, self.record, self._keep, self._keep_copy = name, record, keep, keep_copy
        self.guests: list[Guest] = []
        self._bots: dict[tuple[int, str], Bot] = {}
        self._thinking: BotTurn | None = None
        self._trouble = ""
        """Why a bot cannot move."""
        self._new_rules: _NewRules | None = None
        self._parting: tuple[object, str] = None, ""
        self._asked: tuple[Record | None, dict[int, Stepper]] = None, {}
        self._spreads: dict[tuple[Box, State, Viewer], Spread] = {}

    def join(self, guest: Guest) -> Outgoing:
        if guest.seat in self.record.people and guest.seat not in self.record.away:
            self._commit(replace(self.record, away=self.record.away | {guest.seat}))
        guest.table, guest.sitting, guest.looking_at = self.name, None, None
        guest.sent, guest.heard = {}, (None, 0)
        self.guests.append(guest)
        return self.refresh()

    def leave(self, guest: Guest) -> None:
        self.guests.remove(guest)

    def receive(self, guest: Guest, message: Message) -> Outgoing:
        kind, seats = message["type"], self._seats_of(guest)
        if kind in ("seat", "pace", "rules") and not guest.host:
            raise RefusedError("Only the host can do that.")
        told: Outgoing = []
        match kind:
            case "move":
                self._move(guest, message["ask"], message["path"])
            case "undo":
                told = self._undo(guest, message["ask"])
            case "why" if (seat := self._viewer(guest)) in self._questions() and seat is not None:
                spread = self._spread(self.record.now, seat)
                asked = self._questions()[seat]
                return [(guest, views.reasons_against(spread, asked, message["spots"]))]
            case "why":
                return [(guest, {"type": "why", "spots": message["spots"], "reasons": []})]
            case "score":
                viewer = self._viewer(guest)
                state = self._moment(guest, viewer)[0].state
                return [(guest, views.reasons_for_score(state, message["seat"], viewer))]
            case "look":
                guest.looking_at = message["at"]
            case "sit" if message["seat"] in seats:
                guest.sitting = message["seat"]
            case "seat":
                told = self._reseat(message["seat"], message["by"])
            case "pace" if message["pace"] in PACES:
                self._commit(replace(self.record, pace=message["pace"]))
            case "rules":
                told = self._change_rules(message["accept"])
            case _:
                raise RefusedError("That cannot be done at this table.")
        return self.refresh() + told

    def bot_turn(self) -> BotTurn | None:
        """Each turn is given out once. Bots rest while nobody watches."""
        record, now = self.record, self.record.now
        seat = now.state.player
        if now.state.over or seat in record.people or self._trouble or not self.guests:
            return None
        if self._thinking and self._thinking.moment is now:
            return None
        key = seat, record.seats[seat]
        self._bots[key] = self._bots.get(key) or make_bot(key[1])
        spoken = len(record.course) == 1 or now.heard[None] > record.course[-2].heard[None]
        pause = PACES[record.pace] if spoken and not is_secret(now.told) else 0
        self._thinking = BotTurn(self.name, now, self._bots[key], pause)
        return self._thinking

    def bot_moved(self, turn: BotTurn, choice: Action | str) -> Outgoing:
        """The game may have been taken back meanwhile, or the seat given to someone else."""
        if turn is not self._thinking:
            return []
        self._thinking = None
        if turn.moment is not self.record.now:
            return []
        try:
            if isinstance(choice, str):
                raise RefusedError(choice)
            self._commit(self.record.after(choice).settled())
        except (RefusedError, RulesError) as problem:
            self._trouble = str(problem)
        return self.refresh()

    def offer_rules(self, box: Box | None, fault: str = "") -> Outgoing:
        """The rule files now hold this game, or have this fault."""
        self._new_rules = _NewRules(box, fault)
        if box and same_rules(box, self.record.box):
            self._new_rules = None
            looks = Box.of(self.record.box.game, box.rulebook)
            looks.looks.fault = box.looks.fault
            self.record = replace(self.record, box=looks)
        return self.refresh()

    def refresh(self) -> Outgoing:
        """A page is sent nothing unless what it shows has changed: silence tells no secret."""
        out = []
        for guest in self.guests:
            viewer = self._viewer(guest)
            view = self._view(guest, viewer)
            key, lines = (self.record.epoch, viewer), self.record.now.heard[viewer]
            if view != guest.sent or (key, lines) != guest.heard:
                first = guest.heard[1] if guest.heard[0] == key else 0
                log = {"first": first, "lines": lines_from(self.record.course, viewer, first)}
                guest.sent, guest.heard = view, (key, lines)
                out.append((guest, view | {"log": log}))
        return out

    def _commit(self, record: Record) -> None:
        """Nothing has happened until it is saved."""
        self._keep(record.text())
        self.record, self._trouble = record, ""

    def _tell_all(self, text: str) -> Outgoing:
        return [(guest, notice(text)) for guest in self.guests]

    def _name(self, seat: int) -> str:
        return self.record.box.looks.words.player_names[seat]

    def _seats_of(self, guest: Guest) -> list[int]:
        record = self.record
        if guest.host:
            return [seat for seat in record.people if seat not in record.away]
        return [seat for seat in record.people if seat == guest.seat and seat in record.away]

    def _questions(self) -> dict[int, Stepper]:
        """The people who may move now, the one whose turn it is first."""
        record = self.record
        if self._asked[0] is not record:
            now = record.now.told
            order = sorted(record.people, key=lambda seat: (seat - now.player) % now.players)
            found = {seat: question_for(now, seat, record.early) for seat in order}
            self._asked = record, {seat: asked for seat, asked in found.items() if asked}
        return self._asked[1]

    def _due(self, guest: Guest) -> list[int]:
        return [seat for seat in self._questions() if seat in self._seats_of(guest)]

    def _is_shared(self, guest: Guest) -> bool:
        """Whether this may be one screen for several people, who have things to hide."""
        now, variables = self.record.now, rules_of(self.record.box.game).variables
        private = any(v.hidden and v.seen_by != "nobody" for v in variables) or now.whispered
        private |= is_secret(now.told)
        return guest.host and private and len(self.record.people) > 1

    def _viewer(self, guest: Guest) -> Viewer:
        seats, due = self._seats_of(guest), self._due(guest)
        if self._is_shared(guest):
            if guest.sitting not in (due or seats):
                guest.sitting = None
            return guest.sitting
        waiting = guest.sitting if guest.sitting in seats else next(iter(seats), None)
        guest.sitting = next(iter(due), waiting)
        return guest.sitting

    def _moment(self, guest: Guest, viewer: Viewer) -> tuple[Moment, int, int]:
        """What the guest is looking at, its place in the replay, and the place of the present."""
        known = stops(self.record.course, viewer)
        last = len(known) - 1
        at = last if guest.looking_at is None else max(0, min(guest.looking_at, last))
        guest.looking_at = at if at < last else None
        return known[at], at, last

    def _spread(self, moment: Moment, viewer: Viewer) -> Spread:
        key = self.record.box, moment.state, viewer
        if key not in self._spreads:
            if len(self._spreads) > 2 * len(self.record.seats):
                self._spreads.clear()
            self._spreads[key] = Spread(key[0].looks, moment.state, viewer)
        return self._spreads[key]

    def _view(self, guest: Guest, viewer: Viewer) -> Message:
        record, seats = self.record, self._seats_of(guest)
        moment, at, last = self._moment(guest, viewer)
        spread, state, live = self._spread(moment, viewer), moment.state, at == last
        questions, ask, offer = self._questions() if live else {}, None, []
        if viewer is not None and viewer in questions:
            offer = spread.offer(questions[viewer].offered)
            ask = views.ask_of(spread, questions[viewer], record.ask_key(viewer))
        covered = viewer is None and live and not state.over
        due = self._due(guest) or (seats if len(seats) == 1 else [])
        undone = record.undone(seats)
        return {
            "type": "view",
            "table": self.name,
            "title": record.box.looks.rules.title,
            "host": guest.host,
            "you": viewer,
            "counters": spread.counters,
            "zones": offer + spread.zones,
            "players": views.players_of(record, spread),
            "acting": [] if state.over else list(dict.fromkeys([state.player, *questions])),
            "ask": ask,
            "picked": [p.text for p in record.early.get(viewer, ())] if viewer is not None else [],
            "curtain": due[0] if covered and due else None,
            "result": views.result_of(state),
            "replay": {"at": at, "last": last, "heard": moment.heard[viewer]},
            "undo": {
                "key": self._undo_key(seats),
                "why_not": undone if isinstance(undone, str) else "",
            },
            "pace": record.pace,
            "bots": list(BUILT_IN),
            "trouble": self._trouble_for(guest),
            "rules": self._news_of_rules() if guest.host else None,
        }

    def _trouble_for(self, guest: Guest) -> str:
        if self._trouble:
            return "A bot cannot move. " + (
                self._trouble if guest.host else "The host can see why."
            )
        return self.record.box.looks.fault if guest.host else ""

    def _move(self, guest: Guest, key: str, path: list[str]) -> None:
        """A click for a question that has been answered already does nothing."""
        seat, record = self._viewer(guest), self.record
        if seat is None or seat not in self._questions() or key != record.ask_key(seat):
            guest.sent = {}
            return
        first = self._questions()[seat]
        if not allows(first, path):
            raise RefusedError("That move is not allowed now.")
        try:
            picking = len(path) > 1 and several_at(first)
            for move in path:
                asked = question_for(record.now.told, seat, record.early)
                # The rules make a pick's moves by themselves wherever there is no choice left.
                if asked and move in asked.ids() and (asked.at == first.at or not picking):
                    record = record.answered(asked, move)
        except RulesError as problem:
            raise RefusedError(
                f"A rule fails after that move, so it is not made.\n{problem}"
            ) from None
        self._commit(record.settled())

    def _undo_key(self, seats: list[int]) -> str:
        return " ".join(map(self.record.ask_key, seats))

    def _undo(self, guest: Guest, key: str) -> Outgoing:
        seats = self._seats_of(guest)
        if key != self._undo_key(seats):
            guest.sent = {}
            return []
        if isinstance(undone := self.record.undone(seats), str):
            raise RefusedError(undone)
        if not self.record.free_undo and self.record.has_revealed(undone[0]):
            raise RefusedError("Something has been revealed since then, so that move stands.")
        self._commit(undone[0])
        return self._tell_all(f"{self._name(undone[1])}'s last move is taken back.")

    def _reseat(self, seat: int, by: str) -> Outgoing:
        """Everyone is told, since the host could otherwise peek."""
        record = self.record
        if not 0 <= seat < len(record.seats) or by not in (HUMAN, *BUILT_IN):
            raise RefusedError("That seat or that bot is not on offer.")
        seats = (*record.seats[:seat], by, *record.seats[seat + 1 :])
        record = replace(record, seats=seats, away=record.away - {seat})
        self._commit(replace(record, early={**record.early, seat: ()}).settled())
        self._thinking = None
        who = "at the host's screen" if by == HUMAN else f"by the bot {by}"
        return self._tell_all(f"{self._name(seat)} is now played {who}.")

    def _news_of_rules(self) -> Message | None:
        new = self._new_rules
        if new is None:
            return None
        if new.box is None:
            return {"text": f"The rule files have a fault. Play goes on as it was.\n{new.fault}"}
        if len(self.record.seats) not in new.box.game.player_counts:
            return {"text": "The rule files have changed, and no longer allow this many players."}
        # It is not worked out again after every move, but again when the host accepts.
        if self._parting[0] is not new:
            try:
                self._parting = new, self._parting_under(new.box)
            except RulesError as problem:
                self._new_rules = _NewRules(None, str(problem))
                return self._news_of_rules()
        return {"text": f"The rule files have changed. {self._parting[1]}", "usable": True}

    def _parting_under(self, box: Box) -> str:
        course = self.record.course
        parted = replayed(course, box.game).parted
        if parted is None or parted.move is None:
            return "Every move so far can be played again under the new rules."
        (seat, action, _), place = parted.move, next(n for n, m in enumerate(course) if m is parted)
        unheard = action.option.secret or action.option.quiet
        name, told = self._name(seat), action.offer.told(action)
        move = f"a move by {name}" if unheard else f"{name}'s '{told}'"
        return (
            f"After {counted(place - 1, 'move')} the games part: {move} is not allowed, or comes"
            " with other cards or dice. Play would go on from there, and a copy would be kept."
        )

    def _change_rules(self, accept: bool) -> Outgoing:
        new, record = self._new_rules, self.record
        if not (accept and new and new.box and len(record.seats) in new.box.game.player_counts):
            self._new_rules = None
            return []
        course, parted = replayed(record.course, new.box.game)
        if parted:
            self._keep_copy(record.text())
        changed = replace(record, box=new.box, course=course, early={}, epoch=record.epoch + 1)
        self._commit(changed.settled())
        self._new_rules, self._bots = None, {}
        where = "from where the games part" if parted else "from the same moves"
        return self._tell_all(f"The game goes on under new rules, {where}.")


def same_rules(first: Box, second: Box) -> bool:
    """As text, since the order of keys counts, and true is not 1."""
    return first.game is second.game or (
        repr(rules_of(first.game).plain()) == repr(rules_of(second.game).plain())
    )
