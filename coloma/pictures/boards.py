"""Boards for a game that draws none, and the declared state put on them as pieces."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from coloma.english.words import spaced
from coloma.language import terms
from coloma.language.tables import Table
from coloma.language.types import FLAG, NUMBER, PLAYER, TEXT, Type, list_of
from coloma.language.variables import GAME, PLAYERS, Variable
from coloma.language.vocabulary import HIDDEN, Vocabulary, capitalised
from coloma.pictures.canvas import COLOURS, Canvas, Item, Token
from coloma.pictures.figures import UNOWNED, Figure, thing_of, tokens_of
from coloma.pictures.scenes import Scene


def declared_state(words: Vocabulary) -> list[Variable]:
    return [variable for group in words.variables.values() for variable in group.values()]


def label_of(variable: Variable) -> str:
    name = str(variable.declared.option("name", spaced(variable.name)))
    return capitalised(name.removeprefix("the "))


def held(variable: Variable, scene: Scene) -> list[Any]:
    """Its value for the game, for each player or for each row."""
    places = scene.stage.engine.places(variable, scene.players)
    return [scene.values[place] for place in places]


def table_of(type_: Type) -> str:
    """The table that a row, or a list of rows, is from."""
    inner = type_.item or type_
    return inner.table if inner.kind == "row" else ""


def links_of(table: Table) -> str | None:
    """The column that makes its rows a map."""
    return next((key for key, c in table.columns.items() if c.declared.option("both_ways")), None)


def parts_of(words: Vocabulary, grid: Table) -> list[Table]:
    """The tables of a grid's edges and corners."""
    declared = words.document["tables"][grid.name]["grid"]
    return [words.tables[declared[part].text] for part in ("edges", "corners") if part in declared]


def position_of(scene: Scene, table: Table) -> Canvas:
    """A grid or a map, with all the state that belongs on it."""
    figure = bare_board(scene.stage.rules.words, table)
    if table.plan:
        add_borders(scene.stage.rules.words, figure, table)
    furnish(figure, scene, ())
    for item in things_in(figure).values():
        item.thing = ""
    return figure.draw()


def bare_board(words: Vocabulary, table: Table) -> Figure:
    items = [_bare(words, table, row) for row in table.rows]
    if table.plan:
        return Figure("grid", items, layers=[(table.plan, dict(enumerate(items)))])
    linked = table.columns[links_of(table) or ""].values
    for item, name, links in zip(items, table.columns["name"].values, linked, strict=True):
        item.title, item.links = name, [table.ids[other] for other in links]
    return Figure("graph", items)


def _bare(words: Vocabulary, table: Table, row: int) -> Item:
    item = Item(table.ids[row], thing=thing_of(words, table.name, row))
    if table.plan and not table.plan.hexes:
        item.colour = "white" if sum(table.plan.coordinates[row]) % 2 else "sand"
    for column in table.columns.values():
        if not (column.generated or column.runs) and column.values[row] is not None:
            item.colour = _colour_in(words, column.values[row], column.type) or item.colour
    return item


def add_borders(words: Vocabulary, figure: Figure, grid: Table) -> None:
    """Every edge and corner is there to be clicked, though most show nothing."""
    drawn = {plan.part: items for plan, items in figure.layers[1:]}
    del figure.layers[1:]
    for table in parts_of(words, grid):
        assert table.plan
        items = {row: _named(words, table, row) for row in table.rows}
        for row, item in drawn.get(table.plan.part, {}).items():
            items[row].tokens = item.tokens
        figure.layers.append((table.plan, items))


def _named(words: Vocabulary, table: Table, row: int) -> Item:
    return Item(table.ids[row], thing=thing_of(words, table.name, row))


def things_in(figure: Figure) -> dict[str, Item]:
    borders = [item for _, items in figure.layers[1:] for item in items.values()]
    return {item.thing: item for item in (*figure.items, *figure.areas, *borders) if item.thing}


def furnish(figure: Figure, scene: Scene, shown: Collection[str]) -> dict[str, str]:
    """Add the state that belongs on the figure, but for what it has `shown`.

    Gives, for each piece that is a row in its own right, the thing that it stands on.
    """
    words, things, standing = scene.stage.rules.words, things_in(figure), {}
    tables = {thing.partition(":")[0] for thing in things}
    for table in sorted(tables):
        for row, values in enumerate(state_by_row(scene, table, shown)):
            if values and (item := things.get(thing_of(words, table, row))):
                show_state(words, item, values, as_piece=figure.kind == "grid")
    for variable in declared_state(words):
        table = table_of(variable.type)
        if table not in tables or variable.key in shown or variable.owner in tables:
            continue
        for owner, value in enumerate(held(variable, scene)):
            for row in _rows(value, variable.type):
                item = things.get(thing_of(words, table, row))
                if item and (token := _token_for(scene, variable, owner, table)):
                    if not token.label and any(
                        t.name == token.name and t.label for t in item.tokens
                    ):
                        continue  # It only notes where one of the player's pieces is.
                    item.tokens, item.shape = [*item.tokens, token], item.shape or "disc"
                    if variable.owner not in (GAME, PLAYERS):
                        standing[thing_of(words, variable.owner, owner)] = item.thing
    return standing


def _rows(value: Any, type_: Type) -> Iterator[int]:
    return (row for row in (value if type_.item else [value]) if row not in (None, HIDDEN))


def _token_for(scene: Scene, variable: Variable, owner: int, table: str) -> Token | None:
    words = scene.stage.rules.words
    if variable.owner == PLAYERS:
        return tokens_of(words, terms.const(owner, PLAYER))[0]
    if variable.owner != GAME:
        piece = _piece(words, words.tables[variable.owner], owner)
        values = state_by_row(scene, variable.owner, ())[owner]
        players = [value for other, value in values if other.type == PLAYER]
        owners = tokens_of(words, terms.const(players[0], PLAYER)) if players else []
        return owners[0]._replace(label=piece.label) if owners else piece
    plan = words.tables[table].plan
    return UNOWNED if plan and plan.part != "cells" else None


def state_by_row(
    scene: Scene, table: str, left_out: Collection[str]
) -> list[list[tuple[Variable, Any]]]:
    """For each row, its state that is not empty."""
    words = scene.stage.rules.words
    rows: list[list[tuple[Variable, Any]]] = [[] for _ in words.tables[table].ids]
    for variable in words.variables.get(table, {}).values():
        for row, value in enumerate(held(variable, scene) if variable.key not in left_out else ()):
            if value is not None if variable.type.optional else value:
                rows[row].append((variable, value))
    return rows


def show_state(
    words: Vocabulary, item: Item, values: list[tuple[Variable, Any]], as_piece: bool
) -> None:
    """Players stand on it. On a grid, a row with an owner or a colour is a piece too."""
    tokens, texts, pieces = list(item.tokens), [item.text], []
    for variable, value in values:
        shown = words.show(value, variable.type)
        if value == HIDDEN:
            texts.append(HIDDEN if as_piece else f"{label_of(variable)}: {HIDDEN}")
        elif PLAYER in (variable.type, variable.type.item):
            tokens += tokens_of(words, terms.const(value, variable.type))
        elif variable.type == FLAG:
            texts.append(label_of(variable))
        elif not as_piece or variable.type.item == NUMBER:
            item.facts = [*item.facts, (label_of(variable), shown)]
        elif variable.type == NUMBER and not item.badge:
            item.badge = shown
        elif variable.type.kind == "row":
            pieces.append((variable.type, value))
        else:
            texts.append(shown)
    for type_, row in pieces:
        piece = _piece(words, words.tables[type_.table], row)
        if len(pieces) == len(tokens) == 1 and not _colour_in(words, row, type_):
            tokens = [tokens[0]._replace(label=piece.label)]
        elif piece.name and not tokens:
            tokens = [piece]
        else:
            item.colour = _colour_in(words, row, type_) or item.colour
            texts.append(words.show(row, type_))
    item.tokens, item.text = tokens, ", ".join(filter(None, texts))
    item.shape = item.shape or "disc"


def show_words(words: Vocabulary, item: Item, texts: Sequence[str], colour: str) -> None:
    """A display's lines for one cell. A line that names only players becomes their pieces."""
    names, said, tokens = words.player_names, [], []
    for text in (text for text in texts if text.strip(" .·")):
        seats = tuple(seat for seat, name in enumerate(names) if name in text)
        if seats and words.show(seats, list_of(PLAYER)) == text:
            tokens += tokens_of(words, terms.const(seats, list_of(PLAYER)))
        else:
            said.append(text)
    if colour in names and len(said) == 1 and not tokens:
        owner = tokens_of(words, terms.const(names.index(colour), PLAYER))[0]
        tokens = [owner._replace(label=said.pop())]
    elif colour.lower() in COLOURS and not (colour in names and tokens):
        item.colour = colour
    item.tokens, item.text, item.shape = tokens, " ".join(said), "disc"


def _piece(words: Vocabulary, table: Table, row: int) -> Token:
    """It has a name only if a player owns it. A short text among its columns is its sign."""
    token = UNOWNED._replace(label=table.columns["name"].values[row])
    for column in table.columns.values():
        if column.generated or column.runs or (value := column.values[row]) is None:
            continue
        if column.type == TEXT and 0 < len(value) <= 2:
            token = token._replace(label=value)
        elif column.type == PLAYER or words.show(value, column.type) in words.player_names:
            seat = words.player_names.index(words.show(value, column.type))
            token = tokens_of(words, terms.const(seat, PLAYER))[0]._replace(label=token.label)
    return token


def _colour_in(words: Vocabulary, value: Any, type_: Type) -> str:
    """A colour that a value is named after, or that its row has in a column."""
    names = [words.show(value, type_)]
    if type_.kind == "row":
        columns = words.tables[type_.table].columns.values()
        names += [c.values[value] for c in columns if c.type == TEXT and not c.runs]
    return next((name.lower() for name in names if name.lower() in COLOURS), "")
