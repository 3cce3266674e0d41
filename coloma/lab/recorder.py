"""Take a game's measures and count its uses, as its `lab` section declares them."""

from __future__ import annotations

from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

from coloma.document.errors import Faults, Location, RulesError, error, unknown
from coloma.document.nodes import Node
from coloma.engine import Engine, Game, State, rules_of
from coloma.lab.awards import AT_THE_START, awards
from coloma.lab.figures import Figure, Figures, Titles
from coloma.lab.judgement import judgement_of, lab_section, no_such_option
from coloma.lab.notes import Note, ScoreNoting, notes_on
from coloma.language import steps, terms
from coloma.language.scope import Scope
from coloma.language.steps import Block
from coloma.language.terms import Local, Term
from coloma.language.types import FLAG, NUMBER, PLAYER, Type
from coloma.language.vocabulary import capitalised

_OTHER_MOVES = "other moves"


class _Measured(NamedTuple):
    """A note's values are the measure, and then what it is reported by, if anything."""

    figure: Figure
    by: str
    by_type: Type | None


class _Used(NamedTuple):
    """A note's values are the player, and an item or a list of items."""

    group: str
    ids: tuple[str, ...]


def check_lab(game: Game) -> None:
    """Raise `RulesError` if the game's `lab` section is faulty."""
    if "lab" in rules_of(game).document:
        faults = Faults()
        for check in (judgement_of, lambda game: Recorder(game).check()):
            with faults.gathering():
                check(game)
        faults.check()


class Recorder(ScoreNoting):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        lab = lab_section(game)
        self._declared = {"measure": lab.section("measures"), "use": lab.section("uses")}
        self._counts_every_move = "uses" not in lab
        self._items: dict[str, dict[str, None]] = {group: {} for group in self._declared["use"]}
        self.titles: Titles = {
            (topic, key, ""): entry.option("name", _spaced(key))
            for topic, entries in self._declared.items()
            for key, entry in entries.items()
        }
        for seat, name in enumerate(self.words.player_names):
            self.titles["seat", str(seat), ""] = name

    def written_out(self) -> Block:
        play = super().written_out()
        with self._rules.checking():
            play += self._at_the_end()
        return play

    def check(self) -> None:
        """Check the entries where loading found their verbs, without writing the rules out."""
        verbs = {e.option("after") for entries in self._declared.values() for e in entries.values()}
        with self._rules.checking():
            for verb, scopes in self._rules.verb_scopes.items():
                for scope in scopes if verb in verbs else ():
                    self.verb_ended(verb, scope)
            self._at_the_end()

    def _at_the_end(self) -> Block:
        for topic, entries in self._declared.items():
            for entry in entries.values():
                with self._rules.values.faults.gathering():
                    self._check_entry(topic, entry)
        return self.verb_ended(None, Scope())

    def _check_entry(self, topic: str, entry: Node) -> None:
        if (verb := entry.get("after")) and verb.text not in self.verbs:
            raise RulesError(
                unknown(verb.at, f"Unknown verb '{verb.text}'.", verb.text, self.verbs)
            )
        option = entry.get("option")
        if topic == "use" and (("value" in entry) == bool(option) or (option and verb)):
            raise error(entry.start, "Give either 'value', with 'after' if you like, or 'option'.")
        if option and (cause := no_such_option(self._game, option.text)):
            raise error(option.at, cause)

    def verb_ended(self, verb: str | None, scope: Scope) -> Block:
        """Where nobody is acting, whatever is about `me` is taken for each player."""
        each, into = Local("me", PLAYER), Block()
        scope = scope._replace(me=scope.me or terms.name(each), via=None)
        for topic, entries in self._declared.items():
            for key, entry in entries.items():
                if "value" not in entry or entry.option("after") != verb:
                    continue
                with self._rules.values.faults.gathering():
                    note = (self._measure if topic == "measure" else self._use)(key, entry, scope)
                    if any(each in term.names for term in note.values):
                        players = self._rules.values.value(Node("players", note.at), Scope())
                        into.append(steps.ForEach(note.at, each, players, [note]))
                    else:
                        into.append(note)
        return into

    def _measure(self, key: str, entry: Node, scope: Scope) -> Note:
        node = entry["value"]
        value = self._rules.values.value(node, scope)
        if value.type not in (NUMBER, FLAG):
            raise error(node.at, f"A measure is a number or a condition, not {value.type}.")
        by = (self._rules.values.value(entry["by"], scope),) if "by" in entry else ()
        figure = Figure("measure", key, "", "rate" if value.type == FLAG else "mean")
        label = str(entry.option("by", "")).rpartition(".")[2].replace("_", " ")
        about = _Measured(figure, label, by[0].type if by else None)
        return Note(node.at, (value, *by), about)

    def _use(self, key: str, entry: Node, scope: Scope) -> Note:
        node = entry["value"]
        rows = self._rules.values.value(node, scope)
        if (rows.type.item or rows.type).kind != "row":
            raise error(node.at, f"What is used is a row or a list of rows, not {rows.type}.")
        return self._rows_used(key, rows, scope, node.at)

    def _rows_used(self, group: str, rows: Term, scope: Scope, at: Location) -> Note:
        assert scope.me
        table = self.words.tables[(rows.type.item or rows.type).table]
        names = table.columns["name"].values
        namesakes = Counter(names)
        self.titles.setdefault(("use", group, ""), f"{_spaced(group)} chosen")
        for row, name in zip(table.ids, names, strict=True):
            self._items.setdefault(group, {})[row] = None
            self.titles["use", group, row] = f"{name} ({row})" if namesakes[name] > 1 else name
        return Note(at, (scope.me, rows), _Used(group, table.ids))

    def taken(self, option: steps.Option, decision: steps.Decision, scope: Scope) -> Block:
        if decision.automatic:
            return []
        name, at = option.kind.name, decision.at
        rows = [terms.name(local) for local, _ in option.picks if local.type.kind == "row"]
        groups = [k for k, use in self._declared["use"].items() if use.option("option") == name]
        notes: Block = [self._rows_used(k, row, scope, at) for k in groups for row in rows[:1]]
        if self._counts_every_move:
            notes = [self._rows_used(row.type.table, row, scope, at) for row in rows]
            groups = [_OTHER_MOVES] if name else []
        for group in () if rows else groups:
            self._items.setdefault(group, {})[name] = None
            self.titles.setdefault(("use", group, ""), "Moves")
            self.titles["use", group, name] = _spaced(name)
            notes.append(Note(at, (decision.player, terms.ZERO), _Used(group, (name,))))
        return notes

    @cached_property
    def compiled(self) -> Engine:
        return self.engine()

    @cached_property
    def _blank(self) -> tuple[dict[str, Figure], dict[tuple[str, str], list[Figure]]]:
        """The figures that every game adds to, if only nothing: points by rule, and uses."""
        rules = [AT_THE_START]
        for words, table in self.givers:
            rules += self.words.tables[table].columns["name"].values if table else [words]
        points = {rule: Figure("points", rule, "", "mean") for rule in rules}
        uses = {
            (group, item): [Figure("use", group, item, w) for w in ("rate", "mean", "win_rate")]
            for group, items in self._items.items()
            for item in items
        }
        return points, uses

    def figures(self, state: State, wins: list[float], own_dice: bool) -> Figures:
        """What a finished game adds to the points, measures and uses."""
        notes = notes_on(self.compiled, state, own_dice)
        points, uses = self._blank
        given: Counter[str] = Counter()
        for _, award in awards(state, notes):
            given[award.rule] += award.points
        found: Figures = {figure: (given[rule], state.players) for rule, figure in points.items()}
        users: dict[tuple[str, str], list[int]] = {}
        for note, values in notes:
            assert isinstance(note, Note)
            if isinstance(about := note.about, _Measured):
                for figure in self._measured(about, values[1:]):
                    amount, count = found.get(figure, (0, 0))
                    found[figure] = amount + values[0], count + 1
            elif isinstance(about, _Used) and values[0] is not None and values[1] is not None:
                for row in values[1] if isinstance(values[1], tuple) else values[1:]:
                    users.setdefault((about.group, about.ids[row]), []).append(values[0])
        for key, (used, times, won) in uses.items():
            seats = users.get(key, ())
            distinct = sorted(set(seats))
            found[used] = len(distinct), state.players
            found[times] = len(seats), state.players
            found[won] = sum(wins[seat] for seat in distinct), len(distinct)
        return found

    def _measured(self, about: _Measured, by: list[object]) -> list[Figure]:
        if about.by_type is None:
            return [about.figure]
        item = self.words.show(by[0], about.by_type)
        if about.by_type in (NUMBER, FLAG) and about.by.replace(" ", "").isalpha():
            item = f"{about.by} {item}"
        return [about.figure, about.figure._replace(item=item or "none")]


def _spaced(name: str) -> str:
    return capitalised(name.replace("_", " "))


recorder_of = lru_cache(maxsize=32)(Recorder)
