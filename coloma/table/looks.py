"""How one game is laid out, and what can be kept from one position to the next."""

from __future__ import annotations

from collections import deque

from coloma.document.errors import RulesError
from coloma.document.nodes import Node
from coloma.engine import Game, engine_of
from coloma.pictures import boards
from coloma.pictures.figures import Figure, Figures, kind_of
from coloma.pictures.scenes import Scene, Stage
from coloma.pictures.tokens import seat_colours
from coloma.table.faces import Faces
from coloma.table.layout import Layout, checked_looks, layout_of

BOARDS = ("grid", "graph", "wheel")
_MOST_REMEMBERED = 6


class Looks:
    """A fault in the game's `rulebook` is kept, and the default is used."""

    def __init__(self, game: Game, rulebook: Node | None) -> None:
        engine = engine_of(game)
        self.rules, self.words, self.fault = engine.rules, engine.words, ""
        self.stage = Stage(engine.rules)
        self.stage.engine = engine
        self.colours = seat_colours(engine.words.player_names)
        self._drawn: dict[str, tuple[Figure, str]] = {}
        self._filled: dict[Node, deque[tuple[set[str], object, Figure]]] = {}
        nothing = Node({}, engine.rules.document.at)
        try:
            self.layout = self._laid_out(checked_looks(rulebook or nothing))
        except RulesError as problem:
            self.layout, self.fault = self._laid_out(nothing), str(problem)

    def _laid_out(self, looks: Node) -> Layout:
        self.figures = Figures(looks.section("icons"), live=True)
        self.faces = Faces(self.stage, self.figures, looks.section("pictures"))
        drawn = {table for kind, table in self.faces.pictures if kind in BOARDS}
        return layout_of(self.rules, looks, drawn)

    def svg(self, zone: str, figure: Figure) -> str:
        if zone not in self._drawn or self._drawn[zone][0] != figure:
            self._drawn[zone] = figure, figure.draw().svg("")
        return self._drawn[zone][1]

    def figure(self, picture: Node, scene: Scene) -> Figure:
        """It is filled in again only if some state that it asked about has changed."""
        known = self._filled.setdefault(picture, deque(maxlen=_MOST_REMEMBERED))
        for reads, values, figure in known:
            if self._values(reads, scene) == values:
                return figure
        kind, self.stage.reads = kind_of(picture), set()
        figure = self.figures.figure(kind, picture[kind], scene)
        reads = set(self.stage.reads)
        if kind == "grid" and figure.items:
            grid = self.words.tables[figure.items[0].thing.partition(":")[0]]
            boards.add_borders(self.words, figure, grid)
        known.appendleft((reads, self._values(reads, scene), figure))
        return figure

    def _values(self, reads: set[str], scene: Scene) -> object:
        held = [boards.held(v, scene) for v in self.rules.variables if v.key in reads]
        return scene.players, scene.over, scene.me if "me" in reads else None, held
