"""A position laid out for one viewer: boards, cards and counters, as data for the page.

All of it is worked out from what the engine lets that viewer see.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from coloma.document.errors import RulesError
from coloma.engine import Action, Picture, State, known_to, pictures, stepper_of
from coloma.english.words import spaced
from coloma.language import terms
from coloma.language.tables import Table
from coloma.language.terms import Term
from coloma.language.types import FLAG, NUMBER, PLAYER, TEXT
from coloma.language.variables import GAME, Variable
from coloma.language.vocabulary import HIDDEN, capitalised
from coloma.pictures import boards
from coloma.pictures.canvas import Item
from coloma.pictures.figures import UNOWNED, Figure, thing_of
from coloma.pictures.scenes import NobodyLooksError, Scene
from coloma.table.layout import Value, Zone
from coloma.table.looks import BOARDS, Looks
from coloma.table.messages import Message

_MOST_SINGLY = 16
"""A longer list is shown with its like cards stacked."""


class Place(NamedTuple):
    """Somewhere that a thing is shown."""

    zone: str
    thing: str
    """What is clicked: the thing itself, or what it stands on."""
    source: frozenset[str] = frozenset()
    """The state that lists it here. A board or a supply has none."""
    owner: int | None = None


class Spread:
    def __init__(self, looks: Looks, state: State, viewer: int | None) -> None:
        self.looks, self.words, self.state, self.viewer = looks, looks.words, state, viewer
        self.scene = Scene(looks.stage, known_to(state, viewer), {}, (None,), viewer, state.over)
        self.places: dict[str, list[Place]] = {}
        self._panels: dict[str, Picture] | None = None
        layout = looks.layout
        self._in_hand = [zone.rows for zone in layout.zones if zone.place == "hand"]
        self.zones = [shown for zone in layout.zones if (shown := self._zone(zone))]
        self.counters = self._counters(layout.counters, self.scene, "counters")
        self.mats = [
            self._counters(layout.mats, replace(self.scene, me=seat), f"mat-{seat}", seat)
            for seat in range(state.players)
        ]
        for seat in range(state.players):
            self._note([f"players:{seat}"], f"mat-{seat}")

    def spots(self, action: Action, seat: int) -> list[list[str]]:
        """For each of a move's picks that can be clicked, where."""
        found = []
        for (local, items), value in zip(action.option.picks, action.picks, strict=True):
            things = [f"players:{value}"] if local.type == PLAYER else []
            if local.type.kind == "row":
                things = self._standing_for(self.words.tables[local.type.table], value)

            def fitness(place: Place, source: frozenset[str] = items.reads) -> tuple[bool, ...]:
                listed = bool(place.source & source)
                return listed and place.owner in (None, seat), listed, not place.source

            best = [
                max(self.places[thing], key=fitness) for thing in things if thing in self.places
            ]
            found += [[f"{place.zone}/{place.thing}" for place in best]] * bool(best)
        return found

    def offer(self, actions: Iterable[Action]) -> list[Message]:
        """Lay out the cards that are on offer, and yet nowhere on the table."""
        cards: dict[str, Item] = {}
        for action in actions:
            for (local, _), row in zip(action.option.picks, action.picks, strict=True):
                if local.type.kind != "row":
                    continue
                table = self.words.tables[local.type.table]
                if self._standing_for(table, row)[0] not in self.places:
                    face = self.looks.faces.of(table.name, row, self.scene)
                    lies_in_piles = any(
                        v.type.item == local.type and v.hidden for v in self.looks.rules.variables
                    )
                    if lies_in_piles or ("cards", table.name) in self.looks.faces.pictures:
                        cards[face.thing] = face
        self._note(cards, "offer")
        zone = {"id": "offer", "title": "On offer", "place": "hand"}
        return [zone | {"cards": [_card(card) for card in cards.values()]}] * bool(cards)

    def _standing_for(self, table: Table, row: int) -> list[str]:
        """A grid's column or line is clicked on any of its cells."""
        cells = table.columns.get("cells")
        if cells and cells.generated and not table.plan:
            grid = boards.table_of(cells.type)
            return [thing_of(self.words, grid, cell) for cell in cells.values[row]]
        return [thing_of(self.words, table.name, row)]

    def _note(
        self,
        things: Iterable[str],
        zone: str,
        source: Collection[str] = (),
        owner: int | None = None,
    ) -> None:
        for thing in things:
            self.places.setdefault(thing, []).append(Place(zone, thing, frozenset(source), owner))

    def _read(self, value: Value, scene: Scene) -> tuple[Term, set[str]]:
        """The value, and the state that it comes from."""
        if not isinstance(value, Variable):
            scene.stage.reads = set()
            return scene.term(value), scene.stage.reads - {"me"}
        owner = 0 if value.owner == GAME else scene.me
        if owner is None:
            raise NobodyLooksError
        return terms.const(boards.held(value, scene)[owner], value.type), {value.key}

    def _zone(self, zone: Zone) -> Message | None:
        shown: Message = {"id": zone.id, "title": capitalised(spaced(zone.id)), "place": zone.place}
        try:
            if not self.scene.holds(zone.when):
                return None
            title = zone.title if isinstance(zone.title, str) else self.scene.text(zone.title)
            content = self._content(zone)
        except NobodyLooksError:
            return None
        except RulesError as problem:
            return shown | {"lines": [str(problem)], "headings": [], "rows": []}
        return content and shown | content | ({"title": title} if title else {})

    def _content(self, zone: Zone) -> Message | None:
        if zone.rows:
            rows, source = self._read(zone.rows, self.scene)
            if zone.place == "hand" and rows.type.item and HIDDEN not in rows.data:
                rows = terms.const(tuple(sorted(rows.data)), rows.type)
            cards = self._cards(rows, stacked=zone.place != "hand")
            self._note((card["thing"] for card in cards), zone.id, source, self.viewer)
            aside = {"place": "more"} if zone.place == "side" and cards[_MOST_SINGLY:] else {}
            return {"cards": cards, **aside} if cards else None
        if zone.panel:
            return self._panel(zone.panel)
        if zone.board:
            return self._drawing(zone, self._board(zone.id, zone.board))
        if zone.supply:
            return self._drawing(zone, self._supply(zone.supply))
        assert zone.picture
        figure = self.looks.figure(zone.picture, self.scene)
        listed = zone.picture.find(["cards", "in"])
        return self._drawing(zone, figure, self._read(listed, self.scene)[1] if listed else ())

    def _drawing(self, zone: Zone, figure: Figure, source: Collection[str] = ()) -> Message | None:
        self._note(boards.things_in(figure), zone.id, source, self.viewer if source else None)
        if not figure.items:
            return None
        if figure.kind == "cards":
            return {"cards": [_card(item) for item in figure.items]}
        caption = [figure.centre] * bool(figure.centre and figure.kind == "grid")
        return {"svg": self.looks.svg(zone.id, figure), "lines": caption}

    def _board(self, zone: str, table: Table) -> Figure:
        """The rulebook's picture of it, or a bare one, with whatever state that leaves out."""
        looks, figure = self.looks, None
        looks.stage.reads = set()
        for kind in BOARDS:
            if figure is None and (written := looks.faces.pictures.get((kind, table.name))):
                with suppress(RulesError, NobodyLooksError):
                    figure = looks.figures.figure(kind, written, self.scene)
        shown = set(looks.stage.reads) if figure else set()
        if figure is None:
            figure = boards.bare_board(self.words, table)
            shown = self._from_display(figure, table)
        if table.plan and figure.layers:
            boards.add_borders(self.words, figure, table)
        for piece, thing in boards.furnish(figure, self.scene, shown).items():
            self.places.setdefault(piece, []).append(Place(zone, thing))
        return figure

    def _from_display(self, figure: Figure, table: Table) -> set[str]:
        """A panel's author knows best what a cell should say. Gives the state that this covers."""
        rules = self.looks.rules
        for name, panel in zip(rules.document.section("display"), rules.panels, strict=True):
            if panel.grid is not table or not panel.listing or not (picture := self._picture(name)):
                continue
            every, read = {v.key for v in rules.variables}, panel.listing.row.reads
            if panel.edges and panel.edges.plan and panel.drawn_edges:
                seen = self.looks.stage.engine.ask(
                    panel.drawn_edges, self.scene.values, self.viewer
                )
                edges = {
                    row: Item("", tokens=[UNOWNED]) for row in seen if row not in (HIDDEN, None)
                }
                figure.layers.append((panel.edges.plan, edges))
            figure.centre = " ".join(picture.lines)
            if all(v.type == PLAYER for v in rules.variables if v.key in read):
                return every - read
            for item, row in zip(figure.items, picture.rows, strict=False):
                boards.show_words(self.words, item, row.texts, row.colour)
            return every
        return set()

    def _supply(self, table: Table) -> Figure:
        items = []
        for row, values in enumerate(boards.state_by_row(self.scene, table.name, ())):
            items.append(item := replace(self.looks.faces.of(table.name, row, self.scene)))
            numbers = [v for v in self.words.variables[table.name].values() if v.type == NUMBER]
            if len(numbers) == 1 and not item.badge:
                count = boards.held(numbers[0], self.scene)[row]
                item.badge = f"{count} {boards.label_of(numbers[0]).lower()}"
                values = [entry for entry in values if entry[0] is not numbers[0]]
            boards.show_state(self.words, item, values, as_piece=False)
        return Figure("cards", items)

    def _picture(self, name: str) -> Picture | None:
        if self._panels is None:
            drawn = pictures(stepper_of(self.state), self.viewer, True, self.scene.values)
            self._panels = {picture.name: picture for picture in drawn}
        return self._panels.get(spaced(name))

    def _panel(self, name: str) -> Message | None:
        if not (picture := self._picture(name)):
            return None
        rows = [list(row.texts) for row in picture.rows]
        if width := picture.grid_width:
            cells = ["\n".join(texts) for texts in rows]
            rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        used = [n for n, _ in enumerate(picture.headings) if any(row[n] for row in rows)]
        return {
            "title": picture.title,
            "lines": picture.lines,
            "headings": [picture.headings[n] for n in used],
            "rows": rows if width else [[row[n] for n in used] for row in rows],
        }

    def _cards(self, rows: Term, stacked: bool = False) -> list[Message]:
        if rows.type.kind == "amounts" and rows.data != HIDDEN:
            faces = (
                self.looks.faces.of(rows.type.table, n, self.scene) for n in range(len(rows.data))
            )
            return [
                _card(face) | {"badge": str(n)} for face, n in zip(faces, rows.data, strict=True)
            ]
        table = boards.table_of(rows.type)
        listed = rows.data if rows.type.kind == "list" else [rows.data]
        seen = [row for row in listed if row not in (None, HIDDEN)]
        stacked |= len(seen) > _MOST_SINGLY
        cards = []
        for row, count in Counter(seen).items() if stacked else [(row, 1) for row in seen]:
            if table:
                cards.append(_card(self.looks.faces.of(table, row, self.scene), count))
            else:
                cards.append(_card(Item("", self.words.show(row, rows.type.item or rows.type))))
        if unseen := sum(row == HIDDEN for row in listed):
            cards.append(_card(Item(""), unseen) | {"hidden": True})
        return cards

    def _counters(
        self, values: dict[str, Value], scene: Scene, zone: str, owner: int | None = None
    ) -> list[Message]:
        counters = []
        for label, value in values.items():
            try:
                term, source = self._read(value, scene)
            except NobodyLooksError:
                continue
            except RulesError as problem:
                term, source = terms.const(str(problem), TEXT), set()
            if owner == self.viewer and term.type.item and value in self._in_hand:
                term = terms.const(len(term.data), NUMBER) if term.data else term
            for counter in self._counter(label, term):
                counters.append(counter | {"icon": self._icon(counter["label"])})
                things = [card["thing"] for card in counter.get("cards", ())]
                self._note(things, zone, source, owner)
        return counters

    def _counter(self, label: str, term: Term) -> list[Message]:
        value, type_ = term.data, term.type
        if type_.kind == "amounts" and value != HIDDEN:
            held = [
                card | {"count": n} for card, n in zip(self._cards(term), value, strict=True) if n
            ]
            return [{"label": label, "cards": [card | {"badge": ""} for card in held]}] * bool(held)
        if value is None or (type_ != NUMBER and not type_.optional and not value):
            return []
        if type_.item and all(item == HIDDEN for item in value):
            return [{"label": label, "text": str(len(value))}]
        if boards.table_of(type_) and value != HIDDEN:
            return [{"label": label, "cards": self._cards(term, stacked=True)}]
        text = "" if type_ == FLAG and value is True else self.words.show(value, type_)
        return [{"label": label, "text": text}]

    def _icon(self, label: str) -> str:
        return self.looks.figures.icon(label) or self.looks.figures.icon(label.removesuffix("s"))


def _card(item: Item, count: int = 1) -> dict[str, Any]:
    return {
        "thing": item.thing,
        "title": item.title,
        "badge": item.badge,
        "facts": list(item.facts),
        "text": item.text,
        "icon": item.icon,
        "inline": dict(item.inline),
        "paint": item.paint,
        "markers": list(item.markers),
        "tokens": [(token.name, token.colour) for token in item.tokens if token != UNOWNED],
        "count": count,
    }
