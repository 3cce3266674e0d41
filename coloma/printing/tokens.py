"""Tokens and tiles: how one looks, and which a game needs if it lists none."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from coloma.english.words import plural
from coloma.language.grids import Plan
from coloma.language.tables import Table
from coloma.language.types import FLAG, NUMBER, PLAYER
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import capitalised
from coloma.pictures.boards import bare_board, declared_state, furnish, held, label_of, links_of
from coloma.pictures.canvas import COLOURS, INK, Canvas, Item, Style, outline_of, set_lines
from coloma.pictures.cards import Size
from coloma.pictures.tokens import PAINTS, lettering, seat_colours
from coloma.printing.parts import Kit, Part
from coloma.rulebook.edition import Edition

USUAL_MM = 18
_UNITS = 80
_SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_THINGS = ("orange", "green", "blue", "grey", "purple", "red", "teal", "brown", "yellow", "white")
_MOST_IN_ONES = 12


def token(item: Item, copies: int, mm: float = USUAL_MM, owner: str = "") -> Part:
    """A disc or a square. One that has an `owner` is in strong paint."""
    side = max(_UNITS, round(mm * 4.4))
    canvas, middle, paint = Canvas(side, side, backdrop=False), side / 2, item.colour.lower()
    strong, square = bool(owner) and paint in PAINTS, item.shape == "square"
    fill, ink = (PAINTS[paint], lettering(paint)) if strong else (item.paint.light, INK)
    if square:
        canvas.rect(0.4, 0.4, side - 0.8, side - 0.8, fill, INK, radius=0, stroke_width=0.8)
    else:
        canvas.circle(middle, middle, middle - 0.4, fill, INK, stroke_width=0.8)
    sign = side * (0.55 if len(item.title) == 1 and not item.text else 0.34)
    title = Style(sign if len(item.title) <= 3 else 12 + side / 28, ink, bold=True)
    runs = [run for run in ((item.title, title), (item.text, Style(8 + side / 28, ink))) if run[0]]
    room = side * (0.88 if square else 0.76)
    if item.icon:
        canvas.icon(
            item.icon, middle, side * (0.39 if runs else 0.5), side * (0.5 if runs else 0.64), ink
        )
        canvas.lines(set_lines(runs, room * 0.86, side * 0.24), middle, side * 0.77)
    else:
        canvas.lines(set_lines(runs, room, room), middle, middle)
    name = (
        " ".join(
            dict.fromkeys(filter(None, (owner, item.title, item.text * (len(item.text) <= 20))))
        )
        or item.id
    )
    return Part(name, canvas, Size(mm, mm), copies)


def tile(item: Item, copies: int, mm: float, plan: Plan, sides: Sequence[Item] = ()) -> Part:
    """It covers one cell of a grid. Its `sides` go clockwise, from the top or the top right."""
    corners = sorted(plan.rims[0] if plan.hexes else _SQUARE, key=_clockwise_from_the_top)
    corners = corners if corners[0][0] < 1e-6 else [corners[-1], *corners[:-1]]
    width, height = (2 * max(corner[axis] for corner in corners) for axis in (0, 1))
    canvas = Canvas(width * 120, height * 120, backdrop=False)
    x, y = canvas.width / 2, canvas.height / 2
    points = [(x + dx * 119, y + dy * 119) for dx, dy in corners]
    canvas.path(outline_of(points), fill=item.paint.light, stroke="none")
    for side, (a, b) in zip(sides, pairwise([*points, points[0]]), strict=False):
        canvas.path(outline_of([(x, y), a, b]), fill=side.paint.light, stroke="none")
        at = x + (a[0] + b[0] - 2 * x) * 0.36, y + (a[1] + b[1] - 2 * y) * 0.36
        canvas.lines(set_lines([(side.title, Style(9.5, side.paint.dark))], 34, 22), *at)
    canvas.path(outline_of(points), stroke=INK, stroke_width=0.8)
    runs = [(item.title, Style(12 if sides else 16, bold=True))]
    runs += [(f"{label}: {text}", Style(10)) for label, text in item.facts]
    canvas.lines(set_lines(runs, 48 if sides else 92, 40 if sides else 84), x, y)
    return Part(item.title, canvas, Size(width * mm, height * mm), copies)


def _clockwise_from_the_top(corner: tuple[float, float]) -> float:
    return round(math.atan2(corner[0], -corner[1]), 6) % math.tau


def grid_under(edition: Edition, table: str) -> Table | None:
    """The grid on whose cells this table's rows are laid, if they come from a supply."""
    words = edition.rules.words
    if not (words.tables[table].copies or edition.quantities.piles(table)):
        return None
    holders = (v for v in declared_state(words) if v.type.kind == "row" and v.type.table == table)
    grids = (words.tables.get(variable.owner) for variable in holders)
    return next((g for g in grids if g and g.plan and g.plan.part == "cells"), None)


class DerivedTokens:
    """From the declared state. `cells` has the size of each grid's cells, in millimetres."""

    def __init__(self, edition: Edition, cells: dict[str, float], carded: set[str]) -> None:
        self.edition, self.cells, self.carded = edition, cells, carded
        self.words, self.quantities = edition.rules.words, edition.quantities
        names = self.words.player_names
        self.seats = list(zip(names, seat_colours(names), strict=True))[: self.quantities.players]
        self.state = declared_state(self.words)
        self._spoken_for: set[str] = set()

    def kits(self) -> Iterator[Kit]:
        for name in self.edition.rules.document.section("tables"):
            if name not in self.carded and (parts := list(self._of_table(self.words.tables[name]))):
                yield Kit("tokens", capitalised(name.replace("_", " ")), parts)
        # A count of a player's pieces is known to need no counters once those have been made.
        for variable in sorted(self.state, key=lambda variable: variable.type == NUMBER):
            if variable.key not in self._spoken_for and (parts := list(self._of_state(variable))):
                yield Kit("tokens", label_of(variable), parts)

    def _item(self, rows: Table, row: int) -> Item:
        name = rows.columns["name"].values[row]
        paint = name.lower() if name.lower() in COLOURS else _THINGS[row % len(_THINGS)]
        return Item(rows.ids[row], capitalised(name), colour=paint)

    def _of_table(self, rows: Table) -> Iterator[Part]:
        counts = self.quantities.of(rows.name)
        kept = [v for v in self.state if v.type.kind == "amounts" and v.type.table == rows.name]
        grid = grid_under(self.edition, rows.name)
        banked = any(v.owner == GAME and any(v.start) for v in kept)
        for row in () if rows.copy_of or rows.plan else rows.rows:
            item = self._item(rows, row)
            if grid:
                yield self._tile(rows, row, item, counts[row], grid)
            elif rows.copies or banked:
                yield token(item, counts[row])
            elif kept:
                yield from self._counters(item, max(v.ranges[row][2] for v in kept))

    def _tile(self, rows: Table, row: int, item: Item, copies: int, grid: Table) -> Part:
        assert grid.plan
        sides: list[Item] = []
        for key, column in rows.columns.items():
            if column.generated or column.runs or key == rows.copies_column:
                continue
            value, inner = column.values[row], column.type.item
            if inner and inner.kind == "row" and len(value) == (6 if grid.plan.hexes else 4):
                kinds = self.words.tables[inner.table]
                sides = [self._item(kinds, kind) for kind in value]
                for side, kind in zip(sides, value, strict=True):
                    if side.title.lower() not in COLOURS:
                        side.colour = _THINGS[(kind + 1) % len(_THINGS)]
            elif value:
                label = capitalised(key.replace("_", " "))
                item.facts = [*item.facts, (label, self.words.show(value, column.type))]
        return tile(item, copies, self.cells.get(grid.name, 30), grid.plan, sides)

    def _of_state(self, variable: Variable) -> Iterator[Part]:
        label, on = label_of(variable), self.words.tables.get(variable.owner)
        named = self.words.tables.get((variable.type.item or variable.type).table)
        place = named if named and (named.plan or links_of(named)) else None
        if on and (variable.type.item or variable.type).kind == PLAYER.kind:
            yield from self._players_pieces(variable, on)
        elif on and (on.plan or links_of(on)):
            if variable.type == FLAG:
                yield token(Item("", label, colour="grey"), len(on.ids))
            elif variable.type == NUMBER and not self._is_rotation(variable, on):
                yield from self._counters(
                    Item("", label, colour="orange"), variable.high, len(on.ids)
                )
            elif named and not place and not grid_under(self.edition, named.name):
                yield from self._set_up_pieces(variable, on, named)
        elif place and variable.type.kind == "row" and variable.owner == PLAYERS:
            if not self._has_pieces(place):
                yield from self._for_each_player(label, 1)
        elif place and variable.type.item and variable.owner == GAME and variable.start:
            if not variable.hidden:
                yield token(Item("", label, colour="brown", shape="square"), len(variable.start))
            for row, count in Counter(variable.start).items() if variable.hidden else ():
                name = place.columns["name"].values[row]
                yield token(Item("", name, label, colour="white", shape="square"), count)
        elif variable.owner == PLAYERS and variable.type == NUMBER:
            yield from self._counters(Item("", label, colour="yellow"), variable.high)

    def _for_each_player(self, label: str, copies: int) -> Iterator[Part]:
        for name, paint in self.seats:
            yield token(Item("", name, label, colour=paint), copies, owner=name)

    def _is_rotation(self, number: Variable, board: Table) -> bool:
        """On a grid of tiles, a number with a value for each side says how one is turned."""
        sides = 6 if board.plan and board.plan.hexes else 4
        tiled = any(grid_under(self.edition, name) is board for name in self.words.tables)
        return tiled and number.high - number.low + 1 == sides

    def _has_pieces(self, board: Table) -> bool:
        """Whether set-up puts pieces on it that have both a kind and an owner, as in chess."""
        state = self.words.variables.get(board.name, {}).values()
        kinds = {v.type.kind for v in state if any(held(v, self.quantities.opening))}
        return bool(board.plan) and {"row", "player"} <= kinds

    def _set_up_pieces(self, variable: Variable, board: Table, kinds: Table) -> Iterator[Part]:
        """Those that set-up places. If it places none, enough of each kind to share the board."""
        if self._has_pieces(board):
            furnish(figure := bare_board(self.words, board), self.quantities.opening, ())
            standing = zip(figure.items, held(variable, self.quantities.opening), strict=True)
            found = Counter(
                (i.tokens[0], row) for i, row in standing if i.tokens and row is not None
            )
            for (piece, row), count in sorted(found.items()):
                name = self._item(kinds, row).title
                item = Item("", piece.label, name * (piece.label != name), colour=piece.colour)
                yield token(item, count, owner=piece.name)
            return
        seen = [Counter(held(variable, scene)) for scene in self.quantities.game]
        for row in kinds.rows:
            share = math.ceil(len(board.ids) / len(kinds.ids))
            yield token(self._item(kinds, row), max(share, *(counts[row] for counts in seen)))

    def _players_pieces(self, variable: Variable, on: Table) -> Iterator[Part]:
        """As many as a player's own count of them allows, or else as many as could be placed."""
        if self._has_pieces(on):
            return
        supply = self.words.variables[PLAYERS].get(plural(variable.name))
        supply = supply or self.words.variables[PLAYERS].get(variable.name)
        if (
            supply
            and supply.type == NUMBER
            and (most := max(held(supply, self.quantities.opening)))
        ):
            self._spoken_for.add(supply.key)
        elif not on.plan or variable.type.item:
            most = len(on.ids)
        else:
            owners = [held(variable, scene) for scene in self.quantities.game]
            pairs = (pair for old, new in pairwise(owners) for pair in zip(old, new, strict=True))
            change_hands = any(None not in pair and pair[0] != pair[1] for pair in pairs)
            sharing = 1 if change_hands else self.edition.rules.player_counts[0]
            seen = (places.count(seat) for places in owners for seat in range(len(self.seats)))
            most = max(math.ceil(len(on.ids) / sharing), *seen)
        yield from self._for_each_player(
            "" if variable.name == "owner" else label_of(variable), most
        )

    def _counters(self, item: Item, most: int, holders: int = 0) -> Iterator[Part]:
        """Enough for each holder to reach a small `max`. Otherwise ones, fives and twenties."""
        holders = holders or len(self.seats)
        if most <= _MOST_IN_ONES:
            yield token(item, most * holders)
            return
        for value, each in ((1, 4), (5, 3), (20, min(4, most // 20))):
            counter = Item("", str(value), item.title, colour=item.colour)
            yield token(counter, each * min(holders, 10))
