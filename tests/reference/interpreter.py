"""What steps do, by docs/language.md. Verbs are looked up and run as play reaches them.

Each step is given what comes after it, as a function of the state. Running gives the next halt: a
decision, a chance, the end of a turn or of the game, or an unmet requirement. A move is legal if
some line of play from it reaches the end of its turn whatever chance gives, found by trying all.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tests.reference.evaluator import (
    LEFT_OUT,
    Amounts,
    Effects,
    Evaluator,
    Formula,
    LeftOutError,
    Place,
    Player,
    Row,
    Text,
    capitalised,
    declaration,
    read,
    stored,
)

_LIBRARY_FILE = Path(__file__).parents[2] / "rules" / "_standard.yaml"
_LIBRARY = yaml.safe_load(_LIBRARY_FILE.read_text(encoding="utf-8"))
# Keys that no name can clash with. The first is in the state, and the others in a scope.
_STORY, _TURNS, _STOP = "the story", "turns begun", "the way out"
_OWNER = ("me", "this")
_IN_ORDER = "Pick in the order listed, and leave enough for the picks that are still to come."
_CHAIN = "the chain"


class Queue(NamedTuple):
    key: object
    again: bool


class Move(NamedTuple):
    label: str
    option: dict[str, Any]
    make: Callable[[dict], Any]
    """From a state to the next halt."""
    one_of_several: bool = False


class Decision(NamedTuple):
    state: dict
    player: Player
    question: str
    moves: Callable[[dict], list[Move]]
    """In any state, so that other secrets can be tried."""
    automatic: bool
    turns: int


class Chance(NamedTuple):
    outcomes: list[Callable[[], Any]]


class TurnEnd(NamedTuple):
    turns_left: int
    go_on: Callable[[], Any]


class Unmet(NamedTuple):
    because: str


class End(NamedTuple):
    state: dict


class Interpreter:
    def __init__(self, document, players):
        self.rules = document | {
            key: _LIBRARY[key] | document.get(key, {}) for key in ("definitions", "verbs")
        }
        self.evaluator = evaluator = Evaluator(self.rules, players)
        self.value, self.holds, self.text = evaluator.value, evaluator.holds, evaluator.text
        owners = {"game": [None], "players": evaluator.players, **evaluator.tables}
        self.declared = {
            Place(owner, name): declaration(written)
            for group, names in self.rules["state"].items()
            for owner in owners[group]
            for name, written in names.items()
        }
        self.has_secrets = any("seen_by" in declared for declared in self.declared.values())
        self.has_secrets |= _picks_in_secret(document)
        self.keys_met = set()
        """Each (effect, key) that has been run, if only in looking ahead."""

    def start(self):
        state, handed_out = {_STORY: ()}, set()
        for place, declared in self.declared.items():
            form, *_, table = declared["type"].split() * 2
            empty = {"number": 0, "flag": False, "list": []}.get(form)
            start = self.value(declared.get("start", empty), {}, dict.fromkeys(_OWNER, place.owner))
            if form == "amounts":
                nothing = self.evaluator.nothing_of(table)
                each = start if isinstance(start, int) else 0
                start = nothing.like(list(nothing.counts) * each if each or not start else start)
            elif form == "list" and start and isinstance(start[0], Row) and start[0].table != table:
                start = [self._spare_piece(table, row, handed_out) for row in start]
            state[place] = start
        return self._block(self.rules["play"], state, {_TURNS: 0}, End)

    def _spare_piece(self, table, original, handed_out):
        pieces = (p for p in self.evaluator.tables[table] if p.id.rpartition("_")[0] == original.id)
        handed_out.add(piece := next(piece for piece in pieces if piece not in handed_out))
        return piece

    # Steps. `then` takes the state, and any names for the rest of the block.

    def _block(self, steps, state, scope, after):
        if not steps:
            return after(state)

        def then(state, names=None):
            return self._block(steps[1:], state, scope | (names or {}), after)

        step = {steps[0]: None} if isinstance(steps[0], str) else steps[0]
        name = next(iter(step))
        if name in self.rules["verbs"]:
            return self._verb(name, step, state, scope, then)
        self.keys_met |= {(name, key) for key in step}
        try:
            return getattr(self, f"_{name}")(step, state, scope, then)
        except LeftOutError:  # Had a later step raised it, that one would have caught it.
            return then(state)

    def _set(self, step, state, scope, then):
        for key, written in step["set"].items():
            place = self.evaluator.place(key, state, scope)
            state = stored(state, place, self.value(written, state, scope))
        return then(state)

    def _change(self, step, state, scope, then):
        for key, written in step["change"].items():
            place = self.evaluator.place(key, state, scope)
            if not isinstance(old := read(state, place), Amounts):
                new = old + self.value(written, state, scope)
            elif isinstance(written, str) and written.startswith("-"):
                new = old + old.like(self.value(written[1:], state, scope)) * -1
            else:
                new = old + old.like(self.value(written, state, scope))
            state = stored(state, place, new)
        return then(state)

    def _let(self, step, state, scope, then):
        for name, written in step["let"].items():
            scope = scope | {name: self.value(written, state, scope)}
        return then(state, scope)

    def _if(self, step, state, scope, then):
        branch = "then" if self.holds(step["if"], state, scope) else "else"
        return self._block(step.get(branch), state, scope, then)

    def _if_possible(self, step, state, scope, then):
        turns = scope[_TURNS] + 1
        end = TurnEnd(scope[_TURNS], None)
        tried = self._block(step["if_possible"], state, scope | {_TURNS: turns}, lambda _: end)
        branch = "then" if self._can_finish(tried, turns) else "else"
        return self._block(step.get(branch), state, scope, then)

    def _for_each(self, step, state, scope, then):
        def passes(items, state):
            if not items:
                return then(state)
            inner = scope | {step["for_each"]: items[0]}
            steps = step["do"] if self.holds(step.get("where", True), state, inner) else []
            return self._block(steps, state, inner, partial(passes, items[1:]))

        return passes(self.value(step["in"], state, scope), state)

    def _repeat(self, step, state, scope, then):
        def lap(state):
            if not self.holds(step.get("while", True), state, scope):
                return then(state)
            return self._block(step["repeat"], state, scope | {_STOP: leave}, lap)

        def leave(state):
            return TurnEnd(scope[_TURNS], partial(then, state))

        return lap(state)

    def _chain(self, step, state, scope, then):
        """Its items are kept in the state, under a key of its own, for as long as it lasts."""
        queue = Queue(object(), step.get("again", False))

        def passes(done, state):
            if done == len(state[queue]):
                return then({key: value for key, value in state.items() if key is not queue})
            inner = scope | {step["chain"]: state[queue][done], _CHAIN: queue}
            return self._block(step["do"], state, inner, partial(passes, done + 1))

        return passes(
            0, _queued(state | {queue: []}, queue, self.value(step["from"], state, scope))
        )

    def _spread_to(self, step, state, scope, then):
        return then(_queued(state, scope[_CHAIN], self.value(step["spread_to"], state, scope)))

    def _stop(self, step, state, scope, then):
        return scope[_STOP](state)

    def _end_game(self, step, state, scope, then):
        return End(state)

    def _as(self, step, state, scope, then):
        inner = scope | {"me": self.value(step["as"], state, scope), _TURNS: scope[_TURNS] + 1}
        return self._block(
            step["do"], state, inner, lambda state: TurnEnd(scope[_TURNS], partial(then, state))
        )

    def _require(self, step, state, scope, then):
        if self.holds(step["require"], state, scope):
            return then(state)
        return Unmet(self.text(step.get("because", ""), state, scope))

    def _chance(self, step, state, scope, then):
        items = self.value(step["from"], state, scope)
        return Chance([partial(then, state, {step["chance"]: item}) for item in items])

    def _run(self, step, state, scope, then):
        effects = self.value(step["run"], state, scope)
        inner = effects.scope | {"me": scope.get("me"), _TURNS: scope[_TURNS]}
        return self._block(effects.steps, state, inner, then)

    def _say(self, step, state, scope, then):
        said, others_hear = (
            self.text(step.get(k, ""), state, scope) for k in ("say", "others_hear")
        )
        return then(_told(state, said, self.value(step.get("to"), state, scope), others_hear))

    def _show(self, step, state, scope, then):
        shown = self.evaluator.shown(self.value(step["show"], state, scope))
        if "to" not in step:
            return then(_told(state, f"Everyone sees {shown}.", None, ""))
        to = self.value(step["to"], state, scope)
        for player in dict.fromkeys(to if isinstance(to, list) else [to]):
            state = _told(state, f"You see {shown}.", player, "") if player else state
        return then(state)

    def _choose(self, step, state, scope, then):
        return self._decision(step, state, scope, partial(self._moves, "", step, scope, then))

    def _pick(self, step, state, scope, then):
        name, shown = step.get("each", step["pick"]), self.evaluator.shown
        fewest = self.value(step.get("exactly", step.get("at_least", 0)), state, scope)
        most = self.value(step.get("exactly", step.get("up_to")), state, scope)

        def items(state):
            found = self.value(step["from"], state, scope)
            if isinstance(found, Amounts):
                return [row for row, count in found.counts.items() for _ in range(count)]
            rows = [row for table in self.evaluator.tables.values() for row in table]
            return sorted(found, key=lambda x: rows.index(x) if isinstance(x, Row) else x)

        def allowed(item, state):
            return self.holds(step.get("where", True), state, scope | {name: item})

        def finish(places, state):
            return then(state, {step["pick"]: [items(state)[place] for place in places]})

        def one_more(places, item, state):
            if not allowed(item, state):
                return Unmet(self.text(step.get("because", ""), state, scope | {name: item}))
            rest = list(enumerate(items(state)))[places[-1] + 1 if places else 0 :]
            rest = [(place, other) for place, other in rest if allowed(other, state)]
            for before, (place, other) in enumerate(rest):
                if other == item and len(places) + len(rest) - before >= fewest:
                    return ask([*places, place], state)
            return Unmet(_IN_ORDER)

        def done(places, state):
            return finish(places, state) if len(places) >= fewest else Unmet("You must pick more.")

        def moves(places, state):
            found = []
            for item in dict.fromkeys(items(state)):
                usual = f"Pick {'the ' * isinstance(item, Row)}{{{name}}}"
                label = self.text(step.get("label", usual), state, scope | {name: item})
                found.append(Move(capitalised(label), step, partial(one_more, places, item), True))
            label = capitalised(self.text(step.get("done", "Done"), state, scope))
            return found + [Move(label, step, partial(done, places))] * ("exactly" not in step)

        def ask(places, state):
            if most is not None and len(places) >= most:
                return finish(places, state)
            so_far = [items(state)[place] for place in places]
            question = self._how_to_pick(step, fewest, most, state, scope)
            question += f" So far: {shown(so_far)}." * bool(so_far)
            offered = partial(moves, places)
            return Decision(state, scope["me"], question, offered, False, scope[_TURNS])

        enough = sum(allowed(item, state) for item in items(state)) >= fewest
        if not enough or (most is not None and most < fewest):
            return Unmet(f"There are not {fewest} to pick.")
        return ask([], state)

    def _how_to_pick(self, step, fewest, most, state, scope):
        if "ask" in step:
            return f"{self.text(step['ask'], state, scope)} Pick in the order listed."
        ways = {
            ("exactly",): fewest,
            ("at_least", "up_to"): f"{fewest} to {most}",
            ("at_least",): f"{fewest} or more",
            ("up_to",): f"up to {most}",
        }
        count = next((way for keys, way in ways.items() if {*keys} <= {*step}), "any number")
        return f"Pick {count}, in the order listed."

    def _menu(self, step, state, scope, then):
        def carry_out(option, state, picks):
            self.keys_met |= {("option", key) for key in option}
            return self._block(option.get("do"), state, scope | picks, then)

        def moves(state):
            return [
                move
                for name, option in step["menu"].items()
                for move in self._moves(name, option, scope, partial(carry_out, option), state)
            ]

        return self._decision(step, state, scope, moves)

    def _decision(self, step, state, scope, moves):
        question = self.text(step.get("ask", ""), state, scope)
        return Decision(state, scope["me"], question, moves, step.get("automatic"), scope[_TURNS])

    def _moves(self, name, option, scope, then, state):
        lists = option.get("choose", {})
        combinations = [{}]
        for pick, items in ({lists: option["from"]} if isinstance(lists, str) else lists).items():
            combinations = [
                picks | {pick: item}
                for picks in combinations
                for item in dict.fromkeys(self.value(items, state, scope | picks))
            ]

        def make(picks, state):
            if self.holds(option.get("where", True), state, scope | picks):
                return then(state, picks)
            return Unmet(self.text(option.get("because", ""), state, scope | picks))

        def label(picks):
            if "label" in option:
                return self.text(option["label"], state, scope | picks)
            parts = name.replace("_", " "), ", ".join(map(self.evaluator.shown, picks.values()))
            return ": ".join(filter(None, parts))

        return [Move(capitalised(label(p)), option, partial(make, p)) for p in combinations]

    def _verb(self, name, step, state, scope, then):
        verb, inner = self.rules["verbs"][name], {"me": scope.get("me"), _TURNS: scope[_TURNS]}
        for number, (key, declared) in enumerate(verb.get("takes", {}).items()):
            declared = declaration(declared)
            written = step.get(key if number else name)
            where = inner if written is None else scope
            written = declared["default"] if written is None else written
            if declared["type"] == "effects":
                inner[key] = Effects(written, where)
            elif declared["type"].endswith(" formula"):
                work_out = self.holds if declared["type"] == "flag formula" else self.value
                inner[key] = Formula(work_out, written, where)
            elif declared["type"] == "text":
                inner[key] = Text(written, where)
            elif declared["type"] == "place" and written == "none":
                inner[key] = LEFT_OUT
            elif declared["type"] == "place":
                inner[key] = self.evaluator.place(written, state, where)
            else:
                inner[key] = self.value(written, state, where)
        held = [read(state, p) for p in inner.values() if isinstance(p, Place)]
        for amounts in (value for value in held if isinstance(value, Amounts)):
            inner |= {k: amounts.like(v) for k, v in inner.items() if isinstance(v, list)}
        reactions = self.rules.get("reactions", {}).values()
        before, after = ([r for r in reactions if r.get(k) == name] for k in ("before", "after"))
        for part in reversed([*before, verb, *after]):
            then = partial(self._block, part["does"], scope=inner, after=then)
        return then(state)

    # Which moves are legal.

    def legal(self, decision, state=None):
        state = state or decision.state
        return [m for m in decision.moves(state) if self._can_finish(m.make(state), decision.turns)]

    def _can_finish(self, halt, turns):
        match halt:
            case Decision():
                moves = halt.moves(halt.state)
                return any(self._can_finish(move.make(halt.state), turns) for move in moves)
            case Chance(outcomes):
                return all(self._can_finish(outcome(), turns) for outcome in outcomes)
            case TurnEnd(turns_left, go_on):
                return turns_left < turns or self._can_finish(go_on(), turns)
        return isinstance(halt, End)

    def chosen(self, decision, move):
        """The next halt after a move that a player was asked for, and so one that is narrated."""
        name, state = self.evaluator.shown(decision.player), decision.state
        if not move.option.get("quietly"):
            to = decision.player if move.option.get("secretly") else None
            state = _told(state, f"{name}: {move.label}", to, f"{name} chooses in secret.")
        return move.make(state)

    # What can be seen.

    def scores(self, state):
        return self._of_each(self.rules["result"].get("score", 0), state)

    def winners(self, state):
        result, players = self.rules["result"], self.evaluator.players
        numbers = self._of_each([result.get("score", 0), *result.get("tie_breaks", [])], state)
        sides = self._of_each(result.get("team", "me"), state)
        able = [self.holds(result.get("won", True), state, {"me": p}) for p in players]
        totals = {}
        for seat, side in enumerate(sides):
            team = [mate for mate, its in enumerate(sides) if its == side]
            if all(able[mate] for mate in team):
                totals[seat] = list(map(sum, zip(*(numbers[m] for m in team), strict=True)))
        return [seat for seat, total in totals.items() if total == max(totals.values())]

    def _of_each(self, written, state):
        return [self.value(written, state, {"me": player}) for player in self.evaluator.players]

    def story(self, state, seat):
        heard = (said if to in (None, (seat,)) else others for said, to, others in state[_STORY])
        return [capitalised(line) for line in heard if line]

    def sees(self, seat, place):
        seen_by = self.declared[place].get("seen_by", "everyone")
        return seen_by == "everyone" or (seen_by == "owner" and place.owner == (seat,))

    def view(self, state, seat):
        def seen(place):
            if self.sees(seat, place) or state[place] is None:
                return plain(state[place])
            if isinstance(state[place], Amounts):
                return dict.fromkeys(plain(state[place]), "?")
            return ["?"] * len(state[place]) if isinstance(state[place], list) else "?"

        def of(owner):
            return {place.name: seen(place) for place in self.declared if place.owner == owner}

        tables = self.evaluator.tables.items()
        return {
            "game": of(None),
            "players": list(map(of, self.evaluator.players)),
            "tables": {t: {r.id: of(r) for r in rows} for t, rows in tables if of(rows[0])},
        }


def plain(value):
    """Rows by id, and players by seat."""
    if isinstance(value, list):
        return list(map(plain, value))
    if isinstance(value, Amounts):
        return {row.id: count for row, count in value.counts.items()}
    return value[-1] if isinstance(value, Row | Player) else value


def _queued(state, queue, more):
    items = list(state[queue])
    for item in more if isinstance(more, list) else [more]:
        if queue.again or item not in items:
            items.append(item)
    return state | {queue: items}


def _told(state, said, to, others_hear):
    return state | {_STORY: (*state[_STORY], (said, to, others_hear))}


def _picks_in_secret(written):
    if isinstance(written, dict):
        return {"pick", "secretly"} <= written.keys() or _picks_in_secret([*written.values()])
    return isinstance(written, list) and any(map(_picks_in_secret, written))
